//! Shares out pieces of work among threads, so that it can be stopped and taken up again.

use std::sync::atomic::AtomicBool;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::search::budget::Budget;
use crate::support::platform::Platform;

/// Fewer pieces are done before a thread has started.
const PIECES_WORTH_THREADS: usize = 24;

/// Why the work is not done.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stop {
    OutOfBudget,
    OutOfMemory,
}

pub struct Crew<'c, 'a> {
    platform: &'static dyn Platform,
    /// One for each thread.
    budgets: Vec<Mutex<&'c mut Budget<'a>>>,
}

impl<'c, 'a> Crew<'c, 'a> {
    pub fn new(
        platform: &'static dyn Platform,
        budgets: impl IntoIterator<Item = &'c mut Budget<'a>>,
    ) -> Self {
        Self { platform, budgets: budgets.into_iter().map(Mutex::new).collect() }
    }

    /// Counts work that is done on this thread.
    pub fn spend(&self, nodes: usize) -> Result<(), Stop> {
        spend(&mut locked(&self.budgets[0]), nodes)
    }

    /// Does `work` on each of `pieces`, until one fails. Those that are not done stay in the list.
    pub fn each<E: Send>(
        &self,
        pieces: &mut Vec<usize>,
        work: impl Fn(usize, &mut Budget<'a>) -> Result<(), E> + Sync,
    ) -> Result<(), E> {
        let threads = if pieces.len() < PIECES_WORTH_THREADS { 1 } else { self.budgets.len() };
        let queue = Mutex::new((pieces, Ok(())));
        let next = || {
            let (pieces, result) = &mut *locked(&queue);
            result.is_ok().then(|| pieces.pop())?
        };
        self.platform.in_parallel(threads, &|thread| {
            // A copy, since two threads' counts could share a line of the cache.
            let mut budget = locked(&self.budgets[thread]).clone();
            while let Some(piece) = next() {
                if let Err(reason) = work(piece, &mut budget) {
                    let (pieces, result) = &mut *locked(&queue);
                    pieces.push(piece);
                    *result = Err(reason);
                }
            }
            **locked(&self.budgets[thread]) = budget;
        });
        queue.into_inner().unwrap_or_else(PoisonError::into_inner).1
    }
}

/// Counts work that is about to be done, unless the budget is spent.
#[inline]
pub fn spend(budget: &mut Budget<'_>, nodes: usize) -> Result<(), Stop> {
    budget.check(&AtomicBool::new(false)).map_err(|_| Stop::OutOfBudget)?;
    budget.nodes += nodes as u64;
    Ok(())
}

pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
