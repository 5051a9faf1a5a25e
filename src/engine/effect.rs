//! The changes that captures and scripts can make. None of them makes or loses a seed.

use super::event::{Blind, Event, Observer};
use super::state::{Progress, State};
use super::storage::Storage;
use crate::rules::{Pit, PitSet, Player, Rules, Slot};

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

#[derive(Clone, Debug)]
pub enum Effect {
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
    Say(String),
}

impl<S: Storage> State<S> {
    pub fn apply(
        &mut self,
        rules: &Rules,
        progress: &mut Progress,
        effect: &Effect,
        observer: &mut impl Observer,
    ) {
        match *effect {
            Effect::Capture { pit, at_most, player } => {
                self.capture(rules, progress, pit, at_most, player, observer)
            }
            Effect::Transfer { from, to, seeds } => {
                self.adjust(progress, from, -(seeds as i32));
                self.adjust(progress, to, seeds as i32);
                observer.observe(|| match (from, to) {
                    (Place::Pit(pit), Place::Hand) => Event::Lifted { pit, seeds },
                    _ => Event::Transferred { from, to, seeds },
                });
            }
            Effect::Lift(pit) => {
                let seeds = self.pits.get(pit);
                self.apply(
                    rules,
                    progress,
                    &Effect::Transfer { from: Place::Pit(pit), to: Place::Hand, seeds },
                    observer,
                );
                (progress.origin, progress.lap_seeds) = (pit as u8, progress.hand);
            }
            Effect::Drop(slot) => self.drop_seeds(progress, slot, 1, observer),
            Effect::Claim { pit, player } => self.claim(pit, player, observer),
            Effect::Own { pit, player } => {
                for (seat, side) in self.sides.as_mut().iter_mut().enumerate() {
                    side.owned.set(pit, player == Some(seat));
                }
            }
            Effect::Close { pit, is_closed } => self.closed.set(pit, is_closed),
            Effect::Mark { pit, is_marked } => self.marked.set(pit, is_marked),
            Effect::Remember { slot, value } => self.memory[slot] = value,
            Effect::Say(ref text) => observer.observe(|| Event::Said { text: text.clone() }),
        }
    }

    /// Drops seeds from the hand. An observer that wants drops must get them one at a time.
    #[inline]
    pub fn drop_seeds(
        &mut self,
        progress: &mut Progress,
        slot: Slot,
        seeds: u16,
        observer: &mut impl Observer,
    ) {
        progress.hand -= seeds;
        progress.landing = slot;
        match slot {
            Slot::Pit(pit) => {
                self.pits.add(pit.into(), seeds.into());
                progress.reached_enemy |= self.enemy_pits(self.mover()).contains(pit.into());
            }
            Slot::Store(player) => self.side_mut(player.into()).score += i32::from(seeds),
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
        progress: &mut Progress,
        pit: Pit,
        at_most: Option<u32>,
        player: Option<Player>,
        observer: &mut impl Observer,
    ) {
        let held = self.pits.get(pit);
        let mut seeds = held.min(at_most.unwrap_or(held));
        self.pits.set(pit, held - seeds);
        if at_most.is_none() && player.is_some() && self.stones().contains(pit) {
            self.stones.set(pit, false);
            seeds += rules.board.stone_worth;
        }
        if seeds == 0 {
            return;
        }
        progress.captured = progress.captured.saturating_add(seeds as u16);
        match player {
            Some(player) => {
                self.side_mut(player).score += seeds as i32;
                progress.capturers |= 1 << player;
                progress.last_capturer = player as u8;
            }
            None => progress.hand += seeds as u16,
        }
        observer.observe(|| Event::Captured { pit, seeds, player });
    }

    pub fn claim(&mut self, pit: Pit, player: Option<Player>, observer: &mut impl Observer) {
        for (seat, side) in self.sides.as_mut().iter_mut().enumerate() {
            side.claimed.set(pit, player == Some(seat));
        }
        observer.observe(|| Event::Claimed { pit, player });
    }

    /// Shows an event that has happened to a copy of this position: for traces and animation.
    pub fn follow(&mut self, progress: &mut Progress, event: &Event) {
        let score_or_hand = |player: Option<Player>| player.map_or(Place::Hand, Place::Score);
        let (from, to, seeds) = match *event {
            Event::Lifted { pit, seeds } => (Place::Pit(pit), Place::Hand, seeds),
            Event::Dropped { place } => (Place::Hand, place, 1),
            Event::Captured { pit, seeds, player } => {
                // What the pit does not hold in seeds was its big stone.
                let stone = seeds.saturating_sub(self.pits.get(pit));
                self.stones.set(pit, self.stones.contains(pit) && stone == 0);
                self.adjust(progress, score_or_hand(player), stone as i32);
                (Place::Pit(pit), score_or_hand(player), seeds - stone)
            }
            Event::Collected { pit, seeds, player } => {
                (Place::Pit(pit), Place::Score(player), seeds)
            }
            Event::Transferred { from, to, seeds } => (from, to, seeds),
            Event::Claimed { pit, player } => return self.claim(pit, player, &mut Blind),
            _ => return,
        };
        let seeds = if matches!(from, Place::Score(_)) {
            seeds as i32
        } else {
            self.seeds_in(progress, from).min(seeds as i32)
        };
        self.adjust(progress, from, -seeds);
        self.adjust(progress, to, seeds);
    }

    pub fn seeds_in(&self, progress: &Progress, place: Place) -> i32 {
        match place {
            Place::Pit(pit) => self.pits.get(pit) as i32,
            Place::Score(player) => self.score(player),
            Place::Reserve(player) => self.side(player).reserve.into(),
            Place::Hand => progress.hand.into(),
        }
    }

    fn adjust(&mut self, progress: &mut Progress, place: Place, change: i32) {
        let seeds = self.seeds_in(progress, place) + change;
        match place {
            Place::Pit(pit) => self.pits.set(pit, seeds as u32),
            Place::Score(player) => self.side_mut(player).score = seeds,
            Place::Reserve(player) => self.side_mut(player).reserve = seeds as u16,
            Place::Hand => progress.hand = seeds as u16,
        }
    }
}
