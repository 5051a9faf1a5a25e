//! The corners of each rule that the docs promise, on a board of four pits a side.

use std::collections::BTreeSet;

use sower::{Computer, EndReason, Game, Level, Limits};

use crate::mistakes::accepted;

const IDLE_SCRIPT: &str = "script_text = 'fn after_move(game, move) { }'";

#[track_caller]
fn after(keys: &str, position: &str, moves: &str) -> Game {
    let mut game = accepted(keys).start_from(position).unwrap();
    for name in moves.split_whitespace() {
        game.play(name).unwrap();
    }
    game
}

fn capture(keys: &str) -> String {
    format!("capture.mine = {{ {keys} }}")
}

fn script(text: &str) -> String {
    // Elsewhere, `; ` parts the keys.
    format!("script_text = '{}'", text.replace("; ", ";"))
}

fn reason(game: &Game) -> Option<EndReason> {
    game.outcome().map(|outcome| outcome.reason())
}

#[test]
fn a_chain_may_stop_at_the_end_of_its_row() {
    for (is_in_row, scores) in [(false, [8, 0]), (true, [4, 0])] {
        let keys =
            format!("when = 'landing', count = 2, chain = 'backward', chain_in_row = {is_in_row}");
        assert_eq!(after(&capture(&keys), "0,4,1,1/1,1,0,3", "2").scores(), scores);
    }
}

#[test]
fn counts_and_pits_may_be_given_in_words() {
    let takes = |keys: &str, position: &str| {
        after(&capture(&format!("when = 'landing', {keys}")), position, "1").scores()[0]
    };
    for (facing, taken) in [("'empty'", 1), ("'any'", 1), ("'even'", 0), ("'occupied'", 0)] {
        assert_eq!(takes(&format!("facing = {facing}"), "1,0,0,0/1,0,0,0"), taken, "{facing}");
    }
    for (count, taken) in [("'even'", 70), ("'odd'", 0), ("'70+'", 70), ("'0-69'", 0)] {
        assert_eq!(takes(&format!("count = {count}"), "1,69,0,0/1,0,0,0"), taken, "{count}");
    }
    for (empty, pits) in [("'outer'", [0, 0, 3, 3]), ("[-4, 4]", [0, 3, 3, 0])] {
        let variant = accepted(&format!("board.rows = 4; board.pits = 2; board.empty = {empty}"));
        assert_eq!(variant.start().unwrap().pits(1), pits);
    }
}

#[test]
fn every_pit_of_the_largest_board_can_be_played() {
    let mut game = accepted("board.pits = 128").start().unwrap();
    game.play("1").unwrap();
    assert_eq!(game.legal_move_ids(), Vec::from_iter(128..256));
}

#[test]
fn a_claim_protects_a_facing_pit() {
    let keys = format!("{}; {IDLE_SCRIPT}", capture("when = 'landing', take = 'facing'"));
    assert_eq!(after(&keys, "1,0,0,1/1,1,5,1", "1").scores(), [5, 0]);
    assert_eq!(after(&keys, "1,0,0,1/1,1,5,1 claimed=7:2", "1").scores(), [0, 0]);
}

#[test]
fn a_neutral_or_claimed_pit_is_no_gap() {
    let keys = format!("{}; {IDLE_SCRIPT}", capture("when = 'beyond-gap'"));
    for (field, scores) in [("", [3, 0]), ("owned=3:0", [0, 0]), ("claimed=3:2", [0, 0])] {
        assert_eq!(after(&keys, &format!("1,0,0,3/1,0,0,0 {field}"), "1").scores(), scores);
    }
}

#[test]
fn a_grand_slam_is_seen_whatever_is_taken_and_whichever_way() {
    let spares =
        |keys: &str| capture(&format!("when = 'landing', grand_slam = 'no-capture', {keys}"));
    let facing = spares("count = 1, take = 'facing'");
    assert_eq!(after(&facing, "1,0,0,1/0,0,5,0", "1").scores(), [0, 0]);
    assert_eq!(after(&facing, "1,0,0,1/1,0,5,0", "1").scores(), [5, 0]);

    let chain = format!("sow.direction = 'either'; {}", spares("count = 2, chain = 'backward'"));
    assert_eq!(after(&chain, "2,0,0,1/0,0,1,1", "1cw").scores(), [0, 0]);
    assert_eq!(after(&chain, "2,0,0,1/1,0,1,1", "1cw").scores(), [4, 0]);

    let stone = format!("board.stones = 1; {}", spares("count = 12"));
    assert_eq!(after(&stone, "0,0,0,1/1,0,0,0", "4").scores(), [0, 0]);
}

