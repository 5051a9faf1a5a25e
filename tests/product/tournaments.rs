//! `sower tournament`, saved contests, players' own limits, and bots that stay.

use serde_json::{Value, json};

use crate::folder::{Folder, assert_has, sower};

/// Stays, plays its first legal move, and notes its start and each ending in `log`.
const STAYING_BOT: &str = "import json, sys
log = open('log', 'a')
print('\"started\"', file=log)
for line in sys.stdin:
    game = json.loads(line)
    if game['over']:
        print(line.strip(), file=log)
    else:
        print(json.dumps({'move': game['legal'][0], 'stay': True}), flush=True)
";

fn objects(lines: &str) -> Vec<Value> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn column(objects: &Value, key: &str) -> Value {
    objects.as_array().unwrap().iter().map(|object| object[key].clone()).collect()
}

#[test]
fn a_tournament_is_its_matches_on_any_number_of_threads() {
    let on = |threads: u8| {
        let players = "level-1 hard:depth=4 level-3";
        sower(&format!("tournament kalah {players} --games 20 --seed 1 --json --threads {threads}"))
            .json()
    };
    let report = on(1);
    assert_eq!(report, on(3));
    assert_eq!(report["games"], 60);
    let standings = &report["standings"];
    assert_eq!(column(standings, "player"), json!(["hard:depth=4", "level-3", "level-1"]));
    assert!(standings[0]["elo_interval"][0].as_f64() > standings[2]["elo_interval"][1].as_f64());

    let single = sower("match kalah level-1 level-3 --games 20 --seed 1 --json").json();
    assert_eq!(standings[2]["against"][1], single["score"]);
}

#[test]
fn each_level_beats_the_one_two_below() {
    for (a, b) in [(3, 1), (4, 2), (5, 3), (6, 4)] {
        let report = sower(&format!("match kalah level-{a} level-{b} --games 30 --seed 1 --json"));
        assert!(report.json()["score"].as_f64().unwrap() > 0.6, "level-{a}");
    }
}

#[test]
fn every_game_is_saved_in_order_with_its_names_and_result() {
    let folder = Folder::new();
    let command = "tournament oware easy easy exec:true --games 2 --seed 1 --save all.sower";
    let report = folder.run(&format!("{command} --json")).json();
    assert_eq!(column(&report["forfeits"], "game"), json!([2, 3, 5, 6]));
    assert_eq!(report["standings"][2]["player"], "exec:true");

    let games = objects(&folder.run("replay all.sower --json").ok());
    assert_eq!(games.len(), 6);
    assert_eq!(games[0]["names"], json!(["easy", "easy (2)"]));
    assert_eq!(games[0]["over"], true);
    assert_eq!(games[4]["names"], json!(["exec:true", "easy"]));
    assert_eq!(games[4]["result"], "0-1");
    let opening = |game: &Value| game["moves"].as_array().unwrap()[..4].to_vec();
    assert!(games.iter().all(|game| opening(game) == opening(&games[0])));

    let saved = folder.read("all.sower");
    assert_has(&folder.run(command).refused(), "`--force` replaces it");
    folder.run("match oware easy exec:./no-such-bot --save all.sower --force").refused();
    assert_eq!(folder.read("all.sower"), saved);
    folder.run("match oware easy easy --games 1 --save all.sower --force").ok();
    assert_eq!(folder.game("all.sower")["tags"]["Round"], "1");
    assert_has(&folder.run("match oware easy easy --save no/where").refused(), "cannot write");
}

#[test]
fn two_share_a_game_for_three_and_whoever_forfeits_loses() {
    let folder = Folder::new();
    let game = "kalah --set board.players=3 --set capture=false";
    let command = format!("tournament {game} exec:true easy --games 6 --seed 1 --save all --json");
    let standings = &folder.run(&command).json()["standings"];
    assert_eq!(column(standings, "score"), json!([1.0, 0.0]));
    assert!(standings[0]["elo_interval"][1].is_f64());
    let games = objects(&folder.run("replay all --json").ok());
    assert_eq!(games[0]["names"], json!(["exec:true", "easy", "exec:true"]));
    assert_eq!(games[0]["result"], "0-1-0");
}

#[test]
fn a_tournament_that_cannot_be_played_is_refused() {
    assert_has(&sower("tournament kalah easy").failed(2), "two players or more");
    assert_has(&sower("tournament kalah easy human").failed(2), "between programs");
    assert_has(&sower("tournament kalah easy hard:deep=2").failed(2), "`deep=2` is not a limit");
}

#[test]
fn a_players_own_limits_replace_the_shared_ones_and_are_saved() {
    let play = |players: &str| sower(&format!("match oware {players} --games 6 --seed 1 --json"));
    let shallow = play("hard level-1 --depth 1").json();
    assert_eq!(play("hard:depth=1 level-1 --nodes 99999").json(), shallow);

    let folder = Folder::new();
    folder.run_with("play oware --players hard:time=9s,depth=2,human --save game", "Ada\n");
    folder.run_with("play --resume game", "");
    assert_eq!(folder.game("game")["tags"]["Seat1"], "hard:time=9s:depth=2");
}

#[test]
fn a_bot_that_stays_is_started_once_and_told_every_ending() {
    let folder = Folder::new();
    folder.write("bot.py", STAYING_BOT);
    let players = "'exec:start=20s:python3 bot.py' random easy";
    let command = format!("tournament kalah {players} --games 2 --threads 1 --seed 1 --json");
    let report = folder.run(&command).json();
    assert_eq!(report["forfeits"], json!([]));
    let log = objects(&folder.read("log"));
    assert_eq!(column(&json!(log[1..]), "you"), json!([1, 1, 2, 2]));
    let wins = log[1..].iter().filter(|end| end["winner"] == end["you"]).count();
    let standings = report["standings"].as_array().unwrap();
    let own = standings.iter().find(|it| it["player"].as_str().unwrap().starts_with("exec"));
    assert_eq!(own.unwrap()["wins"], wins);

    folder.run("play kalah --players random --players 'exec:python3 bot.py'").ok();
    assert_eq!(objects(&folder.read("log"))[6]["you"], 2);
}

#[test]
fn an_answer_with_no_move_is_a_forfeit() {
    let folder = Folder::new();
    folder.write("bot.sh", "read line; echo '{\"stay\": true}'");
    let report = folder.run("match kalah 'exec:sh bot.sh' easy --games 1").ok();
    assert_has(&report, "`move` must be the name of a move");
}

#[test]
fn a_bot_is_shown_reserves_claims_and_move_ids() {
    assert_eq!(sower("show bao --json").json()["reserves"], json!([22, 22]));
    let row = "9,9,9,9,9,9,9,9,9";
    let position = format!("'0,9,0,9,9,9,9,9,9/{row} 9,9 2 claimed=3:2'");
    let shown = sower(&format!("show togyzkumalak --position {position} --json")).json();
    assert_eq!(shown["claims"][0], json!([null, null, 2, null, null, null, null, null, null]));
    assert_eq!(shown["owners"][1][0], 2);
    assert_eq!(shown["legal_ids"], json!((9..18).collect::<Vec<_>>()));
    assert_eq!(["hand", "round"].map(|key| shown[key].as_u64()), [Some(0), Some(1)]);
    assert_eq!(shown.get("phase"), Some(&Value::Null));
}
