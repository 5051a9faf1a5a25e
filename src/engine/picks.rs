//! The moves before a round in which players pick the pits to leave empty, or to take.
//!
//! The seeds stay in the scores until the last pick, so the position tells how many are still due.

use super::event::{Event, Observer};
use super::legal::{Legal, Move};
use super::play::Play;
use super::scene::Fault;
use super::state::Stage;
use super::storage::Storage;
use crate::rules::{Matching, PitSet, Player, Refill, Rounds};

impl<S: Storage, O: Observer> Play<'_, S, O> {
    /// Leaves every pit empty, open, and with the owner that the rule file gives it.
    pub(super) fn clear_for_picks(&mut self) {
        self.clear_pits();
        for player in self.rules.seats() {
            for pit in self.rules.board.owned[player].pits() {
                self.state.own(pit, Some(player), self.observer);
                self.state.close(pit, self.state.is_out(player), self.observer);
            }
        }
    }

    /// Gives the turn to the next player who has a pick to make, or else begins the round.
    pub(super) fn offer_pick(&mut self, rounds: &Rounds) -> Result<(), Fault> {
        let starter = self.state.starter(self.rules);
        let offer = (self.state.still_in(self.rules, starter))
            .map(|player| (player, self.pickable(rounds, player, starter)))
            .find(|(_, pits)| !pits.is_empty());
        if let Some((player, pits)) = offer {
            self.state.mover = player;
            self.state.legal = Legal::answers(pits, 0);
            self.state.stage = Stage::Picking;
            return Ok(());
        }
        let marked = self.refill(rounds, starter);
        self.mark_only(marked | self.rules.board.marked);
        self.open_round(rounds)
    }

    /// The pits from which `player` has yet to pick one.
    fn pickable(&self, rounds: &Rounds, player: Player, starter: Player) -> S::Set {
        let own = self.state.side(player).owned & !self.state.closed;
        let only_matches = rounds.winner_matches.is_some_and(|it| it != Matching::Remainder)
            && player != self.poorer(starter);
        match rounds.refill {
            Refill::Territory if own.len() < self.territory(player, starter) => {
                self.state.enemy_pits(player) & !self.state.closed
            }
            Refill::Territory => S::Set::default(),
            _ if !only_matches && own.len() as usize > self.portions(rounds, player).count() => own,
            _ => S::Set::default(),
        }
    }

    #[cold]
    pub(super) fn pick(&mut self, chosen: Move) -> Result<(), Fault> {
        let (Some(rounds), Move::Sow(pit, _)) = (&self.rules.rounds, chosen) else { return Ok(()) };
        self.observer.observe(|| Event::PickedForRefill { pit: pit.index() });
        match rounds.refill {
            Refill::Territory => self.state.own(pit, Some(self.state.mover()), self.observer),
            _ => self.state.close(pit, true, self.observer),
        }
        self.offer_pick(rounds)
    }
}
