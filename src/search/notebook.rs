//! What a player keeps from one move's search for the next.

use std::fmt;

use super::table::Table;
use crate::game::{Game, Variant};
use crate::rules::Player;

/// An entry's age and effort share a byte.
const MOST_SEARCHES: u8 = 200;

/// A transposition table, and the searches that its entries hold for.
#[derive(Default)]
pub struct Notebook {
    subject: Option<(Variant, Player, bool)>,
    table: Option<Table>,
    searches: u8,
}

impl Notebook {
    /// The table for a search of `game`, and the number of searches that have used it before.
    pub(super) fn open(&mut self, game: &Game, memory: usize) -> (&mut Table, u8) {
        // Values are the mover's, and are on another scale while sides can be swapped.
        let (player, may_swap) = (game.state().mover(), game.state().may_swap);
        let is_apt = self.subject.as_ref().is_some_and(|(variant, seat, could_swap)| {
            std::ptr::eq(variant.rules(), game.rules())
                && (*seat, *could_swap) == (player, may_swap)
        });
        if is_apt && self.searches < MOST_SEARCHES && self.bytes() <= memory {
            self.searches += 1;
        } else {
            let subject = Some((game.variant().clone(), player, may_swap));
            *self = Self { subject, ..Self::default() };
        }
        (self.table.get_or_insert_with(|| Table::starting_small(memory)), self.searches)
    }

    pub(super) fn bytes(&self) -> usize {
        self.table.as_ref().map_or(0, Table::bytes)
    }
}

/// A copy starts blank: the table only saves time.
impl Clone for Notebook {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl fmt::Debug for Notebook {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Notebook").field("bytes", &self.bytes()).finish()
    }
}
