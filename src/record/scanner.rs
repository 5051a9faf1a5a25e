//! Cuts a file into games, and a game into tags, words and comments. Holds one game at a time.

use std::collections::VecDeque;

use super::cursor::Cursor;
use super::raw::{Kind, RawGame};
use super::words::{self, is_space};
use super::{RecordError, foreign, transcript};
use crate::support::english::thousands;
use crate::support::printable;

const LARGEST_GAME: usize = 16 << 20;
pub(super) const MOST_TAGS: usize = 1000;
/// The second and third are what a word processor makes of the first.
const QUOTES: [char; 3] = ['"', '\u{201c}', '\u{201d}'];

pub struct Scanner<'a> {
    pub cursor: Cursor<'a>,
    has_begun: bool,
    /// The file has no tags, only moves as a book prints them.
    is_bare: bool,
    /// The games of a `.bao` file that are still to come.
    transcripts: VecDeque<RawGame>,
    /// There was text, such as a title, that is part of no game.
    pub has_skipped_text: bool,
}

/// What stands among the moves.
enum Piece {
    Token(Kind, String),
    Number(String),
    Result(String),
}

impl<'a> Scanner<'a> {
    pub fn new(cursor: Cursor<'a>) -> Self {
        let transcripts = VecDeque::new();
        Self { cursor, has_begun: false, is_bare: false, transcripts, has_skipped_text: false }
    }

    pub fn next_game(&mut self) -> Option<RawGame> {
        self.skip_spaces();
        let first_line = self.cursor.line;
        let title = self.take_until(Self::is_at_game);
        let is_first = !std::mem::replace(&mut self.has_begun, true);
        if self.cursor.peek().is_some() {
            self.has_skipped_text |= !title.is_empty();
            return Some(self.game());
        }
        if !is_first {
            return self.transcripts.pop_front();
        }

        // There was no tag at all, so the title may be the games themselves.
        let has_numbered_moves = {
            let mut starts = [0].into_iter().chain(title.match_indices('\n').map(|(at, _)| at + 1));
            starts.any(|at| opens_moves(title[at..].trim_start_matches([' ', '\t'])))
        };
        let is_transcript =
            transcript::has_moves(&title) || (!has_numbered_moves && transcript::has_head(&title));
        if (is_transcript || has_numbered_moves) && title.len() > LARGEST_GAME {
            return Some(too_large(first_line));
        }
        if is_transcript {
            self.transcripts = transcript::games(&title, first_line).into();
            return self.transcripts.pop_front();
        }
        let is_all_moves = !title.is_empty()
            && title.split(is_space).all(|word| word.is_empty() || foreign::is_move(word));
        self.is_bare = true;
        self.cursor.reread(title, first_line);
        if is_all_moves { Some(self.game()) } else { self.next_game() }
    }

    /// All the text as moves that someone typed, where nothing may be passed over unseen.
    pub fn list(mut self) -> RawGame {
        let mut raw = RawGame::default();
        let mut idle_number = None;
        loop {
            self.take_until(|scanner| {
                scanner.cursor.peek().is_none_or(|it| !is_space(it) && it != ';')
            });
            let Some(first) = self.cursor.peek() else { break };
            match self.piece(first, true) {
                Ok(Piece::Number(number)) if !number.starts_with(char::is_numeric) => {}
                // A number with no move is likelier to be a move with a full stop.
                Ok(Piece::Number(number)) => {
                    idle_number.replace(number).inspect(|it| raw.tokens.push(1, Kind::Word, it));
                }
                Ok(Piece::Token(kind, text)) => {
                    idle_number = idle_number.filter(|_| kind != Kind::Word);
                    raw.tokens.push(1, kind, &text);
                }
                Ok(Piece::Result(text)) => raw.tokens.push(1, Kind::Word, &text),
                Err(_) => raw.tokens.push(1, Kind::Word, &first.to_string()),
            }
        }
        idle_number.inspect(|number| raw.tokens.push(1, Kind::Word, number));
        raw
    }

    fn is_at_game(&mut self) -> bool {
        match self.is_bare {
            true => self.cursor.is_at_line_start && opens_moves(self.cursor.ahead()),
            false => self.tag_ahead().is_some(),
        }
    }

