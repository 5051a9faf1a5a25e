//! What players need to know of a position beyond its board: the phase, and the open question.

use super::Picture;
use crate::engine::Question;
use crate::rules::Player;

impl Picture<'_> {
    /// The phase that `player` is in, unless it is the main game.
    pub fn phase(&self, player: Player) -> Option<&str> {
        self.rules.phases.at(self.position.phase_of(player)).map(|phase| phase.name.as_str())
    }

    /// The question that the keys have put, as a sentence.
    pub fn question(self) -> Option<String> {
        let (narrator, pit) = (self.narrator(), &self.rules.text.pit.one);
        Some(match self.position.course().question? {
            Question::GoOn { pit } => format!("Stop, or go on from {}?", narrator.pits([pit])),
            Question::Way { pit, .. } => {
                format!("Which way do you sow from {}?", narrator.pits([pit]))
            }
            Question::End { .. } => "Which way do you sow along the row?".to_owned(),
            Question::Take { pit, .. } => {
                format!("Take the capture at {}, or leave it?", narrator.pits([pit]))
            }
            Question::Bonus { left: 1, .. } => format!("Which other {pit} do you capture?"),
            Question::Bonus { left, .. } => {
                format!("Which other {pit} do you capture, of {left} more?")
            }
        })
    }
}
