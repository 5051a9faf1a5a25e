//! Ctrl-C: lets long work end with its results, and leaves no child process behind.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Mutex, Once};

use crate::support::sharing::locked;

static FLAG: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static IS_HEEDED: AtomicBool = AtomicBool::new(false);
static CHILDREN: Mutex<Vec<u32>> = Mutex::new(Vec::new());

/// A flag that the first Ctrl-C sets instead of ending the program. A second one still ends it.
pub fn flag() -> Arc<AtomicBool> {
    IS_HEEDED.store(true, Ordering::Relaxed);
    install();
    Arc::clone(&FLAG)
}

/// Has the child, which leads its own process group, killed if a signal ends the program.
pub fn adopt(child: u32) {
    install();
    locked(&CHILDREN).push(child);
}

/// Kills an adopted child and every process that it started.
pub fn kill_family(child: u32) {
    locked(&CHILDREN).retain(|&other| other != child);
    #[cfg(unix)]
    if let Some(group) = i32::try_from(child).ok().and_then(rustix::process::Pid::from_raw) {
        // It may have gone already.
        let _ = rustix::process::kill_process_group(group, rustix::process::Signal::KILL);
    }
}

fn install() {
    static INSTALLED: Once = Once::new();
    INSTALLED.call_once(|| {
        // Without a handler, Ctrl-C simply ends the program.
        let _ = ctrlc::set_handler(|| {
            if FLAG.swap(true, Ordering::Relaxed) || !IS_HEEDED.load(Ordering::Relaxed) {
                let children = locked(&CHILDREN).clone();
                children.into_iter().for_each(kill_family);
                std::process::exit(130);
            }
        });
    });
}
