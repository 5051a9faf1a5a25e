//! Learns a small Kalah by self-play, with moves as numbers, and asks the solver how it did.
//!
//! `cargo run --no-default-features --example learn`

use std::collections::HashMap;

use sower::{Error, Game, Limits, Overrides, Variant};

const EPISODES: usize = 5_000;

/// The pits, the scores and the player to move.
type Observation = (Vec<Vec<u32>>, Vec<i32>, Option<usize>);

/// For each position, what each move id is worth to the first player.
type Values = HashMap<Observation, Vec<i32>>;

fn main() -> Result<(), Error> {
    let small = Overrides::new().set("board.pits=3").set("board.seeds=2");
    let start = Variant::builtin("kalah")?.with_overrides(&small)?.start()?;
    let (mut values, mut random) = (Values::new(), fastrand::Rng::with_seed(1));

    for _ in 0..EPISODES {
        let (mut game, mut steps) = (start.clone(), Vec::new());
        while let Some(id) = random.choice(game.legal_move_ids()) {
            game.play_id(id)?;
            steps.push(id);
        }
        // Going backwards carries the result all the way to the first move in one episode.
        for id in steps.into_iter().rev() {
            let value = value_of(&game, &values);
            game.undo();
            let unknown = || vec![0; start.variant().move_id_count()];
            values.entry(observe(&game)).or_insert_with(unknown)[id] = value;
        }
    }

    println!("learnt from {} positions: {}", values.len(), value_of(&start, &values));
    println!("proven by the solver: {}", start.solve(&Limits::new())?.value.lower);
    Ok(())
}

fn observe(game: &Game) -> Observation {
    (vec![game.pits(0), game.pits(1)], game.scores(), game.to_move())
}

/// The first player's final lead, if both play the best moves that they know.
fn value_of(game: &Game, values: &Values) -> i32 {
    let Some(mover) = game.to_move() else { return game.scores()[0] - game.scores()[1] };
    let known = &values[&observe(game)];
    let choices = game.legal_move_ids().into_iter().map(|id| known[id]);
    if mover == 0 { choices.max() } else { choices.min() }.unwrap_or(0)
}
