//! A two-player board as seen from the mover's seat.

use crate::engine::{Engine, State, Storage};
use crate::rules::{Pit, Player};

/// A byte for each of a player's first eight pits. The rules are the same from both seats, so
/// what is learnt of a board holds whoever is to move.
#[derive(Clone, Copy, Default)]
pub struct Rows {
    pub own: u64,
    pub other: u64,
}

impl Rows {
    /// The rows are the whole board only in a simple storage.
    #[inline(always)]
    pub fn of<S: Storage>(engine: &Engine<'_>, state: &State<S>) -> Self {
        let each = engine.rules.geometry().each;
        let (first, second) = if S::IS_SIMPLE {
            let mut words = state.pits.words(2 * each);
            let (low, high) = (words.next().unwrap_or(0), words.next().unwrap_or(0));
            let spare = 64 - 8 * each;
            (low << spare >> spare, low >> 1 >> (63 - spare) | high << spare)
        } else {
            let row = |start: usize| {
                let pits = (start..start + each.min(8)).rev().map(Pit::at);
                pits.fold(0, |row, pit| row << 8 | u64::from(state.pits.get(pit).min(255)))
            };
            (row(0), row(engine.rules.geometry().pits_before(Player::SECOND)))
        };
        let swapped = (first ^ second) & (state.mover.index() as u64).wrapping_neg();
        Self { own: first ^ swapped, other: second ^ swapped }
    }

    #[inline(always)]
    pub fn fingerprint(self) -> u64 {
        let fold = |word: u64, factor: u64| {
            let product = u128::from(word) * u128::from(factor);
            product as u64 ^ (product >> 64) as u64
        };
        let own = fold(self.own ^ 0x243f_6a88_85a3_08d3, 0x9e37_79b9_7f4a_7c15);
        fold(own ^ self.other, 0xd6e8_feb8_6659_fd93)
    }
}
