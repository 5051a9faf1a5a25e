//! What the form shows: a file's own keys, and those that it inherits. Its rules need not be sound.

use serde_json::{Value, json};

use super::{Context, Failure, GivenRules, own_file, own_folder, with_text};
use crate::rules::document::{self, Node};
use crate::rules::inherit::{self, RuleFile};
use crate::rules::problem::Source;

/// The keys that bring in those of other files.
const LINEAGE: [&str; 3] = ["extends", "use", "without"];

/// `inherited` is null while the file's relatives cannot be read.
pub fn of(rules: &GivenRules, context: &Context) -> Result<Value, Failure> {
    let own = own(rules)?;
    let mut lineage = own.clone();
    if let Some(table) = lineage.table_mut() {
        table.retain(|key, _| LINEAGE.contains(&key.as_str()));
    }
    let bare = with_text(rules, lineage.to_toml());
    let family = inherit::resolve(&bare.rule_file()?, &bare.folder(context));
    let inherited = family.ok().map(|family| family.document.plain());
    Ok(json!({"own": own.plain(), "inherited": inherited}))
}

pub fn own(rules: &GivenRules) -> Result<Node, Failure> {
    let (name, text) = own_file(rules)?;
    Ok(document::parse(&Source::new(name, text.to_owned(), 0))?)
}

/// The game that the file extends, or that a part is tested on.
pub fn parent(rules: &GivenRules, context: &Context) -> Result<GivenRules, Failure> {
    let own = own(rules)?;
    let named = own.get("extends").or(own.get("part.tested_on"));
    let named = named.ok_or_else(|| Failure::new("this game extends no other"))?;
    let name = inherit::text_of(named, "a parent's name must be in quotes")?;
    let (files, parent) = (rules.files.clone(), GivenRules::default());
    Ok(match RuleFile::named(name, own_folder(rules), &rules.folder(context))? {
        RuleFile::File(path) => {
            GivenRules { file: Some(path.display().to_string()), files, ..parent }
        }
        builtin => GivenRules { id: Some(builtin.id()), ..parent },
    })
}
