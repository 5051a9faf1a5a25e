//! What each of the eight levels sees. It plays the best of that.
//!
//! Lapses add up over a game, so the same gap in skill counts for more in a long one. The levels
//! therefore lie further apart where games are short.

use crate::engine::{Large, Unobserved};
use crate::game::{Game, Variant};
use crate::support::work::Meter;

/// The moves in a random game, or round, at which each of the two ladders holds.
const SHORT: u32 = 35;
const LONG: u32 = 140;

/// Both the view and the depth rise at every step, since some games reward one and some the other.
const IN_SHORT_GAMES: [Sight; 8] = [
    Sight { notices: 0.1, depth: 1.0, nodes: 1_000 },
    Sight { notices: 0.47, depth: 1.6, nodes: 1_000 },
    Sight { notices: 0.57, depth: 2.25, nodes: 1_000 },
    Sight { notices: 0.66, depth: 3.1, nodes: 1_000 },
    Sight { notices: 0.74, depth: 4.3, nodes: 1_500 },
    Sight { notices: 0.83, depth: 5.8, nodes: 4_000 },
    Sight { notices: 0.91, depth: 7.7, nodes: 12_000 },
    Sight { notices: 1.0, depth: 11.0, nodes: 60_000 },
];
const IN_LONG_GAMES: [Sight; 8] = [
    Sight { notices: 0.25, depth: 1.0, nodes: 1_000 },
    Sight { notices: 0.48, depth: 1.6, nodes: 1_000 },
    Sight { notices: 0.61, depth: 2.2, nodes: 1_000 },
    Sight { notices: 0.72, depth: 2.8, nodes: 1_000 },
    Sight { notices: 0.82, depth: 3.6, nodes: 1_500 },
    Sight { notices: 0.9, depth: 4.5, nodes: 3_500 },
    Sight { notices: 0.96, depth: 5.5, nodes: 10_000 },
    Sight { notices: 1.0, depth: 6.6, nodes: 30_000 },
];

/// The random games that measure a variant, unless their moves take more work than this.
const SAMPLES: u32 = 32;
const MOST_WORK: u64 = 10_000_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sight {
    /// The chance that it notices a move.
    pub notices: f32,
    /// How many moves ahead it looks. A fraction is the chance of one more.
    pub depth: f32,
    /// Bounds its time where there are many moves to choose from.
    pub nodes: u64,
}

impl Sight {
    /// That of the level with so many `below` it, for the next move of `game`.
    pub fn of(below: usize, game: &Game) -> Self {
        let length = game.variant().kept(|| Length::of(game.variant())).0.clamp(SHORT, LONG);
        let shortness = (SHORT * (LONG - length)) as f32 / (length * (LONG - SHORT)) as f32;
        let between = |long: f32, short: f32| long + (short - long) * shortness;
        let (long, short) = (IN_LONG_GAMES[below], IN_SHORT_GAMES[below]);
        // Whoever has just earned a move looks out for the next. If only some levels did, they
        // would win every game in which a turn can be a long chain.
        let last_mover = game.moves_played().checked_sub(1).map(|last| game.mover_after(last));
        let further = if last_mover == Some(game.state().mover()) { 1.0 } else { 0.0 };
        Self {
            notices: between(long.notices, short.notices),
            depth: between(long.depth, short.depth) + further,
            nodes: between(long.nodes as f32, short.nodes as f32) as u64,
        }
    }
}

/// The mean number of moves in a random game or its first round, as far as [`LONG`].
struct Length(u32);

impl Length {
    fn of(variant: &Variant) -> Self {
        let Ok(start) = variant.muted().start_seeded(0) else { return Self(LONG) };
        let (engine, root, past) = start.compact::<Large>();
        let (mut random, meter) = (fastrand::Rng::with_seed(0), Meter::start());
        let may_go_on = |moves: u32| moves < SAMPLES * LONG && meter.reading() < MOST_WORK;
        let (mut games, mut moves) = (0, 0);
        while games < SAMPLES && may_go_on(moves) {
            let (mut state, mut history) = (root, past.clone());
            // A script's fault is for the game that meets it to report.
            while may_go_on(moves)
                && state.round == root.round
                && let Some(chosen) = state.legal.random(&mut random)
                && engine.play(&mut state, &mut history, chosen, &mut Unobserved).is_ok()
            {
                moves += 1;
            }
            games += 1;
        }
        Self((moves + games / 2) / games)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ladder(game: &Game) -> [Sight; 8] {
        std::array::from_fn(|below| Sight::of(below, game))
    }

    #[test]
    fn each_level_sees_more_and_the_top_step_is_larger_where_games_are_short() {
        let top_steps = ["hus", "kalah", "oware"].map(|id| {
            let sights = ladder(&Variant::builtin(id).unwrap().start().unwrap());
            assert!(sights.is_sorted_by(|a, b| a.notices < b.notices && a.depth < b.depth), "{id}");
            assert_eq!((sights[0].depth, sights[7].notices), (1.0, 1.0), "{id}");
            sights[7].notices - sights[6].notices
        });
        assert!(top_steps.is_sorted_by(|shorter, longer| shorter > longer), "{top_steps:?}");
    }

    #[test]
    fn an_extra_move_gets_a_longer_look() {
        let depth_after = |name: &str| {
            let mut game = Variant::builtin("kalah").unwrap().start().unwrap();
            game.play(name).unwrap();
            Sight::of(0, &game).depth
        };
        assert_eq!(["2", "3"].map(depth_after), [1.0, 2.0]);
    }
}
