//! A game with no list of moves, in the smallest storage that fits it.

use std::fmt::Debug;

use super::actions::{self, Actions};
use super::{Error, Game, Variant, failed, learning};
use crate::engine::{
    Engine, History, Move, Outcome, Position, State, Storage, Unobserved, in_smallest_storage,
};
use crate::notation::position;
use crate::rules::{Player, Rules};

/// A game that can only go forward, for playing a great many moves by their
/// [actions](Variant::action_count). A script's `print` is silent in it.
///
/// Beside the position it keeps a digest of each earlier one that could still come round again, so
/// it ends just as a [`Game`] would.
///
/// ```
/// let mut game = sower::Variant::load("oware")?.start()?.to_compact();
/// while let Some(&action) = game.legal_actions().first() {
///     game.play_action(action)?;
/// }
/// assert!(game.outcome().is_some());
/// # Ok::<(), sower::Error>(())
/// ```
#[derive(Debug)]
pub struct CompactGame {
    variant: Variant,
    stored: Box<dyn Stored>,
}

impl Game {
    /// The game as it stands, without its moves.
    pub fn to_compact(&self) -> CompactGame {
        in_smallest_storage!(self.variant.engine(), self.state(), S => {
            let (_, state, history) = self.compact::<S>();
            CompactGame::new(&self.variant, StoredIn { state, history })
        })
    }
}

impl CompactGame {
    pub(super) fn new(variant: &Variant, stored: impl Stored + 'static) -> Self {
        Self { variant: variant.clone(), stored: Box::new(stored) }
    }

    /// The rules that this game follows.
    pub fn variant(&self) -> &Variant {
        &self.variant
    }

    /// As [`Game::to_move`].
    pub fn to_move(&self) -> Option<usize> {
        self.outcome().is_none().then(|| self.stored.mover().index())
    }

    /// As [`Game::outcome`].
    pub fn outcome(&self) -> Option<Outcome> {
        self.stored.outcome()
    }

    /// As [`Game::rewards`].
    pub fn rewards(&self) -> Vec<f32> {
        learning::rewards(self.variant.players(), self.outcome()).collect()
    }

    /// As [`Game::scores`].
    pub fn scores(&self) -> Vec<i32> {
        self.variant.rules().seats().map(|player| self.stored.score(player)).collect()
    }

    /// As [`Game::position`].
    pub fn position(&self) -> String {
        position::write(self.variant.rules(), &self.stored.position(self.variant.rules()))
    }

    /// As [`Game::legal_actions`].
    pub fn legal_actions(&self) -> Vec<usize> {
        self.stored.legal_actions(self.variant.actions())
    }

    /// As [`Game::observation`].
    ///
    /// # Panics
    /// If there is no such player.
    pub fn observation(&self, player: usize) -> Vec<f32> {
        self.variant.observation(&self.stored.position(self.variant.rules()), player)
    }

    /// As [`Game::play_action`].
    ///
    /// # Errors
    /// If it is not legal or a script fails. The game is then unchanged.
    pub fn play_action(&mut self, action: usize) -> Result<(), Error> {
        self.stored.play(&self.variant.fast_engine(), self.variant.actions(), action)
    }

    /// A game that starts here, to draw or to search. Repetition is counted from there.
    pub fn to_game(&self) -> Game {
        Game::new(&self.variant, self.stored.position(self.variant.rules()))
    }
}

impl Clone for CompactGame {
    fn clone(&self) -> Self {
        Self { variant: self.variant.clone(), stored: self.stored.boxed() }
    }
}

/// A position and its history, in whichever storage.
pub(super) trait Stored: Debug + Send + Sync {
    fn boxed(&self) -> Box<dyn Stored>;
    fn position(&self, rules: &Rules) -> Position;
    fn mover(&self) -> Player;
    fn outcome(&self) -> Option<Outcome>;
    fn score(&self, player: Player) -> i32;
    fn legal_actions(&self, actions: &Actions) -> Vec<usize>;
    fn play(&mut self, engine: &Engine<'_>, actions: &Actions, action: usize) -> Result<(), Error>;
}

#[derive(Clone, Debug)]
pub(super) struct StoredIn<S: Storage> {
    pub state: State<S>,
    pub history: History,
}

impl<S: Storage> StoredIn<S> {
    /// Plays a legal move. If a script fails, nothing has changed.
    #[inline(always)]
    pub fn make(&mut self, engine: &Engine<'_>, chosen: Move) -> Result<(), Error> {
        let Self { state, history } = self;
        // Only a script can fail, and a small storage has none.
        let (before, recorded) = ((!S::IS_SMALL).then_some(*state), history.len());
        if let Err(fault) = engine.play(state, history, chosen, &mut Unobserved) {
            *state = before.unwrap_or(*state);
            let before = state.convert(engine.rules);
            return Err(failed(*fault, engine.rules, (&before, chosen), (history, recorded)));
        }
        history.forget_the_dead();
        Ok(())
    }
}

impl<S: Storage> Stored for StoredIn<S> {
    fn boxed(&self) -> Box<dyn Stored> {
        Box::new(self.clone())
    }

    fn position(&self, rules: &Rules) -> Position {
        self.state.convert(rules)
    }

    fn mover(&self) -> Player {
        self.state.mover()
    }

    fn outcome(&self) -> Option<Outcome> {
        self.state.outcome()
    }

    fn score(&self, player: Player) -> i32 {
        self.state.score(player)
    }

    fn legal_actions(&self, actions: &Actions) -> Vec<usize> {
        actions.legal(&self.state)
    }

    fn play(&mut self, engine: &Engine<'_>, actions: &Actions, action: usize) -> Result<(), Error> {
        let chosen = actions.legal_move(&self.state, action);
        let refusal = || actions::refusal(action, &self.legal_actions(actions));
        self.make(engine, chosen.ok_or_else(refusal)?)
    }
}
