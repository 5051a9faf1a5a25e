//! The games of a match or a tournament. Each random opening is played twice by each pair, with
//! the seats exchanged, so that neither the first move nor a lucky opening favours anybody.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use serde_json::{Value, json};

use super::series::{MOST_MOVES, Opening, Pairing, Played, Seating, Series};
use crate::game::{Error, Game, Variant};
use crate::players::{Bots, Seat};
use crate::record::{Record, Stop};
use crate::rules::Player;
use crate::search::Limits;
use crate::support::english::{counted, thousands};
use crate::support::printable;

const TIME_FOR_A_MOVE: Duration = Duration::from_millis(100);
const FORFEITS_SHOWN: usize = 10;

pub struct Contest<'a> {
    /// It must be for two players or more.
    pub variant: &'a Variant,
    /// The game for a seed, which the opening goes on from.
    pub start: &'a (dyn Fn(u64) -> Result<Game, Error> + Sync),
    /// Two or more, of which none is a person.
    pub entrants: &'a [Entrant],
    pub bots: Bots,
    /// For each pair.
    pub games: u64,
    pub opening_moves: u32,
    pub limits: Limits,
    pub seed: u64,
}

#[derive(Clone, Debug)]
pub struct Entrant {
    pub name: String,
    pub seat: Seat,
}

impl Entrant {
    /// With names that are safe to print, and numbered where they would be the same.
    pub fn told_apart<'a>(entrants: impl IntoIterator<Item = &'a Self>) -> Vec<Self> {
        let mut taken = BTreeSet::new();
        let apart = |entrant: &Self| {
            let typed = printable::line(&entrant.name);
            let (mut name, mut copies) = (typed.clone(), 1);
            while !taken.insert(name.clone()) {
                copies += 1;
                name = format!("{typed} ({copies})");
            }
            Self { name, seat: entrant.seat.clone() }
        };
        entrants.into_iter().map(apart).collect()
    }
}

/// One finished game. Entrants are counted as they were named, whichever seats they had.
pub struct Encounter {
    /// Counted from 0.
    pub number: u64,
    played: Played,
}

impl Encounter {
    fn opponent_of(&self, entrant: usize) -> usize {
        self.played.places[usize::from(self.played.places[0] == entrant)]
    }

    /// Whoever forfeits loses, even with another seat that is in the lead.
    fn winner(&self) -> Option<usize> {
        let by_forfeit = self.played.forfeit.as_ref().map(|(loser, _)| self.opponent_of(*loser));
        by_forfeit.or(self.played.winner)
    }
}

/// How one entrant has fared against some others.
#[derive(Clone, Copy, Debug, Default)]
pub struct Score {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
}

impl Score {
    pub fn games(self) -> u64 {
        self.wins + self.draws + self.losses
    }

    pub fn points(self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }

    /// Of the points. Not a number if there was no game.
    pub fn share(self) -> f64 {
        self.points() / self.games() as f64
    }
}

#[derive(Clone, Debug, Default)]
pub struct Results {
    /// The games that the first entrant won against the second.
    wins: BTreeMap<(usize, usize), u64>,
    /// The games that were drawn, by who moved first and who second.
    draws: BTreeMap<(usize, usize), u64>,
    /// By the game's number, from 1: who forfeited, and why.
    forfeits: BTreeMap<u64, (usize, String)>,
    fingerprints: BTreeSet<u64>,
}

impl Results {
    pub fn add(&mut self, game: &Encounter) {
        let (counts, entrant) = match game.winner() {
            Some(winner) => (&mut self.wins, winner),
            None => (&mut self.draws, game.played.places[0]),
        };
        *counts.entry((entrant, game.opponent_of(entrant))).or_default() += 1;
        self.fingerprints.insert(game.played.fingerprint);
        self.forfeits.extend(game.played.forfeit.clone().map(|why| (game.number + 1, why)));
    }

    pub fn games(&self) -> u64 {
        self.wins.values().chain(self.draws.values()).sum()
    }

    pub fn distinct_games(&self) -> u64 {
        self.fingerprints.len() as u64
    }

