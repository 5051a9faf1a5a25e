//! A playtest as tables, which the terminal and the HTML page both draw.

use std::collections::BTreeSet;

use super::subjects::Subject;
use crate::players::Seat;
use crate::search::Level;
use crate::support::english::{self, thousands};
use crate::tools::playtest::Playtest;
use crate::tools::playtest::estimate::{Estimate, Ratio};
use crate::tools::playtest::tally::{GAMES_COMPARED, Tally};
use crate::tools::playtest::warnings::Warning;
use crate::tools::usage::Rule;

const LENGTH_BANDS: usize = 8;

pub struct Report {
    pub title: String,
    pub verdict: String,
    pub warnings: Vec<Warning>,
    pub tables: Vec<Table>,
    pub method: String,
}

pub struct Table {
    pub title: String,
    pub columns: Vec<String>,
    pub rows: Vec<(String, Vec<Cell>)>,
}

pub enum Cell {
    Text(String),
    /// Drawn as a bar, too.
    Share(Estimate),
}

impl Cell {
    pub fn text(&self) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::Share(share) => share.as_percent(),
        }
    }

    fn share(share: Option<Estimate>) -> Self {
        share.map_or_else(|| Self::Text("-".to_owned()), Self::Share)
    }

    fn mean(ratio: Ratio) -> Self {
        Self::Text(ratio.estimate().map_or_else(|| "-".to_owned(), Estimate::as_number))
    }
}

pub fn of_one(playtest: &Playtest, command: &str) -> Report {
    let (variant, players) = (&playtest.variant, playtest.variant.players());
    let columns = match &playtest.seats {
        Some(seats) => {
            vec![seats.iter().map(|seat| seat.short_name()).collect::<Vec<_>>().join(",")]
        }
        None => vec!["Random play".to_owned(), "Skilled play".to_owned()],
    };
    let row = |label: &str, cell: &dyn Fn(&Tally) -> Cell| {
        (label.to_owned(), playtest.tallies().map(cell).collect())
    };
    let table = |title: &str, rows: Vec<(String, Vec<Cell>)>| Table {
        title: title.to_owned(),
        columns: columns.clone(),
        rows,
    };

    let wins = (0..players).map(|seat| {
        row(&format!("Player {} wins", seat + 1), &|tally| {
            Cell::share(tally.results.share(tally.results.wins[seat]))
        })
    });
    let mut results: Vec<_> = wins.collect();
    results.push(row(if players == 1 { "Lost" } else { "Drawn" }, &|tally| {
        Cell::share(tally.results.share(tally.results.draws()))
    }));
    results.push(row("Games", &|tally| Cell::Text(thousands(tally.results.games))));
    results.push(row("Distinct games", &|tally| {
        Cell::Text(format!(
            "{} of {}",
            thousands(tally.distinct()),
            thousands(tally.results.games.min(GAMES_COMPARED))
        ))
    }));

    let mut course = vec![
        row("Moves", &|tally| Cell::mean(tally.length)),
        row("Choices a move", &|tally| Cell::mean(tally.choices)),
    ];
    if playtest.tallies().any(|tally| tally.margin.value().is_some()) {
        course.push(row("Final margin", &|tally| Cell::mean(tally.margin)));
        course.push(row("Lead changes", &|tally| Cell::mean(tally.lead_changes)));
    }
    let bands = length_bands(playtest).into_iter().map(|(label, band)| {
        row(&label, &|tally| {
            Cell::share(
                tally
                    .results
                    .share(tally.lengths.range(band.clone()).map(|(_, games)| games).sum()),
            )
        })
    });
    let endings: BTreeSet<_> =
        playtest.tallies().flat_map(|tally| tally.endings.keys().copied()).collect();
    let endings = endings.into_iter().map(|ending| {
        row(ending.map_or("given up", |reason| reason.name()), &|tally| {
            Cell::share(tally.ending_share(ending))
        })
    });
    let rules = Rule::all(variant)
        .into_iter()
        .map(|rule| row(&rule.name(), &|tally| Cell::share(tally.fired_share(&rule))));
    let mut openings: Vec<&String> =
        playtest.tallies().flat_map(|tally| tally.by_opening.keys()).collect();
    openings.sort_by_key(|name| {
        (
            name.split(char::is_alphabetic).next().and_then(|number| number.parse::<u32>().ok()),
            name.as_str(),
        )
    });
    openings.dedup();
    let openings = openings.into_iter().map(|name| {
        row(name, &|tally| {
            Cell::share(tally.by_opening.get(name).and_then(|results| results.points(0)))
        })
    });

    let mut tables = vec![
        table("Results", results),
        table("The average game", course),
        table("Games by length", bands.collect()),
        table(
            if variant.rules().rounds.is_some() { "How rounds ended" } else { "How games ended" },
            endings.collect(),
        ),
        table("Games where it fired", rules.collect()),
        table("Player 1's score, by opening", openings.collect()),
    ];
    if let Some(ladder) = &playtest.ladder {
        let results = &ladder.results;
        let rows = [
            ("Deeper wins", results.wins[0]),
            ("Drawn", results.draws()),
            ("Deeper loses", results.wins[1..].iter().sum()),
        ];
        let rows = rows
            .into_iter()
            .map(|(label, count)| (label.to_owned(), vec![Cell::share(results.share(count))]));
        tables.push(Table {
            title: "Deeper against shallow".to_owned(),
            columns: vec![english::counted(thousands(results.games), "game")],
            rows: rows.collect(),
        });
    }
    tables.retain(|table| !table.rows.is_empty());
    Report {
        title: variant.name().to_owned(),
        verdict: playtest.verdict(),
        warnings: playtest.warnings(command),
        tables,
        method: method(playtest),
    }
}

