//! Typical mistakes, and the message that each gets.

use sower::{Error, Overrides, Variant};

const ASKS: &str =
    "script_text = 'fn before_move(game, move) { game.ask([1]) } fn after_answer(game, move) { }'";

fn report(text: &str) -> String {
    Variant::from_toml("mine.toml", text).map(|_| ()).expect_err(text).to_string()
}

/// A file of `keys`, which `; ` parts, with four pits of three unless they say otherwise.
fn file_of(keys: &str) -> String {
    let board = [("board.pits", 4), ("board.seeds", 3)].into_iter();
    let usual = board.filter(|(key, _)| !keys.contains(key));
    usual.fold(keys.replace("; ", "\n"), |file, (key, value)| format!("{file}\n{key} = {value}"))
}

#[track_caller]
pub fn accepted(keys: &str) -> Variant {
    Variant::from_toml("mine.toml", &file_of(keys)).unwrap_or_else(|error| panic!("{error}"))
}

#[track_caller]
pub fn only_problem(keys: &str, complaint: &str) {
    let Err(Error::Rules(problems)) = Variant::from_toml("mine.toml", &file_of(keys)) else {
        panic!("`{keys}` is accepted");
    };
    let report = problems.to_string();
    assert!(problems.iter().count() == 1 && report.contains(complaint), "{complaint}:\n{report}");
}

#[test]
fn a_mistake_in_a_rule_file_gets_its_line_and_its_fix() {
    for (mistake, fix) in [
        ("board.pitts = 5", "did you mean `pits`?"),
        ("board.Seeds = 5", "did you mean `seeds`?"),
        ("bord.seeds = 5", "did you mean `board`?"),
        ("board.relay = 'landing'", "`relay` belongs under `[sow]`"),
        ("seeds = 5", "`seeds` belongs under `[board]`"),
        ("sow.extends = 'ayo'", "at the top of the file"),
        ("sow.relay = 'lading'", "did you mean `landing`?"),
        ("sow.relay = true", "expected `none`, `landing` or `next-pit`"),
        ("sow.relay = landing", "write `sow.relay = \"landing\"`"),
        ("sow.relay = “landing”", "use straight quotes"),
        ("board.pits = '5'", "remove the quotes"),
        ("board.pits = 5.5", "a decimal point"),
        ("turn.pie_rule = 'false'", "remove the quotes"),
        ("turn.pie_rule = True", "write `true`"),
        ("turn.pie_rule = yes", "write `true` or `false`"),
        ("board.seeds = 1, 2", "needs brackets"),
        ("board.seeds = [1, 2]", "lists 2 pits, but each player has 6"),
        ("board.seeds = -1", "from 0"),
        ("capture.facng = false", "did you mean `facing`?"),
        ("capture.facng.count = 2", "spell it `facing`"),
        ("capture.when = 'landing'", "write `[capture.NAME]`"),
        ("capture.facing.count = 0", "`count = 1`"),
        ("capture.facing.pits = 0", "numbered from 1"),
        ("capture.facing.pits = 7", "there is no pit 7"),
        ("sow.reverse = true", "needs a relay"),
        ("sow.stores = 'none'", "drop it with `turn.again = false`"),
        ("text.wins = '{player} wins'", "it has `{name}`"),
        ("option.ending.choices.short = { board.seed = 3 }", "did you mean `seeds`?"),
        ("move.min_seeds = 9", "over before the first move"),
    ] {
        let report = report(&format!("extends = 'kalah'\n{mistake}"));
        assert!(report.contains(fix) && report.contains("mine.toml:2:"), "{report}");
    }
}

