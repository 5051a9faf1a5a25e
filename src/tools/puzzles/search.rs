//! Plays games until they have given a good set of puzzles, or are unlikely to.

use std::convert::Infallible;

use super::Puzzle;
use super::mining::{Find, Miner};
use super::selection::{Place, Selection};
use crate::game::{Error, Variant};
use crate::support::sharing::share_out;

/// The games that are played for the puzzles that are preferred: so many, and so many a puzzle.
const GAMES_TO_BE_CHOOSY: (usize, usize) = (24, 8);
/// The games after which it is taken that there are no more: so many, and so many a puzzle found.
const GAMES_AT_MOST: (usize, usize) = (400, 100);
/// The fewest games between two looks at what has been found. The threads have no say in it.
const SMALLEST_BATCH: usize = 8;

/// A search for puzzles, in steps so that its caller can show how it goes, or stop.
/// What it finds follows from the rules, the count and the seed.
pub struct Search {
    miner: Miner,
    count: usize,
    /// What each game that has been played gave.
    games: Vec<Vec<Find>>,
    chosen: Selection,
}

impl Search {
    /// # Errors
    /// If a script fails, as for each step.
    pub fn new(variant: &Variant, count: usize, seed: u64) -> Result<Self, Error> {
        let miner = Miner::new(variant, seed)?;
        Ok(Self { miner, count, games: Vec::new(), chosen: Selection::default() })
    }

    /// Looks through more games or, once there are enough, plays out the chosen puzzles' lines.
    pub fn step(&mut self, threads: usize) -> Result<(), Error> {
        if self.has_played_enough() {
            let mut places: Vec<Place> = self.unfinished().collect();
            // From the back, so that to drop one does not move the others.
            places.sort_by(|one, other| other.cmp(one));
            let finished = self.each(&places, threads, |&(game, index)| {
                self.miner.played_out(&self.games[game][index])
            })?;
            for ((game, index), find) in places.into_iter().zip(finished) {
                match find {
                    Some(find) => self.games[game][index] = find,
                    None => drop(self.games[game].remove(index)),
                }
            }
        } else {
            let batch = SMALLEST_BATCH.max(self.count / 4);
            let numbers: Vec<usize> = (self.games.len()..).take(batch).collect();
            let games = self.each(&numbers, threads, |&number| self.miner.finds_in_game(number))?;
            self.games.extend(games);
        }
        self.chosen = Selection::of(&self.games, self.count);
        Ok(())
    }

    /// The results in the order of the jobs, whichever thread did each.
    fn each<J: Sync, T: Send>(
        &self,
        jobs: &[J],
        threads: usize,
        work: impl Fn(&J) -> Result<T, Error> + Sync,
    ) -> Result<Vec<T>, Error> {
        let mut results: Vec<Option<Result<T, Error>>> = jobs.iter().map(|_| None).collect();
        let (platform, queue) = (self.miner.variant.platform(), jobs.iter().zip(&mut results));
        // An error is kept in its place, so that the threads have no say in which is reported.
        let Ok(()) = share_out(platform, threads.min(jobs.len()), queue, |_, jobs| {
            jobs.for_each(|(job, result)| *result = Some(work(job)));
            Ok::<(), Infallible>(())
        });
        results.into_iter().flatten().collect()
    }

    fn has_played_enough(&self) -> bool {
        let has_played = |(first, each)| self.games.len() >= first + each * self.found();
        match self.found() == self.count {
            true => self.chosen.is_ideal || has_played(GAMES_TO_BE_CHOOSY),
            false => has_played(GAMES_AT_MOST),
        }
    }

    fn unfinished(&self) -> impl Iterator<Item = Place> {
        let places = self.chosen.places.iter().copied();
        places.filter(|&(game, index)| self.games[game][index].puzzle.is_none())
    }

    pub fn is_done(&self) -> bool {
        self.has_played_enough() && self.unfinished().next().is_none()
    }

    pub fn games_played(&self) -> usize {
        self.games.len()
    }

    /// How many puzzles it has in view, of which it may yet replace some.
    pub fn found(&self) -> usize {
        self.chosen.places.len()
    }

    /// The easiest first, once it is done.
    pub fn puzzles(&self) -> Vec<Puzzle> {
        let finds = self.chosen.places.iter().map(|&(game, index)| &self.games[game][index]);
        let mut puzzles: Vec<Puzzle> = finds.filter_map(|find| find.puzzle.clone()).collect();
        puzzles.sort_by_key(|puzzle| (puzzle.depth, puzzle.best().line.len()));
        puzzles
    }

    /// What to say if there are fewer puzzles than were asked for.
    pub fn shortfall(&self) -> Option<String> {
        let (found, games, name) = (self.found(), self.games.len(), self.miner.variant.name());
        (found < self.count).then(|| match found {
            0 => format!(
                "found no puzzle in {games} games of {name}: near their ends, no position could \
                 be proven to have one best move"
            ),
            _ => format!(
                "found only {found} of {} puzzles in {games} games of {name}: the other positions \
                 had no one best move, were too deep to prove, or were like these",
                self.count
            ),
        })
    }
}
