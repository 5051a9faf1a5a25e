//! The games that programs are made to play, and what the rules do with each of their entries.

use std::collections::{BTreeMap, BTreeSet};

use super::NAMES;
use super::goals::{self, Goal, Test};
use crate::engine::{Event, Position, Unobserved};
use crate::game::{Error, Game, Variant};
use crate::render::Picture;
use crate::support::english;
use crate::support::work::{self, Meter};
use crate::tools::explore::{self, BUDGET, SEED};
use crate::tools::step::Step;

/// The most moves of the game that holds the wrong entries.
const LONGEST_GAME: usize = 70;
const LONGEST_RANDOM_GAME: usize = 120;
/// The work of all the random games, each of which is played again under hundreds of changed rules.
const RANDOM_WORK: u64 = 4_000 * work::MOVE;

/// An entry, and its effect. A case begins with a turn in which nothing is entered.
#[derive(Clone)]
pub struct Turn {
    pub entry: String,
    /// What is wrong with it, if it was chosen to be refused.
    pub mistake: Option<String>,
    /// Why it is refused, if it is.
    pub refusal: Option<String>,
    /// The entry before it was refused.
    pub is_second_try: bool,
    pub before: Position,
    pub after: Position,
    /// A program may draw its last board before it shares out the leftovers.
    pub before_leftovers: Option<Box<Position>>,
    pub events: Vec<Event>,
    /// The indexes of the goals that it meets.
    pub goals: Vec<usize>,
}

#[derive(Clone)]
pub struct Case {
    pub title: String,
    pub turns: Vec<Turn>,
}

pub struct Suite {
    pub variant: Variant,
    /// Few, since a program is slow to start, but between them they meet every goal that any does.
    pub main: Vec<Case>,
    /// The shortest for each goal, shortest first.
    pub short: Vec<(usize, Case)>,
}

impl Suite {
    pub fn of(variant: &Variant) -> Result<Self, Error> {
        let (variant, goals) = (variant.muted(), Goal::all(variant));
        let wanted =
            goals.iter().map(|goal| |[step]: &[Step<'_>; 1]| goal.is_met(step).then_some(0));
        let found = explore::search([&variant], BUDGET / 4, &wanted.collect::<Vec<_>>())?;
        let mut short = Vec::new();
        for (index, game) in found.games.into_iter().enumerate() {
            let Some([game]) = game else { continue };
            let mut writer = Writer::new(&variant, &goals)?;
            game.moves().iter().try_for_each(|name| writer.enter(name, None))?;
            // A move follows a refusal, to show that play goes on.
            if writer.enter_wrongly(&[index])? {
                writer.enter(&writer.game.legal_moves()[0], None)?;
            }
            short.push((index, Case { title: goals[index].title.clone(), turns: writer.turns }));
        }
        short.sort_by_key(|(_, case)| case.turns.len());

        let mut main = vec![wrong_entries(&variant, &goals)?];
        let mut met: BTreeSet<usize> = main[0].goals().collect();
        let news = |case: &Case, met: &_| BTreeSet::from_iter(case.goals()).difference(met).count();
        while let Some((_, best)) = short.iter().rev().max_by_key(|(_, case)| news(case, &met))
            && news(best, &met) > 0
        {
            met.extend(best.goals());
            main.push(best.under(&variant)?);
        }
        Ok(Self { variant, main, short })
    }
}

/// One long game with each kind of wrong entry: alone, and then after each other kind, since a
/// second try is often checked less than the first.
fn wrong_entries(variant: &Variant, goals: &[Goal]) -> Result<Case, Error> {
    let singles = (0..goals.len()).filter(|&index| matches!(goals[index].test, Test::Entry(_)));
    let mut kinds: Vec<usize> = singles.clone().collect();
    kinds.dedup_by_key(|index| &goals[*index].title);
    let pairs = kinds.iter().flat_map(|&first| kinds.iter().map(move |&next| vec![first, next]));
    let mut waiting: Vec<Vec<usize>> = singles.map(|index| vec![index]).chain(pairs).collect();
    // The last kinds are the likeliest to crash a program, which would hide whatever follows.
    waiting.sort_by_key(|entries| entries.iter().max().copied());

    let (mut writer, mut uses) = (Writer::new(variant, goals)?, BTreeMap::<String, usize>::new());
    for _ in 0..LONGEST_GAME {
        let game = &writer.game;
        let ends_it = |name: &str| {
            let events = game.preview(name).unwrap_or_default();
            events.iter().any(|event| matches!(event, Event::Ended { .. }))
        };
        let order = |name: &String| (ends_it(name) != waiting.is_empty(), uses.get(name).copied());
        let Some(name) = game.legal_moves().into_iter().min_by_key(order) else { break };
        writer.enter(&name, None)?;
        *uses.entry(name).or_default() += 1;
        for index in 0..waiting.len() {
            if writer.enter_wrongly(&waiting[index])? {
                waiting.remove(index);
                break;
            }
        }
    }
    Ok(Case { title: "wrong entries".to_owned(), turns: writer.turns })
}

/// Games of random moves, the same every time. One stops short of a move whose script fails.
pub fn at_random(variant: &Variant) -> Vec<Case> {
    let (meter, mut random) = (Meter::start(), fastrand::Rng::with_seed(SEED));
    let mut cases = Vec::new();
    while meter.reading() < RANDOM_WORK
        && let Ok(mut writer) = Writer::new(variant, &[])
    {
        for _ in 0..LONGEST_RANDOM_GAME {
            work::add(work::MOVE);
            let Some(chosen) = writer.game.state().legal.random(&mut random) else { break };
            if writer.enter(&writer.game.name_of(chosen), None).is_err() {
                break;
            }
        }
        writer.turns.pop_if(|last| goals::repeats_unasked(variant, &last.after));
        cases.push(Case { title: "a game at random".to_owned(), turns: writer.turns });
    }
    cases
}

impl Case {
    /// The same entries under other rules, as far as their game goes.
    pub fn under(&self, variant: &Variant) -> Result<Self, Error> {
        let mut writer = Writer::new(variant, &[])?;
        for turn in &self.turns[1..] {
            if writer.game.outcome().is_none() {
                writer.enter(&turn.entry, turn.mistake.clone())?;
            }
        }
        for (turn, original) in writer.turns.iter_mut().zip(&self.turns) {
            turn.goals.clone_from(&original.goals);
        }
        Ok(Self { title: self.title.clone(), turns: writer.turns })
    }

    /// The first turn before `end` that has another effect under other rules, with the position
    /// that it has there. `None` too if their script fails.
    pub fn parts_from(&self, variant: &Variant, end: usize) -> Option<(usize, Position)> {
        let mut game = variant.start_seeded(SEED).ok()?;
        for (index, turn) in self.turns.iter().enumerate().take(end) {
            let chosen = game.find_move(&turn.entry).ok().filter(|_| index > 0);
            if let Some(chosen) = chosen {
                game.make(chosen, &mut Unobserved).ok()?;
            }
            if index > 0 && chosen.is_some() != turn.refusal.is_none()
                || explore::look_different(variant.rules(), [game.state(), &turn.after])
            {
                return Some((index, *game.state()));
            }
        }
        None
    }

    /// What is typed, as far as the turn at index `last`.
    pub fn input(&self, opening: &[&str], last: usize) -> Vec<String> {
        let entries =
            self.turns.iter().take(last.saturating_add(1)).skip(1).map(|it| it.entry.as_str());
        opening.iter().copied().chain(entries).map(str::to_owned).collect()
    }

    /// Each entry with what should come of it, for a student to read.
    pub fn expected(&self, variant: &Variant) -> String {
        let (names, mut text) =
            (NAMES.map(str::to_owned), english::capitalised(&self.title) + "\n");
        for turn in &self.turns {
            let picture = Picture { rules: variant.rules(), position: &turn.after, names: &names };
            if !turn.entry.is_empty() {
                text += &format!("\n{} types {}", names[turn.before.mover()], turn.entry);
            }
            text += &match &turn.refusal {
                Some(why) => format!(", which is refused: {why}\n{}\n", picture.status()),
                None => format!("\n{}{}\n", picture.board(), picture.status()),
            };
        }
        text
    }

    fn goals(&self) -> impl Iterator<Item = usize> {
        self.turns.iter().flat_map(|turn| turn.goals.iter().copied())
    }
}

impl Turn {
    pub fn moves_again(&self) -> bool {
        self.after.mover() == self.before.mover()
    }
}

struct Writer<'a> {
    game: Game,
    goals: &'a [Goal],
    turns: Vec<Turn>,
}

impl<'a> Writer<'a> {
    fn new(variant: &Variant, goals: &'a [Goal]) -> Result<Self, Error> {
        let mut writer = Self { game: variant.start_seeded(SEED)?, goals, turns: Vec::new() };
        writer.turns.push(writer.idle_turn(""));
        Ok(writer)
    }

