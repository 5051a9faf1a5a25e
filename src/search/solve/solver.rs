//! MTD(f): a value is closed in on by yes-or-no tests, "is it at least this?", which are far
//! cheaper than a search for the value itself. Each test's answer is a proven bound.

use super::direct::Direct;
use super::solution::{Bounds, Progress};
use super::table_work::TableWork;
use crate::engine::{Engine, Fault, History, Move, State, Storage, Unobserved};
use crate::game::Game;
use crate::notation::moves;
use crate::search::alpha_beta::{MAX_DEPTH, Searcher, Shared};
use crate::search::budget::{Budget, Halt};
use crate::search::cache::SearchCache;
use crate::search::deepening::{self, Aim, Foresight};
use crate::search::endgames::Known;
use crate::search::evaluation::{Evaluation, SEED, Value, in_seeds, is_outright};
use crate::search::limits::Limits;
use crate::search::threads::race;
use crate::search::transposition::TranspositionTable;

const NODES_FOR_A_GUESS: u64 = 100_000;

/// A position, with the history that its value depends on.
#[derive(Clone)]
pub struct Spot<S: Storage> {
    pub state: State<S>,
    history: History,
    /// The move that led here from the root, if one did.
    from_root: Option<Move>,
    is_root: bool,
}

impl<S: Storage> Spot<S> {
    /// What the tables say of it, to the root's mover.
    fn known(&self, tables: &TableWork<'_, S>) -> Option<Known> {
        (self.is_root || self.from_root.is_some()).then(|| tables.known(self.from_root))?
    }
}

enum Provers<'a, S: Storage> {
    Direct(Direct<'a, S>),
    /// Iterative deepening, which copes with repetition and with any rules.
    Deepening {
        searchers: Vec<Searcher<'a, S>>,
        table: TranspositionTable,
        tables: Box<TableWork<'a, S>>,
    },
}

pub struct Solver<'a, S: Storage> {
    engine: Engine<'a>,
    evaluation: Evaluation<'a>,
    provers: Provers<'a, S>,
    last_depth: u8,
    progress: &'a Progress,
}

impl<'a, S: Storage> Solver<'a, S> {
    /// A solver for the game, whose time starts now, and the game's position.
    pub fn new(game: &'a Game, limits: &'a Limits, progress: &'a Progress) -> (Self, Spot<S>) {
        let (engine, state, history) = game.compact::<S>();
        let (threads, memory) = (limits.threads_allowed(), limits.memory_allowed());
        let budget = Budget::new(&engine, &state, limits, limits.time)
            .shared(threads, Some(&progress.nodes));
        let provers = if limits.depth.is_none() && game.solves_directly() {
            Provers::Direct(Direct::new(engine, &state, &budget, threads, memory))
        } else {
            let searcher =
                |helper| Searcher::new(engine, &state, history.clone(), budget.clone(), helper);
            let searchers = (0..threads).map(searcher).collect();
            Provers::Deepening {
                searchers,
                table: TranspositionTable::starting_small(memory),
                tables: Box::new(TableWork::new(game, limits)),
            }
        };
        let last_depth = limits.depth.unwrap_or(u32::MAX).min(MAX_DEPTH.into()) as u8;
        let evaluation = Evaluation::new(engine, &state);
        let solver = Self { engine, evaluation, provers, last_depth, progress };
        (solver, Spot { state, history, from_root: None, is_root: true })
    }

    /// The endgame tables' estimate of the root.
    pub fn estimate(&self) -> Option<Value> {
        Some(self.tables()?.known(None)?.estimate)
    }

