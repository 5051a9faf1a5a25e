//! Reads the games of a file one by one, whatever their formats.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::Encoding;

use super::draft::Draft;
use super::scanner::Scanner;
use super::{Flaw, Format, Record, native, ogn, playok};
use crate::support::text_file::ReadError;

/// Yields each game, or why it cannot be read. A flaw in one leaves the others readable.
pub struct Reader<'a> {
    scanner: Scanner<'a>,
    /// The format of the latest game.
    pub format: Option<Format>,
}

impl<'a> Reader<'a> {
    /// Without an `encoding`, it is told from the bytes.
    pub fn new(source: impl Read + 'a, encoding: Option<&'static Encoding>) -> Self {
        Self { scanner: Scanner::new(source, encoding), format: None }
    }

    pub fn open(path: &Path, encoding: Option<&'static Encoding>) -> Result<Self, ReadError> {
        if path.is_dir() {
            return Err(ReadError::Folder);
        }
        Ok(Self::new(File::open(path)?, encoding))
    }

    /// Passes over a game without playing through it. Returns false at the end of the file.
    pub fn skip_game(&mut self) -> bool {
        self.scanner.next_draft().is_some()
    }

    /// Whether the file has text that writing its games again would leave out.
    pub fn has_skipped_text(&self) -> bool {
        self.scanner.has_skipped_text
    }

    /// What ended the games early, if anything did.
    pub fn take_failure(&mut self) -> Option<io::Error> {
        self.scanner.take_failure()
    }

    fn read(&mut self, mut draft: Draft) -> Result<Record, Flaw> {
        self.format = draft.format();
        native::take_version(&mut draft)?;
        if let Some(flaw) = draft.flaw.take() {
            return Err(flaw);
        }
        match self.format {
            Some(Format::Sower) => native::read(draft),
            Some(Format::Ogn) => ogn::read(draft),
            Some(Format::PlayOk) => playok::read(draft),
            None => Err(Flaw::new(
                draft.line,
                "nothing says what game this is; add a tag such as [Variant \"oware\"]",
            )),
        }
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Record, Flaw>;

    fn next(&mut self) -> Option<Self::Item> {
        let draft = self.scanner.next_draft()?;
        Some(self.read(draft))
    }
}
