/// The game ends when a move leaves both mandarin pits with neither stone nor seeds. Each
/// player then scores their own fields.
fn after_move(game, move) {
    if is_bare(game, game.pits_per_side) && is_bare(game, 2 * game.pits_per_side) {
        game.end_round();
    }
}

/// If your fields are all empty at the start of your turn, each gets one seed out of your
/// score, which may fall below zero.
fn before_turn(game) {
    if game.seeds(game.own_pits) == 0 {
        for field in game.own_pits {
            game.pay(game.mover, field, 1);
        }
    }
}

fn is_bare(game, pit) {
    game.seeds(pit) == 0 && !game.has_stone(pit)
}
