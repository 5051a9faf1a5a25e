//! Positions and moves as text, and the reason that is given when one is refused.

use crate::mistakes::accepted;

const SCRIPT: &str = "script_text = 'fn after_move(game, move) { }'";
const PITS: &str = "0,1,2,3/3,3,3,3";

#[track_caller]
fn assert_refused<T>(result: Result<T, sower::Error>, reason: &str) {
    let Err(error) = result else { panic!("not refused with `{reason}`") };
    assert!(error.to_string().contains(reason), "`{reason}` is not in: {error}");
}

#[test]
fn a_position_may_be_spaced_freely_or_cut_short() {
    let variant = accepted("");
    for text in
        [PITS, " 0, 1 ,2,3 / 3,3,3,3  0 , 0", "0-1-2-3-3-3-3-3-0-0-s", "fen 0-1-2-3-3-3-3-3-0-0-S"]
    {
        assert_eq!(variant.start_from(text).unwrap().position(), "0,1,2,3/3,3,3,3 0,0 1");
    }
}

#[test]
fn a_wrong_position_is_told_what_is_wrong() {
    let variant = accepted("");
    for (text, reason) in [
        ("1,1,1,1", "1 list of pits"),
        ("1,1,1,1/1,1,1", "player 2 has 3 pits, and should have 4"),
        ("1,1,1,1/1,1,x,1", "player 2's pit 3 is `x`"),
        ("1,1,1,1/1,1,1,1 0", "should be 2 scores"),
        ("1,1,1,1/1,1,1,1 -1,0", "a score is `-1`"),
        ("1,1,1,1/1,1,1,1 0,0 3", "from 1 to 2"),
        ("1,1,1,1/1,1,1,1 0,0 1 1", "left over"),
        ("1,0,0,0/1,0,0,0 59999,0", "limit of 60,000"),
        ("1,1,1,1/1,1,1,1 over=stuck", "go together"),
        ("1,1,1,1/1,1,1,1 over=bored winner=1", "`over` should be one of"),
        ("1,1,1,1/1,1,1,1 over=stuck winner=1 winner=2", "`winner` is given twice"),
    ] {
        assert_refused(variant.start_from(text), reason);
    }
    assert_eq!(variant.start_from("1,0,0,0/1,0,0,0 59998,0").unwrap().scores(), [59_998, 0]);
}

#[test]
fn a_field_is_known_only_to_rules_that_use_it() {
    let (closing, territory) = ("rounds.refill = 'closing'", "rounds.refill = 'territory'");
    for (field, with, without) in [
        ("round=2", closing, ""),
        ("owned=5:1", territory, closing),
        ("owned=5:0", SCRIPT, ""),
        ("closed=1", closing, territory),
        ("closed=1", SCRIPT, ""),
        ("claimed=2:2", "capture.trap = { when = 'landing', claim = 'pit' }", ""),
        ("marked=1,8", SCRIPT, ""),
        ("reserve=1,2", SCRIPT, ""),
        ("stones=none", "board.stones = 1", ""),
        ("moves-made=1", &format!("turn.max_moves = 2; {SCRIPT}"), SCRIPT),
        ("opening=yes", "move.opening = 2", ""),
        ("may-swap=yes", "turn.pie_rule = true", ""),
        ("memory.count=-3", &format!("memory.count = 0; {SCRIPT}"), SCRIPT),
    ] {
        let text = format!("{PITS} 6,0 1 {field}");
        assert_eq!(accepted(with).start_from(&text).unwrap().position(), text);
        assert_refused(accepted(without).start_from(&text), "this game has no field");
    }
}

