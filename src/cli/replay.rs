//! `sower replay`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use clap::builder::PossibleValue;
use clap::{ArgGroup, Args, ValueEnum};
use encoding_rs::Encoding;

use super::args::SearchArgs;
use super::failure::{Done, Failure};
use super::full_screen::{self, LookArgs};
use super::{output, progress, resume};
use crate::host::{System, records};
use crate::record::{Format, Reader, Record};
use crate::render::{Picture, svg, wrap};
use crate::review;
use crate::search::Limits;
use crate::support::english::{counted, thousands};
use crate::support::printable;

#[derive(Args)]
#[command(group(ArgGroup::new("view").args(["each", "step", "to", "svg", "json"])))]
#[command(mut_arg("time", |it| it.help("Review each position for this time [default: 150ms, with no other limit]")))]
pub struct ReplayArgs {
    /// Saved games, OGN, PlayOK or PlayStrategy records, or a Bao transcript; `-` reads standard input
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

impl ValueEnum for Format {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()).help(match self {
            Self::Sower => "Sower's saved games, for any variant",
            Self::Ogn => "Oware Game Notation",
            Self::PlayOk => "PlayOK's Togyzkumalak records",
        }))
    }
}

fn encoding(name: &str) -> Result<&'static Encoding, String> {
    Encoding::for_label_no_replacement(name.as_bytes())
        .ok_or_else(|| "write a name such as utf-8, windows-1251 or latin1".to_owned())
}

pub fn run(args: &ReplayArgs, out: &mut dyn Write) -> Done {
    let refuse = |cause: String| Failure::in_file(&args.file, cause);
    let warn = |note: String| output::warn(printable::line(&refuse(note).to_string()));
    let mut reader = match args.file == Path::new("-") {
        true => Reader::new(io::stdin(), args.encoding, &System),
        false => {
            records::open(&args.file, args.encoding).map_err(|error| refuse(error.to_string()))?
        }
    };
    let skipped = (1..args.game.unwrap_or(1)).take_while(|_| reader.skip_game()).count();
    let (mut games, mut failed) = (0, 0);
    while let Some(read) = reader.next() {
        games += 1;
        if let Some(what) = args.holds_one_game().filter(|_| args.game.is_none())
            && reader.skip_game()
        {
            return Err(refuse(format!(
                "it has several games, and {what}; choose with `--game N`"
            )));
        }
        let number = skipped + games;
        let shown = match read {
            Ok(record) => {
                for note in &record.notes {
                    out.flush()?;
                    warn(format!("game {number}: {note}"));
                }
                args.show(record, number, games - failed == 1, out)
            }
            Err(error) => Err(Failure::Refused(error.to_string())),
        };
        if let Err(Failure::Refused(cause)) = shown {
            failed += 1;
            out.flush()?;
            output::error(refuse(format!("game {number}, {cause}")));
        } else {
            shown?;
        }
        if args.game.is_some() {
            break;
        }
    }
    if let Some(doubt) = reader.doubt() {
        out.flush()?;
        warn(format!("{doubt}; `--encoding` names another"));
    }
    reader.check_reached(skipped + 1).map_err(refuse)?;
    match (games, failed) {
        (_, 0) => Ok(()),
        (1, _) => Err(Failure::Reported),
        _ => Err(refuse(format!("{} of {} games failed", thousands(failed), thousands(games)))),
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

    fn show(&self, mut record: Record, number: usize, is_first: bool, out: &mut dyn Write) -> Done {
        if self.is_on_screen() {
            // A tag that cannot be read is no reason not to look at the game.
            let limits =
                resume::limits(&record, &self.search).unwrap_or_else(|_| self.search.limits());
            return full_screen::view(
                record,
                [limits, self.search.limits()],
                self.annotate,
                &self.look,
            );
        }
        if self.annotate {
            annotate(&mut record, &review::limits(self.search.limits()))?;
        }
        let gap = if is_first { "" } else { "\n" };
        if self.json {
            serde_json::to_writer(&mut *out, &record.to_json()).map_err(io::Error::from)?;
            writeln!(out)?;
        } else if self.svg {
            for piece in svg::sheet(&record.game, &record.names)? {
                write!(out, "{}", piece?)?;
            }
        } else if self.each || self.step {
            writeln!(out, "{gap}{}\n", heading(&record, number))?;
            write_each_move(&record, out)?;
        } else if let Some(to) = self.to {
            write!(out, "{gap}{}", record.write(to).map_err(Failure::Refused)?)?;
        } else if self.annotate {
            let as_it_came = record.format.and_then(|format| record.write(format).ok());
            write!(out, "{gap}{}", as_it_came.unwrap_or_else(|| record.to_text()))?;
        } else {
            writeln!(out, "{} {}", heading(&record, number), record.verdict())?;
        }
        Ok(())
    }
}

fn annotate(record: &mut Record, limits: &Limits) -> Done {
    let (game, examined, mut moves) = (&record.game, AtomicU64::new(0), Vec::new());
    let update = |bar: &indicatif::ProgressBar| {
        bar.set_length(game.moves_played() as u64);
        bar.set_position(examined.load(Relaxed));
    };
    progress::while_running(update, || {
        review::examine(game, &record.names, limits, |reviewed| {
            moves.push(reviewed);
            examined.fetch_add(1, Relaxed);
        })
    })?;
    let worst = review::worst(&review::losses(&moves));
    for lapse in worst.into_iter().flat_map(|index| &moves[index].lapse) {
        // A record that is annotated again does not say it all twice.
        if !record.comments_after(lapse.index + 1).contains(&lapse.remark()) {
            record.comment(lapse.index + 1, &lapse.remark());
            for (which, line) in lapse.lines() {
                record.comment(lapse.index + 1, &format!("{which}: {line}"));
            }
        }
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

fn write_each_move(record: &Record, out: &mut dyn Write) -> Done {
    let mut game = record.game.for_replay(0);
    let mut moves = record.game.move_names(0).zip(record.game.move_numbers());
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
