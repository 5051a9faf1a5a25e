//! Finds a repetition in a game whose seeds stay on the board, where a walk never comes back.
//!
//! Seeds that lie in steps, such as 3, 2, 1, march round a board unchanged. A narrow beam herds
//! them all into such groups, and a short walk from there closes the circle.

use foldhash::HashSet;

use super::explore::SEED;
use super::wander;
use crate::engine::{Engine, Move, State, Storage, Unobserved, in_smallest_storage};
use crate::game::{Error, Game};
use crate::rules::{Pit, PitSet, Rules};
use crate::support::work::Meter;

/// The positions kept after each move, and the moves after which the beam starts afresh.
const WIDTH: usize = 100;
const LONGEST_PASS: usize = 150;
/// A pit that is further out of step than this is no worse.
const WORST_MISS: u32 = 3;
/// A claimed pit keeps the seeds that pass, so no group gets by it.
const DISORDER_A_CLAIM: u32 = 4;

/// Hands `is_enough` the games that it finds until that answers `true`, within about `budget` of work.
///
/// # Errors
/// If a script fails in any game that is tried.
pub fn endings(
    start: &Game,
    budget: u64,
    is_enough: &mut dyn FnMut(&Game) -> Result<bool, Error>,
) -> Result<(), Error> {
    in_smallest_storage!(start.variant().engine(), start.state(), S => {
        herd::<S>(start, budget, is_enough)
    })
}

fn herd<S: Storage>(
    start: &Game,
    budget: u64,
    is_enough: &mut dyn FnMut(&Game) -> Result<bool, Error>,
) -> Result<(), Error> {
    let (engine, first, _) = start.compact::<S>();
    let (meter, mut random) = (Meter::start(), fastrand::Rng::with_seed(SEED));
    let (next, mut beam) = (wander::next_pits(engine.rules), Beam::new(first));
    // A game that is over at once does no work.
    while first.is_open() && meter.reading() < budget {
        let rank = |state: &State<S>| (disorder(engine.rules, &next, state), random.u32(..));
        if let Err(line) = beam.advance(&engine, rank) {
            // A game says where the script failed.
            return wander::replay(start, &line).map(drop);
        }
        if let Some(best) = beam.nodes.first()
            && disorder(engine.rules, &next, &best.state) == 0
        {
            let herded = wander::replay(start, &beam.line(best.last))?;
            for game in wander::endings_near(&herded)? {
                if is_enough(&game)? {
                    return Ok(());
                }
            }
        }
        if beam.nodes.is_empty() || beam.length == LONGEST_PASS {
            beam = Beam::new(first);
        }
    }
    Ok(())
}

/// How far the seeds are from lying in groups that can march. `next` has each pit, and the one after.
fn disorder<S: Storage>(rules: &Rules, next: &[(Pit, Pit)], state: &State<S>) -> u32 {
    let of_pits = next.iter().map(|&(before, pit)| {
        let seeds = state.pits.get(pit);
        let miss = seeds.abs_diff(state.pits.get(next[pit].1) + 1).min(WORST_MISS);
        match (state.pits.get(before), seeds) {
            (_, 0) => 0,
            // A group moves by its hindmost pit.
            (0, _) => miss + u32::from(miss > 0) + u32::from(seeds < rules.moves.min_seeds),
            _ => miss,
        }
    });
    of_pits.sum::<u32>() + DISORDER_A_CLAIM * state.claimed().len() + state.hand()
}

struct Beam<S: Storage> {
    /// The best first.
    nodes: Vec<Node<S>>,
    /// Each move that has been tried, and the place here of the one before.
    trail: Vec<(Move, Option<usize>)>,
    seen: HashSet<u64>,
    length: usize,
}

struct Node<S: Storage> {
    state: State<S>,
    /// The place in the trail of the move that led here.
    last: Option<usize>,
}

impl<S: Storage> Beam<S> {
    fn new(state: State<S>) -> Self {
        let nodes = vec![Node { state, last: None }];
        Self { nodes, trail: Vec::new(), seen: HashSet::default(), length: 0 }
    }

    /// Goes one move on, to the new positions of least `rank`. Fails with a game whose script does.
    fn advance(
        &mut self,
        engine: &Engine<'_>,
        mut rank: impl FnMut(&State<S>) -> (u32, u32),
    ) -> Result<(), Vec<Move>> {
        let mut children = Vec::new();
        for node in &self.nodes {
            for chosen in node.state.legal {
                let (mut state, last) = (node.state, Some(self.trail.len()));
                self.trail.push((chosen, node.last));
                wander::count_a_move(engine.rules);
                engine.make(&mut state, chosen, &mut Unobserved).map_err(|_| self.line(last))?;
                if state.is_open() && self.seen.insert(engine.fingerprint(&state, true)) {
                    children.push(Node { state, last });
                }
            }
        }
        children.sort_by_cached_key(|child| rank(&child.state));
        children.truncate(WIDTH);
        (self.nodes, self.length) = (children, self.length + 1);
        Ok(())
    }

    fn line(&self, last: Option<usize>) -> Vec<Move> {
        let places = std::iter::successors(last, |&place| self.trail[place].1);
        let mut line: Vec<Move> = places.map(|place| self.trail[place].0).collect();
        line.reverse();
        line
    }
}
