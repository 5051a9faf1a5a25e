//! Asks another program for its move.

use std::time::Duration;

use super::Protocol;
use super::process::Process;
use crate::game::Game;
use crate::notation::{aalina, position};
use crate::search::Limits;

/// What a bot may take beyond twice its time, and beyond that for starting up.
const GRACE: Duration = Duration::from_secs(2);
const TIME_TO_START: Duration = Duration::from_secs(3);
const UCI_TIME_TO_START: Duration = Duration::from_secs(15);
/// Its time when searches are limited only by depth or nodes.
const TIME_WITHOUT_A_CLOCK: Duration = Duration::from_secs(5);

pub struct Bot {
    protocol: Protocol,
    command: String,
    process: Option<Process>,
}

impl Bot {
    pub fn new(protocol: Protocol, command: &str) -> Self {
        Self { protocol, command: command.to_owned(), process: None }
    }

    /// Ends an `exec` bot. An engine is only told, since it may be slow to start and to warm up.
    pub fn end_game(&mut self) {
        match (&self.process, self.protocol) {
            (Some(process), Protocol::Uci) => process.send("ucinewgame"),
            _ => self.process = None,
        }
    }

    /// The name of its move, or why it gave none.
    pub fn choose(&mut self, game: &Game, limits: &Limits) -> Result<String, String> {
        let time = limits.time_allowed().unwrap_or(TIME_WITHOUT_A_CLOCK);
        let mut patience = 2 * time + GRACE;
        // It is kept only if it answers, so that a late answer is never taken for the next one.
        let mut process = match self.process.take() {
            Some(process) => process,
            None => {
                patience += TIME_TO_START;
                self.start(limits)?
            }
        };
        let name = match self.protocol {
            Protocol::Exec => {
                process.send(&game.to_json().to_string());
                process.receive(patience, limits, |line| !line.is_empty())?
            }
            Protocol::Uci => {
                let depth = limits
                    .depth_allowed()
                    .map(|depth| format!(" depth {depth}"))
                    .unwrap_or_default();
                process.send(&uci_position(game));
                process.send(&format!("go movetime {}{depth}", time.as_millis().max(1)));
                let answer =
                    process.receive(patience, limits, |line| line.starts_with("bestmove"))?;
                answer.split_whitespace().nth(1).unwrap_or_default().to_owned()
            }
        };
        self.process = Some(process);
        Ok(name)
    }

    fn start(&self, limits: &Limits) -> Result<Process, String> {
        let mut process = Process::start(&self.command)?;
        if self.protocol == Protocol::Uci {
            process.send("uci");
            process.receive(UCI_TIME_TO_START, limits, |line| line == "uciok")?;
            process.send("ucinewgame");
            process.send("isready");
            process.receive(UCI_TIME_TO_START, limits, |line| line == "readyok")?;
        }
        Ok(process)
    }
}

fn uci_position(game: &Game) -> String {
    let (rules, start) = (game.rules(), &game.positions()[0]);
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
