use std::sync::Arc;
use std::time::Duration;

use super::estimate::{Estimate, Ratio};
use super::finding::Finding;
use super::plan::{Plan, Playtest};
use super::tally::Results;
use super::{charts, comparison, openings};
use crate::game::{Game, Variant};
use crate::players::Seat;
use crate::search::{Level, Limits};

fn plan(games: u64) -> Plan {
    Plan {
        games: Some(games),
        duration: Duration::ZERO,
        seed: 1,
        threads: 2,
        limits: Limits::new().nodes(60),
        seats: None,
        bots: |_, _, _| unreachable!("no bot is seated"),
        interrupt: Arc::default(),
        progress: Arc::default(),
    }
}

fn at_random(games: u64) -> Plan {
    Plan { seats: Some(vec![Seat::computer(Level::Random); 2]), ..plan(games) }
}

fn variant(text: &str) -> Variant {
    Variant::from_toml("test", text).unwrap()
}

fn kinds(playtest: &Playtest) -> Vec<&'static str> {
    playtest.findings("test").iter().filter_map(|finding| finding.warning).collect()
}

fn verdict(playtest: &Playtest) -> String {
    let findings = playtest.findings("test").into_iter();
    findings.map(|Finding { message, .. }| message + "\n").collect()
}

#[track_caller]
fn assert_says(playtest: &Playtest, words: &str) {
    assert!(verdict(playtest).contains(words), "{}", verdict(playtest));
}

/// Player 1 won `wins` of `games`, all distinct, and lost the rest.
fn results(wins: u64, games: u64) -> Results {
    Results { games, trials: games, wins: vec![wins, games - wins] }
}

/// Under random play: the chances that each player wins, and the expected moves and choices.
fn enumerate(game: &mut Game) -> [f64; 4] {
    if let Some(outcome) = game.outcome() {
        return [
            f64::from(outcome.winner() == Some(0)),
            f64::from(outcome.winner() == Some(1)),
            0.0,
            0.0,
        ];
    }
    let moves = game.legal_moves();
    let mut sums = [0.0, 0.0, 1.0, moves.len() as f64];
    for name in &moves {
        game.play(name).unwrap();
        let below = enumerate(game);
        game.undo();
        sums.iter_mut().zip(below).for_each(|(sum, part)| *sum += part / moves.len() as f64);
    }
    sums
}

#[test]
fn intervals_cover_the_exact_figures_about_19_times_in_20() {
    let (mut intervals, mut covering) = (0, 0);
    for rules in [
        "extends = 'kalah'\nboard = { pits = 3, seeds = 1 }",
        "extends = 'cmsc201'\nboard = { pits = 2, seeds = 1 }",
    ] {
        let variant = variant(rules);
        let [first, second, moves, choices] = enumerate(&mut variant.start().unwrap());
        for seed in 0..100 {
            let tally = Plan { seed, threads: 1, ..at_random(150) }.run(&variant).unwrap().main;
            let wins = |seat: usize| tally.results.share(tally.results.wins[seat]);
            for (estimate, exact) in [
                (wins(0), first),
                (wins(1), second),
                (tally.mean(tally.length), moves),
                (tally.mean(tally.choices), choices / moves),
            ] {
                intervals += 1;
                covering += u32::from(
                    estimate
                        .is_some_and(|estimate| (estimate.low..=estimate.high).contains(&exact)),
                );
            }
        }
    }
    assert!(
        (0.92..0.98).contains(&(f64::from(covering) / f64::from(intervals))),
        "{covering} of {intervals}"
    );
}

#[test]
fn intervals_match_worked_examples() {
    assert_eq!(results(8, 10).points(0).unwrap().as_percent(), "80% (49-94%)");
    assert_eq!(results(399, 400).points(0).unwrap().as_percent(), "99.8% (98.6-100.0%)");
    assert_eq!(Estimate { value: 4.2, low: 4.17, high: 4.23 }.as_number(), "4.2");
    let mut mean = Ratio::default();
    [2, 4, 4, 4, 5, 5, 7, 9].into_iter().for_each(|value| mean.add(value, 1));
    assert_eq!(mean.estimate(8).unwrap().as_number(), "5.0 (3.2 to 6.8)");
}

