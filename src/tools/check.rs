//! What loading cannot find: options that do not work, hooks that fail, rules that never fire,
//! and a shortcut of the engine's that is wrong for these rules.

use std::collections::BTreeSet;

use super::random_game::RandomGame;
use super::routes::{self, Disagreement};
use super::scenario;
use super::usage::{ROUNDS_TO_MISS_A_RULE, Rule, WatchedHooks};
use crate::engine::{Event, History, Hook, Hooks, Watcher};
use crate::game::Variant;
use crate::notation::{moves, position};
use crate::rules::overrides::{Overrides, choice_keys};
use crate::rules::problem::Problem;
use crate::script::Script;
use crate::support::english::{counted, thousands};
use crate::support::work::{self, Meter};

/// About a second's work on a modest machine. Counting time would let the verdict vary.
const BUDGET: u64 = 70_000_000;
/// Without a script nothing can fail, so play stops after this many games if every rule has fired.
const ENOUGH_GAMES: u64 = 200;
const MOST_GAMES: u64 = 20_000;
/// The games in which the fast routes are held against the plain one, if work allows.
const COMPARISONS: u64 = 40;
/// The longest game whose moves are worth printing as a command.
const MOVES_QUOTED: usize = 80;
/// Each is kept in memory. Any further choice of an option is only loaded.
const CHOICES_PLAYED: usize = 32;

#[derive(Default)]
pub struct Findings {
    pub problems: Vec<Problem>,
    pub games: u64,
}

impl Findings {
    pub fn warnings(&self) -> usize {
        self.problems.iter().filter(|problem| problem.is_warning()).count()
    }

    /// The file is sound if there are none.
    pub fn errors(&self) -> usize {
        self.problems.len() - self.warnings()
    }
}

/// The variant under one choice of house rule, with the flag that picks it.
struct Reading {
    variant: Variant,
    flag: String,
}

/// `name` is the variant as a word of a command.
pub fn check(variant: &Variant, name: &str) -> Findings {
    let meter = Meter::start();
    let mut findings = Findings::default();
    findings.problems.extend(variant.script().into_iter().flat_map(Script::warnings).cloned());
    findings.problems.extend(variant.script().into_iter().flat_map(Script::diagnose));
    let readings = readings(variant, &mut findings.problems);
    findings.problems.extend(failing_tests(variant, &meter));
    let mut idle: BTreeSet<Rule> = Rule::all(variant).into_iter().collect();
    let (mut rounds, mut overruled) = (0, BTreeSet::new());

    // The rules as written get every other game, and the options share the rest.
    let turns = readings.iter().cycle().flat_map(|reading| [&readings[0], reading]);
    for (seed, reading) in (0..MOST_GAMES).zip(turns) {
        let has_seen_all = idle.is_empty() && seed >= ENOUGH_GAMES && variant.script().is_none();
        // A rare rule gets a second chance, before it is said never to fire.
        let would_warn = !idle.is_empty() && rounds >= ROUNDS_TO_MISS_A_RULE;
        let budget = if would_warn { 2 * BUDGET } else { BUDGET };
        let is_spent = || meter.reading() >= budget;
        if has_seen_all || (seed > 0 && is_spent()) {
            break;
        }
        findings.games += 1;
        match play_at_random(reading, name, seed, &is_spent, &mut idle, &mut overruled) {
            Ok(begun) => rounds += begun,
            Err(problem) => {
                findings.problems.push(*problem);
                return findings;
            }
        }
    }
    findings.problems.extend(overruled.into_iter().map(|hook| said_twice(variant, hook)));
    findings.problems.extend(compare_routes(&readings, name));
    if rounds >= ROUNDS_TO_MISS_A_RULE {
        let games = findings.games;
        findings.problems.extend(idle.iter().map(|rule| never_fired(variant, rule, games)));
    }
    findings
}

/// Among as many tests as half the budget allows.
fn failing_tests(variant: &Variant, meter: &Meter) -> Vec<Problem> {
    let mut failures = scenario::warnings(variant);
    for result in scenario::run_each(&variant.muted()) {
        failures.extend(result.err().into_iter().flatten().map(|problem| {
            problem.help("this fails a test of `sower test`".to_owned()).into_warning()
        }));
        if meter.reading() >= BUDGET / 2 {
            break;
        }
    }
    failures
}

/// The first disagreement, within a quarter as much work again.
fn compare_routes(readings: &[Reading], name: &str) -> Option<Problem> {
    let (meter, budget) = (Meter::start(), BUDGET / 4);
    let games = (0..COMPARISONS).zip(readings.iter().cycle());
    games.take_while(|_| meter.reading() < budget).find_map(|(seed, reading)| {
        let left = budget.saturating_sub(meter.reading());
        let Disagreement { game, what } = routes::compare(&reading.variant, seed, left).err()?;
        let (flag, start, moves) = (&reading.flag, game.start_position(), game.moves().join(" "));
        let shown = format!("sower show {name}{flag} --position \"{start}\" --moves \"{moves}\"");
        let problem = Problem::new(format!("sower has a fault under these rules: {what}"))
            .help(format!("it happened here: {shown}"))
            .help(
                "the file is not to blame; please report it, and trust no search of it".to_owned(),
            );
        Some(problem)
    })
}

