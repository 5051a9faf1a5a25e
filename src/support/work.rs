//! Counts the slow kinds of work that this thread does, for a budget that no clock affects.
//!
//! The unit is the work of dropping one seed.

use std::cell::Cell;

/// What each costs, beside its seeds.
pub const MOVE: u64 = 40;
pub const LAP: u64 = 4;
/// Of one pit, for a new round.
pub const REFILL: u64 = 8;
pub const INTERPRETED_CALL: u64 = 200;
pub const INTERPRETED_OPERATION: u64 = 10;
pub const COMPILED_CALL: u64 = 2;
/// How many of these come to one.
pub const COMPILED_OPERATIONS: u64 = 3;

thread_local! {
    static DONE: Cell<u64> = const { Cell::new(0) };
}

#[inline]
pub fn add(units: u64) {
    DONE.set(DONE.get().wrapping_add(units));
}

/// Measures the work done on this thread since it was started.
pub struct Meter(u64);

impl Meter {
    pub fn start() -> Self {
        Self(DONE.get())
    }

    pub fn reading(&self) -> u64 {
        DONE.get().wrapping_sub(self.0)
    }
}
