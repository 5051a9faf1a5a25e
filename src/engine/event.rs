//! What happens in a move, as told to an observer.

use super::effect::Place;
use super::hooks::Hook;
use super::outcome::{EndReason, Outcome};
use crate::rules::{Direction, Slot};

/// One step of a move.
///
/// Players and pits are counted from 0, the pits of player 1 first.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's comment covers its fields")]
pub enum Event {
    /// The mover took `seeds` out of `pit` to sow them.
    Lifted { pit: usize, seeds: u32 },
    /// One seed fell in `slot`.
    Dropped { slot: Slot },
    /// A lap of `seeds` that went in `direction` ended in `slot`, which then held `count`.
    Landed { slot: Slot, seeds: u32, direction: Direction, count: u32 },
    /// The capture at index `rule` in the rule file applies to `pit`, which holds `count`.
    Triggered { rule: usize, pit: usize, count: u32 },
    /// The capture at index `rule` was tried on `pit` between laps, and its `key` was not met.
    Missed { rule: usize, pit: usize, key: &'static str },
    /// A hook of the script changed the position or the course of the move.
    Hooked { hook: Hook },
    /// `seeds` were captured from `pit` for `player`'s score or, if `None`, to be sown again.
    Captured { pit: usize, seeds: u32, player: Option<usize> },
    /// `player` claimed `pit` or, if `None`, it is no longer claimed.
    Claimed { pit: usize, player: Option<usize> },
    /// `seeds` that fell in the claimed `pit` went to `player`'s score.
    Collected { pit: usize, seeds: u32, player: usize },
    /// A script moved `seeds` without sowing them.
    Transferred { from: Place, to: Place, seeds: u32 },
    /// The capture at index `rule` would have been a grand slam, so nothing was taken.
    Spared { rule: usize },
    /// The move reached its limit of laps.
    Endless,
    /// A script says what it did.
    Said { text: String },
    /// The mover must answer a question before the move goes on.
    Asked,
    /// The move earned `player` another, unless it also ends the round.
    EarnedMove { player: usize },
    /// `player` had no legal move and was skipped.
    Passed { player: usize },
    /// The two sides changed places under the pie rule.
    Swapped,
    /// `player` scored `seeds` that were left on the board.
    Swept { player: usize, seeds: u32 },
    /// A round of a match ended, for `reason`, with these `scores`.
    RoundEnded { round: u32, reason: EndReason, scores: Vec<i32> },
    /// The board was set up for another `round`.
    RoundStarted { round: u32 },
    /// The game ended with this `outcome`.
    Ended { outcome: Outcome },
}

pub trait Observer {
    /// It wants no event at all.
    const IS_BLIND: bool = false;

    /// Takes a closure so that an observer that ignores events never builds one.
    fn observe(&mut self, event: impl FnOnce() -> Event);

    /// Whether laps must be sown seed by seed, to report [`Event::Dropped`].
    fn wants_drops(&self) -> bool;
}

/// Compiles to nothing.
pub struct Blind;

impl Observer for Blind {
    const IS_BLIND: bool = true;

    #[inline(always)]
    fn observe(&mut self, _event: impl FnOnce() -> Event) {}

    #[inline(always)]
    fn wants_drops(&self) -> bool {
        false
    }
}

pub struct Watcher<'a> {
    pub on_event: &'a mut dyn FnMut(Event),
    pub wants_drops: bool,
}

impl Observer for Watcher<'_> {
    fn observe(&mut self, event: impl FnOnce() -> Event) {
        (self.on_event)(event());
    }

    fn wants_drops(&self) -> bool {
        self.wants_drops
    }
}
