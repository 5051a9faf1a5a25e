//! The board of asterisks that programming courses draw, with player 1 on top.

use super::{Picture, markers};
use crate::rules::{Pit, Player};
use crate::support::english;
use crate::support::printable::{Align, fit};

const CELL_WIDTH: usize = 6;
const CELL_HEIGHT: usize = 5;

pub fn draw(picture: Picture<'_>) -> Vec<String> {
    let (rules, geometry) = (picture.rules, picture.rules.geometry());
    let left = |text: &str| fit(text, CELL_WIDTH, Align::Left);
    let right = |text: &str| fit(text, CELL_WIDTH, Align::Right);
    let (pit_word, seeds_word) =
        (english::capitalised(&rules.text.pit.one), english::capitalised(&rules.text.seed.many));

    let cell = |pit: Pit| -> [String; CELL_HEIGHT] {
        let (count, marker) = (markers::count(picture, pit), markers::after_count(picture, pit));
        [
            left(&pit_word),
            right(&picture.label(pit)),
            left(&seeds_word),
            right(&count),
            right(&marker),
        ]
    };
    let row = |player: Player| {
        let mut cells: Vec<_> = geometry.home_pits(player).map(cell).collect();
        if (player == Player::FIRST) != rules.sowing.is_clockwise {
            cells.reverse();
        }
        (0..CELL_HEIGHT).map(move |line| {
            format!(
                "*{}*",
                cells.iter().map(|cell| cell[line].as_str()).collect::<Vec<_>>().join("*")
            )
        })
    };
    let store = |player: Player, line: usize| match line {
        3 => left(&picture.names[player]),
        7 => left(&seeds_word),
        8 => left(&picture.position.score(player).to_string()),
        _ => left(""),
    };

    let inner_width = geometry.columns * (CELL_WIDTH + 1) + 1;
    let border = "*".repeat(inner_width + 2 * (CELL_WIDTH + 1));
    let right_store = if rules.sowing.is_clockwise { Player::FIRST } else { Player::SECOND };
    let inside =
        row(Player::FIRST).chain(["*".repeat(inner_width)]).chain(row(Player::SECOND)).enumerate();
    let framed = inside.map(|(line, pits)| {
        format!("*{}{pits}{}*", store(right_store.other(), line), store(right_store, line))
    });
    [border.clone()].into_iter().chain(framed).chain([border]).collect()
}
