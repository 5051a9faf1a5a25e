//! Moves as small numbers that mean the same to every player.

use super::{Error, Game, IllegalMove, Mistake, Variant};
use crate::engine::Move;
use crate::rules::Rules;

fn id_of(rules: &Rules, chosen: Move) -> usize {
    let pits = rules.geometry().total;
    match chosen {
        Move::Sow(pit, direction) => direction as usize * pits + pit.index(),
        Move::Swap => 2 * pits,
        Move::Word(index) => 2 * pits + 1 + usize::from(index),
    }
}

impl Variant {
    /// The number of move ids: every move of every position has an id below it.
    ///
    /// On a board of `n` pits, the pit at index `i` of [`Game::board`] has the id `i` when it is
    /// sown [forward](crate::Direction::Forward) or picked as an answer, and `n + i` when it is
    /// sown backward. Then come `swap`, the rule file's `move.answers` and its `move.words`.
    pub fn move_id_count(&self) -> usize {
        id_of(self.rules(), Move::Word(0)) + self.rules().moves.words.len()
    }
}

impl Game {
    /// The [ids](Variant::move_id_count) of the legal moves, in rising order.
    pub fn legal_move_ids(&self) -> Vec<usize> {
        let mut ids: Vec<usize> =
            self.state().legal.into_iter().map(|chosen| id_of(self.rules(), chosen)).collect();
        ids.sort_unstable();
        ids
    }

    /// The name of the move with this id, if it is legal.
    pub fn move_name(&self, id: usize) -> Option<String> {
        Some(self.name_of(self.legal_move_with_id(id)?))
    }

    /// The id of the move of this name, if it is legal.
    pub fn move_id(&self, name: &str) -> Option<usize> {
        Some(id_of(self.rules(), self.find_move(name).ok()?))
    }

    /// Plays the move with this id.
    ///
    /// # Errors
    /// If the move is not legal or a script fails. The game is then unchanged.
    pub fn play_id(&mut self, id: usize) -> Result<(), Error> {
        let chosen = self.legal_move_with_id(id).ok_or_else(|| {
            IllegalMove::new(Mistake::Other, format!("no legal move has the id {id}"))
        })?;
        self.make_unwatched(chosen)
    }

    fn legal_move_with_id(&self, id: usize) -> Option<Move> {
        self.state().legal.into_iter().find(|&chosen| id_of(self.rules(), chosen) == id)
    }
}
