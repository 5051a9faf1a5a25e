//! What the page asks while a game is being written.

use serde_json::{Value, json};

use crate::folder::assert_has;
use crate::studio::Studio;

/// Writes `mine.toml`, and keeps the files that come back as the page would.
struct Author {
    studio: Studio,
    files: Value,
}

impl Author {
    fn of(text: &str) -> Self {
        Self { studio: Studio::start(), files: json!({"mine.toml": text}) }
    }

    fn text(&self) -> &str {
        self.files["mine.toml"].as_str().unwrap()
    }

    fn answer(&self, task: &str, mut request: Value) -> Value {
        let rules = json!({"file": "mine.toml", "files": self.files});
        (request["ask"], request["task"]) = ("author".into(), task.into());
        request["game"]["rules"] = rules.clone();
        request["rules"] = rules;
        self.studio.post("ask", request)
    }

    #[track_caller]
    fn ask(&self, task: &str, request: Value) -> Value {
        let mut answer = self.answer(task, request);
        assert!(answer["error"].is_null(), "{answer}");
        answer["ok"].take()
    }

    #[track_caller]
    fn change(&mut self, task: &str, request: Value) -> &str {
        for (path, text) in self.ask(task, request).as_object().unwrap() {
            self.files[path] = text.clone();
        }
        self.text()
    }

    #[track_caller]
    fn set(&mut self, key: &str, typed: Option<&str>) -> &str {
        let to = typed.map_or(json!("nothing"), |typed| json!({"typed": typed}));
        self.change("set", json!({"key": key.split('.').collect::<Vec<_>>(), "to": to}))
    }

    #[track_caller]
    fn set_in(&mut self, text: &str, key: &str, typed: Option<&str>) -> &str {
        self.files["mine.toml"] = text.into();
        self.set(key, typed)
    }

    #[track_caller]
    fn assert_sower_test_says(&self, summary: &str) {
        for (path, text) in self.files.as_object().unwrap() {
            self.studio.folder.write(path, text.as_str().unwrap());
        }
        assert_has(&self.studio.folder.run("test mine.toml").ok(), &format!("\n{summary}\n"));
    }
}

#[test]
fn a_key_changes_in_place_however_it_was_written() {
    let mut author = Author::of("");
    for text in [
        "# Mine\n[board]\n# Few\nseeds   = 4 # for now\n",
        "board.seeds = 4 # dotted\n",
        "board = { seeds = 4, pits = 6 } # inline\n",
    ] {
        assert_eq!(author.set_in(text, "board.seeds", Some("3")), text.replace('4', "3"));
    }
    let test = "[[test]]\nname = 'a'\n[[test]]\nname = 'b'\nexpect.to_move = 1 # next\n";
    assert_eq!(author.set_in(test, "test.1.expect.to_move", Some("2")), test.replace('1', "2"));
}

#[test]
fn a_new_key_goes_in_its_table_and_before_the_tests() {
    let mut author = Author::of("");
    let text = "name = 'a'\n\n[sow]\nstores = 'own'\n\n# Tests\n[[test]]\nname = 't'\n";
    for (key, typed, added) in [
        ("sow.relay", "landing", "relay = \"landing\"\n"),
        ("sow.skip_if.count", "2, 3", "skip_if.count = [2, 3]\n"),
        ("sow.max_laps", "1.5", "max_laps = 1.5\n"),
        ("board.seeds", "3", "\n[board]\nseeds = 3\n"),
        ("capture.my own.count", "4+", "\n[capture.\"my own\"]\ncount = \"4+\"\n"),
    ] {
        let wanted = text.replace("'own'\n", &format!("'own'\n{added}"));
        assert_eq!(author.set_in(text, key, Some(typed)), wanted);
        assert_eq!(author.set(key, None), text);
    }
}

#[test]
fn what_is_removed_or_replaced_leaves_its_comments() {
    let mut author = Author::of("");
    let text = "a = 1\n\n# Why\n[board] # head\n# Above\nseeds = [\n  1, # one\n  2,\n] # two\n";
    let removed = "a = 1\n\n# Why\n# head\n# Above\n# one\n# two\n";
    assert_eq!(author.set_in(text, "board.seeds", None), removed);
    let replaced = "a = 1\n\n# Why\n[board] # head\n# Above\n# one\nseeds = 3 # two\n";
    assert_eq!(author.set_in(text, "board.seeds", Some("3")), replaced);
    let tests = "# First\n[[test]]\nname = '#a'\n\n[[test]]\nname = 'b'\n";
    assert_eq!(author.set_in(tests, "test.0", None), "# First\n\n[[test]]\nname = 'b'\n");
}

#[test]
fn a_test_that_is_removed_takes_its_lesson_along() {
    let mut author = Author::of(
        "extends = 'kalah'\n# Mine\n## Sow.\n[[test]]\nname = 'a'\n[[test]]\nname = 'b'\n",
    );
    let text = author.change("remove_test", json!({"name": "a"}));
    assert_eq!(text, "extends = 'kalah'\n# Mine\n[[test]]\nname = 'b'\n");
}

#[test]
fn any_key_can_be_set_and_removed_in_any_shape_of_file() {
    let mut author = Author::of("");
    for text in [
        "# a\ncapture = false # b\n",
        "capture = { x = { count = 2 } } # a\n# b\n",
        "capture.x.count = 2 # a\n[sow] # b\n",
        "[capture.x.facing] # a\ncount = 1\n[[test]] # b\n",
        "[capture] # a\nx.facing = 1 # b",
    ] {
        for key in ["", ".x", ".y", ".x.facing", ".x.facing.count", ".y.at"] {
            for typed in [Some("5"), Some("{}"), None] {
                let key = format!("capture{key}");
                let new = author.set_in(text, &key, typed).to_owned();
                let keys = author.ask("keys", json!({}));
                let found = key.split('.').fold(&keys["own"], |value, step| &value[step]);
                assert_eq!(found.to_string(), typed.unwrap_or("null"), "{key} in\n{new}");
                assert!(new.contains("# a") && new.contains("# b"), "{key} in\n{new}");
            }
        }
    }
}

