//! What can go wrong.

use super::Mistake;
use crate::engine::Hook;
use crate::rules::problem::{Problem, Problems};

/// Why a variant would not load, or a game would not go on.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A rule file, a script or an override was refused.
    #[error(transparent)]
    Rules(#[from] Problems),
    /// A script failed while it ran.
    #[error(transparent)]
    Script(#[from] Box<Problem>),
    /// A position could not be read.
    #[error("cannot read the position \"{text}\": {cause}")]
    #[non_exhaustive]
    Position {
        /// The start of what was given.
        text: String,
        /// What is wrong with it.
        cause: String,
    },
    /// A move was refused.
    #[error(transparent)]
    Move(#[from] IllegalMove),
    /// A bot could not be started. No documented function seats one.
    #[doc(hidden)]
    #[error("{0}")]
    Bot(String),
}

/// A move that was refused. It displays the reason.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}{}", self.for_an_author(), self.choices.iter().map(|it| format!("; {it}")).collect::<String>())]
pub struct IllegalMove {
    pub(crate) mistake: Mistake,
    /// All that a player is told.
    pub(crate) reason: String,
    /// The hook that refused it, if that has no words of its own.
    pub(super) silent_hook: Option<Hook>,
    /// What could be played instead, for those who have no board before them.
    pub(super) choices: Option<String>,
}

impl IllegalMove {
    pub(crate) fn new(mistake: Mistake, reason: String) -> Self {
        Self { mistake, reason, silent_hook: None, choices: None }
    }

    pub(super) fn for_an_author(&self) -> String {
        match self.silent_hook {
            Some(hook) => format!("the script's `{}` forbids that", hook.name()),
            None => self.reason.clone(),
        }
    }
}
