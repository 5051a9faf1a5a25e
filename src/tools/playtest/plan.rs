//! Plays the games of one playtest.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use super::first_turn::{self, FirstTurnWin};
use super::pace;
use super::perfect::Perfect;
use super::tally::Tally;
use crate::game::{Error, Game, Variant};
use crate::players::{Bots, Seat};
use crate::search::{Level, Limits};
use crate::tools::series::{Opening, Pairing, Seating, Series};

/// With a fixed number of games, the solver gets this many moves' worth of a skilled player's
/// positions, so that its result is fixed too.
const SOLVER_MOVES: u64 = 2_000;
/// A search any smaller might be no deeper than the shallow one that it is matched with.
const FEWEST_LADDER_NODES: u64 = 100;
const SOLVER_MEMORY: usize = 32 << 20;
/// Of the time: for skilled play, and for each other pairing and the solver.
const MAIN_SHARE: f64 = 0.5;
const MINOR_SHARE: f64 = 0.15;

#[derive(Clone)]
pub struct Plan {
    /// The games for each pairing. Without it, all of them share `duration`.
    pub games: Option<u64>,
    pub duration: Duration,
    pub seed: u64,
    pub threads: usize,
    /// For a skilled player's searches. If they set no limit, it is the usual number of positions.
    pub limits: Limits,
    /// The one pairing to play, instead of the usual ones.
    pub seats: Option<Vec<Seat>>,
    pub bots: Bots,
    pub interrupt: Arc<AtomicBool>,
    /// Counts the games played, for a progress bar.
    pub progress: Arc<AtomicU64>,
}

pub struct Playtest {
    pub variant: Variant,
    pub seed: u64,
    pub random: Option<Tally>,
    /// Skilled self-play, or the pairing that was asked for.
    pub main: Tally,
    /// Who played in `main`, if it was asked for.
    pub seats: Option<Vec<Seat>>,
    /// The games of `main` had varied openings.
    pub opens_at_random: bool,
    /// The moves that the game can open with.
    pub first_moves: Vec<String>,
    /// The positions that a skilled player looked at for a move, unless other limits were given.
    pub nodes: Option<u64>,
    /// A skilled player, in place 0, against players who look one move ahead.
    pub ladder: Option<Tally>,
    pub perfect: Option<Perfect>,
    pub first_turn_win: Option<FirstTurnWin>,
    /// What `--games` would take for each game, if this playtest was played by the clock.
    pub time_a_game: Option<Duration>,
}

impl Playtest {
    /// Random play first.
    pub fn tallies(&self) -> impl Iterator<Item = &Tally> + Clone {
        self.random.iter().chain([&self.main])
    }

    pub fn even_share(&self) -> f64 {
        1.0 / self.variant.players() as f64
    }
}

impl Plan {
    /// About how many games `run` plays, if that is fixed.
    pub fn total_games(&self) -> Option<u64> {
        let pairings = if self.seats.is_some() { 1 } else { 3 };
        self.games.map(|games| games.saturating_mul(pairings))
    }

