//! Perfect play to the end after a move that is solved, whether or not it is the best.

use super::evaluation::{Evaluation, in_seeds, is_outright};
use super::limits::Limits;
use super::solve::{Bounds, SolvedMove};
use crate::engine::{Large, Unobserved};
use crate::game::{Error, Game};

/// The most moves that are tried for players in league.
const MOST_TRIES: u32 = 200;

impl Game {
    /// The move and the play that follows it, until the game or round ends in just its value.
    /// `None` if `limits` are too tight to find all of that.
    pub(crate) fn perfect_line(
        &self,
        solved: &SolvedMove,
        limits: &Limits,
    ) -> Result<Option<Vec<String>>, Error> {
        let (engine, state, _) = self.compact::<Large>();
        let evaluation = Evaluation::new(engine, &state);
        Tracer { evaluation, value: solved.value, limits, tries: 0 }.line(self, &solved.name)
    }
}

struct Tracer<'a> {
    /// For the player whose move is followed.
    evaluation: Evaluation<'a>,
    value: Bounds,
    limits: &'a Limits,
    tries: u32,
}

impl Tracer<'_> {
    fn line(&mut self, game: &Game, name: &str) -> Result<Option<Vec<String>>, Error> {
        let mut line = vec![name.to_owned()];
        if let Some(ends_in_the_value) = self.ending(game, name)? {
            return Ok(ends_in_the_value.then_some(line));
        }
        let mut game = game.clone();
        game.play(name)?;
        if game.rules().players() > 2 && game.state().mover() != self.evaluation.player {
            // To solve from here would put this mover against the rest, and not in the league.
            for reply in game.legal_moves() {
                self.tries += 1;
                if self.tries <= MOST_TRIES
                    && let Some(rest) = self.line(&game, &reply)?
                {
                    return Ok(Some([line, rest].concat()));
                }
            }
            return Ok(None);
        }
        line.extend(game.solve(self.limits)?.line);
        let [_, between @ .., last] = &line[..] else { return Ok(None) };
        between.iter().try_for_each(|name| game.play(name))?;
        Ok((self.ending(&game, last)? == Some(true)).then_some(line))
    }

    /// If the move ends the game or round, whether it does so in the value.
    fn ending(&self, game: &Game, name: &str) -> Result<Option<bool>, Error> {
        let (engine, mut state, mut history) = game.compact::<Large>();
        engine.make(&mut state, game.find_move(name)?, &mut Unobserved)?;
        engine.record(&mut state, &mut history, game.state().mover(), &mut Unobserved);
        Ok((!state.is_open()).then(|| {
            let value = self.evaluation.of_ending(&state);
            self.value.exact() == Some(in_seeds(value))
                && self.value.is_outright == is_outright(value)
        }))
    }
}
