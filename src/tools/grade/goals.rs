//! All that a program is to be seen doing: each rule, and the rare cases that are often got wrong.

use crate::engine::{EndReason, Event, Place, Position, Storage};
use crate::game::Variant;
use crate::notation::moves;
use crate::rules::{Pit, PitSet, Player, Rules, Stores};
use crate::support::english::a;
use crate::tools::signs::Sign;
use crate::tools::step::Step;

pub struct Goal {
    pub title: String,
    pub test: Test,
}

type IsShown = Box<dyn Fn(&Step<'_>) -> bool>;
type FindEntry = Box<dyn Fn(&Step<'_>) -> Option<String>>;

pub enum Test {
    Move(IsShown),
    /// Gives an entry that must be refused after the step, if there is one of this kind.
    Entry(FindEntry),
}

impl Goal {
    pub fn all(variant: &Variant) -> Vec<Self> {
        let rules = variant.rules();
        let signs = Sign::all(variant).into_iter().map(|sign| Self::of_sign(sign, rules));
        signs.chain(entries(rules)).chain(sowings(rules)).chain(endings(rules)).collect()
    }

    pub fn is_met(&self, step: &Step<'_>) -> bool {
        match &self.test {
            _ if repeats_unasked(step.variant, step.after) => false,
            Test::Move(is_shown) => is_shown(step),
            Test::Entry(_) => self.entry(step).is_some(),
        }
    }

    pub fn entry(&self, step: &Step<'_>) -> Option<String> {
        match &self.test {
            Test::Entry(find) if step.after.is_open() => find(step),
            _ => None,
        }
    }

    fn of_sign(sign: Sign, rules: &Rules) -> Self {
        let title = match sign.rule.as_str() {
            key if !sign.is_refusal() => return moved(key.to_owned(), move |it| sign.is_shown(it)),
            "move.min_seeds" if rules.moves.min_seeds == 1 => {
                format!("an empty {}", rules.text.pit.one)
            }
            "move.from" => format!("the other player's {}", rules.text.pit.one),
            key => format!("a move that `{key}` forbids"),
        };
        // One with seeds would make a difference if it were taken.
        typed(title, move |step| {
            let has_seeds = |name: &String| {
                let named = moves::read(step.variant.rules(), step.after.mover(), name);
                matches!(named, Some(moves::Named::Pit(pit, _)) if step.seeds(pit) > 0)
            };
            sign.refused(step).into_iter().min_by_key(|name| !has_seeds(name))
        })
    }
}

/// No program is asked to notice a repetition unless the rule file says so.
pub fn repeats_unasked(variant: &Variant, after: &Position) -> bool {
    after.outcome().is_some_and(|outcome| outcome.reason() == EndReason::Repetition)
        && variant.rules().span("end.repetition").is_none()
}

fn moved(title: String, test: impl Fn(&Step<'_>) -> bool + 'static) -> Goal {
    Goal { title, test: Test::Move(Box::new(test)) }
}

fn typed(title: String, find: impl Fn(&Step<'_>) -> Option<String> + 'static) -> Goal {
    Goal { title, test: Test::Entry(Box::new(find)) }
}

/// Those that name no pit. Each is typed where a program that took it would have seeds to sow.
fn entries(rules: &Rules) -> Vec<Goal> {
    let (geometry, labels) = (rules.geometry(), rules.board.labels);
    let mut goals: Vec<Goal> = Vec::new();
    for player in rules.seats() {
        let Some(label) = labels.store(geometry, player) else { continue };
        let is_sown = rules.sowing.stores != Stores::None;
        goals.push(typed(a(&rules.text.store.one), move |step| {
            (!is_sown || step.after.score(player) > 0).then(|| label.clone())
        }));
    }
    let (first, last) = (Pit::FIRST, Pit::at(geometry.total - 1));
    let beyond = labels.rank(geometry, Player::FIRST, last) + 1;
    for (title, entry, mistaken_for) in [
        ("a number that is too large", beyond.to_string(), first),
        // It comes to the first pit, if a program counts on round the board.
        ("a number that is too large", (7 * beyond + 1).to_string(), first),
        ("a number that is too small", "0".to_owned(), last),
        ("a negative number", "-1".to_owned(), last),
        ("not a number", "abc".to_owned(), first),
    ] {
        if moves::read(rules, Player::FIRST, &entry).is_none() {
            let find = move |step: &Step<'_>| (step.seeds(mistaken_for) > 0).then(|| entry.clone());
            goals.push(typed(title.to_owned(), find));
        }
    }
    goals
}

fn sowings(rules: &Rules) -> Vec<Goal> {
    let (words, mut goals) = (&rules.text, Vec::new());
    let lifted = |step: &Step<'_>| {
        step.events.iter().find_map(|event| match *event {
            Event::Lifted { pit, seeds } => Some((Pit::at(pit), seeds)),
            _ => None,
        })
    };
    let store = |step: &Step<'_>| {
        step.events.iter().find_map(|event| match *event {
            Event::Landed { place: Place::Score(owner), .. } => Some(Player::at(owner)),
            _ => None,
        })
    };
    for pit in rules.geometry().pits() {
        let title = format!("{} {} is played", words.pit.one, rules.label(Player::FIRST, pit));
        goals.push(moved(title, move |step| lifted(step).is_some_and(|(from, _)| from == pit)));
    }
    for (mover, owner) in rules.seats().flat_map(|mover| rules.seats().map(move |it| (mover, it))) {
        let whose = if mover == owner { "their own" } else { "the other" };
        let title = |does, what| format!("player {} {does} {whose} {what}", mover.number());
        goals.push(moved(title("plays from", "row"), move |step| {
            let home = lifted(step).map(|(pit, _)| step.variant.rules().geometry().home(pit));
            step.before.mover() == mover && home == Some(owner)
        }));
        goals.push(moved(title("ends in", &words.store.one), move |step| {
            step.before.mover() == mover && store(step) == Some(owner) && step.after.is_open()
        }));
    }
    let circuit = rules.geometry().total as u32
        + match rules.sowing.stores {
            Stores::None => 0,
            Stores::Own => 1,
            Stores::All => 2,
        };
    let sown = move |step: &Step<'_>| lifted(step).map_or(0, |(_, seeds)| seeds);
    let (exactly, more) = (words.seed.counted(circuit), format!("more than {circuit}"));
    goals.push(moved(format!("{exactly} go round"), move |it| sown(it) == circuit));
    goals.push(moved(format!("{more} go round"), move |it| sown(it) > circuit));
    goals.push(moved(format!("{more} end in {}", a(&words.store.one)), move |step| {
        sown(step) > circuit && store(step).is_some() && step.after.is_open()
    }));
    goals
}

/// Something that holds of one player or the other when a game ends.
type Fact = (&'static str, fn(&Step<'_>) -> Option<Player>);

/// Programs mistake these for each other, so each pair of them is met in all four ways.
const FACTS: [Fact; 4] = [
    ("wins", |step| step.after.outcome()?.winning_player()),
    ("moves last", |step| Some(step.before.mover())),
    ("has an empty row", |step| Player::BOTH.into_iter().find(|&it| left_over(step, it) == 0)),
    ("would move next", |step| {
        let moves_again = step.events.iter().any(|it| matches!(it, Event::EarnedMove { .. }));
        Some(if moves_again { step.before.mover() } else { step.before.mover().other() })
    }),
];

fn endings(rules: &Rules) -> Vec<Goal> {
    let ended =
        |title: String, test: IsShown| moved(title, move |it| !it.after.is_open() && test(it));
    let lead = |step: &Step<'_>| step.after.score(Player::FIRST) - step.after.score(Player::SECOND);
    let mut goals = vec![
        ended("a tie".to_owned(), Box::new(|step| FACTS[0].1(step).is_none())),
        ended("a narrow win".to_owned(), Box::new(move |step| matches!(lead(step).abs(), 1 | 2))),
        ended(
            format!("the {} left over matter", rules.text.seed.many),
            Box::new(move |step| {
                let [first, second] = Player::BOTH.map(|player| left_over(step, player) as i32);
                let is_swept = step.events.iter().any(|it| matches!(it, Event::Swept { .. }));
                let otherwise = lead(step) + if is_swept { second - first } else { first - second };
                otherwise.signum() * lead(step).signum() < 0
            }),
        ),
    ];
    for (index, &(does, who)) in FACTS.iter().enumerate() {
        for &(also, who_else) in &FACTS[index + 1..] {
            for (one, other) in
                Player::BOTH.into_iter().flat_map(|it| Player::BOTH.map(|other| (it, other)))
            {
                let title =
                    format!("player {} {does} and player {} {also}", one.number(), other.number());
                let test =
                    move |step: &Step<'_>| who(step) == Some(one) && who_else(step) == Some(other);
                goals.push(ended(title, Box::new(test)));
            }
        }
    }
    goals
}

/// The seeds on the player's side when play ended, whoever has scored them since.
fn left_over(step: &Step<'_>, player: Player) -> u32 {
    let side = step.after.side(player).owned;
    let swept = step.events.iter().map(|event| match event {
        Event::Swept { seeds, pits, .. } if pits.iter().any(|&it| side.contains(Pit::at(it))) => {
            *seeds
        }
        _ => 0,
    });
    step.after.pits.sum(side) + swept.sum::<u32>()
}
