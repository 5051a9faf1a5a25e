//! Shows a move's frames in time.

use std::time::{Duration, Instant};

use clap::ValueEnum;

use super::canvas::Marks;
use crate::game::{Error, Game};
use crate::render::Picture;
use crate::render::frames::MoveFrames;
use crate::render::narrate::Narrator;
use crate::render::way::Way;

/// A move of more steps than this is shown faster, so that it takes no longer.
const UNHURRIED_STEPS: u32 = 100;

#[derive(Clone, Copy, Debug, Default, PartialEq, ValueEnum)]
pub enum Speed {
    Slow,
    #[default]
    Normal,
    Fast,
    Instant,
}

impl Speed {
    /// Obeys `+` or `-`. Returns false for any other key.
    pub fn adjust(&mut self, key: Option<char>) -> bool {
        let place = match key {
            Some('+' | '=') => *self as usize + 1,
            Some('-' | '_') => (*self as usize).saturating_sub(1),
            _ => return false,
        };
        *self = Self::value_variants().get(place).copied().unwrap_or(*self);
        true
    }

    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    fn beat(self) -> Duration {
        Duration::from_millis(match self {
            Self::Slow => 450,
            Self::Normal => 180,
            Self::Fast => 60,
            Self::Instant => 0,
        })
    }
}

pub struct Animation {
    frames: MoveFrames,
    steps: u32,
    /// When the next frame is due.
    due: Option<Instant>,
}

impl Animation {
    /// Of a move that has yet to be played in `game`.
    pub fn of(game: &Game, name: &str) -> Result<Self, Error> {
        let frames = MoveFrames::of(game, name)?;
        Ok(Self { steps: frames.steps_left() as u32, frames, due: None })
    }

    /// Catches up with the clock. Returns false once the move has been shown.
    pub fn advance(&mut self, now: Instant, speed: Speed, narrator: &Narrator<'_>) -> bool {
        let beat = speed.beat() * UNHURRIED_STEPS / self.steps.max(UNHURRIED_STEPS);
        let due = self.due.get_or_insert(now);
        while *due <= now {
            let Some(beats) = self.frames.advance(narrator) else { return false };
            *due += beat * beats;
        }
        true
    }

    /// `picture` with the board as it is in mid-move.
    pub fn over<'a>(&'a self, picture: Picture<'a>) -> (Picture<'a>, Marks) {
        let MoveFrames { position, spot, is_capture, .. } = &self.frames;
        let captures =
            spot.and_then(|slot| slot.pit()).filter(|_| *is_capture).into_iter().collect();
        let way = Way { direction: self.frames.direction(), trail: Vec::new() };
        (Picture { position, ..picture }, Marks { hand: *spot, captures, way, ..Marks::default() })
    }

    pub fn caption(&self) -> &str {
        &self.frames.caption
    }
}