#[test]
fn a_field_must_fit_the_rules_and_the_pits() {
    let variant = accepted(&format!("turn.max_moves = 2; memory.count = 0; {SCRIPT}"));
    for (field, reason) in [
        ("closed=2", "pit 2 is closed, so it cannot hold seeds"),
        ("moves-made=2", "from 0 to 1"),
        ("marked=9", "from 1 to 8"),
        ("count=1", "write `memory.count`"),
    ] {
        assert_refused(variant.start_from(&format!("{PITS} {field}")), reason);
    }
    let pie = accepted("turn.pie_rule = true");
    assert_refused(pie.start_from(&format!("{PITS} may-swap=perhaps")), "in `may-swap`");
    assert_refused(accepted("rounds.refill = 'territory'").start_from(PITS), "from 24");
}

#[test]
fn a_refused_move_is_told_which_rule_forbids_it() {
    let forbids = |doc: &str| {
        format!("script_text = '''{doc}\nfn allow_move(game, move) {{ move.pit != 2 }}'''")
    };
    let only_cw = "sow.direction = 'either'
        script_text = 'fn allow_move(game, move) { move.direction == \"cw\" }'";
    let capture = "capture.mine = { when = 'landing', count = 4, side = 'enemy' }";
    for (keys, fields, name, reason) in [
        ("", "", "1", "pit 1 is empty"),
        ("", "", "5", "pit 5 is not yours; choose 2, 3 or 4"),
        ("", "", "9", "`9` is not a move; choose 2, 3 or 4"),
        ("", "", "0 2", "`0 2` is not a move"),
        ("", "", "swap", "`swap` cannot be played now"),
        ("", "", "2cw", "pit 2 cannot be sown that way"),
        ("", "over=stuck winner=1", "2", "the game is over"),
        ("board.labels = 'letters'", "", "a", "yours have capital letters"),
        ("board.labels = 'letters'", "0,0 2", "B", "yours have small letters"),
        ("board.labels = 'with-stores'", "", "5", "a store cannot be played"),
        ("board.labels = 'with-stores'", "", "0", "a store cannot be played"),
        ("board.neutral = 2", "", "2", "pit 2 belongs to nobody"),
        ("move.min_seeds = 2", "", "2", "pit 2 has only 1 seed, and a move needs 2"),
        ("move.opening = 3", "opening=yes", "2", "cannot open from pit 2; choose 3"),
        ("sow.direction = 'either'", "", "2", "say which way to sow: 2ccw or 2cw"),
        ("sow.direction = 'either'", "", "1cw", "pit 1 is empty"),
        (only_cw, "", "2", "say which way to sow: 2cw"),
        ("sow.path = [1, 3, 4, 5]", "", "2", "pit 2 is not on your path"),
        (SCRIPT, "closed=1", "1", "pit 1 is closed"),
        (SCRIPT, "claimed=2:1", "2", "pit 2 is a claimed pit"),
        (&format!("move.must_capture = true; {capture}"), "", "2", "must capture; choose 3 or 4"),
        (&forbids(""), "", "2", "the script's `allow_move` forbids that; choose 3 or 4"),
        (&forbids("/// Pit 2 is sacred."), "", "2", "like that now: Pit 2 is sacred"),
    ] {
        let mut game = accepted(keys).start_from(&format!("{PITS} {fields}")).unwrap();
        assert_refused(game.play(name), reason);
    }
}

#[test]
fn a_script_gives_the_one_reason_that_applies() {
    let script = r#"move.words = "pass"
        script_text = """
        /// The comment.
        fn allow_move(game, move) {
            move.because("said of every move");
            if move.pit == 0 { move.because("nobody passes") }
            if move.pit == 2 { move.because(`it holds ${game.seeds(2)}`) }
            move.pit > 3
        }
        fn before_move(game, move) { move.because("no part of the story") }
        """"#;
    // `try` keeps a hook from being compiled.
    for keys in
        [script.to_owned(), script.replace("move.pit > 3", "try { } catch { } move.pit > 3")]
    {
        let mut game = accepted(&keys).start_from(PITS).unwrap();
        for (name, reason) in
            [("2", ": it holds 1"), ("3", ": The comment"), ("pass", ": nobody passes")]
        {
            let refusal = game.play(name).unwrap_err().to_string();
            assert!(refusal.ends_with(reason), "{refusal}");
        }
        assert!(!format!("{:?}", game.preview("4").unwrap()).contains("story"));
    }
}

