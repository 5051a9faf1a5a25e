//! Finds whether a condition holds.

use super::Engine;
use super::lap_table::Lap;
use super::legal::Move;
use super::shortcuts::Shortcut;
use super::state::{MoveSoFar, State};
use super::storage::Storage;
use crate::rules::{
    ClaimedBy, Condition, Counts, Direction, LastMove, Pit, PitSet, Quantity, Rules, Side, Sieve,
    Target, Test, Way,
};

/// A position and a lap, to which conditions are put.
#[derive(Clone, Copy)]
pub struct Inquiry<'a, S: Storage> {
    pub engine: &'a Engine<'a>,
    pub state: &'a State<S>,
    pub so_far: &'a MoveSoFar,
}

/// A lap that is about to start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NextLap {
    pub origin: Pit,
    pub direction: Direction,
    /// The origin's seeds join those in hand.
    pub lifts: bool,
}

impl<S: Storage> Inquiry<'_, S> {
    /// Whether the condition holds of `lap` and its origin.
    #[inline(always)]
    pub fn holds_before(self, condition: &Condition, lap: NextLap) -> bool {
        // The sieve rules out most laps, before the lap is written down.
        self.may_hold(condition, lap.origin)
            && (condition.is_all_sieve()
                || Inquiry { so_far: &self.with_lap(lap), ..self }
                    .passes_all(condition.rest(), Some(lap.origin)))
    }

    /// The move so far, as if `lap` had begun.
    #[inline(always)]
    fn with_lap(self, lap: NextLap) -> MoveSoFar {
        let lifted = if lap.lifts { self.state.pits.get(lap.origin) as u16 } else { 0 };
        MoveSoFar {
            laps: self.so_far.laps + 1,
            origin: lap.origin,
            direction: lap.direction,
            lap_seeds: self.so_far.hand + lifted,
            ..*self.so_far
        }
    }

    /// What `ask` says as a move from `origin` is about to start.
    #[inline(always)]
    pub fn before_a_move(
        self,
        origin: Pit,
        direction: Direction,
        ask: impl FnOnce(Inquiry<'_, S>) -> bool,
    ) -> bool {
        let chosen = MoveSoFar::of(Move::Sow(origin, direction), &self.state.legal);
        let lap = NextLap { origin, direction, lifts: true };
        ask(Inquiry { so_far: &Inquiry { so_far: &chosen, ..self }.with_lap(lap), ..self })
    }

    /// Whether the pit passes the condition's sieve.
    #[inline(always)]
    pub fn may_hold(self, condition: &Condition, pit: Pit) -> bool {
        let sieve = &condition.sieve;
        sieve.tests == 0
            || sieve.count.as_ref().is_none_or(|counts| self.has(counts, Some(pit)))
                && self.state.places(sieve).contains(pit)
    }

    #[inline(always)]
    pub fn holds(self, condition: &Condition, pit: Pit) -> bool {
        self.may_hold(condition, pit)
            && (condition.is_all_sieve() || self.passes_all(condition.rest(), Some(pit)))
    }

    /// The same where there may be no such pit, which is then empty and nobody's.
    #[inline(always)]
    pub fn holds_of(self, condition: &Condition, pit: Option<Pit>) -> bool {
        match pit {
            Some(pit) => self.holds(condition, pit),
            None => self.passes_all(&condition.tests, None),
        }
    }

    #[inline(never)]
    fn passes_all(self, tests: &[Test], pit: Option<Pit>) -> bool {
        tests.iter().all(|test| self.passes(test, pit))
    }

    /// The key of the first test that the pit fails.
    #[inline(never)]
    pub fn unmet_key(self, condition: &Condition, pit: Pit) -> Option<&'static str> {
        condition.tests.iter().find(|test| !self.passes(test, Some(pit))).map(Test::key)
    }

    /// Those of `pits` of which the condition holds.
    #[inline]
    pub fn among(self, condition: &Condition, pits: S::Set) -> S::Set {
        self.narrowed(condition, pits, None)
    }

    /// False only if the condition holds of none of the lap's pits as a seed comes to it, given
    /// that no falling seed captures.
    #[inline(never)]
    pub fn may_skip_a_pit(self, condition: &Condition, lap: &Lap) -> bool {
        // Until a seed reaches it, a pit is as it was when the lap began.
        let pits = match lap.sows_twice {
            true => lap.sown::<S::Set>() & self.state.places(&condition.sieve),
            false => self.engine.sifted(self.state, &condition.sieve, lap.sown()),
        };
        let fails_throughout = |test: &Test| match test {
            Test::SomePit(inner) | Test::NoPit(inner) => {
                inner.sieve.count.is_none() && inner.is_all_sieve() && !self.passes(test, None)
            }
            _ => false,
        };
        !(pits.is_empty() || condition.rest().iter().any(fails_throughout))
    }

    /// Puts each test to all the pits at once if it can. With a `way`, each is a move's origin.
    #[inline(always)]
    fn narrowed(self, condition: &Condition, pits: S::Set, way: Option<Direction>) -> S::Set {
        let pits = self.engine.sifted(self.state, &condition.sieve, pits);
        if condition.is_all_sieve() {
            pits
        } else {
            self.narrowed_by_all(condition.rest(), pits, way)
        }
    }

    #[inline(always)]
    pub fn narrowed_by_all(
        self,
        tests: &[Test],
        mut pits: S::Set,
        way: Option<Direction>,
    ) -> S::Set {
        for test in tests {
            if pits.is_empty() {
                break;
            }
            pits = self.narrowed_by(test, pits, way);
        }
        pits
    }

    /// It only hands the test on, which is cheaper apart from the loop and from the slow tests.
    #[inline(never)]
    fn narrowed_by(self, test: &Test, pits: S::Set, way: Option<Direction>) -> S::Set {
        match (test, way) {
            _ if !self.engine.shortcuts.has(Shortcut::PitsAtOnce) => {
                self.narrowed_slowly(test, pits, way)
            }
            (Test::LandsIn(inner), Some(way)) => self.moves_that_land_in(inner, pits, way),
            (Test::WouldCapture(wanted), Some(way)) => {
                pits & flagged(self.moves_that_capture(pits, way), *wanted)
            }
            (Test::SomePit(inner) | Test::NoPit(inner), _) if inner.is_all_sieve() => {
                let holds = self.some_pit(inner) == matches!(test, Test::SomePit(_));
                pits & flagged(!S::Set::default(), holds)
            }
            _ => match self.pits_that_pass(test) {
                Some(passing) => pits & passing,
                None => self.narrowed_slowly(test, pits, way),
            },
        }
    }

    #[inline(never)]
    fn narrowed_slowly(self, test: &Test, pits: S::Set, way: Option<Direction>) -> S::Set {
        let none = S::Set::default();
        let passes = |pit: Pit| match way {
            Some(way) => self.before_a_move(pit, way, |it| it.passes(test, Some(pit))),
            None => self.passes(test, Some(pit)),
        };
        match test {
            _ if !self.engine.shortcuts.has(Shortcut::PitsAtOnce) => kept(pits, passes),
            Test::Unless(inner) => pits & !self.narrowed(inner, pits, way),
            Test::Any(conditions) => conditions
                .iter()
                .fold(none, |found, inner| found | self.narrowed(inner, pits & !found, way)),
            _ if !test.is_the_same_for_all_pits() => kept(pits, passes),
            _ if passes(Pit::FIRST) => pits,
            _ => none,
        }
    }

    #[inline(always)]
    fn open_pits(self) -> S::Set {
        S::Set::below(self.engine.rules.geometry().total) & !self.state.closed()
    }

    /// `None` unless the position keeps those pits as a set.
    #[inline(always)]
    fn pits_that_pass(self, test: &Test) -> Option<S::Set> {
        let state = self.state;
        Some(match *test {
            Test::ClaimedBy(claimant) => state.claimed_by(claimant),
            Test::Marked(wanted) => flagged(state.marked, wanted),
            Test::Sown(wanted) => flagged(state.sown, wanted),
            Test::Taken(wanted) => flagged(state.taken, wanted),
            Test::LastMove(part) => {
                let pit = match part {
                    LastMove::Origin => state.course().last_origin,
                    LastMove::Landing => state.course().last_landing,
                };
                pit.map(S::Set::single).unwrap_or_default()
            }
            _ => return None,
        })
    }

    #[inline(always)]
    fn has(self, counts: &Counts, pit: Option<Pit>) -> bool {
        counts.contains(pit.map_or(0, |pit| self.state.worth(self.engine.rules, pit)))
    }

    /// The commonest tests are spared the cost of calling [`Self::passes_a_rare_test`].
    #[inline(always)]
    fn passes(self, test: &Test, pit: Option<Pit>) -> bool {
        match *test {
            Test::Count(ref counts) => self.has(counts, pit),
            Test::Pits(ref pits) => pit.is_some_and(|pit| pits.contains(pit)),
            Test::Side(side) => pit.is_some_and(|pit| self.is_on(side, pit)),
            Test::Marked(wanted) => {
                pit.is_some_and(|pit| self.state.marked.contains(pit)) == wanted
            }
            Test::LandsIn(ref inner) => self.would_land_in(inner),
            Test::WouldCapture(wanted) => self.would_capture() == wanted,
            Test::SomePit(ref inner) => self.some_pit(inner),
            Test::NoPit(ref inner) => !self.some_pit(inner),
            Test::Number(quantity, ref counts) => counts.contains(self.number(quantity)),
            Test::Near(target, ref inner) => self.holds_near(inner, target, pit),
            Test::Any(ref conditions) => self.any_holds(conditions, pit),
            _ => self.passes_a_rare_test(test, pit),
        }
    }

    #[inline(always)]
    fn near(self, target: Target, pit: Option<Pit>) -> Option<Pit> {
        let is_of_the_lap = matches!(target, Target::Origin | Target::Landing);
        let pit = if is_of_the_lap { self.so_far.origin } else { pit? };
        self.state.neighbour(self.engine.rules, self.so_far, target, pit)
    }

    #[inline(never)]
    fn holds_near(self, condition: &Condition, target: Target, pit: Option<Pit>) -> bool {
        self.holds_of(condition, self.near(target, pit))
    }

    #[inline(never)]
    fn any_holds(self, conditions: &[Condition], pit: Option<Pit>) -> bool {
        conditions.iter().any(|condition| self.holds_of(condition, pit))
    }

    // Inlined, the sides would be worked out ahead of every condition.
    #[inline(never)]
    fn is_on(self, side: Side, pit: Pit) -> bool {
        self.state.on_side(side).contains(pit)
    }

    #[inline(never)]
    fn some_pit(self, condition: &Condition) -> bool {
        !self.narrowed(condition, self.open_pits(), None).is_empty()
    }

    #[inline(never)]
    fn passes_a_rare_test(self, test: &Test, pit: Option<Pit>) -> bool {
        let (state, rules, so_far) = (self.state, self.engine.rules, self.so_far);
        let count = |pit: Option<Pit>| pit.map_or(0, |pit| state.worth(rules, pit));
        match *test {
            Test::Count(_)
            | Test::Pits(_)
            | Test::Side(_)
            | Test::Marked(_)
            | Test::LandsIn(_)
            | Test::WouldCapture(_)
            | Test::Number(..)
            | Test::Near(..)
            | Test::Any(_)
            | Test::SomePit(_)
            | Test::NoPit(_) => unreachable!("`passes` answers the common tests"),
            Test::Sown(wanted) | Test::Taken(wanted) if pit.is_none() => !wanted,
            Test::ClaimedBy(ClaimedBy::Nobody | ClaimedBy::AnyoneOrNobody) if pit.is_none() => true,
            Test::ClaimedBy(_) | Test::Sown(_) | Test::Taken(_) | Test::LastMove(_) => {
                pit.zip(self.pits_that_pass(test)).is_some_and(|(pit, pits)| pits.contains(pit))
            }
            Test::Matches(target) => count(pit) == count(self.near(target, pit)),
            Test::Direction(way) => {
                rules.sowing.goes_clockwise(so_far.direction) == (way == Way::Clockwise)
            }
            Test::ReachedEnemy(wanted) => so_far.reached_enemy == wanted,
            Test::Unless(ref inner) => !self.holds_of(inner, pit),
        }
    }

    #[inline(never)]
    fn number(self, quantity: Quantity) -> u32 {
        let (state, rules, so_far) = (self.state, self.engine.rules, self.so_far);
        let mover = state.mover();
        match quantity {
            Quantity::Lap => so_far.laps.into(),
            Quantity::LapSeeds => so_far.lap_seeds.into(),
            Quantity::Hand => so_far.hand.into(),
            Quantity::Captured => so_far.captured.into(),
            Quantity::Score => state.score(mover).max(0) as u32,
            Quantity::EnemyScore => state.score(state.player_after(rules, mover)).max(0) as u32,
            Quantity::Claims => state.side(mover).claimed.len(),
            Quantity::InPlay => state.pits.sum(state.in_play(rules)) + u32::from(so_far.hand),
            Quantity::Round => state.round.into(),
        }
    }
}

