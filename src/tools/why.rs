//! Why each pit cannot be played, or why the game is over.

use std::fmt;

use serde_json::{Value, json};

use super::signs::Sign;
use super::step::Step;
use crate::engine::{EndReason, Event, Legal, Move, Outcome, Position, Stage};
use crate::game::{Error, Game, Report};
use crate::notation::moves;
use crate::render::explain::Explanation;
use crate::render::{Audience, Picture, default_names, wrap};
use crate::rules::{Direction, Pit, PitSet, Pits, Player};
use crate::support::{english, printable};

pub struct Why {
    pub legal: Vec<String>,
    /// Each move that is not legal, with the reason.
    pub refused: Vec<(String, String)>,
    /// Sentences on how the game has ended, if it has.
    pub ending: Vec<String>,
}

impl Why {
    pub fn of(game: &Game) -> Result<Self, Error> {
        let (refused, ending) = match game.outcome() {
            Some(outcome) => (Vec::new(), ending(game, outcome)?),
            None => (refusals(game, game.rules().geometry().all())?, Vec::new()),
        };
        Ok(Self { legal: game.legal_moves(), refused, ending })
    }

    /// The object of `game`, with the reasons added.
    pub fn to_json(&self, game: &Game) -> Value {
        let mut object = game.to_json();
        let refused = self.refused.iter().map(|(name, why)| json!({"move": name, "reason": why}));
        object["refused"] = refused.collect();
        object["ending"] = json!(self.ending);
        object
    }
}

impl fmt::Display for Why {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.ending.is_empty() {
            writeln!(f, "Why it is over:")?;
            return self
                .ending
                .iter()
                .try_for_each(|it| f.write_str(&wrap(it, Explanation::BULLET)));
        }
        f.write_str(&wrap(&self.legal.join(" "), "Legal: "))?;
        writeln!(f, "Not legal:{}", if self.refused.is_empty() { " none" } else { "" })?;
        let width = self.refused.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
        self.refused.iter().try_for_each(|(name, why)| {
            f.write_str(&wrap(&english::sentence(why), &format!("  {name:>width$}  ")))
        })
    }
}

/// Each pit with no legal move, and each way that is barred where the rules give a choice of two.
fn refusals(game: &Game, pits: Pits) -> Result<Vec<(String, String)>, Error> {
    let (rules, position) = (game.rules(), game.state());
    let mut pits: Vec<Pit> = pits.pits().collect();
    pits.sort_by_key(|&pit| rules.board.labels.rank(rules.geometry(), position.mover(), pit));
    let mut refused = Vec::new();
    for pit in pits {
        let is_barred = |way: &Direction| !position.legal.contains(Move::Sow(pit, *way));
        let way = match Direction::BOTH.into_iter().filter(is_barred).collect::<Vec<_>>()[..] {
            [_, _] => None,
            [way] if position.legal.two_way.contains(pit) => Some(way),
            _ => continue,
        };
        let name = moves::pit_move_name(rules, position.mover(), pit, way);
        refused.extend(game.why_not(&name)?.map(|why| (name, why)));
    }
    Ok(refused)
}

/// The last move, what it left, the rules that it set off, and the result.
fn ending(game: &Game, outcome: Outcome) -> Result<Vec<String>, Error> {
    let (variant, names) = (game.variant(), default_names(game.rules()));
    let picture = Picture::of(game, &names);
    let (mut sentences, mut keys) = (Vec::new(), Vec::new());
    if let Some(last) = game.moves().last().filter(|_| outcome.reason() != EndReason::Resigned) {
        let mut again = game.for_replay(game.moves_played() - 1);
        let (before, left) = (*again.state(), again.before_leftovers(last)?);
        let report = again.make_reported(again.find_move(last)?)?;
        sentences.push(printable::line(&picture.narrator().narrate_to(Audience::Authors, &report)));
        sentences.extend(what_was_left(game, &report, left, &names)?);
        let step = Step::new(variant, [&before, game.state()], &report.events, game.moves_played());
        let signs = Sign::all(variant).into_iter();
        keys.extend(signs.filter(|it| !it.is_refusal() && it.is_shown(&step)).map(|it| it.rule));
    } else {
        keys.push(match outcome.reason() {
            EndReason::Stuck => "turn.stuck".to_owned(),
            reason => reason.key(),
        });
    }
    let stated = Explanation::of(variant).sentences;
    let mut rules: Vec<&String> = keys.iter().filter_map(|key| stated.get(key)).collect();
    rules.dedup();
    sentences.extend(rules.iter().map(|sentence| format!("The rule: {sentence}")));
    sentences.push(picture.result(outcome));
    Ok(sentences)
}

/// Whose pits were empty, or who had no move and why. Sharing out the leftovers hides both.
fn what_was_left(
    game: &Game,
    last: &Report,
    left: Position,
    names: &[String],
) -> Result<Vec<String>, Error> {
    let rules = game.rules();
    let reason = last.events.iter().find_map(|event| match event {
        Event::RoundEnded { reason, .. } => Some(*reason),
        Event::Ended { outcome } => Some(outcome.reason()),
        _ => None,
    });
    let filled = |player: Player| left.side(player).owned & left.in_play(rules);
    let moves_again = last.events.iter().any(|event| matches!(event, Event::EarnedMove { .. }));
    let next = if moves_again { last.mover } else { left.player_after(rules, last.mover) };
    let is_concerned = |&player: &Player| match reason {
        Some(EndReason::EmptyRow) => filled(player).is_empty(),
        Some(EndReason::Stuck) => player == next,
        reason => reason == Some(EndReason::AllStuck),
    };
    let tell = |player: Player| {
        if filled(player).is_empty() {
            return Ok(format!("{}'s {} were all empty.", names[player], rules.text.pit.many));
        }
        let mut stuck = left;
        (stuck.mover, stuck.stage, stuck.legal) = (player, Stage::Choosing, Legal::default());
        let reasons = refusals(&Game::new(&game.variant().muted(), stuck), filled(player))?;
        let reasons = reasons.iter().map(|(name, why)| format!("{name} ({why})"));
        Ok(format!("{} could not play {}.", names[player], english::list(reasons, "or")))
    };
    rules.seats().filter(is_concerned).map(tell).collect()
}
