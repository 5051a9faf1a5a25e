//! What lies between two rounds: the end of the match, or who plays next and who starts.

use super::event::{Event, Observer};
use super::outcome::{EndReason, Outcome};
use super::play::Play;
use super::scene::Fault;
use super::state::{MoveSoFar, Stage, State};
use super::storage::Storage;
use crate::rules::{FillFrom, PitSet, Pits, Player, Refill, Rounds, Rules, Starter, limits};
use crate::support::work;

impl<S: Storage> State<S> {
    /// Whether the player has dropped out of the match.
    #[inline]
    pub fn is_out(&self, player: Player) -> bool {
        !S::IS_SMALL && self.course().out >> player.index() & 1 == 1
    }

    /// The players who are still in the match, in turn from `first`.
    pub fn still_in(&self, rules: &Rules, first: Player) -> impl Iterator<Item = Player> + Clone {
        let players = rules.players();
        (0..players)
            .map(move |offset| Player::at((first.index() + offset) % players))
            .filter(|&player| !self.is_out(player))
    }

    /// `player` or, if they have dropped out, the next who has not.
    #[inline(always)]
    pub fn first_still_in(&self, rules: &Rules, player: Player) -> Player {
        if self.is_out(player) {
            self.still_in(rules, player).next().unwrap_or(player)
        } else {
            player
        }
    }

    /// Notes who starts the present round, unless its number tells.
    pub fn set_starter(&mut self, rules: &Rules, starter: Player) {
        self.change_course(|course| course.starter = None);
        if self.starter(rules) != starter {
            self.change_course(|course| course.starter = Some(starter));
        }
    }

    /// The one player still in who has the most of `measure`, `loser` aside.
    #[inline]
    pub(super) fn best_by(
        &self,
        rules: &Rules,
        loser: Option<Player>,
        measure: impl Fn(Player) -> i32,
    ) -> Option<Player> {
        let rivals = self.seats(rules).filter(|&it| Some(it) != loser && !self.is_out(it));
        let most = rivals.clone().map(&measure).max()?;
        let mut best = rivals.filter(|&player| measure(player) == most);
        best.next().filter(|_| best.next().is_none())
    }

    /// Who would win if the game stopped here, `loser` aside and but for misère.
    pub fn game_leader(&self, rules: &Rules, loser: Option<Player>) -> Option<Player> {
        match rules.tally() {
            Some(_) => self.best_by(rules, loser, |player| self.tally(player).into()),
            None => self.best_by(rules, loser, |player| self.score(player)),
        }
    }
}

impl<S: Storage, O: Observer> Play<'_, S, O> {
    /// Goes on from [`Stage::RoundOver`] to the next round's first choice, or to the match's end.
    #[cold]
    pub fn next_round(&mut self) -> Result<(), Fault> {
        while let (Stage::RoundOver(outcome), Some(rounds)) = (self.state.stage, &self.rules.rounds)
        {
            let verdict = self.after_round()?;
            let (state, rules) = (&*self.state, self.rules);
            self.observer.observe(|| Event::RoundEnded {
                round: state.round.into(),
                reason: outcome.reason(),
                scores: rules.seats().map(|player| state.score(player)).collect(),
            });
            let winner = match outcome.is_by_score(rules) {
                true => self.under_misere(self.best_except(None)),
                false => outcome.winning_player(),
            };
            if let Some(tally) = rounds.tally {
                self.add_to_tally(tally, winner, outcome.is_by_score(rules));
            }
            let starter = self.next_starter(rounds, winner);
            let short = self.short_of_pits(rounds, starter);
            match (verdict, self.end_of_match(rounds, short.len())) {
                (Some(verdict), _) => self.end_match_by(verdict),
                (None, Some(reason)) => self.end_match(reason),
                (None, None) => {
                    short.into_iter().for_each(|player| self.drop_out(player));
                    self.set_up_round(rounds, self.state.first_still_in(rules, starter))?;
                }
            }
        }
        Ok(())
    }

    fn next_starter(&self, rounds: &Rounds, winner: Option<Player>) -> Player {
        let (state, rules) = (&*self.state, self.rules);
        let chosen = match rounds.starter {
            Starter::InTurn => None,
            Starter::Winner => winner,
            Starter::Loser if rules.players() == 2 => winner.map(Player::other),
            Starter::Loser => state.best_by(rules, winner, |player| -state.score(player)),
            Starter::LastMover => Some(state.mover()),
            Starter::FirstPlayer => Some(Player::FIRST),
        };
        chosen.unwrap_or(state.player_after(rules, state.starter(rules)))
    }

    /// Why the match is over, if it is, when `short` players have too few pits to go on.
    fn end_of_match(&self, rounds: &Rounds, short: usize) -> Option<EndReason> {
        let left = self.state.still_in(self.rules, Player::FIRST).count() - short;
        if self.state.has_winning_tally(self.rules, rounds) {
            Some(EndReason::Tally)
        } else if short > 0 && (!rounds.drop_out || left < 2) {
            Some(EndReason::TooFewPits)
        } else {
            let is_last = self.state.round >= rounds.limit.unwrap_or(limits::ROUNDS);
            is_last.then_some(EndReason::LastRound)
        }
    }

    pub fn end_match(&mut self, reason: EndReason) {
        let leader = self.state.game_leader(self.rules, None);
        // Misère has already had its say in a tally.
        let winner = if self.rules.tally().is_some() { leader } else { self.under_misere(leader) };
        self.finish(Outcome::new(winner, reason));
    }

    fn drop_out(&mut self, player: Player) {
        self.state.change_course(|course| course.out |= 1 << player.index());
        self.observer.observe(|| Event::DroppedOut { player: player.index() });
    }

    fn set_up_round(&mut self, rounds: &Rounds, starter: Player) -> Result<(), Fault> {
        work::add(work::REFILL * self.rules.geometry().total as u64);
        let is_chosen = rounds.fill_from == FillFrom::Chosen;
        let mut marked = self.rules.board.marked;
        match rounds.refill {
            Refill::Script => {}
            Refill::Fresh => self.lay_out_afresh(),
            _ if is_chosen => self.clear_for_picks(),
            _ => marked |= self.refill(rounds, starter),
        }
        for pit in self.state.claimed().pits() {
            self.state.claim(pit, None, self.observer);
        }
        self.mark_only(marked);
        self.state.moves_made = 0;
        self.state.round += 1;
        self.state.set_starter(self.rules, starter);
        let round = self.state.round.into();
        self.observer.observe(|| Event::RoundStarted { round });
        if !is_chosen {
            return self.open_round(rounds);
        }
        self.begin_course();
        self.offer_pick(rounds)
    }

    pub(super) fn mark_only(&mut self, marked: Pits) {
        for pit in self.rules.geometry().pits() {
            self.state.mark(pit, marked.contains(pit), self.observer);
        }
    }

    /// Begins play on a board that has been filled.
    pub(super) fn open_round(&mut self, rounds: &Rounds) -> Result<(), Fault> {
        self.state.stage = Stage::Choosing;
        self.so_far = MoveSoFar::idle();
        match self.ending_by_position() {
            // What a player has kept back would win this round unplayed, and every round after it.
            Some(reason @ (EndReason::Majority | EndReason::Target))
                if rounds.refill.is_by_score() =>
            {
                self.end_match(reason);
                Ok(())
            }
            _ => self.begin_round(),
        }
    }
}
