use std::io::Read;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::folder::{Folder, SOWER, assert_has, sower};

fn json(arguments: &str) -> Value {
    sower(&format!("{arguments} --json")).json()
}

#[test]
fn show_prints_the_position_as_json() {
    let expected = json!({
        "position": "4,4,0,5,5,5/4,4,4,4,4,4 1,0 1", "pits": [[4, 4, 0, 5, 5, 5], [4, 4, 4, 4, 4, 4]], "scores": [1, 0],
        "to_move": 1, "legal": ["1", "2", "4", "5", "6"], "over": false, "winner": null, "reason": null,
        "legal_ids": [0, 1, 3, 4, 5], "reserves": [0, 0], "hand": 0, "owners": vec![[1; 6], [2; 6]],
        "claims": vec![[(); 6]; 2], "round": 1, "phase": null,
    });
    assert_eq!(json("show kalah --moves 3"), expected);
    assert_eq!(sower("show kalah --moves '3,6 1' --each --json").ok().lines().count(), 4);
}

#[test]
fn labels_follow_a_resized_board() {
    assert_eq!(
        json("show oware --set board.pits=7 --moves G")["legal"],
        json!(["a", "b", "c", "d", "e", "f", "g"])
    );
    assert_eq!(json("show cmsc201 --set board.pits=2")["legal"], json!(["1", "2", "4", "5"]));
    assert_eq!(json("show oware --set board.pits=28")["legal"][27], "B2");
}

#[test]
fn a_trace_says_why_a_capture_did_not_apply() {
    insta::assert_snapshot!(
        sower("show endodoi --set board.pits=3 --position 1,1,0/0,0,2 --moves 1 --trace").ok()
    );
}

#[test]
fn rules_are_explained_from_the_file_and_the_script() {
    // What follows depends on the other games.
    let giuthi = sower("rules giuthi").ok();
    let end = giuthi.find("\nGames of the same name").or(giuthi.find("\nNearest relatives"));
    insta::assert_snapshot!(giuthi[..end.unwrap_or(giuthi.len())]);
    assert_has(
        &sower("rules oware --option grand-slam=illegal --set board.seeds=3").ok(),
        "3 seeds in each pit",
    );
    let ayo = sower("rules ayo").ok();
    assert!(ayo.contains("`ayoayo`") && ayo.contains("`oware`"));
}

/// The values are from an exhaustive search by another program, on set-ups of UCLA's CS 32.
#[test]
fn analyze_gives_exact_values_where_the_end_is_in_reach() {
    for (game, values) in [
        ("kalah --position '0,0,2,0,1,0/0,2,0,0,1,0 20,22 1'", json!({"3": -2, "5": -6})),
        ("kalah --set board.pits=3 --set board.seeds=2", json!({"1": -8, "2": 4, "3": 0})),
        ("kalah --position '0,0,0,2,0,0/6,0,0,0,1,0 0,0 2'", json!({"1": 5, "5": -7})),
        (
            "cmsc201 --position '0,0,3,0,1,0/1,0,0,2,0,0 21,20 2'",
            json!({"3": -4, "5": -2, "8": -1, "11": -3}),
        ),
    ] {
        let analysis = json(&format!("analyze {game} --time 50s"));
        let moves = analysis["moves"].as_array().unwrap();
        assert!(
            moves.iter().all(|ranked| ranked["exact"] == true
                && ranked["value"] == values[ranked["move"].as_str().unwrap()]),
            "{analysis}"
        );
        assert_eq!(
            (&analysis["best"], &analysis["line"][0]),
            (&moves[0]["move"], &moves[0]["move"])
        );
        assert!(moves.iter().all(|ranked| ranked["value"].as_i64() <= moves[0]["value"].as_i64()));
    }
}

#[test]
fn perft_ends_with_the_number_alone() {
    assert_eq!(sower("perft kalah 4").ok().lines().last(), Some("942"));
    assert_eq!(sower("perft kalah 0").ok(), "1\n");
}

#[test]
fn list_groups_and_filters() {
    insta::assert_snapshot!(sower("list mizoram vai").ok());
    let all = json("list");
    let oware = all.as_array().unwrap().iter().find(|variant| variant["id"] == "oware").unwrap();
    assert_eq!(oware["options"][0]["choices"], json!(["no-capture", "illegal", "captures"]));
    assert_eq!(oware["options"][0]["default"], "no-capture");
}

#[test]
fn names_are_found_in_any_case_and_without_accents() {
    for (name, id) in [
        ("AWALE", "(oware)"),
        ("'Ô ăn quan'", "(o-an-quan)"),
        ("en_gehé", "(en-gehe)"),
        ("Piç", "(pic)"),
    ] {
        assert_has(sower(&format!("rules {name}")).ok().lines().next().unwrap(), id);
    }
    assert_has(&sower("show kalha").failed(1), "did you mean `kalah`");
}

#[test]
fn refused_input_exits_with_1_and_wrong_usage_with_2() {
    for (arguments, status, message) in [
        ("show kalah --moves '3 3'", 1, "move 2, `3`: pit 3 is empty"),
        ("show kalah --position 4,4/4,4", 1, "player 1 has 2 pits, and should have 6"),
        (
            "show ayo-houses --position 1,1,1,1,1,1/1,1,1,1,1,1",
            1,
            "each round refills the board from 48",
        ),
        ("show oware --option grand-slam=ilegal", 1, "did you mean `illegal`?"),
        ("show kalah --set board.pits=0", 1, "--set:1"),
        ("show missing.toml", 1, "there is no such file"),
        ("show kalah --option ending", 2, "`=`"),
        ("play kalah --players human", 2, "has 2 players"),
        ("play kalah --vs brilliant", 2, "is not a player"),
        ("analyze kalah --time soon", 2, "500ms"),
    ] {
        assert_has(&sower(arguments).failed(status), message);
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    let mut child = Command::new(SOWER)
        .args([
            "show",
            "ayo",
            "--position",
            "2,1,0,1,0,2/1,0,1,3,1,0 20,16 2",
            "--moves",
            "9",
            "--trace",
        ])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn help_has_examples_and_completions_have_variants() {
    assert_has(&sower("").ok(), "sower play cmsc201");
    assert_has(&sower("analyze --help").ok(), "Examples:");
    assert_has(&sower("completions bash").ok(), "togyzkumalak");
}

#[test]
fn a_users_copy_of_a_built_in_plays_the_same() {
    let folder = Folder::new();
    folder.write("games/mine.toml", include_str!("../../rules/giuthi.toml"));
    folder.write("scripts/giuthi.rhai", include_str!("../../scripts/giuthi.rhai"));
    let game =
        |name: &str| folder.run(&format!("play {name} --players random,random --seed 4")).ok();
    assert_eq!(game("games/mine.toml"), game("giuthi"));
}
