//! Helpers that hold no rule of any game.

#[cfg(test)]
pub mod cores;
pub mod csv;
pub mod english;
pub mod listed;
pub mod platform;
pub mod printable;
pub mod sharing;
pub mod spelling;
pub mod text_file;
pub mod work;
