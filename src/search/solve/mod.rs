//! Exact values under perfect play, or the bounds that could be proven in the time.

mod direct;
mod endgame;
mod knowledge;
mod node;
mod ordering;
mod prover;
mod solution;
mod solver;
mod table_work;

pub use solution::{Bounds, Progress, Solution, SolvedMove};

use super::deepening::{Aim, Ranking, Scored};
use super::evaluation::{Value, in_seeds};
use super::limits::Limits;
use super::threads::on_a_large_stack;
use crate::engine::{Fault, Move, Storage, in_smallest_storage};
use crate::game::{Error, Game};
use crate::notation::moves;
use solver::Solver;

/// Tests this many seeds off the guess are cheap, and give bounds to show if time runs out.
const FIRST_MARGINS: [i32; 1] = [28];

impl Game {
    /// Solves the position. With no time, depth or node limit it runs until it has the answer, or
    /// gives up after a while if endgame tables show that best play may go round in a circle.
    ///
    /// # Errors
    /// If a script fails.
    pub fn solve(&self, limits: &Limits) -> Result<Solution, Error> {
        self.solve_watched(limits, false, &Progress::default())
    }

    /// Solves like [`Game::solve`], and finds the value of every move as well.
    ///
    /// # Errors
    /// If a script fails.
    pub fn solve_all(&self, limits: &Limits) -> Result<Solution, Error> {
        self.solve_watched(limits, true, &Progress::default())
    }

    pub(super) fn solves_directly(&self) -> bool {
        let shortcuts = self.variant().engine().shortcuts;
        shortcuts.solves_directly(self.rules(), self.state(), self.moves_in_round())
    }

    #[doc(hidden)]
    pub fn solve_watched(
        &self,
        limits: &Limits,
        every_move: bool,
        progress: &Progress,
    ) -> Result<Solution, Error> {
        Ok(on_a_large_stack(
            self.variant().platform(),
            || in_smallest_storage!(self.variant().engine(), self.state(), S => solve::<S>(self, limits, every_move, progress)),
        )?)
    }
}

fn solve<S: Storage>(
    game: &Game,
    limits: &Limits,
    every_move: bool,
    progress: &Progress,
) -> Result<Solution, Fault> {
    let (mut solver, root) = Solver::<S>::new(game, limits, progress);
    let guess = solver::guess::<S>(game, limits)?;
    let (lower, upper) = solver.narrow(&root, guess, &FIRST_MARGINS)?;
    let line = if lower == upper { solver.line(root.clone(), lower)? } else { Vec::new() };

    let mut solved = Vec::new();
    for chosen in moves::in_order(game.rules(), &root.state).into_iter().filter(|_| every_move) {
        let name = game.name_of(chosen);
        *progress.subject() = (Some(name.clone()), None);
        let (least, most) = solver.narrow_move(&root, chosen, upper.min(guess))?;
        solved.push((name, (least, most.min(upper))));
    }
    solved.sort_by_key(|&(_, bounds)| std::cmp::Reverse(bounds));
    let report = |(lower, upper): (Value, Value)| solver.bounds(lower, upper, &root);
    let moves = solved
        .into_iter()
        .map(|(name, bounds)| SolvedMove { name, value: report(bounds) })
        .collect();
    let estimate =
        solver.estimate().filter(|_| lower < upper).map(|it| in_seeds(it.clamp(lower, upper)));
    Ok(Solution { value: report((lower, upper)), estimate, line, moves, nodes: solver.nodes() })
}

/// The direct solver's ranking, if half of `limits` is enough to get one. Otherwise it has no moves.
pub(super) fn rank_if_in_reach<S: Storage>(
    game: &Game,
    candidates: &[Move],
    limits: &Limits,
    aim: Aim,
) -> Result<Ranking, Fault> {
    let (half, engine) = (limits.part(2), game.variant().engine());
    if candidates.is_empty()
        || limits.depth.is_some()
        || direct::likely_nodes(&engine, game.state()) > half.affordable_nodes()
    {
        return Ok(Ranking::default());
    }
    on_a_large_stack(game.variant().platform(), || rank::<S>(game, candidates, &half, aim))
}

fn rank<S: Storage>(
    game: &Game,
    candidates: &[Move],
    limits: &Limits,
    aim: Aim,
) -> Result<Ranking, Fault> {
    let progress = Progress::default();
    let (mut solver, root) = Solver::<S>::new(game, limits, &progress);
    let mut ranking = Ranking::default();
    let (value, upper) = solver.narrow(&root, solver::guess::<S>(game, limits)?, &[])?;
    if value == upper && aim == Aim::BestMove {
        let best = solver.move_that_keeps(&root, value)?;
        ranking.line.extend(best.map(|chosen| game.name_of(chosen)));
        ranking.moves.extend(best.map(|chosen| Scored { chosen, value, is_exact: true }));
    } else if value == upper {
        ranking.line = solver.line(root.clone(), value)?;
        for &chosen in candidates {
            let (value, upper) = solver.narrow_move(&root, chosen, value)?;
            ranking.moves.push(Scored { chosen, value, is_exact: value == upper });
        }
        let starts_line = |chosen| ranking.line.first() == Some(&game.name_of(chosen));
        ranking.moves.sort_by_key(|scored| (-scored.value, !starts_line(scored.chosen)));
        if ranking.line.is_empty() || ranking.moves.iter().any(|scored| !scored.is_exact) {
            ranking.moves.clear();
        }
    }
    Ok(Ranking { depth: ranking.line.len().max(1) as u32, nodes: solver.nodes(), ..ranking })
}
