//! Alpha-beta search to a fixed depth, which knows whether its answer is proven.
//!
//! A value is always that of the side to move. There are two sides: the searching player, and
//! everyone else. So an extra move simply keeps its sign.

use std::sync::atomic::AtomicBool;

use super::budget::{Budget, Halt};
use super::endgames::Lookup;
use super::evaluation::{Evaluation, INFINITY, SEED, Value};
use super::transposition::{Bound, Entry, PROVEN, TranspositionTable};
use crate::engine::{Engine, Fault, History, Move, State, Storage, Unobserved};
use crate::rules::{Player, Relay};

pub const MAX_DEPTH: u8 = PROVEN - 5;
/// Proofs build on one another through the table, and so can reach further than one search.
const LIMIT_IN_SIGHT: u32 = 4 * MAX_DEPTH as u32;
/// How many moves less deeply a late move is searched at first.
const REDUCTION: u8 = 2;
/// Less than any [`Child::promise`].
const TRIED: Value = Value::MIN;

#[derive(Clone, Copy, Debug)]
pub struct Score {
    pub value: Value,
    /// The value, or the bound that it is if it fell outside the window, rests on no estimate.
    pub is_proven: bool,
}

#[derive(Clone)]
pub struct Searcher<'a, S: Storage> {
    pub engine: Engine<'a>,
    /// Most positions lie at the horizon, where all that matters is whether there is a move.
    lazy_engine: Engine<'a>,
    pub evaluation: Evaluation<'a>,
    pub history: History,
    pub budget: Budget<'a>,
    pub endgames: Lookup,
    /// Some line was cut off by the depth.
    pub met_horizon: bool,
    /// Estimates in the table only order moves, so that they cannot spoil a proof.
    pub trusts_only_proofs: bool,
    /// Depth is only a measure of effort, so unlikely lines may get less of it.
    pub is_selective: bool,
    /// Added to the effort of new entries, so that those of earlier searches give way.
    pub age: u8,
    /// Helper threads try equal moves in other orders, to fill the table ahead of the main one.
    helper: usize,
    /// Empty lists for children, kept so that the search allocates nothing.
    spare: Vec<Vec<Child<S>>>,
}

/// A move is made where its position lies, since a copy just after a change stalls the processor.
#[derive(Clone, Copy)]
struct Child<S: Storage> {
    state: State<S>,
    chosen: Move,
    promise: Value,
}

/// What the threads of one search share.
#[derive(Clone, Copy)]
pub struct Shared<'a> {
    pub table: &'a TranspositionTable,
    pub stop: &'a AtomicBool,
}

impl<'a, S: Storage> Searcher<'a, S> {
    pub fn new(
        engine: Engine<'a>,
        root: &State<S>,
        history: History,
        budget: Budget<'a>,
        helper: usize,
    ) -> Self {
        let evaluation = Evaluation::new(engine, root);
        Self {
            engine,
            lazy_engine: engine.lazy(),
            evaluation,
            history,
            budget,
            endgames: Lookup::default(),
            met_horizon: false,
            trusts_only_proofs: false,
            is_selective: false,
            age: 0,
            helper,
            spare: Vec::new(),
        }
    }

    /// 1 if the searching player is to move, otherwise -1.
    #[inline]
    fn sign(&self, state: &State<S>) -> Value {
        if state.mover() == self.evaluation.player { 1 } else { -1 }
    }

    #[inline(always)]
    pub fn make(
        &mut self,
        shared: Shared<'_>,
        state: &mut State<S>,
        chosen: Move,
    ) -> Result<(), Halt> {
        self.budget.check(shared.stop)?;
        self.budget.nodes += 1;
        Ok(self.lazy_engine.make(state, chosen, &mut Unobserved)?)
    }

