//! The course of a game whose file has none: all that its rules in English say, once, in order.

use indexmap::IndexSet;

use super::scenarios::TestLesson;
use super::{Chapter, Task, Teacher, Topic, words};
use crate::engine::Hook;
use crate::game::Error;
use crate::tools::examples::{self, Example};
use crate::tools::excerpt::Excerpt;

/// The most rules in a step that is only read.
const READ_AT_ONCE: usize = 3;

impl Teacher<'_> {
    pub(super) fn course(&self, scenarios: Vec<TestLesson>) -> Result<Vec<Topic>, Error> {
        let mut topics = vec![self.board(), self.aim()];
        topics.extend(self.basics()?);
        let mut examples = examples::reachable(self.variant, &self.signs)?;
        // Of rules that share their words, the one whose example says most comes first.
        examples.sort_by_key(|it| ["move.from", "refused.closed"].contains(&it.rule.as_str()));
        topics.extend(examples.into_iter().filter_map(|it| self.example(it)));
        let mut topics = said_once(topics);
        topics.extend(self.unsaid(&topics));
        topics.sort_by_cached_key(|topic| (topic.chapter, self.place(topic)));
        vary(&mut topics, &scenarios);
        for scenario in scenarios {
            if !topics.iter().any(|topic| scenario.repeats(topic)) {
                topics.push(scenario.topic(Chapter::FinerPoints));
            }
        }
        topics.sort_by_key(|topic| topic.chapter);
        Ok(topics)
    }

    fn example(&self, Example { rule, excerpt, .. }: Example) -> Option<Topic> {
        let Excerpt { game, refused, .. } = excerpt?;
        let text = self.explanation.sentences.get(&rule)?;
        let (stated_in, _) = self.every_point().find(|(_, point)| point.contains(text))?;
        let is_hook = Hook::ALL.into_iter().any(|it| it.name() == rule && it != Hook::BeforeMove);
        let chapter = match rule.as_str() {
            "move.from" | "move.min_seeds" | "turn.again" if stated_in != Chapter::Phases => {
                Chapter::FirstMoves
            }
            _ if stated_in == Chapter::Sowing && (is_hook || refused.is_some()) => Chapter::MidMove,
            _ => stated_in,
        };
        let topic = match self.change_of_phase(&rule) {
            Some(topic) => topic,
            None if is_hook && chapter == Chapter::End => {
                Topic::new(chapter, "How play ends", text)
            }
            None => Topic::new(chapter, words::title(&rule), text),
        };
        let task = match refused {
            Some(_) => Task::any_move(&game, refused),
            None => Task::last_move(&game),
        };
        Some(Topic { rule: Some(rule), task: Some(task), ..topic })
    }

    /// The example of an opening phase shows its end, and that of a later one its beginning.
    fn change_of_phase(&self, rule: &str) -> Option<Topic> {
        let (phases, name) = (&self.variant.rules().phases, rule.strip_prefix("phase.")?);
        let place = phases.places().find(|&place| phases.name_at(place) == name)?;
        let (title, _) = self.phase(place)?;
        let (title, text) = match place < phases.main {
            true if place + 1 < phases.main => (format!("{title} ends"), "comes its next part"),
            true => (format!("{title} ends"), "the main game begins, under the usual rules"),
            false => (format!("{title} begins"), "the rules change"),
        };
        let text = format!("{title} with this move, and then {text}.");
        Some(Topic::new(Chapter::Phases, title, text))
    }

    /// What no topic says: the points that have no example, and the rules of which none was found.
    fn unsaid(&self, topics: &[Topic]) -> Vec<Topic> {
        let mut said: Vec<&str> = topics.iter().map(|it| it.text.as_str()).collect();
        said.sort_by_key(|text| std::cmp::Reverse(text.len()));
        let (mut rare, mut more) = (Vec::new(), Vec::new());
        for (chapter, point) in self.every_point() {
            let rest = said.iter().fold(point.clone(), |rest, text| rest.replace(text.trim(), ""));
            let is_said = rest.trim().is_empty() || said.iter().any(|it| it.contains(point));
            let is_keyed = self.states_a_rule(point);
            match chapter {
                _ if is_said => {}
                Chapter::Phases => {}
                // What the first step leaves out can be seen.
                Chapter::Board if !is_keyed => {}
                Chapter::Board | Chapter::End | Chapter::Rounds => more.push((chapter, rest)),
                _ if is_keyed => rare.push(rest),
                _ => more.push((chapter, rest)),
            }
        }
        let of_chapter = |points: &[(Chapter, String)]| {
            let (chapter, texts) = (points[0].0, points.iter().map(|(_, text)| text));
            let title = match chapter {
                Chapter::End => "Other endings".to_owned(),
                _ => format!("More on {}", chapter.name().to_lowercase()),
            };
            Topic::read(chapter, &title, texts)
        };
        let more = more.chunk_by(|one, other| one.0 == other.0).flat_map(of_chapter);
        more.chain(Topic::rare(&rare)).collect()
    }

    /// Its place in its chapter, which is mostly that of its words in the rules in English.
    fn place(&self, topic: &Topic) -> (usize, usize) {
        let phases = &self.variant.rules().phases;
        let rule = topic.rule.as_deref().unwrap_or_default();
        match topic.chapter {
            Chapter::Board => return (0, 0),
            Chapter::FirstMoves => {
                // A lap, what can be sown, the store, and what that earns.
                let place = if rule.starts_with("move.") { 1 } else { 3 };
                let basic = if topic.title == "Sowing" { 0 } else { 2 };
                return (if rule.is_empty() { basic } else { place }, 0);
            }
            _ => {}
        }
        let phase = phases.places().find(|&it| rule == format!("phase.{}", phases.name_at(it)));
        let text = phase.and_then(|it| self.phase(it)).map_or(topic.text.as_str(), |it| it.1);
        let text = text.split_inclusive(". ").next().unwrap_or_default().trim();
        let mut points = self.points(topic.chapter).enumerate();
        match points.find_map(|(index, point)| Some((index, point.find(text)?))) {
            Some((index, _)) if phase.is_some_and(|it| it < phases.main) => (index, usize::MAX),
            Some((index, _)) if phase.is_some() => (index, 0),
            // What is only read comes after what is played.
            Some(place) if topic.task.is_some() || topic.chapter == Chapter::Phases => place,
            _ => (usize::MAX, 0),
        }
    }
}

