/// As your turn starts, each occupied pit of your inner row raids its column. If the facing pit
/// has seeds, they and those behind them move to your outer pit in that column.
fn before_turn(game) {
    if game.option("captures") == "all" {
        for pit in game.inner_row(game.mover) {
            raid(game, pit);
        }
        if outer_row_is_empty(game, game.enemy) {
            game.lose(game.enemy);
        }
    }
}

/// An inner pit that is about to be sown, first or in a relay, raids its column in the same way.
fn before_lap(game, move, pit) {
    raid(game, pit);
}

/// A player whose outer row is empty loses. If both are, the mover wins.
fn after_move(game, move) {
    if outer_row_is_empty(game, game.enemy) {
        game.lose(game.enemy);
    } else if outer_row_is_empty(game, game.mover) {
        game.lose(game.mover);
    }
}

fn raid(game, pit) {
    if game.is_inner(pit) && game.seeds(pit) > 0 && game.seeds(game.facing(pit)) > 0 {
        let outer_pit = game.pits_per_side + 1 - pit;
        for victim in [game.facing(pit), game.behind(pit)] {
            game.transfer(victim, outer_pit, game.seeds(victim));
        }
    }
}

fn outer_row_is_empty(game, player) {
    game.seeds(game.pit_of(player, 1)..=game.pit_of(player, game.columns)) == 0
}
