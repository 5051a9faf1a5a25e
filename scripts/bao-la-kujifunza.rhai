/// If you can capture with your first lap, you must. Any other move must start in your inner
/// row if it can.
fn rank_move(game, move) {
    rank_of_sowing(game, move)
}

/// If a lap ends in an inner pit that was not empty, you capture any seeds in the facing pit.
/// You sow them along your inner row from one end: the nearer end if you captured in the two
/// pits at either end, and otherwise the end that keeps your direction. But a move captures
/// nothing unless its first lap does, without going all the way round.
fn after_lap(game, move) {
    // Most laps are late ones of a move that only relays, so those are let go first.
    if move.captured == 0 && move.laps > 1 {
        return;
    }
    if is_hit(game, move.landing) && (move.captured > 0 || is_short_first_lap(game, move)) {
        take_and_sow(game, move.landing, move.direction);
    }
}

/// After a move, you win if the enemy's inner row is empty, and otherwise lose if yours is.
fn after_move(game, move) {
    judge_inner_rows(game);
}

/// An inner row with few occupied pits may be emptied before the computer sees it coming.
fn evaluate(game) {
    danger(game, game.enemy) - danger(game, game.mover)
}

fn danger(game, player) {
    let occupied = 0;
    for pit in game.inner_row(player) {
        if game.seeds(pit) > 0 {
            occupied += 1;
        }
    }
    60.0 / (occupied + 1)
}

fn rank_of_sowing(game, move) {
    if first_target(game, move.pit, move.direction) != 0 {
        2
    } else if game.is_inner(move.pit) {
        move.because("you have a capturing move, and must play one");
        1
    } else {
        move.because("you must capture if you can, or else start in your inner row");
        0
    }
}

// The pit that the first lap would take, or 0 if this is not a capturing move.
fn first_target(game, pit, direction) {
    let seeds = game.seeds(pit);
    if seeds < 2 || seeds >= game.pits_per_side {
        return 0;
    }
    let landing = game.landing(pit, direction);
    if game.seeds(landing) > 0 && faces_seeds(game, landing) { game.facing(landing) } else { 0 }
}

fn is_short_first_lap(game, move) {
    move.laps == 1 && move.lap_seeds < game.pits_per_side
}

fn is_hit(game, pit) {
    game.seeds(pit) > 1 && faces_seeds(game, pit)
}

fn faces_seeds(game, pit) {
    game.is_inner(pit) && game.seeds(game.facing(pit)) > 0
}

// The way that seeds taken at this pit must go, or "either" in the middle of the row.
fn way_from(game, pit) {
    if pit <= game.columns + 2 {
        game.forward
    } else if pit >= game.pits_per_side - 1 {
        game.backward
    } else {
        "either"
    }
}

fn take_and_sow(game, pit, direction) {
    let way = way_from(game, pit);
    if way == "either" {
        way = direction;
    }
    game.capture_to_hand(game.facing(pit));
    game.sow_into(if way == game.forward { game.columns + 1 } else { game.pits_per_side }, way);
}

fn inner_seeds(game, player) {
    game.seeds(game.inner_row(player))
}

fn judge_inner_rows(game) {
    if inner_seeds(game, game.enemy) == 0 {
        game.win(game.mover);
    } else if inner_seeds(game, game.mover) == 0 {
        game.lose(game.mover);
    }
}
