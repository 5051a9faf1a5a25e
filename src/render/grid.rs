//! The usual board: a grid with player 1 at the bottom.

use std::ops::Range;

use super::plan::Plan;
use super::{PAGE_WIDTH, Picture, bowls, markers, values};
use crate::rules::shape::Shape;
use crate::rules::{Pit, Player, Stores};
use crate::support::printable::{self, Align, fit};

const NAME_WIDTH: usize = 40;

struct Grid<'a> {
    picture: Picture<'a>,
    count_width: usize,
    marker_width: usize,
    store_width: usize,
}

/// One or two rows in one frame, with the player whose store is drawn at each end.
struct Block {
    rows: Range<usize>,
    stores: [Option<Player>; 2],
}

pub fn draw(picture: Picture<'_>) -> Vec<String> {
    let grid = Grid::new(picture);
    let (geometry, sowing) = (picture.rules.geometry(), &picture.rules.sowing);
    let stores =
        |left: Option<Player>, right: Option<Player>| match (sowing.stores, sowing.is_clockwise) {
            (Stores::None, _) => [None; 2],
            (_, false) => [left, right],
            (_, true) => [right, left],
        };
    let mut lines = Vec::new();
    if bowls::are_used(picture) {
        let plan = Plan::of(picture);
        lines.extend(plan.above.iter().map(|&player| grid.player_line(player)));
        lines.extend(bowls::draw(picture, &plan));
        lines.extend(plan.below.iter().map(|&player| grid.player_line(player)));
        return lines;
    }
    if picture.rules.board.is_shared || geometry.shape == Shape::Snake {
        let height = if geometry.rows == 2 { 2 } else { 1 };
        for top in (0..geometry.rows).step_by(height) {
            lines.extend(grid.block(&Block { rows: top..top + height, stores: [None; 2] }));
        }
        lines.extend(geometry.seats().map(|player| grid.player_line(player)));
        return lines;
    }
    if geometry.players != 2 {
        for player in geometry.seats() {
            lines.push(grid.player_line(player));
            lines.extend(grid.block(&Block {
                rows: player.index()..player.index() + 1,
                stores: stores(None, Some(player)),
            }));
        }
        return lines;
    }

    lines.push(grid.player_line(Player::SECOND));
    let height = if geometry.rows == 2 || geometry.rows == 4 { 2 } else { 1 };
    for top in (0..geometry.rows).step_by(height) {
        let stores = if geometry.rows == 2 {
            stores(Some(Player::SECOND), Some(Player::FIRST))
        } else {
            [None; 2]
        };
        lines.extend(grid.block(&Block { rows: top..top + height, stores }));
    }
    lines.push(grid.player_line(Player::FIRST));
    lines
}

impl<'a> Grid<'a> {
    fn new(picture: Picture<'a>) -> Self {
        let pits = picture.rules.geometry().pits();
        let widest = |text: &dyn Fn(Pit) -> String| {
            pits.clone().map(|pit| text(pit).len()).max().unwrap_or(0)
        };
        let scores =
            picture.rules.seats().map(|player| picture.position.score(player).to_string().len());
        let marker_width = widest(&|pit| markers::after_count(picture, pit));
        Self {
            picture,
            count_width: widest(&|pit| markers::count(picture, pit))
                .max(widest(&|pit| picture.label(pit)))
                .max(values::width(picture).saturating_sub(marker_width))
                .max(2),
            marker_width,
            store_width: scores.max().unwrap_or(0).max(2),
        }
    }

    fn player_line(&self, player: Player) -> String {
        let Picture { rules, position, names } = self.picture;
        let mut facts = Vec::new();
        if self.picture.shows_scores() {
            facts.push(position.score(player).to_string());
        }
        let reserve = position.side(player).reserve;
        if rules.seats().any(|player| position.side(player).reserve > 0) {
            facts.push(format!("{reserve} in reserve"));
        }
        let name = printable::shortened(&names[player], NAME_WIDTH);
        if facts.is_empty() { name } else { format!("{name}: {}", facts.join(", ")) }
    }

