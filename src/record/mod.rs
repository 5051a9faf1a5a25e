//! Game records: sower's own saved games, OGN, PlayOK's, PlayStrategy's and Bao transcripts.
//!
//! A scanner cuts a file into raw games, and one reader of move lists plays them all. So each
//! format only says what its tags mean.

mod cursor;
mod foreign;
#[cfg(test)]
mod fuzz;
mod json;
mod move_list;
mod native;
mod ogn;
mod playok;
mod raw;
mod reader;
mod result;
mod scanner;
mod transcript;
mod variant_cache;
mod words;
mod writer;

use std::collections::BTreeMap;
use std::str::FromStr;
use std::sync::Arc;

pub use move_list::{Misread, MoveList, Moves};
pub use reader::{Chosen, Reader, Unplayed};
pub use result::Stop;

use crate::game::{Game, Variant};
use crate::render::{Picture, default_names};
use crate::rules::Player;
use crate::support::english::thousands;
use crate::support::english::{self, counted};
use crate::support::printable;

const OPTIONS_TAG: &str = "Options";
/// A reader must see the whole name, and the quote after it, in its look ahead.
const LONGEST_TAG_NAME: usize = cursor::LOOKAHEAD - "[ \"".len();

fn is_in_a_tag_name(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || matches!(letter, '_' | '-')
}

/// The formats that are written as well as read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Sower,
    Ogn,
    PlayOk,
}

impl Format {
    pub const ALL: [Self; 3] = [Self::Sower, Self::Ogn, Self::PlayOk];

    /// As a user asks for it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Sower => "sower",
            Self::Ogn => "ogn",
            Self::PlayOk => "playok",
        }
    }
}

impl FromStr for Format {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        Self::ALL.into_iter().find(|format| format.name() == name).ok_or_else(|| {
            let names = english::list(Self::ALL.map(Self::name), "or");
            format!("`{}` is not a format; choose {names}", printable::excerpt(name))
        })
    }
}

/// A game, with what people have written about it.
#[derive(Clone)]
pub struct Record {
    pub game: Game,
    /// One for each player, safe to print.
    pub names: Vec<String>,
    /// The tags that say nothing about the play.
    pub tags: Tags,
    /// By the number of moves that come before them.
    pub comments: BTreeMap<usize, Vec<String>>,
    /// The result of a game that was agreed, timed out or otherwise left before its end.
    pub stop: Option<Stop>,
    /// What it was read from, unless that is a format which sower does not write.
    pub format: Option<Format>,
    /// What was odd about it, though it could be read.
    pub notes: Vec<String>,
    /// A rule file that needs no other.
    rules: Arc<str>,
}

fn unusual_options(variant: &Variant) -> impl Iterator<Item = (&str, &str)> {
    let chosen = variant.options().iter().filter(|rule| rule.chosen != rule.choices[0]);
    chosen.map(|rule| (rule.name.as_str(), rule.chosen.as_str()))
}

impl Record {
    pub fn new(game: Game) -> Self {
        let (variant, mut tags) = (game.variant(), Tags::default());
        let options: Vec<_> =
            unusual_options(variant).map(|(name, choice)| format!("{name}={choice}")).collect();
        if !options.is_empty() {
            tags.set(OPTIONS_TAG, options.join(" "));
        }
        let rules = rules_text(variant);
        Self { tags, ..Self::under(game, rules) }
    }

    /// The options that were not left as they are, each with its choice. Rules that were read from
    /// a record no longer have them, so those are what its tag says.
    pub fn options(&self) -> impl Iterator<Item = (&str, &str)> {
        let tagged = self.tags.get(OPTIONS_TAG).unwrap_or_default().split_whitespace();
        unusual_options(self.game.variant()).chain(tagged.filter_map(|it| it.split_once('=')))
    }

    fn under(game: Game, rules: Arc<str>) -> Self {
        let names = default_names(game.rules());
        let (tags, comments, notes) = (Tags::default(), BTreeMap::new(), Vec::new());
        Self { game, names, tags, comments, stop: None, format: Some(Format::Sower), notes, rules }
    }

