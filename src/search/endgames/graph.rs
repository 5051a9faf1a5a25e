//! Retrograde analysis of positions among which play can go round. It knows nothing of sowing.
//!
//! It finds what each player is sure of, however a repetition is reached, in three phases:
//!
//! 1. **Force** a way out. The quickest way to do so passes no position twice.
//! 2. **Hold**: stay among positions at which a repetition is good enough, or else force.
//! 3. **Force** a way into those, which again passes no position twice.
//!
//! Where a repetition is worth the same everywhere, the two players' results meet.

use std::sync::Mutex;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64};

use super::crew::{Crew, Stop, spend};
use super::worth::Worth;
use crate::support::sharing::locked;

/// The nodes that are one piece of work.
pub const BLOCK: usize = 1024;
pub const BYTES_A_NODE: usize = size_of::<Node>() + 2 * size_of::<u32>();
pub const BYTES_AN_EDGE: usize = 2 * size_of::<u32>();

/// A move to another node. The lowest bit says whether it passes the turn.
#[derive(Clone, Copy, PartialEq)]
pub struct Edge(u32);

impl Edge {
    #[inline]
    pub fn new(node: usize, passes_turn: bool) -> Self {
        Self((node as u32) << 1 | u32::from(passes_turn))
    }

    #[inline(always)]
    fn node(self) -> usize {
        (self.0 >> 1) as usize
    }

    #[inline(always)]
    fn passes_turn(self) -> bool {
        self.0 & 1 == 1
    }
}

struct Node {
    /// The best of its moves that leave the graph.
    exits: Worth,
    /// What the last phase of forcing found.
    forced: Worth,
    /// What each player is sure of if play ends here by repetition.
    deadlock: [i8; 2],
    /// The edge, from 1, that first made the mover sure of so much; 0 for an exit.
    best: u16,
    end_of_edges: u32,
}

/// The node at place `n` of block `b` has the number `b * BLOCK + n`.
#[derive(Default)]
pub struct Block {
    nodes: Vec<Node>,
    edges: Vec<Edge>,
}

impl Block {
    pub fn nodes(&self) -> usize {
        self.nodes.len()
    }

    #[inline]
    pub fn push(&mut self, exits: Worth, edges: &[Edge], deadlock: Worth) {
        self.edges.extend_from_slice(edges);
        self.nodes.push(Node {
            exits,
            forced: Worth::OPEN,
            deadlock: [deadlock.0[0], deadlock.0[3]],
            best: u16::from(!edges.is_empty()),
            end_of_edges: self.edges.len() as u32,
        });
    }

    pub fn shrink_to_fit(&mut self) {
        self.nodes.shrink_to_fit();
        self.edges.shrink_to_fit();
    }

    #[inline(always)]
    fn edges_of(&self, place: usize) -> &[Edge] {
        let start = place.checked_sub(1).map_or(0, |before| self.nodes[before].end_of_edges);
        &self.edges[start as usize..self.nodes[place].end_of_edges as usize]
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Force,
    Hold,
    ForceAgain,
}

/// Each is done to some blocks before the next begins. Within a phase a worth moves only one way,
/// so where it ends does not depend on the order of the work.
#[derive(Clone, Copy)]
enum Step {
    CountParents,
    ListParents,
    StartToHold,
    /// Works out the stale nodes from their children.
    Revise(Phase),
    Settled,
}

pub struct Graph {
    blocks: Vec<Mutex<Block>>,
    worths: Vec<AtomicU32>,
    /// Where each node's list begins in `parents`.
    first_parents: Vec<AtomicU32>,
    /// The edges, each turned round.
    parents: Vec<AtomicU32>,
    /// A bit for each node with a child that has changed.
    stale: Vec<AtomicU64>,
    step: Step,
    /// The blocks to which the step has yet to be done.
    pending: Vec<usize>,
}

impl Graph {
    pub fn new(blocks: Vec<Mutex<Block>>) -> Self {
        let words = blocks.len() * BLOCK / 64;
        Self {
            pending: (0..blocks.len()).collect(),
            blocks,
            worths: Vec::new(),
            first_parents: Vec::new(),
            parents: Vec::new(),
            stale: std::iter::repeat_with(AtomicU64::default).take(words).collect(),
            step: Step::CountParents,
        }
    }

