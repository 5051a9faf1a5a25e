//! `sower new`.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;

use super::failure::{Done, Failure};
use crate::game::Variant;
use crate::host::files::{self, Replacing};
use crate::host::shell;
use crate::rules::inherit::RuleFile;
use crate::rules::overrides::Overrides;
use crate::rules::problem::Problems;
use crate::tools::starter;

#[derive(Args)]
pub struct NewArgs {
    /// The new variant's name. Its file is NAME.toml
    name: String,
    /// The variant to start from: a built-in's name, or the path of a .toml file
    #[arg(long, value_name = "VARIANT", default_value = "kalah")]
    from: String,
    /// Also start a script of hooks, NAME.rhai
    #[arg(long)]
    script: bool,
}

pub fn run(args: &NewArgs, out: &mut dyn Write) -> Done {
    let stem = args.name.strip_suffix(".toml").unwrap_or(&args.name);
    let id = starter::id_of(stem).map_err(Failure::Refused)?;
    let (rule_path, script_path) =
        (PathBuf::from(format!("{stem}.toml")), PathBuf::from(format!("{stem}.rhai")));
    let origin =
        RuleFile::named(&args.from, Path::new(""), &crate::host::System).map_err(Problems::from)?;
    let parent = Variant::open(&origin, &Overrides::new(), &crate::host::System)?;
    if parent.rules().as_part().is_some() {
        return Err(Failure::Refused(format!(
            "`{}` is a part, not a game; start from a game, and name the part in `use`",
            parent.id()
        )));
    }
    let extends = match &origin {
        // `extends` is relative to the new file, which may be in another folder.
        RuleFile::File(path) if id != stem => path.canonicalize()?.display().to_string(),
        RuleFile::File(path) => path.display().to_string(),
        _ => parent.id().to_owned(),
    };

    let script_name = args.script.then(|| format!("{id}.rhai"));
    let mut files =
        vec![(&rule_path, starter::rule_file(id, &parent, &extends, script_name.as_deref())?)];
    files.extend(args.script.then(|| (&script_path, starter::script(&parent))));
    if let Some((taken, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        return Err(Failure::Refused(format!(
            "`{}` already exists, so nothing was written",
            taken.display()
        )));
    }
    for (done, (path, text)) in files.iter().enumerate() {
        let written = path
            .parent()
            .map_or(Ok(()), fs::create_dir_all)
            .and_then(|()| files::write(path, text, Replacing::Nothing));
        if let Err(cause) = written {
            // Half a variant would not load, and would be in the way of another try.
            files[..done].iter().for_each(|(path, _)| drop(fs::remove_file(path)));
            return Err(Failure::cannot_write(path, cause));
        }
    }
    for (path, _) in &files {
        writeln!(out, "Wrote {}", path.display())?;
    }
    let file = shell::path(&rule_path.display().to_string());
    writeln!(
        out,
        "\nEdit the rules, then:\n  sower check {file}\n  sower play {file} --vs easy\n  sower test {file} --accept"
    )?;
    Ok(())
}
