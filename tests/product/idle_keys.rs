//! A key that would do nothing, given the others, is refused, and is accepted once it has a use.

use crate::mistakes::{accepted, only_problem};

const SCRIPT: &str = "script_text = 'fn before_move(game, move) { }'";
const CAPTURE: &str = "capture.other.when = 'landing'";
const CLAIM: &str = "capture.other = { when = 'landing', claim = 'pit' }";
const RELAY: &str = "sow.relay = 'landing'";
const RESOW: &str = "capture.other = { when = 'landing', then = 'resow' }";

/// Each case is some keys, the complaint that they get, and the keys that give them a use.
#[track_caller]
fn assert_needed(cases: &[(&str, &str, &str)]) {
    for (keys, complaint, needed) in cases {
        only_problem(keys, complaint);
        accepted(&format!("{keys}; {needed}"));
    }
}

/// Each case is some keys, others that they cannot be used with, and the complaint.
#[track_caller]
fn assert_at_odds(cases: &[(&str, &str, &str)]) {
    for (keys, others, complaint) in cases {
        accepted(keys);
        accepted(others);
        only_problem(&format!("{keys}; {others}"), complaint);
    }
}

#[test]
fn some_keys_need_a_script() {
    let sows = "script_text = 'fn before_move(game, move) { game.lift(1);while move.hand > 0 { game.drop(2) } }'";
    let asks = "script_text = 'fn after_lap(game, move) { game.ask([\"go\"]) } fn after_answer(game, move) { }'";
    assert_needed(&[
        ("board.reserve = 1", "`board.reserve` needs a script", SCRIPT),
        ("board.marked = 1", "`board.marked` needs a script", SCRIPT),
        ("move.answers = 'go'", "`move.answers` needs a script", asks),
        ("move.words = 'pass'", "`move.words` needs a script", SCRIPT),
        ("move.memory = 'count'", "`move.memory` needs a script", SCRIPT),
        ("move.min_seeds = 0", "`move.min_seeds` needs to be 1 or more", SCRIPT),
        ("memory.count = 1", "`memory` needs a script", SCRIPT),
        ("sow.path = 'script'", "`sow.path` needs a script", sows),
        ("text.marked = 'open'", "`text.marked` needs a script", SCRIPT),
        (
            "rounds.refill = 'script'",
            "`rounds.refill` needs a script",
            "script_text = 'fn setup(game) { }'",
        ),
        (
            "capture.mine = { when = 'landing', only_if = 'always' }",
            "`capture.mine.only_if` needs a script",
            "script_text = 'fn always(game, move, pit) { true }'",
        ),
    ]);
}

#[test]
fn some_keys_need_further_laps_or_moves() {
    let again = "capture.other = { when = 'landing', then = 'move-again' }";
    let no_extra_move = "`turn.max_moves` needs a way to earn another move";
    assert_needed(&[
        ("sow.reverse = true", "`sow.reverse` needs a relay", RELAY),
        ("sow.relay_side = 'own'", "`sow.relay_side` needs a relay", RELAY),
        ("sow.max_laps = 2", "`sow.max_laps` needs a relay", RELAY),
        ("sow.max_laps = 2; capture.mine.when = 'landing'", "`sow.max_laps` needs a relay", RESOW),
        ("sow.max_laps = 2", "`sow.max_laps` needs a relay", SCRIPT),
        ("sow.endless = 'illegal'", "`sow.endless` needs a relay", RELAY),
        ("turn.again = 'own-store'", "`turn.again` needs a store", "sow.stores = 'own'"),
        ("turn.max_moves = 2", no_extra_move, "sow.stores = 'own'; turn.again = 'own-store'"),
        ("turn.max_moves = 2", no_extra_move, SCRIPT),
        ("turn.max_moves = 2; capture.mine.when = 'landing'", no_extra_move, again),
    ]);
}

