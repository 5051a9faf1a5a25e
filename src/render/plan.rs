//! Where the pits, stores and names go in a picture of any board, whatever draws it.

use std::ops::Range;

use super::Picture;
use crate::rules::shape::Shape;
use crate::rules::{Pit, Player, Rules};

pub struct Plan {
    /// From the top, and in each row from the left.
    pub rows: Vec<Vec<Option<Pit>>>,
    pub columns: usize,
    pub banks: Vec<Bank>,
    /// The players whose names go above the whole board, and below it.
    pub above: Vec<Player>,
    pub below: Vec<Player>,
    shape: Shape,
    /// The edge of a ring that is a pit shorter than the other.
    short_row: Option<usize>,
    /// The index of player 2's first pit, where only its label tells whose a middle pit is.
    far_side: Option<usize>,
    /// Whether it is turned half round for the seat from which it is seen.
    pub is_turned_round: bool,
}

/// Rows that lie together, between one pair of stores.
pub struct Bank {
    pub rows: Range<usize>,
    /// The player whose store is at the left end, and at the right.
    pub stores: [Option<Player>; 2],
    /// The player who has this bank alone, and whose name goes with it.
    pub player: Option<Player>,
}

impl Plan {
    pub fn of(picture: Picture<'_>) -> Self {
        let (geometry, is_mirrored) = (picture.rules.geometry(), picture.rules.is_mirrored());
        let (players, columns) = (geometry.players, geometry.columns);
        let mut rows = vec![vec![None; columns]; geometry.rows];
        for pit in geometry.pits() {
            rows[picture.rules.drawn_row(pit)][picture.rules.drawn_column(pit)] = Some(pit);
        }
        let shape = geometry.shape;
        let has_short_top = shape == Shape::Ring && geometry.total % 2 == 1 && geometry.total > 3;
        if has_short_top && is_mirrored {
            rows[0].rotate_left(1);
        }
        let stores = |left, right| match (picture.shows_scores(), is_mirrored) {
            (false, _) => [None; 2],
            (true, false) => [left, right],
            (true, true) => [right, left],
        };
        let whole = |stores| vec![Bank { rows: 0..geometry.rows, stores, player: None }];
        let (banks, mut above, mut below) = match players {
            _ if picture.rules.board.is_shared => {
                (whole([None; 2]), vec![], geometry.seats().collect())
            }
            1 => (whole(stores(None, Some(Player::FIRST))), vec![], vec![Player::FIRST]),
            2 if shape == Shape::Drawn && depth(picture.rules, Player::FIRST) < 0 => (
                whole(stores(Some(Player::FIRST), Some(Player::SECOND))),
                vec![Player::FIRST],
                vec![Player::SECOND],
            ),
            2 => (
                whole(stores(Some(Player::SECOND), Some(Player::FIRST))),
                vec![Player::SECOND],
                vec![Player::FIRST],
            ),
            _ if shape == Shape::Rows => {
                let bank = |player: Player| Bank {
                    rows: player.index()..player.index() + 1,
                    stores: stores(None, Some(player)),
                    player: Some(player),
                };
                (geometry.seats().map(bank).collect(), vec![], vec![])
            }
            _ => (whole([None; 2]), vec![], geometry.seats().collect()),
        };
        if picture.rules.is_turned() {
            std::mem::swap(&mut above, &mut below);
        }
        let far_side = (shape != Shape::Rows && players == 2 && geometry.shows_its_sides())
            .then_some(geometry.each);
        let short_row = has_short_top.then_some(0);
        Self {
            rows,
            columns,
            banks,
            above,
            below,
            shape,
            short_row,
            far_side,
            is_turned_round: false,
        }
    }

    /// The board from the seat of `player`, whose side is then at the bottom.
    pub fn seen_by(picture: Picture<'_>, player: Player) -> Self {
        let mut plan = Self::of(picture);
        if plan.banks.len() > 1 {
            // The rows keep their order round the table.
            plan.rows.rotate_left(player.index() + 1);
            plan.banks.rotate_left(player.index() + 1);
            for (row, bank) in plan.banks.iter_mut().enumerate() {
                bank.rows = row..row + 1;
            }
        } else if !picture.rules.board.is_shared && picture.rules.players() > 1 {
            let (depth, is_above) = (depth(picture.rules, player), plan.above.contains(&player));
            if depth < 0 || (depth == 0 && is_above) {
                plan.turn_round();
            }
            if is_above {
                std::mem::swap(&mut plan.above, &mut plan.below);
            }
        }
        plan
    }

    fn turn_round(&mut self) {
        self.rows.reverse();
        self.rows.iter_mut().for_each(|row| row.reverse());
        self.banks[0].stores.reverse();
        self.is_turned_round = true;
        if let Some(row) = &mut self.short_row {
            *row = self.rows.len() - 1;
            self.rows[*row].rotate_left(1);
        }
    }

    /// Labels go on the side of the player who sits nearer.
    pub fn is_labelled_above(&self, bank: &Bank, row: usize, pit: Pit) -> bool {
        match self.far_side {
            Some(first) => (pit.index() >= first) != self.is_turned_round,
            None => row - bank.rows.start < bank.rows.len() / 2,
        }
    }

    /// How far right of its columns the row is drawn, where each is `width` wide.
    pub fn indent(&self, row: usize, width: usize) -> usize {
        if self.short_row == Some(row) { width / 2 } else { 0 }
    }

    /// Whether two players have several rows each, so that a line between them helps.
    pub fn has_halves(&self) -> bool {
        self.shape == Shape::Rows
            && !self.above.is_empty()
            && self.rows.len() > 2
            && self.rows.len().is_multiple_of(2)
    }

    /// The pit's row and column, as drawn.
    pub fn place(&self, pit: Pit) -> Option<(usize, usize)> {
        self.rows
            .iter()
            .enumerate()
            .find_map(|(row, pits)| Some((row, pits.iter().position(|&other| other == Some(pit))?)))
    }
}

/// Positive if the player's pits lie mostly in the board's lower half, negative if in its upper.
fn depth(rules: &Rules, player: Player) -> isize {
    let last = rules.geometry().rows as isize - 1;
    rules.geometry().home_pits(player).map(|pit| 2 * rules.drawn_row(pit) as isize - last).sum()
}
