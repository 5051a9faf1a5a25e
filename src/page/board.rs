//! A position as the page draws it, and a move as the frames between two of them.

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::Failure;
use crate::engine::Storage;
use crate::game::Game;
use crate::render::figure::Figure;
use crate::render::frames::MoveFrames;
use crate::render::markers::Marker;
use crate::render::shapes::{Outline, Point};
use crate::render::{Picture, markers, values};
use crate::rules::{Pit, Player, Slot};

/// A longer move jumps from there to its end.
const MOST_FRAMES: usize = 1_500;

/// All that a move can change in a pit.
#[derive(PartialEq, Serialize)]
struct Contents {
    seeds: u32,
    owner: Option<usize>,
    claimant: Option<usize>,
    closed: bool,
    stone: bool,
    marked: bool,
    /// A script's values.
    symbols: Vec<String>,
    /// What is special about it, in words.
    markers: Vec<String>,
}

impl Contents {
    fn of(picture: Picture<'_>, pit: Pit) -> Self {
        let (position, markers) = (picture.position, markers::of_pit(picture, pit));
        Self {
            seeds: position.pits.get(pit),
            owner: position.owner(pit).map(Player::index),
            claimant: position.claimant(pit).map(Player::index),
            closed: markers.contains(&Marker::Closed),
            stone: markers.contains(&Marker::Stone),
            marked: markers.contains(&Marker::Marked),
            symbols: values::symbols(picture, pit),
            markers: markers.iter().map(|marker| marker.meaning(picture)).collect(),
        }
    }

    fn all(picture: Picture<'_>) -> Vec<Self> {
        picture.rules.geometry().pits().map(|pit| Self::of(picture, pit)).collect()
    }
}

/// `pit:3` or `store:0`.
pub fn place(slot: Slot) -> String {
    match slot {
        Slot::Pit(pit) => format!("pit:{}", pit.index()),
        Slot::Store(player) => format!("store:{}", player.index()),
    }
}

/// The seeds that are in no pit.
fn off_the_pits(picture: Picture<'_>, hand: u32) -> Value {
    let each = |of: &dyn Fn(Player) -> i32| picture.rules.seats().map(of).collect::<Value>();
    json!({
        "scores": each(&|player| picture.position.score(player)),
        "reserves": each(&|player| picture.position.side(player).reserve.into()),
        "hand": hand,
    })
}

/// The whole board, as the player in the seat `near` sees it.
pub fn of(picture: Picture<'_>, near: Player) -> Value {
    let (rules, mover) = (picture.rules, picture.position.mover());
    let (figure, narrator) = (Figure::seen_by(picture, near), picture.narrator());
    let naming = |pit| json!({"label": picture.label(pit), "name": narrator.pits([pit]), "move": rules.label(mover, pit)});
    let stores = figure.stores.iter().flat_map(|store| {
        let half = Point::new(store.width + 0.24, store.height + 0.24) * 0.5;
        [store.centre - half, store.centre + half]
    });
    let is_turned_for =
        |other| Figure::seen_by(picture, other).pits[0].centre != figure.pits[0].centre;
    let (seed, store) = (&rules.text.seed, &rules.text.store.one);
    json!({
        // The wood alone, without the names round it.
        "bounds": Point::bounds(figure.outlines.iter().flat_map(Outline::bounds).chain(stores)),
        "can_turn": rules.seats().filter(|&other| other != near).any(is_turned_for),
        "figure": figure,
        "names": picture.names,
        "labels": rules.geometry().pits().map(naming).collect::<Value>(),
        "pits": Contents::all(picture),
        "off": off_the_pits(picture, picture.position.hand()),
        "has_scores": picture.shows_scores(),
        "has_reserves": rules.board.has_reserve(),
        "words": {"seed": seed.one, "seeds": seed.many, "pit": rules.text.pit.one, "store": store},
        "legend": legend(picture),
    })
}

/// What each marker on the board means, and then whatever has no place on it.
fn legend(picture: Picture<'_>) -> Value {
    let drawn = markers::in_use(picture).into_iter().filter_map(|marker| {
        let kind = match marker {
            Marker::Closed => "closed",
            Marker::Marked => "mark",
            Marker::Claimed(_) => "claim",
            Marker::Stone => "stone",
            // The colour of a pit's count says whose it is.
            Marker::Owned(_) | Marker::Shared(_) | Marker::Nobodys => return None,
        };
        let seat = marker.holders().first().map(|player| player.index());
        Some(json!({"marker": kind, "seat": seat, "text": marker.meaning(picture)}))
    });
    let notes = [values::meanings(picture), values::off_the_board(picture, true)].concat();
    drawn.chain(notes.into_iter().map(|text| json!({"marker": null, "text": text}))).collect()
}

/// Each step of a move that has yet to be played in `game`, with only the pits that it changes.
pub fn frames(game: &Game, name: &str, names: &[String]) -> Result<Vec<Value>, Failure> {
    let (picture, mut frames) = (Picture::of(game, names), Vec::new());
    let (mut steps, mut before) = (MoveFrames::of(game, name)?, Contents::all(picture));
    while let Some(beats) =
        steps.advance(&picture.narrator()).filter(|_| frames.len() < MOST_FRAMES)
    {
        let picture = Picture { position: &steps.position, ..picture };
        let after = Contents::all(picture);
        let changed = after.iter().enumerate().filter(|&(pit, contents)| before[pit] != *contents);
        frames.push(json!({
            "beats": beats,
            "caption": steps.caption,
            "spot": steps.spot.map(place),
            "is_capture": steps.is_capture,
            "pits": changed.map(|(pit, it)| (pit.to_string(), json!(it))).collect::<Map<_, _>>(),
            "off": off_the_pits(picture, steps.hand()),
        }));
        before = after;
    }
    Ok(frames)
}
