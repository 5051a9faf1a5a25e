//! What the browser's page asks in order to play, with a platform that has no disk.

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use serde_json::{Value, json};
use sower::Variant;
use sower::support::platform::Platform;
use sower::support::text_file::ReadError;

thread_local!(static PRINTED: Cell<bool> = const { Cell::new(false) });

/// Its clock stands still, so that a search ends alike on any machine.
#[derive(Debug)]
struct Diskless;

impl Platform for Diskless {
    fn read(&self, path: &Path, _: u64) -> Result<Vec<u8>, ReadError> {
        panic!("a request read {}", path.display())
    }

    fn identity(&self, path: &Path) -> Option<PathBuf> {
        panic!("a request looked for {}", path.display())
    }

    fn now(&self) -> Duration {
        Duration::ZERO
    }

    fn in_parallel(&self, _: usize, work: &(dyn Fn(usize) + Sync)) {
        work(0);
    }

    fn print(&self, _: &str) {
        PRINTED.set(true);
    }
}

fn answer(request: &str) -> Value {
    let stop = Arc::new(AtomicBool::new(false));
    serde_json::from_str(&sower::page::answer(request, &Diskless, stop)).unwrap()
}

#[track_caller]
fn ask(request: Value) -> Value {
    let mut answer = answer(&request.to_string());
    assert_eq!(answer["error"], Value::Null, "{request}");
    answer["ok"].take()
}

#[track_caller]
fn refusal(request: Value) -> String {
    let answer = answer(&request.to_string());
    answer["error"]["message"].as_str().unwrap_or_else(|| panic!("{request} gave {answer}")).into()
}

fn items(list: &Value) -> &[Value] {
    list.as_array().unwrap()
}

fn game(id: &str, moves: &[&str]) -> Value {
    json!({"rules": {"id": id}, "moves": moves})
}

/// A child of a file in another folder, with a script that prints.
fn own_rules() -> Value {
    json!({"file": "games/mine.toml", "files": {
        "games/mine.toml": "extends = '../base.toml'\nscript = 'mine.rhai'",
        "games/mine.rhai": "fn after_move(game, move) { print(\"moved\"); }",
        "base.toml": "extends = 'kalah'\nboard.seeds = 2",
        "diary.toml": "# not for sharing",
    }})
}

#[test]
fn a_whole_game_is_played_by_requests_alone() {
    let mut game = json!({"rules": {"id": "kalah"}, "seats": ["level-1", "level-2"], "seed": 5});
    let mut same = Variant::builtin("kalah").unwrap().start().unwrap();
    let end = loop {
        let name = ask(json!({"ask": "think", "game": game}));
        let view = ask(json!({"ask": "play", "game": game, "move": name}))["view"].take();
        same.play(name.as_str().unwrap()).unwrap();
        assert_eq!(view["position"], same.position());
        game = view["game"].clone();
        if view["mover"].is_null() {
            break view;
        }
    };
    assert_eq!(end["result"]["winner"], json!(same.outcome().unwrap().winner()));
    assert_eq!(end["board"]["off"]["scores"], json!(same.scores()));
    assert_eq!(items(&end["log"]).len(), same.moves().len());
    assert_eq!((&end["choices"], &end["can_undo"]), (&json!([]), &json!(false)));
    assert_eq!(refusal(json!({"ask": "hint", "game": game})), "it is not anyone's turn");
}

#[test]
fn frames_keep_every_seed_and_end_on_the_next_board() {
    let sum = |numbers: &Value| items(numbers).iter().flat_map(Value::as_i64).sum::<i64>();
    for id in ["kalah", "congkak", "bao", "sat-gol", "pic"] {
        let mut view = ask(json!({"ask": "view", "game": game(id, &[])}));
        for _ in 0..3 {
            let name = &view["choices"][0]["name"];
            let mut played = ask(json!({"ask": "play", "game": view["game"], "move": name}));
            let total = |pits: &Value, off: &Value| {
                let in_pits: Value = items(pits).iter().map(|pit| pit["seeds"].clone()).collect();
                sum(&in_pits)
                    + sum(&off["scores"])
                    + sum(&off["reserves"])
                    + off["hand"].as_i64().unwrap()
            };
            let mut pits = view["board"]["pits"].clone();
            let seeds = total(&pits, &view["board"]["off"]);
            for frame in items(&played["frames"]) {
                for (pit, contents) in frame["pits"].as_object().unwrap() {
                    pits[pit.parse::<usize>().unwrap()]["seeds"] = contents["seeds"].clone();
                }
                assert_eq!(total(&pits, &frame["off"]), seeds, "{id}: {frame}");
            }
            view = played["view"].take();
            let counts = |pits| items(pits).iter().map(|pit| &pit["seeds"]).collect::<Vec<_>>();
            assert_eq!(counts(&pits), counts(&view["board"]["pits"]), "{id}");
        }
    }
}

