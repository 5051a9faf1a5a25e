//! `sower bench`.

use std::io::Write;
use std::time::Instant;

use clap::Args;
use serde_json::json;

use super::args::StartArgs;
use super::failure::Done;
use super::output;
use crate::support::english::{counted, thousands};

#[derive(Args)]
pub struct BenchArgs {
    #[command(flatten)]
    start: StartArgs,
    /// The number of games
    #[arg(long, value_name = "N", default_value_t = 1000)]
    games: u64,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &BenchArgs, out: &mut dyn Write) -> Done {
    let game = args.start.game()?;
    let started = Instant::now();
    let moves = game.random_playouts(args.games, args.start.position.seed())?;
    let seconds = started.elapsed().as_secs_f64();
    if args.json {
        return Ok(output::json(
            out,
            &json!({"games": args.games, "moves": moves, "seconds": seconds}),
        )?);
    }
    let (games, rate) =
        (counted(thousands(args.games), "game"), thousands((moves as f64 / seconds) as u64));
    Ok(writeln!(
        out,
        "{games}, {} in {seconds:.3} s: {rate} moves a second",
        counted(thousands(moves), "move")
    )?)
}
