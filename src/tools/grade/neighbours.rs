//! The games that differ from a variant in one key. A faulty program often plays one of them.

use std::sync::OnceLock;

use super::cases::{self, Case, Suite};
use super::settings;
use crate::game::Variant;
use crate::render::explain::Explanation;
use crate::rules::overrides::Overrides;
use crate::tools::diff;

pub struct Neighbour {
    /// As `--set` takes it.
    pub setting: String,
    pub variant: Variant,
    suite: OnceLock<Option<Suite>>,
}

pub struct Neighbourhood {
    /// Those on the same board that play some game otherwise, the likeliest first.
    pub all: Vec<Neighbour>,
    /// Further games, for those that play all the suite's main games alike.
    pub cases: Vec<Case>,
}

impl Neighbourhood {
    pub fn of(suite: &Suite) -> Self {
        let shape = |variant: &Variant| {
            let geometry = variant.rules().geometry();
            (geometry.players, geometry.rows, geometry.columns, geometry.total)
        };
        let random = cases::at_random(&suite.variant);
        let spare: Vec<&Case> = suite.short.iter().map(|(_, case)| case).chain(&random).collect();
        let (mut all, mut unseen) = (Vec::new(), Vec::new());
        for setting in settings::all(suite.variant.rules()) {
            let changed = suite.variant.overridden(&Overrides::new().set(&setting)).ok();
            let Some(variant) = changed.filter(|it| shape(it) == shape(&suite.variant)) else {
                continue;
            };
            let variant = variant.muted();
            if !tell_apart(&suite.main, &variant) {
                let Some((turn, case)) = soonest(&spare, &variant) else { continue };
                unseen.push((turn, case, variant.clone()));
            }
            all.push(Neighbour { setting, variant, suite: OnceLock::new() });
        }
        // So a fault that can show early gets a short finding.
        unseen.sort_by_key(|&(turn, ..)| turn);
        let mut cases = Vec::new();
        for (_, case, variant) in unseen {
            if !tell_apart(&cases, &variant) {
                cases.push(case.clone());
            }
        }
        Self { all, cases }
    }
}

fn tell_apart(cases: &[Case], other: &Variant) -> bool {
    cases.iter().any(|case| case.parts_from(other, usize::MAX).is_some())
}

/// The first turn that `other` plays otherwise in any of `cases`, and the case that has it.
fn soonest<'a>(cases: &[&'a Case], other: &Variant) -> Option<(usize, &'a Case)> {
    cases.iter().fold(None, |best, &case| {
        let end = best.map_or(usize::MAX, |(turn, _)| turn);
        case.parts_from(other, end).map(|(turn, _)| (turn, case)).or(best)
    })
}

impl Neighbour {
    /// `None` if its script fails, which is no fault of any program's.
    pub fn suite(&self) -> Option<&Suite> {
        self.suite.get_or_init(|| Suite::of(&self.variant).ok()).as_ref()
    }

    /// The change from `original`, as a key and in English.
    pub fn describe(&self, original: &Variant) -> String {
        let [lost, mut new] = diff::sentences([original, &self.variant]);
        // A game that can now go on for ever gains these, which no program is held to.
        let stated = Explanation::of(&self.variant).sentences;
        new.retain(|it| {
            ["end.repetition", "end.max_moves"].iter().all(|&key| stated.get(key) != Some(it))
        });
        let change = match [lost, new] {
            [lost, new] if new.is_empty() => format!("without the rule \"{}\"", lost.join(" ")),
            [_, new] => format!("whose rule is \"{}\"", new.join(" ")),
        };
        format!("the game with `{}`, {change}", self.setting)
    }
}
