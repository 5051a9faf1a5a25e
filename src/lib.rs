#![doc = include_str!("../README.md")]

// Each layer uses only those listed above it. The hidden ones are public for sower's own front
// ends, and no release promises anything about them.
#[doc(hidden)]
pub mod support;

mod rules;

mod engine;

mod notation;

mod script;

mod game;

#[doc(hidden)]
pub mod render;
mod search;

#[doc(hidden)]
pub mod players;
#[doc(hidden)]
pub mod record;
#[doc(hidden)]
pub mod review;

#[doc(hidden)]
pub mod session;
#[doc(hidden)]
pub mod tools;

#[doc(hidden)]
pub mod page;

#[doc(hidden)]
pub mod host;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

pub use engine::{EndReason, Event, Hook, Outcome, Place};
pub use game::{Batch, BatchStep, CompactGame, Error, Game, IllegalMove, PitView, Variant};
pub use rules::overrides::Overrides;
pub use rules::problem::{Problem, Problems};
pub use rules::{Direction, RuleOption};
pub use search::{Analysis, Bounds, Computer, Level, Limits, RankedMove, Solution, SolvedMove};

#[doc(hidden)]
pub use {rules::schema::json_schema, script::definitions, search::Progress};
