//! A rule file's tests: their verdicts with boards, and new or accepted ones with their snapshots.

use std::path::Path;

use serde_json::{Value, json};

use super::{Context, Failure, Files, GivenGame, GivenRules};
use super::{drawn, edit, own_file, own_folder, problems, with_text};
use crate::game::{Game, Variant};
use crate::notation::position;
use crate::rules::Scenario;
use crate::support::printable;
use crate::tools::excerpt::Excerpt;
use crate::tools::explore::SEED;
use crate::tools::snapshot::{self, Snapshots};
use crate::tools::testing::{self, Tested, Verdict};
use crate::tools::{coverage, new_tests, scenario};

/// Tests are about the rules as written, whatever options the board is played with.
fn as_written(rules: &GivenRules, context: &Context) -> Result<Variant, Failure> {
    Ok(GivenRules { options: Default::default(), ..rules.clone() }.load(context)?.muted())
}

fn judged(rules: &GivenRules, variant: &Variant, context: &Context) -> Vec<Tested> {
    testing::run(variant, &Snapshots::in_folder(own_folder(rules), &rules.folder(context)))
}

fn shown(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
}

pub fn run(rules: &GivenRules, context: &Context) -> Result<Value, Failure> {
    let variant = as_written(rules, context)?;
    let tests = variant.rules().tests.iter().zip(judged(rules, &variant, context));
    let entry = |(index, (test, tested)): (usize, (&Scenario, Tested))| {
        let game = coverage::play(&variant, test).ok();
        let mut entry = json!({
            "name": test.name,
            "line": variant.rules().span(&format!("test.{index}.name")).map(|span| span.line()),
            "snapshot": shown(&tested.snapshot),
            "passed": matches!(tested.verdict, Verdict::Passed),
            "options": test.options,
            "start": test.position,
            "moves": game.as_ref().map_or_else(|| test.moves.clone(), Game::moves),
            "can_accept": game.is_some(),
        });
        match tested.verdict {
            Verdict::Passed => return entry,
            Verdict::Failed(unmet) => entry["problems"] = problems(&unmet),
            Verdict::Differs { old, new, cause } => {
                entry["difference"] = json!({"old": old, "new": new, "cause": cause});
            }
        }
        entry["boards"] = json!(game.map(|game| boards(test, &game)));
        entry
    };
    Ok(tests.enumerate().map(entry).collect())
}

/// Before the test's moves and after them, and what it expects if that looks different.
fn boards(test: &Scenario, game: &Game) -> Value {
    let [before, expected, after] =
        [*game.start(), scenario::expected(&test.expect, game), *game.state()]
            .map(|position| drawn(game.variant(), &position));
    json!({"before": before, "expected": (expected != after).then_some(expected), "after": after})
}

/// The rule file with `text`, and the snapshots that it then needs for the tests at `is_meant`.
pub fn with_snapshots(
    rules: &GivenRules,
    text: String,
    is_meant: impl Fn(usize) -> bool,
    context: &Context,
) -> Result<Files, Failure> {
    let rules = with_text(rules, text);
    let (variant, (name, text)) = (as_written(&rules, context)?, own_file(&rules)?);
    let mut files = Files::from([(name.to_owned(), text.to_owned())]);
    let tests = judged(&rules, &variant, context).into_iter().enumerate();
    for (_, Tested { snapshot, verdict, .. }) in tests.filter(|&(index, _)| is_meant(index)) {
        match verdict {
            Verdict::Passed => {}
            Verdict::Failed(unmet) => {
                return Err(crate::rules::problem::Problems::from(unmet).into());
            }
            Verdict::Differs { new, .. } => {
                files.insert(shown(&snapshot), snapshot::with_header(Path::new(name), &new));
            }
        }
    }
    Ok(files)
}

/// Each of `tests` is the text of a `[[test]]`.
pub fn add(rules: &GivenRules, tests: &[String], context: &Context) -> Result<Files, Failure> {
    let (earlier, (name, old)) =
        (as_written(rules, context)?.rules().tests.len(), own_file(rules)?);
    let new = new_tests::appended(old.as_bytes(), tests.iter())
        .map_err(|cause| Failure::new(format!("no test was added to {name}: {cause}")))?;
    let text = String::from_utf8_lossy(&new).into_owned();
    with_snapshots(rules, text, |index| index >= earlier, context)
}

/// Adds all of `game` as a test. Without a name, it is called after the rules that it sets off.
pub fn save(game: GivenGame, name: &str, context: &Context) -> Result<Files, Failure> {
    let (rules, written) = (game.rules.clone(), as_written(&game.rules, context)?);
    let game = game.sit(context)?.session.game().clone();
    let name = match printable::line(name.trim()) {
        name if name.is_empty() && game.moves_played() == 0 => "a position".to_owned(),
        name if name.is_empty() => coverage::name_for(&game)?,
        name => name,
    };
    let usual = game.variant().start_seeded(SEED)?;
    let position = position::write_after_setup(game.rules(), game.start(), usual.state());
    let whole = Excerpt { lead: Vec::new(), position, game, refused: None };
    add(&rules, &[whole.to_test(&coverage::unused_name(&name, &written.rules().tests))], context)
}

/// Each rule that no test sets off, with a test of it if one was found.
pub fn suggest(rules: &GivenRules, context: &Context) -> Result<Value, Failure> {
    let suggestions = coverage::suggest(&as_written(rules, context)?)?;
    Ok(suggestions.into_iter().map(|it| json!({"rule": it.rule, "test": it.test})).collect())
}

fn find<'a>(variant: &'a Variant, name: &str) -> Result<(usize, &'a Scenario), Failure> {
    let found = variant.rules().tests.iter().enumerate().find(|(_, test)| test.name == name);
    found.ok_or_else(|| Failure::new(format!("there is no test \"{}\"", printable::excerpt(name))))
}

/// Makes the test expect what now happens. It goes on checking the same things.
pub fn accept(rules: &GivenRules, name: &str, context: &Context) -> Result<Files, Failure> {
    let variant = as_written(rules, context)?;
    let (index, test) = find(&variant, name)?;
    let (game, mut text) = (coverage::play(&variant, test)?, own_file(rules)?.1.to_owned());
    for (key, value) in scenario::corrections(&test.expect, &game) {
        text = edit::set(&text, &["test", &index.to_string(), "expect", key], value)?;
    }
    with_snapshots(rules, text, |other| other == index, context)
}

pub fn remove(rules: &GivenRules, name: &str, context: &Context) -> Result<Files, Failure> {
    let (variant, text) = (as_written(rules, context)?, own_file(rules)?.1);
    let index = find(&variant, name)?.0.to_string();
    // Other comments stay, but its lesson would pass to the next test.
    let start = variant.rules().span(&format!("test.{index}")).map_or(0, |span| span.range.start);
    let lesson = new_tests::lesson_above(text, start);
    let rules = with_text(rules, [&text[..lesson.start], &text[lesson.end..]].concat());
    edit::set_in(&rules, &["test".to_owned(), index], edit::Setting::Nothing)
}
