//! Adds tests to a rule file on the disk.

use std::path::Path;

use super::System;
use super::files::{self, Replacing};
use crate::game::{Error, Game, Variant};
use crate::support::platform::Platform;
use crate::support::printable;
use crate::support::text_file::SIZE_LIMIT;
use crate::tools::{coverage, new_tests};

/// Fails with the cause, and then the file is unchanged.
pub fn append<'a>(path: &Path, tests: impl Iterator<Item = &'a String>) -> Result<(), String> {
    let old = System.read(path, SIZE_LIMIT).map_err(|cause| cause.to_string())?;
    let new = new_tests::appended(&old, tests)?;
    files::write(path, new, Replacing::Anything).map_err(|cause| cause.to_string())
}

/// Adds the last move to the game's own rule file, and says how that went.
pub fn save_last_move(game: &Game) -> String {
    let Some(path) = game.rules().paths.first() else {
        return "A test needs a rule file to go in: play one that `sower new` has started.".into();
    };
    if game.moves_played() == 0 {
        return "There is no move to save as a test.".into();
    }
    let saved = Variant::from_file(path)
        .and_then(|written| coverage::last_move(game, &written))
        .map_err(|error| match error {
            Error::Rules(_) => "it no longer loads; see `sower check`".to_owned(),
            other => other.to_string(),
        })
        .and_then(|test| test.ok_or("as it is written, it plays this move otherwise".into()))
        .and_then(|(name, test)| append(path, [test].iter()).map(|()| name));
    printable::line(&match saved {
        Ok(name) => format!("Added the test \"{name}\" to {}.", path.display()),
        Err(cause) => format!("No test was added to {}: {cause}.", path.display()),
    })
}
