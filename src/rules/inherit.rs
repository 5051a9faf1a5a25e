//! Follows `extends` and `script`, and reads each file of a family.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::document::{self, Node, Value};
use super::parts::{Part, PartsMet};
use super::problem::{Problem, Problems, Source, Span};
use super::{builtin, catalogue, limits, stack};
use crate::support::platform::Platform;
use crate::support::{printable, text_file};

/// The newest `format` that this release reads.
pub const FORMAT: i64 = 1;

pub const NOT_INHERITED: [&str; 4] = ["name", "about", "part", "test"];

/// Where a rule file comes from.
#[derive(Clone, Debug, PartialEq)]
pub enum RuleFile {
    /// A game or a part that ships inside the binary.
    Builtin(catalogue::Builtin),
    File(PathBuf),
    /// Text with no file. It may extend a built-in, but can name no path.
    Text {
        id: String,
        text: String,
    },
}

impl RuleFile {
    /// A path if it ends in `.toml` or has a folder in it, and otherwise a built-in game or part.
    pub fn named(name: &str, folder: &Path, platform: &dyn Platform) -> Result<Self, Problem> {
        if is_path(name) {
            return Self::file(&folder.join(name));
        }
        if let Some(part) = catalogue::part(name) {
            return Ok(Self::Builtin(part));
        }
        catalogue::find(name).map(Self::Builtin).map_err(|problem| {
            let beside = folder.join(format!("{name}.toml"));
            problem.help(
                platform.identity(&beside).map(|_| format!("for the file, write `{name}.toml`")),
            )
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

    fn read(&self, layer: usize, platform: &dyn Platform) -> Result<Arc<Source>, Problem> {
        Ok(match self {
            Self::Builtin((id, text)) => {
                Source::new(&format!("built-in {id}.toml"), text_file::normalised(text), layer)
            }
            Self::File(path) => read_file(path, layer, platform)?,
            Self::Text { text, .. } if text.len() as u64 > text_file::SIZE_LIMIT => {
                let limit = text_file::SIZE_LIMIT >> 20;
                return Err(Problem::new(format!(
                    "the rules are larger than the limit of {limit} MiB"
                )));
            }
            Self::Text { id, text } => Source::new(id, text_file::normalised(text), layer),
        })
    }

    pub fn folder(&self) -> Option<&Path> {
        match self {
            Self::File(path) => path.parent(),
            _ => None,
        }
    }

    pub fn identity(&self, platform: &dyn Platform) -> Self {
        match self {
            Self::File(path) => Self::File(platform.identity(path).unwrap_or_else(|| path.clone())),
            other => other.clone(),
        }
    }
}

/// A rule file with all that it inherits and uses.
pub struct Family {
    pub document: Node,
    /// The oldest ancestor's script first, and each file's parts before its own.
    pub scripts: Vec<Arc<Source>>,
    /// The parts in force, the lowest first.
    pub parts: Vec<Arc<Part>>,
    /// Every file that was read from disk.
    pub paths: Vec<PathBuf>,
    /// Problems that did not stop the reading.
    pub problems: Vec<Problem>,
}

/// The layers from one generation to the next: a file's own, and below it one for each part.
pub const GENERATION: usize = limits::PARTS + 1;

/// The layer of the file that was asked for. Its parts and ancestors lie below, overrides above.
pub const TOP_LAYER: usize = (limits::EXTENDS_DEPTH + 1) * GENERATION;

/// A part is resolved into the game that it is tested on, with the part laid over that.
pub fn resolve(file: &RuleFile, platform: &dyn Platform) -> Result<Family, Problems> {
    let mut reader = Reader {
        platform,
        descendants: Vec::new(),
        generations: Vec::new(),
        parts_met: PartsMet::default(),
        paths: Vec::new(),
        problems: Vec::new(),
    };
    reader.game(file, None)?;
    let Reader { generations, parts_met, paths, problems, .. } = reader;
    let mut family = stack::fold(generations, &parts_met.into_parts())?;
    family.paths = paths;
    family.problems.extend(problems);
    Ok(family)
}

/// What one game's file says, apart from its parent.
pub struct Generation {
    pub keys: Node,
    pub scripts: Vec<NamedScript>,
    pub drops_scripts: bool,
    /// Parts, by their numbers.
    pub uses: Vec<usize>,
    pub without: Vec<usize>,
}

#[derive(Debug)]
pub struct NamedScript {
    pub source: Arc<Source>,
    /// Where it is named, if it is held to the limit of scripts.
    pub limited_at: Option<Span>,
}

pub struct Reader<'a> {
    pub platform: &'a dyn Platform,
    descendants: Vec<RuleFile>,
    /// The oldest first.
    generations: Vec<Generation>,
    pub parts_met: PartsMet,
    paths: Vec<PathBuf>,
    problems: Vec<Problem>,
}

impl Reader<'_> {
    fn game(&mut self, file: &RuleFile, named_at: Option<&Span>) -> Result<(), Problems> {
        let identity = file.identity(self.platform);
        let depth = self.descendants.len();
        if self.descendants.contains(&identity) {
            let problem = match self.parts_met.number_of(&identity) {
                Some(_) => not_a_game(file),
                None => Problem::new(format!(
                    "`extends` goes round in a cycle: `{}` extends itself",
                    file.id()
                )),
            };
            return Err(problem.at(named_at).into());
        }
        if depth > limits::EXTENDS_DEPTH {
            let deep = format!("`extends` goes deeper than the limit of {}", limits::EXTENDS_DEPTH);
            return Err(Problem::new(deep).at(named_at).into());
        }
        self.descendants.push(identity);

        let layer = TOP_LAYER - depth * GENERATION;
        let mut keys = self.open(file, named_at, layer)?;
        if keys.child("part").is_some() {
            return match named_at {
                None => self.trial(file, keys),
                Some(span) => Err(not_a_game(file).at(span).into()),
            };
        }
        if let Some(extends) = keys.take("extends") {
            self.game(&parent(file, "extends", &extends, self.platform)?, Some(&extends.span))?;
        }
        let (uses, without) = self.choice_of_parts(file, &mut keys, layer)?;
        let drops_scripts = keys.child("script").is_some_and(is_false);
        let scripts = self.scripts(file, &mut keys, layer)?;
        self.generations.push(Generation { keys, scripts, drops_scripts, uses, without });
        Ok(())
    }

    /// Reads a part as if a game, with the part's name and tests, had added it to `tested_on`.
    fn trial(&mut self, file: &RuleFile, part: Node) -> Result<(), Problems> {
        let (mut keys, tested_on) = (part.clone(), part.get("part.tested_on").cloned());
        if let Some(table) = keys.table_mut() {
            table.retain(|key, _| key != "part" && NOT_INHERITED.contains(&key.as_str()));
        }
        let uses = vec![self.shelve(file, part, TOP_LAYER)?];
        if let Some(name) = tested_on {
            self.game(&parent(file, "part.tested_on", &name, self.platform)?, Some(&name.span))?;
        }
        let (scripts, without) = (Vec::new(), Vec::new());
        self.generations.push(Generation { keys, scripts, drops_scripts: false, uses, without });
        Ok(())
    }

    /// The keys of one file, in a format that this release reads.
    pub fn open(
        &mut self,
        file: &RuleFile,
        named_at: Option<&Span>,
        layer: usize,
    ) -> Result<Node, Problems> {
        let source = file.read(layer, self.platform).map_err(|problem| problem.at(named_at))?;
        let mut keys = document::parse(&source)?;
        if let Some(format) = keys.take("format") {
            check_format(&format)?;
        }
        if let RuleFile::File(path) = file {
            self.paths.push(path.clone());
        }
        Ok(keys)
    }

    /// Takes `script` and `script_text` out of `keys`.
    pub fn scripts(
        &mut self,
        file: &RuleFile,
        keys: &mut Node,
        layer: usize,
    ) -> Result<Vec<NamedScript>, Problem> {
        let mut scripts = Vec::new();
        if let Some(script) = keys.take("script").filter(|script| !is_false(script)) {
            match self.script_file(file, &script, layer) {
                Ok(source) => scripts.push(NamedScript { source, limited_at: None }),
                Err(problem) => self.problems.push(problem),
            }
        }
        for node in keys.take("script_text").iter().flat_map(Node::items) {
            let name = format!("script_text in {}", node.span.source.name);
            let text = text_file::normalised(text_of(node, "`script_text` must be text")?);
            let source = Source::new(&name, text, layer);
            scripts.push(NamedScript { source, limited_at: Some(node.span.clone()) });
        }
        Ok(scripts)
    }

    fn script_file(
        &mut self,
        file: &RuleFile,
        script: &Node,
        layer: usize,
    ) -> Result<Arc<Source>, Problem> {
        let name = text_of(script, "`script` must be a path in quotes")?;
        match (file.folder(), builtin::script(name)) {
            (Some(folder), _) => {
                self.paths.push(folder.join(name));
                read_file(&folder.join(name), layer, self.platform)
                    .map_err(|problem| problem.at(&script.span))
            }
            (None, Some(text)) => {
                let name = format!("built-in {}", name.trim_start_matches("../scripts/"));
                Ok(Source::new(&name, text_file::normalised(text), layer))
            }
            (None, None) => Err(no_folder(script)),
        }
    }
}

pub fn is_false(node: &Node) -> bool {
    matches!(node.value, Value::Boolean(false))
}

pub fn is_path(name: &str) -> bool {
    name.to_lowercase().ends_with(".toml") || name.contains(['/', '\\'])
}

/// Whether a file that is found in a folder is taken for rules.
#[cfg(feature = "cli")]
pub fn is_rule_file(path: &Path) -> bool {
    /// Other tools' files, which a project's folder may hold beside its rule files.
    const NOT_RULE_FILES: [&str; 8] =
        ["Cargo", "rustfmt", "clippy", "deny", "rust-toolchain", "taplo", "pyproject", "ruff"];
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let is_toml = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
    is_toml
        && !stem.starts_with('.')
        && !NOT_RULE_FILES.iter().any(|other| stem.eq_ignore_ascii_case(other))
}

fn not_a_game(part: &RuleFile) -> Problem {
    Problem::new(format!("`{}` is a part, not a game", part.id()))
        .help("name a game here, and the part in `use`".to_owned())
}

fn parent(
    child: &RuleFile,
    key: &str,
    extends: &Node,
    platform: &dyn Platform,
) -> Result<RuleFile, Problem> {
    let name = text_of(extends, &format!("`{key}` must be a variant's name or a path, in quotes"))?;
    let parent = RuleFile::named(name, child.folder().unwrap_or(Path::new("")), platform);
    match parent.map_err(|problem| problem.at(&extends.span))? {
        RuleFile::File(_) if child.folder().is_none() => Err(no_folder(extends)),
        RuleFile::File(path)
            if platform.identity(&path).is_none()
                && catalogue::find(&RuleFile::File(path.clone()).id()).is_ok() =>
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

pub fn no_folder(node: &Node) -> Problem {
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

pub fn text_of<'a>(node: &'a Node, otherwise: &str) -> Result<&'a str, Problem> {
    match &node.value {
        Value::Text(text) => Ok(text),
        _ => Err(Problem::new(otherwise).at(&node.span)),
    }
}

fn read_file(path: &Path, layer: usize, platform: &dyn Platform) -> Result<Arc<Source>, Problem> {
    let name = path.display().to_string();
    match text_file::read(platform, path) {
        Ok(text) => Ok(Source::new(&name, text, layer)),
        Err(cause) => Err(Problem::new(format!("cannot read `{name}`: {cause}"))),
    }
}
