//! One lap: the seeds in hand go one by one round the mover's ring.

use super::Engine;
use super::effect::Place;
use super::event::{Event, Observer};
use super::flow::Flow;
use super::hooks::Hook;
use super::lap_table::Lap;
use super::play::Play;
use super::scene::Fault;
use super::shortcuts::Shortcut;
use super::state::{MoveSoFar, State};
use super::storage::Storage;
use crate::rules::{Capture, ClaimedSeeds, Condition, Direction, Origin, Pit, PitSet, Slot};
use crate::support::work;

impl<'a, S: Storage, O: Observer> Play<'a, S, O> {
    /// Sows the hand, which must not be empty, starting in `origin` or after it.
    #[inline(always)]
    pub fn sow_lap(
        &mut self,
        origin: Pit,
        direction: Direction,
        starts_in_origin: bool,
    ) -> Result<(), Fault> {
        self.so_far.laps += 1;
        self.so_far.origin = origin;
        self.so_far.direction = direction;
        self.so_far.lap_seeds = self.so_far.hand;

        match self.tabled_lap(origin, starts_in_origin) {
            Some(lap) => self.sow_at_once(lap),
            None if self.passes_over_pits() && self.sow_past_pits(origin, starts_in_origin) => {}
            None => self.sow_seed_by_seed(origin, starts_in_origin)?,
        }
        self.land();
        Ok(())
    }

    #[inline(always)]
    pub fn land(&mut self) {
        let (state, so_far) = (&*self.state, &self.so_far);
        self.observer.observe(|| {
            let count = match so_far.landing {
                Slot::Pit(pit) => state.pits.get(pit),
                Slot::Store(player) => state.score(player).max(0) as u32,
            };
            Event::Landed {
                place: Place::of(so_far.landing),
                seeds: so_far.lap_seeds.into(),
                direction: so_far.direction,
                count,
            }
        });
        if !S::IS_SMALL && self.rules.captures.claimed_seeds == ClaimedSeeds::Scored {
            self.collect_claimed_pits();
        }
    }

