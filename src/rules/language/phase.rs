//! `[phase.NAME]`: parts of a round in which some keys differ.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::condition::{Clause, Condition, Moment};
use super::values::Counts;
use super::{Checker, capture, ending, moves, sowing, turn};
use crate::rules::document::{Node, Value};
use crate::rules::geometry::Geometry;
use crate::rules::overrides::without_idle_drops;
use crate::rules::{Rules, limits};

/// The tables that a phase may change.
pub const TABLES: [&str; 5] = ["move", "sow", "capture", "turn", "end"];

/// The keys of those that hold for a whole game.
const FIXED_KEYS: [&str; 10] = [
    "move.opening",
    "move.answers",
    "move.words",
    "move.memory",
    "turn.pie_rule",
    "end.goal",
    "end.misere",
    "end.repetition",
    "end.may_repeat",
    "end.max_moves",
];

/// What stands for the keys outside any phase.
pub const MAIN: &str = "main";

// The tables are read once they lie over the main game's, and are here for the schema.
#[derive(Deserialize, JsonSchema, Default)]
#[serde(deny_unknown_fields, default)]
pub struct PhaseKeys {
    /// The phase opens the round, and lasts this many moves by all players together.
    #[schemars(range(min = 1, max = u8::MAX))]
    moves: Option<i64>,
    /// The phase opens the round, and lasts this many turns of each player.
    #[schemars(range(min = 1, max = u8::MAX))]
    turns: Option<i64>,
    /// The phase opens the round, and ends after a move that meets this condition.
    until: Option<Clause>,
    /// The phase follows the main game, after a move that meets this condition.
    starts_when: Option<Clause>,
    /// `until` or `starts_when` is asked of each player, who then goes on alone.
    each_player: bool,
    /// The rounds that have this phase. Default: all.
    in_rounds: Option<Counts>,
    /// The keys of `[move]` that differ in this phase.
    #[serde(rename = "move")]
    #[schemars(with = "Option<moves::MoveKeys>")]
    choosing: Option<IgnoredAny>,
    /// The keys of `[sow]` that differ in this phase.
    #[schemars(with = "Option<sowing::SowKeys>")]
    sow: Option<IgnoredAny>,
    /// The captures that differ in this phase, or `false` for none.
    #[schemars(with = "Option<IndexMap<String, capture::CaptureKeys>>")]
    capture: Option<IgnoredAny>,
    /// The keys of `[turn]` that differ in this phase.
    #[schemars(with = "Option<turn::TurnKeys>")]
    turn: Option<IgnoredAny>,
    /// The keys of `[end]` that differ in this phase.
    #[schemars(with = "Option<ending::EndKeys>")]
    end: Option<IgnoredAny>,
}

/// When a phase is in force.
#[derive(Clone, Debug)]
pub struct Extent {
    pub moves: Option<u8>,
    pub turns: Option<u8>,
    pub until: Option<Condition>,
    pub starts_when: Option<Condition>,
    pub each_player: bool,
    pub in_rounds: Option<Counts>,
}

#[derive(Clone, Debug)]
pub struct Phase {
    pub name: String,
    pub extent: Extent,
    pub changes_laps: bool,
    /// They have no phases of their own.
    pub rules: Rules,
}

/// A round's phases. A player's place among them counts the main game too.
#[derive(Clone, Debug, Default)]
pub struct Phases {
    /// The opening ones, and then the late ones.
    pub all: Vec<Phase>,
    /// The place of the main game.
    pub main: u8,
}

impl Phases {
    /// `None` for the main game.
    #[inline]
    pub fn at(&self, place: u8) -> Option<&Phase> {
        let index = usize::from(place - u8::from(place > self.main));
        self.all.get(index).filter(|_| place != self.main)
    }

    pub fn places(&self) -> std::ops::RangeInclusive<u8> {
        0..=self.all.len() as u8
    }

    pub fn name_at(&self, place: u8) -> &str {
        self.at(place).map_or(MAIN, |phase| &phase.name)
    }
}

