//! How a position's counts are kept: bytes where the board and its seeds fit, else `u16`s.

use std::fmt::Debug;

use wide::bytemuck::cast_ref;
use wide::{u8x16, u16x8};

use super::course::Course;
use super::scene::{Hooks, HooksOn};
use super::state::Holdings;
use crate::rules::{Pit, PitSet, Pits, limits};

/// The counts of all pits. It also fixes the sizes of the rest of a position.
pub trait Storage: Copy + Eq + Debug + Send + Sync + 'static {
    const PITS: usize;
    const PLAYERS: usize;
    const SEEDS: u32;
    /// Only under [`Shortcut::SmallStorage`](super::Shortcut). The engine's tests for scripts,
    /// claims and big stones then compile to nothing.
    const IS_SMALL: bool = false;
    /// Small, and only under [`Shortcut::SimpleStorage`](super::Shortcut). So do its tests for
    /// conditions, phases and rounds.
    const IS_SIMPLE: bool = false;
    /// It has room after the pits for a script's values.
    const HAS_SPARE_CELLS: bool = false;
    const EMPTY: Self;

    type Set: PitSet;
    type Sides: Copy
        + Eq
        + Debug
        + Default
        + Send
        + Sync
        + AsRef<[Holdings<Self::Set>]>
        + AsMut<[Holdings<Self::Set>]>;
    /// A list of one, or of none in a simple storage.
    type Course: Copy + Eq + Debug + Default + Send + Sync + AsRef<[Course]> + AsMut<[Course]>;

    /// `None` in a small storage, which has no room for a script.
    fn hooks(script: &dyn Hooks) -> Option<&dyn HooksOn<Self>>;

    fn get(&self, pit: Pit) -> u32;
    fn set(&mut self, pit: Pit, seeds: u32);

    /// Adds to the first pits all at once.
    fn add_each<const PITS: usize>(&mut self, seeds: &Changes<PITS>);

    /// Those of the first `pits` pits that hold `seeds` or more, and perhaps pits past them.
    fn at_least(&self, seeds: u32, pits: usize) -> Self::Set;

    /// Those of the first `pits` pits that hold just `seeds`, and perhaps pits past them.
    fn exactly(&self, seeds: u32, pits: usize) -> Self::Set;

    /// Those of the first `pits` pits that hold an odd number, and perhaps pits past them.
    fn odd(&self, pits: usize) -> Self::Set;

    fn sum(&self, pits: Self::Set) -> u32;

    /// The first `pits` counts, and perhaps more, packed for hashing.
    fn words(&self, pits: usize) -> impl Iterator<Item = u64>;

    /// One of the cells after the pits, if it [has any](Self::HAS_SPARE_CELLS).
    #[inline]
    fn cell(&self, _index: usize) -> i16 {
        0
    }

    #[inline]
    fn set_cell(&mut self, _index: usize, _number: i16) {}

    #[inline]
    fn add(&mut self, pit: Pit, seeds: u32) {
        self.set(pit, self.get(pit) + seeds);
    }
}

/// What a lap adds to each of the first pits, or takes from it.
#[derive(Clone, Copy, Debug)]
#[repr(align(16))]
pub struct Changes<const PITS: usize>(pub [i8; PITS]);

/// For each set of eight pits, a word with all bits set in the bytes of its members.
const BYTE_MASKS: [u64; 256] = {
    let mut masks = [0; 256];
    let mut set: usize = 1;
    while set < 256 {
        masks[set] = masks[set & (set - 1)] | 0xff << (8 * set.trailing_zeros());
        set += 1;
    }
    masks
};

const LANE_NUMBERS: u8x16 =
    u8x16::from_array([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]);