    pub fn score(&self, entrant: usize, opponents: impl IntoIterator<Item = usize>) -> Score {
        let count = |counts: &BTreeMap<_, u64>, pair| counts.get(&pair).copied().unwrap_or(0);
        opponents.into_iter().fold(Score::default(), |sum, other| Score {
            wins: sum.wins + count(&self.wins, (entrant, other)),
            draws: sum.draws
                + count(&self.draws, (entrant, other))
                + count(&self.draws, (other, entrant)),
            losses: sum.losses + count(&self.wins, (other, entrant)),
        })
    }

    /// `player` says how to refer to an entrant.
    pub fn forfeits_to_json(&self, player: impl Fn(usize) -> Value) -> Value {
        let forfeits = self.forfeits.iter().map(|(game, (entrant, reason))| {
            json!({"game": game, "player": player(*entrant), "reason": reason})
        });
        forfeits.collect()
    }
}

impl Contest<'_> {
    pub fn total_games(&self) -> u64 {
        let entrants = self.entrants.len() as u64;
        self.games.saturating_mul(entrants * (entrants - 1) / 2)
    }

    /// Plays `threads` games at a time, going round the pairs, and hands each to `on_game` as it
    /// ends. If the limits' stop flag is set, the games under way are dropped.
    pub fn play(&self, threads: usize, on_game: &(dyn Fn(Encounter) + Sync)) -> Result<(), Error> {
        let limited = |Entrant { seat, .. }: &Entrant| match seat.is_on_the_ladder() {
            true => (seat.clone(), self.limits.clone()),
            false => (seat.clone(), self.limits.clone().or_time(TIME_FOR_A_MOVE)),
        };
        let pairing = Pairing {
            seats: self.entrants.iter().map(limited).collect(),
            bots: self.bots,
            opening: Opening::Paired { moves: self.opening_moves },
            seating: Seating::RoundRobin,
        };
        let (variant, start, seed) = (self.variant, self.start, self.seed);
        Series { variant, start, pairing, seed, threads }.play(
            0..self.total_games(),
            &|| self.limits.is_stopped(),
            &|played| on_game(Encounter { number: played.number, played }),
        )
    }

    /// The game with its players' names and its result, in a record that `begin` makes.
    pub fn record(&self, mut game: Encounter, begin: fn(Game) -> Record) -> Option<Record> {
        let (mut record, winner) = (begin(game.played.game.take()?), game.winner());
        let Played { places, forfeit, reason, .. } = &game.played;
        record.tags.set("Round", (game.number + 1).to_string());
        for (player, &place) in Player::enumerate(places) {
            record.rename(player, &self.entrants[place].name);
        }
        if let Some((loser, why)) = forfeit {
            // It was played as a resignation, which may have gone to the loser's other seat.
            record.game.undo();
            let seat = Player::enumerate(places).find(|(_, place)| Some(**place) == winner);
            let (winner, reason) = (seat.map(|(player, _)| player), Some("forfeit".to_owned()));
            record.stop = Some(Stop { winner, reason });
            let notice = format!("{} forfeits: {why}", self.entrants[*loser].name);
            record.comment(record.game.moves_played(), &notice);
        } else if reason.is_none() {
            let reason = Some(format!("given up after {} moves", thousands(MOST_MOVES)));
            record.stop = Some(Stop { winner: None, reason });
        }
        Some(record)
    }

    /// What a reader of the figures should also know, in lines of English.
    pub fn remarks(&self, results: &Results) -> Vec<String> {
        let (games, distinct, mut lines) = (results.games(), results.distinct_games(), Vec::new());
        if games < self.total_games() {
            let left = counted(self.total_games() - games, "game");
            lines.push(format!("Interrupted, with {left} to go."));
        }
        if 2 * distinct < games {
            lines.push(format!(
                "Only {distinct} of the games differed, so the intervals are too narrow; \
                 try a longer `--opening`."
            ));
        }
        for (game, (entrant, reason)) in results.forfeits.iter().take(FORFEITS_SHOWN) {
            let (name, reason) = (&self.entrants[*entrant].name, printable::line(reason));
            lines.push(format!("Game {game}: {name} forfeits: {reason}"));
        }
        let unshown = results.forfeits.len().saturating_sub(FORFEITS_SHOWN);
        lines.extend((unshown > 0).then(|| format!("And {}.", counted(unshown, "more forfeit"))));
        lines
    }
}
