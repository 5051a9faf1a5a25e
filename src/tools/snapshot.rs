//! insta's `.snap` files, which the binary and `cargo insta` share.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use crate::game::Variant;
use crate::support::platform::Platform;
use crate::support::text_file::{self, ReadError};

const SIZE_LIMIT: u64 = 64 << 20;
/// Between a rule file's id and a test's name.
const JOINT: &str = "__";

/// The folder of snapshots that lies beside rule files.
pub struct Snapshots<'a> {
    folder: PathBuf,
    files: &'a dyn Platform,
}

#[derive(Debug, thiserror::Error)]
pub enum SnapshotError {
    #[error(transparent)]
    Unreadable(#[from] ReadError),
    #[error("it does not start with a header between two `---` lines")]
    NoHeader,
}

impl<'a> Snapshots<'a> {
    /// Those of the rule files in `folder`, which is among `files`.
    pub fn in_folder(folder: &Path, files: &'a dyn Platform) -> Self {
        Self { folder: folder.join("snapshots"), files }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn path(&self, variant: &Variant, slug: &str) -> PathBuf {
        self.folder.join(format!("{}.snap", name(variant, slug)))
    }

    pub fn has(&self, variant: &Variant, slug: &str) -> bool {
        self.files.identity(&self.path(variant, slug)).is_some()
    }

    /// The snapshot's text, or `None` if there is no such file.
    pub fn read(&self, variant: &Variant, slug: &str) -> Result<Option<String>, SnapshotError> {
        match self.files.read(&self.path(variant, slug), SIZE_LIMIT) {
            Err(ReadError::Missing) => Ok(None),
            bytes => body(&text_file::decode(&bytes?)?).map(Some).ok_or(SnapshotError::NoHeader),
        }
    }
}

/// The name of a snapshot's file, without `.snap`.
pub fn name(variant: &Variant, slug: &str) -> String {
    format!("{}{JOINT}{slug}", variant.id())
}

/// Where a snapshot's new text waits for `cargo insta review`.
pub fn pending(snapshot: &Path) -> PathBuf {
    snapshot.with_extension("snap.new")
}

/// The whole of a `.snap` file.
pub fn with_header(rule_file: &Path, text: &str) -> String {
    // JSON's quoting is valid YAML, whatever the file is called.
    let source =
        serde_json::Value::from(rule_file.file_name().unwrap_or_default().to_string_lossy());
    format!("---\nsource: {source}\n---\n{text}\n")
}

/// The text below the header of a `.snap` file.
pub fn body(file: &str) -> Option<String> {
    let mut lines = file.lines().skip_while(|line| line.trim().is_empty());
    let is_rule = |line: &str| line.trim_end() == "---";
    (is_rule(lines.next()?) && lines.any(is_rule))
        .then(|| comparable(&lines.collect::<Vec<_>>().join("\n")))
}

/// `text` without the white space that editors add and remove.
pub fn comparable(text: &str) -> String {
    text.trim_end().lines().map(str::trim_end).collect::<Vec<_>>().join("\n")
}

/// The snapshots of one folder, by the id that each name begins with, until its tests are run.
pub struct Unclaimed(BTreeMap<Option<String>, Vec<PathBuf>>);

impl Unclaimed {
    /// `files` are all that the folder of snapshots holds.
    pub fn new(files: impl Iterator<Item = PathBuf>, rule_files: &[PathBuf]) -> Self {
        let ids: BTreeSet<String> = rule_files.iter().map(|file| stem(file)).collect();
        let mut by_owner: BTreeMap<_, Vec<PathBuf>> = BTreeMap::new();
        for file in files.filter(|file| file.extension() == Some(OsStr::new("snap"))) {
            let name = stem(&file);
            // An id may have a joint in it too, so the longest that fits is the owner.
            let owner = (name.rmatch_indices('_').map(|(at, _)| name.split_at(at)))
                .find(|(id, rest)| rest.starts_with(JOINT) && ids.contains(*id));
            by_owner.entry(owner.map(|(id, _)| id.to_owned())).or_default().push(file);
        }
        Self(by_owner)
    }

    /// Those of `rule_file` that are not among the ones that its tests have `used`.
    pub fn left_by<'a>(
        &mut self,
        rule_file: &Path,
        used: impl Iterator<Item = &'a Path>,
    ) -> Vec<PathBuf> {
        let used: BTreeSet<_> = used.map(Path::file_name).collect();
        let mut own = self.0.remove(&Some(stem(rule_file))).unwrap_or_default();
        own.retain(|file| !used.contains(&file.file_name()));
        own
    }

    pub fn of_no_file(&mut self) -> Vec<PathBuf> {
        self.0.remove(&None).unwrap_or_default()
    }
}

fn stem(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_snapshot_belongs_to_the_longest_id_that_fits() {
        let paths = |names: &str| names.split(' ').map(PathBuf::from).collect::<Vec<_>>();
        let files = paths("a__x.snap a__y.snap a__b__x.snap a___x.snap c__x.snap c__x.snap.new");
        let mut unclaimed = Unclaimed::new(files.into_iter(), &paths("a.toml a_.toml a__b.toml"));
        let mut left = |file: &str| {
            unclaimed.left_by(file.as_ref(), [Path::new("snapshots/a__x.snap")].into_iter())
        };
        assert_eq!(left("a.toml"), paths("a__y.snap"));
        assert_eq!(left("a_.toml"), paths("a___x.snap"));
        assert_eq!(left("a__b.toml"), paths("a__b__x.snap"));
        assert_eq!(unclaimed.of_no_file(), paths("c__x.snap"));
    }
}
