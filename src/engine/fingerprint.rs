//! 64-bit digests of positions, for repetition and for the search's table.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::quality::FixedState;
use wide::bytemuck::cast;

use super::Engine;
use super::state::{Holdings, Stage, State};
use super::storage::Storage;
use crate::rules::PitSet;

impl Engine<'_> {
    /// Digests the whole position or, without `with_scores`, all but the scores.
    #[inline(always)]
    pub fn fingerprint<S: Storage>(&self, state: &State<S>, with_scores: bool) -> u64 {
        // Every field is named, so that a new one cannot be forgotten.
        let State {
            pits,
            sides,
            closed,
            stones,
            marked,
            sown,
            taken,
            memory,
            course,
            legal,
            round,
            mover,
            moves_made,
            is_opening,
            may_swap,
            stage,
        } = state;
        // What has a fixed length comes first, so that the compiler knows where each piece goes.
        let mut hasher = FixedState::default().build_hasher();
        // Packed so that each field is read alone: one wide read would wait for a recent write.
        let flags = u32::from(*is_opening) << 3 | u32::from(*may_swap) << 4;
        hasher.write_u32(mover.index() as u32 | flags | u32::from(*moves_made) << 5);
        let sides = sides.as_ref();
        write_side::<S>(&sides[0], with_scores, &mut hasher);
        write_side::<S>(&sides[1], with_scores, &mut hasher);
        if !S::IS_SIMPLE {
            let is_picking = matches!(stage, Stage::Picking);
            hasher.write_u32(u32::from(*round) | u32::from(is_picking) << 16);
            for set in [closed, marked] {
                set.hash_into(&mut hasher);
            }
        }
        if !S::IS_SMALL {
            stones.hash_into(&mut hasher);
            hasher.write_u128(cast(*memory));
        }
        for word in pits.words(self.rules.geometry().total + self.rules.values.cells) {
            hasher.write_u64(word);
        }
        if S::IS_SIMPLE {
            return hasher.finish();
        }
        for course in course.as_ref() {
            course.hash_into(state.players(self.rules), &mut hasher);
        }
        for side in sides.get(2..state.players(self.rules)).unwrap_or_default() {
            write_side::<S>(side, with_scores, &mut hasher);
        }
        // Between moves, the legal ones follow from the rest.
        if let Stage::Asked(so_far) = stage {
            [legal.pits[0], *sown, *taken].iter().for_each(|set| set.hash_into(&mut hasher));
            (so_far, legal.words).hash(&mut hasher);
        }
        hasher.finish()
    }
}

#[inline(always)]
fn write_side<S: Storage>(side: &Holdings<S::Set>, with_score: bool, hasher: &mut impl Hasher) {
    let Holdings { score, reserve, owned, claimed } = side;
    hasher.write_i32(if with_score { *score } else { 0 });
    if !S::IS_SIMPLE {
        hasher.write_u16(*reserve);
    }
    if !S::IS_SMALL {
        owned.hash_into(hasher);
        claimed.hash_into(hasher);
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
