// Builds on bao-la-kujifunza.rhai. A house is marked for as long as it is live.

/// When a reserve seed captures in one of the two pits at either end of your inner row, you
/// choose no direction.
fn directions(game, pit) {
    if has_reserve(game) && faces_seeds(game, pit) {
        way_from(game, pit)
    }
}

/// While you have a reserve, you must choose an inner pit that faces seeds if there is one.
/// Otherwise a live house of 6 or more is a last resort, and so is a lone seed once your house
/// is not live. With no reserve, you must capture with your first lap if you can, or else start
/// in your inner row if you can.
fn rank_move(game, move) {
    let pit = move.pit;
    let seeds = game.seeds(pit);
    if !has_reserve(game) {
        if seeds > 1 {
            return rank_of_sowing(game, move);
        }
        move.because("with no reserve, a move needs 2 seeds or more");
        -1
    } else if !game.is_inner(pit) {
        move.because("while you have a reserve, you must play in your inner row");
        -1
    } else if faces_seeds(game, pit) {
        2
    } else if is_full_house(game, pit) {
        move.because("a live house of 6 or more that faces no seeds is a last resort");
        0
    } else if seeds == 1 && !has_house(game) {
        move.because("without a live house, a lone seed that faces no seeds is a last resort");
        0
    } else {
        move.because("you must capture, with an inner pit that faces seeds");
        1
    }
}

/// With no reserve, a move needs a pit of 2 or more that is not blocked. Unless it captures,
/// your only occupied inner pit may not be sown from the end of the row into the outer row.
fn allow_move(game, move) {
    let pit = move.pit;
    if !has_reserve(game) && (game.seeds(pit) < 2 || pit == game.recall("blocked")) {
        move.because(if game.seeds(pit) < 2 { "with no reserve, a move needs 2 seeds or more" } else { "it is blocked (takasia)" });
        return false;
    }
    let end = if move.direction == game.forward { game.pits_per_side } else { game.columns + 1 };
    if pit != end || game.seeds(pit) < inner_seeds(game, game.mover) {
        return true;
    }
    let captures = if has_reserve(game) { faces_seeds(game, pit) } else { first_target(game, pit, move.direction) != 0 };
    if !captures {
        move.because("your only occupied inner pit may not be sown into the outer row");
    }
    captures
}

/// While you have a reserve, a move begins by adding one seed from it to an inner pit that has
/// seeds. If that pit faces seeds, you capture them, and the move's direction picks the end
/// from which they are sown. Otherwise you sow the pit; but from a live house of 6 or more,
/// just two seeds.
fn before_move(game, move) {
    let pit = move.pit;
    if !has_reserve(game) {
        return;
    }
    let is_taxed = is_full_house(game, pit);
    game.remember("from_reserve", 1);
    game.transfer(reserve_of(game.mover), pit, 1);
    if faces_seeds(game, pit) {
        hit(game, pit, move.direction);
    } else if is_taxed {
        game.transfer(pit, hand(), 2);
        game.sow_from(pit, move.direction);
    }
}

/// Your house is the pit that starts with a mark. It is live until it is emptied, or until
/// anyone captures in a move without a reserve seed.
fn before_lap(game, move, pit) {
    game.mark(pit, false);
}

/// A lap captures if it ends in an inner pit that was not empty and faces seeds, but only in a
/// move that has already captured or, with no reserve, as a first lap that does not go all the
/// way round. You take the seeds that it faces, and sow them along your inner row from one end:
/// the nearer end if you captured in the two pits at either end, and otherwise the end that
/// keeps your direction. If that empties the enemy's inner row, you win once they are sown. A
/// lap that ends in a blocked pit ends the move. In a move with a reserve seed, so does one
/// that ends in your live house of 6 or more, unless you have captured: then you are asked
/// whether to go on.
fn after_lap(game, move) {
    let pit = move.landing;
    let from_reserve = game.recall("from_reserve") == 1;
    if move.captured > 0 && inner_seeds(game, game.enemy) == 0 {
        game.win(game.mover);
    } else if game.seeds(pit) < 2 || pit == game.recall("blocked") {
        game.stop();
    } else if (move.captured > 0 || (!from_reserve && is_short_first_lap(game, move))) && is_hit(game, pit) {
        hit(game, pit, move.direction);
    } else if !from_reserve || !is_full_house(game, pit) {
        game.relay(pit, move.direction);
    } else if move.captured > 0 {
        game.ask(["go", "stop"]);
    } else {
        game.stop();
    }
}

/// At your house, `stop` ends the move and keeps the house. `go` (safari) lifts its seeds and
/// sows on.
fn after_answer(game, move) {
    if move.answer == "stop" {
        game.stop();
    }
}

/// After a move, you win if the enemy's inner row is empty, and otherwise lose if yours is.
/// Takasia: once both reserves are empty, if your move captured nothing, the enemy has no
/// capture, and your first laps threaten exactly one pit, it is blocked for the enemy's next
/// move. A live house, a sole occupied inner pit and a sole inner pit of 2 or more never are.
fn after_move(game, move) {
    judge_inner_rows(game);
    game.remember("blocked", 0);
    if move.captured > 0 || has_reserve(game) || game.reserve(game.enemy) > 0 {
        return;
    }
    let threatened = targets(game, game.own_pits);
    if threatened.len() == 1 && can_be_blocked(game, threatened[0]) && targets(game, game.enemy_pits).is_empty() {
        game.remember("blocked", game.number(threatened[0]));
        game.say(`the enemy's pit ${game.number(threatened[0])} is blocked (takasia)`);
    }
}

fn has_reserve(game) {
    game.reserve(game.mover) > 0
}

fn has_house(game) {
    let houses = game.marked_pits;
    !houses.is_empty() && game.is_own(houses[0])
}

fn is_full_house(game, pit) {
    game.is_marked(pit) && game.seeds(pit) >= 6
}

fn hit(game, pit, direction) {
    game.mark(game.facing(pit), false);
    if game.recall("from_reserve") == 0 {
        for house in game.marked_pits {
            game.mark(house, false);
        }
    }
    take_and_sow(game, pit, direction);
}

// The pits that moves from these pits could take with their first lap.
fn targets(game, pits) {
    let found = [];
    for pit in pits {
        if game.seeds(pit) > 1 {
            for direction in ["ccw", "cw"] {
                let target = first_target(game, pit, direction);
                if target != 0 && target !in found {
                    found.push(target);
                }
            }
        }
    }
    found
}

fn can_be_blocked(game, pit) {
    let fewest = min(game.seeds(pit), 2);
    for other in game.inner_row(game.enemy) {
        if other != pit && game.seeds(other) >= fewest {
            return !game.is_marked(pit);
        }
    }
    false
}
