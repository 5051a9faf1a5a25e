//! Each layer of `src/` uses only those below it, and the core uses no operating system.

use std::fs;
use std::path::{Path, PathBuf};

/// From the bottom up. The modules of one row do not use each other.
const LAYERS: &[&[&str]] = &[
    &["support"],
    &["rules"],
    &["engine"],
    &["notation"],
    &["script"],
    &["game"],
    &["render", "search"],
    &["players", "record", "review"],
    &["session", "tools"],
    &["page"],
    &["host"],
    &["cli"],
];

/// How code reaches the operating system. Most of these build for wasm, and fail only when run.
#[rustfmt::skip]
const SYSTEM: &[&str] = &[
    "fs::", "process::", "thread::", "env::", "net::", "os::", "Instant", "SystemTime", "UNIX_EPOCH",
    "stdin", "stdout", "stderr", "print!", "println!", "eprint!", "eprintln!", "dbg!",
    // `Path`'s ways to the disk.
    "canonicalize", "exists", "try_exists", "is_file", "is_dir", "is_symlink", "metadata(",
    "symlink_metadata", "read_dir", "read_link", "path::absolute",
    "clap::", "host::",
    // These hand a variant the real system.
    "Variant::load", "Variant::load_with", "Variant::builtin", "Variant::from_file", "Variant::from_toml",
];

fn height(module: &str) -> Option<usize> {
    LAYERS.iter().position(|layer| layer.contains(&module))
}

/// The lines of `source` outside comments and its tests, which may use anything.
fn code(source: &str) -> impl Iterator<Item = &str> {
    let lines = source.lines().take_while(|line| *line != "mod tests {");
    lines.map(str::trim).filter(|line| !line.starts_with("//"))
}

/// What `source`, which is part of `module`, names after `crate::` that is not below it.
fn upward_uses<'a>(source: &'a str, module: &str) -> Vec<&'a str> {
    let own = height(module).unwrap_or_else(|| panic!("`{module}` is in no layer"));
    let paths = code(source).flat_map(|line| line.split("crate::").skip(1));
    let used = paths.filter_map(|path| path.split([':', ';', ',', ')', ' ']).next());
    used.filter(|&used| used != module && height(used).is_none_or(|other| other >= own)).collect()
}

/// The entries of [`SYSTEM`] that `source` has as whole words, outside strings.
fn system_uses(source: &str) -> Vec<&'static str> {
    let is_letter = |letter: char| letter.is_alphanumeric() || letter == '_';
    let has = |text: &str, word: &str| {
        text.match_indices(word).any(|(at, _)| {
            let runs_on =
                word.ends_with(is_letter) && text[at + word.len()..].starts_with(is_letter);
            !text[..at].ends_with(is_letter) && !runs_on
        })
    };
    let lines: Vec<_> =
        code(source).map(|line| line.replace("\\\"", "").replace("'\"'", "")).collect();
    let unquoted = || lines.iter().flat_map(|line| line.split('"').step_by(2));
    SYSTEM.iter().copied().filter(|word| unquoted().any(|text| has(text, word))).collect()
}

/// The Rust files at or under `path`, but for the modules that only tests build.
fn files(path: &Path) -> Vec<PathBuf> {
    let parent = path.parent().unwrap();
    let declared = format!("#[cfg(test)]\nmod {};", path.file_stem().unwrap().display());
    let is_for_tests = [parent.join("mod.rs"), parent.with_extension("rs")].iter().any(|file| {
        fs::read_to_string(file)
            .is_ok_and(|text| text.replace("pub mod", "mod").contains(&declared))
    });
    match fs::read_dir(path) {
        _ if is_for_tests => Vec::new(),
        Ok(entries) => entries.flat_map(|entry| files(&entry.unwrap().path())).collect(),
        Err(_) if path.extension() == Some("rs".as_ref()) => vec![path.to_owned()],
        Err(_) => Vec::new(),
    }
}

/// Fails if `find`, given a file's text and its module, finds anything in `src/`.
fn assert_none(find: impl for<'a> Fn(&'a str, &str) -> Vec<&'a str>) {
    let mut found = Vec::new();
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("src")).unwrap() {
        let path = entry.unwrap().path();
        let module = path.file_stem().unwrap().to_str().unwrap();
        for file in files(&path).into_iter().filter(|_| !["lib", "main"].contains(&module)) {
            let source = fs::read_to_string(&file).unwrap();
            let uses = find(&source, module);
            found.extend(uses.iter().map(|used| format!("{} uses `{used}`", file.display())));
        }
    }
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn each_layer_uses_only_those_below_it() {
    assert_none(upward_uses);
}

#[test]
fn the_core_uses_no_operating_system() {
    assert_none(|source, module| match height(module) < height("host") {
        true => system_uses(source),
        false => Vec::new(),
    });
}

#[test]
#[should_panic(expected = "uses `record`")]
fn a_use_of_a_higher_layer_is_found() {
    assert_none(|source, _| upward_uses(source, "game"));
}

#[test]
#[should_panic(expected = "process.rs uses `process::`")]
fn the_host_would_not_pass_for_the_core() {
    assert_none(|source, _| system_uses(source));
}

#[test]
fn each_way_to_the_system_is_found_and_its_look_alikes_are_not() {
    for (source, used) in [
        ("use std::{fmt, fs};\nlet text = fs::read(path);", "fs::"),
        ("std::thread::scope(work)", "thread::"),
        ("use std::time::{Duration, Instant};", "Instant"),
        ("writeln!(io::stderr(), \"{line}\")", "stderr"),
        ("if quote == '\"' && path.exists() {", "exists"),
        ("paths.filter(Path::is_dir)", "is_dir"),
        ("#[derive(clap::ValueEnum)]", "clap::"),
        ("use crate::host::System;", "host::"),
        ("Variant::load(name)", "Variant::load"),
    ] {
        assert_eq!(system_uses(source), [used]);
    }
    let harmless =
        "// fs::read\nthread_local!(); env!(\"A\"); refs::all(\"it exists\", Instantly);";
    assert_eq!(system_uses(harmless), [""; 0]);
}
