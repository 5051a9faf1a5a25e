//! `board.shape`, `board.layout` and `board.facing`: boards that are not plain rows.

use schemars::JsonSchema;
use serde::Deserialize;

use super::Checker;
use super::values::{Loose, loose_schema, number_schema};
use crate::rules::geometry::Geometry;
use crate::rules::shape::Spot;
use crate::rules::{Player, limits};
use crate::support::{english, printable};

/// The most rows, and the most columns, in a picture.
const LARGEST: usize = 64;

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum ShapeKey {
    /// Straight rows, with `board.pits` in each.
    #[default]
    Rows,
    /// One ring, of `board.pits` in all.
    Ring,
}

/// Where the picture puts each pit.
pub fn read(picture: &str, checker: &mut Checker<'_>) -> Option<Vec<Spot>> {
    let help = "write each pit's number once, from 1 up, and `.` where a row has no pit";
    spots(picture)
        .map_err(|cause| {
            checker.refuse("board.layout", format!("`board.layout` {cause}"), help.to_owned())
        })
        .ok()
}

fn spots(picture: &str) -> Result<Vec<Spot>, String> {
    let rows: Vec<Vec<&str>> = picture
        .lines()
        .map(|line| line.split_whitespace().collect::<Vec<_>>())
        .filter(|row| !row.is_empty())
        .collect();
    let columns = rows.first().map_or(0, Vec::len);
    if rows.len().max(columns) > LARGEST {
        return Err(format!("has more rows or columns than the limit of {LARGEST}"));
    }
    let mut spots: Vec<Option<Spot>> = Vec::new();
    for (row, items) in rows.iter().enumerate() {
        if items.len() != columns {
            let found = english::counted(items.len(), "column");
            return Err(format!("has {found} in row {}, but {columns} in row 1", row + 1));
        }
        for (column, item) in items.iter().enumerate().filter(|(_, item)| **item != ".") {
            let number = item.parse().ok().filter(|number| (1..=limits::PITS).contains(number));
            let number: usize = number.ok_or_else(|| {
                format!(
                    "has `{}` in row {}, which is no number from 1 to the limit of {}",
                    printable::excerpt(item),
                    row + 1,
                    limits::PITS
                )
            })?;
            spots.resize(spots.len().max(number), None);
            if spots[number - 1].replace((row, column)).is_some() {
                return Err(format!("has pit {number} twice"));
            }
        }
    }
    let found: Vec<Spot> = spots.iter().map_while(|&spot| spot).collect();
    if found.is_empty() || found.len() < spots.len() {
        return Err(format!("has no pit {}", found.len() + 1));
    }
    // A margin of dots is no part of the board.
    let (top, left) =
        found.iter().fold(found[0], |(top, left), &(row, column)| (top.min(row), left.min(column)));
    Ok(found.into_iter().map(|(row, column)| (row - top, column - left)).collect())
}

/// Pits that face each other, by their numbers on the whole board.
#[derive(Deserialize)]
#[serde(try_from = "Loose")]
pub struct Pairs(Vec<[i64; 2]>);

impl TryFrom<Loose> for Pairs {
    type Error = String;

    fn try_from(loose: Loose) -> Result<Self, String> {
        let wrong =
            || "these are not pairs of pits\nwrite them as in `[[1, 4], [2, 5]]`".to_owned();
        let pair = |numbers: Vec<i64>| <[i64; 2]>::try_from(numbers).map_err(|_| wrong());
        loose.into_lists_of_pits()?.into_iter().map(pair).collect::<Result<_, _>>().map(Self)
    }
}

loose_schema!(Pairs, {
    "type": "array",
    "minItems": 1,
    "items": {"type": "array", "minItems": 1, "items": number_schema(1, limits::PITS)},
});

impl Pairs {
    pub fn apply(&self, checker: &mut Checker<'_>, geometry: &mut Geometry) {
        let mut changes = false;
        match geometry.pits_from(Player::FIRST, self.0.as_flattened(), "names") {
            Ok(pits) => {
                pits.chunks(2).for_each(|pair| changes |= geometry.pair([pair[0], pair[1]]));
                let what = "pits that do not face each other already";
                checker.needs(!changes, "board.facing", "board.pits", what);
            }
            Err(cause) => {
                checker.conflict("board.facing", "board.pits", format!("`board.facing` {cause}"));
            }
        }
    }
}