#[test]
fn a_mistake_in_a_script_is_found_before_its_line_runs() {
    for (mistake, fix) in [
        ("fn alow_move(game, move) { true }", "did you mean `allow_move`?"),
        ("fn on_capture(game) { }", "the hooks are"),
        ("fn allow_move(game) { true }", "write `fn allow_move(game, move)`"),
        ("fn allow_move(move, game) { true }", "wrong order"),
        ("function allow_move(game, move) { true }", "starts with `fn`"),
        ("fn after_move(game, move) { if false { game.sedes(1); } }", "did you mean `seeds`?"),
        ("fn after_move(game, move) { if false { move.pti; } }", "did you mean `pit`?"),
        ("fn after_move(game, move) { if false { game.laps; } }", "write `move.laps`"),
        ("fn after_move(game, move) { if false { game.mover(); } }", "write `game.mover`"),
        ("fn after_move(game, move) { if false { game.seeds(1, 2); } }", "takes 1 argument, not 2"),
        ("fn after_move(game, move) { if false { gmae.stop(); } }", "no variable `gmae`"),
        ("fn after_move(game, move) { if false { game.mover = 2; } }", "cannot be assigned"),
        ("fn after_move(game, move) { if false { game.recall(\"x\"); } }", "`[memory]`"),
        (
            "fn after_move(game, move) { if move.direction == \"clockwise\" { } }",
            "\"ccw\" or \"cw\"",
        ),
        ("fn after_move(game, move) { if true and true { } }", "write `&&`"),
        ("const LIMIT = 3;", "write a function that returns it"),
        ("fn allow_move(game, move) { 1 }", "must return `true` or `false`"),
        ("fn allow_move(game, move) { game.capture(1); true }", "cannot change the game"),
    ] {
        let report =
            report(&format!("extends = 'kalah'\nscript_text = '''\n// mine\n{mistake}'''"));
        assert!(report.contains(fix) && report.contains("mine.toml:2:"), "{report}");
    }
}

#[test]
fn every_problem_is_reported_at_once() {
    let text = "extends = 'kalah'
script_text = 'fn after_mvoe(game, move) { game.stpo() }'
[board]
seeds = [1, 2, 3]
[sow]
relay = 'lading'
orign = 'skipped'
[end]
target = 0";
    let Err(Error::Rules(problems)) = Variant::from_toml("mine.toml", text) else { panic!() };
    assert_eq!(problems.iter().count(), 6);
    insta::assert_snapshot!(problems.to_string());
}

#[test]
fn a_value_that_cannot_be_meant_is_refused() {
    for (keys, complaint) in [
        ("board.seeds = 0", "the board has no seeds"),
        ("board.seeds = [[1], [2], [3]]", "has 3 lists for 2 players"),
        ("board.seeds = [[3], [4]]; board.random_start = true", "the same seeds on every side"),
        ("board.rows = 3; board.pits = 3", "an even number of pits"),
        ("board.owned = 'right-half'", "unknown value `right-half`"),
        ("board.owned = [1, 2, 3, 5]", "every pit has one owner"),
        ("board.owned = [1, 2, 3, 4, 5]", "every pit has one owner"),
        ("board.neutral = [1, 2, 3, 4]", "every pit is neutral"),
        ("board.empty = 'inner'", "no inner or outer row"),
        ("board.empty = 'midle'", "did you mean `middle`?"),
        ("board.empty = -5", "there is no pit -5"),
        ("board.empty = []", "needs from 1 to 256"),
        ("sow.direction = ['cw', 'ccw']", "lists 2 pits, but each player has 4"),
        ("sow.path = [1, 2, 1]", "visits pit 1 twice"),
        ("sow.path = [1, 9]", "pits go from 1 to 8"),
        ("sow.path = [5, 6]", "none of the mover's own pits"),
        ("capture.mine = { when = 'landing', count = '5-2' }", "unknown value `5-2`"),
        ("capture.mine = { when = 'landing', count = [] }", "needs from 1 to 256"),
        ("capture.'a b'.when = 'landing'", "cannot be a name"),
        ("capture.''.when = 'landing'", "cannot be a name"),
        ("end.repetition = 1", "from 2 to 100"),
        ("end.repetition = 'always'", "from 2 to 100"),
        ("text.seed = ['a', 'b', 'c']", "its singular and plural"),
        ("text.seed = ''", "is a short word"),
        ("board.empty = true", "expected a whole number, a word or a list"),
        ("board.relai = 'landing'", "did you mean `sow.relay`?"),
        ("sow.relay = false", "there is none to drop"),
        ("format = 0", "must be the number 1"),
        ("script = 'mine.rhai'", "cannot name other files"),
        ("extends = 'parent.toml'", "cannot name other files"),
        ("test = [{ name = 'a b' }, { name = 'A-b' }]", "would share a snapshot"),
        ("test = [{ moves = '1' }]", "`test.0.name` is missing"),
    ] {
        only_problem(keys, complaint);
    }
}

