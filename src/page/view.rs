//! All that the page shows of a game at one moment. Seats and pits count from 0.

use serde_json::{Value, json};

use super::board::{self, place};
use super::given_game::Sitting;
use super::{Failure, GivenGame, recap};
use crate::engine::{Hook, Move, Stage};
use crate::game::{Error, Game, Report};
use crate::notation::moves;
use crate::render::frames::Footprint;
use crate::render::rounds;
use crate::rules::{Pit, Player, Rules, Slot};
use crate::session::Session;
use crate::support::{english, printable};

/// A game, and the seat from which it is looked at.
#[derive(serde::Deserialize)]
pub struct Seen {
    pub game: GivenGame,
    #[serde(default)]
    pub near: usize,
}

pub fn of(sitting: &Sitting, near: usize) -> Value {
    let (session, game) = (&sitting.session, sitting.session.game());
    let (picture, rules) = (session.picture(), game.rules());
    let result =
        game.outcome().map(|end| json!({"text": picture.result(end), "winner": end.winner()}));
    let has_moved = |report: &Report| session.is_human(report.mover);
    json!({
        "game": sitting.given(),
        "title": game.variant().name(),
        "position": game.position(),
        "board": board(sitting, near),
        "standing": standing(game),
        "phases": rules.seats().map(|player| picture.phase_in_words(player)).collect::<Value>(),
        "mover": game.to_move(),
        "question": question(session),
        "advice": advice(game),
        "result": result,
        "choices": choices(session),
        "log": log(sitting),
        "can_undo": game.is_resigned() || sitting.reports.iter().any(has_moved),
    })
}

pub fn board(Sitting { session, .. }: &Sitting, near: usize) -> Value {
    board::of(session.picture(), Player::at(near % session.seats().len()))
}

/// Plays the move, and gives its frames and its recap with the view that follows.
pub fn play(mut sitting: Sitting, name: &str, near: usize) -> Result<Value, Failure> {
    let frames = board::frames(sitting.session.game(), name, &sitting.session.record().names)?;
    sitting.play(name)?;
    let recap = sitting.reports.last().map(|it| recap::of(sitting.session.game().rules(), it));
    Ok(json!({"frames": frames, "recap": recap, "view": of(&sitting, near)}))
}

/// Why the move is refused, if it is. Its pit is named as it is drawn, and not as it is typed.
pub fn why_not(session: &Session, name: &str) -> Result<Option<String>, Failure> {
    let (game, picture) = (session.game(), session.picture());
    let (rules, mover) = (game.rules(), game.state().mover());
    let pit = pit_named(rules, mover, name).map(Pit::at);
    let reword =
        |why: String| match pit.filter(|&pit| picture.label(pit) != rules.label(mover, pit)) {
            Some(pit) => {
                let typed = format!("{} {}", rules.text.pit.one, rules.label(mover, pit));
                why.replacen(&typed, &session.narrator().pits([pit]), 1)
            }
            None => why,
        };
    match game.find_move(name) {
        Ok(_) => Ok(None),
        Err(Error::Move(illegal)) => Ok(Some(english::sentence(reword(illegal.reason)))),
        Err(other) => Err(other.into()),
    }
}

/// `Round 2 of 6, tally 1-0`, in a match.
fn standing(game: &Game) -> Option<String> {
    let limit = game.rules().rounds.as_ref()?.limit.map(|limit| format!(" of {limit}"));
    let tally = rounds::tally(game.rules(), game.state()).map(|tally| format!(", {tally}"));
    Some(format!(
        "Round {}{}{}",
        game.round(),
        limit.unwrap_or_default(),
        tally.unwrap_or_default()
    ))
}

/// What the mover is asked, unless it is simply to move.
fn question(session: &Session) -> Option<String> {
    match session.game().state().stage {
        Stage::Picking => Some(format!("Pick {}.", rounds::wanted_pick(session.game().rules()))),
        Stage::Asked(_) => {
            session.picture().question().or_else(|| Some("The move is not over.".to_owned()))
        }
        _ => None,
    }
}

/// What a script says of the answers to its own question.
fn advice(game: &Game) -> Option<String> {
    let state = game.state();
    let is_asked = matches!(state.stage, Stage::Asked(_)) && state.course().question.is_none();
    let doc = game.variant().script().filter(|_| is_asked)?.hook_doc(Hook::AfterAnswer);
    doc.filter(|doc| !doc.is_empty())
}

/// Each legal move, with what it would do.
fn choices(session: &Session) -> Value {
    let game = session.game();
    let choice = |chosen: Move| {
        let name = game.name_of(chosen);
        // A script that fails is reported if the move is really played.
        let footprint = Footprint::of(game, &name, &session.record().names).unwrap_or_default();
        let (pit, towards) = match chosen {
            Move::Sow(pit, direction) => {
                let mover = game.state().mover();
                let tracks = &game.variant().engine().rules_of(game.state(), mover).sowing.tracks;
                (Some(pit.index()), Some(place(tracks.next(mover, direction, Slot::Pit(pit)))))
            }
            _ => (None, None),
        };
        json!({
            "name": name,
            "pit": pit,
            "towards": towards,
            "landing": footprint.landing.map(place),
            "captures": footprint.captures.into_iter().map(Pit::index).collect::<Value>(),
            "effect": english::capitalised(&footprint.effect),
        })
    };
    let legal = game.player_to_move().map(|_| moves::in_order(game.rules(), game.state()));
    legal.into_iter().flatten().map(choice).collect()
}

fn log(sitting: &Sitting) -> Value {
    let (session, rules) = (&sitting.session, sitting.session.game().rules());
    let numbers = session.game().move_numbers();
    let entry = |(index, report): (usize, &Report)| {
        json!({
            "number": numbers[index],
            "name": report.name,
            "mover": report.mover.index(),
            "pit": pit_named(rules, report.mover, &report.name),
            "story": printable::line(&session.narrator().narrate(report)).trim_end(),
            "comments": session.record().comments_after(index + 1),
        })
    };
    sitting.reports.iter().enumerate().map(entry).collect()
}

/// The pit in a move's name, whether or not the move is legal.
pub fn pit_named(rules: &Rules, mover: Player, name: &str) -> Option<usize> {
    match moves::read(rules, mover, name)? {
        moves::Named::Pit(pit, _) => Some(pit.index()),
        _ => None,
    }
}
