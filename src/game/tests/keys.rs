//! Every rule key with values to try, for the sweep and the random rule files.

use std::collections::BTreeSet;

use crate::rules::schema::key_paths;

const COUNTS: &str =
    "1 | 2 | 4 | [2, 3] | 'even' | 'odd' | '2+' | '1-3' | 'occupied' | 'empty' | 'any'";
const PITS: &str = "1 | [1, 2] | 'last' | 'middle' | 'inner' | 'outer' | [-2, 1]";
const TARGETS: &str = "'pit' | 'facing' | ['pit', 'facing'] | 'behind' | ['next', 'previous'] | ['origin', 'landing'] | ['column', 'outer', 'nearest'] | 'nothing'";
const WEIGHTS: &str = "0 | -10000 | 10000";

/// Each key, the chance in 100 that a file sets it, and its values.
pub const KEYS: &[(&str, u32, &str)] = &[
    ("board.pits", 100, "1 | 2 | 3 | 4 | 6 | 9 | 20"),
    ("board.seeds", 100, "1 | 2 | 3 | 4 | 7 | 40 | [[3], [5]]"),
    ("board.players", 15, "1 | 3 | 5 | 8"),
    ("board.rows", 20, "1 | 3 | 4 | 5 | 6"),
    ("board.shape", 8, "'rows' | 'ring' | 'ring'"),
    ("board.layout", 6, r#"". 4 .\n1 2 3" | "8 7 6\n1 . 5\n2 3 4" | "6 5 . 4\n1 . 2 3""#),
    ("board.sides", 6, "true | false"),
    ("board.facing", 3, "[1, 2] | [[1, 3], [2, 4]]"),
    ("board.empty", 6, PITS),
    ("board.random_start", 10, "true"),
    ("board.reserve", 3, "2 | [3, 0]"),
    ("board.score", 3, "2 | [0, 3]"),
    (
        "board.owned",
        6,
        "'left-half' | [1, 4] | [3, 4] | [1, 3, 6, 8] | [5, 6, 7, 8] | [[1], [2]] | [[1, 2, 3], [2]] | [[1], [2], [3]]",
    ),
    ("board.neutral", 6, PITS),
    ("board.stones", 8, PITS),
    ("board.stone_worth", 2, "1 | 300"),
    ("board.marked", 3, PITS),
    ("board.labels", 30, "'numbers' | 'from-zero' | 'from-one' | 'with-stores' | 'letters'"),
    ("board.shared", 8, "true"),
    ("board.style", 8, "'grid' | 'asterisks'"),
    ("move.from", 15, "'own' | 'any'"),
    ("move.min_seeds", 15, "0 | 2 | 3"),
    ("move.opening", 8, PITS),
    ("move.kind", 3, "'sow' | 'place' | 'enter' | 'pick'"),
    (
        "move.only",
        4,
        "{ rule = { lands_in = { count = '0-3' } } } | { rule.would_capture = false }",
    ),
    ("move.forbid", 4, "{ rule = { count = 1, last_move = 'landing' } } | { rule = 2 }"),
    ("move.last_resort", 5, "{ rule = 1 }"),
    ("move.prefer", 4, "{ rule.score = 'even' }"),
    ("move.forced", 4, "'first' | 'last' | 'fullest' | 'next'"),
    ("move.sow_whole_store", 3, "true"),
    ("move.must_capture", 10, "true"),
    ("move.feed", 15, "'none' | 'reach' | 'leave-seeds' | 'leave-move'"),
    ("move.cannot_feed", 3, "'stuck' | 'any-move'"),
    ("move.answers", 2, "['go', 'stop']"),
    ("move.words", 4, "'pass'"),
    ("move.memory", 2, "'scratch'"),
    (
        "sow.direction",
        40,
        "'counterclockwise' | 'clockwise' | 'either' | 'outward' | ['cw', 'either']",
    ),
    (
        "sow.path",
        15,
        "'own' | 'board' | 'script' | [1] | [2, 1, 3] | [4, 3, 2, 1] | [1, 5, 2, 6, 3, 7, 4, 8] \
         | [[1, 2, 3], [4, 2, 1]] | { ccw = [1, 2, 3, 4], cw = [2, 1, 3, 4] }",
    ),
    ("sow.stores", 40, "'none' | 'own' | 'all'"),
    ("sow.origin", 30, "'sown' | 'skipped' | 'keeps-first'"),
    ("sow.relay", 60, "'none' | 'landing' | 'landing' | 'next-pit'"),
    ("sow.relay_side", 6, "'either' | 'own' | 'enemy'"),
    ("sow.reverse", 8, "true"),
    ("sow.relay_if", 3, "{ lap = 'even' }"),
    ("sow.may_stop_if", 3, "{ side = 'own' }"),
    ("sow.reverse_if", 3, "'even'"),
    ("sow.may_reverse_if", 4, "{ would_capture = true }"),
    ("sow.keep_direction", 2, "'own' | 'same' | 'opposite'"),
    ("sow.skip_if", 5, "{ count = 2, hand = '2+' } | { side = 'own', count = 1 } | 'any'"),
    ("sow.per_pit", 4, "[2, 1] | 'all'"),
    ("sow.mark", 1, "'chosen' | 'lifted'"),
    ("sow.max_laps", 12, "1 | 2 | 30"),
    ("sow.endless", 8, "'stop' | 'illegal'"),
    ("claim.seeds", 6, "'stay' | 'scored'"),
    ("turn.again", 15, "'never' | 'own-store' | 'any-store' | 'always'"),
    ("turn.again_if", 3, "{ captured = '1+' }"),
    ("turn.max_moves", 6, "1 | 2"),
    ("turn.stuck", 50, "'pass' | 'lose' | 'end'"),
    ("turn.pie_rule", 12, "true"),
    ("end.goal", 12, "'most-seeds' | 'outlast' | 'empty-row'"),
    ("end.misere", 10, "true"),
    ("end.majority", 12, "true | false"),
    ("end.target", 8, "1 | 10"),
    ("end.empty_row", 25, "true | true | false"),
    ("end.seeds_at_most", 20, "0 | 3 | 500"),
    (
        "end.leftovers",
        30,
        "'owner' | 'nobody' | 'claimant' | 'mover' | 'capturer' | 'last-capturer' | 'starter' | 'empty-row' | 'enemy' | 'split'",
    ),
    ("end.leftovers_on.majority", 1, "'owner' | 'enemy'"),
    ("end.leftovers_on.target", 1, "'split'"),
    ("end.leftovers_on.empty_row", 1, "'mover'"),
    ("end.leftovers_on.few_seeds", 1, "'capturer'"),
    ("end.leftovers_on.stuck", 2, "'starter' | 'split'"),
    ("end.leftovers_on.all_stuck", 1, "'mover'"),
    ("end.leftovers_on.repetition", 3, "'mover' | 'nobody'"),
    ("end.leftovers_on.move_limit", 3, "'enemy' | 'split'"),
    ("end.leftovers_on.condition", 1, "'split'"),
    ("end.over_if", 3, "{ no_pit = '2+' }"),
    ("end.lose_if", 3, "{ no_pit = { side = 'own', count = 'occupied' } }"),
    ("phase.NAME.moves", 3, "2"),
    ("phase.NAME.turns", 3, "1"),
    ("phase.NAME.until", 2, "{ captured = '1+' }"),
    ("phase.NAME.starts_when", 3, "{ in_play = '0-5' }"),
    ("phase.NAME.each_player", 1, "true"),
    ("phase.NAME.in_rounds", 1, "2"),
    ("phase.NAME.move", 3, "{ min_seeds = 2 } | { kind = 'place' }"),
    (
        "phase.NAME.sow",
        4,
        "{ direction = 'clockwise', stores = 'all' } | { relay = 'next-pit', per_pit = 2 }",
    ),
    ("phase.NAME.capture", 4, "false | { new = { when = 'drop', count = 2 } }"),
    ("phase.NAME.turn", 2, "{ stuck = 'lose' }"),
    ("phase.NAME.end", 2, "{ seeds_at_most = 3 }"),
    ("end.repetition", 10, "3 | 'never'"),
    ("end.may_repeat", 5, "'empty-row'"),
    ("end.max_moves", 100, "1 | 7 | 60"),
    ("rounds.refill", 25, "'closing' | 'open' | 'even' | 'territory' | 'fresh' | 'script'"),
    ("rounds.starter", 2, "'winner' | 'loser' | 'last-mover' | 'first-player'"),
    ("rounds.remainder", 1, "'score' | 'board'"),
    ("rounds.mark_remainder", 1, "[1, 2]"),
    ("rounds.winner_matches", 1, "'pits' | 'seeds' | 'facing' | 'remainder'"),
    ("rounds.drop_out", 1, "true"),
    ("rounds.tally", 1, "'wins' | 'wins-in-a-row' | 'margins' | 'seeds'"),
    ("rounds.play_to", 1, "2 | 30"),
    ("rounds.fill_from", 2, "'first' | 'last' | 'ends' | 'chosen'"),
    ("rounds.min_pits", 2, "2 | 200"),
    ("rounds.max_rounds", 0, "1 | 3"),
    ("value.NAME.symbol", 3, "'o' | '[{value}]'"),
    ("value.NAME.meaning", 1, "'token'"),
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
        "'landing' | 'landing' | 'drop' | 'passing' | 'beyond-gap' | 'after-sowing' | 'lift' | 'before-sowing'",
    ),
    ("capture.NAME.count", 80, COUNTS),
    ("capture.NAME.side", 40, "'either' | 'own' | 'enemy'"),
    ("capture.NAME.pits", 8, PITS),
    ("capture.NAME.claimed_by", 6, "'nobody' | 'mover' | 'enemy' | 'anyone' | 'anyone-or-nobody'"),
    ("capture.NAME.at", 2, "'next' | 'facing'"),
    ("capture.NAME.marked", 1, "false"),
    ("capture.NAME.sown", 2, "true"),
    ("capture.NAME.taken", 1, "false"),
    ("capture.NAME.last_move", 1, "'origin'"),
    ("capture.NAME.matches", 1, "'next'"),
    ("capture.NAME.next", 1, "{ next = 'occupied' }"),
    ("capture.NAME.previous", 1, "'odd'"),
    ("capture.NAME.origin", 1, "{ pits = 1 }"),
    ("capture.NAME.landing", 1, "{ side = 'own' }"),
    ("capture.NAME.lands_in", 0, "1"),
    ("capture.NAME.would_capture", 0, "true"),
    ("capture.NAME.some_pit", 1, "3"),
    ("capture.NAME.no_pit", 1, "3"),
    ("capture.NAME.lap", 1, "'odd'"),
    ("capture.NAME.lap_seeds", 1, "'2+'"),
    ("capture.NAME.hand", 1, "0"),
    ("capture.NAME.direction", 1, "'counterclockwise'"),
    ("capture.NAME.reached_enemy", 1, "true"),
    ("capture.NAME.captured", 1, "0"),
    ("capture.NAME.score", 1, "'0-2'"),
    ("capture.NAME.enemy_score", 1, "'0-2'"),
    ("capture.NAME.claims", 1, "0"),
    ("capture.NAME.in_play", 1, "'6+'"),
    ("capture.NAME.round", 1, "1"),
    ("capture.NAME.any", 1, "[2, { side = 'own' }]"),
    ("capture.NAME.unless", 1, "3"),
    ("capture.NAME.chain_if", 1, "'0-3'"),
    ("capture.NAME.chain_length", 1, "2"),
    ("capture.NAME.into", 2, "'origin'"),
    ("capture.NAME.bonus", 3, "2"),
    ("capture.NAME.bonus_from", 1, "{ side = 'own' }"),
    ("capture.NAME.optional", 3, "true"),
    ("capture.NAME.mark", 1, "'next'"),
    (
        "capture.NAME.sow_from",
        1,
        "'pit' | 'next' | 'origin' | 'outer' | 'row-start' | 'near-end' | 'either-end'",
    ),
    ("capture.NAME.facing", 12, COUNTS),
    ("capture.NAME.behind", 3, COUNTS),
    ("capture.NAME.only_if", 4, "'is_odd_pit'"),
    ("capture.NAME.take", 35, TARGETS),
    ("capture.NAME.at_most", 10, "1 | 2"),
    ("capture.NAME.chain", 15, "'none' | 'backward' | 'forward' | 'over-gaps' | 'both' | 'all'"),
    ("capture.NAME.chain_in_row", 3, "true"),
    (
        "capture.NAME.grand_slam",
        10,
        "'captures' | 'no-capture' | 'illegal' | 'spares-first' | 'spares-last'",
    ),
    ("capture.NAME.to", 20, "'mover' | 'owner' | 'enemy'"),
    ("capture.NAME.claim", 20, TARGETS),
    (
        "capture.NAME.then",
        30,
        "'stop' | 'continue' | 'move-again' | 'resow' | 'relay' | 'win' | 'lose'",
    ),
];

