//! Whether a position can come round again, as far as the rules alone tell.

use crate::engine::{Shortcut, Shortcuts};
use crate::game::Variant;
use crate::rules::{ClaimedBy, GrandSlam, Kind, Rules, Side, Target, Then, Trigger, limits};

/// It errs only towards `true`.
pub fn may_repeat(variant: &Variant) -> bool {
    let (rules, engine) = (variant.rules(), variant.engine());
    let always_scores = variant.script().is_none()
        && engine.shortcuts.has(Shortcut::ScoresOnlyRise)
        && rules.in_every_phase().all(scores_every_landing);
    !(always_scores
        || engine.shortcuts.has(Shortcut::NoRepetition)
        || Shortcuts::of(&unasking(rules), engine.abilities).has(Shortcut::NoRepetition))
}

/// The rules with no say in whether to capture or to relay. The engine's proof counts moves, and so
/// gives up at a question, but seeds go towards a store whatever the answer.
fn unasking(rules: &Rules) -> Rules {
    let mut rules = rules.clone();
    rules.captures.all.iter_mut().for_each(|capture| capture.is_optional = false);
    rules.sowing.may_stop_if = None;
    rules.phases.all.iter_mut().for_each(|phase| phase.rules = unasking(&phase.rules));
    rules
}

/// Whether each move sows a seed, and the pit of the last is always captured for a score.
fn scores_every_landing(rules: &Rules) -> bool {
    let ([capture], moves) = (&rules.captures.all[..], &rules.moves) else { return false };
    let sows = moves.kind == Kind::Sow
        && moves.min_seeds > 0
        && moves.starting_words == 0
        && rules.sowing.skip_if.is_none();
    let applies = (capture.when, capture.at) == (Trigger::Landing, Target::Pit)
        && (capture.side, capture.claimed_by) == (Side::Either, ClaimedBy::Nobody)
        && (1..=limits::SEEDS).all(|count| capture.count.contains(count))
        && capture.pits.is_none()
        && capture.facing.is_none()
        && capture.behind.is_none()
        && capture.condition.tests.is_empty()
        && capture.claim.is_empty()
        && capture.grand_slam == GrandSlam::Captures
        && !capture.is_optional;
    let scores = capture.take.contains(&Target::Pit)
        && capture.into.is_none()
        && capture.then != Then::Resow;
    sows && applies && scores
}
