//! What a lesson asks of the learner.

use serde::Serialize;

use crate::engine::Stage;
use crate::game::Game;
use crate::page::view::pit_named;
use crate::page::{GivenGame, GivenRules};
use crate::rules::Player;

#[derive(Clone)]
pub struct Task {
    /// With the learner's moves made.
    game: Game,
    /// How many of its moves come before the learner's.
    before: usize,
    refused: Option<String>,
    is_free: bool,
}

/// A task as the page is given it.
#[derive(Serialize)]
pub struct Given {
    game: GivenGame,
    /// The seat of the learner.
    near: usize,
    /// What the learner plays: a move, and its answers to any questions.
    moves: Vec<String>,
    /// Or a move to try in vain, with its pit.
    refused: Option<(String, Option<usize>)>,
    /// Whether the learner is then to make any move that is allowed.
    is_free: bool,
}

impl Task {
    /// The learner makes the last move of `game`, or only looks if it has none.
    pub fn last_move(game: &Game) -> Self {
        let begins_a_move = |&moves: &usize| {
            game.positions(moves).next().is_some_and(|it| !matches!(it.stage, Stage::Asked(_)))
        };
        let before = (0..game.moves_played()).rfind(begins_a_move).unwrap_or(0);
        Self { game: game.clone(), before, refused: None, is_free: false }
    }

    /// The learner makes any move at the end of `game`, after trying one that is `refused`.
    pub fn any_move(game: &Game, refused: Option<String>) -> Self {
        Self { game: game.clone(), before: game.moves_played(), refused, is_free: true }
    }

    pub fn is_only_a_picture(&self) -> bool {
        !self.is_free && self.game.moves_played() == 0
    }

    /// Whether both ask for the same thing in the same position.
    pub fn repeats(&self, other: &Self) -> bool {
        let facts = |it: &Self| {
            let position = it.game.positions(it.before).next();
            (position, it.game.moves().split_off(it.before), it.refused.clone(), it.is_free)
        };
        facts(self) == facts(other)
    }

    pub fn learner(&self) -> Player {
        self.game.mover_after(self.before)
    }

    pub fn given(self, rules: &GivenRules) -> Given {
        let (mut game, learner) = (GivenGame::of(&self.game, rules), self.learner());
        let moves = game.moves.split_off(self.before);
        let refused =
            self.refused.map(|name| (name.clone(), pit_named(self.game.rules(), learner, &name)));
        Given { game, near: learner.index(), moves, refused, is_free: self.is_free }
    }
}
