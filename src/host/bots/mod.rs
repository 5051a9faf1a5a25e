//! Asks another program for its move.

mod process;

use std::time::Duration;

use serde_json::{Map, Value};

use super::shell::Shell;
use crate::game::{Error, Game};
use crate::notation::{aalina, position};
use crate::players::{Agent, Choice, OwnLimits, Protocol};
use crate::rules::Player;
use crate::search::Limits;
use crate::support::printable;
use process::Process;

/// What a bot may take beyond twice its time, and beyond that for starting up.
const GRACE: Duration = Duration::from_secs(2);
const TIME_TO_START: Duration = Duration::from_secs(3);
const UCI_TIME_TO_START: Duration = Duration::from_secs(15);
/// Its time when searches are limited only by depth or nodes.
const TIME_WITHOUT_A_CLOCK: Duration = Duration::from_secs(5);

/// Dropping it ends its program.
pub struct Bot {
    protocol: Protocol,
    command: String,
    own: OwnLimits,
    process: Option<Process>,
    /// Its process has been asked for a move before.
    is_warm: bool,
    /// Its process has asked to be kept from game to game, and to be told how each ends.
    stays: bool,
}

/// A bot whose program starts when it is first asked to move.
pub fn agent(protocol: Protocol, command: &str, own: OwnLimits) -> Box<dyn Agent> {
    Box::new(Bot::new(protocol, command, own))
}

/// The program and its arguments, as this platform reads them.
pub fn words(protocol: Protocol, command: &str) -> Result<(String, Vec<String>), String> {
    let mut words = Shell::NATIVE.split(command).unwrap_or_default().into_iter();
    let program = words
        .next()
        .ok_or_else(|| format!("`{}:` needs a command, with its quotes closed", protocol.name()))?;
    Ok((program, words.collect()))
}

impl Agent for Bot {
    /// Ends an `exec` bot, unless it stays. An engine is only told, since it may be slow to start.
    fn start_over(&mut self, _seed: u64) {
        match (&self.process, self.protocol) {
            (Some(process), Protocol::Uci) => process.send("ucinewgame"),
            _ if self.stays => {}
            _ => self.process = None,
        }
    }

    fn choose(&mut self, game: &Game, limits: &Limits) -> Result<Choice, Error> {
        let process = self.process.take().map_or_else(|| self.start(), Ok)?;
        let reason = match self.ask(process, game, &self.own.over(limits)) {
            Err(reason) => reason,
            Ok(name) => match game.find_move(&name) {
                Err(Error::Move(illegal)) => {
                    format!("it played `{}`, but {illegal}", printable::excerpt(&name))
                }
                found => return found.map(Choice::Move),
            },
        };
        Ok(Choice::Forfeit(format!("{reason}. The position was \"{}\"", game.position())))
    }

    fn finish(&mut self, game: &Game, player: Player) {
        if let Some(process) = self.process.as_mut().filter(|_| self.stays) {
            let mut ending = game.to_json();
            // A game that is given up is over too, though no rule says so.
            ending["over"] = true.into();
            ending["you"] = player.number().into();
            process.send(&ending.to_string());
            // After its last game it may have something to write down.
            process.time_to_exit = GRACE;
        }
    }
}

impl Bot {
    fn new(protocol: Protocol, command: &str, own: OwnLimits) -> Self {
        Self {
            protocol,
            command: command.to_owned(),
            own,
            process: None,
            is_warm: false,
            stays: false,
        }
    }

    pub fn started(protocol: Protocol, command: &str, own: OwnLimits) -> Result<Self, Error> {
        let mut bot = Self::new(protocol, command, own);
        bot.process = Some(bot.start()?);
        Ok(bot)
    }

    fn start(&mut self) -> Result<Process, Error> {
        let (program, arguments) = words(self.protocol, &self.command).map_err(Error::Bot)?;
        (self.is_warm, self.stays) = (false, false);
        Process::start(&program, &arguments).map_err(|cause| {
            let program = printable::line(&program);
            Error::Bot(format!("the bot `{program}` could not be started: {cause}"))
        })
    }

