//! The `key=value` fields of a position. They number pits as player 1 does, all round the board.

use super::course_fields;
use super::items::{join, number, per_player};
use super::round_fields;
use super::script_fields::{self, MEMORY};
use crate::engine::{EndReason, Engine, Hook, Legal, Move, MoveSoFar, Outcome, Position, Stage};
use crate::rules::{Direction, Pit, PitSet, Pits, Player, Refill, Rules, Slot, limits};
use crate::support::{printable, spelling};

pub const NONE: &str = "none";

/// Every field, whether or not it has its usual value.
pub fn write(rules: &Rules, position: &Position) -> Vec<(String, String)> {
    let players = rules.seats();
    let or_none = |text: String| if text.is_empty() { NONE.to_owned() } else { text };
    let set = |pits: Pits| or_none(join(pits.pits().map(Pit::number)));
    let holders = |pits: Pits, holder: &dyn Fn(Pit) -> Option<Player>| {
        or_none(join(
            pits.pits()
                .map(|pit| format!("{}:{}", pit.number(), holder(pit).map_or(0, Player::number))),
        ))
    };
    let start = Position::laid_out(rules);
    let owners = |it: &Position, pit: Pit| (it.owner(pit), it.shared().contains(pit));
    let changed_hands = rules
        .geometry()
        .pits()
        .filter(|&pit| owners(position, pit) != owners(&start, pit))
        .collect();
    let flag = |is_set: bool| if is_set { "yes" } else { "no" }.to_owned();

    let mut fields = vec![
        ("round", position.round.to_string()),
        ("owned", holders(changed_hands, &|pit| position.owner(pit))),
        ("claimed", holders(position.claimed(), &|pit| position.claimant(pit))),
        ("closed", set(position.closed)),
        ("stones", set(position.stones)),
        ("marked", set(position.marked)),
        ("reserve", join(players.map(|player| position.side(player).reserve))),
        ("moves-made", position.moves_made.to_string()),
        ("opening", flag(position.is_opening)),
        ("may-swap", flag(position.may_swap)),
    ];
    fields.extend(course_fields::write(rules, position));
    fields.extend(round_fields::write(rules, position));
    match position.stage {
        Stage::Asked(so_far) => {
            let words = position.legal.into_iter().filter_map(|answer| match answer {
                Move::Sow(pit, _) => Some(pit.number().to_string()),
                Move::Word(index) => Some(rules.moves.words[usize::from(index)].clone()),
                Move::Swap => None,
            });
            fields.extend([("ask", join(words)), ("move", write_move_so_far(rules, &so_far))]);
        }
        Stage::Over(outcome) => {
            fields.push(("over", outcome.reason().name().to_owned()));
            fields.push((
                "winner",
                outcome
                    .winning_player()
                    .map_or(NONE.to_owned(), |winner| winner.number().to_string()),
            ));
        }
        _ => {}
    }
    let fields = fields.into_iter().map(|(key, value)| (key.to_owned(), value));
    fields.chain(script_fields::write(rules, position)).collect()
}

/// The keys that mean something under these rules.
pub fn keys(engine: &Engine<'_>) -> Vec<String> {
    let (rules, scripted) = (engine.rules, engine.has_script());
    let refill = rules.rounds.as_ref().map(|rounds| rounds.refill);
    let asks = engine.abilities.has(Hook::AfterAnswer) || course_fields::keys_ask(rules);
    let keys = [
        ("round", refill.is_some()),
        ("owned", refill == Some(Refill::Territory) || scripted),
        ("claimed", rules.captures.has_claims),
        ("closed", refill.is_some_and(Refill::is_of_own_pits) || scripted),
        ("stones", !rules.board.stones.is_empty()),
        ("marked", scripted || rules.reads_marks()),
        ("reserve", scripted || rules.board.has_reserve()),
        ("moves-made", rules.in_every_phase().any(|rules| rules.turn.max_moves.is_some())),
        ("opening", rules.moves.opening.is_some()),
        ("may-swap", rules.turn.pie_rule),
        ("ask", asks),
        ("move", asks),
        ("over", true),
        ("winner", true),
    ];
    keys.into_iter()
        .chain(course_fields::keys(rules))
        .chain(round_fields::keys(rules))
        .filter(|(_, applies)| *applies)
        .map(|(key, _)| key.to_owned())
        .chain(script_fields::keys(engine))
        .collect()
}

