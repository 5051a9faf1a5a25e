//! The one sowing engine. It knows no game, and does no input or output.
//!
//! Everything here is generic over how counts are stored and over who is watching, so a search
//! and a narrated game run the same rules.

mod additions;
mod capture;
mod choosing;
mod course;
mod cycles;
mod effect;
mod ending;
mod event;
mod filters;
mod fingerprint;
mod flow;
mod history;
mod hooks;
mod inquiry;
mod lap;
mod lap_table;
mod legal;
mod look_ahead;
mod next_lap;
mod outcome;
mod paths;
mod phases;
mod picks;
mod play;
mod questions;
mod quiet;
mod reasons;
mod refill;
mod rounds;
mod scene;
mod setup;
mod shortcuts;
mod sowing;
mod starts;
mod state;
mod storage;
mod taking;
mod tally;
mod turn;
mod values;

pub use cycles::FIRST_WATCHED_LAP;
pub use effect::{Effect, Place};
pub use event::{Event, Observer, Unobserved, Watcher};
pub use filters::Refusal;
pub use flow::{Flow, Verdict};
pub use history::History;
pub use hooks::{Abilities, Ability, Hook, Next, Role};
pub use lap_table::LapTable;
pub use legal::{Legal, Move};
pub use outcome::{EndReason, Outcome};
use play::Play;
pub use questions::Question;
use quiet::QuietMove;
pub use scene::{Fault, Hooks, HooksOn, Reply, Scene};
pub use shortcuts::{Shortcut, Shortcuts};
pub use state::{MoveSoFar, Position, Stage, State};
pub use storage::{Large, Medium, Simple, Small, Storage};

use crate::rules::{Player, Rules};

/// Each storage is another copy of the engine and the search to download, so wasm has only [`Large`].
pub const USES_EVERY_STORAGE: bool = !cfg!(target_arch = "wasm32");

/// Evaluates `$work` with `$storage` naming the smallest [`Storage`] that fits `$position`.
macro_rules! in_smallest_storage {
    ($engine:expr, $position:expr, $storage:ident => $work:expr) => {
        if $crate::engine::USES_EVERY_STORAGE && $engine.fits::<$crate::engine::Simple>($position) {
            type $storage = $crate::engine::Simple;
            $work
        } else if $crate::engine::USES_EVERY_STORAGE
            && $engine.fits::<$crate::engine::Small>($position)
        {
            type $storage = $crate::engine::Small;
            $work
        } else if $crate::engine::USES_EVERY_STORAGE
            && $engine.fits::<$crate::engine::Medium>($position)
        {
            type $storage = $crate::engine::Medium;
            $work
        } else {
            type $storage = $crate::engine::Large;
            $work
        }
    };
}
pub(crate) use in_smallest_storage;

#[derive(Clone, Copy)]
pub struct Engine<'a> {
    /// Those in force, which are a phase's while its move is made.
    pub rules: &'a Rules,
    /// Those outside any phase.
    pub main: &'a Rules,
    hooks: Option<&'a dyn Hooks>,
    pub abilities: Abilities,
    pub shortcuts: Shortcuts,
    /// The main game's table, and the same if it holds for the rules in force.
    main_laps: Option<&'a LapTable>,
    laps: Option<&'a LapTable>,
    quiet_moves: &'a [QuietMove],
    is_lazy: bool,
}

impl<'a> Engine<'a> {
    pub fn new(rules: &'a Rules, hooks: Option<&'a dyn Hooks>, shortcuts: Shortcuts) -> Self {
        Self {
            rules,
            main: rules,
            shortcuts,
            hooks,
            abilities: hooks.map(Hooks::abilities).unwrap_or_default(),
            main_laps: None,
            laps: None,
            quiet_moves: &[],
            is_lazy: false,
        }
    }

    /// The same engine, with `hooks` standing in for its script.
    pub fn with_hooks(self, hooks: Option<&'a dyn Hooks>) -> Self {
        Self { hooks, ..self }
    }

    /// The same engine, sowing by table where no rule needs each seed to be dropped on its own.
    pub fn with_laps(self, laps: &'a LapTable) -> Self {
        Self { main_laps: Some(laps), laps: Some(laps), quiet_moves: &laps.quiet_moves, ..self }
    }

    /// The same engine, which stops testing a turn's moves at the first that is legal. See
    /// [`Legal::is_provisional`].
    pub fn lazy(self) -> Self {
        Self { is_lazy: self.shortcuts.has(Shortcut::LazyMoves), ..self }
    }

