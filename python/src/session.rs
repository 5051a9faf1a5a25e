//! A game with its players, as the terminal and the page have it.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use sower::players::{OwnLimits, Seat};
use sower::session::{recorded_limits, recorded_seats};

use crate::errors::{Error, MoveError, RecordError, exception};
use crate::game::{Game, unsigned};
use crate::records::Record;
use crate::search;

type Inner = sower::session::Session;
type Arguments<'py> = ((Record,), Bound<'py, PyDict>);

#[derive(FromPyObject)]
enum Start<'py> {
    Game(PyRef<'py, Game>),
    Record(PyRef<'py, Record>),
}

/// Plays on from a copy of a game or a record, with `human` or a level in each of the `seats`.
///
/// Without `seats`, it has those that the record names, or people. With the same `seed` and limits,
/// the computer plays as it does in `sower play`.
#[pyclass(module = "sower")]
pub struct Session {
    inner: Inner,
    keywords: Py<PyDict>,
}

impl Session {
    fn find_move(
        &mut self,
        py: Python<'_>,
        find: fn(&Inner) -> Result<Option<String>, sower::Error>,
    ) -> PyResult<Option<String>> {
        search::run(py, self.inner.limits().clone(), |limits| {
            self.inner.set_limits(limits);
            find(&self.inner)
        })
    }
}

fn seat(text: &str) -> PyResult<Seat> {
    match text.parse().map_err(Error::new_err)? {
        Seat::Bot(..) => Err(Error::new_err("a program cannot take a seat here; use `human`")),
        seat => Ok(seat),
    }
}

#[pymethods]
impl Session {
    #[new]
    #[pyo3(signature = (start, seats=None, *, seed=None, **limits))]
    fn new(
        py: Python<'_>,
        start: Start<'_>,
        seats: Option<Vec<String>>,
        seed: Option<u64>,
        limits: Option<Bound<'_, PyDict>>,
    ) -> PyResult<Self> {
        let record = match start {
            Start::Game(game) => sower::record::Record::new(game.inner.clone()),
            Start::Record(record) => record.0.clone(),
        };
        let seats = match seats {
            Some(seats) => seats.iter().map(|text| seat(text)).collect::<PyResult<_>>()?,
            None => recorded_seats(&record, &Seat::Human),
        };
        let (players, given) = (record.game.variant().players(), seats.len());
        if given != players {
            let cause = format!("`seats` needs one for each player: {players}, not {given}");
            return Err(Error::new_err(cause));
        }
        let keywords = limits.unwrap_or_else(|| PyDict::new(py));
        let limits = match keywords.is_empty() {
            true => search::limits(None, recorded_limits(&record).map_err(RecordError::new_err)?)?,
            false => search::limits(Some(&keywords), OwnLimits::NONE)?,
        };
        let inner = Inner::new(record, seats, limits, seed.unwrap_or_else(|| fastrand::u64(..)));
        Ok(Self { inner, keywords: keywords.unbind() })
    }

    /// A copy of the game as it stands.
    #[getter]
    fn game(&self, py: Python<'_>) -> PyResult<Game> {
        Game::new(py, self.inner.game().clone())
    }

    /// A copy of its record, which `sower play --resume` plays on from with the same seats.
    #[getter]
    fn record(&self) -> Record {
        Record(self.inner.record().clone())
    }

    /// Plays the move of this name for whoever is to move, and says what it did.
    fn play(&mut self, name: &str) -> PyResult<String> {
        let report = self.inner.play(name).map_err(exception)?;
        Ok(self.inner.narrator().narrate(&report).trim_end().to_owned())
    }

    /// Plays an action, and says nothing.
    fn play_action(&mut self, action: i64) -> PyResult<()> {
        let (game, action) = (self.inner.game(), unsigned(action).map_err(MoveError::new_err)?);
        match game.action_name(action) {
            Some(name) => self.inner.play(&name).map(drop),
            // A copy says why not.
            None => game.clone().play_action(action),
        }
        .map_err(exception)
    }

    /// The move of the computer whose turn it is, for `play`. None if it is not a computer's.
    fn computers_move(&mut self, py: Python<'_>) -> PyResult<Option<String>> {
        self.find_move(py, Inner::computers_move)
    }

    /// A good move for whoever is to move. None once the game is over.
    fn hint(&mut self, py: Python<'_>) -> PyResult<Option<String>> {
        self.find_move(py, Inner::hint)
    }

    /// Takes back a resignation, or else a person's last move and the computer's since. Returns
    /// False if there is none.
    fn undo(&mut self) -> bool {
        self.inner.undo().is_change()
    }

    /// The player to move gives up.
    fn resign(&mut self) {
        self.inner.resign();
    }

    fn _repr_svg_(&self) -> String {
        sower::render::svg::position(self.inner.game(), &self.inner.record().names)
    }

    fn __repr__(&self) -> String {
        let seats: Vec<String> = self.inner.seats().iter().map(Seat::to_string).collect();
        format!("<sower.Session {}, {}>", self.inner.game().variant().id(), seats.join(" v "))
    }

    fn __getnewargs_ex__<'py>(&self, py: Python<'py>) -> PyResult<Arguments<'py>> {
        let keywords = self.keywords.bind(py).copy()?;
        keywords.set_item("seed", self.inner.seed())?;
        Ok(((self.record(),), keywords))
    }
}
