//! What a lap that is about to start would do.

use super::event::Unobserved;
use super::inquiry::{Inquiry, NextLap, kept};
use super::lap_table::{Lap, Laps};
use super::legal::Legal;
use super::play::Play;
use super::shortcuts::Shortcut;
use super::state::MoveSoFar;
use super::storage::Storage;
use crate::rules::{Choosable, ClaimedSeeds, Condition, Direction, GrandSlam, Pit, PitSet};

/// A lap from the table, and the pits that it would be sown on.
#[derive(Clone, Copy)]
struct Foreseen<'a, S> {
    before: &'a S,
    lap: &'a Lap,
    origin: Pit,
    lifted: u32,
}

impl<S: Storage> Foreseen<'_, S> {
    #[inline(always)]
    fn seeds_in(self, pit: Pit) -> u32 {
        self.before.get(pit) + self.lap.seeds_for(pit) - u32::from(pit == self.origin) * self.lifted
    }

    /// Whether it lands in one of `pits`, and `test` holds of that pit.
    #[inline(always)]
    fn lands(self, pits: S::Set, test: impl Fn(Pit) -> bool) -> bool {
        // Each is a toss-up, so branching on them one by one would cost more than it saved.
        self.lap.lands_in(pits) & test(self.lap.landing.pit().unwrap_or_default())
    }

    fn after(self) -> S {
        let mut pits = *self.before;
        pits.set(self.origin, pits.get(self.origin) - self.lifted);
        pits.add_each(&self.lap.pits);
        pits
    }
}

impl<'a, S: Storage> Inquiry<'a, S> {
    #[inline(never)]
    pub fn would_land_in(self, condition: &Condition) -> bool {
        match self.sown_by_table(self.coming_lap()).map(self.may_land_in(condition)) {
            Some(may) if !may || condition.is_all_sieve() => may,
            _ => self.lands_in_on_a_copy(condition),
        }
    }

    #[inline(never)]
    pub fn would_capture(self) -> bool {
        let foreseen = self.sown_by_table(self.coming_lap());
        foreseen.zip(self.may_capture()).is_none_or(|(lap, may_capture)| may_capture(lap))
            && foreseen
                .and_then(|lap| self.captures_by_table(lap, self.so_far.laps))
                .unwrap_or_else(|| self.captures_on_a_copy())
    }

    /// Those of `pits` whose first lap this way would land in such a pit.
    #[inline(never)]
    pub fn moves_that_land_in(
        self,
        condition: &Condition,
        pits: S::Set,
        direction: Direction,
    ) -> S::Set {
        let (passing, unknown) = self.moves_by_table(pits, direction, self.may_land_in(condition));
        let sure = if condition.is_all_sieve() { passing } else { S::Set::default() };
        sure | kept((passing | unknown) & !sure, |origin| {
            self.before_a_move(origin, direction, |it| it.lands_in_on_a_copy(condition))
        })
    }

    /// Those of `pits` whose first lap this way would capture.
    #[inline(never)]
    pub fn moves_that_capture(self, pits: S::Set, direction: Direction) -> S::Set {
        kept(self.likely_captures(pits, direction), |origin| self.move_captures(origin, direction))
    }

