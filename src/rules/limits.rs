//! The bounds that keep a stranger's rule file from exhausting time or memory.

pub const NESTING: usize = 32;
pub const TABLES: usize = 50_000;
pub const EXTENDS_DEPTH: usize = 16;
pub const PARTS: usize = 32;
pub const SCRIPTS: usize = 32;
pub const PITS: usize = 256;
pub const SEEDS: u32 = 60_000;
pub const PLAYERS: usize = 8;
pub const ROWS: usize = 8;
pub const DEFAULT_LAPS: u16 = 1_000;
pub const LAPS: u16 = 10_000;
pub const QUESTIONS: u16 = 1_000;
pub const MOVES_A_ROUND: u32 = 10_000;
pub const ROUNDS: u16 = 60_000;
pub const CAPTURES: usize = 64;
pub const PHASES: usize = 16;
pub const CONDITION_KEYS: usize = 64;
pub const MOVE_RULES: usize = 64;
pub const MEMORY: usize = 64;
/// The numbers of memory that every position has room for.
pub const MEMORY_SLOTS: usize = 8;
pub const WORDS: usize = 16;
pub const NAME_BYTES: usize = 64;
pub const OPTION_CHOICES: usize = 256;
pub const PROBLEMS_REPORTED: usize = 50;
