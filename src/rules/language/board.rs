//! `[board]`: the pits, the seeds and how they are drawn.

use schemars::JsonSchema;
use serde::Deserialize;

use super::Checker;
use super::labels::Labels;
use super::layout::{self, Pairs, ShapeKey};
use super::owners::{self, Owned};
use super::seeds::{ByPlayer, Seeds};
use super::values::PitList;
use crate::rules::geometry::Geometry;
use crate::rules::pit_set::{PitSet, Pits};
use crate::rules::shape::{self, Shape, Spot};
use crate::rules::{Player, limits};
use crate::support::english;

#[derive(Deserialize, JsonSchema, Default)]
#[serde(deny_unknown_fields, default)]
pub struct BoardKeys {
    /// The number of players, from 1 to 8. Default: 2.
    #[schemars(range(min = 1, max = limits::PLAYERS))]
    players: Option<i64>,
    /// Whether the pits lie in "rows" (the default) or in a "ring".
    shape: ShapeKey,
    /// The rows of pits. With an odd number, each of two players has half of the middle row.
    /// Default: one a player.
    #[schemars(range(min = 1, max = limits::ROWS))]
    rows: Option<i64>,
    /// The pits in each row, or in the ring.
    #[schemars(range(min = 1, max = limits::PITS))]
    pits: Option<i64>,
    /// A picture of any other board: each pit's number where it lies, and `.` for no pit.
    layout: Option<String>,
    /// Whether the pits are shared into equal sides, from which each player counts. Default: true,
    /// but not on a ring, nor where `rows` is given for other than two players.
    sides: Option<bool>,
    /// Pairs of pits that face each other though no column joins them, numbered as player 1 does.
    facing: Option<Pairs>,
    /// The seeds in each pit at the start: a number, a list by pit of a side or of the board, or
    /// one list a player.
    seeds: Option<Seeds>,
    /// Pits that start empty, whatever `seeds` says.
    empty: Option<PitList>,
    /// Spreads the usual seeds at random, the same way on every side.
    random_start: bool,
    /// The seeds that each player starts with off the board, for `move.kind` or a script to bring
    /// in: a number, or one a player.
    reserve: Option<ByPlayer>,
    /// The seeds that each player starts with in their store: a number, or one a player.
    score: Option<ByPlayer>,
    /// The pits that each player owns, by numbers from their own seat that may go on into the next
    /// side, or the "left-half" of the board as they see it. With one list a player, a pit in no
    /// list is neutral and a pit in several is shared. Default: their own side, or without sides all.
    owned: Option<Owned>,
    /// Pits that nobody owns. They are sown, but never played, relayed from or swept.
    neutral: Option<PitList>,
    /// Pits that start with a big stone, which stays put until its pit is captured.
    stones: Option<PitList>,
    /// What a big stone scores. Default: 10.
    #[schemars(range(min = 1, max = limits::SEEDS))]
    stone_worth: Option<i64>,
    /// Pits that start each round marked. Conditions and scripts read the marks.
    marked: Option<PitList>,
    /// How pits are named in moves and drawings. Default: "numbers".
    labels: Labels,
    /// The board is drawn whole, with the players below it, as one without sides always is.
    shared: bool,
    /// How the board is drawn. Default: "grid".
    style: Style,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Style {
    /// A compact grid with player 1 at the bottom.
    #[default]
    Grid,
    /// Large boxes of asterisks, for two rows. Every view then has player 1 on top.
    Asterisks,
}

#[derive(Clone, Debug)]
pub struct Board {
    pub geometry: Geometry,
    /// The starting seeds, by pit.
    pub seeds: Vec<u32>,
    pub random_start: bool,
    /// By player.
    pub reserves: Vec<u16>,
    pub scores: Vec<u16>,
    /// The pits that each player starts with.
    pub owned: Vec<Pits>,
    pub neutral: Pits,
    pub stones: Pits,
    pub stone_worth: u32,
    pub marked: Pits,
    pub labels: Labels,
    pub is_shared: bool,
    pub style: Style,
}

impl Board {
    /// Whether some player starts with pits on another's side.
    pub fn has_outposts(&self) -> bool {
        let is_away = |(player, owned): (Player, &Pits)| {
            owned.pits().any(|pit| self.geometry.home(pit) != player)
        };
        Player::enumerate(&self.owned).any(is_away)
    }

