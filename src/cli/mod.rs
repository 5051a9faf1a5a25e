//! The command line. Not part of the library's interface.

mod analyze;
mod args;
mod bench;
mod check;
mod commands;
mod diff;
mod examples;
mod failure;
mod full_screen;
mod grade;
mod line_mode;
mod list;
mod matches;
mod new;
mod output;
mod overview;
mod perft;
mod play;
mod playtest;
mod progress;
mod puzzles;
mod replay;
mod resume;
mod rule_files;
mod rules;
mod seats;
mod show;
mod solve;
mod start;
mod studio;
mod test;
mod uci;

use std::ffi::OsString;
use std::io::Write;

use clap::{CommandFactory, FromArgMatches};

use crate::rules::schema::json_schema;
use crate::script;
use commands::{Cli, Command};
use failure::{Done, Failure};

/// Runs the command that follows the program's name in `arguments`, and returns the exit status.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let matches = overview::with_groups(Cli::command()).get_matches_from(arguments);
    let Cli { command } = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    crate::host::address_space::spare();
    let mut out = output::stdout();
    let done = dispatch(command, &mut out);
    let flushed = out.flush().map_err(Failure::from);
    done.and(flushed).map_or_else(Failure::report, |()| 0)
}

fn dispatch(command: Option<Command>, out: &mut dyn Write) -> Done {
    match command {
        None if full_screen::is_possible() => full_screen::choose_and_play(out),
        None => Ok(write!(out, "{}", overview::with_groups(Cli::command()).render_help().ansi())?),
        Some(Command::Play(args)) => play::run(&args, out),
        Some(Command::List(args)) => list::run(&args, out),
        Some(Command::Rules { variant, toml, examples }) => {
            rules::run(&variant, toml, examples, out)
        }
        Some(Command::Examples(args)) => examples::run(&args, out),
        Some(Command::Diff(args)) => diff::run(&args, out),
        Some(Command::Show(args)) => show::run(&args, out),
        Some(Command::Replay(args)) => replay::run(&args, out),
        Some(Command::Analyze(args)) => analyze::run(&args, out),
        Some(Command::Perft { start, depth }) => perft::run(&start, depth, out),
        Some(Command::Solve(args)) => solve::run(&args, out),
        Some(Command::Puzzles(args)) => puzzles::run(&args, out),
        Some(Command::Bench(args)) => bench::run(&args, out),
        Some(Command::Match(args)) => matches::run(&args, out),
        Some(Command::Tournament(args)) => matches::run_tournament(&args, out),
        Some(Command::Uci(args)) => uci::run(&args, out),
        Some(Command::Playtest(args)) => playtest::run(&args, out),
        Some(Command::New(args)) => new::run(&args, out),
        Some(Command::Check { paths }) => check::run(&paths, out),
        Some(Command::Test(args)) => test::run(&args, out),
        Some(Command::Studio(args)) => studio::run(&args, out),
        Some(Command::Grade(args)) => grade::run(&args, out),
        Some(Command::Schema { rhai }) => {
            let text = if rhai {
                script::definitions::for_an_editor()
            } else {
                format!("{:#}", json_schema())
            };
            Ok(writeln!(out, "{}", text.trim())?)
        }
        Some(Command::Completions { shell }) => {
            // clap panics if it cannot write, as it cannot to a closed pipe.
            let mut script = Vec::new();
            clap_complete::generate(
                shell,
                &mut commands::with_variant_names(Cli::command()),
                "sower",
                &mut script,
            );
            Ok(out.write_all(&script)?)
        }
    }
}
