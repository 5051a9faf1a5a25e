//! `sower perft`.

use std::io::Write;

use super::args::StartArgs;
use super::failure::Done;

/// Prints the count below each first move, then the total.
pub fn run(start: &StartArgs, depth: u8, out: &mut dyn Write) -> Done {
    let mut game = start.game()?;
    let Some(rest) = depth.checked_sub(1) else { return Ok(writeln!(out, "1")?) };
    let mut total = 0;
    for name in game.legal_moves() {
        game.play(&name)?;
        let count = game.perft(rest.into())?;
        game.undo();
        writeln!(out, "{name}: {count}")?;
        out.flush()?;
        total += count;
    }
    Ok(writeln!(out, "{total}")?)
}
