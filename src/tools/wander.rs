//! Finds the endings that wait far from the start: a repetition, or a player with no move.
//!
//! Each walk is a depth-first search, with nobody watching, that tries first the positions that are
//! most to a random taste. A taste keeps it among few positions, so it soon comes back to one.

use foldhash::HashMap;

use super::explore::SEED;
use crate::engine::{
    EndReason, Engine, Fault, History, Move, Stage, State, Storage, Unobserved, in_smallest_storage,
};
use crate::game::{Error, Game};
use crate::rules::{Direction, Pit, PitSet, Pits, Player, Rules};
use crate::support::work::{self, Meter};

/// What a move costs with nobody watching, beside its seeds.
const WORK_A_MOVE: u64 = 12;
/// Pits that hold more seeds than this are all alike to a taste.
const HEAP: usize = 15;
/// The positions that most walks go through. One in four goes through twice as many, and so on.
const SHORT_WALK: u64 = 500;
const MOST_DOUBLINGS: u32 = 3;

/// Hands `is_enough` each game that is the shortest yet to end in its way, within about `budget` of
/// [`work`]. Once that answers `true`, it looks only a little longer.
///
/// # Errors
/// If a script fails in any game that is tried.
pub fn endings(
    start: &Game,
    budget: u64,
    is_enough: &mut dyn FnMut(&Game) -> Result<bool, Error>,
) -> Result<(), Error> {
    in_smallest_storage!(start.variant().engine(), start.state(), S => {
        walk_about::<S>(start, budget, is_enough)
    })
}

/// The games that one short walk from `start` finds, each the shortest yet to end in its way.
///
/// # Errors
/// If a script fails in any game that is tried.
pub fn endings_near(start: &Game) -> Result<Vec<Game>, Error> {
    let lines = in_smallest_storage!(start.variant().engine(), start.state(), S => {
        let (engine, first, _) = start.compact::<S>();
        let mut walker = Walker::new(engine);
        let taste = Taste::marching(first.unscored(engine.rules));
        if walker.walk(first, &taste, SHORT_WALK, || true).is_err() {
            // A game says where the script failed.
            walker.found.push(walker.line());
        }
        walker.found
    });
    lines.iter().map(|line| replay(start, line)).collect()
}

fn walk_about<S: Storage>(
    start: &Game,
    budget: u64,
    is_enough: &mut dyn FnMut(&Game) -> Result<bool, Error>,
) -> Result<(), Error> {
    let (engine, first, _) = start.compact::<S>();
    let mut walker = Walker::new(engine);
    let (meter, mut limit, mut walks) = (Meter::start(), budget, 0u64);
    // A game that is over at once does no work.
    while first.is_open() && meter.reading() < limit {
        walks += 1;
        let taste = Taste::random(first.unscored(engine.rules), &mut walker.random);
        let most = SHORT_WALK << (walks.trailing_zeros() / 2).min(MOST_DOUBLINGS);
        if walker.walk(first, &taste, most, || meter.reading() < limit).is_err() {
            // A game says where the script failed.
            walker.found.push(walker.line());
        }
        for line in walker.found.drain(..) {
            if is_enough(&replay(start, &line)?)? {
                limit = limit.min(meter.reading() + budget / 8);
            }
        }
    }
    Ok(())
}

/// As far as the moves are legal, since a walk knows nothing of the endings that need a history.
pub fn replay(start: &Game, line: &[Move]) -> Result<Game, Error> {
    let mut game = start.clone();
    for &chosen in line {
        if !game.state().legal.contains(chosen) {
            break;
        }
        game.make(chosen, &mut Unobserved)?;
    }
    Ok(game)
}

pub fn count_a_move(rules: &Rules) {
    work::add(WORK_A_MOVE + rules.geometry().total as u64 / 2);
}

