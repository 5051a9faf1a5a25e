//! A game taught a rule at a time, each from a position in which the learner makes the move.

mod basics;
mod course;
mod scenarios;
mod task;
mod words;

use std::collections::HashMap;

use serde::Serialize;

use super::{Failure, GivenRules};
use crate::game::{Error, Variant};
use crate::render::Audience;
use crate::render::explain::Explanation;
use crate::tools::explore::SEED;
use crate::tools::signs::Sign;
use task::Task;

#[derive(Serialize)]
pub struct Lesson {
    chapter: &'static str,
    title: String,
    /// The key or the hook that it teaches, if it is just one.
    rule: Option<String>,
    sentences: Vec<String>,
    /// What its new words mean.
    terms: Vec<String>,
    /// The pits that it names.
    pits: Vec<usize>,
    #[serde(flatten)]
    task: task::Given,
}

/// A lesson whose words are not yet settled.
struct Topic {
    chapter: Chapter,
    title: String,
    rule: Option<String>,
    text: String,
    /// With none, it is only read, beside the start.
    task: Option<Task>,
}

/// In the order in which they are taught: what a move does comes before what forbids it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Chapter {
    /// The steps that the rule file's author wrote.
    Written,
    Board,
    FirstMoves,
    Sowing,
    Captures,
    /// A script's rules for a lap take it that the learner has seen a relay and a capture.
    MidMove,
    Choosing,
    Turns,
    End,
    Phases,
    Rounds,
    FinerPoints,
    Rare,
}

struct Teacher<'a> {
    variant: &'a Variant,
    signs: Vec<Sign>,
    explanation: Explanation,
}

pub fn all(variant: &Variant, rules: &GivenRules) -> Result<Vec<Lesson>, Failure> {
    let variant = &variant.muted();
    let explanation = Explanation::to(Audience::Players, variant);
    let teacher = Teacher { variant, signs: Sign::all(variant), explanation };
    // The tests are about the rules as written.
    let scenarios = if rules.options.is_empty() { teacher.scenarios()? } else { Vec::new() };
    let topics = match scenarios.first().is_some_and(scenarios::TestLesson::is_an_introduction) {
        true => teacher.written_course(scenarios),
        false => teacher.course(scenarios)?,
    };
    Ok(teacher.lessons(topics, rules)?)
}

impl Teacher<'_> {
    fn lessons(&self, topics: Vec<Topic>, given: &GivenRules) -> Result<Vec<Lesson>, Error> {
        let (rules, start) = (self.variant.rules(), self.variant.start_seeded(SEED)?);
        // An author explains the words of their own course.
        let is_written = topics.iter().any(|it| it.chapter == Chapter::Written);
        let mut glossary = if is_written { Vec::new() } else { words::glossary(rules) };
        let mut titles: HashMap<String, usize> = HashMap::new();
        let lesson = |Topic { chapter, title, rule, text, task }| {
            let title =
                match titles.entry(String::clone(&title)).and_modify(|it| *it += 1).or_insert(1) {
                    1 => title,
                    part => format!("{title}, part {part}"),
                };
            let task = task.unwrap_or_else(|| Task::last_move(&start));
            let sentences = words::sentences(&text);
            let new = glossary.extract_if(.., |(term, _)| text.contains(term.as_str()));
            let terms: Vec<String> = new.map(|(_, meaning)| meaning).collect();
            let named = [&sentences[..], &terms].concat().join(" ");
            let pits = words::pits_named(rules, task.learner(), &named);
            let (chapter, task) = (Chapter::name(chapter), task.given(given));
            Lesson { chapter, title, rule, sentences, terms, pits, task }
        };
        Ok(topics.into_iter().map(lesson).collect())
    }

    /// The points of the rules in English that belong to a chapter.
    fn points(&self, chapter: Chapter) -> impl Iterator<Item = &String> {
        self.every_point().filter(move |it| it.0 == chapter).map(|(_, point)| point)
    }

    fn every_point(&self) -> impl Iterator<Item = (Chapter, &String)> {
        self.explanation.sections.iter().flat_map(|(section, points)| {
            points.iter().filter_map(|point| Some((Chapter::of(section)?, point)))
        })
    }

    /// Whether the point has the words for a rule that a move can set off.
    fn states_a_rule(&self, point: &str) -> bool {
        self.explanation.sentences.values().any(|it| !it.is_empty() && point.contains(it))
    }
}

impl Topic {
    fn new(chapter: Chapter, title: impl Into<String>, text: impl Into<String>) -> Self {
        Self { chapter, title: title.into(), rule: None, text: text.into(), task: None }
    }
}

impl Chapter {
    /// By the title of a section of the rules in English, if that says how to play.
    fn of(section: &str) -> Option<Self> {
        Some(match section {
            "Board" => Self::Board,
            "Sowing" => Self::Sowing,
            "Captures" => Self::Captures,
            "Choosing a move" => Self::Choosing,
            "Between moves" => Self::Turns,
            "End" | "End of a round" => Self::End,
            "Phases" => Self::Phases,
            "Rounds" => Self::Rounds,
            _ => return None,
        })
    }

    fn name(self) -> &'static str {
        match self {
            Self::Written => "How to play",
            Self::Board => "The game",
            Self::FirstMoves | Self::Sowing | Self::MidMove => "Sowing",
            Self::Captures => "Captures",
            Self::Choosing => "Choosing a move",
            Self::Turns => "Turns",
            Self::End => "The end",
            Self::Phases => "Phases",
            Self::Rounds => "Rounds",
            Self::FinerPoints | Self::Rare => "Finer points",
        }
    }
}
