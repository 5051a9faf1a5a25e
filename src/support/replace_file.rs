//! Writes a file so that a crash, even of the machine, leaves either its old text or the new.

use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::path::Path;

/// Follows a link, and keeps the file's permissions. A device or a pipe is simply written to.
pub fn replace(path: &Path, text: &str) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fs::write(path, text);
    }
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let mut draft = path.clone().into_os_string();
    draft.push(format!(".{}.tmp", std::process::id()));
    write_draft(draft.as_ref(), text, old.map(|old| old.permissions()))
        .and_then(|()| fs::rename(&draft, &path))
        .inspect_err(|_| drop(fs::remove_file(&draft)))?;

    // This makes the renaming last. Not every system can do it, and the file is whole without.
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let _ = File::open(folder.unwrap_or(Path::new("."))).and_then(|folder| folder.sync_all());
    Ok(())
}

fn write_draft(path: &Path, text: &str, permissions: Option<Permissions>) -> io::Result<()> {
    // Whatever has this name may be a link, which must not be written through.
    let _ = fs::remove_file(path);
    let mut file = File::create_new(path)?;
    // Some file systems have no permissions to set.
    let _ = permissions.map(|permissions| file.set_permissions(permissions));
    file.write_all(text.as_bytes())?;
    file.sync_all()
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::os::unix::io::AsRawFd;

    use super::*;

    #[test]
    fn a_link_and_the_permissions_are_kept_and_no_draft_is_left() {
        let folder = tempfile::tempdir().unwrap();
        let [file, link] = ["file", "link"].map(|name| folder.path().join(name));
        replace(&file, "old").unwrap();
        fs::set_permissions(&file, Permissions::from_mode(0o600)).unwrap();
        symlink(&file, &link).unwrap();

        replace(&link, "new").unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read_to_string(&file).unwrap(), "new");
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }

    #[test]
    fn a_pipe_is_written_to_and_not_replaced() {
        let (mut reader, writer) = io::pipe().unwrap();
        replace(format!("/dev/fd/{}", writer.as_raw_fd()).as_ref(), "page").unwrap();
        let mut received = [0; 4];
        reader.read_exact(&mut received).unwrap();
        assert_eq!(&received, b"page");
    }
}
