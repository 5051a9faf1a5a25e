//! `solve` and `analyze` against plain minimax and published values, and the levels' strength.

use sower::{Computer, Game, Level, Limits, Overrides, Variant};

use crate::minimax::{Tree, Worth};

fn variant(id: &str, settings: &[&str]) -> Variant {
    let overrides = settings.iter().fold(Overrides::new(), |all, setting| all.set(setting));
    Variant::load_with(id, &overrides).unwrap_or_else(|error| panic!("{id}: {error}"))
}

/// Calls `visit` with each position from the end of a random game, as far back as minimax can see.
fn for_each_ending(variant: &Variant, seed: u64, mut visit: impl FnMut(&Game, &Tree, &str)) {
    let Ok(mut game) = variant.start_seeded(seed) else { return };
    let mut random = Computer::new(Level::Random, Limits::new(), seed);
    while let Some(name) = random.choose(&game).unwrap() {
        game.play(&name).unwrap();
    }
    while game.undo() {
        let Some(tree) = Tree::of(&mut game) else { break };
        let context = format!("after {:?} in\n{}", game.moves(), variant.to_toml());
        visit(&game, &tree, &context);
    }
}

fn agrees_with_minimax(id: &str, settings: &[&str]) {
    compare_endings(&variant(id, settings));
}

/// With room enough, every value must be found.
fn compare_endings(variant: &Variant) {
    let mut compared = 0;
    for seed in 0..6 {
        for_each_ending(variant, seed, |game, tree, context| {
            let limits = Limits::new().nodes(50_000_000).threads(1 + seed as usize % 2);
            let (solution, analysis) =
                (game.solve_all(&limits).unwrap(), game.analyze(&limits).unwrap());
            tree.check_solution(&solution, context);
            tree.check_analysis(&analysis, context);
            assert!(solution.value.exact().is_some() && !solution.line.is_empty(), "{context}");
            assert!(
                solution.moves.iter().all(|solved| solved.value.exact().is_some()),
                "{context}"
            );
            assert!(analysis.moves.iter().all(|ranked| ranked.is_exact), "{context}");
            let chosen = Computer::new(Level::Hard, limits, 0).choose(game).unwrap().unwrap();
            assert_eq!(tree.after(&chosen).worth, tree.worth, "{chosen} is not best, {context}");
            compared += 1;
        });
    }
    assert!(compared >= 6, "{}: only {compared} positions were small enough", variant.id());
}

/// Each row is a choice of keys, and the chance in 100 that one of them is taken.
const KINDS_OF_RULE: &[(u32, &[&str])] = &[
    (100, &["board.pits = 2", "board.pits = 3"]),
    (100, &["board.seeds = 1", "board.seeds = 2", "board.seeds = 3"]),
    (25, &["board.players = 1", "board.players = 3", "board.rows = 4", "board.stones = 1"]),
    (
        15,
        &[
            "move.from = 'any'",
            "move.feed = 'reach'",
            "move.must_capture = true",
            "move.opening = 1",
        ],
    ),
    (60, &["sow.stores = 'own'\nturn.again = 'own-store'", "sow.stores = 'all'"]),
    (
        30,
        &[
            "sow.relay = 'landing'\nsow.max_laps = 5",
            "sow.direction = 'either'",
            "sow.origin = 'skipped'",
        ],
    ),
    (
        80,
        &[
            "capture.a = { when = 'landing', count = [2, 3], chain = 'backward' }",
            "capture.a = { when = 'landing', count = 1, take = ['pit', 'facing'] }",
            "capture.a = { when = 'drop', count = 3, to = 'owner' }",
            "capture.a = { when = 'landing', count = 3, take = 'nothing', claim = 'pit' }",
        ],
    ),
    (
        25,
        &[
            "capture.b = { when = 'landing', count = 4, then = 'win' }",
            "capture.b = { when = 'landing', count = 2, then = 'win' }",
            "capture.b = { when = 'landing', count = 2, then = 'lose' }",
        ],
    ),
    (
        40,
        &[
            "turn.stuck = 'lose'",
            "turn.stuck = 'pass'",
            "turn.pie_rule = true",
            "turn.max_moves = 2",
        ],
    ),
    (
        50,
        &[
            "end.goal = 'outlast'",
            "end.goal = 'empty-row'",
            "end.majority = true",
            "end.target = 3",
            "end.leftovers = 'nobody'",
            "end.leftovers = 'mover'",
            "end.leftovers = 'starter'",
            "rounds = { refill = 'closing', max_rounds = 2 }",
        ],
    ),
    (25, &["end.misere = true"]),
    (
        25,
        &[
            "end.empty_row = true",
            "end.seeds_at_most = 2",
            "end.repetition = 3",
            "end.may_repeat = 'empty-row'",
        ],
    ),
    (50, &["end.max_moves = 6", "end.max_moves = 11"]),
    (
        20,
        &[
            "script_text = 'fn after_move(game, move) { if game.seeds(1) == 3 { game.win(1); } }'",
            "script_text = 'fn after_move(game, move) { if game.seeds(2) == 2 { game.draw(); } }'",
            "script_text = 'fn after_move(game, move) { game.pay(game.mover, score_of(game.enemy), move.pit); }'",
            "script_text = 'fn after_lap(game, move) { if move.landing == 1 { game.ask([1, 2]); } } \
            fn after_answer(game, move) { game.capture(move.answer, 1); game.stop(); }'",
        ],
    ),
];

