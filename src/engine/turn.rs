//! What follows a sowing: extra moves, passes and the next player's turn.

use super::event::{Event, Observer};
use super::flow::{Flow, Verdict};
use super::hooks::Hook;
use super::legal::Legal;
use super::outcome::EndReason;
use super::play::Play;
use super::scene::Fault;
use super::shortcuts::Shortcut;
use super::state::MoveSoFar;
use super::storage::Storage;
use crate::rules::{Again, Player, Rules, Stuck};

impl<S: Storage, O: Observer> Play<'_, S, O> {
    #[inline(always)]
    pub fn finish_move(&mut self) -> Result<(), Fault> {
        if self.verdict.is_none()
            && let Some(flow) = self.consult(Hook::AfterMove)?
        {
            self.so_far.earned_move &= flow != Flow::Stop;
            self.obey(flow);
        }
        if !S::IS_SMALL && self.rules.lasting_memory < self.rules.memory.len() {
            self.state.forget_move(self.rules, self.observer);
        }
        let is_conditional = !S::IS_SIMPLE && !self.engine.shortcuts.has(Shortcut::SimpleTurns);
        let ending = if is_conditional && self.is_judged() { self.judge_move()? } else { None };
        if let Some(verdict) = self.verdict {
            self.close_move();
            self.conclude(verdict);
            return Ok(());
        }

        let (mover, limit) = (self.state.mover(), self.rules.turn.max_moves);
        let moves_again = self.so_far.earned_move
            && !self.is_endless
            && self.next_mover.is_none()
            && limit.is_none_or(|limit| self.state.moves_made + 1 < limit);
        if moves_again {
            self.observer.observe(|| Event::EarnedMove { player: mover.index() });
        }
        if is_conditional {
            self.advance_phases(!moves_again);
            self.close_move();
        }
        if !(is_conditional && self.engine.is_being_set_up(self.state))
            && let Some(reason) = self.ending_after_move().or(ending)
        {
            self.end_round(reason);
            return Ok(());
        }
        self.state.moves_made =
            if moves_again && limit.is_some() { self.state.moves_made + 1 } else { 0 };
        let in_turn = if moves_again { mover } else { self.state.seat_after(self.rules, mover) };
        self.give_turn(self.next_mover.unwrap_or(in_turn))
    }

    /// Closes a quiet move, and tells whether the conditions that follow it leave it quiet.
    #[inline(always)]
    pub fn close_quietly(&mut self) -> Result<bool, Fault> {
        let ending = if self.is_judged() { self.judge_move()? } else { None };
        let is_quiet = ending.is_none()
            && self.verdict.is_none()
            && !self.so_far.earned_move
            && !self.starts_a_late_phase();
        self.close_move();
        Ok(is_quiet)
    }

    /// Whether [`Self::judge_move`] has anything to ask.
    #[inline(always)]
    fn is_judged(&self) -> bool {
        let Rules { turn, ending, .. } = self.rules;
        turn.again_if.is_some()
            || turn.again == Again::Always
            || ending.lose_if.is_some()
            || ending.over_if.is_some()
    }

    /// Puts the conditions that follow a move. Returns the ending that they call for, if any.
    #[inline(never)]
    fn judge_move(&mut self) -> Result<Option<EndReason>, Fault> {
        let (Rules { turn, ending, .. }, mover) = (self.rules, self.state.mover());
        self.so_far.earned_move |=
            turn.again_if.as_ref().is_some_and(|it| self.holds_for(it, mover));
        if turn.again == Again::Always && self.verdict.is_none() {
            let legal = self.engine.legal_moves(&mut { *self.state })?;
            self.so_far.earned_move |= !(Legal { swap: false, ..legal }).is_empty();
        }
        if self.engine.is_being_set_up(self.state) {
            return Ok(None);
        }
        if let Some(condition) = &ending.lose_if {
            // If it holds of the mover and another, the mover has brought it about.
            let after = |&player: &Player| Some(self.state.player_after(self.rules, player));
            let mut players =
                std::iter::successors(Some(mover), after).skip(1).take(self.rules.players());
            let loser = players.find(|&player| self.holds_for(condition, player));
            self.verdict = self.verdict.or(loser.map(Verdict::Lose));
        }
        Ok(ending
            .over_if
            .as_ref()
            .filter(|it| self.holds_for(it, mover))
            .map(|_| EndReason::Condition))
    }

    /// Keeps what later rules ask of this move, and forgets the rest.
    #[inline]
    fn close_move(&mut self) {
        (self.state.sown, self.state.taken) = Default::default();
        if self.rules.recalls.last_move && self.so_far.laps > 0 {
            let MoveSoFar { origin, landing, .. } = self.so_far;
            self.state.change_course(|course| {
                (course.last_origin, course.last_landing) = (Some(origin), landing.pit());
            });
        }
    }

    /// Gives the turn to `player` or, with passes, to the next who can move.
    #[inline(always)]
    pub fn give_turn(&mut self, first: Player) -> Result<(), Fault> {
        let first = self.state.first_still_in(self.rules, first);
        let (last_mover, mut player) = (self.state.mover, first);
        loop {
            self.state.mover = player;
            if let Some(Flow::End(verdict)) = self.consult(Hook::BeforeTurn)? {
                self.state.mover = last_mover;
                self.conclude(verdict);
                return Ok(());
            }
            self.state.legal = self.engine.legal_moves(self.state)?;
            while !S::IS_SIMPLE
                && (Legal { swap: false, ..self.state.legal }).is_empty()
                && self.leave_opening()
            {
                self.state.legal = self.engine.legal_moves(self.state)?;
            }
            if !self.state.legal.is_empty() {
                self.report_passes(first, player);
                return Ok(());
            }
            self.state.moves_made = 0;
            self.state.mover = last_mover;
            let next = self.state.player_after(self.rules, player);
            self.rules = self.engine.rules_of(self.state, player);
            match self.rules.turn.stuck {
                Stuck::End => self.end_round(EndReason::Stuck),
                Stuck::Lose => self.end_game(self.best_except(Some(player)), EndReason::Stuck),
                Stuck::Pass if next == first => self.end_round(EndReason::AllStuck),
                Stuck::Pass => {
                    player = next;
                    continue;
                }
            }
            return Ok(());
        }
    }

    #[inline]
    fn report_passes(&mut self, first: Player, mover: Player) {
        let mut player = first;
        while player != mover {
            self.observer.observe(|| Event::Passed { player: player.index() });
            player = self.state.player_after(self.rules, player);
        }
    }

    /// The pie rule: all that each player has goes to the other, and player 1 moves.
    #[cold]
    pub fn swap_sides(&mut self) -> Result<(), Fault> {
        *self.state = self.state.swapped(self.rules);
        self.so_far = MoveSoFar::idle();
        self.observer.observe(|| Event::Swapped);
        self.give_turn(Player::FIRST)
    }
}
