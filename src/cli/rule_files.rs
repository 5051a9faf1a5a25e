//! Finds the rule files that paths on the command line mean.

use std::fs;
use std::path::{Path, PathBuf};

use super::failure::Failure;
use crate::rules::inherit::is_rule_file;

/// The folder to look in for `path`: itself, or its `rules` if it has no rule files of its own.
pub fn folder(path: &Path) -> Option<PathBuf> {
    let nested = path.strip_prefix(".").unwrap_or(path).join("rules");
    path.is_dir().then(|| {
        if in_folder(path).is_empty() && nested.is_dir() { nested } else { path.to_owned() }
    })
}

pub fn in_folder(folder: &Path) -> Vec<PathBuf> {
    let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    let entries = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut files: Vec<PathBuf> = entries
        .filter(|path| is_rule_file(path))
        .map(|path| path.strip_prefix(".").unwrap_or(&path).to_owned())
        .collect();
    files.sort();
    files
}

/// `paths`, with each folder replaced by the rule files in it.
pub fn expand(paths: &[PathBuf]) -> Result<Vec<PathBuf>, Failure> {
    let mut files = Vec::new();
    for path in paths {
        let found = folder(path).map_or_else(|| vec![path.clone()], |folder| in_folder(&folder));
        if found.is_empty() {
            return Err(Failure::Refused(format!(
                "there are no rule files in the folder `{}`; `sower new` starts one",
                path.display()
            )));
        }
        files.extend(found);
    }
    Ok(files)
}
