//! The requests that are being worked on, so that the page can stop one by the name it gave.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard};

use super::guards::Refusal;
use crate::support::sharing::locked;

const MOST_RUNNING: usize = 64;
const LONGEST_NAME: usize = 64;

#[derive(Default)]
pub struct Jobs(Mutex<Lists>);

#[derive(Default)]
struct Lists {
    running: Vec<(Option<String>, Arc<AtomicBool>)>,
    /// The latest names to be cancelled, since that request can overtake the one that it is about.
    cancelled: VecDeque<String>,
}

/// It counts as running until this is dropped.
pub struct Job<'a> {
    jobs: &'a Jobs,
    pub stop: Arc<AtomicBool>,
}

impl Jobs {
    pub fn start(&self, name: Option<&str>) -> Result<Job<'_>, Refusal> {
        let mut lists = self.lock();
        if lists.running.len() >= MOST_RUNNING {
            return Err(Refusal::new(503, "the studio has too much to do; try again"));
        }
        let is_cancelled = lists.cancelled.iter().any(|other| Some(other.as_str()) == name);
        let stop = Arc::new(AtomicBool::new(is_cancelled));
        lists.running.push((name.map(str::to_owned), Arc::clone(&stop)));
        Ok(Job { jobs: self, stop })
    }

    /// Says whether it was running.
    pub fn cancel(&self, name: &str) -> bool {
        let mut lists = self.lock();
        if lists.cancelled.len() >= MOST_RUNNING {
            lists.cancelled.pop_front();
        }
        lists.cancelled.push_back(name.chars().take(LONGEST_NAME).collect());
        let named = lists.running.iter().find(|(other, _)| other.as_deref() == Some(name));
        named.inspect(|(_, stop)| stop.store(true, Relaxed)).is_some()
    }

    fn lock(&self) -> MutexGuard<'_, Lists> {
        locked(&self.0)
    }
}

impl Drop for Job<'_> {
    fn drop(&mut self) {
        self.jobs.lock().running.retain(|(_, stop)| !Arc::ptr_eq(stop, &self.stop));
    }
}
