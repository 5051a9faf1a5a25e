//! Follows `extends` and `script`, and folds a family of files into one document.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::document::{self, Node, Value};
use super::problem::{Problem, Problems, Source, Span};
use super::{builtin, catalogue, limits};
use crate::support::{printable, text_file};

/// The newest `format` that this release reads.
pub const FORMAT: i64 = 1;

const NOT_INHERITED: [&str; 3] = ["name", "about", "test"];

/// Where a rule file comes from.
#[derive(Clone, Debug, PartialEq)]
pub enum Origin {
    Builtin(catalogue::Builtin),
    File(PathBuf),
    /// Text with no file. It may extend a built-in, but can name no path.
    Text {
        id: String,
        text: String,
    },
}

impl Origin {
    /// A path if it ends in `.toml` or has a folder in it, and otherwise a built-in.
    pub fn named(name: &str, folder: &Path) -> Result<Self, Problem> {
        if name.to_lowercase().ends_with(".toml") || name.contains(['/', '\\']) {
            return Self::file(&folder.join(name));
        }
        catalogue::find(name).map(Self::Builtin).map_err(|problem| {
            let beside = folder.join(format!("{name}.toml"));
            problem.help(beside.is_file().then(|| format!("for the file, write `{name}.toml`")))
        })
    }

    /// A path, whatever it ends in, unless it is plainly a script.
    pub fn file(path: &Path) -> Result<Self, Problem> {
        if path.extension().is_some_and(|extension| extension == "rhai") {
            let help =
                "a script is checked through the rule file that names it in `script`".to_owned();
            return Err(Problem::new(format!("`{}` is a script, not a rule file", path.display()))
                .help(help));
        }
        Ok(Self::File(path.to_owned()))
    }

    pub fn id(&self) -> String {
        match self {
            Self::Builtin((id, _)) => (*id).to_owned(),
            Self::File(path) => {
                printable::line(&path.file_stem().unwrap_or_default().to_string_lossy())
            }
            Self::Text { id, .. } => printable::line(id),
        }
    }

    fn read(&self, layer: usize) -> Result<Arc<Source>, Problem> {
        Ok(match self {
            Self::Builtin((id, text)) => {
                Source::new(&format!("built-in {id}.toml"), text_file::normalised(text), layer)
            }
            Self::File(path) => read_file(path, layer)?,
            Self::Text { text, .. } if text.len() as u64 > text_file::SIZE_LIMIT => {
                return Err(Problem::new("the rules are larger than the limit of 1 MiB"));
            }
            Self::Text { id, text } => Source::new(id, text_file::normalised(text), layer),
        })
    }

    fn folder(&self) -> Option<&Path> {
        match self {
            Self::File(path) => path.parent(),
            _ => None,
        }
    }

    fn identity(&self) -> Self {
        match self {
            Self::File(path) => Self::File(path.canonicalize().unwrap_or_else(|_| path.clone())),
            other => other.clone(),
        }
    }
}

/// A rule file with all that it inherits.
pub struct Family {
    pub document: Node,
    /// The oldest ancestor's script first.
    pub scripts: Vec<Arc<Source>>,
    /// Every file that was read from disk.
    pub paths: Vec<PathBuf>,
    /// Problems that did not stop the reading.
    pub problems: Vec<Problem>,
}

/// The layer of the file that was asked for. Its ancestors lie below, overrides above.
pub const TOP_LAYER: usize = limits::EXTENDS_DEPTH;

pub fn resolve(origin: &Origin) -> Result<Family, Problems> {
    resolve_below(origin, None, &mut Vec::new())
}

