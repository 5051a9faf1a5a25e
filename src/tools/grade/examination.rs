//! Takes one program through a suite: its main games, and then short ones wherever those fell short.

use std::collections::{BTreeMap, BTreeSet};

use super::cases::{Case, Suite};
use super::finding::{Finding, Kind};
use super::judge::{self, Fault, Transcript};
use super::screen::Screen;
use super::{End, NAMES, Program, Run};
use crate::engine::Storage;
use crate::game::Variant;
use crate::support::printable;

const MOST_SHORT_CASES: usize = 12;
/// For a program that waits for a go-ahead, before the names or after them.
const PAUSE_AND_NAMES: [&str; 3] = ["y", NAMES[0], NAMES[1]];
const NAMES_AND_PAUSE: [&str; 3] = [NAMES[0], NAMES[1], "y"];

/// Faults with the same topic are taken for one: their kind, and what was wrong with the entry.
pub type Topic = (Kind, Option<String>);

pub struct Examination<'a> {
    suite: &'a Suite,
    /// What is typed before the first move.
    opening: &'static [&'static str],
    games: Vec<(&'a Case, Transcript)>,
    faults: Vec<Fault>,
}

impl<'a> Examination<'a> {
    /// Fails with why the program cannot be talked to.
    pub fn of(suite: &'a Suite, program: &dyn Program) -> Result<Self, String> {
        let mut examination = Self::begin(suite, program)?;
        examination.play(&suite.main[1..], program)?;
        for _ in 0..MOST_SHORT_CASES {
            let Some(case) = examination.next_short_case() else { break };
            examination.play([case], program)?;
        }
        Ok(examination)
    }

    /// Takes the program through each of `cases`, for as long as it can go on.
    pub fn play(
        &mut self,
        cases: impl IntoIterator<Item = &'a Case>,
        program: &dyn Program,
    ) -> Result<(), String> {
        for case in cases {
            if self.can_go_on() {
                self.add(case, run(program, case, self.opening)?);
            }
        }
        self.faults = self.judged();
        Ok(())
    }

    /// Plays the first game, and so learns what the program asks before the first move.
    fn begin(suite: &'a Suite, program: &dyn Program) -> Result<Self, String> {
        let case = &suite.main[0];
        let after = |opening, run: Run| {
            let mut examination = Self { suite, opening, games: Vec::new(), faults: Vec::new() };
            examination.add(case, run);
            examination.faults = examination.judged();
            examination
        };
        let first = run(program, case, &NAMES)?;
        if is_mute(&first) {
            return Err("It prints nothing before it reads. It must flush its output, and read \
                        only a line at a time."
                .to_owned());
        }
        let usual = match takes_names(&first, suite) {
            true => after(&NAMES, first),
            false => after(&[], run(program, case, &[])?),
        };
        if usual.opening.is_empty() || !usual.has_missed_a_pause() {
            return Ok(usual);
        }
        let (early, late) = (run(program, case, &PAUSE_AND_NAMES)?, &NAMES_AND_PAUSE);
        Ok(match NAMES.iter().all(|name| uses(&early, PAUSE_AND_NAMES.len(), name)) {
            true => after(&PAUSE_AND_NAMES, early),
            false => after(late, run(program, case, late)?),
        })
    }

    /// Whether it went wrong at once, having taken the first move at a prompt that never comes again.
    fn has_missed_a_pause(&self) -> bool {
        let screens = self.games[0].1.screens.iter();
        let prompts: Vec<_> = screens.map(|it| it.prompt().map(|line| &line.pattern)).collect();
        let [first, second, later @ ..] = &prompts[..] else { return false };
        self.faults.iter().any(|fault| fault.turn <= 1)
            && first != second
            && (later.contains(second)
                || !matches!(self.games[0].1.end, End::Waiting | End::Exited(0)))
            && !later.contains(first)
    }

    fn add(&mut self, case: &'a Case, run: Run) {
        let rules = self.suite.variant.rules();
        self.games.push((case, Transcript::read(run, self.opening.len(), rules)));
    }

    /// Not after a hang, which is slow, nor if it ends before the first move.
    pub fn can_go_on(&self) -> bool {
        self.games.iter().all(|(_, it)| !matches!(it.end, End::Hung(_)) && it.screens.len() > 1)
    }

    fn judged(&self) -> Vec<Fault> {
        let games: Vec<_> = self.games.iter().map(|(case, it)| (*case, it)).collect();
        judge::faults(self.suite.variant.rules(), &games)
    }

