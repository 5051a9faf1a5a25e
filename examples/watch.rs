//! Has the computer play a built-in or a rule file, and tells the game from its events.
//!
//! `cargo run --no-default-features --example watch -- rules/oware.toml`

use std::process::ExitCode;

use sower::{Computer, Error, Event, Game, Level, Limits, Variant};

fn main() -> ExitCode {
    let name = std::env::args().nth(1).unwrap_or_else(|| "ayo".to_owned());
    // Returning the error would print its debug form; displayed, it points at the file and line.
    watch(&name).map_or_else(
        |error| {
            eprintln!("{error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn watch(name: &str) -> Result<(), Error> {
    let variant = Variant::load(name)?;
    let mut game = variant.start()?;
    let (pits, captures) = (game.board(), variant.capture_names());
    draw(&game);

    for ranked in game.analyze(&Limits::new().depth(4))?.moves {
        println!("opening with {} is worth about {}", ranked.name, ranked.value);
    }

    let mut computer = Computer::new(Level::Medium, Limits::new(), 1);
    while let (Some(mover), Some(chosen)) = (game.to_move(), computer.choose(&game)?) {
        println!("player {} plays {chosen}", mover + 1);
        game.play_watched(&chosen, |event| match event {
            Event::Triggered { rule, .. } => println!("  {} applies", captures[rule]),
            Event::Captured { pit, seeds, player: Some(player), .. } => {
                println!("  player {} captures {seeds} from {}", player + 1, pits[pit].label);
            }
            Event::Ended { outcome, .. } => println!("  the end: {}", outcome.reason().name()),
            _ => {}
        })?;
    }
    draw(&game);
    Ok(())
}

/// Lays out any variant's board, as a front end would. `println!("{game}")` draws a fuller one.
fn draw(game: &Game) {
    let variant = game.variant();
    let mut rows = vec![vec![String::new(); variant.columns()]; variant.rows()];
    for pit in game.board() {
        rows[pit.row][pit.column] = format!("{:>3}:{:<3}", pit.label, pit.seeds);
    }
    for row in rows {
        println!("{}", row.concat());
    }
    println!("scores {:?}", game.scores());
}
