//! A child process that speaks in lines, and cannot hold sower up.

use std::io::{self, BufReader, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use crate::host::child::Child;
use crate::host::line_input;
use crate::host::stopwatch::Stopwatch;
use crate::search::Limits;

const LONGEST_LINE: u64 = 1 << 16;
const POLL: Duration = Duration::from_millis(20);
const TIME_TO_EXIT: Duration = Duration::from_millis(100);

pub struct Process {
    /// How long it gets to end by itself once its input is closed.
    pub time_to_exit: Duration,
    child: Child,
    to_child: Option<Sender<String>>,
    from_child: Receiver<String>,
}

impl Process {
    pub fn start(program: &str, arguments: &[String]) -> io::Result<Self> {
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = Child::spawn(command)?;

        // Each pipe has a thread, since either can block for as long as the program likes.
        let (to_child, outgoing) = mpsc::channel::<String>();
        if let Some(mut input) = child.process.stdin.take() {
            thread::spawn(move || {
                outgoing.iter().try_for_each(|line| input.write_all(line.as_bytes()))
            });
        }
        let (incoming, from_child) = mpsc::sync_channel(64);
        if let Some(mut output) = child.process.stdout.take().map(BufReader::new) {
            thread::spawn(move || {
                while let Ok(Some(line)) = line_input::read(&mut output, LONGEST_LINE)
                    && incoming.send(line).is_ok()
                {}
            });
        }
        Ok(Self { time_to_exit: TIME_TO_EXIT, child, to_child: Some(to_child), from_child })
    }

    /// A program that has stopped reading is found out when it does not answer.
    pub fn send(&self, line: &str) {
        if let Some(to_child) = &self.to_child {
            let _ = to_child.send(format!("{line}\n"));
        }
    }

    /// The next line that is `wanted`, or why none came within `patience`.
    pub fn receive(
        &mut self,
        patience: Duration,
        limits: &Limits,
        wanted: impl Fn(&str) -> bool,
    ) -> Result<String, String> {
        let mut stopwatch = Stopwatch::start();
        while stopwatch.look() < patience && !limits.is_stopped() {
            match self.from_child.recv_timeout(POLL) {
                Ok(line) if wanted(&line) => return Ok(line),
                Ok(_) | Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    let status = self
                        .wait_briefly()
                        .map(|status| format!(" ({status})"))
                        .unwrap_or_default();
                    return Err(format!("it exited without answering{status}"));
                }
            }
        }
        Err(format!(
            "it timed out, with no answer in {:.1} s (a bot must end each line and flush its output)",
            patience.as_secs_f64()
        ))
    }

    fn wait_briefly(&mut self) -> Option<std::process::ExitStatus> {
        let started = Instant::now();
        loop {
            match self.child.process.try_wait() {
                Ok(None) if started.elapsed() < self.time_to_exit => {
                    thread::sleep(Duration::from_millis(1))
                }
                status => return status.ok().flatten(),
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.to_child = None;
        self.wait_briefly();
    }
}
