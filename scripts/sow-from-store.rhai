/// `store` needs at least one captured seed.
fn allow_move(game, move) {
    move.pit != 0 || game.score(game.mover) > 0
}

/// After `store`, you name the pit in which the last seed is to fall. To go all the way round
/// first, answer `round`.
fn before_move(game, move) {
    if move.pit != 0 {
        return;
    }
    // Other rules try a move out before `allow_move` is asked.
    if game.score(game.mover) > 0 {
        ask_where(game);
    } else {
        game.stop();
    }
}

/// A `store` move sows captured seeds, one in each pit from your first to the one that you named.
fn after_answer(game, move) {
    let store = score_of(game.mover);
    for pit in circuit(game) {
        game.transfer(store, hand(), 1);
        if move.answer == pit {
            game.sow_into(1, game.forward);
            return;
        }
    }
    ask_where(game);
}

fn ask_where(game) {
    let answers = [];
    for pit in circuit(game) {
        if answers.len() < game.score(game.mover) {
            answers.push(pit);
        }
    }
    if answers.len() < game.score(game.mover) {
        answers.push("round");
    }
    game.ask(answers);
}

// The pits that the mover sows, from the first.
fn circuit(game) {
    let pits = [1];
    let pit = game.next(1, game.forward);
    while pit != 1 {
        pits.push(pit);
        pit = game.next(pit, game.forward);
    }
    pits
}
