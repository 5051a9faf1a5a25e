//! The value of every legal move, exact where the end is in reach.

use std::sync::Arc;

use serde_json::{Value, json};

use super::budget::Budget;
use super::cache::SearchCache;
use super::deepening::{self, Aim, Foresight, Ranking};
use super::endgames::Endgames;
use super::limits::Limits;
use super::patterns::{Patterns, Practice};
use super::{by_tables, evaluation, solve};
use crate::engine::{Fault, Move, Storage, in_smallest_storage};
use crate::game::{Error, Game};
use crate::notation::moves;
use crate::rules::Goal;

/// The legal moves of a position, ranked.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// Every legal move, the best first. Empty if the game is over.
    pub moves: Vec<RankedMove>,
    /// The best move and the play that is expected to follow it. If that move's value is exact,
    /// the line goes only as far as it is proven to keep the value.
    pub line: Vec<String>,
    /// How many moves ahead the search looked.
    pub depth: u32,
    /// How many positions it looked at.
    pub nodes: u64,
}

/// A move and what it is worth to the mover.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RankedMove {
    /// The move.
    pub name: String,
    /// The mover's final score less the best of the others', for the present round, and negated
    /// under misère. Where scores do not decide, an exact value is 1, 0 or -1.
    pub value: i32,
    /// Whether the value is proven rather than estimated.
    pub is_exact: bool,
    /// Whether it is a proven win or loss that the scores do not decide. Its value is then 1 or -1,
    /// and no margin, but it outranks every margin.
    pub is_outright: bool,
}

impl Analysis {
    pub(super) fn of(game: &Game, Ranking { moves, line, depth, nodes }: Ranking) -> Self {
        let ranked = moves.iter().map(|scored| RankedMove {
            name: game.name_of(scored.chosen),
            value: evaluation::in_seeds(scored.value),
            is_exact: scored.is_exact,
            is_outright: scored.is_exact && evaluation::is_outright(scored.value),
        });
        Self { moves: ranked.collect(), line, depth, nodes }
    }

    /// The object that `analyze --json` prints.
    #[doc(hidden)]
    pub fn to_json(&self) -> Value {
        let entry = |RankedMove { name, value, is_exact, is_outright }: &RankedMove| json!({"move": name, "value": value, "exact": is_exact, "outright": is_outright});
        json!({
            "best": self.moves.first().map(|ranked| &ranked.name),
            "line": self.line,
            "depth": self.depth,
            "nodes": self.nodes,
            "moves": self.moves.iter().map(entry).collect::<Value>(),
        })
    }
}

impl RankedMove {
    /// A word for what the value is, in `game`.
    #[doc(hidden)]
    pub fn remark(&self, game: &Game) -> &'static str {
        match self.value {
            _ if !self.is_exact => "estimate",
            1 if self.is_outright => "wins",
            _ if self.is_outright => "loses",
            _ if game.rules().ending.goal == Goal::MostSeeds => "exact",
            _ => "draws",
        }
    }
}

impl Game {
    /// Finds the value of every legal move. It returns early once all are exact.
    ///
    /// # Errors
    /// If a script fails.
    pub fn analyze(&self, limits: &Limits) -> Result<Analysis, Error> {
        self.analysis(limits, Aim::EveryValue, &mut SearchCache::default())
    }

    /// Like [`Game::analyze`], but it looks further because only the first move's value counts.
    pub(crate) fn best_line(
        &self,
        limits: &Limits,
        cache: &mut SearchCache,
    ) -> Result<Analysis, Error> {
        self.analysis(limits, Aim::BestMove, cache)
    }

    fn analysis(
        &self,
        limits: &Limits,
        aim: Aim,
        cache: &mut SearchCache,
    ) -> Result<Analysis, Error> {
        let in_order = moves::in_order(self.rules(), self.state());
        Ok(Analysis::of(self, rank(self, &in_order, limits, aim, cache)?))
    }
}

