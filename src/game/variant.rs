//! Checked rules with their compiled script.

use std::any::Any;
use std::fmt;
use std::sync::{Arc, Mutex};

use super::lookups::Lookups;
use super::{Error, Game};
use crate::engine::{Ability, Engine, Hook, Hooks, Position, Shortcuts};
use crate::notation::position;
use crate::rules::inherit::RuleFile;
use crate::rules::overrides::Overrides;
use crate::rules::problem::{Problem, Problems, Span};
use crate::rules::{RuleOption, Rules, builtin};
use crate::script::Script;
use crate::support::platform::Platform;
use crate::support::sharing::locked;
use crate::support::{english, printable};

/// The rules of one game, checked and ready to play. Cheap to clone.
#[derive(Clone)]
pub struct Variant {
    rules: Arc<Rules>,
    script: Option<Script>,
    muted_script: Option<Script>,
    shortcuts: Shortcuts,
    pub(super) lookups: Arc<Lookups>,
    /// What one search leaves for the next, in any game of these rules.
    kept: Arc<Mutex<Vec<Arc<dyn Any + Send + Sync>>>>,
    /// The start that loading worked out, unless another game's could differ or print.
    start: Option<Arc<Position>>,
    /// The rules as written and what was laid over them, if anything was.
    overridden_from: Option<Arc<(Rules, Overrides)>>,
}

impl Variant {
    /// This variant with `overrides` added to any that it has. It reads no file again.
    ///
    /// # Errors
    /// If an override is unknown or at odds with the rules.
    pub fn with_overrides(&self, overrides: &Overrides) -> Result<Self, Error> {
        Ok(self.overridden(overrides)?)
    }

