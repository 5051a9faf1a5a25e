//! What a player keeps from one move's search for the next.

use std::fmt;

use super::table::Table;
use crate::game::{Game, Variant};
use crate::rules::Player;

/// An entry's age and effort share a byte.
const MOST_SEARCHES: u8 = 200;

/// Blank until its first search.
#[derive(Default)]
pub struct Notebook(Option<Notes>);

/// A transposition table, and the searches that its entries hold for.
pub struct Notes {
    pub table: Table,
    /// The searches that have used it before this one.
    pub age: u8,
    /// How deep the last of them went.
    pub depth: u32,
    variant: Variant,
    /// Values are the mover's, and are on another scale while sides can be swapped.
    view: (Player, bool),
}

impl Notebook {
    /// The notes for a search of `game`: the earlier ones, if they still hold.
    pub(super) fn open(&mut self, game: &Game, memory: usize) -> &mut Notes {
        let view = (game.state().mover(), game.state().may_swap);
        let kept = self.0.take().filter(|notes| {
            std::ptr::eq(notes.variant.rules(), game.rules())
                && notes.view == view
                && notes.age < MOST_SEARCHES
                && notes.table.bytes() <= memory
        });
        self.0.insert(match kept {
            Some(notes) => Notes { age: notes.age + 1, ..notes },
            None => Notes {
                table: Table::starting_small(memory),
                age: 0,
                depth: 0,
                variant: game.variant().clone(),
                view,
            },
        })
    }

    pub(super) fn bytes(&self) -> usize {
        self.0.as_ref().map_or(0, |notes| notes.table.bytes())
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn notes_are_kept_only_for_the_same_rules_seat_and_memory() {
        let start = || Variant::builtin("oware").unwrap().start().unwrap();
        let (mut game, mut notebook) = (start(), Notebook::default());
        assert_eq!(notebook.open(&game, 1 << 20).age, 0);
        game.play("A").unwrap();
        game.play("a").unwrap();
        assert_eq!(notebook.open(&game, 1 << 20).age, 1);
        assert_eq!(notebook.open(&game, 1 << 10).age, 0);
        assert!(notebook.bytes() <= 1 << 10);

        game.undo();
        assert_eq!(notebook.open(&game, 1 << 20).age, 0);
        let mut of_other_rules = start();
        of_other_rules.play("A").unwrap();
        assert_eq!(notebook.open(&of_other_rules, 1 << 20).age, 0);
    }
}
