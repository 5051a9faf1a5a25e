//! The board beside the rules: a game that follows each edit, and positions set up by hand.

use std::mem::take;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Context, Failure, GivenGame, drawn, problems};
use crate::engine::{Stage, Storage};
use crate::game::Error;
use crate::notation::position;
use crate::page::{about, view};
use crate::render::Audience;
use crate::rules::{Player, limits};
use crate::script::Script;
use crate::support::platform::Platform;

/// All that is set up by clicking.
#[derive(Deserialize, Serialize)]
pub struct Counts {
    pits: Vec<u16>,
    scores: Vec<i32>,
    reserves: Vec<u16>,
    mover: usize,
}

/// As much of `game` as its rules still allow, with why the rest is left out, and those rules.
pub fn follow(mut game: GivenGame, context: &Context) -> Result<Value, Failure> {
    let (mut options, moves) = (take(&mut game.rules.options), take(&mut game.moves));
    let written = game.rules.load(context)?;
    options.retain(|name, choice| {
        written.options().iter().any(|it| it.name == *name && it.choices.contains(choice))
    });
    game.rules.options = options;
    let variant = game.rules.load(context)?;
    let (mut left_out, mut faults) = (None, Vec::new());
    if let Some(Err(error)) = game.start.as_ref().map(|start| variant.muted().start_from(start)) {
        left_out = Some(format!("The position that was set up no longer fits: {error}."));
        game.start = None;
    }
    let folder = game.rules.folder(context);
    let paths: Vec<_> = variant.rules().paths.iter().flat_map(|it| folder.identity(it)).collect();
    let paths: Vec<_> = paths.iter().map(|path| path.to_string_lossy()).collect();

    let mut sitting = game.clone().sit(context)?;
    for (index, name) in
        moves.iter().enumerate().take(if left_out.is_some() { 0 } else { usize::MAX })
    {
        match sitting.session.play(name) {
            Ok(report) => sitting.reports.push(report),
            Err(error) => {
                let cause = match error {
                    Error::Script(problem) => {
                        faults.push(*problem);
                        "the script fails".to_owned()
                    }
                    other => other.to_string(),
                };
                left_out =
                    Some(format!("Move {}, `{name}`, cannot be played: {cause}.", index + 1));
                break;
            }
        }
    }
    let warnings = variant.script().into_iter().flat_map(Script::warnings);
    Ok(json!({
        "about": about::game(&variant, Audience::Authors),
        "paths": paths,
        "problems": problems(faults.iter().chain(warnings)),
        "view": view::of(&sitting, 0),
        "left_out": left_out,
    }))
}

/// The position after `game`, with `counts` in place of its own. It is drawn as it is given, even
/// if it could not be played on from.
pub fn set_up(
    game: GivenGame,
    counts: Option<Counts>,
    context: &Context,
) -> Result<Value, Failure> {
    let sitting = game.sit(context)?;
    let (game, rules) = (sitting.session.game(), sitting.session.game().rules());
    // A position in mid-move, or at the end, has more to it than counts.
    let mut settled = game.positions(0).filter(|it| it.stage == Stage::Choosing).last();
    let base = *settled.get_or_insert(*game.start());
    let counts = counts.unwrap_or_else(|| Counts {
        pits: rules.geometry().pits().map(|pit| base.pits.get(pit) as u16).collect(),
        scores: rules.seats().map(|player| base.score(player)).collect(),
        reserves: rules.seats().map(|player| base.side(player).reserve).collect(),
        mover: base.mover().index(),
    });

    let (mut new, most) = (base, limits::SEEDS as i32);
    for (pit, &seeds) in rules.geometry().pits().zip(&counts.pits) {
        new.pits.set(pit, u32::from(seeds).min(limits::SEEDS));
    }
    for ((player, &score), &reserve) in rules.seats().zip(&counts.scores).zip(&counts.reserves) {
        let side = new.side_mut(player);
        (side.score, side.reserve) = (score.clamp(-most, most), reserve);
    }
    new.mover = Player::at(counts.mover % rules.players());
    new.stage = Stage::Choosing;
    if new != base {
        (new.is_opening, new.may_swap) = (false, false);
    }
    let text = position::write_after_setup(rules, &new, game.variant().start_seeded(0)?.state());
    let mut answer = drawn(game.variant(), &new);
    answer["fault"] = match game.variant().start_from(&text) {
        Err(Error::Position { cause, .. }) => json!(format!("This cannot be played: {cause}.")),
        Err(other) => return Err(other.into()),
        Ok(_) => Value::Null,
    };
    (answer["counts"], answer["position"]) = (json!(counts), text.into());
    Ok(answer)
}
