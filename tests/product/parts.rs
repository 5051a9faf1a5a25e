//! Parts: `use`, `without` and `[part]`, through the commands that a writer runs.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use serde_json::json;
use sower::Variant;

use crate::folder::{Folder, SOWER, assert_has, sower};

const NOT_FIRST: &str =
    "script_text = '''\n/// Not pit 1.\nfn allow_move(game, move) { move.pit != 1 }'''";
const NOT_SECOND: &str = "script_text = 'fn allow_move(game, move) { move.pit != 2 }'";

/// A folder with each of `parts` as `NAME.toml`, its keys starting on line 3.
fn with_parts(parts: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    for (name, keys) in parts {
        let head = format!("part.description = 'The rule of {name}.'\npart.tested_on = 'kalah'");
        folder.write(&format!("{name}.toml"), format!("{head}\n{keys}\n"));
    }
    folder
}

fn load(folder: &Folder, text: &str) -> Result<Variant, sower::Error> {
    folder.write("game.toml", text);
    Variant::from_file(folder.path("game.toml"))
}

/// The first player's pits at the start.
#[track_caller]
fn row(folder: &Folder, text: &str) -> Vec<u32> {
    let variant = load(folder, text).unwrap_or_else(|error| panic!("{error}"));
    variant.start().unwrap().pits(0).to_vec()
}

#[track_caller]
fn legal(folder: &Folder, text: &str) -> String {
    let variant = load(folder, text).unwrap_or_else(|error| panic!("{error}"));
    variant.start().unwrap().legal_moves().concat()
}

#[track_caller]
fn complaint(folder: &Folder, text: &str) -> String {
    load(folder, text).unwrap_err().to_string()
}

#[test]
fn each_shipped_part_passes_its_tests_and_its_game_alone_does_not() {
    let root = env!("CARGO_MANIFEST_DIR");
    let report = sower(&format!("test '{root}/parts'")).ok();
    assert!(!report.contains("has no [[test]]") && !report.contains("orphan"), "{report}");
    let parts = sower("list --parts --json").json();
    crate::cores::each(parts.as_array().unwrap(), |part| {
        let (folder, id) = (Folder::new(), part["id"].as_str().unwrap());
        let text = fs::read_to_string(format!("{root}/parts/{id}.toml")).unwrap();
        let tests = &text[text.find("[[test]]").unwrap()..];
        folder.write("bare.toml", format!("extends = {}\n{tests}", part["tested_on"]));
        assert_has(&folder.run("test --accept").failed(1), "FAILED");
    });
}

#[test]
fn the_examples_of_the_manual_work() {
    let folder = Folder::new();
    for block in include_str!("../../docs/parts.md").split("```toml ").skip(1) {
        let (name, rest) = block.split_once('\n').unwrap();
        folder.write(name.trim(), rest.split("```").next().unwrap());
    }
    assert_has(&folder.run("test --accept").ok(), "0 failed, 1 accepted");
    assert_has(&folder.run("rules small-kalah.toml --toml").ok(), "[capture.facing]");
    assert!(!folder.run("rules child.toml --toml").ok().contains("own-store"));
}

#[test]
fn parts_lie_over_the_parent_and_under_the_file() {
    let folder = with_parts(&[("small", "board = { pits = 3, seeds = 2 }")]);
    let game = "extends = 'kalah'\nuse = './small.toml'";
    assert_eq!(row(&folder, game), [2; 3]);
    assert_eq!(row(&folder, &format!("{game}\nboard.seeds = 5")), [5; 3]);
    assert_eq!(row(&folder, "use = ['small.toml', './small.toml']"), [2; 3]);
}

