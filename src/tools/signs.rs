//! Each rule of a variant that a move can set off, and how to tell that it has.

use super::explore::SEED;
use super::repeating;
use super::step::Step;
use super::sticking::Sticking;
use super::usage::{self, WatchedHooks};
use crate::engine::{Ability, EndReason, Event, Hook, Move, Refusal};
use crate::game::Variant;
use crate::rules::{
    Again, Capture, Choosable, Endless, Feed, GrandSlam, Kind, PitSet, Refill, Rules, Stuck, Then,
    limits,
};

pub struct Sign {
    /// Its key in the rule file, or its function in the script.
    pub rule: String,
    test: Test,
}

type IsItsRefusal = Box<dyn Fn(&Step<'_>, Refusal, Move) -> bool>;

enum Test {
    /// The move shows it.
    Move(Box<dyn Fn(&Step<'_>) -> bool>),
    /// It refuses a move in the position that follows.
    Refusal(IsItsRefusal),
}

impl Sign {
    /// Those of the main game, and then those that only a phase has.
    pub fn all(variant: &Variant) -> Vec<Self> {
        let mut signs = Signs { variant, all: Vec::new() };
        for rules in variant.rules().in_every_phase() {
            signs.refusals(rules);
            signs.captures(rules);
            signs.turns(rules);
            signs.endings(rules);
        }
        signs.phases();
        signs.rounds();
        signs.hooks();
        signs.all
    }

    pub fn is_refusal(&self) -> bool {
        matches!(self.test, Test::Refusal(_))
    }

    /// Whether it is an ending that every game has, and of which the file says nothing.
    pub fn is_unasked(&self, variant: &Variant) -> bool {
        let is_stated = |key| variant.rules().in_every_phase().any(|it| it.span(key).is_some());
        match &*self.rule {
            "end.repetition" => !is_stated("end.repetition"),
            "turn.stuck" => !is_stated("turn.stuck"),
            rule => rule == "end.all_stuck",
        }
    }

    pub fn is_shown(&self, step: &Step<'_>) -> bool {
        match &self.test {
            Test::Move(test) => test(step),
            Test::Refusal(test) => step.refusals().any(|(why, it, _)| test(step, why, it)),
        }
    }

    /// The names of the moves that this rule refuses after `step`.
    pub fn refused(&self, step: &Step<'_>) -> Vec<String> {
        let Test::Refusal(test) = &self.test else { return Vec::new() };
        let own = step.refusals().filter(|&(why, it, _)| test(step, why, it));
        own.map(|(_, _, name)| name()).collect()
    }
}

struct Signs<'a> {
    variant: &'a Variant,
    all: Vec<Sign>,
}

impl Signs<'_> {
    fn add(&mut self, is_stated: bool, rule: &str, test: Test) {
        if is_stated && self.all.iter().all(|sign| sign.rule != rule) {
            self.all.push(Sign { rule: rule.to_owned(), test });
        }
    }

    fn refusals(&mut self, rules: &Rules) {
        let (moves, sowing) = (&rules.moves, &rules.sowing);
        let has_enemy = rules.seats().any(|it| rules.board.owned[it] != rules.board.owned[0]);
        let closes = rules.rounds.as_ref().is_some_and(|it| it.refill == Refill::Closing);
        let [forward, backward] = sowing.starts;
        for (is_stated, rule, refusal) in [
            (moves.from == Choosable::Own && has_enemy, "move.from", Refusal::NotYours),
            (!rules.board.neutral.is_empty(), "board.neutral", Refusal::Neutral),
            (closes, "refused.closed", Refusal::Closed),
            (self.claims(rules), "refused.claimed", Refusal::Claimed),
            (rules.has_pits_off_the_path(), "refused.off_path", Refusal::OffPath),
            (moves.opening.is_some(), "move.opening", Refusal::NotAnOpening),
            (!backward.is_empty() && forward != backward, "sow.direction", Refusal::WrongDirection),
            (moves.forced.is_some(), "move.forced", Refusal::NotForced),
            (moves.must_capture, "move.must_capture", Refusal::MustCapture),
            (moves.feed != Feed::None, "move.feed", Refusal::MustFeed),
            (sowing.endless == Endless::Illegal, "sow.endless", Refusal::Endless),
        ] {
            self.add(is_stated, rule, refused_as(refusal));
        }
        // Where one seed is too few, an empty pit shows nothing.
        let too_few = refused(|step, why, chosen| {
            let holds = |pit| u32::from(step.rules_after().moves.min_seeds > 1) <= step.seeds(pit);
            why == Refusal::TooFewSeeds && matches!(chosen, Move::Sow(pit, _) if holds(pit))
        });
        self.add(moves.min_seeds > 0 && moves.kind != Kind::Place, "move.min_seeds", too_few);
        let turned_back = refused(|step, why, chosen| {
            why == Refusal::WrongDirection && is_a_usual_way(step, chosen)
        });
        self.add(sowing.keep_direction.is_some(), "sow.keep_direction", turned_back);
        for rule in &moves.rules {
            let key = rule.key();
            let test = refused(move |step, why, _| {
                let rules = &step.rules_after().moves.rules;
                matches!(why, Refusal::Rule(index) if rules[usize::from(index)].key() == key)
            });
            self.add(true, &rule.key(), test);
        }
    }

    fn captures(&mut self, rules: &Rules) {
        for capture in &rules.captures.all {
            let (key, name) = (format!("capture.{}", capture.name), capture.name.clone());
            self.add(true, &key, moved(move |step| triggered(step).any(|it| it.name == name)));
            let index = capture.index;
            let slam = match capture.grand_slam {
                GrandSlam::Illegal => refused_as(Refusal::GrandSlam),
                GrandSlam::NoCapture => told(move |it| *it == Event::Spared { rule: index }),
                _ => continue,
            };
            self.add(true, &format!("{key}.grand_slam"), slam);
        }
    }

    fn turns(&mut self, rules: &Rules) {
        let turn = &rules.turn;
        let again = moved(|step| {
            let is_always = step.rules_before().turn.again == Again::Always;
            earns_a_move(step) && (is_always || ends_in_a_store(step))
        });
        self.add(turn.again != Again::Never, "turn.again", again);
        let again_if = moved(|step| {
            earns_a_move(step)
                && step.rules_before().turn.again_if.is_some()
                && !shows_why_it_moves_again(step)
                && !is_hooked_to(step, &["move_again"])
        });
        self.add(turn.again_if.is_some(), "turn.again_if", again_if);
        let is_cut_short = moved(|step| {
            let (rules, made) = (step.rules_before(), step.before.moves_made);
            let may_earn_unseen = rules.turn.again == Again::Always
                || rules.turn.again_if.is_some()
                || is_hooked_to(step, &["move_again"]);
            rules.turn.max_moves == Some(made + 1)
                && step.after.mover() != step.before.mover()
                && (may_earn_unseen || shows_why_it_moves_again(step))
        });
        self.add(turn.max_moves.is_some(), "turn.max_moves", is_cut_short);
        self.add(turn.pie_rule, "turn.pie_rule", told(|it| *it == Event::Swapped));
        let stops = rules.sowing.endless == Endless::Stop && rules.span("sow.max_laps").is_some();
        self.add(stops, "sow.max_laps", told(|it| *it == Event::Endless));
    }

    fn endings(&mut self, rules: &Rules) {
        let ending = &rules.ending;
        let can_repeat = repeating::may_repeat(self.variant);
        let (sticking, passes) =
            (Sticking::of(self.variant, rules), rules.turn.stuck == Stuck::Pass);
        for (is_stated, reason) in [
            (ending.majority, EndReason::Majority),
            (ending.target.is_some(), EndReason::Target),
            (ending.empty_row, EndReason::EmptyRow),
            (ending.seeds_at_most.is_some(), EndReason::FewSeeds),
            (ending.over_if.is_some(), EndReason::Condition),
            (passes && sticking == Sticking::Everyone, EndReason::AllStuck),
            (can_repeat && ending.repetition != usize::MAX, EndReason::Repetition),
        ] {
            self.add(is_stated, &reason.key(), ended_by(reason));
        }
        let is_limited = ending.max_moves < limits::MOVES_A_ROUND;
        self.add(is_limited, "end.max_moves", ended_by(EndReason::MoveLimit));
        let stuck = told(|it| matches!(it, Event::Passed { .. }) || ends(it, EndReason::Stuck));
        let may_stick = sticking != Sticking::Nobody;
        self.add(may_stick && !(passes && rules.players() == 1), "turn.stuck", stuck);
        let lost = moved(|step| {
            step.events.iter().any(|it| ends(it, EndReason::Declared))
                && !triggered(step).any(|it| matches!(it.then, Then::Win | Then::Lose))
                && !is_hooked_to(step, &["win", "lose", "draw"])
        });
        self.add(ending.lose_if.is_some(), "end.lose_if", lost);
    }

    fn claims(&self, rules: &Rules) -> bool {
        rules.captures.all.iter().any(|capture| !capture.claim.is_empty())
            || self.variant.engine().abilities.can(Ability::Claims)
    }

    /// An opening phase is shown as it ends, and a later one as it begins.
    fn phases(&mut self) {
        let phases = &self.variant.rules().phases;
        for place in phases.places().filter(|&place| place != phases.main) {
            let is_opening = place < phases.main;
            let changes = moved(move |step| {
                let (inside, outside) =
                    if is_opening { (step.before, step.after) } else { (step.after, step.before) };
                let mut players = step.variant.rules().seats();
                inside.round == outside.round
                    && players
                        .any(|it| inside.phase_of(it) == place && outside.phase_of(it) != place)
            });
            self.add(true, &format!("phase.{}", phases.name_at(place)), changes);
        }
    }

    fn rounds(&mut self) {
        let Some(rounds) = &self.variant.rules().rounds else { return };
        let begins = told(|it| matches!(it, Event::RoundStarted { .. }));
        self.add(rounds.limit != Some(1), "rounds.refill", begins);
        let drops_out = told(|it| matches!(it, Event::DroppedOut { .. }));
        self.add(rounds.drop_out, "rounds.drop_out", drops_out);
        self.add(rounds.refill.is_by_score(), "rounds.min_pits", ended_by(EndReason::TooFewPits));
        self.add(rounds.play_to.is_some(), "rounds.play_to", ended_by(EndReason::Tally));
        self.add(rounds.limit.is_some(), "rounds.max_rounds", ended_by(EndReason::LastRound));
    }

    fn hooks(&mut self) {
        for hook in Hook::ALL.into_iter().filter(|&it| self.variant.engine().abilities.has(it)) {
            let acts = move |event: &Event| *event == Event::Hooked { hook };
            let test = match hook {
                // It guides the computer, and is no rule.
                Hook::Evaluate => continue,
                Hook::RankMove => refused_as(Refusal::Outranked),
                Hook::AllowMove => refused_as(Refusal::Forbidden),
                Hook::Directions => moved(|step| {
                    let mut sowings = step.after.legal.into_iter();
                    sowings.any(|it| matches!(it, Move::Sow(..)) && !is_a_usual_way(step, it))
                        || step.refusals().any(|(why, it, _)| {
                            why == Refusal::WrongDirection && is_a_usual_way(step, it)
                        })
                }),
                Hook::Setup => {
                    moved(move |step| step.events.iter().any(acts) || is_set_up_by_script(step))
                }
                _ => told(acts),
            };
            self.add(true, hook.name(), test);
        }
    }
}

fn moved(test: impl Fn(&Step<'_>) -> bool + 'static) -> Test {
    Test::Move(Box::new(test))
}

fn told(test: impl Fn(&Event) -> bool + 'static) -> Test {
    moved(move |step| step.events.iter().any(&test))
}

fn ended_by(reason: EndReason) -> Test {
    told(move |event| ends(event, reason))
}

fn refused(test: impl Fn(&Step<'_>, Refusal, Move) -> bool + 'static) -> Test {
    Test::Refusal(Box::new(test))
}

fn refused_as(refusal: Refusal) -> Test {
    refused(move |_, why, _| why == refusal)
}

fn ends(event: &Event, wanted: EndReason) -> bool {
    match event {
        Event::RoundEnded { reason, .. } => *reason == wanted,
        Event::Ended { outcome } => outcome.reason() == wanted,
        _ => false,
    }
}

fn triggered<'a>(step: &Step<'a>) -> impl Iterator<Item = &'a Capture> {
    let captures = &step.variant.rules().every_capture;
    step.events.iter().filter_map(|event| match *event {
        Event::Triggered { rule, .. } => Some(&captures[rule]),
        _ => None,
    })
}

/// A move that ends play earns nothing.
fn earns_a_move(step: &Step<'_>) -> bool {
    step.after.is_open() && step.events.iter().any(|it| matches!(it, Event::EarnedMove { .. }))
}

fn ends_in_a_store(step: &Step<'_>) -> bool {
    let (again, mover) = (step.rules_before().turn.again, step.before.mover());
    step.events.iter().any(|event| usage::is_in_a_store_that_earns(event, again, mover))
}

fn shows_why_it_moves_again(step: &Step<'_>) -> bool {
    ends_in_a_store(step) || triggered(step).any(|capture| capture.then == Then::MoveAgain)
}

/// Whether a hook acted that may call one of these functions.
fn is_hooked_to(step: &Step<'_>, functions: &[&str]) -> bool {
    let may = |hook| step.variant.script()?.conduct(hook).map(|it| it.may(functions));
    step.events.iter().any(|it| matches!(*it, Event::Hooked { hook } if may(hook) == Some(true)))
}

/// Whether `sow.direction` lets the move's pit be sown that way.
fn is_a_usual_way(step: &Step<'_>, chosen: Move) -> bool {
    let starts = &step.rules_after().sowing.starts;
    matches!(chosen, Move::Sow(pit, way) if starts[way as usize].contains(pit))
}

/// Whether the step is the game's start, and `setup` acted on that. No event tells of it.
fn is_set_up_by_script(step: &Step<'_>) -> bool {
    let Some(script) = step.variant.script().filter(|_| step.length == 0) else { return false };
    let watched = WatchedHooks::new(script);
    let start = step.variant.engine().with_hooks(Some(&watched)).start(SEED);
    start.is_ok_and(|start| start == *step.after) && watched.into_fired().contains(&Hook::Setup)
}
