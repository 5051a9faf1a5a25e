//! Grades programs that play a variant on a board of asterisks, by typing games to them.

mod announcement;
mod cases;
mod examination;
mod finding;
mod goals;
mod judge;
mod layout;
mod neighbours;
pub mod report;
mod screen;
mod settings;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::convert::Infallible;
use std::sync::OnceLock;
use std::time::Duration;

use crate::game::{Error, Variant};
use crate::rules::Style;
use crate::support::sharing::share_out;
use crate::support::spelling;
use cases::Suite;
use examination::Examination;
pub use finding::{Finding, Kind};
use neighbours::Neighbourhood;
use report::Report;

/// They fill a store's box, and are part of no word that a program would print.
const NAMES: [&str; 2] = ["Amelia", "Gustav"];
/// How many changed games a faulty program is taken through, since it is slow to start.
const MOST_NEIGHBOURS: usize = 6;

pub trait Program: Sync {
    fn name(&self) -> &str;

    /// Starts it afresh, and types each line once it waits for one. Fails with why it cannot be run.
    fn run(&self, lines: &[String]) -> Result<Run, String>;
}

pub struct Run {
    /// What it printed before it read the first line, and after each line that it read.
    pub screens: Vec<String>,
    pub end: End,
}

#[derive(Clone, Debug, PartialEq)]
pub enum End {
    /// It would read another line.
    Waiting,
    Exited(i32),
    /// By this signal.
    Killed(String),
    /// It neither read nor ended within this time.
    Hung(Duration),
    /// It printed more than so many bytes after one line.
    Flooded(usize),
}

#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error(transparent)]
    Game(#[from] Error),
    #[error("only a board of asterisks can be graded; add `--set board.style=asterisks`")]
    Style,
    #[error(
        "a game with `board.random_start` cannot be graded, since no two programs would start alike"
    )]
    RandomStart,
}

pub struct Grader {
    suite: Suite,
    neighbours: OnceLock<Neighbourhood>,
}

impl Grader {
    /// Chooses the games, which are the same every time.
    pub fn new(variant: &Variant) -> Result<Self, Refusal> {
        match &variant.rules().board {
            board if board.style != Style::Asterisks => Err(Refusal::Style),
            board if board.random_start => Err(Refusal::RandomStart),
            _ => Ok(Self { suite: Suite::of(variant)?, neighbours: OnceLock::new() }),
        }
    }

    pub fn grade(&self, program: &dyn Program) -> Report {
        let findings =
            self.findings(program).unwrap_or_else(|reason| vec![Finding::unreadable(reason)]);
        Report { program: program.name().to_owned(), findings }
    }

    /// Grades several at a time, and hands each report with its index to `on_report`.
    pub fn grade_all(
        &self,
        programs: &[impl Program],
        threads: usize,
        on_report: &(dyn Fn(usize, Report) + Sync),
    ) {
        let (platform, threads) = (self.suite.variant.platform(), threads.min(programs.len()));
        let Ok(()) = share_out(platform, threads, programs.iter().enumerate(), |_, jobs| {
            jobs.for_each(|(index, program)| on_report(index, self.grade(program)));
            Ok::<_, Infallible>(())
        });
    }

    /// The name and text of two files for each game: what to type, and what should come of it.
    pub fn handouts(&self) -> Vec<(String, String)> {
        let variant = &self.suite.variant;
        let cases = self.suite.main.iter().chain(&self.neighbours().cases);
        let files = cases.zip(1..).flat_map(|(case, number)| {
            let words: Vec<String> = case.title.split([' ', '.']).map(spelling::fold).collect();
            let name = format!("{number:02}-{}", words.join("-"));
            let names = if variant.rules().text.ask_name.is_some() { &NAMES[..] } else { &[] };
            let input = case.input(names, usize::MAX);
            [
                (format!("{name}.in"), input.join("\n") + "\n"),
                (format!("{name}.txt"), case.expected(variant)),
            ]
        });
        files.collect()
    }

    fn neighbours(&self) -> &Neighbourhood {
        self.neighbours.get_or_init(|| Neighbourhood::of(&self.suite))
    }

    fn findings(&self, program: &dyn Program) -> Result<Vec<Finding>, String> {
        let (variant, mut first) = (&self.suite.variant, Examination::of(&self.suite, program)?);
        if first.can_go_on() && !first.has_strayed() {
            first.play(&self.neighbours().cases, program)?;
        }
        if !first.has_strayed() {
            return Ok(first.findings(|_| true));
        }
        let neighbours = self.neighbours().all.iter();
        let mut likely: Vec<_> = neighbours
            .filter(|neighbour| first.might_be_explained_by(&neighbour.variant))
            .map(|neighbour| (neighbour, first.explained_by(&neighbour.variant)))
            .filter(|(_, explained)| !explained.is_empty())
            .collect();
        likely.sort_by_key(|(_, explained)| Reverse(explained.len()));
        // The findings under the best so far, with how many it explains and how many it adds.
        let mut best: Option<(Vec<Finding>, usize, usize)> = None;
        for (neighbour, explained) in likely.into_iter().take(MOST_NEIGHBOURS) {
            // A number that is nearly right may explain as much, and fail in its own games.
            if best.as_ref().is_some_and(|&(_, most, added)| added == 0 || explained.len() < most) {
                break;
            }
            let Some(suite) = neighbour.suite() else { continue };
            // Its own games confirm it, and reach the faults that this one has hidden.
            let second = Examination::of(suite, program)?;
            if second.topics().any(|topic| explained.contains(&topic))
                || !second.explained_by(variant).is_empty()
            {
                continue;
            }
            let mut findings = first.findings(|topic| explained.contains(topic));
            findings.sort_by_key(|finding| finding.input.len());
            findings.truncate(1);
            let rest = first.findings(|topic| !explained.contains(topic));
            let hidden = second.findings(|topic| first.topics().all(|other| other != *topic));
            let added = hidden.len();
            let is_all = rest.is_empty() && hidden.is_empty();
            for finding in &mut findings {
                let plays =
                    if is_all { "It plays exactly" } else { "But for its other faults, it plays" };
                finding.message += &format!(" {plays} like {}", neighbour.describe(variant));
                finding.plays_like = Some(neighbour.setting.clone());
            }
            findings.extend(rest);
            findings.extend(hidden.into_iter().map(|finding| Finding {
                message: format!(
                    "Even by its own rule (`{}`): {}",
                    neighbour.setting, finding.message
                ),
                ..finding
            }));
            if best.as_ref().is_none_or(|&(.., fewest)| added < fewest) {
                best = Some((findings, explained.len(), added));
            }
        }
        Ok(best.map_or_else(|| first.findings(|_| true), |(findings, ..)| findings))
    }
}
