//! A move as a run of frames, one for each seed that falls and each capture.

use std::collections::VecDeque;

use super::Picture;
use super::narrate::Narrator;
use super::way::Way;
use crate::engine::{Event, MoveSoFar, Place, Position};
use crate::game::{Error, Game, Report};
use crate::rules::{Direction, Path, Pit, Slot};
use crate::support::{english, printable};

/// Nobody watches more of one move than this, so the rest is not kept.
const MOST_EVENTS: usize = 20_000;

pub struct MoveFrames {
    events: VecDeque<Event>,
    so_far: MoveSoFar,
    /// The board in mid-move.
    pub position: Position,
    /// Where the latest thing happened.
    pub spot: Option<Slot>,
    pub is_capture: bool,
    pub caption: String,
}

impl MoveFrames {
    /// Of a move that has yet to be played in `game`.
    pub fn of(game: &Game, name: &str) -> Result<Self, Error> {
        let mut events = VecDeque::new();
        game.rehearse(name, true, |event| {
            if events.len() < MOST_EVENTS {
                events.push_back(event);
            }
        })?;
        let position = *game.state();
        let so_far = position.move_so_far();
        let spot = game.pit_of(name).map(Slot::Pit);
        Ok(Self { events, so_far, position, spot, is_capture: false, caption: String::new() })
    }

    /// The way of the lap that is being sown.
    pub fn direction(&self) -> Option<Direction> {
        self.events.iter().find_map(direction_of)
    }

    pub fn steps_left(&self) -> usize {
        self.events.len()
    }

    /// The seeds in the mover's hand.
    pub fn hand(&self) -> u32 {
        self.so_far.hand.into()
    }

    /// Goes to the next frame, and says for how many beats to show it. `None` at the end.
    pub fn advance(&mut self, narrator: &Narrator<'_>) -> Option<u32> {
        let (mover, text) = (self.position.mover(), &narrator.rules.text);
        let name = printable::shortened(&narrator.names[mover], 24);
        loop {
            let event = self.events.pop_front()?;
            self.position.follow(narrator.rules, &mut self.so_far, &event);
            let told = || english::capitalised(&narrator.tell(&event));
            let (spot, beats, caption) = match event {
                Event::Lifted { pit, seeds } => {
                    let pit = Pit::at(pit);
                    let (seeds, from) = (text.seed.counted(seeds), narrator.pits([pit]));
                    (Slot::Pit(pit), 2, format!("{name} lifts {seeds} from {from}"))
                }
                Event::Dropped { place } => {
                    (place.slot()?, 1, format!("{name} sows, with {} in hand", self.so_far.hand))
                }
                Event::Triggered { pit, count, .. } => {
                    let (pit, place) = (Pit::at(pit), narrator.pits([Pit::at(pit)]));
                    (Slot::Pit(pit), 3, english::capitalised(&format!("{place} holds {count}")))
                }
                Event::Captured { pit, .. }
                | Event::Collected { pit, .. }
                | Event::Claimed { pit, .. } => (Slot::Pit(Pit::at(pit)), 4, told()),
                Event::Transferred { to: Place::Pit(pit), .. }
                | Event::Transferred { from: Place::Pit(pit), .. } => {
                    (Slot::Pit(Pit::at(pit)), 2, told())
                }
                // What follows happens on another board.
                Event::RoundEnded { .. } | Event::Swapped => return None,
                _ => continue,
            };
            self.is_capture = matches!(
                event,
                Event::Triggered { .. }
                    | Event::Captured { .. }
                    | Event::Collected { .. }
                    | Event::Claimed { .. }
            );
            (self.spot, self.caption) = (Some(spot), caption + ".");
            return Some(beats);
        }
    }
}

fn direction_of(event: &Event) -> Option<Direction> {
    if let Event::Landed { direction, .. } = *event { Some(direction) } else { None }
}

/// The places that a move touches.
#[derive(Clone, Default)]
pub struct Footprint {
    pub origin: Option<Pit>,
    pub landing: Option<Slot>,
    pub captures: Vec<Pit>,
    /// Of its first lap.
    pub way: Way,
    /// Who plays what, and what that does, on one line.
    pub story: String,
    /// What it does alone, for where the move is already named. Failing that, the story.
    pub effect: String,
}

impl Footprint {
    /// Of a move that has yet to be played in `game`.
    pub fn of(game: &Game, name: &str, names: &[String]) -> Result<Self, Error> {
        let (name, mut events) = (game.name_of(game.find_move(name)?), Vec::new());
        let picture = Picture::of(game, names);
        let has_trail = picture.rules_in_force().sowing.path == Path::Script;
        game.rehearse(&name, has_trail, |event| event.keep_in(&mut events))?;
        let mut footprint = Self { origin: game.pit_of(&name), ..Self::default() };
        footprint.way.direction = events.iter().find_map(direction_of);
        if has_trail {
            let first_lap = events.iter().take_while(|event| direction_of(event).is_none());
            let drops = first_lap.filter_map(|event| match event {
                Event::Dropped { place } => place.slot(),
                _ => None,
            });
            footprint.way.trail =
                footprint.origin.map(Slot::Pit).into_iter().chain(drops).collect();
        }
        for event in &events {
            match *event {
                Event::Landed { place, .. } => footprint.landing = place.slot(),
                Event::Captured { pit, .. } => footprint.captures.push(Pit::at(pit)),
                _ => {}
            }
        }
        let report = Report { name, mover: game.state().mover(), events };
        footprint.story = printable::line(&picture.narrator().narrate(&report));
        footprint.effect = picture.narrator().effect(&report.events);
        if footprint.effect.is_empty() {
            footprint.effect.clone_from(&footprint.story);
        }
        Ok(footprint)
    }
}
