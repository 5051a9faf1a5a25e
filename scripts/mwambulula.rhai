/// You may `enter` your reserve for as long as you have it.
fn allow_move(game, move) {
    if is_clearing(game) && !game.is_inner(move.pit) {
        move.because("you must first empty your inner pits");
    } else if !is_clearing(game) && move.name == "enter" && game.reserve(game.mover) == 0 {
        move.because("your reserve is empty");
    } else {
        return true;
    }
    false
}

/// The move `enter` puts one seed from your reserve in each of your pits. With `reading=ludii`,
/// each of your first eight moves only empties one of your inner pits into your reserve.
fn before_move(game, move) {
    if is_clearing(game) {
        game.transfer(move.pit, reserve_of(game.mover), game.seeds(move.pit));
        game.remember("pits_to_clear", game.recall("pits_to_clear") - 1);
        game.stop();
    } else if move.name == "enter" {
        for pit in game.own_pits {
            game.transfer(reserve_of(game.mover), pit, 1);
        }
        game.stop();
    }
}

fn is_clearing(game) {
    game.recall("pits_to_clear") > 0
}
