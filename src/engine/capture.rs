//! Tries the rule file's captures on a pit, and carries out those that apply.

use super::Engine;
use super::event::{Event, Observer};
use super::flow::{Flow, Verdict};
use super::play::Play;
use super::questions::Question;
use super::scene::{Fault, Scene};
use super::state::State;
use super::storage::Storage;
use crate::rules::{
    Capture, Condition, Counts, GrandSlam, Pit, PitSet, Rules, Target, Then, Trigger, Word,
};

impl<S: Storage, O: Observer> Play<'_, S, O> {
    /// Tries `captures` in order, until one decides how the move goes on.
    #[inline(always)]
    pub fn capture_between_laps(
        &mut self,
        captures: &[Capture],
        pit: Pit,
    ) -> Result<Option<Flow>, Fault> {
        for capture in captures {
            let pit = match capture.at {
                target if S::IS_SIMPLE || target == Target::Pit => pit,
                target => match self.state.neighbour(self.rules, &self.so_far, target, pit) {
                    Some(neighbour) => neighbour,
                    None => continue,
                },
            };
            if let Some(key) = self.unmet_key(capture, pit)? {
                self.observer.observe(|| Event::Missed {
                    rule: capture.index,
                    pit: pit.index(),
                    key,
                });
            } else if !S::IS_SIMPLE && capture.is_optional && !self.is_dry {
                let question = Question::Take { rule: capture.index as u8, pit };
                return Ok(Some(self.ask(question, [Word::Take, Word::Leave])));
            } else if let Some(flow) = self.carry_out(capture, pit)? {
                return Ok(Some(flow));
            }
        }
        Ok(None)
    }

    /// Makes the captures that the lap just sown sets off, optional ones included, and goes no further.
    pub fn capture_at_the_end_of_a_lap(&mut self) -> Result<(), Fault> {
        // It must not look ahead in its turn.
        self.is_dry = true;
        let flow = self.after_landing()?;
        if flow.sows_on() { Ok(()) } else { self.capture_after_sowing() }
    }

    /// What follows once `capture`, which came between laps, has left the move to the later rules.
    pub fn go_on_after(&mut self, capture: &Capture) -> Result<Flow, Fault> {
        let Some(landing) = self.so_far.landing.pit() else { return Ok(Flow::Stop) };
        let captures = &self.rules.captures;
        let list = if capture.when == Trigger::Landing {
            &captures.on_landing
        } else {
            &captures.beyond_gap
        };
        let later = &list[list
            .iter()
            .position(|other| other.index == capture.index)
            .map_or(0, |place| place + 1)..];
        if capture.when == Trigger::Landing {
            return self.after_landing_in(landing, later);
        }
        let beyond = self.next_pit(self.next_pit(landing));
        Ok(self.capture_between_laps(later, beyond)?.unwrap_or(Flow::Stop))
    }

    #[inline]
    pub fn capture_on_drop(&mut self, pit: Pit) -> Result<(), Fault> {
        for capture in &self.rules.captures.on_drop {
            if capture.when == Trigger::Drop || self.so_far.hand > 0 {
                self.capture_in_passing(capture, pit)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub fn capture_after_sowing(&mut self) -> Result<(), Fault> {
        self.capture_everywhere(&self.rules.captures.after_sowing)
    }

    #[inline(always)]
    pub fn capture_everywhere(&mut self, captures: &[Capture]) -> Result<(), Fault> {
        for capture in captures {
            let mut sites = self.sites_of(capture);
            while let Some(pit) = sites.pop_first() {
                if self.applies(capture, pit)? {
                    if let Some(flow) = self.carry_out(capture, pit)? {
                        self.obey(flow);
                    }
                    if self.engine.shortcuts.makes_sites(capture) {
                        sites = self.sites_of(capture) & !S::Set::below(pit.index() + 1);
                    }
                }
            }
        }
        Ok(())
    }

    /// The pits where the capture may apply, by their counts and places.
    #[inline(always)]
    pub fn sites_of(&self, capture: &Capture) -> S::Set {
        let (state, all) = (&*self.state, S::Set::narrow(&self.rules.geometry().all()));
        let pits = self.engine.sifted(state, &capture.condition.sieve, all);
        self.engine.worth_one_of(state, &capture.count, pits & state.on_side(capture.side))
    }

    /// Tries a capture that has no say in whether the sowing goes on.
    #[inline(always)]
    pub fn capture_in_passing(&mut self, capture: &Capture, pit: Pit) -> Result<(), Fault> {
        // The count and the place rule out most pits, and spare a call.
        if capture.count.contains(self.state.worth(self.rules, pit))
            && (S::IS_SIMPLE || self.inquiry().may_hold(&capture.condition, pit))
            && self.applies(capture, pit)?
            && let Some(flow) = self.carry_out(capture, pit)?
        {
            self.obey(flow);
        }
        Ok(())
    }

    #[inline]
    pub fn applies(&mut self, capture: &Capture, pit: Pit) -> Result<bool, Fault> {
        Ok(self.unmet_key(capture, pit)?.is_none())
    }

    /// The first of the capture's conditions that the pit fails.
    #[inline(always)]
    fn unmet_key(&mut self, capture: &Capture, pit: Pit) -> Result<Option<&'static str>, Fault> {
        let worth = |pit: Pit| self.state.worth(self.rules, pit);
        Ok(if let Some(key) = self.state.unmet_pit_key(self.rules, capture, pit, &worth) {
            Some(key)
        } else if !S::IS_SIMPLE
            && !capture.condition.tests.is_empty()
            && let Some(key) = self.unmet_condition_key(&capture.condition, pit)
        {
            Some(key)
        } else if !S::IS_SMALL && capture.only_if.is_some() && !self.script_allows(capture, pit)? {
            Some("only_if")
        } else {
            None
        })
    }

    #[inline(always)]
    fn unmet_condition_key(&self, condition: &Condition, pit: Pit) -> Option<&'static str> {
        match O::IGNORES_EVENTS {
            // Nobody will read which key it is.
            true => (!self.inquiry().holds(condition, pit)).then_some(""),
            false => self.inquiry().unmet_key(condition, pit),
        }
    }

    #[inline(never)]
    fn script_allows(&mut self, capture: &Capture, pit: Pit) -> Result<bool, Fault> {
        let Some(hooks) = self.engine.hooks.and_then(S::hooks) else { return Ok(true) };
        let mut scene = Scene::new(self.engine, self.state, &mut self.so_far);
        scene.pit = Some(pit);
        hooks.allow_capture(capture.index, &mut scene)
    }

    pub fn carry_out(&mut self, capture: &Capture, pit: Pit) -> Result<Option<Flow>, Fault> {
        if capture.then == Then::Resow && self.is_out_of_laps() {
            return Ok(Some(self.cut_short()));
        }
        let mut spared = None;
        if capture.grand_slam != GrandSlam::Captures && self.is_grand_slam(capture, pit)? {
            match capture.grand_slam {
                GrandSlam::NoCapture => {
                    self.observer.observe(|| Event::Spared { rule: capture.index });
                    return Ok(Some(Flow::Stop));
                }
                GrandSlam::Captures | GrandSlam::Illegal => self.is_banned_slam = true,
                GrandSlam::SparesFirst | GrandSlam::SparesLast if S::IS_SIMPLE => {}
                GrandSlam::SparesFirst | GrandSlam::SparesLast => {
                    let last = self.on_a_copy(|copy| copy.take_chain(capture, pit, None))?;
                    let is_first = capture.grand_slam == GrandSlam::SparesFirst;
                    spared = (last != pit).then_some(if is_first { pit } else { last });
                }
            }
        }
        self.take_chain(capture, pit, spared)?;
        self.has_captured = true;
        if !S::IS_SIMPLE
            && capture.bonus > 0
            && let Some(question) = self.ask_for_a_bonus(capture, pit, capture.bonus)
        {
            return Ok(Some(question));
        }
        self.after_capture(capture, pit)
    }

    /// What the capture, made at `pit`, says follows.
    #[inline(always)]
    pub fn sequel(&mut self, capture: &Capture, pit: Pit) -> Option<Flow> {
        let mover = self.state.mover();
        Some(match capture.then {
            Then::Continue => return None,
            Then::Stop => Flow::Stop,
            Then::MoveAgain => Flow::MoveAgain,
            Then::Resow | Then::Relay => self.lap_after(capture, pit),
            Then::Win => Flow::End(Verdict::Win(mover)),
            Then::Lose => Flow::End(Verdict::Lose(mover)),
        })
    }

    #[inline]
    fn is_grand_slam(&self, capture: &Capture, pit: Pit) -> Result<bool, Fault> {
        let enemy_pits = self.state.enemy_pits(self.state.mover());
        let at_stake = self.state.in_play(self.rules) & enemy_pits;
        if at_stake.is_empty()
            || !(at_stake & self.engine.out_of_reach(capture, &self.state.pits)).is_empty()
        {
            return Ok(false);
        }
        self.on_a_copy(|copy| {
            copy.take_chain(capture, pit, None)?;
            Ok((copy.state.in_play(copy.rules) & enemy_pits).is_empty())
        })
    }
}

