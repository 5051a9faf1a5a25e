//! Holds the docs to the code. `UPDATE_DOCS=1 cargo test` rewrites their generated parts.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use super::listing::{self, Catalogue, Entry};
use super::scenario;
use crate::engine::Hook;
use crate::game::Variant;
use crate::host::System;
use crate::rules::Rules;
use crate::rules::language::condition;
use crate::rules::schema::key_paths;
use crate::script;

/// The pages that list the keys.
const REFERENCE: [&str; 4] =
    ["docs/rule-files.md", "docs/conditions.md", "docs/phases.md", "docs/rounds.md"];
const BEGIN: &str = "<!-- Generated from the source by `UPDATE_DOCS=1 cargo test`. -->\n";
const END: &str = "<!-- End of the generated part. -->";

fn path(page: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join(page)
}

fn read(page: &str) -> String {
    fs::read_to_string(path(page)).unwrap().replace("\r\n", "\n")
}

fn examples(page: &str, language: &str) -> Vec<String> {
    let text = read(page);
    text.split(&format!("```{language}\n"))
        .skip(1)
        .map(|rest| rest.split("```").next().unwrap().to_owned())
        .collect()
}

fn assert_generated(page: &str, wanted: &str) {
    let text = read(page);
    let (head, rest) = text.split_once(BEGIN).unwrap();
    let (_, tail) = rest.split_once(END).unwrap();
    assert_current(page, &format!("{head}{BEGIN}{wanted}{END}{tail}"));
}

fn assert_current(page: &str, wanted: &str) {
    if read(page) != wanted {
        let may_update = std::env::var_os("UPDATE_DOCS").is_some();
        assert!(may_update, "{page} is stale; run `UPDATE_DOCS=1 cargo test`");
        fs::write(path(page), wanted).unwrap();
    }
}

#[test]
fn every_key_has_an_entry_and_an_example() {
    let (page, paths) = (REFERENCE.map(read).concat(), key_paths());
    let reference = REFERENCE.map(|page| examples(page, "toml")).concat();
    // An example of `without` takes two files, so `tests/product/parts.rs` runs it.
    let examples = [reference, examples("docs/parts.md", "toml child.toml")].concat();
    let tables: Vec<toml::Value> =
        examples.iter().map(|text| toml::Value::Table(text.parse().unwrap())).collect();
    fn has(value: &toml::Value, path: &[&str]) -> bool {
        match (value, path) {
            (_, []) => true,
            (toml::Value::Array(items), _) => items.iter().any(|item| has(item, path)),
            (toml::Value::Table(table), [key, rest @ ..]) => table
                .iter()
                .any(|(name, value)| (name == key || *key == "NAME") && has(value, rest)),
            _ => false,
        }
    }
    for key in
        paths.iter().filter(|key| !paths.iter().any(|other| other.starts_with(&format!("{key}."))))
    {
        if let Some(test) = key.strip_prefix("capture.NAME.").filter(|key| condition::is_a_key(key))
        {
            assert!(
                read("docs/conditions.md").contains(&format!("`{test}`")),
                "`{test}` is undocumented"
            );
            continue;
        }
        assert!(
            page.contains(&format!("`{key}`")) || page.contains(&format!("`[{key}]`")),
            "`{key}` is undocumented"
        );
        assert!(
            tables.iter().any(|table| has(table, &key.split('.').collect::<Vec<_>>())),
            "`{key}` has no example"
        );
    }
}

#[test]
fn every_hook_is_documented() {
    let page = read("docs/hooks.md");
    for hook in Hook::ALL {
        assert!(
            page.contains(&format!("| `{}(game", hook.name())),
            "`{}` is undocumented",
            hook.name()
        );
    }
}

#[test]
fn the_examples_load_play_and_pass_their_tests() {
    let scripts = examples("docs/hooks.md", "rhai")
        .into_iter()
        .map(|script| format!("extends = 'kalah'\nscript_text = '''\n{script}'''"));
    for text in REFERENCE
        .map(|page| examples(page, "toml"))
        .concat()
        .into_iter()
        .chain(examples("README.md", "toml"))
        .chain(examples("docs/boards.md", "toml"))
        .chain(examples("docs/cookbook.md", "toml"))
        .chain(examples("docs/hooks.md", "toml"))
        .chain(scripts)
    {
        let variant =
            Variant::from_toml("example", &text).unwrap_or_else(|error| panic!("{error}"));
        let moves = variant
            .start_seeded(0)
            .unwrap()
            .random_playouts(3, 0)
            .unwrap_or_else(|error| panic!("{error}"));
        assert!(moves >= 3);
        for text in scenario::run_each(&variant) {
            text.unwrap_or_else(|problems| panic!("{}", problems[0]));
        }
    }
}

