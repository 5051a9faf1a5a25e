//! A review that runs while the game is being looked at.

use std::sync::mpsc::{self, Receiver};

use crate::cli::failure::Failure;
use crate::game::Error;
use crate::host::task::Task;
use crate::record::Record;
use crate::review::{self, ReviewedMove};
use crate::search::Limits;

pub struct Reviewing {
    /// `None` once it is done.
    task: Option<Task<Result<(), Error>>>,
    findings: Receiver<ReviewedMove>,
    /// From the first, as far as it has got.
    pub moves: Vec<ReviewedMove>,
}

impl Reviewing {
    pub fn start(record: &Record, limits: Limits) -> Result<Self, Failure> {
        let (game, names) = (record.game.clone(), record.names.clone());
        let (sender, findings) = mpsc::channel();
        let task = Task::start(limits, move |limits| {
            review::examine(&game, &names, &limits, |reviewed| drop(sender.send(reviewed)))
        })?;
        Ok(Self { task: Some(task), findings, moves: Vec::new() })
    }

    pub fn is_done(&self) -> bool {
        self.task.is_none()
    }

    /// Takes in what has been found, and tells whether there was anything.
    pub fn collect(&mut self) -> Result<bool, Error> {
        if self.task.as_mut().and_then(Task::poll).transpose()?.is_some() {
            self.task = None;
        }
        let known = self.moves.len();
        self.moves.extend(self.findings.try_iter());
        Ok(self.moves.len() > known)
    }
}
