//! `sower replay`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use clap::{ArgGroup, Args};
use encoding_rs::Encoding;
use serde_json::{Value, json};

use super::args::SearchArgs;
use super::failure::{Done, Failure};
use super::full_screen::{self, LookArgs};
use super::{output, progress};
use crate::record::{Format, Reader, Record};
use crate::render::{Picture, svg, wrap};
use crate::review;
use crate::search::Limits;
use crate::support::english::{counted, thousands};
use crate::support::printable;

#[derive(Args)]
#[command(group(ArgGroup::new("view").args(["each", "step", "to", "svg", "json"])))]
pub struct ReplayArgs {
    /// Saved games, OGN or PlayOK records; `-` reads standard input
    file: PathBuf,
    /// Only this game of the file, counted from 1
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    game: Option<u64>,
    /// Print the board after every move
    #[arg(long)]
    each: bool,
    /// Step through a game on the full screen; when piped, as --each
    #[arg(long)]
    step: bool,
    /// Comment on the moves that lost most, and print the record
    #[arg(long, conflicts_with = "svg")]
    annotate: bool,
    /// Print the games in this format
    #[arg(long, value_name = "FORMAT")]
    to: Option<Format>,
    /// Draw a game as a sheet of diagrams
    #[arg(long)]
    svg: bool,
    /// Print JSON, an object a game
    #[arg(long)]
    json: bool,
    /// The file's encoding, such as windows-1251 [default: told from its bytes]
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    encoding: Option<&'static Encoding>,
    #[command(flatten)]
    look: LookArgs,
    #[command(flatten)]
    search: SearchArgs,
}

fn encoding(name: &str) -> Result<&'static Encoding, String> {
    Encoding::for_label_no_replacement(name.as_bytes())
        .ok_or_else(|| "write a name such as utf-8, windows-1251 or latin1".to_owned())
}

pub const NO_GAME: &str = "there is no game in it; a record has tags such as [Variant \"oware\"]";

pub fn run(args: &ReplayArgs, out: &mut dyn Write) -> Done {
    let refuse = |cause: String| Failure::in_file(&args.file, cause);
    let mut reader = match args.file == Path::new("-") {
        true => Reader::new(io::stdin(), args.encoding),
        false => {
            Reader::open(&args.file, args.encoding).map_err(|error| refuse(error.to_string()))?
        }
    };
    let skipped = (1..args.game.unwrap_or(1)).take_while(|_| reader.skip_game()).count();
    let (mut games, mut flawed) = (0, 0);
    while let Some(read) = reader.next() {
        games += 1;
        if let Some(what) = args.holds_one_game().filter(|_| args.game.is_none())
            && reader.skip_game()
        {
            return Err(refuse(format!(
                "it has several games, and {what}; choose with `--game N`"
            )));
        }
        let (number, format) = (skipped + games, reader.format.unwrap_or(Format::Sower));
        let shown = match read {
            Ok(record) => args.show(record, number, format, games - flawed == 1, out),
            Err(flaw) => Err(Failure::Refused(flaw.to_string())),
        };
        if let Err(Failure::Refused(cause)) = shown {
            flawed += 1;
            out.flush()?;
            output::error(refuse(format!("game {number}, {cause}")));
        } else {
            shown?;
        }
        if args.game.is_some() {
            break;
        }
    }
    match (reader.take_failure(), games, flawed) {
        (Some(error), ..) => Err(refuse(error.to_string())),
        (_, 0, _) if skipped == 0 => Err(refuse(NO_GAME.to_owned())),
        (_, 0, _) => Err(refuse(format!("it has only {}", counted(thousands(skipped), "game")))),
        (_, _, 0) => Ok(()),
        (_, 1, _) => Err(Failure::Reported),
        _ => Err(refuse(format!("{} of {} games failed", thousands(flawed), thousands(games)))),
    }
}

impl ReplayArgs {
    fn is_on_screen(&self) -> bool {
        self.step && full_screen::is_possible()
    }

    /// Why only one game can be shown, if so.
    fn holds_one_game(&self) -> Option<&'static str> {
        match self.to {
            Some(Format::Ogn) => Some("an OGN file holds one"),
            _ if self.svg => Some("a sheet shows one"),
            _ => self.is_on_screen().then_some("the screen shows one"),
        }
    }

    fn show(
        &self,
        mut record: Record,
        number: usize,
        format: Format,
        is_first: bool,
        out: &mut dyn Write,
    ) -> Done {
        let limits = review::limits(self.search.limits());
        if self.is_on_screen() {
            return full_screen::view(record, limits, self.annotate, &self.look);
        }
        if self.annotate {
            annotate(&mut record, &limits)?;
        }
        let gap = if is_first { "" } else { "\n" };
        if self.json {
            output::json(out, &as_json(&record))?;
        } else if self.svg {
            write!(out, "{}", svg::sheet(&record.game, &record.names)?)?;
        } else if self.each || self.step {
            writeln!(out, "{gap}{}\n", heading(&record, number))?;
            write_each_move(&record, out)?;
        } else if let Some(format) = self.to.or(self.annotate.then_some(format)) {
            write!(out, "{gap}{}", record.write(format).map_err(Failure::Refused)?)?;
        } else {
            writeln!(out, "{} {}", heading(&record, number), record.verdict())?;
        }
        Ok(())
    }
}

fn annotate(record: &mut Record, limits: &Limits) -> Done {
    let (game, examined, mut lapses) = (&record.game, AtomicU64::new(0), Vec::new());
    let update = |bar: &indicatif::ProgressBar| {
        bar.set_length(game.moves_played() as u64);
        bar.set_position(examined.load(Relaxed));
    };
    progress::while_running(update, || {
        review::examine(game, limits, |lapse| {
            lapses.extend(lapse);
            examined.fetch_add(1, Relaxed);
        })
    })?;
    for lapse in review::worst(&lapses) {
        record.comment(lapse.index + 1, &lapse.remark());
    }
    Ok(())
}

fn heading(record: &Record, number: usize) -> String {
    format!(
        "Game {number}: {}, {}, {}.",
        record.game.variant().name(),
        record.names.join(" v "),
        counted(record.game.moves_played(), "move")
    )
}

fn as_json(record: &Record) -> Value {
    let mut object = record.game.to_json();
    object["variant"] = json!(record.game.variant().id());
    object["moves"] = json!(record.game.moves());
    object["names"] = json!(record.names);
    object["result"] = json!(record.result());
    object["tags"] = record.tags.iter().collect();
    object["comments"] =
        record.comments.iter().map(|(at, all)| (at.to_string(), json!(all))).collect();
    object
}

fn write_each_move(record: &Record, out: &mut dyn Write) -> Done {
    let mut game = record.game.for_replay(0);
    let mut moves = record.game.moves().into_iter().zip(record.game.move_numbers());
    loop {
        for comment in record.comments_after(game.moves_played()) {
            write!(out, "{}", wrap(&format!("{{{comment}}}"), ""))?;
        }
        write!(out, "{}", Picture::of(&game, &record.names).board())?;
        let Some((name, number)) = moves.next() else { break };
        let report = game.make_reported(game.find_move(&name)?)?;
        let story = printable::line(&record.picture().narrator().narrate(&report));
        write!(out, "\n{}", wrap(&story, &format!("{number}. ")))?;
    }
    Ok(write!(out, "{}", wrap(&record.verdict(), ""))?)
}