/// What a walk makes of a position: the sum of these costs. Less is better.
struct Taste {
    /// For a pit, by its seeds.
    for_a_pit: [i32; HEAP + 1],
    /// For a pit that has not one seed more than the next. Seeds in such steps march on unchanged.
    out_of_step: i32,
    /// For each move that the next player has.
    for_a_move: i32,
    /// For each seed that player 1 leads by, or holds.
    for_a_lead: i32,
    /// For each unscored seed more or fewer than `unscored`.
    for_a_stray_seed: i32,
    unscored: u32,
    /// The moves that it makes at random first.
    opening: usize,
}

impl Taste {
    fn random(seeds: u32, random: &mut fastrand::Rng) -> Self {
        let style = random.u64(..9);
        let for_a_pit = std::array::from_fn(|count| match (style, count as i32) {
            (1, _) => random.i32(0..64),
            (2, count) => count * count,
            (3, count) => -count * count,
            (4, 1..) | (6, 2..) => 64,
            (5, 1..) => -64,
            _ => 0,
        });
        let some = random.u32(..=seeds);
        let fewer = random.u32(..=some);
        Self {
            for_a_pit,
            for_a_stray_seed: one_of([128, 16, 1024], random),
            out_of_step: one_of([0, 64], random),
            for_a_move: one_of([0, 0, 16, 256], random),
            for_a_lead: one_of([0, 0, 0, 0, 32, -32], random),
            unscored: one_of(
                [some, fewer, random.u32(..=fewer), random.u32(..=seeds.min(12))],
                random,
            ),
            opening: random.u64(..16) as usize,
        }
    }

    /// It keeps seeds in step, and so many of them unscored.
    fn marching(unscored: u32) -> Self {
        Self {
            // An empty pit is always out of step, and is let off.
            for_a_pit: std::array::from_fn(|count| -i32::from(count == 0)),
            out_of_step: 1,
            for_a_move: 0,
            for_a_lead: 0,
            for_a_stray_seed: 16,
            unscored,
            opening: 0,
        }
    }

    /// `next` has each pit, and the one that is sown after it.
    fn cost<S: Storage>(&self, rules: &Rules, next: &[(Pit, Pit)], state: &State<S>) -> i32 {
        let of_pits = next.iter().map(|&(pit, next)| {
            let seeds = state.pits.get(pit);
            self.for_a_pit[HEAP.min(seeds as usize)]
                + self.out_of_step * i32::from(seeds != state.pits.get(next) + 1)
        });
        let held = state.pits.sum(state.side(Player::FIRST).owned) as i32;
        of_pits.sum::<i32>()
            + self.for_a_move * state.legal.len() as i32
            + self.for_a_lead * (state.margin(rules, Player::FIRST) + held)
            + self.for_a_stray_seed * state.unscored(rules).abs_diff(self.unscored) as i32
    }
}

/// Drawn alike whatever the width of the machine's words.
fn one_of<T: Copy, const N: usize>(choices: [T; N], random: &mut fastrand::Rng) -> T {
    choices[random.u64(..N as u64) as usize]
}

/// Each pit, and the one after it on the first path that has it.
pub fn next_pits(rules: &Rules) -> Vec<(Pit, Pit)> {
    let tracks = &rules.sowing.tracks;
    let next = |pit: Pit| {
        let player = rules.seats().find(|&player| tracks.pits_of(player).contains(pit));
        player.map_or(pit, |it| tracks.next_pit(it, Direction::Forward, pit, Pits::default()))
    };
    rules.geometry().pits().map(|pit| (pit, next(pit))).collect()
}

struct Walker<'a, S: Storage> {
    engine: Engine<'a>,
    next: Vec<(Pit, Pit)>,
    random: fastrand::Rng,
    /// The moves from the start, each with the fingerprint of the position that it is made in.
    path: Vec<(Move, u64)>,
    /// The moves yet to be followed, the next one last.
    waiting: Vec<Branch<S>>,
    /// How many moves from the start this walk met each position, by fingerprint.
    depths: HashMap<u64, usize>,
    /// The fewest moves in which each ending has been reached.
    shortest: Vec<(EndReason, usize)>,
    found: Vec<Vec<Move>>,
}