    fn game(&mut self) -> RawGame {
        let mut raw = RawGame { line: self.cursor.line, ..RawGame::default() };
        let (start, mut has_body, mut is_in_title) = (self.cursor.taken, false, false);
        let mut is_saved_game = false;
        loop {
            self.skip_spaces();
            let (line, Some(first)) = (self.cursor.line, self.cursor.peek()) else { return raw };
            if self.cursor.taken - start > LARGEST_GAME as u64 || raw.tags.0.len() > MOST_TAGS {
                return too_large(raw.line);
            }
            if self.is_bare && raw.result.is_some() && self.is_at_game() {
                return raw;
            }
            let scanned = match (self.tag_ahead(), first) {
                (Some((name, _)), _) if has_body || begins_another(&raw, &name) => return raw,
                (Some((name, head)), _) => {
                    is_saved_game |= name == "Sower";
                    self.tag_value(head).map(|value| raw.tags.0.push((name, value)))
                }
                (_, '|') if self.cursor.is_at_line_start => {
                    has_body = true;
                    self.rule_line(&mut raw);
                    Ok(())
                }
                _ if is_in_title => {
                    self.cursor.take();
                    Ok(())
                }
                (_, '%') if self.cursor.is_at_line_start && raw.result.is_none() => {
                    raw.tokens.push(line, Kind::Comment, &self.rest_of_line()[1..]);
                    Ok(())
                }
                (_, '[') if !has_body => {
                    self.rest_of_line();
                    Err("a tag is written [Name \"value\"]")
                }
                // In a saved game, `score` may be a move.
                _ => self.piece(first, !is_saved_game).and_then(|piece| {
                    has_body |= !matches!(piece, Piece::Token(Kind::Comment | Kind::Aside, _));
                    is_in_title = add(&mut raw, line, piece)?;
                    self.has_skipped_text |= is_in_title;
                    Ok(())
                }),
            };
            if let Err(cause) = scanned {
                raw.error.get_or_insert(RecordError::new(line, cause));
            }
        }
    }

    /// The name of the tag that starts here, and the distance to its value.
    fn tag_ahead(&mut self) -> Option<(String, usize)> {
        self.cursor.peek().filter(|&first| first == '[')?;
        let ahead = self.cursor.ahead();
        let is_in_head = |it: char| super::is_in_a_tag_name(it) || " \t\n\u{a0}".contains(it);
        let rest = ahead[1..].trim_start_matches(is_in_head);
        let (name, value) = (ahead[1..ahead.len() - rest.len()].trim(), rest.strip_prefix(QUOTES)?);
        let is_name = !name.is_empty() && !name.contains(char::is_whitespace);
        is_name.then(|| (name.to_owned(), ahead.len() - value.len()))
    }

    /// Runs to a quote and a `]`, so that a quote which nobody escaped does no harm.
    fn tag_value(&mut self, head: usize) -> Result<String, &'static str> {
        fn after_end(text: &str) -> Option<&str> {
            let rest = text.strip_prefix(QUOTES)?;
            rest.strip_prefix([' ', '\n']).unwrap_or(rest).strip_prefix(']')
        }
        self.cursor.skip(head);
        let mut value = String::new();
        while value.len() < LARGEST_GAME {
            let ahead = self.cursor.ahead();
            if let Some(length) = after_end(ahead).map(|rest| ahead.len() - rest.len()) {
                self.cursor.skip(length);
                return Ok(printable::line(&value));
            }
            if ahead.starts_with("\n[") || ahead.starts_with("\n\n") {
                break;
            }
            // `\"]` at the end of a line is a value that ends in a backslash.
            let is_last =
                |rest| after_end(rest).is_some_and(|it| it.is_empty() || it.starts_with('\n'));
            if ahead
                .strip_prefix('\\')
                .is_some_and(|it| it.starts_with(['"', '\\']) && !is_last(it))
            {
                self.cursor.take();
            }
            let Some(letter) = self.cursor.take() else { break };
            value.push(letter);
        }
        Err("this tag is not closed with \"]")
    }

    fn rule_line(&mut self, raw: &mut RawGame) {
        if raw.rules.is_empty() {
            raw.rules_line = self.cursor.line;
        }
        // Text that has been through a web page or an email has no-break spaces, which TOML refuses.
        let line = self.rest_of_line().replace('\u{a0}', " ");
        raw.rules += &printable::lines(line.strip_prefix("| ").unwrap_or(&line[1..]));
        raw.rules.push('\n');
    }

    fn piece(&mut self, first: char, may_have_label: bool) -> Result<Piece, &'static str> {
        let ahead = self.cursor.ahead();
        let labelled = || words::labelled_result(ahead).filter(|_| may_have_label);
        if let Some((length, result)) = words::result(ahead, false).or_else(labelled) {
            self.cursor.skip(length);
            return Ok(Piece::Result(result));
        }
        if let Some(number) = words::number(ahead).map(|length| ahead[..length].to_owned()) {
            self.cursor.skip(number.len());
            return Ok(Piece::Number(number));
        }
        let (kind, text) = match first {
            '{' => (Kind::Comment, self.bracketed('}').ok_or("this `{` is never closed")?),
            '(' => (Kind::Aside, self.bracketed(')').ok_or("this `(` is never closed")?),
            ';' => {
                self.cursor.take();
                (Kind::Comment, self.rest_of_line())
            }
            _ => {
                let start = self.cursor.taken;
                let word = self.take_until(|scanner| {
                    let is_end = |next| is_space(next) || "{(;[".contains(next);
                    scanner.cursor.taken > start && scanner.cursor.peek().is_some_and(is_end)
                });
                if word == "*" {
                    return Ok(Piece::Result(word));
                }
                (Kind::Word, word)
            }
        };
        Ok(Piece::Token(kind, text))
    }

    /// Gives up at a tag that begins a line, so that one missing bracket spoils only one game.
    fn bracketed(&mut self, closing: char) -> Option<String> {
        let (opening, mut depth, mut previous) = (self.cursor.take(), 1, None);
        let text = self.take_until(|scanner| {
            let letter = scanner.cursor.peek();
            depth += i32::from(letter == opening && closing == ')');
            depth -= i32::from(letter == Some(closing));
            let begins_line = std::mem::replace(&mut previous, letter) == Some('\n');
            depth == 0 || (begins_line && scanner.tag_ahead().is_some())
        });
        (depth == 0).then(|| self.cursor.take()).map(|_| text)
    }

    fn rest_of_line(&mut self) -> String {
        self.take_until(|scanner| scanner.cursor.peek() == Some('\n'))
    }

    /// Passes over any amount, but keeps little more than a game may hold.
    fn take_until(&mut self, mut is_end: impl FnMut(&mut Self) -> bool) -> String {
        let mut text = String::new();
        while !is_end(self)
            && let Some(letter) = self.cursor.take()
        {
            if text.len() <= LARGEST_GAME {
                text.push(letter);
            }
        }
        text
    }

    fn skip_spaces(&mut self) {
        while self.cursor.peek().is_some_and(is_space) {
            self.cursor.take();
        }
    }
}

