//! A place in a file's text, of which only a little is held at a time.

use std::io::{self, Read};

use encoding_rs::{Encoding, UTF_8};

use crate::support::text_file::Decoder;

/// The bytes that [`Cursor::ahead`] shows, unless the file ends sooner.
pub const LOOKAHEAD: usize = 256;

pub struct Cursor<'a> {
    pub decoder: Decoder<Box<dyn Read + Send + 'a>>,
    text: String,
    at: usize,
    /// What ended the text early.
    pub failure: Option<io::Error>,
    pub line: usize,
    /// Nothing but spaces has been taken from this line.
    pub is_at_line_start: bool,
    pub taken: u64,
}

impl<'a> Cursor<'a> {
    pub fn new(source: impl Read + Send + 'a, encoding: Option<&'static Encoding>) -> Self {
        Self {
            decoder: Decoder::new(Box::new(source), encoding),
            text: String::new(),
            at: 0,
            failure: None,
            line: 1,
            is_at_line_start: true,
            taken: 0,
        }
    }

    pub fn over(text: String) -> Self {
        Self { text, ..Self::new(io::empty(), Some(UTF_8)) }
    }

    /// At the end of the file, goes back over `text`, which began on `line`.
    pub fn reread(&mut self, text: String, line: usize) {
        (self.text, self.at, self.line, self.is_at_line_start) = (text, 0, line, true);
    }

    fn rest(&mut self) -> &str {
        while self.text.len() - self.at < LOOKAHEAD
            && let Some(piece) = self.decoder.next()
        {
            match piece {
                Ok(piece) => (self.text, self.at) = ([&self.text[self.at..], &piece].concat(), 0),
                Err(error) => self.failure = Some(error),
            }
        }
        &self.text[self.at..]
    }

    /// The text that comes next. Its length does not depend on where the pieces of the file meet.
    pub fn ahead(&mut self) -> &str {
        let rest = self.rest();
        let end = (0..=LOOKAHEAD.min(rest.len())).rfind(|&end| rest.is_char_boundary(end));
        &rest[..end.unwrap_or(0)]
    }

    pub fn peek(&mut self) -> Option<char> {
        self.rest().chars().next()
    }

    pub fn take(&mut self) -> Option<char> {
        let letter = self.peek()?;
        self.at += letter.len_utf8();
        self.taken += letter.len_utf8() as u64;
        self.line += usize::from(letter == '\n');
        self.is_at_line_start =
            letter == '\n' || (self.is_at_line_start && (letter <= ' ' || letter == '\u{feff}'));
        Some(letter)
    }

    pub fn skip(&mut self, bytes: usize) {
        let end = self.taken + bytes as u64;
        while self.taken < end && self.take().is_some() {}
    }
}