#[test]
fn a_long_list_of_choices_is_cut_short() {
    let refusal =
        |pits: usize| accepted(&format!("board.pits = {pits}")).start().unwrap().play("x");
    assert_refused(refusal(16), "14, 15 or 16");
    assert_refused(refusal(17), "15, 16, ...");
}

#[test]
fn a_direction_may_be_typed_apart_and_in_capitals() {
    let mut game = accepted("sow.direction = 'either'").start().unwrap();
    game.play("02 CW").unwrap();
    assert_eq!(game.moves(), ["2cw"]);
}

#[test]
fn the_record_of_an_open_move_must_be_possible() {
    let script = "script_text = 'fn after_lap(game, move) { game.ask([1]) } fn after_answer(game, move) { }'";
    let variant = accepted(&format!("sow.max_laps = 3; {script}"));
    for (item, most) in [("laps", 2), ("capturers", 3)] {
        let read = |value: u32| variant.start_from(&format!("{PITS} ask=1 move={item}:{value}"));
        assert!(read(most).is_ok());
        assert_refused(read(most + 1), &format!("from 0 to {most}"));
    }
    let too_many = "1,0,0,0/1,0,0,0 59998,0 1 ask=1 move=hand:1";
    assert_refused(variant.start_from(too_many), "limit of 60,000");
}

#[test]
fn a_score_may_pass_the_seed_limit_by_anothers_debt() {
    let variant =
        accepted("script_text = 'fn after_move(game, move) { game.pay(2, score_of(1), 1) }'");
    let game = variant.start_from(&format!("{PITS} 70000,-20000")).unwrap();
    assert_eq!(game.scores(), [70_000, -20_000]);
}

#[test]
fn each_store_is_numbered_after_its_players_pits() {
    let mut game = accepted("board.players = 3; board.labels = 'with-stores'").start().unwrap();
    for store in ["5", "10", "0"] {
        assert_refused(game.play(store), "a store cannot be played");
    }
}

#[test]
fn playstrategys_positions_are_read() {
    let read = |id: &str, text: &str| sower::Variant::builtin(id).unwrap().start_from(text);
    let oware = "1,0,0,0,0,2/0,0,1,5,0,0 20,19 2";
    for (id, text, position) in [
        ("oware", "2,5S,1S,2/1S,4,2S 20 19 N 30", oware),
        ("oware", "2,5S,1S,2/1S,4,2S_20_19_N_30", oware),
        ("oware", "2, 5s, 1s, 2 / 1s, 4, 2s, 20 19 n", oware),
        ("oware", "[FEN \"2,5S,1S,2/1S,4,2S 20 19 N 30\"]", oware),
        ("bestemshe", "1S,4/4,2S", "0,0,0,0,2/0,0,0,0,1 0,0 1"),
        (
            "togyzkumalak",
            "10S,1,t,6/1S,t,6,2S 27 29 N 10",
            "1,0,0,0,0,0,0,0,2/0,0,0,0,0,0,0,0,10 27,29 2 claimed=2:2,16:1",
        ),
    ] {
        assert_eq!(read(id, text).unwrap().position(), position);
    }
    for (text, reason) in [
        ("4S,4/6 0 0 S 1", "player 2 has 5 pits"),
        ("4X,5/6 0 0 S 1", "`4X` should be seeds such as `4S`"),
        ("4S,5/6 0 S 1", "TOP/BOTTOM SCORE1 SCORE2"),
        ("t,5/6 0 0 S 1", "no field `claimed`"),
    ] {
        assert_refused(read("oware", text), reason);
    }
}
