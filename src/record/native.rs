//! Sower's saved games: tags, moves, and then the rules on lines that begin with `|`.

use super::draft::{Draft, Kind};
use super::shelf;
use super::{Flaw, Record, Tags};
use crate::game::Error;
use crate::support::printable;

const VERSION: u32 = 1;

fn player_tag(player: usize) -> String {
    format!("Player{}", player + 1)
}

/// Must come before any other complaint, since a newer format may look wrong in every way.
pub fn take_version(draft: &mut Draft) -> Result<(), Flaw> {
    let Some(version) = draft.tags.take("Sower") else { return Ok(()) };
    let cause = match version.parse() {
        Ok(VERSION) => return Ok(()),
        Ok(newer) if newer > VERSION => {
            format!(
                "the game has format {newer}, and this sower reads up to {VERSION}; upgrade sower"
            )
        }
        _ => format!("the Sower tag must be {VERSION}, not `{}`", printable::excerpt(&version)),
    };
    Err(Flaw::new(draft.line, cause))
}

pub fn read(mut draft: Draft) -> Result<Record, Flaw> {
    let (line, result) = (draft.line, draft.take_result()?);
    let id =
        draft.tags.take("Variant").ok_or_else(|| Flaw::new(line, "the Variant tag is missing"))?;
    let (variant, rules) =
        shelf::load(&id, &draft.rules).map_err(|error| flaw_in_rules(&draft, &id, error))?;
    let game = match draft.tags.take("Start") {
        Some(text) => variant.start_from(&text),
        None if variant.rules().board.random_start => {
            return Err(Flaw::new(
                line,
                "these rules start at random, so the game needs a Start tag",
            ));
        }
        None => variant.start_seeded(0),
    };
    let game = game.map_err(|error| Flaw::new(line, error))?;
    let mut record = Record { tags: draft.tags, ..Record::under(game, rules) };
    record.take_names((0..variant.players()).map(player_tag));

    for token in &draft.tokens {
        if token.kind != Kind::Word {
            record.keep(token);
            continue;
        }
        let (name, glyph) = token.word_and_glyph();
        if !name.is_empty() {
            record.game.play(name).map_err(|error| record.refusal(token, error))?;
        }
        record.remark(glyph);
    }
    record.settle(result)?;
    Ok(record)
}

/// Gives the line in the record, rather than in the rules that were cut out of it.
fn flaw_in_rules(draft: &Draft, id: &str, error: Error) -> Flaw {
    let Error::Rules(problems) = &error else { return Flaw::new(draft.line, error) };
    match problems.iter().next() {
        Some(problem) if !draft.rules.is_empty() => {
            let place = problem.place().filter(|(source, _)| *source == id);
            let line = draft.rules_line + place.map_or(0, |(_, line)| line - 1);
            Flaw::new(line, format!("in the rules: {}", problem.message()))
        }
        Some(problem) => Flaw::new(draft.line, problem.message()),
        None => Flaw::new(draft.line, problems),
    }
}

pub fn write(record: &Record) -> String {
    let player_tags: Vec<String> = (0..record.names.len()).map(player_tag).collect();
    let mut first =
        vec![("Sower", VERSION.to_string()), ("Variant", record.game.variant().id().to_owned())];
    first.extend(player_tags.iter().map(String::as_str).zip(record.names.iter().cloned()));
    first.extend([("Start", record.start()), ("Result", record.result())]);
    first.extend(record.ending().and_then(|ending| ending.reason).map(|reason| ("Reason", reason)));

    let margined = |line: &str| if line.is_empty() { "|\n".into() } else { format!("| {line}\n") };
    format!(
        "{}\n{}\n{}",
        Tags::headed(first, &record.tags).to_text(),
        record.movetext(&record.game.moves(), &record.result()),
        record.rules.lines().map(margined).collect::<String>()
    )
}
