//! Shares out pieces of work among threads, so that it can be stopped and taken up again.

use std::iter;
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;

use crate::search::budget::Budget;
use crate::support::platform::Platform;
use crate::support::sharing::{locked, share_out, unshared};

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
        let failed = Mutex::new(Vec::new());
        let done = share_out(
            self.platform,
            threads,
            iter::from_fn(|| pieces.pop()),
            |thread, mut jobs| {
                // A copy, since two threads' counts could share a line of the cache.
                let mut budget = locked(&self.budgets[thread]).clone();
                let done = jobs.try_for_each(|piece| {
                    work(piece, &mut budget).inspect_err(|_| locked(&failed).push(piece))
                });
                **locked(&self.budgets[thread]) = budget;
                done
            },
        );
        pieces.extend(unshared(failed));
        done
    }
}

/// Counts work that is about to be done, unless the budget is spent.
#[inline]
pub fn spend(budget: &mut Budget<'_>, nodes: usize) -> Result<(), Stop> {
    budget.check(&AtomicBool::new(false)).map_err(|_| Stop::OutOfBudget)?;
    budget.nodes += nodes as u64;
    Ok(())
}
