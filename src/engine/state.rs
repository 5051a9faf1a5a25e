//! A position: everything that the rules remember, and nothing of how it was reached.

use super::legal::{Legal, Move};
use super::outcome::Outcome;
use super::storage::{Large, Storage};
use crate::rules::{Direction, Pit, PitSet, Pits, Player, Rules, Slot, limits};

/// A position of any game.
pub type Position = State<Large>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State<S: Storage> {
    pub pits: S,
    pub sides: S::Sides,
    pub closed: S::Set,
    /// The pits that still hold their big stone.
    pub stones: S::Set,
    /// Pits that are marked in this round.
    pub marked: S::Set,
    /// The pits that the move in progress has sown, and captured from. Kept only if a rule asks.
    pub sown: S::Set,
    pub taken: S::Set,
    pub memory: [i16; limits::MEMORY_SLOTS],
    pub course: S::Course,
    /// Worked out once, as the turn begins.
    pub legal: Legal<S::Set>,
    pub round: u16,
    pub mover: Player,
    /// The moves already made in this turn. Counted only under `turn.max_moves`.
    pub moves_made: u8,
    /// No move has been made. Set only under `move.opening`.
    pub is_opening: bool,
    /// Player 2 has yet to move. Set only under the pie rule.
    pub may_swap: bool,
    pub stage: Stage,
}

/// What one player has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Holdings<Set> {
    pub score: i32,
    pub reserve: u16,
    pub owned: Set,
    pub claimed: Set,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stage {
    Choosing,
    /// The mover must answer a question before this move goes on.
    Asked(MoveSoFar),
    /// The round has been scored, and the next not yet set up. Only a search stops here.
    RoundOver(Outcome),
    /// The round has yet to be set up, and the mover picks a pit to leave empty or to take.
    Picking,
    Over(Outcome),
}

/// The record of a move so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MoveSoFar {
    pub chosen_pit: Pit,
    pub chosen_direction: Direction,
    /// The index of the word that began the move, if no pit did.
    pub chosen_word: Option<u8>,
    /// Whether the move's name includes its direction.
    pub is_two_way: bool,
    /// Where the latest lap started, which way it went, how many seeds it had, where it ended.
    pub origin: Pit,
    pub direction: Direction,
    pub lap_seeds: u16,
    pub landing: Slot,
    pub laps: u16,
    pub hand: u16,
    pub questions: u16,
    /// Seeds captured by anyone, to score or to resow.
    pub captured: u16,
    /// A bit for each player who has scored a capture.
    pub capturers: u8,
    pub last_capturer: Player,
    pub reached_enemy: bool,
    pub earned_move: bool,
}

impl MoveSoFar {
    #[inline]
    pub fn new(pit: Pit, direction: Direction, is_two_way: bool) -> Self {
        Self {
            chosen_pit: pit,
            chosen_direction: direction,
            chosen_word: None,
            is_two_way,
            origin: pit,
            direction,
            lap_seeds: 0,
            landing: Slot::Pit(pit),
            laps: 0,
            hand: 0,
            questions: 0,
            captured: 0,
            capturers: 0,
            last_capturer: Player::FIRST,
            reached_enemy: false,
            earned_move: false,
        }
    }

    /// The record of `chosen`, before anything has happened.
    #[inline]
    pub fn of<Set: PitSet>(chosen: Move, legal: &Legal<Set>) -> Self {
        match chosen {
            Move::Sow(pit, direction) => Self::new(pit, direction, legal.two_way.contains(pit)),
            Move::Word(index) => Self { chosen_word: Some(index), ..Self::idle() },
            Move::Swap => Self::idle(),
        }
    }

    /// Stands in where no move is being made.
    #[inline]
    pub fn idle() -> Self {
        Self::new(Pit::FIRST, Direction::Forward, false)
    }
}

impl<S: Storage> State<S> {
    #[inline]
    pub fn mover(&self) -> Player {
        self.mover
    }

    #[inline]
    pub fn side(&self, player: Player) -> &Holdings<S::Set> {
        &self.sides.as_ref()[player.index() % S::PLAYERS]
    }

    #[inline]
    pub fn side_mut(&mut self, player: Player) -> &mut Holdings<S::Set> {
        &mut self.sides.as_mut()[player.index() % S::PLAYERS]
    }

    #[inline]
    pub fn score(&self, player: Player) -> i32 {
        self.side(player).score
    }

    #[inline(always)]
    pub fn players(&self, rules: &Rules) -> usize {
        if S::IS_SMALL { 2 } else { rules.players() }
    }

    #[inline(always)]
    pub fn seats(&self, rules: &Rules) -> impl Iterator<Item = Player> + Clone + use<S> {
        Player::all(self.players(rules))
    }

    /// The next in turn, who may have dropped out.
    #[inline(always)]
    pub fn seat_after(&self, rules: &Rules, player: Player) -> Player {
        if S::IS_SMALL { player.other() } else { rules.geometry().next_player(player) }
    }

