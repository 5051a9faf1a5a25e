//! The narrow interface through which the engine consults a script.

use super::Engine;
use super::effect::Effect;
use super::event::{Event, Observer};
use super::flow::Flow;
use super::hooks::{Abilities, Hook};
use super::legal::Move;
use super::state::{MoveSoFar, State};
use super::storage::{Large, SmallestWithHooks, Storage};
use crate::rules::problem::Problem;
use crate::rules::{Pit, Pits, Rules};

/// A script that failed. Boxed, to keep results small where nothing can fail.
pub type Fault = Box<Problem>;

pub trait Hooks: HooksOn<SmallestWithHooks> + HooksOn<Large> + Sync {
    fn abilities(&self) -> Abilities;

    /// Gives this thread a fresh budget of operations.
    fn begin_move(&self);

    fn operations_left(&self) -> u64;

    fn spend(&self, operations: u64);
}

/// A script's hooks, on positions in storage `S`.
pub trait HooksOn<S: Storage> {
    /// Runs a hook that may change the position.
    fn act(&self, hook: Hook, scene: &mut Scene<'_, S>) -> Result<(), Fault>;

    /// Whether the pit may be sown in each direction, or `None` to follow the rule file.
    fn directions(&self, scene: &mut Scene<'_, S>) -> Result<Option<[bool; 2]>, Fault>;

    fn rank_move(&self, scene: &mut Scene<'_, S>) -> Result<i64, Fault>;

    fn allow_move(&self, scene: &mut Scene<'_, S>) -> Result<bool, Fault>;

    /// The `only_if` of the capture with this index.
    fn allow_capture(&self, capture: usize, scene: &mut Scene<'_, S>) -> Result<bool, Fault>;

    /// The mover's advantage in seeds, beyond what the rules show.
    fn evaluate(&self, scene: &mut Scene<'_, S>) -> Result<f64, Fault>;
}

/// What a hook is shown, and what it does. It acts on the real position, and can be taken back.
pub struct Scene<'a, S: Storage> {
    pub engine: &'a Engine<'a>,
    pub rules: &'a Rules,
    pub state: &'a mut State<S>,
    pub so_far: &'a mut MoveSoFar,
    /// The pit in question, for a hook that is given one.
    pub pit: Option<Pit>,
    /// The answer just given.
    pub answer: Option<Move>,
    pub reply: Reply,
    /// As things were before the hook's first change.
    before: Option<(State<S>, MoveSoFar)>,
}

/// What a hook has done.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reply {
    /// `None` leaves what follows to the rule file.
    pub flow: Option<Flow>,
    /// It said one thing comes next, and then another.
    pub has_overruled_itself: bool,
    /// Under [`Flow::Ask`], the pits on offer, and a bit for each word.
    pub offer: (Pits, u16),
    pub has_acted: bool,
    /// What it did, if anyone is watching. They are told once it stands.
    pub events: Option<Vec<Event>>,
    pub wants_drops: bool,
    /// It is asked only for its reasons, which go among the events.
    pub wants_reasons: bool,
}

impl<'a, S: Storage> Scene<'a, S> {
    #[inline(always)]
    pub fn new(engine: &'a Engine<'a>, state: &'a mut State<S>, so_far: &'a mut MoveSoFar) -> Self {
        let (rules, reply) = (engine.rules, Reply::default());
        Self { engine, rules, state, so_far, pit: None, answer: None, reply, before: None }
    }

    #[inline(always)]
    pub fn change(&mut self, effect: Effect<'_>) {
        self.prepare_to_act();
        self.state.apply(self.rules, self.so_far, effect, &mut self.reply);
    }

    /// Must come before any change.
    #[inline(always)]
    pub fn prepare_to_act(&mut self) {
        if !self.reply.has_acted {
            self.keep_a_copy();
        }
    }

    #[inline(never)]
    fn keep_a_copy(&mut self) {
        (self.reply.has_acted, self.before) = (true, Some((*self.state, *self.so_far)));
    }

    #[inline(always)]
    pub fn go_on(&mut self, flow: Flow) {
        self.reply.has_overruled_itself |= self.reply.flow.is_some_and(|said| said != flow);
        self.reply.flow = Some(flow);
    }

    /// Leaves everything as if the hook had not been called.
    #[cold]
    pub fn take_back(&mut self) {
        if let Some(before) = self.before.take() {
            (*self.state, *self.so_far) = before;
        }
        let events = self.reply.events.take().map(|_| Vec::new());
        let Reply { wants_drops, wants_reasons, .. } = self.reply;
        self.reply = Reply { events, wants_drops, wants_reasons, ..Reply::default() };
    }
}

impl Observer for Reply {
    #[inline(always)]
    fn observe(&mut self, event: impl FnOnce() -> Event) {
        #[cold]
        fn keep(events: &mut Vec<Event>, event: impl FnOnce() -> Event) {
            events.push(event());
        }
        if let Some(events) = &mut self.events {
            keep(events, event);
        }
    }

    #[inline(always)]
    fn wants_drops(&self) -> bool {
        self.wants_drops
    }
}
