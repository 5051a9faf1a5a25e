//! A game taught a rule at a time, each from a position in which the learner makes the move.

use serde::Serialize;

use super::view::pit_named;
use super::{Failure, GivenGame, GivenRules};
use crate::engine::{Event, Hook, Stage};
use crate::game::{Error, Game, Variant};
use crate::record::MoveList;
use crate::render::Audience;
use crate::render::explain::{Explanation, UNLESS};
use crate::rules::{Relay, Scenario};
use crate::support::english;
use crate::tools::examples::{self, Example};
use crate::tools::excerpt::Excerpt;
use crate::tools::explore::{self, BUDGET, SEED, Step};

/// What a move does comes before what forbids it, and how the game ends comes last.
const CHAPTERS: [&str; 5] = ["Board", "Sowing", "Captures", "Choosing a move", "Between moves"];
const FINER_POINTS: &str = "Finer points";
const RELAY: &str = "sow.relay";

#[derive(Serialize)]
pub struct Lesson {
    chapter: &'static str,
    title: String,
    /// The key or the hook that it teaches, if it is just one.
    rule: Option<String>,
    sentences: Vec<String>,
    game: GivenGame,
    /// The seat of the learner.
    near: usize,
    /// What the learner plays: a move, and its answers to any questions.
    moves: Vec<String>,
    /// Or a move to try in vain, with its pit.
    refused: Option<(String, Option<usize>)>,
    /// Whether the learner is then to make any move that is allowed.
    is_free: bool,
}

struct Teacher<'a> {
    variant: &'a Variant,
    rules: &'a GivenRules,
    explanation: Explanation,
}

/// What a move may show that has no key, and so no example.
#[derive(Clone, Copy, PartialEq)]
enum Basic {
    Lap,
    Relay,
    /// These three are for captures that a script makes.
    Capture,
    Captures,
    CaptureWithoutReserve,
}

pub fn all(variant: &Variant, rules: &GivenRules) -> Result<Vec<Lesson>, Failure> {
    let variant = &variant.muted();
    let teacher =
        Teacher { variant, rules, explanation: Explanation::to(Audience::Players, variant) };
    let mut lessons = vec![teacher.board()?];
    lessons.extend(teacher.basics()?);
    lessons.extend(examples::all(variant)?.into_iter().filter_map(|it| teacher.rule(it)));
    lessons.sort_by_key(Lesson::place);
    lessons.extend(variant.rules().tests.iter().filter_map(|test| teacher.finer_point(test)));
    Ok(lessons)
}