/// Hooks that never fail, and between them use most of what a script can do.
pub const HOOKS: &[&str] = &[
    "fn setup(game) { if game.round > 1 && game.seeds(1) == 0 && !game.is_closed(1) { game.pay(game.mover, 1, 2) } }",
    "fn before_turn(game) { if game.reserve(game.mover) > 0 && !game.is_closed(1) { game.transfer(reserve_of(game.mover), 1, 1) } }",
    "fn rank_move(game, move) { move.try_out().laps % 2 }",
    "fn allow_move(game, move) { game.seeds(move.pit) != 3 }",
    "fn before_move(game, move) { if game.seeds(move.pit) == 3 { game.lift(move.pit); while move.hand > 0 { game.drop(move.pit) } game.land() } }",
    "fn before_lap(game, move, pit) { game.mark(pit, !game.is_marked(pit)) }",
    "fn before_drop(game, move, pit) { if game.seeds(pit) == 6 { game.drop(score_of(game.enemy)); game.skip() } }",
    "fn after_lap(game, move) { if game.seeds(move.landing) == 2 && move.laps < 3 { game.ask([1, move.landing]) } }
     fn after_answer(game, move) { game.capture(move.answer, 1); if move.answer == 1 { game.stop() } }",
    "fn after_move(game, move) { if move.captured == 2 { game.claim(move.origin, 0); game.give_turn(1) } }",
    // `value.NAME` has the name of a capture, where it is set at all.
    "fn after_capture(game, move, pit) {
        try { game.set_value(pit, move.capture, (game.value(pit, move.capture) + 1) % 7) } catch { }
        game.capture(game.facing(pit), 1)
     }",
    "fn after_round(game) { if game.score(1) == 5 { game.end_round() } else if game.score(1) == 6 { game.win(1) } }",
];

pub const CONDITION: &str = "fn is_odd_pit(game, move, pit) { pit % 2 == 1 }";

#[test]
fn every_rule_key_has_values_to_try() {
    let known: BTreeSet<&str> = KEYS.iter().map(|(key, ..)| *key).collect();
    let holds_rules = |path: &&String| {
        path.contains('.')
            && *path != "end.leftovers_on"
            && !["about", "part", "text", "option", "test"]
                .iter()
                .any(|table| path.starts_with(table))
    };
    assert_eq!(
        key_paths().iter().filter(holds_rules).map(String::as_str).collect::<BTreeSet<_>>(),
        known
    );
}
