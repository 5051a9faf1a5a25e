//! Fits a playtest to the game, from a few random games played first.

use std::time::{Duration, Instant};

use crate::engine::{Fault, Storage, in_smallest_storage};
use crate::game::{Error, Game};
use crate::tools::random_game::RandomGame;

const SAMPLE_GAMES: u32 = 5;
/// Games longer than this need no telling apart.
const SAMPLE_MOVES: u32 = 200;
const OPENINGS_WANTED: f64 = 1_000.0;
const LONGEST_OPENING: u32 = 8;
const SKILLED_GAMES_WANTED: f64 = 60.0;
const FEWEST_NODES: u64 = 30;

pub struct Pace {
    first_choices: usize,
    moves_a_game: f64,
    time_a_game: Duration,
}

impl Pace {
    pub fn of(start: &Game, seed: u64) -> Result<Self, Error> {
        let (moves, time) = in_smallest_storage!(start.variant().engine(), start.state(), S => sample::<S>(start, seed)?);
        Ok(Self {
            first_choices: start.state().legal.len(),
            moves_a_game: f64::from(moves) / f64::from(SAMPLE_GAMES),
            time_a_game: time / SAMPLE_GAMES,
        })
    }

    /// Enough random moves for skilled games to differ, but never most of a short game.
    pub fn random_opening(&self, players: usize) -> u32 {
        let varied = OPENINGS_WANTED.log(self.first_choices.max(2) as f64).ceil() as u32;
        varied.min(LONGEST_OPENING).max(players as u32).min((self.moves_a_game / 4.0) as u32).max(1)
    }

    /// The positions a move at which enough skilled games fit in `time`.
    pub fn nodes_for(&self, time: Duration) -> u64 {
        ((time.div_duration_f64(self.time_a_game) / SKILLED_GAMES_WANTED) as u64).max(FEWEST_NODES)
    }
}

fn sample<S: Storage>(start: &Game, seed: u64) -> Result<(u32, Duration), Fault> {
    let (start, mut seeds) = (start.compact::<S>(), fastrand::Rng::with_seed(seed));
    let (mut moves, started) = (0, Instant::now());
    for _ in 0..SAMPLE_GAMES {
        moves += RandomGame::new(start.clone(), seeds.u64(..)).play(SAMPLE_MOVES)?.len() as u32;
    }
    Ok((moves, started.elapsed()))
}
