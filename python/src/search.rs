//! Runs a search within limits given as keywords, while Python goes on and heeds Ctrl-C.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use sower::Limits;
use sower::players::{self, OwnLimits};

use crate::errors::{Error, exception};

const BETWEEN_LOOKS_FOR_A_SIGNAL: Duration = Duration::from_millis(20);

/// Each keyword is read as the command line reads the flag of its name.
pub fn limits(keywords: Option<&Bound<'_, PyDict>>, mut own: OwnLimits) -> PyResult<Limits> {
    let mut limits = Limits::new();
    for (name, value) in keywords.into_iter().flatten().filter(|(_, value)| !value.is_none()) {
        let (name, value) = (name.to_string(), value.to_string());
        let refuse = |cause: String| Error::new_err(format!("`{name}={value}`: {cause}"));
        match &*name {
            "threads" => limits = limits.threads(players::threads(&value).map_err(refuse)?),
            // The flag takes a bare number for megabytes, which nobody would expect here.
            "memory" if value.parse::<f64>().is_ok() => {
                return Err(refuse("give a unit, as in \"512MB\"".to_owned()));
            }
            "memory" => limits = limits.memory(players::bytes(&value).map_err(refuse)?),
            _ if OwnLimits::OF_A_SEARCH.contains(&&*name) => {
                let limit = format!("{name}={value}");
                own = own.with(&limit, OwnLimits::OF_A_SEARCH).map_err(Error::new_err)?;
            }
            _ => {
                return Err(PyTypeError::new_err(format!(
                    "`{name}` is not a limit; choose time, depth, nodes, threads or memory"
                )));
            }
        }
    }
    Ok(own.over(&limits))
}

/// Python runs signal handlers only on its main thread, so the search gets one of its own.
pub fn run<T: Send>(
    py: Python<'_>,
    limits: Limits,
    search: impl FnOnce(Limits) -> Result<T, sower::Error> + Send,
) -> PyResult<T> {
    let stop = Arc::new(AtomicBool::new(false));
    let limits = limits.stopped_by(Arc::clone(&stop));
    py.detach(|| {
        std::thread::scope(|scope| {
            let (sender, receiver) = mpsc::channel();
            sower::host::search_thread()
                .spawn_scoped(scope, move || sender.send(search(limits)))?;
            loop {
                match receiver.recv_timeout(BETWEEN_LOOKS_FOR_A_SIGNAL) {
                    Ok(result) => return result.map_err(exception),
                    Err(mpsc::RecvTimeoutError::Timeout) => Python::attach(|py| py.check_signals())
                        .inspect_err(|_| stop.store(true, Ordering::Relaxed))?,
                    Err(lost) => return Err(Error::new_err(lost.to_string())),
                }
            }
        })
    })
}
