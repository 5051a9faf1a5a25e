//! Iterative deepening: search one move deeper each time, until a limit or a proof.

use std::cmp::Reverse;
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use super::alpha_beta::{MAX_DEPTH, Searcher, Shared};
use super::budget::{Budget, Halt};
use super::cache::{CachedTable, SearchCache};
use super::endgames::{Known, Lookup};
use super::evaluation::{Evaluation, INFINITY, Value};
use super::limits::Limits;
use super::patterns::Patterns;
use super::threads::{on_a_large_stack, race};
use super::transposition::TranspositionTable;
use crate::engine::{Fault, Move, State, Storage, Unobserved};
use crate::game::Game;
use crate::notation::moves;

/// Below this many positions an iteration is over before a thread has started.
pub const NODES_WORTH_THREADS: u64 = 10_000;
/// Any thread has the stack for a search of this depth, even in a build that is not optimised.
const SHALLOW: u8 = 24;
/// With one legal move there is nothing to rank, so its value gets only a moment.
const TIME_FOR_A_FORCED_MOVE: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, PartialEq)]
pub enum Aim {
    BestMove,
    EveryValue,
}

#[derive(Clone, Copy)]
pub struct Scored {
    pub chosen: Move,
    pub value: Value,
    pub is_exact: bool,
}

#[derive(Default)]
pub struct Ranking {
    /// The best first. Under [`Aim::BestMove`], the others' values are only upper bounds.
    pub moves: Vec<Scored>,
    pub line: Vec<String>,
    pub depth: u32,
    pub nodes: u64,
}

/// What was worked out before a search, for it to use.
#[derive(Default)]
pub struct Foresight {
    pub patterns: Option<Arc<Patterns<i16>>>,
    pub tables: Lookup,
    /// Of the root's moves, if it has been worked out.
    pub moves: Vec<(Move, Known)>,
}

impl Foresight {
    /// The move with a value that the tables allow.
    pub fn applied_to(&self, scored: Scored) -> Scored {
        match self.moves.iter().find(|(chosen, _)| *chosen == scored.chosen) {
            Some((_, known)) => Scored {
                value: scored.value.clamp(known.least, known.most),
                is_exact: scored.is_exact || known.is_exact(),
                ..scored
            },
            None => scored,
        }
    }
}

