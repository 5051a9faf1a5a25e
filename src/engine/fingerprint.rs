//! 64-bit digests of positions, for repetition and for the search's table.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::quality::FixedState;

use super::Engine;
use super::state::State;
use super::storage::Storage;
use crate::rules::PitSet;

impl Engine<'_> {
    /// Digests the whole position or, without `with_scores`, all but the scores.
    #[inline(always)]
    pub fn fingerprint<S: Storage>(&self, state: &State<S>, with_scores: bool) -> u64 {
        let mut hasher = FixedState::default().build_hasher();
        for word in state.pits.words(self.rules.geometry().total) {
            hasher.write_u64(word);
        }
        // Packed so that each field is read alone: one wide read would wait for a recent write.
        let flags = u32::from(state.is_opening) << 3 | u32::from(state.may_swap) << 4;
        hasher.write_u32(u32::from(state.mover) | flags | u32::from(state.moves_made) << 5);
        let sides = &state.sides.as_ref()[..state.players(self.rules)];
        if with_scores {
            for side in sides {
                hasher.write_i32(side.score);
            }
        }
        if S::IS_PLAIN {
            return hasher.finish();
        }
        if self.has_script()
            || self.rules.captures.has_claims
            || self.rules.rounds.is_some()
            || !self.rules.board.stones.is_empty()
        {
            let sets = sides
                .iter()
                .flat_map(|side| [side.owned, side.claimed])
                .chain([state.closed, state.stones]);
            for set in sets {
                set.words().for_each(|word| hasher.write_u64(word));
            }
            hasher.write_u16(state.round);
        }
        if self.has_script() {
            for set in [state.marked, state.legal.pits[0]] {
                set.words().for_each(|word| hasher.write_u64(word));
            }
            sides.iter().for_each(|side| hasher.write_u16(side.reserve));
            (state.memory, state.phase, state.legal.words).hash(&mut hasher);
        }
        hasher.finish()
    }
}

#[cfg(test)]
mod tests {
    use crate::game::Variant;
    use crate::rules::PitSet;

    #[test]
    fn a_big_stone_tells_positions_apart() {
        let text = "extends = 'oware'\nboard.stones = 'last'";
        let variant = Variant::from_toml("stones", text).unwrap();
        let with_stones = *variant.start().unwrap().state();
        let mut with_one = with_stones;
        with_one.stones.pop_first();
        let digest = |state| variant.engine().fingerprint(state, false);
        assert_ne!(digest(&with_stones), digest(&with_one));
    }
}