impl PhaseKeys {
    pub fn check(self, name: &str, checker: &mut Checker<'_>, geometry: &Geometry) -> Extent {
        checker.name("phase", name);
        let (path, key) = (format!("phase.{name}"), |key: &str| format!("phase.{name}.{key}"));
        if name == MAIN {
            let message = format!("`{MAIN}` means the keys outside any phase, and cannot name one");
            checker.refuse(&path, message, None);
        }
        for fixed in
            FIXED_KEYS.into_iter().filter(|fixed| checker.is_set(&key(fixed))).collect::<Vec<_>>()
        {
            checker.refuse(
                &key(fixed),
                format!("a phase cannot change `{fixed}`, which holds for the whole game"),
                None,
            );
        }
        let is_late = self.starts_when.is_some();
        for (is_set, length) in [
            (self.moves.is_some(), "moves"),
            (self.turns.is_some(), "turns"),
            (self.until.is_some(), "until"),
        ] {
            let what = "an opening phase; one with `starts_when` lasts until a later one begins";
            checker.needs(is_set && is_late, &key(length), &key("starts_when"), what);
        }
        if self.moves.is_some() && self.turns.is_some() {
            checker.conflict(
                &key("turns"),
                &key("moves"),
                "a phase is counted in `moves` or in `turns`, not both",
            );
        }
        let has_condition = is_late || self.until.is_some();
        checker.needs(
            self.each_player && !has_condition,
            &key("each_player"),
            &path,
            "`until` or `starts_when`",
        );
        checker.needs(
            self.in_rounds.is_some() && !checker.is_set("rounds"),
            &key("in_rounds"),
            "rounds",
            "`[rounds]`",
        );
        if !checker.has_script
            && !TABLES.iter().any(|table| checker.is_set(&key(table)))
            && !is_late
            && self.moves.or(self.turns).is_none()
            && !has_condition
        {
            let help = "give it the keys that differ, such as `capture = false`, and a length, such as `turns = 1`";
            checker.too_little(&path, format!("`{path}` changes nothing"), help);
        }
        let mut condition = |name: &str, clause: Option<Clause>| {
            let condition = Condition::check(clause, &key(name), Moment::Later, checker, geometry)?;
            if self.each_player {
                condition.check_for_everyone(&key(name), checker);
            }
            Some(condition)
        };
        Extent {
            until: condition("until", self.until),
            starts_when: condition("starts_when", self.starts_when),
            moves: checker.number(&key("moves"), self.moves, 1..=u8::MAX),
            turns: checker.number(&key("turns"), self.turns, 1..=u8::MAX),
            each_player: self.each_player,
            in_rounds: self.in_rounds,
        }
    }
}

pub fn check_all(
    phases: IndexMap<String, PhaseKeys>,
    checker: &mut Checker<'_>,
    geometry: &Geometry,
) -> Vec<(String, Extent)> {
    if phases.len() > limits::PHASES {
        checker.refuse("phase", format!("more phases than the limit of {}", limits::PHASES), None);
    }
    let checked = phases.into_iter().take(limits::PHASES).map(|(name, keys)| {
        let extent = keys.check(&name, checker, geometry);
        (name, extent)
    });
    let mut extents: Vec<(String, Extent)> = checked.collect();
    extents.sort_by_key(|(_, extent)| extent.starts_when.is_some());
    extents
}

/// The keys that a phase changes, as a table of their own.
pub fn changes(document: &Node, name: &str) -> Option<Node> {
    let mut keys = document.child("phase")?.child(name)?.clone();
    keys.table_mut()?.retain(|key, _| TABLES.contains(&key.as_str()));
    Some(keys)
}

/// The document with a phase's `changes` laid over it.
pub fn laid_over(document: &Node, changes: Node) -> Node {
    let keys = document.table().into_iter().flatten();
    let keys = keys.filter(|(key, _)| !["about", "option", "test"].contains(&key.as_str()));
    let mut merged = Node {
        value: Value::Table(keys.map(|(key, node)| (key.clone(), node.clone())).collect()),
        span: document.span.clone(),
        key_span: document.key_span.clone(),
    };
    // An option or a child may have dropped already what the phase drops.
    merged.merge(without_idle_drops(changes, document));
    merged
}

/// Whether a key of this name stands anywhere among the rules of play, in any phase.
pub fn mentions(document: &Node, name: &str) -> bool {
    fn has(node: &Node, name: &str) -> bool {
        match &node.value {
            Value::Table(table) => table
                .iter()
                .any(|(key, node)| (key == name && node.table().is_none()) || has(node, name)),
            Value::List(items) => items.iter().any(|item| has(item, name)),
            _ => false,
        }
    }
    TABLES
        .into_iter()
        .chain(["phase", "rounds"])
        .filter_map(|table| document.child(table))
        .any(|table| has(table, name))
}