/// Ranks `candidates`: by the solver or by endgame tables if the end is in their reach, else by
/// iterative deepening.
pub fn rank(
    game: &Game,
    candidates: &[Move],
    limits: &Limits,
    aim: Aim,
    cache: &mut SearchCache,
) -> Result<Ranking, Fault> {
    // A repeatable search must not depend on those before it.
    let cache = if limits.is_repeatable() { &mut SearchCache::default() } else { cache };
    let limits = &Limits { time: limits.time_allowed(), ..limits.clone() };
    in_smallest_storage!(game.variant().engine(), game.state(), S => rank_in::<S>(game, candidates, limits, aim, cache))
}

fn rank_in<S: Storage>(
    game: &Game,
    candidates: &[Move],
    limits: &Limits,
    aim: Aim,
    cache: &mut SearchCache,
) -> Result<Ranking, Fault> {
    let platform = game.variant().platform();
    let (started, memory) = (platform.now(), limits.memory_allowed());
    let spare = limits.with_own_memory(memory.saturating_sub(cache.bytes()));
    // The last resort, which gets the time and the nodes that are left.
    let mut search = |spent: u64, memory: usize, mut foresight: Foresight| {
        if S::IS_SIMPLE && limits.is_by_the_clock() {
            foresight.patterns = practise(game, &limits.part(4));
        }
        let rest = Limits {
            time: limits.time.map(|time| time.saturating_sub(platform.now() - started)),
            nodes: limits.nodes.map(|nodes| nodes.saturating_sub(spent)),
            ..limits.with_own_memory(memory)
        };
        let ranking = deepening::rank::<S>(game, candidates, &rest, aim, cache, &foresight)?;
        Ok(Ranking { nodes: ranking.nodes + spent, ..ranking })
    };

    if game.solves_directly() {
        let solved = solve::rank_if_in_reach::<S>(game, candidates, &spare, aim)?;
        if !solved.moves.is_empty() {
            return Ok(solved);
        }
        return search(solved.nodes, memory, Foresight::default());
    }
    let Some(mut endgames) = Endgames::<S>::new(game, limits, limits.part(2).affordable_nodes())
    else {
        return search(0, memory, Foresight::default());
    };
    // The tables ahead will serve later moves too, so this one pays less for them.
    let (brief, part) = match endgames.has_root_in_reach() {
        true => (rank_if_brief::<S>(game, candidates, &spare)?, limits.part(2)),
        false => (Ranking::default(), limits.part(4)),
    };
    if !brief.moves.is_empty() {
        return Ok(brief);
    }
    let (looked_up, foresight) = by_tables::rank(game, &mut endgames, &part, aim)?;
    let nodes = brief.nodes + looked_up.nodes;
    if !looked_up.moves.is_empty() {
        return Ok(Ranking { nodes, ..looked_up });
    }
    let memory = endgames.spare_memory(limits);
    drop(endgames);
    search(nodes, memory, foresight)
}

fn practise(game: &Game, limits: &Limits) -> Option<Arc<Patterns<i16>>> {
    let (variant, practice) = (game.variant(), Practice::of(game.variant()));
    let mut budget = Budget::new(&variant.engine(), game.state(), limits, limits.time);
    Option::as_ref(&practice)?.patterns(variant, &mut budget)
}

/// A game that is nearly over needs no tables. The ranking has no moves unless all are exact.
fn rank_if_brief<S: Storage>(
    game: &Game,
    candidates: &[Move],
    limits: &Limits,
) -> Result<Ranking, Fault> {
    const MOST_NODES: u64 = 1 << 16;
    let part = limits.part(16);
    let brief = Limits { nodes: Some(part.nodes.unwrap_or(u64::MAX).min(MOST_NODES)), ..part };
    let (cache, foresight) = (&mut SearchCache::default(), &Foresight::default());
    let ranking =
        deepening::rank::<S>(game, candidates, &brief, Aim::EveryValue, cache, foresight)?;
    Ok(match ranking.moves.iter().all(|scored| scored.is_exact) {
        true => ranking,
        false => Ranking { nodes: ranking.nodes, ..Ranking::default() },
    })
}
