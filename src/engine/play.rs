//! A move in the making. The sibling modules each add one stage of it.

use super::Engine;
use super::event::{Event, Observer, Unobserved};
use super::flow::{Flow, Verdict};
use super::hooks::Hook;
use super::legal::{Legal, Move};
use super::scene::{Fault, HooksOn, Scene};
use super::state::{MoveSoFar, Stage, State};
use super::storage::Storage;
use crate::rules::{Pit, PitSet, Player, Rules};

pub struct Play<'a, S: Storage, O: Observer> {
    pub engine: &'a Engine<'a>,
    pub rules: &'a Rules,
    pub state: &'a mut State<S>,
    pub observer: &'a mut O,
    pub so_far: MoveSoFar,
    pub verdict: Option<Verdict>,
    /// The player whom a script has chosen to move next.
    pub next_mover: Option<Player>,
    pub is_endless: bool,
    pub is_banned_slam: bool,
    /// A capture or a claim has been made.
    pub has_captured: bool,
    /// This only looks ahead: no falling seed captures, nothing is asked, and no further lap is weighed.
    pub is_dry: bool,
}

impl<'a, S: Storage, O: Observer> Play<'a, S, O> {
    #[inline(always)]
    pub fn new(engine: &'a Engine<'a>, state: &'a mut State<S>, observer: &'a mut O) -> Self {
        Self {
            engine,
            rules: engine.rules,
            state,
            observer,
            so_far: MoveSoFar::idle(),
            verdict: None,
            next_mover: None,
            is_endless: false,
            is_banned_slam: false,
            has_captured: false,
            is_dry: false,
        }
    }

    /// Makes a legal move, and goes on until someone has a choice or the round is over.
    #[inline(always)]
    pub fn make(&mut self, chosen: Move) -> Result<(), Fault> {
        if !S::IS_SIMPLE && matches!(self.state.stage, Stage::Picking) {
            return self.pick(chosen);
        }
        self.state.is_opening = false;
        self.state.may_swap &= self.state.mover() == Player::FIRST;
        if chosen == Move::Swap {
            return self.swap_sides();
        }
        self.sow(chosen)?;
        if !S::IS_SIMPLE && matches!(self.state.stage, Stage::Asked(_)) {
            self.observer.observe(|| Event::Asked);
            self.state.legal = self.engine.legal_answers(self.state)?;
            return Ok(());
        }
        self.finish_move()
    }

    /// Runs `steps` on a copy of the position, unobserved.
    #[inline]
    pub fn on_a_copy<T>(&self, steps: impl FnOnce(&mut Play<'_, S, Unobserved>) -> T) -> T {
        let (mut state, mut observer) = (*self.state, Unobserved);
        steps(&mut Play {
            so_far: self.so_far,
            ..Play::new(self.engine, &mut state, &mut observer)
        })
    }

    /// Lets the script act, if it has this hook, and returns how it wants the move to go on.
    #[inline(always)]
    pub fn consult(&mut self, hook: Hook) -> Result<Option<Flow>, Fault> {
        self.consult_on(hook, None, None)
    }

    /// The same, for a hook that is told of a pit or of an answer.
    #[inline(always)]
    pub fn consult_on(
        &mut self,
        hook: Hook,
        pit: Option<Pit>,
        answer: Option<Move>,
    ) -> Result<Option<Flow>, Fault> {
        match self.engine.hook::<S>(hook) {
            Some(hooks) => self.run_hook(hooks, hook, pit, answer),
            None => Ok(None),
        }
    }

    #[inline(never)]
    fn run_hook(
        &mut self,
        hooks: &dyn HooksOn<S>,
        hook: Hook,
        pit: Option<Pit>,
        answer: Option<Move>,
    ) -> Result<Option<Flow>, Fault> {
        let is_out_of_laps = self.is_out_of_laps();
        let before = (self.so_far.captured, self.state.claimed());
        let mut scene = Scene::new(self.engine, self.state, &mut self.so_far);
        (scene.pit, scene.answer) = (pit, answer);
        if !O::IGNORES_EVENTS {
            scene.reply.events = Some(Vec::new());
            scene.reply.wants_drops = self.observer.wants_drops();
        }
        hooks.act(hook, &mut scene)?;
        let flow = scene.reply.flow;
        if flow.is_none() && !scene.reply.has_acted {
            return Ok(None);
        }
        if is_out_of_laps && flow.is_some_and(Flow::sows_on) {
            // The lap is never sown, so what the hook did to prepare it does not happen either.
            scene.take_back();
            return Ok(Some(self.cut_short()));
        }
        if !O::IGNORES_EVENTS {
            self.observer.observe(|| Event::Hooked { hook });
            for event in scene.reply.events.take().into_iter().flatten() {
                self.observer.observe(|| event);
            }
        }
        if flow == Some(Flow::Ask) {
            let (pits, words) = &scene.reply.offer;
            scene.state.legal = Legal::answers(S::Set::narrow(pits), *words);
        }
        if scene.reply.has_acted {
            self.has_captured |= before != (scene.so_far.captured, scene.state.claimed());
        }
        Ok(flow)
    }
}
