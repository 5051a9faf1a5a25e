//! The game as a dialogue: a board, a prompt, a line of input.

use std::io::{self, BufRead, Write};

use super::failure::{Done, Failure};
use super::output;
use crate::engine::{Event, Stage};
use crate::game::{Error, IllegalMove, Mistake, Report};
use crate::host::session::HostedSession;
use crate::host::{line_input, new_tests};
use crate::notation::moves;
use crate::players::Choice;
use crate::render::rounds;
use crate::render::wrap;
use crate::rules::{Player, Text};
use crate::session::Retraced;
use crate::support::{english, printable};

const LONGEST_LINE: u64 = 4096;

const COMMANDS: &str = "  help    show this list
  rules   explain the game
  board   draw the board again
  hint    ask the computer for a move
  undo    take back your last move
  redo    play it again
  resign  give up the game
  quit    leave without a result
";

const SAVE_A_TEST: &str = "  t       add the last move to the rule file as a test\n";

pub struct LineMode<'a> {
    pub session: &'a mut HostedSession,
    pub input: &'a mut dyn BufRead,
    pub out: &'a mut dyn Write,
    /// A terminal shows what is typed. A pipe does not.
    pub is_echoed: bool,
}

/// What follows a line of input.
enum Next {
    AskAgain,
    DrawBoard,
    Leave,
}