#[test]
fn threads_do_not_change_the_figures() {
    let variant = variant("extends = 'ayo'\nboard.pits = 2");
    let [one, three] = [1, 3].map(|threads| Plan { threads, ..plan(40) }.run(&variant).unwrap());
    assert_eq!(
        (one.random, one.main, one.ladder, one.perfect),
        (three.random, three.main, three.ladder, three.perfect)
    );
}

#[test]
fn skilled_games_differ_and_skill_shows() {
    let playtest =
        plan(100).run(&variant("extends = 'kalah'\nboard = { pits = 5, seeds = 3 }")).unwrap();
    assert!(playtest.main.distinct() > 80);
    assert_says(&playtest, "Skill matters");
    assert!(!kinds(&playtest).contains(&"never-fired"));
}

#[test]
fn a_forced_first_player_win_is_named() {
    let playtest =
        plan(10).run(&variant("extends = 'kalah'\nboard = { pits = 3, seeds = 2 }")).unwrap();
    assert!(verdict(&playtest).starts_with("Under perfect play, player 1 wins by 4."));
    assert!(kinds(&playtest).contains(&"forced-win"));
}

#[test]
fn a_dead_rule_and_a_dead_hook_are_named() {
    let rules = "extends = 'kalah'\ncapture.huge = { when = 'landing', count = 60 }\nscript_text = 'fn allow_move(game, move) { true }'";
    let playtest = at_random(20).run(&variant(rules)).unwrap();
    assert_says(&playtest, "`capture.huge` never fired in 20 games.\n`allow_move` never fired");
    assert!(kinds(&at_random(3).run(&variant(rules)).unwrap()).is_empty());
}

#[test]
fn an_endless_relay_is_named_with_an_example() {
    let variant =
        variant("board = { pits = 2, seeds = 3 }\nsow.relay = 'landing'\nturn.stuck = 'pass'");
    let playtest = at_random(20).run(&variant).unwrap();
    assert!(kinds(&playtest).contains(&"endless-move"), "{:?}", kinds(&playtest));
    let (_, (position, name)) = playtest.main.first_endless.unwrap();
    let mut is_endless = false;
    variant
        .start_from(&position)
        .unwrap()
        .play_watched(&name, |event| is_endless |= event == crate::Event::Endless)
        .unwrap();
    assert!(is_endless);
}

#[test]
fn caps_repetition_and_games_without_choices_are_named() {
    let warned = |rules: &str| kinds(&at_random(5).run(&variant(rules)).unwrap());
    assert_eq!(
        warned("board = { pits = 1, seeds = 1 }\nturn.stuck = 'pass'"),
        ["repetition", "forced-moves"]
    );
    assert_eq!(
        warned("board = { pits = 6, seeds = 4 }\nend.max_moves = 1"),
        ["move-limit", "one-move-game"]
    );
}

#[test]
fn the_real_first_turn_wins_are_found() {
    for (id, has_one) in [("avalanche", true), ("congkak", true), ("kalah", false)] {
        let variant = Variant::load(id).unwrap();
        let win = at_random(1).run(&variant).unwrap().first_turn_win;
        assert_eq!(win.is_some(), has_one, "{id}");
        let mut game = variant.start().unwrap();
        for name in win.iter().flat_map(|win| &win.moves) {
            assert_eq!(game.to_move(), Some(0));
            game.play(name).unwrap();
        }
        assert_eq!(
            2 * game.scores()[0] > variant.rules().board.total_seeds() as i32,
            has_one,
            "{id}"
        );
    }
}

#[test]
fn a_random_opening_keeps_its_extra_move() {
    let plan = Plan { seats: Some(vec![Seat::computer(Level::Hard); 2]), ..plan(900) };
    let playtest = Plan { limits: Limits::new(), ..plan }.run(&Variant::load("kalah").unwrap());
    let playtest = playtest.unwrap();
    assert_says(&playtest, "opening with 3 ");
    assert!(playtest.main.by_opening["3"].points(0).unwrap().low > 0.75);
}

#[test]
fn the_players_are_as_strong_however_long_the_run_and_weaker_where_moves_are_slow() {
    let nodes = |id: &str, games: Option<u64>| {
        let plan = Plan { games, limits: Limits::new(), ..at_random(1) };
        plan.run(&Variant::load(id).unwrap()).unwrap().nodes.unwrap()
    };
    assert_eq!((nodes("kalah", None), nodes("kalah", Some(1))), (1_000, 1_000));
    assert_eq!(nodes("o-an-quan", None), nodes("o-an-quan", Some(1)));
    assert!(nodes("dongjintian", None) < 1_000);
}

