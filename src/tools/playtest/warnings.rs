//! What a playtest found wrong, each with a command that shows an example.

use serde::Serialize;

use super::Playtest;
use super::estimate::Estimate;
use super::one_game::MOST_MOVES;
use super::tally::Example;
use crate::engine::EndReason;
use crate::support::english::{counted, thousands};

/// A longer random game is given by its seed.
const MOVES_QUOTED: usize = 150;
/// Of a game that only has to show what play is like.
const MOVES_SAMPLED: usize = 30;

#[derive(Debug, Serialize)]
pub struct Warning {
    pub kind: &'static str,
    pub message: String,
    /// A command that shows an example.
    pub command: Option<String>,
}

impl Playtest {
    /// `variant` is how a command names it, with its options and overrides.
    pub fn warnings(&self, variant: &str) -> Vec<Warning> {
        let critic = Critic { playtest: self, variant };
        [critic.first_turn_win(), critic.forced_win(), critic.endless_move()]
            .into_iter()
            .chain(critic.deadlocks())
            .chain([critic.forced_moves(), critic.one_move_game()])
            .flatten()
            .chain(critic.idle_rules())
            .chain(critic.forfeit())
            .collect()
    }
}

struct Critic<'a> {
    playtest: &'a Playtest,
    variant: &'a str,
}

impl Critic<'_> {
    fn first_turn_win(&self) -> Option<Warning> {
        let win = self.playtest.first_turn_win.as_ref()?;
        let how = if win.is_over { "" } else { ", by scoring more than half of all seeds" };
        Some(Warning {
            kind: "first-turn-win",
            message: format!(
                "Player 1 can win the {} in the first turn{how}.",
                self.game_or_round()
            ),
            command: Some(self.show(self.playtest.seed, &win.moves)),
        })
    }

    fn forced_win(&self) -> Option<Warning> {
        let (value, line) = self.playtest.solution.as_ref()?;
        let result = self.playtest.perfect_result(*value);
        (*value != 0 && self.playtest.variant.players() == 2).then(|| Warning {
            kind: "forced-win",
            message: format!(
                "There is a forced win, which a computer finds in a moment: {result}."
            ),
            command: Some(self.show(self.playtest.seed, line)),
        })
    }

    fn endless_move(&self) -> Option<Warning> {
        let (tally, (_, (position, name))) = self
            .playtest
            .tallies()
            .find_map(|tally| Some((tally, tally.first_endless.as_ref()?)))?;
        let one_in = thousands(tally.endless.value()?.recip().round());
        let games = tally.results.share(tally.games_with_endless_moves)?.as_percent();
        let variant = self.variant;
        Some(Warning {
            kind: "endless-move",
            message: format!(
                "Endless moves are cut off at the limit of laps: about 1 move in {one_in}, \
                 and in {games} of games."
            ),
            command: Some(format!(
                "sower show {variant} --position \"{position}\" --moves {name} --each"
            )),
        })
    }

    fn deadlocks(&self) -> [Option<Warning>; 3] {
        let given_up =
            format!("were given up after {} moves, and count as draws", thousands(MOST_MOVES));
        [
            ("move-limit", Some(EndReason::MoveLimit), 0.0, "hit the cap on moves"),
            ("unfinished", None, 0.0, &given_up),
            ("repetition", Some(EndReason::Repetition), 0.5, "end by repetition"),
        ]
        .map(|(kind, ending, tolerated, how)| {
            let share = self.largest_share(ending).filter(|share| share.value > tolerated)?;
            Some(Warning {
                kind,
                message: format!(
                    "Up to {} of {}s {how}.",
                    share.as_percent(),
                    self.game_or_round()
                ),
                command: self.game_ending_in(ending),
            })
        })
    }

    fn forced_moves(&self) -> Option<Warning> {
        let percent = 100.0 * self.playtest.main.forced.value().filter(|&share| share > 0.5)?;
        Some(Warning {
            kind: "forced-moves",
            message: format!("{percent:.0}% of moves are forced: the player has no choice."),
            command: self.shortest_game("--each"),
        })
    }

    fn one_move_game(&self) -> Option<Warning> {
        let tallies = self.playtest.tallies();
        let share =
            tallies.filter_map(|tally| tally.results.share(*tally.lengths.get(&1)?)).last()?;
        Some(Warning {
            kind: "one-move-game",
            message: format!("{} of games are over after one move.", share.as_percent()),
            command: self.shortest_game("--each"),
        })
    }

    fn idle_rules(&self) -> impl Iterator<Item = Warning> {
        let tallies = self.playtest.tallies().chain(&self.playtest.ladder);
        let games =
            counted(thousands(tallies.map(|tally| tally.results.games).sum::<u64>()), "game");
        self.playtest.idle_rules().into_iter().map(move |rule| Warning {
            kind: "never-fired",
            message: format!("`{}` never fired in {games}.", rule.name()),
            command: self.shortest_game("--trace"),
        })
    }

    fn forfeit(&self) -> Option<Warning> {
        let (number, reason) = self.playtest.main.first_forfeit.as_ref()?;
        let message = format!("In game {}, {reason}.", number + 1);
        Some(Warning { kind: "forfeit", message, command: None })
    }

    fn game_or_round(&self) -> &'static str {
        if self.playtest.variant.rules().rounds.is_some() { "round" } else { "game" }
    }

    fn largest_share(&self, ending: Option<EndReason>) -> Option<Estimate> {
        let shares = self.playtest.tallies().filter_map(|tally| tally.ending_share(ending));
        shares.max_by(|one, other| one.low.total_cmp(&other.low))
    }

    fn show(&self, seed: u64, moves: &[String]) -> String {
        let needs_seed = self.playtest.variant.rules().board.random_start;
        let seed = if needs_seed { format!(" --seed {seed}") } else { String::new() };
        format!("sower show {}{seed} --moves \"{}\"", self.variant, moves.join(" "))
    }

    fn game_ending_in(&self, ending: Option<EndReason>) -> Option<String> {
        let examples = self.playtest.tallies().filter_map(|tally| tally.examples.get(&ending));
        let example @ Example { seed, moves, .. } = examples.min_by_key(|game| game.moves.len())?;
        let at_random = self.playtest.random.as_ref().and_then(|tally| tally.examples.get(&ending));
        Some(if at_random == Some(example) && moves.len() > MOVES_QUOTED {
            let seats = vec!["random"; self.playtest.variant.players()].join(",");
            format!("sower play {} --players {seats} --seed {seed} --ui plain", self.variant)
        } else {
            self.show(*seed, moves)
        })
    }

    fn shortest_game(&self, flag: &str) -> Option<String> {
        let examples = self.playtest.tallies().flat_map(|tally| tally.examples.values());
        let Example { seed, moves, .. } = examples.min_by_key(|game| game.moves.len())?;
        Some(format!("{} {flag}", self.show(*seed, &moves[..moves.len().min(MOVES_SAMPLED)])))
    }
}
