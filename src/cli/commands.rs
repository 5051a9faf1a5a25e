//! The commands, with their help.

use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use clap::{Parser, Subcommand};

use super::args::{StartArgs, VariantArgs};
use super::{analyze, bench, list, matches, new, play, playtest, replay, show, solve, test, uci};
use crate::game::Variant;

/// Play, write and test sowing (mancala) games.
#[derive(Parser)]
#[command(
    name = "sower",
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  sower                                choose a game and an opponent
  sower play cmsc201                   two people at one keyboard
  sower play oware --vs medium         against the computer
  sower rules ayo                      how a game is played
  sower analyze kalah --moves \"3 6\"    the best reply
  sower new mine --from kalah          start a variant of your own
  sower help play                      all about one command"
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Play a game, against people or the computer
    #[command(after_help = "\
Examples:
  sower play ayo --names Ada,Bisi
  sower play kalah --vs hard --time 1s
  sower play oware --players easy,human --option grand-slam=illegal
  sower play mine.toml --set board.seeds=3
  sower play --resume")]
    Play(play::PlayArgs),
    /// List or search the built-in variants and parts
    #[command(
        after_help = "Examples:\n  sower list\n  sower list india\n  sower list four rows relay\n  sower list 2x6\n  sower list --parts"
    )]
    List(list::ListArgs),
    /// Explain a variant's rules, or a part, in English
    #[command(after_help = "Examples:\n  sower rules ayo\n  sower rules giuthi --toml > mine.toml")]
    Rules {
        #[command(flatten)]
        variant: VariantArgs,
        /// Print one rule file that loads by itself, with `extends` resolved and scripts inlined
        #[arg(long)]
        toml: bool,
        /// Draw an example under each rule
        #[arg(long, conflicts_with = "toml")]
        examples: bool,
    },
    /// Find a small example of each rule
    #[command(after_help = "Examples:\n  sower examples oware\n  sower examples mine.toml --json")]
    Examples(super::examples::ExamplesArgs),
    /// Show how two variants differ, or which options fit a record
    #[command(after_help = "\
Examples:
  sower diff kalah mine.toml
  sower diff oware --option grand-slam=illegal
  sower diff oware --option-a grand-slam=captures --option grand-slam=illegal
  sower diff club.pgn --game 3")]
    Diff(super::diff::DiffArgs),
    /// Draw a position
    #[command(after_help = "\
Examples:
  sower show oware --moves \"C e\" --each
  sower show ayo --moves 3 --trace
  sower show kalah --moves 3 --why
  sower show oware --moves \"C e\" --each --svg > game.svg
  sower show kalah --position \"0,0,2,0,1,0/0,2,0,0,1,0 20,22 1\" --json")]
    Show(show::ShowArgs),
    /// Check, step through, annotate or convert game records
    #[command(after_help = "\
Examples:
  sower replay games.pgn
  sower replay games.pgn --game 3 --step
  sower replay game.sower --annotate
  sower replay game.sower --to ogn > game.ogn")]
    Replay(replay::ReplayArgs),
    /// Rank the legal moves, and show the best line
    #[command(
        after_help = "Examples:\n  sower analyze kalah --set board.pits=4\n  sower analyze oware --moves \"C e\" --time 5s"
    )]
    Analyze(analyze::AnalyzeArgs),
    /// Find the exact value of a position under perfect play
    #[command(after_help = "\
Examples:
  sower solve kalah --set board.seeds=3 --all
  sower solve kalah --memory 1GB
  sower solve oware --set board.pits=3 --time 10s")]
    Solve(solve::SolveArgs),
    /// Solve positions that have one best move, or set them to a bot
    #[command(after_help = "\
Examples:
  sower puzzles oware
  sower puzzles mine.toml --count 6 > worksheet.txt
  sower puzzles kalah --count 50 --player \"exec:python3 my_bot.py\"")]
    Puzzles(super::puzzles::PuzzlesArgs),
    /// Time uniformly random games on one thread
    #[command(after_help = "Example:\n  sower bench kalah --games 1000000")]
    Bench(bench::BenchArgs),
    /// Rate one player against another
    #[command(after_help = "\
Examples:
  sower match oware hard medium --games 200 --time 10ms
  sower match kalah \"exec:python3 my_bot.py\" easy")]
    Match(matches::MatchArgs),
    /// Rate several players, each against every other
    #[command(after_help = "\
Examples:
  sower tournament oware level-2 level-4 level-6 --games 200
  sower tournament kalah hard:depth=2 hard:time=5ms \"exec:python3 my_bot.py\" --save games.sower")]
    Tournament(matches::TournamentArgs),
    /// Be a UCI engine on standard input and output
    #[command(after_help = "Examples:\n  sower uci\n  sower uci kalah --threads 2")]
    Uci(uci::UciArgs),
    /// Count the move sequences of one length
    #[command(after_help = "Example:\n  sower perft oware 9")]
    Perft {
        #[command(flatten)]
        start: StartArgs,
        /// The number of moves in each sequence
        depth: u8,
    },
    /// Play and write games in the browser
    #[command(
        after_help = "Examples:\n  sower studio\n  sower studio mine.toml\n  sower studio my-games/ --port 0 --no-open"
    )]
    Studio(super::studio::StudioArgs),
    /// Start a rule file of your own
    #[command(
        after_help = "Examples:\n  sower new mine --from kalah\n  sower new mine --from oware --script"
    )]
    New(new::NewArgs),
    /// Find the mistakes in rule files and their scripts
    #[command(after_help = "Examples:\n  sower check mine.toml\n  sower check my-games/")]
    Check {
        /// Rule files, folders of them, or built-in variants
        #[arg(required = true, value_name = "PATH")]
        paths: Vec<PathBuf>,
    },
    /// Run the tests in rule files against their snapshots
    #[command(
        after_help = "Examples:\n  sower test\n  sower test mine.toml --accept\n  sower test mine.toml --add\n  sower test --watch"
    )]
    Test(test::TestArgs),
    /// Find out whether a variant is fair, ends, and rewards skill
    #[command(after_help = "\
Examples:
  sower playtest mine.toml --html report.html
  sower playtest kalah mine.toml
  sower playtest oware --vary board.seeds=3..6 --vary grand-slam --csv")]
    Playtest(playtest::PlaytestArgs),
    /// Play a class's own programs, and say what each gets wrong
    #[command(after_help = "\
Examples:
  sower grade cmsc201 submissions/*.py
  sower grade next-year.toml submissions/*.py --csv > marks.csv
  sower grade cmsc201 \"exec:node game.js\"
  sower grade cmsc201 --export cases

The programs run with your rights: this is not a sandbox.")]
    Grade(super::grade::GradeArgs),
    /// Print the JSON Schema of rule files, for an editor
    #[command(
        after_help = "Examples:\n  sower schema > sower.schema.json\n  sower schema --rhai > sower.d.rhai"
    )]
    Schema {
        /// Print the definitions for scripts instead
        #[arg(long)]
        rhai: bool,
    },
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(sower completions bash)")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

/// Offers the built-ins wherever a variant goes. Only for completions: it would refuse paths.
pub fn with_variant_names(command: clap::Command) -> clap::Command {
    command.mut_subcommands(|command| {
        command.mut_args(|arg| match arg.get_id().as_str() {
            "variant" | "from" => {
                arg.value_parser(PossibleValuesParser::new(Variant::builtin_ids()))
            }
            _ => arg,
        })
    })
}
