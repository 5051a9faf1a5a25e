//! `sower._sower`: the library's types, as Python classes. `_sower.pyi` has their types.

mod batch;
mod computer;
mod errors;
mod game;
mod records;
mod search;
mod session;
mod variant;

#[pyo3::pymodule]
mod _sower {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        batch::Batch,
        computer::Computer,
        game::Game,
        records::{Record, Records, parse_records, read_records},
        session::Session,
        variant::{Variant, from_toml, load, variants},
    };

    #[pymodule_export]
    #[expect(non_upper_case_globals)]
    const __version__: &str = env!("CARGO_PKG_VERSION");

    /// Runs the `sower` command, and returns its exit status.
    #[pyfunction]
    fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        py.detach(|| sower::cli::run(std::iter::once("sower".into()).chain(arguments)))
    }
}