#[test]
fn a_big_stone_counts_in_captures_and_leftovers() {
    let stones = "board.stones = 4; board.stone_worth = 5";
    let keys = format!("{stones}; {}", capture("when = 'after-sowing', count = 7"));
    assert_eq!(after(&keys, "1,0,0,2/1,1,1,1", "1").scores(), [7, 0]);

    let swept = after(stones, "0,0,0,0/1,0,0,0", "");
    assert_eq!(swept.scores(), [5, 6]);
    assert!(swept.board().iter().all(|pit| !pit.has_stone));
}

#[test]
fn a_majority_is_of_all_seeds_on_the_board_or_off_it() {
    let reserves = format!("board.reserve = 5; {IDLE_SCRIPT}");
    for keys in ["board.stones = 4; board.stone_worth = 5", &reserves] {
        let keys = format!("end.majority = true; {keys}");
        assert_eq!(reason(&after(&keys, "1,0,0,0/1,0,0,0 12,0", "")), None);
        assert_eq!(reason(&after(&keys, "1,0,0,0/1,0,0,0 13,0", "")), Some(EndReason::Majority));
    }
}

#[test]
fn each_seed_of_a_lap_of_several_circuits_falls_on_its_own() {
    let position = "25,0,0,0/0,0,0,0";
    let twos = capture("when = 'drop', count = 2, side = 'enemy'");
    assert_eq!(after(&twos, position, "1").position(), "3,4,3,3/1,1,1,1 8,0 2");
    let skips = script(
        "fn before_drop(game, move, pit) { if pit > 4 && game.seeds(pit) == 2 { game.skip() } }",
    );
    assert_eq!(after(&skips, position, "1").pits(1), [2, 2, 2, 2]);
}

#[test]
fn a_lone_seed_never_stays_in_its_pit() {
    let keys = "sow.origin = 'keeps-first'";
    assert_eq!(after(keys, "1,0,0,0/1,0,0,0", "1").pits(0), [0, 1, 0, 0]);
    assert_eq!(after(keys, "2,0,0,0/1,0,0,0", "1").pits(0), [1, 1, 0, 0]);
}

#[test]
fn a_relay_may_be_kept_to_one_side() {
    for (side, name, counts) in [
        ("enemy", "1", "0,2,0,1/1,0,0,0"),
        ("enemy", "4", "1,1,0,0/0,1,1,0"),
        ("own", "1", "0,0,1,0/2,1,0,0"),
        ("own", "4", "1,1,0,0/2,0,0,0"),
    ] {
        let keys = format!("sow.relay = 'landing'; sow.relay_side = '{side}'");
        assert_eq!(after(&keys, "1,1,0,1/1,0,0,0", name).position(), format!("{counts} 0,0 2"));
    }
}

#[test]
fn resowing_an_empty_pit_ends_the_move() {
    let keys = capture("when = 'landing', take = 'facing', then = 'resow'");
    assert_eq!(after(&keys, "1,0,0,1/1,0,0,0", "1").position(), "0,1,0,1/1,0,0,0 0,0 2");
}

#[test]
fn the_enemys_store_earns_a_move_only_if_any_store_does() {
    for (again, next) in [("own-store", 1), ("any-store", 0)] {
        let keys = format!("sow.stores = 'all'; turn.again = '{again}'");
        assert_eq!(after(&keys, "1,0,0,6/1,0,0,0", "4").to_move(), Some(next));
    }
}

#[test]
fn a_move_that_reaches_the_enemy_may_leave_them_nothing() {
    for (feed, legal) in [("reach", &["3", "4"][..]), ("leave-seeds", &["3"])] {
        let keys = format!("move.feed = '{feed}'; {}", capture("when = 'landing', count = 1"));
        assert_eq!(after(&keys, "1,0,3,1/0,0,0,0", "").legal_moves(), legal);
    }
}

#[test]
fn the_mover_wins_if_both_rows_empty_at_once() {
    let keys = format!("end.goal = 'empty-row'; {}", capture("when = 'landing', count = 2"));
    for (position, winner) in
        [("0,0,0,1/1,0,0,0", 0), ("1,0,0,0/0,0,0,1 0,0 2", 1), ("1,0,0,1/1,0,0,0", 1)]
    {
        assert_eq!(after(&keys, position, "4").outcome().unwrap().winner(), Some(winner));
    }
}

