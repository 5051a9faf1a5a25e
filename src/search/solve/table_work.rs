//! Gives endgame tables their share of a solver's work. Neither they nor the search can be known
//! beforehand to be the quicker way, so they take turns.

use crate::engine::{Fault, Move, Storage};
use crate::game::Game;
use crate::search::alpha_beta::Searcher;
use crate::search::endgames::{Crew, Endgames, Known};
use crate::search::limits::Limits;

/// One depth can take for ever, so the search pauses whenever its work has doubled, from this on.
const FIRST_PAUSE: u64 = 1 << 18;
/// Tables that will hold the root get this many times the search's work. Others get as much.
const SHARE_FOR_A_ROOT: u64 = 64;
/// Where their bounds on the root do not meet, a search seldom ends. With no limit, it gets this.
const NODES_FOR_A_CIRCLE: u64 = 4_000_000;

pub struct TableWork<'a, S: Storage> {
    endgames: Option<Endgames<'a, S>>,
    limits: &'a Limits,
    /// The part of the searchers' nodes that went to the tables.
    nodes: u64,
    moves: Vec<(Move, Known)>,
}

impl<'a, S: Storage> TableWork<'a, S> {
    pub fn new(game: &'a Game, limits: &'a Limits) -> Self {
        let endgames =
            Endgames::new(game, limits, limits.nodes.map_or(f64::MAX, |nodes| nodes as f64));
        Self { endgames: endgames.map(Endgames::with_a_stock), limits, nodes: 0, moves: Vec::new() }
    }

    /// Lets the tables catch up, and hands them to the searchers. Returns the positions searched.
    pub fn keep_pace(&mut self, searchers: &mut [Searcher<'a, S>]) -> u64 {
        let all_nodes =
            |searchers: &[Searcher<'a, S>]| searchers.iter().map(|it| it.budget.nodes).sum::<u64>();
        let (searched, threads) = (all_nodes(searchers) - self.nodes, searchers.len() as u64);
        let Some(endgames) = self.endgames.as_mut().filter(|it| !it.are_finished()) else {
            return searched;
        };
        let share = if endgames.has_root_in_reach() { SHARE_FOR_A_ROOT } else { 1 };
        // A small search that ends soon is spared the tables that lie ahead.
        let due = (searched * share).saturating_sub(self.nodes);
        if due < FIRST_PAUSE / 8 {
            return searched;
        }
        for searcher in searchers.iter_mut() {
            searcher.budget.pause_at = searcher.budget.nodes + due / threads;
        }
        endgames.advance(&crew(searchers));
        (self.nodes, self.moves) = (all_nodes(searchers) - searched, endgames.moves());
        let is_a_circle = self.moves.iter().any(|(_, known)| !known.is_exact());
        for searcher in searchers {
            searcher.endgames = endgames.lookup();
            searcher.budget.resume();
            if is_a_circle && !self.limits.has_limit() {
                searcher.budget.allow_only(NODES_FOR_A_CIRCLE / threads);
            }
        }
        searched
    }

    /// How many more positions each thread may search before the tables' next turn.
    pub fn next_pause(&self, searched: u64) -> u64 {
        if self.is_unfinished() { searched.max(FIRST_PAUSE) } else { u64::MAX }
    }

    fn is_unfinished(&self) -> bool {
        self.endgames.as_ref().is_some_and(|endgames| !endgames.are_finished())
    }

    pub fn spare_memory(&self) -> usize {
        match &self.endgames {
            _ if self.is_unfinished() => self.limits.memory_allowed() / 4,
            Some(endgames) => endgames.spare_memory(self.limits),
            None => self.limits.memory_allowed(),
        }
    }

    /// What is known of this move from the root, or else of the root.
    pub fn known(&self, chosen: Option<Move>) -> Option<Known> {
        let moves = self.moves.iter().filter(|(other, _)| chosen.is_none_or(|it| it == *other));
        moves.map(|&(_, known)| known).reduce(Known::or)
    }

    /// Perfect play from the root, if the tables have it.
    pub fn line(&self, searchers: &mut [Searcher<'a, S>]) -> Result<Option<Vec<String>>, Fault> {
        let line = self.endgames.as_ref().map(|endgames| endgames.line(&crew(searchers)));
        Ok(line.transpose()?.filter(|line| !line.is_empty()))
    }
}

fn crew<'c, 'a, S: Storage>(searchers: &'c mut [Searcher<'a, S>]) -> Crew<'c, 'a> {
    let platform = searchers[0].engine.rules.platform;
    Crew::new(platform, searchers.iter_mut().map(|searcher| &mut searcher.budget))
}
