//! Looks back at a game's moves and positions, and goes back to them.

use super::Game;
use crate::engine::Position;
use crate::notation::moves;
use crate::rules::Player;

impl Game {
    pub(crate) fn moves_played(&self) -> usize {
        self.past.moves().len()
    }

    pub(crate) fn moves_in_round(&self) -> u32 {
        self.history.moves_in_round()
    }

    /// The names of the moves played, but for the first `moves`.
    pub(crate) fn move_names(&self, moves: usize) -> impl Iterator<Item = String> {
        self.past.moves()[moves..].iter().map(|played| {
            moves::name_by(self.rules(), played.mover, played.chosen, played.is_two_way)
        })
    }

    /// The position before the first move.
    pub(crate) fn start(&self) -> &Position {
        self.past.start()
    }

    /// Whose turn it was after the first `moves` moves.
    pub(crate) fn mover_after(&self, moves: usize) -> Player {
        self.past.moves().get(moves).map_or(self.past.present().mover(), |played| played.mover)
    }

    /// The position after the first `moves` moves, and after each later one.
    pub(crate) fn positions(&self, moves: usize) -> impl Iterator<Item = Position> {
        self.past.positions(self.variant.muted_engine(), moves)
    }

    /// Takes back all but the first `moves` moves.
    pub(crate) fn rewind(&mut self, moves: usize) {
        if moves < self.moves_played() {
            (moves..self.moves_played()).for_each(|_| self.history.undo());
            self.past.truncate(&self.variant.muted_engine(), moves);
            self.resigned = None;
        }
    }

    /// The game as it stood after its first `moves` moves.
    pub(crate) fn rewound(&self, moves: usize) -> Self {
        if moves == 0 && self.moves_played() > 0 {
            return Self::new(&self.variant, *self.start());
        }
        let mut game = self.clone();
        game.rewind(moves);
        game
    }

    /// The same, for playing the later moves over again: a script's `print` stays silent.
    pub(crate) fn for_replay(&self, moves: usize) -> Self {
        Self { variant: self.variant.muted(), ..self.rewound(moves) }
    }

    /// The number of each move and of the next, as in chess: it rises when the turn comes round.
    pub(crate) fn move_numbers(&self) -> Vec<usize> {
        let mut numbers = vec![1];
        for moves in 0..self.moves_played() {
            let comes_round = self.mover_after(moves + 1) < self.mover_after(moves)
                || self.variant.players() == 1;
            numbers.push(numbers[numbers.len() - 1] + usize::from(comes_round));
        }
        numbers
    }
}
