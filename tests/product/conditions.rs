//! Conditions, and the keys that take them. Each expected value is worked out from the rule.

use sower::EndReason;

use crate::folder::{Folder, assert_has};
use crate::mistakes::only_problem;
use crate::rules::{after, result, variant};

const SMALL: &str = "board = { pits = 4, seeds = [1, 3, 0, 3] }\nturn.stuck = 'pass'\n";
const FOUR_ROWS: &str = "board = { rows = 4, pits = 3, seeds = 2 }\nturn.stuck = 'pass'\n";

fn file(board: &str, keys: &str) -> String {
    format!("{board}{}", keys.replace("; ", "\n"))
}

/// Each case is keys, a position, moves, and how the position after them starts.
#[track_caller]
fn assert_played(board: &str, cases: &[(&str, &str, &str, &str)]) {
    for (keys, position, moves, expected) in cases {
        let found = after(&file(board, keys), position, moves).position();
        assert!(found.starts_with(expected), "{keys}\n   found {found}\nexpected {expected}");
    }
}

/// The same for the legal moves.
#[track_caller]
fn assert_legal(cases: &[(&str, &str, &str, &str)]) {
    for (keys, position, moves, expected) in cases {
        assert_eq!(
            after(&file(SMALL, keys), position, moves).legal_moves().join(" "),
            *expected,
            "{keys}"
        );
    }
}

#[test]
fn rules_for_moves_narrow_the_choice() {
    let row = "1,2,1,3/0,1,0,0";
    assert_legal(&[
        ("move.only.a = { lands_in.side = 'enemy' }", row, "", "4"),
        ("move.only.a = { lands_in = 'empty' }", row, "", "4"),
        ("move.forbid.a = { count = 1, next = 2 }", row, "", "2 3 4"),
        ("move.forbid.a = { facing = 1 }", row, "", "1 2 4"),
        ("move.last_resort.a = 1", row, "", "2 4"),
        ("move.last_resort.a = 1", "1,0,1,0/1,1,1,1", "", "1 3"),
        ("move.last_resort.a = 1; move.last_resort.b = { pits = 3 }", "1,0,1,0/1,1,1,1", "", "1"),
        ("move.prefer.a = { pits = [1, 2] }", row, "", "1 2"),
        ("move.prefer.a = 9", row, "", "1 2 3 4"),
        ("move.only.a = { any = [3, { pits = 1 }] }", row, "", "1 4"),
        ("move.only.a.unless = { count = 1, pits = 1 }", row, "", "2 3 4"),
        ("move.forced = 'first'", "0,2,1,3/1,1,1,1", "", "2"),
        ("move.forced = 'last'", "0,2,1,0/1,1,1,1", "", "3"),
        ("move.forced = 'fullest'", "3,2,1,3/1,1,1,1", "", "1 4"),
        ("move.forced = 'next'", "0,0,0,2/1,1,0,1", "4", "4"),
        ("sow.mark = 'chosen'; move.only.a.marked = false", "1,1,0,1/1,0,0,1", "1 4", "2 4"),
        (
            "move.only.a.would_capture = true; capture.c = { when = 'landing', count = 4 }",
            row,
            "",
            "2 3",
        ),
        ("move.min_seeds = 2; move.feed = 'leave-move'", "2,0,0,2/1,0,0,0", "", "4"),
    ]);
}

#[test]
fn a_lap_that_comes_round_lands_in_what_it_has_sown() {
    assert_legal(&[("move.only.a = { lands_in = 1 }", "9,0,0,1/0,0,0,0", "", "1")]);
}

#[test]
fn a_lone_seed_cannot_be_taken_back() {
    let keys = "sow.direction = 'outward'; move.forbid.back = { count = 1, last_move = 'landing', lands_in.last_move = 'origin' }";
    assert_legal(&[
        (keys, "2,0,0,1/0,2,0,0", "4", "2"),
        (keys, "2,0,0,0/1,2,0,0 0,0 2", "", "1 2"),
    ]);
}

