//! The report on one variant.

use std::collections::BTreeSet;
use std::ops::Range;

use super::estimate::{Estimate, Ratio};
use super::plan::Playtest;
use super::report::{Cell, Chart, Report};
use super::tally::{GAMES_COMPARED, Results, Tally};
use crate::players::Seat;
use crate::search::Level;
use crate::support::english::{self, counted, thousands};
use crate::tools::series::VARIED_TURNS;
use crate::tools::usage::Rule;

const LENGTH_BANDS: usize = 8;
/// What happened fewer times than this gets a mention, and no row.
const FEWEST_TIMES: u64 = 5;
const NEARLY_ALWAYS: f64 = 0.99;

pub fn report(playtest: &Playtest, command: &str) -> Report {
    let main = match &playtest.seats {
        Some(seats) => seats.iter().map(Seat::short_name).collect::<Vec<_>>().join(","),
        None => "Skilled play".to_owned(),
    };
    let names = playtest.random.iter().map(|_| "Random play".to_owned()).chain([main]);
    let (names, tallies) =
        names.zip(playtest.tallies()).filter(|(_, tally)| tally.results.is_enough()).unzip();
    let columns = Columns { playtest, names, tallies };
    let charts = match columns.tallies.is_empty() {
        true => Vec::new(),
        false => vec![
            columns.results(),
            columns.openings(),
            columns.averages(),
            columns.lengths(),
            columns.endings(),
            columns.rules(),
        ],
    };
    Report {
        title: playtest.variant.name().to_owned(),
        findings: playtest.findings(command),
        charts: charts.into_iter().flatten().collect(),
        method: method(playtest),
    }
}

/// The pairings that had enough games for figures.
struct Columns<'a> {
    playtest: &'a Playtest,
    names: Vec<String>,
    tallies: Vec<&'a Tally>,
}

impl Columns<'_> {
    fn results(&self) -> Option<Chart> {
        // A solitaire's are among the findings.
        let players = Some(self.playtest.variant.players()).filter(|&players| players > 1)?;
        let wins = (0..players).map(|seat| (format!("player {} wins", seat + 1), Some(seat)));
        self.shares("Results", wins.chain([("drawn".to_owned(), None)]), |tally, winner| {
            let results = &tally.results;
            let count = winner.map_or_else(|| results.draws(), |seat| results.wins[seat]);
            (count, results.share(count))
        })
    }

    fn openings(&self) -> Option<Chart> {
        let row = |name: &String| {
            let points = |tally: &&Tally| tally.by_opening.get(name)?.supported_points(0);
            (name.clone(), self.tallies.iter().map(points).map(Cell::share).collect())
        };
        let rows: Vec<(String, Vec<Cell>)> = self.playtest.first_moves.iter().map(row).collect();
        let figures: BTreeSet<Vec<String>> =
            rows.iter().map(|(_, cells)| cells.iter().map(Cell::text).collect()).collect();
        let title = match self.playtest.variant.players() {
            1 => "Games won, by opening",
            _ => "Player 1's score, by opening",
        };
        Chart::new(title, self.names.clone(), rows, Vec::new())
            .filter(|chart| figures.len() > 1 && !chart.rows.is_empty())
    }

    fn averages(&self) -> Option<Chart> {
        let row = |label: &str, ratio: fn(&Tally) -> Ratio| {
            let means = self.tallies.iter().map(|tally| Cell::mean(tally.mean(ratio(tally))));
            (label.to_owned(), means.collect())
        };
        let mut rows =
            vec![row("moves", |tally| tally.length), row("choices a move", |tally| tally.choices)];
        if self.playtest.variant.players() == 1 {
            rows.push(row("final score", |tally| tally.margin));
        } else if self.tallies.iter().any(|tally| tally.margin.value().is_some()) {
            rows.push(row("final margin", |tally| tally.margin));
            rows.push(row("lead changes", |tally| tally.lead_changes));
        }
        Chart::new("The average game", self.names.clone(), rows, Vec::new())
    }

    fn lengths(&self) -> Option<Chart> {
        let chart = self.shares("Games by length", self.length_bands(), |tally, band| {
            let games = tally.lengths.range(band.clone()).map(|(_, games)| games).sum();
            (games, tally.results.share(games))
        });
        chart.filter(|chart| !chart.rows.is_empty())
    }

    /// Bands of equal width, of which the first and the last take in the odd games beyond.
    fn length_bands(&self) -> Vec<(String, Range<usize>)> {
        fn past_the_odd<'a>(
            tally: &Tally,
            mut lengths: impl Iterator<Item = (&'a usize, &'a u64)>,
        ) -> Option<usize> {
            let (odd, mut passed) = ((tally.results.games / 50).max(FEWEST_TIMES), 0);
            lengths.find_map(|(&moves, games)| {
                passed += games;
                (passed >= odd).then_some(moves)
            })
        }
        let tallies = || self.tallies.iter();
        let shortest =
            tallies().filter_map(|tally| past_the_odd(tally, tally.lengths.iter())).min();
        let longest =
            tallies().filter_map(|tally| past_the_odd(tally, tally.lengths.iter().rev())).max();
        let (Some(shortest), Some(longest)) = (shortest, longest) else { return Vec::new() };
        let mut round_widths =
            (0..6).flat_map(|power| [1, 2, 5].map(|step| step * 10_usize.pow(power)));
        let width =
            round_widths.find(|width| shortest + width * LENGTH_BANDS > longest).unwrap_or(1);
        let band = |first: usize| match first + width {
            2 if first == 1 => (counted(1, "move"), 0..2),
            end if first <= shortest => (format!("up to {}", counted(end - 1, "move")), 0..end),
            end if end > longest => (format!("{first} moves or more"), first..usize::MAX),
            end if width == 1 => (counted(first, "move"), first..end),
            end => (format!("{first} to {} moves", end - 1), first..end),
        };
        (shortest / width * width..=longest).step_by(width).map(band).collect()
    }

    fn endings(&self) -> Option<Chart> {
        let endings: BTreeSet<_> =
            self.tallies.iter().flat_map(|tally| tally.endings.keys().copied()).collect();
        let labelled = endings
            .into_iter()
            .map(|ending| (ending.map_or("given up", |reason| reason.name()).to_owned(), ending));
        let has_rounds = self.playtest.variant.rules().rounds.is_some();
        let title = if has_rounds { "How rounds ended" } else { "How games ended" };
        self.shares(title, labelled, |tally, ending| {
            (tally.endings.get(ending).copied().unwrap_or(0), tally.ending_share(*ending))
        })
    }

    fn rules(&self) -> Option<Chart> {
        // Endings have their own chart.
        let rules = Rule::all(&self.playtest.variant).into_iter();
        let rules = rules.filter(|rule| !matches!(rule, Rule::Ending(_)));
        self.shares("Games where it fired", rules.map(|rule| (rule.name(), rule)), |tally, rule| {
            (tally.fired.get(rule).copied().unwrap_or(0), tally.fired_share(rule))
        })
    }

    /// A row for each of `things`, unless it happened nearly always or hardly ever.
    fn shares<T>(
        &self,
        title: &str,
        things: impl IntoIterator<Item = (String, T)>,
        times: impl Fn(&Tally, &T) -> (u64, Option<Estimate>),
    ) -> Option<Chart> {
        let mut rows = Vec::new();
        let mut mentions = ["Always", "Nearly always", "Rarely", "Never"].map(|how| (how, vec![]));
        for (label, thing) in things {
            let (counts, shares): (Vec<u64>, Vec<Option<Estimate>>) =
                self.tallies.iter().map(|tally| times(tally, &thing)).unzip();
            let least = shares.iter().flatten().map(|share| share.value).fold(1.0, f64::min);
            let [always, nearly_always, rarely, never] = &mut mentions;
            match counts.iter().sum::<u64>() {
                0 => never.1.push(label),
                1 => rarely.1.push(format!("{label} (once)")),
                count @ ..FEWEST_TIMES => rarely.1.push(format!("{label} ({count} times)")),
                _ if least == 1.0 => always.1.push(label),
                _ if least >= NEARLY_ALWAYS => nearly_always.1.push(label),
                _ => rows.push((label, shares.into_iter().map(Cell::share).collect())),
            }
        }
        let mentions = mentions.into_iter().filter(|(_, labels)| !labels.is_empty());
        let notes = mentions.map(|(how, labels)| format!("{how}: {}.", labels.join(", ")));
        Chart::new(title, self.names.clone(), rows, notes.collect())
    }
}

