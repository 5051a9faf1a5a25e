//! From a rule file to checked [`Rules`]: read, inherit, override, check.

pub mod builtin;
pub mod catalogue;
pub mod document;
pub mod geometry;
mod ids;
pub mod inherit;
mod key_errors;
pub mod language;
pub mod limits;
mod load;
mod orientation;
mod outline;
pub mod overrides;
pub mod parts;
mod phasing;
pub mod pit_set;
pub mod problem;
pub mod schema;
pub mod shape;
mod sieve;
mod stack;
pub mod track;
pub mod wording;

use std::path::PathBuf;
use std::sync::Arc;

use document::{Node, Value};
pub use ids::{Pit, Player};
pub use language::about::{About, RuleOption};
pub use language::board::*;
pub use language::capture::*;
pub use language::condition::{ClaimedBy, Condition, LastMove, Quantity, Recalls, Side, Test, Way};
pub use language::ending::*;
pub use language::evaluation::Weights;
pub use language::moves::*;
pub use language::path::Path;
pub use language::phase::{Phase, Phases};
pub use language::rounds::*;
pub use language::scenario::{Expectations, Scenario};
pub use language::script_values::Values;
pub use language::sowing::{
    Endless, KeepDirection, Marking, Origin, PerPit, Relay, Sowing, Stores,
};
pub use language::targets::{SowFrom, Target};
pub use language::text::Text;
pub use language::turn::*;
pub use language::values::Counts;
pub use language::words::Word;
pub use pit_set::{PitSet, Pits};
use problem::Span;
pub use sieve::Sieve;
pub use track::{Direction, Slot};

use crate::support::platform::Platform;

/// Rules that have passed every check. Nothing else can be played.
#[derive(Clone, Debug)]
pub struct Rules {
    pub id: String,
    pub name: String,
    pub about: About,
    pub board: Board,
    pub moves: Moves,
    pub sowing: Sowing,
    pub captures: Captures,
    pub turn: Turn,
    pub ending: Ending,
    pub rounds: Option<Rounds>,
    pub phases: Phases,
    /// The main game's captures, and then those that a phase adds or changes.
    pub every_capture: Vec<Capture>,
    pub recalls: Recalls,
    pub weights: Weights,
    /// Each slot's name and starting value.
    pub memory: Vec<(String, i16)>,
    /// How many of those slots outlast a move. They come first.
    pub lasting_memory: usize,
    pub values: Values,
    pub text: Text,
    pub options: Vec<RuleOption>,
    pub tests: Vec<Scenario>,
    /// The oldest ancestor's script first.
    pub scripts: Vec<Arc<problem::Source>>,
    /// The parts in force, the lowest first.
    pub parts: Vec<Arc<parts::Part>>,
    /// Every file on disk that went into these rules.
    pub paths: Vec<PathBuf>,
    /// The keys as merged, each with the place that set it.
    pub document: Node,
    /// What they were loaded with.
    pub platform: &'static dyn Platform,
}

impl Rules {
    #[inline]
    pub fn geometry(&self) -> &geometry::Geometry {
        &self.board.geometry
    }

    #[inline]
    pub fn players(&self) -> usize {
        self.board.geometry.players
    }

    #[inline]
    pub fn seats(&self) -> impl DoubleEndedIterator<Item = Player> + Clone + use<> {
        self.geometry().seats()
    }

    /// What is added up from round to round, if anything.
    #[inline]
    pub fn tally(&self) -> Option<Tally> {
        self.rounds.as_ref()?.tally
    }

    /// The pit's label in a move by `seat`.
    pub fn label(&self, seat: Player, pit: Pit) -> String {
        self.board.labels.pit(self.geometry(), seat, pit)
    }

    /// These rules, and those of each phase.
    pub fn in_every_phase(&self) -> impl Iterator<Item = &Self> + Clone {
        std::iter::once(self).chain(self.phases.all.iter().map(|phase| &phase.rules))
    }

    /// Whether keys can mark a pit, or ask if it is marked.
    pub fn reads_marks(&self) -> bool {
        ["mark", "marked", "mark_remainder"]
            .into_iter()
            .any(|key| language::phase::mentions(&self.document, key))
    }

    /// Whether keys can send a lap the other way from the one that a move starts in.
    pub fn can_turn_back(&self) -> bool {
        let Sowing { reverse, reverse_if, may_reverse_if, .. } = &self.sowing;
        let turns = |it: &Capture| {
            matches!(
                it.sow_from,
                language::targets::SowFrom::NearEnd | language::targets::SowFrom::EitherEnd
            )
        };
        *reverse
            || reverse_if.is_some()
            || may_reverse_if.is_some()
            || self.captures.all.iter().any(turns)
    }

    /// Whether someone could choose a pit but for its not being on their path.
    pub fn has_pits_off_the_path(&self) -> bool {
        let has_stray_pits = |player: Player| {
            let own = self.moves.from == Choosable::Own;
            let choosable = if own { self.board.owned[player] } else { !self.board.neutral };
            !(choosable & self.geometry().all() & !self.sowing.tracks.pits_of(player)).is_empty()
        };
        self.moves.kind != Kind::Pick && self.seats().any(has_stray_pits)
    }

    /// Where a dotted key was set.
    pub fn span(&self, key: &str) -> Option<&Span> {
        self.document.span_of(key)
    }

    /// One rule file that gives these rules with no other file.
    pub fn to_toml(&self) -> String {
        let mut document = self.document.clone();
        let node = |value: Value| Node { value, ..self.document.clone() };
        let mut head = vec![
            ("format", Value::Integer(inherit::FORMAT)),
            ("name", Value::Text(self.name.clone())),
        ];
        if !self.scripts.is_empty() {
            let texts = self.scripts.iter().map(|script| node(Value::Text(script.text.clone())));
            head.push(("script_text", Value::List(texts.collect())));
        }
        if let Some(table) = document.table_mut() {
            for (place, (key, value)) in head.into_iter().enumerate() {
                table.shift_insert(place, key.to_owned(), node(value));
            }
        }
        // A choice that is written into the rules is the only one left, and a script may ask for it.
        for rule in self.options.iter().filter(|rule| rule.chosen != rule.choices[0]) {
            let options =
                document.table_mut().and_then(|table| table.get_mut("option")?.table_mut());
            if let Some(option) =
                options.and_then(|options| options.get_mut(&rule.name)?.table_mut())
            {
                option["default"].value = Value::Text(rule.chosen.clone());
                option["choices"].value = Value::Table(Default::default());
            }
        }
        document.to_toml()
    }
}
