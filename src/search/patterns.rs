//! An evaluation that is learnt in practice games: a weight for the two counts in each pair of pits.

use std::iter::Sum;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, OnceLock};

use super::budget::{Budget, Halt};
use super::evaluation::{SEED, Value};
use super::rows::Rows;
use super::score_free::ScoreFree;
use crate::engine::{Engine, Shortcut, Simple, State, Storage, Unobserved};
use crate::game::Variant;
use crate::rules::Relay;

/// Oware gains little from more.
const PRACTICE_MOVES: u32 = 1_500_000;
/// The part of an error that is corrected at once. It falls as practice goes on.
const LEARNING_RATE: f32 = 0.3;
/// How far a board's target is what the game came to, rather than the next board's estimate.
const LAMBDA: f32 = 0.7;
/// One practice move in this many is random, so that bad boards are learnt as well as good ones.
const EXPLORATION: u32 = 10;
/// After so many moves without a score, a practice game is taken to be going round.
const PATIENCE: u32 = 40;
/// A larger count is taken for this.
const FULLEST: u8 = 15;

/// For each pair of pits, as the mover sees them, a weight for each two counts.
#[derive(Clone)]
pub struct Patterns<T> {
    pits: usize,
    weights: Vec<[T; 256]>,
}

type Counts = [u8; Simple::PITS];

#[inline(always)]
fn counts<S: Storage>(engine: &Engine<'_>, state: &State<S>) -> Counts {
    let Rows { own, other } = Rows::of(engine, state);
    let both = u128::from(own) | u128::from(other) << (8 * engine.rules.geometry().each);
    both.to_le_bytes().map(|count| count.min(FULLEST))
}

impl<T: Copy> Patterns<T> {
    #[inline(always)]
    fn sum<Total: From<T> + Sum + std::ops::AddAssign + Default>(&self, counts: Counts) -> Total {
        let (counts, mut weights, mut total) =
            (&counts[..self.pits], &self.weights[..], Total::default());
        for (pit, &count) in counts.iter().enumerate() {
            let (pairs, rest) = weights.split_at(pit);
            let weight = |(pair, &other): (&[T; 256], &u8)| {
                Total::from(pair[usize::from(count << 4 | other)])
            };
            total += pairs.iter().zip(counts).map(weight).sum();
            weights = rest;
        }
        total
    }
}

impl Patterns<i16> {
    /// What the mover can expect to gain from here on. Only a simple storage has patterns.
    #[inline(never)]
    pub fn gain<S: Storage>(&self, engine: &Engine<'_>, state: &State<S>) -> Value {
        self.sum(counts(engine, state))
    }
}

impl Patterns<f32> {
    fn approach(&mut self, counts: Counts, target: f32, rate: f32) {
        let step = (target - self.sum::<f32>(counts)) * rate / self.weights.len() as f32;
        let pairs = (0..self.pits)
            .flat_map(|pit| (0..pit).map(move |other| counts[pit] << 4 | counts[other]));
        self.weights
            .iter_mut()
            .zip(pairs)
            .for_each(|(weights, pair)| weights[usize::from(pair)] += step);
    }
}

/// One variant's practice, which its searches do a little of at a time.
pub struct Practice {
    rules: ScoreFree,
    /// With the moves played so far.
    learner: Mutex<(Patterns<f32>, u32)>,
    learnt: OnceLock<Arc<Patterns<i16>>>,
}

/// A move of a practice game.
struct Lesson {
    counts: Counts,
    /// The estimate of the best move.
    best: f32,
    /// What the move gained, and 1 if the mover is to move again or else -1. `None` if it was not
    /// the best.
    sequel: Option<(f32, f32)>,
}

impl Practice {
    /// `None` unless the board is simple, and the same from both seats.
    pub fn of(variant: &Variant) -> Arc<Option<Self>> {
        variant.kept(|| {
            // A relay churns the board, so that no pattern lasts.
            let suits = variant.engine().shortcuts.has(Shortcut::SameFromBothSeats)
                && variant.rules().sowing.relay == Relay::None;
            let pits =
                Some(variant.rules().geometry().total).filter(|&it| suits && it <= Simple::PITS)?;
            let patterns = Patterns { pits, weights: vec![[0.0; 256]; pits * (pits - 1) / 2] };
            let learner = Mutex::new((patterns, 0));
            Some(Self { rules: ScoreFree::of(variant)?, learner, learnt: OnceLock::new() })
        })
    }