#[test]
fn a_child_inherits_parts_and_can_drop_them() {
    let folder = with_parts(&[
        ("short", "board.pits = 3"),
        ("lib/poor", &format!("board.seeds = 2\ncapture.mine.when = 'landing'\n{NOT_FIRST}")),
    ]);
    let parent = "extends = 'kalah'\nuse = ['short.toml', 'lib/poor.toml']\ncapture.mine = false";
    folder.write("parent.toml", parent);
    for (keys, pits, moves) in [
        ("", &[2; 3][..], "23"),
        ("without = 'poor'", &[4; 3], "123"),
        ("without = './lib/poor.toml'", &[4; 3], "123"),
        ("without = ['short']", &[2; 6], "23456"),
        ("use = false", &[4; 6], "123456"),
        ("script = false", &[2; 3], "123"),
        ("script = false\nuse = 'lib/poor.toml'", &[2; 3], "23"),
    ] {
        let child = format!("extends = 'parent.toml'\n{keys}");
        assert_eq!((&row(&folder, &child)[..], &*legal(&folder, &child)), (pits, moves), "{keys}");
    }
}

#[test]
fn a_part_may_use_parts_and_change_them() {
    let folder = with_parts(&[
        ("base", &format!("board = {{ pits = 3, seeds = 2 }}\n{NOT_FIRST}")),
        ("rich", &format!("use = 'base.toml'\nboard.seeds = 5\n{NOT_SECOND}")),
        ("twin", "use = ['base.toml', 'store-and-again']"),
    ]);
    let game = "extends = 'kalah'\nuse = ['rich.toml', 'twin.toml']";
    assert_eq!((row(&folder, game), legal(&folder, game)), (vec![5; 3], "13".to_owned()));
    let flat = load(&folder, game).unwrap().to_toml();
    assert_eq!(flat.matches("Not pit 1").count(), 1, "{flat}");
    assert_eq!(row(&folder, &format!("{game}\nwithout = 'base'")), [5; 6]);
}

#[test]
fn a_part_may_drop_a_key_that_the_game_lacks() {
    let folder = with_parts(&[("bare", "capture.facing = false")]);
    for (parent, captures) in [("kalah", 0), ("oware", 1)] {
        let variant = load(&folder, &format!("extends = '{parent}'\nuse = 'bare.toml'")).unwrap();
        assert_eq!(variant.capture_names().len(), captures);
    }
}

#[test]
fn parts_that_differ_on_a_key_are_both_named() {
    let folder = with_parts(&[
        ("two", "board.seeds = 2"),
        ("three", "\nboard.seeds = 3"),
        ("same", "board.seeds = ['2']"),
        ("judge", "use = ['two.toml', 'three.toml']\nboard.seeds = 7"),
        ("bare", "capture = false"),
    ]);
    let both = "extends = 'kalah'\nuse = ['two.toml', 'three.toml']";
    folder.write("parent.toml", "extends = 'kalah'\nuse = 'two.toml'");
    let child = "extends = 'parent.toml'\nuse = 'three.toml'";
    for game in [both, child] {
        let said = complaint(&folder, game);
        assert_has(&said, "the parts `two` and `three` set `board.seeds` to different values");
        assert_has(&said, "two.toml:3:");
        assert_has(&said, "three.toml:4:");
        assert_eq!(row(&folder, &format!("{game}\nboard.seeds = 5")), [5; 6]);
    }
    assert_eq!(row(&folder, &format!("{child}\nwithout = 'two'")), [3; 6]);
    assert_eq!(row(&folder, "extends = 'kalah'\nuse = ['two.toml', 'same.toml']"), [2; 6]);
    assert_eq!(row(&folder, "extends = 'kalah'\nuse = 'judge.toml'"), [7; 6]);
    for order in ["'bare.toml', 'facing-capture'", "'facing-capture', 'bare.toml'"] {
        let said = complaint(&folder, &format!("extends = 'kalah'\nuse = [{order}]"));
        assert_has(&said, "set `capture` to different values");
    }
}

#[test]
fn parts_that_define_one_hook_are_both_named() {
    let folder = with_parts(&[("a", NOT_FIRST), ("b", "script = 'b.rhai'")]);
    folder.write("b.rhai", "\n\n\nfn allow_move(game, move) { move.pit != 2 }");
    let game = "extends = 'kalah'\nuse = ['a.toml', 'b.toml']";
    let said = complaint(&folder, game);
    for words in ["`a` and `b` both define `allow_move`", "a.toml:2:", "b.rhai:4:", "inherited("] {
        assert_has(&said, words);
    }
    assert_eq!(legal(&folder, &format!("{game}\n{NOT_SECOND}")), "13456");
}