    /// The lap from the table, unless something needs its seeds to fall one by one.
    #[inline(always)]
    fn tabled_lap(&self, origin: Pit, starts_in_origin: bool) -> Option<&'a Lap> {
        let MoveSoFar { direction, hand, .. } = self.so_far;
        let lap = self.engine.laps?.find(
            self.state.mover(),
            origin,
            direction,
            starts_in_origin,
            hand,
        )?;
        let is_clear =
            (self.state.closed() & lap.sown()).is_empty() && !self.observer.wants_drops();
        let may_skip = |condition: &Condition| self.inquiry().may_skip_a_pit(condition, lap);
        (is_clear
            && (self.rules.captures.on_drop.is_empty() || !self.may_capture_on_a_drop(lap))
            && (S::IS_SIMPLE || !self.rules.sowing.skip_if.as_ref().is_some_and(may_skip)))
        .then_some(lap)
    }

    /// Whether the lap may pass over pits, all of which are known as it starts.
    #[inline(always)]
    fn passes_over_pits(&self) -> bool {
        !S::IS_SIMPLE
            && (self.rules.sowing.skip_if.is_some() || !self.state.closed().is_empty())
            && self.engine.shortcuts.has(Shortcut::SteadyPlaces)
            && !self.observer.wants_drops()
    }

    /// Sows such a lap from the table if it can, and tells whether it did.
    #[inline(never)]
    fn sow_past_pits(&mut self, origin: Pit, starts_in_origin: bool) -> bool {
        let (mut passed, MoveSoFar { direction, hand, .. }) = (self.state.closed(), self.so_far);
        // A lap that starts in a closed pit does not pass over it that once.
        let Some(laps) =
            self.engine.laps.filter(|_| !(starts_in_origin && passed.contains(origin)))
        else {
            return false;
        };
        if let Some(condition) = &self.rules.sowing.skip_if {
            passed |= self.inquiry().among(condition, S::Set::below(self.rules.geometry().total));
        }
        let (laps, passed) = (laps.of(self.state.mover(), direction), u64::narrow(&passed.widen()));
        match &laps.find_past(passed, origin, starts_in_origin, hand) {
            Some(lap)
                if self.rules.captures.on_drop.is_empty() || !self.may_capture_on_a_drop(lap) =>
            {
                self.sow_at_once(lap);
                true
            }
            _ => false,
        }
    }

    /// The pits that `skip_if`, or a falling seed's capture, may concern in this lap.
    #[inline(never)]
    fn watched_pits(&self, skip_if: &Condition) -> S::Set {
        if !self.engine.shortcuts.has(Shortcut::SteadyPlaces) {
            return !S::Set::default();
        }
        let places = |condition: &Condition| self.state.places(&condition.sieve);
        let captures = self.rules.captures.on_drop.iter();
        captures.fold(places(skip_if), |pits, capture| pits | places(&capture.condition))
    }

    #[inline]
    fn may_capture_on_a_drop(&self, lap: &Lap) -> bool {
        let sown: S::Set = lap.sown();
        let is_set_off = |capture: &Capture| {
            let pits = match self.engine.shortcuts.count_that_finds(capture) {
                Some(count) => self.state.pits.exactly(count - 1, self.rules.geometry().total),
                None if S::IS_SIMPLE => sown,
                None => self.state.places(&capture.condition.sieve),
            };
            !(pits & sown).is_empty()
        };
        lap.sows_twice || self.rules.captures.on_drop.iter().any(is_set_off)
    }

    #[inline(always)]
    fn sow_at_once(&mut self, lap: &Lap) {
        self.state.pits.add_each(&lap.pits);
        if S::IS_SIMPLE || lap.stores != [0; _] {
            for (side, &seeds) in self.state.sides.as_mut().iter_mut().zip(&lap.stores) {
                side.score += i32::from(seeds);
            }
        }
        if !S::IS_SIMPLE && self.rules.recalls.sown {
            self.state.sown |= lap.sown();
        }
        self.so_far.hand = 0;
        self.so_far.landing = lap.landing;
        self.so_far.reached_enemy |=
            !(self.state.enemy_pits(self.state.mover()) & lap.sown()).is_empty();
    }

    #[inline(never)]
    pub fn sow_seed_by_seed(&mut self, origin: Pit, starts_in_origin: bool) -> Result<(), Fault> {
        let sowing = &self.rules.sowing;
        let is_unusual = !S::IS_SIMPLE
            && (sowing.skip_if.is_some() || sowing.per_pit.is_some() || self.rules.recalls.sown);
        let has_drop_captures = !self.rules.captures.on_drop.is_empty() && !self.is_dry;
        let has_hook = self.engine.hook::<S>(Hook::BeforeDrop).is_some();
        let minds_each_seed =
            has_drop_captures || has_hook || is_unusual || self.observer.wants_drops();
        let drops = match usize::from(self.so_far.hand) {
            hand if minds_each_seed => hand * (1 + self.rules.captures.on_drop.len()),
            hand => hand.min(3 * self.rules.geometry().total),
        };
        work::add(work::LAP + drops as u64);

        let has_shares = is_unusual && (sowing.per_pit.is_some() || self.rules.recalls.sown);
        let skip_if = sowing.skip_if.as_ref().filter(|_| is_unusual);
        let watched = skip_if.map_or(!S::Set::default(), |condition| self.watched_pits(condition));
        let mut slot = Slot::Pit(origin);
        if !starts_in_origin {
            slot = self.next_slot(slot);
        }
        let (first, mut steps, mut sown) = (slot, 0, 0);
        loop {
            if let Some((condition, pit)) = skip_if.zip(slot.pit())
                && watched.contains(pit)
                && self.inquiry().may_hold(condition, pit)
            {
                slot = self.past_skipped_pits(condition, slot);
            }
            if !(has_hook && self.is_skipped_by_script(slot)?) {
                if has_shares {
                    self.drop_a_share(slot, sown);
                    sown += 1;
                } else {
                    self.state.drop_seeds(&mut self.so_far, slot, 1, self.observer);
                }
                if has_drop_captures
                    && let Some(pit) = slot.pit()
                    && (S::IS_SIMPLE || watched.contains(pit))
                {
                    self.capture_on_drop(pit)?;
                }
            }
            if self.so_far.hand == 0 {
                return Ok(());
            }
            slot = self.next_slot(slot);
            if minds_each_seed {
                continue;
            }
            // Back at the start, the ring's length is known, and whole circuits can go in at once.
            steps += 1;
            if slot == first && self.so_far.hand > steps {
                let circuits = (self.so_far.hand - 1) / steps;
                for _ in 0..steps {
                    self.state.drop_seeds(&mut self.so_far, slot, circuits, self.observer);
                    slot = self.next_slot(slot);
                }
            }
        }
    }

    /// The first slot from `slot` on that `sow.skip_if` lets a seed fall in, or `slot` if there is none.
    #[inline(never)]
    fn past_skipped_pits(&self, condition: &Condition, slot: Slot) -> Slot {
        let mut onward = slot;
        for _ in 0..=self.rules.geometry().total {
            work::add(1);
            if !onward.pit().is_some_and(|pit| self.inquiry().holds(condition, pit)) {
                return onward;
            }
            onward = self.next_slot(onward);
        }
        slot
    }

    /// Drops the seeds that are due to the lap's slot at this `place`, from 0.
    #[inline(never)]
    fn drop_a_share(&mut self, slot: Slot, place: usize) {
        let share = self.rules.sowing.per_pit.as_ref().map_or(1, |seeds| seeds.at(place));
        for _ in 0..share.min(self.so_far.hand) {
            self.state.drop_seeds(&mut self.so_far, slot, 1, self.observer);
        }
        if let Some(pit) = slot.pit().filter(|_| self.rules.recalls.sown) {
            self.state.sown.set(pit, true);
        }
    }

    #[inline]
    fn next_slot(&self, slot: Slot) -> Slot {
        let (sowing, origin) = (&self.rules.sowing, self.so_far.origin);
        let is_passed_over = |pit: Pit| {
            self.state.closed().contains(pit) || (pit == origin && sowing.origin == Origin::Skipped)
        };
        sowing.tracks.next_except(self.state.mover(), self.so_far.direction, slot, |slot| {
            slot.pit().is_some_and(is_passed_over)
        })
    }

    #[inline]
    fn is_skipped_by_script(&mut self, slot: Slot) -> Result<bool, Fault> {
        let Slot::Pit(pit) = slot else { return Ok(false) };
        let flow = self.consult_on(Hook::BeforeDrop, Some(pit), None)?;
        Ok(flow == Some(Flow::Skip) || self.so_far.hand == 0 || self.state.closed().contains(pit))
    }

    fn collect_claimed_pits(&mut self) {
        for player in self.rules.seats() {
            for pit in self.state.side(player).claimed.pits() {
                let seeds = self.state.pits.get(pit);
                if seeds > 0 {
                    self.state.pits.set(pit, 0);
                    self.state.side_mut(player).score += seeds as i32;
                    self.observer.observe(|| Event::Collected {
                        pit: pit.index(),
                        seeds,
                        player: player.index(),
                    });
                }
            }
        }
    }
}

impl Engine<'_> {
    /// Where the last of `seeds` would fall, by the ring of whoever sows `origin`.
    #[inline]
    pub fn landing<S: Storage>(
        &self,
        state: &State<S>,
        origin: Pit,
        direction: Direction,
        seeds: u16,
    ) -> Slot {
        let sowing = &self.rules.sowing;
        let sower = state.owner(origin).unwrap_or(state.mover());
        let keeps_first = sowing.keeps_first(seeds);
        if let Some(laps) = self.laps.filter(|_| seeds > 0 && state.closed().is_empty())
            && let Some(lap) = laps.find(sower, origin, direction, keeps_first, seeds)
        {
            return lap.landing;
        }
        let mut passed_over = state.closed();
        passed_over.set(origin, sowing.origin == Origin::Skipped);
        (u16::from(keeps_first)..seeds).fold(Slot::Pit(origin), |slot, _| {
            sowing.tracks.next_except(sower, direction, slot, |slot| {
                slot.pit().is_some_and(|pit| passed_over.contains(pit))
            })
        })
    }
}
