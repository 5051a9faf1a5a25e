//! Looks back over a game: what each move was worth, and which lost most.

mod line;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::time::Duration;

pub use line::Line;
use serde_json::{Value, json};

use crate::game::{Error, Game};
use crate::rules::Player;
use crate::search::{Analysis, Limits, RankedMove};
use crate::support::english::signed;

/// What a proven win is worth beside an estimate, where scores do not decide the game.
const WIN: i32 = 10_000;
/// An estimate that differs by less is as likely the search's fault as the player's.
const SMALLEST_ESTIMATED_LOSS: i32 = 2;
const MARKED_A_PLAYER: usize = 3;

/// A move of the game, beside the others that could have been made.
#[derive(Clone, Debug)]
pub struct ReviewedMove {
    /// The number of moves before it.
    pub index: usize,
    pub mover: Player,
    /// The move, with its value to the mover.
    pub played: RankedMove,
    /// Every legal move, the best first.
    pub moves: Vec<RankedMove>,
    pub lapse: Option<Lapse>,
}

/// A move that was worse than another.
#[derive(Clone, Debug)]
pub struct Lapse {
    /// The number of moves before it.
    pub index: usize,
    pub mover: Player,
    /// The move that was made, and the best play after it.
    pub played: Line,
    /// The same for the best move.
    pub better: Line,
    /// Larger is worse.
    pub loss: i32,
    is_exact: bool,
}

impl ReviewedMove {
    /// Reviews `name`, which has yet to be played in `game`.
    pub fn of(game: &Game, name: &str, names: &[String], limits: &Limits) -> Result<Self, Error> {
        let name = game.name_of(game.find_move(name)?);
        let (index, mover) = (game.moves_played(), game.state().mover());
        let Analysis { moves, line, .. } = game.analyze(limits)?;
        let played = moves.iter().find(|it| it.name == name).expect("every legal move is ranked");
        let best = &moves[0];
        let worth = |ranked: &RankedMove| ranked.value * if ranked.is_outright { WIN } else { 1 };
        let (loss, is_exact) = (worth(best) - worth(played), best.is_exact && played.is_exact);
        let mut lapse = None;
        if loss >= if is_exact { 1 } else { SMALLEST_ESTIMATED_LOSS } {
            let expected = line.strip_prefix(std::slice::from_ref(&best.name)).unwrap_or_default();
            let better = Line::of(game, best, expected, names, limits)?;
            let played = Line::of(game, played, &[], names, limits)?;
            lapse = Some(Lapse { index, mover, played, better, loss, is_exact });
        }
        Ok(Self { index, mover, played: played.clone(), moves, lapse })
    }

    /// Seats count from 1. With two players, one's value is the other's negated.
    pub fn to_json(&self) -> Value {
        let entry = |it: &RankedMove| json!({"move": it.name, "value": it.value, "exact": it.is_exact, "outright": it.is_outright, "text": value_text(it)});
        let lapse = self.lapse.as_ref().map(|lapse| {
            json!({"remark": lapse.remark(), "played": lapse.played.to_json(), "better": lapse.better.to_json()})
        });
        json!({
            "index": self.index,
            "mover": self.mover.number(),
            "played": entry(&self.played),
            "moves": self.moves.iter().map(entry).collect::<Value>(),
            "lapse": lapse,
        })
    }
}

impl Lapse {
    /// `Loses about 4; C was better.`
    pub fn remark(&self) -> String {
        let cost = match (self.loss > WIN / 2, self.is_exact) {
            (true, _) => "Changes who can force a win".to_owned(),
            (false, true) => format!("Loses {}", self.loss),
            (false, false) => format!("Loses about {}", self.loss),
        };
        format!("{cost}; {} was better.", self.better.moves[0])
    }

    /// The line of the move that was made and then the better one, each with a word for which it is.
    pub fn lines(&self) -> [(&'static str, &Line); 2] {
        [("Played", &self.played), ("Better", &self.better)]
    }
}

/// `+4` if it is proven, `~+4` if it is an estimate, or `wins` or `loses`.
pub fn value_text(ranked: &RankedMove) -> String {
    match (ranked.is_outright, ranked.is_exact) {
        (true, _) => if ranked.value > 0 { "wins" } else { "loses" }.to_owned(),
        (_, true) => signed(ranked.value),
        _ => format!("~{}", signed(ranked.value)),
    }
}

/// Each move of a long game gets little time, unless the user has set a limit.
pub fn limits(given: Limits) -> Limits {
    given.or_time(Duration::from_millis(150))
}

/// Tells `on_move` of each move in turn.
pub fn examine(
    game: &Game,
    names: &[String],
    limits: &Limits,
    mut on_move: impl FnMut(ReviewedMove),
) -> Result<(), Error> {
    let mut replay = game.for_replay(0);
    for name in game.move_names(0).take_while(|_| !limits.is_stopped()) {
        on_move(ReviewedMove::of(&replay, &name, names, limits)?);
        replay.play(&name)?;
    }
    Ok(())
}

/// All that a lapse is ranked by.
#[derive(Clone, Copy, Debug)]
pub struct Loss {
    /// The number of moves before it.
    pub index: usize,
    pub mover: Player,
    pub size: i32,
}

pub fn losses(moves: &[ReviewedMove]) -> Vec<Loss> {
    let loss = |it: &Lapse| Loss { index: it.index, mover: it.mover, size: it.loss };
    moves.iter().flat_map(|it| &it.lapse).map(loss).collect()
}

/// The indexes of each player's worst few moves, in the order of play.
pub fn worst(losses: &[Loss]) -> Vec<usize> {
    let mut sorted = losses.to_vec();
    sorted.sort_by_key(|loss| (loss.mover, Reverse(loss.size)));
    let by_player = sorted.chunk_by(|one, other| one.mover == other.mover);
    let mut worst: Vec<usize> =
        by_player.flat_map(|all| all.iter().take(MARKED_A_PLAYER)).map(|it| it.index).collect();
    worst.sort_unstable();
    worst
}

/// Where a review opens: on the worst move by one of `persons`, or by anyone if nobody is one.
pub fn opening(losses: &[Loss], persons: &[Player]) -> Option<usize> {
    let own = losses.iter().filter(|loss| persons.is_empty() || persons.contains(&loss.mover));
    own.min_by_key(|loss| Reverse(loss.size)).map(|loss| loss.index)
}
