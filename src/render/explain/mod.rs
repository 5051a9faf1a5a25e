//! The rules in English, written from the checked rules so that they cannot disagree with play.

mod board;
mod captures;
mod ending;
mod footnote;
mod moves;
mod parts;
mod phases;
mod rounds;
mod scripted;

use std::cell::RefCell;

use indexmap::IndexMap;
pub use scripted::UNLESS;

use super::{Audience, wrap};
use crate::game::Variant;
use crate::rules::overrides::choice_keys;
use crate::rules::{Pits, Rules, Text};
use crate::support::english;

/// The rules in English, not yet broken into lines.
pub struct Explanation {
    /// Where the game is from, its other names and its description. May be empty.
    pub summary: String,
    /// Each title with its points, of which there is at least one.
    pub sections: Vec<(&'static str, Vec<String>)>,
    /// The words for each rule that a move can set off, by its key. Each lies within a point.
    pub sentences: IndexMap<String, String>,
}

pub const OPTIONS: &str = "Options (--option NAME=CHOICE)";
/// The sections that state no rule of their own.
const ASIDES: [&str; 4] = ["Parts", OPTIONS, "Notes", "Sources"];

impl Explanation {
    pub const BULLET: &str = "  - ";
    pub const INDENT: &str = "    ";

    pub fn of(variant: &Variant) -> Self {
        Self::to(Audience::Authors, variant)
    }

    pub fn to(audience: Audience, variant: &Variant) -> Self {
        let rules = variant.rules();
        let told = RefCell::default();
        let explainer = Explainer { audience, variant, rules, words: &rules.text, told: &told };
        let mut sections = vec![
            ("Board", explainer.board()),
            ("Choosing a move", explainer.choosing()),
            ("Sowing", explainer.sowing()),
            ("Captures", explainer.captures()),
            ("Between moves", explainer.turns()),
            (if rules.rounds.is_some() { "End of a round" } else { "End" }, explainer.ending()),
            ("Phases", explainer.phases()),
            ("Rounds", explainer.rounds()),
            ("Parts", explainer.parts()),
            (OPTIONS, explainer.options()),
            ("Notes", rules.about.notes.clone()),
            ("Sources", rules.about.sources.clone()),
            ("Footnote", explainer.footnote()),
        ];
        // These tell how the rules were put together, which the rest has already taken in.
        let is_for_authors = |title: &str| ["Parts", OPTIONS].contains(&title);
        sections.retain(|(title, points)| {
            !points.is_empty() && (audience == Audience::Authors || !is_for_authors(title))
        });
        let mut sentences = IndexMap::new();
        for (rule, sentence) in told.take() {
            if sections.iter().flat_map(|(_, points)| points).any(|it| it.contains(&sentence)) {
                sentences.entry(rule).or_insert(sentence);
            }
        }
        Self { summary: explainer.summary(), sections, sentences }
    }

    /// The points that say how the game is played.
    pub fn rules_of_play(self) -> Vec<String> {
        let sections = self.sections.into_iter().filter(|(title, _)| !ASIDES.contains(title));
        sections.flat_map(|(_, points)| points).collect()
    }
}

impl Variant {
    /// The rules in English. What a script does is quoted from its doc comments.
    pub fn explain(&self) -> String {
        Explanation::of(self).page(&format!("{} ({})", self.name(), self.id()))
    }

    #[doc(hidden)]
    pub fn explain_to_players(&self) -> String {
        Explanation::to(Audience::Players, self).page(self.name())
    }
}

impl Explanation {
    pub fn page(&self, heading: &str) -> String {
        self.illustrated(heading, Vec::new())
    }

    /// The page, with each picture under the point that states its rule.
    pub fn illustrated(&self, heading: &str, mut pictures: Vec<(&str, String)>) -> String {
        let Self { summary, sections, sentences } = self;
        let indented =
            |(_, picture): (_, String)| format!("\n{}\n", textwrap::indent(&picture, Self::INDENT));
        let mut text = wrap(heading, "");
        if !summary.is_empty() {
            text += &format!("\n{}", wrap(summary, ""));
        }
        for (title, points) in sections {
            text += &format!("\n{title}\n");
            for point in points {
                text += &wrap(point, Self::BULLET);
                let is_here = |rule: &str| sentences.get(rule).is_some_and(|it| point.contains(it));
                text.extend(pictures.extract_if(.., |(rule, _)| is_here(rule)).map(indented));
            }
        }
        if !pictures.is_empty() {
            text += "\nOther examples\n";
            text.extend(pictures.into_iter().map(indented));
        }
        text
    }
}

struct Explainer<'a> {
    audience: Audience,
    variant: &'a Variant,
    rules: &'a Rules,
    words: &'a Text,
    /// Each rule's key, with what has been said of it.
    told: &'a RefCell<Vec<(String, String)>>,
}

impl Explainer<'_> {
    /// Notes that `sentence` states these rules.
    fn of(&self, rules: impl IntoIterator<Item: ToString>, sentence: impl Into<String>) -> String {
        let sentence = sentence.into();
        let told = rules.into_iter().map(|rule| (rule.to_string(), sentence.clone()));
        self.told.borrow_mut().extend(told);
        sentence
    }

    fn summary(&self) -> String {
        let about = &self.rules.about;
        let mut facts: Vec<String> =
            about.region.iter().map(|region| format!("From {region}.")).collect();
        let is_told = |people: &String| about.description.iter().any(|it| it.contains(people));
        if !about.people.iter().all(is_told) {
            facts.push(format!("Played by the {}.", english::list(&about.people, "and")));
        }
        if !about.aliases.is_empty() {
            facts.push(format!("Also called {}.", english::list(&about.aliases, "or")));
        }
        facts.extend(about.description.clone());
        facts.join(" ")
    }

    fn options(&self) -> Vec<String> {
        let describe = |rule: &crate::rules::RuleOption| {
            let choices = rule.choices.iter().map(|choice| {
                let keys = choice_keys(&self.rules.document, &rule.name, choice)
                    .map(|keys| keys.settings().join(", "));
                let mut remarks = vec![keys.unwrap_or_else(|| "the default".to_owned())];
                remarks.extend(
                    (*choice == rule.chosen && *choice != rule.choices[0])
                        .then(|| "chosen".to_owned()),
                );
                remarks.retain(|remark| !remark.is_empty());
                if remarks.is_empty() {
                    format!("\n  {choice}")
                } else {
                    format!("\n  {choice} ({})", remarks.join("; "))
                }
            });
            crate::support::printable::lines(&format!(
                "{}: {}{}",
                rule.name,
                rule.question,
                choices.collect::<String>()
            ))
        };
        self.rules.options.iter().map(describe).collect()
    }

    /// Pits that are the same on every side, by their numbers there: `pits 1 and 2`.
    fn pits(&self, pits: Pits) -> String {
        self.rules.pit_list(pits, "and")
    }

    /// `pit 1 or 2`.
    fn pits_or(&self, pits: Pits) -> String {
        self.rules.pit_list(pits, "or")
    }
}
