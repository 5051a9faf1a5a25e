//! `sower show`.

use std::io::Write;
use std::mem::ManuallyDrop;

use clap::Args;

use super::args::{StartArgs, miscount};
use super::failure::{Done, Failure};
use super::output;
use super::start::Start;
use crate::game::Game;
use crate::record::Misread;
use crate::render::narrate::Narrator;
use crate::render::trace::Tracer;
use crate::render::{Audience, default_names, svg};
use crate::tools::why::Why;

#[derive(Args)]
pub struct ShowArgs {
    #[command(flatten)]
    start: StartArgs,
    /// Show the start, and the position after every move
    #[arg(long)]
    each: bool,
    /// As --each, and follow every move lap by lap, with why each capture did or did not apply
    #[arg(long, conflicts_with = "json")]
    trace: bool,
    /// Say why each pit cannot be played, or why the game is over
    #[arg(long, conflicts_with = "svg")]
    why: bool,
    /// Print JSON, an object a line
    #[arg(long)]
    json: bool,
    /// Print a picture; with --each, a sheet of them
    #[arg(long, conflicts_with_all = ["json", "trace"])]
    svg: bool,
    /// The players' names in the picture
    #[arg(long, value_name = "A,B", value_delimiter = ',', requires = "svg")]
    names: Vec<String>,
}

pub fn run(args: &ShowArgs, out: &mut dyn Write) -> Done {
    let (start, seed) = (ManuallyDrop::new(args.start.load()?), args.start.position.seed());
    if args.svg {
        return draw(args, &start, seed, out);
    }
    let show = |game: &Game, out: &mut dyn Write| -> Done {
        let why = args.why.then(|| Why::of(game)).transpose()?;
        if args.json {
            let object = why.map_or_else(|| game.to_json(), |why| why.to_json(game));
            return Ok(output::json(out, &object)?);
        }
        writeln!(out, "{game}\nPosition: {}", game.position())?;
        Ok(why.iter().try_for_each(|why| write!(out, "\n{why}"))?)
    };
    if !args.each && !args.trace {
        // Freeing a script just before the program ends would only delay the prompt.
        return show(&ManuallyDrop::new(final_game(&start, seed)?), out);
    }
    let (variant, names) = (&start.variant, default_names(start.variant.rules()));
    let narrator = || Narrator { rules: variant.rules(), names: &names };
    let mut game = start.begin(seed)?;
    show(&game, out)?;
    for list in &start.lists {
        let mut moves = list.moves();
        while let Some(name) = &moves.next_in(&game).map_err(Misread::into_error)? {
            if args.json {
                game.play(name)?;
            } else if args.trace {
                writeln!(out, "\n{} plays {name}", names[game.state().mover()])?;
                let (mut tracer, mut written) =
                    (Tracer::new(narrator(), game.state()), out.flush());
                game.play_watched(name, |event| {
                    if let Some(line) = tracer.line(&event).filter(|_| written.is_ok()) {
                        // Flushed, so that a script's `print` shows between the right laps.
                        written = writeln!(out, "  {line}").and_then(|()| out.flush());
                    }
                })?;
                written.and_then(|()| writeln!(out))?;
            } else {
                writeln!(
                    out,
                    "\n{}",
                    narrator()
                        .narrate_to(Audience::Authors, &game.make_reported(game.find_move(name)?)?)
                )?;
            }
            show(&game, out)?;
        }
    }
    Ok(())
}

fn final_game(start: &Start, seed: u64) -> Result<Game, Failure> {
    let mut game = start.game(seed)?;
    if start.is_resigned() {
        game.resign();
    }
    Ok(game)
}

fn draw(args: &ShowArgs, start: &Start, seed: u64, out: &mut dyn Write) -> Done {
    let game = final_game(start, seed)?;
    let recorded = start.record.as_ref().map(|record| record.names.clone());
    let names = recorded.filter(|names| names.len() == game.variant().players());
    let mut names = names.unwrap_or_else(|| default_names(game.rules()));
    let Some(named) = names.get_mut(..args.names.len()) else {
        return Err(Failure::Usage(miscount(game.variant(), "--names", args.names.len())));
    };
    named.clone_from_slice(&args.names);
    if !args.each {
        return Ok(write!(out, "{}", svg::position(&game, &names))?);
    }
    svg::sheet(&game, &names)?.try_for_each(|piece| Ok(write!(out, "{}", piece?)?))
}