#[test]
fn a_rule_that_only_names_pits_says_to_play_them() {
    for (table, english) in [("only", "You must"), ("prefer", "If you can, you must")] {
        let rules = variant(&file(SMALL, &format!("move.{table}.a.pits = [1, 2]"))).explain();
        assert!(rules.contains(&format!("{english} play pit 1 or 2.")), "{rules}");
    }
}

#[test]
fn a_capture_into_a_pit_is_told_in_its_order() {
    let told = Folder::new().run_with("play katro", "1ccw\n").out.replace('\n', " ");
    assert_has(&told, "from Player 2's pit 16; 2 seeds moved from the hand");
}

#[test]
fn a_refusal_quotes_its_rule() {
    let mut game = after(&file(SMALL, "move.last_resort.a = 1"), "1,2,0,0/1,1,1,1", "");
    let reason = game.play("1").unwrap_err().to_string();
    assert!(reason.contains("only as a last resort if it holds 1 seed"), "{reason}");
}

#[test]
fn directions_are_kept_or_turned() {
    let either = |keep: &str| format!("sow.direction = 'either'; sow.keep_direction = '{keep}'");
    let start = "0,1,0,0/0,1,0,0";
    assert_legal(&[
        (&either("own"), start, "2cw", "2ccw 2cw"),
        (&either("own"), start, "2cw 2ccw", "1"),
    ]);
    assert_played(
        SMALL,
        &[
            (&either("same"), start, "2cw 2", "1,0,0,0/1,0,0,0"),
            (&either("opposite"), start, "2cw 2", "1,0,0,0/0,0,1,0"),
            ("sow.reverse_if = 'even'", "0,0,2,0/0,1,0,0", "3 2", "1,1,0,0/0,0,1,0"),
        ],
    );
    let turning = "sow.relay = 'landing'; sow.may_reverse_if = { pits = 3 }";
    assert_legal(&[
        (turning, "0,1,1,0/1,0,0,0", "", "2 3ccw 3cw"),
        (turning, "0,1,1,0/1,0,0,0", "2", "ccw cw"),
    ]);
    // Back to pit 1, whose relay goes the usual way again.
    assert_played(SMALL, &[(turning, "1,1,1,0/1,0,0,0", "2 cw", "0,2,1,0/1,0,0,0 0,0 2")]);
}

#[test]
fn seeds_fall_as_the_keys_say() {
    let row = "4,0,3,0/0,0,0,1";
    assert_played(
        SMALL,
        &[
            ("sow.skip_if = 3", row, "1", "0,1,3,1/1,1,0,1"),
            ("sow.skip_if = { count = 'empty', hand = 1 }", row, "1", "0,1,4,1/0,0,0,2"),
            ("sow.skip_if = 'any'", row, "1", "0,1,4,1/1,0,0,1"),
            ("sow.per_pit = 3", row, "1", "0,3,4,0/0,0,0,1"),
            ("sow.per_pit = [2, 1]", row, "1", "0,2,4,1/0,0,0,1"),
            ("sow.per_pit = 'all'", row, "1", "0,4,3,0/0,0,0,1"),
            (
                "sow.relay = 'landing'; sow.relay_if = 'odd'",
                "1,1,0,0/0,0,0,1",
                "1",
                "0,2,0,0/0,0,0,1",
            ),
            (
                "sow.relay = 'landing'; sow.relay_if = 'odd'",
                "1,2,0,0/0,0,0,1",
                "1",
                "0,0,1,1/1,0,0,1",
            ),
            (
                "sow.relay = 'landing'; sow.may_stop_if.pits = 2",
                "1,1,0,0/0,0,0,1",
                "1 stop",
                "0,2,0,0/0,0,0,1 0,0 2",
            ),
            (
                "sow.relay = 'landing'; sow.may_stop_if.pits = 2",
                "1,1,0,0/0,0,0,1",
                "1 go",
                "0,0,1,1/0,0,0,1 0,0 2",
            ),
            (
                "move.sow_whole_store = true",
                "0,0,0,1/0,0,0,1 2,0",
                "store",
                "1,1,0,1/0,0,0,1 0,0 2",
            ),
        ],
    );
}

