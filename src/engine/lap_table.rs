//! What every short lap adds to the board, so that sowing one is a look-up and a vector add.

use super::Engine;
use super::event::{Event, Watcher};
use super::play::Play;
use super::quiet::QuietMove;
use super::shortcuts::{Shortcut, Shortcuts};
use super::state::{MoveSoFar, Position};
use super::storage::{Changes, Large, Medium, Storage};
use crate::rules::{Direction, Phase, Pit, PitSet, Player, Rules, Slot};

/// The table has the laps of fewer seeds than this. It is odd, to spread them over the cache.
pub const SEEDS: usize = 33;
/// It is for boards of up to this many pits.
pub const PITS: usize = 64;
/// A lap may start in its origin, after it, or after it and backward; or in it and backward.
const KINDS: usize = 4;

#[derive(Clone, Copy, Debug)]
// In this order, all that a small board reads lies together.
#[repr(C, align(16))]
pub struct Lap {
    /// The pits that get a seed.
    sown: u64,
    pub stores: [u8; Medium::PLAYERS],
    pub landing: Slot,
    /// The pit that faces the landing pit, or that pit itself if none does.
    pub facing: Pit,
    /// Some pit gets more than one seed.
    pub sows_twice: bool,
    pub pits: Changes<PITS>,
    /// The landing pit as a set, which can be tested with no branch.
    last: u64,
}

#[derive(Clone, Debug, Default)]
pub struct LapTable {
    laps: Vec<Lap>,
    /// By direction, origin and seeds. Empty unless the rules have such moves.
    pub quiet_moves: Vec<QuietMove>,
    /// Those of the phases, in order. It has no laps for one that has the main game's.
    pub phases: Vec<Self>,
    pits: usize,
    players: usize,
}

impl LapTable {
    /// Records the seed-by-seed lap on an empty board, so that the two cannot disagree.
    /// It is empty if the board is too large, or no lap can be looked up.
    pub fn new(rules: &Rules, shortcuts: Shortcuts) -> Self {
        let (pits, players) = (rules.geometry().total, rules.players());
        if pits > PITS || players > Medium::PLAYERS || !shortcuts.has(Shortcut::TabledLaps) {
            return Self::default();
        }
        let mut bare = rules.clone();
        bare.captures.on_drop.clear();
        bare.sowing.skip_if = None;
        let engine = Engine::new(&bare, None, Shortcuts::NONE);
        let laid_out = Position::laid_out(rules);

        let kinds = if shortcuts.has(Shortcut::ForwardLaps) { 1 } else { KINDS };
        let mut laps = Vec::with_capacity(kinds * players * pits * SEEDS);
        for index in 0..kinds * players * pits {
            let (origin, rest) = (Pit::at(index % pits), index / pits);
            let (mover, kind) = (Player::at(rest % players), rest / players);
            // Each shorter lap is the start of the longest. No seeds stand for one.
            let (mut lap, first) = (Lap::EMPTY, laps.len());
            let on_event = &mut |event| {
                if let Event::Dropped { place } = event
                    && let Some(slot) = place.slot()
                {
                    lap.extend(rules, slot);
                    laps.resize((laps.len() + 1).max(first + 2), lap);
                }
            };
            let mut observer = Watcher { on_event, wants_drops: true };
            let mut state = Position { mover, pits: Large::EMPTY, ..laid_out };
            let mut play = Play::new(&engine, &mut state, &mut observer);
            play.so_far = MoveSoFar {
                hand: SEEDS as u16 - 1,
                ..MoveSoFar::new(origin, Direction::BOTH[kind % 2], false)
            };
            // Only a script can fail, and this engine has none.
            let _ = play.sow_seed_by_seed(origin, kind / 2 == 1);
        }
        let table = Self { laps, pits, players, ..Self::default() };
        let of_phase = |phase: &Phase| {
            let (rules, is_late) = (&phase.rules, phase.extent.starts_when.is_some());
            let own = (phase.changes_laps && rules.sowing.per_pit.is_none())
                .then(|| Self::new(rules, shortcuts));
            let quiet_moves = match is_late {
                true => own.as_ref().unwrap_or(&table).quiet_moves_under(rules, shortcuts),
                false => Vec::new(),
            };
            Self { quiet_moves, ..own.unwrap_or_default() }
        };
        let phases = rules.phases.all.iter().map(of_phase).collect();
        Self { quiet_moves: table.quiet_moves_under(rules, shortcuts), phases, ..table }
    }