    #[inline(always)]
    pub fn player_after(&self, rules: &Rules, player: Player) -> Player {
        self.first_still_in(rules, self.seat_after(rules, player))
    }

    #[inline(always)]
    pub fn closed(&self) -> S::Set {
        if S::IS_SIMPLE { S::Set::default() } else { self.closed }
    }

    #[inline(always)]
    pub fn stones(&self) -> S::Set {
        if S::IS_SMALL { S::Set::default() } else { self.stones }
    }

    /// The player's score less the best of the others'.
    #[inline]
    pub fn margin(&self, rules: &Rules, player: Player) -> i32 {
        if S::IS_SMALL {
            return self.score(player) - self.score(player.other());
        }
        let others = rules.seats().filter(|&other| other != player && !self.is_out(other));
        self.score(player) - others.map(|other| self.score(other)).max().unwrap_or(0)
    }

    /// The pit's one owner. A shared pit has none.
    pub fn owner(&self, pit: Pit) -> Option<Player> {
        let first = self.sides.as_ref().iter().position(|side| side.owned.contains(pit));
        first.filter(|_| !self.shared().contains(pit)).map(Player::at)
    }

    /// The pits that several players own.
    #[inline]
    pub fn shared(&self) -> S::Set {
        let (mut once, mut twice) = (S::Set::default(), S::Set::default());
        for side in self.sides.as_ref().iter().filter(|_| !S::IS_SMALL) {
            twice |= once & side.owned;
            once |= side.owned;
        }
        twice
    }

    pub fn claimant(&self, pit: Pit) -> Option<Player> {
        self.sides.as_ref().iter().position(|side| side.claimed.contains(pit)).map(Player::at)
    }

    /// The pits that anyone has claimed.
    #[inline]
    pub fn claimed(&self) -> S::Set {
        if S::IS_SMALL {
            return S::Set::default();
        }
        self.sides.as_ref().iter().fold(S::Set::default(), |all, side| all | side.claimed)
    }

    /// The pits that anyone owns: all but the neutral ones.
    #[inline]
    pub fn owned(&self) -> S::Set {
        self.sides.as_ref().iter().fold(S::Set::default(), |all, side| all | side.owned)
    }

    /// The pits that other players own.
    #[inline]
    pub fn enemy_pits(&self, player: Player) -> S::Set {
        self.owned() & !self.side(player).owned
    }

    /// Whether `pit` is one of the mover's [`Self::enemy_pits`], which are slow to gather in full.
    #[inline(always)]
    pub fn is_enemy_pit(&self, pit: Pit) -> bool {
        !self.side(self.mover).owned.contains(pit) && self.owned().contains(pit)
    }

    /// The unclaimed pits that have seeds.
    #[inline]
    pub fn in_play(&self, rules: &Rules) -> S::Set {
        self.pits.at_least(1, rules.geometry().total) & !self.claimed()
    }

    /// A pit's seeds, with the worth of its big stone.
    #[inline]
    pub fn worth(&self, rules: &Rules, pit: Pit) -> u32 {
        self.pits.get(pit) + if self.stones().contains(pit) { rules.board.stone_worth } else { 0 }
    }

    /// The move that waits for an answer, from which its events go on.
    pub fn move_so_far(&self) -> MoveSoFar {
        match self.stage {
            Stage::Asked(so_far) => so_far,
            _ => MoveSoFar::idle(),
        }
    }

    #[inline]
    pub fn hand(&self) -> u32 {
        match self.stage {
            Stage::Asked(so_far) => so_far.hand.into(),
            _ => 0,
        }
    }

    /// All that has yet to be scored: pits, big stones, reserves and the hand.
    #[inline]
    pub fn unscored(&self, rules: &Rules) -> u32 {
        if S::IS_SIMPLE {
            return self.pits.sum(!S::Set::default());
        }
        let reserves = self.sides.as_ref().iter().map(|side| u32::from(side.reserve));
        let total = rules.geometry().total;
        self.pits.sum(if S::IS_SMALL { !S::Set::default() } else { self.pits.at_least(1, total) })
            + self.stones().len() * rules.board.stone_worth
            + reserves.sum::<u32>()
            + self.hand()
    }

    #[inline]
    pub fn scored(&self) -> i32 {
        self.sides.as_ref().iter().map(|side| side.score).sum()
    }

    /// The number that no move changes.
    #[inline]
    pub fn total_seeds(&self, rules: &Rules) -> i32 {
        self.unscored(rules) as i32 + self.scored()
    }

    /// The player who began this round.
    pub fn starter(&self, rules: &Rules) -> Player {
        self.course().starter.unwrap_or(Player::at(usize::from(self.round - 1) % rules.players()))
    }