#[test]
fn a_capture_looks_at_neighbours_and_the_lap() {
    let landing = |keys: &str| format!("capture.c = {{ when = 'landing', {keys} }}");
    let row = "2,0,1,3/1,2,0,1";
    // Pit 1 leaves 0,1,2,3, and lands in pit 3, which faces a 2.
    for (keys, taken) in [
        ("next = 3", 2),
        ("next = 2", 0),
        ("previous = 1", 2),
        ("next.next = 1", 2),
        ("next.side = 'enemy'", 0),
        ("matches = 'facing'", 2),
        ("matches = 'next'", 0),
        ("origin.pits = 1", 2),
        ("origin.pits = 2", 0),
        ("lap = 1", 2),
        ("lap = '2+'", 0),
        ("lap_seeds = 2", 2),
        ("lap_seeds = 1", 0),
        ("reached_enemy = false", 2),
        ("reached_enemy = true", 0),
        ("direction = 'cw'", 0),
        ("direction = 'ccw'", 2),
        ("some_pit = 3", 2),
        ("no_pit = 3", 0),
        ("in_play = 10", 2),
        ("in_play = 9", 0),
        ("score = 0", 2),
        ("enemy_score = '1+'", 0),
        ("next.sown = true", 0),
        ("previous.sown = true", 2),
        ("at = 'next', count = 3", 3),
        ("chain = 'both'", 9),
        ("chain = 'forward', chain_length = 2", 5),
        ("chain = 'forward', chain_if = 'odd'", 6),
        ("chain = 'all', count = 2", 4),
    ] {
        assert_eq!(after(&file(SMALL, &landing(keys)), row, "1").scores()[0], taken, "{keys}");
    }
}

#[test]
fn a_capture_says_where_its_seeds_go() {
    assert_played(
        SMALL,
        &[
            (
                "capture.c = { when = 'lift', at_most = 1 }",
                "3,0,0,0/1,0,0,0",
                "1",
                "0,1,1,0/1,0,0,0 1,0",
            ),
            (
                "capture.c = { when = 'before-sowing', side = 'own', count = 1, take = 'facing' }",
                "1,0,2,0/1,2,0,5",
                "3",
                "1,0,0,1/2,2,0,0 5,0",
            ),
            (
                "capture.c = { when = 'after-sowing', count = 2, sown = true }",
                "2,1,0,2/2,0,0,0",
                "1",
                "0,0,1,2/2,0,0,0 2,0",
            ),
            (
                "capture.c = { when = 'landing', take = 'facing', into = 'pit' }",
                "1,0,0,0/1,0,3,0",
                "1",
                "0,4,0,0/1,0,0,0 0,0",
            ),
            (
                "capture.c = { when = 'landing', facing = '1+', take = 'facing', then = 'relay' }",
                "1,0,0,0/1,0,3,0",
                "1",
                "0,0,1,0/1,0,0,0 3,0",
            ),
            (
                "capture.c = { when = 'landing', count = 4, then = 'relay', sow_from = 'next' }",
                "1,3,2,0/0,0,0,1",
                "1",
                "0,0,0,1/1,0,0,1 4,0",
            ),
            (
                "capture.c = { when = 'landing', side = 'enemy', chain = 'backward', grand_slam = 'spares-first' }",
                "1,0,0,2/1,1,0,0",
                "4",
                "1,0,0,0/0,2,0,0 2,0",
            ),
            (
                "capture.c = { when = 'landing', side = 'enemy', chain = 'backward', grand_slam = 'spares-last' }",
                "1,0,0,2/1,1,0,0",
                "4",
                "1,0,0,0/2,0,0,0 2,0",
            ),
        ],
    );
    let resown = |from: &str| {
        format!(
            "capture.c = {{ when = 'landing', lap = 1, take = 'facing', then = 'resow', sow_from = '{from}' }}"
        )
    };
    // Pit 2 lands in pit 4, the first of the inner row, which faces the enemy's pit 6.
    let row = "0,2,0,0,0,0/1,0,0,0,0,2";
    assert_played(
        FOUR_ROWS,
        &[
            (&resown("pit"), row, "2", "0,0,1,1,1,1/"),
            (&resown("origin"), row, "2", "0,0,2,2,0,0/"),
            (&resown("outer"), row, "2", "0,0,1,2,1,0/"),
            (&resown("row-start"), row, "2", "0,0,1,2,1,0/"),
            (&resown("near-end"), "0,0,0,0,1,0/1,0,0,2,0,0", "5", "0,0,0,0,1,2/"),
            (&resown("either-end"), row, "2 cw", "0,0,1,1,1,1/"),
            (
                "capture.c = { when = 'landing', take = 'column' }",
                "0,2,0,0,0,0/3,1,0,0,0,2",
                "2",
                "0,0,1,1,0,0/0,1,0,0,0,0 5,0",
            ),
            (
                "capture.c = { when = 'landing', take = 'nearest' }",
                "0,2,0,0,0,0/3,1,0,0,0,0",
                "2",
                "0,0,1,1,0,0/0,1,0,0,0,0 3,0",
            ),
        ],
    );
}

