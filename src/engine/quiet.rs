//! A shortcut for the moves that only sow: one lap that sets off no capture, pass or ending.
//!
//! It decides none of those. Its table says when one of them *might* happen, and such a move takes
//! the whole route, as does one of which a condition makes more. The rest of the table is recorded
//! from that route.

use std::hint::select_unpredictable;
use std::ptr;

use super::Engine;
use super::event::Unobserved;
use super::flow::Flow;
use super::inquiry::Inquiry;
use super::lap_table::{self, Lap};
use super::legal::Move;
use super::play::Play;
use super::scene::Fault;
use super::shortcuts::Shortcut;
use super::state::{MoveSoFar, Position, Stage, State};
use super::storage::{Changes, Medium, Storage};
use crate::rules::{Capture, Counts, Direction, Pit, PitSet, Player, Rules, Side};

/// Stands for every count from here up.
const MANY: u32 = 63;

/// What sowing one pit of one size does, if it is quiet.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub struct QuietMove {
    /// The lifted seeds count as negative.
    changes: Changes<{ Medium::PITS }>,
    /// The pit where the lap lands and the one that faces it.
    watched: [Pit; 2],
    /// For each of those, a bit for each count before the move that could lead to a capture.
    alarms: [u64; 2],
    stores: [u8; 2],
    next_mover: Player,
    /// The pits that the next mover may play, if they have the seeds.
    choosable: u32,
    /// The other player's pits.
    waiting: u32,
}

impl QuietMove {
    /// The move in which `mover` sows `lap` from their pit `origin`.
    pub fn new(
        engine: &Engine<'_>,
        laid_out: &Position,
        mover: Player,
        origin: Pit,
        seeds: usize,
        lap: &Lap,
    ) -> Self {
        let (rules, geometry) = (engine.rules, engine.rules.geometry());
        let mut changes: [i8; _] = std::array::from_fn(|pit| lap.pits.0[pit]);
        changes[origin] -= seeds as i8;

        let landing = lap.landing.pit();
        let facing = landing.and_then(|pit| geometry.facing(pit));
        let mut alarms = [0; 2];
        for capture in &rules.captures.on_landing {
            if let Some(pit) = landing.filter(|&pit| could_capture_at(rules, capture, mover, pit)) {
                alarms[0] |= counts_that_become(&capture.count, changes[pit]);
                alarms[1] |= match capture.facing.as_ref().zip(facing) {
                    Some((counts, pit)) => counts_that_become(counts, changes[pit]),
                    None => !0,
                };
            }
        }
        let may_end =
            lap.stores != [0; _] && (rules.ending.majority || rules.ending.target.is_some());
        if may_end || rules.captures.on_lift.iter().any(|it| it.count.contains(seeds as u32)) {
            alarms = [!0; 2];
        }

        let (mut state, mut observer) = (Position { mover, ..*laid_out }, Unobserved);
        let mut play = Play::new(engine, &mut state, &mut observer);
        play.so_far = MoveSoFar { landing: lap.landing, ..MoveSoFar::idle() };
        let moves_again = landing.is_none() && matches!(play.after_landing(), Ok(Flow::MoveAgain));
        let next_mover = if moves_again { mover } else { mover.other() };
        let own = |player: Player| laid_out.side(player).owned;
        let starts = rules.sowing.starts[0] | rules.sowing.starts[1];
        let choosable = own(next_mover) & rules.sowing.tracks.pits_of(next_mover) & starts;
        Self {
            changes: Changes(changes),
            watched: [landing, facing].map(Option::unwrap_or_default),
            alarms,
            stores: [lap.stores[0], lap.stores[1]],
            next_mover,
            choosable: u32::narrow(&choosable),
            waiting: u32::narrow(&own(next_mover.other())),
        }
    }

    /// Whether it could lead to a capture on these pits.
    #[inline(always)]
    fn is_alarmed<S: Storage>(&self, pits: &S) -> bool {
        let alarm = |index: usize| self.alarms[index] >> pits.get(self.watched[index]).min(MANY);
        alarm(0) & alarm(1) & 1 == 1
    }

    /// Leaves `pits` on the board, fills the stores and hands on the turn.
    #[inline(always)]
    fn finish<S: Storage>(&self, state: &mut State<S>, pits: S) {
        for (side, &seeds) in state.sides.as_mut().iter_mut().zip(&self.stores) {
            side.score += i32::from(seeds);
        }
        (state.pits, state.mover) = (pits, self.next_mover);
    }
}

