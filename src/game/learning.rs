//! What a learner sees, does and gets: observations, actions and rewards.

use std::ops::Range;

use super::actions::refusal;
use super::{Error, Game, Variant};
use crate::engine::{Outcome, State, Storage};
use crate::rules::Player;

/// 1 for a win and -1 for a loss, which is all that is left to a solitaire that is not won.
pub fn rewards(players: usize, outcome: Option<Outcome>) -> impl Iterator<Item = f32> {
    (0..players).map(move |player| match outcome.map(Outcome::winner) {
        Some(Some(winner)) if winner == player => 1.0,
        Some(winner) if winner.is_some() || players == 1 => -1.0,
        _ => 0.0,
    })
}

impl Variant {
    /// The number of actions: the moves that these rules can offer, numbered from the mover's seat
    /// so that one policy can play every seat.
    ///
    /// They are the pits sown forward, starting with the mover's own; the same sown backward, if
    /// a move can start so; `swap`, under the pie rule; and the rule file's words. Other players'
    /// pits are left out where nobody could choose them.
    pub fn action_count(&self) -> usize {
        self.actions().count()
    }

    /// The length of an [observation](Game::observation).
    pub fn observation_size(&self) -> usize {
        self.observation_layout().size()
    }

    /// The name and the place of each field of an [observation](Game::observation), in order.
    pub fn observation_fields(&self) -> impl Iterator<Item = (&str, Range<usize>)> {
        self.observation_layout().fields.iter().map(|(name, place)| (&**name, place.clone()))
    }

    pub(super) fn observation<S: Storage>(&self, state: &State<S>, player: usize) -> Vec<f32> {
        assert!(player < self.players(), "there is no player {player}");
        let mut numbers = Vec::with_capacity(self.observation_size());
        self.observation_layout().observe(self.rules(), state, Player::at(player), &mut numbers);
        numbers
    }
}

impl Game {
    /// The legal [actions](Variant::action_count), in rising order.
    pub fn legal_actions(&self) -> Vec<usize> {
        self.variant.actions().legal(self.state())
    }

    /// The name of the move that this action makes, if it is legal.
    pub fn action_name(&self, action: usize) -> Option<String> {
        Some(self.name_of(self.variant.actions().legal_move(self.state(), action)?))
    }

    /// The action that makes the move of this name, if it is legal.
    pub fn action(&self, name: &str) -> Option<usize> {
        self.variant.actions().of(self.state(), self.find_move(name).ok()?)
    }

    /// Plays an [action](Variant::action_count).
    ///
    /// # Errors
    /// If it is not legal or a script fails. The game is then unchanged.
    pub fn play_action(&mut self, action: usize) -> Result<(), Error> {
        let chosen = self.variant.actions().legal_move(self.state(), action);
        self.make_unwatched(chosen.ok_or_else(|| refusal(action, &self.legal_actions()))?)
    }

    /// The whole position as `player` sees it, with their own pits and score first.
    /// [`Variant::observation_fields`] says what each number is.
    ///
    /// # Panics
    /// If there is no such player.
    pub fn observation(&self, player: usize) -> Vec<f32> {
        self.variant.observation(self.state(), player)
    }

    /// For each player, 1 if they have won, -1 if they have lost, and otherwise 0.
    pub fn rewards(&self) -> Vec<f32> {
        rewards(self.variant.players(), self.outcome()).collect()
    }
}