    /// To the mover of the node with this number.
    #[inline(always)]
    pub fn worth(&self, node: usize) -> Worth {
        Worth::from_bits(self.worths[node].load(Relaxed))
    }

    #[inline(always)]
    pub fn worth_of(&self, edge: Edge) -> Worth {
        self.worth(edge.node()).turned_if(edge.passes_turn())
    }

    /// The mover's best move, unless that is an exit.
    pub fn best_edge(&self, node: usize) -> Option<Edge> {
        let (block, place) = (locked(&self.blocks[node / BLOCK]), node % BLOCK);
        Some(block.edges_of(place)[usize::from(block.nodes[place].best).checked_sub(1)?])
    }

    /// Goes on from where it was last stopped.
    pub fn settle(&mut self, crew: &Crew<'_, '_>) -> Result<(), Stop> {
        let nodes = self.blocks.len() * BLOCK;
        fill(&mut self.worths, nodes, Worth::OPEN.to_bits(), crew)?;
        fill(&mut self.first_parents, nodes + 1, 0, crew)?;
        while !matches!(self.step, Step::Settled) {
            if matches!(self.step, Step::ListParents) {
                fill(&mut self.parents, *self.first_parents[nodes].get_mut() as usize, 0, crew)?;
            }
            let mut pending = std::mem::take(&mut self.pending);
            let done = crew.each(&mut pending, |number, budget| {
                spend(budget, 1)?;
                budget.nodes += self.take_step(number * BLOCK, &mut locked(&self.blocks[number]));
                Ok(())
            });
            self.pending = pending;
            done?;
            self.begin_next_step();
        }
        Ok(())
    }

    fn begin_next_step(&mut self) {
        let all = 0..self.blocks.len();
        let is_stale = |&block: &usize| self.stale_words(block).any(|it| it.load(Relaxed) != 0);
        (self.step, self.pending) = match self.step {
            Step::CountParents => {
                // Each is now the end of its list, and comes down as the list is filled.
                let mut sum = 0;
                for count in self.first_parents.iter_mut().map(AtomicU32::get_mut) {
                    sum += *count;
                    *count = sum;
                }
                (Step::ListParents, all.collect())
            }
            Step::ListParents => self.start(Phase::Force),
            Step::StartToHold => self.start(Phase::Hold),
            Step::Revise(phase) => {
                match (phase, all.clone().filter(is_stale).collect::<Vec<_>>()) {
                    (_, stale) if !stale.is_empty() => (Step::Revise(phase), stale),
                    (Phase::Force, _) => (Step::StartToHold, all.collect()),
                    (Phase::Hold, _) => self.start(Phase::ForceAgain),
                    (Phase::ForceAgain, _) => (Step::Settled, Vec::new()),
                }
            }
            Step::Settled => return,
        };
    }

    fn start(&self, phase: Phase) -> (Step, Vec<usize>) {
        self.stale.iter().for_each(|word| word.store(!0, Relaxed));
        (Step::Revise(phase), (0..self.blocks.len()).collect())
    }

    fn stale_words(&self, block: usize) -> impl Iterator<Item = &AtomicU64> {
        self.stale[block * BLOCK / 64..][..BLOCK / 64].iter()
    }

