//! Who can be left with no move, as far as the rules alone tell.

use super::explore::SEED;
use crate::engine::{Ability, Hook};
use crate::game::Variant;
use crate::rules::{
    CannotFeed, Choosable, Endless, Feed, Kind, MoveRule, PitSet, Player, Refill, Rules, Side, Test,
};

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
        || moves.opening.is_some() && may_have_no_opening(variant)
        || moves.rules.iter().any(|rule| !rule.is_soft) && !plays_the_enemys_row(variant, rules)
        || moves.feed != Feed::None && moves.cannot_feed == CannotFeed::Stuck
        || rules.captures.bans_grand_slams
        || rules.sowing.endless == Endless::Illegal
        || rules.has_pits_off_the_path()
        || script.has(Hook::AllowMove)
        || script.has(Hook::Directions)
        || script.can(Ability::Closes)
}

/// Whether whoever starts a round might find no pit of `move.opening` to play.
fn may_have_no_opening(variant: &Variant) -> bool {
    let (rules, start) = (variant.rules(), variant.muted().start_seeded(SEED));
    rules.rounds.is_some()
        || rules.board.random_start
        || !start.is_ok_and(|it| it.state().is_open() && it.state().mover() == Player::FIRST)
}

/// Whether the one rule for moves is to play an enemy's pit, of which one always has seeds.
fn plays_the_enemys_row(variant: &Variant, rules: &Rules) -> bool {
    let [MoveRule { condition, keeps: true, .. }] = &rules.moves.rules[..] else { return false };
    matches!(condition.tests[..], [Test::Side(Side::Enemy)])
        && rules.moves.from == Choosable::Any
        && rules.players() > 1
        && rules.board.shared_pits().is_empty()
        && is_plain(variant)
        && variant.rules().in_every_phase().all(|it| it.ending.empty_row)
}

/// Whether `end.lose_if` ends the game at any move that leaves a player with no seeds.
fn loses_when_bare(variant: &Variant) -> bool {
    let (rules, board) = (variant.rules(), &variant.rules().board);
    let loses = |rules: &Rules| match rules.ending.lose_if.as_ref().map(|it| &it.tests[..]) {
        Some([Test::NoPit(pit)]) => {
            pit.tests.iter().any(|test| matches!(test, Test::Side(Side::Own)))
                && pit.tests.iter().any(|test| matches!(test, Test::Count(it) if !it.contains(0)))
        }
        _ => false,
    };
    // It is not put as a round starts, and counts the seeds of a claimed pit.
    is_plain(variant)
        && board.owned[0].pits().any(|pit| board.seeds[pit] > 0)
        && rules.in_every_phase().all(loses)
}

/// Whether there is one round, and no script, claim or big stone.
fn is_plain(variant: &Variant) -> bool {
    let rules = variant.rules();
    variant.script().is_none()
        && rules.rounds.is_none()
        && rules.board.stones.is_empty()
        && rules.in_every_phase().all(|it| !it.captures.has_claims)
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
