//! A file to which games are added as they end, in the order of their numbers.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::files::{self, Replacing};

pub struct GameLog {
    path: PathBuf,
    replacing: Replacing,
    /// Open from the first game on. Until then, an older file is left as it is.
    file: Option<File>,
    next: u64,
    /// The games that ended before an earlier one.
    waiting: BTreeMap<u64, String>,
}

impl GameLog {
    /// The error's kind is `AlreadyExists` if `may_replace` would have let it go ahead.
    pub fn new(path: &Path, may_replace: bool) -> io::Result<Self> {
        let replacing = match path.metadata() {
            Ok(old) if !old.is_file() => return Err(io::Error::other("it is not a regular file")),
            Ok(old) if old.len() == 0 => Replacing::Anything,
            _ if may_replace => Replacing::Anything,
            _ => Replacing::Nothing,
        };
        files::check(path, replacing)?;
        Ok(Self { path: path.to_owned(), replacing, file: None, next: 0, waiting: BTreeMap::new() })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Games are numbered from 0.
    pub fn add(&mut self, number: u64, text: String) -> io::Result<()> {
        self.waiting.insert(number, text);
        while let Some(text) = self.waiting.remove(&self.next) {
            self.write(&text)?;
            self.next += 1;
        }
        Ok(())
    }

    /// Writes the games that wait for one which was never finished.
    pub fn close(&mut self) -> io::Result<()> {
        std::mem::take(&mut self.waiting).values().try_for_each(|text| self.write(text))?;
        self.file.take().map_or(Ok(()), |file| file.sync_all())
    }

    fn write(&mut self, text: &str) -> io::Result<()> {
        let Some(file) = &mut self.file else {
            files::write(&self.path, text, self.replacing)?;
            self.file = Some(File::options().append(true).open(&self.path)?);
            return Ok(());
        };
        let whole = file.metadata()?.len();
        // A full disk must not leave half a game.
        file.write_all(format!("\n{text}").as_bytes()).inspect_err(|_| drop(file.set_len(whole)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn games_are_written_in_order_and_none_is_lost_behind_a_gap() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("games");
        let mut log = GameLog::new(&path, false).unwrap();
        for number in [1, 4, 0, 3] {
            log.add(number, number.to_string()).unwrap();
        }
        assert_eq!(std::fs::read_to_string(&path).unwrap(), "0\n1");
        log.close().unwrap();
        assert_eq!(std::fs::read_to_string(&path).unwrap(), "0\n1\n3\n4");
    }
}