#[test]
fn the_form_knows_own_keys_from_inherited_ones_even_in_unsound_rules() {
    let keys = Author::of("extends = 'oware'\nboard.pits = 0").ask("keys", json!({}));
    assert_eq!(keys["own"]["board"], json!({"pits": 0}));
    assert_eq!(keys["inherited"]["board"]["pits"], 6);
}

#[test]
fn moves_are_kept_while_they_stay_legal() {
    let mut author = Author::of("extends = 'kalah'");
    let game = json!({"game": {"moves": ["3", "6", "6"]}});
    assert_eq!(author.ask("follow", game.clone())["view"]["game"]["moves"], json!(["3", "6", "6"]));
    author.set("board.pits", Some("5"));
    let followed = author.ask("follow", game);
    assert_eq!(followed["view"]["game"]["moves"], json!(["3"]));
    assert_has(followed["left_out"].as_str().unwrap(), "Move 2, `6`");
    let set_up = json!({"game": {"start": "1,1,1,1,1,1/1,1,1,1,1,1", "moves": ["1"]}});
    assert_has(author.ask("follow", set_up)["left_out"].as_str().unwrap(), "no longer fits");
}

#[test]
fn a_position_is_drawn_as_it_is_set_up_even_if_it_would_be_over() {
    let pits = [0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 1];
    let counts = json!({"pits": pits, "scores": [3, 4], "reserves": [0, 0], "mover": 1});
    let set_up = Author::of("extends = 'kalah'").ask("set_up", json!({"counts": counts}));
    assert_eq!(set_up["position"], "0,0,0,0,0,0/2,0,0,0,0,1 3,4 2");
    assert_eq!(set_up["board"]["pits"][6]["seeds"], 2);
}

#[test]
fn saved_suggested_and_accepted_tests_pass_sower_test() {
    let mut author = Author::of("");
    author.change("start", json!({"id": "mine", "from": {"id": "oware"}}));
    let game = json!({"start": "1,0,0,0,0,1/1,3,0,0,0,0 20,22 1", "moves": ["F"]});
    let saved = author.change("save_test", json!({"game": game, "name": ""}));
    assert_has(saved, "name = \"capture two-or-three\"");
    author.assert_sower_test_says("2 passed, 0 failed");

    author.set("capture.two-or-three.count", Some("3"));
    author.set("board.seeds", Some("3"));
    let tests = author.ask("tests", json!({}));
    assert_has(tests[0]["difference"]["new"].as_str().unwrap(), "|  3 |");
    let pit_a = |board: &str| tests[1]["boards"][board]["board"]["pits"][6]["seeds"].clone();
    assert_eq!(["before", "expected", "after"].map(pit_a), [1, 0, 2]);
    for test in tests.as_array().unwrap() {
        assert_eq!(test["passed"], false);
        author.change("accept", json!({"name": test["name"]}));
    }
    assert_has(author.text(), "expect.position = \"1,0,0,0,0,0/2,3,0,0,0,0 20,22 2\"");

    let suggested = author.ask("suggest", json!({}));
    let found = suggested.as_array().unwrap().iter().filter_map(|it| it["test"].as_str());
    let found: Vec<&str> = found.collect();
    assert!(found.len() > 2, "{suggested}");
    author.change("add_tests", json!({"tests": found}));
    author.assert_sower_test_says(&format!("{} passed, 0 failed", 2 + found.len()));
}

#[test]
fn accepting_mends_each_kind_of_expectation() {
    let mut author = Author::of(
        "extends = 'kalah'\ntest = [{name = 't', moves = 3, expect = {position = '0/0', \
         scores = [0, 0], to_move = 2, legal = '1', refused = '1 3', over = true, winner = 1}}]",
    );
    author.change("accept", json!({"name": "t"}));
    let expected = json!({
        "position": "4,4,0,5,5,5/4,4,4,4,4,4", "scores": [1, 0], "to_move": 1,
        "legal": "1 2 4 5 6", "refused": "3", "over": false,
    });
    assert_eq!(author.ask("keys", json!({}))["own"]["test"][0]["expect"], expected);
    author.assert_sower_test_says("1 passed, 0 failed");
    let refusal = author.answer("save_test", json!({"name": "another"}));
    assert_has(refusal["error"]["message"].as_str().unwrap(), "cannot follow `test = …`");
}

#[test]
fn the_diff_is_against_the_parent_even_if_that_is_a_file() {
    let mut author = Author::of("extends = 'old/base.toml'\nsow.stores = 'none'\nturn = false");
    author.files["old/base.toml"] = "name = 'Base'\nextends = 'kalah'".into();
    let diff = author.ask("diff", json!({}));
    assert_eq!(diff["names"], json!(["Base", "mine"]));
    assert_has(diff["verdict"].as_str().unwrap(), "They part after 1 move");
}

#[test]
fn a_new_variant_is_named_as_sower_new_allows_but_in_no_folder() {
    let mut author = Author::of("");
    let start = |id: &str| json!({"id": id, "from": {"id": "oware"}});
    for (id, cause) in [("-x", "start with a letter or a digit"), ("a/b", "has a folder in it")] {
        assert_has(author.answer("start", start(id))["error"]["message"].as_str().unwrap(), cause);
    }
    author.change("start", start("oware-1.5"));
    assert!(author.files["oware-1.5.toml"].is_string());
}
