//! Plays out the two lines of a lapse on the board, one after the other.

use std::time::{Duration, Instant};

use crate::cli::full_screen::animation::Animation;
use crate::game::{Error, Game};
use crate::render::frames::Footprint;
use crate::review::{Lapse, Line};

/// Time to read which line it is, to find each move, and to take in the result.
const BEFORE_A_LINE: Duration = Duration::from_millis(2000);
const BEFORE_A_MOVE: Duration = Duration::from_millis(700);
const AFTER_A_LINE: Duration = Duration::from_millis(3500);

pub struct Showing {
    pub lapse: Lapse,
    /// Its place among the lapse's lines.
    pub which: usize,
    /// As far as the line has got.
    pub game: Game,
    /// Of the line's next move.
    pub next: Option<Footprint>,
    due: Option<Instant>,
}

impl Showing {
    /// `game` stands just before the lapse.
    pub fn new(lapse: Lapse, game: Game, names: &[String]) -> Result<Self, Error> {
        let next = Some(Footprint::of(&game, &lapse.played.moves[0], names)?);
        Ok(Self { lapse, which: 0, game, next, due: None })
    }

    pub fn line(&self) -> &Line {
        self.lapse.lines()[self.which].1
    }

    /// How many of the line's moves have been made.
    pub fn made(&self) -> usize {
        self.game.moves_played() - self.lapse.index
    }

    /// Makes the next move once it is due. Returns false when both lines have been shown.
    pub fn advance(
        &mut self,
        now: Instant,
        names: &[String],
        animation: &mut Option<Animation>,
    ) -> Result<bool, Error> {
        let next = self.line().moves.get(self.made()).cloned();
        let pause = match next {
            None => AFTER_A_LINE,
            Some(_) if self.made() == 0 => BEFORE_A_LINE,
            Some(_) => BEFORE_A_MOVE,
        };
        if animation.is_some() || now < *self.due.get_or_insert(now + pause) {
            return Ok(true);
        }
        match next {
            Some(name) => {
                *animation = Some(Animation::of(&self.game, &name)?);
                self.game.play(&name)?;
            }
            None if self.which == 0 => {
                self.game.rewind(self.lapse.index);
                self.which = 1;
            }
            None => return Ok(false),
        }
        let next = self.line().moves.get(self.made());
        self.next = next.map(|name| Footprint::of(&self.game, name, names)).transpose()?;
        self.due = None;
        Ok(true)
    }
}
