//! `[rounds]`: matches, in which each round's winnings set up the next or go into a tally.

use schemars::JsonSchema;
use serde::Deserialize;

use super::Checker;
use super::board::Board;
use super::ending::{Ending, Goal, Leftovers};
use super::path::Path;
use super::sowing::Sowing;
use super::values::Counts;
use crate::rules::Player;
use crate::rules::limits;
use crate::rules::pit_set::{PitSet, Pits};

/// A tally that reaches this ends the match, whatever the file says.
pub const HIGHEST_TALLY: u16 = 60_000;

#[derive(Deserialize, JsonSchema, Default)]
#[serde(deny_unknown_fields, default)]
pub struct RoundKeys {
    /// How the next round is set up.
    refill: Option<Refill>,
    /// Who starts each round after the first. Default: "in-turn".
    starter: Starter,
    /// The order in which pits are filled or, under territory, taken. Default: "first".
    fill_from: Option<FillFrom>,
    /// Where the seeds go that are too few to fill a pit. Default: "score".
    remainder: Option<Remainder>,
    /// A pit that is only part filled is marked, if it has one of these counts.
    mark_remainder: Option<Counts>,
    /// The player with more seeds fills their pits to match the other's, and keeps the rest.
    winner_matches: Option<Matching>,
    /// The match ends when a player would have fewer pits than this. Default: 1.
    #[schemars(range(min = 1, max = limits::PITS))]
    min_pits: Option<i64>,
    /// A player with too few pits leaves the match, which goes on while two others remain.
    drop_out: bool,
    /// What is added up over rounds on a fresh board. Default: "wins".
    tally: Option<Tally>,
    /// The match ends when a player leads with a tally of this or more.
    #[schemars(range(min = 1, max = HIGHEST_TALLY))]
    play_to: Option<i64>,
    /// The match ends after this many rounds.
    #[schemars(range(min = 1, max = limits::ROUNDS))]
    max_rounds: Option<i64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Refill {
    /// Each player fills their own pits from their score; unfilled pits are closed.
    Closing,
    /// The same, but unfilled pits stay in play.
    Open,
    /// Each player spreads their score evenly over their pits; any that get no seed are closed.
    Even,
    /// Every pit is filled, and the player with more seeds owns some of the enemy's.
    Territory,
    /// Each round is a new game, whose result goes into a tally.
    Fresh,
    /// The script's `setup` hook fills the board, and may end the match.
    Script,
}

impl Refill {
    /// Whether each player fills only the pits that the rule file gives them.
    pub fn is_of_own_pits(self) -> bool {
        matches!(self, Self::Closing | Self::Open | Self::Even)
    }