#[test]
fn the_mover_chooses_bonus_and_optional_captures() {
    let bonus = "capture.c = { when = 'landing', take = 'facing', bonus = 2, bonus_from = { side = 'enemy', count = '1-5' } }";
    let row = "1,0,0,0/1,2,3,9";
    assert_legal(&[(bonus, row, "1", "5 6"), (bonus, row, "1 6", "5"), (bonus, row, "1 6 5", "4")]);
    let optional =
        "sow.relay = 'landing'; capture.c = { when = 'landing', count = 2, optional = true }";
    assert_played(
        SMALL,
        &[
            (bonus, row, "1 6 5", "0,1,0,0/0,0,0,9 6,0 2"),
            (bonus, "1,0,0,0/0,0,3,9", "1", "0,1,0,0/0,0,0,9 3,0 2"),
            (optional, "1,1,0,0/1,0,0,0", "1 take", "0,0,0,0/1,0,0,0 2,0 2"),
            (optional, "1,1,0,0/1,0,0,0", "1 leave", "0,0,1,1/1,0,0,0 0,0 2"),
        ],
    );
}

#[test]
fn a_mark_makes_the_second_time_differ() {
    let keys = "capture.toll = { when = 'landing', marked = true }; capture.free = { when = 'landing', take = 'nothing', mark = 'pit' }";
    assert_played(SMALL, &[(keys, "2,1,0,0/1,0,0,0", "2 1 1", "0,1,0,0/0,1,0,0 2,0")]);
}

#[test]
fn conditions_follow_a_move() {
    assert_played(
        SMALL,
        &[("turn.again_if.reached_enemy = false", "1,0,0,1/1,0,0,0", "1", "0,1,0,1/1,0,0,0 0,0 1")],
    );
    let over = after(&file(SMALL, "end.over_if.no_pit = '2+'"), "2,0,0,0/1,0,0,0", "1");
    assert_eq!(result(&over), Some((Some(0), EndReason::Condition)));
    let both_ends = "capture.c = { when = 'landing', take = ['next', 'previous'] }; end.lose_if.no_pit = { side = 'own', pits = [1, 3], taken = false }";
    let lost = after(&file(SMALL, both_ends), "0,0,0,2/1,0,1,9 0,20", "4");
    assert_eq!(result(&lost), Some((Some(0), EndReason::Declared)));
    assert_eq!(result(&after(&file(SMALL, both_ends), "0,0,0,2/1,0,0,9 0,20", "4")), None);
}

#[test]
fn the_landing_can_set_off_captures_elsewhere() {
    let keys = "capture.c = { when = 'after-sowing', count = 3, side = 'enemy', landing = 2 }";
    let own = "capture.c = { when = 'after-sowing', count = 3, take = 'landing' }";
    assert_played(
        SMALL,
        &[
            (keys, "1,1,0,0/3,1,0,3", "1", "0,2,0,0/0,1,0,0 6,0"),
            (keys, "1,2,0,0/3,1,0,3", "1", "0,3,0,0/3,1,0,3 0,0"),
            (own, "1,1,0,0/3,1,0,0", "1", "0,0,0,0/3,1,0,0 2,0"),
        ],
    );
}

