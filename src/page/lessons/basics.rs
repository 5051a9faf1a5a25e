//! What a newcomer needs and no key's example shows: the board, the aim and a plain move.

use indexmap::IndexSet;

use super::{Chapter, Task, Teacher, Topic};
use crate::engine::{Event, Hook, Place, Stage};
use crate::game::{Error, Game};
use crate::rules::{Goal, PitSet, Player, Relay, Stores, Stuck, Text, Then};
use crate::tools::excerpt::Excerpt;
use crate::tools::explore::{self, BUDGET, Step};

const RELAY: &str = "sow.relay";
/// A game may be this many moves longer, to spare the learner one thing that is not yet taught.
const CLUTTER: usize = 20;

/// What a move may show that has no key, and so no example.
#[derive(Clone, Copy, PartialEq)]
enum Basic {
    Lap,
    Store,
    /// A lap that comes all the way round.
    Circuit,
    Relay,
    /// One that a script makes.
    Capture,
    /// A move in the phase at this place.
    Phase(u8),
}

impl Teacher<'_> {
    pub(super) fn board(&self) -> Topic {
        let rules = self.variant.rules();
        // The board itself shows these better than a list or a drawing does.
        let list = format!("these {} in", rules.text.seed.many);
        let is_drawn = |point: &str| point.contains('\n') || point.contains(&list);
        let points = self.points(Chapter::Board).filter(|it| !is_drawn(it));
        let mut points: Vec<String> =
            points.filter(|it| !self.states_a_rule(it)).cloned().collect();
        let own = rules.board.owned[Player::FIRST];
        let is_own_side = rules.geometry().home_pits(Player::FIRST).eq(own.pits());
        if is_own_side && own.len() > 1 && own != rules.geometry().all() {
            let labels: Vec<String> = own.pits().map(|it| rules.label(Player::FIRST, it)).collect();
            let (pits, last) = (&rules.text.pit.many, &labels[labels.len() - 1]);
            points
                .insert(1.min(points.len()), format!("Yours are {pits} {} to {last}.", labels[0]));
        }
        Topic::new(Chapter::Board, "The board", points.join(" "))
    }

    pub(super) fn aim(&self) -> Topic {
        let rules = self.variant.rules();
        let (Text { seed, pit, .. }, ending) = (&rules.text, &rules.ending);
        let aim = match ending.goal {
            Goal::MostSeeds => Some(format!("The {} that you win are your score.", seed.many)),
            Goal::EmptyRow => Some(format!("Try to empty all your {}.", pit.many)),
            Goal::Outlast if rules.players() == 1 => None,
            Goal::Outlast if ending.empty_row => {
                Some(format!("Try to leave the enemy with no {}.", seed.many))
            }
            Goal::Outlast => (rules.turn.stuck == Stuck::Lose)
                .then(|| "Try to leave the enemy with no move to make.".to_owned()),
        };
        let mut points: Vec<String> = aim.into_iter().collect();
        points.extend(self.points(Chapter::End).filter(|it| !self.states_a_rule(it)).cloned());
        if rules.rounds.is_some() {
            points.push("A game has several rounds, and the last steps say how it is won.".into());
        }
        points.extend(self.outright_endings());
        if rules.phases.main > 0 {
            points.push("Play opens under special rules, which you will learn last.".to_owned());
        }
        Topic::new(Chapter::Board, "The aim", points.join(" "))
    }

    /// The ways to win or lose whatever the goal is. One that takes long to say waits for its step.
    fn outright_endings(&self) -> IndexSet<String> {
        let rules = self.variant.rules();
        let declares = |hook: &Hook| {
            let conduct = self.variant.script().and_then(|script| script.conduct(*hook));
            conduct.is_some_and(|it| it.may(&["win", "lose"]))
        };
        let hooks = Hook::ALL.into_iter().filter(declares).map(|hook| hook.name());
        let keys = hooks.chain(rules.ending.lose_if.as_ref().map(|_| "end.lose_if"));
        let is_brief = |text: &&String| {
            !text.contains(". ") && self.points(Chapter::End).any(|it| it == *text)
        };
        let texts = keys.map(|key| self.explanation.sentences.get(key).filter(is_brief).cloned());
        let by_capture =
            rules.every_capture.iter().filter(|it| matches!(it.then, Then::Win | Then::Lose));
        let later = || "A later step shows how the game can be decided outright.".to_owned();
        texts.chain(by_capture.map(|_| None)).map(|text| text.unwrap_or_else(later)).collect()
    }

    pub(super) fn basics(&self) -> Result<Vec<Topic>, Error> {
        let rules = self.variant.rules();
        let mut basics = vec![Basic::Lap];
        basics.extend((rules.sowing.stores != Stores::None).then_some(Basic::Store));
        basics.push(Basic::Circuit);
        basics.extend((rules.sowing.relay != Relay::None).then_some(Basic::Relay));
        basics
            .extend(rules.phases.places().filter(|&it| it != rules.phases.main).map(Basic::Phase));
        let mut wanted: Vec<(Basic, Topic)> =
            basics.into_iter().filter_map(|basic| Some((basic, self.basic(basic)?))).collect();
        if !rules.scripts.is_empty() && rules.every_capture.is_empty() {
            wanted.push((Basic::Capture, Topic::new(Chapter::Captures, "A capture", "")));
        }

        let goal = |&(basic, _): &(Basic, _)| move |[step]: &[Step<'_>; 1]| basic.penalty(step);
        let goals: Vec<_> = wanted.iter().map(goal).collect();
        let found = explore::search([self.variant], BUDGET / 5, &goals)?.games;
        let mut topics = Vec::new();
        for ((basic, mut topic), game) in wanted.into_iter().zip(found) {
            if let Some([game]) = game {
                let game = Excerpt::of(&game)?.game;
                if basic == Basic::Capture {
                    topic.text = self.scripted_capture(&game)?;
                }
                topic.task = Some(Task::last_move(&game));
            }
            topics.push(topic);
        }
        Ok(topics)
    }

    /// `None` if the rules have nothing to say of it.
    fn basic(&self, basic: Basic) -> Option<Topic> {
        let rules = self.variant.rules();
        let store = &rules.text.store.one;
        let sowing = |chapter: Chapter, title: &str, phrase: &str| {
            let point = self.points(Chapter::Sowing).find(|it| it.contains(phrase))?;
            Some(Topic::new(chapter, title, point))
        };
        match basic {
            Basic::Lap => sowing(Chapter::FirstMoves, "Sowing", "That is a lap."),
            Basic::Store => sowing(
                Chapter::FirstMoves,
                &format!("The {store}"),
                &format!("{store} is sown too"),
            ),
            Basic::Circuit => sowing(Chapter::Sowing, "A long lap", "comes all the way round"),
            Basic::Relay => {
                let text = self.explanation.sentences.get(RELAY)?;
                let topic = Topic::new(Chapter::Sowing, "Lap after lap", text);
                Some(Topic { rule: Some(RELAY.to_owned()), ..topic })
            }
            Basic::Capture => None,
            Basic::Phase(place) => {
                let (title, text) = self.phase(place)?;
                Some(Topic::new(Chapter::Phases, title, text.replace("A capture: ", "")))
            }
        }
    }

    /// Its name for players, and how it is played.
    pub(super) fn phase(&self, place: u8) -> Option<(&str, &str)> {
        // The main game has a point of its own only after an opening.
        let index = place.checked_sub((self.variant.rules().phases.main == 0).into())?;
        self.points(Chapter::Phases).nth(index.into())?.split_once(": ")
    }

    /// The words of the hook that made the last capture of `game`.
    fn scripted_capture(&self, game: &Game) -> Result<String, Error> {
        let hook = |step: &Step<'_>| {
            let capture =
                step.events.iter().rposition(|it| matches!(it, Event::Captured { .. }))?;
            step.events[..capture].iter().rev().find_map(|event| match event {
                Event::Hooked { hook } => Some(hook.name()),
                _ => None,
            })
        };
        let hook = Step::each(game, hook)?.pop().flatten();
        Ok(hook.and_then(|name| self.explanation.sentences.get(name)).cloned().unwrap_or_default())
    }
}