    /// The patterns, if practice is over by the time that `budget` is spent.
    pub fn patterns(
        &self,
        variant: &Variant,
        budget: &mut Budget<'_>,
    ) -> Option<Arc<Patterns<i16>>> {
        if self.learnt.get().is_none()
            && let Ok(mut learner) = self.learner.try_lock()
        {
            let (engine, (patterns, played)) = (self.rules.engine(variant), &mut *learner);
            let start = engine.start(0).ok().filter(|start| engine.fits::<Simple>(start))?;
            while *played < PRACTICE_MOVES {
                let lessons =
                    play(&engine, start.convert(engine.rules), patterns, *played, budget).ok()?;
                *played += 1 + lessons.len() as u32;
                learn(
                    patterns,
                    &lessons,
                    LEARNING_RATE * (1.05 - *played as f32 / PRACTICE_MOVES as f32),
                );
            }
            let rounded =
                |weights: &[f32; 256]| weights.map(|seeds| (seeds * SEED as f32).round() as i16);
            let weights = patterns.weights.iter().map(rounded).collect();
            self.learnt.get_or_init(|| Arc::new(Patterns { pits: patterns.pits, weights }));
        }
        self.learnt.get().cloned()
    }
}

/// A game in which each side looks one move ahead.
fn play(
    engine: &Engine<'_>,
    mut state: State<Simple>,
    patterns: &Patterns<f32>,
    seed: u32,
    budget: &mut Budget<'_>,
) -> Result<Vec<Lesson>, Halt> {
    let (rules, mut random) = (engine.rules, fastrand::Rng::with_seed(seed.into()));
    let (mut lessons, mut idle) = (Vec::new(), 0);
    while state.is_open() && idle < PATIENCE {
        budget.check(&AtomicBool::new(false))?;
        budget.nodes += state.legal.len() as u64;
        let explored = state.legal.random(&mut random).filter(|_| random.u32(..EXPLORATION) == 0);
        let mut lesson = Lesson { counts: counts(engine, &state), best: f32::MIN, sequel: None };
        let mut next = state;
        for chosen in state.legal {
            let mut child = state;
            engine.make(&mut child, chosen, &mut Unobserved)?;
            let gain = (child.margin(rules, state.mover) - state.margin(rules, state.mover)) as f32;
            let gain = if rules.ending.misere { -gain } else { gain };
            let turn = if child.mover == state.mover { 1.0 } else { -1.0 };
            let rest = if child.is_open() { patterns.sum(counts(engine, &child)) } else { 0.0 };
            let is_best = gain + turn * rest > lesson.best;
            if is_best {
                lesson.best = gain + turn * rest;
                lesson.sequel = Some((gain, turn)).filter(|_| explored.is_none());
            }
            if explored.map_or(is_best, |explored| explored == chosen) {
                next = child;
            }
        }
        lessons.push(lesson);
        idle = if next.scored() == state.scored() { idle + 1 } else { 0 };
        state = next;
    }
    Ok(lessons)
}

/// Temporal-difference learning, from the end of the game back. Nothing is gained after its end.
fn learn(patterns: &mut Patterns<f32>, lessons: &[Lesson], rate: f32) {
    let mut target = 0.0;
    for &Lesson { counts, best, sequel } in lessons.iter().rev() {
        target = sequel
            .map_or(best, |(gain, turn)| (1.0 - LAMBDA) * best + LAMBDA * (gain + turn * target));
        patterns.approach(counts, target, rate);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Limits;

    #[test]
    fn practice_goes_on_where_it_stopped_and_learns_what_a_board_is_worth() {
        let variant = Variant::from_toml("small", "extends = 'oware'\nboard.pits = 3").unwrap();
        let (kept, limits) = (Practice::of(&variant), Limits::new().nodes(500_000));
        let (engine, start) = (variant.engine(), *variant.start().unwrap().state());
        let sitting = || {
            Option::as_ref(&kept)?
                .patterns(&variant, &mut Budget::new(&engine, &start, &limits, None))
        };
        assert!(sitting().is_none());
        let patterns = (0..20).find_map(|_| sitting()).unwrap();
        let gain =
            |text| patterns.gain(&engine, &variant.start_from(text).unwrap().compact::<Simple>().1);
        let can_take_six = gain("3,3,2/2,2,5 3,4 1");
        assert_eq!(can_take_six, gain("2,2,5/3,3,2 4,3 2"));
        assert!(can_take_six > gain("1,1,1/5,5,4 3,4 1") + 2 * SEED, "{can_take_six}");
        assert!(Practice::of(&Variant::builtin("ayo").unwrap()).is_none());
    }
}
