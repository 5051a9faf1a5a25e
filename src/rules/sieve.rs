//! The commonest tests of a condition, side by side, so that asking them takes no loop.

use super::{Counts, Pits, Side, Test};

/// A condition's first tests, for as long as they ask only about the pit's place, mark or count.
#[derive(Clone, Debug)]
pub struct Sieve {
    pub pits: Pits,
    pub side: Side,
    pub marked: Option<bool>,
    pub count: Option<Counts>,
    /// How many tests it stands for.
    pub tests: usize,
}

impl Default for Sieve {
    fn default() -> Self {
        Self { pits: !Pits::default(), side: Side::Either, marked: None, count: None, tests: 0 }
    }
}

impl Sieve {
    pub fn of(tests: &[Test]) -> Self {
        let mut sieve = Self::default();
        for test in tests {
            match test {
                Test::Pits(pits) => sieve.pits &= *pits,
                Test::Side(side) if sieve.side == Side::Either => sieve.side = *side,
                Test::Marked(wanted) if sieve.marked.is_none() => sieve.marked = Some(*wanted),
                Test::Count(counts) if sieve.count.is_none() => sieve.count = Some(counts.clone()),
                _ => break,
            }
            sieve.tests += 1;
        }
        sieve
    }
}
