//! Holds each fast route through the engine, and the solver, against the plain route: wide counts,
//! no table, no shortcut, and every seed watched as it falls.

use crate::engine::{
    History, Large, Medium, Move, Position, Shortcuts, Simple, Small, Storage, Unobserved, Watcher,
};
use crate::game::{Game, Variant};
use crate::search::Limits;
use crate::support::work::{self, Meter};

/// The longest random game, and the largest tree that is searched in full.
const MOST_MOVES: usize = 250;
const MOST_POSITIONS: u64 = 300;
/// About how often each move of the game is made, by all routes; and each move of the tree.
const REPLAYS: u64 = 10;
const SEARCHES: u64 = 12;

/// A fault of sower's own.
#[derive(Debug)]
pub struct Disagreement {
    /// The plain game, up to where the routes part.
    pub game: Box<Game>,
    pub what: String,
}

/// Plays the random game that `seed` gives, as far as no script fails, and solves its ending.
/// Where moves are slow it does less, to keep to about `budget` of [`work`]. Tells whether the
/// solver got as far as a value.
pub fn compare(variant: &Variant, seed: u64, budget: u64) -> Result<bool, Disagreement> {
    let Ok(mut plain) = variant.with_shortcuts(Shortcuts::NONE).start_seeded(seed) else {
        return Ok(false);
    };
    let (mut random, mut steps) = (fastrand::Rng::with_seed(seed), Vec::new());
    let meter = Meter::start();
    while let Some(chosen) = plain.state().legal.random(&mut random)
        && steps.len() < MOST_MOVES
        && plain.make(chosen, &mut Watcher { on_event: &mut |_| {}, wants_drops: true }).is_ok()
        && meter.reading() < budget / 2 / REPLAYS
    {
        work::add(work::MOVE);
        steps.push((chosen, *plain.state()));
    }
    let work_a_move = (meter.reading() / steps.len().max(1) as u64).max(1);
    let positions = MOST_POSITIONS.min(budget / 2 / SEARCHES / work_a_move);
    if crate::engine::USES_EVERY_STORAGE {
        replay::<Simple>(variant, &plain, &steps)?;
        replay::<Small>(variant, &plain, &steps)?;
        replay::<Medium>(variant, &plain, &steps)?;
    }
    replay::<Large>(variant, &plain, &steps)?;

    let round = plain.start().round;
    let last = steps.iter().position(|(_, after)| after.round != round || !after.is_open());
    last.map_or(Ok(false), |last| solve_before(variant, plain.rewound(last), &steps, positions))
}

/// Plays `steps` again in storage `S`: with the tables and without, watched and not.
fn replay<S: Storage>(
    variant: &Variant,
    plain: &Game,
    steps: &[(Move, Position)],
) -> Result<(), Disagreement> {
    let (tabled, stepping) = (variant.fast_engine(), variant.muted_engine());
    if !tabled.fits::<S>(plain.start()) {
        return Ok(());
    }
    for (route, engine, is_watched) in [
        ("with the tables", tabled.lazy(), false),
        ("with the tables, and watched", tabled, true),
        ("without the tables", stepping, false),
    ] {
        let mut state = plain.start().convert::<S>(engine.rules);
        let mut history = History::new(&engine, &state);
        for (made, (chosen, expected)) in steps.iter().enumerate() {
            let mut watcher = Watcher { on_event: &mut |_| {}, wants_drops: false };
            let played = match is_watched {
                true => engine.play(&mut state, &mut history, *chosen, &mut watcher),
                false => engine.play(&mut state, &mut history, *chosen, &mut Unobserved),
            };
            if played.and_then(|_| engine.complete(&mut state)).is_err()
                || state != expected.convert(engine.rules)
            {
                let what =
                    format!("the last move ends otherwise {route}, in room for {} pits", S::PITS);
                return Err(Disagreement { game: Box::new(plain.rewound(made + 1)), what });
            }
        }
    }
    Ok(())
}

/// Goes back from `plain` for as long as its whole tree can be searched, and solves that.
fn solve_before(
    variant: &Variant,
    mut plain: Game,
    steps: &[(Move, Position)],
    most_positions: u64,
) -> Result<bool, Disagreement> {
    let (mut largest, mut back) = (None, 1);
    while let Ok(Some(tree)) = plain.minimax(most_positions) {
        let moves = plain.moves_played();
        largest = Some((plain.clone(), tree));
        if moves == 0 {
            break;
        }
        plain.rewind(moves.saturating_sub(back));
        back *= 2;
    }
    let Some((plain, tree)) = largest else { return Ok(false) };
    let differs = |what: String| Disagreement { game: Box::new(plain.clone()), what };

    let mut fast = Game::new(&variant.muted(), *plain.start());
    for (chosen, _) in &steps[..plain.moves_played()] {
        fast.make(*chosen, &mut Unobserved).map_err(|error| differs(error.to_string()))?;
    }
    // First, since a solver that has missed a repetition might never return.
    if fast.minimax(most_positions).map_err(|fault| differs(fault.to_string()))? != Some(tree) {
        return Err(differs("the moves that follow lead elsewhere by the fast route".to_owned()));
    }
    // The solver tries lines that the plain search cut off, in which a script may fail.
    let limits = Limits::new().nodes(8 * most_positions).memory(1 << 20);
    match fast.solve(&limits).ok().and_then(|solution| solution.value.exact()) {
        Some(value) if value != tree.value => {
            Err(differs(format!("the solver gives {value}, where the value is {}", tree.value)))
        }
        solved => Ok(solved.is_some()),
    }
}
