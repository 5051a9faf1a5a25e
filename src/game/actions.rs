//! The moves that some rules can offer, numbered from the mover's seat.

use super::{IllegalMove, Mistake};
use crate::engine::{Engine, Hook, Move, State, Storage};
use crate::notation::position_fields;
use crate::rules::{Choosable, Direction, Pit, PitSet, Rules};
use crate::support::english;

#[derive(Debug)]
pub struct Actions {
    /// For each seat, the move that each action stands for.
    moves: Vec<Vec<Move>>,
    /// For each seat, the pits of the first actions, which sow forward.
    pits: Vec<Vec<Pit>>,
}

impl Actions {
    pub fn new(engine: &Engine<'_>) -> Self {
        let (rules, geometry) = (engine.rules, engine.rules.geometry());
        let pit = |seat, nth| Pit::at((geometry.pits_before(seat) + nth) % geometry.total);
        // An answer or a pick may be any pit, and so may one that has changed hands.
        let reaches_any = |key: &String| matches!(&**key, "ask" | "picking" | "owned");
        let is_any_pit = position_fields::keys(engine).iter().any(reaches_any)
            || rules.in_every_phase().any(|rules| rules.moves.from == Choosable::Any);
        let is_played = |&nth: &usize| {
            is_any_pit || rules.seats().any(|seat| rules.board.owned[seat].contains(pit(seat, nth)))
        };
        let of_a_seat = |seat| (0..geometry.total).filter(is_played).map(move |nth| pit(seat, nth));
        let pits: Vec<Vec<Pit>> = rules.seats().map(|seat| of_a_seat(seat).collect()).collect();
        let goes_backward = engine.abilities.has(Hook::Directions)
            || rules.in_every_phase().any(can_start_backward);
        let moves = |pits: &Vec<Pit>| {
            let ways = Direction::BOTH.into_iter().take(1 + usize::from(goes_backward));
            ways.flat_map(|way| pits.iter().map(move |&pit| Move::Sow(pit, way)))
                .chain(rules.turn.pie_rule.then_some(Move::Swap))
                .chain((0..rules.moves.words.len() as u8).map(Move::Word))
                .collect()
        };
        Self { moves: pits.iter().map(moves).collect(), pits }
    }

    pub fn count(&self) -> usize {
        self.moves[0].len()
    }

    /// Says in `mask` whether each action is legal.
    #[inline]
    pub fn write_mask<S: Storage>(&self, state: &State<S>, mask: &mut [bool]) {
        let (pits, forward) = (&self.pits[state.mover()], state.legal.pits[0]);
        // Most games have only these, and they need no look at the kind of move.
        let (first, rest) = mask.split_at_mut(pits.len());
        first.iter_mut().zip(pits).for_each(|(is_legal, &pit)| *is_legal = forward.contains(pit));
        for (is_legal, &chosen) in rest.iter_mut().zip(&self.moves[state.mover()][pits.len()..]) {
            *is_legal = state.legal.contains(chosen);
        }
    }

    pub fn legal<S: Storage>(&self, state: &State<S>) -> Vec<usize> {
        let mut legal = Vec::with_capacity(state.legal.len());
        let moves = self.moves[state.mover()].iter().enumerate();
        legal.extend(moves.filter(|(_, it)| state.legal.contains(**it)).map(|(action, _)| action));
        legal
    }

    /// The move that an action below [`Self::count`] stands for.
    #[inline]
    pub fn meaning<S: Storage>(&self, state: &State<S>, action: usize) -> Move {
        self.moves[state.mover()][action]
    }

    /// The action of a legal move.
    pub fn of<S: Storage>(&self, state: &State<S>, chosen: Move) -> Option<usize> {
        self.moves[state.mover()].iter().position(|&other| other == chosen)
    }

    #[inline]
    pub fn legal_move<S: Storage>(&self, state: &State<S>, action: usize) -> Option<Move> {
        self.moves[state.mover()]
            .get(action)
            .copied()
            .filter(|&chosen| state.legal.contains(chosen))
    }
}

fn can_start_backward(rules: &Rules) -> bool {
    let sowing = &rules.sowing;
    !sowing.starts[1].is_empty() || sowing.reverse_if.is_some() || sowing.may_reverse_if.is_some()
}

#[cold]
pub fn refusal(action: usize, legal: &[usize]) -> IllegalMove {
    let reason = match legal {
        [] => "the game is over".to_owned(),
        _ => format!("action {action} is not legal; choose {}", english::list(legal, "or")),
    };
    IllegalMove::new(Mistake::Other, reason)
}