    /// The pits that start with several owners.
    pub fn shared_pits(&self) -> Pits {
        let (mut once, mut twice) = (Pits::default(), Pits::default());
        for &owned in &self.owned {
            twice |= once & owned;
            once |= owned;
        }
        twice
    }

    /// Whether there are several players, and all own the same pits.
    pub fn is_common(&self) -> bool {
        self.owned.len() > 1
            && self.owned.iter().all(|&pits| pits == self.owned[0] && !pits.is_empty())
    }

    pub fn has_reserve(&self) -> bool {
        self.reserves.iter().any(|&seeds| seeds > 0)
    }

    /// All the game's seeds: in pits, reserves and stores, and big stones at their worth.
    pub fn total_seeds(&self) -> u32 {
        self.seeds.iter().sum::<u32>()
            + self.reserves.iter().chain(&self.scores).copied().map(u32::from).sum::<u32>()
            + self.stones.len() * self.stone_worth
    }
}

impl BoardKeys {
    pub fn check(self, checker: &mut Checker<'_>) -> Board {
        let geometry = self.geometry(checker);
        let stone_worth = checker.number("board.stone_worth", self.stone_worth, 1..=limits::SEEDS);
        if self.seeds.is_none() {
            checker.missing("board.seeds", "write `seeds = 4` under `[board]`".to_owned());
        }
        // The other tables can still be checked against a stand-in, for what is wrong on any board.
        let geometry = geometry.unwrap_or_else(|| {
            checker.in_doubt.push(String::new());
            Geometry::new(2, 2, 1)
        });

        let mut seeds = Seeds::by_pit(self.seeds.as_ref(), checker, &geometry);
        let empty = checker.pits("board.empty", self.empty.as_ref(), &geometry).unwrap_or_default();
        for pit in empty.pits() {
            seeds[pit] = 0;
        }
        let neutral =
            checker.pits("board.neutral", self.neutral.as_ref(), &geometry).unwrap_or_default();
        let mut owned = owners::check(self.owned.as_ref(), checker, &geometry);
        let neutral = owned.iter().fold(geometry.all(), |rest, &pits| rest & !pits) | neutral;
        owned.iter_mut().for_each(|pits| *pits &= !neutral);
        let board = Board {
            seeds,
            random_start: self.random_start,
            reserves: ByPlayer::check(self.reserve.as_ref(), "board.reserve", checker, &geometry),
            scores: ByPlayer::check(self.score.as_ref(), "board.score", checker, &geometry),
            owned,
            neutral,
            stones: checker
                .pits("board.stones", self.stones.as_ref(), &geometry)
                .unwrap_or_default(),
            stone_worth: stone_worth.unwrap_or(10),
            marked: checker
                .pits("board.marked", self.marked.as_ref(), &geometry)
                .unwrap_or_default(),
            labels: self.labels,
            is_shared: self.shared || !geometry.has_sides(),
            style: self.style,
            geometry,
        };
        checker.is_board_common = board.is_common();
        self.check_together(checker, &board);
        board
    }

    fn geometry(&self, checker: &mut Checker<'_>) -> Option<Geometry> {
        let players =
            checker.number("board.players", self.players.or(Some(2)), 1..=limits::PLAYERS);
        let (shape, spots) = match &self.layout {
            Some(picture) => {
                for key in ["board.shape", "board.rows", "board.pits"] {
                    let message = format!("`{key}` does nothing, for `board.layout` has the pits");
                    if checker.is_set(key) {
                        checker.conflict(key, "board.layout", message);
                    }
                }
                (Shape::Drawn, layout::read(picture, checker)?)
            }
            None => self.regular_shape(checker, players)?,
        };
        let players = players?;
        let is_usual = matches!(shape, Shape::Rows | Shape::Drawn);
        let has_sides = players == 1 || self.sides.unwrap_or(is_usual);
        checker.needs(
            self.sides.is_some() && players == 1,
            "board.sides",
            "board.players",
            "an enemy",
        );
        if has_sides && !spots.len().is_multiple_of(players) {
            let (key, other, message) = if shape == Shape::Rows {
                (
                    "board.pits",
                    "board.rows",
                    "a shared middle row needs an even number of pits".into(),
                )
            } else {
                let pits = english::counted(spots.len(), "pit");
                let cause = format!("{pits} cannot be shared into {players} equal sides");
                let key = if self.sides.is_some() { "board.sides" } else { "board.layout" };
                (key, "board.players", cause + "; write `board.sides = false`")
            };
            checker.conflict(key, other, message);
            return None;
        }
        let mut geometry = match shape {
            Shape::Rows => {
                let rows = spots.iter().map(|(row, _)| row + 1).max()?;
                Geometry::new(players, rows, spots.len() / rows)
            }
            _ => Geometry::shaped(shape, &spots, players, has_sides),
        };
        self.facing.iter().for_each(|pairs| pairs.apply(checker, &mut geometry));
        Some(geometry)
    }

