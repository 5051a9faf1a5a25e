//! Looks at a game's past, and at moves not yet made, without changing it.

use super::{Error, Game};
use crate::engine::{Event, Move, Watcher};
use crate::rules::Pit;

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
        })
    }

    /// The pit that a legal move sows or picks, unless the move is a word.
    pub(crate) fn pit_of(&self, name: &str) -> Option<Pit> {
        match self.find_move(name) {
            Ok(Move::Sow(pit, _)) => Some(pit.into()),
            _ => None,
        }
    }

    pub(crate) fn moves_played(&self) -> usize {
        self.moves.len()
    }

    /// The game as it stood after its first `moves` moves.
    pub(crate) fn rewound(&self, moves: usize) -> Self {
        let mut game = self.clone();
        while game.moves.len() > moves {
            game.undo();
        }
        game
    }

    /// The same, for playing the later moves over again: a script's `print` stays silent.
    pub(crate) fn for_replay(&self, moves: usize) -> Self {
        Self { variant: self.variant.muted(), ..self.rewound(moves) }
    }

    /// The number of each move and of the next, as in chess: it rises when the turn comes round.
    pub(crate) fn move_numbers(&self) -> Vec<usize> {
        let mut numbers = vec![1];
        for pair in self.positions.windows(2) {
            let comes_round = pair[1].mover() < pair[0].mover() || self.variant.players() == 1;
            numbers.push(numbers[numbers.len() - 1] + usize::from(comes_round));
        }
        numbers
    }
}
