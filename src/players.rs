//! Who can sit in a seat: a person, the computer, or another program.

use std::fmt;
use std::str::FromStr;

use crate::engine::Move;
use crate::game::{Error, Game};
use crate::search::{Computer, Level, Limits};
use crate::support::printable;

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

    pub fn name(self) -> &'static str {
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

    /// What moves for it, or `None` for a person.
    pub fn agent(&self, bots: Bots) -> Option<Box<dyn Agent>> {
        match self {
            Self::Human => None,
            Self::Computer(level) => Some(Box::new(ComputerAgent::new(*level, 0))),
            Self::Bot(protocol, command) => Some(bots(*protocol, command)),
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
            return Ok(Self::Bot(protocol, command.to_owned()));
        }
        let mut seats = Level::all().map(Self::Computer).chain([Self::Human]);
        seats.find(|seat| seat.short_name().eq_ignore_ascii_case(text.trim())).ok_or_else(|| {
            let text = printable::excerpt(text);
            format!("`{text}` is not a player; choose human, level-1 to level-8, random, easy, medium, hard, exec:COMMAND or uci:COMMAND")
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

pub enum Choice {
    /// A legal move.
    Move(Move),
    /// A bot crashed, stalled or broke the rules, for this reason.
    Forfeit(String),
}

/// Something that chooses moves by itself.
pub trait Agent: Send {
    /// Readies it for another game.
    fn start_over(&mut self, seed: u64);

    /// Chooses a move in `game`, which must not be over. A bot that cannot be started is an
    /// [`Error::Bot`] and no forfeit, since it says nothing of who plays better.
    fn choose(&mut self, game: &Game, limits: &Limits) -> Result<Choice, Error>;
}

/// Makes the agent of a [`Seat::Bot`], which only a host can.
pub type Bots = fn(Protocol, &str) -> Box<dyn Agent>;

pub struct ComputerAgent {
    computer: Computer,
    seed: u64,
}

impl ComputerAgent {
    pub fn new(level: Level, seed: u64) -> Self {
        Self { computer: Computer::new(level, Limits::new(), seed), seed }
    }

    /// Its move, or `None` if the game is over.
    pub fn pick(&mut self, game: &Game, limits: &Limits) -> Result<Option<Move>, Error> {
        // Seeded by the move's number, so that an undo does not change what follows.
        let number = game.moves_played() as u64 + 1;
        let seed = fastrand::Rng::with_seed(self.seed ^ number.rotate_left(32)).u64(..);
        self.computer.renew(limits.clone(), seed);
        self.computer.pick(game)
    }
}

impl Agent for ComputerAgent {
    fn start_over(&mut self, seed: u64) {
        self.seed = seed;
    }

    fn choose(&mut self, game: &Game, limits: &Limits) -> Result<Choice, Error> {
        let chosen = self.pick(game, limits)?;
        Ok(chosen.map_or_else(|| Choice::Forfeit("the game is over".to_owned()), Choice::Move))
    }
}
