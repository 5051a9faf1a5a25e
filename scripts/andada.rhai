fn opening() { 0 }
fn choosing() { 1 }
fn playing() { 2 }
fn ending() { 3 }

/// Once no pit holds more than one seed, the end phase begins, and it lasts for good.
fn before_turn(game) {
    if game.recall("phase") != playing() {
        return;
    }
    for pit in game.all_pits {
        if game.seeds(pit) > 1 {
            return;
        }
    }
    game.remember("phase", ending());
    game.say("the end phase begins");
}

/// Straight after the opening, player 2 says whether they will move "first" or "second".
fn allow_move(game, move) {
    let is_choosing = game.recall("phase") == choosing();
    if is_choosing && move.pit != 0 {
        move.because("you must say whether you will move first or second");
    } else if !is_choosing && move.pit == 0 {
        move.because("that is said only straight after the opening");
    } else {
        return true;
    }
    false
}

/// If they say "first", they move at once.
fn before_move(game, move) {
    if move.name == "first" {
        game.move_again();
    }
}

/// In the end phase, seeds that pass the end of your row leave the board.
fn before_drop(game, move, pit) {
    if game.recall("phase") == ending() && game.is_enemy(pit) {
        while move.hand > 0 {
            game.drop(score_of(game.mover));
        }
    }
}

/// The game's first move is an opening that captures nothing. Each of its laps is followed by
/// one from the next pit, until that pit is empty.
fn after_lap(game, move) {
    if game.recall("phase") == opening() {
        let next = game.next(move.landing, move.direction);
        if game.seeds(next) > 0 {
            game.relay(next, move.direction);
        } else {
            game.stop();
        }
    }
}

/// Ordinary play starts after the opening and player 2's choice.
fn after_move(game, move) {
    if game.recall("phase") < playing() {
        game.remember("phase", game.recall("phase") + 1);
    }
}