/// Drops each topic whose words an earlier one has, and cuts those of a narrower one from the rest.
fn said_once(mut topics: Vec<Topic>) -> Vec<Topic> {
    let mut texts = IndexSet::new();
    topics.retain(|it| !it.text.trim().is_empty() && texts.insert(it.text.clone()));
    // A phase says its lap whole, however little of it differs.
    let lap = topics.iter().filter(|it| it.chapter == Chapter::FirstMoves && it.rule.is_none());
    let lap: Vec<String> =
        lap.flat_map(|it| it.text.split_inclusive(". ")).map(|it| it.trim().to_owned()).collect();
    for topic in topics.iter_mut().filter(|it| it.chapter != Chapter::Board) {
        // What is in quotes is a rule that does not apply.
        let (own, quoted) = topic.text.split_at(topic.text.find('"').unwrap_or(topic.text.len()));
        let known = texts.iter().chain(lap.iter().filter(|_| topic.chapter == Chapter::Phases));
        let cut = |own: String, text: &String| {
            Some(own.replace(text, "")).filter(|rest| !rest.trim().is_empty()).unwrap_or(own)
        };
        topic.text = known.fold(own.to_owned(), cut).trim_start().to_owned() + quoted;
    }
    topics
}

/// Where one move is the example of two rules, the second takes a test's instead, if it can.
fn vary(topics: &mut [Topic], scenarios: &[TestLesson]) {
    for index in 0..topics.len() {
        let is_old = |task: &Task| {
            topics[..index].iter().filter_map(|it| it.task.as_ref()).any(|it| it.repeats(task))
        };
        if let Topic { rule: Some(rule), task: Some(task), .. } = &topics[index]
            && is_old(task)
            && let Some(task) =
                scenarios.iter().filter_map(|it| it.move_that_shows(rule)).find(|it| !is_old(it))
        {
            topics[index].task = Some(task.clone());
        }
    }
}

impl Topic {
    /// Rules for which there is no position to show.
    pub(super) fn rare<'a>(texts: impl IntoIterator<Item = &'a String>) -> Vec<Self> {
        Self::read(Chapter::Rare, "Rare cases", texts)
    }

    fn read<'a>(
        chapter: Chapter,
        title: &str,
        texts: impl IntoIterator<Item = &'a String>,
    ) -> Vec<Self> {
        let texts: IndexSet<&str> = texts.into_iter().map(|text| text.trim()).collect();
        let step = |texts: &[&str]| Self::new(chapter, title, texts.join(" "));
        Vec::from_iter(texts).chunks(READ_AT_ONCE).map(step).collect()
    }
}
