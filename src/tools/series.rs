//! Many games between programs, several at a time: what matches and playtests are made of.

use std::collections::VecDeque;
use std::sync::{Mutex, PoisonError};

use super::random_game::RandomGame;
use crate::engine::{Large, Move};
use crate::game::{Error, Game};
use crate::players::{Agent, Choice, Seat};
use crate::search::Limits;
use crate::search::search_thread;

/// How often an opening that ends the game is drawn again, before doing without one.
const OPENING_ATTEMPTS: usize = 20;

/// Who plays whom. A *place* is an index into `seats`.
pub struct Pairing {
    /// Each program and the limits of its searches, whose memory is for all threads together.
    pub seats: Vec<(Seat, Limits)>,
    /// How many of the first moves are random, so that skilled games differ.
    pub random_moves: u32,
    /// The seats move round by one from each game to the next.
    pub rotates: bool,
}

/// One thread's players. They last from game to game, since an engine may be slow to start.
pub struct Lineup<'a> {
    pairing: &'a Pairing,
    agents: Vec<(Option<Agent>, Limits)>,
    /// The place of player 1 in the present game.
    first_place: usize,
    /// The random moves that have yet to be played in it.
    opening: VecDeque<Move>,
}

/// What fixes the random choices of one game.
pub struct Seeds {
    pub opening: u64,
    pub players: u64,
}

impl Pairing {
    /// Calls `play` for each of `numbers`, on `threads` threads. After an error no game is begun.
    pub fn play_each(
        &self,
        numbers: impl Iterator<Item = u64> + Send,
        threads: usize,
        play: impl Fn(u64, &mut Lineup<'_>) -> Result<(), Error> + Sync,
    ) -> Result<(), Error> {
        let numbers = Mutex::new(Some(numbers));
        let numbers = || numbers.lock().unwrap_or_else(PoisonError::into_inner);
        let work = || {
            let mut lineup = Lineup::new(self, threads);
            std::iter::from_fn(|| numbers().as_mut()?.next())
                .try_for_each(|number| play(number, &mut lineup))
                .inspect_err(|_| *numbers() = None)
        };
        std::thread::scope(|scope| {
            // A thread that cannot be started only makes the games take longer.
            let helpers: Vec<_> =
                (1..threads).flat_map(|_| search_thread().spawn_scoped(scope, work)).collect();
            let own = work();
            let theirs = helpers.into_iter().map(|helper| helper.join());
            theirs
                .map(|joined| joined.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
                .fold(own, Result::and)
        })
    }
}

impl<'a> Lineup<'a> {
    fn new(pairing: &'a Pairing, threads: usize) -> Self {
        let agent = |(seat, limits): &(Seat, Limits)| {
            let memory = limits.memory_allowed() / threads;
            (Agent::new(seat, 0), limits.clone().threads(1).memory(memory))
        };
        let agents = pairing.seats.iter().map(agent).collect();
        Self { pairing, agents, first_place: 0, opening: VecDeque::new() }
    }

    /// Seats the players for the game of this `number`, and draws its opening.
    pub fn begin(&mut self, start: &Game, number: u64, seeds: Seeds) -> Result<(), Error> {
        let rotations = if self.pairing.rotates { number } else { 0 };
        self.first_place = (rotations % self.agents.len() as u64) as usize;
        self.opening = random_opening(start, self.pairing.random_moves, seeds.opening)?.into();
        let agents = self.agents.iter_mut().filter_map(|(agent, _)| agent.as_mut());
        agents.for_each(|agent| agent.start_over(seeds.players));
        Ok(())
    }

    pub fn place_of(&self, player: usize) -> usize {
        (self.first_place + player) % self.agents.len()
    }

    /// The next move of the game that was begun, which must not be over.
    pub fn choose(&mut self, game: &Game) -> Result<Choice, Error> {
        if let Some(chosen) = self.opening.pop_front() {
            return Ok(Choice::Move(chosen));
        }
        let place = self.place_of(game.state().mover());
        match &mut self.agents[place] {
            (Some(agent), limits) => agent.choose(game, limits),
            (None, _) => Ok(Choice::Forfeit("a person cannot play here".to_owned())),
        }
    }
}

/// Random moves after which the game is still open, or none if no such moves were found.
fn random_opening(start: &Game, moves: u32, seed: u64) -> Result<Vec<Move>, Error> {
    if moves > 0 {
        let mut seeds = fastrand::Rng::with_seed(seed);
        for _ in 0..OPENING_ATTEMPTS {
            let mut game = RandomGame::new(start.compact::<Large>(), seeds.u64(..));
            let opening = game.play(moves)?;
            if game.state.is_open() {
                return Ok(opening);
            }
        }
    }
    Ok(Vec::new())
}

/// The seed of one game, which so depends on its number and not on the thread that plays it.
pub fn seed_of_game(seed: u64, number: u64) -> u64 {
    fastrand::Rng::with_seed(seed.rotate_left(32) ^ number).u64(..)
}
