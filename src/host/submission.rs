//! Runs a student's program in a scratch folder, within limits, and types to it line by line.

use std::ffi::OsString;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::path::{self, Path};
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use super::child::Child;
use super::stopwatch::Stopwatch;
use super::{bots, processes};
use crate::players::Protocol;
use crate::tools::grade::{End, Program, Run};

/// What a program may print after one entry.
const MOST_OUTPUT: usize = 256 << 10;
/// Only a shell can set limits between `fork` and `exec` without `unsafe`. A file may have 32,768
/// blocks of 512 bytes. A limit that the system lacks is left out.
const WITHIN_LIMITS: &str =
    r#"{ ulimit -d "$1"; ulimit -f 32768; ulimit -c 0; } 2>/dev/null; shift; exec "$@""#;
const SHORTEST_PAUSE: Duration = Duration::from_micros(20);
const LONGEST_PAUSE: Duration = Duration::from_millis(5);

/// The interpreter itself. `python3` is often a script that is slow to start, and that picks a
/// version by the current folder.
static PYTHON: LazyLock<OsString> = LazyLock::new(|| {
    let mut ask = Command::new("python3");
    let answer =
        ask.args(["-Ic", "import sys; print(sys.executable)"]).stdin(Stdio::null()).output();
    let path = answer.ok().and_then(|answer| String::from_utf8(answer.stdout).ok());
    path.as_deref().map(str::trim).filter(|it| Path::new(it).is_file()).unwrap_or("python3").into()
});

#[derive(Clone, Copy)]
pub struct Allowance {
    /// For the answer to one entry.
    pub time: Duration,
    pub memory: usize,
}

pub struct Submission<'a> {
    /// A `.py` file, or `exec:COMMAND`.
    pub name: &'a str,
    pub allowance: Allowance,
    pub is_stopped: &'a AtomicBool,
}

impl Program for Submission<'_> {
    fn name(&self) -> &str {
        self.name
    }

    fn run(&self, lines: &[String]) -> Result<Run, String> {
        let run = self.converse(&self.words()?, lines).map_err(|cause| cause.to_string())?;
        match (&run.screens[..], &run.end) {
            // The shell's statuses for a command that it cannot run.
            ([complaint], End::Exited(126 | 127)) => Err(complaint.clone()),
            _ => Ok(run),
        }
    }
}

impl Submission<'_> {
    /// The command, with its paths made whole so that they hold in the scratch folder.
    fn words(&self) -> Result<Vec<OsString>, String> {
        let (program, arguments) = match self.name.strip_prefix("exec:") {
            Some(command) => bots::words(Protocol::Exec, command)?,
            None if Path::new(self.name).is_file() => ("python3".into(), vec![self.name.into()]),
            None => return Err("there is no such file".to_owned()),
        };
        let whole = |word: String, is_path: bool| {
            let path = path::absolute(&word).ok().filter(|path| is_path && path.exists());
            path.map_or(word.into(), OsString::from)
        };
        let program = match program.as_str() {
            "python3" => PYTHON.clone(),
            _ => whole(program.clone(), program.contains('/')),
        };
        let arguments = arguments.into_iter().map(|word| {
            let is_path = word.contains(['/', '.']) || Path::new(&word).is_file();
            whole(word, is_path)
        });
        Ok([program].into_iter().chain(arguments).collect())
    }

    /// A line's text is sent before its end. Once the text is read, the program is waiting for the
    /// rest, so it has printed all that it had to say before. No guess at its speed is needed.
    fn converse(&self, words: &[OsString], lines: &[String]) -> io::Result<Run> {
        let scratch = tempfile::Builder::new().prefix("sower-grade-").tempdir()?;
        let ((unread, keyboard), (output, screen)) = (io::pipe()?, io::pipe()?);
        let mut command = Command::new("sh");
        command.args(["-c", WITHIN_LIMITS, "sh", &(self.allowance.memory >> 10).to_string()]);
        command.args(words).current_dir(&scratch).env("TMPDIR", scratch.path());
        command.envs(
            ["PYTHONUNBUFFERED", "PYTHONUTF8", "PYTHONDONTWRITEBYTECODE"].map(|it| (it, "1")),
        );
        command.stdin(unread.try_clone()?).stdout(screen.try_clone()?).stderr(screen);
        let child = Child::spawn(command)?;
        let mut talk = Talk { of: self, child, keyboard, unread, output, printed: Vec::new() };

        let mut screens = Vec::new();
        let mut end = None;
        // One more is begun, to learn whether the program would read it.
        for (index, line) in lines.iter().map(String::as_str).chain([" "]).enumerate() {
            end = if index == 0 { None } else { talk.send("\n")? };
            if end.is_none() {
                end = talk.send(line)?;
            }
            let printed = String::from_utf8_lossy(&std::mem::take(&mut talk.printed)).into_owned();
            screens.push(anstream::adapter::strip_str(&printed).to_string());
            if end.is_some() {
                break;
            }
        }
        Ok(Run { screens, end: end.unwrap_or(End::Waiting) })
    }
}

struct Talk<'a> {
    of: &'a Submission<'a>,
    child: Child,
    keyboard: PipeWriter,
    /// The program's end of `keyboard`.
    unread: PipeReader,
    output: PipeReader,
    printed: Vec<u8>,
}

impl Talk<'_> {
    /// Waits until the program has read `text`, or has come to an end.
    fn send(&mut self, text: &str) -> io::Result<Option<End>> {
        self.keyboard.write_all(text.as_bytes())?;
        let (mut stopwatch, mut pause) = (Stopwatch::start(), SHORTEST_PAUSE);
        let (time, mut queued) = (self.of.allowance.time, Duration::ZERO);
        loop {
            thread::sleep(pause);
            // Both are asked first, so that no output from before them is missed.
            let (status, is_read) = (self.child.process.try_wait()?, held(&self.unread)? == 0);
            let more = held(&self.output)?;
            (&self.output).take(more).read_to_end(&mut self.printed)?;
            pause = if more > 0 { SHORTEST_PAUSE } else { LONGEST_PAUSE.min(pause * 5 / 4) };
            if stopwatch.look() > time + queued {
                queued = processes::time_queued(self.child.process.id());
            }
            return Ok(Some(match status {
                _ if self.of.is_stopped.load(Ordering::Relaxed) => {
                    return Err(io::ErrorKind::Interrupted.into());
                }
                _ if self.printed.len() > MOST_OUTPUT => End::Flooded(MOST_OUTPUT),
                _ if is_read => return Ok(None),
                Some(status) => status.code().map_or(End::Killed(status.to_string()), End::Exited),
                None if stopwatch.look() > time + queued => End::Hung(time),
                None => continue,
            }));
        }
    }
}

/// The bytes that wait in a pipe.
#[cfg(unix)]
fn held(pipe: &PipeReader) -> io::Result<u64> {
    Ok(rustix::io::ioctl_fionread(pipe)?)
}

#[cfg(not(unix))]
fn held(_: &PipeReader) -> io::Result<u64> {
    Err(io::ErrorKind::Unsupported.into())
}
