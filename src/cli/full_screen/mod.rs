//! The game on the whole terminal. Each screen is a value that takes input and draws itself, so
//! only `terminal` touches the terminal.

mod animation;
mod arrows;
mod board;
mod canvas;
mod chooser;
mod game_screen;
mod game_view;
mod input;
mod look;
mod menu;
mod page;
mod panels;
mod pit_widget;
mod preview;
mod puzzle_screen;
mod screen;
mod setup;
mod side_panel;
mod terminal;
#[cfg(test)]
mod tests;
mod viewer;

use std::io::{self, IsTerminal, Write};

pub use look::LookArgs;

use super::args::SearchArgs;
use super::failure::{Done, Failure};
use super::resume::{SavedGame, say_where_saved};
use crate::game::Variant;
use crate::host::save_file::SaveFile;
use crate::host::saves::Saves;
use crate::host::session::HostedSession;
use crate::players::Seat;
use crate::record::Record;
use crate::render::wrap;
use crate::search::{Level, Limits};
use crate::session::{Session, recorded_seats};
use crate::support::printable;
use crate::tools::puzzles::Puzzle;
use game_screen::{GameScreen, Leave, Opener};
use menu::{Menu, Pick};
use puzzle_screen::PuzzleScreen;
use screen::Screen;
use setup::Setup;
use terminal::Terminal;
use viewer::Viewer;

pub fn is_possible() -> bool {
    let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
    io::stdin().is_terminal() && io::stdout().is_terminal() && !is_dumb
}

pub fn play(session: &mut HostedSession, look: &LookArgs, out: &mut dyn Write) -> Done {
    let (mut screen, mut notes) =
        (GameScreen::new(session, look.preferences(), Opener::Shell)?, Vec::new());
    let played = run_game(&mut Terminal::open(look)?, &mut screen, &mut notes);
    drop(screen);
    notes.iter().for_each(super::output::complain);
    played?;
    leave_the_board(session, out)
}

/// `limits` are for the players, if the game is played on, and for the review.
pub fn view(record: Record, limits: [Limits; 2], is_reviewed: bool, look: &LookArgs) -> Done {
    let (seats, mut notes) = (recorded_seats(&record, &Seat::computer(Level::Hard)), Vec::new());
    let mut viewer = Viewer::new(record, seats, limits, look.preferences())?;
    if is_reviewed {
        viewer.review()?;
    }
    let viewed = run(&mut Terminal::open(look)?, &mut viewer, &mut notes);
    notes.iter().for_each(super::output::complain);
    viewed.map(drop)
}

/// Shows `screen` until it is left, and meanwhile each game that is played on from it. `notes`
/// gets where those are saved.
fn run(
    terminal: &mut Terminal,
    screen: &mut impl Screen<Exit = Leave>,
    notes: &mut Vec<String>,
) -> Result<Option<Leave>, Failure> {
    loop {
        let (session, preferences) = match terminal.run(screen)? {
            Some(Leave::PlayOn(session, preferences)) => (*session, preferences),
            other => return Ok(other),
        };
        let mut branch = HostedSession::new(session, Some(SaveFile::fresh(Saves::of_user())))?;
        let left = run_game(
            terminal,
            &mut GameScreen::new(&mut branch, preferences, Opener::Review)?,
            notes,
        );
        notes.extend(branch.save_file().and_then(SaveFile::saved_path).map(|path| {
            format!(
                "A game that was played on is saved in {}",
                printable::line(&path.to_string_lossy())
            )
        }));
        if left?.is_none() {
            return Ok(None);
        }
    }
}

fn run_game(
    terminal: &mut Terminal,
    screen: &mut GameScreen<'_>,
    notes: &mut Vec<String>,
) -> Result<Option<Leave>, Failure> {
    let earlier = notes.len();
    let left = run(terminal, screen, notes);
    if notes.len() > earlier {
        // `--resume` takes the latest save, which should be this game's and not a branch's.
        screen.session.save();
    }
    left
}

/// Returns how many were solved, as a sentence.
pub fn solve_puzzles(
    variant: &Variant,
    puzzles: &[Puzzle],
    look: &LookArgs,
) -> Result<String, Failure> {
    let mut screen = PuzzleScreen::new(variant, puzzles, look.speed)?;
    Terminal::open(look)?.run(&mut screen)?;
    Ok(screen.score())
}

/// `sower` with no arguments: game after game, until the user quits.
pub fn choose_and_play(out: &mut dyn Write) -> Done {
    let (look, saves) = (LookArgs::default(), Saves::of_user());
    let (mut terminal, mut latest) = (Terminal::open(&look)?, None);
    let (mut preferences, mut warnings, mut notes) = (look.preferences(), Vec::new(), Vec::new());
    let played = (|| {
        while let Some(session) = choose(&mut terminal, &saves, &mut warnings)? {
            let mut screen = GameScreen::new(latest.insert(session), preferences, Opener::Menu)?;
            if !matches!(run_game(&mut terminal, &mut screen, &mut notes)?, Some(Leave::NewGame)) {
                break;
            }
            preferences = screen.preferences;
        }
        Ok(())
    })();
    drop(terminal);
    warnings.iter().for_each(super::output::warn);
    notes.iter().for_each(super::output::complain);
    if let Some(session) = &mut latest {
        leave_the_board(session, out)?;
        out.flush()?;
        say_where_saved(session);
    }
    played
}

fn choose(
    terminal: &mut Terminal,
    saves: &Saves,
    warnings: &mut Vec<String>,
) -> Result<Option<HostedSession>, Failure> {
    // A save that cannot be played on is `--resume`'s to explain; here it is only not offered.
    let saved = SavedGame::latest(saves, None, drop).filter(|it| it.seats().is_ok());
    let mut menu = Menu::new(saved.as_ref().map(|saved| saved.record.clone()))?;
    loop {
        let (session, file) = match (terminal.run(&mut menu)?, &saved) {
            (Some(Pick::Variant(variant)), _) => match terminal.run(&mut Setup::new(variant))? {
                Some(Some(session)) => (session, SaveFile::fresh(saves.clone())),
                Some(None) => continue,
                None => return Ok(None),
            },
            (Some(Pick::Saved), Some(saved)) => {
                warnings.extend_from_slice(&saved.warnings);
                let (limits, seed) = (saved.limits(&SearchArgs::default())?, fastrand::u64(..));
                let file = match saved.is_whole_file {
                    true => SaveFile::at(&saved.path, saves.clone(), true),
                    false => SaveFile::fresh(saves.clone()),
                };
                (Session::new(saved.record.clone(), saved.seats()?, limits, seed), file)
            }
            _ => return Ok(None),
        };
        return Ok(Some(HostedSession::new(session, Some(file))?));
    }
}

/// The full screen vanishes with the program, so the last position is printed to stay.
fn leave_the_board(session: &Session, out: &mut dyn Write) -> Done {
    let picture = session.picture();
    let status = session
        .game()
        .outcome()
        .map_or_else(|| picture.status_in_words(), |end| picture.result(end));
    Ok(write!(out, "{}{}", picture.board(), wrap(&status, ""))?)
}
