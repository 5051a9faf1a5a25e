//! Endgame tables, made by retrograde analysis as a search has use for them.
//!
//! A search whose root has few seeds works out the root's own moves, with its history. Any other
//! adds to the tables that lie ahead.

mod builder;
mod crew;
mod graph;
mod group;
mod lookup;
mod numbering;
mod stock;
mod tables;
#[cfg(test)]
mod tests;
mod worth;

use std::sync::Arc;

pub use crew::Crew;
pub use lookup::{Known, Lookup};

use super::evaluation::Evaluation;
use super::limits::Limits;
use crate::engine::{Engine, Fault, History, Move, Stage, State, Storage, Unobserved};
use crate::game::Game;
use crate::notation::moves;
use builder::Builder;
use crew::Stop;
use group::{Group, bytes_for};
use stock::Stock;
use tables::{Index, Tables};

/// About how many moves of a search it takes to work out a root, for each board of its table.
const NODES_A_BOARD: f64 = 30.0;
/// A search seldom comes to a table from a root with more than twice its seeds and this many.
const SEEDS_IN_SIGHT: u32 = 8;
/// Play that goes round in a circle may be this long and more.
const LONGEST_LINE: usize = 1000;

/// One search's tables.
pub struct Endgames<'a, S: Storage> {
    game: &'a Game,
    engine: Engine<'a>,
    root: State<S>,
    history: History,
    /// What the tables of this search alone may take, and what the stock may.
    own_memory: usize,
    stock_memory: usize,
    stock: Option<Arc<Stock<S>>>,
    stock_is_full: bool,
    /// While the root is thought to be in reach.
    builder: Option<Builder<S>>,
    solved: Option<Group<S>>,
}

impl<'a, S: Storage> Endgames<'a, S> {
    /// `None` if the game can have no tables. The root is taken on only if `nodes` should do.
    pub fn new(game: &'a Game, limits: &Limits, nodes: f64) -> Option<Self> {
        let shortcuts = game.variant().engine().shortcuts;
        if limits.depth.is_some() || !game.state().is_open() {
            return None;
        }
        let (engine, root, history) = game.compact::<S>();
        if !shortcuts.has_endgame_tables(engine.rules, &root, history.moves_in_round()) {
            return None;
        }
        let stock = if limits.is_by_the_clock() { Stock::of(game.variant()) } else { None };
        let own_memory = limits.memory_beside(stock.as_ref().map_or(0, |it| it.bytes())) / 4 * 3;
        let mut endgames = Self {
            game,
            engine,
            root,
            history,
            own_memory,
            stock_memory: limits.memory_for_all() / 4 * 3,
            stock,
            stock_is_full: false,
            builder: None,
            solved: None,
        };
        endgames.builder = endgames.begin_root(nodes);
        Some(endgames)
    }

    /// The same, with tables ahead even if no other search will share them.
    pub fn with_a_stock(self) -> Self {
        let stock = self.stock.or_else(|| Stock::new(self.game.variant()).map(Arc::new));
        Self { stock, ..self }
    }

    fn begin_root(&self, nodes: f64) -> Option<Builder<S>> {
        let index = Index::new::<S>(&self.engine, true);
        // No table holds a position in mid-move.
        let boards = index
            .boards(self.engine.rules, &self.root)
            .filter(|_| self.root.stage == Stage::Choosing)?;
        if boards as f64 * NODES_A_BOARD > nodes || bytes_for(2 * boards) > self.own_memory {
            return None;
        }
        let stocked = self.stock.as_ref().map(|stock| stock.tables());
        let stocked = stocked.filter(|tables| !tables.are_for_winning_only);
        let mut builder =
            Builder::new(stocked.unwrap_or_else(|| Arc::new(Tables::new(index, false))));
        builder
            .begin(&self.engine, &self.root, Some(self.history.clone()), self.own_memory)
            .ok()?;
        Some(builder)
    }

    pub fn has_root_in_reach(&self) -> bool {
        self.builder.is_some()
    }

    /// Whether a search of modest depth is likely to come to any table that can be made.
    pub fn are_in_sight(&self) -> bool {
        let reach = |stock: &Arc<Stock<S>>| {
            stock.reach(self.engine.rules.geometry().total, self.stock_memory)
        };
        let seeds = self.root.unscored(self.engine.rules);
        self.has_root_in_reach()
            || self.stock.as_ref().is_some_and(|it| seeds <= 2 * reach(it) + SEEDS_IN_SIGHT)
    }

