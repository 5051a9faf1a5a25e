//! Which of a variant's rules and hooks ever do anything.

use std::collections::BTreeSet;
use std::sync::Mutex;

use indexmap::IndexSet;

use crate::engine::{
    Abilities, EndReason, Event, Fault, Hook, Hooks, HooksOn, Place, Position, Scene, Storage,
};
use crate::game::Variant;
use crate::rules::problem::Span;
use crate::rules::{Again, Phase, Player, Rules};
use crate::script::Script;
use crate::support::sharing::{locked, unshared};

/// Fewer games than this, or rounds where a game has several, say nothing of a rule by not setting it off.
pub const ROUNDS_TO_MISS_A_RULE: u64 = 20;

/// A rule that can fire.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Rule {
    Capture(String),
    ExtraMove,
    Ending(EndReason),
    Hook(Hook),
}

impl Rule {
    /// Every rule that the variant's file or script states.
    pub fn all(variant: &Variant) -> Vec<Self> {
        let rules = variant.rules();
        let stated = rules.in_every_phase().flat_map(|Rules { turn, ending, .. }| {
            [
                (matches!(turn.again, Again::OwnStore | Again::AnyStore), Self::ExtraMove),
                (ending.over_if.is_some(), Self::Ending(EndReason::Condition)),
                (ending.majority, Self::Ending(EndReason::Majority)),
                (ending.target.is_some(), Self::Ending(EndReason::Target)),
                (ending.empty_row && rules.players() > 1, Self::Ending(EndReason::EmptyRow)),
                (ending.seeds_at_most.is_some(), Self::Ending(EndReason::FewSeeds)),
            ]
        });
        let abilities = variant.engine().abilities;
        let hooks =
            Hook::ALL.into_iter().filter(|&hook| abilities.has(hook) && hook != Hook::Evaluate);
        let captures =
            rules.every_capture.iter().map(|capture| Self::Capture(capture.name.clone()));
        let stated = stated.filter_map(|(is_stated, rule)| is_stated.then_some(rule));
        // A phase states again what it does not change.
        let all = IndexSet::<Self>::from_iter(captures.chain(stated).chain(hooks.map(Self::Hook)));
        all.into_iter().collect()
    }

    /// Reads the events of a move from `before`, and gives the rule of the file that each shows at
    /// work. Hooks are noted by [`WatchedHooks`].
    pub fn behind<'a>(
        variant: &'a Variant,
        before: &Position,
    ) -> impl FnMut(&Event) -> Option<Self> + use<'a> {
        let (rules, mover) = (variant.rules(), before.mover());
        let again = variant.engine().rules_of(before, mover).turn.again;
        let mut is_in_a_store = false;
        move |event| match *event {
            Event::Triggered { rule, .. } => {
                Some(Self::Capture(rules.every_capture[rule].name.clone()))
            }
            Event::Landed { .. } => {
                is_in_a_store = is_in_a_store_that_earns(event, again, mover);
                None
            }
            Event::EarnedMove { .. } => is_in_a_store.then_some(Self::ExtraMove),
            Event::RoundEnded { reason, .. } => Some(Self::Ending(reason)),
            Event::Ended { outcome } => Some(Self::Ending(outcome.reason())),
            _ => None,
        }
    }

    /// Its key in the rule file, or its function in the script.
    pub fn name(&self) -> String {
        match self {
            Self::Capture(name) => format!("capture.{name}"),
            Self::ExtraMove => "turn.again".to_owned(),
            Self::Ending(reason) => reason.key(),
            Self::Hook(hook) => hook.name().to_owned(),
        }
    }

    pub fn span<'a>(&self, variant: &'a Variant) -> Option<&'a Span> {
        match self {
            Self::Hook(hook) => variant.script()?.hook_span(*hook),
            _ => {
                let (rules, key) = (variant.rules(), self.name());
                let in_a_phase = |it: &Phase| rules.span(&format!("phase.{}.{key}", it.name));
                rules.span(&key).or_else(|| rules.phases.all.iter().find_map(in_a_phase))
            }
        }
    }
}

/// Whether the event is a landing in a store for which `again` gives another move.
pub fn is_in_a_store_that_earns(event: &Event, again: Again, mover: Player) -> bool {
    match (event, again) {
        (Event::Landed { place: Place::Score(_), .. }, Again::AnyStore) => true,
        (Event::Landed { place, .. }, Again::OwnStore) => *place == Place::score(mover),
        _ => false,
    }
}

/// Passes calls on to a script, and notes which hooks made a difference.
pub struct WatchedHooks<'a> {
    script: &'a Script,
    notes: Mutex<Notes>,
}

#[derive(Default)]
struct Notes {
    fired: BTreeSet<Hook>,
    /// Those that said one thing comes next, and then another.
    overruled: BTreeSet<Hook>,
    last_rank: Option<i64>,
}

impl<'a> WatchedHooks<'a> {
    pub fn new(script: &'a Script) -> Self {
        Self { script, notes: Mutex::default() }
    }

    pub fn overruled(&self) -> BTreeSet<Hook> {
        locked(&self.notes).overruled.clone()
    }

    pub fn into_fired(self) -> BTreeSet<Hook> {
        unshared(self.notes).fired
    }

    fn note<T>(
        &self,
        hook: Hook,
        result: Result<T, Fault>,
        fired: impl FnOnce(&T, &mut Notes) -> bool,
    ) -> Result<T, Fault> {
        let mut notes = locked(&self.notes);
        if result.as_ref().is_ok_and(|answer| fired(answer, &mut notes)) {
            notes.fired.insert(hook);
        }
        result
    }
}

impl Hooks for WatchedHooks<'_> {
    fn abilities(&self) -> Abilities {
        self.script.abilities()
    }

    fn begin_move(&self) {
        self.script.begin_move();
    }

    fn operations_left(&self) -> u64 {
        self.script.operations_left()
    }

    fn spend(&self, operations: u64) {
        self.script.spend(operations);
    }
}

impl<S: Storage> HooksOn<S> for WatchedHooks<'_> {
    fn act(&self, hook: Hook, scene: &mut Scene<'_, S>) -> Result<(), Fault> {
        self.note(hook, self.script.act(hook, scene), |(), notes| {
            notes.overruled.extend(scene.reply.has_overruled_itself.then_some(hook));
            scene.reply.flow.is_some() || scene.reply.has_acted
        })
    }

    fn directions(&self, scene: &mut Scene<'_, S>) -> Result<Option<[bool; 2]>, Fault> {
        self.note(Hook::Directions, self.script.directions(scene), |ways, _| ways.is_some())
    }

    fn rank_move(&self, scene: &mut Scene<'_, S>) -> Result<i64, Fault> {
        self.note(Hook::RankMove, self.script.rank_move(scene), |&rank, notes| {
            notes.last_rank.replace(rank).is_some_and(|last| last != rank)
        })
    }

    fn allow_move(&self, scene: &mut Scene<'_, S>) -> Result<bool, Fault> {
        self.note(Hook::AllowMove, self.script.allow_move(scene), |is_allowed, _| !is_allowed)
    }

    fn allow_capture(&self, capture: usize, scene: &mut Scene<'_, S>) -> Result<bool, Fault> {
        self.script.allow_capture(capture, scene)
    }

    fn evaluate(&self, scene: &mut Scene<'_, S>) -> Result<f64, Fault> {
        self.script.evaluate(scene)
    }
}
