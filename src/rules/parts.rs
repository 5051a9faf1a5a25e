//! Parts: rules that games share. Follows `use` and `without`, and reads each part once.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::document::{self, Node, Value};
use super::inherit::{self, GENERATION, NOT_INHERITED, NamedScript, Reader, RuleFile};
use super::language::FileKeys;
use super::problem::{Problem, Problems, Source};
use super::{Rules, builtin, catalogue, key_errors, limits};
use crate::support::{english, printable, spelling};

#[derive(Debug)]
pub struct Part {
    pub id: String,
    pub description: String,
    pub tested_on: String,
    /// `None` if it is shipped.
    pub path: Option<PathBuf>,
    /// The rule keys that it sets itself.
    pub keys: Node,
    pub scripts: Vec<NamedScript>,
    /// Its place among all the parts that were read for one game.
    pub number: usize,
    /// The parts that it names.
    pub uses: Vec<usize>,
    /// Those, and all that they use in turn.
    beneath: BTreeSet<usize>,
}

impl Part {
    /// Whether it is `other` or uses it, and so may change what that says.
    pub fn builds_on(&self, other: &Self) -> bool {
        self.number == other.number || self.beneath.contains(&other.number)
    }

    pub fn has_script(&self, script: &Arc<Source>) -> bool {
        self.scripts.iter().any(|own| Arc::ptr_eq(&own.source, script))
    }

    /// "the parts `a` and `b`", with their paths where their ids are alike.
    pub fn both(&self, other: &Self) -> String {
        let name = |part: &Self| match self.id == other.id {
            true => part.keys.span.source.name.clone(),
            false => part.id.clone(),
        };
        format!("the parts `{}` and `{}`", name(self), name(other))
    }
}

impl Rules {
    /// The part that was asked for, if these rules are only the game that it is tested on.
    pub fn as_part(&self) -> Option<&Part> {
        self.parts.iter().map(|part| &**part).find(|part| part.keys.span.is_in_top_file())
    }
}

/// The parts met so far, by number. One that is still being read has only its file.
#[derive(Default)]
pub struct PartsMet(Vec<(RuleFile, Option<Arc<Part>>)>);

impl PartsMet {
    pub fn number_of(&self, identity: &RuleFile) -> Option<usize> {
        self.0.iter().position(|(file, _)| file == identity)
    }

    /// By number, once all are read.
    pub fn into_parts(self) -> Vec<Arc<Part>> {
        self.0.into_iter().filter_map(|(_, part)| part).collect()
    }

    fn parts(&self) -> impl Iterator<Item = &Part> {
        self.0.iter().filter_map(|(_, part)| part.as_deref())
    }
}

impl Reader<'_> {
    /// Takes `use` and `without` out of a game's keys, and gives the parts that each means.
    pub fn choice_of_parts(
        &mut self,
        file: &RuleFile,
        keys: &mut Node,
        layer: usize,
    ) -> Result<(Vec<usize>, Vec<usize>), Problems> {
        let inherited = self.parts_met.0.len();
        let (uses, mut without) = match keys.take("use") {
            Some(names) if inherit::is_false(&names) => (Vec::new(), (0..inherited).collect()),
            Some(names) => (self.used(file, &names, layer)?, Vec::new()),
            None => (Vec::new(), Vec::new()),
        };
        for node in keys.take("without").iter().flat_map(Node::items) {
            let name = inherit::text_of(node, "`without` must name parts, in quotes")?;
            let path = file.folder().filter(|_| inherit::is_path(name));
            let identity = path.map(|it| RuleFile::File(it.join(name)).identity(self.platform));
            let is_meant = |part: &&Part| match &identity {
                Some(identity) => self.parts_met.number_of(identity) == Some(part.number),
                None => spelling::fold(&part.id) == spelling::fold(name),
            };
            let others = || self.parts_met.parts().filter(|part| !uses.contains(&part.number));
            if !others().any(|part| is_meant(&part)) {
                let is_used_here = self.parts_met.parts().any(|part| is_meant(&part));
                let ids: Vec<&str> = others().map(|part| part.id.as_str()).collect();
                return Err(nothing_to_drop(name, is_used_here, &ids).at(&node.span).into());
            }
            without.extend(others().filter(is_meant).map(|part| part.number));
        }
        Ok((uses, without))
    }

    /// The parts that `names` mean, in a file at `layer`.
    fn used(
        &mut self,
        file: &RuleFile,
        names: &Node,
        layer: usize,
    ) -> Result<Vec<usize>, Problems> {
        let mut numbers = Vec::new();
        for node in names.items() {
            let refusal = |message: String| Problem::new(message).at(&node.span);
            let part = self.part_named(file, node)?;
            let number = match self.parts_met.number_of(&part.identity(self.platform)) {
                Some(number) if self.parts_met.0[number].1.is_none() => {
                    let cycle = format!("`use` goes round in a cycle: `{}` uses itself", part.id());
                    return Err(refusal(cycle).into());
                }
                Some(number) => number,
                None if self.parts_met.0.len() == limits::PARTS => {
                    let many = format!("more parts than the limit of {}", limits::PARTS);
                    return Err(refusal(many).into());
                }
                None => {
                    // Between the game that brings it in and that game's parent.
                    let parent = (layer - 1) / GENERATION * GENERATION;
                    let layer = parent + 1 + self.parts_met.0.len();
                    let keys = self.open(&part, Some(&node.span), layer)?;
                    if keys.child("part").is_none() {
                        return Err(not_a_part(&part.id()).at(&node.span).into());
                    }
                    self.shelve(&part, keys, layer)?
                }
            };
            if !numbers.contains(&number) {
                numbers.push(number);
            }
        }
        Ok(numbers)
    }

    fn part_named(&self, file: &RuleFile, node: &Node) -> Result<RuleFile, Problem> {
        let name = inherit::text_of(node, "`use` must name parts or their paths, in quotes")?;
        if inherit::is_path(name) {
            let path = file.folder().ok_or_else(|| inherit::no_folder(node))?.join(name);
            // Without its `.` steps, so that one file is shown by one name.
            let path: PathBuf = path.strip_prefix(".").unwrap_or(&path).components().collect();
            return RuleFile::file(&path).map_err(|problem| problem.at(&node.span));
        }
        catalogue::part(name).map(RuleFile::Builtin).ok_or_else(|| {
            let beside =
                |folder: &Path| self.platform.identity(&folder.join(format!("{name}.toml")));
            let own = file.folder().and_then(beside);
            let game = catalogue::find(name).ok();
            Problem::new(format!("there is no part called `{}`", printable::excerpt(name)))
                .at(&node.span)
                .help(spelling::did_you_mean(name, builtin::parts().map(|(id, _)| id)))
                .help(own.map(|_| format!("for the file, write `./{name}.toml`")))
                .help(game.map(|(id, _)| format!("for the game, write `extends = \"{id}\"`")))
                .help("`sower list --parts` shows the shipped ones".to_owned())
        })
    }

    /// Reads the rest of a file that has `[part]`, and gives the part's number.
    pub fn shelve(
        &mut self,
        file: &RuleFile,
        mut keys: Node,
        layer: usize,
    ) -> Result<usize, Problems> {
        let (description, tested_on) = heading(&keys)?;
        let number = self.parts_met.0.len();
        self.parts_met.0.push((file.identity(self.platform), None));
        let names = keys.take("use");
        let uses = names.map_or(Ok(Vec::new()), |names| self.used(file, &names, layer))?;
        let used = self.parts_met.parts().filter(|part| uses.contains(&part.number));
        let beneath = used.flat_map(|part| &part.beneath).chain(&uses).copied().collect();

        let script = keys.child("script").map(|script| script.span.clone());
        let mut scripts = self.scripts(file, &mut keys, layer)?;
        for own in &mut scripts {
            own.limited_at = own.limited_at.take().or_else(|| script.clone());
        }
        for key in NOT_INHERITED {
            keys.take(key);
        }
        let path = if let RuleFile::File(path) = file { Some(path.clone()) } else { None };
        let id = file.id();
        let part = Part { id, description, tested_on, path, keys, scripts, number, uses, beneath };
        self.parts_met.0[number].1 = Some(Arc::new(part));
        Ok(number)
    }
}

