//! The library's errors as the exceptions of `sower/errors.py`.

use pyo3::{PyErr, import_exception};

import_exception!(sower.errors, Error);
import_exception!(sower.errors, MoveError);
import_exception!(sower.errors, PositionError);
import_exception!(sower.errors, RecordError);
import_exception!(sower.errors, RulesError);
import_exception!(sower.errors, ScriptError);

pub fn exception(error: sower::Error) -> PyErr {
    let text = error.to_string();
    match error {
        sower::Error::Rules(_) => RulesError::new_err(text),
        sower::Error::Script(_) => ScriptError::new_err(text),
        sower::Error::Position { .. } => PositionError::new_err(text),
        sower::Error::Move(_) => MoveError::new_err(text),
        _ => Error::new_err(text),
    }
}
