//! When a round ends, who gets the leftovers, and who wins.

use super::event::{Event, Observer};
use super::flow::Verdict;
use super::legal::Legal;
use super::outcome::{EndReason, Outcome};
use super::play::Play;
use super::state::Stage;
use super::storage::Storage;
use crate::rules::{Goal, Leftovers, Pit, PitSet, Player, Rules, Starter};

impl EndReason {
    /// Who scores what is left when play ends for this reason.
    #[inline]
    pub(crate) fn leftovers(self, rules: &Rules) -> Leftovers {
        let (ending, on) = (&rules.ending, &rules.ending.leftovers_on);
        // A refill from the scores needs every seed.
        let when_won = || match rules.rounds.as_ref().is_some_and(|it| it.refill.is_by_score()) {
            true => Leftovers::Owner,
            false => Leftovers::Nobody,
        };
        match self {
            Self::Majority => on.majority.unwrap_or_else(when_won),
            Self::Target => on.target.unwrap_or_else(when_won),
            Self::EmptyRow => on.empty_row.unwrap_or(ending.leftovers),
            Self::FewSeeds => on.few_seeds.unwrap_or(ending.leftovers),
            Self::Condition => on.condition.unwrap_or(ending.leftovers),
            Self::Stuck => on.stuck.unwrap_or(ending.leftovers),
            Self::AllStuck => on.all_stuck.unwrap_or(ending.leftovers_in_deadlock()),
            Self::Repetition => on.repetition.unwrap_or(ending.leftovers_in_deadlock()),
            Self::MoveLimit => on.move_limit.unwrap_or(ending.leftovers_in_deadlock()),
            _ => ending.leftovers,
        }
    }
}

