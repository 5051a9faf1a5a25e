//! Many games of one variant, stepped together.

mod games;

use super::{CompactGame, Error, Variant};
use crate::engine::in_smallest_storage;
use games::{Games, GamesIn};

/// Games that each make a move at every step, and start again when they end. Its lists have a row
/// for each game, one after another.
///
/// ```
/// let mut batch = sower::Batch::new(&sower::Variant::load("kalah")?, 100, 1)?;
/// let mut finished = 0;
/// while finished < 100 {
///     let actions = batch.random_actions();
///     finished += batch.step(&actions)?.done.iter().filter(|&&is_done| is_done).count();
/// }
/// # Ok::<(), sower::Error>(())
/// ```
#[derive(Debug)]
pub struct Batch {
    variant: Variant,
    games: Box<dyn Games>,
    random: fastrand::Rng,
}

/// What one step did to each game of a [`Batch`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BatchStep {
    /// Each player's [reward](crate::Game::rewards).
    pub rewards: Vec<f32>,
    /// Whether the game ended, and so has started again.
    pub done: Vec<bool>,
    /// Each player's final score in a game that ended, and otherwise 0.
    pub final_scores: Vec<i32>,
}

impl Batch {
    /// So many new `games`. The `seed` fixes their random starts and [`Self::random_actions`].
    ///
    /// # Errors
    /// If a script fails, or the random starts leave nobody a move.
    pub fn new(variant: &Variant, games: usize, seed: u64) -> Result<Self, Error> {
        let (engine, mut random) = (variant.fast_engine(), fastrand::Rng::with_seed(seed));
        // Every start has the same seeds, so any one tells the storage.
        let any_start = engine.start(seed)?;
        let games: Box<dyn Games> = in_smallest_storage!(engine, &any_start, S => {
            Box::new(GamesIn::<S>::new(variant, games, &mut random)?)
        });
        Ok(Self { variant: variant.clone(), games, random })
    }

    /// The rules that its games follow.
    pub fn variant(&self) -> &Variant {
        &self.variant
    }

    /// The number of games.
    pub fn size(&self) -> usize {
        self.games.size()
    }

    /// A copy of the game at this index.
    pub fn game(&self, index: usize) -> Option<CompactGame> {
        self.games.game(&self.variant, index)
    }

    /// The player to move in each game.
    pub fn to_move(&self) -> Vec<usize> {
        self.games.to_move()
    }

    /// Whether each of the [actions](Variant::action_count) is legal, in each game.
    pub fn legal_mask(&self) -> &[bool] {
        self.games.legal_mask()
    }

    /// The mover's [observation](crate::Game::observation) of each game.
    pub fn observations(&self) -> Vec<f32> {
        self.games.observations(&self.variant)
    }

    /// A legal action for each game, each as likely as the others.
    pub fn random_actions(&mut self) -> Vec<usize> {
        self.games.random_actions(&self.variant, &mut self.random)
    }

    /// Plays an action in each game.
    ///
    /// # Errors
    /// If any action is not legal; then no game has moved. If a script fails; then the games before
    /// the one that the error names have.
    pub fn step(&mut self, actions: &[usize]) -> Result<BatchStep, Error> {
        self.games.step(&self.variant, actions, &mut self.random)
    }
}
