//! Records that the page opens, and those that it downloads.

use serde_json::{Value, json};

use super::given_game::{self, Sitting};
use super::{Context, Failure, GivenGame, GivenRules};
use crate::game::Variant;
use crate::players::Seat;
use crate::record::{Chosen, Format, Reader, Record, rules_text};
use crate::rules::Player;
use crate::session::{recorded_limits, recorded_seats, seat_tag};

/// The game in each format that can hold it.
pub fn written(sitting: &Sitting) -> Value {
    let record = sitting.session.record();
    let formats = [
        (Format::Sower, "Saved game", "sower"),
        (Format::Ogn, "Oware Game Notation", "ogn"),
        (Format::PlayOk, "PlayOK record", "txt"),
    ];
    let file = |(format, title, extension)| {
        let name = format!("{}.{extension}", record.game.variant().id());
        Some(json!({"title": title, "name": name, "text": record.write(format).ok()?}))
    };
    formats.into_iter().filter_map(file).collect()
}

/// The game with all that it needs and no more: a user's rules become one file, without tests.
pub fn shared(sitting: &Sitting) -> GivenGame {
    let given = sitting.given();
    match given.rules.id {
        Some(_) => given,
        None => GivenGame { rules: in_one_file(sitting.session.game().variant()), ..given },
    }
}

/// The game of this `number` in a file. Of several, none is opened until one is chosen.
pub fn open(bytes: &[u8], number: Option<usize>, context: &Context) -> Result<Value, Failure> {
    let reader = || Reader::new(bytes, None, context.platform);
    let mut counter = reader();
    while counter.skip_game() {}
    if counter.games > 1 && number.is_none() {
        return Ok(json!({"game": null, "games": counter.games, "notes": []}));
    }
    let Chosen { mut record, games, doubt, .. } = reader().choose(number).map_err(Failure::new)?;
    let mut notes = [Vec::from_iter(doubt), record.notes.clone()].concat();
    notes.extend(record.stop.is_some().then(|| record.verdict()));
    notes.extend(recorded_limits(&record).err());
    let seats = recorded_seats(&record, &Seat::Human).iter().map(Seat::to_string).collect();
    for player in Player::all(record.names.len()) {
        record.tags.take(&seat_tag(player));
    }
    let rules = rules_of(&record, context);
    let game = GivenGame {
        resigned: record.game.is_resigned(),
        seats,
        names: record.names.clone(),
        tags: record.tags.iter().map(|(name, value)| (name.into(), value.into())).collect(),
        comments: given_game::comments(&record.comments),
        ..GivenGame::of(&record.game, &rules)
    };
    Ok(json!({"game": game, "games": games, "notes": notes}))
}

/// A built-in, if one has the very rules that the record holds. That keeps a link short.
fn rules_of(record: &Record, context: &Context) -> GivenRules {
    let variant = record.game.variant();
    let options = record.options().map(|(name, choice)| (name.into(), choice.into())).collect();
    let builtin =
        GivenRules { id: Some(variant.id().to_owned()), options, ..GivenRules::default() };
    match builtin.load(context) {
        Ok(usual) if rules_text(&usual) == rules_text(variant) => builtin,
        _ => in_one_file(variant),
    }
}

fn in_one_file(variant: &Variant) -> GivenRules {
    let name = format!("{}.toml", variant.id().replace(['/', '\\'], "-"));
    let files = [(name.clone(), rules_text(variant).to_string())].into();
    GivenRules { file: Some(name), files, ..GivenRules::default() }
}
