//! One thread's search to the end of the game, for whether the mover can reach a goal.
//!
//! Values here are in seeds: what the mover gains on the other player from now on.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::knowledge::{Known, Shared, Tables};
use super::node::{DONE, Node, POSTPONED};
use super::ordering::{MoveOrdering, Outlook};
use crate::engine::{Engine, Move, State, Storage, Unobserved};
use crate::search::budget::{Budget, Halt};

/// It gives up on a longer line, so that its thread's stack is enough whatever the rules.
const LONGEST_LINE: u32 = 2000;
const SLACK_WORTH_SHARING: i32 = 16;
/// One practice move in this many is random, so that bad boards are learnt as well as good ones.
const EXPLORATION: u32 = 5;

// What goes into a move's rank, in seeds.
/// A margin of more than this beyond the goal makes a proof little shorter.
const AMPLE_MARGIN: f32 = 2.0;
const FOR_A_SEED_MORE_THAN_AMPLE: f32 = 0.2;
const FOR_AN_EXTRA_MOVE: f32 = 3.0;
const FOR_A_SEED_SCORED: f32 = 1.0;
const FOR_A_SEED_SCORED_SOON: f32 = 1.5;
const FOR_A_LATER_PIT: f32 = 0.45;
const FOR_A_REPLY: f32 = -0.35;
/// Modest, since that move may have met a much easier goal.
const FOR_THE_TABLES_MOVE: f32 = 1.8;

pub struct Prover<'a, S: Storage> {
    engine: Engine<'a>,
    pub budget: Budget<'a>,
    /// It gives up, as if out of budget, when it has looked at this many positions.
    pub pause_at: u64,
    pub ordering: MoveOrdering,
    /// -1 under misère.
    sign: i32,
    /// Empty lists for children, kept so that the search allocates nothing.
    spare: Vec<Vec<Node<S>>>,
}

impl<'a, S: Storage> Prover<'a, S> {
    pub fn new(engine: Engine<'a>, budget: Budget<'a>) -> Self {
        Self {
            engine,
            budget,
            pause_at: u64::MAX,
            ordering: MoveOrdering::new(engine.rules.geometry().each),
            sign: if engine.rules.ending.misere { -1 } else { 1 },
            spare: Vec::new(),
        }
    }

    /// A bound on the mover's gain: at least the result if that is `goal` or more, else at most.
    pub fn test(&mut self, shared: Shared<'_>, state: &State<S>, goal: i32) -> Result<i32, Halt> {
        let root = Node { goal, ..Node::surveyed(&self.engine, state) };
        match self.value_at_a_glance(shared, &root)? {
            Some(value) => Ok(value),
            None => self.search(shared, &root),
        }
    }

    pub fn best_move(&self, tables: &Tables, state: &State<S>) -> Option<Move> {
        let node = Node::surveyed(&self.engine, state);
        state.legal.into_iter().nth(tables.known.find(node.key)?.best.checked_sub(1)?.into())
    }

    /// Temporal-difference learning: in games against itself, each board's estimate is drawn
    /// towards that of its best move. It looks at about `nodes` positions.
    pub fn practise(&mut self, root: &State<S>, nodes: u64, stop: &AtomicBool) -> Result<(), Halt> {
        let (mut node, end) = (Node::surveyed(&self.engine, root), self.budget.nodes + nodes);
        let mut random = fastrand::Rng::with_seed(end);
        while self.budget.nodes < end && root.is_open() {
            self.budget.check(stop)?;
            let explored =
                node.state.legal.random(&mut random).filter(|_| random.u32(..EXPLORATION) == 0);
            let (mut best, mut next) = (Outlook::WORST, node);
            for chosen in node.state.legal {
                let mut child = Node::new(&node.state);
                self.make(&node, &mut child, chosen)?;
                let outlook = self.outlook(&node, &child);
                if explored.map_or(outlook.margin > best.margin, |explored| explored == chosen) {
                    next = child;
                }
                best = best.or(outlook);
            }
            self.ordering.approach(node.rows, best);
            node = if next.seeds > 0 { next } else { Node::surveyed(&self.engine, root) };
        }
        Ok(())
    }

