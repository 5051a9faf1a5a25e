//! The changes that captures and scripts can make. None of them makes or loses a seed.

use super::event::{Event, Observer, Unobserved};
use super::state::{MoveSoFar, State};
use super::storage::Storage;
use crate::rules::{Pit, PitSet, Player, Rules, Slot};
use crate::support::printable;

/// Somewhere that seeds can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Place {
    /// The pit with this index.
    Pit(usize),
    /// The score of the player in this seat.
    Score(usize),
    /// The reserve of the player in this seat.
    Reserve(usize),
    /// The mover's hand.
    Hand,
}

#[derive(Clone, Copy, Debug)]
pub enum Effect<'a> {
    /// See [`State::capture`].
    Capture {
        pit: Pit,
        at_most: Option<u32>,
        player: Option<Player>,
    },
    /// The source must hold enough, unless it is a score.
    Transfer {
        from: Place,
        to: Place,
        seeds: u32,
    },
    /// Takes a pit's seeds in hand, for a lap that a script sows itself.
    Lift(Pit),
    /// Drops one seed from the hand, which must have one.
    Drop(Slot),
    Claim {
        pit: Pit,
        player: Option<Player>,
    },
    Own {
        pit: Pit,
        player: Option<Player>,
    },
    /// The pit must be empty to be closed.
    Close {
        pit: Pit,
        is_closed: bool,
    },
    Mark {
        pit: Pit,
        is_marked: bool,
    },
    Remember {
        slot: usize,
        value: i16,
    },
    SetValue {
        place: Place,
        value: usize,
        number: i16,
    },
    Say(&'a str),
}

impl<S: Storage> State<S> {
    #[inline(always)]
    pub fn apply(
        &mut self,
        rules: &Rules,
        so_far: &mut MoveSoFar,
        effect: Effect<'_>,
        observer: &mut impl Observer,
    ) {
        match effect {
            Effect::Capture { pit, at_most, player } => {
                self.capture(rules, so_far, pit, at_most, player, observer)
            }
            Effect::Transfer { from, to, seeds } => {
                self.shift(so_far, from, to, seeds);
                observer.observe(|| match (from, to) {
                    (Place::Pit(pit), Place::Hand) => Event::Lifted { pit, seeds },
                    _ => Event::Transferred { from, to, seeds },
                });
            }
            Effect::Lift(pit) => {
                let seeds = self.pits.get(pit);
                self.shift(so_far, Place::pit(pit), Place::Hand, seeds);
                observer.observe(|| Event::Lifted { pit: pit.index(), seeds });
                (so_far.origin, so_far.lap_seeds) = (pit, so_far.hand);
            }
            Effect::Drop(slot) => self.drop_seeds(so_far, slot, 1, observer),
            Effect::Claim { pit, player } => self.claim(pit, player, observer),
            Effect::Own { pit, player } => self.own(pit, player, observer),
            Effect::Close { pit, is_closed } => self.close(pit, is_closed, observer),
            Effect::Mark { pit, is_marked } => self.mark(pit, is_marked, observer),
            Effect::Remember { slot, value } => self.remember(rules, slot, value, observer),
            Effect::SetValue { place, value, number } => {
                self.set_value(rules, place, value, number, observer)
            }
            Effect::Say(text) => observer.observe(|| Event::Said { text: printable::line(text) }),
        }
    }

    /// Drops seeds from the hand. An observer that wants drops must get them one at a time.
    #[inline]
    pub fn drop_seeds(
        &mut self,
        so_far: &mut MoveSoFar,
        slot: Slot,
        seeds: u16,
        observer: &mut impl Observer,
    ) {
        so_far.hand -= seeds;
        so_far.landing = slot;
        match slot {
            Slot::Pit(pit) => {
                self.pits.add(pit, seeds.into());
                so_far.reached_enemy = so_far.reached_enemy || self.is_enemy_pit(pit);
            }
            Slot::Store(player) => self.side_mut(player).score += i32::from(seeds),
        }
        if observer.wants_drops() {
            observer.observe(|| Event::Dropped { place: Place::of(slot) });
        }
    }

    /// Moves a pit's seeds to `player`'s score or, if `None`, to the hand.
    ///
    /// A big stone goes too if the whole pit is scored.
    #[inline]
    pub fn capture(
        &mut self,
        rules: &Rules,
        so_far: &mut MoveSoFar,
        pit: Pit,
        at_most: Option<u32>,
        player: Option<Player>,
        observer: &mut impl Observer,
    ) {
        let held = self.pits.get(pit);
        let mut seeds = held.min(at_most.unwrap_or(held));
        self.pits.set(pit, held - seeds);
        let mut stone = 0;
        if at_most.is_none() && player.is_some() && self.stones().contains(pit) {
            self.stones.set(pit, false);
            stone = rules.board.stone_worth;
            seeds += stone;
        }
        if seeds == 0 {
            return;
        }
        so_far.captured = so_far.captured.saturating_add(seeds as u16);
        match player {
            Some(player) => {
                self.side_mut(player).score += seeds as i32;
                so_far.capturers |= 1 << player.index();
                so_far.last_capturer = player;
            }
            None => so_far.hand += seeds as u16,
        }
        observer.observe(|| Event::Captured {
            pit: pit.index(),
            seeds,
            player: player.map(Player::index),
            stone,
        });
    }

    pub fn claim(&mut self, pit: Pit, player: Option<Player>, observer: &mut impl Observer) {
        for (seat, side) in Player::enumerate(self.sides.as_mut()) {
            side.claimed.set(pit, player == Some(seat));
        }
        observer.observe(|| Event::Claimed { pit: pit.index(), player: player.map(Player::index) });
    }

