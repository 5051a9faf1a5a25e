//! What a search for a rare ending makes of a position. A taste keeps it among few positions, so
//! that it soon comes back to one.

use crate::engine::{State, Storage};
use crate::rules::{Direction, Pit, PitSet, Pits, Player, Rules};

/// Pits that hold more seeds than this are all alike.
const HEAP: usize = 15;

/// The sum of these costs. Less is better.
pub struct Taste {
    /// Each pit, and the one that is sown after it.
    next: Vec<(Pit, Pit)>,
    /// For a pit, by its seeds.
    for_a_pit: [i32; HEAP + 1],
    /// For a pit that has not one seed more than the next. Seeds in such steps march on unchanged.
    out_of_step: i32,
    /// For each move that the next player has.
    for_a_move: i32,
    /// For each seed that player 1 leads by, or holds.
    for_a_lead: i32,
    /// For each unscored seed more or fewer than `unscored`.
    for_a_stray_seed: i32,
    /// The seeds that it would keep in play. A map holds no position with fewer.
    pub unscored: u32,
    /// The moves that a walk makes at random first.
    pub opening: usize,
}

impl Taste {
    pub fn random(rules: &Rules, seeds: u32, random: &mut fastrand::Rng) -> Self {
        let style = random.u64(..9);
        let for_a_pit = std::array::from_fn(|count| match (style, count as i32) {
            (1, _) => random.i32(0..64),
            (2, count) => count * count,
            (3, count) => -count * count,
            (4, 1..) | (6, 2..) => 64,
            (5, 1..) => -64,
            _ => 0,
        });
        let some = random.u32(..=seeds);
        let fewer = random.u32(..=some);
        Self {
            next: next_pits(rules),
            for_a_pit,
            for_a_stray_seed: one_of([128, 16, 1024], random),
            out_of_step: one_of([0, 64], random),
            for_a_move: one_of([0, 0, 16, 256], random),
            for_a_lead: one_of([0, 0, 0, 0, 32, -32], random),
            unscored: one_of(
                [some, fewer, random.u32(..=fewer), random.u32(..=seeds.min(12))],
                random,
            ),
            opening: random.u64(..16) as usize,
        }
    }

    /// It keeps seeds in step, and so many of them unscored.
    pub fn marching(rules: &Rules, unscored: u32) -> Self {
        Self {
            next: next_pits(rules),
            // An empty pit is always out of step, and is let off.
            for_a_pit: std::array::from_fn(|count| -i32::from(count == 0)),
            out_of_step: 1,
            for_a_move: 0,
            for_a_lead: 0,
            for_a_stray_seed: 16,
            unscored,
            opening: 0,
        }
    }

    /// It minds only how many seeds are unscored, so a search goes as deep as it can.
    pub fn plain(rules: &Rules) -> Self {
        Self { for_a_pit: [0; _], out_of_step: 0, ..Self::marching(rules, 0) }
    }

    /// It keeps most seeds in heaps, out of the way of a few that go to and fro.
    pub fn heaping(self) -> Self {
        Self { for_a_pit: std::array::from_fn(|count| -(count as i32).pow(2)), ..self }
    }

    pub fn cost<S: Storage>(&self, rules: &Rules, state: &State<S>) -> i32 {
        let of_pits = self.next.iter().map(|&(pit, next)| {
            let seeds = state.pits.get(pit);
            self.for_a_pit[HEAP.min(seeds as usize)]
                + self.out_of_step * i32::from(seeds != state.pits.get(next) + 1)
        });
        let held = state.pits.sum(state.side(Player::FIRST).owned) as i32;
        of_pits.sum::<i32>()
            + self.for_a_move * state.legal.len() as i32
            + self.for_a_lead * (state.margin(rules, Player::FIRST) + held)
            + self.for_a_stray_seed * state.unscored(rules).abs_diff(self.unscored) as i32
    }
}

/// Drawn alike whatever the width of the machine's words.
fn one_of<T: Copy, const N: usize>(choices: [T; N], random: &mut fastrand::Rng) -> T {
    choices[random.u64(..N as u64) as usize]
}

/// Each pit, and the one after it on the first path that has it.
pub fn next_pits(rules: &Rules) -> Vec<(Pit, Pit)> {
    let tracks = &rules.sowing.tracks;
    let next = |pit: Pit| {
        let player = rules.seats().find(|&player| tracks.pits_of(player).contains(pit));
        player.map_or(pit, |it| tracks.next_pit(it, Direction::Forward, pit, Pits::default()))
    };
    rules.geometry().pits().map(|pit| (pit, next(pit))).collect()
}