    #[inline]
    pub fn outcome(&self) -> Option<Outcome> {
        match self.stage {
            Stage::Over(outcome) => Some(outcome),
            _ => None,
        }
    }

    /// Whether someone is to move.
    #[inline]
    pub fn is_open(&self) -> bool {
        matches!(self.stage, Stage::Choosing | Stage::Asked(_) | Stage::Picking)
    }

    /// Empties `pits`, and returns what they were worth.
    #[inline]
    pub fn empty(&mut self, rules: &Rules, pits: S::Set) -> u32 {
        let worth = self.pits.sum(pits) + (self.stones() & pits).len() * rules.board.stone_worth;
        for pit in pits.pits() {
            self.pits.set(pit, 0);
        }
        self.stones &= !pits;
        worth
    }

    pub fn finish(&mut self, outcome: Outcome) {
        // Only a resignation can leave seeds in hand. They go back, so that none is lost.
        if let Stage::Asked(so_far) = self.stage {
            self.closed.set(so_far.origin, false);
            self.pits.add(so_far.origin, so_far.hand.into());
            self.change_course(|course| course.capture = None);
        }
        self.change_course(|course| course.question = None);
        (self.sown, self.taken) = Default::default();
        self.legal = Legal::default();
        self.stage = Stage::Over(outcome);
    }

    /// The position with all that each of two players has gone to the other.
    pub fn swapped(&self, rules: &Rules) -> Self {
        let geometry = rules.geometry();
        let turned = |pits: S::Set| {
            S::Set::narrow(&pits.pits().map(|pit| geometry.across(pit)).collect::<Pits>())
        };
        let (mut pits, mut sides) = (S::EMPTY, S::Sides::default());
        for pit in geometry.pits() {
            pits.set(geometry.across(pit), self.pits.get(pit));
        }
        for player in Player::BOTH {
            let Holdings { score, reserve, owned, claimed } = *self.side(player.other());
            sides.as_mut()[player] =
                Holdings { score, reserve, owned: turned(owned), claimed: turned(claimed) };
        }
        let mut course = self.course;
        course.as_mut().fill(self.course().swapped(geometry));
        // Every field is named, so that a new one cannot be forgotten.
        Self {
            pits,
            sides,
            closed: turned(self.closed),
            stones: turned(self.stones),
            marked: turned(self.marked),
            sown: self.sown,
            taken: self.taken,
            memory: self.memory,
            course,
            legal: self.legal,
            round: self.round,
            mover: self.mover,
            moves_made: self.moves_made,
            is_opening: self.is_opening,
            may_swap: self.may_swap,
            stage: self.stage,
        }
        .with_swapped_values(rules, self)
    }

    /// The same position in another storage, which it must fit.
    pub fn convert<T: Storage>(&self, rules: &Rules) -> State<T> {
        let mut converted = State::blank();
        self.copy_to(rules, &mut converted);
        converted
    }

    /// Writes over a position of the same rules, which is quicker than to make a large one anew.
    #[inline]
    pub fn copy_to<T: Storage>(&self, rules: &Rules, other: &mut State<T>) {
        let set = |pits: S::Set| T::Set::narrow(&pits.widen());
        // Every field is named, so that a new one cannot be forgotten.
        let State {
            pits,
            sides,
            closed,
            stones,
            marked,
            sown,
            taken,
            memory,
            course,
            legal,
            round,
            mover,
            moves_made,
            is_opening,
            may_swap,
            stage,
        } = other;
        for pit in rules.geometry().pits() {
            pits.set(pit, self.pits.get(pit));
        }
        super::values::copy_cells(rules, &self.pits, pits);
        for (new, old) in sides.as_mut().iter_mut().zip(self.sides.as_ref()) {
            *new = Holdings {
                score: old.score,
                reserve: old.reserve,
                owned: set(old.owned),
                claimed: set(old.claimed),
            };
        }
        course.as_mut().fill(self.course());
        (*closed, *stones, *marked) = (set(self.closed), set(self.stones), set(self.marked));
        (*sown, *taken, *legal) = (set(self.sown), set(self.taken), self.legal.map(set));
        (*memory, *round, *stage) = (self.memory, self.round, self.stage);
        (*mover, *moves_made) = (self.mover, self.moves_made);
        (*is_opening, *may_swap) = (self.is_opening, self.may_swap);
    }

    /// An empty board that nobody owns, before the first move.
    #[inline]
    pub(super) fn blank() -> Self {
        let none = S::Set::default();
        Self {
            pits: S::EMPTY,
            sides: Default::default(),
            closed: none,
            stones: none,
            marked: none,
            sown: none,
            taken: none,
            memory: [0; limits::MEMORY_SLOTS],
            course: Default::default(),
            legal: Legal::default(),
            round: 1,
            mover: Player::FIRST,
            moves_made: 0,
            is_opening: false,
            may_swap: false,
            stage: Stage::Choosing,
        }
    }
}
