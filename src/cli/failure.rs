//! How a command fails, and the exit status that goes with each way.

use std::fmt::Display;
use std::io;
use std::path::Path;

use super::output;
use crate::game::Error;
use crate::rules::problem::Problems;

pub type Done = Result<(), Failure>;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Game(#[from] Error),
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The input was refused, or a check failed.
    #[error("{0}")]
    Refused(String),
    /// The arguments do not go together.
    #[error("{0}")]
    Usage(String),
    /// The output has already said what failed.
    #[error("failed")]
    Reported,
}

impl From<Problems> for Failure {
    fn from(problems: Problems) -> Self {
        Self::Game(problems.into())
    }
}

impl Failure {
    pub fn in_file(path: &Path, cause: impl Display) -> Self {
        Self::Refused(format!("{}: {cause}", path.display()))
    }

    pub fn cannot_write(path: &Path, cause: impl Display) -> Self {
        Self::Refused(format!("cannot write `{}`: {cause}", path.display()))
    }

    /// As [`Self::cannot_write`], for a command that has `--force`.
    pub fn needs_force(path: &Path, cause: io::Error) -> Self {
        let is_in_the_way = cause.kind() == io::ErrorKind::AlreadyExists;
        let advice = if is_in_the_way { "; `--force` replaces it" } else { "" };
        Self::cannot_write(path, format!("{cause}{advice}"))
    }

    /// Says what failed, and returns the exit status.
    pub fn report(self) -> u8 {
        match &self {
            Self::Io(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                return 0;
            }
            Self::Reported => {}
            Self::Game(Error::Rules(problems)) => output::report(problems.iter()),
            Self::Game(Error::Script(problem)) => output::report([&**problem]),
            other => output::error(other),
        }
        if matches!(self, Self::Usage(_)) { 2 } else { 1 }
    }
}
