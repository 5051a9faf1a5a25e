//! What the page asks while a game is being written. A change comes back as files for it to save.

mod bench;
mod edit;
mod keys;
mod studies;
mod testing;

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;
use serde_json::{Value, json};

use super::{Context, Failure, GivenGame, GivenRules, board};
use crate::engine::Position;
use crate::game::Variant;
use crate::render::{Picture, default_names};
use crate::rules::Player;
use crate::rules::problem::Problem;
use crate::rules::schema::json_schema;
use crate::support::printable;
use crate::tools::{check, starter};

/// New texts, by their paths.
type Files = BTreeMap<String, String>;

#[derive(Deserialize)]
#[serde(tag = "task", rename_all = "snake_case")]
pub enum Request {
    Schema,
    Start { id: String, from: GivenRules },
    AddScript { rules: GivenRules },
    Keys { rules: GivenRules },
    Set { rules: GivenRules, key: Vec<String>, to: edit::Setting },
    Follow { game: GivenGame },
    SetUp { game: GivenGame, counts: Option<bench::Counts> },
    Check { rules: GivenRules },
    Tests { rules: GivenRules },
    SaveTest { game: GivenGame, name: String },
    Suggest { rules: GivenRules },
    AddTests { rules: GivenRules, tests: Vec<String> },
    Accept { rules: GivenRules, name: String },
    RemoveTest { rules: GivenRules, name: String },
    Diff { rules: GivenRules },
    Playtest { rules: GivenRules, trial: studies::Trial },
}

impl Request {
    pub(super) fn answer(self, context: &Context) -> Result<Value, Failure> {
        Ok(match self {
            Self::Schema => json_schema(),
            Self::Start { id, from } => json!(start(&id, &from, context)?),
            Self::AddScript { rules } => json!(add_script(&rules, context)?),
            Self::Keys { rules } => keys::of(&rules, context)?,
            Self::Set { rules, key, to } => json!(edit::set_in(&rules, &key, to)?),
            Self::Follow { game } => bench::follow(game, context)?,
            Self::SetUp { game, counts } => bench::set_up(game, counts, context)?,
            Self::Check { rules } => {
                let findings = check::check(&rules.load(context)?.muted(), own_file(&rules)?.0);
                json!({"games": findings.games, "problems": problems(&findings.problems)})
            }
            Self::Tests { rules } => testing::run(&rules, context)?,
            Self::SaveTest { game, name } => json!(testing::save(game, &name, context)?),
            Self::Suggest { rules } => testing::suggest(&rules, context)?,
            Self::AddTests { rules, tests } => json!(testing::add(&rules, &tests, context)?),
            Self::Accept { rules, name } => json!(testing::accept(&rules, &name, context)?),
            Self::RemoveTest { rules, name } => json!(testing::remove(&rules, &name, context)?),
            Self::Diff { rules } => studies::diff(&rules, context)?,
            Self::Playtest { rules, trial } => studies::playtest(&rules, &trial, context)?,
        })
    }
}

/// What `sower new` writes, with the snapshot of its one test.
fn start(id: &str, from: &GivenRules, context: &Context) -> Result<Files, Failure> {
    if starter::id_of(id).map_err(Failure::new)? != id {
        let id = printable::excerpt(id);
        return Err(Failure::new(format!("`{id}` has a folder in it; give a name alone")));
    }
    let (parent, name) = (from.load(context)?, format!("{id}.toml"));
    let text = starter::rule_file(id, &parent, from.file.as_deref().unwrap_or(parent.id()), None)?;
    let rules = GivenRules { file: Some(name), files: from.files.clone(), ..GivenRules::default() };
    testing::with_snapshots(&rules, text, |_| true, context)
}

fn add_script(rules: &GivenRules, context: &Context) -> Result<Files, Failure> {
    let (variant, (name, _)) = (rules.load(context)?, own_file(rules)?);
    let script = format!("{}.rhai", variant.id());
    let path = format!("{}{script}", &name[..name.rfind('/').map_or(0, |slash| slash + 1)]);
    let mut files = edit::set_in(rules, &["script".into()], edit::Setting::Value(script.into()))?;
    files
        .insert(path.clone(), rules.files.get(&path).cloned().unwrap_or(starter::script(&variant)));
    Ok(files)
}

/// The name and text of the file that is being written.
fn own_file(rules: &GivenRules) -> Result<(&str, &str), Failure> {
    let own = rules.file.as_ref().and_then(|name| rules.files.get_key_value(name));
    let (name, text) = own.ok_or_else(|| Failure::new("the rule file is missing"))?;
    Ok((name, text))
}

fn own_folder(rules: &GivenRules) -> &Path {
    rules.file.as_deref().and_then(|name| Path::new(name).parent()).unwrap_or(Path::new(""))
}

/// `rules` once its own file says `text`.
fn with_text(rules: &GivenRules, text: String) -> GivenRules {
    let mut changed = rules.clone();
    changed.files.extend(rules.file.clone().map(|name| (name, text)));
    changed
}

fn problems<'a>(problems: impl IntoIterator<Item = &'a Problem>) -> Value {
    let with_level = |problem: &Problem| {
        let mut object = problem.to_json();
        object["warning"] = problem.is_warning().into();
        object
    };
    problems.into_iter().map(with_level).collect()
}

/// A position's board, and the line that goes under it.
fn drawn(variant: &Variant, position: &Position) -> Value {
    let (rules, names) = (variant.rules(), default_names(variant.rules()));
    let picture = Picture { rules, position, names: &names };
    json!({"board": board::of(picture, Player::FIRST), "status": picture.status().trim()})
}