#[test]
fn a_varied_opening_never_chooses_a_proven_loss_over_a_small_deficit() {
    let sudden = variant(
        "extends = 'kalah'\nscript_text = 'fn after_move(game, move) { \
         if move.pit == 2 && game.score(game.enemy) > 1 { game.win(game.enemy); } }'",
    );
    let plan = Plan { seats: Some(vec![Seat::computer(Level::Hard); 2]), ..plan(100) };
    let lengths = plan.run(&sudden).unwrap().main.lengths;
    // Player 2's first move, the third at the latest, is random and may lose.
    assert_eq!(lengths.range(4..=9).count(), 0, "{lengths:?}");
}

#[test]
fn a_first_turn_win_is_squared_with_the_skilled_results() {
    let playtest = plan(100).run(&Variant::load("avalanche").unwrap()).unwrap();
    assert!(verdict(&playtest).starts_with("Player 1 can win the game in the first turn"));
    assert_says(&playtest, "not told that win, and can miss it");
}

#[test]
fn a_solitaire_is_not_judged_by_repeats_of_one_game() {
    let playtest = plan(400).run(&Variant::load("tchuka-ruma").unwrap()).unwrap();
    assert_says(&playtest, "The only way to force a win is to open with 3.");
    assert!(!verdict(&playtest).contains("100") && !verdict(&playtest).contains("skilled player,"));
    let results = &playtest.main.results;
    assert!(results.trials < Results::ENOUGH && 2 * results.wins[0] < results.games);
}

#[test]
fn a_few_games_give_no_verdict_and_no_chart() {
    let playtest = plan(20).run(&variant("extends = 'kalah'\nboard.seeds = 8")).unwrap();
    let report = charts::report(&playtest, "test");
    assert!(report.charts.is_empty());
    assert_eq!(
        verdict(&playtest),
        "Too few games were played to tell whether the game is fair or whether skill matters. \
         `--games 600` would settle it.\n"
    );
}

#[test]
fn an_opening_is_best_only_if_it_surely_beats_each_other() {
    let claim = |wins: &[u64]| {
        let names: Vec<String> = (1..=wins.len()).map(|pit| pit.to_string()).collect();
        let all: Vec<Results> = wins.iter().map(|&wins| results(wins, 200)).collect();
        let of = |name: &String| all.get(name.parse::<usize>().unwrap() - 1);
        openings::measured(&names, of).unwrap_or_default()
    };
    assert!(claim(&[60, 150, 70, 80]).starts_with("opening with 2 is best"));
    assert!(claim(&[60, 150, 70, 146]).contains("2 (75%) or 4 (73%), which are too close"));
    assert!(
        claim(&[140, 150, 70, 146]).contains("stands out as best, but player 1 does worse with 3,")
    );
    // Alone, this pair would differ. As the extremes of six, they may by chance.
    assert!(!claim(&[88, 112]).is_empty() && claim(&[88, 112, 100, 100, 100, 100]).is_empty());
}

#[test]
fn a_variant_is_the_fairest_only_if_each_other_is_surely_less_fair() {
    let contenders = |all: &[Results]| comparison::contenders(&all.iter().collect::<Vec<_>>());
    assert_eq!(contenders(&[results(700, 1_000), results(510, 1_000)]), [1]);
    assert_eq!(contenders(&[results(470, 1_000), results(510, 1_000), results(0, 50)]), [0, 1]);
    assert_eq!(contenders(&[results(20, 20), results(500, 1_000)]), [0, 1]);
}

#[test]
fn no_chart_has_a_lone_row_or_one_that_is_always_so() {
    for id in ["kalah", "ayo", "tchuka-ruma"] {
        let playtest = plan(60).run(&Variant::load(id).unwrap()).unwrap();
        let charts = charts::report(&playtest, id).charts;
        assert!(charts.len() > 1);
        for chart in charts {
            assert_ne!(chart.rows.len(), 1, "{}", chart.title);
            for (label, cells) in &chart.rows {
                assert!(cells.iter().any(|cell| cell.text() != "all"), "{id}: {label}");
            }
        }
    }
}