fn resolve_below(
    origin: &Origin,
    named_at: Option<&Span>,
    descendants: &mut Vec<Origin>,
) -> Result<Family, Problems> {
    if descendants.contains(&origin.identity()) {
        let cycle = format!("`extends` goes round in a cycle: `{}` extends itself", origin.id());
        return Err(Problem::new(cycle).at(named_at).into());
    }
    let Some(layer) = TOP_LAYER.checked_sub(descendants.len()) else {
        let deep = format!("`extends` goes deeper than the limit of {}", limits::EXTENDS_DEPTH);
        return Err(Problem::new(deep).at(named_at).into());
    };
    descendants.push(origin.identity());

    let mut own = document::parse(&origin.read(layer).map_err(|problem| problem.at(named_at))?)?;
    if let Some(format) = own.take("format") {
        check_format(&format)?;
    }
    let (script, script_text) = (own.take("script"), own.take("script_text"));
    let mut family = match own.take("extends") {
        Some(extends) => {
            let mut family =
                resolve_below(&parent(origin, &extends)?, Some(&extends.span), descendants)?;
            for key in NOT_INHERITED {
                family.document.take(key);
            }
            family.document.merge(own);
            family
        }
        None => {
            Family { document: own, scripts: Vec::new(), paths: Vec::new(), problems: Vec::new() }
        }
    };
    if let Origin::File(path) = origin {
        family.paths.push(path.clone());
    }
    if let Some(Err(problem)) = script.map(|script| family.add_script(origin, &script, layer)) {
        family.problems.push(problem);
    }
    for node in script_text.iter().flat_map(Node::items) {
        let name = format!("script_text in {}", node.span.source.name);
        let text = text_file::normalised(text_of(node, "`script_text` must be text")?);
        family.scripts.push(Source::new(&name, text, layer));
        if family.scripts.len() > 2 * limits::EXTENDS_DEPTH {
            let many = format!("more scripts than the limit of {}", 2 * limits::EXTENDS_DEPTH);
            return Err(Problem::new(many).at(&node.span).into());
        }
    }
    Ok(family)
}

impl Family {
    fn add_script(&mut self, origin: &Origin, script: &Node, layer: usize) -> Result<(), Problem> {
        if matches!(script.value, Value::Boolean(false)) {
            self.scripts.clear();
            return Ok(());
        }
        let name = text_of(script, "`script` must be a path in quotes")?;
        let source = match (origin.folder(), builtin::script(name)) {
            (Some(folder), _) => {
                self.paths.push(folder.join(name));
                read_file(&folder.join(name), layer).map_err(|problem| problem.at(&script.span))?
            }
            (None, Some(text)) => {
                let name = format!("built-in {}", name.trim_start_matches("../scripts/"));
                Source::new(&name, text_file::normalised(text), layer)
            }
            (None, None) => return Err(no_folder(script)),
        };
        self.scripts.push(source);
        Ok(())
    }
}

fn parent(child: &Origin, extends: &Node) -> Result<Origin, Problem> {
    let name = text_of(extends, "`extends` must be a variant's name or a path, in quotes")?;
    let parent = Origin::named(name, child.folder().unwrap_or(Path::new("")));
    match parent.map_err(|problem| problem.at(&extends.span))? {
        Origin::File(_) if child.folder().is_none() => Err(no_folder(extends)),
        Origin::File(path)
            if !path.exists() && catalogue::find(&Origin::File(path.clone()).id()).is_ok() =>
        {
            let problem =
                Problem::new(format!("cannot read `{}`: there is no such file", path.display()));
            Err(problem
                .at(&extends.span)
                .help("for the built-in variant, leave out `.toml`".to_owned()))
        }
        parent => Ok(parent),
    }
}

fn no_folder(node: &Node) -> Problem {
    Problem::new("rules that are not in a file cannot name other files").at(&node.span)
}

fn check_format(format: &Node) -> Result<(), Problem> {
    let problem = match format.value {
        Value::Integer(FORMAT) => return Ok(()),
        Value::Integer(newer) if newer > FORMAT => Problem::new(format!(
            "these rules have format {newer}, and this sower reads up to {FORMAT}; upgrade sower"
        )),
        _ => Problem::new(format!("`format` must be the number {FORMAT}")),
    };
    Err(problem.at(&format.span))
}

fn text_of<'a>(node: &'a Node, otherwise: &str) -> Result<&'a str, Problem> {
    match &node.value {
        Value::Text(text) => Ok(text),
        _ => Err(Problem::new(otherwise).at(&node.span)),
    }
}

fn read_file(path: &Path, layer: usize) -> Result<Arc<Source>, Problem> {
    let name = path.display().to_string();
    match text_file::read(path) {
        Ok(text) => Ok(Source::new(&name, text, layer)),
        Err(cause) => Err(Problem::new(format!("cannot read `{name}`: {cause}"))),
    }
}