#[test]
fn an_option_needs_a_question_a_default_and_other_choices() {
    let [question, default, choices] =
        ["question = 'How many?'", "default = 'usual'", "choices.few = { board = { seeds = 1 } }"];
    let option = |keys: &[&str]| format!("option.size = {{ {} }}", keys.join(", "));
    accepted(&option(&[question, default, choices]));
    for (keys, complaint) in [
        (&[default, choices][..], "`option.size.question` is missing"),
        (&[question, choices], "`option.size.default` is missing"),
        (&[question, default], "`option.size.choices` is missing"),
        (&[question, "default = 'few'", choices], "both the default and another choice"),
        (&[question, default, "choices.few = 1"], "a choice is a table of keys"),
        (&[question, default, "choices.few.extends = 'oware'"], "cannot change `extends`"),
        (&[question, default, "choices.few.bord = false"], "did you mean `board`?"),
    ] {
        only_problem(&option(keys), complaint);
    }
}

#[test]
fn a_scripts_words_are_distinct_and_can_be_typed() {
    accepted(&format!("move.words = ['go', 'go-on']; {ASKS}"));
    for (keys, complaint) in [
        ("move.words = 'g'", "two or more small letters"),
        ("move.words = '-go'", "two or more small letters"),
        ("move.words = 'gO'", "two or more small letters"),
        ("move.words = 'undo'", "already means something"),
        ("move.answers = ['go', 'go']", "mine.toml:1:"),
        ("move.answers = 'go'; move.words = ['go', 'on']", "mine.toml:2:"),
        ("move.answers = 'go'; move.words = 'go'", "is listed twice"),
        ("memory.count = 1; move.memory = 'count'", "is in use already"),
    ] {
        only_problem(&format!("{keys}; {ASKS}"), complaint);
    }
}

#[test]
fn a_limit_may_be_reached_but_not_passed() {
    let check = |limit: usize, complaint: &str, keys: &dyn Fn(usize) -> String| {
        accepted(&keys(limit));
        only_problem(&keys(limit + 1), complaint);
    };
    let each = |count: usize, item: &dyn Fn(String) -> String, between: &str| {
        (1..=count).map(|length| item("a".repeat(length + 1))).collect::<Vec<_>>().join(between)
    };
    let script = "script_text = 'fn before_move(game, move) { }'";
    check(128, "limit of 256", &|pits| format!("board.pits = {pits}"));
    check(7_500, "limit of 60,000", &|seeds| format!("board.seeds = {seeds}"));
    check(8, "limit of 8", &|players| format!("board.players = {players}"));
    check(8, "limit of 8", &|rows| format!("board.rows = {rows}"));
    check(10_000, "limit of 10,000", &|moves| format!("end.max_moves = {moves}"));
    check(64, "up to 64", &|length| format!("capture.{}.when = 'drop'", "a".repeat(length)));
    check(64, "limit of 64", &|count| {
        (0..count).map(|number| format!("capture.c{number}.when = 'drop'; ")).collect()
    });
    check(64, "limit of 64", &|count| {
        let last = format!("game.recall(\"m{}\")", count - 1);
        (0..count).map(|number| format!("memory.m{number} = 0; ")).collect::<String>()
            + script.replace("{ }", &format!("{{ {last} }}")).as_str()
    });
    check(16, "limit of 16", &|count| {
        format!("move.answers = [{}]; {ASKS}", each(count, &|word| format!("'{word}'"), ", "))
    });
    check(16, "limit of 16", &|count| {
        format!("move.words = [{}]; {script}", each(count, &|word| format!("'{word}'"), ", "))
    });
    check(59_976, "limit of 60,000", &|worth| {
        format!("board.players = 1; board.seeds = 6; board.stones = 1; board.stone_worth = {worth}")
    });
    check(29_978, "limit of 60,000", &|seeds| {
        format!("board.stones = 1; board.reserve = {seeds}; {script}")
    });
    check(32, "limit of 32", &|count| format!("script_text = [{}]", "'', ".repeat(count)));
    check(1 << 20, "limit of 1 MiB", &|bytes| {
        let keys = "board.pits = 1\nboard.seeds = 1\n#";
        keys.to_owned() + "-".repeat(bytes - keys.len()).as_str()
    });
}