#[test]
fn a_view_says_what_each_move_would_do_and_why_another_is_refused() {
    let game = game("oware", &["A", "c", "C"]);
    let view = ask(json!({"ask": "view", "game": game, "near": 1}));
    let capture = items(&view["choices"]).iter().find(|it| it["name"] == "b").unwrap();
    assert_eq!((&capture["landing"], &capture["captures"]), (&json!("pit:0"), &json!([0])));
    assert!(capture["effect"].as_str().unwrap().contains("Player 2 captures 2"), "{capture}");
    let depth = |pit: usize| view["board"]["figure"]["pits"][pit]["centre"]["y"].as_f64();
    assert!(depth(6) > depth(0));
    let why = |name| ask(json!({"ask": "why_not", "game": game, "move": name}));
    assert_eq!([why("c"), why("b")], [json!("Pit c is empty."), Value::Null]);
    let theirs = ask(json!({"ask": "why_not", "game": {"rules": {"id": "kalah"}}, "move": "9"}));
    assert_eq!(theirs, "Player 2's pit 3 is not yours.");
}

#[test]
fn undo_takes_back_a_resignation_and_then_the_computers_reply_with_the_move() {
    let game = json!({"rules": {"id": "oware"}, "moves": ["A", "c", "C", "b"], "resigned": true,
        "seats": ["human", "easy"], "comments": [[1, "kept"], [4, "gone"]]});
    assert_eq!(ask(json!({"ask": "view", "game": game}))["result"]["winner"], 1);
    let once = ask(json!({"ask": "undo", "game": game}))["view"].take();
    assert_eq!((items(&once["log"]).len(), &once["mover"]), (4, &json!(0)));
    let twice = ask(json!({"ask": "undo", "game": once["game"]}));
    assert_eq!(twice["text"], "Took back 2 moves.");
    assert_eq!(twice["view"]["game"]["moves"], json!(["A", "c"]));
    assert_eq!(twice["view"]["game"]["comments"], json!([[1, "kept"]]));
}

#[test]
fn a_random_start_is_written_into_the_game() {
    let game = json!({"rules": {"id": "congkak", "options": {"start": "random"}}, "seed": 3});
    let view = ask(json!({"ask": "view", "game": game}));
    assert_eq!(view["game"]["start"], view["position"]);
}

#[test]
fn a_shared_game_has_its_own_rules_in_one_file_and_no_other() {
    let game = json!({"rules": own_rules(), "moves": ["5"]});
    let shared = ask(json!({"ask": "share", "game": game}));
    let files = shared["rules"]["files"].as_object().unwrap();
    assert_eq!(files.keys().collect::<Vec<_>>(), ["mine.toml"]);
    assert!(files["mine.toml"].as_str().unwrap().contains("after_move"));
    let position = |game: &Value| ask(json!({"ask": "view", "game": game}))["position"].take();
    assert_eq!(position(&shared), "2,2,2,2,0,3/2,2,2,2,2,2 1,0 1");
    assert_eq!(ask(json!({"ask": "share", "game": shared})), shared);
    assert!(!PRINTED.get(), "each request would print the whole game again");
}

#[test]
fn a_record_opens_as_the_game_that_was_downloaded() {
    let oware = json!({"id": "oware", "options": {"grand-slam": "illegal"}});
    for (rules, name) in [(oware, "A"), (json!({"id": "bao"}), "11ccw"), (own_rules(), "1")] {
        let game = json!({"rules": rules, "moves": [name], "resigned": true, "names": ["Ama <b>"],
            "seats": ["human", "level-3"], "tags": [["Event", "Fair"]], "comments": [[1, "bold"]]});
        let text = |game: &Value| ask(json!({"ask": "records", "game": game}))[0]["text"].take();
        let saved = text(&game);
        let opened = ask(json!({"ask": "open", "bytes": saved.as_str().unwrap().as_bytes()}));
        assert_eq!(opened["game"]["rules"], ask(json!({"ask": "share", "game": game}))["rules"]);
        assert_eq!(text(&opened["game"]), saved);
    }
}

