//! Which rules no `[[test]]` sets off, and new tests for a rule file.

use std::collections::BTreeSet;

use super::examples::{self, Example, SET_UP};
use super::excerpt::Excerpt;
use super::explore::SEED;
use super::signs::Sign;
use super::step::Step;
use crate::game::{Error, Game, Variant};
use crate::notation::moves;
use crate::record::{Misread, MoveList};
use crate::rules::Scenario;
use crate::rules::overrides::Overrides;

/// The rules that no test sets off. A part answers only for its own.
fn untested(variant: &Variant) -> Vec<Sign> {
    let (rules, mut signs) = (variant.rules(), Sign::all(variant));
    if let Some(part) = rules.as_part() {
        let hooks = variant.script().map(|script| script.hooks_of(part)).unwrap_or_default();
        signs.retain(|Sign { rule, .. }| {
            part.keys.get(rule).is_some() || hooks.iter().any(|(hook, _)| hook.name() == rule)
        });
    }
    // A test that cannot be played sets off nothing, and is reported when it is run.
    let tested: BTreeSet<String> =
        rules.tests.iter().flat_map(|test| set_off(variant, test)).flatten().collect();
    signs.retain(|sign| !tested.contains(&sign.rule));
    signs
}

/// A refusal leaves no mark in a snapshot, so it counts only if the test expects it.
fn set_off(variant: &Variant, test: &Scenario) -> Result<Vec<String>, Error> {
    let game = play(variant, test)?;
    let signs = Sign::all(game.variant());
    let expected: Vec<&str> = test.expect.refused.iter().flat_map(|it| moves::split(it)).collect();
    let rules = Step::each(&game, |step| {
        let is_expected =
            |name: &String| test.expect.legal.is_some() || expected.contains(&&**name);
        let counts = |sign: &&Sign| match sign.is_refusal() {
            true => {
                step.length == game.moves_played() && sign.refused(step).iter().any(is_expected)
            }
            false => sign.is_shown(step),
        };
        signs.iter().filter(counts).map(|sign| sign.rule.clone()).collect::<Vec<_>>()
    })?;
    Ok(rules.concat())
}

/// The game that a test plays.
pub fn play(variant: &Variant, test: &Scenario) -> Result<Game, Error> {
    let options = test.options.iter().fold(Overrides::new(), |all, (it, to)| all.option(it, to));
    let variant = variant.overridden(&options)?.muted();
    let start = test.position.as_ref().map(|position| variant.start_from(position));
    let mut game = start.unwrap_or_else(|| variant.start_seeded(SEED))?;
    MoveList::typed(&test.moves).play(&mut game).map_err(Misread::into_error)?;
    Ok(game)
}

/// A rule that no test sets off.
pub struct Suggestion {
    pub rule: String,
    /// The text of a test for it, unless no example was found.
    pub test: Option<String>,
    /// The test starts from a position that is set up.
    pub is_set_up: bool,
}

pub fn suggest(variant: &Variant) -> Result<Vec<Suggestion>, Error> {
    let mut others = variant.rules().tests.clone();
    let suggestion = |Example { rule, excerpt, is_set_up }| {
        let name = in_words(&rule) + if is_set_up { ", set up" } else { "" };
        let name = unused_name(&name, &others);
        let remark = if is_set_up { format!("# {SET_UP}\n") } else { String::new() };
        let test = excerpt.map(|excerpt| remark + excerpt.to_test(&name).as_str());
        others.push(Scenario { name, ..Scenario::default() });
        Suggestion { rule, test, is_set_up }
    };
    Ok(examples::of(variant, &untested(variant))?.into_iter().map(suggestion).collect())
}

/// The name and text of a test of the game's last move, for the file that loads as `written`.
/// `None` if the file's rules would play it otherwise.
pub fn last_move(game: &Game, written: &Variant) -> Result<Option<(String, String)>, Error> {
    let excerpt = Excerpt::of(game)?;
    let game = &excerpt.game;
    let name = unused_name(&name_for(game)?, &written.rules().tests);

    let options = game.variant().options().iter().map(|it| (it.name.clone(), it.chosen.clone()));
    let (position, moves) = (Some(excerpt.position.clone()), game.moves());
    let test = Scenario { options: options.collect(), position, moves, ..Scenario::default() };
    let is_alike = play(written, &test).is_ok_and(|it| it.to_json() == game.to_json());
    Ok(is_alike.then(|| (name.clone(), excerpt.to_test(&name))))
}

/// The rules that the game's last move set off.
pub fn name_for(game: &Game) -> Result<String, Error> {
    let signs = Sign::all(game.variant());
    let mut shown = Step::each(game, |step| {
        let shown = signs.iter().filter(|sign| !sign.is_refusal() && sign.is_shown(step));
        shown.map(|sign| in_words(&sign.rule)).collect::<Vec<_>>().join(", ")
    })?;
    Ok(shown.pop().filter(|rules| !rules.is_empty()).unwrap_or("a plain move".to_owned()))
}

fn in_words(rule: &str) -> String {
    rule.replace('.', " ")
}

/// `name`, with a number if it would share a snapshot.
pub fn unused_name(name: &str, others: &[Scenario]) -> String {
    let mut test = Scenario { name: name.to_owned(), ..Scenario::default() };
    let taken: BTreeSet<String> = others.iter().map(Scenario::unique_slug).collect();
    let mut number = 1;
    while taken.contains(&test.unique_slug()) {
        number += 1;
        test.name = format!("{name} {number}");
    }
    test.name
}