    /// The value of moving to `child`, for the side of `mover`, who made that move.
    #[inline(always)]
    pub fn descend(
        &mut self,
        shared: Shared<'_>,
        child: &mut State<S>,
        mover: Player,
        depth: u8,
        alpha: Value,
        beta: Value,
    ) -> Result<Score, Halt> {
        if depth > 0 {
            self.engine.complete(child)?;
        }
        self.engine.record(child, &mut self.history, mover, &mut Unobserved);
        let sign = if mover == self.evaluation.player { 1 } else { -1 };
        let score = if !child.is_open() {
            Ok(Score { value: sign * self.evaluation.of_ending(child), is_proven: true })
        } else if self.sign(child) == sign {
            self.search(shared, child, depth, alpha, beta)
        } else {
            self.search(shared, child, depth, -beta, -alpha)
                .map(|score| Score { value: -score.value, ..score })
        };
        self.history.undo();
        score
    }

    // Inlined, so that a position at the horizon costs no call.
    #[inline(always)]
    pub fn search(
        &mut self,
        shared: Shared<'_>,
        state: &State<S>,
        depth: u8,
        alpha: Value,
        beta: Value,
    ) -> Result<Score, Halt> {
        let sign = self.sign(state);
        // Futility: the seeds that are left cannot bring the result into the window.
        let (least, most) = self.evaluation.range(state);
        let (mut least, mut most) = if sign > 0 { (least, most) } else { (-most, -least) };
        // The tables do not know of a way back to an earlier position.
        let is_fresh = self.history.live() == 0;
        let known =
            is_fresh.then(|| self.endgames.known(&self.engine, &self.evaluation, state)).flatten();
        if let Some(known) = known {
            (least, most) = (least.max(known.least), most.min(known.most));
        }
        if most <= alpha || least >= beta || known.is_some() && least == most {
            return Ok(Score { value: if most <= alpha { most } else { least }, is_proven: true });
        }
        if let Some(known) = known.filter(|_| depth == 0 || !self.trusts_only_proofs) {
            self.met_horizon |= depth == 0;
            return Ok(Score { value: known.estimate.clamp(least, most), is_proven: false });
        }
        if depth == 0 {
            return Ok(Score { value: sign * self.at_the_horizon(state)?, is_proven: false });
        }
        self.search_below(shared, state, depth, alpha, beta, most)
    }

    /// An estimate, to the searching player.
    #[inline(always)]
    fn at_the_horizon(&mut self, state: &State<S>) -> Result<Value, Fault> {
        self.met_horizon = true;
        match self.endgames.estimate(&self.engine, state) {
            Some(value) => Ok(self.sign(state) * value),
            None => self.evaluation.estimate(state),
        }
    }

    /// `most` is the best that the side to move can hope for.
    #[inline(never)]
    fn search_below(
        &mut self,
        shared: Shared<'_>,
        state: &State<S>,
        depth: u8,
        alpha: Value,
        beta: Value,
        most: Value,
    ) -> Result<Score, Halt> {
        let sign = self.sign(state);
        if depth == 1 && S::IS_SIMPLE && !self.trusts_only_proofs {
            return self.search_last_move(shared, state, alpha, beta.min(most));
        }

        let (keys, shift) = (self.keys(state, &self.history), sign * self.evaluation.shift(state));
        let known = keys.find(shared.table);
        if let Some((entry, is_proven)) = known {
            let value = entry.value + shift;
            let settles = entry.settles(value, alpha, beta);
            if settles && (is_proven || (entry.depth >= depth && !self.trusts_only_proofs)) {
                return Ok(Score { value, is_proven });
            }
        }

        let (nodes_before, mut children) =
            (self.budget.nodes, self.spare.pop().unwrap_or_default());
        let hint = known.map(|(entry, _)| entry.best).filter(|&best| state.legal.contains(best));
        // The table's move often settles the matter before any other has to be made.
        children.extend(hint.map(|chosen| Child { state: *state, chosen, promise: 0 }));
        let result = self.search_moves(shared, state, &mut children, depth, alpha, beta.min(most));
        children.clear();
        self.spare.push(children);
        let (score, best) = result?;

        let bound = match score.value {
            value if value <= alpha => Bound::AtMost,
            value if value >= beta => Bound::AtLeast,
            _ => Bound::Exactly,
        };
        let effort = (self.budget.nodes - nodes_before).max(1).ilog2() as u8 + self.age;
        let (key, depth) =
            if score.is_proven { (keys.for_proofs, PROVEN) } else { (keys.plain, depth) };
        shared.table.store(key, Entry { value: score.value - shift, bound, depth, best, effort });
        Ok(score)
    }

