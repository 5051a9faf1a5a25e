//! What the solver has proven, as data, as JSON and in words.

use std::sync::atomic::AtomicU64;
use std::sync::{Mutex, MutexGuard};

use serde_json::{Value, json};

use crate::game::Game;
use crate::support::english::signed;
use crate::support::sharing::locked;

/// What is proven of a value. Values are as in [`RankedMove`](crate::RankedMove).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bounds {
    /// The value is at least this.
    pub lower: i32,
    /// The value is at most this.
    pub upper: i32,
    /// Whether it is a proven win or loss that the scores do not decide.
    pub is_outright: bool,
}

impl Bounds {
    /// The value, if it is proven.
    pub fn exact(self) -> Option<i32> {
        (self.lower == self.upper).then_some(self.lower)
    }

    /// `+4`, `+1 (wins)` or `from -2 to +6`.
    #[doc(hidden)]
    pub fn in_words(self) -> String {
        match self.exact() {
            Some(1) if self.is_outright => "+1 (wins)".to_owned(),
            Some(_) if self.is_outright => "-1 (loses)".to_owned(),
            Some(value) => signed(value),
            None => format!("from {} to {}", signed(self.lower), signed(self.upper)),
        }
    }

    fn to_json(self) -> Value {
        json!({
            "value": self.exact(),
            "exact": self.exact().is_some(),
            "outright": self.is_outright,
            "lower": self.lower,
            "upper": self.upper,
        })
    }
}

/// The value of a position under perfect play.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The value to the player to move. It is exact unless a limit was met first.
    pub value: Bounds,
    /// Where the value is not proven, the endgame tables' estimate of it, if they have one.
    pub estimate: Option<i32>,
    /// Perfect play from here, as far as it is proven.
    pub line: Vec<String>,
    /// Each legal move and its value, the best first, if that was asked for.
    pub moves: Vec<SolvedMove>,
    /// How many positions were looked at.
    pub nodes: u64,
}

impl Solution {
    /// The object that `solve --json` prints, with `moves` if `every_move` was asked for.
    #[doc(hidden)]
    pub fn to_json(&self, every_move: bool) -> Value {
        let mut report = self.value.to_json();
        report["estimate"] = json!(self.estimate);
        report["line"] = json!(self.line);
        report["nodes"] = json!(self.nodes);
        if every_move {
            let entry = |SolvedMove { name, value }: &SolvedMove| {
                let mut entry = value.to_json();
                entry["move"] = json!(name);
                entry
            };
            report["moves"] = self.moves.iter().map(entry).collect();
        }
        report
    }

    /// What the value means for `player`, who is to move in `game`.
    #[doc(hidden)]
    pub fn verdict(&self, game: &Game, player: &str) -> String {
        let (rules, is_outright) = (game.rules(), self.value.is_outright);
        let Some(value) = self.value.exact() else {
            let bounds = self.value.in_words();
            let estimate = self.estimate.map(|value| {
                format!(
                    " It turns on where play comes round again; the estimate is {}.",
                    signed(value)
                )
            });
            return format!(
                "Not solved. The proven bounds on the value to {player} are {bounds}.{}",
                estimate.unwrap_or_default()
            );
        };
        let is_of_a_round = rules.rounds.is_some()
            && (!is_outright || rules.tally().is_some())
            && game.outcome().is_none();
        let what = if is_of_a_round { "this round" } else { "the game" };
        let margin = if is_outright { String::new() } else { format!(" by {}", value.abs()) };
        let against = if rules.players() > 2 { " with the others in league" } else { "" };
        let result = match value.signum() {
            _ if rules.players() == 1 && !is_outright => format!("{player} scores {value}"),
            1 => format!("{player} wins {what}{margin}"),
            0 => format!("{what} is drawn"),
            _ => format!("{player} loses {what}{margin}"),
        };
        format!("Value: {}. Under perfect play{against}, {result}.", signed(value))
    }
}

/// A move, and what is proven of its value to the mover.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SolvedMove {
    /// The move.
    pub name: String,
    /// Its value.
    pub value: Bounds,
}

/// How a solve is going, for another thread to show.
#[derive(Default)]
pub struct Progress {
    /// The positions looked at so far.
    pub nodes: AtomicU64,
    subject: Mutex<(Option<String>, Option<Bounds>)>,
}

impl Progress {
    /// The move being solved, if it is not the position itself, and what is proven of it so far.
    pub fn subject(&self) -> MutexGuard<'_, (Option<String>, Option<Bounds>)> {
        locked(&self.subject)
    }
}
