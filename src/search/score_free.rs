//! Rules in which the seeds already scored have no say, so that what is learnt of a board holds
//! in every game.

use crate::engine::{Engine, Shortcut};
use crate::game::Variant;
use crate::rules::overrides::Overrides;

#[derive(Clone)]
pub enum ScoreFree {
    AsTheyAre,
    /// A majority only ends a game that is decided, so who wins is the same without it.
    WithoutMajority(Variant),
}

impl ScoreFree {
    pub fn of(variant: &Variant) -> Option<Self> {
        let holds = |it: &Variant| it.engine().shortcuts.has(Shortcut::ScoresOnlyShift);
        if holds(variant) {
            return Some(Self::AsTheyAre);
        }
        let rules = variant.rules();
        let may_hold =
            rules.ending.majority && rules.scripts.is_empty() && rules.phases.all.is_empty();
        let other =
            may_hold.then(|| variant.overridden(&Overrides::new().set("end.majority=false")));
        other?.ok().filter(holds).map(Self::WithoutMajority)
    }

    /// `variant` is the one that these rules are [of](Self::of).
    pub fn engine<'a>(&'a self, variant: &'a Variant) -> Engine<'a> {
        match self {
            Self::AsTheyAre => variant.fast_engine(),
            Self::WithoutMajority(other) => other.fast_engine(),
        }
    }
}
