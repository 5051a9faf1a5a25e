//! Loads rules, and starts games under them.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PySlice, PyString};
use sower::Overrides;

use crate::errors::{RulesError, exception};
use crate::game::Game;

/// The rules of one game. `sower.load` makes one.
#[pyclass(frozen, eq, hash, module = "sower")]
pub struct Variant {
    pub inner: sower::Variant,
    rules_text: OnceLock<Arc<str>>,
}

impl From<sower::Variant> for Variant {
    fn from(inner: sower::Variant) -> Self {
        Self { inner, rules_text: OnceLock::new() }
    }
}

impl Variant {
    fn rules_text(&self) -> &str {
        self.rules_text.get_or_init(|| sower::record::rules_text(&self.inner))
    }
}

impl PartialEq for Variant {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
            || (self.id(), self.rules_text()) == (other.id(), other.rules_text())
    }
}

impl std::hash::Hash for Variant {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        self.id().hash(hasher);
    }
}

/// Loads a built-in by its name, or a rule file by a `Path` or a name that ends in `.toml`.
///
/// `options` makes choices as `--option` does, and `settings` overrides keys as `--set` does.
#[pyfunction]
#[pyo3(signature = (variant, *, options=None, settings=None))]
pub fn load(
    variant: &Bound<'_, PyAny>,
    options: Option<&Bound<'_, PyDict>>,
    settings: Option<&Bound<'_, PyDict>>,
) -> PyResult<Variant> {
    let as_written = if let Ok(loaded) = variant.cast::<Variant>() {
        Ok(loaded.get().inner.clone())
    } else if let Ok(name) = variant.cast::<PyString>() {
        sower::Variant::load(name.to_str()?)
    } else {
        sower::Variant::from_file(variant.extract::<PathBuf>()?)
    };
    overridden(as_written, options, settings)
}

/// Reads rules from text. They may extend a built-in, but cannot name other files.
#[pyfunction]
#[pyo3(signature = (text, id="untitled", *, options=None, settings=None))]
pub fn from_toml(
    text: &str,
    id: &str,
    options: Option<&Bound<'_, PyDict>>,
    settings: Option<&Bound<'_, PyDict>>,
) -> PyResult<Variant> {
    overridden(sower::Variant::from_toml(id, text), options, settings)
}

/// The ids of the built-in variants, in alphabetical order.
#[pyfunction]
pub fn variants() -> Vec<&'static str> {
    sower::Variant::builtin_ids().collect()
}

fn overridden(
    as_written: Result<sower::Variant, sower::Error>,
    options: Option<&Bound<'_, PyDict>>,
    settings: Option<&Bound<'_, PyDict>>,
) -> PyResult<Variant> {
    let mut overrides = Overrides::new();
    for (name, choice) in options.into_iter().flatten() {
        overrides = overrides.option(name.extract()?, choice.str()?.to_str()?);
    }
    for (key, value) in settings.into_iter().flatten() {
        let json: String = key.py().import("json")?.call_method1("dumps", (&value,))?.extract()?;
        let toml: toml::Value = serde_json::from_str(&json)
            .map_err(|_| RulesError::new_err(format!("`{key}` cannot be set to {value:?}")))?;
        overrides = overrides.set(&format!("{key}={toml}"));
    }
    Ok(as_written.and_then(|it| it.with_overrides(&overrides)).map_err(exception)?.into())
}

#[pymethods]
impl Variant {
    /// A new game, from `position` if one is given. `seed` fixes a random start.
    #[pyo3(signature = (position=None, *, seed=None))]
    fn start(slf: Py<Self>, position: Option<&str>, seed: Option<u64>) -> PyResult<Game> {
        let variant = &slf.get().inner;
        let game = match position {
            Some(text) => variant.start_from(text),
            None => variant.start_seeded(seed.unwrap_or_else(|| fastrand::u64(..))),
        };
        Ok(Game { inner: game.map_err(exception)?, variant: slf })
    }

    /// The stem of its file's name, by which commands and records know it.
    #[getter]
    fn id(&self) -> &str {
        self.inner.id()
    }

    /// The name to show to players.
    #[getter]
    fn name(&self) -> &str {
        self.inner.name()
    }

    /// A sentence or two on the game, if its file has them.
    #[getter]
    fn description(&self) -> Option<&str> {
        self.inner.description()
    }

    /// The number of players.
    #[getter]
    fn players(&self) -> usize {
        self.inner.players()
    }

    /// The choice in force for each of its options.
    #[getter]
    fn options<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.inner.options().iter().map(|it| (&it.name, &it.chosen)).into_py_dict(py)
    }

    /// The choices of each of its options, the default first.
    #[getter]
    fn choices<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.inner.options().iter().map(|it| (&it.name, &it.choices)).into_py_dict(py)
    }

    /// The number of actions: the moves that these rules can offer, numbered from the mover's seat.
    #[getter]
    fn action_count(&self) -> usize {
        self.inner.action_count()
    }

    /// The length of an observation.
    #[getter]
    fn observation_size(&self) -> usize {
        self.inner.observation_size()
    }

    /// The slice of an observation that holds each of its fields.
    #[getter]
    fn observation_fields<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let fields = self.inner.observation_fields();
        let slice = |start: usize, end: usize| PySlice::new(py, start as isize, end as isize, 1);
        fields.map(|(name, place)| (name, slice(place.start, place.end))).into_py_dict(py)
    }

    /// The rules in English.
    fn explain(&self) -> String {
        self.inner.explain()
    }

    /// One rule file that gives these rules and needs no other.
    fn to_toml(&self) -> String {
        self.inner.to_toml()
    }

    fn __repr__(&self) -> String {
        format!("<sower.Variant {}>", self.id())
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(slf: Py<Self>, _memo: &Bound<'_, PyAny>) -> Py<Self> {
        slf
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (&str, &str))> {
        Ok((py.import("sower")?.getattr("from_toml")?, (self.rules_text(), self.id())))
    }
}
