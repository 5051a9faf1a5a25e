//! How a move and each lap start, where keys have more to say than "lift the pit".

use super::effect::{Effect, Place};
use super::event::Observer;
use super::flow::Flow;
use super::play::Play;
use super::scene::Fault;
use super::state::MoveSoFar;
use super::storage::Storage;
use crate::rules::{Direction, KeepDirection, Kind, Marking, Pit, PitSet, Word};

impl<S: Storage, O: Observer> Play<'_, S, O> {
    /// The first step of the move that has been chosen.
    #[inline]
    pub fn start_move(&mut self) -> Result<Flow, Fault> {
        let (rules, mover) = (self.rules, self.state.mover());
        let MoveSoFar { origin: pit, direction, chosen_word, is_two_way, .. } = self.so_far;
        if chosen_word.is_some() {
            let is_store = chosen_word == rules.moves.word_places[Word::Store as usize];
            return Ok(if is_store { self.sow_store() } else { Flow::Stop });
        }
        if let Some(keep) = rules.sowing.keep_direction.filter(|_| is_two_way) {
            self.keep_direction(keep, direction);
        }
        self.mark_if(Marking::Chosen, pit);
        // A script may have spent the reserve since the move was found legal.
        let entered = self.state.side(mover).reserve.min(1).into();
        Ok(match rules.moves.kind {
            Kind::Sow => Flow::Relay(pit, direction),
            Kind::Pick => {
                self.prepare_to_lift(pit, direction)?;
                Flow::Stop
            }
            Kind::Place | Kind::Enter if self.state.closed.contains(pit) => Flow::Stop,
            Kind::Place => {
                self.transfer(Place::reserve(mover), Place::pit(pit), entered);
                Flow::Stop
            }
            Kind::Enter => {
                self.transfer(Place::reserve(mover), Place::Hand, entered);
                Flow::SowInto(pit, direction)
            }
        })
    }

    fn sow_store(&mut self) -> Flow {
        let (mover, geometry) = (self.state.mover(), self.rules.geometry());
        let path = S::Set::narrow(&self.rules.sowing.tracks.pits_of(mover));
        let own = self.state.side(mover).owned & path & !self.state.closed;
        let Some(first) = own.pits().min_by_key(|&pit| geometry.number_from(mover, pit)) else {
            return Flow::Stop;
        };
        self.transfer(Place::score(mover), Place::Hand, self.state.score(mover).max(0) as u32);
        Flow::SowInto(first, Direction::Forward)
    }

    fn keep_direction(&mut self, keep: KeepDirection, direction: Direction) {
        let (mover, players) = (self.state.mover(), self.rules.seats());
        self.state.change_course(|course| {
            for player in players {
                let kept = match keep {
                    _ if course.direction_of(player).is_some() => continue,
                    KeepDirection::Own if player != mover => continue,
                    KeepDirection::Opposite if player != mover => direction.reversed(),
                    _ => direction,
                };
                course.keep_direction(player, kept);
            }
        });
    }

    pub fn transfer(&mut self, from: Place, to: Place, seeds: u32) {
        if seeds > 0 {
            let effect = Effect::Transfer { from, to, seeds };
            self.state.apply(self.rules, &mut self.so_far, effect, self.observer);
        }
    }

    /// Makes the captures and the mark that come before `pit` is lifted.
    #[inline(always)]
    pub fn prepare_to_lift(&mut self, pit: Pit, direction: Direction) -> Result<(), Fault> {
        let captures = &self.rules.captures;
        let may_capture = match &captures.before_sowing[..] {
            _ if !captures.on_lift.is_empty() => true,
            [only] => self.so_far.laps == 0 && !self.sites_of(only).is_empty(),
            all => self.so_far.laps == 0 && !all.is_empty(),
        };
        if may_capture {
            self.capture_before_lifting(pit, direction)?;
        }
        self.mark_if(Marking::Lifted, pit);
        Ok(())
    }

    #[inline(never)]
    fn capture_before_lifting(&mut self, pit: Pit, direction: Direction) -> Result<(), Fault> {
        let (captures, laps) = (&self.rules.captures, self.so_far.laps);
        // Their conditions speak of the lap to come.
        let lap_seeds = self.so_far.hand + self.state.pits.get(pit) as u16;
        self.so_far =
            MoveSoFar { laps: laps + 1, origin: pit, direction, lap_seeds, ..self.so_far };
        if laps == 0 {
            self.capture_everywhere(&captures.before_sowing)?;
        }
        for capture in &captures.on_lift {
            self.capture_in_passing(capture, pit)?;
        }
        self.so_far.laps = laps;
        Ok(())
    }

    /// Marks `pit` if the rules have this `marking`.
    #[inline(always)]
    pub fn mark_if(&mut self, marking: Marking, pit: Pit) {
        if !S::IS_SIMPLE && self.rules.sowing.mark == Some(marking) {
            self.state.mark(pit, true, self.observer);
        }
    }
}
