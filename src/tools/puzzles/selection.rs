//! Chooses a set of puzzles from all that were found: the best, spread over the difficulties.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::Difficulty;
use super::mining::{Find, Merit};

/// A find's game, and its place among that game's finds.
pub type Place = (usize, usize);

/// No two are from one game, and none has a board that the solution of another shows.
#[derive(Default)]
pub struct Selection {
    pub places: Vec<Place>,
    /// Each difficulty has its share, and more games could give no better puzzle.
    pub is_ideal: bool,
    games: HashSet<usize>,
    boards_set: HashSet<u64>,
    boards_shown: HashSet<u64>,
}

impl Selection {
    pub fn of(games: &[Vec<Find>], count: usize) -> Self {
        let mut finds: Vec<(Place, &Find)> = Vec::new();
        for (game, found) in games.iter().enumerate() {
            finds.extend(found.iter().enumerate().map(|(index, find)| ((game, index), find)));
        }
        finds.sort_by_key(|(_, find)| Reverse(find.merit));

        let mut chosen = Self::default();
        // Hard puzzles are the scarcest, so they have first call on each game.
        for (rank, difficulty) in Difficulty::ALL.into_iter().enumerate().rev() {
            let share = (count + Difficulty::ALL.len() - 1 - rank) / Difficulty::ALL.len();
            let of_difficulty =
                finds.iter().copied().filter(|(_, find)| Difficulty::of(find.depth) == difficulty);
            chosen.fill(chosen.places.len() + share, of_difficulty);
        }
        chosen.is_ideal = chosen.places.len() == count
            && chosen.places.iter().all(|&(game, index)| games[game][index].merit == Merit::IDEAL);
        chosen.fill(count, finds.into_iter());
        chosen
    }

    fn fill<'a>(&mut self, count: usize, finds: impl Iterator<Item = (Place, &'a Find)>) {
        for (place, find) in finds {
            let is_alike = self.boards_shown.contains(&find.boards[0])
                || find.boards.iter().any(|board| self.boards_set.contains(board));
            if self.places.len() < count && !is_alike && self.games.insert(place.0) {
                self.boards_set.insert(find.boards[0]);
                self.boards_shown.extend(&find.boards);
                self.places.push(place);
            }
        }
    }
}