impl LineMode<'_> {
    /// Plays until the game ends or a player leaves. The first `named` players have names.
    pub fn play(mut self, named: usize) -> Done {
        if self.text().narrate {
            writeln!(
                self.out,
                "{}. Type a move, or `help`.\n",
                self.session.game().variant().name()
            )?;
        }
        for player in self.session.game().rules().seats().skip(named) {
            if self.session.is_human(player) && !self.ask_name(player)? {
                return Ok(());
            }
        }
        let mut next = Next::DrawBoard;
        loop {
            if let Some(warning) = self.session.take_warning() {
                self.out.flush()?;
                output::warn(warning);
            }
            match next {
                Next::Leave => return Ok(()),
                Next::DrawBoard => self.draw_board()?,
                Next::AskAgain => {}
            }
            next = match self.session.game().player_to_move() {
                None => self.announce_result()?,
                Some(player) if self.session.is_human(player) => self.persons_turn(player)?,
                Some(player) => self.computers_turn(player)?,
            };
        }
    }

    fn text(&self) -> &Text {
        &self.session.game().rules().text
    }

    fn draw_board(&mut self) -> io::Result<()> {
        let picture = self.session.picture();
        write!(self.out, "{}", picture.board())?;
        if picture.rules.text.narrate {
            writeln!(self.out, "{}", picture.status_in_words())?;
        }
        Ok(())
    }

    /// The next line of input, or `None` at its end.
    fn ask(&mut self, prompt: &str) -> io::Result<Option<String>> {
        write!(self.out, "{prompt}")?;
        self.out.flush()?;
        let Some(line) = line_input::read(self.input, LONGEST_LINE)? else {
            writeln!(self.out)?;
            return Ok(None);
        };
        let line = printable::line(&line);
        if !self.is_echoed && self.text().narrate {
            writeln!(self.out, "{}", printable::excerpt(&line))?;
        }
        Ok(Some(line))
    }

    /// Returns false if the player leaves instead.
    fn ask_name(&mut self, player: Player) -> Result<bool, Failure> {
        let Some(prompt) =
            self.text().ask_name.as_ref().map(|prompt| prompt.fill(&player.number().to_string()))
        else {
            return Ok(true);
        };
        while let Some(line) = self.ask(&prompt)? {
            match line.to_lowercase().as_str() {
                "quit" => break,
                "help" => write!(
                    self.out,
                    "Type a name. In the game, these work at any prompt:\n{COMMANDS}"
                )?,
                "rules" => {
                    write!(self.out, "{}", self.session.game().variant().explain_to_players())?
                }
                "hint" | "undo" | "redo" | "resign" => {
                    writeln!(self.out, "The game has not begun. Type a name, or `quit`.")?
                }
                _ => {
                    self.session.rename(player, &line);
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn prompt(&self, player: Player) -> String {
        let (game, name) = (self.session.game(), self.session.name(player));
        if let Some(prompt) = &self.text().ask_move {
            return prompt.fill(name);
        }
        let (legal, name) = (game.legal_moves().join(" "), printable::shortened(name, 24));
        let what = match game.state().stage {
            Stage::Asked(_) => "answer".to_owned(),
            Stage::Picking => format!("pick of {}", rounds::wanted_pick(game.rules())),
            _ => "move".to_owned(),
        };
        let name = match self.session.picture().question() {
            Some(question) => format!("{question}\n{name}"),
            None => name,
        };
        if legal.len() <= 44 {
            format!("{name}, your {what} [{legal}]: ")
        } else {
            format!("{name}, your {what}: ")
        }
    }

    fn persons_turn(&mut self, player: Player) -> Result<Next, Failure> {
        let Some(line) = self.ask(&self.prompt(player))? else { return Ok(Next::Leave) };
        let game = self.session.game();
        match line.to_lowercase().as_str() {
            "" => {}
            "quit" | "exit" => return Ok(Next::Leave),
            "board" => return Ok(Next::DrawBoard),
            "help" | "?" => {
                let legal = english::list(game.legal_moves(), "or");
                write!(self.out, "{}{COMMANDS}", wrap(&format!("Type a move ({legal}), or:"), ""))?;
                if !game.rules().paths.is_empty() {
                    write!(self.out, "{SAVE_A_TEST}")?;
                }
            }
            "rules" => {
                writeln!(self.out, "\n{}", game.variant().explain_to_players())?;
                return Ok(Next::DrawBoard);
            }
            "hint" => {
                writeln!(self.out, "Hint: play {}.", self.session.hint()?.unwrap_or_default())?
            }
            // A pit or a word of the game keeps its name.
            "t" | "test" if moves::read(game.rules(), player, &line).is_none() => {
                write!(self.out, "{}", wrap(&new_tests::save_last_move(game), ""))?
            }
            "undo" => return self.retrace(|session| Ok(session.undo())),
            "redo" => return self.retrace(HostedSession::redo),
            "resign" => {
                writeln!(self.out, "{} resigns.", self.session.name(player))?;
                self.session.resign();
            }
            _ => {
                return match self.session.play(&line) {
                    Ok(report) => self.narrate(&report),
                    Err(Error::Move(illegal)) => self.refuse(player, &line, &illegal),
                    Err(other) => Err(other.into()),
                };
            }
        }
        Ok(Next::AskAgain)
    }

    fn retrace(
        &mut self,
        step: fn(&mut HostedSession) -> Result<Retraced, Error>,
    ) -> Result<Next, Failure> {
        let retraced = step(self.session)?;
        writeln!(self.out, "{retraced}")?;
        Ok(if retraced.is_change() { Next::DrawBoard } else { Next::AskAgain })
    }

    fn computers_turn(&mut self, player: Player) -> Result<Next, Failure> {
        if !self.text().narrate {
            write!(self.out, "{}", self.prompt(player))?;
        }
        self.out.flush()?;
        let name = match self.session.think()? {
            Choice::Move(chosen) => self.session.game().name_of(chosen),
            Choice::Forfeit(reason) => {
                writeln!(self.out, "{}.", self.session.forfeit(&reason))?;
                return Ok(Next::AskAgain);
            }
        };
        if !self.text().narrate {
            writeln!(self.out, "{name}")?;
        }
        let report = self.session.play(&name)?;
        self.narrate(&report)
    }

    fn narrate(&mut self, report: &Report) -> Result<Next, Failure> {
        let text = &self.session.game().rules().text;
        if text.narrate {
            writeln!(self.out, "\n{}", self.session.narrator().narrate(report))?;
        } else if let Some(message) = &text.moves_again
            && report.events.iter().any(|event| matches!(event, Event::EarnedMove { .. }))
        {
            writeln!(self.out, "{}", message.fill(self.session.name(report.mover)))?;
        }
        Ok(Next::DrawBoard)
    }

    fn refuse(
        &mut self,
        player: Player,
        line: &str,
        illegal: &IllegalMove,
    ) -> Result<Next, Failure> {
        let text = &self.session.game().rules().text;
        let own_words = match illegal.mistake {
            Mistake::EmptyPit => text.empty_pit.as_ref(),
            Mistake::Store => text.store_chosen.as_ref(),
            Mistake::Other => None,
        };
        match own_words {
            Some(message) => writeln!(self.out, "{}", message.fill(self.session.name(player)))?,
            // What names no move has no reason to be given, only the moves that there are.
            None if moves::read(self.session.game().rules(), player, line).is_none() => {
                write!(self.out, "{}", wrap(&english::sentence(illegal), ""))?
            }
            None => write!(self.out, "{}", wrap(&english::sentence(&illegal.reason), ""))?,
        }
        Ok(if text.redraw { Next::DrawBoard } else { Next::AskAgain })
    }

    fn announce_result(&mut self) -> Result<Next, Failure> {
        if let Some(outcome) = self.session.game().outcome() {
            let own_words = match outcome.winning_player() {
                Some(winner) => {
                    self.text().wins.as_ref().map(|message| message.fill(self.session.name(winner)))
                }
                None => self.text().draw.clone(),
            };
            match own_words {
                Some(message) => writeln!(self.out, "{message}")?,
                None => write!(self.out, "{}", wrap(&self.session.picture().result(outcome), ""))?,
            }
        }
        Ok(Next::Leave)
    }
}