    fn tables(&self) -> Option<&TableWork<'a, S>> {
        match &self.provers {
            Provers::Direct(_) => None,
            Provers::Deepening { tables, .. } => Some(tables),
        }
    }

    /// Bounds on the value of `spot` as they are reported.
    pub fn bounds(&self, lower: Value, upper: Value, spot: &Spot<S>) -> Bounds {
        if lower == upper {
            let value = in_seeds(lower);
            return Bounds { lower: value, upper: value, is_outright: is_outright(lower) };
        }
        let (lower, upper) = self.evaluation.reportable_range(&spot.state, lower, upper);
        Bounds { lower, upper, is_outright: false }
    }

    pub fn nodes(&self) -> u64 {
        match &self.provers {
            Provers::Direct(direct) => direct.nodes(),
            Provers::Deepening { searchers, .. } => {
                searchers.iter().map(|searcher| searcher.budget.nodes).sum()
            }
        }
    }

    /// Where the move leads, unless there is no time left to make it.
    fn after(&mut self, spot: &Spot<S>, chosen: Move) -> Result<Option<Spot<S>>, Fault> {
        let budget = match &mut self.provers {
            Provers::Direct(direct) => direct.budget(),
            Provers::Deepening { searchers, .. } => &mut searchers[0].budget,
        };
        if !budget.has_time_to_report() {
            return Ok(None);
        }
        let mut next =
            Spot { from_root: spot.is_root.then_some(chosen), is_root: false, ..spot.clone() };
        self.engine.make(&mut next.state, chosen, &mut Unobserved)?;
        self.engine.record(&mut next.state, &mut next.history, spot.state.mover(), &mut Unobserved);
        Ok(Some(next))
    }

    /// The tightest bounds on the value of a move from `spot` that the budget allows.
    pub fn narrow_move(
        &mut self,
        spot: &Spot<S>,
        chosen: Move,
        guess: Value,
    ) -> Result<(Value, Value), Fault> {
        match self.after(spot, chosen)? {
            Some(next) => self.narrow(&next, guess, &[]),
            None => Ok(self.evaluation.range(&spot.state)),
        }
    }

    /// The tightest bounds on the value of `spot` that the budget allows.
    pub fn narrow(
        &mut self,
        spot: &Spot<S>,
        mut guess: Value,
        margins: &[i32],
    ) -> Result<(Value, Value), Fault> {
        if !spot.state.is_open() {
            let value = self.evaluation.of_ending(&spot.state);
            return Ok((value, value));
        }
        let (mut lower, mut upper) = self.evaluation.range(&spot.state);
        let guessed_margin = in_seeds(guess);
        guess = self.evaluation.of_margin_to_report(guessed_margin);
        let wide =
            margins.iter().flat_map(|margin| [guessed_margin - margin, guessed_margin + margin]);
        let mut first_goals = wide
            .map(|margin| self.evaluation.of_margin_to_report(margin))
            .collect::<Vec<_>>()
            .into_iter();
        while lower < upper {
            self.progress.subject().1 = Some(self.bounds(lower, upper, spot));
            let goal = first_goals
                .find(|&goal| lower < goal && goal <= upper)
                .unwrap_or(guess.clamp(lower + 1, upper));
            match self.test(spot, goal) {
                Ok(bound) if bound >= goal => lower = bound,
                Ok(bound) => upper = bound,
                Err(Halt::OutOfBudget) => break,
                Err(Halt::Fault(fault)) => return Err(fault),
            }
        }
        let known = self.tables().and_then(|tables| spot.known(tables));
        Ok(known.map_or((lower, upper), |known| (lower.max(known.least), upper.min(known.most))))
    }

    /// A proven bound on the value of `spot`: a lower one if it is `goal` or more, else an upper.
    fn test(&mut self, spot: &Spot<S>, goal: Value) -> Result<Value, Halt> {
        let state = &spot.state;
        if !state.is_open() {
            return Ok(self.evaluation.of_ending(state));
        }
        let is_ours = state.mover() == self.evaluation.player;
        match &mut self.provers {
            Provers::Direct(direct) => {
                let banked = self.evaluation.shift(state);
                let needed = (goal - banked + SEED - 1).div_euclid(SEED);
                let gain = direct.test(state, if is_ours { needed } else { 1 - needed })?;
                Ok(banked + SEED * if is_ours { gain } else { -gain })
            }
            Provers::Deepening { searchers, table, tables } => {
                let (sign, beta) = if is_ours { (1, goal) } else { (-1, 1 - goal) };
                let (mut depth, mut trusts_only_proofs) = (1, false);
                while depth <= u32::from(self.last_depth) {
                    let nodes = tables.keep_pace(searchers);
                    match spot.known(tables) {
                        Some(known) if known.least >= goal => return Ok(known.least),
                        Some(known) if known.most < goal => return Ok(known.most),
                        _ => {}
                    }
                    if searchers[0].budget.has_time_to_spare() {
                        table.grow(self.engine.rules.platform, nodes, tables.spare_memory());
                    }
                    let workers = if nodes < deepening::NODES_WORTH_THREADS {
                        &mut searchers[..1]
                    } else {
                        &mut searchers[..]
                    };
                    let pause = tables.next_pause(nodes);
                    let found = race(self.engine.rules.platform, workers, |searcher, stop| {
                        searcher.history.rewind_to(&spot.history);
                        (searcher.met_horizon, searcher.trusts_only_proofs) =
                            (false, trusts_only_proofs);
                        searcher.budget.pause_at = searcher.budget.nodes.saturating_add(pause);
                        let shared = Shared { table, stop };
                        let score = searcher.search(shared, state, depth as u8, beta - 1, beta)?;
                        Ok((score, searcher.met_horizon))
                    });
                    let paused = workers.iter_mut().map(|it| it.budget.resume()).max();
                    let (score, met_horizon) = match found {
                        Err(Halt::OutOfBudget) if paused == Some(true) => continue,
                        found => found?,
                    };
                    if score.is_proven {
                        return Ok(sign * score.value);
                    }
                    (depth, trusts_only_proofs) = (depth + 1, !met_horizon);
                }
                Err(Halt::OutOfBudget)
            }
        }
    }

    /// Plays on from the root `spot`, whose value is `value`, with moves that keep it.
    pub fn line(&mut self, mut spot: Spot<S>, value: Value) -> Result<Vec<String>, Fault> {
        if let Provers::Deepening { searchers, tables, .. } = &mut self.provers
            && let Some(line) = tables.line(searchers)?
        {
            return Ok(line);
        }
        let mut line = Vec::new();
        while let Some(chosen) = self.move_that_keeps(&spot, value)? {
            line.push(moves::name(self.engine.rules, &spot.state, chosen));
            let Some(next) = self.after(&spot, chosen)? else { break };
            spot = next;
        }
        Ok(line)
    }

    /// A perfect move from `spot`, whose value is `value`, unless play or the budget has ended.
    pub fn move_that_keeps(&mut self, spot: &Spot<S>, value: Value) -> Result<Option<Move>, Fault> {
        let is_ours = spot.state.mover() == self.evaluation.player;
        let mut candidates = moves::in_order(self.engine.rules, &spot.state);
        let known_best = match &self.provers {
            Provers::Direct(direct) => direct.best_move(&spot.state),
            Provers::Deepening { searchers, table, .. } => {
                searchers[0].best_move(table, &spot.state, &spot.history)
            }
        };
        candidates.sort_by_key(|&chosen| Some(chosen) != known_best);
        let last = candidates.pop();
        let goal = if is_ours { value } else { value + 1 };
        for chosen in candidates {
            let Some(next) = self.after(spot, chosen)? else { return Ok(None) };
            match self.test(&next, goal) {
                Ok(bound) if (bound >= goal) == is_ours => return Ok(Some(chosen)),
                Ok(_) => {}
                Err(Halt::OutOfBudget) => return Ok(None),
                Err(Halt::Fault(fault)) => return Err(fault),
            }
        }
        Ok(last)
    }
}

/// What a short search makes of the position.
pub fn guess<S: Storage>(game: &Game, limits: &Limits) -> Result<Value, Fault> {
    let nodes = NODES_FOR_A_GUESS.min(limits.nodes.unwrap_or(u64::MAX) / 10);
    let short = Limits {
        nodes: Some(if game.variant().engine().has_script() { nodes / 100 } else { nodes }),
        time: limits.time.map(|time| time / 10),
        threads: None,
        ..limits.clone()
    };
    let candidates = moves::in_order(game.rules(), game.state());
    let ranking = deepening::rank::<S>(
        game,
        &candidates,
        &short,
        Aim::BestMove,
        &mut SearchCache::default(),
        &Foresight::default(),
    )?;
    Ok(ranking.moves.first().map_or(0, |best| best.value))
}