    fn idle_turn(&self, entry: &str) -> Turn {
        Turn {
            entry: entry.to_owned(),
            mistake: None,
            refusal: None,
            is_second_try: self.turns.last().is_some_and(|last| last.refusal.is_some()),
            before: *self.game.state(),
            after: *self.game.state(),
            before_leftovers: None,
            events: Vec::new(),
            goals: Vec::new(),
        }
    }

    fn enter(&mut self, entry: &str, mistake: Option<String>) -> Result<(), Error> {
        let mut turn =
            Turn { mistake, refusal: self.game.why_not(entry)?, ..self.idle_turn(entry) };
        if turn.refusal.is_none() {
            turn.events = self.game.make_reported(self.game.find_move(entry)?)?.events;
            turn.after = *self.game.state();
            if turn.events.iter().any(|event| matches!(event, Event::Swept { .. })) {
                let before = self.game.for_replay(self.game.moves_played() - 1);
                turn.before_leftovers = Some(Box::new(before.before_leftovers(entry)?));
            }
            let (variant, length) = (self.game.variant(), self.game.moves_played());
            let step = Step::new(variant, [&turn.before, &turn.after], &turn.events, length);
            let is_shown = |goal: &Goal| matches!(&goal.test, Test::Move(test) if test(&step));
            turn.goals = (0..self.goals.len()).filter(|&it| is_shown(&self.goals[it])).collect();
        }
        self.turns.push(turn);
        Ok(())
    }

    /// Enters a wrong entry for each of `goals`, if all have one here.
    fn enter_wrongly(&mut self, goals: &[usize]) -> Result<bool, Error> {
        let step = Step::new(self.game.variant(), [self.game.state(); 2], &[], 0);
        let entries: Option<Vec<_>> = goals.iter().map(|&it| self.goals[it].entry(&step)).collect();
        for (entry, &goal) in entries.iter().flatten().zip(goals) {
            self.enter(entry, Some(self.goals[goal].title.clone()))?;
            self.turns.last_mut().into_iter().for_each(|turn| turn.goals.push(goal));
        }
        Ok(entries.is_some())
    }
}
