//! A script's values and memory, as the rule file says to show them.

use serde_json::{Value, json};

use super::{PAGE_WIDTH, Picture, wrap_to};
use crate::engine::Place;
use crate::game::Game;
use crate::rules::language::script_values::{NamedValue, PLACEHOLDER};
use crate::rules::{Pit, Player, Stores};
use crate::support::printable;

/// More of one symbol than this cannot be counted at a glance.
const MOST_REPEATS: i16 = 4;
/// The most characters on a line in a pit, and the most lines. Longer values go under the board.
pub const PIT_WIDTH: usize = 5;
const PIT_LINES: usize = 3;
const SEPARATOR: &str = " | ";

/// The place's symbols, in runs that are best kept on one line.
fn runs(picture: Picture<'_>, place: Place) -> Vec<String> {
    let Picture { rules, position, .. } = picture;
    let values = rules.values.all.iter().enumerate();
    let shown = values.filter_map(|(index, value)| {
        Some((value.symbol.as_deref()?, position.value(rules, place, index)))
    });
    let run = |(symbol, number): (&str, i16)| match number {
        0 => vec![],
        _ if symbol.contains(PLACEHOLDER) => vec![symbol.replace(PLACEHOLDER, &number.to_string())],
        1..=MOST_REPEATS => vec![symbol.to_owned(); number as usize],
        _ => vec![format!("{symbol}({number})")],
    };
    shown.flat_map(run).collect()
}

/// As many of the items as fit on each line. One that is too long has a line of its own.
pub fn packed(items: Vec<String>, separator: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for item in items {
        match lines.last_mut() {
            Some(line)
                if printable::width(line) + separator.len() + printable::width(&item) <= width =>
            {
                *line += &format!("{separator}{item}");
            }
            _ => lines.push(item),
        }
    }
    lines
}

fn fit_in_a_pit(runs: &[String]) -> bool {
    let lines = packed(runs.to_vec(), "", PIT_WIDTH);
    lines.len() <= PIT_LINES && lines.iter().all(|line| line.len() <= PIT_WIDTH)
}

/// The symbols that are drawn in the pit, in runs that are no wider than [`PIT_WIDTH`].
pub fn symbols(picture: Picture<'_>, pit: Pit) -> Vec<String> {
    let runs = runs(picture, Place::pit(pit));
    if fit_in_a_pit(&runs) { runs } else { vec!["...".to_owned()] }
}

/// The lines that are written in the pit.
pub fn in_pit(picture: Picture<'_>, pit: Pit) -> Vec<String> {
    packed(symbols(picture, pit), "", PIT_WIDTH)
}

/// The width that every pit needs for symbols: none, unless some pit has any.
pub fn width(picture: Picture<'_>) -> usize {
    let has_symbols = |pit| !runs(picture, Place::pit(pit)).is_empty();
    if picture.rules.geometry().pits().any(has_symbols) { PIT_WIDTH } else { 0 }
}

/// For each line that a row of pits needs for its symbols, each pit's part of it.
pub fn across(picture: Picture<'_>, pits: &[Pit]) -> Vec<Vec<String>> {
    let pits: Vec<Vec<String>> = pits.iter().map(|&pit| in_pit(picture, pit)).collect();
    let lines = pits.iter().map(Vec::len).fold(width(picture).min(1), usize::max);
    let line = |line: usize| pits.iter().map(move |it| it.get(line).cloned().unwrap_or_default());
    (0..lines).map(|index| line(index).collect()).collect()
}

/// The lines under a board on a page.
pub fn notes(picture: Picture<'_>, has_symbols: bool) -> Vec<String> {
    let groups = [meanings(picture), off_the_board(picture, has_symbols)].into_iter();
    let lines = groups.flat_map(|items| packed(items, SEPARATOR, PAGE_WIDTH));
    lines.flat_map(|line| wrap_to(PAGE_WIDTH, &line, "")).collect()
}

/// The symbols that no pit shows, each with its place, and then the memory that is shown.
/// `has_symbols` tells whether the view draws in a pit those that fit.
pub fn off_the_board(picture: Picture<'_>, has_symbols: bool) -> Vec<String> {
    let Picture { rules, position, names } = picture;
    let name = |seat: usize| printable::shortened(&names[Player::at(seat)], 24);
    let store = if rules.sowing.stores == Stores::None && rules.text.store.one == "store" {
        "score"
    } else {
        &rules.text.store.one
    };
    let held = Place::all(rules).filter_map(|place| {
        let runs = Some(runs(picture, place)).filter(|runs| !runs.is_empty())?;
        let holder = match place {
            Place::Pit(index) => {
                let pit = Pit::at(index);
                let is_drawn = has_symbols && fit_in_a_pit(&runs);
                (!is_drawn).then(|| picture.narrator().pits([pit]))?
            }
            Place::Score(seat) => format!("{}'s {store}", name(seat)),
            Place::Reserve(seat) => format!("{}'s reserve", name(seat)),
            Place::Hand => "In hand".to_owned(),
        };
        Some(format!("{holder}: {}", spaced(&runs)))
    });
    let remembered = rules.memory.iter().enumerate().filter_map(|(slot, (name, _))| {
        let words = rules.text.memory.get(name)?;
        Some(words.fill(&match rules.values.holds_a_pit(slot) {
            true => picture.narrator().pits([position.recall_pit(rules, slot)?]),
            false => position.recall(rules, slot).to_string(),
        }))
    });
    held.chain(remembered).collect()
}

/// Each symbol that has a meaning, with it.
pub fn meanings(picture: Picture<'_>) -> Vec<String> {
    let meaning = |value: &NamedValue| {
        let symbol = value.symbol.as_ref()?.replace(PLACEHOLDER, "N");
        Some(format!("{} {}", symbol.trim(), value.meaning.as_ref()?))
    };
    picture.rules.values.all.iter().filter_map(meaning).collect()
}

/// Single characters run together, and anything longer stands apart.
fn spaced(runs: &[String]) -> String {
    let mut text = String::new();
    for (index, run) in runs.iter().enumerate() {
        if index > 0 && run.len().max(runs[index - 1].len()) > 1 {
            text.push(' ');
        }
        text += run;
    }
    text
}

/// Gives a position's object `values` and `memory`, if its game has them.
pub fn add_to_json(game: &Game, object: &mut Value) {
    let (rules, state) = (game.rules(), game.state());
    for (index, value) in rules.values.all.iter().enumerate() {
        let at = |place: Place| state.value(rules, place, index);
        let side = |player| rules.geometry().home_pits(player).map(Place::pit).map(at).collect();
        object["values"][&value.name] = json!({
            "pits": rules.seats().take(game.variant().sides()).map(side).collect::<Vec<Vec<_>>>(),
            "scores": rules.seats().map(Place::score).map(at).collect::<Vec<_>>(),
            "reserves": rules.seats().map(Place::reserve).map(at).collect::<Vec<_>>(),
            "hand": at(Place::Hand),
        });
    }
    for (name, number) in game.memory() {
        object["memory"][name] = number.into();
    }
}
