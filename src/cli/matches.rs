//! `sower match` and `sower tournament`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;

use clap::Args;
use serde_json::Value;

use super::args::{SearchArgs, StartArgs};
use super::failure::{Done, Failure};
use super::{output, progress, seats};
use crate::host::game_log::GameLog;
use crate::host::{bots, interrupt, saves};
use crate::players::Seat;
use crate::support::english::counted;
use crate::support::sharing::locked;
use crate::tools::contest::{Contest, Encounter, Entrant, Results};
use crate::tools::{matches, tournament};

#[derive(Args)]
#[command(mut_arg("games", |games| games.help("The number of games")))]
pub struct MatchArgs {
    #[command(flatten)]
    start: StartArgs,
    /// The player to rate: level-1 to level-8, random, easy, medium, hard, hard:depth=2, exec:COMMAND or uci:COMMAND
    #[arg(value_parser = entrant)]
    a: Entrant,
    /// Their opponent
    #[arg(value_parser = entrant)]
    b: Entrant,
    #[command(flatten)]
    contest: ContestArgs,
}

#[derive(Args)]
pub struct TournamentArgs {
    #[command(flatten)]
    start: StartArgs,
    /// Two or more of level-1 to level-8, random, easy, medium, hard, hard:depth=2, exec:COMMAND or uci:COMMAND
    #[arg(value_name = "PLAYER", required = true, value_parser = entrant)]
    players: Vec<Entrant>,
    #[command(flatten)]
    contest: ContestArgs,
}

#[derive(Args)]
#[command(
    mut_arg("time", |time| time.help("Limit each move to this time [default: 100ms, with no other limit]")),
    mut_arg("threads", |threads| threads.help("The games to play at once [default: one for each core]"))
)]
struct ContestArgs {
    /// The number of games for each pair of players
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    /// The random moves that open each pair of games
    #[arg(long, value_name = "MOVES", default_value_t = 4)]
    opening: u32,
    /// Save every game in this file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Let --save replace a file that is there already
    #[arg(long, requires = "save")]
    force: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    search: SearchArgs,
}

/// How one of the two commands tells of a contest.
struct Telling {
    noun: &'static str,
    progress: fn(&Contest<'_>, &Results) -> String,
    report: fn(&Contest<'_>, &Results) -> Vec<String>,
    json: fn(&Contest<'_>, &Results) -> Value,
}

const MATCH: Telling = Telling {
    noun: "match",
    progress: |_, results| matches::summary(results),
    report: matches::report,
    json: |_, results| matches::to_json(results),
};

const TOURNAMENT: Telling = Telling {
    noun: "tournament",
    progress: |contest, results| {
        format!("{} of {}", results.games(), counted(contest.total_games(), "game"))
    },
    report: tournament::report,
    json: tournament::to_json,
};

fn entrant(text: &str) -> Result<Entrant, String> {
    Ok(Entrant { name: text.to_owned(), seat: seats::seat(text)? })
}

pub fn run(args: &MatchArgs, out: &mut dyn Write) -> Done {
    args.contest.run(&args.start, &Entrant::told_apart([&args.a, &args.b]), &MATCH, out)
}

pub fn run_tournament(args: &TournamentArgs, out: &mut dyn Write) -> Done {
    if args.players.len() < 2 {
        return Err(Failure::Usage("a tournament needs two players or more".into()));
    }
    args.contest.run(&args.start, &Entrant::told_apart(&args.players), &TOURNAMENT, out)
}

impl ContestArgs {
    fn run(
        &self,
        start: &StartArgs,
        entrants: &[Entrant],
        telling: &Telling,
        out: &mut dyn Write,
    ) -> Done {
        let noun = telling.noun;
        if entrants.iter().any(|entrant| entrant.seat == Seat::Human) {
            let advice = "people use `sower play`";
            return Err(Failure::Usage(format!("a {noun} is between programs; {advice}")));
        }
        let (position, seed) = (start.load()?, start.position.seed());
        if position.variant.players() < 2 {
            let cause = format!("a {noun} needs a game for two or more, not a solitaire");
            return Err(Failure::Refused(cause));
        }
        if position.game(seed)?.to_move().is_none() {
            return Err(Failure::Refused(format!("the game is over before the {noun} can start")));
        }
        let log = self.save.as_ref().map(|path| {
            GameLog::new(path, self.force).map_err(|cause| Failure::needs_force(path, cause))
        });
        let contest = Contest {
            variant: &position.variant,
            start: &|seed| position.game(seed),
            entrants,
            bots: bots::agent,
            games: self.games,
            opening_moves: self.opening,
            limits: self.search.limits().stopped_by(interrupt::flag()),
            seed,
        };

        let (results, ending) = self.play(&contest, telling, log.transpose()?);
        // An error is no reason to keep back the games before it.
        if ending.is_ok() || results.games() > 0 {
            match self.json {
                true => output::json(out, &(telling.json)(&contest, &results))?,
                false => writeln!(out, "{}", (telling.report)(&contest, &results).join("\n"))?,
            }
        }
        ending
    }

    /// The games that were finished, and the error that ended play, if one did.
    fn play(
        &self,
        contest: &Contest<'_>,
        telling: &Telling,
        log: Option<GameLog>,
    ) -> (Results, Done) {
        let (results, log) = (Mutex::new(Results::default()), log.map(Mutex::new));
        let unsaved = Mutex::<Option<io::Error>>::default();
        let on_game = |game: Encounter| {
            locked(&results).add(&game);
            let number = game.number;
            if let Some(log) = &log
                && let Some(text) = contest.record(game, saves::dated).map(|it| it.to_text())
                && let Err(cause) = locked(log).add(number, text)
            {
                *locked(&unsaved) = Some(cause);
                interrupt::flag().store(true, Relaxed);
            }
        };
        let update = |bar: &indicatif::ProgressBar| {
            let results = locked(&results);
            bar.set_length(contest.total_games());
            bar.set_position(results.games());
            bar.set_message((telling.progress)(contest, &results));
        };
        let games = contest.total_games().try_into().unwrap_or(usize::MAX);
        let threads = self.search.resources.threads_or_all_cores().min(games);
        let played = progress::while_running(update, || contest.play(threads, &on_game));

        let saved = log.as_ref().map(locked).map_or(Ok(()), |mut log| {
            let closed = locked(&unsaved).take().map_or_else(|| log.close(), Err);
            closed.map_err(|cause| Failure::cannot_write(log.path(), cause))
        });
        (std::mem::take(&mut locked(&results)), played.map_err(Failure::from).and(saved))
    }
}