    pub fn own(&mut self, pit: Pit, player: Option<Player>, observer: &mut impl Observer) {
        if self.owner(pit) != player || self.shared().contains(pit) {
            for (seat, side) in Player::enumerate(self.sides.as_mut()) {
                side.owned.set(pit, player == Some(seat));
            }
            observer
                .observe(|| Event::Owned { pit: pit.index(), player: player.map(Player::index) });
        }
    }

    /// Gives back a pit that several players had at the start.
    pub fn share(&mut self, rules: &Rules, pit: Pit, observer: &mut impl Observer) {
        if !self.shared().contains(pit) {
            for seat in rules.seats() {
                self.side_mut(seat).owned.set(pit, rules.board.owned[seat].contains(pit));
            }
            observer.observe(|| Event::Shared { pit: pit.index() });
        }
    }

    pub fn close(&mut self, pit: Pit, is_closed: bool, observer: &mut impl Observer) {
        if self.closed.contains(pit) != is_closed {
            self.closed.set(pit, is_closed);
            observer.observe(|| Event::Closed { pit: pit.index(), is_closed });
        }
    }

    pub fn mark(&mut self, pit: Pit, is_marked: bool, observer: &mut impl Observer) {
        let was_marked = self.marked.contains(pit);
        self.marked.set(pit, is_marked);
        if was_marked != is_marked {
            observer.observe(|| Event::Marked { pit: pit.index(), is_marked });
        }
    }

    /// Moves seeds between places. The source must hold enough, unless it is a score.
    #[inline]
    pub fn shift(&mut self, so_far: &mut MoveSoFar, from: Place, to: Place, seeds: u32) {
        self.adjust(so_far, from, -(seeds as i32));
        self.adjust(so_far, to, seeds as i32);
    }

    /// Shows an event that has happened to a copy of this position: for traces and animation.
    pub fn follow(&mut self, rules: &Rules, so_far: &mut MoveSoFar, event: &Event) {
        match *event {
            Event::Lifted { pit, seeds } => self.shift(so_far, Place::Pit(pit), Place::Hand, seeds),
            Event::Dropped { place } => self.shift(so_far, Place::Hand, place, 1),
            Event::Captured { pit, seeds, player, stone } => {
                let to = player.map_or(Place::Hand, Place::Score);
                self.shift(so_far, Place::Pit(pit), to, seeds - stone);
                self.adjust(so_far, to, stone as i32);
                let pit = Pit::at(pit);
                self.stones.set(pit, self.stones.contains(pit) && stone == 0);
            }
            Event::Collected { pit, seeds, player } => {
                self.shift(so_far, Place::Pit(pit), Place::Score(player), seeds);
            }
            Event::Transferred { from, to, seeds } | Event::Refilled { from, to, seeds } => {
                self.shift(so_far, from, to, seeds);
            }
            Event::Swept { player, seeds, ref pits } => {
                self.empty(rules, S::Set::narrow(&pits.iter().copied().map(Pit::at).collect()));
                self.side_mut(Player::at(player)).score += seeds as i32;
            }
            Event::Claimed { pit, player } => {
                self.claim(Pit::at(pit), player.map(Player::at), &mut Unobserved)
            }
            Event::Owned { pit, player } => {
                self.own(Pit::at(pit), player.map(Player::at), &mut Unobserved)
            }
            Event::Shared { pit } => self.share(rules, Pit::at(pit), &mut Unobserved),
            Event::Closed { pit, is_closed } => {
                self.close(Pit::at(pit), is_closed, &mut Unobserved)
            }
            Event::Marked { pit, is_marked } => self.mark(Pit::at(pit), is_marked, &mut Unobserved),
            Event::Valued { place, value, number } => {
                self.set_value(rules, place, value, number as i16, &mut Unobserved)
            }
            Event::Remembered { slot, number } => {
                self.remember(rules, slot, number as i16, &mut Unobserved)
            }
            Event::Swapped => *self = self.swapped(rules),
            Event::RoundStarted { round } => self.round = round as u16,
            Event::StoneReturned { pit, player } => {
                self.return_stone(rules, Pit::at(pit), Player::at(player))
            }
            Event::Landed { .. }
            | Event::Triggered { .. }
            | Event::Missed { .. }
            | Event::Hooked { .. }
            | Event::Spared { .. }
            | Event::Endless
            | Event::Said { .. }
            | Event::Asked
            | Event::PhaseBegan { .. }
            | Event::EarnedMove { .. }
            | Event::Passed { .. }
            | Event::RoundEnded { .. }
            | Event::Tallied { .. }
            | Event::DroppedOut { .. }
            | Event::PickedForRefill { .. }
            | Event::Ended { .. } => {}
        }
    }

    #[inline]
    pub fn seeds_in(&self, so_far: &MoveSoFar, place: Place) -> i32 {
        match place {
            Place::Pit(pit) => self.pits.get(Pit::at(pit)) as i32,
            Place::Score(player) => self.score(Player::at(player)),
            Place::Reserve(player) => self.side(Player::at(player)).reserve.into(),
            Place::Hand => so_far.hand.into(),
        }
    }

    #[inline]
    fn adjust(&mut self, so_far: &mut MoveSoFar, place: Place, change: i32) {
        let seeds = self.seeds_in(so_far, place) + change;
        match place {
            Place::Pit(pit) => self.pits.set(Pit::at(pit), seeds as u32),
            Place::Score(player) => self.side_mut(Player::at(player)).score = seeds,
            Place::Reserve(player) => self.side_mut(Player::at(player)).reserve = seeds as u16,
            Place::Hand => so_far.hand = seeds as u16,
        }
    }
}
