//! Estimates of what a board holds for its mover, learnt in practice games.
//!
//! A proof is small when the move that is tried first is good enough and scores soon, and what
//! makes a move so differs from variant to variant. So the solver learns as it goes a weight for
//! the two counts in each pair of facing or neighbouring pits. The estimates only order moves: they
//! have no say in any value.

use wide::f32x4;

use crate::search::rows::Rows;

const LOW_BITS: u64 = 0x0101_0101_0101_0101;
const LEARNING_RATE: f32 = 0.003;
/// How much a seed counts for, each time that the turn passes before it is scored.
const DISCOUNT: f32 = 0.8;

/// Three estimates for the player to move, in seeds.
#[derive(Clone, Copy, Default)]
pub struct Outlook {
    /// What they gain on the other player by the end.
    pub margin: f32,
    /// What they can score soon, if the other tries to stop them.
    pub own_haul: f32,
    /// What the other can score soon, if they try to stop it.
    pub other_haul: f32,
}

impl Outlook {
    pub const WORST: Self = Self { margin: f32::MIN, own_haul: f32::MIN, other_haul: f32::MAX };

    /// The outlook before a move that took `scored` seeds out of play, for a `gain` to its mover.
    #[inline(always)]
    pub fn before_move(self, scored: i32, gain: i32, passes_turn: bool) -> Self {
        let pick =
            |passed: f32, kept: f32| std::hint::select_unpredictable(passes_turn, passed, kept);
        let (scored, gain) = (scored as f32, gain as f32);
        Self {
            margin: gain + pick(-self.margin, self.margin),
            own_haul: (scored + gain) / 2.0 + pick(DISCOUNT * self.other_haul, self.own_haul),
            other_haul: (scored - gain) / 2.0 + pick(DISCOUNT * self.own_haul, self.other_haul),
        }
    }

    /// The better of each estimate.
    pub fn or(self, other: Self) -> Self {
        Self {
            margin: self.margin.max(other.margin),
            own_haul: self.own_haul.max(other.own_haul),
            other_haul: self.other_haul.min(other.other_haul),
        }
    }
}

#[derive(Clone)]
pub struct MoveOrdering {
    /// By column, kind of pair, and the two counts. The lanes are an [`Outlook`]'s.
    weights: Vec<[[f32x4; 256]; 3]>,
}

impl MoveOrdering {
    pub fn new(pits_each: usize) -> Self {
        Self { weights: vec![[[f32x4::ZERO; 256]; 3]; pits_each.min(8)] }
    }

    /// For each kind of pair, a byte a column that holds both its counts, each up to 15.
    #[inline(always)]
    fn pairs(&self, rows: Rows) -> [u64; 3] {
        let capped = |row: u64| {
            let is_large = ((row >> 4 & (15 * LOW_BITS)) + 15 * LOW_BITS) >> 4 & LOW_BITS;
            (row | (is_large * 15)) & (15 * LOW_BITS)
        };
        let (own, other) = (capped(rows.own), capped(rows.other));
        let facing = other.swap_bytes() >> (64 - 8 * self.weights.len());
        [own | facing << 4, own | own >> 4, other | other >> 4]
    }

    #[inline(always)]
    fn lanes(&self, rows: Rows) -> f32x4 {
        let (mut pairs, mut sums) = (self.pairs(rows), [f32x4::ZERO; 3]);
        for column in &self.weights {
            for kind in 0..3 {
                sums[kind] += column[kind][usize::from(pairs[kind] as u8)];
                pairs[kind] >>= 8;
            }
        }
        sums[0] + sums[1] + sums[2]
    }

    #[inline(always)]
    pub fn estimate(&self, rows: Rows) -> Outlook {
        let [margin, own_haul, other_haul, _] = self.lanes(rows).to_array();
        Outlook { margin, own_haul, other_haul }
    }

    /// Moves the board's estimates a little way towards `target`.
    pub fn approach(&mut self, rows: Rows, target: Outlook) {
        let target = f32x4::from_array([target.margin, target.own_haul, target.other_haul, 0.0]);
        let step = (target - self.lanes(rows)) * LEARNING_RATE;
        let mut pairs = self.pairs(rows);
        for column in &mut self.weights {
            for kind in 0..3 {
                column[kind][usize::from(pairs[kind] as u8)] += step;
                pairs[kind] >>= 8;
            }
        }
    }
}