#[test]
fn each_board_is_shown_as_it_is_drawn() {
    const DRAWING: &str = "```\n\n```text\n";
    let text = read("docs/boards.md");
    let mut parts = text.split("```toml\n");
    let mut wanted = parts.next().unwrap().to_owned();
    for part in parts {
        let (keys, rest) = part.split_once(DRAWING).expect("a drawing follows each example");
        let game = Variant::from_toml("example", keys).unwrap().start().unwrap();
        let names = crate::render::default_names(game.rules());
        let board = crate::render::Picture::of(&game, &names).board();
        wanted += &format!("```toml\n{keys}{DRAWING}{board}{}", &rest[rest.find("```").unwrap()..]);
    }
    assert_current("docs/boards.md", &wanted);
}

#[test]
fn the_script_reference_is_current() {
    assert_generated("docs/hooks.md", &(script::definitions::for_the_docs() + "\n"));
}

/// A table of games under each heading of `sower list`.
fn tables(columns: &str, row: impl Fn(&Entry) -> String) -> String {
    let rule = "|---".repeat(columns.split('|').count());
    let table = |(heading, entries): (String, Vec<Arc<Entry>>)| {
        let rows: String = entries.iter().map(|entry| format!("| {} |\n", row(entry))).collect();
        format!("\n## {heading}\n\n| {columns} |\n{rule}|\n{rows}")
    };
    Catalogue::load(&System).unwrap().groups("").into_iter().map(table).collect::<String>() + "\n"
}

/// The region, and the peoples in brackets.
fn origin(Rules { id, about, .. }: &Rules) -> String {
    let region = about.region.as_ref().unwrap_or_else(|| panic!("{id} has no `about.region`"));
    match about.people.join(", ") {
        people if people.is_empty() => region.clone(),
        people => format!("{region} ({people})"),
    }
}

#[test]
fn the_list_of_variants_is_current() {
    let row = |Entry { rules, .. }: &Entry| {
        let (Rules { id, name, about, .. }, geometry) = (rules, rules.geometry());
        assert!(!about.sources.is_empty(), "{id} names no source");
        assert!(about.family.is_some(), "{id} has no `about.family`");
        let options: Vec<String> =
            rules.options.iter().map(|it| format!("`{}`", it.name)).collect();
        format!(
            "[`{id}`](../rules/{id}.toml) | {name} | {} | {} | {} | {}",
            origin(rules),
            geometry.odd_size().unwrap_or(format!("{}×{}", geometry.rows, geometry.columns)),
            about.description.as_ref().unwrap_or_else(|| panic!("{id} has no description")),
            options.join(", "),
        )
    };
    assert_generated(
        "docs/variants.md",
        &tables("Id | Name | From | Board | The game | Options", row),
    );
}

#[test]
fn the_index_of_rule_files_is_current() {
    let row = |entry: &Entry| {
        let (Rules { id, name, .. }, board) = (&entry.rules, entry.board().replace('x', "×"));
        // The rows and the players come first, and the board shows those.
        let features = entry.features[2..].join(", ");
        format!("[{id}]({id}.toml) | {name} | {} | {board} | {features}", origin(&entry.rules))
    };
    assert_generated("rules/README.md", &tables("File | Name | From | Board | Features", row));
}

#[test]
fn the_list_of_parts_is_current() {
    let parts = listing::parts("", &System).unwrap();
    let rows = parts
        .iter()
        .map(|it| format!("| [`{0}`](../parts/{0}.toml) | {1} |\n", it.id, it.description));
    let rows: String = rows.collect();
    assert_generated("docs/parts.md", &format!("\n| Part | The rule |\n|---|---|\n{rows}\n"));
}

#[test]
fn the_count_of_games_is_current() {
    let count = regex_lite::Regex::new(r"\d+(\sgames\sare\sbuilt\sin)").unwrap();
    let (page, games) = (read("README.md"), Variant::builtin_ids().count());
    assert!(count.is_match(&page));
    assert_current("README.md", &count.replace(&page, format!("{games}${{1}}")));
}
