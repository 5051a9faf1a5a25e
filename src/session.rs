//! A game with its players: what every front end drives, so that none has rules of its own.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::{fmt, io};

use crate::engine::EndReason;
use crate::game::{Error, Game, Report};
use crate::players::{Agent, Choice, Seat};
use crate::record::save_file::SaveFile;
use crate::record::{Record, saves};
use crate::render::narrate::Narrator;
use crate::render::{Picture, default_names};
use crate::search::{Computer, Level, Limits};
use crate::support::english::counted;
use crate::support::printable;
use crate::task::Task;

const LONGEST_NAME: usize = 60;

pub struct Session {
    record: Record,
    seats: Vec<Seat>,
    /// `None` for a person. Shared with the thread that thinks.
    agents: Vec<Option<Arc<Mutex<Agent>>>>,
    limits: Limits,
    seed: u64,
    /// What each undo took back, the latest last.
    undone: Vec<Undone>,
    save_file: Option<SaveFile>,
    warning: Option<String>,
}

struct Undone {
    moves: Vec<String>,
    comments: BTreeMap<usize, Vec<String>>,
}

/// What an undo or a redo did. It displays as a sentence.
#[derive(Clone, Copy)]
pub enum Retraced {
    Resignation,
    Undone { moves: usize },
    Redone { moves: usize },
}

impl Retraced {
    pub fn is_change(self) -> bool {
        !matches!(self, Self::Undone { moves: 0 } | Self::Redone { moves: 0 })
    }
}

impl fmt::Display for Retraced {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Resignation => f.write_str("The resignation is taken back."),
            Self::Undone { moves: 0 } => f.write_str("There is no move to take back."),
            Self::Undone { moves } => write!(f, "Took back {}.", counted(moves, "move")),
            Self::Redone { moves: 0 } => f.write_str("There is no move to play again."),
            Self::Redone { moves } => write!(f, "Played {} again.", counted(moves, "move")),
        }
    }
}

/// The tag of a saved game that says who sat in a seat.
pub fn seat_tag(player: usize) -> String {
    format!("Seat{}", player + 1)
}

impl Session {
    /// `seats` has one entry a player.
    pub fn new(game: Game, seats: Vec<Seat>, limits: Limits, seed: u64) -> Self {
        let mut record = Record::new(game);
        record.tags.set("Date", saves::today().replace('-', "."));
        Self::resume(record, seats, limits, seed)
    }

    /// Plays on from the end of `record`, even if its players had stopped there.
    pub fn resume(mut record: Record, seats: Vec<Seat>, limits: Limits, seed: u64) -> Self {
        record.reopen();
        let computers = seats.iter().filter(|seat| **seat != Seat::Human).count();
        let defaults = default_names(record.game.rules());
        for (player, (seat, default)) in seats.iter().zip(defaults).enumerate() {
            record.tags.set(&seat_tag(player), seat.to_string());
            if *seat != Seat::Human && record.names[player] == default {
                record.names[player] = match computers {
                    1 => "Computer".to_owned(),
                    _ => format!("{default} ({})", seat.short_name()),
                };
            }
        }
        let shared = |agent| Arc::new(Mutex::new(agent));
        let agents = seats.iter().map(|seat| Agent::new(seat, seed).map(shared)).collect();
        Self {
            record,
            seats,
            agents,
            limits,
            seed,
            undone: Vec::new(),
            save_file: None,
            warning: None,
        }
    }

    pub fn game(&self) -> &Game {
        &self.record.game
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    pub fn name(&self, player: usize) -> &str {
        &self.record.names[player]
    }

    /// Gives the player this name, made safe to print. A blank one changes nothing.
    pub fn rename(&mut self, player: usize, name: &str) {
        let name = printable::line(&name.chars().take(4 * LONGEST_NAME).collect::<String>());
        self.record.rename(player, &printable::shortened(&name, LONGEST_NAME));
    }

    pub fn tag(&mut self, name: &str, value: String) {
        self.record.tags.set(name, value);
    }

    pub fn is_human(&self, player: usize) -> bool {
        self.seats[player] == Seat::Human
    }

    pub fn has_bot(&self) -> bool {
        self.seats.iter().any(|seat| matches!(seat, Seat::Bot(..)))
    }

    pub fn picture(&self) -> Picture<'_> {
        self.record.picture()
    }

