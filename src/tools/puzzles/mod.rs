//! Positions from real play that have one proven best move.

mod attempt;
mod exam;
mod mining;
mod search;
mod selection;

use serde_json::{Value, json};

pub use attempt::{Attempt, Try};
pub use exam::{Exam, Miss};
pub use search::Search;

use crate::game::{Error, Game};
use crate::rules::Goal;
use crate::search::Bounds;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Difficulty {
    Easy,
    Medium,
    Hard,
}

impl Difficulty {
    const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];

    fn of(depth: u32) -> Self {
        match depth {
            ..=3 => Self::Easy,
            4..=6 => Self::Medium,
            _ => Self::Hard,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
        }
    }
}

/// A legal move of a puzzle, and what comes of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    pub name: String,
    /// Always exact.
    pub value: Bounds,
    /// The move, and perfect play after it to the end of the game or round.
    pub line: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Puzzle {
    /// All that there is to know: the moves that led to it do not count.
    pub position: String,
    /// Every legal move, the best first. It is better than any other.
    pub answers: Vec<Answer>,
    /// How many moves ahead a search must look to prefer the best move, and to keep to it.
    pub depth: u32,
}

impl Puzzle {
    pub fn best(&self) -> &Answer {
        &self.answers[0]
    }

    pub fn difficulty(&self) -> Difficulty {
        Difficulty::of(self.depth)
    }

    /// What comes of the move that `text` names in `game`, which stands at this puzzle.
    pub fn answer(&self, game: &Game, text: &str) -> Result<&Answer, Error> {
        let name = game.name_of(game.find_move(text)?);
        let answer = self.answers.iter().find(|answer| answer.name == name);
        Ok(answer.expect("a puzzle has an answer for each legal move"))
    }

    /// `Player 1 to move. Find the one move that wins by 2.`
    pub fn task(&self, game: &Game, names: &[String]) -> String {
        let (mover, value) = (&names[game.state().mover()], self.best().value);
        let league = if names.len() > 2 { ", whatever the others do" } else { "" };
        let only = if value.lower < 0 && !value.is_outright { "only " } else { "" };
        format!("{mover} to move. Find the one move that {only}{}{league}.", result(game, value))
    }

    pub fn to_json(&self) -> Value {
        let answer = |Answer { name, value, line }: &Answer| json!({"move": name, "value": value.lower, "outright": value.is_outright, "line": line});
        let best = self.best();
        json!({
            "position": self.position,
            "best": best.name,
            "value": best.value.lower,
            "outright": best.value.is_outright,
            "difficulty": self.difficulty().name(),
            "depth": self.depth,
            "line": best.line,
            "moves": self.answers.iter().map(answer).collect::<Value>(),
        })
    }
}

/// What a move of this exact value does in `game`: `wins by 2`, `draws the round`, `scores 5`.
pub fn result(game: &Game, Bounds { lower: value, is_outright, .. }: Bounds) -> String {
    let rules = game.rules();
    if rules.players() == 1 && !is_outright && rules.ending.goal == Goal::MostSeeds {
        return format!("scores {value}");
    }
    let is_of_a_round = rules.rounds.is_some() && (!is_outright || rules.tally().is_some());
    let what = if is_of_a_round { " the round" } else { "" };
    let margin = if is_outright { String::new() } else { format!(" by {}", value.abs()) };
    match value.signum() {
        1 => format!("wins{what}{margin}"),
        0 => format!("draws{what}"),
        _ => format!("loses{what}{margin}"),
    }
}