fn too_large(line: usize) -> RawGame {
    let (size, tags) = (LARGEST_GAME >> 20, thousands(MOST_TAGS));
    let cause = format!("the game is past the limit of {size} MiB or {tags} tags");
    RawGame { line, error: Some(RecordError::new(line, cause)), ..RawGame::default() }
}

/// Whether `text` starts with the number 1 and a move, rather than with a numbered heading.
fn opens_moves(text: &str) -> bool {
    let is_first = text.strip_prefix('1').is_some_and(|rest| !rest.starts_with(char::is_numeric));
    let Some(length) = words::number(text).filter(|_| is_first) else { return false };
    let rest = text[length..].trim_start_matches(|it| is_space(it) || it == '.' || it == '…');
    let after_comment = rest.strip_prefix('{').and_then(|rest| Some(rest.split_once('}')?.1));
    let rest = after_comment.map_or(rest, |rest| rest.trim_start_matches(is_space));
    rest.split(|it| is_space(it) || "{(;".contains(it)).next().is_some_and(foreign::is_move)
}

/// Whether this tag opens the next game, though the present one has no moves.
fn begins_another(raw: &RawGame, name: &str) -> bool {
    raw.tags.place(name).is_some_and(|place| place == 0 || name == "Event" || name == "Sower")
}

/// Returns true for a word after the result: the start of a title, or of other loose text.
fn add(raw: &mut RawGame, line: usize, piece: Piece) -> Result<bool, &'static str> {
    let is_move = match piece {
        Piece::Token(kind, text) if raw.result.is_none() || kind != Kind::Word => {
            // `$1` is PGN's way to write `!`.
            let is_glyph = text.strip_prefix('$').is_some_and(|code| code.parse::<u8>().is_ok());
            raw.tokens.push(
                line,
                if is_glyph && kind == Kind::Word { Kind::Comment } else { kind },
                &text,
            );
            return Ok(false);
        }
        Piece::Result(text) if raw.result.is_none() => {
            raw.result = Some((line, text));
            return Ok(false);
        }
        _ if raw.result.is_none() => return Ok(false),
        Piece::Token(_, word) => word.len() <= 2 && word.starts_with(char::is_alphanumeric),
        Piece::Number(number) => {
            number.starts_with(char::is_numeric) && number.contains(['.', '…'])
        }
        Piece::Result(_) => false,
    };
    match is_move {
        true => Err("a move follows the result; put it before, or start a game with tags"),
        false => Ok(true),
    }
}
