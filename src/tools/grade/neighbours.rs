//! The games that differ from a variant in one key. A faulty program often plays one of them.

use std::sync::OnceLock;

use super::cases::Suite;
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

impl Neighbour {
    /// Those on the same board that play one of the suite's games otherwise, the likeliest first.
    pub fn all(suite: &Suite) -> Vec<Self> {
        let shape = |variant: &Variant| {
            let geometry = variant.rules().geometry();
            (geometry.players, geometry.rows, geometry.columns, geometry.total)
        };
        let neighbours = settings::all(suite.variant.rules()).into_iter().filter_map(|setting| {
            let variant = suite.variant.overridden(&Overrides::new().set(&setting)).ok()?.muted();
            let mut cases = suite.main.iter().chain(suite.short.iter().map(|(_, case)| case));
            (shape(&variant) == shape(&suite.variant)
                && cases.any(|case| case.parts_from(&variant, usize::MAX).is_some()))
            .then(|| Self { setting, variant, suite: OnceLock::new() })
        });
        neighbours.collect()
    }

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