#[test]
fn some_keys_need_a_capture_or_a_claim() {
    let unclaimed = "needs a capture that claims";
    assert_needed(&[
        ("move.must_capture = true", "`move.must_capture` needs a capture", CAPTURE),
        ("move.must_capture = true", "`move.must_capture` needs a capture", SCRIPT),
        ("evaluation.at_risk = 1", "`evaluation.at_risk` needs a capture", CAPTURE),
        ("claim.seeds = 'scored'", unclaimed, CLAIM),
        ("claim.seeds = 'scored'", unclaimed, SCRIPT),
        ("end.leftovers = 'claimant'", unclaimed, CLAIM),
        ("evaluation.claimed_seeds = 1", unclaimed, CLAIM),
        ("evaluation.claimed_pits = 1", unclaimed, CLAIM),
        ("capture.mine = { when = 'landing', claimed_by = 'enemy' }", unclaimed, CLAIM),
    ]);
}

#[test]
fn some_keys_only_refine_another() {
    let never_swept = "turn.stuck = 'pass'; end.leftovers = 'mover'";
    assert_needed(&[
        ("board.stone_worth = 5", "needs `board.stones`", "board.stones = 1"),
        ("move.cannot_feed = 'any-move'", "needs `move.feed`", "move.feed = 'reach'"),
        ("text.moves_again = 'Again'", "needs `text.narrate = false`", "text.narrate = false"),
        ("evaluation.next_round = 1", "needs `[rounds]`", "rounds.refill = 'closing'"),
        ("rounds.max_rounds = 2", "`rounds.refill` is missing", "rounds.refill = 'closing'"),
        (never_swept, "`end.leftovers` needs an ending", "end.empty_row = true"),
        (never_swept, "`end.leftovers` needs an ending", "end.seeds_at_most = 2"),
        (never_swept, "`end.leftovers` needs an ending", SCRIPT),
    ]);
}

#[test]
fn some_keys_need_two_players_or_more_rows() {
    let (alone, three) = ("board.players = 1", "board.players = 3");
    let capture = |key: &str| format!("capture.mine = {{ when = 'landing', {key} }}");
    let unfaced = "needs two players with rows that face each other";
    assert_at_odds(&[
        ("board.rows = 4", "board.shape = 'ring'", "`board.rows` needs a board of rows"),
        ("board.labels = 'letters'", three, "at most two players"),
        ("board.style = 'asterisks'", three, "two rows for two players"),
        ("board.style = 'asterisks'", "board.rows = 4", "two rows for two players"),
        ("board.style = 'asterisks'", "board.shared = true", "needs the grid style"),
        ("turn.pie_rule = true", three, "`turn.pie_rule` needs two players"),
        ("end.may_repeat = 'empty-row'", "end.repetition = 'never'", "needs a repetition"),
        ("end.may_repeat = 'empty-row'", "end.empty_row = true", "needs play to go on"),
        ("end.misere = true", three, "`end.misere` needs two players"),
        ("move.feed = 'reach'", alone, "`move.feed` needs an enemy"),
        ("move.from = 'any'", alone, "`move.from` needs an enemy"),
        ("move.from = 'any'", "sow.path = 'own'", "a path through the enemy's pits"),
        (&capture("side = 'enemy'"), alone, "`capture.mine.side` needs an enemy"),
        (&capture("to = 'enemy'"), alone, "`capture.mine.to` needs an enemy"),
        (&capture("grand_slam = 'illegal'"), alone, "`capture.mine.grand_slam` needs an enemy"),
        (&capture("facing = 1"), three, unfaced),
        (&capture("facing = 1"), "board.rows = 1", unfaced),
        (&capture("take = 'facing'"), three, unfaced),
        (&capture("claim = 'facing'"), three, unfaced),
    ]);
    for key in ["behind = 1", "take = 'behind'", "claim = 'behind'"] {
        assert_needed(&[(&capture(key), "needs more than two rows", "board.rows = 3")]);
        only_problem(&format!("{}; {three}", capture(key)), "needs more than two rows");
    }
    accepted(&format!("{}; {alone}", capture("side = 'own'")));
}