    /// Those of the `legal` moves that the table does not clear of being a grand slam.
    #[inline(always)]
    pub fn moves_that_may_slam(self, mut legal: Legal<S::Set>) -> Legal<S::Set> {
        let (state, rules) = (self.state, self.engine.rules);
        let counts = match &rules.captures.outline {
            Some(outline) if self.engine.shortcuts.has(Shortcut::SlamsByTable) => &outline.count,
            _ => return legal,
        };
        let (total, at_stake) = (rules.geometry().total, state.enemy_pits(state.mover()));
        let at_stake = at_stake & !state.claimed();
        // A pit that no move lifts can only grow.
        let too_large = state.pits.at_least(counts.bounds.end().saturating_add(1), total);
        if rules.moves.from == Choosable::Own && !(at_stake & too_large).is_empty() {
            return Legal::default();
        }
        let takes_all = |lap: Foreseen<'a, S>| {
            let pits = lap.after();
            let taken = counts.pits(|seeds| pits.at_least(seeds, total), || pits.odd(total));
            lap.lap.lands_in(taken) & (at_stake & pits.at_least(1, total) & !taken).is_empty()
        };
        for (way, pits) in Direction::BOTH.into_iter().zip(&mut legal.pits) {
            if !pits.is_empty() {
                let (taking, unknown) = self.moves_by_table(*pits, way, takes_all);
                *pits = taking | unknown;
            }
        }
        legal
    }

    /// Those of `pits` whose first lap this way might capture.
    #[inline(always)]
    fn likely_captures(self, pits: S::Set, direction: Direction) -> S::Set {
        (self.engine.moves_that_alarm(self.state, pits, direction))
            .unwrap_or_else(|| self.moves_that_may_capture(pits, direction))
    }

    #[inline(never)]
    fn moves_that_may_capture(self, pits: S::Set, direction: Direction) -> S::Set {
        let Some(may_capture) = self.may_capture() else { return pits };
        let (passing, unknown) = self.moves_by_table(pits, direction, may_capture);
        passing | unknown
    }

    #[inline(never)]
    fn move_captures(self, origin: Pit, direction: Direction) -> bool {
        self.sown_by_table(NextLap { origin, direction, lifts: true })
            .and_then(|lap| self.captures_by_table(lap, 1))
            .unwrap_or_else(|| self.before_a_move(origin, direction, |it| it.captures_on_a_copy()))
    }

    #[inline(always)]
    fn coming_lap(self) -> NextLap {
        let MoveSoFar { origin, direction, lap_seeds, hand, .. } = *self.so_far;
        NextLap { origin, direction, lifts: lap_seeds > hand }
    }

    fn lands_in_on_a_copy(self, condition: &Condition) -> bool {
        self.look_ahead(true, &|play| {
            let Some(pit) = play.so_far.landing.pit() else { return false };
            play.state.pits.set(pit, play.state.pits.get(pit).saturating_sub(1));
            play.inquiry().holds(condition, pit)
        })
    }

    fn captures_on_a_copy(self) -> bool {
        self.look_ahead(false, &|play| {
            // Only a script can fail, and there is none in a look ahead.
            let _ = play.capture_at_the_end_of_a_lap();
            (play.so_far.captured, play.state.claimed())
                != (self.so_far.captured, self.state.claimed())
        })
    }

    /// Sows the lap on a copy, by the keys alone, and asks about the result.
    #[inline(never)]
    fn look_ahead(self, is_dry: bool, ask: &dyn Fn(&mut Play<'_, S, Unobserved>) -> bool) -> bool {
        let engine = self.engine.with_hooks(None);
        let (mut state, mut observer) = (*self.state, Unobserved);
        let mut play = Play::new(&engine, &mut state, &mut observer);
        let (NextLap { origin, direction, lifts }, laps) = (self.coming_lap(), self.so_far.laps);
        (play.so_far, play.is_dry) = (MoveSoFar { laps: laps - 1, ..*self.so_far }, is_dry);
        let starts_in_origin = lifts && play.lift(origin);
        play.so_far.hand > 0
            && play.sow_lap(origin, direction, starts_in_origin).is_ok()
            && ask(&mut play)
    }

    /// Tells whether a lap's landing pit passes the condition's sieve.
    #[inline(always)]
    fn may_land_in(self, condition: &Condition) -> impl Fn(Foreseen<'a, S>) -> bool {
        let (pits, count) = (self.state.places(&condition.sieve), condition.sieve.count.as_ref());
        #[inline(always)]
        move |lap| {
            lap.lands(pits, |pit| {
                count.is_none_or(|counts| counts.contains(lap.seeds_in(pit).saturating_sub(1)))
            })
        }
    }

    /// Tells whether a lap fits the outline of the captures, if they have one.
    #[inline(always)]
    fn may_capture(self) -> Option<impl Fn(Foreseen<'a, S>) -> bool> {
        let outline = self.engine.rules.captures.outline.as_ref()?;
        let sites = self.state.on_side(outline.side) & S::Set::narrow(&outline.pits);
        Some(
            #[inline(always)]
            move |foreseen: Foreseen<'a, S>| {
                let facing = foreseen.lap.facing;
                foreseen.lands(sites, |pit| {
                    outline.count.contains(foreseen.seeds_in(pit))
                        & outline
                            .facing
                            .contains(foreseen.seeds_in(facing) * u32::from(facing != pit))
                })
            },
        )
    }

    /// `None` unless any capture that applies to the move's lap of this `number` takes a seed.
    #[inline(always)]
    fn captures_by_table(self, foreseen: Foreseen<'a, S>, number: u16) -> Option<bool> {
        let (state, rules) = (self.state, self.engine.rules);
        let is_sure = rules.captures.outline.as_ref()?.always_takes
            && (state.claimed() | state.closed()).is_empty()
            && number < rules.sowing.max_laps
            && self.so_far.captured < u16::MAX;
        let landing = foreseen.lap.landing.pit().filter(|_| is_sure)?;
        for capture in &rules.captures.on_landing {
            if state.unmet_pit_key(rules, capture, landing, &|pit| foreseen.seeds_in(pit)).is_none()
            {
                let leaves_seeds = || {
                    let pits = foreseen.after();
                    let left = pits.at_least(1, rules.geometry().total)
                        & self.engine.out_of_reach(capture, &pits);
                    !(left & state.enemy_pits(state.mover())).is_empty()
                };
                return (capture.grand_slam == GrandSlam::Captures || leaves_seeds())
                    .then_some(true);
            }
        }
        Some(false)
    }

    /// Of the moves from `pits` this way, those whose first lap passes `test`, and those that the
    /// table cannot tell of.
    #[inline(always)]
    fn moves_by_table(
        self,
        pits: S::Set,
        direction: Direction,
        test: impl Fn(Foreseen<'a, S>) -> bool,
    ) -> (S::Set, S::Set) {
        let Some(laps) = self.laps(direction) else { return (S::Set::default(), pits) };
        let (mut passing, mut unknown) = (0, S::Set::default());
        for origin in pits.pits() {
            match self.foreseen(laps, origin, true, 0) {
                // The compiler would make a branch of any choice here, and it is a toss-up.
                Some(lap) => passing |= u64::from(test(lap)) << origin.index(),
                None => unknown.set(origin, true),
            }
        }
        (S::Set::narrow(&passing.widen()), unknown)
    }

    #[inline(always)]
    fn sown_by_table(self, lap: NextLap) -> Option<Foreseen<'a, S>> {
        self.foreseen(self.laps(lap.direction)?, lap.origin, lap.lifts, self.so_far.hand)
    }

    /// The mover's laps, if they tell what each pit would then be worth.
    #[inline(always)]
    fn laps(self, direction: Direction) -> Option<Laps<'a>> {
        let (state, rules) = (self.state, self.engine.rules);
        let collects = !S::IS_SMALL && rules.captures.claimed_seeds == ClaimedSeeds::Scored;
        let is_clear = !collects && rules.sowing.skip_if.is_none() && state.stones().is_empty();
        self.engine.laps.filter(|_| is_clear).map(|laps| laps.of(state.mover(), direction))
    }

    #[inline(always)]
    fn foreseen(
        self,
        laps: Laps<'a>,
        origin: Pit,
        lifts: bool,
        hand: u16,
    ) -> Option<Foreseen<'a, S>> {
        let before = &self.state.pits;
        let lifted = if lifts { before.get(origin) } else { 0 };
        let seeds = hand + lifted as u16;
        let lap = laps.find(origin, lifts && self.engine.rules.sowing.keeps_first(seeds), seeds)?;
        (self.state.closed() & lap.sown()).is_empty().then_some(Foreseen {
            before,
            lap,
            origin,
            lifted,
        })
    }
}
