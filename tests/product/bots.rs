//! `sower match`, and bots that behave and misbehave.

use serde_json::{Value, json};

use crate::folder::{Folder, SOWER, assert_has, sower};

fn play(variant: &str, a: &str, b: &str, more: &[&str]) -> Value {
    let arguments = [&["match", variant, a, b, "--seed", "1", "--json"], more].concat();
    sower(&shlex::try_join(arguments).unwrap()).json()
}

/// Why the bot loses both of two games.
fn forfeit(bot: &str) -> String {
    let report = play("kalah", bot, "random", &["--games", "2", "--threads", "2", "--time", "1ms"]);
    assert_eq!(report["wins"], json!([0, 2]));
    assert_eq!(report["forfeits"][1]["player"], 1);
    report["forfeits"][0]["reason"].as_str().unwrap().to_owned()
}

#[test]
fn a_seed_fixes_a_match_on_any_number_of_threads() {
    let on = |threads| play("oware", "medium", "easy", &["--depth", "3", "--threads", threads]);
    let report = on("1");
    assert_eq!(report, on("3"));
    assert_eq!(report["games"], 100);
    assert!(report["elo_interval"][0].as_f64().unwrap() > 0.0);
}

#[test]
fn perfect_players_share_every_pair_of_games() {
    let small = ["--set", "board.pits=3", "--games", "12", "--nodes", "1000000"];
    assert_eq!(play("kalah", "hard", "hard", &small)["score"], 0.5);
}

#[test]
fn the_example_bot_and_sowers_own_engine_play_whole_games() {
    let example = format!("exec:python3 '{}/examples/random_bot.py'", env!("CARGO_MANIFEST_DIR"));
    for variant in ["oware", "kalah"] {
        let engine = format!("uci:'{SOWER}' uci {variant}");
        let report = play(variant, &engine, &example, &["--games", "2", "--depth", "3"]);
        assert_eq!((&report["games"], &report["forfeits"]), (&json!(2), &json!([])));
    }
}

#[test]
fn a_bot_that_fails_forfeits_with_the_reason() {
    assert!(forfeit("exec:sh -c 'exit 3'").contains("exited without answering"));
    assert!(forfeit("exec:./no-such-bot").contains("could not be started"));
    assert!(forfeit("exec:sh -c 'read line; echo 99'").contains("it played `99`"));
    assert!(forfeit("uci:true").contains("exited without answering"));
}

#[test]
fn a_bot_that_stalls_forfeits_and_its_children_are_ended() {
    // The child holds sower's standard error open, so the match could not be read to its end
    // while the child lived.
    assert!(forfeit("exec:sh -c 'sleep 600 & wait'").contains("timed out"));
}

#[test]
fn a_match_that_cannot_be_played_is_refused() {
    assert_has(&sower("match kalah human easy").failed(2), "between programs");
    assert_has(&sower("match tchuka-ruma easy easy").refused(), "a game for two");
}

#[test]
fn an_engine_is_started_once_for_a_match_or_a_playtest() {
    for command in ["match kalah easy", "playtest kalah --players easy --players"] {
        let folder = Folder::new();
        folder.write("engine.sh", format!("echo started >> log; exec '{SOWER}' uci kalah"));
        let command = format!("{command} 'uci:sh engine.sh'");
        let report =
            folder.run(&format!("{command} --games 3 --depth 1 --threads 1 --json")).json();
        assert_eq!((&report["games"], folder.read("log").as_str()), (&json!(3), "started\n"));
    }
}
