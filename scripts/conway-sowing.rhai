/// Player 1 sows to the right (ccw) and player 2 to the left (cw), unless the game is impartial.
fn directions(game, pit) {
    if game.option("directions") == "impartial" {
        "either"
    } else if game.mover == 1 {
        game.forward
    } else {
        game.backward
    }
}

/// The last seed must fall in a pot that already has seeds. The ends of the row do not join.
fn allow_move(game, move) {
    let step = if move.direction == game.forward { 1 } else { -1 };
    let last = game.pit_at(1, game.column(move.pit) + step * game.seeds(move.pit));
    if last == 0 {
        move.because("the last seed would fall beyond the end of the row");
    } else if game.seeds(last) == 0 {
        move.because("the last seed would fall in an empty pot");
    } else {
        return true;
    }
    false
}