#[test]
fn at_the_move_limit_each_keeps_their_own_unless_nobody_does() {
    for (leftovers, scores) in [("mover", [1, 3]), ("starter", [1, 3]), ("nobody", [0, 0])] {
        let keys = format!("end.max_moves = 1; end.leftovers = '{leftovers}'");
        assert_eq!(after(&keys, "1,0,0,0/3,0,0,0", "1").scores(), scores);
    }
}

#[test]
fn of_several_capturers_the_mover_or_the_last_takes_the_leftovers() {
    let fours = capture("when = 'passing', count = 4, to = 'owner'");
    for (leftovers, position, scores) in [
        ("capturer", "0,0,4,3/3,1,0,0", [7, 4]),
        ("capturer", "3,1,0,0/0,0,4,3 0,0 2", [4, 7]),
        ("last-capturer", "0,0,4,3/3,1,0,0", [4, 7]),
        ("capturer", "0,0,4,0/3,1,0,0", [0, 8]),
        ("capturer", "0,0,4,0/0,1,0,0", [1, 4]),
    ] {
        let keys = format!("{fours}; end.seeds_at_most = 5; end.leftovers = '{leftovers}'");
        assert_eq!(after(&keys, position, "3").scores(), scores, "{leftovers} {position}");
    }
}

#[test]
fn a_position_can_repeat_though_stores_are_sown() {
    let passes = script("fn before_move(game, move) { game.stop() }");
    for (keys, position, moves) in [
        ("sow.direction = 'either'", "0,1,0,0/0,1,0,0", "2ccw 2ccw 3cw 3cw"),
        ("sow.relay = 'landing'; sow.reverse = true", "1,1,0,0/1,1,0,0", "2 2 1 1 2 2"),
        ("board.pits = 3; sow.relay = 'next-pit'", "0,1,0/1,0,1", "2 2"),
        ("sow.path = [1, 5, 2]", "1,0,0,0/0,0,0,0", "1 1"),
        ("board.pits = 1; move.from = 'any'", "0/1", "2 2"),
        (&passes, "1,0,0,0/1,0,0,0", "1 1"),
    ] {
        let game = after(&format!("sow.stores = 'own'; {keys}"), position, moves);
        assert_eq!(reason(&game), Some(EndReason::Repetition), "{keys}");
    }
}

#[test]
fn the_same_seeds_with_other_rights_are_no_repetition() {
    let claims = capture("when = 'landing', take = 'nothing', claim = 'facing'");
    let waits = format!(
        "turn.max_moves = 2; {}",
        script("fn before_move(game, move) { game.move_again() }")
    );
    for (keys, fields, moves) in [
        ("move.opening = 1", "opening=yes", 3),
        ("turn.pie_rule = true", "may-swap=yes", 4),
        (&claims, "", 4),
        (&format!("turn.stuck = 'pass'; {waits}"), "", 2),
    ] {
        let keys = format!("sow.path = [1, 5]; {keys}");
        let mut game = after(&keys, &format!("1,0,0,0/0,0,0,0 {fields}"), "");
        for _ in 0..moves {
            game.play("1").unwrap();
        }
        assert_eq!(reason(&game), Some(EndReason::Repetition), "{keys}");
    }
}

#[test]
fn each_round_has_its_own_move_limit_through_any_undo() {
    let mut game = after("rounds.refill = 'closing'; end.max_moves = 2", "3,3,3,3/3,3,3,3", "");
    for round in [1, 2, 2, 3, 3, 4] {
        game.play("1").unwrap();
        game.undo();
        game.play("1").unwrap();
        assert_eq!(game.round(), round);
    }
}

#[test]
fn a_move_that_fails_in_the_next_rounds_setup_is_not_counted() {
    let hooks = script(
        "fn setup(game) { if game.round > 1 { throw 1 } } \
         fn after_move(game, move) { if move.pit == 4 { game.end_round() } }",
    );
    let keys = format!("rounds.refill = 'script'; end.max_moves = 3; {hooks}");
    let mut game = after(&keys, "3,3,3,3/3,3,3,3", "");
    assert!(game.play("4").is_err());
    assert!(game.play("1").is_ok() && game.play("1").is_ok());
    assert!(game.play("2").is_err(), "the third move ends the round");
}