pub fn read(engine: &Engine<'_>, fields: &[&str], position: &mut Position) -> Result<(), String> {
    let (rules, known) = (engine.rules, keys(engine));
    let fields: Vec<(&str, &str)> =
        fields.iter().filter_map(|field| field.split_once('=')).collect();
    for (index, &(key, value)) in fields.iter().enumerate() {
        if !known.iter().any(|known| known == key) {
            let help = known
                .iter()
                .find(|known| known.strip_prefix(MEMORY) == Some(key))
                .map(|known| format!("write `{known}`"))
                .or_else(|| spelling::did_you_mean(key, known.iter().map(String::as_str)))
                .unwrap_or(format!("it has {}", known.join(", ")));
            return Err(format!("this game has no field `{}`; {help}", printable::excerpt(key)));
        }
        if fields[..index].iter().any(|(earlier, _)| *earlier == key) {
            return Err(format!("`{key}` is given twice"));
        }
        read_field(rules, key, value, position).map_err(|cause| format!("in `{key}`, {cause}"))?;
    }
    if let Some(pit) = position.closed.pits().find(|&pit| position.worth(rules, pit) > 0) {
        return Err(format!("pit {} is closed, so it cannot hold seeds", pit.number()));
    }

    let value = |key: &str| fields.iter().find(|field| field.0 == key).map(|field| field.1);
    position.stage = match (value("ask"), value("move"), value("over"), value("winner")) {
        (None, None, None, None) => Stage::Choosing,
        (Some(answers), Some(so_far), None, None) => {
            position.legal =
                read_answers(rules, answers).map_err(|cause| format!("in `ask`, {cause}"))?;
            Stage::Asked(
                read_move_so_far(rules, so_far).map_err(|cause| format!("in `move`, {cause}"))?,
            )
        }
        (None, None, Some(reason), Some(winner)) => {
            let reason = EndReason::ALL.into_iter().find(|known| known.name() == reason);
            let winner = (winner != NONE).then(|| player(rules, winner)).transpose()?;
            let reasons = || {
                format!(
                    "`over` should be one of {}",
                    EndReason::ALL.map(EndReason::name).join(", ")
                )
            };
            Stage::Over(Outcome::new(winner, reason.ok_or_else(reasons)?))
        }
        _ => {
            return Err(
                "`ask` and `move` go together, as do `over` and `winner`, but not both pairs"
                    .to_owned(),
            );
        }
    };
    round_fields::read(rules, &fields, position)?;
    script_fields::check(position)?;
    course_fields::check(rules, position)
}

fn read_field(
    rules: &Rules,
    key: &str,
    value: &str,
    position: &mut Position,
) -> Result<(), String> {
    let items = || value.split(',').filter(|_| value != NONE);
    let set = || items().map(|item| pit(rules, item)).collect::<Result<Pits, String>>();
    match key {
        "round" => position.round = number("the round", value, 1..=limits::ROUNDS.into())? as u16,
        "closed" => position.closed = set()?,
        "stones" => position.stones = set()?,
        "marked" => position.marked = set()?,
        "opening" => position.is_opening = flag(value)?,
        "may-swap" => position.may_swap = flag(value)?,
        "moves-made" => {
            let most = i64::from(
                rules.in_every_phase().filter_map(|rules| rules.turn.max_moves).max().unwrap_or(1),
            ) - 1;
            position.moves_made = number("the count", value, 0..=most)? as u8;
        }
        "reserve" => {
            for (player, seeds) in Player::enumerate(per_player(rules, "reserves", value)?) {
                position.side_mut(player).reserve =
                    number("a reserve", seeds, 0..=limits::SEEDS.into())? as u16;
            }
        }
        "owned" | "claimed" => {
            for item in items() {
                let (place, holder) =
                    item.split_once(':').ok_or("each item should be PIT:PLAYER")?;
                let (place, holder) = (
                    pit(rules, place)?,
                    (holder != "0").then(|| player(rules, holder)).transpose()?,
                );
                for (seat, side) in Player::enumerate(&mut position.sides) {
                    let pits = if key == "owned" { &mut side.owned } else { &mut side.claimed };
                    pits.set(place, holder == Some(seat));
                }
            }
        }
        _ => {
            course_fields::read(rules, key, value, position)?;
            script_fields::read(rules, key, value, position)?;
        }
    }
    Ok(())
}

pub fn pit(rules: &Rules, text: &str) -> Result<Pit, String> {
    Ok(Pit::at(number("a pit", text, 1..=rules.geometry().total as i64)? as usize - 1))
}

pub(super) fn player(rules: &Rules, text: &str) -> Result<Player, String> {
    Ok(Player::at(number("a player", text, 1..=rules.players() as i64)? as usize - 1))
}

