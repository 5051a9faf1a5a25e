//! The arguments that several commands share.

use std::time::Duration;

use clap::Args;

use super::failure::Failure;
use super::output;
use super::start::{Start, Wanted};
use crate::game::{Error, Game, Variant};
use crate::host::address_space;
use crate::players::OwnLimits;
pub use crate::players::{bytes, duration, threads};
use crate::record::MoveList;
use crate::rules::overrides::Overrides;
use crate::search::Limits;
use crate::support::english::counted;

#[derive(Args)]
pub struct VariantArgs {
    /// A built-in's name, or the path of a .toml file
    pub variant: String,
    #[command(flatten)]
    pub overrides: OverrideArgs,
}

#[derive(Args)]
pub struct OverrideArgs {
    /// Choose a house rule that the variant offers
    #[arg(long = "option", value_name = "NAME=CHOICE", value_parser = assignment, help_heading = "Rules")]
    pub options: Vec<(String, String)>,
    /// Override one key of the rule file
    #[arg(long = "set", value_name = "KEY=VALUE", value_parser = assignment, help_heading = "Rules")]
    pub settings: Vec<(String, String)>,
}

impl OverrideArgs {
    pub fn overrides(&self) -> Overrides {
        let chosen = self
            .options
            .iter()
            .fold(Overrides::new(), |all, (name, choice)| all.option(name, choice));
        self.settings.iter().fold(chosen, |all, (key, value)| all.set(&format!("{key}={value}")))
    }

    pub fn load(&self, variant: &str) -> Result<Variant, Error> {
        let variant = Variant::load_with(variant, &self.overrides())?;
        output::report_warnings(&variant);
        Ok(variant)
    }
}

impl VariantArgs {
    pub fn load(&self) -> Result<Variant, Error> {
        self.overrides.load(&self.variant)
    }
}

#[derive(Args)]
#[command(mut_arg("variant", |arg| arg.help("A built-in's name, the path of a .toml file, or that of a record")))]
pub struct StartArgs {
    #[command(flatten)]
    variant: VariantArgs,
    #[command(flatten)]
    pub position: PositionArgs,
    /// Which game of the record, if it has several
    #[arg(long, value_name = "N", help_heading = "Position")]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    game: Option<u64>,
}

impl StartArgs {
    pub fn load(&self) -> Result<Start, Failure> {
        self.position.start(&self.variant.variant, &self.variant.overrides, self.game)
    }

    /// The game after `--position` and `--moves`.
    pub fn game(&self) -> Result<Game, Failure> {
        Ok(self.load()?.game(self.position.seed())?)
    }
}

#[derive(Args)]
pub struct PositionArgs {
    /// Start from this position, such as "4,4,4/4,4,4 0,0 1"
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, help_heading = "Position")]
    pub position: Option<String>,
    /// Then play these moves, such as "3 6" or "1. C e"
    #[arg(long, value_name = "MOVES", allow_hyphen_values = true, help_heading = "Position")]
    pub moves: Vec<String>,
    /// Fix every random choice
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

impl PositionArgs {
    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(|| fastrand::u64(..))
    }

    /// `name` is a variant's, or a record's in which `number` picks a game.
    pub fn start(
        &self,
        name: &str,
        rules: &OverrideArgs,
        number: Option<u64>,
    ) -> Result<Start, Failure> {
        let (position, moves) = (self.position.clone(), MoveList::typed(&self.moves));
        Start::load(Wanted { name, overrides: rules.overrides(), position, moves, number })
    }
}

#[derive(Args, Default)]
#[command(next_help_heading = "Search")]
pub struct SearchArgs {
    /// Limit each search to this time, such as 500ms or 5s [default: 3s, with no other limit]
    #[arg(long, value_parser = duration)]
    pub time: Option<Duration>,
    /// Limit each search to this many moves ahead
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub depth: Option<u32>,
    /// Limit each search to this many positions
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub nodes: Option<u64>,
    #[command(flatten)]
    pub resources: ResourceArgs,
}

#[derive(Args, Default)]
#[command(next_help_heading = "Search")]
pub struct ResourceArgs {
    /// The threads that may be used
    #[arg(long, value_name = "N", value_parser = threads)]
    pub threads: Option<usize>,
    /// The memory that search may use, such as 512MB [default: 256MB]
    #[arg(long, value_name = "SIZE", value_parser = bytes)]
    pub memory: Option<usize>,
}

impl SearchArgs {
    pub fn own_limits(&self) -> OwnLimits {
        OwnLimits { time: self.time, depth: self.depth, nodes: self.nodes, start: None }
    }

    pub fn limits(&self) -> Limits {
        self.own_limits().over(&self.resources.limits())
    }
}

impl ResourceArgs {
    pub fn threads_or_all_cores(&self) -> usize {
        self.threads.unwrap_or_else(cores)
    }

    pub fn limits(&self) -> Limits {
        let room = address_space::cap().map_or(usize::MAX, |cap| cap / 2);
        let limits = self
            .memory
            .map(|bytes| bytes.min(room))
            .into_iter()
            .fold(Limits::new(), Limits::memory);
        self.threads.into_iter().fold(limits, Limits::threads)
    }
}

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Says that `flag` gives the wrong number of seats or names.
pub fn miscount(variant: &Variant, flag: &str, given: usize) -> String {
    let players = counted(variant.players(), "player");
    format!("{} has {players}, but `{flag}` gives {given}", variant.name())
}

pub fn assignment(text: &str) -> Result<(String, String), String> {
    let (name, value) = text.split_once('=').ok_or("write a name, `=` and a value")?;
    Ok((name.trim().to_owned(), value.trim().to_owned()))
}
