//! Where a further lap starts, and which way it goes.

use super::event::Observer;
use super::flow::Flow;
use super::inquiry::{Inquiry, NextLap};
use super::play::Play;
use super::questions::Question;
use super::storage::Storage;
use crate::rules::{Capture, Condition, Direction, Pit, PitSet, SowFrom, Then, Word};

impl From<NextLap> for Flow {
    #[inline(always)]
    fn from(NextLap { origin, direction, lifts }: NextLap) -> Self {
        if lifts { Self::Relay(origin, direction) } else { Self::SowFrom(origin, direction) }
    }
}

impl<S: Storage, O: Observer> Play<'_, S, O> {
    #[inline(always)]
    pub fn inquiry(&self) -> Inquiry<'_, S> {
        Inquiry { engine: self.engine, state: self.state, so_far: &self.so_far }
    }

    #[inline(always)]
    pub fn relayed_lap(&self, origin: Pit) -> NextLap {
        let direction = self.so_far.direction;
        let direction = if self.rules.sowing.reverse { direction.reversed() } else { direction };
        NextLap { origin, direction, lifts: true }
    }

    /// Whether the relay from `pit` meets a condition, if there is one.
    #[inline(always)]
    pub fn relay_meets(&self, condition: &Option<Condition>, pit: Pit) -> Option<bool> {
        let condition = condition.as_ref().filter(|_| !S::IS_SIMPLE && !self.is_dry)?;
        Some(self.inquiry().holds_before(condition, self.relayed_lap(pit)))
    }

    /// Relays from `pit`, unless the mover may stop there.
    #[inline(always)]
    pub fn offer_relay(&mut self, pit: Pit) -> Flow {
        if self.relay_meets(&self.rules.sowing.may_stop_if, pit) == Some(true) {
            return self.ask(Question::GoOn { pit }, [Word::Stop, Word::Go]);
        }
        self.relay(pit)
    }

    #[inline(always)]
    pub fn relay(&mut self, pit: Pit) -> Flow {
        self.directed(self.relayed_lap(pit))
    }

    /// The lap, unless the rules turn it round or let the mover do so.
    #[inline(always)]
    fn directed(&mut self, lap: NextLap) -> Flow {
        let sowing = &self.rules.sowing;
        if S::IS_SIMPLE
            || (sowing.reverse_if.is_none() && sowing.may_reverse_if.is_none())
            || self.is_dry
        {
            return lap.into();
        }
        self.turned(lap)
    }

    #[inline(never)]
    fn turned(&mut self, lap: NextLap) -> Flow {
        // One lap's turning back does not bind the next.
        let (sowing, began) = (&self.rules.sowing, self.so_far.chosen_direction);
        let began_as_usual = sowing.starts[began as usize].contains(self.so_far.chosen_pit);
        let usual = if began_as_usual { began } else { began.reversed() };
        let back = NextLap { direction: usual.reversed(), ..lap };
        let holds = |condition: &Option<Condition>| {
            condition.as_ref().is_some_and(|condition| self.inquiry().holds_before(condition, back))
        };
        if holds(&sowing.reverse_if) {
            back.into()
        } else if holds(&sowing.may_reverse_if) {
            self.ask_the_way(Question::Way { pit: lap.origin, lifts: lap.lifts })
        } else {
            NextLap { direction: usual, ..lap }.into()
        }
    }

    /// The lap that follows a capture at `pit`.
    #[inline]
    pub fn lap_after(&mut self, capture: &Capture, pit: Pit) -> Flow {
        let (direction, lifts) = (self.so_far.direction, capture.then == Then::Relay);
        if S::IS_SIMPLE {
            return Flow::SowFrom(pit, direction);
        }
        let Some(target) = capture.sow_from.target() else {
            return self.lap_from_an_end(capture.sow_from, pit);
        };
        let origin = self.state.neighbour(self.rules, &self.so_far, target, pit).unwrap_or(pit);
        if lifts && !(self.state.in_play(self.rules) & self.state.owned()).contains(origin) {
            return Flow::Stop;
        }
        if lifts && self.is_out_of_laps() {
            return self.cut_short();
        }
        if !lifts && self.so_far.hand == 0 {
            return Flow::Stop;
        }
        self.directed(NextLap { origin, direction, lifts })
    }

    #[inline(never)]
    fn lap_from_an_end(&mut self, source: SowFrom, pit: Pit) -> Flow {
        match source {
            SowFrom::EitherEnd if self.so_far.hand > 0 => self.ask_the_way(Question::End { pit }),
            SowFrom::NearEnd => {
                let starts = Direction::BOTH.map(|direction| self.row_start(pit, direction));
                let nearer = match starts[0].1.cmp(&starts[1].1) {
                    std::cmp::Ordering::Less => Direction::Forward,
                    std::cmp::Ordering::Equal => self.so_far.direction,
                    std::cmp::Ordering::Greater => Direction::Backward,
                };
                Flow::SowInto(starts[nearer as usize].0, nearer)
            }
            _ => self.along_the_row(pit, self.so_far.direction),
        }
    }

    /// Sows the hand along `pit`'s row, from its start.
    pub fn along_the_row(&self, pit: Pit, direction: Direction) -> Flow {
        Flow::SowInto(self.row_start(pit, direction).0, direction)
    }

    /// The first pit of `pit`'s row for a lap that goes this way, and how far back it lies.
    fn row_start(&self, pit: Pit, direction: Direction) -> (Pit, usize) {
        let (geometry, tracks) = (self.rules.geometry(), &self.rules.sowing.tracks);
        let (mut start, mut steps) = (pit, 0);
        while steps + 1 < geometry.columns {
            let before =
                tracks.previous_pit(self.state.mover(), direction, start, self.state.closed());
            if before == pit || geometry.row(before) != geometry.row(pit) {
                break;
            }
            (start, steps) = (before, steps + 1);
        }
        (start, steps)
    }
}
