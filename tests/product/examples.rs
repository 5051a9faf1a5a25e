//! `examples`, `test --add`, `diff` and `show --why`.

use serde_json::{Value, json};

use crate::folder::{Folder, assert_has, sower};

fn words(list: &Value) -> String {
    Vec::from_iter(list.as_array().unwrap().iter().map(|it| it.as_str().unwrap())).join(" ")
}

#[test]
fn each_example_is_reachable_and_shows_its_rule() {
    let examples = sower("examples oware --json").json();
    assert_eq!(examples, sower("examples oware --json").json());
    let mut rules = Vec::new();
    for example in examples.as_array().unwrap() {
        let (lead, moves) = (words(&example["lead"]), words(&example["moves"]));
        let reached = sower(&format!("show oware --moves '{lead}' --json")).json();
        assert_eq!(reached["position"], example["position"]);
        let show = format!("show oware --position {} --moves '{moves}'", example["position"]);
        let rule = example["rule"].as_str().unwrap();
        let sign = match rule {
            "move.from" => "is not yours",
            "move.min_seeds" => "is empty",
            "move.feed" => "must feed",
            "capture.two-or-three" => "(two-or-three)",
            "capture.two-or-three.grand_slam" => "grand slam",
            "end.majority" => "over=majority",
            "end.repetition" => "over=repetition",
            "turn.stuck" => "over=stuck",
            _ => panic!("{rule}"),
        };
        assert_has(&sower(&format!("{show} --each --why")).ok().replace('\n', " "), sign);
        rules.push(rule);
    }
    assert_eq!(rules.len(), 8);
}

#[test]
fn a_rule_that_no_game_sets_off_is_named() {
    let never =
        "examples kalah --set board.pits=2 --set board.seeds=1 --set capture.facing.count=9";
    let examples = sower(&format!("{never} --json")).json();
    let facing = examples.as_array().unwrap().iter().find(|it| it["rule"] == "capture.facing");
    assert_eq!([&facing.unwrap()["position"], &facing.unwrap()["moves"]], [&Value::Null; 2]);
    assert_has(&sower(never).ok().replace('\n', " "), "sets off `capture.facing`");
}

#[test]
fn a_repetition_is_found_far_from_the_start() {
    let examples = sower("examples nsolo --json").json();
    let example = examples.as_array().unwrap().iter().find(|it| it["rule"] == "end.repetition");
    let moves = ["lead", "moves"].map(|key| words(&example.unwrap()[key])).join(" ");
    assert_has(&sower(&format!("show nsolo --moves '{moves}' --each")).ok(), "over=repetition");
}

#[test]
fn an_ending_is_left_out_only_if_the_rules_exclude_it() {
    let has_stuck = |settings: &str| {
        let small = "kalah --set board.pits=2 --set board.seeds=1 --set turn.stuck=end";
        sower(&format!("examples {small} {settings} --json")).ok().contains("turn.stuck")
    };
    let few_seeds = "--set end.empty_row=false --set end.seeds_at_most=1";
    assert!(!has_stuck("") && has_stuck(few_seeds));
    assert!(!has_stuck(&format!("{few_seeds} --set move.from=any")));
    assert!(has_stuck("--set move.only.all.count=0-99"));
    let opening = "--set phase.opening.moves=1 --set phase.opening.move.only.first.pits=1";
    assert!(!has_stuck(opening));
    let loses = |pit| format!("--set end.empty_row=false --set 'end.lose_if.no_pit={{{pit}}}'");
    assert!(!has_stuck(&loses("side=\"own\",count=1")) && has_stuck(&loses("count=1")));
    let bare = format!("{} {opening}", loses("side=\"own\",count=1"));
    assert!(
        !has_stuck(&bare) && has_stuck(&format!("{bare} --set phase.opening.end.lose_if=false"))
    );
    let other_row = "--set move.from=any --set move.only.other.side=enemy";
    assert!(!has_stuck(other_row) && has_stuck(&format!("{other_row} {few_seeds}")));
    let opening = "--set move.opening=1 --set turn.stuck=pass";
    assert!(
        !has_stuck(opening) && has_stuck(&format!("{opening} --set board.seeds=[[0,1],[1,1]]"))
    );
}

#[test]
fn a_repetition_is_left_out_only_if_it_cannot_happen() {
    let repeats = |game: &str| {
        let small = "--set board.pits=2 --set board.seeds=2 --set end.majority=false";
        sower(&format!("examples {game} {small} --json")).ok().contains("end.repetition")
    };
    let stated = |game: &str| repeats(&format!("{game} --set end.repetition=3"));
    assert!(!stated("voleur") && stated("voleur --set capture.theft.count=2"));
    assert!(!stated("kalah --set capture.facing.optional=true"));
    // Each move takes a seed as it lifts them, which only trying every game shows.
    assert!(stated("sokusowo") && !repeats("sokusowo"));
}

#[test]
fn a_repetition_is_found_where_no_seed_leaves_the_board() {
    let examples = sower("examples hus --json").json();
    let example = examples.as_array().unwrap().iter().find(|it| it["rule"] == "end.repetition");
    let moves = ["lead", "moves"].map(|key| words(&example.unwrap()[key])).join(" ");
    assert_has(&sower(&format!("show hus --moves '{moves}'")).ok(), "epetition");
}

#[test]
fn players_who_copy_each_other_come_round_again() {
    let examples = sower("examples andada --json").json();
    let example = examples.as_array().unwrap().iter().find(|it| it["rule"] == "end.repetition");
    let (position, moves) = (&example.unwrap()["position"], words(&example.unwrap()["moves"]));
    let show = format!("show andada --position {position} --moves '{moves}' --each");
    assert_has(&sower(&show).ok(), "over=repetition");
}

