//! Exact values of positions with few seeds, each worked out the first time that it is needed.

use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use crate::search::rows::Rows;

/// The most that seeds and pits can come to together.
const PLACES: usize = 64;
const UNKNOWN: u8 = 0;

/// One byte for every way to spread up to `most_seeds` over the pits.
pub struct Endgame {
    values: Vec<AtomicU8>,
    pub most_seeds: u32,
    /// `choose[k][n]` is the number of ways to pick `k + 1` of `n`.
    choose: Vec<[usize; PLACES]>,
}

impl Endgame {
    /// The largest table of at most `bytes`.
    pub fn new(pits: usize, bytes: usize) -> Self {
        let mut choose = vec![[0_usize; PLACES]; pits];
        for k in 0..pits {
            for n in 1..PLACES {
                let without_last = if k == 0 { 1 } else { choose[k - 1][n - 1] };
                choose[k][n] = choose[k][n - 1].saturating_add(without_last);
            }
        }
        let size = |seeds: usize| choose[pits - 1].get(pits + seeds).copied();
        let most_seeds = (0..)
            .take_while(|&seeds| size(seeds).is_some_and(|size| size <= bytes))
            .last()
            .unwrap_or(0);
        let values =
            std::iter::repeat_with(AtomicU8::default).take(size(most_seeds).unwrap_or(0)).collect();
        Self { values, most_seeds: most_seeds as u32, choose }
    }

    pub fn bytes(&self) -> usize {
        self.values.len()
    }

    /// The board's place in the combinatorial number system. No two boards share one.
    #[inline]
    pub fn index(&self, rows: Rows) -> usize {
        let (own, other) = self.choose.split_at(self.choose.len() / 2);
        let (mut index, mut place) = (0, 0);
        for (mut row, choose) in [(rows.own, own), (rows.other, other)] {
            for choose in choose {
                place += usize::from(row as u8);
                index += choose[place % PLACES];
                (row, place) = (row >> 8, place + 1);
            }
        }
        index
    }

    /// What the mover gains on the other player from here on.
    #[inline]
    pub fn get(&self, index: usize) -> Option<i32> {
        Some(self.values[index].load(Relaxed))
            .filter(|&byte| byte != UNKNOWN)
            .map(|byte| i32::from(byte) - 128)
    }

    #[inline]
    pub fn set(&self, index: usize, gain: i32) {
        self.values[index].store((gain + 128) as u8, Relaxed);
    }
}