macro_rules! byte_storage {
    ($name:ident, $pits:literal, $players:literal, $set:ty, $is_small:literal, $is_simple:literal, $hooks:expr) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct $name([u8x16; $pits / 16]);

        impl $name {
            #[inline(always)]
            fn pits_where(&self, test: impl Fn(u8x16) -> u8x16) -> $set {
                let mut set = 0;
                for (index, &counts) in self.0.iter().enumerate() {
                    set |= (test(counts).to_bitmask() as $set) << (16 * index);
                }
                set
            }
        }

        impl Storage for $name {
            const PITS: usize = $pits;
            const PLAYERS: usize = $players;
            const SEEDS: u32 = u8::MAX as u32;
            const IS_SMALL: bool = $is_small;
            const IS_SIMPLE: bool = $is_simple;
            const EMPTY: Self = Self([u8x16::splat(0); $pits / 16]);

            type Set = $set;
            type Sides = [Holdings<$set>; $players];
            type Course = [Course; !$is_simple as usize];

            #[inline(always)]
            fn hooks(script: &dyn Hooks) -> Option<&dyn HooksOn<Self>> {
                let hooks: fn(&dyn Hooks) -> Option<&dyn HooksOn<Self>> = $hooks;
                hooks(script)
            }

            // The remainders change no index in use, and spare the bounds checks.
            #[inline(always)]
            fn get(&self, pit: Pit) -> u32 {
                cast_ref::<_, [u8; $pits]>(&self.0)[pit.index() % $pits].into()
            }

            // Writing one byte would stall the processor's next read of the whole vector.
            #[inline(always)]
            fn set(&mut self, pit: Pit, seeds: u32) {
                debug_assert!(seeds <= Self::SEEDS);
                let counts = &mut self.0[pit.index() % $pits / 16];
                let lane = LANE_NUMBERS.simd_eq(u8x16::splat((pit.index() % 16) as u8));
                *counts = (*counts & !lane) | (u8x16::splat(seeds as u8) & lane);
            }

            // Reading the count first would make each seed of a lap wait for the one before.
            #[inline(always)]
            fn add(&mut self, pit: Pit, seeds: u32) {
                debug_assert!(self.get(pit) + seeds <= Self::SEEDS);
                let lane = LANE_NUMBERS.simd_eq(u8x16::splat((pit.index() % 16) as u8));
                self.0[pit.index() % $pits / 16] += u8x16::splat(seeds as u8) & lane;
            }

            #[inline(always)]
            fn add_each<const PITS: usize>(&mut self, seeds: &Changes<PITS>) {
                for (counts, &seeds) in self.0.iter_mut().zip(seeds.0.as_chunks::<16>().0) {
                    *counts += u8x16::from_array(seeds.map(i8::cast_unsigned));
                }
            }

            #[inline(always)]
            fn at_least(&self, seeds: u32, _pits: usize) -> $set {
                let Ok(least) = u8::try_from(seeds) else { return 0 };
                self.pits_where(|counts| counts.max(u8x16::splat(least)).simd_eq(counts))
            }

            #[inline(always)]
            fn exactly(&self, seeds: u32, _pits: usize) -> $set {
                u8::try_from(seeds).map_or(0, |seeds| {
                    self.pits_where(|counts| counts.simd_eq(u8x16::splat(seeds)))
                })
            }

            #[inline(always)]
            fn odd(&self, _pits: usize) -> $set {
                self.pits_where(|counts| (counts & u8x16::splat(1)).simd_eq(u8x16::splat(1)))
            }

            // All the seeds together fit in a byte, so one multiplication adds up a word's bytes.
            #[inline(always)]
            fn sum(&self, pits: $set) -> u32 {
                let masks = pits.to_le_bytes().map(|eight| BYTE_MASKS[usize::from(eight)]);
                let mut bytes = 0;
                for (word, mask) in cast_ref::<_, [u64; $pits / 8]>(&self.0).iter().zip(&masks) {
                    bytes += u64::from_le(*word) & mask;
                }
                (bytes.wrapping_mul(0x0101_0101_0101_0101) >> 56) as u32
            }

            #[inline(always)]
            fn words(&self, _pits: usize) -> impl Iterator<Item = u64> {
                let word = |index: usize| {
                    u64::from_le_bytes(self.0[index / 2].as_array().as_chunks::<8>().0[index % 2])
                };
                (0..$pits / 8).map(word)
            }
        }
    };
}

