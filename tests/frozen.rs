//! What a release wrote or read must mean the same in every later one.
//!
//! The samples in `frozen/` are never edited. Their checksums are here, where no tool rewrites
//! them, and the commands run on a copy. If a test fails, mend the code or add a migration.

#![cfg(feature = "cli")]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use indexmap::IndexSet;
use serde_json::{Value, json};
use sower::{Game, Overrides, Variant};
use tempfile::TempDir;

/// Each release that has samples, the checksum of its folder, and the number of `[[test]]`s in it.
const RELEASES: [(&str, u64, usize); 2] =
    [("0.1", 0x53b6_1722_68f7_a7e4, 17), ("0.2", 0xa00b_ccb1_ccb8_f219, 25)];

fn samples(release: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen").join(release)
}

fn read(release: &str, name: &str) -> String {
    fs::read_to_string(samples(release).join(name)).unwrap()
}

/// The first `N` fields of each line below the heading.
fn rows<const N: usize>(release: &str, name: &str) -> Vec<[String; N]> {
    let fields = |line: &str| {
        let mut fields = line.split('\t').map(str::to_owned);
        std::array::from_fn(|_| fields.next().unwrap_or_else(|| panic!("too short: {line}")))
    };
    let rows: Vec<_> = read(release, name).lines().skip(1).map(fields).collect();
    assert!(!rows.is_empty(), "{release}/{name}");
    rows
}

fn items(list: &str) -> Vec<&str> {
    list.split(';').filter(|&item| item != "-").collect()
}

/// FNV-1a, because the standard library's hash may change.
fn checksum(bytes: impl Iterator<Item = u8>) -> u64 {
    let mix = |sum: u64, byte: u8| (sum ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    bytes.fold(0xcbf2_9ce4_8422_2325, mix)
}

/// A sample, a built-in or a part, under `OPTION=CHOICE` or `set KEY=VALUE;…`.
fn load(release: &str, name: &str, change: &str) -> Variant {
    let variant = match name.ends_with(".toml") {
        true => Variant::from_file(samples(release).join(name)),
        false => Variant::load(name),
    };
    let overrides = match (change.strip_prefix("set "), change.split_once('=')) {
        (Some(settings), _) => items(settings).into_iter().fold(Overrides::new(), Overrides::set),
        (None, Some((option, choice))) => Overrides::new().option(option, choice),
        (None, None) => Overrides::new(),
    };
    variant.unwrap().with_overrides(&overrides).unwrap()
}

/// Only a random start is written out.
fn start(variant: &Variant, position: &str) -> Game {
    if position == "usual" { variant.start() } else { variant.start_from(position) }.unwrap()
}

/// Every file below `folder`, by its path from there, in order.
fn files(folder: &Path) -> Vec<(String, Vec<u8>)> {
    let mut all = Vec::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let (name, path) = (entry.file_name().into_string().unwrap(), entry.path());
        if path.is_dir() {
            let inner = files(&path).into_iter();
            all.extend(inner.map(|(inner, bytes)| (format!("{name}/{inner}"), bytes)));
        } else if !name.starts_with('.') {
            all.push((name, fs::read(path).unwrap()));
        }
    }
    all.sort();
    all
}

fn copy_of_samples(release: &str) -> TempDir {
    let copy = TempDir::new().unwrap();
    for (name, bytes) in files(&samples(release)) {
        let path = copy.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    copy
}

fn run(folder: &TempDir, arguments: &str) -> Output {
    Command::new(env!("CARGO_BIN_EXE_sower"))
        .args(arguments.split(' '))
        .current_dir(folder)
        .env("XDG_STATE_HOME", folder.path().join("state"))
        .env("NO_COLOR", "1")
        .output()
        .unwrap()
}

fn output(folder: &TempDir, arguments: &str) -> String {
    let Output { status, stdout, stderr } = run(folder, arguments);
    let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(status.success(), "sower {arguments}:\n{stdout}{stderr}");
    stdout
}

fn refusal(file: &str, text: &str, command: &str) -> String {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join(file), text).unwrap();
    let refused = run(&folder, &format!("{command} {file}"));
    assert_eq!(refused.status.code(), Some(1), "{text}");
    String::from_utf8(refused.stderr).unwrap()
}