    /// A ring or full rows, before they are shared into sides.
    fn regular_shape(
        &self,
        checker: &mut Checker<'_>,
        players: Option<usize>,
    ) -> Option<(Shape, Vec<Spot>)> {
        if self.pits.is_none() {
            checker.missing(
                "board.pits",
                "write `pits = 6` under `[board]`, or `extends = \"kalah\"` at the top".to_owned(),
            );
        }
        let rows = checker.number("board.rows", self.rows.or(Some(2)), 1..=limits::ROWS);
        let columns = checker.number("board.pits", self.pits, 1..=limits::PITS);
        let (players, columns) = (players?, columns?);
        if self.shape == ShapeKey::Ring {
            checker.needs(self.rows.is_some(), "board.rows", "board.shape", "a board of rows");
            return Some((Shape::Ring, shape::ring(columns)));
        }
        let rows = if self.rows.is_some() { rows? } else { players };
        let pits = rows * columns;
        if pits > limits::PITS {
            let message =
                format!("the board has {pits} pits, more than the limit of {}", limits::PITS);
            checker.refuse("board.pits", message, None);
            return None;
        }
        let is_seated = self.sides != Some(false) && (players == 2 || self.rows.is_none());
        Some((if is_seated { Shape::Rows } else { Shape::Snake }, shape::snake(rows, columns)))
    }

    fn check_together(&self, checker: &mut Checker<'_>, board: &Board) {
        let geometry = &board.geometry;
        match board.total_seeds() {
            0 => checker.refuse("board.seeds", "the board has no seeds", None),
            total if total > limits::SEEDS => {
                let [total, most] = [total, limits::SEEDS].map(english::thousands);
                checker.refuse(
                    "board.seeds",
                    format!("the game has {total} seeds, more than the limit of {most}"),
                    None,
                );
            }
            _ => {}
        }
        let sides_differ =
            board.seeds.chunks(geometry.each).any(|side| side != &board.seeds[..geometry.each]);
        checker.needs(
            board.random_start && sides_differ,
            "board.random_start",
            "board.seeds",
            "the same seeds on every side",
        );
        checker.needs(
            board.random_start && matches!(self.owned, Some(Owned::ByPlayer(_))),
            "board.random_start",
            "board.owned",
            "the same pits from every seat, not one list a player",
        );
        for (key, is_in_use) in
            [("board.shared", self.shared), ("board.labels", board.labels == Labels::WithStores)]
        {
            checker.needs(
                is_in_use && !geometry.has_sides(),
                key,
                "board.sides",
                "a board with sides",
            );
        }
        checker.needs(
            self.stone_worth.is_some() && self.stones.is_none(),
            "board.stone_worth",
            "board.stones",
            "`board.stones`",
        );
        checker.needs(
            self.marked.is_some() && !checker.reads_marks(),
            "board.marked",
            "script",
            "a script or a condition that reads the marks",
        );
        checker.needs(
            self.shared && self.style != Style::Grid,
            "board.shared",
            "board.style",
            "the grid style",
        );
        if board.neutral == geometry.all() {
            checker.conflict(
                "board.neutral",
                "board.pits",
                "every pit is neutral, so nobody can move",
            );
        }
        if board.labels == Labels::Letters && geometry.players > 2 && geometry.has_sides() {
            checker.conflict(
                "board.labels",
                "board.players",
                "letters can label at most two players' pits",
            );
        }
        if board.style == Style::Asterisks && !geometry.is_two_player(2) {
            let other = match geometry.shape {
                _ if geometry.players != 2 => "board.players",
                Shape::Rows => "board.rows",
                Shape::Snake => "board.sides",
                Shape::Ring => "board.shape",
                Shape::Drawn => "board.layout",
            };
            checker.conflict(
                "board.style",
                other,
                "the asterisks style draws two rows for two players",
            );
        }
    }
}
