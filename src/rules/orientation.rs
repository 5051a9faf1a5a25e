//! Which way up and round a board is drawn.

use super::shape::Shape;
use super::{Pit, Player, Rules, Style};

impl Rules {
    /// The seat from which `persons` see the board, if there is just one of them. A board of
    /// asterisks stays as its course draws it.
    pub fn own_seat(&self, persons: &[Player]) -> Option<Player> {
        match persons {
            &[person] if !self.is_turned() => Some(person),
            _ => None,
        }
    }

    /// Whether the board is turned half round, with player 1 on top.
    pub(crate) fn is_turned(&self) -> bool {
        self.board.style == Style::Asterisks
    }

    /// Whether left and right change places, as they do for the numbers to run clockwise.
    /// A layout lies as its author drew it.
    pub(crate) fn is_mirrored(&self) -> bool {
        (self.sowing.is_clockwise && self.geometry().shape != Shape::Drawn) != self.is_turned()
    }

    pub(crate) fn drawn_row(&self, pit: Pit) -> usize {
        let (row, rows) = (self.geometry().row(pit), self.geometry().rows);
        if self.is_turned() { rows - 1 - row } else { row }
    }

    pub(crate) fn drawn_column(&self, pit: Pit) -> usize {
        let (column, columns) = (self.geometry().column(pit), self.geometry().columns);
        if self.is_mirrored() { columns - 1 - column } else { column }
    }
}
