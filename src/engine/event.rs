//! What happens in a move, as told to an observer.

use super::effect::Place;
use super::hooks::Hook;
use super::outcome::{EndReason, Outcome};
use crate::rules::{Direction, Pit, Player, Slot};

const MOST_KEPT: usize = 1_000_000;

/// One step of a move. Together, a move's events tell all that changes on the board.
///
/// Players are counted from 0. A `pit` is an index into [`Game::board`](crate::Game::board), and
/// a `rule` into [`Variant::capture_names`](crate::Variant::capture_names). Any event may gain
/// fields, so match each with `{ .. }`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's comment covers its fields")]
pub enum Event {
    /// The mover took `seeds` out of `pit` to sow them.
    #[non_exhaustive]
    Lifted { pit: usize, seeds: u32 },
    /// One seed fell in `place`: a pit or, for a store, a score.
    #[non_exhaustive]
    Dropped { place: Place },
    /// A lap of `seeds` that went in `direction` ended in `place`, which then held `count`.
    #[non_exhaustive]
    Landed { place: Place, seeds: u32, direction: Direction, count: u32 },
    /// The capture `rule` applies to `pit`, which holds `count`.
    #[non_exhaustive]
    Triggered { rule: usize, pit: usize, count: u32 },
    /// The capture `rule` was tried on `pit` between laps, and its `key` was not met.
    #[non_exhaustive]
    Missed { rule: usize, pit: usize, key: &'static str },
    /// A hook of the script changed the position or the course of the move.
    #[non_exhaustive]
    Hooked { hook: Hook },
    /// `seeds` were captured from `pit` for `player`'s score or, if `None`, to be sown again. Of
    /// those, `stone` were the worth of the pit's big stone; it is 0 unless that was taken.
    #[non_exhaustive]
    Captured { pit: usize, seeds: u32, player: Option<usize>, stone: u32 },
    /// `player` claimed `pit` or, if `None`, it is no longer claimed.
    #[non_exhaustive]
    Claimed { pit: usize, player: Option<usize> },
    /// `player` now owns `pit` or, if `None`, nobody does.
    #[non_exhaustive]
    Owned { pit: usize, player: Option<usize> },
    /// `pit` again belongs to the several players who shared it at the start.
    #[non_exhaustive]
    Shared { pit: usize },
    /// `pit` was closed, or opened again.
    #[non_exhaustive]
    Closed { pit: usize, is_closed: bool },
    /// `pit` was marked, or lost its mark.
    #[non_exhaustive]
    Marked { pit: usize, is_marked: bool },
    /// The `value`, an index into [`Variant::value_names`](crate::Variant::value_names), is now
    /// `number` in `place`.
    #[non_exhaustive]
    Valued { place: Place, value: usize, number: i32 },
    /// The `slot`, an index into [`Game::memory`](crate::Game::memory), now holds `number`. Told
    /// only of the slots that `text.memory` shows.
    #[non_exhaustive]
    Remembered { slot: usize, number: i32 },
    /// `seeds` that fell in the claimed `pit` went to `player`'s score.
    #[non_exhaustive]
    Collected { pit: usize, seeds: u32, player: usize },
    /// `seeds` were moved without being sown.
    #[non_exhaustive]
    Transferred { from: Place, to: Place, seeds: u32 },
    /// The capture `rule` would have been a grand slam, so nothing was taken.
    #[non_exhaustive]
    Spared { rule: usize },
    /// The move reached its limit of laps.
    #[non_exhaustive]
    Endless,
    /// A script says what it did.
    #[non_exhaustive]
    Said { text: String },
    /// The mover must answer a question before the move goes on.
    #[non_exhaustive]
    Asked,
    /// `player` has gone on to the phase of this `name` or, if `None`, to the main game.
    #[non_exhaustive]
    PhaseBegan { player: usize, name: Option<String> },
    /// The move earned `player` another, unless it also ends the round.
    #[non_exhaustive]
    EarnedMove { player: usize },
    /// `player` had no legal move and was skipped.
    #[non_exhaustive]
    Passed { player: usize },
    /// The two sides changed places under the pie rule. Each pit, with all that it holds and is,
    /// went to the same place on the other side, and whatever was one player's is the other's.
    #[non_exhaustive]
    Swapped,
    /// `player` scored `seeds` that were left on the board: all that `pits` held, big stones too,
    /// or their share of that if leftovers are split.
    #[non_exhaustive]
    Swept { player: usize, seeds: u32, pits: Vec<usize> },
    /// A round of a match ended, for `reason`, with these `scores`.
    #[non_exhaustive]
    RoundEnded { round: u32, reason: EndReason, scores: Vec<i32> },
    /// The round that has ended went to `winner`, and left each player with this `tally`.
    #[non_exhaustive]
    Tallied { winner: Option<usize>, tally: Vec<u32> },
    /// `player` has too few seeds for another round, and the match goes on without them.
    #[non_exhaustive]
    DroppedOut { player: usize },
    /// Before a round, the mover picked `pit` to leave empty or, under territory, to take.
    #[non_exhaustive]
    PickedForRefill { pit: usize },
    /// The big stone of `pit` went back to it from `player`'s score, to set up the next round.
    #[non_exhaustive]
    StoneReturned { pit: usize, player: usize },
    /// `seeds` were moved to set up the next round.
    #[non_exhaustive]
    Refilled { from: Place, to: Place, seeds: u32 },
    /// The board was set up for another `round`.
    #[non_exhaustive]
    RoundStarted { round: u32 },
    /// The game ended with this `outcome`.
    #[non_exhaustive]
    Ended { outcome: Outcome },
}

impl Event {
    /// Adds it to the events of one move. Of a move with more than anyone could be told, such as
    /// one that is followed by thousands of unplayable rounds, only the start and the result are kept.
    pub(crate) fn keep_in(self, events: &mut Vec<Self>) {
        if events.len() < MOST_KEPT || matches!(self, Self::Ended { .. }) {
            events.push(self);
        }
    }
}

impl Place {
    #[inline]
    pub(crate) fn pit(pit: Pit) -> Self {
        Self::Pit(pit.index())
    }

    #[inline]
    pub(crate) fn score(player: Player) -> Self {
        Self::Score(player.index())
    }

    #[inline]
    pub(crate) fn reserve(player: Player) -> Self {
        Self::Reserve(player.index())
    }

    #[inline]
    pub(crate) fn of(slot: Slot) -> Self {
        match slot {
            Slot::Pit(pit) => Self::pit(pit),
            Slot::Store(player) => Self::score(player),
        }
    }

    /// `None` where no seed can be sown.
    pub(crate) fn slot(self) -> Option<Slot> {
        match self {
            Self::Pit(pit) => Some(Slot::Pit(Pit::at(pit))),
            Self::Score(player) => Some(Slot::Store(Player::at(player))),
            Self::Reserve(_) | Self::Hand => None,
        }
    }
}

pub trait Observer {
    /// It wants no event at all.
    const IGNORES_EVENTS: bool = false;

    /// Takes a closure so that an observer that ignores events never builds one.
    fn observe(&mut self, event: impl FnOnce() -> Event);

    /// Whether laps must be sown seed by seed, to report [`Event::Dropped`].
    fn wants_drops(&self) -> bool;
}

/// Compiles to nothing.
pub struct Unobserved;

impl Observer for Unobserved {
    const IGNORES_EVENTS: bool = true;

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
