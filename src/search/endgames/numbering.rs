//! Numbers the ways to spread some seeds over some pits, by the combinatorial number system.

/// One more than the most seeds that are numbered.
pub const SEEDS: usize = 128;

/// `terms[k][n]` is what `n` seeds in the first `k + 1` pits add to a board's number.
#[derive(Clone)]
pub struct Numbering {
    terms: Vec<[u32; SEEDS]>,
}

impl Numbering {
    pub fn new(pits: usize) -> Self {
        let mut terms = vec![[0_u32; SEEDS]; pits];
        for pit in 0..pits {
            for seeds in 1..SEEDS {
                let before = if pit == 0 { 1 } else { terms[pit - 1][seeds] };
                terms[pit][seeds] = terms[pit][seeds - 1].saturating_add(before);
            }
        }
        Self { terms }
    }

    /// How many boards have just so many `seeds` in `pits`, unless they are too many to number.
    pub fn boards(&self, pits: usize, seeds: u32) -> Option<usize> {
        let boards = match pits {
            0 | 1 => 1,
            _ => *self.terms[pits - 2].get(seeds as usize + 1)?,
        };
        (boards < 1 << 30).then_some(boards as usize)
    }

    /// A board's number among those of as many seeds. The last pit's count follows from the
    /// others, and is left out of `counts`.
    #[inline(always)]
    pub fn number(&self, counts: impl Iterator<Item = u32>) -> usize {
        let (mut number, mut seeds) = (0, 0);
        for (terms, count) in self.terms.iter().zip(counts) {
            seeds += count as usize;
            number += terms[seeds % SEEDS] as usize;
        }
        number
    }

    /// The board with this `number`.
    pub fn board(&self, pits: usize, seeds: u32, mut number: usize) -> Board {
        let mut sums = vec![seeds; pits];
        for pit in (0..pits.saturating_sub(1)).rev() {
            let sum = self.terms[pit].partition_point(|&term| term as usize <= number) - 1;
            number -= self.terms[pit][sum] as usize;
            sums[pit] = sum as u32;
        }
        Board { sums }
    }
}

pub struct Board {
    /// The seeds in each pit and all before it.
    sums: Vec<u32>,
}

impl Board {
    #[inline]
    pub fn counts(&self) -> impl Iterator<Item = u32> {
        self.sums.iter().scan(0, |before, &sum| Some(sum - std::mem::replace(before, sum)))
    }

    /// Becomes the board with the next number.
    #[inline]
    pub fn advance(&mut self) {
        if let Some(pit) = self.sums.windows(2).position(|pair| pair[0] < pair[1]) {
            self.sums[pit] += 1;
            self.sums[..pit].fill(0);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_board_has_its_own_number_and_is_found_by_it() {
        let numbering = Numbering::new(12);
        assert_eq!(numbering.boards(12, 12), Some(1_352_078));
        assert_eq!(numbering.boards(12, 48), None);
        for (pits, seeds, boards) in [(1, 3, 1), (2, 5, 6), (5, 0, 1), (5, 4, 70)] {
            assert_eq!(numbering.boards(pits, seeds), Some(boards));
            let mut board = numbering.board(pits, seeds, 0);
            for number in 0..boards {
                assert_eq!(board.counts().sum::<u32>(), seeds);
                assert_eq!(numbering.number(board.counts().take(pits - 1)), number);
                assert!(numbering.board(pits, seeds, number).counts().eq(board.counts()));
                board.advance();
            }
        }
    }
}
