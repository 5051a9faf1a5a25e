/// You may choose a cup if your reserve has a seed for it and for each cup before it. You may
/// say "off" if a cup of yours holds exactly enough seeds to reach your pot.
fn allow_move(game, move) {
    if move.name == "off" && ripe_cups(game).is_empty {
        move.because("no cup of yours holds exactly enough seeds to reach your pot");
    } else if move.pit > game.reserve(game.mover) {
        move.because("your reserve needs a seed for it, and for each cup before it");
    } else {
        return true;
    }
    false
}

/// Choosing a cup does not empty it: one seed from your reserve goes in each cup from your
/// first up to that one. After "off", you name the cup to bear off.
fn before_move(game, move) {
    if move.name == "off" {
        game.ask(ripe_cups(game));
    } else {
        game.transfer(reserve_of(game.mover), hand(), move.pit);
        game.sow_into(1, game.forward);
    }
}

/// A cup that is borne off is sown, and its last seed falls in your pot.
fn after_answer(game, move) {
    game.relay(move.answer, game.forward);
}

fn ripe_cups(game) {
    let ripe = [];
    for cup in game.own_pits {
        if cup + game.seeds(cup) == game.pits_per_side + 1 {
            ripe.push(cup);
        }
    }
    ripe
}