    #[inline(always)]
    fn outlook(&self, parent: &Node<S>, child: &Node<S>) -> Outlook {
        let rest =
            if child.seeds > 0 { self.ordering.estimate(child.rows) } else { Outlook::default() };
        rest.before_move(parent.seeds - child.seeds, child.gain, child.turn < 0)
    }

    /// Turns a copy of `parent` into its child.
    #[inline(always)]
    fn make(&mut self, parent: &Node<S>, child: &mut Node<S>, chosen: Move) -> Result<(), Halt> {
        self.budget.nodes += 1;
        let (rules, mover) = (self.engine.rules, parent.state.mover());
        self.engine.make(&mut child.state, chosen, &mut Unobserved)?;
        child.survey(&self.engine);
        child.gain =
            self.sign * (child.state.margin(rules, mover) - parent.state.margin(rules, mover));
        let passes_turn = i32::from(child.state.mover() != mover);
        child.turn = 1 - 2 * passes_turn;
        child.goal = child.turn * (parent.goal - child.gain) + passes_turn;
        child.ply = parent.ply + 1;
        Ok(())
    }

    /// The answer, if the seeds that are left or the endgame table give it.
    #[inline(always)]
    fn value_at_a_glance(
        &mut self,
        shared: Shared<'_>,
        node: &Node<S>,
    ) -> Result<Option<i32>, Halt> {
        let answer = Known::from_seeds(node.seeds).answer(node.goal);
        if answer.is_none() && S::IS_SIMPLE && node.seeds as u32 <= shared.tables.endgame.most_seeds
        {
            return self.endgame_value(shared, node).map(Some);
        }
        Ok(answer)
    }

    /// Plain minimax, with every value kept.
    fn endgame_value(&mut self, shared: Shared<'_>, node: &Node<S>) -> Result<i32, Halt> {
        let endgame = &shared.tables.endgame;
        let index = endgame.index(node.rows);
        if let Some(gain) = endgame.get(index) {
            return Ok(gain);
        }
        if node.ply >= LONGEST_LINE {
            return Err(Halt::OutOfBudget);
        }
        self.budget.check(shared.stop)?;
        let mut best = i32::MIN;
        for chosen in node.state.legal {
            let mut child = Node::new(&node.state);
            self.make(node, &mut child, chosen)?;
            let rest = if child.seeds > 0 { self.endgame_value(shared, &child)? } else { 0 };
            best = best.max(child.value_to_parent(rest));
        }
        endgame.set(index, best);
        Ok(best)
    }

    fn search(&mut self, shared: Shared<'_>, node: &Node<S>) -> Result<i32, Halt> {
        let table = &shared.tables.known;
        let mut known = table.find(node.key).unwrap_or(Known::from_seeds(node.seeds));
        if let Some(value) = known.answer(node.goal) {
            return Ok(value);
        }
        let nodes_before = self.budget.nodes;
        if nodes_before >= self.pause_at || node.ply >= LONGEST_LINE {
            return Err(Halt::OutOfBudget);
        }
        self.budget.check(shared.stop)?;

        let mut children = self.spare.pop().unwrap_or_default();
        let result = self.search_moves(shared, node, known, &mut children);
        children.clear();
        self.spare.push(children);
        let (value, best) = result?;

        let has_reached = value >= node.goal;
        if has_reached {
            (known.lower, known.best) = (value as i16, best as u16 + 1);
        } else {
            known.upper = value as i16;
        }
        let effort = (self.budget.nodes - nodes_before).max(1).ilog2() as u8;
        table.store(node.key, Known { effort: effort.max(known.effort), ..known });
        Ok(value)
    }

