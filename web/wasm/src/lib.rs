//! `page::answer` for `web/src/engine/worker.js`. Text goes both ways through one buffer.
//!
//! Nothing here follows a pointer. `unsafe` only marks the names that cross to JavaScript.

#![cfg(target_arch = "wasm32")]

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use sower::support::platform::Platform;
use sower::support::text_file::ReadError;

#[link(wasm_import_module = "worker")]
unsafe extern "C" {
    safe fn milliseconds() -> f64;
    safe fn print(text: *const u8, length: usize);
}

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// A clock and one thread.
#[derive(Debug)]
struct Worker;

impl Platform for Worker {
    fn read(&self, _: &Path, _: u64) -> Result<Vec<u8>, ReadError> {
        Err(ReadError::Missing)
    }

    fn identity(&self, _: &Path) -> Option<PathBuf> {
        None
    }

    fn now(&self) -> Duration {
        Duration::from_secs_f64(milliseconds() / 1000.0)
    }

    fn in_parallel(&self, _: usize, work: &(dyn Fn(usize) + Sync)) {
        work(0);
    }

    fn print(&self, line: &str) {
        print(line.as_ptr(), line.len());
    }
}

/// Makes the buffer `length` bytes long, and says where it is.
#[unsafe(no_mangle)]
extern "C" fn buffer(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(length, 0);
        buffer.as_mut_ptr()
    })
}

/// Replaces the request in the buffer with its answer, and returns that one's length.
#[unsafe(no_mangle)]
extern "C" fn answer() -> usize {
    std::panic::set_hook(Box::new(|panic| Worker.print(&panic.to_string())));
    let request = BUFFER.take();
    // A worker is stopped by ending it, so the flag is never set.
    let answer = sower::page::answer(&String::from_utf8_lossy(&request), &Worker, Arc::default());
    let length = answer.len();
    BUFFER.set(answer.into_bytes());
    length
}
