//! A set of puzzles, each with what every answer comes to.

use serde_json::{Value, json};

use super::{Context, Failure, GivenGame, GivenRules};
use crate::render::default_names;
use crate::tools::puzzles::{self, Answer, Puzzle, Search};

const COUNT: usize = 6;

/// The same `seed` always gives the same set.
pub fn set(rules: &GivenRules, seed: u32, context: &Context) -> Result<Value, Failure> {
    let variant = rules.load(context)?.muted();
    let mut search = Search::new(&variant, COUNT, seed.into())?;
    while !search.is_done() {
        if context.limits().is_stopped() {
            return Err(Failure::new("the search was stopped"));
        }
        search.step(1)?;
    }
    if let (0, Some(why)) = (search.found(), search.shortfall()) {
        return Err(Failure::new(why));
    }
    let puzzle = |puzzle: &Puzzle| {
        let game = variant.start_from(&puzzle.position)?;
        let answer = |Answer { name, value, line }: &Answer| json!({"move": name, "result": puzzles::result(&game, *value), "line": line});
        Ok(json!({
            "game": GivenGame::of(&game, rules),
            "near": game.to_move(),
            "difficulty": puzzle.difficulty().name(),
            "task": puzzle.task(&game, &default_names(game.rules())),
            "answers": puzzle.answers.iter().map(answer).collect::<Value>(),
        }))
    };
    search.puzzles().iter().map(puzzle).collect()
}