fn said_twice(variant: &Variant, hook: Hook) -> Problem {
    Problem::new(format!("in a random game, `{}` said twice what comes next", hook.name()))
        .at(Rule::Hook(hook).span(variant))
        .help("of calls such as `win`, `relay` and `move_again`, only the last counts".to_owned())
        .into_warning()
}

fn never_fired(variant: &Variant, rule: &Rule, games: u64) -> Problem {
    let what = if matches!(rule, Rule::Hook(_)) { "made no difference" } else { "never fired" };
    let games = counted(thousands(games), "random game");
    let help = "`sower show --trace` with `--position` and `--moves` shows what each rule does";
    Problem::new(format!("`{}` {what} in {games}", rule.name()))
        .at(rule.span(variant))
        .help(help.to_owned())
        .into_warning()
}

fn readings(variant: &Variant, problems: &mut Vec<Problem>) -> Vec<Reading> {
    let mut readings = vec![Reading { variant: variant.clone(), flag: String::new() }];
    for rule in variant.options() {
        for choice in &rule.choices[1..] {
            let flag = format!(" --option {}={choice}", rule.name);
            match variant.overridden(&Overrides::new().option(&rule.name, choice)) {
                Ok(_) if readings.len() > CHOICES_PLAYED => {}
                Ok(variant) => readings.push(Reading { variant, flag }),
                Err(refused) => problems.extend(refused.into_vec().into_iter().map(|problem| {
                    let keys = choice_keys(&variant.rules().document, &rule.name, choice);
                    let is_inherited = keys.is_some_and(|keys| !keys.span.is_in_top_file());
                    let problem = problem.help(format!(
                        "this is under{flag}; `option.{} = false` drops an inherited option",
                        rule.name
                    ));
                    if is_inherited { problem.into_warning() } else { problem }
                })),
            }
        }
    }
    readings
}

/// Plays one game, strikes the rules that fire off `idle`, and tells how many rounds it began.
fn play_at_random(
    reading: &Reading,
    name: &str,
    seed: u64,
    is_spent: &dyn Fn() -> bool,
    idle: &mut BTreeSet<Rule>,
    overruled: &mut BTreeSet<Hook>,
) -> Result<u64, Box<Problem>> {
    let (variant, rules) = (&reading.variant, reading.variant.rules());
    let script = variant.script().map(|script| script.muted());
    let watched = script.as_ref().map(WatchedHooks::new);
    let engine = variant.engine().with_hooks(watched.as_ref().map(|hooks| hooks as &dyn Hooks));
    let command = format!("sower show {name}{}", reading.flag);
    let from_start =
        if rules.board.random_start { format!("{command} --seed {seed}") } else { command.clone() };

    let start =
        engine.start(seed).map_err(|fault| fault.help(format!("to reproduce: {from_start}")))?;
    let mut game = RandomGame::new((engine, start, History::new(&engine, &start)), seed);
    let mut played: Vec<String> = Vec::new();
    while game.state.is_open() && (played.is_empty() || !is_spent()) {
        work::add(work::MOVE);
        let before = game.state;
        let at_position =
            || format!("{command} --position \"{}\"", position::write(rules, &before));
        engine.scripted_value(&before).map_err(|fault| {
            fault.help(format!("it happened in this position: {}", at_position()))
        })?;

        let mut behind = Rule::behind(variant, &before);
        let mut on_event = |event: Event| {
            if let Some(rule) = behind(&event) {
                idle.remove(&rule);
            }
        };
        let mut watcher = Watcher { on_event: &mut on_event, wants_drops: false };
        let Some((chosen, result)) = game.step(&mut watcher) else { break };
        played.push(moves::name(rules, &before, chosen));
        if let Err(fault) = result {
            let whole_game = (played.len() <= MOVES_QUOTED).then(|| {
                format!("or from the start: {from_start} --moves \"{}\"", played.join(" "))
            });
            let last_move =
                format!("to reproduce: {} --moves {}", at_position(), played[played.len() - 1]);
            return Err(Box::new(fault.help(last_move).help(whole_game)));
        }
    }
    let rounds = u64::from(game.state.round.saturating_sub(start.round)) + 1;
    overruled.extend(watched.iter().flat_map(WatchedHooks::overruled));
    for hook in watched.into_iter().flat_map(|hooks| hooks.into_fired()) {
        idle.remove(&Rule::Hook(hook));
    }
    Ok(rounds)
}