#[test]
fn one_of_several_records_is_chosen_and_its_program_loses_its_seat() {
    let record = "[Sower \"1\"]\n[Variant \"kalah\"]\n[Seat2 \"exec:bot\"]\n\n1. 1 *\n\n";
    let file = [record, &record.replace("1. 1", "1. 2")].concat();
    let open = |number: Value| json!({"ask": "open", "bytes": file.as_bytes(), "number": number});
    assert_eq!(ask(open(Value::Null)), json!({"game": null, "games": 2, "notes": []}));
    let second = ask(open(json!(2)))["game"].take();
    assert_eq!((&second["moves"], &second["seats"]), (&json!(["2"]), &json!(["human", "human"])));
    assert_eq!(refusal(open(json!(3))), "it has only 2 games");
}

#[test]
fn the_catalogue_opens_with_start_here_and_is_searched() {
    let groups = |search| ask(json!({"ask": "catalogue", "search": search}));
    assert_eq!(groups("")[0]["title"], "Start here");
    assert_eq!(groups("Bao")[0]["games"][0]["id"], "bao");
    for (search, id) in [("ghana", "oware"), ("4x8", "bao"), ("ring", "sat-gol")] {
        let groups = groups(search);
        let mut games = items(&groups).iter().flat_map(|group| items(&group["games"]));
        assert!(games.any(|game| game["id"] == id), "{search}");
    }
    assert_eq!(groups("zzzz"), json!([]));
}

/// The lessons, once each has been played as it says. Each gains the `recap` of its last move.
fn lessons(rules: Value) -> Vec<Value> {
    let mut lessons = items(&ask(json!({"ask": "lessons", "rules": rules}))).to_vec();
    for lesson in &mut lessons {
        let mut game = lesson["game"].clone();
        assert_eq!(ask(json!({"ask": "view", "game": game}))["mover"], lesson["near"]);
        if let Value::String(name) = &lesson["refused"][0] {
            assert!(ask(json!({"ask": "why_not", "game": game, "move": name})).is_string());
        }
        for name in items(&lesson["moves"].clone()) {
            let mut played = ask(json!({"ask": "play", "game": game, "move": name}));
            (game, lesson["recap"]) = (played["view"]["game"].take(), played["recap"].take());
        }
    }
    for (index, lesson) in lessons.iter().enumerate() {
        for key in ["title", "sentences"] {
            let is_new = lessons[..index].iter().all(|earlier| earlier[key] != lesson[key]);
            assert!(is_new || lesson[key] == json!([]), "{lesson}");
        }
    }
    lessons
}

fn titled<'a>(lessons: &'a [Value], title: &str) -> &'a Value {
    lessons.iter().find(|it| it["title"] == title).unwrap_or_else(|| panic!("no lesson {title}"))
}

#[test]
fn lessons_begin_with_the_board_and_say_each_rule_once() {
    let lessons = lessons(json!({"id": "kalah"}));
    let titles: Vec<_> = lessons.iter().flat_map(|it| it["title"].as_str()).collect();
    assert_eq!(titles[..5], ["The board", "The aim", "Sowing", "What you can sow", "The store"]);
    let taught: Vec<_> = lessons.iter().flat_map(|it| it["rule"].as_str()).collect();
    assert_eq!(taught, ["move.min_seeds", "turn.again", "capture.facing", "end.empty_row"]);
    assert!(lessons.iter().all(|it| items(&it["sentences"]).len() <= 3));
    assert_eq!(lessons[0]["pits"], json!([0, 1, 2, 3, 4, 5]));
    assert!(titled(&lessons, "Capture: facing")["terms"][0].to_string().contains("facing pit"));
    // One test only repeats a rule's step, and the other adds to it.
    assert!(!titles.contains(&"Landing in the store earns another move"));
    assert!(titles.contains(&"An empty pit opposite gives no capture"));
}

#[test]
fn a_lap_that_passes_its_origin_has_a_lesson() {
    let lessons = lessons(json!({"id": "oware"}));
    assert!(titled(&lessons, "A long lap")["sentences"].to_string().contains("passes over"));
}