#[test]
fn whatever_the_rules_and_the_limit_nothing_false_is_claimed() {
    let (mut exact, mut open, mut outright) = (0, 0, 0);
    for seed in 0..400 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut text = String::new();
        for &(chance, choices) in KINDS_OF_RULE {
            if random.u32(..100) < chance {
                text = text + choices[random.usize(..choices.len())] + "\n";
            }
        }
        let Ok(variant) = Variant::from_toml("random", &text) else { continue };
        for_each_ending(&variant, seed, |game, tree, context| {
            let some = |random: &mut fastrand::Rng, bits| 1 << random.u32(..bits);
            let (nodes, depth) = (some(&mut random, 12), random.u32(1..8));
            for limits in [
                Limits::new().nodes(random.u64(..40)),
                Limits::new().nodes(random.u64(nodes..2 * nodes)),
                Limits::new().nodes(20_000).memory(some(&mut random, 16) as usize),
                Limits::new().depth(depth),
            ] {
                let context = format!("{limits:?} {context}");
                let solution = game.solve_all(&limits).unwrap();
                tree.check_solution(&solution, &context);
                tree.check_analysis(&game.analyze(&limits).unwrap(), &context);
                *if solution.value.exact().is_some() { &mut exact } else { &mut open } += 1;
                outright += u32::from(solution.value.is_outright);
            }
        });
    }
    assert!(exact > 1000 && open > 500 && outright > 500, "{exact} {open} {outright}");
}

#[test]
fn the_line_of_an_exact_value_reaches_it() {
    let variant = variant("oware", &["end.max_moves=12"]);
    let mut game = variant.start_from("3,3,1,2,1,0/2,0,0,1,1,0 15,15 1").unwrap();
    let analysis = game.analyze(&Limits::new().nodes(300_000)).unwrap();
    assert_eq!((analysis.moves[0].value, analysis.moves[0].is_exact), (6, true));
    analysis.line.iter().for_each(|name| game.play(name).unwrap());
    assert_eq!((game.to_move(), game.scores()[0] - game.scores()[1]), (None, 6));
}

#[test]
fn an_open_bound_is_not_closed_by_the_seed_total() {
    let text = r#"
        board = { players = 1, pits = 4, seeds = 1 }
        sow = { relay = "landing", max_laps = 3 }
        capture.two = { when = "landing", count = 2, then = "win" }
        end = { empty_row = true, max_moves = 9 }
        move.answers = ["go", "take"]
        script_text = """
        fn after_lap(game, move) {
            if game.seeds(move.landing) == 2 && move.laps < 3 {
                game.lift(move.landing);
                game.ask(["go", "take"]);
            }
        }
        fn after_answer(game, move) {
            game.sow_from(move.landing, if move.answer == "go" { "ccw" } else { "cw" });
        }""""#;
    let mut game = Variant::from_toml("solitaire", text).unwrap().start().unwrap();
    ["3", "take", "go"].iter().for_each(|name| game.play(name).unwrap());
    let tree = Tree::of(&mut game).unwrap();
    assert_eq!(tree.after("3").worth, Worth::Win);
    for nodes in 0..250 {
        let solution = game.solve_all(&Limits::new().nodes(nodes)).unwrap();
        tree.check_solution(&solution, &format!("{nodes} nodes"));
    }
}