    /// Next to the horizon, the table and move ordering cost more than the quick moves they save.
    #[inline]
    fn search_last_move(
        &mut self,
        shared: Shared<'_>,
        state: &State<S>,
        alpha: Value,
        beta: Value,
    ) -> Result<Score, Halt> {
        let (sign, mut best) = (self.sign(state), Score { value: -INFINITY, is_proven: true });
        for chosen in state.legal {
            let mut child = *state;
            self.make(shared, &mut child, chosen)?;
            let score = if self.is_selective && child.is_open() {
                // A repetition just at the horizon is not worth looking for.
                Score { value: sign * self.at_the_horizon(&child)?, is_proven: false }
            } else {
                self.descend(shared, &mut child, state.mover(), 0, alpha, beta)?
            };
            if score.value >= beta {
                return Ok(score);
            }
            best.value = best.value.max(score.value);
            best.is_proven &= score.is_proven;
        }
        Ok(best)
    }

    /// `children` holds the move to try first, if any, not yet made.
    #[inline(always)]
    fn search_moves(
        &mut self,
        shared: Shared<'_>,
        state: &State<S>,
        children: &mut Vec<Child<S>>,
        depth: u8,
        mut alpha: Value,
        beta: Value,
    ) -> Result<(Score, Move), Halt> {
        let mover = state.mover();
        let (mut best, mut all_proven) = ((-INFINITY, Move::Swap), true);
        let mut untried = state.legal;
        if let Some(Child { state, chosen, .. }) = children.first_mut() {
            untried.remove(*chosen);
            self.make(shared, state, *chosen)?;
        }
        for tried in 0.. {
            if tried == children.len() {
                if untried.is_empty() {
                    break;
                }
                for chosen in std::mem::take(&mut untried) {
                    let place = children.len();
                    children.push(Child { state: *state, chosen, promise: 0 });
                    let child = &mut children[place];
                    self.make(shared, &mut child.state, chosen)?;
                    child.promise = self.promise(state, &child.state, chosen);
                }
            }
            let Child { state: child, chosen, promise } = most_promising(children);
            *promise = TRIED;

            // Principal variation search: after the first move, only ask whether one is better.
            let is_first = tried == 0;
            let window = if is_first { beta } else { alpha + 1 };
            // Late move reductions: a quiet move that was ranked low has to earn its depth.
            let is_reduced = !is_first && depth > REDUCTION && self.may_reduce(state, child);
            let left = depth - 1 - if is_reduced { REDUCTION } else { 0 };
            let mut score = self.descend(shared, child, mover, left, alpha, window)?;
            if is_reduced && score.value > alpha && !score.is_proven {
                score = self.descend(shared, child, mover, depth - 1, alpha, window)?;
            }
            if !is_first && score.value > alpha && score.value < beta {
                score = self.descend(shared, child, mover, depth - 1, alpha, beta)?;
            }
            if score.value >= beta {
                return Ok((score, *chosen));
            }
            all_proven &= score.is_proven;
            if score.value > best.0 {
                best = (score.value, *chosen);
                alpha = alpha.max(score.value);
            }
        }
        Ok((Score { value: best.0, is_proven: all_proven }, best.1))
    }

    #[inline(always)]
    fn may_reduce(&self, state: &State<S>, child: &State<S>) -> bool {
        // A relay churns the board, so that a low rank says little about a move.
        self.is_selective
            && self.engine.rules.sowing.relay == Relay::None
            && child.mover != state.mover
            && child.scored() == state.scored()
    }

