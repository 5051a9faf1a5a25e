//! What only some rules remember of the course of a game. A simple position has no room for it.

use std::hash::{Hash, Hasher};

use wide::bytemuck::cast;

use super::questions::Question;
use super::state::State;
use super::storage::Storage;
use crate::rules::geometry::Geometry;
use crate::rules::{Direction, Pit, Player, limits};

/// Each field keeps its default unless a key reads it, so that it tells no positions apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Course {
    /// Who started this round, unless the players take turns to.
    pub starter: Option<Player>,
    /// What each player's earlier rounds add up to.
    pub tally: [u16; limits::PLAYERS],
    /// A bit for each player who has dropped out of the match.
    pub out: u8,
    /// Each player's place among the phases, and the moves or turns counted towards its end.
    pub phases: [u8; limits::PLAYERS],
    pub phase_moves: [u8; limits::PLAYERS],
    /// A bit for each player who must keep a direction, and for each who must keep going backward.
    pub keeps_direction: u8,
    pub goes_backward: u8,
    /// Where the last lap of the last move began and ended.
    pub last_origin: Option<Pit>,
    pub last_landing: Option<Pit>,
    /// The open question, unless a script has put it.
    pub question: Option<Question>,
    /// The capture that `after_capture` adds to, and its pit, until its questions are answered.
    pub capture: Option<(u8, Pit)>,
}

impl Course {
    #[inline]
    pub fn direction_of(&self, player: Player) -> Option<Direction> {
        let bit = |players: u8| usize::from(players >> player.index() & 1);
        (bit(self.keeps_direction) == 1).then_some(Direction::BOTH[bit(self.goes_backward)])
    }

    pub fn keep_direction(&mut self, player: Player, direction: Direction) {
        self.keeps_direction |= 1 << player.index();
        self.goes_backward |= (direction as u8) << player.index();
    }

    /// In as few bits as it can: a derived hash takes longer than a lap.
    #[inline(always)]
    pub fn hash_into(&self, players: usize, hasher: &mut impl Hasher) {
        let Self {
            starter,
            tally,
            out,
            phases,
            phase_moves,
            keeps_direction,
            goes_backward,
            last_origin,
            last_landing,
            question,
            capture,
        } = *self;
        let starter = starter.map_or(0, |player| player.number() as u8);
        let number = |pit: Option<Pit>| pit.map_or(0, |pit| pit.number() as u16);
        hasher.write_u32(u32::from_le_bytes([starter, out, keeps_direction, goes_backward]));
        hasher.write_u32(cast([number(last_origin), number(last_landing)]));
        let tallies: [u32; 4] = cast(tally);
        let [phases, phase_moves]: [[u16; 4]; 2] = cast([phases, phase_moves]);
        for pair in 0..players.div_ceil(2) {
            hasher.write_u32(tallies[pair]);
            hasher.write_u32(cast([phases[pair], phase_moves[pair]]));
        }
        if question.is_some() || capture.is_some() {
            (question, capture).hash(hasher);
        }
    }

    /// The same with two players in each other's seats.
    pub fn swapped(mut self, geometry: &Geometry) -> Self {
        let Self {
            starter: _,
            tally,
            out: _,
            phases,
            phase_moves,
            keeps_direction,
            goes_backward,
            last_origin,
            last_landing,
            question: _,
            capture: _,
        } = &mut self;
        tally.swap(0, 1);
        for by_player in [phases, phase_moves] {
            by_player.swap(0, 1);
        }
        for players in [keeps_direction, goes_backward] {
            *players = *players >> 1 | (*players & 1) << 1;
        }
        for pit in [last_origin, last_landing] {
            *pit = pit.map(|pit| geometry.across(pit));
        }
        self
    }
}

impl<S: Storage> State<S> {
    #[inline(always)]
    pub fn course(&self) -> Course {
        self.course.as_ref().first().copied().unwrap_or_default()
    }

    #[inline(always)]
    pub fn change_course(&mut self, change: impl FnOnce(&mut Course)) {
        if let Some(course) = self.course.as_mut().first_mut() {
            change(course);
        }
    }
}