#[test]
fn only_a_result_on_score_has_a_margin() {
    let stuck_loses = "turn.stuck=lose end.empty_row=false";
    for (settings, verdict) in [
        (stuck_loses.to_owned(), "Ada wins the game."),
        (format!("{stuck_loses} rounds.refill=closing"), "Ada wins the game."),
        ("capture.facing.then=win".to_owned(), "Ada wins the game."),
        ("end.goal=outlast".to_owned(), "Ada wins the game."),
        ("end.majority=false".to_owned(), "Ada wins the game by 2."),
        ("board.players=1 capture=false".to_owned(), "Ada scores 9."),
    ] {
        let settings: Vec<&str> =
            settings.split(' ').chain(["board.pits=3", "board.seeds=3"]).collect();
        let game = variant("kalah", &settings).start().unwrap();
        let solution = game.solve_all(&Limits::new()).unwrap();
        let said = solution.verdict(&game, "Ada");
        assert!(said.ends_with(verdict), "{settings:?}: {said}");
        let is_outright = verdict.ends_with("game.");
        assert_eq!(solution.to_json(true)["moves"][0]["outright"], is_outright);
        let analysis = game.analyze(&Limits::new().nodes(1_000_000)).unwrap();
        assert_eq!(analysis.moves[0].remark(&game), if is_outright { "wins" } else { "exact" });
    }
}

#[test]
fn the_longest_lines_fit_an_ordinary_thread() {
    let on_a_thread = |work: fn()| {
        std::thread::Builder::new().stack_size(2 << 20).spawn(work).unwrap().join().unwrap();
    };
    // One forced move after another, in the widest storage.
    on_a_thread(|| {
        let text = "board = { pits = 1, seeds = 1 }
            move = { words = 'go', min_seeds = 2 }
            end.repetition = 'never'
            script_text = 'fn before_move(game, move) { game.pay(1, score_of(1), 0); game.stop(); }'";
        let game = Variant::from_toml("long", text).unwrap().start().unwrap();
        assert_eq!(game.solve_all(&Limits::new()).unwrap().value.exact(), None);
        assert_eq!(game.analyze(&Limits::new().depth(1000)).unwrap().depth, 250);
        assert_eq!(game.perft(9000).unwrap(), 1);
    });
    // The direct solver, on a game of a few hundred moves.
    on_a_thread(|| {
        let text = "board = { pits = 40, seeds = 1 }\nsow.stores = 'own'\nturn.stuck = 'pass'";
        let variant = Variant::from_toml("wide", text).unwrap();
        let row = format!("3{}", ",0".repeat(39));
        let game = variant.start_from(&format!("{row}/{row} 37,37 1")).unwrap();
        assert!(game.solve(&Limits::new().nodes(100_000)).unwrap().nodes > 0);
    });
}

const SMALL: [&str; 2] = ["board.pits=3", "board.seeds=2"];

#[test]
fn games_that_cannot_repeat() {
    for id in ["kalah", "kalah-empty-capture", "mangala", "avalanche", "sungka", "cmsc201"] {
        agrees_with_minimax(id, &SMALL);
    }
    agrees_with_minimax("kalah", &[]);
    agrees_with_minimax("kalah", &["board.pits=9", "board.seeds=1"]);
    agrees_with_minimax("kalah", &["board.pits=8", "board.seeds=1", "end.empty_row=false"]);
}

#[test]
fn games_that_can_repeat() {
    for id in ["oware", "ayoayo", "bohnenspiel"] {
        agrees_with_minimax(id, &["board.pits=2", "board.seeds=2"]);
    }
}

#[test]
fn misere_and_the_pie_rule() {
    agrees_with_minimax("kalah", &[SMALL[0], SMALL[1], "end.misere=true"]);
    agrees_with_minimax("kalah", &["board.pits=2", SMALL[1], "turn.pie_rule=true"]);
}

#[test]
fn three_players() {
    agrees_with_minimax(
        "kalah",
        &["board.pits=2", SMALL[1], "board.players=3", "capture.facing=false"],
    );
}

