//! `[end]`: when the game or round ends, who gets what is left, and who wins.

use schemars::JsonSchema;
use serde::Deserialize;

use super::Checker;
use super::board::Board;
use super::condition::{Clause, Condition, Moment};
use super::turn::Stuck;
use super::values::{Loose, loose_schema, number_schema};
use crate::rules::limits;
use crate::support::spelling;

#[derive(Deserialize, JsonSchema, Default)]
#[serde(deny_unknown_fields, default)]
pub struct EndKeys {
    /// What decides the winner. Default: "most-seeds".
    pub goal: Goal,
    /// The result is reversed: whoever would have lost wins.
    misere: bool,
    /// Ends the game once a player has more than half of all seeds. The rest stay on the board.
    majority: bool,
    /// Ends the game once a player has this score. The rest stay on the board.
    #[schemars(range(min = 1, max = limits::SEEDS))]
    target: Option<i64>,
    /// Ends the game as soon as one player's pits are all empty.
    empty_row: bool,
    /// Ends the game when a move leaves this many seeds in play, or fewer.
    #[schemars(range(min = 0, max = limits::SEEDS))]
    seeds_at_most: Option<i64>,
    /// Ends the game after a move that meets this condition.
    over_if: Option<Clause>,
    /// After each move, a player of whom this condition holds loses.
    lose_if: Option<Clause>,
    /// Who scores the seeds left on the board. Default: "owner".
    leftovers: Option<Leftovers>,
    /// Who scores them instead, after each kind of ending.
    leftovers_on: LeftoversOn,
    /// Ends the game when a position occurs this many times, or "never". Default: 2.
    repetition: Option<Repetition>,
    /// The positions that may come round again without ending the game. Default: "none".
    may_repeat: MayRepeat,
    /// Ends the game after this many moves. Default: 10000.
    #[schemars(range(min = 1, max = limits::MOVES_A_ROUND))]
    max_moves: Option<i64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Goal {
    /// The highest score wins.
    #[default]
    MostSeeds,
    /// Scores never decide. A player who is stuck loses, and repetition is a draw.
    Outlast,
    /// Scores never decide. The first player whose pits are all empty wins.
    EmptyRow,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Leftovers {
    /// Each player scores the pits that they own or have claimed.
    Owner,
    /// They stay on the board, however the game ends.
    Nobody,
    /// Only claimed pits are scored, however the game ends.
    Claimant,
    /// The player who made the last move.
    Mover,
    /// Whoever captured in the last move; the mover, if several did.
    Capturer,
    /// Whoever made the last move's last capture.
    LastCapturer,
    /// The player who started the round.
    Starter,
    /// The player whose pits are all empty.
    #[serde(rename = "empty-row")]
    EmptySide,
    /// The player after the one who made the last move.
    Enemy,
    /// The players share them equally. Odd seeds go to the lowest scores.
    Split,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct LeftoversOn {
    /// When a player has more than half of all seeds.
    pub majority: Option<Leftovers>,
    /// When a player has reached the target.
    pub target: Option<Leftovers>,
    /// When a player's pits are all empty.
    pub empty_row: Option<Leftovers>,
    /// When `seeds_at_most` ends play.
    pub few_seeds: Option<Leftovers>,
    /// When `over_if` ends play.
    pub condition: Option<Leftovers>,
    /// When the player to move has no legal move.
    pub stuck: Option<Leftovers>,
    /// When nobody has a legal move.
    pub all_stuck: Option<Leftovers>,
    /// When a position has come round again.
    pub repetition: Option<Leftovers>,
    /// At the limit of moves.
    pub move_limit: Option<Leftovers>,
}

impl LeftoversOn {
    /// Each key, with its value.
    pub fn each(self) -> [(&'static str, Option<Leftovers>); 9] {
        let Self {
            majority,
            target,
            empty_row,
            few_seeds,
            condition,
            stuck,
            all_stuck,
            repetition,
            move_limit,
        } = self;
        [
            ("end.leftovers_on.majority", majority),
            ("end.leftovers_on.target", target),
            ("end.leftovers_on.empty_row", empty_row),
            ("end.leftovers_on.few_seeds", few_seeds),
            ("end.leftovers_on.condition", condition),
            ("end.leftovers_on.stuck", stuck),
            ("end.leftovers_on.all_stuck", all_stuck),
            ("end.leftovers_on.repetition", repetition),
            ("end.leftovers_on.move_limit", move_limit),
        ]
    }

    fn check(self, checker: &mut Checker<'_>, ending: &Ending, stuck: Stuck, has_claims: bool) {
        // In the order of `each`: whether that ending can happen, and the key that says so.
        let endings = [
            (ending.majority, "end.majority", "`end.majority`"),
            (ending.target.is_some(), "end.target", "`end.target`"),
            (ending.empty_row, "end.empty_row", "`end.empty_row`"),
            (ending.seeds_at_most.is_some(), "end.seeds_at_most", "`end.seeds_at_most`"),
            (checker.is_set("end.over_if"), "end.over_if", "`end.over_if`"),
            (stuck == Stuck::End, "turn.stuck", "`turn.stuck = \"end\"`"),
            (stuck == Stuck::Pass, "turn.stuck", "`turn.stuck = \"pass\"`"),
            // Turning repetition off, to try a game without it, should need no other change.
            (true, "end.repetition", ""),
            (true, "end.max_moves", ""),
        ];
        for ((key, leftovers), (can_happen, other, what)) in self.each().into_iter().zip(endings) {
            let Some(leftovers) = leftovers else { continue };
            if ending.goal != Goal::MostSeeds {
                checker.needs(true, key, "end.goal", "`end.goal = \"most-seeds\"`");
                continue;
            }
            checker.needs(!can_happen, key, other, what);
            let lacks_claims = leftovers == Leftovers::Claimant && !has_claims;
            checker.needs(lacks_claims, key, "capture", "a capture that claims");
            if matches!(leftovers, Leftovers::Capturer | Leftovers::LastCapturer)
                && matches!(other, "end.repetition" | "end.max_moves")
            {
                let message =
                    format!("`{key}` cannot name a capturer, for no capture ends play there");
                checker.refuse(key, message, "write `\"mover\"` for whoever moved last".to_owned());
            }
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum MayRepeat {
    /// Every position counts towards `repetition`.
    #[default]
    None,
    /// Those in which some player's pits are all empty.
    EmptyRow,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Loose")]
struct Repetition(usize);

impl Repetition {
    const MOST: i64 = 100;
}

impl TryFrom<Loose> for Repetition {
    type Error = String;

    fn try_from(loose: Loose) -> Result<Self, String> {
        match loose {
            Loose::Number(times @ 2..=Self::MOST) => Ok(Self(times as usize)),
            Loose::Word(word) if spelling::fold(&word) == "never" => Ok(Self(usize::MAX)),
            _ => Err(format!("expected a number from 2 to {}, or \"never\"", Self::MOST)),
        }
    }
}

loose_schema!(Repetition, {"anyOf": [number_schema(2, Repetition::MOST), {"const": "never"}]});

#[derive(Clone, Debug)]
pub struct Ending {
    pub goal: Goal,
    pub misere: bool,
    pub majority: bool,
    pub target: Option<i32>,
    pub empty_row: bool,
    pub seeds_at_most: Option<u32>,
    pub over_if: Option<Condition>,
    pub lose_if: Option<Condition>,
    pub leftovers: Leftovers,
    pub leftovers_on: LeftoversOn,
    /// `usize::MAX` for never.
    pub repetition: usize,
    pub may_repeat: MayRepeat,
    pub max_moves: u32,
}

impl Ending {
    /// Who gets the leftovers when play cannot go on: repetition, the move limit, everyone stuck.
    pub fn leftovers_in_deadlock(&self) -> Leftovers {
        match self.leftovers {
            Leftovers::Nobody | Leftovers::Claimant | Leftovers::Split => self.leftovers,
            _ => Leftovers::Owner,
        }
    }
}

impl EndKeys {
    pub fn check(
        self,
        checker: &mut Checker<'_>,
        board: &Board,
        stuck: Stuck,
        has_claims: bool,
    ) -> Ending {
        let by_score = self.goal == Goal::MostSeeds;
        let scoring = "`end.goal = \"most-seeds\"`";
        checker.needs(self.majority && !by_score, "end.majority", "end.goal", scoring);
        checker.needs(self.target.is_some() && !by_score, "end.target", "end.goal", scoring);
        checker.needs(self.leftovers.is_some() && !by_score, "end.leftovers", "end.goal", scoring);
        checker.needs(
            self.misere && board.geometry.players != 2,
            "end.misere",
            "board.players",
            "two players",
        );

        let has_owners = by_score && !board.is_common();
        let leftovers =
            self.leftovers.unwrap_or(if has_owners { Leftovers::Owner } else { Leftovers::Nobody });
        let has_own_ending = self.empty_row
            || self.seeds_at_most.is_some()
            || self.over_if.is_some()
            || stuck == Stuck::End
            || checker.has_script;
        let ending = Ending {
            goal: self.goal,
            misere: self.misere,
            majority: self.majority,
            target: checker.number("end.target", self.target, 1..=limits::SEEDS as i32),
            empty_row: self.empty_row || self.goal == Goal::EmptyRow,
            seeds_at_most: checker.number(
                "end.seeds_at_most",
                self.seeds_at_most,
                0..=limits::SEEDS,
            ),
            over_if: Condition::check(
                self.over_if,
                "end.over_if",
                Moment::Later,
                checker,
                &board.geometry,
            ),
            lose_if: Condition::check(
                self.lose_if,
                "end.lose_if",
                Moment::Later,
                checker,
                &board.geometry,
            )
            .inspect(|condition| condition.check_for_everyone("end.lose_if", checker)),
            leftovers,
            leftovers_on: self.leftovers_on,
            repetition: self.repetition.map_or(2, |times| times.0),
            may_repeat: self.may_repeat,
            max_moves: checker
                .number("end.max_moves", self.max_moves, 1..=limits::MOVES_A_ROUND)
                .unwrap_or(limits::MOVES_A_ROUND),
        };
        let has_exception = ending.may_repeat != MayRepeat::None;
        checker.needs(
            has_exception && ending.repetition == usize::MAX,
            "end.may_repeat",
            "end.repetition",
            "a repetition that ends play",
        );
        let ends_first = if self.empty_row { "end.empty_row" } else { "end.goal" };
        checker.needs(
            has_exception && ending.empty_row,
            "end.may_repeat",
            ends_first,
            "play to go on with an empty row",
        );
        let never_applies = !has_own_ending && leftovers != ending.leftovers_in_deadlock();
        checker.needs(
            never_applies,
            "end.leftovers",
            "turn.stuck",
            "an ending: `end.empty_row`, `end.seeds_at_most` or `turn.stuck = \"end\"`",
        );
        checker.needs(
            leftovers == Leftovers::Claimant && !has_claims,
            "end.leftovers",
            "capture",
            "a capture that claims",
        );
        self.leftovers_on.check(checker, &ending, stuck, has_claims);
        ending
    }
}
