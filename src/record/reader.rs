//! Reads the games of a file one by one, whatever their formats.

use std::collections::BTreeMap;
use std::io::Read;

use encoding_rs::Encoding;

use super::cursor::Cursor;
use super::move_list::Source;
use super::raw::RawGame;
use super::scanner::Scanner;
use super::{Format, Misread, MoveList, Record, RecordError, foreign, native, ogn};
use crate::game::{Game, Variant};
use crate::support::english::{counted, thousands};
use crate::support::platform::Platform;
use crate::support::printable;
use crate::support::text_file::ReadError;

/// Yields each game, or why it cannot be read. An error in one leaves the others readable.
pub struct Reader<'a> {
    scanner: Scanner<'a>,
    platform: &'static dyn Platform,
    /// The games that have been read or passed over.
    pub games: usize,
}

/// One game of a file.
pub struct Chosen {
    pub record: Record,
    /// How many the file has.
    pub games: usize,
    /// The file is this saved game and nothing else, not even an agreed result.
    pub is_whole_file: bool,
    /// Why the text may not be what its writer meant, if it may not.
    pub doubt: Option<String>,
}

/// A game whose moves have yet to be read, since its rules are in doubt.
#[derive(Clone)]
pub struct Unplayed {
    raw: RawGame,
    /// Before any move, under the rules that it names.
    record: Record,
    is_saved_game: bool,
    /// It gives its own start.
    has_start: bool,
    /// Its line and text.
    result: Option<(usize, String)>,
}

impl<'a> Reader<'a> {
    /// Without an `encoding`, it is told from the bytes. No game makes `platform` read a file.
    pub fn new(
        source: impl Read + Send + 'a,
        encoding: Option<&'static Encoding>,
        platform: &'static dyn Platform,
    ) -> Self {
        Self { scanner: Scanner::new(Cursor::new(source, encoding)), platform, games: 0 }
    }

    /// Passes over a game without playing through it. Returns false at the end of the file.
    pub fn skip_game(&mut self) -> bool {
        self.next_raw().is_some()
    }

    /// Why the text so far may not be what its writer meant, if it may not.
    pub fn doubt(&self) -> Option<String> {
        self.scanner.cursor.decoder.doubt()
    }

    /// Once reading is done, says if it ended before game number `wanted`, or before the file did.
    pub fn check_reached(&mut self, wanted: usize) -> Result<(), String> {
        let cursor = &mut self.scanner.cursor;
        match (cursor.failure.take(), self.games) {
            (Some(error), _) => Err(error.to_string()),
            (_, 0) if cursor.decoder.has_zeros => Err(ReadError::ZeroBytes.to_string()),
            (_, 0) => {
                Err("there is no game in it; a record has tags such as [Variant \"oware\"]".into())
            }
            (_, games) if games < wanted => {
                Err(format!("it has only {}", counted(thousands(games), "game")))
            }
            _ => Ok(()),
        }
    }

    /// The game with this number, from 1, or else the last.
    pub fn choose(mut self, number: Option<usize>) -> Result<Chosen, String> {
        let unplayed = self.unplayed(number)?;
        let (games, number) = (self.games, number.unwrap_or(self.games));
        let record = unplayed.play().map_err(|error| format!("game {number}, {error}"))?;
        let is_whole_file = games == 1
            && record.format == Some(Format::Sower)
            && !self.scanner.has_skipped_text
            && record.stop.is_none();
        Ok(Chosen { record, games, is_whole_file, doubt: self.doubt() })
    }

    /// The same game, unplayed.
    pub fn unplayed(&mut self, number: Option<usize>) -> Result<Unplayed, String> {
        let mut kept = RawGame::default();
        while let Some(raw) = self.next_raw() {
            if number.is_none_or(|number| number == self.games) {
                kept = raw;
            }
        }
        let number = number.unwrap_or(self.games);
        self.check_reached(number)?;
        Unplayed::new(kept, self.platform).map_err(|error| format!("game {number}, {error}"))
    }

    fn next_raw(&mut self) -> Option<RawGame> {
        self.scanner.next_game().inspect(|_| self.games += 1)
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Record, RecordError>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(Unplayed::new(self.next_raw()?, self.platform).and_then(Unplayed::play))
    }
}

