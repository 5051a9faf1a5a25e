// The tail of the mover's train, or 0 unless the train has a second pit.
fn tail_to_gather(game) {
    for pit in game.own_pits {
        if in_train(game, pit)
            && !in_train(game, game.next(pit, game.backward))
            && in_train(game, game.next(pit, game.forward)) {
            return pit;
        }
    }
    0
}

fn in_train(game, pit) {
    game.is_own(pit) && game.seeds(pit) > 0
}

/// You may `gather` only at the start of your turn, and only if your seeds fill two pits or more.
fn allow_move(game, move) {
    if move.name != "gather" {
        return true;
    }
    if game.recall("sprinting") != 0 {
        move.because("you may gather only at the start of your turn");
    } else if tail_to_gather(game) == 0 {
        move.because("your seeds must fill two pits or more");
    } else {
        return true;
    }
    false
}

/// To `gather` is to put all the seeds of your rearmost pit in the next one.
fn before_move(game, move) {
    if move.name == "gather" {
        let tail = tail_to_gather(game);
        game.transfer(tail, game.next(tail, game.forward), game.seeds(tail));
        game.stop();
    }
}

/// Each pit in which your seed falls becomes yours, with any seeds that it holds. An empty pit gets
/// two seeds.
fn before_drop(game, move, pit) {
    game.give_pit(pit, game.mover);
    let empty = game.seeds(pit) == 0;
    game.remember("was_empty", if empty { 1 } else { 0 });
    if empty && move.hand > 1 {
        game.drop(pit);
    }
}

/// If your last seed falls in a pit that was empty, you sow again.
fn after_lap(game, move) {
    game.remember("sprinting", game.recall("was_empty"));
    if game.recall("was_empty") == 1 {
        game.move_again();
    }
}