/// A part's description and the game that it is tested on, if it has no key that only games may.
fn heading(keys: &Node) -> Result<(String, String), Problems> {
    let table = keys.child("part").map(|part| ("part".to_owned(), part.clone()));
    let (span, key_span) = (keys.span.clone(), keys.key_span.clone());
    let alone = Node { value: Value::Table(table.into_iter().collect()), span, key_span };
    let (read, errors) = document::read_leniently::<FileKeys>(&alone);
    let unreadable = errors.into_iter().map(|error| key_errors::explain(error, &alone));
    let read = Problems::unless(unreadable.collect(), read)?;
    let read = read.and_then(|keys| keys.part).unwrap_or_default();

    let mut problems = Vec::new();
    let mut required = |key: &str, text: Option<String>, help: &str| {
        let text = text.unwrap_or_default().trim().to_owned();
        if text.is_empty() {
            let problem = Problem::new(format!("`part.{key}` is missing"));
            problems.push(problem.at(keys.span_of("part")).help(help.to_owned()));
        }
        text
    };
    let description = required("description", read.description, "say the rule in plain words");
    let help = "name a game that the part fits, as in `tested_on = \"kalah\"`";
    let tested_on = required("tested_on", read.tested_on, help);

    let dropping = "only a game can drop what it inherits";
    for (key, only_if_false, help) in [
        ("extends", false, "name its game in `part.tested_on`, and other parts in `use`"),
        ("without", false, dropping),
        ("use", true, dropping),
        ("script", true, dropping),
    ] {
        if let Some(node) = keys.child(key).filter(|it| !only_if_false || inherit::is_false(it)) {
            let value = if only_if_false { " = false" } else { "" };
            let problem = Problem::new(format!("a part cannot have `{key}{value}`"));
            problems.push(problem.at(&node.key_span).help(help.to_owned()));
        }
    }
    Problems::unless(problems, (description, tested_on))
}

fn not_a_part(id: &str) -> Problem {
    Problem::new(format!("`{id}` is not a part, since it has no `[part]`"))
        .help(
            "give it `part.description`, the rule in plain words, and `part.tested_on`, a game \
             that it fits"
                .to_owned(),
        )
        .help("to build on a whole game, name it in `extends`".to_owned())
}

fn nothing_to_drop(name: &str, is_used_here: bool, ids: &[&str]) -> Problem {
    let shown = printable::excerpt(name);
    if is_used_here {
        return Problem::new(format!("`{shown}` is in both `use` and `without`"));
    }
    let help = match ids {
        [] => "neither the parent nor another part brings any".to_owned(),
        _ => format!("`without` can name {}", english::alternatives(ids)),
    };
    Problem::new(format!("there is no part `{shown}` to drop")).help(help)
}