    /// Plays a legal move, and sets up the next round if it ends this one. Returns the ending
    /// that `history` called for, if any.
    #[inline(always)]
    pub fn play<S: Storage>(
        &self,
        state: &mut State<S>,
        history: &mut History,
        chosen: Move,
        observer: &mut impl Observer,
    ) -> Result<Option<EndReason>, Fault> {
        let mover = state.mover();
        self.make(state, chosen, observer)?;
        let deadlock = self.record(state, history, mover, observer);
        if !S::IS_SIMPLE && matches!(state.stage, Stage::RoundOver(_)) {
            Play::new(self, state, observer).next_round()?;
            history.begin_round(self, state);
        }
        Ok(deadlock)
    }

    /// Plays a move as [`Self::play`] did when it returned `deadlock`, with no history.
    pub fn play_again(
        &self,
        position: &mut Position,
        chosen: Move,
        deadlock: Option<EndReason>,
    ) -> Result<(), Fault> {
        let mover = position.mover();
        self.make(position, chosen, &mut Unobserved)?;
        if let Some(deadlock) = deadlock {
            self.settle(position, deadlock, mover, &mut Unobserved);
        }
        Play::new(self, position, &mut Unobserved).next_round()
    }

    /// The part of [`Self::play`] that needs no history. It stops at [`Stage::RoundOver`].
    #[inline(always)]
    pub fn make<S: Storage, O: Observer>(
        &self,
        state: &mut State<S>,
        chosen: Move,
        observer: &mut O,
    ) -> Result<(), Fault> {
        let is_made = match O::IGNORES_EVENTS {
            true if S::IS_SIMPLE
                && self.shortcuts.has(Shortcut::ForwardLaps)
                    & self.shortcuts.has(Shortcut::NoTrials) =>
            {
                self.make_quietly(state, chosen)
            }
            true => !self.quiet_moves.is_empty() && self.make_quietly_and_filter(state, chosen)?,
            false => false,
        };
        if is_made {
            return Ok(());
        }
        self.make_in_full(state, chosen, observer)
    }

    #[inline(never)]
    fn make_in_full<S: Storage>(
        &self,
        state: &mut State<S>,
        chosen: Move,
        observer: &mut impl Observer,
    ) -> Result<(), Fault> {
        if !S::IS_SMALL {
            self.begin_move();
        }
        let phased = self.in_phase(state);
        Play::new(phased.as_ref().unwrap_or(self), state, observer).make(chosen)
    }

    /// Adds the position after `mover`'s move to `history`, and ends the round if it is a deadlock.
    #[inline(always)]
    pub fn record<S: Storage>(
        &self,
        state: &mut State<S>,
        history: &mut History,
        mover: Player,
        observer: &mut impl Observer,
    ) -> Option<EndReason> {
        history
            .record(self, state)
            .inspect(|&deadlock| self.settle(state, deadlock, mover, observer))
    }

    /// Ends the round in this `deadlock`, after a move of `mover`'s.
    #[cold]
    pub fn settle<S: Storage>(
        &self,
        state: &mut State<S>,
        deadlock: EndReason,
        mover: Player,
        observer: &mut impl Observer,
    ) {
        Play::new(self, state, observer).end_in_deadlock(deadlock, mover);
    }

    /// Whether every position that can follow `position` fits in `S`.
    pub fn fits<S: Storage>(&self, position: &Position) -> bool {
        let seeds = if self.shortcuts.has(Shortcut::NoDebts) {
            position.total_seeds(self.rules) as u32
        } else {
            Large::SEEDS
        };
        self.rules.geometry().total <= S::PITS
            && self.rules.players() <= S::PLAYERS
            && seeds <= S::SEEDS
            && (S::HAS_SPARE_CELLS || self.rules.values.cells == 0)
            && (!S::IS_SMALL || self.shortcuts.has(Shortcut::SmallStorage))
            && (!S::IS_SIMPLE || self.shortcuts.has(Shortcut::SimpleStorage))
    }

    /// The script's opinion of the mover's position, in seeds.
    #[inline]
    pub fn scripted_value<S: Storage>(&self, state: &State<S>) -> Result<Option<f64>, Fault> {
        let Some(hooks) = self.hook::<S>(Hook::Evaluate) else { return Ok(None) };
        self.begin_move();
        hooks.evaluate(&mut Scene::new(self, &mut { *state }, &mut MoveSoFar::idle())).map(Some)
    }

    pub fn has_script(&self) -> bool {
        self.hooks.is_some()
    }

    #[inline]
    fn begin_move(&self) {
        if let Some(hooks) = self.hooks {
            hooks.begin_move();
        }
    }

    /// The script, if it has this hook.
    #[inline(always)]
    fn hook<S: Storage>(&self, hook: Hook) -> Option<&'a dyn HooksOn<S>> {
        self.hooks.filter(|_| self.abilities.has(hook)).and_then(S::hooks)
    }
}