byte_storage!(Simple, 16, 2, u16, true, true, |_| None);
byte_storage!(Small, 16, 2, u16, true, false, |_| None);
#[cfg(not(target_arch = "wasm32"))]
byte_storage!(Medium, 32, 4, u32, false, false, |script| Some(script));
#[cfg(not(target_arch = "wasm32"))]
pub type SmallestWithHooks = Medium;

// No game is played in it there, and its hooks would bring a whole engine along.
#[cfg(target_arch = "wasm32")]
byte_storage!(Medium, 32, 4, u32, false, false, |_| None);
#[cfg(target_arch = "wasm32")]
pub type SmallestWithHooks = Large;

/// Fits every game within the limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Large([u16; limits::PITS]);

impl Large {
    #[inline]
    fn pits_where(&self, pits: usize, test: impl Fn(u16x8) -> u16x8) -> Pits {
        let word = |eights: &[[u16; 8]]| {
            let bits = |&counts: &[u16; 8]| u64::from(test(u16x8::from_array(counts)).to_bitmask());
            eights.iter().rev().fold(0, |word, counts| word << 8 | bits(counts))
        };
        let eights = &self.0.as_chunks::<8>().0[..pits.div_ceil(8)];
        match eights.len() {
            ..=8 => (word(eights) & u64::below(pits)).widen(),
            _ => Pits::from_words(eights.chunks(8).map(word)) & Pits::below(pits),
        }
    }
}

impl Storage for Large {
    const PITS: usize = limits::PITS;
    const PLAYERS: usize = limits::PLAYERS;
    const SEEDS: u32 = limits::SEEDS;
    const HAS_SPARE_CELLS: bool = true;
    const EMPTY: Self = Self([0; limits::PITS]);

    type Set = Pits;
    type Sides = [Holdings<Pits>; limits::PLAYERS];
    type Course = [Course; 1];

    #[inline]
    fn hooks(script: &dyn Hooks) -> Option<&dyn HooksOn<Self>> {
        Some(script)
    }

    #[inline]
    fn get(&self, pit: Pit) -> u32 {
        self.0[pit].into()
    }

    #[inline]
    fn set(&mut self, pit: Pit, seeds: u32) {
        debug_assert!(seeds <= Self::SEEDS);
        self.0[pit] = seeds as u16;
    }

    #[inline]
    fn cell(&self, index: usize) -> i16 {
        self.0[index].cast_signed()
    }

    #[inline]
    fn set_cell(&mut self, index: usize, number: i16) {
        self.0[index] = number.cast_unsigned();
    }

    #[inline]
    fn add_each<const PITS: usize>(&mut self, seeds: &Changes<PITS>) {
        for (count, &seeds) in self.0.iter_mut().zip(&seeds.0) {
            *count = count.wrapping_add_signed(seeds.into());
        }
    }

    fn at_least(&self, seeds: u32, pits: usize) -> Pits {
        let Ok(least) = u16::try_from(seeds) else { return Pits::default() };
        self.pits_where(pits, |counts| counts.max(u16x8::splat(least)).simd_eq(counts))
    }

    fn exactly(&self, seeds: u32, pits: usize) -> Pits {
        let Ok(seeds) = u16::try_from(seeds) else { return Pits::default() };
        self.pits_where(pits, |counts| counts.simd_eq(u16x8::splat(seeds)))
    }

    fn odd(&self, pits: usize) -> Pits {
        self.pits_where(pits, |counts| (counts & u16x8::splat(1)).simd_eq(u16x8::splat(1)))
    }

    fn sum(&self, pits: Pits) -> u32 {
        pits.pits().map(|pit| self.get(pit)).sum()
    }

    fn words(&self, pits: usize) -> impl Iterator<Item = u64> {
        let fours = self.0[..pits.next_multiple_of(4)].as_chunks::<4>().0.iter();
        fours.map(|four| four.iter().fold(0, |word, &count| word << 16 | u64::from(count)))
    }
}
