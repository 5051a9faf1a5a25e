//! Moves that were not played, tried for every player in turn, with the value of each.

use crate::cli::failure::{Done, Failure};
use crate::cli::full_screen::chooser::Chooser;
use crate::cli::full_screen::preview::Preview;
use crate::game::{Error, Game};
use crate::host::task::Task;
use crate::search::{Analysis, Limits, RankedMove};

pub struct Trying {
    pub game: Game,
    pub chooser: Chooser,
    pub preview: Preview,
    /// For where it began and for each position since, every move's value once that is known.
    values: Vec<Option<Vec<RankedMove>>>,
    task: Option<Task<Result<Analysis, Error>>>,
    limits: Limits,
}

impl Trying {
    /// `values` are those that a review has already found for `game`.
    pub fn new(
        game: Game,
        values: Option<Vec<RankedMove>>,
        limits: Limits,
    ) -> Result<Self, Failure> {
        let (chooser, preview) = Default::default();
        let mut trying = Self { game, chooser, preview, values: vec![values], task: None, limits };
        trying.search()?;
        Ok(trying)
    }

    pub fn tried(&self) -> Vec<String> {
        self.game.move_names(self.game.moves_played() + 1 - self.values.len()).collect()
    }

    pub fn values(&self) -> Option<&[RankedMove]> {
        self.values.last()?.as_deref()
    }

    pub fn play(&mut self, name: &str) -> Done {
        self.game.play(name)?;
        self.values.push(None);
        self.search()
    }

    /// Takes back the last move tried, and returns it.
    pub fn take_back(&mut self) -> Result<Option<String>, Failure> {
        let Some(name) = self.tried().pop() else { return Ok(None) };
        self.game.undo();
        self.values.pop();
        self.search()?;
        Ok(Some(name))
    }

    fn search(&mut self) -> Done {
        (self.task, self.preview) = Default::default();
        if self.values().is_none() {
            let game = self.game.clone();
            self.task =
                Some(Task::start(self.limits.clone(), move |limits| game.analyze(&limits))?);
        }
        Ok(())
    }

    /// Takes in the values if they are ready. Returns false unless it was waiting for them.
    pub fn collect(&mut self) -> Result<bool, Error> {
        let Some(task) = &mut self.task else { return Ok(false) };
        if let Some(analysis) = task.poll().transpose()? {
            self.values.pop();
            self.values.push(Some(analysis.moves));
            self.task = None;
        }
        Ok(true)
    }
}