#[test]
fn seeds_in_hand_are_in_play() {
    let keys = "capture.c = { when = 'passing', in_play = 4 }";
    assert_played(SMALL, &[(keys, "3,0,0,0/1,0,0,0", "1", "0,0,1,1/1,0,0,0 1,0")]);
}

#[test]
fn a_denied_condition_is_put_into_english() {
    for (condition, english) in [
        ("unless = 4", "it does not hold 4 seeds."),
        (
            "unless = { count = 4, score = 0 }",
            "either it does not hold 4 seeds, or your score is not 0.",
        ),
        ("unless.any = [{ pits = 1 }, 'empty']", "it is not pit 1, and it is not empty."),
        ("unless.no_pit = 2", "some pit holds 2 seeds."),
        ("unless.unless.facing = 1", "the facing pit holds 1 seed."),
        ("previous.previous = 2", "the pit before the pit before it holds 2 seeds."),
        (
            "any = [1, 2], unless = { pits = 1, next = 1 }",
            "(either it holds 1 seed, or it holds 2 seeds), and either it is not pit 1, or the pit after it does not hold 1 seed.",
        ),
    ] {
        let rules =
            variant(&file(SMALL, &format!("move.last_resort.a = {{ {condition} }}"))).explain();
        let rules = rules.split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(rules.contains(&format!("last resort if {english}")), "{rules}");
    }
}

#[test]
fn the_whole_store_is_not_sown_beside_a_scripts_word_store() {
    for key in ["move.sow_whole_store", "phase.first.turns = 1\nphase.first.move.sow_whole_store"] {
        let file = format!("extends = 'bohnenspiel'\nuse = ['sow-from-store']\n{key} = true");
        let refusal = sower::Variant::from_toml("both", &file).unwrap_err().to_string();
        assert!(refusal.contains("a script has that word too"), "{refusal}");
    }
}

#[test]
fn a_key_that_could_do_nothing_is_refused() {
    let capture = |keys: &str| format!("capture.c = {{ when = 'landing', {keys} }}");
    for (keys, complaint) in [
        ("move.forbid.a = {}", "asks nothing"),
        ("move.forbid.count = 1", "give the rule a name of your own"),
        ("move.forbid.a.cuont = 1", "did you mean `count`?"),
        ("move.forbid.a.reached_enemy = true", "inside `lands_in`"),
        ("move.forbid.a.marked = true", "something that marks"),
        ("move.forbid.a.claims = 1", "a capture that claims"),
        ("move.forbid.a.round = 1", "`[rounds]`"),
        ("move.forbid.a.behind = 1", "more than two rows"),
        ("move.forbid.a.some_pit.no_pit = 1", "outside `some_pit`"),
        ("move.forbid.a.lands_in.lands_in = 1", "about to start"),
        ("move.forbid.a.landing = 1", "write `lands_in`"),
        ("board.reserve = [1, 2, 3]", "3 numbers for 2 players"),
        ("board.score = -1", "from 0"),
        ("move.kind = 'place'", "`board.reserve`"),
        ("sow.skip_if.would_capture = true", "about to start"),
        ("sow.relay_if = 2", "a relay"),
        ("sow.may_stop_if = 2", "a relay"),
        ("sow.keep_direction = 'own'", "a choice of direction"),
        ("sow.mark = 'chosen'", "reads the marks"),
        ("sow.per_pit = 0", "numbers from 1"),
        (&capture("chain_if = 2"), "a chain"),
        (&capture("chain_length = 2"), "a chain"),
        (&capture("grand_slam = 'spares-last'"), "a chain"),
        (&capture("bonus_from = 2"), "`bonus`"),
        (&capture("sow_from = 'next'"), "resow"),
        (&capture("into = 'next', to = 'enemy'"), "go into a pit"),
        (&capture("at = 'nothing'"), "one pit"),
        ("capture.c = { when = 'drop', bonus = 1 }", "landing"),
        ("capture.c = { when = 'drop', optional = true }", "landing"),
    ] {
        only_problem(keys, complaint);
    }
}
