//! Finished endgame tables, and where a position lies in them.
//!
//! A position is a *board*, the seeds in its open pits, and a *setting*, which is all the rest.
//! There is a table for each setting and number of seeds.

use std::sync::Arc;

use foldhash::HashMap;

use super::numbering::{Numbering, SEEDS};
use super::worth::Gain;
use crate::engine::{Engine, Shortcut, Stage, State, Storage};
use crate::rules::{ClaimedSeeds, Pit, PitSet, Player, Rules};

/// Says where positions lie.
#[derive(Clone)]
pub struct Index {
    pub numbering: Numbering,
    minds_scores: bool,
    /// Player 2's positions are filed as player 1's, with the board turned round.
    is_turned: bool,
    /// All the pits but the last, as each player's board is read.
    orders: [Vec<Pit>; 2],
}

#[derive(Clone, Copy)]
pub struct Place {
    /// Of the table.
    pub key: u64,
    pub board: usize,
}

impl Index {
    /// With `merges`, positions that play alike share a place. A history tells those apart.
    pub fn new<S: Storage>(engine: &Engine<'_>, merges: bool) -> Self {
        let (geometry, shortcuts) = (engine.rules.geometry(), engine.shortcuts);
        let is_turned = merges && S::IS_SIMPLE && shortcuts.has(Shortcut::SameFromBothSeats);
        let pits = geometry.pits().take(geometry.total - 1);
        let turned = pits.clone().map(|pit| if is_turned { geometry.across(pit) } else { pit });
        Self {
            numbering: Numbering::new(geometry.total),
            minds_scores: !(merges && shortcuts.has(Shortcut::ScoresOnlyShift)),
            is_turned,
            orders: [pits.collect(), turned.collect()],
        }
    }

    /// The position with an empty board.
    #[inline(always)]
    pub fn setting<S: Storage>(&self, rules: &Rules, state: &State<S>) -> State<S> {
        let mut setting = *state;
        match S::IS_SIMPLE {
            true => setting.pits = S::EMPTY,
            false => open_pits(rules, state).pits().for_each(|pit| setting.pits.set(pit, 0)),
        }
        let first = if self.is_turned { state.mover } else { Player::FIRST };
        for (player, seat) in [first, first.other()].into_iter().zip(Player::BOTH) {
            setting.side_mut(seat).score = if self.minds_scores { state.score(player) } else { 0 };
        }
        if self.is_turned {
            setting.mover = Player::FIRST;
        }
        setting
    }

    /// The position must have few enough seeds to be [numbered](Self::boards).
    #[inline(always)]
    pub fn place<S: Storage>(&self, engine: &Engine<'_>, state: &State<S>) -> Place {
        let (open, count) = (open_pits(engine.rules, state), |pit: Pit| state.pits.get(pit));
        let board = match S::IS_SIMPLE {
            true => self.numbering.number(self.orders[state.mover].iter().copied().map(count)),
            false => {
                self.numbering.number(open.pits().take(open.len().max(1) as usize - 1).map(count))
            }
        };
        let setting = engine.fingerprint(&self.setting(engine.rules, state), true);
        Place { key: setting ^ u64::from(state.pits.sum(open)), board }
    }

    /// The size of the position's table, unless it is beyond numbering.
    pub fn boards<S: Storage>(&self, rules: &Rules, state: &State<S>) -> Option<usize> {
        let open = open_pits(rules, state);
        let boards = self.numbering.boards(open.len() as usize, state.pits.sum(open));
        boards.filter(|_| (state.unscored(rules) as usize) < SEEDS)
    }
}

/// The pits in which seeds can lie between moves.
#[inline(always)]
pub fn open_pits<S: Storage>(rules: &Rules, state: &State<S>) -> S::Set {
    let open = S::Set::below(rules.geometry().total) & !state.closed();
    match rules.captures.claimed_seeds {
        ClaimedSeeds::Stay => open,
        ClaimedSeeds::Scored => open & !state.claimed(),
    }
}

/// Each gain holds for a position that no earlier one can follow.
#[derive(Clone)]
pub struct Tables {
    pub index: Index,
    /// They are for these rules without `end.majority`, which has a say in margins alone.
    pub are_for_winning_only: bool,
    gains: HashMap<u64, Arc<Vec<Gain>>>,
    /// No table has more than so many seeds unscored.
    most_seeds: u32,
    bytes: usize,
}

impl Tables {
    pub fn new(index: Index, are_for_winning_only: bool) -> Self {
        Self { index, are_for_winning_only, gains: HashMap::default(), most_seeds: 0, bytes: 0 }
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn insert(&mut self, key: u64, seeds: u32, gains: Vec<Gain>) {
        const BYTES_A_TABLE: usize = 100;
        self.bytes += BYTES_A_TABLE + size_of_val(gains.as_slice());
        self.most_seeds = self.most_seeds.max(seeds);
        self.gains.insert(key, Arc::new(gains));
    }

    #[inline(always)]
    pub fn find<S: Storage>(&self, engine: &Engine<'_>, state: &State<S>) -> Option<Gain> {
        (state.unscored(engine.rules) <= self.most_seeds).then(|| self.look_up(engine, state))?
    }

    #[inline(never)]
    fn look_up<S: Storage>(&self, engine: &Engine<'_>, state: &State<S>) -> Option<Gain> {
        let place =
            matches!(state.stage, Stage::Choosing).then(|| self.index.place(engine, state))?;
        Some(self.gains.get(&place.key)?[place.board])
    }
}