    /// The block, cut into bands one above the other if it is wider than the page.
    fn block(&self, block: &Block) -> Vec<String> {
        let columns = self.picture.rules.geometry().columns;
        let cell = self.count_width + self.marker_width + 3;
        let room = PAGE_WIDTH - 1 - block.stores.iter().flatten().count() * (self.store_width + 3);
        if columns * cell <= room {
            return self.band(block, 0..columns);
        }
        let bands = columns.div_ceil((room - " ...".len()) / cell);
        let width = columns.div_ceil(bands);
        (0..columns)
            .step_by(width)
            .flat_map(|first| self.band(block, first..columns.min(first + width)))
            .collect()
    }

    fn band(&self, block: &Block, columns: Range<usize>) -> Vec<String> {
        let (picture, geometry) = (self.picture, self.picture.rules.geometry());
        let is_last = columns.end == geometry.columns;
        let ends =
            [block.stores[0].filter(|_| columns.start == 0), block.stores[1].filter(|_| is_last)];
        let pits = |row: usize| -> Vec<Pit> {
            let mirrored = |column: usize| {
                if picture.rules.sowing.is_clockwise {
                    geometry.columns - 1 - column
                } else {
                    column
                }
            };
            columns.clone().filter_map(|column| geometry.pit_at(row, mirrored(column))).collect()
        };
        let cell = |count: &str, marker: &str| {
            format!(
                " {}{} ",
                fit(count, self.count_width, Align::Right),
                fit(marker, self.marker_width, Align::Left)
            )
        };
        let store = |text: &str| format!(" {} ", fit(text, self.store_width, Align::Right));
        let score = |player: Player| store(&picture.position.score(player).to_string());
        // A line is its cells between `joint`s, and a store at either end with its outer `wall`.
        let line = |cells: Vec<String>, joint: &str, wall: &str, end: &dyn Fn(Player) -> String| {
            let left = ends[0].map(|player| format!("{wall}{}", end(player))).unwrap_or_default();
            let right = ends[1].map(|player| format!("{}{wall}", end(player))).unwrap_or_default();
            format!("{left}{joint}{}{joint}{right}", cells.join(joint))
        };
        let dashes = || vec!["-".repeat(cell("", "").len()); columns.len()];
        let border = line(dashes(), "+", "+", &|_| "-".repeat(self.store_width + 2));
        let labels = |row: usize| {
            let store_label = |player: Player| {
                store(&picture.rules.board.labels.store(geometry, player).unwrap_or_default())
            };
            line(
                pits(row).into_iter().map(|pit| cell(&picture.label(pit), "")).collect(),
                " ",
                " ",
                &store_label,
            )
        };
        let counts = |row: usize, end: &dyn Fn(Player) -> String| {
            let cells = pits(row).into_iter().map(|pit| {
                cell(&markers::count(picture, pit), &markers::after_count(picture, pit))
            });
            let counts = line(cells.collect(), "|", "|", end) + if is_last { "" } else { " ..." };
            let width = self.count_width + self.marker_width;
            let symbols = values::across(picture, &pits(row)).into_iter().map(|parts| {
                let cells = parts.iter().map(|part| format!(" {part:>width$} ")).collect();
                format!("\n{}", line(cells, "|", "|", &|_| store("")))
            });
            counts + symbols.collect::<String>().as_str()
        };

        let top = block.rows.start;
        if block.rows.len() == 1 {
            // A lone row's store looks like one more pit, unless it is named.
            let name = &picture.rules.text.store.one;
            let named = if ends[1].is_some() {
                format!("{}  {name}", labels(top).trim_end())
            } else {
                labels(top)
            };
            return vec![named, border.clone(), counts(top, &score), border];
        }
        let (blank, middle) = (|_| store(""), line(dashes(), "+", "|", &score));
        vec![
            labels(top),
            border.clone(),
            counts(top, &blank),
            middle,
            counts(top + 1, &blank),
            border,
            labels(top + 1),
        ]
    }
}
