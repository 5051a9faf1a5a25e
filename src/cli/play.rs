//! `sower play`: seats the players, and hands the game to a front end.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};

use super::args::{OverrideArgs, PositionArgs, SearchArgs, miscount};
use super::failure::{Done, Failure};
use super::full_screen::{self, LookArgs};
use super::line_mode::LineMode;
use super::output;
use super::resume::{self, SavedGame};
use super::seats::{self, Seats};
use crate::game::Variant;
use crate::host::save_file::SaveFile;
use crate::host::saves::{self, Saves};
use crate::host::session::HostedSession;
use crate::players::Seat;
use crate::rules::Player;
use crate::session::Session;
use crate::support::printable;

#[derive(Args)]
pub struct PlayArgs {
    /// A built-in's name, the path of a .toml file, or that of a record
    #[arg(required_unless_present = "resume")]
    variant: Option<String>,
    /// Who sits in each seat: human, level-1 to level-8, random, easy, medium, hard, hard:depth=2, exec:COMMAND or uci:COMMAND [default: all human]
    #[arg(long, value_name = "A,B")]
    players: Vec<Seats>,
    /// Take the first seat, against the computer at this level
    #[arg(long, value_name = "LEVEL", conflicts_with = "players", value_parser = seats::seat)]
    vs: Option<Seat>,
    /// The players' names, in the order of their seats
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    names: Vec<String>,
    /// How to show the game [default: full on a terminal, plain when piped]
    #[arg(long, help_heading = "Screen")]
    ui: Option<Ui>,
    #[command(flatten)]
    look: LookArgs,
    /// Save the game in this file after every move
    #[arg(long, value_name = "FILE", help_heading = "Saving")]
    save: Option<PathBuf>,
    /// Let --save replace a file that is there already
    #[arg(long, requires = "save", help_heading = "Saving")]
    force: bool,
    /// Play on from a saved game [default: the last unfinished one]
    #[arg(long, value_name = "FILE", help_heading = "Saving")]
    #[arg(conflicts_with_all = ["options", "settings", "position", "moves"])]
    resume: Option<Option<PathBuf>>,
    /// Which game of the file to resume [default: its last]
    #[arg(long, value_name = "N", help_heading = "Saving")]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    game: Option<u64>,
    #[command(flatten)]
    overrides: OverrideArgs,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    search: SearchArgs,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Ui {
    /// A board, a prompt, a line of input
    Plain,
    /// The whole terminal, with animation and the mouse
    Full,
}

pub fn run(args: &PlayArgs, out: &mut dyn Write) -> Done {
    if args.ui == Some(Ui::Full) && !full_screen::is_possible() {
        return Err(Failure::Usage("`--ui full` needs a terminal for input and output".to_owned()));
    }
    let (saves, seed) = (Saves::of_user(), args.position.seed());
    let saved =
        args.resume.as_ref().map(|file| args.saved_game(file.as_deref(), &saves)).transpose()?;
    let mut session = match &saved {
        Some(saved) => {
            saved.warnings.iter().for_each(output::warn);
            let seats =
                args.seats(saved.record.game.variant())?.map_or_else(|| saved.seats(), Ok)?;
            Session::new(saved.record.clone(), seats, saved.limits(&args.search)?, seed)
        }
        None => {
            let name = args.variant.as_deref().unwrap_or_default();
            let game = args.position.start(name, &args.overrides, args.game)?.game(seed)?;
            let variant = game.variant().clone();
            let seats = args.seats(&variant)?.unwrap_or(vec![Seat::Human; variant.players()]);
            Session::new(saves::dated(game), seats, args.search.limits(), seed)
        }
    };
    for (player, name) in Player::enumerate(&args.names) {
        session.rename(player, name);
    }
    session.record_limits(args.search.own_limits());
    let mut session = HostedSession::new(session, args.save_file(saved.as_ref(), saves)?)?;

    let prefers_full = full_screen::is_possible() && session.game().rules().text.full_screen;
    let played = if args.ui.map_or(prefers_full, |ui| ui == Ui::Full) {
        full_screen::play(&mut session, &args.look, out)
    } else {
        let named = if saved.is_some() { usize::MAX } else { args.names.len() };
        let (input, session) = (io::stdin(), &mut session);
        LineMode { session, is_echoed: input.is_terminal(), input: &mut input.lock(), out }
            .play(named)
    };
    out.flush()?;
    resume::say_where_saved(&mut session);
    played
}

impl PlayArgs {
    /// The seats that the arguments give, if any.
    fn seats(&self, variant: &Variant) -> Result<Option<Vec<Seat>>, Failure> {
        let players = variant.players();
        let seats: Vec<Seat> = match &self.vs {
            Some(_) if players == 1 => {
                return Err(Failure::Usage(
                    "a solitaire has no opponent; `--players hard` lets the computer play it"
                        .to_owned(),
                ));
            }
            Some(opponent) => {
                [Seat::Human].into_iter().chain(vec![opponent.clone(); players - 1]).collect()
            }
            None => self.players.iter().flat_map(|seats| seats.0.clone()).collect(),
        };
        if let Some(cause) = seats::misfit(variant, &seats).filter(|_| !seats.is_empty()) {
            return Err(Failure::Usage(cause));
        }
        if self.names.len() > players {
            return Err(Failure::Usage(miscount(variant, "--names", self.names.len())));
        }
        Ok(Some(seats).filter(|seats| !seats.is_empty()))
    }

