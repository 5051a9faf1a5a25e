//! Moves, ranked by the endgame tables.

use std::cmp::Reverse;

use super::analysis::{Analysis, RankedMove};
use super::budget::Budget;
use super::deepening::{Aim, Foresight, Ranking, Scored};
use super::endgames::{Crew, Endgames, Lookup};
use super::evaluation::Evaluation;
use super::limits::Limits;
use crate::engine::{Fault, Storage, Unobserved, in_smallest_storage};
use crate::game::{Error, Game};
use crate::notation::moves;

impl Game {
    /// Whether `limits` should be enough to make the position's own table.
    pub(crate) fn is_in_reach_of_tables(&self, limits: &Limits) -> bool {
        in_smallest_storage!(self.variant().engine(), self.state(), S => holding::<S>(self, limits).is_some())
    }

    /// The moves of each of `later`, the best first, from one set of tables: those of this position,
    /// from which they all follow. A position has none unless the tables' bounds meet for all.
    ///
    /// The values are not proven, since a way back to the position may change them.
    pub(crate) fn survey(
        &self,
        later: &[Self],
        limits: &Limits,
    ) -> Result<Vec<Vec<RankedMove>>, Error> {
        Ok(
            in_smallest_storage!(self.variant().engine(), self.state(), S => survey::<S>(self, later, limits)?),
        )
    }
}

/// Tables that will hold the position itself.
fn holding<'a, S: Storage>(game: &'a Game, limits: &Limits) -> Option<Endgames<'a, S>> {
    Endgames::new(game, limits, limits.affordable_nodes()).filter(Endgames::has_root_in_reach)
}

fn survey<S: Storage>(
    game: &Game,
    later: &[Game],
    limits: &Limits,
) -> Result<Vec<Vec<RankedMove>>, Fault> {
    let mut budget = Budget::new(&game.variant().engine(), game.state(), limits, limits.time);
    let crew = Crew::new(game.variant().platform(), [&mut budget]);
    let tables = holding::<S>(game, limits).map(|it| it.without_history(&crew)).unwrap_or_default();
    later.iter().map(|game| Ok(Analysis::of(game, look_up::<S>(game, &tables)?).moves)).collect()
}

fn look_up<S: Storage>(game: &Game, tables: &Lookup) -> Result<Ranking, Fault> {
    let (engine, root, _) = game.compact::<S>();
    let (evaluation, mut ranking) = (Evaluation::new(engine, &root), Ranking::default());
    for chosen in moves::in_order(game.rules(), game.state()) {
        let mut next = root;
        engine.make(&mut next, chosen, &mut Unobserved)?;
        let sign = if next.mover() == root.mover() { 1 } else { -1 };
        let value = match tables.known(&engine, &evaluation, &next) {
            _ if !next.is_open() => evaluation.of_ending(&next),
            Some(known) if known.is_exact() => sign * known.least,
            _ => return Ok(Ranking::default()),
        };
        ranking.moves.push(Scored { chosen, value, is_exact: true });
    }
    ranking.moves.sort_by_key(|scored| Reverse(scored.value));
    Ok(ranking)
}

/// Spends up to `limits` on the tables. The ranking has no moves unless they settle the aim.
pub fn rank<S: Storage>(
    game: &Game,
    endgames: &mut Endgames<'_, S>,
    limits: &Limits,
    aim: Aim,
) -> Result<(Ranking, Foresight), Fault> {
    let (engine, threads) = (game.variant().engine(), limits.threads_allowed());
    let budget = Budget::new(&engine, game.state(), limits, limits.time).shared(threads, None);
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
