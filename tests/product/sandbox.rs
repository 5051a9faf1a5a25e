//! A script cannot reach outside the game, make or lose seeds, or run away.

use sower::{Error, Variant};

/// The error from a hook with this body, which starts on line 2 of its script.
fn fault(body: &str) -> String {
    let text = format!(
        "extends = 'kalah'\nscript_text = '''\nfn after_lap(game, move) {{\n{body}\n}}\nfn deeper(n) {{ deeper(n + 1) }}\n'''"
    );
    let played = Variant::from_toml("mine", &text).and_then(|variant| variant.start()?.play("1"));
    played.expect_err(body).to_string()
}

#[test]
fn nothing_outside_the_game_can_be_reached() {
    for body in [
        "import \"/etc/passwd\" as secrets;",
        "eval(\"1\");",
        "timestamp();",
        "sleep(100);",
        "let f = Fn(\"deeper\");",
        "let f = |x| x;",
        "let m = #{};",
        "\"\".pad(100, \"\");",
        "blob(1000000000);",
    ] {
        let error = fault(body);
        assert!(error.contains("script_text in mine:2:") && !error.contains("failed"), "{error}");
    }
}

#[test]
fn a_runaway_ends_with_its_line() {
    for (body, limit) in [
        ("loop {}", "100,000 operations"),
        ("for i in 0..9000000000 { try { throw 1 } catch {} }", "100,000 operations"),
        ("loop { game.say(\"again\") }", "100,000 operations"),
        ("deeper(0);", "limit of 24"),
        ("let s = \"x\"; loop { s += s }", "1,000 bytes"),
        ("let a = [1]; loop { a += a }", "512 items"),
        ("let a = []; loop { a = [a, a] }", "512 items"),
        ("let n = 2; loop { n *= n }", "overflow"),
        ("let n = 0; 1 / n;", "zero"),
    ] {
        let error = fault(body);
        assert!(
            error.contains("line 2 of script_text in mine") && error.contains(limit),
            "{error}"
        );
    }
}

#[test]
fn many_calls_share_one_budget() {
    let error = fault(
        "for i in 0..5000 { i * i } game.transfer(move.landing, hand(), 1); game.sow_from(move.landing, \"cw\"); if move.landing < 2 || move.landing == 8 { game.sow_from(5, \"cw\") }",
    );
    assert!(error.contains("one move ran past the limit"), "{error}");
}

#[test]
fn seeds_cannot_be_made_or_lost() {
    for (body, cause) in [
        ("game.transfer(1, 2, 1)", "from a place that holds 0"),
        ("game.transfer(2, 1, -1)", "not a number of seeds"),
        ("game.transfer(score_of(1), 1, 1)", "from a place that holds 0"),
        ("game.drop(1)", "no seed in hand"),
        ("game.capture_to_hand(2)", "leaves 5 seeds in hand"),
        ("game.close(2, true)", "must be empty"),
        ("game.pay(1, 1, 60000)", "limit of 60,000"),
    ] {
        assert!(fault(body).contains(cause), "{}", fault(body));
    }
}

#[test]
fn a_failed_move_leaves_the_game_as_it_was() {
    let text = "extends = 'kalah'\nscript_text = 'fn after_move(game, move) { if move.pit == 2 { throw \"no\" } }'";
    let mut game = Variant::from_toml("mine", text).unwrap().start().unwrap();
    let before = game.position();
    assert!(matches!(game.play("2"), Err(Error::Script(_))));
    assert_eq!(game.position(), before);
    game.play("1").unwrap();
    assert_eq!(game.moves(), ["1"]);
}

#[test]
fn a_function_of_the_script_cannot_stand_in_for_one_of_sowers() {
    let script = "fn facing(pit) { 99 } fn after_move(game, move) { game.facing(1); }";
    let rules = format!("extends = 'kalah'\nscript_text = '{script}'");
    let error = Variant::from_toml("mine", &rules).unwrap_err().to_string();
    assert!(error.contains("`facing`, is not called with a dot"), "{error}");
}
