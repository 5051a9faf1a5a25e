//! Embeds every file of `rules/`, `parts/` and `scripts/`, so that adding a variant takes no Rust,
//! and indexes the variants' names, so that finding one reads no other. Embeds the studio's page too.

use std::collections::BTreeSet;
use std::path::Path;
use std::{env, fs, io};

use toml::de::{DeTable, DeValue};

#[allow(dead_code)]
#[path = "src/support/spelling.rs"]
mod spelling;

fn stems(folder: &str, extension: &str) -> io::Result<Vec<String>> {
    println!("cargo::rerun-if-changed={folder}");
    let mut stems: Vec<String> = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.extension().is_some_and(|found| found == extension) {
            stems.extend(path.file_stem().map(|stem| stem.to_string_lossy().into_owned()));
        }
    }
    stems.sort();
    Ok(stems)
}

fn table(constant: &str, folder: &str, extension: &str) -> io::Result<String> {
    let row = |stem: &String| {
        let path = format!("/{folder}/{stem}.{extension}");
        format!("    ({stem:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {path:?}))),\n")
    };
    let rows: String = stems(folder, extension)?.iter().map(row).collect();
    Ok(format!("static {constant}: &[(&str, &str)] = &[\n{rows}];\n"))
}

/// The text, or each of the list of texts, at a dotted key.
fn texts<'a>(root: &'a DeValue<'_>, key: &str) -> Vec<&'a str> {
    match key.split('.').try_fold(root, |value, key| Some(value.get(key)?.get_ref())) {
        Some(DeValue::Array(items)) => items.iter().flat_map(|it| it.get_ref().as_str()).collect(),
        other => other.and_then(DeValue::as_str).into_iter().collect(),
    }
}

/// The rows of `builtin::Name`, in the order that it describes.
fn names() -> io::Result<String> {
    const CLAIMS: [&str; 3] = ["Id", "Own", "Shared"];
    let mut names = BTreeSet::new();
    for (file, id) in stems("rules", "toml")?.iter().enumerate() {
        // A mistake in a file is for `sower check` and the tests to explain, so it stops no build.
        let text = String::from_utf8_lossy(&fs::read(format!("rules/{id}.toml"))?).into_owned();
        let root = DeValue::Table(DeTable::parse_recoverable(&text).0.into_inner());
        let name = texts(&root, "name");
        let own = [name.clone(), texts(&root, "about.aliases")].concat();
        let mut shared = texts(&root, "about.shared_names");
        shared.extend(name.iter().flat_map(|name| Some(name.split_once(" (")?.0)));
        for (claim, list) in [vec![id.as_str()], own, shared].into_iter().enumerate() {
            names.extend(list.into_iter().map(|name| (spelling::fold(name), claim, file)));
        }
    }
    let row = |(folded, claim, file): &(String, usize, usize)| {
        let claim = CLAIMS[*claim];
        format!("    Name {{ folded: {folded:?}, claim: Claim::{claim}, file: {file} }},\n")
    };
    Ok(format!("static NAMES: &[Name] = &[\n{}];\n", names.iter().map(row).collect::<String>()))
}

/// The rows of the page's files at or under `path`, which is relative to `web/`.
fn page_files(path: &str) -> io::Result<String> {
    let full = format!("web/{path}");
    if Path::new(&full).is_file() {
        let bytes =
            format!("include_bytes!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {full:?}))");
        return Ok(format!("    ({path:?}, {bytes}),\n"));
    }
    let names = fs::read_dir(full)?.map(|entry| Ok(entry?.file_name().display().to_string()));
    let names = names.collect::<io::Result<BTreeSet<String>>>()?;
    let shown = names.iter().filter(|name| !name.starts_with('.'));
    shown.map(|name| page_files(&format!("{path}/{name}"))).collect()
}

/// `web/page.txt` lists what both of the page's homes serve.
fn page() -> io::Result<String> {
    println!("cargo::rerun-if-changed=web/page.txt");
    let mut rows = String::new();
    for path in fs::read_to_string("web/page.txt")?.lines() {
        println!("cargo::rerun-if-changed=web/{path}");
        rows += &page_files(path)?;
    }
    Ok(format!("static PAGE: &[(&str, &[u8])] = &[\n{rows}];\n"))
}

fn main() -> io::Result<()> {
    let code = [
        table("RULE_FILES", "rules", "toml")?,
        table("PARTS", "parts", "toml")?,
        table("SCRIPTS", "scripts", "rhai")?,
        names()?,
    ];
    let out_dir = env::var_os("OUT_DIR").ok_or_else(|| io::Error::other("OUT_DIR is not set"))?;
    if env::var_os("CARGO_FEATURE_CLI").is_some() {
        fs::write(Path::new(&out_dir).join("page.rs"), page()?)?;
    }
    fs::write(Path::new(&out_dir).join("embedded.rs"), code.concat())
}
