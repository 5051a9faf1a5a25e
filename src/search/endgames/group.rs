//! The tables among which play can go round, as a graph of their positions and moves.
//!
//! No seed comes back once it is scored, so all of them have the same number of seeds unscored.

use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use foldhash::HashMap;

use super::crew::{Crew, Stop, spend};
use super::graph::{BLOCK, BYTES_A_NODE, BYTES_AN_EDGE, Block, Edge, Graph};
use super::tables::{Index, Tables, open_pits};
use super::worth::{Gain, Worth, banked};
use crate::engine::{EndReason, Engine, History, Move, Stage, State, Storage, Unobserved};
use crate::rules::{MayRepeat, PitSet, Player};
use crate::search::budget::Budget;
use crate::search::evaluation::Evaluation;
use crate::support::sharing::locked;

/// A move that puts more questions than this in a row is left unknown, as is one with more answers.
const MOST_QUESTIONS: usize = 24;
const MOST_ANSWERS: usize = 1000;
/// For a forecast of the memory.
const EDGES_A_NODE: usize = 3;

/// Why a group is not finished.
pub enum Wait<S: Storage> {
    Stopped(Stop),
    /// A move leads to this position, which has no table yet.
    For(Box<State<S>>),
}

impl<S: Storage> From<Stop> for Wait<S> {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

/// Where a move leads, once all its questions are answered.
#[derive(Clone, Copy)]
enum Link {
    Inside(Edge),
    Exit(Worth),
}

/// One table of the group.
struct Member<S: Storage> {
    key: u64,
    setting: State<S>,
    seeds: u32,
    boards: usize,
    first_block: usize,
}

pub struct Group<S: Storage> {
    pub unscored: u32,
    /// The way to one position, for which alone the group then holds: to come back may end play.
    pub history: Option<History>,
    index: Index,
    members: Vec<Member<S>>,
    /// By a member's key.
    first_nodes: HashMap<u64, usize>,
    /// Until they are all made, and go to the graph.
    blocks: Vec<Mutex<Block>>,
    unmade: Vec<usize>,
    nodes: usize,
    edges: AtomicUsize,
    graph: Option<Graph>,
    /// Those of the first members, as far as they have been copied out.
    gains: Vec<Vec<Gain>>,
}

/// About how much memory it takes to work out so many positions.
pub fn bytes_for(nodes: usize) -> usize {
    nodes.saturating_mul(BYTES_A_NODE + EDGES_A_NODE * BYTES_AN_EDGE + size_of::<Gain>())
}

impl<S: Storage> Group<S> {
    /// A group with no table yet.
    pub fn new(engine: &Engine<'_>, unscored: u32, history: Option<History>) -> Self {
        Self {
            unscored,
            index: Index::new::<S>(engine, history.is_none()),
            history,
            members: Vec::new(),
            first_nodes: HashMap::default(),
            blocks: Vec::new(),
            unmade: Vec::new(),
            nodes: 0,
            edges: AtomicUsize::new(0),
            graph: None,
            gains: Vec::new(),
        }
    }

    /// The most that it is likely to take.
    pub fn bytes(&self) -> usize {
        let more_edges = self.edges.load(Relaxed).saturating_sub(EDGES_A_NODE * self.nodes);
        bytes_for(self.nodes) + more_edges * BYTES_AN_EDGE
    }

    /// Adds the position's table, if the group then fits in `room`.
    pub fn add(&mut self, engine: &Engine<'_>, state: &State<S>, room: usize) -> Result<(), Stop> {
        let boards = self.index.boards(engine.rules, state).ok_or(Stop::OutOfMemory)?;
        let (first_block, blocks) = (self.blocks.len(), boards.div_ceil(BLOCK));
        self.nodes += blocks * BLOCK;
        if self.bytes() > room || self.nodes >= 1 << 28 {
            return Err(Stop::OutOfMemory);
        }
        let (key, setting) =
            (self.index.place(engine, state).key, self.index.setting(engine.rules, state));
        let seeds = state.pits.sum(open_pits(engine.rules, state));
        self.members.push(Member { key, setting, seeds, boards, first_block });
        self.first_nodes.insert(key, first_block * BLOCK);
        self.blocks.resize_with(first_block + blocks, Mutex::default);
        self.unmade.extend(first_block..first_block + blocks);
        Ok(())
    }

    /// Makes every move and settles every worth, going on from where it was last stopped.
    pub fn settle(
        &mut self,
        engine: &Engine<'_>,
        tables: &Tables,
        crew: &Crew<'_, '_>,
        room: usize,
    ) -> Result<(), Wait<S>> {
        let mut unmade = std::mem::take(&mut self.unmade);
        let evaluation = Walker::evaluation(engine, &self.members[0].setting);
        let made: Result<(), Wait<S>> = crew.each(&mut unmade, |block, budget| {
            let mut walker = Walker::new(self, engine, tables, &evaluation);
            walker.make_block(block, budget)?;
            if self.bytes() > room { Err(Stop::OutOfMemory.into()) } else { Ok(()) }
        });
        self.unmade = unmade;
        made?;
        let blocks = &mut self.blocks;
        Ok(self.graph.get_or_insert_with(|| Graph::new(std::mem::take(blocks))).settle(crew)?)
    }