impl Teacher<'_> {
    fn board(&self) -> Result<Lesson, Error> {
        let lesson = self.lesson("Board", "The board", &self.variant.start_seeded(SEED)?);
        let description = self.variant.description().map(str::to_owned);
        Ok(lesson.saying(description.iter().chain(self.points("Board"))))
    }

    fn basics(&self) -> Result<Vec<Lesson>, Error> {
        let rules = self.variant.rules();
        let is_scripted = !rules.scripts.is_empty() && rules.every_capture.is_empty();
        let wanted = [
            (Basic::Lap, true),
            (Basic::Relay, rules.sowing.relay != Relay::None),
            (Basic::Capture, is_scripted),
            (Basic::Captures, is_scripted),
            (Basic::CaptureWithoutReserve, is_scripted && rules.board.has_reserve()),
        ];
        let basics: Vec<Basic> = wanted.iter().filter(|it| it.1).map(|it| it.0).collect();
        let goal = |&basic: &Basic| move |[step]: &[Step<'_>; 1]| basic.penalty(step);
        let goals: Vec<_> = basics.iter().map(goal).collect();
        let found = explore::search([self.variant], BUDGET / 5, &goals)?.games;
        let found = basics.into_iter().zip(found).filter_map(|(basic, it)| Some((basic, it?)));
        found.map(|(basic, [game])| self.basic(basic, &Excerpt::of(&game)?.game)).collect()
    }

    fn basic(&self, basic: Basic, game: &Game) -> Result<Lesson, Error> {
        let sentences = &self.explanation.sentences;
        let told_elsewhere = |point: &&String| sentences.values().any(|it| it == *point);
        let hook = || Step::each(game, capturing_hook).map(|hooks| hooks.last().copied().flatten());
        let of_hook = || Ok::<_, Error>(hook()?.and_then(|name| sentences.get(name)));
        Ok(match basic {
            Basic::Lap => self
                .lesson("Sowing", "Sowing", game)
                .saying(self.points("Sowing").filter(|point| !told_elsewhere(point))),
            Basic::Relay => Lesson {
                rule: Some(RELAY.to_owned()),
                ..self.lesson("Sowing", "Lap after lap", game).saying(sentences.get(RELAY))
            },
            Basic::Capture => self.lesson("Captures", "A capture", game).saying(of_hook()?),
            Basic::Captures => {
                self.lesson("Captures", "Capture after capture", game).saying(of_hook()?)
            }
            Basic::CaptureWithoutReserve => self
                .lesson("Choosing a move", "A capture with no reserve", game)
                .saying(self.points("Choosing a move").skip(1)),
        })
    }

    fn rule(&self, Example { rule, excerpt }: Example) -> Option<Lesson> {
        let (Excerpt { game, refused, .. }, sections) = (excerpt?, &self.explanation.sections);
        let sentence = self.explanation.sentences.get(&rule);
        let states_it = |point: &String| sentence.is_some_and(|it| point.contains(it));
        let section = sections.iter().find(|(_, points)| points.iter().any(states_it));
        let chapter = section.map_or(FINER_POINTS, |&(title, _)| title);
        let lesson = match refused {
            Some(name) => self.refusal(chapter, &title(&rule), &game, name),
            None => self.lesson(chapter, &title(&rule), &game),
        };
        Some(Lesson { rule: Some(rule), ..lesson.saying(sentence) })
    }

    /// A `[[test]]` shows what sets a game apart, and its name says what that is.
    fn finer_point(&self, test: &Scenario) -> Option<Lesson> {
        if !test.options.is_empty() || !self.rules.options.is_empty() {
            return None;
        }
        let start = test.position.as_ref().map(|text| self.variant.start_from(text));
        let mut game = start.unwrap_or_else(|| self.variant.start_seeded(SEED)).ok()?;
        MoveList::typed(&test.moves).play(&mut game).ok()?;
        let title = english::capitalised(&test.name);
        if game.moves_played() > 0 || game.outcome().is_some() {
            return Some(self.lesson(FINER_POINTS, &title, &game));
        }
        // With no move of its own, it is about which can be played.
        let lesson = match test.expect.refused.first() {
            Some(name) => self.refusal(FINER_POINTS, &title, &game, name.clone()),
            None => Lesson { is_free: true, ..self.lesson(FINER_POINTS, &title, &game) },
        };
        Some(lesson.saying([&format!("You can play {}.", english::list(game.legal_moves(), "or"))]))
    }

    /// The learner makes the last move of `game`, if it has any.
    fn lesson(&self, chapter: &'static str, title: &str, game: &Game) -> Lesson {
        let begins_a_move = |&moves: &usize| {
            game.positions(moves).next().is_some_and(|it| !matches!(it.stage, Stage::Asked(_)))
        };
        let before = (0..game.moves_played()).rfind(begins_a_move).unwrap_or(0);
        let mut given = GivenGame::of(game, self.rules);
        let moves = given.moves.split_off(before);
        let (title, near) = (title.to_owned(), game.mover_after(before).index());
        let (rule, sentences, refused) = (None, Vec::new(), None);
        Lesson {
            chapter,
            title,
            rule,
            sentences,
            game: given,
            near,
            moves,
            refused,
            is_free: false,
        }
    }

    /// The learner tries `name` at the end of `game`.
    fn refusal(&self, chapter: &'static str, title: &str, game: &Game, name: String) -> Lesson {
        let mover = game.state().mover();
        Lesson {
            game: GivenGame::of(game, self.rules),
            near: mover.index(),
            moves: Vec::new(),
            is_free: true,
            refused: Some((name.clone(), pit_named(game.rules(), mover, &name))),
            ..self.lesson(chapter, title, game)
        }
    }

    fn points(&self, section: &str) -> impl Iterator<Item = &String> {
        let sections = self.explanation.sections.iter();
        sections.filter(move |(title, _)| *title == section).flat_map(|(_, points)| points)
    }
}

