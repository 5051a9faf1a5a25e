// A seed is a ship, and the values say which. A black hole is a marked pit that keeps no values.

fn sizes() { ["big", "medium", "small"] }

fn worth(size) {
    switch size { "big" => 4, "medium" => 3, _ => 1 }
}

fn ship(colour, size) {
    switch size {
        "big" => if colour == "red" { "red-big" } else { "blue-big" },
        "medium" => if colour == "red" { "red-medium" } else { "blue-medium" },
        _ => if colour == "red" { "red-small" } else { "blue-small" },
    }
}

// Kept with the reserve, so that it changes hands under the pie rule.
fn colour_of(game, player) {
    let is_swapped = game.value(reserve_of(1), "blue") > 0;
    if (player == 1) != is_swapped { "red" } else { "blue" }
}

fn shift(game, from, to, name, count) {
    game.set_value(from, name, game.value(from, name) - count);
    game.set_value(to, name, game.value(to, name) + count);
}

// What the player's ships in this place are worth.
fn fleet(game, player, place) {
    let colour = colour_of(game, player);
    let points = 0;
    for size in sizes() {
        points += worth(size) * game.value(place, ship(colour, size));
    }
    points
}

fn whole_fleet(game, player) {
    let points = fleet(game, player, reserve_of(player));
    for pit in game.all_pits {
        if game.seeds(pit) > 0 { points += fleet(game, player, pit); }
    }
    points
}

fn chip_points(game, player) {
    2 * game.value(reserve_of(player), "chips")
}

fn tally(game, player) {
    if colour_of(game, player) == "red" { "red-points" } else { "blue-points" }
}

/// Player 1 has the red ships and player 2 the blue: three big, three medium and three small.
/// Each also has four chips. Planets 7 and 14 are black holes.
fn setup(game) {
    for player in 1..=2 {
        let colour = colour_of(game, player);
        game.set_value(reserve_of(player), colour, 1);
        for size in sizes() {
            game.set_value(reserve_of(player), ship(colour, size), 3);
        }
        game.set_value(reserve_of(player), "chips", 4);
    }
}

// The sizes that the mover could land on this planet.
fn landable(game, pit) {
    let found = [];
    for size in sizes() {
        let is_free = game.value(pit, ship("red", size)) + game.value(pit, ship("blue", size)) == 0;
        if is_free && game.value(reserve_of(game.mover), ship(colour_of(game, game.mover), size)) > 0 {
            found.push(size);
        }
    }
    found
}

/// While you have ships in reserve, you must land one, on a planet that has no ship of its size.
/// After that, the planet must have a ship of yours. Once in a turn, before you move, you may pay
/// a `chip` to make two moves.
fn allow_move(game, move) {
    let is_landing = game.reserve(game.mover) > 0;
    if move.pit == 0 {
        if is_landing {
            move.because("you must land your ships first");
        } else if game.recall("bought") != 0 {
            move.because("you have already paid a chip in this turn");
        } else if chip_points(game, game.mover) <= 0 {
            move.because("you have no chip left");
        } else {
            return true;
        }
    } else if is_landing {
        if game.is_marked(move.pit) {
            move.because("no ship may land in a black hole");
        } else if landable(game, move.pit).is_empty() {
            move.because("it already has a ship of each size that you could land");
        } else {
            return true;
        }
    } else if game.seeds(move.pit) > 0 && fleet(game, game.mover, move.pit) > 0 {
        return true;
    } else {
        move.because("it has no ship of yours");
    }
    false
}

fn land_ship(game, pit, size) {
    shift(game, reserve_of(game.mover), pit, ship(colour_of(game, game.mover), size), 1);
    game.transfer(reserve_of(game.mover), pit, 1);
    game.stop();
}

fn biggest_in_hand(game) {
    for size in sizes() {
        if game.value(hand(), ship("red", size)) + game.value(hand(), ship("blue", size)) > 0 {
            return size;
        }
    }
    throw "the position does not say what size and colour each ship is";
}

fn drop_ship(game, move, colour, size) {
    let pit = game.next(move.landing, game.forward);
    let name = ship(colour, size);
    if game.is_marked(pit) {
        game.set_value(hand(), name, game.value(hand(), name) - 1);
        game.say(`a ${size} ${colour} ship is lost`);
    } else {
        shift(game, hand(), pit, name, 1);
    }
    game.drop(pit);
}

// Sows the hand, until it is empty or the mover has a choice.
fn fly(game, move) {
    while move.hand > 0 {
        let size = biggest_in_hand(game);
        let has_red = game.value(hand(), ship("red", size)) > 0;
        if has_red && game.value(hand(), ship("blue", size)) > 0 {
            let place = if game.is_marked(game.next(move.landing, game.forward)) { "black hole" } else { "next planet" };
            game.say(`choose the ${size} ship for the ${place}`);
            game.ask(["red", "blue"]);
            return;
        }
        drop_ship(game, move, if has_red { "red" } else { "blue" }, size);
    }
    game.land();
}

/// Once all ships have landed, a move lifts all those on the planet, and drops one on each
/// following planet or black hole, clockwise: the big ones first, then the medium, then the small.
/// A ship that falls into a black hole is lost.
fn before_move(game, move) {
    if move.pit == 0 {
        let reserve = reserve_of(game.mover);
        game.set_value(reserve, "chips", game.value(reserve, "chips") - 1);
        game.remember("bought", 2);
        game.move_again();
    } else if game.reserve(game.mover) > 0 {
        let choices = landable(game, move.pit);
        if choices.len() == 1 {
            land_ship(game, move.pit, choices[0]);
        } else {
            game.say("choose the ship to land");
            game.ask(choices);
        }
    } else {
        for size in sizes() {
            for colour in ["red", "blue"] {
                shift(game, move.pit, hand(), ship(colour, size), game.value(move.pit, ship(colour, size)));
            }
        }
        game.lift(move.pit);
        fly(game, move);
    }
}

/// You choose which size to land, and the order of ships of one size.
fn after_answer(game, move) {
    if move.hand == 0 {
        land_ship(game, move.pit, move.answer);
    } else {
        drop_ship(game, move, move.answer, biggest_in_hand(game));
        fly(game, move);
    }
}

/// Play ends when a player has no ship left. A big ship is then worth 4 points, a medium one 3, a
/// small one 1, and an unspent chip 2. More points win, and equal points draw.
fn decide(game) {
    let lead = evaluate(game);
    game.say(`the points are ${game.recall("red-points")} for red and ${game.recall("blue-points")} for blue`);
    if lead > 0 {
        game.win(game.mover);
    } else if lead < 0 {
        game.win(game.enemy);
    } else {
        game.draw();
    }
}

/// After the first of the two moves that a chip has bought, you move again.
fn after_move(game, move) {
    let is_over = false;
    for player in 1..=2 {
        let ships = whole_fleet(game, player);
        game.remember(tally(game, player), ships + chip_points(game, player));
        is_over = is_over || ships == 0;
    }
    if is_over {
        decide(game);
    } else if move.pit != 0 && game.recall("bought") > 0 {
        game.remember("bought", game.recall("bought") - 1);
        if game.recall("bought") > 0 { game.move_again(); }
    }
}

fn evaluate(game) {
    game.recall(tally(game, game.mover)) - game.recall(tally(game, game.enemy))
}
