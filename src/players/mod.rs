//! Who can sit in a seat: a person, the computer, or another program.

mod bot;
mod process;

use std::fmt;
use std::str::FromStr;

use crate::engine::Move;
use crate::game::{Error, Game};
use crate::search::{Computer, Level, Limits};
use crate::support::printable;
use bot::Bot;

#[derive(Clone, Debug, PartialEq)]
pub enum Seat {
    Human,
    Computer(Level),
    /// A program and its command line.
    Bot(Protocol, String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Protocol {
    /// A line of JSON in, a move out.
    Exec,
    /// Aalina's dialect of UCI.
    Uci,
}

impl Protocol {
    const ALL: [Self; 2] = [Self::Exec, Self::Uci];

    fn name(self) -> &'static str {
        match self {
            Self::Exec => "exec",
            Self::Uci => "uci",
        }
    }
}

impl Seat {
    /// Its name without a command line.
    pub fn short_name(&self) -> &'static str {
        match self {
            Self::Human => "human",
            Self::Computer(level) => level.name(),
            Self::Bot(protocol, _) => protocol.name(),
        }
    }

    fn bot(text: &str) -> Option<(Protocol, &str)> {
        let (prefix, command) = text.trim_start().split_once(':')?;
        Some((Protocol::ALL.into_iter().find(|protocol| protocol.name() == prefix)?, command))
    }
}

impl FromStr for Seat {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if let Some((protocol, command)) = Self::bot(text) {
            return match shlex::split(command) {
                Some(words) if !words.is_empty() => Ok(Self::Bot(protocol, command.to_owned())),
                _ => Err(format!("`{}:` needs a command, with its quotes closed", protocol.name())),
            };
        }
        let mut seats = Level::ALL.into_iter().map(Self::Computer).chain([Self::Human]);
        seats.find(|seat| seat.short_name().eq_ignore_ascii_case(text.trim())).ok_or_else(|| {
            let text = printable::excerpt(text);
            format!("`{text}` is not a player; choose human, random, easy, medium, hard, exec:COMMAND or uci:COMMAND")
        })
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bot(protocol, command) => {
                write!(f, "{}:{}", protocol.name(), printable::line(command))
            }
            _ => f.write_str(self.short_name()),
        }
    }
}

/// Seats parted by commas. A command runs to the end, commas included.
#[derive(Clone, Debug)]
pub struct Seats(pub Vec<Seat>);

impl FromStr for Seats {
    type Err = String;

    fn from_str(mut text: &str) -> Result<Self, String> {
        let mut seats = Vec::new();
        while let Some((first, rest)) = text.split_once(',').filter(|_| Seat::bot(text).is_none()) {
            seats.push(first.parse()?);
            text = rest;
        }
        seats.push(text.parse()?);
        Ok(Self(seats))
    }
}

pub enum Choice {
    /// A legal move.
    Move(Move),
    /// A bot crashed, stalled or broke the rules, for this reason.
    Forfeit(String),
}

/// A seat that moves by itself. Dropping it ends any program that it started.
pub enum Agent {
    Computer { computer: Box<Computer>, seed: u64 },
    Bot(Box<Bot>),
}

impl Agent {
    /// `None` for a person. A bot's program starts when it is first asked to move.
    pub fn new(seat: &Seat, seed: u64) -> Option<Self> {
        match seat {
            Seat::Human => None,
            Seat::Computer(level) => Some(Self::Computer {
                computer: Box::new(Computer::new(*level, Limits::new(), seed)),
                seed,
            }),
            Seat::Bot(protocol, command) => Some(Self::Bot(Box::new(Bot::new(*protocol, command)))),
        }
    }

    /// Readies it for another game.
    pub fn start_over(&mut self, new_seed: u64) {
        match self {
            Self::Computer { seed, .. } => *seed = new_seed,
            Self::Bot(bot) => bot.end_game(),
        }
    }

    /// Chooses a move in `game`, which must not be over.
    pub fn choose(&mut self, game: &Game, limits: &Limits) -> Result<Choice, Error> {
        match self {
            Self::Computer { computer, seed } => {
                // Seeded by the move's number, so that an undo does not change what follows.
                let number = game.positions().len() as u64;
                let seed = fastrand::Rng::with_seed(*seed ^ number.rotate_left(32)).u64(..);
                computer.renew(limits.clone(), seed);
                let chosen = computer.pick(game)?;
                Ok(chosen
                    .map_or_else(|| Choice::Forfeit("the game is over".to_owned()), Choice::Move))
            }
            Self::Bot(bot) => match bot.choose(game, limits) {
                Err(reason) => Ok(Choice::Forfeit(reason)),
                Ok(name) => match game.find_move(&name) {
                    Err(Error::Move(illegal)) => Ok(Choice::Forfeit(format!(
                        "it played `{}`, but {illegal}",
                        printable::excerpt(&name)
                    ))),
                    found => found.map(Choice::Move),
                },
            },
        }
    }
}