impl Lesson {
    /// A script's rules for a lap take it that the learner has seen a relay and a capture.
    fn place(&self) -> (usize, bool) {
        let hook = Hook::ALL.into_iter().find(|hook| self.rule.as_deref() == Some(hook.name()));
        let is_advanced = self.chapter == "Sowing" && hook.is_some_and(|it| it != Hook::BeforeMove);
        let chapter = if is_advanced { "Captures" } else { self.chapter };
        let place = CHAPTERS.iter().position(|&it| it == chapter).unwrap_or(CHAPTERS.len());
        (place, is_advanced || self.rule.as_deref() == Some(RELAY))
    }

    fn saying<'a>(self, points: impl IntoIterator<Item = &'a String>) -> Self {
        let sentences = points.into_iter().flat_map(|point| point.split_inclusive(". "));
        let sentences = sentences.map(str::trim).filter(|sentence| !sentence.is_empty());
        // The exceptions have lessons of their own.
        let hedge = format!("{}, ", english::capitalised(UNLESS));
        let plain = |sentence: &str| english::capitalised(sentence.trim_start_matches(&hedge));
        Self { sentences: sentences.map(plain).collect(), ..self }
    }
}

impl Basic {
    /// In moves, if the step shows it: the less else happens, the better.
    fn penalty(self, step: &Step<'_>) -> Option<usize> {
        let count = |is: fn(&Event) -> bool| step.events.iter().filter(|it| is(it)).count();
        let laps = count(|it| matches!(it, Event::Landed { .. }));
        let captures = count(|it| matches!(it, Event::Captured { .. }));
        let has_reserve = step.before.side(step.before.mover()).reserve > 0;
        let is_shown = match self {
            Self::Lap => step.length > 0,
            Self::Relay => laps > 1,
            Self::Capture => captures == 1,
            Self::Captures => captures > 1,
            Self::CaptureWithoutReserve => captures == 1 && !has_reserve,
        };
        let (laps_needed, captures_needed) = match self {
            Self::Lap => (1, 0),
            Self::Relay => (2, 0),
            Self::Capture => (1, 1),
            Self::Captures | Self::CaptureWithoutReserve => (2, captures.min(2)),
        };
        let ends =
            count(|it| matches!(it, Event::Asked | Event::EarnedMove { .. } | Event::Ended { .. }));
        let clutter = laps.abs_diff(laps_needed) + captures.abs_diff(captures_needed) + ends;
        is_shown.then_some(4 * clutter)
    }
}

/// The name of the hook that made the step's last capture.
fn capturing_hook(step: &Step<'_>) -> Option<&'static str> {
    let capture = step.events.iter().rposition(|it| matches!(it, Event::Captured { .. }))?;
    step.events[..capture].iter().rev().find_map(|event| match event {
        Event::Hooked { hook } => Some(hook.name()),
        _ => None,
    })
}

/// A player's words for a rule's key.
fn title(rule: &str) -> String {
    let named = |table: &str| rule.strip_prefix(table).map(|name| name.replace(['-', '_'], " "));
    match rule {
        "move.from" => "Whose to play",
        "move.min_seeds" => "Enough to sow",
        "move.feed" => "Feeding",
        "move.opening" => "The first move",
        "sow.direction" | "sow.keep_direction" | "directions" => "Which way",
        "sow.endless" | "sow.max_laps" => "A move without end",
        "turn.again" | "turn.again_if" => "Moving again",
        "turn.stuck" | "end.all_stuck" => "No move",
        "turn.max_moves" => "The length of a turn",
        "rounds.refill" => "The next round",
        "rank_move" | "move.forced" => "What you must play",
        "allow_move" => "What you may not play",
        "setup" => "The start",
        "before_move" => "How a move begins",
        "before_lap" => "As a lap begins",
        "before_drop" => "As the sowing goes",
        "after_lap" => "Where a lap ends",
        "after_answer" => "A choice in mid-move",
        "after_move" => "After a move",
        "before_turn" => "Before a turn",
        _ if rule.ends_with(".grand_slam") => "A grand slam",
        _ => {
            let headed = [("capture.", "Capture"), ("phase.", "Phase"), ("end.", "Ending")];
            let headed =
                headed.iter().find_map(|(table, it)| Some(format!("{it}: {}", named(table)?)));
            let last_word = rule.rsplit('.').next().unwrap_or(rule).replace(['-', '_'], " ");
            return headed.unwrap_or_else(|| english::capitalised(&last_word));
        }
    }
    .to_owned()
}