    pub fn are_finished(&self) -> bool {
        match self.builder {
            Some(_) => self.solved.is_some(),
            None => self.stock.is_none() || self.stock_is_full,
        }
    }

    /// Works on the tables until they are finished, or the crew's budget is spent.
    pub fn advance(&mut self, crew: &Crew<'_, '_>) {
        if let Some(builder) = self.builder.as_mut().filter(|_| self.solved.is_none()) {
            match builder.finish(&self.engine, crew, self.own_memory) {
                Ok(solved) => self.solved = solved,
                Err(Stop::OutOfBudget) => {}
                Err(Stop::OutOfMemory) => self.builder = None,
            }
        }
        if let Some(stock) = self.stock.as_ref().filter(|_| self.builder.is_none()) {
            let extended = stock.extend(self.game.variant(), &self.root, crew, self.stock_memory);
            self.stock_is_full = extended.is_ok();
        }
    }

    /// The memory that is left for the search itself.
    pub fn spare_memory(&self, limits: &Limits) -> usize {
        let own = self.builder.as_ref().map_or(0, Builder::bytes)
            + self.solved.as_ref().map_or(0, Group::bytes);
        limits.memory_beside(self.stock.as_ref().map_or(0, |it| it.bytes())).saturating_sub(own)
    }

    /// The tables that are finished.
    pub fn lookup(&self) -> Lookup {
        let own = self.builder.iter().map(|builder| Arc::clone(&builder.tables));
        Lookup::new(own.chain(self.stock.iter().map(|stock| stock.tables())))
    }

    /// Makes the root's table as for any other position, so that it serves all that follow it.
    /// If the crew's budget ends first, there are only the smaller tables.
    pub fn without_history(&self, crew: &Crew<'_, '_>) -> Lookup {
        let (engine, memory) = (&self.engine, self.own_memory);
        let mut builder = Builder::new(Arc::new(Tables::new(Index::new::<S>(engine, true), false)));
        let begun = builder.begin(engine, &self.root, None, memory);
        drop(begun.and_then(|()| builder.finish(engine, crew, memory)));
        Lookup::new([builder.tables].into_iter())
    }

    /// What is known of each of the root's moves. Empty until the root is worked out.
    pub fn moves(&self) -> Vec<(Move, Known)> {
        let Some((group, builder)) = self.solved.as_ref().zip(self.builder.as_ref()) else {
            return Vec::new();
        };
        let evaluation = Evaluation::new(self.engine, &self.root);
        let worths = group.worths(&self.engine, &builder.tables, &self.root).into_iter();
        worths
            .map(|(chosen, worth)| (chosen, Known::of(&evaluation, &self.root, worth.into())))
            .collect()
    }

    /// A move that keeps the root's value, if that is known exactly.
    pub fn perfect_move(&self) -> Option<Move> {
        let tables = &self.builder.as_ref()?.tables;
        self.solved.as_ref()?.perfect_moves(&self.engine, tables, &self.root)?.first().copied()
    }

    /// Perfect play from the root, as far as it is known and the crew's budget goes.
    pub fn line(&self, crew: &Crew<'_, '_>) -> Result<Vec<String>, Fault> {
        let (engine, mut line) = (&self.engine, Vec::new());
        let Some((first, built)) = self.solved.as_ref().zip(self.builder.as_ref()) else {
            return Ok(line);
        };
        let (mut builder, mut later) = (Builder::new(Arc::clone(&built.tables)), None);
        let (mut state, mut history) = (self.root, self.history.clone());
        while let group = later.as_ref().unwrap_or(first)
            && let Some(moves) = group.perfect_moves(engine, &builder.tables, &state)
        {
            for chosen in moves {
                line.push(moves::name(engine.rules, &state, chosen));
                let mover = state.mover();
                engine.make(&mut state, chosen, &mut Unobserved)?;
                engine.record(&mut state, &mut history, mover, &mut Unobserved);
            }
            if state.stage != Stage::Choosing || line.len() >= LONGEST_LINE {
                break;
            }
            if state.unscored(engine.rules) < group.unscored {
                // A table does not say which of its equal moves make headway.
                drop(later.take());
                let memory = self.own_memory.saturating_sub(first.bytes());
                let begun = builder.begin(engine, &state, Some(history.clone()), memory);
                let Ok(Some(group)) = begun.and_then(|()| builder.finish(engine, crew, memory))
                else {
                    break;
                };
                later = Some(group);
            }
        }
        Ok(line)
    }
}
