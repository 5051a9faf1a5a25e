//! Tells a search when to stop.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use super::limits::Limits;
use crate::engine::{Engine, Fault, State, Storage};
use crate::rules::Endless;
use crate::support::platform::Platform;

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

/// About how many seeds may be sown between two readings of the clock.
const DROPS_BETWEEN_CHECKS: u64 = 1 << 19;
const MOST_NODES_BETWEEN_CHECKS: u64 = 512;
/// How long a search that has been stopped may take to write out what it found.
const OVERTIME: Duration = Duration::from_millis(15);

/// One thread's count of positions, and the limits that it checks now and then.
#[derive(Clone)]
pub struct Budget<'a> {
    pub nodes: u64,
    /// Other threads are searching the same position.
    pub has_company: bool,
    /// Where to add the positions searched, for a progress bar.
    tally: Option<&'a AtomicU64>,
    node_limit: u64,
    /// The search is also stopped here, to be taken up again.
    pub pause_at: u64,
    platform: &'static dyn Platform,
    started: Duration,
    deadline: Option<Duration>,
    interrupt: Option<&'a AtomicBool>,
    nodes_between_checks: u64,
    last_check: u64,
    next_check: u64,
    last_reading: Option<Duration>,
    /// How long a move has lately taken. None is begun that would end past the deadline.
    pace: Duration,
    end_of_overtime: Option<Duration>,
}

impl<'a> Budget<'a> {
    pub fn new<S: Storage>(
        engine: &Engine<'_>,
        root: &State<S>,
        limits: &'a Limits,
        time: Option<Duration>,
    ) -> Self {
        let platform = engine.rules.platform;
        let started = platform.now();
        let nodes_between_checks = nodes_between_checks(engine, root);
        Self {
            nodes: 0,
            has_company: false,
            tally: None,
            node_limit: limits.nodes.unwrap_or(u64::MAX),
            pause_at: u64::MAX,
            platform,
            started,
            deadline: time.and_then(|time| started.checked_add(time - time / 50)),
            interrupt: limits.stop.as_deref(),
            nodes_between_checks,
            last_check: 0,
            next_check: 0,
            last_reading: None,
            pace: Duration::ZERO,
            end_of_overtime: None,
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

    /// Allows a look at each of this many moves whatever the limits, unless that could be slow.
    pub fn with_a_first_look(self, moves: u64) -> Self {
        Self {
            node_limit: self.node_limit.max(moves),
            next_check: moves.min(self.nodes_between_checks - 1),
            ..self
        }
    }

    /// Stops after this many more positions at the latest.
    pub fn allow_only(&mut self, nodes: u64) {
        self.node_limit = self.node_limit.min(self.nodes + nodes);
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

    /// Lifts the pause, and says whether the search had come to it.
    pub fn resume(&mut self) -> bool {
        self.nodes >= std::mem::replace(&mut self.pause_at, u64::MAX)
    }

    /// Whether a move may be made that only follows what has been found. It counts as no node.
    pub fn has_time_to_report(&mut self) -> bool {
        if self.end_of_overtime.is_none() && self.is_late(0) {
            // A slow move may have used up the overtime already.
            let stopped = self.platform.now().min(self.deadline.unwrap_or(Duration::MAX));
            self.end_of_overtime = Some(stopped + OVERTIME);
        }
        self.end_of_overtime.is_none_or(|end| self.platform.now() + self.pace < end)
    }

    /// Whether two thirds of the time are left, so that a pause of some length does no harm.
    pub fn has_time_to_spare(&self) -> bool {
        self.deadline.is_none_or(|deadline| {
            3 * (self.platform.now() - self.started) < deadline - self.started
        })
    }

    fn is_spent(&mut self) -> bool {
        let moves = self.nodes - std::mem::replace(&mut self.last_check, self.nodes);
        if let Some(tally) = self.tally {
            tally.fetch_add(moves, Relaxed);
        }
        let is_spent = self.is_late(moves) || self.nodes >= self.node_limit.min(self.pause_at);
        let until_next = if is_spent { 0 } else { self.nodes_between_checks };
        self.next_check = (self.nodes + until_next).min(self.node_limit);
        is_spent
    }

    /// Whether it is too late for another move, after this many since the clock was last read.
    fn is_late(&mut self, moves: u64) -> bool {
        let is_interrupted = self.interrupt.is_some_and(|flag| flag.load(Relaxed));
        let Some(deadline) = self.deadline else { return is_interrupted };
        let now = self.platform.now();
        if let Some(before) = self.last_reading.replace(now)
            && moves > 0
        {
            self.pace = (now - before) / u32::try_from(moves).unwrap_or(u32::MAX);
        }
        is_interrupted || now + self.pace >= deadline
    }
}

/// The longer that a move can take, the more often the clock is read.
fn nodes_between_checks<S: Storage>(engine: &Engine<'_>, root: &State<S>) -> u64 {
    if engine.has_script() || !engine.rules.phases.all.is_empty() {
        return 1;
    }
    let (rules, captures) = (engine.rules, &engine.rules.captures);
    let pits = rules.geometry().total as u64;
    let laps = if rules.sowing.has_further_laps { rules.sowing.max_laps.into() } else { 1 };
    let drops_a_lap = 1 + 2 * u64::from(root.unscored(rules)) / pits;
    // These rules try out each reply, to see whether it is legal.
    let tries_replies = rules.moves.must_capture
        || captures.bans_grand_slams
        || rules.sowing.endless == Endless::Illegal;
    let sowings = if tries_replies { pits } else { 1 };
    let drops = sowings * laps * drops_a_lap * captures.on_drop.len().max(1) as u64;
    (DROPS_BETWEEN_CHECKS / drops).clamp(1, MOST_NODES_BETWEEN_CHECKS)
}