fn method(playtest: &Playtest) -> String {
    let main = format!("of {}", playtest.players());
    let pairings = [
        (playtest.random.as_ref(), "at random"),
        (Some(&playtest.main), &*main),
        (playtest.ladder.as_ref(), "of deeper against shallow"),
    ];
    let played = pairings.into_iter().filter_map(|(tally, whose)| {
        let Results { games, trials, .. } = tally?.results;
        let repeats = match games.min(GAMES_COMPARED) {
            compared if trials >= compared => String::new(),
            compared if compared == games => format!(" ({} distinct)", thousands(trials)),
            compared => {
                format!(" ({} distinct in the first {})", thousands(trials), thousands(compared))
            }
        };
        Some(format!("{} {whose}{repeats}", counted(thousands(games), "game")))
    });
    let searches = playtest.seats.as_ref().is_none_or(|seats| {
        seats.iter().any(|seat| matches!(seat, Seat::Computer(Level::Hard, _)))
    });
    let sentences = [
        Some(format!("Played, with seed {}: {}.", playtest.seed, english::list(played, "and"))),
        (playtest.nodes.filter(|_| searches)).map(|nodes| {
            format!("A skilled player looks at {} positions a move.", thousands(nodes))
        }),
        playtest.opens_at_random.then(|| match playtest.variant.players() {
            1 => "The first move is random.".to_owned(),
            _ if !searches => "Each player's first move is random.".to_owned(),
            _ => format!(
                "Each player's first move is random, and a skilled player's next {} turns begin \
                 with any move that seems as good as the best.",
                VARIED_TURNS - 1
            ),
        }),
        Some(how_to_read()),
    ];
    sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

pub fn how_to_read() -> String {
    format!(
        "A figure needs {} distinct games, and brackets hold its 95% interval. \
         In a score, a draw is shared.",
        Results::ENOUGH
    )
}