#[test]
fn a_slip_in_the_syntax_is_named() {
    for (keys, complaint) in [
        ("name\u{a0}= 'Mine'", "no-break space"),
        ("name = 'Mine'; name = 'Yours'", "may stand only once"),
        ("```toml", "this is Markdown"),
        ("name: 'Mine'", "not `:`"),
        ("end.target = 2020-01-01", "a date"),
        ("end.target = 99999999999999999999", "far too large"),
    ] {
        only_problem(keys, complaint);
    }
    for line in ["name = 'Mine, yours", "end.target = 1x", "name", "name = 'Mine' : 2"] {
        let report = report(line);
        assert!(!report.contains("help:"), "no guess fits: {report}");
    }
}

#[test]
fn a_file_may_not_nest_deeply_or_open_endless_tables() {
    for (open, close) in [("[", "]"), ("{ a = ", " }")] {
        let nested =
            |depth: usize| report(&format!("a = {}1{}", open.repeat(depth), close.repeat(depth)));
        assert!(!nested(31).contains("limit of 32") && nested(32).contains("limit of 32"));
    }
    assert!(report(&format!("a = [{}]", "[],".repeat(50_000))).contains("limit of 50,000"));
}

#[test]
fn one_mistake_is_not_blamed_on_the_keys_that_depend_on_it() {
    for (keys, complaint) in [
        ("sow.relay = 'lading'; sow.reverse = true", "`lading`"),
        ("sow.stores = 'mine'; turn.again = 'own-store'", "`mine`"),
        ("sow = 1; turn.again = 'own-store'; move.cannot_feed = 'stuck'", "`sow`"),
        ("board.pits = 0; board.empty = 3", "must be from 1"),
        ("script = 'lost.rhai'; board.reserve = 1", "cannot name other files"),
    ] {
        only_problem(keys, complaint);
    }
}

#[test]
fn a_conflict_is_blamed_on_the_key_that_was_set_last() {
    for (text, line) in [
        ("extends = 'oware'\ncapture.two-or-three.when = 'drop'", 2),
        ("extends = 'kalah'\nboard.style = 'asterisks'\nboard.rows = 4", 2),
        ("extends = 'cmsc201'\nboard.rows = 1", 2),
        ("extends = 'cmsc201'\nboard.rows = 4", 2),
        ("extends = 'kalah'\nboard.players = 3", 2),
    ] {
        let Err(Error::Rules(problems)) = Variant::from_toml("mine.toml", text) else { panic!() };
        assert!(
            problems.iter().all(|problem| problem.place() == Some(("mine.toml", line))),
            "{problems}"
        );
    }

    let variant = accepted("sow.relay = 'landing'; sow.reverse = true");
    let blamed = |overrides: Overrides| variant.with_overrides(&overrides).unwrap_err().to_string();
    assert!(
        blamed(Overrides::new().set("sow.relay=none")).contains("change `sow.reverse` as well")
    );
    let both = Overrides::new().set("sow.reverse=true").set("sow.relay=none");
    assert!(blamed(both).contains("change `sow.reverse` as well"));
}

#[test]
fn an_override_needs_no_quotes_but_cannot_change_the_files() {
    let with = |overrides: Overrides| accepted("").with_overrides(&overrides);
    let set = |setting: &str| with(Overrides::new().set(setting));
    assert!(set("turn.pie_rule=True").unwrap().to_toml().contains("pie_rule = true"));
    assert_eq!(set("board.empty=[first, 3]").unwrap().start().unwrap().pits(0), [0, 3, 0, 3]);
    assert!(set("name='Mine").is_err());
    assert!(set("extends=oware").unwrap_err().to_string().contains("cannot change `extends`"));
    let unknown = with(Overrides::new().option("size", "small")).unwrap_err();
    assert!(unknown.to_string().contains("offers no options"));
}

#[test]
fn only_a_quoted_number_or_boolean_is_told_to_lose_its_quotes() {
    assert!(!report("board.pits = 'six'").contains("remove the quotes"));
}

#[test]
fn problems_that_share_a_place_or_a_list_are_all_reported() {
    let empty = report("");
    assert!(
        empty.contains("`board.pits` is missing") && empty.contains("`board.seeds` is missing")
    );
    let tests = report(
        "extends = 'kalah'\ntest = [{ name = 'a', movs = '1' }, { name = 'b', positon = '' }]",
    );
    assert!(tests.contains("`movs`") && tests.contains("`positon`"), "{tests}");
}

#[test]
fn a_misspelt_variant_is_offered_once() {
    let complaint = Variant::builtin("owaree").unwrap_err().to_string();
    assert_eq!(complaint.matches("`oware`").count(), 1, "{complaint}");
}