    /// The ids of the built-in variants, in alphabetical order.
    pub fn builtin_ids() -> impl Iterator<Item = &'static str> {
        builtin::rule_files().map(|(id, _)| id)
    }

    /// The stem of its file's name, by which commands and records know it.
    pub fn id(&self) -> &str {
        &self.rules.id
    }

    /// The name to show to players.
    pub fn name(&self) -> &str {
        &self.rules.name
    }

    /// The number of players.
    pub fn players(&self) -> usize {
        self.rules.players()
    }

    /// A sentence or two on the game, if its file has them.
    pub fn description(&self) -> Option<&str> {
        self.rules.about.description.as_deref()
    }

    /// The number of rows in which its pits are drawn.
    pub fn rows(&self) -> usize {
        self.rules.geometry().rows
    }

    /// The number of columns in which its pits are drawn. Only a board of rows fills them all.
    pub fn columns(&self) -> usize {
        self.rules.geometry().columns
    }

    /// The names of its captures, in file order, and then of each that a phase adds or changes.
    /// An event's `rule` is an index into these.
    pub fn capture_names(&self) -> Vec<&str> {
        self.rules.every_capture.iter().map(|capture| capture.name.as_str()).collect()
    }

    /// The options that it offers, each with the choice in force.
    pub fn options(&self) -> &[RuleOption] {
        &self.rules.options
    }

    /// One rule file that gives these rules, with `extends` resolved and scripts inlined.
    pub fn to_toml(&self) -> String {
        self.rules.to_toml()
    }

    /// A new game, in which `seed` fixes a random start.
    ///
    /// # Errors
    /// If a script fails.
    pub fn start_seeded(&self, seed: u64) -> Result<Game, Error> {
        let start = self.start.as_deref().copied().map_or_else(|| self.engine().start(seed), Ok)?;
        Ok(Game::new(self, start))
    }

    /// A game from a position such as `4,4,4/4,4,4 0,0 1`. Repetition is counted from there.
    ///
    /// # Errors
    /// If the text is not a position of this variant, or a script fails.
    pub fn start_from(&self, text: &str) -> Result<Game, Error> {
        let engine = self.engine();
        let mut start = position::read(&engine, text).map_err(|cause| Error::Position {
            text: printable::shortened(&printable::line(text), 80),
            cause,
        })?;
        engine.resume(&mut start)?;
        Ok(Game::new(self, start))
    }

    /// A warning, if the position `text` silently lacks something that `setup` gives every game.
    pub(crate) fn position_warning(&self, text: &str) -> Option<String> {
        let engine = self.muted_engine();
        self.script.as_ref()?.hook_span(Hook::Setup)?;
        let (start, typed) = (engine.start(0).ok()?, position::read(&engine, text).ok()?);
        let missing = position::left_out(&self.rules, &start, text, &typed);
        (!missing.is_empty()).then(|| {
            format!(
                "`setup` does not run for a given position, so this one lacks {}; \
                 add what is meant",
                english::list(missing, "and")
            )
        })
    }

    pub(crate) fn open(
        file: &RuleFile,
        overrides: &Overrides,
        platform: &'static dyn Platform,
    ) -> Result<Self, Problems> {
        Self::open_among(file, platform, overrides, platform)
    }

    /// Reads `file`, and those that it names, from `files` alone.
    pub(crate) fn open_among(
        file: &RuleFile,
        files: &dyn Platform,
        overrides: &Overrides,
        platform: &'static dyn Platform,
    ) -> Result<Self, Problems> {
        let rules = Rules::load_among(file, files, platform).map_err(|refused| {
            let in_script = refused.remains.and_then(|rules| Script::load(&Arc::from(rules)).err());
            Problems::from(
                refused
                    .problems
                    .into_vec()
                    .into_iter()
                    .chain(in_script.into_iter().flat_map(Problems::into_vec))
                    .collect::<Vec<_>>(),
            )
        })?;
        Self::with(rules, overrides.clone())
    }

    pub(crate) fn overridden(&self, overrides: &Overrides) -> Result<Self, Problems> {
        if overrides.is_empty() {
            return Ok(self.clone());
        }
        match self.overridden_from.as_deref() {
            Some((as_written, earlier)) => Self::with(as_written.clone(), earlier.then(overrides)),
            None => Self::with(Rules::clone(&self.rules), overrides.clone()),
        }
    }

    fn with(as_written: Rules, overrides: Overrides) -> Result<Self, Problems> {
        if overrides.is_empty() {
            return Self::new(as_written);
        }
        let variant = Self::new(as_written.clone().overridden(&overrides)?)?;
        Ok(Self { overridden_from: Some(Arc::new((as_written, overrides))), ..variant })
    }

    fn new(rules: Rules) -> Result<Self, Problems> {
        let rules = Arc::new(rules);
        let script = Script::load(&rules)?;
        let abilities = script.as_ref().map(Hooks::abilities).unwrap_or_default();
        let variant = Self {
            shortcuts: Shortcuts::of(&rules, abilities),
            rules,
            muted_script: script.as_ref().map(Script::muted),
            script,
            lookups: Arc::default(),
            kept: Arc::default(),
            start: None,
            overridden_from: None,
        };
        let start = variant
            .muted_engine()
            .start(0)
            .map_err(|fault| fault.help("it happened at the start of the game".to_owned()))?;
        if let Some(outcome) = start.outcome().filter(|_| !variant.rules.board.random_start) {
            let message =
                format!("the game is over before the first move ({})", outcome.reason().name());
            let help =
                "check the starting seeds against `[move]`, `[end]` and the script".to_owned();
            return Err(Problem::new(message)
                .at(variant.likely_cause_of_no_game())
                .help(help)
                .into());
        }
        let is_always_the_same =
            !variant.rules.board.random_start && !abilities.can(Ability::Prints);
        Ok(Self { start: is_always_the_same.then(|| Arc::new(start)), ..variant })
    }

    /// The latest place to have a say in whether anyone can move.
    fn likely_cause_of_no_game(&self) -> Option<&Span> {
        let keys = ["board.seeds", "move.min_seeds", "move.opening", "end.empty_row"]
            .map(|key| self.rules.span(key));
        let hooks = [Hook::Setup, Hook::BeforeTurn, Hook::AllowMove]
            .map(|hook| self.script.as_ref()?.hook_span(hook));
        keys.into_iter().rev().chain(hooks).flatten().max_by_key(|span| span.source.layer)
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.rules
    }

    pub(crate) fn platform(&self) -> &'static dyn Platform {
        self.rules.platform
    }

    pub(crate) fn script(&self) -> Option<&Script> {
        self.script.as_ref()
    }

    pub(crate) fn engine(&self) -> Engine<'_> {
        Engine::new(
            &self.rules,
            self.script.as_ref().map(|script| script as &dyn Hooks),
            self.shortcuts,
        )
    }

    /// The same variant with its script's `print` silent.
    pub(crate) fn muted(&self) -> Self {
        Self { script: self.muted_script.clone(), ..self.clone() }
    }

    /// The same variant, muted, on other shortcuts than its rules allow.
    pub(crate) fn with_shortcuts(&self, shortcuts: Shortcuts) -> Self {
        Self { shortcuts, lookups: Arc::default(), kept: Arc::default(), ..self.muted() }
    }

    /// The one value of its type that is kept with these rules.
    pub(crate) fn kept<T: Any + Send + Sync>(&self, make: impl FnOnce() -> T) -> Arc<T> {
        let mut kept = locked(&self.kept);
        let found = kept.iter().find_map(|value| Arc::clone(value).downcast().ok());
        found.unwrap_or_else(|| {
            let value = Arc::new(make());
            kept.push(value.clone());
            value
        })
    }

    /// An engine in which the script's `print` is silent.
    pub(crate) fn muted_engine(&self) -> Engine<'_> {
        Engine::new(
            &self.rules,
            self.muted_script.as_ref().map(|script| script as &dyn Hooks),
            self.shortcuts,
        )
    }
}

impl fmt::Debug for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Variant").field(&self.rules.id).finish()
    }
}
