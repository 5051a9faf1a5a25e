//! Reads a playtest as a designer would, in a few sentences.

use super::Playtest;
use super::estimate::Estimate;
use super::tally::{Results, Tally};
use crate::rules::Goal;
use crate::support::english::{self, counted, thousands};
use crate::tools::usage::Rule;

/// A seat is favoured once its share of points is surely this far above an even share.
const TOLERANCE: f64 = 0.02;

impl Playtest {
    /// Random play first.
    pub fn tallies(&self) -> impl Iterator<Item = &Tally> + Clone {
        self.random.iter().chain([&self.main])
    }

    /// The seat with the most points in the main pairing, and its share of them.
    pub fn best_seat(&self) -> Option<(usize, Estimate)> {
        let results = &self.main.results;
        let seat = (0..results.wins.len()).rev().max_by_key(|&seat| results.wins[seat])?;
        Some((seat, results.points(seat)?))
    }

    /// How far the best seat's share of points is above an even share. 0 is perfectly fair.
    pub fn unfairness(&self) -> Option<f64> {
        self.best_seat().map(|(_, points)| (points.value - self.even_share()).abs())
    }

    fn even_share(&self) -> f64 {
        1.0 / self.variant.players() as f64
    }

    pub fn idle_rules(&self) -> Vec<Rule> {
        let has_fired = |rule: &Rule| {
            self.tallies().chain(&self.ladder).any(|tally| tally.fired.contains_key(rule))
        };
        let has_games = self.tallies().any(|tally| tally.results.games > 0);
        Rule::all(&self.variant).into_iter().filter(|rule| has_games && !has_fired(rule)).collect()
    }

    pub fn verdict(&self) -> String {
        let mut sentences: Vec<String> = Vec::new();
        sentences.extend(
            self.first_turn_win.as_ref().map(|_| "Player 1 can win in the first turn.".to_owned()),
        );
        sentences.push(self.fairness());
        sentences.extend(self.best_opening());
        sentences.extend(
            self.solution
                .as_ref()
                .map(|(value, _)| format!("Under perfect play, {}.", self.perfect_result(*value))),
        );
        sentences.extend(self.skill());
        sentences.extend(self.main.length.value().map(|moves| {
            format!("A game takes about {}.", counted(thousands(moves.round()), "move"))
        }));
        let idle: Vec<String> =
            self.idle_rules().iter().map(|rule| format!("`{}`", rule.name())).collect();
        sentences.extend(
            (!idle.is_empty()).then(|| format!("{} never fired.", english::list(idle, "and"))),
        );
        sentences.join(" ")
    }

    fn fairness(&self) -> String {
        let results = &self.main.results;
        let Some((seat, points)) = self.best_seat() else {
            let at_random =
                self.random.as_ref().and_then(|tally| tally.results.share(tally.results.wins[0]));
            return match at_random {
                Some(wins) => format!(
                    "Player 1 wins {} in random play. No skilled game was finished in the time.",
                    wins.as_percent()
                ),
                None => {
                    "No game was finished in the time; allow more with `--duration`.".to_owned()
                }
            };
        };
        let percent =
            |count: u64| results.share(count).map(Estimate::as_percent).unwrap_or_default();
        let whom = self.seats.as_ref().map_or_else(
            || "good players, after a random opening".to_owned(),
            |seats| english::list(seats.iter().map(|seat| seat.short_name()), "and"),
        );
        if self.variant.players() == 1 {
            return format!(
                "After a random opening, {} of games are won.",
                percent(results.wins[0])
            );
        }
        let wins =
            format!("player {} wins {} between {whom}", seat + 1, percent(results.wins[seat]));
        let draws = if 10 * results.draws() > results.games {
            format!(", and {} are drawn", percent(results.draws()))
        } else {
            String::new()
        };
        match points {
            _ if points.low > self.even_share() + TOLERANCE || self.seats.is_some() => {
                format!("{}{draws}.", english::capitalised(&wins))
            }
            _ if self.first_turn_win.is_some() => {
                format!("Random openings hide that: {wins}{draws}.")
            }
            _ if points.high < self.even_share() + 5.0 * TOLERANCE => {
                format!("The game is close to fair: {wins}{draws}.")
            }
            _ => format!("There were too few games to judge fairness: {wins}{draws}."),
        }
    }

    /// Names player 1's best opening if it surely beats the others, and says how much it explains.
    fn best_opening(&self) -> Option<String> {
        let openings = self
            .main
            .by_opening
            .iter()
            .filter_map(|(name, results)| Some((name, results, results.points(0)?)));
        let (name, results, points) =
            openings.max_by(|one, other| one.2.low.total_cmp(&other.2.low))?;
        let all = &self.main.results;
        let wins = all.wins.iter().zip(&results.wins).map(|(all, these)| all - these).collect();
        let others = Results { games: all.games - results.games, wins }.points(0)?;
        let (overall, even) = (all.points(0)?, self.even_share());
        let explains_most =
            overall.low > even + TOLERANCE && others.value - even < (overall.value - even) / 2.0;
        let effect = if explains_most { "accounts for most of that" } else { "is best" };
        (points.low > others.high).then(|| {
            format!(
                "Opening with {name} {effect}: player 1 then scores {}, and otherwise {}.",
                points.as_percent(),
                others.as_percent()
            )
        })
    }

    pub fn perfect_result(&self, value: i32) -> String {
        let rules = self.variant.rules();
        let what = if rules.rounds.is_some() { " the first round" } else { "" };
        let by = if rules.ending.goal == Goal::MostSeeds {
            format!(" by {}", value.abs())
        } else {
            String::new()
        };
        match value.signum() {
            0 => format!("{} is a draw", if what.is_empty() { "the game" } else { what.trim() }),
            1 => format!("player 1 wins{what}{by}"),
            _ if rules.players() == 2 => format!("player 2 wins{what}{by}"),
            _ => format!("player 1 loses{what}{by}"),
        }
    }

    fn skill(&self) -> Option<String> {
        let points = self.ladder.as_ref()?.results.points(0)?;
        let judgement = match points {
            _ if points.low > self.even_share() + 0.2 => "Skill matters a great deal",
            _ if points.low > self.even_share() => "Skill matters",
            _ if points.high < self.even_share() + 0.15 => "Skill matters little",
            _ => "It is unclear whether skill matters",
        };
        let against = match self.variant.players() {
            2 => "a shallow one".to_owned(),
            _ => format!("shallow ones, where {:.0}% would be even", 100.0 * self.even_share()),
        };
        Some(format!(
            "{judgement}: a deeper search scores {} against {against}.",
            points.as_percent()
        ))
    }
}
