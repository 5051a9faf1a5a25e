//! Choosing and ranking moves, for any rules.

mod alpha_beta;
mod analysis;
mod budget;
mod by_tables;
mod cache;
mod computer;
mod deepening;
mod endgames;
mod evaluation;
mod limits;
mod memory;
mod minimax;
mod patterns;
mod perfect_line;
mod perft;
mod pit_worth;
mod playout;
mod rows;
mod score_free;
mod sight;
mod solve;
#[cfg(test)]
mod tests;
mod threads;
mod transposition;

pub use analysis::{Analysis, RankedMove};
pub use cache::SearchCache;
pub use computer::{Computer, Level};
pub use limits::Limits;
pub use solve::{Bounds, Progress, Solution, SolvedMove};