impl Unplayed {
    fn new(mut raw: RawGame, platform: &'static dyn Platform) -> Result<Self, RecordError> {
        let is_saved_game = raw.has_any_tag(&["Sower"]) || !raw.rules.is_empty();
        native::take_version(&mut raw)?;
        if let Some(error) = raw.error.take() {
            return Err(error);
        }
        let is_foreign = !is_saved_game && foreign::is_foreign(&raw);
        let (result, has_start) = (raw.take_result()?, raw.has_any_tag(&["Start", "FEN"]));
        let begin = if is_foreign { foreign::begin } else { native::begin };
        let record = begin(&mut raw, platform)?;
        Ok(Self { raw, record, is_saved_game, has_start, result })
    }

    /// The rules that it names.
    pub fn variant(&self) -> &Variant {
        self.record.game.variant()
    }

    /// Reads it as a game of `variant`.
    pub fn play_under(&self, variant: &Variant) -> Result<Record, RecordError> {
        let game = match self.has_start {
            true => variant.start_from(&self.record.game.start_position()),
            false => variant.start_seeded(0),
        };
        let game = game.map_err(|error| RecordError::new(self.raw.line, error))?;
        let mut other = self.clone();
        other.record.names.resize(variant.players(), String::new());
        other.record.game = game;
        other.play()
    }

    fn play(self) -> Result<Record, RecordError> {
        let Self { raw, mut record, is_saved_game, mut result, .. } = self;
        let source = match record.format {
            _ if raw.is_transcript => Source::Transcript,
            Some(Format::PlayOk) => Source::PlayOk,
            _ => Source::OtherRecord,
        };
        let longer = record.play(&MoveList::new(raw.tokens, source), !is_saved_game)?;

        if result.is_none() && record.format == Some(Format::Ogn) {
            result = record.tags.take(ogn::POINTS_TAG).map(|points| (raw.line, points));
        }
        // Outside OGN's game, `54-33` may be two moves, so it is totals only if they can be checked.
        let may_be_totals =
            record.game.variant().id() == ogn::BUILTIN || record.game.outcome().is_some();
        if let Some((line, text)) =
            result.take_if(|_| may_be_totals && !is_saved_game && record.names.len() == 2)
        {
            let points = ogn::points_for(&mut record, longer.as_ref(), text);
            result = Some((line, points.map_err(|cause| RecordError::new(line, cause))?));
        }
        record.settle(result)?;
        Ok(record)
    }
}

impl Record {
    /// Returns the game as it was played on past a majority, if it `may_play_on` and was.
    fn play(&mut self, list: &MoveList, may_play_on: bool) -> Result<Option<Game>, RecordError> {
        let mut comments = BTreeMap::<usize, Vec<String>>::new();
        let keep = |moves, text| comments.entry(moves).or_default().push(text);
        let longer = match may_play_on {
            true => list.play_past_majority(&mut self.game, keep),
            false => list.play_with_comments(&mut self.game, keep).map(|()| None),
        };
        let longer = longer.map_err(|misread| self.error_in_move(&misread))?;

        let played = self.game.moves_played();
        let later = comments.split_off(&(played + 1));
        for (moves, texts) in comments {
            texts.iter().filter(|text| !text.is_empty()).for_each(|text| self.comment(moves, text));
        }
        if let Some(longer) = &longer {
            let mut words = vec!["Played on:".to_owned()];
            for (index, name) in (played..).zip(longer.move_names(played)) {
                words.push(name);
                words.extend(later.get(&(index + 1)).map(|texts| format!("({})", texts.join(" "))));
            }
            self.comment(played, &words.join(" "));
            self.notes.push(format!(
                "play goes on for {} past the majority that ends the game; a comment keeps the rest",
                counted(longer.moves_played() - played, "move")
            ));
        }
        Ok(longer)
    }

    fn error_in_move(&self, Misread { index, mover, line, word, error }: &Misread) -> RecordError {
        let (numbers, name) = (self.game.move_numbers(), printable::excerpt(&self.names[*mover]));
        let place = match numbers.get(*index) {
            Some(number) if *index < self.game.moves_played() || self.game.outcome().is_none() => {
                format!("move {number} by {name}")
            }
            _ => "after the end".to_owned(),
        };
        RecordError::new(*line, format!("{place}, `{word}`: {error}"))
    }
}
