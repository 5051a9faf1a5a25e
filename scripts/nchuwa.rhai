// The mover's empty outer pits, while they have still to play their gambit.
fn gambit_pits(game) {
    let gaps = [];
    if game.recall("gambits") > 0 {
        for pit in game.own_pits {
            if !game.is_inner(pit) && game.seeds(pit) == 0 {
                gaps.push(pit);
            }
        }
    }
    gaps
}

/// Your first move is a gambit, and starts in your inner row.
fn allow_move(game, move) {
    if gambit_pits(game).is_empty() {
        return true;
    }
    if !game.is_inner(move.pit) {
        move.because("your first move is a gambit, and starts in your inner row");
    } else if game.seeds(move.pit) < 2 {
        move.because("a gambit needs 2 seeds or more");
    } else {
        return true;
    }
    false
}

/// In the gambit nothing is sown. Name an empty pit of your outer row, and two seeds move there.
fn before_move(game, move) {
    let gaps = gambit_pits(game);
    if !gaps.is_empty() {
        game.say("name an empty outer pit for the two seeds");
        game.ask(gaps);
    }
}

/// The gambit captures the column that its two seeds faced, and then any one other enemy pit.
fn after_answer(game, move) {
    if game.is_enemy(move.answer) {
        game.capture(move.answer);
        game.stop();
        return;
    }
    game.remember("gambits", game.recall("gambits") - 1);
    game.transfer(move.pit, move.answer, 2);
    game.capture(game.facing(move.pit));
    game.capture(game.behind(move.pit));
    let prizes = [];
    for pit in game.enemy_pits {
        if game.seeds(pit) > 0 {
            prizes.push(pit);
        }
    }
    if prizes.is_empty() {
        game.stop();
    } else {
        game.say("name one more pit to capture");
        game.ask(prizes);
    }
}
