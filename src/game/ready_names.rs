//! The name of every move, ready made: to write or read one takes longer than to play it.

use super::Game;
use crate::engine::Move;
use crate::notation::moves;
use crate::rules::{Direction, PitSet, Rules};

/// For each seat, every move in the order of a list, named without its direction and with it.
pub struct ReadyNames(Vec<Vec<(Move, [String; 2])>>);

impl ReadyNames {
    pub fn new(rules: &Rules) -> Self {
        let of_a_seat = |seat| {
            let named = |it| (it, [false, true].map(|way| moves::name_by(rules, seat, it, way)));
            moves::sorted(rules, seat, every_move(rules).collect()).into_iter().map(named).collect()
        };
        Self(rules.seats().map(of_a_seat).collect())
    }
}

/// In the order in which a set of legal moves gives them.
fn every_move(rules: &Rules) -> impl Iterator<Item = Move> {
    let sown = |way| rules.geometry().pits().map(move |pit| Move::Sow(pit, way));
    let words = (0..rules.moves.words.len() as u8).map(Move::Word);
    Direction::BOTH.into_iter().flat_map(sown).chain(words).chain([Move::Swap])
}

impl Game {
    /// [`Game::legal_moves`], borrowed.
    #[doc(hidden)]
    pub fn legal_move_names(&self) -> Vec<&str> {
        let mut names = Vec::with_capacity(self.state().legal.len());
        names.extend(self.named_legal_moves().take(self.state().legal.len()).map(|(_, name)| name));
        names
    }

    /// The legal move whose name is just this.
    pub(super) fn legal_move_named(&self, name: &str) -> Option<Move> {
        self.named_legal_moves().find_map(|(chosen, other)| (other == name).then_some(chosen))
    }

    fn named_legal_moves(&self) -> impl Iterator<Item = (Move, &str)> {
        let (legal, all) =
            (&self.state().legal, &self.variant.ready_names().0[self.state().mover()]);
        all.iter().filter(|(chosen, _)| legal.contains(*chosen)).map(|(chosen, names)| {
            let is_two_way = matches!(*chosen, Move::Sow(pit, _) if legal.two_way.contains(pit));
            (*chosen, &*names[usize::from(is_two_way)])
        })
    }
}