impl<S: Storage, O: Observer> Play<'_, S, O> {
    #[inline(always)]
    pub fn ending_after_move(&self) -> Option<EndReason> {
        let is_few = |most: u32| self.state.pits.sum(self.state.in_play(self.rules)) <= most;
        self.ending_by_position().or_else(|| {
            self.rules.ending.seeds_at_most.is_some_and(is_few).then_some(EndReason::FewSeeds)
        })
    }

    /// The endings that hold whether or not a move has just been made.
    #[inline(always)]
    pub fn ending_by_position(&self) -> Option<EndReason> {
        let ending = &self.rules.ending;
        if ending.majority || ending.target.is_some() {
            let highest =
                self.state.sides.as_ref().iter().map(|side| side.score).max().unwrap_or(0);
            if ending.majority && 2 * highest > self.state.total_seeds(self.rules) {
                return Some(EndReason::Majority);
            }
            if ending.target.is_some_and(|target| highest >= target) {
                return Some(EndReason::Target);
            }
        }
        (ending.empty_row && self.has_empty_row()).then_some(EndReason::EmptyRow)
    }

    #[inline(always)]
    fn has_empty_row(&self) -> bool {
        let in_play = self.state.in_play(self.rules);
        self.state.seats(self.rules).any(|player| {
            (self.state.side(player).owned & in_play).is_empty() && !self.state.is_out(player)
        })
    }

    /// The first player, from the mover on, whose pits are all empty.
    fn empty_side(&self) -> Option<Player> {
        let in_play = self.state.in_play(self.rules);
        let mut from_mover = self.state.still_in(self.rules, self.state.mover());
        from_mover.find(|&player| (self.state.side(player).owned & in_play).is_empty())
    }

    pub fn conclude(&mut self, verdict: Verdict) {
        match verdict {
            Verdict::Win(player) => self.end_game(Some(player), EndReason::Declared),
            Verdict::Lose(player) => {
                self.end_game(self.best_except(Some(player)), EndReason::Declared)
            }
            Verdict::Draw => self.end_game(None, EndReason::Declared),
            Verdict::EndRound => self.end_round(EndReason::Script),
        }
    }

    /// Ends play by repetition or at the limit of moves, once `last_mover` has handed on the turn.
    pub fn end_in_deadlock(&mut self, reason: EndReason, last_mover: Player) {
        self.rules = self.engine.rules_of(self.state, last_mover);
        let is_by_pit = matches!(
            reason.leftovers(self.rules),
            Leftovers::Owner | Leftovers::Nobody | Leftovers::Claimant
        );
        let starts_next =
            self.rules.rounds.as_ref().is_some_and(|it| it.starter == Starter::LastMover);
        // Where no rule asks who moved last, the final position names the player who was to move.
        if !is_by_pit || starts_next {
            self.state.mover = last_mover;
        }
        self.end_round(reason);
    }

    /// Scores the leftovers, and ends the game unless it is played in rounds.
    pub fn end_round(&mut self, reason: EndReason) {
        self.sweep(reason.leftovers(self.rules));
        let winner = match (self.rules.ending.goal, reason) {
            (Goal::MostSeeds, _) => self.best_except(None),
            (Goal::EmptyRow, _) => self.empty_side(),
            (Goal::Outlast, EndReason::EmptyRow) => self.best_except(self.empty_side()),
            (Goal::Outlast, _) => None,
        };
        self.end_play(winner, reason, self.rules.rounds.is_some());
    }

    /// Ends the game or, under a tally, the round. `winner` wins unless the game is misère.
    pub fn end_game(&mut self, winner: Option<Player>, reason: EndReason) {
        self.end_play(winner, reason, self.rules.tally().is_some());
    }

    #[inline]
    fn end_play(&mut self, winner: Option<Player>, reason: EndReason, is_of_a_round: bool) {
        let outcome = Outcome::new(self.under_misere(winner), reason);
        if is_of_a_round {
            self.state.legal = Legal::default();
            self.state.stage = Stage::RoundOver(outcome);
        } else {
            self.finish(outcome);
        }
    }

    #[inline]
    pub(super) fn under_misere(&self, winner: Option<Player>) -> Option<Player> {
        winner.map(|player| if self.rules.ending.misere { player.other() } else { player })
    }

    #[inline]
    pub(super) fn finish(&mut self, outcome: Outcome) {
        self.state.finish(outcome);
        self.observer.observe(|| Event::Ended { outcome });
    }

    #[inline]
    pub fn best_except(&self, loser: Option<Player>) -> Option<Player> {
        self.state.best_by(self.rules, loser, |player| self.state.score(player))
    }

    fn sweep(&mut self, leftovers: Leftovers) {
        let (mover, capturers) = (self.state.mover(), self.so_far.capturers);
        let taker = match leftovers {
            Leftovers::Nobody => return,
            Leftovers::Owner | Leftovers::Claimant | Leftovers::Split => None,
            Leftovers::Enemy => Some(self.state.player_after(self.rules, mover)),
            Leftovers::Mover => Some(mover),
            Leftovers::Starter => Some(self.state.starter(self.rules)),
            Leftovers::EmptySide => self.empty_side(),
            Leftovers::Capturer if capturers >> mover.index() & 1 == 1 => Some(mover),
            Leftovers::Capturer | Leftovers::LastCapturer => {
                (capturers != 0).then_some(self.so_far.last_capturer)
            }
        };
        let unclaimed = if matches!(leftovers, Leftovers::Claimant | Leftovers::Split) {
            S::Set::default()
        } else {
            self.state.owned() & !self.state.claimed()
        };
        let total = self.rules.geometry().total;
        for player in self.state.seats(self.rules) {
            let side = *self.state.side(player);
            let pits = side.claimed
                | match taker {
                    None => unclaimed & side.owned & !self.state.shared(),
                    Some(taker) if taker == player => unclaimed,
                    Some(_) => S::Set::default(),
                };
            let held = pits & (self.state.pits.at_least(1, total) | self.state.stones());
            let seeds = self.state.empty(self.rules, held);
            self.state.side_mut(player).score += seeds as i32;
            if seeds > 0 {
                self.observer.observe(|| Event::Swept {
                    player: player.index(),
                    seeds,
                    pits: held.pits().map(Pit::index).collect(),
                });
            }
        }
        if leftovers == Leftovers::Split {
            self.split_leftovers();
        }
    }

    /// Odd seeds go to the lowest scores and, of equals, to whoever would have moved sooner.
    #[cold]
    fn split_leftovers(&mut self) {
        let (rules, state) = (self.rules, &mut *self.state);
        let held =
            state.owned() & (state.pits.at_least(1, rules.geometry().total) | state.stones());
        let next = state.player_after(rules, state.mover());
        let mut players: Vec<Player> = state.still_in(rules, next).collect();
        players.sort_by_key(|&player| state.score(player));
        let (all, shares) = (state.empty(rules, held), players.len() as u32);
        for (rank, player) in (0..).zip(players) {
            let seeds = all / shares + u32::from(rank < all % shares);
            state.side_mut(player).score += seeds as i32;
            if seeds > 0 {
                self.observer.observe(|| Event::Swept {
                    player: player.index(),
                    seeds,
                    pits: held.pits().map(Pit::index).collect(),
                });
            }
        }
    }
}
