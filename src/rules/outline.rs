//! What a game's captures have in common, so that most laps are known to capture or not unplayed.

use super::{Capture, Counts, Pits, Side, Target, Trigger};

/// Where a lap must land, and on what, to set off any of the captures.
#[derive(Clone, Debug)]
pub struct Outline {
    pub side: Side,
    pub pits: Pits,
    pub count: Counts,
    pub facing: Counts,
    /// Each takes a seed whenever its places and counts are met, if no pit is protected and it is
    /// no grand slam.
    pub always_takes: bool,
}

impl Outline {
    /// `None` if a capture is tried anywhere but at the landing.
    pub fn of(captures: &[Capture]) -> Option<Self> {
        let is_at_the_landing = |it: &Capture| it.when == Trigger::Landing && it.at == Target::Pit;
        let side = captures.first().map(|first| first.side);
        let pits = |capture: &Capture| capture.pits.unwrap_or(!Pits::default());
        captures.iter().all(is_at_the_landing).then(|| Self {
            side: side
                .filter(|&side| captures.iter().all(|capture| capture.side == side))
                .unwrap_or(Side::Either),
            pits: captures.iter().fold(Pits::default(), |all, capture| all | pits(capture)),
            count: Counts::union(captures.iter().map(|capture| Some(&capture.count))),
            facing: Counts::union(captures.iter().map(|capture| capture.facing.as_ref())),
            always_takes: captures.iter().all(always_takes),
        })
    }
}

fn always_takes(capture: &Capture) -> bool {
    // Every field is named, so that a new one must be weighed here.
    let Capture {
        facing,
        condition,
        take,
        // It is at least 1.
        at_most: _,
        // These say where it applies. A look ahead asks neither the script nor the mover.
        name: _,
        index: _,
        when: _,
        at: _,
        count: _,
        side: _,
        pits: _,
        claimed_by: _,
        behind: _,
        only_if: _,
        is_optional: _,
        // It is weighed for each lap.
        grand_slam: _,
        // These come after its first taking.
        chain: _,
        chain_if: _,
        chain_length: _,
        chain_in_row: _,
        to: _,
        into: _,
        bonus: _,
        bonus_from: _,
        mark: _,
        claim: _,
        then: _,
        sow_from: _,
    } = capture;
    let faces_seeds = facing.as_ref().is_some_and(|counts| !counts.contains(0));
    (take.contains(&Target::Pit) || take.contains(&Target::Facing) && faces_seeds)
        && condition.tests.is_empty()
}