impl Engine<'_> {
    /// Those of `pits` that pass the sieve.
    #[inline(always)]
    pub(super) fn sifted<S: Storage>(
        &self,
        state: &State<S>,
        sieve: &Sieve,
        pits: S::Set,
    ) -> S::Set {
        if sieve.tests == 0 {
            return pits;
        }
        let pits = pits & state.places(sieve);
        let Some(counts) = &sieve.count else { return pits };
        self.worth_one_of(state, counts, pits)
    }

    /// Those of `pits` that are worth one of `counts`.
    #[inline(always)]
    pub(super) fn worth_one_of<S: Storage>(
        &self,
        state: &State<S>,
        counts: &Counts,
        pits: S::Set,
    ) -> S::Set {
        if !(self.shortcuts.has(Shortcut::PitsAtOnce) && state.stones().is_empty()) {
            return state.each_worth_one_of(self.rules, counts, pits);
        }
        let total = self.rules.geometry().total;
        pits & counts.pits(|seeds| state.pits.at_least(seeds, total), || state.pits.odd(total))
    }
}

impl<S: Storage> State<S> {
    #[cold]
    #[inline(never)]
    fn each_worth_one_of(&self, rules: &Rules, counts: &Counts, pits: S::Set) -> S::Set {
        kept(pits, |pit| counts.contains(self.worth(rules, pit)))
    }

