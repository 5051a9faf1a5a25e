//! The weights that depend on one pit alone, summed for each count before a search starts.

use crate::engine::{State, Storage};
use crate::rules::{Direction, Pit, PitSet, Player, Recipient, Rules, Side, Slot};

/// A larger count is taken for the last of these.
const COUNTS: usize = 256;
/// No capture is feared in a fuller pit.
const RISKY_COUNTS: u32 = 64;

/// What each pit is worth to its owner, by its count.
#[derive(Clone)]
pub struct PitWorth(Vec<[i32; COUNTS]>);

impl PitWorth {
    pub fn new(rules: &Rules) -> Self {
        let (weights, total) = (&rules.weights, rules.geometry().total);
        let anywhere: [i32; COUNTS] = std::array::from_fn(|count| {
            let seeds = count as u32;
            weights.own_seeds * count as i32
                + weights.mobility * i32::from(seeds >= rules.moves.min_seeds.max(1))
                + weights.at_risk * i32::from(weights.at_risk != 0 && is_at_risk(rules, seeds))
                + weights.large_pits * i32::from(count > total)
        });
        let of_pit = |pit: Pit| {
            let mut worth = anywhere;
            let up_to_safe = worth.iter_mut().zip(0..).take(room_after(rules, pit) + 1);
            for (worth, count) in up_to_safe.skip(rules.moves.min_seeds.max(1) as usize) {
                *worth += weights.safe_moves + weights.safe_seeds * count;
            }
            worth
        };
        Self(rules.geometry().pits().map(of_pit).collect())
    }

    /// The worth of the player's unclaimed pits.
    #[inline(always)]
    pub fn of_player<S: Storage>(&self, state: &State<S>, player: Player) -> i64 {
        let worth = |pit: Pit, by_count: &[i32; COUNTS]| {
            i64::from(by_count[(state.pits.get(pit) as usize).min(COUNTS - 1)])
        };
        let own = state.side(player).owned & !state.claimed();
        own.pits().map(|pit| worth(pit, &self.0[pit])).sum()
    }
}

/// Whether one more seed could let the enemy capture in a pit with this many.
fn is_at_risk(rules: &Rules, seeds: u32) -> bool {
    (1..RISKY_COUNTS).contains(&seeds)
        && rules.captures.all.iter().any(|capture| {
            capture.side != Side::Own
                && capture.to == Recipient::Mover
                && capture.count.contains(seeds + 1)
        })
}

/// How many seeds can be sown from the pit before one leaves its owner's pits.
fn room_after(rules: &Rules, pit: Pit) -> usize {
    let owned = &rules.board.owned;
    let Some(owner) = owned.iter().position(|pits| pits.contains(pit)).map(Player::at) else {
        return 0;
    };
    let next = |&slot: &Slot| Some(rules.sowing.tracks.next(owner, Direction::Forward, slot));
    let onward = std::iter::successors(Some(Slot::Pit(pit)), next).skip(1);
    let is_own = |slot: &Slot| slot.pit().is_some_and(|pit| owned[owner].contains(pit));
    onward.take(rules.geometry().each - 1).take_while(is_own).count()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Simple;
    use crate::game::Variant;

    #[test]
    fn a_move_is_safe_while_its_seeds_stay_in_the_row() {
        let text = "extends = 'oware'
            evaluation = { mobility = 0, at_risk = 0, large_pits = 0, safe_moves = 100, safe_seeds = 1 }";
        let variant = Variant::from_toml("safe", text).unwrap();
        let game = variant.start_from("5,5,0,2,2,1/6,4,1,3,1,1").unwrap();
        let worth = PitWorth::new(variant.rules());
        assert_eq!(Player::BOTH.map(|player| worth.of_player(game.state(), player)), [207, 306]);
    }

    #[test]
    fn a_pit_counts_for_its_owner_on_whichever_side_it_lies() {
        let text = "extends = 'oware'
            board.owned = 'left-half'
            evaluation = { mobility = 0, at_risk = 0, large_pits = 0, safe_moves = 100, safe_seeds = 0, own_seeds = 1 }";
        let variant = Variant::from_toml("halves", text).unwrap();
        let game = variant.start_from("3,0,0,9,0,0/0,0,1,0,0,3").unwrap();
        let (state, worth) = (game.compact::<Simple>().1, PitWorth::new(variant.rules()));
        assert_eq!(Player::BOTH.map(|player| worth.of_player(&state, player)), [106, 10]);
    }
}