/// Bands of equal width that hold nearly all games. The last one is open.
fn length_bands(playtest: &Playtest) -> Vec<(String, std::ops::Range<usize>)> {
    let long_game = |tally: &Tally| {
        let mut longer = 0;
        tally.lengths.iter().rev().find_map(|(&moves, games)| {
            longer += games;
            (50 * longer > tally.results.games).then_some(moves)
        })
    };
    let Some(longest) = playtest.tallies().filter_map(long_game).max() else { return Vec::new() };
    let round_widths = (0..6).flat_map(|power| [1, 2, 5].map(|step| step * 10_usize.pow(power)));
    let width =
        round_widths.into_iter().find(|width| width * LENGTH_BANDS > longest).unwrap_or(longest);
    let shortest = playtest
        .tallies()
        .filter_map(|tally| tally.lengths.keys().next())
        .min()
        .copied()
        .unwrap_or(0);
    let band = |first: usize| match first + width {
        end if end > longest => (format!("{first} moves or more"), first..usize::MAX),
        end if width == 1 => (english::counted(first, "move"), first..end),
        end => (format!("{first} to {} moves", end - 1), first..end),
    };
    (shortest / width * width..=longest).step_by(width).map(band).collect()
}

fn method(playtest: &Playtest) -> String {
    let searches =
        playtest.seats.as_ref().is_none_or(|seats| seats.contains(&Seat::Computer(Level::Hard)));
    let search = playtest
        .nodes
        .filter(|_| searches)
        .map(|nodes| format!(" A skilled player looks at {} positions a move.", thousands(nodes)))
        .unwrap_or_default();
    let opening = match playtest.random_moves {
        0 => String::new(),
        moves => format!(" Skilled games open with {}.", english::counted(moves, "random move")),
    };
    format!(
        "Brackets hold 95% intervals. In a score, a draw is shared.{search}{opening} The seed was {}.",
        playtest.seed
    )
}

/// `tested` is in the order in which to list them.
pub fn of_many(tested: &[(&Subject, Result<Playtest, String>)], is_sweep: bool) -> Report {
    let played: Vec<(&Subject, &Playtest)> = tested
        .iter()
        .filter_map(|(subject, result)| Some((*subject, result.as_ref().ok()?)))
        .collect();
    let table = |title: &str, columns: &[&str], cells: &dyn Fn(&Playtest) -> Vec<Cell>| Table {
        title: title.to_owned(),
        columns: columns.iter().map(|&column| column.to_owned()).collect(),
        rows: played
            .iter()
            .map(|(subject, playtest)| (subject.label.clone(), cells(playtest)))
            .collect(),
    };
    let as_text = |share: Option<Estimate>| Cell::Text(Cell::share(share).text());
    let fairness = table(
        if is_sweep { "Fairest first" } else { "Fairness" },
        &["Player 1 scores", "Drawn", "Games"],
        &|playtest| {
            let results = &playtest.main.results;
            vec![
                Cell::share(results.points(0)),
                as_text(results.share(results.draws())),
                Cell::Text(thousands(results.games)),
            ]
        },
    );
    let depth = table("Depth", &["Deeper scores", "Moves", "Solved"], &|playtest| {
        let value = playtest
            .solution
            .as_ref()
            .map_or_else(|| "-".to_owned(), |(value, _)| english::signed(*value));
        vec![
            Cell::share(playtest.ladder.as_ref().and_then(|ladder| ladder.results.points(0))),
            Cell::mean(playtest.main.length),
            Cell::Text(value),
        ]
    });

    let mut warnings = Vec::new();
    for (subject, result) in tested {
        let found = match result {
            Ok(playtest) => playtest.warnings(&subject.command),
            Err(reason) => vec![Warning {
                kind: "invalid",
                message: format!("not played: {reason}"),
                command: None,
            }],
        };
        warnings.extend(found.into_iter().map(|warning| Warning {
            message: format!("{}: {}", subject.label, warning.message),
            ..warning
        }));
    }
    let judged = played
        .iter()
        .filter_map(|&(subject, playtest)| Some((playtest.unfairness()?, subject, playtest)));
    let verdict = judged.min_by(|one, other| one.0.total_cmp(&other.0)).map_or_else(
        || "No game was finished.".to_owned(),
        |(_, subject, playtest)| {
            let points = Cell::share(playtest.main.results.points(0)).text();
            let solved = playtest.solution.as_ref().map(|(value, _)| format!(" Under perfect play, {}.", playtest.perfect_result(*value)));
            format!("The fairest between good players is {}, where player 1 scores {points}.{} Where intervals overlap, the order may be chance.", subject.label, solved.unwrap_or_default())
        },
    );
    let method = "Brackets hold 95% intervals. In a score, a draw is shared. Solved is the exact value to player 1.".to_owned();
    Report {
        title: format!("{} compared", english::counted(tested.len(), "variant")),
        verdict,
        warnings,
        tables: vec![fairness, depth],
        method,
    }
}
