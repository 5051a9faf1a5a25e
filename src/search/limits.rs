//! What a search may use.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

/// How much a search may use. It stops at the first limit that it meets.
#[derive(Clone, Debug, Default)]
pub struct Limits {
    pub(super) time: Option<Duration>,
    pub(super) depth: Option<u32>,
    pub(super) nodes: Option<u64>,
    pub(super) threads: Option<usize>,
    pub(super) memory: Option<usize>,
    /// How many searches divide the memory among them.
    pub(super) sharers: Option<usize>,
    pub(super) stop: Option<Arc<AtomicBool>>,
}

impl Limits {
    const DEFAULT_TIME: Duration = Duration::from_secs(3);
    const DEFAULT_MEMORY: usize = 256 << 20;

    /// One thread, up to 256 MB, and three seconds unless a time, depth or node limit is set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops after this long.
    #[must_use]
    pub fn time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Looks at most this many moves ahead.
    #[must_use]
    pub fn depth(self, depth: u32) -> Self {
        Self { depth: Some(depth), ..self }
    }

    /// Stops after this many positions.
    #[must_use]
    pub fn nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// Searches on this many threads. With more than one, results vary from run to run.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Keeps the search's tables within this many bytes.
    #[must_use]
    pub fn memory(self, bytes: usize) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// Stops as soon as another thread sets `flag`, with the best answer so far.
    #[must_use]
    pub fn stopped_by(self, flag: Arc<AtomicBool>) -> Self {
        Self { stop: Some(flag), ..self }
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.stop.as_ref().is_some_and(|flag| flag.load(std::sync::atomic::Ordering::Relaxed))
    }

    #[doc(hidden)]
    pub fn depth_allowed(&self) -> Option<u32> {
        self.depth
    }

    #[cfg(feature = "cli")]
    pub(crate) fn nodes_allowed(&self) -> Option<u64> {
        self.nodes
    }

    /// These limits, or one second if they set none: someone is waiting.
    pub(crate) fn for_a_hint(self) -> Self {
        self.or_time(Duration::from_secs(1))
    }

    /// These limits, or `time` if they set none.
    pub(crate) fn or_time(self, time: Duration) -> Self {
        if self.has_limit() { self } else { self.time(time) }
    }

    /// These resources with other limits, if any is given.
    pub(crate) fn replaced(
        self,
        time: Option<Duration>,
        depth: Option<u32>,
        nodes: Option<u64>,
    ) -> Self {
        let other = Self { time, depth, nodes, ..self.clone() };
        if other.has_limit() { other } else { self }
    }

    pub(crate) fn threads_allowed(&self) -> usize {
        self.threads.unwrap_or(1).max(1)
    }

    /// These limits for each of so many searches, which divide the memory but share endgame tables.
    pub(crate) fn shared_by(self, searches: usize) -> Self {
        Self { sharers: Some(self.sharers.unwrap_or(1) * searches.max(1)), ..self }
    }

    pub(crate) fn memory_allowed(&self) -> usize {
        self.memory_beside(0)
    }

    /// This search's part of what shared tables of so many `bytes` leave.
    pub(super) fn memory_beside(&self, bytes: usize) -> usize {
        self.memory_for_all().saturating_sub(bytes) / self.sharers.unwrap_or(1)
    }

    pub(super) fn memory_for_all(&self) -> usize {
        self.memory.unwrap_or(Self::DEFAULT_MEMORY)
    }

    /// The same for one search that has these `bytes` to itself.
    pub(super) fn with_own_memory(&self, bytes: usize) -> Self {
        Self { memory: Some(bytes), sharers: None, ..self.clone() }
    }

    /// One `nth` of the time and of the nodes.
    pub(super) fn part(&self, nth: u32) -> Self {
        Self {
            time: self.time_allowed().map(|time| time / nth),
            nodes: self.nodes.map(|nodes| nodes / u64::from(nth)),
            ..self.clone()
        }
    }

    /// About how many positions its time and nodes allow, on a modest machine.
    pub(super) fn affordable_nodes(&self) -> f64 {
        const NODES_A_SECOND: f64 = 5e6;
        let in_time = self.time.map_or(f64::MAX, |time| time.as_secs_f64() * NODES_A_SECOND);
        self.nodes.map_or(in_time, |nodes| in_time.min(nodes as f64))
    }

    /// Whether the limit is on work rather than time, so that a run can be repeated.
    pub(crate) fn is_repeatable(&self) -> bool {
        self.depth.is_some() || self.nodes.is_some()
    }

    /// Whether time is its only limit. No other search may depend on those before it.
    pub(super) fn is_by_the_clock(&self) -> bool {
        self.time.is_some() && !self.is_repeatable()
    }

    pub(crate) fn has_limit(&self) -> bool {
        self.time.is_some() || self.is_repeatable()
    }

    pub(crate) fn time_allowed(&self) -> Option<Duration> {
        if self.has_limit() { self.time } else { Some(Self::DEFAULT_TIME) }
    }
}