    fn saved_game(&self, file: Option<&Path>, saves: &Saves) -> Result<SavedGame, Failure> {
        // The rule file may have gone since, and the saved game does not need it.
        let id = self.variant.as_ref().map(|name| {
            let stem = Path::new(name).file_stem().unwrap_or_default().to_string_lossy();
            Variant::load(name)
                .map_or_else(|_| stem.into_owned(), |variant| variant.id().to_owned())
        });
        let Some(path) = file else {
            return SavedGame::latest(saves, id.as_deref(), output::warn).ok_or_else(|| {
                let of = id.map(|id| format!(" of {id}")).unwrap_or_default();
                Failure::Refused(format!("there is no unfinished game{of} to resume"))
            });
        };
        let saved = SavedGame::open(path, self.game)?;
        let found = saved.record.game.variant().id();
        match id.filter(|id| id != found) {
            Some(id) => {
                Err(Failure::in_file(path, format!("it is a game of {found}, not of {id}")))
            }
            None => Ok(saved),
        }
    }

    /// Where the game is kept. One that a script plays is kept only if that is asked for.
    fn save_file(
        &self,
        saved: Option<&SavedGame>,
        saves: Saves,
    ) -> Result<Option<SaveFile>, Failure> {
        let is_interactive = io::stdin().is_terminal();
        let own_file = saved.filter(|saved| saved.is_whole_file).map(|saved| &saved.path);
        let Some(path) = self.save.as_ref().or(own_file) else {
            let needs_a_copy = saved.is_some_and(|saved| saved.needs_a_copy);
            return Ok((is_interactive || needs_a_copy).then(|| SaveFile::fresh(saves)));
        };
        let is_own =
            own_file.is_some_and(|own| own.canonicalize().ok() == path.canonicalize().ok());
        match path.metadata() {
            Ok(file) if !file.is_file() => {
                Err(Failure::in_file(path, "a game can be saved only in a regular file"))
            }
            Ok(file) if file.len() > 0 && !is_own && !self.force && !may_replace(path)? => {
                Err(Failure::in_file(
                    path,
                    "it exists; `--resume` continues its game, and `--force` replaces it",
                ))
            }
            _ => Ok(Some(SaveFile::at(path, saves, is_interactive))),
        }
    }
}

fn may_replace(path: &Path) -> io::Result<bool> {
    let mut answer = String::new();
    if io::stdin().is_terminal() {
        let path = printable::line(&path.to_string_lossy());
        write!(io::stderr(), "{path} exists. Replace it? [y/N] ")?;
        io::stdin().read_line(&mut answer)?;
    }
    Ok(matches!(answer.trim().to_lowercase().as_str(), "y" | "yes"))
}