#[test]
fn each_mistake_is_explained_at_its_place() {
    let folder = with_parts(&[
        ("loop", "use = 'pool.toml'"),
        ("pool", "use = 'loop.toml'"),
        ("typo", "board.pitz = 3"),
        ("heir", "extends = 'kalah'"),
        ("mute", "script = false"),
    ]);
    folder.write("plain.toml", "board.pits = 3");
    folder.write("vague.toml", "[part]\ntested_on = 'kalah'");
    for (keys, words, place) in [
        ("use = 'facing-captur'", "did you mean `facing-capture`?", "game.toml:2:"),
        ("use = 'oware'", "write `extends = \"oware\"`", "game.toml:2:"),
        ("use = 'typo'", "write `./typo.toml`", "game.toml:2:"),
        ("use = 'gone.toml'", "cannot read", "game.toml:2:"),
        ("use = [3]", "must name parts", "game.toml:2:"),
        ("use = 'plain.toml'", "it has no `[part]`", "game.toml:2:"),
        ("use = 'vague.toml'", "`part.description` is missing", "vague.toml:1:"),
        ("use = 'loop.toml'", "`loop` uses itself", "pool.toml:3:"),
        ("use = 'typo.toml'", "did you mean `pits`?", "typo.toml:3:"),
        ("use = 'heir.toml'", "a part cannot have `extends`", "heir.toml:3:"),
        ("use = 'mute.toml'", "a part cannot have `script = false`", "mute.toml:3:"),
        ("without = 'six-rounds'", "no part `six-rounds` to drop", "game.toml:2:"),
        ("use = 'six-rounds'\nwithout = 'six-rounds'", "in both", "game.toml:3:"),
        ("option.a.choices.b.use = 'six-rounds'", "an option cannot change `use`", "game.toml:2:"),
    ] {
        let said = complaint(&folder, &format!("extends = 'kalah'\n{keys}"));
        assert_has(&said, words);
        assert_has(&said, place);
    }
    assert_has(&complaint(&folder, "extends = 'six-rounds'"), "is a part, not a game");
    let own_game = "part = { description = 'x', tested_on = 'game.toml' }";
    assert_has(&complaint(&folder, own_game), "`game` is a part, not a game");
    assert_has(&folder.run("new mine --from six-rounds").refused(), "is a part, not a game");
    assert_has(&folder.run("show kalah --set use=six-rounds").refused(), "cannot change `use`");
    let text = Variant::from_toml("text", "use = './typo.toml'").unwrap_err().to_string();
    assert_has(&text, "cannot name other files");
}

#[test]
fn there_is_a_limit_of_parts() {
    let folder = with_parts(&[("p33", "board.pits = 3")]);
    for number in 1..33 {
        let head = "part = { description = 'A link.', tested_on = 'kalah' }";
        folder.write(&format!("p{number}.toml"), format!("{head}\nuse = 'p{}.toml'", number + 1));
    }
    assert_eq!(row(&folder, "extends = 'kalah'\nuse = 'p2.toml'"), [4; 3]);
    assert_has(&complaint(&folder, "extends = 'kalah'\nuse = 'p1.toml'"), "the limit of 32");
}

#[test]
fn a_part_is_quoted_only_while_all_of_it_holds() {
    let folder = with_parts(&[("mine", &format!("board.seeds = 3\n{NOT_FIRST}"))]);
    for (keys, words) in [
        ("", "mine: The rule of mine."),
        ("board.seeds = 5", "mine, with a change to `board.seeds`."),
        (NOT_SECOND, "mine, with a change to `allow_move`."),
    ] {
        let game = load(&folder, &format!("extends = 'kalah'\nuse = 'mine.toml'\n{keys}"));
        assert_has(&game.unwrap().explain(), words);
    }
    let alone = folder.run("rules mine.toml").ok();
    for words in ["(a part)", "The rule of mine.", "board.seeds = 3", "allow_move: Not pit 1."] {
        assert_has(&alone, words);
    }
    assert_has(&sower("rules facing-capture").ok(), "capture.facing.count = 1");
    assert_has(&sower("list").ok(), "\n  facing-capture ");
}