impl Engine<'_> {
    /// Some of the pits that the capture cannot take, found without trying it.
    #[inline]
    pub(super) fn out_of_reach<S: Storage>(&self, capture: &Capture, pits: &S) -> S::Set {
        if !self.shortcuts.takes_by_count(capture) {
            return S::Set::default();
        }
        let at_least = |seeds: u32| pits.at_least(seeds, self.rules.geometry().total);
        let bounds = &capture.count.bounds;
        !at_least(*bounds.start()) | at_least(bounds.end().saturating_add(1))
    }
}

impl<S: Storage> State<S> {
    /// The first of the capture's keys on places and counts that `pit` fails, if pits are `worth` so much.
    #[inline(always)]
    pub fn unmet_pit_key(
        &self,
        rules: &Rules,
        capture: &Capture,
        pit: Pit,
        worth: &impl Fn(Pit) -> u32,
    ) -> Option<&'static str> {
        let holds = |counts: &Option<Counts>, other: Option<Pit>| {
            counts.as_ref().is_none_or(|counts| counts.contains(other.map_or(0, worth)))
        };
        if !capture.count.contains(worth(pit)) {
            Some("count")
        } else if !(self.on_side(capture.side) & !self.closed()).contains(pit) {
            Some("side")
        } else if !self.claimed_by(capture.claimed_by).contains(pit) {
            Some("claimed_by")
        } else if capture.pits.as_ref().is_some_and(|pits| !pits.contains(pit)) {
            Some("pits")
        } else if !holds(&capture.facing, rules.geometry().facing(pit)) {
            Some("facing")
        } else if !holds(&capture.behind, rules.geometry().behind(pit)) {
            Some("behind")
        } else {
            None
        }
    }
}
