//! The value of every legal move, exact where the end is in reach.

use std::sync::Arc;

use serde_json::{Value, json};

use super::budget::Budget;
use super::cache::SearchCache;
use super::deepening::{self, Aim, Foresight, Ranking, Scored};
use super::endgames::{Crew, Endgames};
use super::limits::Limits;
use super::patterns::{Patterns, Practice};
use super::{evaluation, solve};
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
        let ranking = rank(self, &in_order, limits, aim, cache)?;
        let ranked = ranking.moves.iter().map(|scored| RankedMove {
            name: self.name_of(scored.chosen),
            value: evaluation::in_seeds(scored.value),
            is_exact: scored.is_exact,
            is_outright: scored.is_exact && evaluation::is_outright(scored.value),
        });
        Ok(Analysis {
            moves: ranked.collect(),
            line: ranking.line,
            depth: ranking.depth,
            nodes: ranking.nodes,
        })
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
    let (started, mut memory) = (platform.now(), limits.memory_allowed());
    let spare = limits.with_own_memory(memory.saturating_sub(cache.bytes()));
    let (mut solved, mut foresight) = (Ranking::default(), Foresight::default());
    if game.solves_directly() {
        solved = solve::rank_if_in_reach::<S>(game, candidates, &spare, aim)?;
    } else if let Some(mut endgames) =
        Endgames::<S>::new(game, limits, limits.part(2).affordable_nodes())
    {
        if endgames.has_root_in_reach() {
            solved = rank_if_brief::<S>(game, candidates, &spare)?;
        }
        if solved.moves.is_empty() {
            let spent = solved.nodes;
            (solved, foresight) = rank_by_tables(game, &mut endgames, limits, aim)?;
            solved.nodes += spent;
        }
        memory = endgames.spare_memory(limits);
    }
    if !solved.moves.is_empty() {
        return Ok(solved);
    }
    if S::IS_PLAIN && limits.is_by_the_clock() {
        foresight.patterns = practise(game, &limits.part(4));
    }
    let rest = Limits {
        time: limits.time.map(|time| time.saturating_sub(platform.now() - started)),
        nodes: limits.nodes.map(|nodes| nodes.saturating_sub(solved.nodes)),
        ..limits.with_own_memory(memory)
    };
    let ranking = deepening::rank::<S>(game, candidates, &rest, aim, cache, &foresight)?;
    Ok(Ranking { nodes: ranking.nodes + solved.nodes, ..ranking })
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

/// Spends part of `limits` on the tables. The ranking has no moves unless they settle the aim.
fn rank_by_tables<S: Storage>(
    game: &Game,
    endgames: &mut Endgames<'_, S>,
    limits: &Limits,
    aim: Aim,
) -> Result<(Ranking, Foresight), Fault> {
    // The tables ahead will serve later moves too, so this one pays less for them.
    let part = limits.part(if endgames.has_root_in_reach() { 2 } else { 4 });
    let (engine, threads) = (game.variant().engine(), limits.threads_allowed());
    let budget = Budget::new(&engine, game.state(), &part, part.time).shared(threads, None);
    let mut budgets = vec![budget; threads];
    let crew = Crew::new(engine.rules.platform, &mut budgets);
    if endgames.are_in_sight() {
        endgames.advance(&crew);
    }
    let foresight =
        Foresight { patterns: None, tables: endgames.lookup(), moves: endgames.moves() };
    let mut ranking = Ranking::default();
    if let Some(best) = endgames.perfect_move() {
        let wanted = match aim {
            Aim::BestMove => vec![best],
            Aim::EveryValue => moves::in_order(game.rules(), game.state()),
        };
        let scored = |chosen| foresight.applied_to(Scored { chosen, value: 0, is_exact: false });
        ranking.moves = wanted.into_iter().map(scored).collect();
        ranking.moves.sort_by_key(|scored| (-scored.value, scored.chosen != best));
        ranking.line = match aim {
            _ if ranking.moves.iter().any(|scored| !scored.is_exact) => Vec::new(),
            Aim::BestMove => vec![game.name_of(best)],
            Aim::EveryValue => endgames.line(&crew)?,
        };
        ranking.moves.retain(|_| !ranking.line.is_empty());
    }
    drop(crew);
    let nodes = budgets.iter().map(|budget| budget.nodes).sum();
    Ok((Ranking { depth: ranking.line.len() as u32, nodes, ..ranking }, foresight))
}