    fn quiet_moves_under(&self, rules: &Rules, shortcuts: Shortcuts) -> Vec<QuietMove> {
        let pits = self.pits;
        if !shortcuts.has(Shortcut::QuietMoves) || pits > Medium::PITS {
            return Vec::new();
        }
        let laid_out = Position::laid_out(rules);
        let engine = Engine::new(rules, None, shortcuts);
        let quiet_move = |index: usize| {
            let (origin, seeds) = (Pit::at(index / SEEDS % pits), index % SEEDS);
            // A simple board has no neutral pit.
            let owner = laid_out.owner(origin).unwrap_or_default();
            let direction = Direction::BOTH[index / SEEDS / pits];
            let keeps_first = rules.sowing.keeps_first(seeds as u16);
            let lap = self.find(owner, origin, direction, keeps_first, seeds as u16)?;
            Some(QuietMove::new(&engine, &laid_out, owner, origin, seeds, lap))
        };
        let directions = if shortcuts.has(Shortcut::ForwardLaps) { 1 } else { 2 };
        (0..directions * pits * SEEDS).map_while(quiet_move).collect()
    }

    /// The laps that `mover` sows this way.
    #[inline(always)]
    pub fn of(&self, mover: Player, direction: Direction) -> Laps<'_> {
        let block = self.pits * SEEDS;
        let first = (direction as usize * self.players + mover.index()) * block;
        let laps = self.laps.get(first..).unwrap_or_default();
        Laps { laps, in_origin: 2 * self.players * block }
    }

    #[inline(always)]
    pub fn find(
        &self,
        mover: Player,
        origin: Pit,
        direction: Direction,
        starts_in_origin: bool,
        seeds: u16,
    ) -> Option<&Lap> {
        let kind = direction as usize + 2 * usize::from(starts_in_origin);
        let first = ((kind * self.players + mover.index()) * self.pits + origin.index()) * SEEDS;
        self.laps.get(first + usize::from(seeds)).filter(|_| usize::from(seeds) < SEEDS)
    }
}

/// Those of one mover and one direction.
#[derive(Clone, Copy)]
pub struct Laps<'a> {
    laps: &'a [Lap],
    /// Where those begin that start in their origin.
    in_origin: usize,
}

impl<'a> Laps<'a> {
    #[inline(always)]
    pub fn find(self, origin: Pit, starts_in_origin: bool, seeds: u16) -> Option<&'a Lap> {
        let first = if starts_in_origin { self.in_origin } else { 0 } + origin.index() * SEEDS;
        self.laps.get(first + usize::from(seeds)).filter(|_| (1..SEEDS).contains(&seeds.into()))
    }

    /// The lap that drops no seed in the `passed` pits: the shortest with `seeds` for the others.
    pub fn find_past(
        self,
        passed: u64,
        origin: Pit,
        starts_in_origin: bool,
        seeds: u16,
    ) -> Option<Lap> {
        let mut length = seeds;
        loop {
            let longer = self.find(origin, starts_in_origin, length)?;
            let missed = longer.sown & passed;
            let needed = seeds + missed.pits().map(|pit| longer.seeds_for(pit) as u16).sum::<u16>();
            if needed == length {
                let mut lap = Lap { sown: longer.sown & !passed, ..*longer };
                missed.pits().for_each(|pit| lap.pits.0[pit.index()] = 0);
                return Some(lap);
            }
            length = needed;
        }
    }
}

impl Lap {
    const EMPTY: Self = Self {
        sown: 0,
        stores: [0; _],
        landing: Slot::Pit(Pit::FIRST),
        facing: Pit::FIRST,
        sows_twice: false,
        pits: Changes([0; _]),
        last: 0,
    };

    /// Adds one more seed, which falls in `slot`.
    fn extend(&mut self, rules: &Rules, slot: Slot) {
        let pit = slot.pit().unwrap_or_default();
        (self.landing, self.facing) = (slot, rules.geometry().facing(pit).unwrap_or(pit));
        self.last = slot.pit().map_or(0, u64::single);
        match slot {
            Slot::Pit(pit) => {
                self.sows_twice |= self.sown.contains(pit);
                self.sown.set(pit, true);
                self.pits.0[pit.index()] += 1;
            }
            Slot::Store(player) => self.stores[player.index()] += 1,
        }
    }

    #[inline(always)]
    pub fn seeds_for(&self, pit: Pit) -> u32 {
        self.pits.0[pit.index() % PITS] as u32
    }

    #[inline(always)]
    pub fn lands_in<Set: PitSet>(&self, pits: Set) -> bool {
        self.last & u64::narrow(&pits.widen()) != 0
    }

    #[inline(always)]
    pub fn sown<Set: PitSet>(&self) -> Set {
        Set::narrow(&self.sown.widen())
    }
}
