//! The ways to change one key of a game's rules, from the schema and the values that the file has.

use std::ops::RangeInclusive;

use indexmap::IndexSet;
use serde_json::Value;

use crate::rules::Rules;
use crate::rules::document::Node;
use crate::rules::schema::json_schema;

/// The tables in which every key is tried, set or not. So is each capture's.
const TABLES: [&str; 4] = ["move", "sow", "turn", "end"];
/// The tables in which only the keys that the file sets are tried.
const OTHER_TABLES: [&str; 6] = ["board", "capture", "claim", "phase", "rounds", "value"];
const SMALL_NUMBERS: RangeInclusive<u32> = 0..=4;
/// An ending may wait for any share of the seeds, up to this many.
const MOST_SEEDS: u32 = 100;

/// Each as `--set` takes it. Many are refused, or change nothing. Of those that play alike, the
/// first is the plainest.
pub fn all(rules: &Rules) -> IndexSet<String> {
    let (document, schema) = (&rules.document, json_schema());
    let (tables, counts) = (&schema["properties"], &schema["definitions"]["condition"]);
    let captures = rules.captures.all.iter().map(|capture| format!("capture.{}", capture.name));
    let mut settings: IndexSet<String> = captures.clone().map(|it| it + "=false").collect();

    let tables = (TABLES.iter().map(|&table| (table.to_owned(), &tables[table])))
        .chain(captures.map(|table| (table, &tables["capture"]["additionalProperties"])));
    let seeds = rules.board.seeds.iter().copied();
    let mut keys = Vec::new();
    for (table, schema) in tables {
        let numbers = match &*table {
            "end" => 0..=seeds.clone().sum::<u32>().min(MOST_SEEDS),
            _ => SMALL_NUMBERS,
        };
        for (key, schema) in schema["properties"].as_object().into_iter().flatten() {
            // A condition may be written as the counts that meet it.
            let schema = if schema.get("allOf").is_some() { counts } else { schema };
            keys.push((format!("{table}.{key}"), schema, numbers.clone()));
        }
    }
    keys.sort_by_key(|(key, ..)| document.get(key).is_none());
    for (key, schema, _) in &keys {
        settings.extend(words(schema, document.get(key)).iter().map(|it| format!("{key}={it}")));
    }
    let most = seeds.max().unwrap_or(0).min(10);
    settings.extend((1..=most + 2).map(|seeds| format!("board.seeds={seeds}")));
    for table in TABLES.into_iter().chain(OTHER_TABLES) {
        settings.extend(document.get(table).into_iter().flat_map(|it| edits(table, it)));
    }
    for (key, schema, numbers) in keys {
        settings.extend(amounts(schema, numbers).iter().map(|it| format!("{key}={it}")));
    }
    settings
}

fn takes(schema: &Value, kind: &str) -> bool {
    schema["type"].as_array().is_some_and(|kinds| kinds.contains(&kind.into()))
}

/// Each word or flag that the key takes: alone and, in a list, after the `present` value.
fn words(schema: &Value, present: Option<&Node>) -> Vec<String> {
    if schema["type"] == Value::from(["boolean"]) {
        return vec!["true".to_owned(), "false".to_owned()];
    }
    let choices = schema.get("items").unwrap_or(schema)["anyOf"].as_array().into_iter().flatten();
    let words = choices.filter_map(|choice| choice["const"].as_str());
    let longer = present.filter(|_| takes(schema, "array")).into_iter().flat_map(|present| {
        let items = present.items().iter().map(Node::to_toml);
        words.clone().map(move |word| list(items.clone().chain([format!("\"{word}\"")])))
    });
    words.clone().map(str::to_owned).chain(longer).collect()
}

/// Each of `numbers` that the key takes and, for counts, each as a least.
fn amounts(schema: &Value, numbers: RangeInclusive<u32>) -> Vec<String> {
    let is_counts = words(schema, None).iter().any(|word| word == "occupied");
    let numbers = if is_counts { SMALL_NUMBERS } else { numbers };
    let exact = numbers.clone().filter(|_| takes(schema, "integer")).map(|it| it.to_string());
    exact.chain(numbers.skip(2).filter(|_| is_counts).map(|it| format!("{it}+"))).collect()
}

/// For `key` and each key below it: a number moved by one or two, an item left out, or the key dropped.
fn edits(key: &str, node: &Node) -> Vec<String> {
    let mut edits: Vec<String> = Vec::new();
    if let Some(table) = node.table() {
        let below = table.iter().map(|(name, node)| (format!("{key}.{name}"), node));
        edits.extend(below.flat_map(|(key, node)| self::edits(&key, node)));
    } else {
        let (text, items) = (node.to_toml(), node.items());
        let mut start = 0;
        for run in
            text.as_bytes().chunk_by(|one, next| one.is_ascii_digit() && next.is_ascii_digit())
        {
            let place = start..start + run.len();
            start = place.end;
            let Some(Ok(present)) = text.get(place.clone()).map(str::parse::<u32>) else {
                continue;
            };
            let (before, after) = (&text[..place.start], &text[place.end..]);
            let near = [-1, 1, -2, 2].into_iter().filter_map(|by| present.checked_add_signed(by));
            edits.extend(near.map(|near| format!("{key}={before}{near}{after}")));
        }
        for left_out in (0..items.len()).filter(|_| items.len() > 1) {
            let rest = items.iter().enumerate().filter(|&(index, _)| index != left_out);
            edits.push(format!("{key}={}", list(rest.map(|(_, item)| item.to_toml()))));
        }
    }
    edits.push(format!("{key}=false"));
    edits
}

fn list(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", items.collect::<Vec<_>>().join(", "))
}
