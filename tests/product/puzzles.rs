//! `sower puzzles`.

use serde_json::{Value, json};
use sower::{Event, Limits, Variant};

use crate::folder::{Folder, assert_has, sower};

const SMALL: &str = "puzzles kalah --set board.pits=4 --set board.seeds=2 --count 3";

fn names(line: &Value) -> Vec<&str> {
    line.as_array().unwrap().iter().map(|name| name.as_str().unwrap()).collect()
}

/// The first mover's lead over the best of the others, once `line` has ended the game or round.
fn margin_after(variant: &Variant, position: &str, line: &[&str]) -> i32 {
    let mut game = variant.start_from(position).unwrap();
    let (mover, mut of_the_round) = (game.to_move().unwrap(), None);
    for name in line {
        assert_eq!(of_the_round, None);
        let note = |event| {
            if let Event::RoundEnded { scores, .. } = event {
                of_the_round = Some(scores);
            }
        };
        game.play_watched(name, note).unwrap();
    }
    assert!(of_the_round.is_some() || game.outcome().is_some());
    let mut scores = of_the_round.unwrap_or(game.scores());
    scores.remove(mover) - scores.into_iter().max().unwrap_or(0)
}

#[test]
fn the_best_move_is_proven_and_every_line_ends_in_its_value() {
    let games = [
        "extends = 'kalah'\nboard.pits = 4\nboard.seeds = 2",
        "extends = 'oware'\nboard.pits = 3\nboard.seeds = 2",
        "extends = 'kalah'\nboard.pits = 3\nboard.seeds = 2\nrounds.refill = 'closing'",
        "board = { players = 3, pits = 3, seeds = 1 }\nsow.stores = 'own'\nend.empty_row = true",
    ];
    crate::cores::each(games, |text| {
        let (folder, variant) = (Folder::new(), Variant::from_toml("game", text).unwrap());
        folder.write("game.toml", text);
        let puzzles = folder.run("puzzles game.toml --count 2 --json").json();
        assert_eq!(puzzles.as_array().unwrap().len(), 2);
        assert_ne!(puzzles[0]["position"], puzzles[1]["position"]);
        assert!(puzzles[0]["depth"].as_u64() <= puzzles[1]["depth"].as_u64());
        for puzzle in puzzles.as_array().unwrap() {
            let position = puzzle["position"].as_str().unwrap();
            let game = variant.start_from(position).unwrap();
            let solved = game.solve_all(&Limits::new()).unwrap().moves;
            assert_eq!(puzzle["best"], solved[0].name);
            assert_eq!(puzzle["value"], json!(solved[0].value.exact()));
            assert!(solved[1].value.upper < solved[0].value.lower);
            assert_eq!(puzzle["moves"].as_array().unwrap().len(), game.legal_moves().len());
            for answer in puzzle["moves"].as_array().unwrap() {
                let line = names(&answer["line"]);
                assert_eq!(answer["move"], line[0]);
                assert_eq!(answer["value"], margin_after(&variant, position, &line), "{position}");
            }
        }
    });
}

#[test]
fn the_set_follows_from_the_seed_and_not_from_the_threads() {
    let set = |flags| sower(&format!("{SMALL} {flags}")).ok();
    let usual = set("--threads 1");
    assert_eq!(usual, set("--threads 3 --seed 0"));
    assert_ne!(usual, set("--seed 1"));
    let (puzzles, answers) = usual.split_once("Answers\n").unwrap();
    for heading in ["Puzzle 1 (easy)", "Puzzle 2 (medium)", "Puzzle 3 (hard)"] {
        assert_has(puzzles, heading);
    }
    assert_has(answers, "3. Move ");
}

#[test]
fn an_exam_lists_just_the_misses() {
    let folder = Folder::new();
    let exam = |player| folder.run(&format!("{SMALL} --json --player '{player}'")).json();
    assert_eq!(exam("hard"), json!({"total": 3, "solved": 3, "misses": []}));

    folder.write("first.py", "import json\nprint(json.loads(input())['legal'][0])");
    let (puzzles, marks) =
        (sower(&format!("{SMALL} --json")).json(), exam("exec:python3 first.py"));
    let is_missed = |puzzle: &&Value| {
        let moves = puzzle["moves"].as_array().unwrap().iter();
        moves.map(|answer| answer["move"].as_str()).min().unwrap() != puzzle["best"].as_str()
    };
    let position = |it: &Value| it["position"].clone();
    let missed: Vec<_> =
        puzzles.as_array().unwrap().iter().filter(is_missed).map(position).collect();
    assert!(!missed.is_empty());
    assert_eq!(
        marks["misses"].as_array().unwrap().iter().map(position).collect::<Vec<_>>(),
        missed
    );
    assert_eq!(marks["solved"], 3 - missed.len());

    let report = folder.run(&format!("{SMALL} --player exec:true")).ok();
    assert_eq!(report.matches("It forfeited: it exited without answering").count(), 3, "{report}");
    assert_has(&report, "Solved 0 of 3");
}

#[test]
fn a_game_with_too_few_puzzles_says_so() {
    let ran = sower("puzzles kalah --set board.pits=2 --set board.seeds=1 --count 50 --json");
    assert_has(&ran.errors, "of 50 puzzles");
    assert!(!ran.json().as_array().unwrap().is_empty());
    assert_has(&sower("puzzles kalah --set board.pits=1").refused(), "found no puzzle");
}