/// Ranks `candidates`, which are legal moves. Among equals the earlier one comes first.
pub fn rank<S: Storage>(
    game: &Game,
    candidates: &[Move],
    limits: &Limits,
    aim: Aim,
    cache: &mut SearchCache,
    foresight: &Foresight,
) -> Result<Ranking, Fault> {
    if candidates.is_empty() {
        return Ok(Ranking::default());
    }
    let is_forced = candidates.len() == 1;
    let time = limits
        .time_allowed()
        .map(|time| if is_forced { time.min(TIME_FOR_A_FORCED_MOVE) } else { time });
    let (engine, root, history) = game.compact::<S>();
    let (threads, memory) = (limits.threads_allowed(), limits.memory_allowed());
    let budget = Budget::new(&engine, &root, limits, time)
        .shared(threads, None)
        .with_a_first_look(candidates.len() as u64);
    let CachedTable { table, age, depth: known_depth, .. } = cache.open(game, memory);
    // A move that there is no time to look at is taken to change nothing.
    let value = Evaluation::new(engine, &root).glance(&root);
    let unknown = |&chosen: &Move| foresight.applied_to(Scored { chosen, value, is_exact: false });
    let mut ranking =
        Ranking { moves: candidates.iter().map(unknown).collect(), ..Ranking::default() };
    let worker = |helper: usize| {
        let mut searcher = Searcher::new(engine, &root, history.clone(), budget.clone(), helper);
        (searcher.age, searcher.endgames) = (*age, foresight.tables.clone());
        searcher.evaluation.patterns.clone_from(&foresight.patterns);
        searcher.is_selective = aim == Aim::BestMove && limits.depth.is_none();
        (searcher, Vec::new())
    };
    let mut workers: Vec<(Searcher<'_, S>, Vec<Scored>)> = (0..threads).map(worker).collect();

    let mut trusts_only_proofs = false;
    // Tells whether to go deeper still.
    let mut deepen = |depths: RangeInclusive<u8>| {
        for depth in depths {
            // The table grows with the search, so that a small search answers at once.
            if budget.has_time_to_spare() {
                table.grow(engine.rules.platform, ranking.nodes / 2, memory);
            }
            // Lazy SMP: every thread searches the same iteration, and they help through the table.
            let active = if ranking.nodes < NODES_WORTH_THREADS { 1 } else { threads };
            let result =
                race(engine.rules.platform, &mut workers[..active], |(searcher, moves), stop| {
                    moves.clone_from(&ranking.moves);
                    (searcher.met_horizon, searcher.trusts_only_proofs) =
                        (false, trusts_only_proofs);
                    let is_proven =
                        iterate(searcher, Shared { table, stop }, &root, moves, depth, aim)?;
                    Ok((moves.clone(), is_proven))
                });
            ranking.nodes = workers.iter().map(|(searcher, _)| searcher.budget.nodes).sum();
            let is_done;
            (ranking.moves, is_done) = match result {
                Ok(finished) => {
                    ranking.depth = depth.into();
                    finished
                }
                Err(Halt::OutOfBudget) => (std::mem::take(&mut workers[0].1), true),
                Err(Halt::Fault(fault)) => return Err(fault),
            };
            if is_done {
                return Ok(false);
            }
            // Down to the last search's depth, it is the table that keeps the horizon out of sight.
            trusts_only_proofs = ranking.depth >= *known_depth
                && workers.iter().all(|(searcher, _)| !searcher.met_horizon);
        }
        Ok(true)
    };
    let last = limits.depth.unwrap_or(u32::MAX).clamp(1, MAX_DEPTH.into()) as u8;
    if deepen(1..=last.min(SHALLOW))? && last > SHALLOW {
        on_a_large_stack(engine.rules.platform, || deepen(SHALLOW + 1..=last))?;
    }
    *known_depth = ranking.depth;
    if !foresight.moves.is_empty() {
        ranking.moves.iter_mut().for_each(|scored| *scored = foresight.applied_to(*scored));
        ranking.moves.sort_by_key(|scored| Reverse(scored.value));
    }
    let mut follow = || best_line(&mut workers[0].0, table, root, &ranking, aim);
    let is_deep = aim == Aim::EveryValue && ranking.depth > SHALLOW.into();
    ranking.line =
        if is_deep { on_a_large_stack(engine.rules.platform, follow) } else { follow() }?;
    ranking.nodes = workers.iter().map(|(searcher, _)| searcher.budget.nodes).sum();
    Ok(ranking)
}

/// Searches every move to `depth`, sorts them, and tells whether the aim is proven.
fn iterate<S: Storage>(
    searcher: &mut Searcher<'_, S>,
    shared: Shared<'_>,
    root: &State<S>,
    moves: &mut [Scored],
    depth: u8,
    aim: Aim,
) -> Result<bool, Halt> {
    let most = searcher.evaluation.range(root).1;
    let (mut alpha, mut all_proven) = (-INFINITY, true);
    let mut deeper = moves.to_vec();
    for (index, scored) in deeper.iter_mut().enumerate() {
        if !scored.is_exact {
            let mut child = *root;
            searcher.make(shared, &mut child, scored.chosen)?;
            // After the first move, a cheap test shows whether one is worth a full search.
            let beta = if alpha == -INFINITY { INFINITY } else { alpha + 1 };
            let mut score =
                searcher.descend(shared, &mut child, root.mover(), depth - 1, alpha, beta)?;
            if score.value >= beta {
                score = searcher.descend(
                    shared,
                    &mut child,
                    root.mover(),
                    depth - 1,
                    alpha,
                    INFINITY,
                )?;
            }
            (scored.value, scored.is_exact) = (score.value, score.is_proven && score.value > alpha);
            all_proven &= score.is_proven;
        }
        if aim == Aim::BestMove && scored.value > alpha {
            alpha = scored.value;
            // Kept at once, so that a better move survives an iteration that is cut short.
            moves[index] = *scored;
            moves[..=index].rotate_right(1);
            if scored.is_exact && alpha >= most {
                return Ok(true);
            }
        } else if aim == Aim::EveryValue && depth == 1 {
            // There is no earlier iteration to fall back on.
            moves[index] = *scored;
            moves[..=index].sort_by_key(|scored| Reverse(scored.value));
        }
    }
    deeper.sort_by_key(|scored| Reverse(scored.value));
    moves.copy_from_slice(&deeper);
    Ok(all_proven)
}

/// Follows the table's best moves from the root: only those that keep an exact value.
fn best_line<S: Storage>(
    searcher: &mut Searcher<'_, S>,
    table: &TranspositionTable,
    mut state: State<S>,
    ranking: &Ranking,
    aim: Aim,
) -> Result<Vec<String>, Fault> {
    let (engine, mut line) = (searcher.engine, Vec::new());
    let (best, depth) = (ranking.moves[0], ranking.depth as u8);
    let length = if best.is_exact { MAX_DEPTH } else { depth.max(1) };
    let mut next = Some(best.chosen);
    while let Some(chosen) = next.filter(|&chosen| state.legal.contains(chosen)) {
        line.push(moves::name(engine.rules, &state, chosen));
        if line.len() == usize::from(length) || !searcher.budget.has_time_to_report() {
            break;
        }
        let mover = state.mover();
        engine.make(&mut state, chosen, &mut Unobserved)?;
        engine.record(&mut state, &mut searcher.history, mover, &mut Unobserved);
        // A player's time is not spent on a line that nobody may read.
        let ahead = if aim == Aim::EveryValue { depth.saturating_sub(line.len() as u8) } else { 0 };
        next = match best.is_exact {
            true => searcher.proven_move(table, &state, best.value, ahead)?,
            false => searcher.best_move(table, &state, &searcher.history),
        };
    }
    Ok(line)
}