#[test]
fn scripts_rounds_and_other_goals() {
    let scripted = "extends = 'kalah'
        script_text = 'fn allow_move(game, move) { move.pit != 2 }'
        board = { pits = 4, seeds = 2 }";
    compare_endings(&Variant::from_toml("scripted", scripted).unwrap());
    agrees_with_minimax("congkak", &["board.pits=2", SMALL[1], "rounds.max_rounds=1"]);
    agrees_with_minimax("kalah", &[SMALL[0], SMALL[1], "end.goal='empty-row'"]);
}

/// The values that girving/kalah (with the empty capture) and LifesLight/CMancala compute.
#[test]
fn published_kalah_values() {
    for (pits, seeds, usual, with_empty_capture) in
        [(2, 4, -10, -12), (3, 6, -8, -10), (4, 3, 6, 8), (4, 4, 2, 2), (6, 2, 6, 10)]
    {
        let size = [format!("board.pits={pits}"), format!("board.seeds={seeds}")];
        for (id, value, threads) in
            [("kalah", usual, 2), ("kalah-empty-capture", with_empty_capture, 1)]
        {
            let game = variant(id, &[&size[0], &size[1]]).start().unwrap();
            let solution = game.solve(&Limits::new().threads(threads).memory(1 << 20)).unwrap();
            assert_eq!(solution.value.exact(), Some(value), "{id}({pits},{seeds})");
        }
    }
}

#[test]
fn a_limit_leaves_bounds_that_hold_the_value() {
    let game = variant("kalah", &[]).start().unwrap();
    let bounds = game.solve(&Limits::new().nodes(200_000)).unwrap().value;
    assert!(bounds.exact().is_none() && (bounds.lower..=bounds.upper).contains(&8), "{bounds:?}");
}

#[test]
fn each_level_beats_the_one_below() {
    let levels = [Level::Random, Level::Easy, Level::Medium, Level::Hard];
    for id in ["kalah", "oware"] {
        for (pair, games) in levels.windows(2).zip([100, 30, 10]) {
            let mut lead = 0;
            for seed in 0..games {
                let (mut game, stronger) = (variant(id, &[]).start().unwrap(), seed as usize % 2);
                let mut players = [0, 1].map(|seat| {
                    let level = pair[usize::from(seat == stronger)];
                    Computer::new(level, Limits::new().nodes(10_000), seed)
                });
                while let Some(seat) = game.to_move() {
                    game.play(&players[seat].choose(&game).unwrap().unwrap()).unwrap();
                }
                let winner = game.outcome().unwrap().winner();
                lead += winner.map_or(0, |winner| if winner == stronger { 1 } else { -1 });
            }
            assert!(lead > games as i32 / 10, "{id}: {pair:?} differ by {lead} in {games} games");
        }
    }
}

/// Under a time limit a player keeps its table, which must not mislead it on later moves.
#[test]
fn one_player_keeps_a_proven_value_through_a_whole_game() {
    for id in ["oware", "ayoayo", "kalah"] {
        let variant = variant(id, &["board.pits=2", "board.seeds=3", "end.majority=true"]);
        for seed in 0..6 {
            let mut game = variant.start().unwrap();
            let ample = Limits::new().time(std::time::Duration::from_secs(60));
            let mut players =
                [Level::Hard, Level::Random].map(|level| Computer::new(level, ample.clone(), seed));
            while let Some(mover) = game.to_move() {
                let solution = game.solve_all(&Limits::new()).unwrap();
                let name = players[mover].choose(&game).unwrap().unwrap();
                let chosen = solution.moves.iter().find(|solved| solved.name == name).unwrap();
                assert!(
                    mover == 1 || chosen.value == solution.value,
                    "{id}: {:?} {name}",
                    game.moves()
                );
                game.play(&name).unwrap();
            }
        }
    }
}

#[test]
fn a_cycle_of_two_moves_is_not_taken_for_the_same_from_either_end() {
    let text = "board = { layout = \"7 . 1 .\\n2 6 4 .\\n8 3 5 .\", seeds = 2 }
        sow.stores = 'own'
        move.from = 'any'
        capture.a = { when = 'lift', count = [1, 3, 5], take = ['previous', 'facing'], at_most = 1 }
        capture.b.when = 'passing'
        capture.c = { when = 'landing', at = 'origin' }
        phase.a = { starts_when.no_pit.in_play = 'even', move.kind = 'pick', end.target = 6 }";
    let game = crate::rules::after(text, "", "3 2");
    assert_eq!(game.solve(&Limits::new()).unwrap().value.exact(), Some(-1));
}
