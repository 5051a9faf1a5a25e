/// Nor may you play the pit that was last picked, if it holds three.
fn allow_move(game, move) {
    inherited(game, move) && !(move.pit == game.recall("picked") && game.seeds(move.pit) == 3)
}

/// A pit that is picked blossoms, and you may prune the one before it.
fn after_capture(game, move, pit) {
    game.remember("picked", pit);
    game.set_value(pit, "blossom", game.value(pit, "blossom") + 1);
    if move.capture == "ripe" && game.seeds(game.next(pit, game.backward)) > 2 {
        game.ask(["prune", "leave"]);
    }
}

/// Pruning takes one seed, and earns a blossom.
fn after_answer(game, move) {
    if move.answer == "prune" {
        game.capture(game.next(game.recall("picked"), game.backward), 1);
        game.set_value(score_of(game.mover), "blossom", 1);
    }
}

/// The third round is the last.
fn after_round(game) {
    game.remember("harvests", game.round);
    if game.round == 3 {
        game.end_round();
    }
}
