/// But the three stay if you have a tuzdyk already, if this is the enemy's last pit, or if the
/// enemy's tuzdyk has the same number.
fn may_claim(game, move, pit) {
    let number = game.number(pit);
    if number == game.pits_per_side || game.claimant(number) != 0 {
        return false;
    }
    for other in game.enemy_pits {
        if game.claimant(other) != 0 {
            return false;
        }
    }
    true
}
