//! The operating system's side: with `cli`, the only code that may touch it.

mod library;
mod system;

#[cfg(feature = "cli")]
pub mod bots;
#[cfg(feature = "cli")]
mod child;
#[cfg(feature = "cli")]
pub mod files;
#[cfg(feature = "cli")]
pub mod game_log;
#[cfg(feature = "cli")]
pub mod interrupt;
#[cfg(feature = "cli")]
pub mod line_input;
#[cfg(feature = "cli")]
pub mod new_tests;
#[cfg(feature = "cli")]
pub mod processes;
#[cfg(feature = "cli")]
pub mod records;
#[cfg(feature = "cli")]
pub mod save_file;
#[cfg(feature = "cli")]
pub mod saves;
#[cfg(feature = "cli")]
pub mod session;
#[cfg(feature = "cli")]
pub mod shell;
#[cfg(feature = "cli")]
pub mod studio;
#[cfg(feature = "cli")]
pub mod submission;
#[cfg(feature = "cli")]
pub mod task;
#[cfg(feature = "cli")]
pub mod uci;

pub use system::System;
#[cfg(feature = "cli")]
pub use system::search_thread;
