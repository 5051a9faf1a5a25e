//! The move loop: lap after lap, until the sowing stops or the mover is asked something.

use super::cycles::FIRST_WATCHED_LAP;
use super::event::{Event, Observer};
use super::flow::Flow;
use super::hooks::Hook;
use super::legal::Move;
use super::play::Play;
use super::scene::Fault;
use super::shortcuts::Shortcut;
use super::state::{MoveSoFar, Stage};
use super::storage::Storage;
use crate::rules::{Again, Capture, Marking, Pit, PitSet, Relay, Slot};

impl<S: Storage, O: Observer> Play<'_, S, O> {
    /// Starts or resumes the sowing, with every capture that it makes.
    #[inline(always)]
    pub fn sow(&mut self, chosen: Move) -> Result<(), Fault> {
        let mut flow = match chosen {
            Move::Sow(pit, direction) if self.starts_by_lifting() => {
                self.so_far = MoveSoFar::of(chosen, &self.state.legal);
                self.mark_if(Marking::Chosen, pit);
                Flow::Relay(pit, direction)
            }
            _ => self.first_step(chosen)?,
        };
        let mut seen = None;
        loop {
            if let Flow::Relay(pit, direction) = flow
                && self.engine.hook::<S>(Hook::BeforeLap).is_some()
            {
                self.so_far.direction = direction;
                flow = self.consult_on(Hook::BeforeLap, Some(pit), None)?.unwrap_or(flow);
            }
            match flow {
                Flow::Relay(pit, direction) => {
                    if !S::IS_SIMPLE && !self.engine.shortcuts.has(Shortcut::SimpleLifts) {
                        self.prepare_to_lift(pit, direction)?;
                    }
                    let starts_in_pit = self.lift(pit);
                    if self.so_far.hand == 0 {
                        break;
                    }
                    self.sow_lap(pit, direction, starts_in_pit)?;
                }
                Flow::SowFrom(pit, direction) if self.so_far.hand > 0 => {
                    self.sow_lap(pit, direction, false)?
                }
                Flow::SowInto(pit, direction) if self.so_far.hand > 0 => {
                    self.sow_lap(pit, direction, true)?
                }
                Flow::Land => {
                    self.so_far.laps += 1;
                    self.land();
                }
                Flow::Ask => {
                    self.so_far.questions += u16::from(self.state.course().question.is_none());
                    self.state.stage = Stage::Asked(self.so_far);
                    return Ok(());
                }
                _ => break,
            }
            flow = match self.consult(Hook::AfterLap)? {
                Some(flow) => flow,
                None => self.after_landing()?,
            };
            if O::IGNORES_EVENTS && self.so_far.laps >= FIRST_WATCHED_LAP {
                self.skip_cycles(flow, &mut seen);
            }
        }
        self.obey(flow);
        self.capture_after_sowing()
    }

    /// Whether a pit that is chosen now is simply sown, which spares [`Self::first_step`].
    #[inline(always)]
    fn starts_by_lifting(&self) -> bool {
        S::IS_SIMPLE
            || matches!(self.state.stage, Stage::Choosing)
                && self.engine.shortcuts.has(Shortcut::SimpleStarts)
                && self.engine.hook::<S>(Hook::BeforeMove).is_none()
    }

    #[inline(never)]
    fn first_step(&mut self, chosen: Move) -> Result<Flow, Fault> {
        let scripted = match (self.state.stage, chosen) {
            (Stage::Asked(so_far), _) if !S::IS_SIMPLE => {
                self.so_far = so_far;
                self.state.stage = Stage::Choosing;
                if let Some(question) = self.state.course().question {
                    return self.take_answer(question, chosen);
                }
                self.after_answer(chosen)?
            }
            _ => {
                self.so_far = MoveSoFar::of(chosen, &self.state.legal);
                self.consult(Hook::BeforeMove)?
            }
        };
        match scripted {
            Some(flow) => Ok(flow),
            None if self.so_far.laps == 0 => self.start_move(),
            None => self.after_landing(),
        }
    }

    /// Notes a flow that ends the sowing.
    #[inline(always)]
    pub fn obey(&mut self, flow: Flow) {
        match flow {
            Flow::MoveAgain => self.so_far.earned_move = true,
            Flow::GiveTurn(player) => self.next_mover = Some(player),
            Flow::End(verdict) => self.verdict = self.verdict.or(Some(verdict)),
            _ => {}
        }
    }

    /// Takes the pit's seeds in hand, and tells whether the first of them goes back in it.
    #[inline(always)]
    pub fn lift(&mut self, pit: Pit) -> bool {
        let seeds = self.state.pits.get(pit);
        self.state.pits.set(pit, 0);
        self.so_far.hand += seeds as u16;
        self.observer.observe(|| Event::Lifted { pit: pit.index(), seeds });
        self.rules.sowing.keeps_first(self.so_far.hand)
    }

    /// What the rule file says follows a lap.
    #[inline(always)]
    pub fn after_landing(&mut self) -> Result<Flow, Fault> {
        let pit = match self.so_far.landing {
            Slot::Pit(pit) => pit,
            Slot::Store(player) => {
                return Ok(match self.rules.turn.again {
                    Again::AnyStore => Flow::MoveAgain,
                    Again::OwnStore if player == self.state.mover => Flow::MoveAgain,
                    _ => Flow::Stop,
                });
            }
        };
        self.after_landing_in(pit, &self.rules.captures.on_landing)
    }

    /// Tries `captures` on the landing, and then the relay.
    #[inline(always)]
    pub fn after_landing_in(&mut self, pit: Pit, captures: &[Capture]) -> Result<Flow, Fault> {
        if let Some(flow) = self.capture_between_laps(captures, pit)? {
            return Ok(flow);
        }
        if self.rules.sowing.relay == Relay::None && self.rules.captures.beyond_gap.is_empty() {
            return Ok(Flow::Stop);
        }
        self.relay_or_gap(pit)
    }

    #[inline(always)]
    fn relay_or_gap(&mut self, landing: Pit) -> Result<Flow, Fault> {
        let claimed = self.state.claimed();
        if claimed.contains(landing) {
            return Ok(Flow::Stop);
        }
        let ordinary = self.state.owned() & !claimed;
        let (source, fewest) = match self.rules.sowing.relay {
            Relay::None => (landing, u32::MAX),
            Relay::Landing => (landing, 2),
            Relay::NextPit => (self.next_pit(landing), 1),
        };
        let is_simple = S::IS_SIMPLE || self.engine.shortcuts.has(Shortcut::SimpleLaps);
        if (ordinary & self.state.on_side(self.rules.sowing.relay_side)).contains(source)
            && self.state.pits.get(source) >= fewest
            && (is_simple || self.relay_meets(&self.rules.sowing.relay_if, source) != Some(false))
        {
            return Ok(if self.is_out_of_laps() {
                self.cut_short()
            } else if is_simple {
                self.relayed_lap(source).into()
            } else {
                self.offer_relay(source)
            });
        }
        let captures = &self.rules.captures.beyond_gap;
        if !captures.is_empty()
            && let Some(beyond) = self.beyond_gap(landing)
        {
            return Ok(self.capture_between_laps(captures, beyond)?.unwrap_or(Flow::Stop));
        }
        Ok(Flow::Stop)
    }

    /// The open pit after `pit`, in the direction of sowing.
    #[inline]
    pub fn next_pit(&self, pit: Pit) -> Pit {
        self.rules.sowing.tracks.next_pit(
            self.state.mover(),
            self.so_far.direction,
            pit,
            self.state.closed(),
        )
    }

    #[inline]
    pub fn previous_pit(&self, pit: Pit) -> Pit {
        let (mover, direction) = (self.state.mover(), self.so_far.direction);
        self.rules.sowing.tracks.previous_pit(mover, direction, pit, self.state.closed())
    }

    /// The pit two after `pit`, if the one between is an ordinary empty pit.
    pub fn beyond_gap(&self, pit: Pit) -> Option<Pit> {
        let gap = self.next_pit(pit);
        let is_ordinary = (self.state.owned() & !self.state.claimed()).contains(gap);
        (is_ordinary && self.state.worth(self.rules, gap) == 0).then(|| self.next_pit(gap))
    }

    #[inline]
    pub fn is_out_of_laps(&self) -> bool {
        self.so_far.laps >= self.rules.sowing.max_laps
    }

    /// Ends an endless move.
    #[cold]
    pub fn cut_short(&mut self) -> Flow {
        self.is_endless = true;
        self.observer.observe(|| Event::Endless);
        Flow::Stop
    }
}
