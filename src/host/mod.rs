//! The operating system's side: with `cli`, the only code that may touch it.

mod library;
mod system;

#[cfg(feature = "cli")]
pub(crate) mod address_space;
#[cfg(feature = "cli")]
pub(crate) mod bots;
#[cfg(feature = "cli")]
mod child;
#[cfg(feature = "cli")]
pub mod files;
#[cfg(feature = "cli")]
pub(crate) mod game_log;
#[cfg(feature = "cli")]
pub(crate) mod interrupt;
#[cfg(feature = "cli")]
pub(crate) mod line_input;
#[cfg(feature = "cli")]
pub(crate) mod new_tests;
#[cfg(feature = "cli")]
pub(crate) mod processes;
#[cfg(feature = "cli")]
pub mod records;
#[cfg(feature = "cli")]
pub(crate) mod save_file;
#[cfg(feature = "cli")]
pub(crate) mod saves;
#[cfg(feature = "cli")]
pub(crate) mod session;
#[cfg(feature = "cli")]
pub(crate) mod shell;
#[cfg(feature = "cli")]
mod stopwatch;
#[cfg(feature = "cli")]
pub(crate) mod studio;
#[cfg(feature = "cli")]
pub(crate) mod submission;
#[cfg(feature = "cli")]
pub(crate) mod task;
#[cfg(feature = "cli")]
pub(crate) mod uci;

pub use system::System;
#[cfg(feature = "cli")]
pub use system::search_thread;
