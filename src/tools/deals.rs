//! Positions that are set up, in which to look for a rule that no game from the start has shown.
//!
//! Each is a position of a random game with its seeds dealt out afresh, so its phases, claims and
//! closed pits are such as play brings about, and it holds all the game's seeds.

use super::explore::{BUDGET, SEED};
use super::{taste, wander};
use crate::engine::{Position, Stage, Storage, Unobserved};
use crate::game::{Error, Game};
use crate::notation::position;
use crate::rules::{Pit, PitSet, Player};
use crate::support::work::{self, Meter};

const SAMPLE_GAMES: usize = 8;
const LONGEST_SAMPLE: usize = 128;
/// The most seeds left in the pits of a game that can score the rest.
const FEW_SEEDS: u32 = 16;
/// The places that are tried for a group of seeds.
const TRIES: usize = 8;
const WORK_A_DEAL: u64 = 100 * work::MOVE;

pub struct Deal {
    /// The most to leave in the pits, if the rest can be scored.
    pub seeds: u32,
    /// Every side has the same seeds in its pits, if the seeds can be shared out evenly.
    pub is_alike: bool,
    /// It has no large heaps, and no groups.
    pub is_scattered: bool,
}

pub struct Dealer<'a> {
    start: &'a Game,
    /// Positions of random games, early ones above all.
    samples: Vec<Position>,
    /// Whether those games scored seeds before they ended. If not, every seed stays in the pits.
    may_score: bool,
    next: Vec<(Pit, Pit)>,
    random: fastrand::Rng,
}

impl<'a> Dealer<'a> {
    /// `None` if seeds cannot be moved about freely, since a script's values tell them apart.
    pub fn new(start: &'a Game) -> Option<Self> {
        let (mut random, mut samples) = (fastrand::Rng::with_seed(SEED), Vec::new());
        let (mut may_score, meter) = (false, Meter::start());
        for _ in (0..SAMPLE_GAMES).take_while(|_| meter.reading() < BUDGET) {
            let mut game = start.clone();
            while game.moves_played() < LONGEST_SAMPLE && play_any(&mut game, &mut random) {
                let state = game.state();
                may_score |= state.is_open() && state.scored() != start.state().scored();
                let has_room = state.closed() != start.rules().geometry().all();
                if state.stage == Stage::Choosing
                    && has_room
                    && game.moves_played().is_power_of_two()
                {
                    samples.push(*state);
                }
            }
        }
        let next = taste::next_pits(start.rules());
        let dealer = Self { start, samples, may_score, next, random };
        (start.rules().values.cells == 0 && !dealer.samples.is_empty()).then_some(dealer)
    }

    /// Some short games from a new position.
    ///
    /// # Errors
    /// If the position is refused, or a script fails in it. Neither is a fault of the rules.
    pub fn games(&mut self) -> Result<Vec<Game>, Error> {
        work::add(WORK_A_DEAL);
        let all = self.start.state().total_seeds(self.start.rules()).max(0) as u32;
        let seeds = if self.random.u32(..8) == 0 { all } else { self.random.u32(2..=FEW_SEEDS) };
        let dealt = self.deal(Deal { seeds, is_alike: false, is_scattered: false });
        let mut game = self.start_from(&dealt)?;
        let mut games = wander::endings_near(&game)?;
        play_any(&mut game, &mut self.random);
        games.push(game);
        Ok(games)
    }

    /// By way of its text, so that it is a position that can be typed.
    pub fn start_from(&self, dealt: &Position) -> Result<Game, Error> {
        let text = position::write_after_setup(self.start.rules(), dealt, self.start.state());
        self.start.variant().start_from(&text)
    }

    /// Its legal moves are not worked out.
    pub fn deal(&mut self, Deal { seeds, is_alike, is_scattered }: Deal) -> Position {
        let (rules, random) = (self.start.rules(), &mut self.random);
        let (geometry, players) = (rules.geometry(), rules.players() as u32);
        let mut dealt = self.samples[random.u64(..self.samples.len() as u64) as usize];
        let mut left = dealt.pits.sum(geometry.all());
        if self.may_score {
            let all = left as i32 + dealt.scored();
            left = seeds.min(all.max(0) as u32);
            left -= if is_alike { left % players } else { 0 };
            let scored = all - left as i32;
            let share = match random.u32(..8) {
                0 => 0,
                1 => random.i32(0..=scored.max(0)) / players as i32,
                _ => scored / players as i32,
            };
            rules.seats().for_each(|player| dealt.side_mut(player).score = share);
            let leader = Player::at(random.u32(..players) as usize);
            dealt.side_mut(leader).score += scored - share * players as i32;
        }
        work::add(work::MOVE + u64::from(left) + geometry.total as u64);
        geometry.pits().for_each(|pit| dealt.pits.set(pit, 0));
        let copies = if is_alike && left % players == 0 { players } else { 1 };
        self.lay_out(&mut dealt, left / copies, is_scattered);
        let laid = dealt.pits;
        for pit in geometry.pits() {
            let twins = std::iter::successors(Some(pit), |&it| Some(geometry.across(it)));
            dealt.pits.set(pit, twins.take(copies as usize).map(|it| laid.get(it)).sum());
        }
        dealt
    }

    /// Lays the seeds in heaps, or in groups such as 3, 2, 1, which march round a board unchanged.
    fn lay_out(&mut self, dealt: &mut Position, mut seeds: u32, is_scattered: bool) {
        let (random, next) = (&mut self.random, &self.next);
        let open = self.start.rules().geometry().all() & !dealt.closed();
        let (marches, is_spread) = (!is_scattered && random.bool(), is_scattered || random.bool());
        let mut misses = 0;
        while seeds > 0 {
            let first = open.nth(random.u32(..open.len()));
            if !marches || misses >= TRIES {
                let heap = random.u32(1..=if is_spread { seeds.min(3) } else { seeds });
                dealt.pits.add(first, heap);
                seeds -= heap;
                continue;
            }
            let longest = ((8 * seeds + 1).isqrt() - 1) / 2;
            let length = longest - random.u32(..longest.min(3));
            let ahead = std::iter::successors(Some(first), |&pit| Some(next[pit].1));
            let group: Vec<Pit> = ahead.take(length as usize + 1).collect();
            if group.iter().any(|&pit| dealt.pits.get(pit) > 0 || !open.contains(pit)) {
                misses += 1;
                continue;
            }
            for (&pit, count) in group.iter().zip((1..=length).rev()) {
                dealt.pits.add(pit, count);
                seeds -= count;
            }
        }
    }
}

/// Tells whether there was a move, and it could be made.
fn play_any(game: &mut Game, random: &mut fastrand::Rng) -> bool {
    work::add(work::MOVE);
    game.state().legal.random(random).is_some_and(|it| game.make(it, &mut Unobserved).is_ok())
}
