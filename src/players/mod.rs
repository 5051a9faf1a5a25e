//! Who can sit in a seat: a person, the computer, or another program.

mod own_limits;

use std::fmt;
use std::str::FromStr;

pub use own_limits::{OwnLimits, bytes, duration, threads};

use crate::engine::Move;
use crate::game::{Error, Game};
use crate::rules::Player;
use crate::search::{Computer, Level, Limits};
use crate::support::printable;

#[derive(Clone, Debug, PartialEq)]
pub enum Seat {
    Human,
    Computer(Level, OwnLimits),
    /// A program and its command line.
    Bot(Protocol, String, OwnLimits),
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

    /// The limits that can be passed on to such a program, or held against it.
    fn limits(self) -> &'static [&'static str] {
        match self {
            Self::Exec => &["time", "start"],
            Self::Uci => &["time", "depth", "nodes", "start"],
        }
    }

    /// The protocol with which `seat` begins, and the rest of it.
    pub fn split(seat: &str) -> Option<(Self, &str)> {
        let (prefix, rest) = seat.trim_start().split_once(':')?;
        Some((Self::ALL.into_iter().find(|protocol| protocol.name() == prefix)?, rest))
    }
}

impl Seat {
    /// The computer, with no limits of its own.
    pub const fn computer(level: Level) -> Self {
        Self::Computer(level, OwnLimits::NONE)
    }

    /// Its name without a command line.
    pub fn short_name(&self) -> String {
        match self {
            Self::Bot(protocol, ..) => protocol.name().to_owned(),
            _ => self.to_string(),
        }
    }

    /// What moves for it, or `None` for a person. It keeps to the seat's own limits.
    pub fn agent(&self, bots: Bots) -> Option<Box<dyn Agent>> {
        match self {
            Self::Human => None,
            Self::Computer(level, own) => Some(Box::new(ComputerAgent::new(*level, *own, 0))),
            Self::Bot(protocol, command, own) => Some(bots(*protocol, command, *own)),
        }
    }

    /// Whether it is a numbered level. Those limit themselves, so no default limit is for them.
    pub fn is_on_the_ladder(&self) -> bool {
        matches!(self, Self::Computer(level, _) if Level::LADDER.contains(level))
    }
}

impl FromStr for Seat {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if let Some((protocol, rest)) = Protocol::split(text) {
            let (own, command) = OwnLimits::leading(rest, protocol.limits())?;
            return Ok(Self::Bot(protocol, command.to_owned(), own));
        }
        let (name, limits) = text.split_once(':').map_or((text, None), |(a, b)| (a, Some(b)));
        let is_named = |other: &str| other.eq_ignore_ascii_case(name.trim());
        let mut limits = limits.into_iter().flat_map(|limits| limits.split([':', ',']));
        match Level::all().find(|level| is_named(level.name())) {
            Some(level) => limits
                .try_fold(OwnLimits::NONE, |own, limit| own.with(limit, OwnLimits::OF_A_SEARCH))
                .map(|own| Self::Computer(level, own)),
            None if is_named("human") => match limits.next() {
                None => Ok(Self::Human),
                Some(_) => Err("`human` takes no limits".to_owned()),
            },
            None => Err(format!(
                "`{}` is not a player; choose human, level-1 to level-8, random, easy, medium, \
                 hard, exec:COMMAND or uci:COMMAND",
                printable::excerpt(text)
            )),
        }
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Human => f.write_str("human"),
            Self::Computer(level, own) => write!(f, "{}{own}", level.name()),
            Self::Bot(protocol, command, own) => {
                write!(f, "{}{own}:{}", protocol.name(), printable::line(command))
            }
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

    /// Shows it the end of a game in which it was `player`.
    fn finish(&mut self, _game: &Game, _player: Player) {}
}

/// Makes the agent of a [`Seat::Bot`], which only a host can.
pub type Bots = fn(Protocol, &str, OwnLimits) -> Box<dyn Agent>;

pub struct ComputerAgent {
    computer: Computer,
    own: OwnLimits,
    seed: u64,
}

impl ComputerAgent {
    pub fn new(level: Level, own: OwnLimits, seed: u64) -> Self {
        Self { computer: Computer::new(level, Limits::new(), seed), own, seed }
    }

    /// Its move, or `None` if the game is over.
    pub fn pick(&mut self, game: &Game, limits: &Limits) -> Result<Option<Move>, Error> {
        // Seeded by the move's number, so that an undo does not change what follows.
        let number = game.moves_played() as u64 + 1;
        let seed = fastrand::Rng::with_seed(self.seed ^ number.rotate_left(32)).u64(..);
        self.computer.renew(self.own.over(limits), seed);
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seat_reads_back_as_it_is_written() {
        for (typed, written) in [
            (" Level-3 ", "level-3"),
            ("hard:nodes=900,time=0.05", "hard:time=50ms:nodes=900"),
            ("medium:time=1500ms:depth=2", "medium:time=1s500ms:depth=2"),
            ("exec:start=20s,time=1s:bot a=1,b:c", "exec:time=1s:start=20s:bot a=1,b:c"),
            ("uci:depth=3:C:\\ada.exe", "uci:depth=3:C:\\ada.exe"),
            ("exec:./time=1s", "exec:./time=1s"),
        ] {
            let seat: Seat = typed.parse().unwrap();
            assert_eq!(seat.to_string(), written);
            assert_eq!(written.parse(), Ok(seat));
        }
    }

    #[test]
    fn a_limit_that_means_nothing_is_refused() {
        for (typed, cause) in [
            ("hard:", "is not a limit"),
            ("hard:2", "`2` is not a limit"),
            ("hard:start=1s", "`time`, `depth` or `nodes`"),
            ("hard:depth=0", "`depth=0`: write a whole number"),
            ("hard:time=soon", "`time=soon`: write a time"),
            ("hard:depth=1:depth=2", "given twice"),
            ("human:time=1s", "no limits"),
            ("exec:depth=2:bot", "`time` or `start`"),
            ("level-9:depth=2", "not a player"),
        ] {
            let refusal = typed.parse::<Seat>().unwrap_err();
            assert!(refusal.contains(cause), "{typed}: {refusal}");
        }
    }
}