    /// The pits that pass the sieve whatever their counts, and perhaps pits past the board.
    #[inline(always)]
    pub fn places(&self, sieve: &Sieve) -> S::Set {
        let pits = S::Set::narrow(&sieve.pits) & self.on_side(sieve.side);
        sieve.marked.map_or(pits, |wanted| pits & flagged(self.marked, wanted))
    }

    #[inline(always)]
    pub fn on_side(&self, side: Side) -> S::Set {
        match side {
            Side::Either => !S::Set::default(),
            Side::Own => self.side(self.mover()).owned,
            Side::Enemy => self.enemy_pits(self.mover()),
        }
    }

    #[inline(always)]
    pub fn claimed_by(&self, claimant: ClaimedBy) -> S::Set {
        match claimant {
            ClaimedBy::Nobody => !self.claimed(),
            ClaimedBy::Mover => self.side(self.mover()).claimed,
            ClaimedBy::Enemy => self.claimed() & !self.side(self.mover()).claimed,
            ClaimedBy::Anyone => self.claimed(),
            ClaimedBy::AnyoneOrNobody => !S::Set::default(),
        }
    }

    /// The one pit that `target` means, seen from `pit`.
    #[inline(always)]
    pub fn neighbour(
        &self,
        rules: &Rules,
        so_far: &MoveSoFar,
        target: Target,
        pit: Pit,
    ) -> Option<Pit> {
        let (geometry, tracks) = (rules.geometry(), &rules.sowing.tracks);
        match target {
            Target::Pit => Some(pit),
            Target::Facing => geometry.facing(pit),
            Target::Behind => geometry.behind(pit),
            Target::Next => {
                Some(tracks.next_pit(self.mover(), so_far.direction, pit, self.closed()))
            }
            Target::Previous => {
                Some(tracks.previous_pit(self.mover(), so_far.direction, pit, self.closed()))
            }
            Target::Origin => Some(so_far.origin),
            Target::Landing => so_far.landing.pit(),
            Target::Outer => geometry.outer(pit),
            Target::Nearest => self.nearest_with_seeds(rules, pit),
            Target::Column | Target::Nothing => None,
        }
    }

    #[inline(never)]
    fn nearest_with_seeds(&self, rules: &Rules, pit: Pit) -> Option<Pit> {
        column(rules, pit).find(|&pit| self.worth(rules, pit) > 0)
    }
}

/// Whether it asks only where a pit lies, and of its mark and its claim.
pub fn is_of_places(condition: &Condition) -> bool {
    condition.tests.iter().all(|test| match test {
        Test::Side(_) | Test::Pits(_) | Test::Marked(_) | Test::ClaimedBy(_) => true,
        Test::Any(_) | Test::Unless(_) => test.inner().iter().all(is_of_places),
        _ => false,
    })
}

#[inline(always)]
fn flagged<Set: PitSet>(pits: Set, wanted: bool) -> Set {
    if wanted { pits } else { !pits }
}

#[inline(always)]
pub fn kept<Set: PitSet>(pits: Set, keeps: impl Fn(Pit) -> bool) -> Set {
    let mut kept = pits;
    for pit in pits.pits() {
        kept.set(pit, keeps(pit));
    }
    kept
}

/// The pits that face `pit` in its column, the nearest first.
pub fn column(rules: &Rules, pit: Pit) -> impl Iterator<Item = Pit> {
    rules.geometry().opposite(pit).iter().copied()
}