    /// The bound, and the place of the move that gives it.
    #[inline(always)]
    fn search_moves(
        &mut self,
        shared: Shared<'_>,
        node: &Node<S>,
        known: Known,
        children: &mut Vec<Node<S>>,
    ) -> Result<(i32, usize), Halt> {
        let (tables, mut best) = (shared.tables, (i32::MIN, 0));
        let mut note = |child: &Node<S>, place: usize, value: i32| {
            best = best.max((child.value_to_parent(value), place));
            (best.0 >= node.goal).then_some(best)
        };
        for (place, chosen) in node.state.legal.into_iter().enumerate() {
            children.push(Node::new(&node.state));
            let child = &mut children[place];
            self.make(node, child, chosen)?;
            match self.value_at_a_glance(shared, child)? {
                Some(value) => {
                    if let Some(cutoff) = note(child, place, value) {
                        return Ok(cutoff);
                    }
                }
                None => child.rank = 0,
            }
        }
        // Asked for all at once, so that the waits for memory overlap.
        for child in children.iter().filter(|child| child.rank != DONE) {
            tables.known.prefetch(child.key);
        }
        for (place, child) in
            children.iter_mut().enumerate().filter(|(_, child)| child.rank != DONE)
        {
            child.rank = self.rank(node, child, place, known);
        }
        // Enhanced transposition cutoff: a child that is already known may settle it at once.
        for (place, child) in
            children.iter_mut().enumerate().filter(|(_, child)| child.rank != DONE)
        {
            if let Some(value) =
                tables.known.find(child.key).and_then(|known| known.answer(child.goal))
            {
                child.rank = DONE;
                if let Some(cutoff) = note(child, place, value) {
                    return Ok(cutoff);
                }
            }
        }

        let is_shared = self.budget.has_company && node.slack() >= SLACK_WORTH_SHARING;
        let mut is_eldest = true;
        loop {
            let ranks = children.iter().enumerate();
            let top = ranks.map(|(place, child)| i64::from(child.rank) << 16 | place as i64).max();
            let place = usize::from(top.unwrap_or(0) as u16);
            let child = &mut children[place];
            if child.rank == DONE {
                return Ok(best);
            }
            let busy = tables.busy(child.key);
            if is_shared {
                // ABDADA: a younger brother that another thread is on is left until last.
                if !is_eldest && child.rank != POSTPONED && busy.load(Relaxed) == child.key {
                    child.rank = POSTPONED;
                    continue;
                }
                // A thread that arrives later is drawn to the same eldest brother.
                if is_eldest && known.best == 0 {
                    tables.known.store(
                        node.key,
                        Known { best: place as u16 + 1, effort: known.effort.max(8), ..known },
                    );
                }
                busy.store(child.key, Relaxed);
            }
            let value = self.search(shared, child);
            if is_shared {
                busy.store(0, Relaxed);
            }
            (child.rank, is_eldest) = (DONE, false);
            best = best.max((child.value_to_parent(value?), place));
            if best.0 >= node.goal {
                return Ok(best);
            }
        }
    }

    /// Move ordering: first that it reaches the goal, then that its proof will be short.
    #[inline(always)]
    fn rank(&self, parent: &Node<S>, child: &Node<S>, place: usize, known: Known) -> i32 {
        let outlook = self.outlook(parent, child);
        let spare = outlook.margin - parent.goal as f32 - AMPLE_MARGIN;
        let replies = if child.turn < 0 { child.state.legal.len() } else { 0 };
        let rank = spare.min(FOR_A_SEED_MORE_THAN_AMPLE * spare)
            + FOR_AN_EXTRA_MOVE * f32::from(child.turn > 0)
            + FOR_A_SEED_SCORED * child.gain.abs() as f32
            + FOR_A_SEED_SCORED_SOON * outlook.own_haul
            + FOR_A_LATER_PIT * f32::from(place as u16)
            + FOR_A_REPLY * f32::from(replies as u16)
            + FOR_THE_TABLES_MOVE * f32::from(place + 1 == usize::from(known.best));
        // However wild an estimate, its move must not pass for one that has been searched.
        ((100.0 * rank) as i32).max(POSTPONED + 1)
    }
}
