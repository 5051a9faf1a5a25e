//! `sower puzzles`.

use std::io::Write;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use clap::Args;

use super::args::{SearchArgs, VariantArgs};
use super::failure::{Done, Failure};
use super::full_screen::{self, LookArgs};
use super::output::{self, BOLD};
use super::{progress, seats};
use crate::game::Variant;
use crate::host::bots;
use crate::players::{Agent, Seat};
use crate::render::{Picture, default_names, wrap};
use crate::support::english::{counted, sentence};
use crate::tools::puzzles::{Exam, Miss, Puzzle, Search, result};

/// A limit of work and not of time, so that a level's mark is the same on every machine.
const NODES_FOR_AN_ANSWER: u64 = 1_000_000;

#[derive(Args)]
#[command(
    mut_arg("time", |it| it.requires("player").help("Give the player this time for each puzzle [default: a million positions, or 5s for a bot]")),
    mut_arg("depth", |it| it.requires("player")),
    mut_arg("nodes", |it| it.requires("player")),
    mut_arg("memory", |it| it.requires("player")),
    mut_arg("no_preview", |it| it.hide(true)),
    mut_arg("threads", |it| it.help("The threads that look for puzzles [default: one for each core]"))
)]
pub struct PuzzlesArgs {
    #[command(flatten)]
    variant: VariantArgs,
    /// The number of puzzles
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u16).range(1..=1000))]
    count: u16,
    /// Which set of puzzles [default: 0, but a new set each time on the full screen]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Examine this player: a computer level, exec:COMMAND or uci:COMMAND
    #[arg(long, value_parser = seats::seat)]
    player: Option<Seat>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    look: LookArgs,
    #[command(flatten)]
    search: SearchArgs,
}

pub fn run(args: &PuzzlesArgs, out: &mut dyn Write) -> Done {
    let variant = args.variant.load()?;
    let agent = args.player.as_ref().and_then(|seat| seat.agent(bots::agent));
    let is_on_screen = agent.is_none() && !args.json && full_screen::is_possible();
    if args.player.is_some() && agent.is_none() && !is_on_screen {
        return Err(Failure::Usage(
            "a person solves puzzles on a terminal, without `--json`".into(),
        ));
    }
    let seed =
        args.seed.unwrap_or_else(|| if is_on_screen { fastrand::u64(..1_000_000) } else { 0 });
    let puzzles = find(args, &variant, seed)?;
    match agent {
        Some(mut agent) => examine(args, &variant, &puzzles, &mut *agent, out),
        None if is_on_screen => {
            let score = full_screen::solve_puzzles(&variant, &puzzles, &args.look)?;
            Ok(writeln!(out, "{score}\n`--seed {seed}` sets the same puzzles again.")?)
        }
        None if args.json => Ok(output::json(out, &puzzles.iter().map(Puzzle::to_json).collect())?),
        None => print(&variant, &puzzles, out),
    }
}

fn find(args: &PuzzlesArgs, variant: &Variant, seed: u64) -> Result<Vec<Puzzle>, Failure> {
    let mut search = Search::new(variant, args.count.into(), seed)?;
    let [found, games] = [0, 0].map(AtomicU64::new);
    let update = |bar: &indicatif::ProgressBar| {
        bar.set_length(args.count.into());
        bar.set_position(found.load(Relaxed));
        bar.set_message(format!("looking for puzzles: {}", counted(games.load(Relaxed), "game")));
    };
    progress::while_running(update, || -> Done {
        while !search.is_done() {
            search.step(args.search.resources.threads_or_all_cores())?;
            found.store(search.found() as u64, Relaxed);
            games.store(search.games_played() as u64, Relaxed);
        }
        Ok(())
    })?;
    match search.shortfall() {
        Some(message) if search.found() == 0 => return Err(Failure::Refused(message)),
        Some(message) => output::warn(message),
        None => {}
    }
    Ok(search.puzzles())
}

fn print(variant: &Variant, puzzles: &[Puzzle], out: &mut dyn Write) -> Done {
    let (names, mut answers) = (default_names(variant.rules()), String::new());
    for (puzzle, number) in puzzles.iter().zip(1..) {
        let game = variant.muted().start_from(&puzzle.position)?;
        let heading = format!("Puzzle {number} ({})", puzzle.difficulty().name());
        writeln!(out, "{}", output::styled(BOLD, heading))?;
        write!(out, "{}", Picture::of(&game, &names).board())?;
        writeln!(out, "{}Position: {}\n", wrap(&puzzle.task(&game, &names), ""), puzzle.position)?;

        let told =
            puzzle.answers.iter().map(|it| format!("{} {}", it.name, result(&game, it.value)));
        let told: Vec<String> = told.collect();
        let (line, others) = (puzzle.best().line.join(" "), told[1..].join("; "));
        answers +=
            &wrap(&format!("Move {}: {line}. Others: {others}.", told[0]), &format!("{number}. "));
    }
    Ok(write!(out, "{}\n{answers}", output::styled(BOLD, "Answers"))?)
}

fn examine(
    args: &PuzzlesArgs,
    variant: &Variant,
    puzzles: &[Puzzle],
    agent: &mut dyn Agent,
    out: &mut dyn Write,
) -> Done {
    let limits = args.search.limits().threads(1);
    let limits = if limits.has_limit() { limits } else { limits.nodes(NODES_FOR_AN_ANSWER) };
    let (mut exam, answered) = (Exam::default(), AtomicU64::new(0));
    let update = |bar: &indicatif::ProgressBar| {
        bar.set_length(puzzles.len() as u64);
        bar.set_position(answered.load(Relaxed));
        bar.set_message("setting the puzzles");
    };
    progress::while_running(update, || {
        puzzles.iter().try_for_each(|puzzle| {
            answered.store(exam.total() as u64, Relaxed);
            exam.set(variant, puzzle, agent, &limits)
        })
    })?;
    if args.json {
        return Ok(output::json(out, &exam.to_json())?);
    }
    for Miss { number, puzzle, played, reason } in &exam.misses {
        let heading = format!("Missed puzzle {number} ({})", puzzle.difficulty().name());
        let forfeit = if played.is_none() { "it forfeited: " } else { "" };
        writeln!(out, "{}: {}", output::styled(BOLD, heading), puzzle.position)?;
        write!(out, "{}", wrap(&sentence(format!("{forfeit}{reason}")), "  "))?;
    }
    Ok(writeln!(out, "Solved {}.", exam.score())?)
}