fn could_capture_at(rules: &Rules, capture: &Capture, mover: Player, pit: Pit) -> bool {
    let side = if rules.board.owned[mover].contains(pit) { Side::Own } else { Side::Enemy };
    [side, Side::Either].contains(&capture.side)
        && capture.pits.as_ref().is_none_or(|pits| pits.contains(pit))
}

/// A bit for each count that is one of `counts` after `change`.
fn counts_that_become(counts: &Counts, change: i8) -> u64 {
    let qualifies = |count: &u32| {
        count.checked_add_signed(change.into()).is_some_and(|count| counts.contains(count))
    };
    (0..MANY).filter(qualifies).map(|count| 1 << count).sum::<u64>() | 1 << MANY
}

impl Engine<'_> {
    /// The same as [`Self::make_quietly`], where the next moves may go either way, or be narrowed.
    #[inline(always)]
    pub(super) fn make_quietly_and_filter<S: Storage>(
        &self,
        state: &mut State<S>,
        chosen: Move,
    ) -> Result<bool, Fault> {
        if S::IS_SIMPLE || self.shortcuts.has(Shortcut::SimpleQuietMoves) {
            self.make_if_quiet::<S, false>(state, chosen)
        } else if state.phase_of(state.mover()) > self.main.phases.main {
            self.make_quietly_in_a_late_phase(state, chosen)
        } else {
            self.make_if_quiet::<S, true>(state, chosen)
        }
    }

    #[inline(never)]
    fn make_quietly_in_a_late_phase<S: Storage>(
        &self,
        state: &mut State<S>,
        chosen: Move,
    ) -> Result<bool, Fault> {
        let place = state.phase_of(state.mover());
        let table = self.main_laps.and_then(|laps| laps.phases.get(usize::from(place) - 1));
        let quiet_moves = table.map_or(&[][..], |table| &table.quiet_moves);
        Self { quiet_moves, ..self.under(self.main.phases.at(place)) }
            .make_if_quiet::<S, true>(state, chosen)
    }

    /// With `IS_JUDGED`, it also puts the conditions that could make more of the move.
    #[inline(never)]
    fn make_if_quiet<S: Storage, const IS_JUDGED: bool>(
        &self,
        state: &mut State<S>,
        chosen: Move,
    ) -> Result<bool, Fault> {
        let Move::Sow(origin, direction) = chosen else { return Ok(false) };
        let row = direction as usize * self.rules.geometry().total + origin.index();
        let Some((quiet, pits, candidates)) = self.sown_quietly(state, origin, row) else {
            return Ok(false);
        };
        if !(self.is_as_the_table_knows(state)
            && (self.main.phases.all.is_empty() || self.is_past_openings(state)))
        {
            return Ok(false);
        }
        let lap = if IS_JUDGED { self.unskipped_lap(state, origin, direction) } else { None };
        if IS_JUDGED && lap.is_none() {
            return Ok(false);
        }
        let before = (state.pits, state.sides, state.mover, state.legal);
        let course = state.course;
        quiet.finish(state, pits);
        let mut is_quiet = true;
        if let Some(lap) = lap.filter(|_| !self.shortcuts.has(Shortcut::SimpleTurns)) {
            let (mover, mut observer) = (before.2, Unobserved);
            let so_far = MoveSoFar {
                laps: 1,
                lap_seeds: before.0.get(origin) as u16,
                landing: lap.landing,
                reached_enemy: !(state.enemy_pits(mover) & lap.sown()).is_empty(),
                ..MoveSoFar::of(chosen, &state.legal)
            };
            state.mover = mover;
            is_quiet = Play { so_far, ..Play::new(self, state, &mut observer) }.close_quietly()?;
            state.mover = quiet.next_mover;
        }
        if is_quiet {
            if !S::IS_SMALL {
                self.begin_move();
            }
            state.legal = self.narrow_candidates(state, candidates, false, |_, _| {})?;
            if !state.legal.is_empty() {
                return Ok(true);
            }
        }
        (state.pits, state.sides, state.mover, state.legal) = before;
        if IS_JUDGED {
            state.course = course;
        }
        Ok(false)
    }

    /// A round, `setup` or a typed position may have left the board otherwise.
    #[inline(always)]
    fn is_as_the_table_knows<S: Storage>(&self, state: &State<S>) -> bool {
        let mut sides = self.rules.board.owned.iter().zip(state.sides.as_ref());
        (state.claimed() | state.closed()).is_empty()
            && (S::IS_SIMPLE || matches!(state.stage, Stage::Choosing))
            && (S::IS_SMALL || sides.all(|(owned, side)| S::Set::narrow(owned) == side.owned))
    }

    /// The first lap of the move, unless it might pass over a pit.
    #[inline(always)]
    fn unskipped_lap<S: Storage>(
        &self,
        state: &State<S>,
        origin: Pit,
        direction: Direction,
    ) -> Option<&Lap> {
        let (sowing, seeds) = (&self.rules.sowing, state.pits.get(origin) as u16);
        let lap =
            self.laps?.find(state.mover(), origin, direction, sowing.keeps_first(seeds), seeds)?;
        let Some(condition) = &sowing.skip_if else { return Some(lap) };
        // The origin has yet to be lifted, so the position cannot speak for it.
        let may_skip = lap.sown::<S::Set>().contains(origin)
            || Inquiry { engine: self, state, so_far: &MoveSoFar::idle() }
                .may_skip_a_pit(condition, lap);
        (!may_skip).then_some(lap)
    }

    /// Whether everyone is in the same phase, which is no opening, and no earlier one has left it
    /// a turn's count or an ending.
    #[inline(always)]
    fn is_past_openings<S: Storage>(&self, state: &mut State<S>) -> bool {
        let [first, second] = Player::BOTH;
        state.phase_of(first) == state.phase_of(second)
            && state.phase_of(first) >= self.main.phases.main
            && state.moves_made == 0
            && Play::new(self, state, &mut Unobserved).ending_by_position().is_none()
    }

    /// Makes the move if it is quiet, and tells whether it did. Every move must go forward, and need
    /// no trial.
    #[inline(always)]
    pub(super) fn make_quietly<S: Storage>(&self, state: &mut State<S>, chosen: Move) -> bool {
        let Move::Sow(origin, Direction::Forward) = chosen else { return false };
        let Some((quiet, pits, legal)) = self.sown_quietly(state, origin, origin.index()) else {
            return false;
        };
        quiet.finish(state, pits);
        state.legal.pits[0] = legal;
        true
    }

    /// Those of the mover's `pits` that could capture this way, if the table speaks for the rules in force.
    #[inline(always)]
    pub(super) fn moves_that_alarm<S: Storage>(
        &self,
        state: &State<S>,
        pits: S::Set,
        direction: Direction,
    ) -> Option<S::Set> {
        let holds = S::IS_SMALL
            && !self.quiet_moves.is_empty()
            && state.closed().is_empty()
            && ptr::eq(self.rules, self.main)
            && self.rules.sowing.skip_if.is_none();
        if !holds {
            return None;
        }
        let first_row = direction as usize * self.rules.geometry().total;
        let (none, mut alarming) = (S::Set::default(), S::Set::default());
        for origin in pits.pits() {
            let quiet = self.quiet_move(&state.pits, origin, first_row + origin.index());
            let is_alarmed = quiet.is_none_or(|quiet| quiet.is_alarmed(&state.pits));
            alarming |= select_unpredictable(is_alarmed, S::Set::single(origin), none);
        }
        Some(alarming)
    }

    #[inline(always)]
    fn quiet_move<S: Storage>(&self, pits: &S, origin: Pit, row: usize) -> Option<&QuietMove> {
        let seeds = pits.get(origin) as usize;
        self.quiet_moves.get(lap_table::SEEDS * row + seeds).filter(|_| seeds < lap_table::SEEDS)
    }

    /// The move from `origin` in this `row` of the table if it is quiet, the pits after it, and
    /// those that the next mover could lift.
    #[inline(always)]
    fn sown_quietly<S: Storage>(
        &self,
        state: &State<S>,
        origin: Pit,
        row: usize,
    ) -> Option<(&QuietMove, S, S::Set)> {
        let quiet = self.quiet_move(&state.pits, origin, row)?;
        if quiet.is_alarmed(&state.pits) || state.is_opening | state.may_swap {
            return None;
        }

        let mut pits = state.pits;
        pits.add_each(&quiet.changes);
        let playable = pits.at_least(self.rules.moves.min_seeds, self.rules.geometry().total);
        let candidates = playable & S::Set::narrow(&quiet.choosable.widen());
        if candidates.is_empty() || (playable & S::Set::narrow(&quiet.waiting.widen())).is_empty() {
            return None;
        }
        Some((quiet, pits, candidates))
    }
}
