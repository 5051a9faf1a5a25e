/// Each player starts with one seed of their reserve in their first pit.
fn setup(game) {
    for player in 1..=game.players {
        game.transfer(reserve_of(player), game.pit_of(player, 1), 1);
    }
}

/// If your side is nearly bare, your reserve goes into your last pit.
fn before_turn(game) {
    if game.seeds(game.own_pits) < 4 && game.reserve(game.mover) > 0 {
        game.transfer(reserve_of(game.mover), game.pits_per_side, game.reserve(game.mover));
    }
}

/// The second pit may be sown either way.
fn directions(game, pit) {
    if game.number(pit) == 2 { "either" }
}

/// A pit of eight or more must be played first.
fn rank_move(game, move) {
    if game.seeds(move.pit) >= 8 { 1 } else { 0 }
}

/// Only two purchases are made in a game, and no move may capture more than six.
fn allow_move(game, move) {
    if move.name == "buy" {
        return game.recall("purchases") < 2 && game.score(game.mover) >= 2 && game.is_enemy(bargain(game));
    }
    move.try_out().captured <= 6
}

/// To buy the enemy's third pit, pay two seeds into it.
fn before_move(game, move) {
    if move.name == "buy" {
        game.pay(game.mover, bargain(game), 2);
        game.give_pit(bargain(game), game.mover);
        game.remember("purchases", game.recall("purchases") + 1);
        game.say(`a pit is bought by player ${game.mover}`);
        game.give_turn(game.enemy);
    }
}

/// A lone seed in a stall goes straight to the facing pit.
fn before_lap(game, move, pit) {
    if move.laps == 0 && game.is_marked(pit) && game.seeds(pit) == 1 && !game.is_closed(game.facing(pit)) {
        game.lift(pit);
        game.drop(game.facing(pit));
        game.land();
    }
}

/// Once in a move, a pit of six or more is passed over, and the enemy gets its seed as a toll.
fn before_drop(game, move, pit) {
    if game.option("toll") == "yes" && game.seeds(pit) >= 6 && game.recall("skipped") == 0 {
        game.remember("skipped", 1);
        game.drop(score_of(game.enemy));
        game.skip();
    }
}

/// If your first lap makes four, you may take them and sow them back the other way.
fn after_lap(game, move) {
    if move.laps == 1 && game.seeds(move.landing) == 4 {
        game.ask(["go", "stop"]);
    }
}

/// If you stop instead, you score one of the four.
fn after_answer(game, move) {
    if move.answer == "go" {
        game.capture_to_hand(move.landing);
        game.sow_from(move.landing, opposite(move.direction));
    } else {
        game.capture(move.landing, 1);
        game.stop();
    }
}

/// A capture costs any extra move, and closes the enemy's first pit if that is empty. The game is
/// drawn at ten all, and won at fifteen.
fn after_move(game, move) {
    if move.captured > 0 {
        after_capture(game, move);
    }
    if score(game, 1) == 0 && score(game, 2) == 0 {
        game.draw();
    } else if score(game, game.mover) >= 5 {
        game.win(game.mover);
    }
}

/// A stall is worth half a seed to the computer for each seed in it.
fn evaluate(game) {
    game.seeds(game.marked_pits) * 0.5
}

/// A stall captures nothing.
fn is_unmarked(game, move, pit) {
    !game.is_marked(pit)
}

fn bargain(game) {
    game.pit_of(game.enemy, 3)
}

// A helper with a name that a later hook might want. It must stay a helper.
fn after_capture(game, move) {
    let first = game.pit_of(game.enemy, 1);
    if game.seeds(first) == 0 && game.row(first) in [1, game.rows] {
        game.close(first, true);
    }
    if move.earned_move {
        game.stop();
    }
}

// A helper with the name of one of sower's functions. Without a dot, the helper is meant.
fn score(game, player) {
    game.score(player) - 10
}