    /// Move ordering: by the look of the position, with a bonus for an extra move and a small one
    /// for a pit near the store.
    #[inline(always)]
    fn promise(&self, state: &State<S>, child: &State<S>, chosen: Move) -> Value {
        let again = if child.mover == state.mover { 4 * SEED } else { 0 };
        let pit = if let Move::Sow(pit, _) = chosen { pit.index() } else { 0 };
        let tie_break = (pit * (6 * self.helper + 1)) % 32;
        self.sign(state) * self.evaluation.glance(child) + again + tie_break as Value
    }

    /// The move that the table has for the position.
    pub fn best_move(
        &self,
        table: &TranspositionTable,
        state: &State<S>,
        history: &History,
    ) -> Option<Move> {
        self.keys(state, history).find(table).map(|(entry, _)| entry.best)
    }

    /// A move that is proven to keep `value`, which is the searching player's and exact. If the
    /// table has none, it looks `depth` moves ahead for one.
    pub fn proven_move(
        &mut self,
        table: &TranspositionTable,
        state: &State<S>,
        value: Value,
        depth: u8,
    ) -> Result<Option<Move>, Fault> {
        let (sign, (least, most)) = (self.sign(state), self.evaluation.range(state));
        if state.legal.len() <= 1 || value == if sign > 0 { least } else { most } {
            return Ok(state.legal.into_iter().next());
        }
        let look_up = |searcher: &Self| {
            let (entry, is_proven) = searcher.keys(state, &searcher.history).find(table)?;
            let reached = sign * entry.value + searcher.evaluation.shift(state);
            // The move of an upper bound, or of a lesser lower one, may fall short.
            (is_proven && entry.bound != Bound::AtMost && reached == value).then_some(entry.best)
        };
        if look_up(self).is_none() {
            let (shared, goal) = (Shared { table, stop: &AtomicBool::new(false) }, sign * value);
            self.trusts_only_proofs = true;
            if let Err(Halt::Fault(fault)) = self.search(shared, state, depth, goal - 1, goal) {
                return Err(fault);
            }
        }
        Ok(look_up(self))
    }

    #[inline]
    fn keys(&self, state: &State<S>, history: &History) -> Keys {
        let plain = self.engine.fingerprint(state, !self.evaluation.scores_only_shift);
        let moves_left =
            self.engine.rules.ending.max_moves.saturating_sub(history.moves_in_round());
        let limit_in_sight =
            if moves_left <= LIMIT_IN_SIGHT { u64::from(moves_left + 1) } else { 0 };
        Keys {
            plain,
            for_proofs: plain
                ^ history.live_positions()
                ^ limit_in_sight.wrapping_mul(plain | 1).rotate_left(32),
        }
    }
}

#[inline(always)]
fn most_promising<S: Storage>(children: &mut [Child<S>]) -> &mut Child<S> {
    // With the place in the low bits, finding the highest takes no branch.
    let ranks =
        children.iter().zip(0..).map(|(child, place)| i64::from(child.promise) << 16 | place);
    let place = ranks.fold(i64::MIN, i64::max) as u16;
    &mut children[usize::from(place)]
}

/// Repetition and the move limit make a value depend on how the position was reached, so a proof
/// is filed under the part of the history that could matter. An estimate is filed for all.
#[derive(Clone, Copy)]
struct Keys {
    plain: u64,
    for_proofs: u64,
}

impl Keys {
    /// The position's entry, and whether it is a proof that holds with this history.
    #[inline]
    fn find(self, table: &TranspositionTable) -> Option<(Entry, bool)> {
        table.prefetch(self.plain);
        match table.find(self.for_proofs) {
            Some(entry) => Some((entry, entry.depth == PROVEN)),
            None if self.for_proofs == self.plain => None,
            None => table.find(self.plain).map(|entry| (entry, false)),
        }
    }
}