#[test]
fn territory_is_rounded_to_the_nearest_pit_and_loses_no_seed() {
    for (keys, scores, left_over) in [
        ("", "14,10", "0,0"),
        ("board.seeds = [3, 3, 3, 4]", "16,10", "2,0"),
        (IDLE_SCRIPT, "14,8 reserve=1,1", "0,0"),
    ] {
        let keys = format!("rounds.refill = 'territory'; {keys}");
        assert_eq!(
            after(&keys, &format!("0,0,0,0/0,0,0,0 {scores}"), "").position(),
            format!("3,3,3,3/3,3,3,3 {left_over} 2 round=2 owned=5:1")
        );
    }
}

#[test]
fn a_random_start_with_few_seeds_keeps_the_empty_pits_empty() {
    let variant = accepted("board.seeds = [2, 0, 2, 0]; board.random_start = true");
    let rows: BTreeSet<_> =
        (0..30).map(|seed| variant.start_seeded(seed).unwrap().pits(0)).collect();
    assert_eq!(Vec::from_iter(rows), [[1, 0, 3, 0], [2, 0, 2, 0], [3, 0, 1, 0]]);
}

#[test]
fn a_scripts_capture_or_claim_meets_the_duty_to_capture() {
    for action in ["capture(3)", "claim(3, 1)"] {
        let hook =
            format!("fn after_lap(game, move) {{ if move.landing == 3 {{ game.{action} }} }}");
        let keys = format!("move.must_capture = true; {}", script(&hook));
        assert_eq!(after(&keys, "1,1,0,1/1,0,0,0", "").legal_moves(), ["2"]);
    }
}

#[test]
fn an_answer_that_breaks_a_rule_is_withheld_unless_all_do() {
    let asks = script(
        "fn before_move(game, move) { game.ask([1, 4]) } \
         fn after_answer(game, move) { game.relay(move.answer, \"ccw\") }",
    );
    let slam = capture("when = 'landing', side = 'enemy', grand_slam = 'illegal'");
    let endless = "sow.endless = 'illegal'";
    for (ban, position, answers) in [
        (slam.as_str(), "1,1,0,1/1,0,0,0", &["1"][..]),
        (endless, "1,1,0,1/0,0,0,1", &["4"]),
        (endless, "1,1,0,1/1,0,0,0", &["1", "4"]),
    ] {
        let keys = format!("sow.relay = 'landing'; sow.max_laps = 1; {ban}; {asks}");
        assert_eq!(after(&keys, position, "2").legal_moves(), answers, "{ban} {position}");
    }
}

#[test]
fn a_move_goes_on_after_an_answer_even_from_its_written_position() {
    let asks = script("fn after_lap(game, move) { game.ask([1]) } fn after_answer(game, move) { }");
    let keys = format!(
        "sow.stores = 'all'; turn.again = 'own-store'; {}; {asks}",
        capture("when = 'landing', count = 2")
    );
    for (position, name, end) in [
        ("1,1,0,1/1,0,0,0", "1", "0,0,0,1/1,0,0,0 2,0 2"),
        ("1,0,0,1/1,0,0,0", "4", "1,0,0,0/1,0,0,0 1,0 1"),
        ("1,0,0,0/1,0,0,1 0,0 2", "4", "1,0,0,0/1,0,0,0 0,1 2"),
    ] {
        let mut asked = after(&keys, position, name);
        assert!(asked.play("3").unwrap_err().to_string().contains("this move is not over"));
        assert_eq!(after(&keys, &asked.position(), "1").position(), end);
    }
}

#[test]
fn a_written_question_keeps_what_the_move_has_earned() {
    let asks = script("fn after_lap(game, move) { game.ask([1]) } fn after_answer(game, move) { }");
    let earns = capture("when = 'drop', count = 2, to = 'enemy', then = 'move-again'");
    let keys = format!("{earns}; end.seeds_at_most = 2; end.leftovers = 'capturer'; {asks}");
    let answered = |position| after(&keys, &after(&keys, position, "1").position(), "1");
    assert_eq!(answered("1,1,0,2/1,0,0,0").to_move(), Some(0));
    assert_eq!(answered("1,1,0,1/1,0,0,0").scores(), [0, 4]);
}

#[test]
fn a_word_sows_nothing_and_may_be_forbidden_on_its_own() {
    let hooks = script(
        "fn before_move(game, move) { } fn allow_move(game, move) { move.name != \"rest\" }",
    );
    let keys = format!("move.words = ['pass', 'rest', 'wait']; {hooks}");
    let game = after(&keys, "1,0,0,0/1,0,0,0", "pass");
    assert_eq!(game.position(), "1,0,0,0/1,0,0,0 0,0 2");
    assert_eq!(game.legal_moves(), ["1", "pass", "wait"]);
    assert_eq!(game.legal_move_ids(), [4, 17, 19]);
}

