//! Tests through the library's public interface and the binary. One program, to link only once.

mod added_hooks;
mod boards;
mod conditions;
mod edge_cases;
mod idle_keys;
mod layers;
mod minimax;
mod mistakes;
mod notation;
mod page;
mod perft;
mod phases;
mod rounds;
mod rules;
mod sandbox;
mod script_values;
mod scripted_rules;
mod scripts;
mod shortcuts;
mod solve;

#[cfg(feature = "cli")]
mod authoring;
#[cfg(all(unix, feature = "cli"))]
mod bots;
#[cfg(feature = "cli")]
mod catalogue;
#[cfg(feature = "cli")]
mod commands;
#[cfg(feature = "cli")]
#[path = "../../src/support/cores.rs"]
mod cores;
#[cfg(feature = "cli")]
mod examples;
#[cfg(feature = "cli")]
mod folder;
#[cfg(all(unix, feature = "cli"))]
mod full_screen;
#[cfg(all(unix, feature = "cli"))]
mod grading;
#[cfg(feature = "cli")]
mod line_mode;
#[cfg(all(target_os = "linux", feature = "cli"))]
mod memory;
#[cfg(feature = "cli")]
mod move_lists;
#[cfg(feature = "cli")]
mod parts;
#[cfg(feature = "cli")]
mod playtest;
#[cfg(feature = "cli")]
mod puzzles;
#[cfg(feature = "cli")]
mod records;
#[cfg(feature = "cli")]
mod saved_games;
#[cfg(feature = "cli")]
mod studio;
#[cfg(feature = "cli")]
mod studio_author;
#[cfg(feature = "cli")]
mod svg;
#[cfg(all(unix, feature = "cli"))]
mod tournaments;
#[cfg(feature = "cli")]
mod uci;
#[cfg(all(unix, feature = "cli"))]
mod writing_files;
