//! A batch's games, side by side in one storage so that each call is one tight loop.

use std::fmt::Debug;

use super::BatchStep;
use crate::engine::{Engine, History, State, Storage};
use crate::game::actions::Actions;
use crate::game::compact::StoredIn;
use crate::game::{CompactGame, Error, IllegalMove, Mistake, Variant, actions, learning};
use crate::rules::Rules;
use crate::rules::problem::{Problem, Problems};
use crate::support::english::counted;

/// How many random starts in a row may be over before their first move.
const STARTS_TRIED: usize = 1_000;

/// The methods of a [`Batch`](super::Batch), in whichever storage.
pub trait Games: Debug + Send + Sync {
    fn size(&self) -> usize;
    fn game(&self, variant: &Variant, index: usize) -> Option<CompactGame>;
    fn to_move(&self) -> Vec<usize>;
    fn legal_mask(&self) -> &[bool];
    fn observations(&self, variant: &Variant) -> Vec<f32>;
    fn random_actions(&self, variant: &Variant, random: &mut fastrand::Rng) -> Vec<usize>;
    fn step(
        &mut self,
        variant: &Variant,
        chosen: &[usize],
        random: &mut fastrand::Rng,
    ) -> Result<BatchStep, Error>;
}

#[derive(Debug)]
pub struct GamesIn<S: Storage> {
    games: Vec<StoredIn<S>>,
    /// The legal actions, noted while each game is at hand, which spares two passes over them all.
    mask: Vec<bool>,
    /// Unless each game has another.
    start: Option<StoredIn<S>>,
}

impl<S: Storage> GamesIn<S> {
    pub fn new(variant: &Variant, size: usize, random: &mut fastrand::Rng) -> Result<Self, Error> {
        let (engine, actions) = (variant.fast_engine(), variant.actions());
        let start = (!engine.rules.board.random_start).then(|| new_game(&engine, random));
        let start = start.transpose()?;
        let games = (0..size).map(|_| start.clone().map_or_else(|| new_game(&engine, random), Ok));
        let games: Vec<_> = games.collect::<Result<_, _>>()?;
        let mut mask = vec![false; size * actions.count()];
        for (game, row) in games.iter().zip(mask.chunks_exact_mut(actions.count())) {
            actions.write_mask(&game.state, row);
        }
        Ok(Self { games, mask, start })
    }

    fn states(&self) -> impl ExactSizeIterator<Item = &State<S>> {
        self.games.iter().map(|game| &game.state)
    }

    fn check(&self, actions: &Actions, chosen: &[usize]) -> Result<(), IllegalMove> {
        let refuse = |reason| Err(IllegalMove::new(Mistake::Other, reason));
        if chosen.len() != self.size() {
            let (games, given) = (counted(self.size(), "game"), counted(chosen.len(), "action"));
            return refuse(format!("the batch has {games}, but was given {given}"));
        }
        let mut rows = self.mask.chunks_exact(actions.count()).zip(chosen);
        let Some(index) = rows.position(|(row, &action)| row.get(action) != Some(&true)) else {
            return Ok(());
        };
        let refusal = actions::refusal(chosen[index], &actions.legal(&self.games[index].state));
        refuse(format!("in game {index} of the batch, {refusal}"))
    }
}

impl<S: Storage> Games for GamesIn<S> {
    fn size(&self) -> usize {
        self.games.len()
    }

    fn game(&self, variant: &Variant, index: usize) -> Option<CompactGame> {
        Some(CompactGame::new(variant, self.games.get(index)?.clone()))
    }

    fn to_move(&self) -> Vec<usize> {
        self.states().map(|state| state.mover().index()).collect()
    }

    fn legal_mask(&self) -> &[bool] {
        &self.mask
    }

    fn observations(&self, variant: &Variant) -> Vec<f32> {
        let (rules, layout) = (variant.rules(), variant.observation_layout());
        let mut numbers = Vec::with_capacity(self.size() * layout.size());
        self.states().for_each(|state| layout.observe(rules, state, state.mover(), &mut numbers));
        numbers
    }

    fn random_actions(&self, variant: &Variant, random: &mut fastrand::Rng) -> Vec<usize> {
        let actions = variant.actions();
        let chosen = self.states().map(|state| actions.of(state, state.legal.random(random)?));
        // A game that could not start again has none, and `step` will say so.
        chosen.map(Option::unwrap_or_default).collect()
    }

    fn step(
        &mut self,
        variant: &Variant,
        chosen: &[usize],
        random: &mut fastrand::Rng,
    ) -> Result<BatchStep, Error> {
        let (engine, actions) = (variant.fast_engine(), variant.actions());
        self.check(actions, chosen)?;
        let (size, players) = (self.size(), variant.players());
        let mut step = BatchStep {
            rewards: vec![0.0; size * players],
            done: vec![false; size],
            final_scores: vec![0; size * players],
        };
        let games = self.games.iter_mut().zip(self.mask.chunks_exact_mut(actions.count()));
        for (index, ((game, row), &action)) in games.zip(chosen).enumerate() {
            let failed = |error| in_game(index, error);
            game.make(&engine, actions.meaning(&game.state, action)).map_err(failed)?;
            if !game.state.is_open() {
                step.note_the_end(index, engine.rules, &game.state);
                match &self.start {
                    Some(start) => {
                        game.state = start.state;
                        game.history.rewind_to(&start.history);
                    }
                    None => {
                        // If no new game can be had, this one takes no further action.
                        row.fill(false);
                        *game = new_game(&engine, random).map_err(failed)?;
                    }
                }
            }
            actions.write_mask(&game.state, row);
        }
        Ok(step)
    }
}

impl BatchStep {
    fn note_the_end<S: Storage>(&mut self, game: usize, rules: &Rules, state: &State<S>) {
        let rewards = learning::rewards(rules.players(), state.outcome());
        for (player, reward) in rules.seats().zip(rewards) {
            let cell = game * rules.players() + player.index();
            (self.rewards[cell], self.final_scores[cell]) = (reward, state.score(player));
        }
        self.done[game] = true;
    }
}

fn in_game(index: usize, error: Error) -> Error {
    let Error::Script(problem) = error else { return error };
    Error::Script(Box::new(problem.help(format!("in game {index} of the batch"))))
}

/// One in which someone has a move.
fn new_game<S: Storage>(
    engine: &Engine<'_>,
    random: &mut fastrand::Rng,
) -> Result<StoredIn<S>, Error> {
    for _ in 0..STARTS_TRIED {
        let state = engine.start(random.u64(..))?.convert(engine.rules);
        if state.is_open() {
            return Ok(StoredIn { history: History::new(engine, &state), state });
        }
    }
    let message = format!("{STARTS_TRIED} random starts in a row were over before the first move");
    Err(Problems::from(Problem::new(message).at(engine.rules.span("board.random_start"))).into())
}
