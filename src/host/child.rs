//! A child process that leaves nothing running.

use std::io;
use std::process::{self, Command};

use super::interrupt;

/// Dropping it kills the program, and the process group that it leads.
pub struct Child {
    pub process: process::Child,
}

impl Child {
    pub fn spawn(mut command: Command) -> io::Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let process = command.spawn()?;
        interrupt::adopt(process.id());
        Ok(Self { process })
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        interrupt::kill_family(self.process.id());
        // Both fail only if it has gone already.
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
