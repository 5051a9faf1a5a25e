//! A progress bar on standard error, for work that turns out to be long.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

const REDRAW: Duration = Duration::from_millis(250);

/// Runs `work`, and meanwhile has `update` keep a bar current. It shows only on a terminal.
pub fn while_running<T>(update: impl Fn(&ProgressBar) + Send, work: impl FnOnce() -> T) -> T {
    let (running, finished) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let style = ProgressStyle::with_template("[{bar:24}] {elapsed} {wide_msg}");
            let bar = ProgressBar::new(0).with_style(
                style.unwrap_or_else(|_| ProgressStyle::default_bar()).progress_chars("#> "),
            );
            while finished.recv_timeout(REDRAW) == Err(RecvTimeoutError::Timeout) {
                update(&bar);
            }
            bar.finish_and_clear();
        });
        let result = work();
        drop(running);
        result
    })
}
