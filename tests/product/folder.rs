//! An empty folder in which to run the binary. It is its home too, so no test touches the real one.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use assert_cmd::Command;
use serde_json::Value;
use tempfile::TempDir;

pub const SOWER: &str = env!("CARGO_BIN_EXE_sower");

pub struct Folder(TempDir);

pub struct Ran {
    pub status: i32,
    pub out: String,
    pub errors: String,
}

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn root(&self) -> &Path {
        self.0.path()
    }

    pub fn variables(&self) -> [(&'static str, &Path); 2] {
        ["HOME", "XDG_STATE_HOME"].map(|name| (name, self.root()))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Runs `sower` with a shell's reading of `arguments`.
    pub fn run_with(&self, arguments: &str, input: impl AsRef<[u8]>) -> Ran {
        let output = Command::new(SOWER)
            .args(shlex::split(arguments).unwrap())
            .current_dir(self.root())
            .envs(self.variables())
            .env_remove("CLICOLOR_FORCE")
            .write_stdin(input.as_ref())
            .timeout(Duration::from_secs(60))
            .output()
            .unwrap();
        let text = |bytes: Vec<u8>| String::from_utf8(bytes).unwrap();
        Ran {
            status: output.status.code().unwrap(),
            out: text(output.stdout),
            errors: text(output.stderr),
        }
    }

    pub fn run(&self, arguments: &str) -> Ran {
        self.run_with(arguments, "")
    }

    /// The one game in a file, as `replay` reads it.
    #[track_caller]
    pub fn game(&self, file: &str) -> Value {
        self.run(&format!("replay {file} --json")).json()
    }
}

impl Ran {
    /// Its output, once it is known to have succeeded.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.status, 0, "{}{}", self.out, self.errors);
        self.out
    }

    #[track_caller]
    pub fn json(self) -> Value {
        serde_json::from_str(&self.ok()).unwrap()
    }

    /// Its complaint, once it is known to have refused its input.
    #[track_caller]
    pub fn refused(self) -> String {
        assert_eq!(self.status, 1, "{}{}", self.out, self.errors);
        self.errors
    }

    /// All that it printed, once it is known to have failed with `status`.
    #[track_caller]
    pub fn failed(self, status: i32) -> String {
        assert_eq!(self.status, status, "{}{}", self.out, self.errors);
        self.out + self.errors.as_str()
    }
}

pub fn sower(arguments: &str) -> Ran {
    Folder::new().run(arguments)
}

#[track_caller]
pub fn assert_has(text: &str, wanted: &str) {
    assert!(text.contains(wanted), "`{wanted}` is not in:\n{text}");
}
