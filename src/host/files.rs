//! The one way in which a file is written. A crash or a full disk leaves its old text or the new.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use crate::support::sharing::locked;

const DRAFT_PREFIX: &str = ".sower-draft-";
const MOST_LINKS: usize = 40;

/// What may be lost, if the file is there already.
#[derive(Clone, Copy)]
pub enum Replacing {
    Nothing,
    Only(Kind),
    Anything,
}

/// A kind of file, known by its extension or by how it opens.
#[derive(Clone, Copy)]
pub struct Kind {
    name: &'static str,
    extensions: &'static [&'static str],
    opening: &'static str,
}

pub const PAGE: Kind =
    Kind { name: "a web page", extensions: &["html", "htm"], opening: "<!DOCTYPE html" };
pub const SNAPSHOT: Kind =
    Kind { name: "a snapshot", extensions: &["snap"], opening: "---\nsource:" };

impl Kind {
    fn includes(self, path: &Path) -> io::Result<bool> {
        let extension = path.extension().unwrap_or_default();
        let mut opening = Vec::new();
        File::open(path)?.take(self.opening.len() as u64).read_to_end(&mut opening)?;
        Ok(opening.is_empty()
            || opening.eq_ignore_ascii_case(self.opening.as_bytes())
            || self.extensions.iter().any(|own| extension.eq_ignore_ascii_case(own)))
    }
}

/// Refuses what [`write()`] would refuse to replace, for a command to ask before long work.
/// The error's kind is `AlreadyExists` if [`Replacing::Anything`] would have gone ahead.
pub fn check(path: &Path, replacing: Replacing) -> io::Result<()> {
    let exists = |cause: String| Err(io::Error::new(io::ErrorKind::AlreadyExists, cause));
    let file = path.metadata().ok().filter(|file| file.is_file());
    match (replacing, file) {
        (Replacing::Nothing, _) if path.symlink_metadata().is_ok() => exists("it exists".into()),
        (_, Some(file)) if file.permissions().readonly() => {
            Err(io::Error::other("the file is read-only"))
        }
        (Replacing::Only(kind), Some(_)) if !kind.includes(&behind_links(path)?)? => {
            exists(format!("it exists, and is not {}", kind.name))
        }
        _ => Ok(()),
    }
}

/// Follows a link, and keeps the file's permissions. A device or a pipe is simply written to.
pub fn write(path: &Path, text: impl AsRef<[u8]>, replacing: Replacing) -> io::Result<()> {
    check(path, replacing)?;
    let old = path.metadata().ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fs::write(path, text);
    }
    let path = behind_links(path)?;
    let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    remove_abandoned_drafts(folder);

    let mut draft = tempfile::Builder::new().prefix(DRAFT_PREFIX).make_in(folder, new_locked)?;
    let file = draft.as_file_mut();
    // Some file systems have no permissions to set.
    let _ = old.map(|old| file.set_permissions(old.permissions()));
    file.write_all(text.as_ref())?;
    file.sync_all()?;
    match replacing {
        Replacing::Nothing => draft.persist_noclobber(&path)?,
        Replacing::Only(_) | Replacing::Anything => draft.persist(&path)?,
    };
    // This makes the renaming last. Not every system can do it, and the file is whole without.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

/// Where `path` leads, which need not exist.
fn behind_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(target) = path.read_link() else { return Ok(path) };
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("its links go round in a circle"))
}

/// A draft is locked for as long as the sower that writes it lives.
fn new_locked(draft: &Path) -> io::Result<File> {
    let file = File::create_new(draft)?;
    // Where there are no locks, no draft is ever taken for abandoned.
    let _ = file.lock();
    // Another sower may have removed it before the lock. This error has another name tried.
    if draft.exists() { Ok(file) } else { Err(io::ErrorKind::AlreadyExists.into()) }
}

/// Clears up after a sower that was killed. Once a folder is enough.
fn remove_abandoned_drafts(folder: &Path) {
    static CLEARED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    if !locked(&CLEARED).insert(folder.to_owned()) {
        return;
    }
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(DRAFT_PREFIX)
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(draft) = File::open(entry.path())
            && draft.try_lock().is_ok()
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::fs::Permissions;
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::os::unix::io::AsRawFd;

    use super::*;

    #[test]
    fn a_link_and_the_permissions_are_kept_and_no_draft_is_left() {
        let folder = tempfile::tempdir().unwrap();
        let [file, link] = ["file", "link"].map(|name| folder.path().join(name));
        write(&file, "old", Replacing::Nothing).unwrap();
        fs::set_permissions(&file, Permissions::from_mode(0o600)).unwrap();
        symlink(&file, &link).unwrap();

        write(&link, "new", Replacing::Anything).unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read_to_string(&file).unwrap(), "new");
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }

    #[test]
    fn a_pipe_is_written_to_and_not_replaced() {
        let (mut reader, writer) = io::pipe().unwrap();
        let pipe = format!("/dev/fd/{}", writer.as_raw_fd());
        write(pipe.as_ref(), "page", Replacing::Only(PAGE)).unwrap();
        let mut received = [0; 4];
        reader.read_exact(&mut received).unwrap();
        assert_eq!(&received, b"page");
    }

    #[test]
    fn a_file_of_another_kind_is_kept_even_behind_a_link() {
        let folder = tempfile::tempdir().unwrap();
        let [rules, link, report] =
            ["mine.toml", "link.html", "report"].map(|name| folder.path().join(name));
        fs::write(&rules, "extends = \"kalah\"").unwrap();
        symlink("mine.toml", &link).unwrap();
        for path in [&rules, &link] {
            for replacing in [Replacing::Nothing, Replacing::Only(PAGE), Replacing::Only(SNAPSHOT)]
            {
                let refusal = write(path, "new", replacing).unwrap_err();
                assert_eq!(refusal.kind(), io::ErrorKind::AlreadyExists);
            }
        }
        assert_eq!(fs::read_to_string(&rules).unwrap(), "extends = \"kalah\"");

        fs::write(&report, "<!doctype html><p>old").unwrap();
        write(&report, "new", Replacing::Only(PAGE)).unwrap();
        assert_eq!(fs::read_to_string(&report).unwrap(), "new");
    }

    #[test]
    fn links_in_a_circle_are_refused() {
        let folder = tempfile::tempdir().unwrap();
        let link = folder.path().join("link");
        symlink("link", &link).unwrap();
        assert!(write(&link, "new", Replacing::Anything).is_err());
        assert!(link.is_symlink());
    }

    #[test]
    fn an_abandoned_draft_is_removed_and_one_in_use_is_not() {
        let folder = tempfile::tempdir().unwrap();
        let drafts =
            ["killed", "in-use"].map(|name| folder.path().join(format!("{DRAFT_PREFIX}{name}")));
        fs::write(&drafts[0], "half a game").unwrap();
        let _in_use = new_locked(&drafts[1]).unwrap();

        write(&folder.path().join("file"), "new", Replacing::Anything).unwrap();
        assert_eq!(drafts.map(|draft| draft.exists()), [false, true]);
    }
}