    /// Gives the player this name, made safe to print. A blank one changes nothing.
    pub fn rename(&mut self, player: Player, name: &str) {
        let name = printable::line(name);
        if printable::width(&name) > 0 {
            self.names[player] = name;
        }
    }

    /// Renames every player.
    pub fn rename_all(&mut self, names: &[String]) -> Result<(), String> {
        if names.len() != self.names.len() {
            let (players, given) =
                (counted(self.names.len(), "player"), counted(names.len(), "name"));
            return Err(format!("the game has {players}, but was given {given}"));
        }
        Player::enumerate(names).for_each(|(player, name)| self.rename(player, name));
        Ok(())
    }

    /// Sets a tag, if a file could hold its name.
    pub fn tag(&mut self, name: &str, value: &str) -> Result<(), String> {
        if !(1..=LONGEST_TAG_NAME).contains(&name.len()) || !name.chars().all(is_in_a_tag_name) {
            return Err(format!("`{}` cannot be the name of a tag", printable::excerpt(name)));
        }
        if self.tags.0.len() >= scanner::MOST_TAGS {
            return Err(format!("a game has at most {} tags", thousands(scanner::MOST_TAGS)));
        }
        self.tags.set(name, value);
        Ok(())
    }

    /// Names the players, in order, by these tags.
    fn take_names<T: AsRef<str>>(&mut self, tags: impl IntoIterator<Item = T>) {
        for (player, tag) in self.game.rules().seats().zip(tags) {
            if let Some(name) = self.tags.take(tag.as_ref()) {
                self.rename(player, &name);
            }
        }
    }

    pub fn picture(&self) -> Picture<'_> {
        Picture::of(&self.game, &self.names)
    }

    /// Adds a comment after the first `moves` moves, unless it is there already.
    pub fn comment(&mut self, moves: usize, text: &str) {
        let text = printable::line(text).split_whitespace().collect::<Vec<_>>().join(" ");
        let comments = self.comments.entry(moves).or_default();
        if !text.is_empty() && comments.last() != Some(&text) {
            comments.push(text);
        }
    }

    pub fn comments_after(&self, moves: usize) -> &[String] {
        self.comments.get(&moves).map_or(&[], Vec::as_slice)
    }

    /// The record as a saved game.
    pub fn to_text(&self) -> String {
        native::write(self)
    }

    /// The record in `format`, or why that cannot hold it.
    pub fn write(&self, format: Format) -> Result<String, String> {
        match format {
            Format::Sower => Ok(self.to_text()),
            Format::Ogn => ogn::write(self),
            Format::PlayOk => playok::write(self),
        }
    }
}

/// The variant's rules without its tests, which a game has no use for.
pub fn rules_text(variant: &Variant) -> Arc<str> {
    let mut rules = variant.rules().clone();
    rules.document.take("test");
    rules.to_toml().into()
}

/// Names and values, in the order of the file. Names match in any letter case.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tags(Vec<(String, String)>);

impl Tags {
    fn place(&self, name: &str) -> Option<usize> {
        self.0.iter().position(|(other, _)| other.eq_ignore_ascii_case(name))
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.place(name).map(|place| self.0[place].1.as_str())
    }

    pub fn set(&mut self, name: &str, value: impl Into<String>) {
        match self.place(name) {
            Some(place) => self.0[place].1 = value.into(),
            None => self.0.push((name.to_owned(), value.into())),
        }
    }

    /// Removes the tag. A value of `?` means that it is unknown.
    pub fn take(&mut self, name: &str) -> Option<String> {
        let (_, value) = self.0.remove(self.place(name)?);
        Some(value).filter(|value| !matches!(value.as_str(), "" | "?"))
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }
}

/// Why one game of a file could not be read.
#[derive(Clone, Debug, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct RecordError {
    pub line: usize,
    pub cause: String,
}

impl RecordError {
    fn new(line: usize, cause: impl ToString) -> Self {
        Self { line, cause: cause.to_string() }
    }
}
