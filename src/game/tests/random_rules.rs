//! Rule files drawn at random from the whole language.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::play_checked;
use crate::engine::assert_every_route_agrees;
use crate::game::Variant;
use crate::rules::schema::key_paths;
use crate::search::Limits;

const COUNTS: &str =
    "1 | 2 | 4 | [2, 3] | 'even' | 'odd' | '2+' | '1-3' | 'occupied' | 'empty' | 'any'";
const PITS: &str = "1 | [1, 2] | 'last' | 'middle' | 'inner' | 'outer' | [-2, 1]";
const TARGETS: &str =
    "'pit' | 'facing' | ['pit', 'facing'] | 'behind' | ['next', 'previous'] | 'nothing'";
const WEIGHTS: &str = "0 | -10000 | 10000";

/// Each key, the chance in 100 that a file sets it, and its values.
const KEYS: &[(&str, u32, &str)] = &[
    ("board.pits", 100, "1 | 2 | 3 | 4 | 6 | 9 | 20"),
    ("board.seeds", 100, "1 | 2 | 3 | 4 | 7 | 40 | [[3], [5]]"),
    ("board.players", 15, "1 | 3 | 5 | 8"),
    ("board.rows", 20, "1 | 3 | 4 | 5 | 6"),
    ("board.empty", 6, PITS),
    ("board.random_start", 10, "true"),
    ("board.reserve", 3, "2"),
    ("board.owned", 6, "'left-half' | [1, 4]"),
    ("board.neutral", 6, PITS),
    ("board.stones", 8, PITS),
    ("board.stone_worth", 2, "1 | 300"),
    ("board.marked", 3, PITS),
    ("board.labels", 30, "'from-zero' | 'from-one' | 'with-stores' | 'letters'"),
    ("board.shared", 8, "true"),
    ("board.style", 8, "'asterisks'"),
    ("move.from", 15, "'any'"),
    ("move.min_seeds", 15, "0 | 2 | 3"),
    ("move.opening", 8, PITS),
    ("move.must_capture", 10, "true"),
    ("move.feed", 15, "'reach' | 'leave-seeds'"),
    ("move.cannot_feed", 3, "'any-move'"),
    ("move.answers", 2, "['go', 'stop']"),
    ("move.words", 4, "'pass'"),
    ("move.memory", 2, "'scratch'"),
    ("sow.direction", 40, "'clockwise' | 'either' | 'outward' | ['cw', 'either']"),
    ("sow.path", 15, "'own' | 'board' | 'script' | [1] | [2, 1, 3]"),
    ("sow.stores", 40, "'own' | 'all'"),
    ("sow.origin", 30, "'skipped' | 'keeps-first'"),
    ("sow.relay", 60, "'landing' | 'next-pit'"),
    ("sow.relay_side", 6, "'own' | 'enemy'"),
    ("sow.reverse", 8, "true"),
    ("sow.max_laps", 12, "1 | 2 | 30"),
    ("sow.endless", 8, "'illegal'"),
    ("claim.seeds", 6, "'scored'"),
    ("turn.again", 15, "'own-store' | 'any-store'"),
    ("turn.max_moves", 6, "1 | 2"),
    ("turn.stuck", 50, "'pass' | 'lose' | 'end'"),
    ("turn.pie_rule", 12, "true"),
    ("end.goal", 12, "'outlast' | 'empty-row'"),
    ("end.misere", 10, "true"),
    ("end.majority", 12, "true"),
    ("end.target", 8, "1 | 10"),
    ("end.empty_row", 25, "true"),
    ("end.seeds_at_most", 20, "0 | 3 | 500"),
    (
        "end.leftovers",
        30,
        "'nobody' | 'claimant' | 'mover' | 'capturer' | 'last-capturer' | 'starter' | 'empty-row'",
    ),
    ("end.repetition", 10, "3 | 'never'"),
    ("end.max_moves", 100, "1 | 7 | 60"),
    ("rounds.refill", 25, "'closing' | 'territory' | 'script'"),
    ("rounds.fill_from", 2, "'last'"),
    ("rounds.min_pits", 2, "2 | 200"),
    ("rounds.max_rounds", 0, "1 | 3"),
    ("evaluation.score", 3, WEIGHTS),
    ("evaluation.claimed_seeds", 1, WEIGHTS),
    ("evaluation.claimed_pits", 1, WEIGHTS),
    ("evaluation.own_seeds", 3, WEIGHTS),
    ("evaluation.mobility", 3, WEIGHTS),
    ("evaluation.at_risk", 2, WEIGHTS),
    ("evaluation.large_pits", 2, WEIGHTS),
    ("evaluation.safe_moves", 2, WEIGHTS),
    ("evaluation.safe_seeds", 2, WEIGHTS),
    ("evaluation.next_round", 1, WEIGHTS),
    (
        "capture.NAME.when",
        100,
        "'landing' | 'landing' | 'drop' | 'passing' | 'beyond-gap' | 'after-sowing'",
    ),
    ("capture.NAME.count", 80, COUNTS),
    ("capture.NAME.side", 40, "'own' | 'enemy'"),
    ("capture.NAME.pits", 8, PITS),
    ("capture.NAME.claimed_by", 6, "'mover' | 'enemy'"),
    ("capture.NAME.facing", 12, COUNTS),
    ("capture.NAME.behind", 3, COUNTS),
    ("capture.NAME.only_if", 4, "'is_odd_pit'"),
    ("capture.NAME.take", 35, TARGETS),
    ("capture.NAME.at_most", 10, "1 | 2"),
    ("capture.NAME.chain", 15, "'backward' | 'forward' | 'over-gaps'"),
    ("capture.NAME.chain_in_row", 3, "true"),
    ("capture.NAME.grand_slam", 10, "'no-capture' | 'illegal'"),
    ("capture.NAME.to", 20, "'owner' | 'enemy'"),
    ("capture.NAME.claim", 20, TARGETS),
    ("capture.NAME.then", 30, "'continue' | 'move-again' | 'resow' | 'win' | 'lose'"),
];

