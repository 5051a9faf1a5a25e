//! The names of moves, the same at the prompt, in `--moves`, in tests and in JSON.

use crate::engine::{Move, State, Storage};
use crate::rules::{Direction, Pit, PitSet, Player, Rules};

pub const SWAP: &str = "swap";

/// A pit's label, and the direction where there is a choice.
pub fn pit_move_name(
    rules: &Rules,
    mover: Player,
    pit: Pit,
    direction: Option<Direction>,
) -> String {
    rules.label(mover, pit)
        + direction.map_or("", |direction| rules.sowing.direction_name(direction))
}

pub fn name<S: Storage>(rules: &Rules, state: &State<S>, chosen: Move) -> String {
    let is_two_way = matches!(chosen, Move::Sow(pit, _) if state.legal.two_way.contains(pit));
    name_by(rules, state.mover(), chosen, is_two_way)
}

/// The name of `mover`'s move, which has its direction if `is_two_way`.
pub fn name_by(rules: &Rules, mover: Player, chosen: Move, is_two_way: bool) -> String {
    match chosen {
        Move::Sow(pit, direction) => {
            pit_move_name(rules, mover, pit, is_two_way.then_some(direction))
        }
        Move::Word(index) => rules.moves.words[usize::from(index)].clone(),
        Move::Swap => SWAP.to_owned(),
    }
}

/// The legal moves in rising pit order, `ccw` first, words last.
pub fn in_order<S: Storage>(rules: &Rules, state: &State<S>) -> Vec<Move> {
    sorted(rules, state.mover(), state.legal.into_iter().collect())
}

pub fn sorted(rules: &Rules, mover: Player, mut moves: Vec<Move>) -> Vec<Move> {
    moves.sort_by_key(|&chosen| match chosen {
        Move::Sow(pit, direction) => {
            let rank = rules.board.labels.rank(rules.geometry(), mover, pit);
            (rank, rules.sowing.direction_name(direction))
        }
        _ => (usize::MAX, ""),
    });
    moves
}

/// The moves in a list that is parted by spaces or commas.
pub fn split(list: &str) -> impl Iterator<Item = &str> {
    list.split(|letter: char| letter.is_whitespace() || letter == ',')
        .filter(|name| !name.is_empty())
}

/// What a piece of text names, legal or not.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Named {
    Pit(Pit, Option<Direction>),
    Store,
    Other(Move),
}

pub fn read(rules: &Rules, mover: Player, text: &str) -> Option<Named> {
    let text: String = match text.split_whitespace().collect::<Vec<_>>()[..] {
        [word] => word.to_owned(),
        [label, way] if rules.sowing.direction_named(&way.to_ascii_lowercase()).is_some() => {
            [label, way].concat()
        }
        _ => return None,
    };
    let lower = text.to_ascii_lowercase();
    if let Some(index) = rules.moves.words.iter().position(|word| *word == text.to_lowercase()) {
        return Some(Named::Other(Move::Word(index as u8)));
    }
    if lower == SWAP {
        return Some(Named::Other(Move::Swap));
    }
    let geometry = rules.geometry();
    let canonical = |label: &str| {
        label.parse::<u32>().map_or_else(|_| label.to_owned(), |number| number.to_string())
    };
    // `ccw` alone could be pit `c`, clockwise, so every way of splitting the text is tried.
    let pit = ["", "ccw", "cw"].into_iter().find_map(|suffix| {
        let label = canonical(&text[..lower.strip_suffix(suffix)?.len()]);
        let pit = geometry.pits().find(|&pit| rules.label(mover, pit) == label)?;
        Some(Named::Pit(pit, rules.sowing.direction_named(suffix)))
    });
    let is_store = || {
        geometry
            .seats()
            .any(|player| rules.board.labels.store(geometry, player) == Some(canonical(&text)))
    };
    pit.or_else(|| is_store().then_some(Named::Store))
}
