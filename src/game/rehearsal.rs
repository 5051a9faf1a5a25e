//! Looks at a game's past, and at moves not yet made, without changing it.

use super::{Error, Game};
use crate::engine::{Event, Move, MoveSoFar, Position, Stage, Watcher};
use crate::notation::moves;
use crate::rules::{Pit, Player};

impl Game {
    /// The events that [`Game::play_watched`] would report, without playing the move.
    ///
    /// # Errors
    /// If the move is not legal or a script fails.
    pub fn preview(&self, name: &str) -> Result<Vec<Event>, Error> {
        let mut events = Vec::new();
        self.rehearse(name, true, |event| events.push(event))?;
        Ok(events)
    }

    /// Tells `on_event` what the move would do. A script's `print` stays silent.
    pub(crate) fn rehearse(
        &self,
        name: &str,
        wants_drops: bool,
        mut on_event: impl FnMut(Event),
    ) -> Result<(), Error> {
        let (chosen, engine) = (self.find_move(name)?, self.variant.muted_engine());
        let (mut position, mut history) = (*self.state(), self.history.clone());
        let mut watcher = Watcher { on_event: &mut on_event, wants_drops };
        engine.play(&mut position, &mut history, chosen, &mut watcher).map_err(|fault| {
            Error::Script(Box::new(fault.help(format!("it happened on `{name}`"))))
        })?;
        Ok(())
    }

    /// The pits and scores as a move would leave them, before any ending has shared out the rest.
    pub(crate) fn before_leftovers(&self, name: &str) -> Result<Position, Error> {
        let (mut position, mut has_ended) = (*self.state(), false);
        let mut so_far = match position.stage {
            Stage::Asked(so_far) => so_far,
            _ => MoveSoFar::idle(),
        };
        self.rehearse(name, true, |event| {
            has_ended |= matches!(event, Event::Swept { .. } | Event::RoundEnded { .. });
            if !has_ended {
                position.follow(self.rules(), &mut so_far, &event);
            }
        })?;
        Ok(position)
    }

    /// The pit that a legal move sows or picks, unless the move is a word.
    pub(crate) fn pit_of(&self, name: &str) -> Option<Pit> {
        match self.find_move(name) {
            Ok(Move::Sow(pit, _)) => Some(pit),
            _ => None,
        }
    }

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
