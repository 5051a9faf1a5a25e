//! The files that `sower new` writes.

use crate::engine::Hook;
use crate::game::{Error, Variant};
use crate::support::{english, printable};

const NOT_RULES: [&str; 5] = ["name", "about", "option", "test", "text"];

/// The id of a new variant whose files are `stem`, which may be in a folder, with an extension.
pub fn id_of(stem: &str) -> Result<&str, String> {
    let id = stem.rsplit(['/', '\\']).next().unwrap_or_default();
    if !id.starts_with(char::is_alphanumeric) || stem.chars().any(printable::is_control) {
        let stem = printable::excerpt(stem);
        return Err(format!("`{stem}` cannot name a variant; start with a letter or a digit"));
    }
    Ok(id)
}

/// A rule file that plays as `parent` does, with the parent's rules as comments to edit.
pub fn rule_file(
    id: &str,
    parent: &Variant,
    extends: &str,
    script: Option<&str>,
) -> Result<String, Error> {
    let quoted = |text: &str| toml::Value::from(text).to_string();
    let mut inherited = parent.rules().document.clone();
    for key in NOT_RULES {
        inherited.take(key);
    }
    let commented =
        |line: &str| if line.is_empty() { "\n".to_owned() } else { format!("# {line}\n") };
    let inherited: String = inherited.to_toml().lines().map(commented).collect();
    let first_move = parent.start_seeded(0)?.legal_moves().into_iter().next().unwrap_or_default();

    Ok(format!(
        r#"name = {name}
extends = {extends}
{script}
[about]
description = {description}

# These are the rules that this file inherits. To change one, remove the `#` from
# its line and from the [table] above it. To drop one, set it to false.

{inherited}
# A test plays some moves, and compares the boards with a file in snapshots/.
# It can also start from a `position`, and `expect` more than the snapshot:
#   expect.scores = [1, 0]
[[test]]
name = "the first move"
moves = {first_move}
"#,
        name = quoted(&english::capitalised(&id.replace(['-', '_'], " "))),
        extends = quoted(extends),
        script = script.map(|file| format!("script = {}\n", quoted(file))).unwrap_or_default(),
        description = quoted(&format!("A variant of {}.", parent.name())),
        first_move = quoted(&first_move),
    ))
}

/// A script that changes nothing yet.
pub fn script(parent: &Variant) -> String {
    let abilities = parent.engine().abilities;
    let inherited: Vec<&str> =
        Hook::ALL.into_iter().filter(|&hook| abilities.has(hook)).map(Hook::name).collect();
    let mut text =
        "// Pits are numbered from 1, from the mover's seat. `sower schema --rhai` lists all\n\
        // that a script can call, and `sower rules` quotes each hook's `///` comment.\n"
            .to_owned();
    if !inherited.is_empty() {
        text += &format!(
            "//\n// A hook here replaces the inherited one of its name: {}.\n",
            inherited.join(", ")
        );
    }
    text + r#"
// Two examples. Remove the `// ` before one to use it.

// /// A lone seed cannot be played.
// fn allow_move(game, move) {
//     game.seeds(move.pit) != 1
// }

// /// A move that captures earns another.
// fn after_move(game, move) {
//     if move.captured > 0 {
//         game.move_again();
//     }
// }
"#
}