struct Branch<S: Storage> {
    depth: usize,
    step: (Move, u64),
    state: State<S>,
    cost: i32,
}

impl<'a, S: Storage> Walker<'a, S> {
    fn new(engine: Engine<'a>) -> Self {
        Self {
            engine,
            next: next_pits(engine.rules),
            random: fastrand::Rng::with_seed(SEED),
            path: Vec::new(),
            waiting: Vec::new(),
            depths: HashMap::default(),
            shortest: Vec::new(),
            found: Vec::new(),
        }
    }

    /// Goes through `most` positions at most.
    fn walk(
        &mut self,
        start: State<S>,
        taste: &Taste,
        most: u64,
        has_work_left: impl Fn() -> bool,
    ) -> Result<(), Fault> {
        self.path.clear();
        self.waiting.clear();
        self.depths.clear();
        self.branch(&start, taste)?;
        for _ in (0..most).take_while(|_| has_work_left()) {
            let Some(Branch { depth, step, state, .. }) = self.waiting.pop() else { break };
            self.path.truncate(depth);
            self.path.push(step);
            self.branch(&state, taste)?;
        }
        Ok(())
    }

    /// Tries each move from the end of the path, unless the walk has been there before.
    fn branch(&mut self, state: &State<S>, taste: &Taste) -> Result<(), Fault> {
        let (engine, depth, first) = (self.engine, self.path.len(), self.waiting.len());
        let here = engine.fingerprint(state, true);
        if self.depths.insert(here, depth).is_some() {
            return Ok(());
        }
        for chosen in state.legal {
            let (mut after, step) = (*state, (chosen, here));
            self.path.push(step);
            count_a_move(engine.rules);
            engine.make(&mut after, chosen, &mut Unobserved)?;
            if let Stage::Over(outcome) | Stage::RoundOver(outcome) = after.stage {
                self.note(outcome.reason(), 0, 0);
            }
            if matches!(after.stage, Stage::RoundOver(_)) {
                after = *state;
                let mut history = History::new(&engine, state);
                engine.play(&mut after, &mut history, chosen, &mut Unobserved)?;
                after.outcome().inspect(|outcome| self.note(outcome.reason(), 0, 0));
            }
            if after.is_open() {
                let there = engine.fingerprint(&after, true);
                match self.depths.get(&there) {
                    Some(&met) if self.path.get(met).is_some_and(|step| step.1 == there) => {
                        let times = engine.rules.ending.repetition.saturating_sub(1);
                        self.note(EndReason::Repetition, met, times);
                    }
                    Some(_) => {}
                    None => {
                        let cost = match depth < taste.opening {
                            true => self.random.i32(..),
                            false => taste.cost(engine.rules, &self.next, &after),
                        };
                        self.waiting.push(Branch { depth, step, state: after, cost });
                    }
                }
            }
            self.path.pop();
        }
        self.waiting[first..].sort_by_key(|branch| std::cmp::Reverse(branch.cost));
        Ok(())
    }

    /// Keeps the path, with its moves from `cycle` on made so many `times` more, if it is the shortest.
    fn note(&mut self, reason: EndReason, cycle: usize, times: usize) {
        let length =
            (self.path.len() - cycle).saturating_mul(times).saturating_add(self.path.len());
        let is_shortest = self.shortest.iter().all(|&(it, other)| it != reason || length < other);
        let most = self.engine.rules.ending.max_moves as usize;
        if is_shortest && (times == 0 || length <= most) {
            self.shortest.retain(|(other, _)| *other != reason);
            self.shortest.push((reason, length));
            let line = self.line();
            self.found.push([&line[..], &line[cycle..].repeat(times)].concat());
        }
    }

    fn line(&self) -> Vec<Move> {
        self.path.iter().map(|&(chosen, _)| chosen).collect()
    }
}