/// Plays up to `most` moves, each picked by its place in the list of legal moves.
fn play_on(game: &mut Game, most: usize, mut before_each: impl FnMut(&Game)) {
    for number in 0..most {
        let legal = game.legal_moves();
        if legal.is_empty() {
            return;
        }
        before_each(game);
        game.play(&legal[(number * number / 3 + number) % legal.len()]).unwrap();
    }
}

/// Whether `value` has the keys of a path such as `["moves", "value"]`, in any item of the arrays on the way.
fn has_keys(value: &Value, path: &[&str]) -> bool {
    match (value, path) {
        (_, []) => true,
        (Value::Array(items), _) => items.iter().any(|item| has_keys(item, path)),
        (_, [key, rest @ ..]) => value.get(key).is_some_and(|value| has_keys(value, rest)),
    }
}

#[test]
fn the_samples_are_untouched() {
    for (release, expected, _) in RELEASES {
        let files = files(&samples(release)).into_iter();
        let found = checksum(files.flat_map(|(name, bytes)| [name.into_bytes(), bytes].concat()));
        assert!(found == expected, "tests/frozen/{release} was changed ({found:#x}); restore it");
    }
}

#[test]
fn rule_files_and_scripts_give_their_snapshots() {
    for (release, _, tests) in RELEASES {
        let report = output(&copy_of_samples(release), "test");
        assert!(report.contains(&format!("\n{tests} passed, 0 failed")), "{report}");
    }
}

#[test]
fn samples_and_built_ins_play_the_same_games() {
    for (release, ..) in RELEASES {
        for [name, change, first, moves, end] in rows(release, "games.tsv") {
            let variant = load(release, &name, &change);
            let mut game = start(&variant, &first);
            play_on(&mut game, 150, |_| {});
            assert_eq!(game.position(), end, "{name} {change}");
            assert_eq!(game.moves().len().to_string(), moves, "{name} {change}");
            assert_eq!(variant.start_from(&end).unwrap().position(), end, "{name} {change}");
        }
    }
}

#[test]
fn built_ins_keep_the_names_that_other_files_use() {
    for (release, ..) in RELEASES {
        for [id, aliases, captures, functions] in rows(release, "names.tsv") {
            for alias in items(&aliases) {
                assert_eq!(Variant::builtin(alias).unwrap().id(), id, "{alias}");
            }
            let variant = Variant::load(&id).unwrap();
            // A phase that changes a capture lists it again.
            let names = Vec::from_iter(IndexSet::<&str>::from_iter(variant.capture_names()));
            assert_eq!(names, items(&captures), "{id}");
            let rules = variant.to_toml();
            for function in items(&functions) {
                assert!(rules.contains(&format!("fn {function}")), "{id} has lost `{function}`");
            }
        }
    }
}

#[test]
fn built_ins_and_parts_keep_the_names_of_their_phases_rules_values_and_memory() {
    for [id, names] in rows("0.2", "tables.tsv") {
        let rules: Value = toml::from_str(&Variant::load(&id).unwrap().to_toml()).unwrap();
        for name in items(&names) {
            assert!(has_keys(&rules, &Vec::from_iter(name.split('.'))), "{id} has lost `{name}`");
        }
    }
}

#[test]
fn a_child_of_a_released_variant_inherits_no_newer_option() {
    let is_builtin = |id: &String| Variant::builtin_ids().any(|it| it == id);
    let mut games = String::new();
    for (release, ..) in RELEASES {
        games += &read(release, "games.tsv");
        for id in rows(release, "names.tsv").into_iter().map(|[id]| id).filter(is_builtin) {
            let child = Variant::from_toml("child", &format!("extends = '{id}'")).unwrap();
            for option in child.options() {
                for choice in &option.choices[1..] {
                    let line = format!("\n{id}\t{}={choice}\t", option.name);
                    assert!(games.contains(&line), "{id}: `{}` is inherited", option.name);
                }
            }
        }
    }
}

