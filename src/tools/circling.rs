//! Finds a repetition in a game so large that a walk never comes back.
//!
//! Each pass maps the positions that are most to a random taste, and looks for a circle anywhere in
//! its map. In most of them the others copy the first mover, which leaves far fewer positions.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use foldhash::HashMap;

use super::deals::{Deal, Dealer};
use super::explore::SEED;
use super::taste::Taste;
use super::wander;
use crate::engine::{Engine, Move, State, Storage, Unobserved, in_smallest_storage};
use crate::game::{Error, Game};
use crate::rules::PitSet;
use crate::support::work::Meter;

/// It also bounds the size of a map.
const WORK_A_PASS: u64 = 2_000_000;
/// The most moves and answers that are copied as one turn.
const LONGEST_TURN: usize = 3;

/// Hands `is_enough` the games that it finds until that answers `true`, within about `budget` of
/// work. They begin at `start`, or with a `dealer` in positions that are set up. A move on which a
/// script fails is passed over.
pub fn repetitions(
    start: &Game,
    dealer: Option<&mut Dealer<'_>>,
    budget: u64,
    is_enough: &mut dyn FnMut(&Game) -> Result<bool, Error>,
) -> Result<(), Error> {
    in_smallest_storage!(start.variant().engine(), start.state(), S => {
        map_about::<S>(start, dealer, budget, is_enough)
    })
}

fn map_about<S: Storage>(
    start: &Game,
    mut dealer: Option<&mut Dealer<'_>>,
    budget: u64,
    is_enough: &mut dyn FnMut(&Game) -> Result<bool, Error>,
) -> Result<(), Error> {
    let (engine, first, _) = start.compact::<S>();
    let (rules, meter) = (engine.rules, Meter::start());
    let mut random = fastrand::Rng::with_seed(SEED);
    // A game that is over at once does no work.
    while first.is_open() && meter.reading() < budget {
        let limit = budget.min(meter.reading() + WORK_A_PASS);
        let copies = random.u32(..4) > 0 && rules.geometry().has_sides();
        let is_scattered = random.bool();
        let any = Taste::random(rules, first.unscored(rules), &mut random);
        let taste = match &dealer {
            Some(_) if is_scattered => Taste::plain(rules),
            Some(_) => any.heaping(),
            None => any,
        };
        let mut map = Map::new(engine, taste, copies);
        let has_work_left = || meter.reading() < limit;
        let circle = match &mut dealer {
            // Circles lie thickest where there are just enough seeds to keep play going.
            Some(dealer) => (4..).take_while(|_| has_work_left()).find_map(|deals| {
                let deal = Deal { seeds: deals / 2, is_alike: copies, is_scattered };
                let mut dealt: State<S> = dealer.deal(deal).convert(rules);
                engine.find_moves(&mut dealt).ok()?;
                map.taste.unscored = dealt.unscored(rules);
                map.circle_from(dealt, has_work_left)
            }),
            None => map.circle_from(first, has_work_left),
        };
        let Some(circle) = circle.or_else(|| map.circle()) else { continue };
        // The circle may be one of an earlier deal, with fewer seeds.
        map.taste.unscored = 0;
        let (root, line) = map.line_round(&circle);
        let begun = match &dealer {
            Some(dealer) => dealer.start_from(&root.convert(rules)),
            None => Ok(start.clone()),
        };
        if let Ok(game) = begun.and_then(|game| wander::replay(&game, &line))
            && is_enough(&game)?
        {
            break;
        }
    }
    Ok(())
}

/// Positions, each known by its place in `nodes`, and the steps between them.
struct Map<'a, S: Storage> {
    engine: Engine<'a>,
    taste: Taste,
    /// A step is a turn that everyone makes, and not a move.
    copies: bool,
    nodes: Vec<Node<S>>,
    /// By fingerprint.
    places: HashMap<u64, usize>,
    /// Those whose steps are yet to be tried: the least cost first, and then the latest.
    waiting: BinaryHeap<(Reverse<i32>, usize)>,
    /// How many there were when a circle was last looked for.
    searched: usize,
}

struct Node<S: Storage> {
    state: State<S>,
    /// Where it was first reached from.
    parent: Option<usize>,
    children: Vec<usize>,
}

impl<'a, S: Storage> Map<'a, S> {
    fn new(engine: Engine<'a>, taste: Taste, copies: bool) -> Self {
        let (nodes, places, waiting) = Default::default();
        Self { engine, taste, copies, nodes, places, waiting, searched: 0 }
    }

    /// Maps what `root` leads to, and looks for a circle whenever the map has grown by half.
    fn circle_from(
        &mut self,
        root: State<S>,
        has_work_left: impl Fn() -> bool,
    ) -> Option<Vec<usize>> {
        self.add(root, None);
        while has_work_left() {
            let (_, place) = self.waiting.pop()?;
            self.widen(place);
            if 2 * self.nodes.len() > 3 * self.searched {
                self.searched = self.nodes.len();
                if let Some(circle) = self.circle() {
                    return Some(circle);
                }
            }
        }
        None
    }

