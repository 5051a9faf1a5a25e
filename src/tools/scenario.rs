//! Plays a `[[test]]`, checks what it expects, and writes out the text of its snapshot.

use std::collections::btree_map::{BTreeMap, Entry};
use std::fmt::Debug;

use super::explore::SEED;
use crate::engine::{EndReason, Outcome, Position, Stage};
use crate::game::{Error, Game, Variant};
use crate::notation::{moves, position};
use crate::record::MoveList;
use crate::render::{PAGE_WIDTH, Picture, comparison, default_names, terse};
use crate::rules::overrides::Overrides;
use crate::rules::problem::{Problem, Problems};
use crate::rules::{Expectations, Scenario};
use crate::support::{printable, work};

/// What a problem's help leaves of the page.
const HELP_WIDTH: usize = PAGE_WIDTH - 12;
const VARIANTS_KEPT: usize = 64;
/// What drawing the boards costs.
const WORK_A_LETTER: u64 = 10;

/// Variants by the options chosen, since many tests share theirs and loading one is slow.
type Loaded<'a> = BTreeMap<Vec<(&'a String, &'a String)>, Variant>;

/// For each test in turn, the text of its snapshot or what went wrong.
pub fn run_each(variant: &Variant) -> impl Iterator<Item = Result<String, Vec<Problem>>> {
    let mut loaded = Loaded::new();
    (0..variant.rules().tests.len()).map(move |index| run(variant, index, &mut loaded))
}

/// For the tests whose positions lack something that `setup` gives every game.
pub fn warnings(variant: &Variant) -> Vec<Problem> {
    let (rules, mut loaded) = (variant.rules(), Loaded::new());
    let warnings = rules.tests.iter().enumerate().filter_map(|(index, scenario)| {
        let position = scenario.position.as_ref()?;
        let message =
            under_options(variant, scenario, &mut loaded).ok()?.position_warning(position)?;
        Some(Problem::new(message).at(rules.span(&format!("test.{index}.position"))).into_warning())
    });
    warnings.collect()
}

fn under_options<'a, 'b>(
    variant: &Variant,
    scenario: &'a Scenario,
    loaded: &'b mut Loaded<'a>,
) -> Result<&'b Variant, Problems> {
    if loaded.len() > VARIANTS_KEPT {
        loaded.clear();
    }
    Ok(match loaded.entry(scenario.options.iter().collect()) {
        Entry::Occupied(known) => known.into_mut(),
        Entry::Vacant(unknown) => {
            let options = scenario.options.iter();
            let overrides =
                options.fold(Overrides::new(), |all, (name, choice)| all.option(name, choice));
            unknown.insert(variant.overridden(&overrides)?)
        }
    })
}

fn run<'a>(
    variant: &'a Variant,
    index: usize,
    loaded: &mut Loaded<'a>,
) -> Result<String, Vec<Problem>> {
    let scenario = &variant.rules().tests[index];
    let at = |key: &str, problem: Problem| {
        problem.at(variant.rules().span(&format!("test.{index}.{key}")))
    };
    let failed = |key: &str, error: Error| match error {
        Error::Rules(problems) => problems
            .into_vec()
            .into_iter()
            .map(|problem| if problem.place().is_some() { problem } else { at(key, problem) })
            .collect(),
        Error::Script(problem) => vec![*problem],
        other => vec![at(key, Problem::new(other.to_string()))],
    };

    let variant = under_options(variant, scenario, loaded)
        .map_err(|problems| failed("options", problems.into()))?;
    let start = match &scenario.position {
        Some(position) => variant.start_from(position),
        None => variant.start_seeded(SEED),
    };
    let mut game = start.map_err(|error| failed("position", error))?;

    let mut text = format!("{game}\n");
    let list = MoveList::typed(&scenario.moves);
    let mut moves = list.moves();
    let stuck_at = |game: &Game, error: Error| {
        with_help(failed("moves", error), format!("the board was then:\n{game}"))
    };
    while let Some(name) = moves.next_in(&game).map_err(|it| stuck_at(&game, it.into_error()))? {
        let report = game.find_move(&name).and_then(|chosen| game.make_reported(chosen));
        let report = report.map_err(|error| stuck_at(&game, error))?;
        text += &format!("\n> {}\n", report.name);
        text.extend(
            terse::lines(game.rules(), &report.events).iter().map(|line| format!("  {line}\n")),
        );
        text += &format!("\n{game}\n");
    }

    work::add(WORK_A_LETTER * text.len() as u64);

    let unmet: Vec<Problem> = unmet(&scenario.expect, &game)
        .into_iter()
        .map(|(key, message)| at(&format!("expect.{key}"), Problem::new(message)))
        .collect();
    if unmet.is_empty() { Ok(text) } else { Err(with_help(unmet, boards(&scenario.expect, &game))) }
}

fn with_help(mut problems: Vec<Problem>, help: String) -> Vec<Problem> {
    let last = problems.pop();
    problems.into_iter().chain(last.map(|problem| problem.help(help))).collect()
}