    /// Each table's key and gains, once the group is settled.
    pub fn take_tables(&mut self, crew: &Crew<'_, '_>) -> Result<Vec<(u64, Vec<Gain>)>, Stop> {
        self.gains.resize_with(self.members.len(), Vec::new);
        for (member, gains) in self.members.iter().zip(&mut self.gains) {
            gains.reserve_exact(member.boards - gains.len());
            while let Some(graph) = self.graph.as_ref().filter(|_| gains.len() < member.boards) {
                crew.spend(BLOCK)?;
                let boards = gains.len()..member.boards.min(gains.len() + 64 * BLOCK);
                gains.extend(
                    boards.map(|it| Gain::from(graph.worth(member.first_block * BLOCK + it))),
                );
            }
        }
        Ok(self.members.iter().map(|member| member.key).zip(self.gains.drain(..)).collect())
    }

    #[inline(always)]
    fn node(&self, engine: &Engine<'_>, state: &State<S>) -> Option<usize> {
        let place = self.index.place(engine, state);
        Some(self.first_nodes.get(&place.key)? + place.board)
    }

    /// What each legal move of a settled group's position is worth to the mover.
    pub fn worths(
        &self,
        engine: &Engine<'_>,
        tables: &Tables,
        state: &State<S>,
    ) -> Vec<(Move, Worth)> {
        let mut worths: Vec<_> = state.legal.into_iter().map(|it| (it, Worth::NO_MOVE)).collect();
        for (moves, _, worth) in self.ways_on(engine, tables, state) {
            let same = worths.iter_mut().filter(|(chosen, _)| *chosen == moves[0]);
            same.for_each(|(_, best)| *best = best.or(worth));
        }
        worths
    }

    /// The move, with its answers, that keeps an exact worth and makes headway.
    pub fn perfect_moves(
        &self,
        engine: &Engine<'_>,
        tables: &Tables,
        state: &State<S>,
    ) -> Option<Vec<Move>> {
        let ways = self.ways_on(engine, tables, state);
        let worth = ways.iter().fold(Worth::NO_MOVE, |best, (_, _, worth)| best.or(*worth));
        let planned = self.graph.as_ref().zip(self.node(engine, state));
        let planned = planned.and_then(|(graph, node)| graph.best_edge(node));
        let keeping =
            ways.into_iter().filter(|(_, _, it)| worth.is_exact() && it.sure() == worth.sure());
        let best = keeping.min_by_key(|(_, link, _)| match *link {
            Link::Exit(_) => 0,
            Link::Inside(edge) => 1 + u8::from(Some(edge) != planned),
        });
        best.map(|(moves, _, _)| moves)
    }

    fn ways_on(
        &self,
        engine: &Engine<'_>,
        tables: &Tables,
        state: &State<S>,
    ) -> Vec<(Vec<Move>, Link, Worth)> {
        let (evaluation, mut ways) = (Walker::evaluation(engine, state), Vec::new());
        let mut walker = Walker::new(self, engine, tables, &evaluation);
        walker.each_link(state, &mut |moves, link| {
            let link = link.unwrap_or(Link::Exit(Worth::UNKNOWN));
            let worth = match link {
                Link::Inside(edge) => {
                    self.graph.as_ref().map_or(Worth::UNKNOWN, |it| it.worth_of(edge))
                }
                Link::Exit(worth) => worth,
            };
            ways.push((moves.to_vec(), link, worth));
        });
        ways
    }
}

/// Follows moves from a group's positions, on one thread.
struct Walker<'a, S: Storage> {
    group: &'a Group<S>,
    engine: &'a Engine<'a>,
    tables: &'a Tables,
    /// Player 1's.
    evaluation: &'a Evaluation<'a>,
    history: Option<History>,
    /// The move being followed, and its answers so far.
    moves: Vec<Move>,
    answers_left: usize,
}

