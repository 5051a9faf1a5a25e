//! Many games in one call, as NumPy arrays.

use numpy::{Element, PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray1};
use pyo3::exceptions::{PyIndexError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::{Error, MoveError, exception};
use crate::game::{Game, unsigned};
use crate::variant::{Variant, load};

/// In all of a batch's observations. A slip of the finger must not take all the memory, which would
/// end the interpreter.
const MOST_NUMBERS: usize = 1 << 25;

type Column<'py, T> = Bound<'py, PyArray1<T>>;
type Table<'py, T> = Bound<'py, PyArray2<T>>;

/// `size` games of one variant, which each make a move at every step and start again when they end.
///
/// Each array has a row for each game. `seed` fixes random starts and `random_actions`.
#[pyclass(module = "sower")]
pub struct Batch {
    inner: sower::Batch,
    /// The rules that its games follow.
    #[pyo3(get)]
    variant: Py<Variant>,
    final_scores: Vec<i32>,
}

impl Batch {
    fn table<'py, T: Element>(&self, py: Python<'py>, cells: Vec<T>) -> PyResult<Table<'py, T>> {
        let (rows, cells) = (self.inner.size(), PyArray1::from_vec(py, cells));
        cells.reshape([rows, cells.len()? / rows])
    }
}

fn column(py: Python<'_>, numbers: Vec<usize>) -> Column<'_, i64> {
    PyArray1::from_vec(py, numbers.into_iter().map(|number| number as i64).collect())
}

#[pymethods]
impl Batch {
    #[new]
    #[pyo3(signature = (variant, size, *, seed=None, options=None, settings=None))]
    fn new(
        variant: &Bound<'_, PyAny>,
        size: i64,
        seed: Option<u64>,
        options: Option<&Bound<'_, PyDict>>,
        settings: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Self> {
        let (py, variant) = (variant.py(), load(variant, options, settings)?);
        let (id, most) = (variant.inner.id(), MOST_NUMBERS / variant.inner.observation_size());
        if !(1..=most as i64).contains(&size) {
            return Err(Error::new_err(format!(
                "a batch of {id} has 1 to {most} games, not {size}"
            )));
        }
        let (size, seed) = (size as usize, seed.unwrap_or_else(|| fastrand::u64(..)));
        Ok(Self {
            inner: py
                .detach(|| sower::Batch::new(&variant.inner, size, seed))
                .map_err(exception)?,
            final_scores: vec![0; size * variant.inner.players()],
            variant: Py::new(py, variant)?,
        })
    }

    /// Whether each action is legal.
    fn legal_mask<'py>(&self, py: Python<'py>) -> PyResult<Table<'py, bool>> {
        self.table(py, self.inner.legal_mask().to_vec())
    }

    /// The whole position, from the mover's seat.
    fn observations<'py>(&self, py: Python<'py>) -> PyResult<Table<'py, f32>> {
        self.table(py, py.detach(|| self.inner.observations()))
    }

    /// The player to move. One may move several times running.
    fn to_move<'py>(&self, py: Python<'py>) -> Column<'py, i64> {
        column(py, self.inner.to_move())
    }

    /// A legal action, each as likely as the others.
    fn random_actions<'py>(&mut self, py: Python<'py>) -> Column<'py, i64> {
        column(py, self.inner.random_actions())
    }

    /// Plays the action that `ids` has for each game. If any is not legal, no game moves.
    ///
    /// Returns each player's reward, and whether the game ended and so has started again.
    fn step<'py>(
        &mut self,
        ids: &Bound<'py, PyAny>,
    ) -> PyResult<(Table<'py, f32>, Column<'py, bool>)> {
        let (py, actions) = (ids.py(), actions(ids)?);
        let step = py.detach(|| self.inner.step(&actions)).map_err(exception)?;
        self.final_scores = step.final_scores;
        Ok((self.table(py, step.rewards)?, PyArray1::from_vec(py, step.done)))
    }

    /// Each player's final score in a game that the last step ended, and otherwise 0.
    fn final_scores<'py>(&self, py: Python<'py>) -> PyResult<Table<'py, i32>> {
        self.table(py, self.final_scores.clone())
    }

    fn __len__(&self) -> usize {
        self.inner.size()
    }

    /// A game that starts where this one stands, to draw or to search.
    fn __getitem__(&self, py: Python<'_>, index: isize) -> PyResult<Game> {
        let size = self.inner.size();
        let from_the_start = size.checked_add_signed(index).filter(|_| index < 0);
        let game = self.inner.game(from_the_start.unwrap_or(index as usize));
        let missing = || PyIndexError::new_err(format!("a batch of {size} has no game {index}"));
        Ok(Game { inner: game.ok_or_else(missing)?.to_game(), variant: self.variant.clone_ref(py) })
    }

    fn __repr__(&self) -> String {
        format!("<sower.Batch of {} games of {}>", self.inner.size(), self.inner.variant().id())
    }
}

fn actions(ids: &Bound<'_, PyAny>) -> PyResult<Vec<usize>> {
    let array = ids.py().import("numpy")?.call_method1("asarray", (ids,))?;
    // Fractions are refused, not rounded.
    let whole = array.call_method1("astype", ("int64", "C", "same_kind", true, false));
    let Some(whole) = whole.ok().and_then(|it| it.extract::<PyReadonlyArray1<'_, i64>>().ok())
    else {
        let (dtype, shape) = (array.getattr("dtype")?, array.getattr("shape")?);
        let cause = format!("give one integer for each game, not {dtype} of shape {shape}");
        return Err(PyTypeError::new_err(cause));
    };
    let ids = whole.as_slice()?;
    if let Some((index, why)) =
        ids.iter().enumerate().find_map(|(index, &id)| Some((index, unsigned(id).err()?)))
    {
        return Err(MoveError::new_err(format!("in game {index} of the batch, {why}")));
    }
    Ok(ids.iter().map(|&id| id as usize).collect())
}