    /// Whether the scores decide how the pits are filled, so that every seed must be scored.
    pub fn is_by_score(self) -> bool {
        self.is_of_own_pits() || self == Self::Territory
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Starter {
    /// The player after the one who started the last round.
    #[default]
    InTurn,
    /// The last round's winner; the next in turn, if it had none.
    Winner,
    /// The last round's loser; the next in turn, if it had none.
    Loser,
    /// Whoever made the last round's last move.
    LastMover,
    /// Always player 1.
    FirstPlayer,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum FillFrom {
    /// From the first pit upward.
    #[default]
    First,
    /// From the last pit downward.
    Last,
    /// From both ends towards the middle: the first, the last, the second, and so on.
    Ends,
    /// A player chooses the pits to leave empty or, under territory, to take: one a move.
    Chosen,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Remainder {
    /// They stay in the player's score.
    #[default]
    Score,
    /// They go in the next pit or, in an even refill, one to a pit.
    Board,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Matching {
    /// They fill the pits that have the same numbers as those that the other uses.
    Pits,
    /// Each of their pits gets as many seeds as the other's pit of that number.
    Seeds,
    /// Each of their pits gets as many seeds as the pit that faces it.
    Facing,
    /// They fill all their pits, but the one that faces the other's remainder gets only as many.
    Remainder,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Tally {
    /// One for each round won.
    #[default]
    Wins,
    /// The same, but a player who does not win a round goes back to 0.
    WinsInARow,
    /// The winner's lead in each round.
    Margins,
    /// Each player's score in each round.
    Seeds,
}

#[derive(Clone, Debug)]
pub struct Rounds {
    pub refill: Refill,
    pub starter: Starter,
    /// The seeds that fill one pit: the average at the start.
    pub seeds_a_pit: u32,
    pub fill_from: FillFrom,
    pub remainder: Remainder,
    pub mark_remainder: Option<Counts>,
    pub winner_matches: Option<Matching>,
    pub fewest_pits: usize,
    pub drop_out: bool,
    /// There is one under a fresh refill, and under no other.
    pub tally: Option<Tally>,
    pub play_to: Option<u16>,
    pub limit: Option<u16>,
}

impl RoundKeys {
    pub fn check(
        self,
        checker: &mut Checker<'_>,
        board: &Board,
        sowing: &Sowing,
        ending: &Ending,
    ) -> Option<Rounds> {
        let fewest_pits = checker.number("rounds.min_pits", self.min_pits, 1..=limits::PITS);
        let limit = checker.number("rounds.max_rounds", self.max_rounds, 1..=limits::ROUNDS);
        let play_to = checker.number("rounds.play_to", self.play_to, 1..=HIGHEST_TALLY);
        let Some(refill) = self.refill else {
            checker.missing(
                "rounds.refill",
                "write `refill = \"closing\"`, `\"territory\"` or `\"fresh\"`".to_owned(),
            );
            return None;
        };
        self.refuse_idle_keys(checker, refill);
        let rounds = Rounds {
            refill,
            starter: self.starter,
            seeds_a_pit: board.total_seeds() / board.geometry.total as u32,
            fill_from: self.fill_from.unwrap_or_default(),
            remainder: self.remainder.unwrap_or_default(),
            mark_remainder: self.mark_remainder,
            winner_matches: self.winner_matches,
            fewest_pits: fewest_pits.unwrap_or(1),
            drop_out: self.drop_out,
            tally: (refill == Refill::Fresh).then(|| self.tally.unwrap_or_default()),
            play_to,
            limit,
        };
        rounds.check_game(checker, board, ending);
        if refill.is_by_score() {
            rounds.check_refill(checker, board, sowing, ending);
        }
        Some(rounds)
    }

    /// Refuses the keys that have no part in this kind of refill.
    fn refuse_idle_keys(&self, checker: &mut Checker<'_>, refill: Refill) {
        let by_score = (refill.is_by_score(), "closing, open, even or territory rounds");
        let of_own_pits = (refill.is_of_own_pits(), "closing, open or even rounds");
        let fresh = (refill == Refill::Fresh, "`rounds.refill = \"fresh\"`");
        for (key, is_set, (is_met, what)) in [
            ("rounds.min_pits", self.min_pits.is_some(), by_score),
            ("rounds.fill_from", self.fill_from.is_some(), by_score),
            ("rounds.remainder", self.remainder.is_some(), of_own_pits),
            ("rounds.winner_matches", self.winner_matches.is_some(), of_own_pits),
            ("rounds.drop_out", self.drop_out, of_own_pits),
            ("rounds.tally", self.tally.is_some(), fresh),
            ("rounds.play_to", self.play_to.is_some(), fresh),
        ] {
            checker.needs(is_set && !is_met, key, "rounds.refill", what);
        }

        let places_remainder = self.remainder == Some(Remainder::Board);
        for (key, is_set) in [
            ("rounds.mark_remainder", self.mark_remainder.is_some()),
            ("rounds.winner_matches", self.winner_matches == Some(Matching::Remainder)),
        ] {
            let placed = "`rounds.remainder = \"board\"`";
            checker.needs(is_set && !places_remainder, key, "rounds.remainder", placed);
            let is_spread = is_set && places_remainder && refill == Refill::Even;
            checker.needs(is_spread, key, "rounds.refill", "closing or open rounds");
        }
        checker.needs(
            refill == Refill::Even && self.fill_from.is_some() && !places_remainder,
            "rounds.fill_from",
            "rounds.refill",
            "`rounds.remainder = \"board\"`, in even rounds",
        );
        checker.needs(
            refill == Refill::Script && !checker.has_script,
            "rounds.refill",
            "script",
            "a script",
        );
        checker.needs(
            refill == Refill::Fresh && self.play_to.is_none() && self.max_rounds.is_none(),
            "rounds.refill",
            "rounds.play_to",
            "an end to the match: `rounds.play_to` or `rounds.max_rounds`",
        );
    }
}

impl Rounds {
    /// What a match of any kind asks of the other tables.
    fn check_game(&self, checker: &mut Checker<'_>, board: &Board, ending: &Ending) {
        let players = board.geometry.players;
        checker.needs(players == 1, "rounds", "board.players", "more than one player");
        let ignores_scores = ending.goal != Goal::MostSeeds;
        checker.needs(
            ignores_scores && self.tally.is_none(),
            "rounds",
            "end.goal",
            "`end.goal = \"most-seeds\"`, or a fresh board each round",
        );
        checker.needs(
            ignores_scores && matches!(self.tally, Some(Tally::Margins | Tally::Seeds)),
            "rounds.tally",
            "end.goal",
            "`end.goal = \"most-seeds\"`, to count seeds",
        );
        checker.needs(
            ending.misere && self.tally == Some(Tally::Seeds),
            "rounds.tally",
            "end.misere",
            "to count wins or margins, under misère",
        );
        checker.needs(
            self.drop_out && players == 2,
            "rounds.drop_out",
            "board.players",
            "three or more players",
        );
    }

    /// What it takes for the scores to fill the board.
    fn check_refill(
        &self,
        checker: &mut Checker<'_>,
        board: &Board,
        sowing: &Sowing,
        ending: &Ending,
    ) {
        let geometry = &board.geometry;
        let is_territory = self.refill == Refill::Territory;
        for (is_at_odds, other, what) in [
            (self.seeds_a_pit == 0, "board.seeds", "at least as many seeds as pits"),
            (!board.neutral.is_empty(), "board.neutral", "a board without neutral pits"),
            (!board.stones.is_empty(), "board.stones", "a board without big stones"),
            (!board.shared_pits().is_empty(), "board.owned", "one owner for each pit"),
            (board.has_reserve(), "board.reserve", "a game without reserves"),
            (board.scores.iter().any(|&it| it > 0), "board.score", "stores that start empty"),
            (is_territory && geometry.players > 2, "board.players", "two players, for territory"),
            (
                is_territory && sowing.path != Path::Board,
                "sow.path",
                "`sow.path = \"board\"`, for territory",
            ),
        ] {
            checker.needs(is_at_odds, "rounds", other, what);
        }
        for key in keys_that_leave_seeds(ending) {
            checker.needs(true, "rounds", key, "every seed to be scored when a round ends");
        }

        let Some(matching) = self.winner_matches else { return };
        let (key, pits) = ("rounds.winner_matches", &board.owned);
        if geometry.players != 2 {
            return checker.needs(geometry.players > 2, key, "board.players", "two players");
        }
        let (first, second) = (pits[Player::FIRST], pits[Player::SECOND]);
        let is_unequal = first.len() != second.len();
        checker.needs(is_unequal, key, "board.owned", "both players to own as many pits");
        let faced = |own: Pits| own.pits().filter_map(|pit| geometry.facing(pit)).collect::<Pits>();
        checker.needs(
            matches!(matching, Matching::Facing | Matching::Remainder)
                && (faced(first) != second || faced(second) != first),
            key,
            if checker.is_set("board.owned") { "board.owned" } else { "board.rows" },
            "each pit to face a pit of the enemy's, and no two the same one",
        );
    }
}

/// The keys that leave seeds unscored as a round ends, which a refill from the scores cannot have.
pub fn keys_that_leave_seeds(ending: &Ending) -> impl Iterator<Item = &'static str> {
    let usual = Some(ending.leftovers).filter(|_| ending.goal == Goal::MostSeeds);
    let all = [("end.leftovers", usual)].into_iter().chain(ending.leftovers_on.each());
    all.filter(|(_, it)| matches!(it, Some(Leftovers::Nobody | Leftovers::Claimant)))
        .map(|(key, _)| key)
}