impl<'a, S: Storage> Walker<'a, S> {
    fn evaluation(engine: &Engine<'a>, state: &State<S>) -> Evaluation<'a> {
        Evaluation::new(*engine, &State { mover: Player::FIRST, ..*state })
    }

    fn new(
        group: &'a Group<S>,
        engine: &'a Engine<'a>,
        tables: &'a Tables,
        evaluation: &'a Evaluation<'a>,
    ) -> Self {
        let history = group.history.clone();
        Self { group, engine, tables, evaluation, history, moves: Vec::new(), answers_left: 0 }
    }

    fn make_block(&mut self, number: usize, budget: &mut Budget<'_>) -> Result<(), Wait<S>> {
        let (Group { members, index, .. }, rules) = (self.group, self.engine.rules);
        let member = &members[members.partition_point(|it| it.first_block <= number) - 1];
        let (mut block, first) =
            (locked(&self.group.blocks[number]), (number - member.first_block) * BLOCK);
        let (boards, open) = (
            first + block.nodes()..member.boards.min(first + BLOCK),
            open_pits(rules, &member.setting),
        );
        let mut board = index.numbering.board(open.len() as usize, member.seeds, boards.start);
        let (mut edges, mut edges_made) = (Vec::new(), 0);
        let made = boards.into_iter().try_for_each(|_| {
            let mut state = member.setting;
            open.pits().zip(board.counts()).for_each(|(pit, seeds)| state.pits.set(pit, seeds));
            // A script may fail on a board that no game reaches.
            let is_known = self.engine.find_moves(&mut state).is_ok();
            spend(budget, 1 + state.legal.len())?;
            let (mut exits, mut missing) =
                (if is_known { Worth::NO_MOVE } else { Worth::UNKNOWN }, None);
            edges.clear();
            self.each_link(&state, &mut |_, link| match link {
                Ok(Link::Inside(edge)) => edges.push(edge),
                Ok(Link::Exit(worth)) => exits = exits.or(worth),
                Err(next) => missing = Some(next),
            });
            if let Some(next) = missing {
                return Err(Wait::For(next));
            }
            block.push(exits, &edges, self.in_deadlock(&state));
            edges_made += edges.len();
            board.advance();
            Ok(())
        });
        self.group.edges.fetch_add(edges_made, Relaxed);
        made.inspect(|()| block.shrink_to_fit())
    }

    /// Tells `on_link` where each move and run of answers leads, or the position that has no table.
    #[inline(always)]
    fn each_link(
        &mut self,
        state: &State<S>,
        on_link: &mut impl FnMut(&[Move], Result<Link, Box<State<S>>>),
    ) {
        self.answers_left = MOST_ANSWERS;
        self.follow(state, state, on_link);
    }

    fn follow(
        &mut self,
        start: &State<S>,
        state: &State<S>,
        on_link: &mut impl FnMut(&[Move], Result<Link, Box<State<S>>>),
    ) {
        for chosen in state.legal {
            let mut next = *state;
            self.moves.push(chosen);
            match (self.engine.make(&mut next, chosen, &mut Unobserved), next.stage) {
                (Ok(()), Stage::Asked(_))
                    if self.moves.len() < MOST_QUESTIONS && self.answers_left > 0 =>
                {
                    self.answers_left = self.answers_left.saturating_sub(next.legal.len());
                    self.follow(start, &next, on_link);
                }
                (Err(_), _) | (_, Stage::Asked(_)) => {
                    on_link(&self.moves, Ok(Link::Exit(Worth::UNKNOWN)))
                }
                _ => {
                    let link = self.link(start, &mut next);
                    on_link(&self.moves, link);
                }
            }
            self.moves.pop();
        }
    }

    #[inline(always)]
    fn link(&mut self, start: &State<S>, next: &mut State<S>) -> Result<Link, Box<State<S>>> {
        let (engine, mover) = (self.engine, start.mover);
        let is_inside = next.scored() == start.scored();
        if let Some(history) = self.history.as_mut().filter(|_| is_inside) {
            engine.record(next, history, mover, &mut Unobserved);
            history.undo();
        }
        if !next.is_open() {
            return Ok(Link::Exit(self.ending(start, next)));
        }
        let passes_turn = next.mover != mover;
        if is_inside && let Some(node) = self.group.node(engine, next) {
            return Ok(Link::Inside(Edge::new(node, passes_turn)));
        }
        // A finished table of as many seeds cannot lead back here, but it may to the history.
        let may_look = !is_inside || self.history.is_none();
        let gain = may_look.then(|| self.tables.find(engine, next)).flatten();
        let worth = Worth::from(gain.ok_or_else(|| Box::new(*next))?).turned_if(passes_turn);
        let gained = banked(engine.rules, next, mover) - banked(engine.rules, start, mover);
        Ok(Link::Exit(worth.after_gain(gained)))
    }

    #[inline(always)]
    fn ending(&self, start: &State<S>, end: &State<S>) -> Worth {
        let sign = if start.mover == Player::FIRST { 1 } else { -1 };
        let banked = banked(self.engine.rules, start, start.mover);
        Worth::of_ending(sign * self.evaluation.of_ending(end), banked)
    }

    /// What each player is sure of if play stops here, whoever moved last.
    #[inline(always)]
    fn in_deadlock(&self, state: &State<S>) -> Worth {
        let mut rules = self.engine.rules.in_every_phase();
        // Play that may repeat can go on to the limit of moves.
        let may_go_on = rules.any(|rules| rules.ending.may_repeat != MayRepeat::None);
        let mut worth = Worth([i8::MAX; 4]);
        for reason in
            [EndReason::Repetition].into_iter().chain(may_go_on.then_some(EndReason::MoveLimit))
        {
            for last_mover in Player::BOTH {
                let mut end = *state;
                self.engine.settle(&mut end, reason, last_mover, &mut Unobserved);
                worth = worth.min(self.ending(state, &end));
            }
        }
        worth
    }
}
