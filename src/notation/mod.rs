//! Moves and positions as text, and positions as numbers.

pub mod aalina;
pub mod bao;
mod course_fields;
mod items;
pub mod moves;
pub mod observation;
pub mod playstrategy;
pub mod position;
pub mod position_fields;
mod round_fields;
mod script_fields;