#[test]
fn a_captures_keys_must_fit_together() {
    let capture = |keys: &str| format!("capture.mine = {{ {keys} }}");
    for key in ["chain = 'forward'", "grand_slam = 'illegal'", "then = 'stop'", "then = 'resow'"] {
        for when in ["drop", "passing", "after-sowing"] {
            only_problem(&capture(&format!("when = '{when}', {key}")), "needs `when = ");
        }
        for when in ["landing", "beyond-gap"] {
            accepted(&capture(&format!("when = '{when}', {key}")));
        }
    }
    let landing = |keys: &str| capture(&format!("when = 'landing', {keys}"));
    for (keys, complaint) in [
        ("chain_in_row = true", "needs a chain"),
        ("take = 'nothing', at_most = 1", "`capture.mine.at_most` needs something to take"),
        ("take = 'nothing', to = 'owner'", "`capture.mine.to` needs something to take"),
        ("take = 'nothing', then = 'resow'", "`capture.mine.then` needs something to take"),
        ("take = 'nothing', then = 'continue'", "`capture.mine` does nothing"),
        ("to = 'owner', then = 'resow'", "these are resown"),
    ] {
        only_problem(&landing(keys), complaint);
    }
    accepted(&landing("take = 'nothing'"));
    accepted(&landing("take = 'nothing', claim = 'pit', then = 'continue'"));
    only_problem(&capture("when = 'drop', count = 0"), "includes the seed just dropped");
    accepted(&capture("when = 'beyond-gap', count = 0, take = 'next'"));
}

#[test]
fn a_bonus_cannot_get_round_a_rule_on_grand_slams() {
    let capture = "capture.a = { when = 'landing', count = 2, side = 'enemy', bonus = 1";
    accepted(&format!("{capture} }}"));
    only_problem(&format!("{capture}, grand_slam = 'illegal' }}"), "may be a grand slam");
}

#[test]
fn scores_end_no_game_that_they_do_not_decide() {
    for goal in ["end.goal = 'outlast'", "end.goal = 'empty-row'"] {
        for key in ["end.majority = true", "end.target = 5", "end.leftovers = 'owner'"] {
            assert_at_odds(&[(key, goal, "needs `end.goal = \"most-seeds\"`")]);
        }
    }
}

#[test]
fn rounds_need_a_board_that_scores_can_refill() {
    let (closing, territory) = ("rounds.refill = 'closing'", "rounds.refill = 'territory'");
    let scripted = "rounds.refill = 'script'; script_text = 'fn setup(game) { }'";
    for (keys, complaint) in [
        ("board.seeds = [1, 0, 0, 0]", "at least as many seeds as pits"),
        ("board.neutral = 1", "without neutral pits"),
        ("board.stones = 1", "without big stones"),
        ("end.leftovers_on.stuck = 'nobody'", "every seed to be scored"),
        ("end.leftovers = 'nobody'", "every seed to be scored"),
    ] {
        assert_at_odds(&[(closing, keys, complaint)]);
        accepted(&format!("{scripted}; {keys}"));
    }
    for rounds in [closing, scripted] {
        assert_at_odds(&[
            (rounds, "board.players = 1", "more than one player"),
            (rounds, "end.goal = 'outlast'", "most-seeds"),
        ]);
    }
    for (keys, complaint) in [
        ("board.players = 3", "two players, for territory"),
        ("sow.path = 'own'", "for territory"),
        ("rounds.remainder = 'board'", "needs closing, open or even rounds"),
    ] {
        only_problem(&format!("{territory}; {keys}"), complaint);
        accepted(&format!("{closing}; {keys}"));
    }
    only_problem(&format!("{closing}; board.reserve = 1; {SCRIPT}"), "without reserves");
    only_problem(&format!("{scripted}; rounds.min_pits = 2"), "even or territory rounds");
}
