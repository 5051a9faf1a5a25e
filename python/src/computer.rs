//! The computer as a player.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use sower::Limits;
use sower::players::Seat;

use crate::errors::{Error, MoveError};
use crate::game::Game;
use crate::search;

/// A player for any variant: `level-1` to `level-8`, `random`, `easy`, `medium` or `hard`.
///
/// `seed` fixes its random choices. It takes the limits of `Game.analyze`.
#[pyclass(module = "sower")]
pub struct Computer {
    inner: sower::Computer,
    limits: Limits,
    /// Gives each move a seed, so that this and the arguments are all that a copy needs.
    random: fastrand::Rng,
    #[pyo3(get)]
    level: String,
    keywords: Py<PyDict>,
}

#[pymethods]
impl Computer {
    #[new]
    #[pyo3(signature = (level="hard", *, seed=None, **limits))]
    fn new(
        py: Python<'_>,
        level: &str,
        seed: Option<u64>,
        limits: Option<Bound<'_, PyDict>>,
    ) -> PyResult<Self> {
        let Ok(Seat::Computer(named, own)) = level.parse() else {
            return Err(Error::new_err(not_a_level(level)));
        };
        let keywords = limits.unwrap_or_else(|| PyDict::new(py));
        let limits = search::limits(Some(&keywords), own)?;
        Ok(Self {
            inner: sower::Computer::new(named, limits.clone(), 0),
            limits,
            random: seed.map_or_else(fastrand::Rng::new, fastrand::Rng::with_seed),
            level: level.to_owned(),
            keywords: keywords.unbind(),
        })
    }

    /// The move that it would play. If the game is over, it raises `MoveError`.
    fn choose(&mut self, py: Python<'_>, game: &Bound<'_, Game>) -> PyResult<String> {
        let (game, seed) = (game.try_borrow()?.inner.clone(), self.random.u64(..));
        let chosen = search::run(py, self.limits.clone(), |limits| {
            self.inner.renew(limits, seed);
            self.inner.choose(&game)
        });
        chosen?.ok_or_else(|| MoveError::new_err("the game is over"))
    }

    fn __repr__(&self) -> String {
        format!("<sower.Computer {}>", self.level)
    }

    fn __getnewargs_ex__<'py>(&self, py: Python<'py>) -> PyResult<((&str,), Bound<'py, PyDict>)> {
        let keywords = self.keywords.bind(py).copy()?;
        keywords.set_item("seed", self.random.get_seed())?;
        Ok(((&self.level,), keywords))
    }
}

fn not_a_level(text: &str) -> String {
    let name = text.split(':').next().unwrap_or_default();
    match (name.parse(), text.parse::<Seat>()) {
        (Ok(Seat::Computer(..)), Err(bad_limit)) => bad_limit,
        _ => format!(
            "`{}` is not a level; choose level-1 to level-8, random, easy, medium or hard",
            sower::support::printable::excerpt(text)
        ),
    }
}