    pub fn narrator(&self) -> Narrator<'_> {
        self.picture().narrator()
    }

    pub fn play(&mut self, name: &str) -> Result<Report, Error> {
        let game = &mut self.record.game;
        let report = game.make_reported(game.find_move(name)?)?;
        self.undone.clear();
        self.save();
        Ok(report)
    }

    /// The move of the computer or bot whose turn it is.
    pub fn think(&mut self) -> Result<Choice, Error> {
        choose(self.agent().as_deref(), self.game(), &self.limits)
    }

    pub fn start_thinking(&self) -> io::Result<Task<Result<Choice, Error>>> {
        let (agent, game) = (self.agent(), self.game().clone());
        Task::start(self.limits.clone(), move |limits| choose(agent.as_deref(), &game, &limits))
    }

    fn agent(&self) -> Option<Arc<Mutex<Agent>>> {
        self.agents[self.game().to_move()?].clone()
    }

    pub fn hint(&self) -> Result<Option<String>, Error> {
        hint(self.game(), self.limits.clone(), self.seed)
    }

    pub fn start_hint(&self) -> io::Result<Task<Result<Option<String>, Error>>> {
        let (game, seed) = (self.game().clone(), self.seed);
        Task::start(self.limits.clone(), move |limits| hint(&game, limits, seed))
    }

    /// Takes back a resignation, or else a person's last move and the computer's since.
    pub fn undo(&mut self) -> Retraced {
        let is_resigned =
            self.game().outcome().is_some_and(|end| end.reason() == EndReason::Resigned);
        // A game that starts from a resigned position has nothing to go back to.
        if is_resigned && self.record.game.undo() {
            self.save();
            return Retraced::Resignation;
        }
        let before_each_move = self.game().positions().iter().rev().skip(1);
        let Some(computers) = before_each_move
            .map(|position| position.mover())
            .position(|player| self.is_human(player))
        else {
            return Retraced::Undone { moves: 0 };
        };
        let kept = self.game().moves_played() - computers - 1;
        let moves = self.game().moves().split_off(kept);
        self.undone.push(Undone { moves, comments: self.record.comments.split_off(&(kept + 1)) });
        self.record.game = self.game().rewound(kept);
        self.save();
        Retraced::Undone { moves: computers + 1 }
    }

    /// Plays again what the last undo took back.
    pub fn redo(&mut self) -> Result<Retraced, Error> {
        let Some(mut undone) = self.undone.pop_if(|_| self.record.game.outcome().is_none()) else {
            return Ok(Retraced::Redone { moves: 0 });
        };
        undone.moves.iter().try_for_each(|name| self.record.game.play(name))?;
        self.record.comments.append(&mut undone.comments);
        self.save();
        Ok(Retraced::Redone { moves: undone.moves.len() })
    }

    pub fn resign(&mut self) {
        self.record.game.resign();
        self.save();
    }

    /// Resigns for the bot whose turn it is, and says so.
    pub fn forfeit(&mut self, reason: &str) -> String {
        let notice = format!("{} forfeits: {reason}", self.name(self.game().state().mover()));
        self.resign();
        notice
    }

    /// From now on, saves the game after every change.
    pub fn keep_in(&mut self, file: SaveFile) {
        self.save_file = Some(file);
        self.save();
    }

    pub fn save_file(&self) -> Option<&SaveFile> {
        self.save_file.as_ref()
    }

    /// What went wrong with saving since this was last asked.
    pub fn take_warning(&mut self) -> Option<String> {
        self.warning.take()
    }

    fn save(&mut self) {
        // A game that was only looked at leaves no file among the saves.
        let has_begun = self.game().moves_played() > 0;
        if let Some(file) = self.save_file.as_mut().filter(|file| has_begun || file.has_path()) {
            self.warning = file.save(&self.record).or(self.warning.take());
        }
    }
}

fn choose(agent: Option<&Mutex<Agent>>, game: &Game, limits: &Limits) -> Result<Choice, Error> {
    match agent {
        Some(agent) => agent.lock().unwrap_or_else(PoisonError::into_inner).choose(game, limits),
        None => Ok(Choice::Forfeit("it is not a computer's turn".to_owned())),
    }
}

fn hint(game: &Game, limits: Limits, seed: u64) -> Result<Option<String>, Error> {
    Computer::new(Level::Hard, limits.for_a_hint(), seed).choose(game)
}
