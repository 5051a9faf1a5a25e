//! The way that seeds go round the board, for a picture to draw as arrows.

use super::Picture;
use crate::rules::{Direction, Path, PitSet, Rules, Slot};

/// What is known of the way that one move goes.
#[derive(Clone, Default)]
pub struct Way {
    pub direction: Option<Direction>,
    /// Where a script drops the seeds one by one, after the pit that they come from.
    pub trail: Vec<Slot>,
}

impl<'a> Picture<'a> {
    /// The rules of the phase that the mover is in.
    pub(super) fn rules_in_force(self) -> &'a Rules {
        self.position.rules_of(self.rules, self.position.mover())
    }

    /// Each slot that the mover sows, with the one after it. Where there are two ways, or a script
    /// finds its own, that takes a move's `way`.
    pub fn steps(self, way: &Way) -> Vec<(Slot, Slot)> {
        let (rules, mover) = (self.rules_in_force(), self.position.mover());
        let sowing = &rules.sowing;
        if sowing.path == Path::Script {
            return way.trail.windows(2).map(|pair| (pair[0], pair[1])).collect();
        }
        let only_way = match sowing.starts.map(|pits| pits.is_empty()) {
            _ if !self.position.is_open() || !rules.moves.kind.has_laps() => None,
            _ if rules.can_turn_back() => None,
            [false, true] => Some(Direction::Forward),
            [true, false] => Some(Direction::Backward),
            _ => None,
        };
        let Some(direction) = way.direction.or(only_way) else { return Vec::new() };
        let step = |slot| (slot, sowing.tracks.next(mover, direction, slot));
        let mut steps = Vec::new();
        for pit in sowing.tracks.pits_of(mover).pits() {
            steps.push(step(Slot::Pit(pit)));
            // Stores are on the way only if a pit leads to them, and two may follow each other.
            for _ in rules.seats() {
                let (_, next) = steps[steps.len() - 1];
                steps.extend(next.pit().is_none().then(|| step(next)));
            }
        }
        steps
    }
}
