//! The fields of a position that tell of phases, kept directions, the last move and open questions.

use super::items::{join, number};
use super::position_fields::{NONE, pit};
use crate::engine::{Position, Question, Stage};
use crate::rules::{Pit, PitSet, Pits, Player, Rules, Word};
use crate::support::{english, printable};

/// Whether keys, and not only a script, can ask the mover something.
pub fn keys_ask(rules: &Rules) -> bool {
    let offers = |word: Word| rules.moves.word_places[word as usize].is_some();
    [Word::Go, Word::Clockwise, Word::Take].into_iter().any(offers)
        || rules.every_capture.iter().any(|capture| capture.bonus > 0)
}

/// Each key, and whether it means something under these rules.
pub fn keys(rules: &Rules) -> [(&'static str, bool); 7] {
    let has_phases = !rules.phases.all.is_empty();
    [
        ("phase", has_phases),
        ("phase-moves", has_phases),
        ("directions", rules.in_every_phase().any(|rules| rules.sowing.keep_direction.is_some())),
        ("last-move", rules.recalls.last_move),
        ("question", keys_ask(rules)),
        ("sown", rules.recalls.sown),
        ("taken", rules.recalls.taken),
    ]
}

pub fn write(rules: &Rules, position: &Position) -> [(&'static str, String); 7] {
    let course = position.course();
    let by_player = |item: &dyn Fn(Player) -> String| {
        let mut items: Vec<String> = rules.seats().map(item).collect();
        if items.iter().all(|item| *item == items[0]) {
            items.truncate(1);
        }
        join(items)
    };
    let or_none = |pit: Option<Pit>| pit.map_or(NONE.to_owned(), |pit| pit.number().to_string());
    let set = |pits: Pits| join(pits.pits().map(Pit::number));
    let direction = |player: Player| {
        course.direction_of(player).map_or(NONE, |way| rules.sowing.direction_name(way))
    };
    let question = course.question.map(|question| match question {
        Question::GoOn { pit } => format!("go:{}", pit.number()),
        Question::Way { pit, lifts: true } => format!("relay:{}", pit.number()),
        Question::Way { pit, lifts: false } => format!("resow:{}", pit.number()),
        Question::End { pit } => format!("end:{}", pit.number()),
        Question::Take { rule, pit } => format!("take:{}:{}", pit.number(), rule + 1),
        Question::Bonus { rule, pit, left } => {
            format!("bonus:{}:{}:{left}", pit.number(), rule + 1)
        }
    });
    [
        (
            "phase",
            by_player(&|player| rules.phases.name_at(course.phases[player.index()]).to_owned()),
        ),
        ("phase-moves", by_player(&|player| course.phase_moves[player.index()].to_string())),
        ("directions", by_player(&|player| direction(player).to_owned())),
        ("last-move", join([course.last_origin, course.last_landing].map(or_none))),
        ("question", question.unwrap_or_default()),
        ("sown", set(position.sown)),
        ("taken", set(position.taken)),
    ]
}

/// Reads the field, if it is one of these.
pub fn read(rules: &Rules, key: &str, value: &str, position: &mut Position) -> Result<(), String> {
    let mut course = position.course();
    let items: Vec<&str> = value.split(',').collect();
    let by_player = || match items[..] {
        [same] => Ok(Player::enumerate(vec![same; rules.players()])),
        _ if items.len() == rules.players() => Ok(Player::enumerate(items.clone())),
        _ => Err(format!("give one value, or one for each of the {} players", rules.players())),
    };
    let set = || items.iter().map(|item| pit(rules, item)).collect::<Result<Pits, String>>();
    match key {
        "phase" => {
            for (player, name) in by_player()? {
                let names = rules.phases.places().map(|place| rules.phases.name_at(place));
                let unknown = || {
                    format!(
                        "`{}` is not {}",
                        printable::excerpt(name),
                        english::alternatives(names.clone())
                    )
                };
                course.phases[player.index()] =
                    names.clone().position(|known| known == name).ok_or_else(unknown)? as u8;
            }
        }
        "phase-moves" => {
            for (player, count) in by_player()? {
                course.phase_moves[player.index()] =
                    number("the count", count, 0..=i64::from(u8::MAX) - 1)? as u8;
            }
        }
        "directions" => {
            for (player, name) in by_player()?.filter(|&(_, name)| name != NONE) {
                let unknown =
                    || format!("`{}` is not `ccw`, `cw` or `{NONE}`", printable::excerpt(name));
                course.keep_direction(
                    player,
                    rules.sowing.direction_named(name).ok_or_else(unknown)?,
                );
            }
        }
        "last-move" => {
            let [origin, landing] = items[..] else {
                return Err("it should be ORIGIN,LANDING".to_owned());
            };
            let read = |text: &str| (text != NONE).then(|| pit(rules, text)).transpose();
            (course.last_origin, course.last_landing) = (read(origin)?, read(landing)?);
        }
        "question" => course.question = Some(read_question(rules, value)?),
        "sown" => position.sown = set()?,
        "taken" => position.taken = set()?,
        _ => {}
    }
    position.change_course(|old| *old = course);
    Ok(())
}

fn read_question(rules: &Rules, text: &str) -> Result<Question, String> {
    let rule = |text: &str| {
        let index = number("a capture", text, 1..=rules.every_capture.len() as i64)? as usize - 1;
        let is_between_laps = rules.every_capture[index].when.ends_a_lap();
        is_between_laps.then_some(index as u8).ok_or_else(|| format!("capture {text} asks nothing"))
    };
    let pit = |text: &str| pit(rules, text);
    Ok(match text.split(':').collect::<Vec<_>>()[..] {
        ["go", place] => Question::GoOn { pit: pit(place)? },
        [kind @ ("relay" | "resow"), place] => {
            Question::Way { pit: pit(place)?, lifts: kind == "relay" }
        }
        ["end", place] => Question::End { pit: pit(place)? },
        ["take", place, capture] => Question::Take { rule: rule(capture)?, pit: pit(place)? },
        ["bonus", place, capture, left] => {
            let left = number("the pits left", left, 1..=u8::MAX.into())? as u8;
            Question::Bonus { rule: rule(capture)?, pit: pit(place)?, left }
        }
        _ => {
            return Err(format!(
                "`{}` is not a question that sower writes",
                printable::excerpt(text)
            ));
        }
    })
}

/// Refuses fields that are at odds with each other.
pub fn check(rules: &Rules, position: &Position) -> Result<(), String> {
    let course = position.course();
    for player in rules.seats() {
        let extent = rules.phases.at(course.phases[player.index()]).map(|phase| &phase.extent);
        if course.phase_moves[player.index()]
            >= extent.and_then(|extent| extent.moves.or(extent.turns)).unwrap_or(1)
        {
            return Err(format!(
                "`phase-moves` is past the end of player {}'s phase",
                player.number()
            ));
        }
    }
    let holds_a_hand = match course.question {
        Some(Question::Way { .. } | Question::End { .. }) => true,
        Some(Question::Bonus { rule, .. }) => {
            rules.every_capture[usize::from(rule)].then == crate::rules::Then::Resow
        }
        Some(Question::GoOn { .. } | Question::Take { .. }) => false,
        None => !rules.scripts.is_empty(),
    };
    match position.stage {
        Stage::Asked(_) if course.question.is_none() && rules.scripts.is_empty() => Err("`ask` needs `question`".to_owned()),
        Stage::Asked(so_far) if so_far.hand > 0 && !holds_a_hand => Err("no seeds are in hand at this question".to_owned()),
        Stage::Asked(_) => Ok(()),
        _ if course.question.is_some() || !(position.sown | position.taken).is_empty() => {
            Err("`question`, `sown` and `taken` belong to a move that is not over, with `ask` and `move`".to_owned())
        }
        _ => Ok(()),
    }
}