pub(super) fn flag(text: &str) -> Result<bool, String> {
    match text {
        "yes" | "no" => Ok(text == "yes"),
        _ => Err(format!("`{}` should be `yes` or `no`", printable::excerpt(text))),
    }
}

fn read_answers(rules: &Rules, text: &str) -> Result<Legal<Pits>, String> {
    let (mut pits, mut words) = (Pits::default(), 0);
    for answer in text.split(',') {
        match rules.moves.words.iter().position(|word| word == answer) {
            Some(index) => words |= 1 << index,
            None => pits.set(pit(rules, answer)?, true),
        }
    }
    Ok(Legal::answers(pits, words))
}

/// The record of a move that waits for an answer, as `name:value` items, less those that are 0.
fn write_move_so_far(rules: &Rules, so_far: &MoveSoFar) -> String {
    let (landing, store) = match so_far.landing {
        Slot::Pit(pit) => (pit.number() as u16, 0),
        Slot::Store(player) => (0, player.number() as u16),
    };
    let is_clockwise =
        |direction: Direction| u16::from(rules.sowing.direction_name(direction) == "cw");
    let items = [
        ("pit", so_far.chosen_pit.number() as u16),
        ("word", so_far.chosen_word.map_or(0, |index| u16::from(index) + 1)),
        ("began-cw", is_clockwise(so_far.chosen_direction)),
        ("two-way", so_far.is_two_way.into()),
        ("laps", so_far.laps),
        ("origin", so_far.origin.number() as u16),
        ("cw", is_clockwise(so_far.direction)),
        ("seeds", so_far.lap_seeds),
        ("landing", landing),
        ("store", store),
        ("hand", so_far.hand),
        ("questions", so_far.questions),
        ("captured", so_far.captured),
        ("capturers", so_far.capturers.into()),
        (
            "last-capturer",
            if so_far.capturers == 0 { 0 } else { so_far.last_capturer.number() as u16 },
        ),
        ("reached-enemy", so_far.reached_enemy.into()),
        ("earned-move", so_far.earned_move.into()),
    ];
    join(
        items.iter().filter(|(_, value)| *value > 0).map(|(name, value)| format!("{name}:{value}")),
    )
}

fn read_move_so_far(rules: &Rules, text: &str) -> Result<MoveSoFar, String> {
    let forward_unless = |is_clockwise: bool| {
        if is_clockwise == rules.sowing.is_clockwise {
            Direction::Forward
        } else {
            Direction::Backward
        }
    };
    let mut so_far = MoveSoFar::new(Pit::FIRST, forward_unless(false), false);
    for item in text.split(',') {
        let (name, value) = item.split_once(':').ok_or("each item should be NAME:NUMBER")?;
        let count = |most: i64| {
            number(&format!("`{}`", printable::excerpt(name)), value, 0..=most)
                .map(|count| count as u16)
        };
        let is_set = || count(1).map(|count| count == 1);
        match name {
            "pit" => so_far.chosen_pit = pit(rules, value)?,
            "word" => {
                so_far.chosen_word = (count(rules.moves.words.len() as i64)? as u8).checked_sub(1)
            }
            "began-cw" => so_far.chosen_direction = forward_unless(is_set()?),
            "two-way" => so_far.is_two_way = is_set()?,
            "laps" => {
                so_far.laps = {
                    let most = rules
                        .in_every_phase()
                        .map(|rules| rules.sowing.max_laps)
                        .max()
                        .unwrap_or(1);
                    // Only keys ask once the last lap is sown.
                    count(i64::from(most) - i64::from(!course_fields::keys_ask(rules)))?
                }
            }
            "origin" => so_far.origin = pit(rules, value)?,
            "cw" => so_far.direction = forward_unless(is_set()?),
            "seeds" => so_far.lap_seeds = count(limits::SEEDS.into())?,
            "landing" => so_far.landing = Slot::Pit(pit(rules, value)?),
            "store" => so_far.landing = Slot::Store(player(rules, value)?),
            "hand" => so_far.hand = count(limits::SEEDS.into())?,
            "questions" => so_far.questions = count(limits::QUESTIONS.into())?,
            "captured" => so_far.captured = count(u16::MAX.into())?,
            "capturers" => so_far.capturers = count((1 << rules.players()) - 1)? as u8,
            "last-capturer" => so_far.last_capturer = player(rules, value)?,
            "reached-enemy" => so_far.reached_enemy = is_set()?,
            "earned-move" => so_far.earned_move = is_set()?,
            _ => return Err(format!("there is no item `{}`", printable::excerpt(name))),
        }
    }
    Ok(so_far)
}
