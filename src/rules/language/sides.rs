//! What the other tables cannot ask of a board without sides, rows or enemy pits.

use super::Checker;
use crate::rules::shape::Shape;
use crate::rules::{
    Choosable, Direction, Feed, GrandSlam, Leftovers, Path, Pit, PitSet, Pits, Player, Recipient,
    Rules, Side, Slot, Stores,
};

pub fn check(rules: &Rules, checker: &mut Checker<'_>) {
    let (geometry, sowing) = (rules.geometry(), &rules.sowing);
    if rules.board.is_common() {
        // Each player's sum would have the same terms.
        let weights =
            ["own_seeds", "mobility", "at_risk", "large_pits", "safe_moves", "safe_seeds"];
        let weights = weights.map(|key| format!("evaluation.{key}")).into_iter();
        let mut keys = keys_about_owners(rules);
        keys.extend(weights.filter(|key| checker.is_set(key)));
        for key in keys {
            checker.needs(true, &key, "board.owned", "players who own different pits");
        }
    }
    for capture in rules.captures.all.iter().filter(|_| geometry.shape == Shape::Ring) {
        let sows_a_row = capture.sow_from.target().is_none();
        for (key, is_used) in [("chain_in_row", capture.chain_in_row), ("sow_from", sows_a_row)] {
            let key = format!("capture.{}.{key}", capture.name);
            checker.needs(is_used, &key, "board.shape", "a board with rows");
        }
    }
    if rules.turn.pie_rule && geometry.players == 2 {
        let what = "a board and paths that are the same from both seats";
        checker.needs(!can_change_seats(rules), "turn.pie_rule", "board", what);
    }
    if matches!(&sowing.path, Path::Listed(routes) if routes.clockwise.is_some()) {
        let turns = rules.can_turn_back() || checker.has_script || checker.is_set("phase");
        let goes = |way: Direction| turns || !sowing.starts[way as usize].is_empty();
        checker.needs(
            sowing.is_clockwise || !Direction::BOTH.into_iter().all(goes),
            "sow.path",
            "sow.direction",
            "sowing in both directions, to have a list for each",
        );
    }
}

/// The keys in use that tell one player's pits from another's.
fn keys_about_owners(rules: &Rules) -> Vec<String> {
    let sowing = &rules.sowing;
    let of_tables = [
        ("move.from", rules.moves.from == Choosable::Any),
        ("move.feed", rules.moves.feed != Feed::None),
        ("sow.path", sowing.path == Path::Own),
        ("sow.stores", sowing.stores != Stores::None && !rules.geometry().has_sides()),
        ("sow.relay_side", sowing.relay_side != Side::Either),
        (
            "end.leftovers",
            matches!(rules.ending.leftovers, Leftovers::Owner | Leftovers::EmptySide),
        ),
    ];
    let of_captures = rules.captures.all.iter().flat_map(|capture| {
        [
            ("side", capture.side != Side::Either),
            ("bonus", capture.bonus > 0 && capture.bonus_from.is_none()),
            ("grand_slam", capture.grand_slam != GrandSlam::Captures),
            ("to", capture.to == Recipient::Owner && !rules.captures.has_claims),
        ]
        .map(|(key, is_used)| (format!("capture.{}.{key}", capture.name), is_used))
    });
    let keys = of_tables.map(|(key, is_used)| (key.to_owned(), is_used)).into_iter();
    keys.chain(of_captures).filter_map(|(key, is_used)| is_used.then_some(key)).collect()
}

/// Whether player 2 could take over player 1's position and find the same game.
fn can_change_seats(rules: &Rules) -> bool {
    let (geometry, tracks) = (rules.geometry(), &rules.sowing.tracks);
    let across = |pit: Pit| geometry.across(pit);
    let turned = |pits: Pits| pits.pits().map(across).collect::<Pits>();
    let leads_alike = |pit: Pit, way: Direction| {
        let next = |player: Player, pit: Pit| tracks.next(player, way, Slot::Pit(pit)).pit();
        next(Player::FIRST, pit).map(across) == next(Player::SECOND, across(pit))
    };
    let lies_alike = |pit: Pit| geometry.facing(pit).map(across) == geometry.facing(across(pit));
    let path = tracks.pits_of(Player::FIRST);
    turned(rules.board.owned[Player::FIRST]) == rules.board.owned[Player::SECOND]
        && turned(path) == tracks.pits_of(Player::SECOND)
        && geometry.pits().all(lies_alike)
        && path.pits().all(|pit| Direction::BOTH.into_iter().all(|way| leads_alike(pit, way)))
}
