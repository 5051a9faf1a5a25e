//! The one folder that the studio may touch, and in it only a game's files.

use std::collections::VecDeque;
use std::path::{Component, Path, PathBuf};
use std::sync::Mutex;
use std::{fs, io};

use serde_json::{Value, json};

use crate::host::System;
use crate::host::files::{self, Replacing};
use crate::rules::inherit::is_rule_file;
use crate::support::platform::Platform;
use crate::support::sharing::locked;
use crate::support::text_file::{self, ReadError, SIZE_LIMIT};

/// Beside rule files: scripts, snapshots, and the versions that lost a conflict.
const OTHER_KINDS: [&str; 3] = ["rhai", "snap", "conflict"];
/// A listing goes no further, since the folder may be someone's whole home.
const MOST_ENTRIES: usize = 20_000;
const BUILD_FOLDERS: [&str; 2] = ["target", "node_modules"];

pub struct Folder {
    root: PathBuf,
    /// Held from comparing a file to replacing it, so that of two tabs only one can win.
    writing: Mutex<()>,
}

impl Folder {
    /// The folder at `path`, or the one that holds the rule file at `path`, with that file's name.
    pub fn around(path: &Path) -> io::Result<(Self, Option<String>)> {
        let mut root = path.canonicalize().map_err(|cause| match cause.kind() {
            io::ErrorKind::NotFound => io::Error::other("there is no such file or folder"),
            _ => cause,
        })?;
        let mut file = None;
        if !root.is_dir() {
            let name = root.file_name().and_then(|name| name.to_str());
            let name = name.filter(|name| is_rule_file(Path::new(name)));
            let wrong = || io::Error::other("it is neither a folder nor a rule file");
            file = Some(name.ok_or_else(wrong)?.to_owned());
            root.pop();
        }
        Ok((Self { root, writing: Mutex::default() }, file))
    }

    pub fn name(&self) -> String {
        self.root.display().to_string()
    }

    /// The paths of its files, the shallowest first.
    pub fn list(&self) -> Value {
        let (mut paths, mut seen) = (Vec::new(), 0);
        let mut folders = VecDeque::from([String::new()]);
        while let Some(folder) = folders.pop_front() {
            let entries = fs::read_dir(self.root.join(&folder)).into_iter().flatten().flatten();
            for entry in entries.take(MOST_ENTRIES - seen) {
                seen += 1;
                let (Ok(name), Ok(kind)) = (entry.file_name().into_string(), entry.file_type())
                else {
                    continue;
                };
                let path = format!("{folder}{name}");
                if kind.is_dir() && is_plain(&name) && !BUILD_FOLDERS.contains(&&*name) {
                    folders.push_back(path + "/");
                } else if kind.is_file() && is_plain(&name) && is_for_a_game(&name) {
                    paths.push(path);
                }
            }
        }
        json!({"folder": self.name(), "paths": paths, "complete": seen < MOST_ENTRIES})
    }

    /// For each path its `text`, which is null if there is none, and any `fault` in reading it.
    pub fn texts(&self, paths: &[String]) -> Value {
        let entry = |path: &String| match self.read(path) {
            Ok(text) => json!({"text": text}),
            Err(cause) => json!({"text": null, "fault": cause.to_string()}),
        };
        paths.iter().map(|path| (path.clone(), entry(path))).collect()
    }

    pub fn read(&self, path: &str) -> Result<Option<String>, ReadError> {
        self.bytes(path)?.as_deref().map(text_file::decode).transpose()
    }

    /// Writes `text` only if the file still says `base`, and returns what it says afterwards.
    pub fn replace(
        &self,
        path: &str,
        base: Option<&str>,
        text: &str,
    ) -> Result<Option<String>, ReadError> {
        let _writing = locked(&self.writing);
        let old = self.bytes(path)?;
        let found = old.as_deref().map(text_file::decode).transpose()?;
        if found.as_deref() != base {
            return Ok(found);
        }
        let new = text_file::rewritten(old.as_deref().unwrap_or_default(), text);
        if new.len() as u64 > SIZE_LIMIT {
            return Err(ReadError::TooLarge { limit: SIZE_LIMIT });
        }
        // What could not be read again is not written.
        text_file::decode(&new)?;
        let file = self.locate(path)?;
        file.parent().map_or(Ok(()), fs::create_dir_all)?;
        let replacing = if old.is_some() { Replacing::Anything } else { Replacing::Nothing };
        files::write(&file, new, replacing)?;
        Ok(Some(text.to_owned()))
    }

    fn bytes(&self, path: &str) -> Result<Option<Vec<u8>>, ReadError> {
        match System.read(&self.locate(path)?, SIZE_LIMIT) {
            Err(ReadError::Missing) => Ok(None),
            bytes => bytes.map(Some),
        }
    }

    /// Every path that the page names comes through here.
    fn locate(&self, path: &str) -> io::Result<PathBuf> {
        let mut file = self.root.clone();
        for step in path.split('/') {
            if !is_plain(step) {
                return Err(io::Error::other("it is hidden, or outside the studio's folder"));
            }
            file.push(step);
            if file.is_symlink() {
                return Err(io::Error::other("the studio follows no links"));
            }
        }
        match is_for_a_game(path) {
            true => Ok(file),
            false => Err(io::Error::other("it is not a rule file, a script or a snapshot")),
        }
    }
}

/// Whether `name` is one step down, on every system, to something that is not hidden.
fn is_plain(name: &str) -> bool {
    matches!(Path::new(name).components().next(), Some(Component::Normal(_)))
        && !name.starts_with('.')
        && !name.contains(|letter: char| "\\:".contains(letter) || letter.is_control())
}

fn is_for_a_game(path: &str) -> bool {
    let extension = Path::new(path).extension().unwrap_or_default();
    is_rule_file(Path::new(path)) || OTHER_KINDS.iter().any(|kind| extension == *kind)
}