#[test]
fn a_saved_game_and_a_flat_file_outlive_the_parts() {
    let folder = with_parts(&[("mine", &format!("board.pits = 3\n{NOT_FIRST}"))]);
    folder.write("game.toml", "use = ['mine.toml', 'store-and-again']\nboard.seeds = 2");
    folder.run_with("play game.toml --names A,B --save game.sower", "2\n").ok();
    folder.write("flat.toml", folder.run("rules game.toml --toml").ok());
    ["mine.toml", "game.toml"].iter().for_each(|name| fs::remove_file(folder.path(name)).unwrap());
    assert_eq!(folder.game("game.sower")["position"], "2,0,3/2,2,2 1,0 1");
    assert_eq!(folder.run("show flat.toml --moves 2 --json").json()["legal"], json!(["3"]));
}

#[test]
fn a_part_is_tested_with_the_game_that_uses_it_and_may_be_tested_on_it() {
    let folder = Folder::new();
    folder.write("game.toml", "extends = 'kalah'\nuse = 'lib/mine.toml'\nboard.pits = 3");
    let part = |legal: &str| {
        let head = "part = { description = 'Not pit 1.', tested_on = '../game.toml' }";
        format!("{head}\n{NOT_FIRST}\n[[test]]\nname = 'the start'\nexpect.legal = '{legal}'")
    };
    folder.write("lib/mine.toml", part("2 3"));
    assert_has(&folder.run("test --accept").ok(), "1 accepted");
    assert!(folder.path("lib/snapshots/mine__the_start.snap").exists());
    assert_has(&folder.run("test . lib").ok(), "1 passed");
    assert_has(&folder.run("check lib").ok(), "mine.toml: ok");
    folder.write("lib/mine.toml", part("1"));
    assert_has(&folder.run("test game.toml").failed(1), "expected `legal`");
}

#[test]
fn a_broken_part_in_another_folder_is_watched() {
    let folder = with_parts(&[("lib/mine", "board.pitz = 3")]);
    folder.write("game.toml", "extends = 'kalah'\nuse = 'lib/mine.toml'");
    let mut command = Command::new(SOWER);
    command.args(["test", "--watch"]).current_dir(folder.root());
    let mut watcher = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let (sender, counts) = mpsc::channel();
    let lines = BufReader::new(watcher.stdout.take().unwrap()).lines().map_while(Result::ok);
    std::thread::spawn(move || {
        lines.filter(|line| line.contains(" passed")).try_for_each(|line| sender.send(line))
    });
    let first = counts.recv_timeout(Duration::from_secs(30));
    // A file that a run has only just learnt of is stamped after that run, so save until it shows.
    let second = (0..60).find_map(|_| {
        folder.write("lib/mine.toml", folder.read("lib/mine.toml").replace("pitz", "pits"));
        counts.recv_timeout(Duration::from_millis(500)).ok().filter(|it| it.contains(" 0 failed"))
    });
    watcher.kill().unwrap();
    watcher.wait().unwrap();
    assert_eq!(first.unwrap(), "0 passed, 1 failed");
    assert!(second.is_some());
}

#[test]
fn an_empty_store_can_be_tried_out_before_it_is_refused() {
    for rules in
        ["extends = 'kalah'\nmove.must_capture = true", "extends = 'ayo'\nsow.endless = 'illegal'"]
    {
        let game = crate::rules::after(&format!("use = 'sow-from-store'\n{rules}"), "", "");
        assert_eq!(game.legal_moves().len(), 6, "{rules}");
    }
}