/// Hooks that never fail, and between them use most of what a script can do.
const HOOKS: &[&str] = &[
    "fn setup(game) { if game.round > 1 && game.seeds(1) == 0 && !game.is_closed(1) { game.pay(game.mover, 1, 2) } }",
    "fn before_turn(game) { if game.reserve(game.mover) > 0 && !game.is_closed(1) { game.transfer(reserve_of(game.mover), 1, 1) } }",
    "fn rank_move(game, move) { move.try_out().laps % 2 }",
    "fn allow_move(game, move) { game.seeds(move.pit) != 5 }",
    "fn before_move(game, move) { if game.seeds(move.pit) == 3 { game.lift(move.pit); while move.hand > 0 { game.drop(move.pit) } game.land() } }",
    "fn before_lap(game, move, pit) { game.mark(pit, !game.is_marked(pit)) }",
    "fn before_drop(game, move, pit) { if game.seeds(pit) == 6 { game.drop(score_of(game.enemy)); game.skip() } }",
    "fn after_lap(game, move) { if game.seeds(move.landing) == 2 && move.laps < 3 { game.ask([1, move.landing]) } }
     fn after_answer(game, move) { game.capture(move.answer, 1); if move.answer == 1 { game.stop() } }",
    "fn after_move(game, move) { if move.captured == 2 { game.claim(move.origin, 0); game.give_turn(1) } }",
];

fn rule_file(random: &mut Rng) -> String {
    let mut lines: Vec<String> = Vec::new();
    let captures = &["one", "two"][..random.usize(..=2)];
    for &(key, chance, values) in KEYS {
        let keys = if key.contains("NAME") {
            captures.iter().map(|name| key.replace("NAME", name)).collect()
        } else {
            vec![key.to_owned()]
        };
        for key in keys {
            // A match with no limit of rounds may never end.
            let limits_a_match =
                key == "rounds.max_rounds" && lines.iter().any(|line| line.starts_with("rounds."));
            if limits_a_match || random.u32(..100) < chance {
                lines.push(format!(
                    "{key} = {}",
                    random.choice(values.split(" | ").collect::<Vec<_>>()).unwrap()
                ));
            }
        }
    }
    if random.u32(..4) == 0 {
        let hooks: Vec<&str> = HOOKS.iter().copied().filter(|_| random.u32(..3) == 0).collect();
        let condition = "fn is_odd_pit(game, move, pit) { pit % 2 == 1 }";
        lines.push(format!("script_text = '''{}\n{condition}'''", hooks.join("\n")));
    }
    lines.join("\n")
}

#[test]
fn the_generator_knows_every_rule_key() {
    let known: BTreeSet<&str> = KEYS.iter().map(|(key, ..)| *key).collect();
    let holds_rules = |path: &&String| {
        path.contains('.')
            && !["about", "text", "option", "test"].iter().any(|table| path.starts_with(table))
    };
    assert_eq!(
        key_paths().iter().filter(holds_rules).map(String::as_str).collect::<BTreeSet<_>>(),
        known
    );
}

#[test]
fn any_rule_file_is_refused_with_a_reason_or_plays_to_its_end() {
    let files: u64 = std::env::var("RULE_FILES").map_or(2_500, |files| files.parse().unwrap());
    let mut played = 0;
    for seed in 0..files {
        let text = rule_file(&mut Rng::with_seed(seed));
        let outcome = std::panic::catch_unwind(|| match Variant::from_toml("random", &text) {
            Err(error) => {
                assert!(error.to_string().contains("--> "), "no place is named in: {error}");
                0
            }
            Ok(variant) => {
                assert!(variant.explain().contains("Sowing"));
                assert_every_route_agrees(&variant, 1);
                let mut game = play_checked(&variant, seed, 5_000);
                assert!(game.outcome().is_some());
                while game.undo() && game.moves().len() > 2 {}
                assert_eq!(
                    game.analyze(&Limits::new().depth(2).nodes(50)).unwrap().moves.len(),
                    game.legal_moves().len()
                );
                1
            }
        });
        played += outcome.unwrap_or_else(|_| panic!("seed {seed} gave these rules:\n{text}"));
    }
    assert!(played > files / 8, "only {played} files could be played");
}

/// These are the games whose quiet moves are made from a table.
#[test]
fn random_games_of_one_lap_are_the_same_by_every_route() {
    let rules_out_the_table = |line: &str| {
        let keys =
            ["relay", "reverse", "rounds.", "claim", "only_if", "players", "stone", "neutral"];
        keys.iter().any(|key| line.contains(key))
    };
    let mut compared = 0;
    for seed in 0..2_500 {
        let file = rule_file(&mut Rng::with_seed(seed));
        let keys = file.split("script_text").next().unwrap().lines();
        let lines = keys.filter(|line| !rules_out_the_table(line)).map(|line| {
            line.split_once(".when")
                .map_or(line.to_owned(), |(name, _)| format!("{name}.when = 'landing'"))
        });
        let text = lines.collect::<Vec<_>>().join("\n");
        if let Ok(variant) = Variant::from_toml(&format!("seed-{seed}"), &text) {
            assert_every_route_agrees(&variant, 2);
            compared += 1;
        }
    }
    assert!(compared > 400, "only {compared} files could be played");
}