#[test]
fn a_learner_has_the_same_actions_and_sees_the_same_numbers() {
    for [name, first, actions, fields, seen] in rows("0.2", "learning.tsv") {
        let variant = load("0.2", &name, "-");
        assert_eq!(variant.action_count().to_string(), actions, "{name}");
        let found = variant.observation_fields().map(|(field, at)| format!("{field}:{}", at.len()));
        assert_eq!(Vec::from_iter(found), items(&fields), "{name}");
        let mut numbers = Vec::new();
        play_on(&mut start(&variant, &first), 40, |game| {
            numbers.extend(game.observation(game.to_move().unwrap()));
            numbers.extend(game.legal_moves().iter().map(|it| game.action(it).unwrap() as f32));
        });
        let found = checksum(numbers.into_iter().flat_map(f32::to_le_bytes));
        assert_eq!(format!("{found:016x}"), seen, "{name}");
    }
}

#[test]
fn commands_keep_their_flags_and_the_keys_of_their_json() {
    let folder = copy_of_samples("0.2");
    for [command, flags] in rows("0.2", "flags.tsv") {
        let help = output(&folder, &format!("{command} -h"));
        for flag in items(&flags) {
            assert!(help.split([' ', ',']).any(|word| word == flag), "{command} has lost {flag}");
        }
    }
    for [command, keys] in rows("0.2", "json.tsv") {
        let json: Value = serde_json::from_str(&output(&folder, &command)).unwrap();
        for key in items(&keys) {
            assert!(has_keys(&json, &Vec::from_iter(key.split('/'))), "{command} has lost `{key}`");
        }
    }
}

/// The JSON of a saved game, which is written again on the way, has these keys and values.
fn assert_opens_whole(saved: &str, expected: &Value) {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("old.sower"), saved).unwrap();
    fs::write(folder.path().join("new.sower"), output(&folder, "replay old.sower --to sower"))
        .unwrap();
    for file in ["old.sower", "new.sower"] {
        let game = output(&folder, &format!("replay {file} --json"));
        let game: Value = serde_json::from_str(&game).unwrap();
        for (key, value) in expected.as_object().unwrap() {
            assert_eq!(game[key], *value, "`{key}` of {file}");
        }
    }
}

#[test]
fn a_saved_game_with_parts_phases_and_values_opens_whole() {
    let expected = serde_json::from_str(&read("0.2", "unfinished.json")).unwrap();
    assert_opens_whole(&read("0.2", "unfinished.sower"), &expected);
}

#[test]
fn a_saved_game_opens_whole_and_is_written_again_whole() {
    let expected = json!({
        "variant": "market",
        "names": ["Ada", "Bisi"],
        "moves": ["4", "stop", "2cw", "go", "1", "3", "stop", "2ccw", "buy"],
        "position":
            "0,4,0,3/6,0,7,3 3,0 2 owned=7:1 reserve=1,1 over=resigned winner=1 memory.purchases=1",
        "result": "1-0",
        "reason": "resigned",
        "winner": 1,
        "tags": {
            "Options": "ending=stuck",
            "Date": "2026.12.25",
            "Event": "A \"friendly\" game",
            "Weather": "Harmattan, 31 °C",
            "Seat1": "human",
            "Seat2": "human",
        },
        "comments": {
            "0": ["Before the first move."],
            "4": ["Back the other way."],
            "8": ["To the end of the line."],
            "9": ["?!", "(3. 1)"],
        },
    });
    assert_opens_whole(&read("0.1", "resigned.sower"), &expected);
}

#[test]
fn newer_rules_ask_for_an_upgrade_and_complain_of_nothing_else() {
    let newer = "later = 1.5\nformat = 2\nextends = 'a-later-game'\n[board]\nshape = 'round'\n";
    let saved =
        read("0.1", "resigned.sower").replace("| format = 1", "| format = 2\n| later = 1.5");
    for complaint in
        [refusal("newer.toml", newer, "show"), refusal("newer.sower", &saved, "replay")]
    {
        assert!(complaint.contains("format 2") && complaint.contains("upgrade"), "{complaint}");
        assert!(!complaint.contains("later") && !complaint.contains("shape"), "{complaint}");
    }
}

#[test]
fn a_newer_saved_game_asks_for_an_upgrade_whatever_its_syntax() {
    let newer = "[Sower \"2\"]\n[Variant \"a-later-game\"]\n[Clock 5 3]\n\n1. 3@2 { *\n";
    let complaint = refusal("newer.sower", newer, "replay");
    assert!(complaint.contains("format 2") && complaint.contains("upgrade"), "{complaint}");
}
