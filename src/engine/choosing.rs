//! The filters that a file's conditions put on the choice of a pit and a direction.

use std::ops::Range;

use super::Engine;
use super::filters::Refusal;
use super::inquiry::Inquiry;
use super::legal::Legal;
use super::state::{MoveSoFar, State};
use super::storage::Storage;
use crate::rules::{Condition, Direction, Forced, PitSet, Target, Test};

impl Engine<'_> {
    /// The pits that may be sown each way, given those that `sow.direction` allows.
    #[inline(never)]
    pub(super) fn turned<S: Storage>(
        &self,
        state: &State<S>,
        mut pits: [S::Set; 2],
    ) -> [S::Set; 2] {
        let sowing = &self.rules.sowing;
        if !self.rules.moves.kind.has_laps() {
            return [pits[0] | pits[1], S::Set::default()];
        }
        if let Some(kept) = state.course().direction_of(state.mover()) {
            pits[kept.reversed() as usize] &= !pits[kept as usize];
        }
        let usual = pits;
        let (mut must, mut may) = ([S::Set::default(); 2], [S::Set::default(); 2]);
        if let Some(condition) = &sowing.reverse_if {
            must = self.meeting(state, condition, [usual[1], usual[0]]);
        }
        if let Some(condition) = &sowing.may_reverse_if {
            may = self.meeting(state, condition, [usual[1], usual[0]]);
        }
        [0, 1].map(|way| usual[way] & !must[1 - way] | must[way] | may[way])
    }

    /// Applies the rules for moves that have these `places` in their list.
    #[inline(always)]
    pub(super) fn narrow_by_rules<S: Storage>(
        &self,
        state: &State<S>,
        mut legal: Legal<S::Set>,
        places: Range<usize>,
        after: &mut impl FnMut(Refusal, &Legal<S::Set>),
    ) -> Legal<S::Set> {
        for (index, rule) in places.clone().zip(&self.rules.moves.rules[places]) {
            let ([forward, backward], all) =
                (self.meeting(state, &rule.condition, legal.pits), legal.pits);
            let kept = if rule.keeps {
                [forward, backward]
            } else {
                [all[0] & !forward, all[1] & !backward]
            };
            if !(rule.is_soft && (kept[0] | kept[1]).is_empty()) {
                legal.pits = kept;
                after(Refusal::Rule(index as u8), &legal);
            }
        }
        legal
    }

    /// Of the pits listed for each direction, those whose first lap that way meets the condition.
    #[inline(never)]
    fn meeting<S: Storage>(
        &self,
        state: &State<S>,
        condition: &Condition,
        pits: [S::Set; 2],
    ) -> [S::Set; 2] {
        let (mut sifted, mut rest) =
            (self.sifted(state, &condition.sieve, pits[0] | pits[1]), condition.rest());
        // A sieve says the same of both directions.
        if let [Test::Any(any), later @ ..] = rest
            && any.iter().all(Condition::is_all_sieve)
        {
            let mut failing = sifted;
            for inner in any {
                failing &= !self.sifted(state, &inner.sieve, failing);
            }
            (sifted, rest) = (sifted & !failing, later);
        }
        let pits = [pits[0] & sifted, pits[1] & sifted];
        if rest.is_empty() || sifted.is_empty() {
            return pits;
        }
        let inquiry = Inquiry { engine: self, state, so_far: &MoveSoFar::idle() };
        [
            inquiry.narrowed_by_all(rest, pits[0], Some(Direction::Forward)),
            inquiry.narrowed_by_all(rest, pits[1], Some(Direction::Backward)),
        ]
    }

    #[inline(never)]
    pub(super) fn forced_pits<S: Storage>(
        &self,
        state: &State<S>,
        forced: Forced,
        pits: S::Set,
    ) -> S::Set {
        let geometry = self.rules.geometry();
        let number = |&pit: &_| geometry.number_from(state.mover(), pit);
        let only = match (forced, state.course().last_landing) {
            (Forced::First, _) => pits.pits().min_by_key(number),
            (Forced::Last, _) => pits.pits().max_by_key(number),
            (Forced::Fullest, _) => {
                let most = pits.pits().map(|pit| state.pits.get(pit)).max().unwrap_or(0);
                return state.pits.exactly(most, geometry.total);
            }
            (Forced::Next, None) => None,
            (Forced::Next, landing) => {
                let next =
                    |&pit: &_| state.neighbour(self.rules, &MoveSoFar::idle(), Target::Next, pit);
                std::iter::successors(landing, next)
                    .skip(1)
                    .take(geometry.total)
                    .find(|&pit| pits.contains(pit))
            }
        };
        only.map_or(pits, S::Set::single)
    }
}
