//! Looks at moves not yet made, without changing the game.

use super::{Error, Game};
use crate::engine::{Event, Move, Position, Watcher};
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
        })?;
        Ok(())
    }

    /// The pits and scores as a move would leave them, before any ending has shared out the rest.
    pub(crate) fn before_leftovers(&self, name: &str) -> Result<Position, Error> {
        let (mut position, mut has_ended) = (*self.state(), false);
        let mut so_far = position.move_so_far();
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
}
