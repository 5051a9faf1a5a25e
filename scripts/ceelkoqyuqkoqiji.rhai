/// The piece in each player's store is their big stone.
fn setup(game) {
    for player in [1, 2] {
        game.set_value(store(game, player), stone(player), 1);
    }
}

/// Only a player whose five pits are empty may `refill` or `yield`. Nobody may yield while a big
/// stone lies in its own store.
fn allow_move(game, move) {
    if move.pit != 0 {
        return true;
    }
    if game.seeds(1..game.pits_per_side) > 0 {
        move.because("your five pits are not all empty");
    } else if move.name != "refill" && (is_at_home(game, 1) || is_at_home(game, 2)) {
        move.because("a big stone lies in its own store");
    } else {
        return true;
    }
    false
}

/// To `refill`, put one seed from your score in each of your five pits, and then move.
fn before_move(game, move) {
    if move.name == "refill" {
        for pit in 1..game.pits_per_side {
            game.pay(game.mover, pit, 1);
        }
        game.move_again();
    } else if move.name == "yield" {
        give_up(game);
    }
}

/// If you `yield`, the game ends and your opponent wins what is left.
fn give_up(game) {
    for pit in game.all_pits {
        game.capture_for(game.enemy, pit);
    }
    settle(game, game.enemy);
    game.end_round();
}

/// A big stone is lifted and sown like a seed. While you hold one, you say which piece falls next.
fn before_lap(game, move, pit) {
    for player in [1, 2] {
        game.set_value(hand(), stone(player), game.value(pit, stone(player)));
        game.set_value(pit, stone(player), 0);
    }
    game.lift(pit);
    game.remember("hand_at", pit);
    sow_on(game, move);
}

/// A seed that falls in a store is scored by that store's owner, so a store without a big stone
/// counts as empty.
fn after_answer(game, move) {
    drop_piece(game, move, move.answer);
    sow_on(game, move);
}

/// If your opponent wins your big stone, you buy it back: for seven seeds if you are player 1, and
/// for six if you are player 2, unless the prices are equal.
fn after_move(game, move) {
    settle(game, game.mover);
}

fn sow_on(game, move) {
    while move.hand > 0 {
        let pieces = pieces_in_hand(game, move);
        if pieces.len > 1 {
            return game.ask(pieces);
        }
        drop_piece(game, move, pieces[0]);
    }
    game.land();
}

fn pieces_in_hand(game, move) {
    let pieces = [];
    for piece in ["own-stone", "enemy-stone"] {
        if game.value(hand(), stone_called(game, piece)) > 0 {
            pieces.push(piece);
        }
    }
    if move.hand > pieces.len { ["seed"] + pieces } else { pieces }
}

fn drop_piece(game, move, piece) {
    let pit = game.next(game.recall("hand_at"), move.direction);
    game.drop(pit);
    game.remember("hand_at", pit);
    if piece != "seed" {
        game.set_value(hand(), stone_called(game, piece), 0);
        game.set_value(pit, stone_called(game, piece), 1);
    } else if game.number(pit) == game.pits_per_side {
        game.transfer(pit, score_of(game.owner(pit)), 1);
    }
}

// Sells back the big stones of the pits that `winner` has just emptied.
fn settle(game, winner) {
    for pit in game.all_pits {
        for player in [1, 2] {
            if game.seeds(pit) == 0 && game.value(pit, stone(player)) > 0 {
                game.set_value(pit, stone(player), 0);
                if player != winner {
                    game.pay(player, score_of(winner), price(game, player));
                    game.pay(winner, score_of(player), 1);
                    game.say(`player ${player} buys back their big stone`);
                }
            }
        }
    }
}

fn price(game, player) {
    if game.option("prices") == "equal" { 5 } else { 8 - player }
}

fn is_at_home(game, player) {
    game.value(store(game, player), stone(player)) > 0
}

fn store(game, player) {
    game.pit_of(player, game.pits_per_side)
}

fn stone(player) {
    `stone${player}`
}

fn stone_called(game, piece) {
    stone(if piece == "own-stone" { game.mover } else { game.enemy })
}
