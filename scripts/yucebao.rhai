/// The piece in each player's last pit is a sow.
fn setup(game) {
    for player in [1, 2] {
        game.set_value(game.pit_of(player, game.pits_per_side), "sows", 1);
    }
}

/// Only a player whose pits are all empty may `refill` or `yield`, and they must do one of those.
fn allow_move(game, move) {
    if game.seeds(game.own_pits) > 0 {
        if move.pit != 0 {
            return true;
        }
        move.because("your pits are not all empty");
    } else if move.name == "yield" || (move.name == "refill" && game.score(game.mover) >= 5) {
        return true;
    } else if move.name == "refill" {
        move.because("a refill needs a score of 5");
    } else {
        move.because("your pits are empty, so you must refill or yield");
    }
    false
}

/// To `refill`, put one seed from your score in each of your five small pits, and then move.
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

/// If you `yield`, the game ends and your opponent gets what is left.
fn give_up(game) {
    game.end_round();
}

/// A sow is lifted and sown like a piglet. While you hold both kinds, you say which falls next.
fn before_lap(game, move, pit) {
    let sows = game.value(pit, "sows");
    if sows > 0 {
        game.set_value(pit, "sows", 0);
        game.set_value(hand(), "sows", sows);
        game.lift(pit);
        game.remember("hand_at", pit);
        sow_on(game, move);
    }
}

/// When a sow falls in a pit, the pit's owner wins all that lay there.
fn after_answer(game, move) {
    drop_piece(game, move, move.answer);
    sow_on(game, move);
}

/// A sow that is captured leaves the game, and scores one.
fn after_move(game, move) {
    for pit in game.all_pits {
        if game.seeds(pit) == 0 {
            game.set_value(pit, "sows", 0);
        }
    }
}

fn sow_on(game, move) {
    while move.hand > 0 {
        let sows = game.value(hand(), "sows");
        if sows > 0 && sows < move.hand {
            return game.ask(["piglet", "sow"]);
        }
        drop_piece(game, move, if sows > 0 { "sow" } else { "piglet" });
    }
    game.land();
}

fn drop_piece(game, move, piece) {
    let pit = game.next(game.recall("hand_at"), move.direction);
    if piece == "sow" {
        game.capture_for(game.owner(pit), pit);
        game.set_value(pit, "sows", 1);
        game.set_value(hand(), "sows", game.value(hand(), "sows") - 1);
    }
    game.drop(pit);
    game.remember("hand_at", pit);
}
