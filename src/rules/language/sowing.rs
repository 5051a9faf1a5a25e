//! `[sow]`: how the seeds travel.

use schemars::JsonSchema;
use serde::Deserialize;

use super::Checker;
use super::board::Board;
use super::condition::{Clause, Condition, Moment, Side};
use super::path::{self, Path};
use super::values::{Loose, loose_schema, number_schema};
use crate::rules::geometry::Geometry;
use crate::rules::limits;
use crate::rules::pit_set::{PitSet, Pits};
use crate::rules::track::{Direction, Tracks};
use crate::support::spelling;

#[derive(Deserialize, JsonSchema, Default)]
#[serde(deny_unknown_fields, default)]
pub struct SowKeys {
    /// The way a move starts round the board: "counterclockwise" (the default), "clockwise",
    /// "either", "outward" (towards the nearer end of the row), or a list with one for each pit.
    direction: Vec<Heading>,
    /// The pits that a player sows: the whole "board", their "own", a list of pit numbers from
    /// their seat or one such list a player, a table of those for `ccw` and `cw`, or wherever the
    /// "script" drops the seeds. Default: "own" on four, six or eight rows, otherwise "board".
    path: Option<Path>,
    /// Which stores get a seed as the sowing passes. Default: "none".
    stores: Stores,
    /// What a lap does with the pit that it started from. Default: "sown".
    origin: Origin,
    /// Which pit starts another lap. Default: "none".
    relay: Relay,
    /// Whose pits may start another lap. Default: "either".
    relay_side: Side,
    /// Each relayed lap goes the opposite way from the one before.
    reverse: bool,
    /// A condition that a pit must meet as well to start another lap.
    relay_if: Option<Clause>,
    /// Before a relay from such a pit, the mover answers `stop` or `go`.
    may_stop_if: Option<Clause>,
    /// A lap goes the other way if, going that way, it meets this condition.
    reverse_if: Option<Clause>,
    /// The same, but the mover chooses.
    may_reverse_if: Option<Clause>,
    /// A direction, once chosen, holds for the round.
    keep_direction: Option<KeepDirection>,
    /// A pit that meets this condition is passed over.
    skip_if: Option<Clause>,
    /// The seeds dropped in each pit of a lap: a number, a list whose last number repeats, or "all".
    per_pit: Option<PerPit>,
    /// The pits that a move marks for the rest of the round.
    mark: Option<Marking>,
    /// The most laps in one move. Default: 1000.
    #[schemars(range(min = 1, max = limits::LAPS))]
    max_laps: Option<i64>,
    /// What happens to a move that would go past `max_laps`. Default: "stop".
    endless: Endless,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Heading {
    /// Towards the mover's right, along their nearest row.
    #[serde(alias = "anticlockwise", alias = "ccw")]
    Counterclockwise,
    /// Towards the mover's left, along their nearest row.
    #[serde(alias = "cw")]
    Clockwise,
    /// The mover chooses.
    Either,
    /// Towards the nearer end of the row; a middle pit goes either way.
    Outward,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Stores {
    /// Stores only hold captured seeds.
    #[default]
    None,
    /// The mover's store, which lies after their last pit.
    Own,
    /// Every player's store.
    All,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Origin {
    /// It gets a seed if the lap comes round to it.
    #[default]
    Sown,
    /// It is passed over.
    Skipped,
    /// It gets the first of two or more seeds; a lone seed moves on.
    KeepsFirst,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Relay {
    /// A move is one lap.
    #[default]
    None,
    /// The pit that got the last seed, unless it was empty.
    Landing,
    /// The pit after the one that got the last seed, unless it is empty.
    NextPit,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Endless {
    /// The sowing stops there and the turn passes.
    #[default]
    Stop,
    /// The move may not be played.
    Illegal,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum KeepDirection {
    /// Each player keeps the direction that they first choose.
    Own,
    /// Everyone keeps the direction that is chosen first.
    Same,
    /// Whoever chooses first keeps that direction, and the others go the other way.
    Opposite,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Marking {
    /// The pit that was chosen.
    Chosen,
    /// Every pit that is lifted.
    Lifted,
}

/// The seeds for a lap's first pit, its second, and so on. The last number repeats.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Loose")]
pub struct PerPit(pub Vec<u16>);

impl PerPit {
    pub const ALL: u16 = u16::MAX;

    pub fn at(&self, place: usize) -> u16 {
        self.0[place.min(self.0.len() - 1)]
    }
}

impl TryFrom<Loose> for PerPit {
    type Error = String;

    fn try_from(loose: Loose) -> Result<Self, String> {
        let expected = || format!("expected \"all\", or numbers from 1 to {}", limits::PITS);
        let read = |item: Loose| match item {
            Loose::Number(seeds) if (1..=limits::PITS as i64).contains(&seeds) => Ok(seeds as u16),
            Loose::Word(word) if spelling::fold(&word) == "all" => Ok(Self::ALL),
            _ => Err(expected()),
        };
        let seeds: Vec<u16> = loose.into_items().into_iter().map(read).collect::<Result<_, _>>()?;
        if seeds.is_empty() { Err(expected()) } else { Ok(Self(seeds)) }
    }
}

loose_schema!(PerPit, {
    "type": "array",
    "minItems": 1,
    "items": {"anyOf": [number_schema(1, limits::PITS), {"const": "all"}]},
});

#[derive(Clone, Debug)]
pub struct Sowing {
    /// The pits that may start a move in each [`Direction`].
    pub starts: [Pits; 2],
    /// Pits are numbered clockwise, since that is the only way that they are sown.
    pub is_clockwise: bool,
    pub path: Path,
    pub tracks: Tracks,
    pub stores: Stores,
    pub origin: Origin,
    pub relay: Relay,
    pub relay_side: Side,
    pub reverse: bool,
    pub relay_if: Option<Condition>,
    pub may_stop_if: Option<Condition>,
    pub reverse_if: Option<Condition>,
    pub may_reverse_if: Option<Condition>,
    pub keep_direction: Option<KeepDirection>,
    pub skip_if: Option<Condition>,
    pub per_pit: Option<PerPit>,
    pub mark: Option<Marking>,
    /// A relay, a capture or a script may start another lap.
    pub has_further_laps: bool,
    pub max_laps: u16,
    pub endless: Endless,
}

impl Sowing {
    /// Whether the first seed of a lap that lifts its origin goes back in it.
    #[inline(always)]
    pub fn keeps_first(&self, seeds: u16) -> bool {
        self.origin == Origin::KeepsFirst && seeds > 1
    }

    /// Whether a lap's seeds are sure to fall in the same slots under both, `skip_if` aside.
    pub fn has_the_laps_of(&self, other: &Self) -> bool {
        self.tracks == other.tracks
            && self.origin == other.origin
            && self.per_pit.is_none()
            && other.per_pit.is_none()
    }

    #[inline]
    pub fn goes_clockwise(&self, direction: Direction) -> bool {
        (direction == Direction::Forward) == self.is_clockwise
    }

    /// `ccw` or `cw`.
    pub fn direction_name(&self, direction: Direction) -> &'static str {
        if self.goes_clockwise(direction) { "cw" } else { "ccw" }
    }

    pub fn direction_named(&self, name: &str) -> Option<Direction> {
        Direction::BOTH.into_iter().find(|&direction| self.direction_name(direction) == name)
    }
}

impl SowKeys {
    /// `resows` tells whether a capture can start another lap. A phase keeps the `main` game's numbering.
    pub fn check(
        self,
        checker: &mut Checker<'_>,
        board: &Board,
        resows: bool,
        main: Option<&Sowing>,
    ) -> Sowing {
        let geometry = &board.geometry;
        let is_one_lap = self.relay == Relay::None && !resows && !checker.has_script;
        checker.needs(
            self.reverse && self.relay == Relay::None,
            "sow.reverse",
            "sow.relay",
            "a relay",
        );
        checker.needs(
            self.max_laps.is_some() && is_one_lap,
            "sow.max_laps",
            "sow.relay",
            "a relay",
        );
        checker.needs(
            self.endless != Endless::Stop && is_one_lap,
            "sow.endless",
            "sow.relay",
            "a relay",
        );

        checker.needs(
            self.relay_side != Side::Either && self.relay == Relay::None,
            "sow.relay_side",
            "sow.relay",
            "a relay",
        );
        checker.needs(
            self.path == Some(Path::Script) && !checker.has_script,
            "sow.path",
            "script",
            "a script that sows",
        );

        let (path, tracks) = path::check(self.path.clone(), self.stores, checker, board);
        let goes_clockwise = !self.direction.is_empty()
            && self.direction.iter().all(|&heading| heading == Heading::Clockwise);
        let is_clockwise = main.map_or(goes_clockwise, |main| main.is_clockwise);
        let starts = self.starts(checker, geometry, is_clockwise);
        self.check_further(checker, starts);
        let mut condition = |key: &str, clause: Option<Clause>, moment: Moment| {
            Condition::check(clause, key, moment, checker, geometry)
        };
        Sowing {
            relay_if: condition("sow.relay_if", self.relay_if, Moment::BeforeLap),
            may_stop_if: condition("sow.may_stop_if", self.may_stop_if, Moment::BeforeLap),
            reverse_if: condition("sow.reverse_if", self.reverse_if, Moment::BeforeLap),
            may_reverse_if: condition("sow.may_reverse_if", self.may_reverse_if, Moment::BeforeLap),
            skip_if: condition("sow.skip_if", self.skip_if, Moment::Later),
            keep_direction: self.keep_direction,
            per_pit: self.per_pit.filter(|seeds| seeds.0.iter().any(|&seeds| seeds > 1)),
            mark: self.mark,
            has_further_laps: !is_one_lap,
            starts,
            is_clockwise,
            path,
            tracks,
            stores: self.stores,
            origin: self.origin,
            relay: self.relay,
            relay_side: self.relay_side,
            reverse: self.reverse,
            max_laps: checker
                .number("sow.max_laps", self.max_laps, 1..=limits::LAPS)
                .unwrap_or(limits::DEFAULT_LAPS),
            endless: self.endless,
        }
    }

    fn check_further(&self, checker: &mut Checker<'_>, starts: [Pits; 2]) {
        let (is_one_lap, is_one_way) =
            (self.relay == Relay::None, (starts[0] & starts[1]).is_empty());
        let is_unread = !checker.reads_marks() && !checker.is_set("text.marked");
        for (in_use, key, other, what) in [
            (self.relay_if.is_some() && is_one_lap, "sow.relay_if", "sow.relay", "a relay"),
            (self.may_stop_if.is_some() && is_one_lap, "sow.may_stop_if", "sow.relay", "a relay"),
            (
                self.keep_direction.is_some() && is_one_way,
                "sow.keep_direction",
                "sow.direction",
                "a choice of direction",
            ),
            (
                self.mark.is_some() && is_unread,
                "sow.mark",
                "sow.mark",
                "a condition that reads the marks",
            ),
        ] {
            checker.needs(in_use, key, other, what);
        }
        for (is_set, key) in [
            (self.reverse_if.is_some(), "sow.reverse_if"),
            (self.may_reverse_if.is_some(), "sow.may_reverse_if"),
        ] {
            for (clashes, other) in [
                (self.reverse, "sow.reverse"),
                (self.keep_direction.is_some(), "sow.keep_direction"),
            ] {
                if is_set && clashes {
                    checker.conflict(
                        key,
                        other,
                        format!("`{key}` and `{other}` both say which way a lap goes"),
                    );
                }
            }
        }
    }

    fn starts(
        &self,
        checker: &mut Checker<'_>,
        geometry: &Geometry,
        is_clockwise: bool,
    ) -> [Pits; 2] {
        let (listed, each) = (self.direction.len(), geometry.each);
        if listed > 1 && listed != each {
            let message =
                format!("`sow.direction` lists {listed} pits, but each player has {each}");
            checker.conflict("sow.direction", "board.pits", message);
        }
        let has_no_ends =
            self.direction.contains(&Heading::Outward) && !geometry.is_numbered_by_rows();
        checker.needs(has_no_ends, "sow.direction", "board", "a board of rows, to be \"outward\"");
        let clockwise = if is_clockwise { Direction::Forward } else { Direction::Backward };
        let heading = |index: usize| self.direction.get(index % listed.max(1));
        let goes = |index, direction| match heading(index).unwrap_or(&Heading::Counterclockwise) {
            Heading::Either => true,
            Heading::Counterclockwise => direction != clockwise,
            Heading::Clockwise => direction == clockwise,
            Heading::Outward => {
                let (behind, ahead) =
                    (index % geometry.columns, geometry.columns - 1 - index % geometry.columns);
                if direction == Direction::Forward { ahead <= behind } else { behind <= ahead }
            }
        };
        Direction::BOTH.map(|direction| {
            geometry.on_every_side((0..each).filter(|&index| goes(index, direction)))
        })
    }
}
