//! A game in progress.

use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::exceptions::{PyIndexError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyList};
use sower::players::OwnLimits;
use sower::record::Record;
use sower::{Limits, Outcome, PitView};

use crate::errors::{MoveError, exception};
use crate::search;
use crate::variant::Variant;

type Table<'py> = Bound<'py, PyArray2<i64>>;

/// A position, with the moves that led to it. `Variant.start` makes one.
///
/// Players are counted from 0. Two games are equal if their rules and their positions are.
#[pyclass(eq, module = "sower")]
pub struct Game {
    pub inner: sower::Game,
    /// The rules that it follows.
    #[pyo3(get)]
    pub variant: Py<Variant>,
}

impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        self.variant.get() == other.variant.get() && self.inner.has_the_position_of(&other.inner)
    }
}

impl Game {
    pub fn new(py: Python<'_>, inner: sower::Game) -> PyResult<Self> {
        Ok(Self { variant: Py::new(py, Variant::from(inner.variant().clone()))?, inner })
    }

    /// What `find` gives, as this `class` of `sower/results.py`. It searches a copy, so other
    /// threads may go on playing.
    fn search<'py>(
        slf: &Bound<'py, Self>,
        limits: Option<&Bound<'py, PyDict>>,
        class: &str,
        find: fn(&sower::Game, &Limits) -> Result<serde_json::Value, sower::Error>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (py, game) = (slf.py(), slf.try_borrow()?.inner.clone());
        let limits = search::limits(limits, OwnLimits::NONE)?;
        let json = search::run(py, limits, |limits| find(&game, &limits))?;
        py.import("sower.results")?.getattr(class)?.call_method1("_from_json", (json.to_string(),))
    }

    /// A row for each side of the board.
    fn by_side<'py>(&self, py: Python<'py>, number: fn(&PitView) -> i64) -> PyResult<Table<'py>> {
        let (board, sides) = (self.inner.board(), self.inner.variant().sides());
        PyArray1::from_iter(py, board.iter().map(number)).reshape([sides, board.len() / sides])
    }
}

fn or_nobody(player: Option<usize>) -> i64 {
    player.map_or(-1, |player| player as i64)
}

/// An action, which Python may give as any integer.
#[inline]
pub fn unsigned(action: i64) -> Result<usize, String> {
    action.try_into().map_err(|_| format!("action {action} is not legal; actions count from 0"))
}

