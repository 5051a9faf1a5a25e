//! Runs a search on the platform's threads.

use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::budget::Halt;
use crate::support::platform::Platform;
use crate::support::sharing::{locked, unshared};

/// Runs `work` on a thread of the platform's, if one can be had. A deep search needs more stack
/// than the caller's thread may have.
pub fn on_a_large_stack<T: Send>(platform: &dyn Platform, work: impl FnMut() -> T + Send) -> T {
    let job = Mutex::new((work, None));
    platform.in_parallel(2, &|number| {
        if number == 1 {
            let (work, result) = &mut *locked(&job);
            *result = Some(work());
        }
    });
    let (work, result) = unshared(job);
    result.unwrap_or_else(work)
}

/// Runs `work` for every worker at once, on a thread each, until the first has an answer.
pub fn race<W: Send, T: Send>(
    platform: &dyn Platform,
    workers: &mut [W],
    work: impl Fn(&mut W, &AtomicBool) -> Result<T, Halt> + Sync,
) -> Result<T, Halt> {
    let stop = AtomicBool::new(false);
    if let [only] = workers {
        return work(only, &stop);
    }
    let entrants: Vec<Mutex<(&mut W, Result<T, Halt>)>> =
        workers.iter_mut().map(|worker| Mutex::new((worker, Err(Halt::OutOfBudget)))).collect();
    platform.in_parallel(entrants.len(), &|number| {
        let (worker, result) = &mut *locked(&entrants[number]);
        *result = work(worker, &stop);
        stop.store(true, Relaxed);
    });
    let mut results = entrants.into_iter().map(|entrant| unshared(entrant).1);
    results
        .find(|result| !matches!(result, Err(Halt::OutOfBudget)))
        .unwrap_or(Err(Halt::OutOfBudget))
}
