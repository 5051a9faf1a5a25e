//! Finds the endings that wait far from the start: a repetition, or a player with no move.
//!
//! Each walk is a depth-first search, with nobody watching, that tries first the positions that are
//! most to a random taste.

use foldhash::HashMap;

use super::explore::{BUDGET, SEED};
use super::taste::Taste;
use crate::engine::{
    EndReason, Engine, Fault, History, Move, Stage, State, Storage, Unobserved, in_smallest_storage,
};
use crate::game::{Error, Game};
use crate::rules::Rules;
use crate::support::work::{self, Meter};

/// What a move costs with nobody watching, beside its seeds.
const WORK_A_MOVE: u64 = 12;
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
        let (mut walker, meter) = (Walker::new(engine), Meter::start());
        let taste = Taste::marching(engine.rules, first.unscored(engine.rules));
        if walker.walk(first, &taste, SHORT_WALK, || meter.reading() < BUDGET).is_err() {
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
        let taste = Taste::random(engine.rules, first.unscored(engine.rules), &mut walker.random);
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

struct Walker<'a, S: Storage> {
    engine: Engine<'a>,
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
        self.branch(&start, taste, &has_work_left)?;
        for _ in (0..most).take_while(|_| has_work_left()) {
            let Some(Branch { depth, step, state, .. }) = self.waiting.pop() else { break };
            self.path.truncate(depth);
            self.path.push(step);
            self.branch(&state, taste, &has_work_left)?;
        }
        Ok(())
    }

    /// Tries each move from the end of the path, unless the walk has been there before.
    fn branch(
        &mut self,
        state: &State<S>,
        taste: &Taste,
        has_work_left: impl Fn() -> bool,
    ) -> Result<(), Fault> {
        let (engine, depth, first) = (self.engine, self.path.len(), self.waiting.len());
        let here = engine.fingerprint(state, true);
        if self.depths.insert(here, depth).is_some() {
            return Ok(());
        }
        // One move may set off thousands of rounds.
        for chosen in state.legal.into_iter().take_while(|_| has_work_left()) {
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
                            false => taste.cost(engine.rules, &after),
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
