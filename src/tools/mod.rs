//! What is run on a variant: checks, scenario tests, playtests, matches and the UCI engine.

pub mod check;
pub mod contest;
pub mod coverage;
pub mod diff;
#[cfg(test)]
mod docs;
pub mod examples;
pub mod excerpt;
pub mod explore;
pub mod features;
pub mod fit;
pub mod grade;
pub mod listing;
pub mod matches;
pub mod playtest;
pub mod puzzles;
mod random_game;
mod ratings;
pub mod relatives;
pub mod routes;
pub mod scenario;
mod series;
pub mod signs;
pub mod snapshot;
pub mod starter;
pub mod statistics;
mod step;
mod sticking;
pub mod testing;
pub mod tournament;
pub mod uci;
pub mod usage;
mod wander;
pub mod why;
