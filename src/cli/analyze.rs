//! `sower analyze`.

use std::io::Write;

use clap::Args;
use serde_json::{Value, json};

use super::args::{SearchArgs, StartArgs};
use super::failure::Done;
use super::output::{self, BOLD};
use crate::game::Game;
use crate::render::wrap;
use crate::rules::Goal;
use crate::search::RankedMove;
use crate::support::english::{counted, signed, thousands};

#[derive(Args)]
pub struct AnalyzeArgs {
    #[command(flatten)]
    start: StartArgs,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    search: SearchArgs,
}

pub fn run(args: &AnalyzeArgs, out: &mut dyn Write) -> Done {
    let game = args.start.game()?;
    let analysis = game.analyze(&args.search.limits())?;
    if args.json {
        let report = json!({
            "best": analysis.moves.first().map(|ranked| &ranked.name),
            "line": analysis.line,
            "depth": analysis.depth,
            "nodes": analysis.nodes,
            "moves": moves_as_json(&analysis.moves),
        });
        return Ok(output::json(out, &report)?);
    }
    writeln!(out, "{game}")?;
    if !analysis.moves.is_empty() {
        write_ranking(&game, &analysis.moves, out)?;
        write!(out, "\n{}", wrap(&analysis.line.join(" "), "Best line: "))?;
        writeln!(
            out,
            "Looked {} ahead, at {}.",
            counted(analysis.depth, "move"),
            counted(thousands(analysis.nodes), "position")
        )?;
    }
    Ok(())
}

fn moves_as_json(moves: &[RankedMove]) -> Value {
    moves
        .iter()
        .map(|ranked| json!({"move": ranked.name, "value": ranked.value, "exact": ranked.is_exact}))
        .collect()
}

fn write_ranking(game: &Game, moves: &[RankedMove], out: &mut dyn Write) -> Done {
    let width = moves.iter().map(|ranked| ranked.name.len()).max().unwrap_or(0).max(4);
    writeln!(out, "\n{}", output::styled(BOLD, format!("{:<width$}  Value", "Move")))?;
    for RankedMove { name, value, is_exact } in moves {
        let remark = match (is_exact, game.rules().ending.goal, value.signum()) {
            (false, ..) => "estimate",
            (true, Goal::MostSeeds, _) => "exact",
            (true, _, 1) => "wins",
            (true, _, 0) => "draws",
            (true, ..) => "loses",
        };
        writeln!(out, "{name:<width$}  {:>5}  {remark}", signed(*value))?;
    }
    Ok(())
}
