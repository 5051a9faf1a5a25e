//! The rules that a request names or carries.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Context, Failure};
use crate::game::Variant;
use crate::rules::catalogue;
use crate::rules::inherit::RuleFile;
use crate::rules::overrides::Overrides;
use crate::support::platform::Platform;
use crate::support::sharing::locked;
use crate::support::text_file::ReadError;

const CACHED: usize = 16;

/// The latest to be used is last.
static CACHE: Mutex<Vec<(GivenRules, Variant)>> = Mutex::new(Vec::new());

/// A built-in's `id`, or the path of a rule `file` among `files`.
#[derive(Clone, Debug, Default, Deserialize, Serialize, PartialEq)]
#[serde(default)]
pub struct GivenRules {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// Texts by their paths, with `/` between folders.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub files: BTreeMap<String, String>,
    /// A choice for each option that is not left as it is.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub options: BTreeMap<String, String>,
}

impl GivenRules {
    pub fn load(&self, context: &Context) -> Result<Variant, Failure> {
        let cache = || locked(&CACHE);
        let cached = cache().extract_if(.., |(given, _)| given == self).next();
        let (given, variant) = match cached {
            Some(entry) => entry,
            None => (self.clone(), self.open(context)?),
        };
        let mut cache = cache();
        if cache.len() >= CACHED {
            cache.remove(0);
        }
        cache.push((given, variant.clone()));
        Ok(variant)
    }

    pub fn rule_file(&self) -> Result<RuleFile, Failure> {
        Ok(match (&self.id, &self.file) {
            (Some(id), None) => RuleFile::Builtin(catalogue::find(id)?),
            (None, Some(path)) => RuleFile::file(Path::new(path))?,
            _ => return Err(Failure::new("rules need either an `id`, or a `file` and `files`")),
        })
    }

    /// The files, in place of the disk.
    pub fn folder(&self, context: &Context) -> impl Platform {
        Folder { files: &self.files, platform: context.platform }
    }

    fn open(&self, context: &Context) -> Result<Variant, Failure> {
        let choose = |all: Overrides, (name, choice): (&String, &String)| all.option(name, choice);
        let overrides = self.options.iter().fold(Overrides::new(), choose);
        Ok(Variant::open_among(
            &self.rule_file()?,
            &self.folder(context),
            &overrides,
            context.platform,
        )?)
    }
}

#[derive(Debug)]
struct Folder<'a> {
    files: &'a BTreeMap<String, String>,
    platform: &'static dyn Platform,
}

impl Folder<'_> {
    /// The file's one name and its text. No path leads out of the folder.
    fn find(&self, path: &Path) -> Option<(&String, &String)> {
        let mut steps = Vec::new();
        for component in path.components() {
            match component {
                Component::Normal(step) => steps.push(step.to_str()?),
                Component::CurDir => {}
                Component::ParentDir => drop(steps.pop()?),
                Component::RootDir | Component::Prefix(_) => return None,
            }
        }
        self.files.get_key_value(&steps.join("/"))
    }
}

impl Platform for Folder<'_> {
    fn read(&self, path: &Path, limit: u64) -> Result<Vec<u8>, ReadError> {
        match self.find(path).ok_or(ReadError::Missing)? {
            (_, text) if text.len() as u64 > limit => Err(ReadError::TooLarge { limit }),
            (_, text) => Ok(text.clone().into_bytes()),
        }
    }

    fn identity(&self, path: &Path) -> Option<PathBuf> {
        self.find(path).map(|(name, _)| name.into())
    }

    fn now(&self) -> Duration {
        self.platform.now()
    }

    fn in_parallel(&self, threads: usize, work: &(dyn Fn(usize) + Sync)) {
        self.platform.in_parallel(threads, work);
    }

    fn print(&self, line: &str) {
        self.platform.print(line);
    }
}
