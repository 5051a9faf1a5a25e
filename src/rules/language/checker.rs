//! Collects the problems found while keys are checked, each at the place that set the key.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::condition::Recalls;
use super::phase;
use super::values::PitList;
use crate::rules::document::Node;
use crate::rules::geometry::Geometry;
use crate::rules::limits;
use crate::rules::pit_set::Pits;
use crate::rules::problem::{Problem, Span};
use crate::support::english;

pub struct Checker<'a> {
    document: &'a Node,
    /// Top-level keys with a part that could not be read, and `""` for the whole file. What seems
    /// missing or at odds in them may only follow from that.
    pub in_doubt: Vec<String>,
    pub has_script: bool,
    /// All the players own the same pits.
    pub is_board_common: bool,
    pub problems: Vec<Problem>,
    /// What the conditions read so far ask of earlier moves.
    pub recalls: Recalls,
    /// While a phase is checked: the main game's keys, and those that the phase changes.
    phase: Option<(&'a Node, &'a Node)>,
    mentions: Mentions,
}

/// Whether such a key stands anywhere among the rules of play, in any phase.
#[derive(Clone, Copy)]
struct Mentions {
    claim: bool,
    mark: bool,
    marked: bool,
}

impl<'a> Checker<'a> {
    pub fn new(
        document: &'a Node,
        has_script: bool,
        problems: Vec<Problem>,
        in_doubt: Vec<String>,
    ) -> Self {
        let mentions = |name| phase::mentions(document, name);
        let mark = mentions("mark") || mentions("mark_remainder");
        Self {
            mentions: Mentions { claim: mentions("claim"), mark, marked: mentions("marked") },
            document,
            in_doubt,
            has_script,
            problems,
            recalls: Recalls::default(),
            phase: None,
            is_board_common: false,
        }
    }

    /// A checker for `merged`, which is this one's document with a phase's `changes` laid over it.
    pub fn for_phase<'b>(&self, merged: &'b Node, changes: &'b Node) -> Checker<'b>
    where
        'a: 'b,
    {
        let phase = Some((self.document, changes));
        Checker {
            phase,
            mentions: self.mentions,
            is_board_common: self.is_board_common,
            ..Checker::new(merged, self.has_script, Vec::new(), Vec::new())
        }
    }

    pub fn has_claims(&self) -> bool {
        self.has_script || self.mentions.claim
    }

    pub fn sets_marks(&self) -> bool {
        self.has_script || self.mentions.mark
    }

    pub fn has_marks(&self) -> bool {
        self.sets_marks() || self.is_set("board.marked")
    }

    pub fn reads_marks(&self) -> bool {
        self.has_script || self.mentions.marked
    }

    /// Whether `key` is the main game's, and only comes to nothing for the length of a phase.
    fn is_suspended(&self, key: &str) -> bool {
        // A capture's keys depend on each other.
        let key: Vec<&str> = key.split('.').take(2).collect();
        self.phase.is_some_and(|(_, changes)| changes.get(&key.join(".")).is_none())
    }

    fn span(&self, key: &str) -> Option<&'a Span> {
        self.document.span_of(key)
    }

    fn doubts(&self, key: &str) -> bool {
        self.in_doubt.iter().any(|table| table.is_empty() || key.split('.').next() == Some(table))
    }

    pub fn is_set(&self, key: &str) -> bool {
        self.document.get(key).is_some()
    }

    /// Reports a value that is wrong whatever the other keys say.
    pub fn refuse(&mut self, key: &str, message: impl AsRef<str>, help: impl Into<Option<String>>) {
        self.problems.push(Problem::new(message).at(self.span(key)).help(help));
    }

    /// Reports a table with too little in it, unless that may be for a key that could not be read.
    pub fn too_little(&mut self, key: &str, message: String, help: &str) {
        if !self.doubts(key) {
            self.refuse(key, message, help.to_owned());
        }
    }

    pub fn missing(&mut self, key: &str, help: String) {
        if !self.doubts(key) {
            let table = key.rsplit_once('.').and_then(|(table, _)| self.span(table));
            let place = table.unwrap_or(&self.document.span);
            self.problems.push(Problem::new(format!("`{key}` is missing")).at(place).help(help));
        }
    }

    /// Reports two keys that cannot stand together, first at the one that was set later.
    pub fn conflict(&mut self, key: &str, other: &str, message: impl AsRef<str>) {
        if self.doubts(key) || self.doubts(other) || self.is_suspended(key) {
            return;
        }
        let layer = |span: Option<&Span>| span.map(|span| span.source.layer);
        let (mut first, mut second) = (self.span(key), self.span(other));
        let mut help = None;
        if layer(second) > layer(first) {
            help =
                first.map(|_| format!("change `{key}` as well, or drop it with `{key} = false`"));
            (first, second) = (second, first);
        }
        self.problems.push(Problem::new(message).at(first).also_at(second).help(help));
    }

    /// Refuses `key`, if it is in use, because it would do nothing without `what`.
    pub fn needs(&mut self, in_use: bool, key: &str, other: &str, what: &str) {
        if in_use {
            self.conflict(key, other, format!("`{key}` needs {what}"));
        }
    }

    pub fn number<T>(
        &mut self,
        key: &str,
        value: Option<i64>,
        range: RangeInclusive<T>,
    ) -> Option<T>
    where
        T: TryFrom<i64> + PartialOrd + Display,
    {
        let value = value?;
        let checked = T::try_from(value).ok().filter(|number| range.contains(number));
        if checked.is_none() {
            let (least, most) = (range.start(), english::thousands(range.end()));
            self.refuse(
                key,
                format!("`{key}` must be from {least} to the limit of {most}, not {value}"),
                None,
            );
        }
        checked
    }

    /// The listed pits, on every side of the board.
    pub fn pits(&mut self, key: &str, list: Option<&PitList>, geometry: &Geometry) -> Option<Pits> {
        match list?.indexes(geometry) {
            Ok(indexes) => Some(geometry.on_every_side(indexes)),
            Err(cause) => {
                self.conflict(key, "board.pits", format!("`{key}`: {cause}"));
                None
            }
        }
    }

    /// Refuses a name that could not be typed in a command or written in a position.
    pub fn name(&mut self, table: &str, name: &str) {
        let is_word = |letter: char| letter.is_alphanumeric() || "-_".contains(letter);
        if name.is_empty() || name.len() > limits::NAME_BYTES || !name.chars().all(is_word) {
            let node = self.document.get(table).and_then(|table| table.child(name));
            let problem = Problem::new(format!("`{name}` cannot be a name in `{table}`"))
                .at(node.map(|node| &node.key_span))
                .help(format!("use up to {} letters, digits, `-` and `_`", limits::NAME_BYTES));
            self.problems.push(problem);
        }
    }
}