    pub(super) fn run(&self, variant: &Variant) -> Result<Playtest, Error> {
        let (variant, players) = (variant.muted(), variant.players());
        let start = variant.start_seeded(self.seed)?;
        let nodes = pace::nodes_for(&start, self.seed)?;
        let given = self.limits.clone().stopped_by(Arc::clone(&self.interrupt));
        let skilled =
            |nodes: u64| if given.has_limit() { given.clone() } else { given.clone().nodes(nodes) };
        let limited = |seat: Seat, limits: &Limits| {
            let limits = if seat.is_on_the_ladder() { &given } else { limits };
            (seat, limits.clone())
        };
        let plays_at_random =
            |seat: &Seat| matches!(seat, Seat::Computer(Level::Random | Level::Easy, _));
        let opens_at_random = !self.seats.iter().flatten().any(plays_at_random);
        let opening = if opens_at_random { Opening::Varied } else { Opening::None };
        let pairing = |seats: Vec<Seat>, limits: Limits, opening: Opening| Pairing {
            seats: seats.into_iter().map(|seat| limited(seat, &limits)).collect(),
            bots: self.bots,
            opening,
            seating: Seating::Fixed,
        };
        let all = |level: Level| vec![Seat::computer(level); players];

        let first_turn_win = first_turn::find(&start)?;
        let (mut random, mut ladder, mut time_a_game) = (None, None, Duration::ZERO);
        let mut play = |pairing: Pairing, share: f64| {
            let (tally, time) = self.tally(&variant, pairing, share)?;
            time_a_game += time.div_f64(tally.results.games.max(1) as f64);
            Ok::<_, Error>(tally)
        };
        let main = match &self.seats {
            Some(seats) => play(pairing(seats.clone(), skilled(nodes), opening), 1.0)?,
            None => {
                random = Some(play(
                    pairing(all(Level::Random), skilled(nodes), Opening::None),
                    MINOR_SHARE,
                )?);
                play(pairing(all(Level::Hard), skilled(nodes), opening), MAIN_SHARE)?
            }
        };
        if self.seats.is_none() && players > 1 {
            let mut rungs = pairing(all(Level::Hard), skilled(nodes).depth(1), opening);
            rungs.seats[0].1 = skilled(nodes.max(FEWEST_LADDER_NODES));
            ladder = Some(play(Pairing { seating: Seating::Rotating, ..rungs }, MINOR_SHARE)?);
        }
        Ok(Playtest {
            seed: self.seed,
            random,
            main,
            seats: self.seats.clone(),
            opens_at_random,
            first_moves: start.legal_moves(),
            nodes: (!self.limits.has_limit()).then_some(nodes),
            ladder,
            perfect: self.solve(&start, nodes * SOLVER_MOVES)?,
            first_turn_win,
            time_a_game: self.games.is_none().then_some(time_a_game),
            variant,
        })
    }

    fn solve(&self, start: &Game, nodes: u64) -> Result<Option<Perfect>, Error> {
        if self.seats.is_some() || start.rules().board.random_start {
            return Ok(None);
        }
        let limits = match self.games {
            Some(_) => Limits::new().nodes(nodes),
            None => Limits::new().time(self.duration.mul_f64(MINOR_SHARE)).threads(self.threads),
        };
        let memory = self.limits.memory_allowed().min(SOLVER_MEMORY);
        Perfect::find(start, &limits.memory(memory).stopped_by(Arc::clone(&self.interrupt)))
    }

    /// Plays a pairing, for the fixed number of games or this share of the time, and times it.
    fn tally(
        &self,
        variant: &Variant,
        pairing: Pairing,
        share: f64,
    ) -> Result<(Tally, Duration), Error> {
        let (platform, time) = (variant.platform(), self.duration.mul_f64(share));
        let started = platform.now();
        let elapsed = || platform.now().saturating_sub(started);
        let is_past = |times: u32| self.games.is_none() && elapsed() > time.saturating_mul(times);
        // Games in hand get time to finish, or only the short ones would be counted.
        let is_cancelled = || self.interrupt.load(Relaxed) || is_past(2);
        let numbers = (0..self.games.unwrap_or(u64::MAX)).take_while(|_| !is_past(1));

        let is_random =
            pairing.seats.iter().all(|(seat, _)| matches!(seat, Seat::Computer(Level::Random, _)));
        let tally = Mutex::new(Tally::new(variant.players(), is_random));
        let start = &|seed| variant.start_seeded(seed);
        let series = Series { variant, start, pairing, seed: self.seed, threads: self.threads };
        series.play(numbers, &is_cancelled, &|game| {
            tally.lock().unwrap_or_else(PoisonError::into_inner).add(game);
            self.progress.fetch_add(1, Relaxed);
        })?;
        Ok((tally.into_inner().unwrap_or_else(PoisonError::into_inner), elapsed()))
    }
}