#[test]
fn seeds_that_a_script_drops_count_as_a_lap() {
    let keys = script(
        "fn before_move(game, move) { game.lift(1); game.drop(3); game.land() } \
         fn after_move(game, move) { if move.laps == 1 { game.capture(move.landing) } }",
    );
    assert_eq!(after(&keys, "1,0,1,0/1,0,0,0", "1").scores(), [2, 0]);
}

#[test]
fn a_script_may_cancel_an_extra_move_or_choose_the_next_player() {
    let next = |action: &str| {
        let hook = script(&format!("fn after_move(game, move) {{ {action} }}"));
        let keys =
            format!("board.players = 3; sow.stores = 'own'; turn.again = 'own-store'; {hook}");
        after(&keys, "1,0,0,1/1,0,0,0/1,0,0,0", "4").to_move().unwrap()
    };
    assert_eq!(["", "game.stop()", "game.give_turn(3)"].map(next), [0, 1, 2]);
}

#[test]
fn a_random_player_may_choose_any_move() {
    let game = after(
        "turn.pie_rule = true; sow.direction = 'either'",
        "0,0,0,1/1,0,0,0 0,0 2 may-swap=yes",
        "",
    );
    let choice = |seed| Computer::new(Level::Random, Limits::new(), seed).choose(&game).unwrap();
    let chosen: BTreeSet<String> = (0..30).filter_map(choice).collect();
    assert_eq!(Vec::from_iter(chosen), ["1ccw", "1cw", "swap"]);
}

#[test]
fn a_player_who_is_behind_on_score_can_still_win_by_other_means() {
    let at_pit_3 = |action: &str| {
        script(&format!("fn after_move(game, move) {{ if move.pit == 3 {{ {action} }} }}"))
    };
    for (keys, position, value) in [
        ("turn.stuck = 'lose'", "1,0,0,0/0,0,0,0 0,9", 1),
        (&capture("when = 'landing', pits = 4, then = 'win'"), "1,0,0,0/1,0,0,0 0,9", 1),
        (&at_pit_3("game.win(1)"), "1,0,0,0/1,0,0,0 0,9", 1),
        (&at_pit_3("game.pay(2, score_of(1), 9); game.end_round()"), "1,0,0,0/1,0,0,0 0,9", 9),
    ] {
        let analysis = after(keys, position, "").analyze(&Limits::new().depth(8)).unwrap();
        assert_eq!((analysis.moves[0].value, analysis.moves[0].is_exact), (value, true), "{keys}");
    }
}

#[test]
fn the_computer_estimates_by_the_goal_the_weights_and_the_hook() {
    let estimate = |keys: &str, position: &str| {
        after(keys, position, "").analyze(&Limits::new().depth(1)).unwrap().moves[0].value
    };
    let (even, poorer) = ("1,0,0,0/1,0,0,0", "1,0,0,0/1,0,0,6");
    assert_eq!(estimate("", &format!("{even} 7,2")), 5);
    assert_eq!(estimate("evaluation.score = 200", &format!("{even} 7,2")), 10);
    assert!(estimate("end.goal = 'outlast'", poorer) < 0);
    assert!(estimate("end.goal = 'empty-row'", poorer) > 0);
    assert!(estimate(IDLE_SCRIPT, "1,0,0,0/1,0,0,9 claimed=8:1") > 9);
    let favours_1 = script("fn evaluate(game) { if game.mover == 1 { 3 } else { -3 } }");
    assert_eq!(estimate(&favours_1, &format!("{even} 7,2")), 8);
}

#[test]
fn the_computer_foresees_a_capture_in_mid_lap_and_a_big_stone() {
    let stones = "board.stones = 4; board.stone_worth = 5";
    for (keys, position) in [
        (capture("when = 'drop', count = 6"), "0,0,1,5/1,0,0,0"),
        (format!("{stones}; {}", capture("when = 'drop', count = 6")), "0,0,1,0/1,0,0,0"),
    ] {
        let keys = format!("{keys}; end.target = 6");
        let analysis = after(&keys, position, "").analyze(&Limits::new().depth(1)).unwrap();
        let best = &analysis.moves[0];
        assert_eq!((best.name.as_str(), best.value, best.is_exact), ("3", 6, true), "{keys}");
    }
}

#[test]
fn a_fixed_opening_may_be_swapped() {
    let game = accepted("move.opening = 1; turn.pie_rule = true").start().unwrap();
    assert_eq!(game.perft(2).unwrap(), 5);
}
