//! Fills the board for the next round: from the scores, or afresh.

use super::effect::Place;
use super::event::{Event, Observer};
use super::play::Play;
use super::state::State;
use super::storage::Storage;
use crate::rules::{
    FillFrom, Matching, Pit, PitSet, Pits, Player, Refill, Remainder, Rounds, Rules, limits,
};

/// Who owns each pit of a new round, and the seeds that they put in it.
struct Layout {
    owners: [Option<Player>; limits::PITS],
    seeds: [u32; limits::PITS],
}

/// `pits` in the order in which they are filled or taken, by their numbers from `player`'s seat.
fn in_order(
    rules: &Rules,
    from: FillFrom,
    player: Player,
    pits: Pits,
) -> impl Iterator<Item = Pit> {
    let geometry = rules.geometry();
    let all = (1..=geometry.total as i64).filter_map(move |it| geometry.pit_from(player, it));
    let mut left = all.filter(move |&pit| pits.contains(pit));
    (0..pits.len()).map_while(move |step| match from {
        FillFrom::First | FillFrom::Chosen => left.next(),
        FillFrom::Ends if step.is_multiple_of(2) => left.next(),
        FillFrom::Last | FillFrom::Ends => left.next_back(),
    })
}

impl<S: Storage, O: Observer> Play<'_, S, O> {
    /// The seeds that `player`'s score puts in each pit that gets any, in the order of filling.
    pub(super) fn portions(
        &self,
        rounds: &Rounds,
        player: Player,
    ) -> impl Iterator<Item = u32> + use<S, O> {
        let (full, pits) = (rounds.seeds_a_pit, self.rules.board.owned[player].len());
        let score = if self.state.is_out(player) { 0 } else { self.state.score(player).max(0) };
        let seeds = (score as u32).min(full * pits);
        let places_remainder = rounds.remainder == Remainder::Board;
        let refill = rounds.refill;
        let portion = move |step: u32| match refill {
            Refill::Even => seeds / pits + u32::from(places_remainder && step < seeds % pits),
            _ if step < seeds / full => full,
            _ if step == seeds / full && places_remainder => seeds % full,
            _ => 0,
        };
        (0..pits).map(portion).take_while(|&seeds| seeds > 0)
    }

    /// The pits that `player`'s score earns under territory.
    pub(super) fn territory(&self, player: Player, starter: Player) -> u32 {
        let score = |player: Player| self.state.score(player).max(0) as u64;
        let all = (score(player) + score(player.other())).max(1);
        let earned = score(player) * self.rules.geometry().total as u64;
        let (share, remainder) = ((earned / all) as u32, earned % all);
        share + u32::from(2 * remainder > all || (2 * remainder == all && player == starter))
    }

    /// Of two players, the one whose pits the other matches.
    pub(super) fn poorer(&self, starter: Player) -> Player {
        self.best_except(None).map_or(starter, Player::other)
    }

    /// The players who have too few pits for another round.
    pub(super) fn short_of_pits(&self, rounds: &Rounds, starter: Player) -> Vec<Player> {
        // A pit that could not be played is no use to its owner.
        let playable = self.engine.main.moves.min_seeds.min(rounds.seeds_a_pit);
        let is_short = |&player: &Player| {
            let pits = match rounds.refill {
                Refill::Fresh | Refill::Script => return false,
                Refill::Territory => self.territory(player, starter) as usize,
                _ => self.portions(rounds, player).filter(|&it| it >= playable).count(),
            };
            // A board made smaller than `fewest_pits` plays on while every row is whole.
            pits < rounds.fewest_pits.min(self.rules.board.owned[player].len() as usize)
        };
        self.state.still_in(self.rules, Player::FIRST).filter(is_short).collect()
    }

    fn layout(&self, rounds: &Rounds, starter: Player) -> Layout {
        let (rules, state) = (self.rules, &*self.state);
        let (owned, is_chosen) = (&rules.board.owned, rounds.fill_from == FillFrom::Chosen);
        let mut layout = Layout { owners: [None; _], seeds: [0; _] };
        for player in rules.seats() {
            owned[player].pits().for_each(|pit| layout.owners[pit] = Some(player));
        }
        if rounds.refill == Refill::Territory {
            layout.seeds.fill(rounds.seeds_a_pit);
            for player in Player::BOTH {
                let enemy = player.other();
                let won = self.territory(player, starter).saturating_sub(owned[player].len());
                let pits = in_order(rules, rounds.fill_from, enemy, owned[enemy])
                    .filter(|&pit| !is_chosen || state.owner(pit) == Some(player));
                for pit in pits.take(won as usize) {
                    layout.owners[pit] = Some(player);
                }
            }
            return layout;
        }
        let left_empty = if is_chosen { state.closed.widen() } else { Pits::default() };
        for player in rules.seats() {
            let pits = in_order(rules, rounds.fill_from, player, owned[player] & !left_empty);
            for (pit, seeds) in pits.zip(self.portions(rounds, player)) {
                layout.seeds[pit] = seeds;
            }
        }
        if let Some(matching) = rounds.winner_matches {
            self.match_pits(rounds, matching, self.poorer(starter), &mut layout.seeds);
        }
        layout
    }

    fn match_pits(&self, rounds: &Rounds, matching: Matching, poorer: Player, seeds: &mut [u32]) {
        let (rules, full, richer) = (self.rules, rounds.seeds_a_pit, poorer.other());
        let row = |player| in_order(rules, rounds.fill_from, player, rules.board.owned[player]);
        let mut left = self.state.score(richer).max(0) as u32;
        for (own, same_number) in row(richer).zip(row(poorer)) {
            let facing = rules.geometry().facing(own).map_or(0, |pit| seeds[pit]);
            let wanted = match matching {
                Matching::Pits if seeds[same_number] > 0 => full,
                Matching::Pits | Matching::Seeds => seeds[same_number],
                Matching::Facing => facing,
                Matching::Remainder if facing > 0 => facing.min(seeds[own]),
                Matching::Remainder => seeds[own],
            };
            seeds[own] = wanted.min(left);
            left -= seeds[own];
        }
    }

    /// Fills the pits from the scores, and returns those that are to be marked.
    pub(super) fn refill(&mut self, rounds: &Rounds, starter: Player) -> Pits {
        let Layout { owners, seeds } = self.layout(rounds, starter);
        let leader = self.clear_pits();
        for pit in self.rules.geometry().pits() {
            let owner = owners[pit];
            self.state.own(pit, owner, self.observer);
            let is_idle = rounds.refill != Refill::Open
                || owner.is_some_and(|player| self.state.is_out(player));
            self.state.close(pit, seeds[pit] == 0 && is_idle, self.observer);
            if let Some(player) = owner {
                self.refill_place(Place::score(player), Place::pit(pit), seeds[pit]);
            }
        }
        if rounds.refill == Refill::Territory {
            self.clear_scores(leader);
        }
        let is_marked = |&pit: &Pit| {
            (1..rounds.seeds_a_pit).contains(&seeds[pit])
                && rounds.mark_remainder.as_ref().is_some_and(|it| it.contains(seeds[pit]))
        };
        self.rules.geometry().pits().filter(is_marked).collect()
    }

    /// Puts everything back as at the start of a game. It all goes by way of one score.
    pub(super) fn lay_out_afresh(&mut self) {
        let rules = self.rules;
        let mut fresh = State::<S>::laid_out(rules);
        if rules.board.random_start {
            fresh.shuffle(rules, self.seed_of_next_deal());
        }
        let keeper = self.clear_pits();
        self.clear_scores(keeper);
        for pit in rules.geometry().pits() {
            match fresh.shared().contains(pit) {
                true => self.state.share(rules, pit, self.observer),
                false => self.state.own(pit, fresh.owner(pit), self.observer),
            }
            self.state.close(pit, false, self.observer);
            self.refill_place(Place::score(keeper), Place::pit(pit), fresh.pits.get(pit));
        }
        for pit in (fresh.stones & !self.state.stones).pits() {
            self.state.return_stone(rules, pit, keeper);
            self.observer
                .observe(|| Event::StoneReturned { pit: pit.index(), player: keeper.index() });
        }
        for player in rules.seats() {
            let seeds = fresh.side(player).reserve.into();
            self.refill_place(Place::score(keeper), Place::reserve(player), seeds);
            let seeds = if player == keeper { 0 } else { fresh.score(player) as u32 };
            self.refill_place(Place::score(keeper), Place::score(player), seeds);
        }
        self.state.is_opening = fresh.is_opening;
        self.state.reset_values(self.rules, self.observer);
    }

    /// Follows from how the round ended, and is the same on every platform, so that games replay.
    fn seed_of_next_deal(&self) -> u64 {
        let (rules, state) = (self.rules, &*self.state);
        let pits = rules.geometry().pits().map(|pit| state.pits.get(pit));
        let sides = rules.seats().flat_map(|it| [state.score(it) as u32, state.tally(it).into()]);
        pits.chain(sides).fold(state.round.into(), |seed: u64, number| {
            seed.wrapping_mul(65_599).wrapping_add(number.into())
        })
    }

    /// Gives the leader any seeds that the sweep has left, and tells who that is.
    pub(super) fn clear_pits(&mut self) -> Player {
        let leader = self.best_except(None).unwrap_or(Player::FIRST);
        for pit in self.rules.geometry().pits() {
            self.hand_over(Place::pit(pit), Place::score(leader));
        }
        leader
    }

    fn clear_scores(&mut self, keeper: Player) {
        for player in self.rules.seats() {
            self.hand_over(Place::reserve(player), Place::score(keeper));
            if player != keeper {
                self.hand_over(Place::score(player), Place::score(keeper));
            }
        }
    }

    /// Moves all that `from` holds, be it a debt.
    fn hand_over(&mut self, from: Place, to: Place) {
        let seeds = self.state.seeds_in(&self.so_far, from);
        let (from, to) = if seeds < 0 { (to, from) } else { (from, to) };
        self.refill_place(from, to, seeds.unsigned_abs());
    }

    fn refill_place(&mut self, from: Place, to: Place, seeds: u32) {
        if seeds > 0 {
            self.state.shift(&mut self.so_far, from, to, seeds);
            self.observer.observe(|| Event::Refilled { from, to, seeds });
        }
    }
}

impl<S: Storage> State<S> {
    /// Puts a big stone back in its pit, out of `player`'s score.
    pub(super) fn return_stone(&mut self, rules: &Rules, pit: Pit, player: Player) {
        self.stones.set(pit, true);
        self.side_mut(player).score -= rules.board.stone_worth as i32;
    }
}