#[pymethods]
impl Game {
    /// The names of the legal moves, in rising pit order.
    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        PyList::new(py, self.inner.legal_move_names())
    }

    /// Plays the move of this name. If it raises, the game is unchanged.
    fn play(&mut self, name: &Bound<'_, PyAny>) -> PyResult<()> {
        let name = name.extract().map_err(|_| {
            PyTypeError::new_err(format!(
                "a move's name is a str from `legal_moves()`, not {name:?}; \
                 `play_action` takes a number"
            ))
        })?;
        self.inner.play(name).map_err(exception)
    }

    /// Takes back the last move, or a resignation. Returns False at the start of the game.
    fn undo(&mut self) -> bool {
        self.inner.undo()
    }

    /// The player to move gives up.
    fn resign(&mut self) {
        self.inner.resign();
    }

    /// A game that goes on apart from this one, with the same moves to undo.
    fn copy(&self, py: Python<'_>) -> Self {
        Self { inner: self.inner.clone(), variant: self.variant.clone_ref(py) }
    }

    /// The position as one line of text, which `Variant.start` reads.
    #[getter]
    fn position(&self) -> String {
        self.inner.position()
    }

    /// The position from which `moves` were played.
    #[getter]
    fn start_position(&self) -> String {
        self.inner.start_position()
    }

    /// The moves played so far.
    #[getter]
    fn moves(&self) -> Vec<String> {
        self.inner.moves()
    }

    /// Each player's score.
    #[getter]
    fn scores(&self) -> Vec<i32> {
        self.inner.scores()
    }

    /// The player to move, or None once the game is over. One may move several times running.
    #[getter]
    fn to_move(&self) -> Option<usize> {
        self.inner.to_move()
    }

    /// Whether the game has ended.
    #[getter]
    fn is_over(&self) -> bool {
        self.inner.outcome().is_some()
    }

    /// The player who has won. None during the game, after a draw and in a lost solitaire.
    #[getter]
    fn winner(&self) -> Option<usize> {
        self.inner.outcome().and_then(Outcome::winner)
    }

    /// Why the game ended, such as `majority`.
    #[getter]
    fn reason(&self) -> Option<&str> {
        self.inner.outcome().map(|outcome| outcome.reason().name())
    }

    /// For each player, 1 if they have won, -1 if they have lost, and otherwise 0.
    #[getter]
    fn rewards(&self) -> Vec<f32> {
        self.inner.rewards()
    }

    /// The seeds in each pit: a row for each side, in the order of `position`.
    #[getter]
    fn pits<'py>(&self, py: Python<'py>) -> PyResult<Table<'py>> {
        self.by_side(py, |pit| pit.seeds.into())
    }

    /// For each of `pits`, its one owner, or -1.
    #[getter]
    fn owners<'py>(&self, py: Python<'py>) -> PyResult<Table<'py>> {
        self.by_side(py, |pit| or_nobody(pit.owner))
    }

    /// For each of `pits`, the player who has claimed it, or -1.
    #[getter]
    fn claims<'py>(&self, py: Python<'py>) -> PyResult<Table<'py>> {
        self.by_side(py, |pit| or_nobody(pit.claimant))
    }

    /// The seeds in each pit as the board is drawn, with -1 where there is no pit.
    #[getter]
    fn grid<'py>(&self, py: Python<'py>) -> PyResult<Table<'py>> {
        let (rows, columns) = (self.inner.variant().rows(), self.inner.variant().columns());
        let mut grid = vec![-1; rows * columns];
        for pit in self.inner.board() {
            grid[pit.row * columns + pit.column] = pit.seeds.into();
        }
        PyArray1::from_vec(py, grid).reshape([rows, columns])
    }

    /// The seeds that each player has yet to bring onto the board.
    #[getter]
    fn reserves(&self) -> Vec<u32> {
        self.inner.reserves()
    }

    /// The seeds in the mover's hand. There are none unless a question is open in mid-move.
    #[getter]
    fn hand(&self) -> u32 {
        self.inner.hand()
    }

    /// The round, from 1.
    #[getter]
    fn round(&self) -> u32 {
        self.inner.round()
    }

    /// What each player's earlier rounds add up to, if the rules keep a tally.
    #[getter]
    fn tally(&self) -> Option<Vec<u32>> {
        self.inner.tally()
    }

    /// The name of the phase that the mover is in, unless it is the main game.
    #[getter]
    fn phase(&self) -> Option<&str> {
        self.inner.phase(self.inner.to_move()?)
    }

    /// The numbers that the script remembers, by name. A pit is counted from 1, as in `position`.
    #[getter]
    fn memory<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.inner.memory().into_py_dict(py)
    }

    /// The legal actions, in rising order.
    fn legal_actions(&self) -> Vec<usize> {
        self.inner.legal_actions()
    }

    /// Whether each action is legal.
    fn legal_mask<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<bool>> {
        let mut mask = vec![false; self.inner.variant().action_count()];
        self.inner.legal_actions().into_iter().for_each(|action| mask[action] = true);
        PyArray1::from_vec(py, mask)
    }

    /// Plays an action. If it raises, the game is unchanged.
    fn play_action(&mut self, action: i64) -> PyResult<()> {
        self.inner.play_action(unsigned(action).map_err(MoveError::new_err)?).map_err(exception)
    }

    /// The action that makes the move of this name, if it is legal.
    fn action(&self, name: &str) -> Option<usize> {
        self.inner.action(name)
    }

    /// The name of the move that this action makes, if it is legal.
    fn action_name(&self, action: i64) -> Option<String> {
        self.inner.action_name(unsigned(action).ok()?)
    }

    /// The whole position as numbers, from `player`'s seat or else the mover's.
    #[pyo3(signature = (player=None))]
    fn observation<'py>(
        &self,
        py: Python<'py>,
        player: Option<usize>,
    ) -> PyResult<Bound<'py, PyArray1<f32>>> {
        match player.or(self.inner.to_move()).unwrap_or(0) {
            seat if seat < self.inner.variant().players() => {
                Ok(PyArray1::from_vec(py, self.inner.observation(seat)))
            }
            seat => Err(PyIndexError::new_err(format!("there is no player {seat}"))),
        }
    }

    /// The value of every legal move. With no `time`, `depth` or `nodes`, it takes up to 3 seconds.
    #[pyo3(signature = (**limits))]
    fn analyze<'py>(
        slf: &Bound<'py, Self>,
        limits: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        Self::search(slf, limits, "Analysis", |game, limits| Ok(game.analyze(limits)?.to_json()))
    }

    /// The value under perfect play. If a limit is met first, it gives the bounds that it has proven.
    #[pyo3(signature = (**limits))]
    fn solve<'py>(
        slf: &Bound<'py, Self>,
        limits: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        Self::search(slf, limits, "Solution", |game, limits| Ok(game.solve(limits)?.to_json(true)))
    }

    /// Solves like `solve`, and finds the value of every move as well.
    #[pyo3(signature = (**limits))]
    fn solve_all<'py>(
        slf: &Bound<'py, Self>,
        limits: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        Self::search(slf, limits, "Solution", |game, limits| {
            Ok(game.solve_all(limits)?.to_json(true))
        })
    }

    /// The position as a picture.
    fn to_svg(&self) -> String {
        self.inner.to_svg()
    }

    fn _repr_svg_(&self) -> String {
        self.to_svg()
    }

    fn __str__(&self) -> String {
        self.inner.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<sower.Game {} {}>", self.inner.variant().id(), self.position())
    }

    fn __hash__(&self) -> u64 {
        self.inner.fingerprint()
    }

    fn __copy__(&self, py: Python<'_>) -> Self {
        self.copy(py)
    }

    #[pyo3(signature = (memo, /))]
    fn __deepcopy__(&self, memo: &Bound<'_, PyAny>) -> Self {
        self.copy(memo.py())
    }

    /// A pickle holds a saved game, so that every later release opens it.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        let text = Record::new(self.inner.clone()).to_text();
        Ok((py.import("sower._pickles")?.getattr("game")?, (text,)))
    }
}