#[test]
fn a_rule_that_no_game_reaches_is_shown_from_a_position_that_is_set_up() {
    let examples = sower("examples sat-gol --json").json();
    let set_up =
        Vec::from_iter(examples.as_array().unwrap().iter().filter(|it| it["set_up"] == true));
    let [example] = set_up[..] else { panic!("{examples}") };
    assert_eq!([&example["rule"], &example["lead"]], [&json!("end.seeds_at_most"), &Value::Null]);
    let position = example["position"].as_str().unwrap();
    let counts = position.split(' ').take(2).flat_map(|it| it.split(','));
    assert_eq!(counts.map(|it| it.parse::<u32>().unwrap()).sum::<u32>(), 28);
    let show =
        format!("show sat-gol --position '{position}' --moves '{}'", words(&example["moves"]));
    assert_has(&sower(&format!("{show} --each")).ok(), "over=few-seeds");
    for page in ["examples sat-gol", "rules sat-gol --examples"] {
        assert_eq!(sower(page).ok().matches("This position is set up").count(), 1);
    }

    let folder = Folder::new();
    folder.write("mine.toml", "extends = 'sat-gol'\n");
    assert_has(&folder.run("test mine.toml --add --accept").ok(), "a position that is set up");
    assert_has(&folder.read("mine.toml"), "name = \"end seeds_at_most, set up\"");
    assert_has(&folder.run("test --coverage").ok(), "every rule is set off");
}

#[test]
fn an_example_is_drawn_under_its_sentence() {
    let page = sower("rules kalah --examples").ok();
    let places = ["- facing:", "capture.facing", "(facing)", "Between moves"];
    assert!(places.map(|text| page.find(text).expect(text)).is_sorted(), "{page}");
}

#[test]
fn added_tests_pass_and_leave_the_file_as_it_was() {
    let folder = Folder::new();
    let written = "# Mine\r\nextends   = 'kalah' # for now\r\n\r\n[board]\r\npits = 4";
    folder.write("mine.toml", written);
    assert_has(&folder.run("test mine.toml --coverage").out, "untested capture.facing");
    assert_has(&folder.run("test mine.toml --add --accept").ok(), "a test of capture.facing");
    let extended = folder.read("mine.toml");
    assert!(extended.starts_with(written) && !extended.replace("\r\n", "").contains('\n'));
    assert_has(&folder.run("test --coverage").ok(), "every rule is set off");
    assert_has(&folder.run("test mine.toml --add").ok(), "needs no new test");
    assert_eq!(folder.read("mine.toml"), extended);

    let changed = extended.replacen("[board]", "capture.facing.take = 'facing'\r\n[board]", 1);
    folder.write("mine.toml", changed);
    assert_has(&folder.run("test").failed(1), "`^` marks what differs");
}

#[test]
fn a_move_is_saved_as_a_test_from_play() {
    let folder = Folder::new();
    folder.write("mine.toml", "extends = 'kalah'\n");
    assert_has(&folder.run_with("play mine.toml", "3\nt\nquit\n").ok(), "Added the test");
    assert_has(&folder.read("mine.toml"), "expect.position = \"4,4,0,5,5,5/4,4,4,4,4,4 1,0 1\"");
    assert_has(&folder.run("test --accept").ok(), "1 accepted");
    assert_has(&folder.run_with("play kalah", "3\nt\nquit\n").ok(), "needs a rule file");
}

#[test]
fn a_diff_gives_the_words_and_the_shortest_game() {
    let diff = sower("diff kalah kalah-empty-capture --json").json();
    assert_eq!((&diff["differs"], diff["moves"].as_array().unwrap().len()), (&json!(true), 3));
    let show = |id| sower(&format!("show {id} --moves '{}' --json", words(&diff["moves"]))).json();
    assert_ne!(show("kalah")["scores"], show("kalah-empty-capture")["scores"]);
    let page = sower("diff oware --option grand-slam=illegal").ok();
    assert_has(&page, "B: capture.two-or-three.grand_slam = \"illegal\"");
    assert_has(&page, "It refuses");
    assert_has(&sower("diff kalah").failed(2), "give a second variant");
}

#[test]
fn no_difference_comes_with_how_far_it_looked() {
    let tiny = "diff kalah --set-a board.pits=2 --set board.pits=2 --set end.target=99";
    assert_has(&sower(tiny).ok(), "every game was tried");
    let dealt =
        sower(&format!("{tiny} --set-a board.random_start=true --set board.random_start=true"));
    assert_has(&dealt.ok(), "may still part");
    assert_has(&sower("diff kalah kalah").ok(), "in every game of up to");
}

#[test]
fn a_record_tells_which_options_fit_it() {
    let folder = Folder::new();
    folder.write("slam.pgn", "[Variant \"oware\"]\n\nC f B e A d D b E b F f *\n");
    let page = folder.run("diff slam.pgn").ok();
    assert_has(&page, "fits  no-capture");
    assert_has(&page, "no    illegal");
}

#[test]
fn show_says_why() {
    let why = sower("show kalah --moves 3 --why --json").json();
    assert_eq!(why["refused"][0], json!({"move": "3", "reason": "pit 3 is empty"}));
    let over = sower("show kalah --position '0,0,0,0,0,1/1,2,0,0,0,0 20,24 1' --moves 6 --why");
    assert_has(&over.ok(), "Player 1's pits were all empty.");
}