    /// The shortest for a goal that it has not been seen to meet: one at which it fails, or one that
    /// a fault has hidden. None is tried that leads through a known fault.
    fn next_short_case(&self) -> Option<&'a Case> {
        let (mut met, mut failed) = (BTreeSet::<usize>::new(), BTreeSet::<usize>::new());
        for (game, (case, _)) in self.games.iter().enumerate() {
            let faults = self.faults.iter().filter(|fault| fault.game == game);
            let last = faults.map(|fault| fault.turn).max().unwrap_or(case.turns.len());
            met.extend(case.turns[..last].iter().flat_map(|turn| &turn.goals));
            failed.extend(case.turns.get(last).into_iter().flat_map(|turn| &turn.goals));
        }
        let is_in_the_way = |goal: &usize| failed.contains(goal) && !met.contains(goal);
        let is_worth_it = |(goal, case): &&(usize, Case)| {
            let on_the_way = case.turns.iter().take_while(|turn| !turn.goals.contains(goal));
            let entries = |case: &Case| case.input(&[], usize::MAX);
            !met.contains(goal)
                && !on_the_way.flat_map(|turn| &turn.goals).any(is_in_the_way)
                && !self.games.iter().any(|(played, _)| entries(played).starts_with(&entries(case)))
        };
        let is_read = self.faults.iter().any(|fault| fault.kind != Kind::Unreadable);
        let short = self.suite.short.iter().filter(|_| is_read && self.can_go_on());
        short
            .filter(is_worth_it)
            .min_by_key(|(goal, _)| !failed.contains(goal))
            .map(|(_, case)| case)
    }

    /// Whether it has played in some way that other rules might allow.
    pub fn has_strayed(&self) -> bool {
        self.can_go_on() && self.faults.iter().any(|fault| fault.kind < Kind::Crash)
    }

    fn topic(&self, fault: &Fault) -> Topic {
        let mistake = &self.games[fault.game].0.turns[fault.turn].mistake;
        (
            fault.kind,
            mistake.clone().filter(|_| !matches!(fault.kind, Kind::Score | Kind::Unreadable)),
        )
    }

    pub fn topics(&self) -> impl Iterator<Item = Topic> {
        self.faults.iter().map(|fault| self.topic(fault))
    }

    /// A quick test that most rules fail: they part from these at or before a fault, and not on a
    /// board that the program has drawn rightly or played on from.
    pub fn might_be_explained_by(&self, other: &Variant) -> bool {
        let mut parts_in_time = false;
        for (game, (case, transcript)) in self.games.iter().enumerate() {
            let faults = self.faults.iter().filter(|it| it.game == game).map(|it| it.turn);
            let end = faults.clone().max().map_or(transcript.screens.len(), |last| last + 1);
            let Some((turn, there)) = case.parts_from(other, end) else { continue };
            let here = &case.turns[turn].after;
            let is_drawn = transcript.screens[turn].frame.is_some();
            let is_passed = faults.clone().all(|fault| turn < fault);
            let mut pits = other.rules().geometry().pits();
            let has_other_pits = pits.any(|pit| here.pits.get(pit) != there.pits.get(pit));
            if is_passed && here.is_open() && (!there.is_open() || is_drawn && has_other_pits) {
                return false;
            }
            parts_in_time |= faults.count() > 0;
        }
        parts_in_time
    }

    /// The topics that are no faults under `other`'s rules. None if those rules find a new fault
    /// in what these had passed.
    pub fn explained_by(&self, other: &Variant) -> BTreeSet<Topic> {
        let cases: Result<Vec<Case>, _> =
            self.games.iter().map(|(case, _)| case.under(other)).collect();
        let Ok(cases) = cases else { return BTreeSet::new() };
        let games: Vec<_> =
            cases.iter().zip(&self.games).map(|(case, (_, it))| (case, it)).collect();
        let left = judge::faults(other.rules(), &games);
        let is_known = |new: &Fault| {
            let same_game = self.faults.iter().filter(|old| old.game == new.game);
            same_game
                .clone()
                .any(|old| old.turn < new.turn || (old.turn, old.kind) == (new.turn, new.kind))
        };
        // A result is not put right by rules under which the game goes on.
        let is_put_off = |old: &Fault| {
            matches!(old.kind, Kind::Winner | Kind::Tie)
                && cases[old.game].turns.get(old.turn).is_some_and(|turn| turn.after.is_open())
        };
        if !left.iter().all(is_known) || self.faults.iter().any(is_put_off) {
            return BTreeSet::new();
        }
        let left: BTreeSet<Topic> = left.iter().map(|fault| self.topic(fault)).collect();
        self.topics().filter(|topic| topic.0 < Kind::Crash && !left.contains(topic)).collect()
    }

    /// For each of the `wanted` topics, the fault that takes the least typing.
    pub fn findings(&self, wanted: impl Fn(&Topic) -> bool) -> Vec<Finding> {
        let mut shortest: BTreeMap<Topic, &Fault> = BTreeMap::new();
        for fault in self.faults.iter().filter(|fault| wanted(&self.topic(fault))) {
            let known = shortest.entry(self.topic(fault)).or_insert(fault);
            *known = if fault.turn < known.turn { fault } else { known };
        }
        let findings = shortest.into_values().map(|fault| {
            let (case, transcript) = &self.games[fault.game];
            Finding::of(fault, &self.suite.variant, (case, transcript), self.opening)
        });
        findings.collect()
    }
}

fn run(program: &dyn Program, case: &Case, opening: &[&str]) -> Result<Run, String> {
    let run = program.run(&case.input(opening, usize::MAX));
    run.map_err(|cause| format!("It cannot be run: {}", printable::line(&cause)))
}

/// Whether it prints `name` once play has begun, after the `opening` lines.
fn uses(run: &Run, opening: usize, name: &str) -> bool {
    run.screens.iter().skip(opening + 1).any(|it| it.to_lowercase().contains(&name.to_lowercase()))
}

/// Whether it has read both names and a move without a word. Its output is then held back, or its
/// input is read ahead, and no screen can be matched with an entry.
fn is_mute(run: &Run) -> bool {
    run.screens.get(NAMES.len() + 1).is_some()
        && run.screens[..=NAMES.len()].concat().trim().is_empty()
}

/// A program that draws a board before it reads anything, and never uses the names, asks for none.
fn takes_names(run: &Run, suite: &Suite) -> bool {
    let pits = suite.variant.rules().geometry().columns;
    run.screens.first().is_none_or(|text| Screen::read(text, pits).frame.is_none())
        || NAMES.iter().any(|name| uses(run, NAMES.len(), name))
}