    /// The name of its move, or why it gave none. The process is kept only if it answers, so that
    /// a late answer is never taken for the next one.
    fn ask(
        &mut self,
        mut process: Process,
        game: &Game,
        limits: &Limits,
    ) -> Result<String, String> {
        let time = limits.time_allowed().unwrap_or(TIME_WITHOUT_A_CLOCK);
        let mut patience = 2 * time + GRACE;
        if !std::mem::replace(&mut self.is_warm, true) {
            patience += self.own.start.unwrap_or(TIME_TO_START);
            self.greet(&mut process, limits)?;
        }
        let name = match self.protocol {
            Protocol::Exec => {
                process.send(&game.to_json().to_string());
                let line = process.receive(patience, limits, |line| !line.is_empty())?;
                match serde_json::from_str(&line) {
                    Ok(answer) => self.take_answer(&answer).map_err(|cause| {
                        format!("it answered `{}`, but {cause}", printable::excerpt(&line))
                    })?,
                    Err(_) => line,
                }
            }
            Protocol::Uci => {
                let depth = limits
                    .depth_allowed()
                    .map(|depth| format!(" depth {depth}"))
                    .unwrap_or_default();
                let nodes = limits
                    .nodes_allowed()
                    .map(|nodes| format!(" nodes {nodes}"))
                    .unwrap_or_default();
                process.send(&uci_position(game));
                process.send(&format!("go movetime {}{depth}{nodes}", time.as_millis().max(1)));
                let answer =
                    process.receive(patience, limits, |line| line.starts_with("bestmove"))?;
                answer.split_whitespace().nth(1).unwrap_or_default().to_owned()
            }
        };
        self.process = Some(process);
        Ok(name)
    }

    /// The move in an answer such as `{"move": "3", "stay": true}`.
    fn take_answer(&mut self, answer: &Map<String, Value>) -> Result<String, &'static str> {
        if let Some(stay) = answer.get("stay") {
            self.stays = stay.as_bool().ok_or("`stay` must be true or false")?;
        }
        match answer.get("move") {
            Some(Value::String(name)) => Ok(name.clone()),
            Some(Value::Number(label)) => Ok(label.to_string()),
            _ => Err("`move` must be the name of a move"),
        }
    }

    fn greet(&self, process: &mut Process, limits: &Limits) -> Result<(), String> {
        if self.protocol == Protocol::Uci {
            let patience = self.own.start.unwrap_or(UCI_TIME_TO_START);
            process.send("uci");
            process.receive(patience, limits, |line| line == "uciok")?;
            process.send("ucinewgame");
            process.send("isready");
            process.receive(patience, limits, |line| line == "readyok")?;
        }
        Ok(())
    }
}

fn uci_position(game: &Game) -> String {
    let (rules, start) = (game.rules(), game.start());
    let text = position::write(rules, start);
    let usual = game.variant().muted().start_seeded(0).ok().filter(|_| !rules.board.random_start);
    // Aalina's notation has no room for claims, rounds, debts or a third player.
    let fen = Some(aalina::write_position(rules, start))
        .filter(|fen| aalina::to_position(rules, fen).as_ref() == Some(&text));
    let start = match usual {
        Some(usual) if usual.position() == text => "startpos".to_owned(),
        _ => format!("fen {}", fen.unwrap_or(text)),
    };
    match game.moves() {
        moves if moves.is_empty() => format!("position {start}"),
        moves => format!("position {start} moves {}", aalina::write_moves(rules, &moves)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Variant;

    #[test]
    fn an_engine_is_told_the_whole_start() {
        for (id, start, told) in [
            ("oware", "4,4,4,4,4,4/4,4,4,4,4,4", "startpos"),
            ("oware", "1,0,0,0,0,1/1,0,0,0,0,0 22,23 2", "fen 1-0-0-0-0-1-1-0-0-0-0-0-22-23-N"),
            (
                "ayo-houses",
                "4,4,4,4,4,4/4,4,4,4,4,4 0,0 1 round=3",
                "fen 4,4,4,4,4,4/4,4,4,4,4,4 0,0 1 round=3",
            ),
        ] {
            let game = Variant::load(id).unwrap().start_from(start).unwrap();
            assert_eq!(uci_position(&game), format!("position {told}"));
        }
    }
}
