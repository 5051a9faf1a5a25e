//! How a game ended.

use crate::rules::{Goal, Player, Rules, Stuck};

/// The result of a finished game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Outcome {
    winner: Option<Player>,
    reason: EndReason,
}

impl Outcome {
    #[inline]
    pub(crate) fn new(winner: Option<Player>, reason: EndReason) -> Self {
        Self { winner, reason }
    }

    /// The winner's seat, from 0. `None` for a draw or a lost solitaire.
    #[inline]
    pub fn winner(self) -> Option<usize> {
        self.winner.map(Player::index)
    }

    #[inline]
    pub(crate) fn winning_player(self) -> Option<Player> {
        self.winner
    }

    /// Why the game ended.
    #[inline]
    pub fn reason(self) -> EndReason {
        self.reason
    }

    #[inline]
    pub(crate) fn is_by_score(self, rules: &Rules) -> bool {
        let is_declared = match self.reason {
            EndReason::Declared | EndReason::Resigned => true,
            EndReason::Stuck => rules.turn.stuck == Stuck::Lose,
            EndReason::Tally | EndReason::LastRound => rules.tally().is_some(),
            _ => false,
        };
        rules.ending.goal == Goal::MostSeeds && !is_declared
    }
}

/// Why a game or a round ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum EndReason {
    /// A player has more than half of all seeds.
    Majority,
    /// A player has reached the target score.
    Target,
    /// A player's pits are all empty.
    EmptyRow,
    /// Too few seeds are left in play.
    FewSeeds,
    /// The player to move has no legal move.
    Stuck,
    /// No player has a legal move.
    AllStuck,
    /// A position came round again.
    Repetition,
    /// The round reached its limit of moves.
    MoveLimit,
    /// A script ended play, and left the result to the scores.
    Script,
    /// A capture, `end.lose_if` or a script declared the result.
    Declared,
    /// The match's last round has been played.
    LastRound,
    /// A player cannot fill enough pits for another round.
    TooFewPits,
    /// A player resigned.
    Resigned,
    /// A move met the condition of `end.over_if`.
    Condition,
    /// A player's tally has reached the goal of the match.
    Tally,
}

impl EndReason {
    pub(crate) const ALL: [Self; 15] = [
        Self::Majority,
        Self::Target,
        Self::EmptyRow,
        Self::FewSeeds,
        Self::Stuck,
        Self::AllStuck,
        Self::Repetition,
        Self::MoveLimit,
        Self::Script,
        Self::Declared,
        Self::LastRound,
        Self::TooFewPits,
        Self::Resigned,
        Self::Condition,
        Self::Tally,
    ];

    /// Its name as a rule, which is its key under `[end]` if it has one.
    pub(crate) fn key(self) -> String {
        match self {
            Self::Condition => "end.over_if".to_owned(),
            Self::FewSeeds => "end.seeds_at_most".to_owned(),
            _ => format!("end.{}", self.name().replace('-', "_")),
        }
    }

    /// Its name in positions, snapshots and JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Majority => "majority",
            Self::Target => "target",
            Self::EmptyRow => "empty-row",
            Self::FewSeeds => "few-seeds",
            Self::Stuck => "stuck",
            Self::AllStuck => "all-stuck",
            Self::Repetition => "repetition",
            Self::MoveLimit => "move-limit",
            Self::Script => "script",
            Self::Declared => "declared",
            Self::LastRound => "last-round",
            Self::TooFewPits => "too-few-pits",
            Self::Resigned => "resigned",
            Self::Condition => "condition",
            Self::Tally => "tally",
        }
    }
}
