//! Sets puzzles to a computer level or a bot, and notes those that it misses.

use serde_json::{Value, json};

use super::{Answer, Difficulty, Puzzle, result};
use crate::game::{Error, Variant};
use crate::players::{Agent, Choice};
use crate::search::Limits;
use crate::support::english::sentence;

#[derive(Default)]
pub struct Exam {
    /// Of each puzzle that was set.
    difficulties: Vec<Difficulty>,
    pub misses: Vec<Miss>,
}

pub struct Miss {
    /// From 1.
    pub number: usize,
    pub puzzle: Puzzle,
    /// `None` for a forfeit.
    pub played: Option<Answer>,
    pub reason: String,
}

impl Exam {
    /// Sets the next puzzle, as a game of its own: a bot that forfeits one is still given the rest.
    ///
    /// # Errors
    /// If a script fails, or a bot cannot be started.
    pub fn set(
        &mut self,
        variant: &Variant,
        puzzle: &Puzzle,
        agent: &mut dyn Agent,
        limits: &Limits,
    ) -> Result<(), Error> {
        let (game, best) = (variant.muted().start_from(&puzzle.position)?, puzzle.best());
        let number = self.total() + 1;
        agent.start_over(number as u64);
        let (played, reason) = match agent.choose(&game, limits)? {
            Choice::Forfeit(reason) => (None, reason),
            Choice::Move(chosen) => {
                let played = puzzle.answer(&game, &game.name_of(chosen))?;
                let [got, missed] = [played, best].map(|answer| result(&game, answer.value));
                let reason =
                    format!("it played {}, which {got}; {} {missed}", played.name, best.name);
                (Some(played.clone()), reason)
            }
        };
        self.difficulties.push(puzzle.difficulty());
        if played.as_ref() != Some(best) {
            self.misses.push(Miss { number, puzzle: puzzle.clone(), played, reason });
        }
        Ok(())
    }

    pub fn total(&self) -> usize {
        self.difficulties.len()
    }

    pub fn solved(&self) -> usize {
        self.total() - self.misses.len()
    }

    /// `7 of 10 (easy 4 of 4, medium 2 of 3, hard 1 of 3)`.
    pub fn score(&self) -> String {
        let of_difficulty = |difficulty: Difficulty| {
            let set = self.difficulties.iter().filter(|&&other| other == difficulty).count();
            let missed =
                self.misses.iter().filter(|miss| miss.puzzle.difficulty() == difficulty).count();
            (set > 0).then(|| format!("{} {} of {set}", difficulty.name(), set - missed))
        };
        let difficulties: Vec<String> =
            Difficulty::ALL.into_iter().filter_map(of_difficulty).collect();
        format!("{} of {} ({})", self.solved(), self.total(), difficulties.join(", "))
    }

    pub fn to_json(&self) -> Value {
        let miss = |Miss { number, puzzle, played, reason }: &Miss| {
            json!({
                "number": number,
                "position": puzzle.position,
                "best": puzzle.best().name,
                "value": puzzle.best().value.lower,
                "outright": puzzle.best().value.is_outright,
                "difficulty": puzzle.difficulty().name(),
                "played": played.as_ref().map(|played| &played.name),
                "played_value": played.as_ref().map(|played| played.value.lower),
                "played_outright": played.as_ref().map(|played| played.value.is_outright),
                "reason": sentence(reason),
            })
        };
        let misses: Value = self.misses.iter().map(miss).collect();
        json!({"total": self.total(), "solved": self.solved(), "misses": misses})
    }
}
