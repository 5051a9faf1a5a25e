//! A position in the direct solver's search.

use crate::engine::{Engine, State, Storage};
use crate::search::rows::Rows;

/// Ranks that no estimate reaches.
pub const POSTPONED: i32 = i32::MIN + 1;
pub const DONE: i32 = i32::MIN;

/// A position, and the test that is put to it.
#[derive(Clone, Copy)]
pub struct Node<S: Storage> {
    pub state: State<S>,
    pub rows: Rows,
    pub key: u64,
    /// The seeds that can still be scored.
    pub seeds: i32,
    pub goal: i32,
    /// What the move that led here gained for its mover.
    pub gain: i32,
    /// 1 if that player is to move again, otherwise -1.
    pub turn: i32,
    /// The moves since the root of the test.
    pub ply: u32,
    pub rank: i32,
}

impl<S: Storage> Node<S> {
    #[inline(always)]
    pub fn new(state: &State<S>) -> Self {
        let rows = Rows::default();
        Self {
            state: *state,
            rows,
            key: 0,
            seeds: 0,
            goal: 0,
            gain: 0,
            turn: 1,
            ply: 0,
            rank: DONE,
        }
    }

    pub fn surveyed(engine: &Engine<'_>, state: &State<S>) -> Self {
        let mut node = Self::new(state);
        node.survey(engine);
        node
    }

    #[inline(always)]
    pub fn survey(&mut self, engine: &Engine<'_>) {
        let state = &self.state;
        self.seeds = if state.is_open() { state.unscored(engine.rules) as i32 } else { 0 };
        self.rows = Rows::of(engine, state);
        self.key =
            if S::IS_SIMPLE { self.rows.fingerprint() } else { engine.fingerprint(state, false) };
    }

    /// How far the test is from being futile, which foretells how long its search will be.
    #[inline(always)]
    pub fn slack(&self) -> i32 {
        self.seeds - self.goal.abs()
    }

    #[inline(always)]
    pub fn value_to_parent(&self, value: i32) -> i32 {
        self.gain + self.turn * value
    }
}