    /// Returns its place.
    fn add(&mut self, state: State<S>, parent: Option<usize>) -> usize {
        *self.places.entry(self.engine.fingerprint(&state, true)).or_insert_with(|| {
            let cost = self.taste.cost(self.engine.rules, &state);
            self.waiting.push((Reverse(cost), self.nodes.len()));
            self.nodes.push(Node { state, parent, children: Vec::new() });
            self.nodes.len() - 1
        })
    }

    fn widen(&mut self, place: usize) {
        let mut states = Vec::new();
        self.each_step(&self.nodes[place].state, &mut Vec::new(), &mut |_, it| states.push(*it));
        self.nodes[place].children =
            states.into_iter().map(|it| self.add(it, Some(place))).collect();
    }

    /// Tells `on_step` the moves of each step that begins with `line`, and where they lead.
    fn each_step(
        &self,
        state: &State<S>,
        line: &mut Vec<Move>,
        on_step: &mut impl FnMut(&[Move], &State<S>),
    ) {
        for chosen in state.legal {
            let (mut after, length) = (*state, line.len());
            if !self.make(&mut after, chosen) {
                continue;
            }
            line.push(chosen);
            if self.copies && after.mover() == state.mover() {
                if line.len() < LONGEST_TURN {
                    self.each_step(&after, line, on_step);
                }
            } else if !self.copies || self.copy(&mut after, line) {
                on_step(line, &after);
            }
            line.truncate(length);
        }
    }

    /// Has each other player make the turn in `line`. Tells whether all sides then look alike.
    fn copy(&self, state: &mut State<S>, line: &mut Vec<Move>) -> bool {
        let geometry = self.engine.rules.geometry();
        for index in 0..line.len() * (geometry.players - 1) {
            line.push(match line[index] {
                Move::Sow(pit, direction) => Move::Sow(geometry.across(pit), direction),
                other => other,
            });
            if !self.make(state, line[line.len() - 1]) {
                return false;
            }
        }
        geometry.all().pits().all(|it| state.pits.get(it) == state.pits.get(geometry.across(it)))
    }

    /// Tells whether the move is legal, and play goes on with no fewer seeds than the taste wants.
    fn make(&self, state: &mut State<S>, chosen: Move) -> bool {
        wander::count_a_move(self.engine.rules);
        state.legal.contains(chosen)
            && self.engine.make(state, chosen, &mut Unobserved).is_ok()
            && state.is_open()
            && state.unscored(self.engine.rules) >= self.taste.unscored
    }

    /// Some positions of which each leads to the next, and the last to the first.
    fn circle(&self) -> Option<Vec<usize>> {
        // Whatever nothing leads to is peeled away, until only circles and their tails are left.
        let mut ways_in = vec![0u32; self.nodes.len()];
        self.nodes.iter().flat_map(|it| &it.children).for_each(|&child| ways_in[child] += 1);
        let mut loose = Vec::from_iter((0..ways_in.len()).filter(|&place| ways_in[place] == 0));
        while let Some(place) = loose.pop() {
            for &child in &self.nodes[place].children {
                ways_in[child] -= 1;
                loose.extend((ways_in[child] == 0).then_some(child));
            }
        }
        let left = (0..ways_in.len()).filter(|&place| ways_in[place] > 0);
        let steps = left.flat_map(|it| self.nodes[it].children.iter().map(move |&to| (to, it)));
        let before: HashMap<usize, usize> = steps.collect();
        // Each that is left has one before it, so to go back for long enough is to go round.
        let any = ways_in.iter().position(|&ways| ways > 0)?;
        self.shortest_circle((0..before.len()).fold(any, |place, _| before[&place]))
    }

    fn shortest_circle(&self, first: usize) -> Option<Vec<usize>> {
        let (mut before, mut queue) = (HashMap::default(), VecDeque::from([first]));
        while !before.contains_key(&first) {
            let place = queue.pop_front()?;
            for &child in &self.nodes[place].children {
                before.entry(child).or_insert_with(|| {
                    queue.push_back(child);
                    place
                });
            }
        }
        let back = |&place: &usize| (place != first).then(|| before[&place]);
        let mut circle = Vec::from_iter(std::iter::successors(Some(before[&first]), back));
        circle.reverse();
        Some(circle)
    }

    /// The position that the circle was reached from, and moves that go round it until play ends.
    fn line_round(&self, circle: &[usize]) -> (State<S>, Vec<Move>) {
        let parent = |&place: &usize| self.nodes[place].parent;
        let mut lead = Vec::from_iter(std::iter::successors(Some(circle[0]), parent));
        lead.reverse();
        let (mut line, round) = (self.moves(&lead), self.moves(&[circle, &circle[..1]].concat()));
        let ending = &self.engine.rules.ending;
        let length = round.len().saturating_mul(ending.repetition).min(ending.max_moves as usize);
        line.extend(round.iter().cycle().take(length));
        (self.nodes[lead[0]].state, line)
    }

    fn moves(&self, places: &[usize]) -> Vec<Move> {
        let between = |pair: &[usize]| {
            let mut moves = Vec::new();
            self.each_step(&self.nodes[pair[0]].state, &mut Vec::new(), &mut |line, after| {
                if self.places.get(&self.engine.fingerprint(after, true)) == Some(&pair[1]) {
                    moves = line.to_vec();
                }
            });
            moves
        };
        places.windows(2).flat_map(between).collect()
    }
}