    /// Returns about how many moves of a search the work came to.
    fn take_step(&self, first: usize, block: &mut Block) -> u64 {
        let nodes = block.nodes.len();
        let work = match self.step {
            Step::CountParents => {
                for edge in &block.edges {
                    self.first_parents[edge.node()].fetch_add(1, Relaxed);
                }
                nodes
            }
            Step::ListParents => {
                for place in 0..nodes {
                    for edge in block.edges_of(place) {
                        let end = self.first_parents[edge.node()].fetch_sub(1, Relaxed);
                        let back = Edge::new(first + place, edge.passes_turn());
                        self.parents[end as usize - 1].store(back.0, Relaxed);
                    }
                }
                nodes
            }
            Step::StartToHold => {
                for (node, worth) in block.nodes.iter().zip(&self.worths[first..]) {
                    let deadlock = Worth([node.deadlock[0], 0, 0, node.deadlock[1]]);
                    let held = deadlock.min(node.forced.hopes()).max(node.forced);
                    worth.store(held.to_bits(), Relaxed);
                }
                0
            }
            Step::Revise(phase) => self.revise(first, block, phase),
            Step::Settled => 0,
        };
        work as u64 / 4
    }

    fn revise(&self, first: usize, block: &mut Block, phase: Phase) -> usize {
        let mut revised = 0;
        for (index, word) in self.stale_words(first / BLOCK).enumerate() {
            let mut stale = if word.load(Relaxed) == 0 { 0 } else { word.swap(0, Acquire) };
            while let place = 64 * index + stale.trailing_zeros() as usize
                && stale != 0
                && place < block.nodes.len()
            {
                stale &= stale - 1;
                revised += 1;
                self.revise_node(first, block, place, phase);
            }
        }
        revised
    }

    #[inline(always)]
    fn revise_node(&self, first: usize, block: &mut Block, place: usize, phase: Phase) {
        let (old, Node { exits, forced, .. }) = (self.worth(first + place), &block.nodes[place]);
        if *forced == forced.hopes() {
            return;
        }
        let edges = block.edges_of(place);
        let choice = edges.iter().fold(*exits, |best, &edge| best.or(self.worth_of(edge)));
        let new = if phase == Phase::Hold { choice.min(old).max(*forced) } else { choice.max(old) };
        if phase != Phase::Hold {
            if new.sure() > forced.sure() {
                let is_best = |&edge: &Edge| self.worth_of(edge).sure() == choice.sure();
                let best = edges.iter().position(is_best).filter(|_| exits.sure() < choice.sure());
                block.nodes[place].best = best.map_or(0, |index| index as u16 + 1);
            }
            block.nodes[place].forced = new;
        }
        if new != old {
            self.publish(first + place, [old, new], phase);
        }
    }

    /// Changes a node's worth, and marks the parents to which that could matter.
    #[inline(always)]
    fn publish(&self, node: usize, [old, new]: [Worth; 2], phase: Phase) {
        self.worths[node].store(new.to_bits(), Relaxed);
        let [start, end] = [node, node + 1].map(|it| self.first_parents[it].load(Relaxed));
        let changed = old.exceeds(new) | new.exceeds(old);
        for back in &self.parents[start as usize..end as usize] {
            let back = Edge(back.load(Relaxed));
            let (parent, seen) = (back.node(), self.worth_of(back));
            let beyond = if phase == Phase::Hold { seen.exceeds(new) } else { new.exceeds(seen) };
            if beyond & changed != 0 {
                self.stale[parent / 64].fetch_or(1 << (parent % 64), Release);
            }
        }
    }
}

/// Lengthens `list` a little at a time, since fresh memory is slow to touch.
fn fill(
    list: &mut Vec<AtomicU32>,
    length: usize,
    value: u32,
    crew: &Crew<'_, '_>,
) -> Result<(), Stop> {
    list.try_reserve_exact(length - list.len()).map_err(|_| Stop::OutOfMemory)?;
    while list.len() < length {
        crew.spend(BLOCK)?;
        list.resize_with(length.min(list.len() + 64 * BLOCK), || AtomicU32::new(value));
    }
    Ok(())
}
