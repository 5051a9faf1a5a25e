/// You may play a pair only if you have no other move, and then only the one furthest right.
fn rank_move(game, move) {
    if fails_to_feed(game, move) {
        move.because("you must feed the enemy, who has no seeds");
        0
    } else if game.seeds(move.pit) == 2 {
        move.because("a pair is a last resort, and then only the one furthest right");
        move.pit
    } else {
        game.pits_per_side + 1
    }
}

fn fails_to_feed(game, move) {
    game.option("feeding") == "must"
        && game.seeds(game.enemy_pits) == 0
        && move.try_out().game.seeds(game.enemy_pits) == 0
}
