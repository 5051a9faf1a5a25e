//! `sower show`.

use std::io::Write;
use std::mem::ManuallyDrop;

use clap::Args;

use super::args::{StartArgs, miscount};
use super::failure::{Done, Failure};
use super::output;
use crate::game::Game;
use crate::render::narrate::Narrator;
use crate::render::trace::Tracer;
use crate::render::{default_names, svg};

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
    if args.svg {
        return draw(args, out);
    }
    let show = |game: &Game, out: &mut dyn Write| match args.json {
        true => output::json(out, &game.to_json()),
        false => writeln!(out, "{game}\nPosition: {}", game.position()),
    };
    if !args.each && !args.trace {
        // Freeing a script just before the program ends would only delay the prompt.
        return Ok(show(&ManuallyDrop::new(args.start.game()?), out)?);
    }
    let (variant, position) = (args.start.variant.load()?, &args.start.position);
    let names = default_names(variant.rules());
    let narrator = || Narrator { rules: variant.rules(), names: &names };
    let mut game = position.start(&variant, position.seed())?;
    show(&game, out)?;
    position.for_each_move(|name| {
        let chosen = game.find_move(name)?;
        if args.json {
            game.play(name)?;
        } else if args.trace {
            writeln!(out, "\n{} plays {}", names[game.state().mover()], game.name_of(chosen))?;
            let (mut tracer, mut written) = (Tracer::new(narrator(), game.state()), out.flush());
            game.play_watched(name, |event| {
                if let Some(line) = tracer.line(&event).filter(|_| written.is_ok()) {
                    // Flushed, so that a script's `print` shows between the right laps.
                    written = writeln!(out, "  {line}").and_then(|()| out.flush());
                }
            })?;
            written.and_then(|()| writeln!(out))?;
        } else {
            writeln!(out, "\n{}", narrator().narrate(&game.make_reported(chosen)?))?;
        }
        Ok(show(&game, out)?)
    })
}

fn draw(args: &ShowArgs, out: &mut dyn Write) -> Done {
    let game = args.start.game()?;
    let mut names = default_names(game.rules());
    let Some(named) = names.get_mut(..args.names.len()) else {
        return Err(Failure::Usage(miscount(game.variant(), "--names", args.names.len())));
    };
    named.clone_from_slice(&args.names);
    let picture = if args.each { svg::sheet(&game, &names)? } else { svg::position(&game, &names) };
    Ok(write!(out, "{picture}")?)
}