#[test]
fn a_phase_is_taught_after_the_main_game_by_what_differs() {
    let text = "extends = 'kalah'\nboard.pits = 3\nboard.seeds = 2\n\
                [phase.first]\nturns = 1\ncapture.facing = false\n\
                ## Pits 1 and 2 are not the enemy's pit 3.\n[[test]]\nname = 'mine'\nmoves = '1'";
    let lessons = lessons(json!({"file": "a.toml", "files": {"a.toml": text}}));
    let [.., opening, its_end, test] = &lessons[..] else { panic!("too few lessons") };
    assert_eq!([&opening["title"], &its_end["title"]], ["The opening", "The opening ends"]);
    assert_eq!(opening["sentences"][1], "There are no captures.");
    assert_eq!(test["sentences"], json!(["Pits 1 and 2 are not the enemy's pit 3."]));
    assert_eq!(test["pits"], json!([0, 1, 5]));
}

#[test]
fn a_written_course_explains_each_term_before_it_is_used() {
    let lessons = lessons(json!({"id": "bao"}));
    assert!(lessons.iter().all(|it| (1..=3).contains(&items(&it["sentences"]).len())));
    for (term, meaning) in [
        ("inner", "Your inner row, pits 9 to 16"),
        ("lap", "That is called a lap"),
        ("reserve", "off the board, in a reserve"),
        ("faces", "straight across"),
        ("house", "Pit 12 is your house"),
        ("live", "It is live while"),
        ("blocked", "called takasia"),
    ] {
        let mut texts = lessons.iter().map(|it| it["sentences"].to_string());
        assert!(texts.find(|it| it.contains(term)).unwrap().contains(meaning), "{term}");
    }
    let capture = titled(&lessons, "A pit that faces seeds captures them");
    assert_eq!(capture["pits"], json!([8, 11, 28]));
    assert_eq!(
        capture["recap"],
        "You moved 1 seed from your reserve to your pit 12, captured 3 seeds from the enemy's \
         pit 13 and sowed 3 seeds as far as your pit 11."
    );
    // No test sets it off, and so it is stated at the end.
    let rare = &lessons[lessons.len() - 1]["sentences"];
    assert_eq!(rare[0], "A move that would go on too long is illegal.");
}

#[test]
fn a_hint_and_the_review_agree_on_a_proven_move() {
    let game = json!({"rules": {"id": "kalah"}, "start": "0,0,0,0,2,1/0,0,0,0,0,3 21,21 1"});
    let best = ask(json!({"ask": "hint", "game": game}));
    let reviewed = ["5", "6"].map(|name| ask(json!({"ask": "review", "game": game, "move": name})));
    assert_eq!(best, "6");
    assert_eq!((&reviewed[1]["lapse"], &reviewed[1]["mover"]), (&Value::Null, &json!(0)));
    assert_eq!(reviewed[0]["lapse"]["better"]["moves"][0], best);
    assert!(reviewed[0]["lapse"]["loss"].as_i64() > Some(0));
}

#[test]
fn a_puzzle_counts_as_solved_only_before_its_answer_is_seen() {
    let after = |tries: &[&str]| {
        let attempt =
            |before, tried| ask(json!({"ask": "attempt", "before": before, "tried": tried}));
        tries.iter().fold(Value::Null, attempt)
    };
    assert_eq!(after(&["right", "wrong"]), "solved");
    assert_eq!(after(&["wrong", "wrong"]), "missed");
    assert_eq!(after(&["wrong", "right", "sees-the-answer"]), "solved-after-a-miss");
    assert_eq!(after(&["wrong", "sees-the-answer", "right"]), "given-away");
}

#[test]
fn a_puzzle_answers_for_every_legal_move_and_its_search_can_be_stopped() {
    let text = "extends = 'kalah'\nboard.pits = 3\nboard.seeds = 2";
    let rules = json!({"file": "a.toml", "files": {"a.toml": text}});
    let request = json!({"ask": "puzzles", "rules": rules, "seed": 1});
    let stopped = sower::page::answer(&request.to_string(), &Diskless, Arc::new(true.into()));
    assert!(stopped.contains("the search was stopped"), "{stopped}");
    let puzzles = ask(request);
    assert_eq!(items(&puzzles).len(), 6);
    for puzzle in items(&puzzles) {
        let view = ask(json!({"ask": "view", "game": puzzle["game"]}));
        assert_eq!(items(&view["choices"]).len(), items(&puzzle["answers"]).len());
        assert_eq!(view["mover"], puzzle["near"]);
        let best = puzzle["answers"][0]["result"].as_str().unwrap();
        assert!(puzzle["task"].as_str().unwrap().contains(best), "{puzzle}");
    }
}