impl Basic {
    /// In moves, if the step shows it: the less else happens, the better.
    fn penalty(self, step: &Step<'_>) -> Option<usize> {
        let count = |is: &dyn Fn(&Event) -> bool| step.events.iter().filter(|it| is(it)).count();
        let (rules, mover) = (step.variant.rules(), step.before.mover());
        let laps = count(&|it| matches!(it, Event::Landed { .. }));
        let captures = count(&|it| matches!(it, Event::Captured { .. }));
        let phase = step.before.phase_of(mover);
        let scores = step.after.score(mover) > step.before.score(mover);
        let (is_shown, needed) = match self {
            Self::Lap => (laps > 0, 1),
            Self::Store => (captures == 0 && scores, 1),
            Self::Circuit => {
                let circuit = rules.geometry().total as u32;
                (count(&|it| matches!(it, Event::Landed { seeds, .. } if *seeds >= circuit)) > 0, 1)
            }
            Self::Relay => (laps > 1, 2),
            Self::Capture => (captures > 0, 2),
            Self::Phase(place) => (phase == place, 1),
        };
        let surprises = count(&|it| {
            matches!(
                it,
                Event::Asked
                    | Event::EarnedMove { .. }
                    | Event::RoundEnded { .. }
                    | Event::Transferred { .. }
                    | Event::PhaseBegan { .. }
                    | Event::Landed { place: Place::Score(_), .. }
            )
        });
        let is_astray = !matches!(self, Self::Phase(_)) && phase != rules.phases.main;
        // A single seed does not show how seeds are sown.
        let is_slight = count(&|it| matches!(it, Event::Landed { seeds: 1, .. })) > 0;
        let is_stored = self == Self::Lap && scores;
        let detours = usize::from(is_astray) + usize::from(!step.after.is_open());
        let clutter = (laps + captures).abs_diff(needed) + surprises + 4 * detours;
        let is_answer = matches!(step.before.stage, Stage::Asked(_));
        let blemishes = 2 * usize::from(is_slight) + 4 * usize::from(is_stored) + mover.index();
        let penalty = CLUTTER * clutter + 2 * blemishes;
        (is_shown && step.length > 0 && !is_answer).then_some(penalty)
    }
}
