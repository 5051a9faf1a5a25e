//! The time that a program is charged.

use std::time::{Duration, Instant};

/// A longer gap between two looks means that sower was suspended, which is not the program's fault.
const LONGEST_GAP: Duration = Duration::from_millis(100);

/// The time spent waiting for a program. It must be looked at often.
pub struct Stopwatch {
    waited: Duration,
    last_look: Instant,
}

impl Stopwatch {
    pub fn start() -> Self {
        Self { waited: Duration::ZERO, last_look: Instant::now() }
    }

    pub fn look(&mut self) -> Duration {
        let now = Instant::now();
        self.waited += (now - std::mem::replace(&mut self.last_look, now)).min(LONGEST_GAP);
        self.waited
    }
}
