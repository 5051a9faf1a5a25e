//! What an author runs on a rule file.

pub mod check;
#[cfg(test)]
mod docs;
pub mod duel;
pub mod playtest;
mod random_game;
pub mod scenario;
pub mod snapshot;
pub mod starter;
pub mod statistics;
pub mod uci;
pub mod usage;
