//! What a position is worth to each of two players, beyond the seeds that they have scored.

use wide::bytemuck::cast;
use wide::{i8x16, u32x4};

use crate::engine::{State, Storage};
use crate::rules::{Goal, Player, Rules};
use crate::search::evaluation::{Value, in_seeds, is_outright};

/// The gain of a win that the scores do not decide.
pub const OUTRIGHT: i8 = i8::MAX;

/// What the mover is sure to gain and is likely to, then what the other is likely to and sure to.
/// So the same from the other seat is its reverse. A likely gain counts a repetition as even.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Worth(pub [i8; 4]);

impl Worth {
    /// Nobody is sure of anything.
    pub const OPEN: Self = Self([-OUTRIGHT; 4]);
    /// That of a move which could not be made.
    pub const UNKNOWN: Self = Self([-OUTRIGHT, 0, 0, -OUTRIGHT]);
    /// The best of no moves.
    pub const NO_MOVE: Self = Self([-OUTRIGHT, -OUTRIGHT, OUTRIGHT, OUTRIGHT]);

    #[inline]
    pub fn exactly(gain: i8) -> Self {
        Self([gain, gain, -gain, -gain])
    }

    /// That of an ending with this `value`, to a player who had `banked` so much before it.
    #[inline]
    pub fn of_ending(value: Value, banked: i32) -> Self {
        match is_outright(value) {
            true => Self::exactly(OUTRIGHT * value.signum() as i8),
            false => Self::exactly(0).after_gain(in_seeds(value) - banked),
        }
    }

    #[inline(always)]
    pub fn from_bits(bits: u32) -> Self {
        Self(bits.to_le_bytes().map(u8::cast_signed))
    }

    #[inline(always)]
    pub fn to_bits(self) -> u32 {
        u32::from_le_bytes(self.0.map(i8::cast_unsigned))
    }

    #[inline(always)]
    pub fn sure(self) -> i8 {
        self.0[0]
    }

    pub fn is_exact(self) -> bool {
        self.0[0] == -self.0[3]
    }

    /// The same to the other player, if `passes_turn`.
    #[inline(always)]
    pub fn turned_if(self, passes_turn: bool) -> Self {
        let bits = self.to_bits();
        Self::from_bits(std::hint::select_unpredictable(passes_turn, bits.swap_bytes(), bits))
    }

    /// The same before the mover made this `gain`. One that is too large to hold is understated.
    #[inline]
    pub fn after_gain(self, gain: i32) -> Self {
        let add = |held: i8, gain: i32| match held.abs() {
            OUTRIGHT => held,
            _ => (i32::from(held) + gain).clamp((-OUTRIGHT).into(), (OUTRIGHT - 1).into()) as i8,
        };
        let [sure, likely, others_likely, others_sure] = self.0;
        Self([
            add(sure, gain),
            add(likely, gain),
            add(others_likely, -gain),
            add(others_sure, -gain),
        ])
    }

    /// The worth of having the choice of two moves.
    #[inline(always)]
    pub fn or(self, other: Self) -> Self {
        Self::from_bits(self.max(other).to_bits() & 0xffff | self.min(other).to_bits() & !0xffff)
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        Self::of_lanes(self.lanes().max(other.lanes()))
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        Self::of_lanes(self.lanes().min(other.lanes()))
    }

    /// A bit for each of the four gains that is more than `other`'s.
    #[inline(always)]
    pub fn exceeds(self, other: Self) -> u32 {
        self.lanes().simd_gt(other.lanes()).to_bitmask()
    }

    #[inline(always)]
    fn lanes(self) -> i8x16 {
        cast(u32x4::from_array([self.to_bits(), 0, 0, 0]))
    }

    #[inline(always)]
    fn of_lanes(lanes: i8x16) -> Self {
        Self::from_bits(cast::<_, u32x4>(lanes).to_array()[0])
    }

    /// The most that each player can hope for, given what the other gains.
    #[inline(always)]
    pub fn hopes(self) -> Self {
        Self(self.turned_if(true).0.map(|gain| -gain))
    }
}

/// A settled [`Worth`], to the mover.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gain {
    pub least: i8,
    pub likely: i8,
    pub most: i8,
}

impl From<Worth> for Gain {
    fn from(Worth([least, likely, _, others_sure]): Worth) -> Self {
        Self { least, likely: likely.max(least).min(-others_sure), most: -others_sure }
    }
}

impl From<Gain> for Worth {
    #[inline]
    fn from(Gain { least, likely, most }: Gain) -> Self {
        Self([least, likely, -likely, -most])
    }
}

/// The value, as it is reported, that the scores so far would give `player`.
#[inline(always)]
pub fn banked<S: Storage>(rules: &Rules, state: &State<S>, player: Player) -> i32 {
    let margin = state.score(player) - state.score(player.other());
    match rules.ending.goal {
        Goal::MostSeeds if rules.ending.misere => -margin,
        Goal::MostSeeds => margin,
        Goal::Outlast | Goal::EmptyRow => 0,
    }
}
