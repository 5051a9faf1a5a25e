//! A game as a request carries it, and as the page keeps it and sends it in a link.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Context, Failure, GivenRules};
use crate::game::{Game, Report};
use crate::players::Seat;
use crate::record::Record;
use crate::rules::Player;
use crate::session::{Session, recorded_limits};
use crate::support::printable;

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct GivenGame {
    pub rules: GivenRules,
    /// A position, unless the game starts as usual.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start: Option<String>,
    /// Fixes a random start and the computer's choices.
    pub seed: u32,
    pub moves: Vec<String>,
    /// After those moves, the player to move gave up.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub resigned: bool,
    /// `human` or a level. A seat that is left out is a person's.
    pub seats: Vec<String>,
    /// One that is blank or left out is the seat's usual name.
    pub names: Vec<String>,
    /// What an opened record said besides.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tags: Vec<(String, String)>,
    /// Each with the number of moves before it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub comments: Vec<(usize, String)>,
}

/// A given game that has been played through.
pub struct Sitting {
    pub session: Session,
    /// One for each move.
    pub reports: Vec<Report>,
    given: GivenGame,
}

impl GivenGame {
    /// `game` between people, under `rules`.
    pub fn of(game: &Game, rules: &GivenRules) -> Self {
        let (start, moves) = (Some(game.start_position()), game.moves());
        Self { rules: rules.clone(), start, moves, ..Self::default() }
    }

    pub fn sit(mut self, context: &Context) -> Result<Sitting, Failure> {
        // Each request plays the moves again, and a script would print again.
        let variant = self.rules.load(context)?.muted();
        let game = match &self.start {
            Some(position) => variant.start_from(position)?,
            None => variant.start_seeded(self.seed.into())?,
        };
        // Another machine may make another start of the same seed.
        if variant.rules().board.random_start {
            self.start.get_or_insert_with(|| game.start_position());
        }
        let seat = |player: Player| self.seats.get(player.index()).map(|text| seat(text));
        let seats = variant.rules().seats().map(|player| seat(player).unwrap_or(Ok(Seat::Human)));
        let seats = seats.collect::<Result<_, _>>()?;
        let record = self.annotated(Record::new(game))?;
        // The page has no flag that could replace a tag which cannot be read.
        let limits = recorded_limits(&record).unwrap_or_default().over(&context.limits());
        let mut session = Session::new(record, seats, limits, self.seed.into());
        for (player, name) in variant.rules().seats().zip(&self.names) {
            session.rename(player, name);
        }
        let mut reports = Vec::new();
        for (index, name) in self.moves.iter().enumerate() {
            let place = || format!("move {}, `{}`", index + 1, printable::excerpt(name));
            reports.push(session.play(name).map_err(|error| Failure::from(error).at(&place()))?);
        }
        if self.resigned {
            session.resign();
        }
        Ok(Sitting { session, reports, given: self })
    }

    fn annotated(&self, mut record: Record) -> Result<Record, Failure> {
        for (name, value) in &self.tags {
            record.tag(name, value).map_err(Failure::new)?;
        }
        for (moves, text) in self.comments.iter().filter(|(moves, _)| *moves <= self.moves.len()) {
            record.comment(*moves, text);
        }
        Ok(record)
    }
}

pub fn comments(by_move: &BTreeMap<usize, Vec<String>>) -> Vec<(usize, String)> {
    by_move.iter().flat_map(|(&at, all)| all.iter().map(move |it| (at, it.clone()))).collect()
}

fn seat(text: &str) -> Result<Seat, Failure> {
    match text.parse().map_err(Failure::new)? {
        Seat::Bot(..) => Err(Failure::new("a program cannot take a seat in the browser")),
        seat => Ok(seat),
    }
}

impl Sitting {
    pub fn play(&mut self, name: &str) -> Result<(), Failure> {
        self.reports.push(self.session.play(name)?);
        Ok(())
    }

    /// Says what was taken back.
    pub fn undo(&mut self) -> String {
        let retraced = self.session.undo();
        self.reports.truncate(self.session.game().moves_played());
        retraced.to_string()
    }

    /// The game as it now stands, for the next request.
    pub fn given(&self) -> GivenGame {
        let game = self.session.game();
        GivenGame {
            moves: game.moves(),
            resigned: game.is_resigned(),
            seats: self.session.seats().iter().map(Seat::to_string).collect(),
            comments: comments(&self.session.record().comments),
            ..self.given.clone()
        }
    }
}
