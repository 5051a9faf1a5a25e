//! Reads and writes records.

use std::collections::BTreeMap;
use std::ffi::CString;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use encoding_rs::{Encoding, UTF_8};
use pyo3::exceptions::{PyOSError, PyUserWarning};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};
use sower::host::{System, files, records};
use sower::record::{Format, Reader};

use crate::errors::RecordError;
use crate::game::Game;

/// A game, with its players' names, its tags, and comments by the number of moves before them.
#[pyclass(frozen, module = "sower")]
pub struct Record(pub sower::record::Record);

#[pymethods]
impl Record {
    #[new]
    #[pyo3(signature = (game, *, names=None, tags=None, comments=None))]
    fn new(
        game: &Game,
        names: Option<Vec<String>>,
        tags: Option<&Bound<'_, PyDict>>,
        comments: Option<BTreeMap<usize, Vec<String>>>,
    ) -> PyResult<Self> {
        let mut record = sower::record::Record::new(game.inner.clone());
        names
            .iter()
            .try_for_each(|names| record.rename_all(names))
            .map_err(RecordError::new_err)?;
        for (name, value) in tags.into_iter().flatten() {
            record.tag(name.extract()?, value.str()?.to_str()?).map_err(RecordError::new_err)?;
        }
        let played = game.inner.moves().len();
        for (moves, texts) in comments.into_iter().flatten() {
            if moves > played {
                let cause = format!("a comment follows move {moves}, but the game has {played}");
                return Err(RecordError::new_err(cause));
            }
            texts.iter().for_each(|text| record.comment(moves, text));
        }
        Ok(Self(record))
    }

    /// A copy of its game, after the last move.
    #[getter]
    fn game(&self, py: Python<'_>) -> PyResult<Game> {
        Game::new(py, self.0.game.clone())
    }

    /// One for each player.
    #[getter]
    fn names(&self) -> &[String] {
        &self.0.names
    }

    /// Those that say nothing about the play, such as `Event`.
    #[getter]
    fn tags<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.0.tags.iter().into_py_dict(py)
    }

    /// By the number of moves that come before them.
    #[getter]
    fn comments(&self) -> &BTreeMap<usize, Vec<String>> {
        &self.0.comments
    }

    /// Such as `1-0`, or `*` if it is unfinished. It may have been agreed, off the board.
    #[getter]
    fn result(&self) -> String {
        self.0.result()
    }

    /// The record in the `format` `sower`, `ogn` or `playok`.
    #[pyo3(signature = (format="sower"))]
    fn to_text(&self, format: &str) -> PyResult<String> {
        let format: Format = format.parse().map_err(RecordError::new_err)?;
        self.0.write(format).map_err(RecordError::new_err)
    }

    /// Writes a file, which holds either its old text or the new whatever goes wrong.
    #[pyo3(signature = (path, format="sower"))]
    fn save(&self, path: PathBuf, format: &str) -> PyResult<()> {
        files::write(&path, self.to_text(format)?, files::Replacing::Anything).map_err(|cause| {
            PyOSError::new_err(format!("cannot write `{}`: {cause}", path.display()))
        })
    }

    fn __repr__(&self) -> String {
        let (id, names) = (self.0.game.variant().id(), self.0.names.join(" v "));
        format!("<sower.Record {id}, {names}, {}>", self.result())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        Ok((py.import("sower._pickles")?.getattr("record")?, (self.0.to_text(),)))
    }
}

/// The games of a file, read one at a time. After a `RecordError` it goes on with the next.
#[pyclass(module = "sower")]
pub struct Records {
    /// None once the file has ended.
    reader: Mutex<Option<Reader<'static>>>,
    /// What a message begins with.
    place: String,
}

/// The games of a file in any format that `sower replay` reads.
///
/// Without an `encoding`, it is told from the bytes.
#[pyfunction]
#[pyo3(signature = (path, *, encoding=None))]
pub fn read_records(py: Python<'_>, path: PathBuf, encoding: Option<&str>) -> PyResult<Records> {
    let named = |name: &str| {
        Encoding::for_label_no_replacement(name.as_bytes()).ok_or_else(|| {
            RecordError::new_err(format!("`{name}` is not an encoding, such as utf-8 or latin1"))
        })
    };
    let (encoding, place) = (encoding.map(named).transpose()?, format!("{}: ", path.display()));
    let reader = py.detach(|| records::open(&path, encoding));
    let reader = reader.map_err(|cause| RecordError::new_err(format!("{place}{cause}")))?;
    Ok(Records { reader: Mutex::new(Some(reader)), place })
}

/// The games in `text`, as `read_records` would read them from a file.
#[pyfunction]
pub fn parse_records(text: String) -> Records {
    let reader = Reader::new(std::io::Cursor::new(text), Some(UTF_8), &System);
    Records { reader: Mutex::new(Some(reader)), place: String::new() }
}

#[pymethods]
impl Records {
    fn __iter__(slf: PyRef<'_, Self>) -> PyRef<'_, Self> {
        slf
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<Record>> {
        // `list` reads on without a return to the interpreter.
        py.check_signals()?;
        let Self { reader: open, place } = self;
        let open = open.get_mut().unwrap_or_else(PoisonError::into_inner);
        let Some(reader) = open else { return Ok(None) };
        let refuse = |cause: String| RecordError::new_err(format!("{place}{cause}"));
        let warn = |note: String| {
            PyErr::warn(
                py,
                &py.get_type::<PyUserWarning>(),
                &CString::new(format!("{place}{note}"))?,
                1,
            )
        };
        let Some(read) = py.detach(|| reader.next()) else {
            let (doubt, end) = (reader.doubt(), reader.check_reached(1));
            *open = None;
            doubt
                .into_iter()
                .try_for_each(|doubt| warn(format!("{doubt}; `encoding` names another")))?;
            return end.map(|()| None).map_err(refuse);
        };
        let number = reader.games;
        let record = read.map_err(|error| refuse(format!("game {number}, {error}")))?;
        record.notes.iter().try_for_each(|note| warn(format!("game {number}: {note}")))?;
        Ok(Some(Record(record)))
    }
}
