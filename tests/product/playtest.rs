use serde_json::Value;

use crate::folder::{Folder, assert_has, sower};

const SMALL: &str = "kalah --set board.pits=3 --set board.seeds=2 --seed 1";

#[test]
fn a_report_opens_with_its_verdict() {
    let report = sower(&format!("playtest {SMALL} --games 300 --players random,random")).ok();
    insta::assert_snapshot!(report);
}

#[test]
fn one_pairing_as_json() {
    let report = sower(&format!("playtest {SMALL} --games 30 --players hard,random --json")).json();
    let count = |value: &Value| value.as_u64().unwrap();
    assert_eq!(count(&report["wins"][0]) + count(&report["wins"][1]) + count(&report["draws"]), 30);
    assert_eq!((count(&report["games"]), count(&report["wins"][1])), (30, 0));
    assert!(report["mean_moves"].as_f64().unwrap() > 3.0);
}

#[test]
fn each_warnings_command_shows_its_example() {
    for (game, kind, shown) in [
        ("kalah --set board.pits=3 --set board.seeds=2", "forced-win", "Player 1 wins"),
        (
            "ayo --set board.pits=2 --set board.seeds=3 --set capture=false",
            "endless-move",
            "would never end",
        ),
        ("en-gehe --set end.max_moves=160 --nodes 1", "move-limit", "limit of moves"),
    ] {
        let report = sower(&format!("playtest {game} --games 4 --seed 1 --json")).json();
        let warning = report["warnings"]
            .as_array()
            .unwrap()
            .iter()
            .find(|warning| warning["kind"] == kind)
            .expect(kind);
        assert_has(
            &sower(&warning["command"].as_str().unwrap()["sower ".len()..]).ok().replace('\n', " "),
            shown,
        );
    }
}

#[test]
fn a_sweep_is_ranked_and_goes_on_past_an_invalid_combination() {
    let table = sower("playtest kalah --set board.pits=2 --vary board.seeds=0..2 --vary ending --games 40 --seed 1 --csv").ok();
    let rows: Vec<Vec<&str>> = table.lines().map(|line| line.split(',').collect()).collect();
    assert_eq!(
        (rows.len(), &rows[0][..4]),
        (7, &["variant", "board.seeds", "ending", "games"][..])
    );
    let unfairness: Vec<f64> =
        rows[1..5].iter().map(|row| (row[4].parse::<f64>().unwrap() - 0.5).abs()).collect();
    assert!(unfairness.is_sorted_by(|one, other| *one <= other + 1e-9), "{table}");
    assert_has(rows[6].last().unwrap(), "no seeds");
}

#[test]
fn names_stay_text_in_a_page_and_a_spreadsheet() {
    let folder = Folder::new();
    folder.write(
        "=cmd.toml",
        "name = '<script>alert(1)</script>'\nextends = 'kalah'\nboard.pits = 2",
    );
    assert_has(
        &folder
            .run("playtest =cmd.toml --games 40 --players random,random --csv --html page.html")
            .ok(),
        "\n'=cmd.toml,",
    );
    let page = folder.read("page.html");
    assert!(
        page.contains("&lt;script&gt;")
            && page.contains("<svg")
            && !page.contains("<script")
            && !page.contains("http")
    );
}

#[test]
fn a_comparison_in_which_nothing_can_be_played_fails() {
    let printed = sower("playtest kalah oware --players easy,easy,easy --games 1").failed(1);
    assert_has(&printed, "Oware has 2 players, but `--players` gives 3");
}

#[test]
fn a_sweep_of_a_few_games_names_no_fairest() {
    let report = sower("playtest oware --vary board.seeds=3..4 --games 3 --nodes 20 --seed 1").ok();
    let report = report.split_whitespace().collect::<Vec<_>>().join(" ");
    assert_has(&report, "cannot tell which is fairest between skilled players. `--games 2100`");
    assert!(!report.contains("scores"), "{report}");
}

#[test]
fn a_match_says_when_its_games_are_repeats() {
    let command = "match kalah hard hard --position '1,0,0,0,0,0/1,0,0,0,0,0 23,23 1' --opening 0";
    assert_has(&sower(command).ok(), "Only 2 of the games differed");
    assert_eq!(sower(&format!("{command} --json")).json()["distinct"], 2);
}

#[test]
fn a_rule_fires_only_where_it_has_its_effect_and_in_any_phase() {
    let warnings = |keys: &str| {
        let folder = Folder::new();
        folder.write("mine.toml", format!("extends = 'kalah'\nboard.pits = 3\n{keys}"));
        folder.run("check mine.toml").errors
    };
    assert_has(&warnings("turn.max_moves = 1"), "`turn.again` never fired");
    assert_has(&warnings("phase.a = { moves = 9, end.target = 500 }"), "`end.target` never");
}
