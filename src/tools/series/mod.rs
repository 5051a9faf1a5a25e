//! Many games between programs, several at a time: what matches, tournaments and playtests are made of.

mod lineup;
mod one_game;

pub use lineup::{Opening, Pairing, Seating, VARIED_TURNS};
pub use one_game::{MOST_MOVES, Played};

use crate::game::{Error, Game, Variant};
use crate::support::sharing::share_out;
use lineup::Lineup;

pub struct Series<'a> {
    pub variant: &'a Variant,
    /// The game for a seed, which the opening goes on from.
    pub start: &'a (dyn Fn(u64) -> Result<Game, Error> + Sync),
    pub pairing: Pairing,
    pub seed: u64,
    pub threads: usize,
}

impl Series<'_> {
    /// Plays the game of each of `numbers`, and hands it to `on_game` unless `is_cancelled` says
    /// so before it is over. After an error no game is begun.
    pub fn play(
        &self,
        numbers: impl Iterator<Item = u64> + Send,
        is_cancelled: &(dyn Fn() -> bool + Sync),
        on_game: &(dyn Fn(Played) + Sync),
    ) -> Result<(), Error> {
        let numbers = numbers.take_while(|_| !is_cancelled());
        share_out(self.variant.platform(), self.threads, numbers, |_, numbers| {
            let mut lineup = Lineup::new(&self.pairing, self.threads);
            for number in numbers {
                self.play_one(number, &mut lineup, is_cancelled)?.into_iter().for_each(on_game);
            }
            Ok(())
        })
    }

    fn play_one(
        &self,
        number: u64,
        lineup: &mut Lineup<'_>,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<Option<Played>, Error> {
        // A game so depends on its number, and not on the thread that plays it.
        let seed_of = |game| fastrand::Rng::with_seed(self.seed.rotate_left(32) ^ game).u64(..);
        let is_paired = matches!(self.pairing.opening, Opening::Paired { .. });
        // Every pair of a round robin gets the same openings.
        let (places, met) = self.pairing.meeting(number);
        let seed = seed_of(if is_paired { met & !1 } else { met });
        let game = (self.start)(seed)?;
        lineup.begin(&game, (places, met), seed, seed_of(met))?;
        one_game::play(self.variant, game, lineup, (number, seed), is_cancelled)
    }
}
