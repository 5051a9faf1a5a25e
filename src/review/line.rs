//! A move with the best play after it, and what that comes to.

use std::cmp::Ordering;
use std::fmt;

use serde_json::{Value, json};

use crate::game::{Error, Game};
use crate::render::Picture;
use crate::rules::{Goal, Player};
use crate::search::{Limits, RankedMove};
use crate::support::{english, printable};

/// Enough to show what a move sets up, and few enough to watch.
const LENGTH: usize = 8;

/// It displays as its moves and then its result.
#[derive(Clone, Debug)]
pub struct Line {
    /// The move itself comes first. They stop at the end of a round.
    pub moves: Vec<String>,
    /// What the moves take, and how the mover then stands, as sentences.
    pub result: String,
}

impl Line {
    /// The line of `first`, which has yet to be played in `game`. It follows `expected` as far as
    /// that goes, and searches for the rest.
    pub fn of(
        game: &Game,
        first: &RankedMove,
        expected: &[String],
        names: &[String],
        limits: &Limits,
    ) -> Result<Self, Error> {
        let mut end = game.for_replay(game.moves_played());
        end.play(&first.name)?;
        let (mut moves, mut ahead) = (vec![first.name.clone()], Vec::from(expected).into_iter());
        let is_same_round = |end: &Game| end.state().round == game.state().round;
        while moves.len() < LENGTH && end.outcome().is_none() && is_same_round(&end) {
            if ahead.len() == 0 {
                ahead = end.analyze(limits)?.line.into_iter();
            }
            let Some(name) = ahead.next() else { break };
            end.play(&name)?;
            moves.push(name);
        }
        let prospect = prospect(game, first, names);
        let result = match end.outcome() {
            Some(outcome) => Picture::of(&end, names).result(outcome),
            None if is_same_round(&end) => gains(game, &end, names) + prospect.as_str(),
            None => format!("The round ends. {prospect}"),
        };
        Ok(Self { moves, result })
    }

    pub fn to_json(&self) -> Value {
        json!({"moves": self.moves, "result": self.result})
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}. {}", self.moves.join(" "), self.result)
    }
}

fn name(names: &[String], player: Player) -> String {
    printable::shortened(&names[player], 24)
}

/// A sentence and a space on how the scores changed, if they did.
fn gains(start: &Game, end: &Game, names: &[String]) -> String {
    let change = |player: Player| {
        let gain = end.state().score(player) - start.state().score(player);
        let verb = if gain > 0 { "gains" } else { "pays" };
        (gain != 0).then(|| format!("{} {verb} {}", name(names, player), gain.abs()))
    };
    let changes = english::list(start.rules().seats().filter_map(change), "and");
    if changes.is_empty() { changes } else { changes + ". " }
}

/// The move's value, as a sentence.
fn prospect(game: &Game, ranked: &RankedMove, names: &[String]) -> String {
    let (rules, size) = (game.rules(), ranked.value.abs());
    let mover = name(names, game.state().mover());
    let is_margin = rules.ending.goal == Goal::MostSeeds && !ranked.is_outright;
    let [verb, side, state] = match ranked.value.cmp(&0) {
        Ordering::Greater => ["wins", "ahead", "better"],
        Ordering::Less => ["loses", "behind", "worse"],
        Ordering::Equal => ["draws", "level", "level"],
    };
    if !ranked.is_exact {
        return match is_margin && size > 0 {
            true => format!("{mover} stands about {size} {side}."),
            false => format!("{mover} seems to stand {state}."),
        };
    }
    // That is what the search assumes of several opponents.
    let premise = if rules.players() > 2 { "Against all the others" } else { "With best play" };
    let what = if rules.rounds.is_some() { " the round" } else { "" };
    let margin = if is_margin && size > 0 { format!(" by {size}") } else { String::new() };
    format!("{premise} {mover} {verb}{what}{margin}.")
}