#[test]
fn the_computer_keeps_to_the_limits_of_a_saved_game() {
    let open = |search: &str| {
        let tags = [["Search", search]];
        let game = json!({"rules": {"id": "oware"}, "seats": ["hard"], "tags": tags});
        let files = ask(json!({"ask": "records", "game": game}));
        ask(json!({"ask": "open", "bytes": files[0]["text"].as_str().unwrap().as_bytes()}))
    };
    let reply = |search| {
        let mut game = open(search)["game"].take();
        game["start"] = "1,0,0,0,2,1/1,0,0,0,1,1 20,21 1".into();
        ask(json!({"ask": "think", "game": game}))
    };
    assert_ne!(reply("depth=1"), "A");
    assert_eq!(reply("depth=3"), "A");
    assert!(open("depth=none")["notes"][0].as_str().unwrap().starts_with("Search: `depth=none`"));
}

#[test]
fn a_review_lists_each_players_worst_moves_and_opens_on_no_computers() {
    let mut game = game("oware", &["A", "a", "B", "b", "C", "c", "D", "d"]);
    game["seats"] = json!(["human", "easy"]);
    let ranked = |losses| ask(json!({"ask": "turning_points", "game": game, "losses": losses}));
    let both = ranked(json!([null, 9, 2, 3, 4, 5, null, 7]));
    assert_eq!(both, json!({"worst": [1, 2, 4, 5, 7], "opening": 4}));
    assert_eq!(ranked(json!([null, 9])), json!({"worst": [1], "opening": null}));
}

#[test]
fn a_bad_request_is_refused_with_its_cause() {
    for request in ["", "[]", "{\"ask\": \"dance\"}", "{\"ask\": \"play\"}", &"[".repeat(9999)] {
        let message = answer(request)["error"]["message"].take();
        assert!(message.as_str().unwrap().starts_with("cannot read the request"), "{message}");
    }
    let own = |text: &str| json!({"file": "a.toml", "files": {"a.toml": text}});
    let kalah = json!({"id": "kalah"});
    for (game, cause) in [
        (json!({}), "rules need either an `id`"),
        (json!({"rules": {"id": "rules/kalah.toml"}}), "there is no variant called"),
        (json!({"rules": {"file": "Cargo.toml"}}), "there is no such file"),
        (json!({"rules": own("extends = '../a.toml'")}), "there is no such file"),
        (json!({"rules": own("extends = 'kalah'\nscript = '/a.toml'")}), "there is no such file"),
        (json!({"rules": {"id": "kalah", "options": {"x": "y"}}}), "`x`"),
        (json!({"rules": kalah, "moves": ["1", "1", "1"]}), "move 3, `1`: pit 1"),
        (json!({"rules": kalah, "start": "4,4"}), "cannot read the position"),
        (json!({"rules": kalah, "seats": ["exec:bot"]}), "a program cannot take a seat"),
        (json!({"rules": kalah, "seats": ["wizard"]}), "`wizard` is not a player"),
        (json!({"rules": kalah, "tags": [["A\n[B", ""]]}), "cannot be the name of a tag"),
        (json!({"rules": kalah, "seed": -1}), "cannot read the request"),
    ] {
        let message = refusal(json!({"ask": "view", "game": game}));
        assert!(message.contains(cause), "{game}: {message}");
    }
    let start = game("kalah", &[]);
    assert_eq!(refusal(json!({"ask": "think", "game": start})), "it is not the computer's turn");
    assert!(refusal(json!({"ask": "play", "game": start, "move": "9"})).contains("not yours"));
    assert!(refusal(json!({"ask": "open", "bytes": [104, 105]})).contains("there is no game"));
    ask(json!({"ask": "view", "game": start, "near": u32::MAX}));
}

#[test]
fn a_mistake_in_the_rules_has_its_place_and_its_fix() {
    let rules =
        json!({"file": "a.toml", "files": {"a.toml": "extends = 'kalah'\n[board]\n  seedz = 3"}});
    let answer = answer(&json!({"ask": "about", "rules": rules}).to_string());
    let problem = &answer["error"]["problems"][0];
    assert_eq!(
        json!([problem["file"], problem["line"], problem["column"]]),
        json!(["a.toml", 3, 3])
    );
    assert!(problem["help"].as_str().unwrap().contains("seeds"), "{problem}");
}