/// The board that was expected beside the one that was found, or that alone if they look the same.
fn boards(expect: &Expectations, game: &Game) -> String {
    let names = default_names(game.rules());
    let drawn = |position: &Position| {
        let picture = Picture { rules: game.rules(), position, names: &names };
        picture.board() + picture.status().as_str()
    };
    let (expected, actual) = (drawn(&expected(expect, game)), drawn(game.state()));
    match expected == actual {
        true => format!("the board is:\n{actual}"),
        false => format!(
            "`^` marks what differs\n{}",
            comparison::draw(&expected, &actual, HELP_WIDTH).trim_end()
        ),
    }
}

/// The position of `game`, changed to meet what is expected of it.
pub fn expected(expect: &Expectations, game: &Game) -> Position {
    let (rules, mut wanted) = (game.rules(), *game.state());
    let seat = |number: i64| rules.seats().find(|player| player.number() as i64 == number);
    if let Some(text) = expect.position.as_deref().map(position::tidy) {
        // What it leaves unsaid is taken from the game.
        let (actual, fields) = (game.position(), text.split(' ').count());
        let rest = actual.split(' ').skip(fields).filter(|_| fields <= 3);
        let text = [text.as_str()].into_iter().chain(rest).collect::<Vec<_>>().join(" ");
        wanted = position::read(&game.variant().muted_engine(), &text).unwrap_or(wanted);
    }
    for (player, &score) in rules.seats().zip(expect.scores.iter().flatten()) {
        wanted.side_mut(player).score = score.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
    }
    let mover = expect.to_move.and_then(seat);
    wanted.mover = mover.unwrap_or(wanted.mover);
    if let Some(winner) = expect.winner {
        wanted.stage = Stage::Over(Outcome::new(seat(winner), EndReason::Declared));
    } else if !wanted.is_open() && (mover.is_some() || expect.over == Some(false)) {
        wanted.stage = Stage::Choosing;
    }
    wanted
}

/// For each expectation that `game` fails, its key and what it would have to be, if anything.
pub fn corrections(expect: &Expectations, game: &Game) -> Vec<(&'static str, Option<toml::Value>)> {
    let number = |player: Option<usize>| player.map_or(0, |player| player as i64 + 1);
    let listed = |names: Vec<&str>| (!names.is_empty()).then(|| names.join(" ").into());
    let is_refused = |name: &&str| {
        moves::read(game.rules(), game.state().mover(), name).is_some()
            && game.find_move(name).is_err()
    };
    let correction = |key| match key {
        "position" => Some(position_as_far_as(expect, game).into()),
        "scores" => Some(game.scores().into()),
        "to_move" => game.to_move().map(|player| number(Some(player)).into()),
        "legal" => listed(game.legal_moves().iter().map(String::as_str).collect()),
        "refused" => listed(
            expect.refused.iter().flat_map(|it| moves::split(it)).filter(is_refused).collect(),
        ),
        "over" => Some(game.outcome().is_some().into()),
        _ => game.outcome().map(|outcome| number(outcome.winner()).into()),
    };
    unmet(expect, game).into_iter().map(|(key, _)| (key, correction(key))).collect()
}

/// A position is compared as far as it is written, so a test can leave out the later fields.
fn position_as_far_as(expect: &Expectations, game: &Game) -> String {
    let fields = expect.position.as_ref().map_or(0, |text| position::tidy(text).split(' ').count());
    let position = game.position();
    let shown = position.split(' ').take(if fields <= 3 { fields } else { usize::MAX });
    shown.collect::<Vec<_>>().join(" ")
}

