//! Leaving a game to be resumed, and opening it with the players and limits that it had.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use super::args::SearchArgs;
use super::failure::Failure;
use super::{output, start};
use crate::host::saves::Saves;
use crate::host::session::HostedSession;
use crate::players::{OwnLimits, Seat};
use crate::record::{Chosen, Record};
use crate::search::Limits;
use crate::session::{recorded_limits, recorded_seat};
use crate::support::printable;

pub struct SavedGame {
    pub record: Record,
    pub path: PathBuf,
    /// The file holds this game and nothing else, not even an agreed result, so saving over it
    /// loses nothing.
    pub is_whole_file: bool,
    /// It would be saved over but for its encoding, so it has to be saved elsewhere.
    pub needs_a_copy: bool,
    /// For whoever resumes it.
    pub warnings: Vec<String>,
}

impl SavedGame {
    /// The game with this number in the file, or else its last.
    pub fn open(path: &Path, number: Option<u64>) -> Result<Self, Failure> {
        Ok(Self::new(path, start::choose(path, number)?))
    }

    fn new(path: &Path, chosen: Chosen) -> Self {
        let mut warnings = start::warnings(path, &chosen);
        let Chosen { record, is_whole_file, doubt, .. } = chosen;
        // Writing a wrong guess back would lose the names for good.
        let needs_a_copy = is_whole_file && doubt.is_some();
        if needs_a_copy {
            warnings.push("that file is left as it is, and the game is saved in another".into());
        }
        Self {
            record,
            path: path.to_owned(),
            is_whole_file: is_whole_file && !needs_a_copy,
            needs_a_copy,
            warnings,
        }
    }

    /// The unfinished game that was saved last: of the variant `id`, if one is given.
    pub fn latest(saves: &Saves, id: Option<&str>, warn: fn(String)) -> Option<Self> {
        for path in saves.newest_first() {
            // An empty file was reserved by a game that could not be written.
            if path.metadata().is_ok_and(|file| file.len() == 0) {
                continue;
            }
            match start::choose(&path, None) {
                Ok(chosen) => {
                    let is_wanted = id.is_none_or(|id| id == chosen.record.game.variant().id());
                    if is_wanted && chosen.record.ending().is_none() {
                        return Some(Self::new(&path, chosen));
                    }
                }
                Err(failure) => {
                    warn(printable::line(&format!("a saved game is passed over: {failure}")))
                }
            }
        }
        None
    }

    /// Who sat where. A seat of which the file says nothing is a person's.
    pub fn seats(&self) -> Result<Vec<Seat>, Failure> {
        let seat = |player| Ok(recorded_seat(&self.record, player)?.unwrap_or(Seat::Human));
        let seats: Result<_, String> = self.record.game.rules().seats().map(seat).collect();
        seats.map_err(|cause| {
            Failure::in_file(&self.path, format!("{cause}; name the players with `--players`"))
        })
    }

    pub fn limits(&self, search: &SearchArgs) -> Result<Limits, Failure> {
        limits(&self.record, search).map_err(|cause| Failure::in_file(&self.path, cause))
    }
}

/// The limits in `search` or, if it sets none, those of the record.
pub fn limits(record: &Record, search: &SearchArgs) -> Result<Limits, String> {
    let own = match search.own_limits() {
        OwnLimits::NONE => recorded_limits(record)?,
        given => given,
    };
    Ok(own.over(&search.resources.limits()))
}

pub fn say_where_saved(session: &mut HostedSession) {
    session.take_warning().into_iter().for_each(output::warn);
    let Some(file) = session.save_file() else { return };
    let Some(path) = file.saved_path() else {
        if file.is_failing() {
            output::warn("the game was not saved");
        }
        return;
    };
    let next = match (session.game().outcome(), io::stdin().is_terminal()) {
        (None, true) => "\n`sower play --resume` continues it.",
        _ => "",
    };
    let path = printable::line(&path.to_string_lossy());
    output::complain(format!("The game is saved in {path}{next}"));
}
