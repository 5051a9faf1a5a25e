//! Who can be left with no move, as far as the rules alone tell.

use crate::engine::{Ability, Hook};
use crate::game::Variant;
use crate::rules::{CannotFeed, Choosable, Endless, Feed, Kind, PitSet, Refill, Rules, Side, Test};

/// The most that may be stuck at once. It errs only towards more.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sticking {
    Nobody,
    Someone,
    Everyone,
}

impl Sticking {
    /// Under `rules`, which are the variant's main game or one of its phases.
    pub fn of(variant: &Variant, rules: &Rules) -> Self {
        let main = variant.rules();
        let mut openings = main.phases.all.iter().take(main.phases.main.into());
        // Whoever has no move in an opening goes on to the next phase.
        if openings.any(|phase| std::ptr::eq(&phase.rules, rules)) {
            return Self::Nobody;
        }
        if may_jam(variant, rules) || may_run_out_unseen(variant) {
            return Self::Everyone;
        }
        // So only want of seeds stops a player, and an ending for that comes first.
        let mut endings = main.in_every_phase().map(|it| &it.ending);
        if endings.clone().all(|it| it.empty_row) || loses_when_bare(variant) {
            Self::Nobody
        } else if !endings.all(|it| it.empty_row || it.seeds_at_most.is_some()) {
            Self::Everyone
        } else if rules.moves.from == Choosable::Any && rules.board.neutral.is_empty() {
            Self::Nobody
        } else {
            Self::Someone
        }
    }
}

/// Whether a player might have seeds in play and yet no move.
fn may_jam(variant: &Variant, rules: &Rules) -> bool {
    let (moves, script) = (&rules.moves, variant.engine().abilities);
    moves.min_seeds > 1
        || moves.kind.uses_the_reserve()
        || moves.opening.is_some() && rules.rounds.is_some()
        || moves.rules.iter().any(|rule| !rule.is_soft)
        || moves.feed != Feed::None && moves.cannot_feed == CannotFeed::Stuck
        || rules.captures.bans_grand_slams
        || rules.sowing.endless == Endless::Illegal
        || rules.has_pits_off_the_path()
        || script.has(Hook::AllowMove)
        || script.has(Hook::Directions)
        || script.can(Ability::Closes)
}

/// Whether `end.lose_if` ends the game at any move that leaves a player with no seeds.
fn loses_when_bare(variant: &Variant) -> bool {
    let rules = variant.rules();
    let Some([Test::NoPit(pit)]) = rules.ending.lose_if.as_ref().map(|it| &it.tests[..]) else {
        return false;
    };
    // It is not put as a round starts, and counts the seeds of a claimed pit.
    let is_plain = variant.script().is_none()
        && rules.phases.all.is_empty()
        && rules.rounds.is_none()
        && !rules.captures.has_claims
        && rules.board.stones.is_empty();
    is_plain
        && pit.tests.iter().any(|test| matches!(test, Test::Side(Side::Own)))
        && pit.tests.iter().any(|test| matches!(test, Test::Count(it) if !it.contains(0)))
}

/// Whether seeds might be wanting where no ending is looked for: at the start of a round, during
/// the set-up, or once a script has acted before a turn.
fn may_run_out_unseen(variant: &Variant) -> bool {
    let (rules, script) = (variant.rules(), variant.engine().abilities);
    let moves_seeds = [Ability::Captures, Ability::Transfers, Ability::Claims, Ability::GivesPits];
    let has_a_say = moves_seeds.into_iter().any(|it| script.can(it));
    let may_start_bare = rules.board.seeds.iter().all(|&seeds| seeds == 0)
        || rules.rounds.as_ref().is_some_and(|it| it.refill == Refill::Script)
        || script.has(Hook::Setup) && has_a_say;
    may_start_bare && !rules.ending.empty_row
        || rules.in_every_phase().any(|it| it.moves.kind == Kind::Place)
        || script.has(Hook::BeforeTurn) && has_a_say
}
