//! Parts: as a game uses them, and each by itself.

use std::cell::RefCell;

use super::{Explainer, Explanation};
use crate::game::Variant;
use crate::render::Audience;
use crate::rules::parts::Part;
use crate::support::{english, printable};

impl Explainer<'_> {
    pub fn parts(&self) -> Vec<String> {
        self.rules.parts.iter().map(|part| self.part(part)).collect()
    }

    /// A part's own words are quoted only while all of it is in force.
    fn part(&self, part: &Part) -> String {
        let mut changed = part.keys_changed_in(&self.rules.document);
        let hooks = self.variant.script().into_iter().flat_map(|script| script.hooks_of(part));
        changed.extend(hooks.filter(|&(_, is_replaced)| is_replaced).map(|it| it.0.name().into()));
        if !part.scripts.is_empty() && !self.rules.scripts.iter().any(|it| part.has_script(it)) {
            changed.push("script".to_owned());
        }
        if changed.is_empty() {
            return format!("{}: {}", part.id, part.description);
        }
        let changed = english::list(changed.iter().map(|key| format!("`{key}`")), "and");
        printable::line(&format!("{}, with a change to {changed}.", part.id))
    }
}

impl Explanation {
    /// `trial` is the game that `part` is tested on, with the part added.
    pub fn of_part(part: &Part, trial: &Variant) -> Self {
        let rules = trial.rules();
        let told = RefCell::default();
        let explainer = Explainer {
            audience: Audience::Authors,
            variant: trial,
            rules,
            words: &rules.text,
            told: &told,
        };
        let hooks = trial.script().into_iter().flat_map(|script| script.hooks_of(part));
        let hooks = hooks
            .filter_map(|(hook, _)| Some(format!("{}: {}", hook.name(), explainer.hook(hook)?)));
        let used = rules.parts.iter().filter(|it| it.number != part.number && part.builds_on(it));
        let tests = rules.tests.iter().map(|test| english::sentence(&test.name));
        let tested_on = format!("They are played on `{}`, with this part added.", part.tested_on);
        let mut sections = vec![
            ("Keys", part.keys.settings().iter().map(|it| printable::line(it)).collect()),
            ("Hooks", hooks.collect()),
            ("Parts", used.map(|part| explainer.part(part)).collect()),
            ("Tests", tests.chain((!rules.tests.is_empty()).then_some(tested_on)).collect()),
            ("Notes", rules.about.notes.clone()),
            ("Sources", rules.about.sources.clone()),
        ];
        sections.retain(|(_, points): &(_, Vec<String>)| !points.is_empty());
        Self { summary: part.description.clone(), sections, sentences: Default::default() }
    }
}
