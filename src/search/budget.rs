//! Tells a search when to stop.

use std::panic::resume_unwind;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::{Duration, Instant};

use super::Limits;
use crate::engine::{Engine, Fault, Storage};
use crate::rules::Relay;

/// Why a search did not finish.
pub enum Halt {
    OutOfBudget,
    Fault(Fault),
}

impl From<Fault> for Halt {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

/// One thread's count of positions, and the limits that it checks now and then.
#[derive(Clone)]
pub struct Budget<'a> {
    pub nodes: u64,
    /// Other threads are searching the same position.
    pub has_company: bool,
    /// Where to add the positions searched, for a progress bar.
    tally: Option<&'a AtomicU64>,
    node_limit: u64,
    started: Instant,
    deadline: Option<Instant>,
    interrupt: Option<&'a AtomicBool>,
    nodes_between_checks: u64,
    last_check: u64,
    next_check: u64,
}

impl<'a> Budget<'a> {
    pub fn new<S: Storage>(
        engine: &Engine<'_>,
        limits: &'a Limits,
        time: Option<Duration>,
    ) -> Self {
        let started = Instant::now();
        // The longer that a move can take, the more often the clock is read.
        let nodes_between_checks = match engine.rules.sowing.relay {
            _ if engine.has_script() || S::SEEDS > u8::MAX.into() => 1,
            Relay::None => 512,
            _ => 32,
        };
        Self {
            nodes: 0,
            has_company: false,
            tally: None,
            node_limit: limits.nodes.unwrap_or(u64::MAX),
            started,
            deadline: time.and_then(|time| started.checked_add(time.mul_f64(0.98))),
            interrupt: limits.stop.as_deref(),
            nodes_between_checks,
            last_check: 0,
            next_check: 0,
        }
    }

    /// One of `threads` budgets for the same search, which adds what it searches to `tally`.
    pub fn shared(&self, threads: usize, tally: Option<&'a AtomicU64>) -> Self {
        Self {
            has_company: threads > 1,
            tally,
            node_limit: self.node_limit / threads as u64,
            ..self.clone()
        }
    }

    /// Fails once a limit is met, or `stop` is set because another thread has the answer.
    #[inline(always)]
    pub fn check(&mut self, stop: &AtomicBool) -> Result<(), Halt> {
        if self.nodes < self.next_check || !(self.is_spent() || stop.load(Relaxed)) {
            Ok(())
        } else {
            Err(Halt::OutOfBudget)
        }
    }

    /// Whether two thirds of the time are left, so that a pause of some length does no harm.
    pub fn has_time_to_spare(&self) -> bool {
        self.deadline.is_none_or(|deadline| 3 * self.started.elapsed() < deadline - self.started)
    }

    fn is_spent(&mut self) -> bool {
        if let Some(tally) = self.tally {
            tally.fetch_add(self.nodes - self.last_check, Relaxed);
        }
        self.last_check = self.nodes;
        self.next_check = (self.nodes + self.nodes_between_checks).min(self.node_limit);
        self.nodes >= self.node_limit
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
            || self.interrupt.is_some_and(|flag| flag.load(Relaxed))
    }
}

/// A thread with room for a search, which recurses further than a thread's usual stack allows.
pub fn search_thread() -> std::thread::Builder {
    std::thread::Builder::new().stack_size(64 << 20)
}

/// Runs `work` for every worker at once, on a thread each, until the first has an answer.
pub fn race<W: Send, T: Send>(
    workers: &mut [W],
    work: impl Fn(&mut W, &AtomicBool) -> Result<T, Halt> + Sync,
) -> Result<T, Halt> {
    let stop = AtomicBool::new(false);
    let run = |worker: &mut W| {
        let result = work(worker, &stop);
        stop.store(true, Relaxed);
        result
    };
    let Some((first, others)) = workers.split_first_mut() else { return Err(Halt::OutOfBudget) };
    std::thread::scope(|scope| {
        let spawn = |worker| search_thread().spawn_scoped(scope, || run(worker)).ok();
        // A thread that cannot be started only makes the search slower.
        let helpers: Vec<_> = others.iter_mut().filter_map(spawn).collect();
        let own = run(first);
        let theirs = helpers
            .into_iter()
            .map(|helper| helper.join().unwrap_or_else(|panic| resume_unwind(panic)));
        theirs.fold(
            own,
            |best, other| if matches!(best, Err(Halt::OutOfBudget)) { other } else { best },
        )
    })
}
