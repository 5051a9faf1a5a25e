//! Lessons from the `[[test]]`s of a rule file: each under its name, with its `##` comment.

use super::{Chapter, Task, Teacher, Topic, words};
use crate::game::Error;
use crate::rules::Rules;
use crate::support::{english, printable};
use crate::tools::explore::Step;
use crate::tools::signs::Sign;
use crate::tools::{coverage, new_tests};

pub struct TestLesson {
    name: String,
    comment: String,
    task: Task,
    /// The rules that it sets off.
    shown: Vec<String>,
    /// Those of them that its last move does.
    shown_last: Vec<String>,
}

impl Teacher<'_> {
    /// One that cannot be played is left out. That is for `sower test` to explain.
    pub(super) fn scenarios(&self) -> Result<Vec<TestLesson>, Error> {
        let rules = self.variant.rules();
        let mut scenarios = Vec::new();
        for (index, test) in rules.tests.iter().enumerate().filter(|it| it.1.options.is_empty()) {
            let Ok(game) = coverage::play(self.variant, test) else { continue };
            // With no move of its own, it may be about which can be played.
            let refused = test.expect.refused.first().cloned();
            let is_a_choice = game.moves_played() == 0
                && game.outcome().is_none()
                && (refused.is_some() || test.expect.legal.is_some());
            let shown = Step::each(&game, |step| self.shown_by(step))?;
            let last = shown.iter().skip(1).next_back().into_iter().flatten();
            scenarios.push(TestLesson {
                name: english::capitalised(&printable::line(&test.name)),
                comment: comment(rules, index).unwrap_or_default(),
                task: match is_a_choice {
                    true => Task::any_move(&game, refused),
                    false => Task::last_move(&game),
                },
                shown: shown.iter().flatten().map(|it| it.rule.clone()).collect(),
                shown_last: last.filter(|it| !it.is_refusal()).map(|it| it.rule.clone()).collect(),
            });
        }
        Ok(scenarios)
    }

    fn shown_by(&self, step: &Step<'_>) -> Vec<&Sign> {
        self.signs.iter().filter(|sign| sign.is_shown(step)).collect()
    }

    /// The tests that have a comment, and then the rules that none of them sets off.
    pub(super) fn written_course(&self, mut scenarios: Vec<TestLesson>) -> Vec<Topic> {
        scenarios.retain(|it| !it.comment.is_empty());
        let is_shown = |rule: &String| scenarios.iter().any(|it| it.shown.contains(rule));
        let unshown = self.signs.iter().map(|sign| &sign.rule).filter(|rule| !is_shown(rule));
        let rare = Topic::rare(unshown.filter_map(|rule| self.explanation.sentences.get(rule)));
        scenarios.into_iter().map(|it| it.topic(Chapter::Written)).chain(rare).collect()
    }
}

impl TestLesson {
    /// A file whose first test is one has a whole course of its own.
    pub fn is_an_introduction(&self) -> bool {
        !self.comment.is_empty() && self.task.is_only_a_picture()
    }

    /// Whether it would only teach `topic` again: by the same move, or by the same rule and words.
    pub(super) fn repeats(&self, topic: &Topic) -> bool {
        let is_same_rule =
            topic.rule.as_ref().map_or(topic.task.is_some(), |it| self.shown.contains(it))
                && topic.chapter != Chapter::FinerPoints;
        self.comment.is_empty()
            && (topic.task.as_ref().is_some_and(|it| it.repeats(&self.task))
                || is_same_rule
                    && words::echoes(&self.name, &format!("{} {}", topic.title, topic.text)))
    }

    pub(super) fn move_that_shows(&self, rule: &String) -> Option<&Task> {
        self.shown_last.contains(rule).then_some(&self.task)
    }

    pub(super) fn topic(self, chapter: Chapter) -> Topic {
        Topic { task: Some(self.task), ..Topic::new(chapter, self.name, self.comment) }
    }
}

fn comment(rules: &Rules, test: usize) -> Option<String> {
    let span = rules.span(&format!("test.{test}"))?;
    let lesson = &span.source.text[new_tests::lesson_above(&span.source.text, span.range.start)];
    let lines: Vec<&str> = lesson.lines().map(|it| it.trim_start()[2..].trim()).collect();
    Some(printable::line(&lines.join(" ")))
}
