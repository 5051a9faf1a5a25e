//! The starting position, and positions that someone has set up by hand.

use super::Engine;
use super::event::{Observer, Unobserved};
use super::flow::Flow;
use super::hooks::Hook;
use super::play::Play;
use super::scene::Fault;
use super::state::{Position, Stage, State};
use super::storage::Storage;
use crate::rules::{Pit, PitSet, Player, Rules};

impl<S: Storage> State<S> {
    /// The board as the rule file lays it out, before any hook has run or move is known.
    pub fn laid_out(rules: &Rules) -> Self {
        let (board, geometry) = (&rules.board, rules.geometry());
        let mut position = State {
            stones: S::Set::narrow(&board.stones),
            marked: S::Set::narrow(&board.marked),
            is_opening: rules.moves.opening.is_some(),
            may_swap: rules.turn.pie_rule,
            ..Self::blank()
        };
        for (pit, &seeds) in Pit::enumerate(&board.seeds) {
            position.pits.set(pit, seeds);
        }
        for player in geometry.seats() {
            let side = position.side_mut(player);
            side.owned = S::Set::narrow(&board.owned[player]);
            side.reserve = board.reserves[player];
            side.score = board.scores[player].into();
        }
        for (slot, &(_, value)) in rules.memory.iter().enumerate() {
            position.remember(rules, slot, value, &mut Unobserved);
        }
        position.start_phase(rules, position.opening_from(rules, 0));
        position
    }

    /// Deals player 1's seeds at random, at least one to a pit, and gives everyone that row.
    pub(super) fn shuffle(&mut self, rules: &Rules, seed: u64) {
        let geometry = rules.geometry();
        let mut pits: Vec<Pit> = self.side(Player::FIRST).owned.pits().collect();
        let seeds = self.pits.sum(self.side(Player::FIRST).owned) as usize;
        if seeds <= pits.len() {
            // There would be nothing to deal, so only the pits that usually have seeds take part.
            pits.retain(|&pit| self.pits.get(pit) > 0);
        }
        let mut row = vec![1; pits.len()];
        let mut random = fastrand::Rng::with_seed(seed);
        for _ in pits.len()..seeds {
            row[random.u32(..pits.len() as u32) as usize] += 1;
        }
        for (&own, &count) in pits.iter().zip(&row) {
            for pit in
                geometry.seats().filter_map(|seat| geometry.pit_from(seat, own.number() as i64))
            {
                self.pits.set(pit, count);
            }
        }
    }
}

impl Engine<'_> {
    /// The position before the first move. `seed` matters only under a random start.
    pub fn start(&self, seed: u64) -> Result<Position, Fault> {
        let mut position = Position::laid_out(self.rules);
        if self.rules.board.random_start {
            position.shuffle(self.rules, seed);
        }
        self.begin_move();
        let mut observer = Unobserved;
        let mut play = Play::new(self, &mut position, &mut observer);
        play.begin_round()?;
        play.next_round()?;
        Ok(position)
    }

    /// Works out the legal moves of a position that was put together. It has none if a script fails.
    #[inline]
    pub fn find_moves<S: Storage>(&self, state: &mut State<S>) -> Result<(), Fault> {
        self.begin_move();
        let legal = self.legal_moves(state);
        state.legal = legal.as_ref().copied().unwrap_or_default();
        legal.map(drop)
    }

    /// Works out the legal moves of a position that was read, with any pass or ending that is due.
    pub fn resume(&self, position: &mut Position) -> Result<(), Fault> {
        self.begin_move();
        let mut observer = Unobserved;
        let engine = self.in_phase(position).unwrap_or(*self);
        let mut play = Play::new(&engine, position, &mut observer);
        if let (Stage::Picking, Some(rounds)) = (play.state.stage, &self.rules.rounds) {
            play.offer_pick(rounds)?;
            return play.next_round();
        }
        if play.state.stage != Stage::Choosing {
            return Ok(());
        }
        // A move is judged by the phase in which it was made, and that may have been any.
        let in_force = play.rules;
        let ends_in_every_phase = self.main.in_every_phase().all(|rules| {
            play.rules = rules;
            play.ending_by_position().is_some()
        });
        play.rules = in_force;
        let ending = play.ending_by_position().filter(|_| ends_in_every_phase);
        if let Some(reason) = ending.filter(|_| !self.is_being_set_up(play.state)) {
            play.end_round(reason);
        } else {
            // `before_turn` has already run in any position that a game reached and wrote down.
            play.state.legal = self.legal_moves(play.state)?;
            if play.state.legal.is_empty() {
                play.give_turn(play.state.mover())?;
            }
        }
        play.next_round()
    }
}

impl<S: Storage, O: Observer> Play<'_, S, O> {
    pub fn begin_round(&mut self) -> Result<(), Fault> {
        let starter = self.state.starter(self.rules);
        self.state.mover = starter;
        self.begin_course();
        let flow = self.consult(Hook::Setup)?;
        if let Some(Flow::End(verdict)) = flow {
            self.conclude(verdict);
        } else if let Some(reason) =
            self.ending_by_position().filter(|_| !self.engine.is_being_set_up(self.state))
        {
            self.end_round(reason);
        } else {
            self.give_turn(if let Some(Flow::GiveTurn(player)) = flow { player } else { starter })?;
        }
        Ok(())
    }
}