/// Each expectation that `game` fails, with its key.
fn unmet(expect: &Expectations, game: &Game) -> Vec<(&'static str, String)> {
    fn compare<T: PartialEq + Debug>(
        key: &'static str,
        expected: Option<T>,
        found: T,
    ) -> Option<(&'static str, String)> {
        let expected = expected.filter(|expected| *expected != found)?;
        Some((key, format!("expected `{key}` to be {expected:?}, but it is {found:?}")))
    }
    let number = |player: Option<usize>| player.map_or(0, |player| player as i64 + 1);
    let names = |lists: &[String]| -> Vec<String> {
        lists.iter().flat_map(|list| moves::split(list)).map(str::to_owned).collect()
    };
    let sorted = |mut names: Vec<String>| {
        names.sort_by(|one, other| (one.len(), one).cmp(&(other.len(), other)));
        names
    };

    let expected_position = expect.position.as_ref().map(|text| position::tidy(text));
    let mut unmet: Vec<_> = [
        compare("position", expected_position, position_as_far_as(expect, game)),
        compare(
            "scores",
            expect.scores.clone(),
            game.scores().into_iter().map(i64::from).collect(),
        ),
        compare("to_move", expect.to_move, number(game.to_move())),
        compare(
            "legal",
            expect.legal.as_deref().map(names).map(sorted),
            sorted(game.legal_moves()),
        ),
        compare("over", expect.over, game.outcome().is_some()),
        match game.outcome() {
            Some(outcome) => compare("winner", expect.winner, number(outcome.winner())),
            None => expect
                .winner
                .map(|_| ("winner", "expected a result, but the game is not over".to_owned())),
        },
    ]
    .into_iter()
    .flatten()
    .collect();
    for name in names(expect.legal.as_deref().unwrap_or_default()) {
        if let Err(Error::Move(why)) = game.find_move(&name) {
            let name = printable::excerpt(&name);
            unmet.push(("legal", format!("expected `{name}` to be legal, but {why}")));
            break;
        }
    }
    for name in names(&expect.refused) {
        if moves::read(game.rules(), game.state().mover(), &name).is_none() {
            unmet.push((
                "refused",
                format!(
                    "`{}` names no move of this game, so refusing it shows nothing",
                    printable::excerpt(&name)
                ),
            ));
        } else if game.find_move(&name).is_ok() {
            unmet.push(("refused", format!("expected `{name}` to be refused, but it is legal")));
        }
    }
    unmet
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::tools::snapshot;

    fn builtins() -> impl Iterator<Item = Variant> {
        Variant::builtin_ids().map(|id| Variant::load(id).unwrap())
    }

    #[test]
    fn built_in_scenarios_match_their_snapshots() {
        for variant in builtins() {
            assert!(!variant.rules().tests.is_empty(), "{} has no [[test]]", variant.id());
            assert!(warnings(&variant).is_empty(), "{}", warnings(&variant)[0]);
            for (test, text) in variant.rules().tests.iter().zip(run_each(&variant)) {
                let text = text.unwrap_or_else(|problems| panic!("{}", problems[0]));
                insta::with_settings!(
                    {snapshot_path => "../../rules/snapshots", prepend_module_to_snapshot => false, omit_expression => true},
                    { insta::assert_snapshot!(snapshot::name(&variant, &test.slug()), text) }
                );
            }
        }
    }

    #[test]
    fn every_snapshot_belongs_to_a_scenario() {
        let names = |variant: Variant| {
            variant
                .rules()
                .tests
                .iter()
                .map(|test| snapshot::name(&variant, &test.slug()))
                .collect::<Vec<_>>()
        };
        let wanted: BTreeSet<String> = builtins().flat_map(names).collect();
        let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/rules/snapshots"));
        let found: BTreeSet<String> = (files.unwrap().flatten())
            .filter_map(|file| Some(file.file_name().to_str()?.strip_suffix(".snap")?.to_owned()))
            .collect();
        assert_eq!(Vec::from_iter(found.symmetric_difference(&wanted)), [""; 0]);
    }

    #[test]
    fn a_failure_marks_what_differs_on_both_boards() {
        let failure = |keys: &str| {
            let text = format!("extends = 'kalah'\nboard.pits = 2\n[[test]]\nname = 't'\n{keys}");
            let variant = Variant::from_toml("t", &text).unwrap();
            run_each(&variant).next().unwrap().unwrap_err().last().unwrap().to_string()
        };
        let marks = |text: &str| {
            let (_, boards) = text.split_once("Expected:").expect(text);
            boards
                .lines()
                .filter(|it| it.contains('^'))
                .map(|it| it.matches('^').count())
                .collect::<Vec<_>>()
        };
        // 0,5/5,5 1,0 2 is what comes of it.
        assert_eq!(marks(&failure("moves = 1\nexpect.position = '0,5/5,12'")), [3]);
        assert_eq!(marks(&failure("moves = 1\nexpect.scores = [2, 0]")), [2, 2]);
        assert_eq!(marks(&failure("moves = 1\nexpect.to_move = 1")), [2]);
        assert!(failure("moves = 1\nexpect.winner = 1").contains("Game over: Player 1 wins"));
        assert!(failure("moves = '1 1 9'").contains("the board was then"));
        let refused = failure("position = '0,1/1,1'\nexpect.legal = '1 2'");
        assert!(
            refused.contains("pit 1 is empty") && refused.contains("the board is"),
            "{refused}"
        );
        assert!(failure("expect.position = 'nonsense'").contains("the board is"));
    }

    #[test]
    fn each_expectation_can_fail() {
        for (expectation, message) in [
            ("position = '4,4,0,5,5,5/4,4,4,4,4,4 1,0 2'", "expected `position`"),
            ("scores = [0, 0]", "expected `scores` to be [0, 0], but it is [1, 0]"),
            ("to_move = 2", "expected `to_move` to be 2, but it is 1"),
            ("legal = '1 2'", "expected `legal`"),
            ("refused = '1'", "expected `1` to be refused"),
            ("refused = 'zz'", "names no move"),
            ("over = true", "expected `over`"),
            ("winner = 1", "the game is not over"),
        ] {
            let text =
                format!("extends = 'kalah'\n[[test]]\nname = 't'\nmoves = 3\nexpect.{expectation}");
            let variant = Variant::from_toml("t", &text).unwrap();
            let problems = run_each(&variant).next().unwrap().unwrap_err();
            assert!(problems[0].message().contains(message), "{}", problems[0]);
            assert_eq!(problems[0].place(), Some(("t", 5)));
        }
    }
}
