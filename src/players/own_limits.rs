//! The limits that one player carries, as in `hard:time=50ms:nodes=900`.

use std::fmt;
use std::num::NonZero;
use std::time::Duration;

use crate::search::Limits;
use crate::support::{english, printable};

/// Any of `time`, `depth` and `nodes` takes the place of all three of the limits that players share.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct OwnLimits {
    pub time: Option<Duration>,
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    /// A bot's time to start.
    pub start: Option<Duration>,
}

impl OwnLimits {
    pub const NONE: Self = Self { time: None, depth: None, nodes: None, start: None };
    pub const OF_A_SEARCH: &[&str] = &["time", "depth", "nodes"];

    /// These and one more, such as `depth=2`, whose name must be one of `names`.
    pub fn with(mut self, limit: &str, names: &[&str]) -> Result<Self, String> {
        let quoted = printable::excerpt(limit);
        let split = limit.split_once('=').map(|(name, value)| (name.trim(), value.trim()));
        let Some((name, value)) = split.filter(|(name, _)| names.contains(name)) else {
            let names = english::alternatives(names);
            return Err(format!("`{quoted}` is not a limit like time=5s that sets {names}"));
        };
        let bad_time = |cause: String| format!("`{quoted}`: {cause}");
        let bad_count = |_| format!("`{quoted}`: write a whole number from 1");
        let was_set = match name {
            "time" => self.time.replace(duration(value).map_err(bad_time)?).is_some(),
            "start" => self.start.replace(duration(value).map_err(bad_time)?).is_some(),
            "depth" => {
                self.depth.replace(value.parse().map(NonZero::get).map_err(bad_count)?).is_some()
            }
            _ => self.nodes.replace(value.parse().map(NonZero::get).map_err(bad_count)?).is_some(),
        };
        if was_set { Err(format!("`{name}` is given twice")) } else { Ok(self) }
    }

    /// Reads the limits with which `text` begins, and returns what follows them.
    pub(super) fn leading<'a>(
        mut text: &'a str,
        names: &[&str],
    ) -> Result<(Self, &'a str), String> {
        let mut limits = Self::NONE;
        while Self::begins(text) {
            let (limit, rest) = text.split_once([':', ',']).unwrap_or((text, ""));
            (limits, text) = (limits.with(limit, names)?, rest);
        }
        Ok((limits, text))
    }

    /// Whether `text` begins with a word and `=`, as no player or program does.
    pub fn begins(text: &str) -> bool {
        let name = text.split_once('=').map_or("", |(name, _)| name.trim_start());
        !name.is_empty() && name.chars().all(|letter| letter.is_ascii_lowercase())
    }

    /// What its player is held to, where the others are held to `shared`.
    pub fn over(self, shared: &Limits) -> Limits {
        shared.clone().replaced(self.time, self.depth, self.nodes)
    }

    /// Each limit as [`Self::with`] reads it.
    pub fn words(self) -> Vec<String> {
        let written = |time| humantime::format_duration(time).to_string().replace(' ', "");
        let words = [
            self.time.map(|time| format!("time={}", written(time))),
            self.depth.map(|depth| format!("depth={depth}")),
            self.nodes.map(|nodes| format!("nodes={nodes}")),
            self.start.map(|time| format!("start={}", written(time))),
        ];
        words.into_iter().flatten().collect()
    }
}

/// As they follow a player's name.
impl fmt::Display for OwnLimits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.words().iter().try_for_each(|word| write!(f, ":{word}"))
    }
}

/// A time such as `500ms`, or a number of seconds.
pub fn duration(text: &str) -> Result<Duration, String> {
    const YEAR: Duration = Duration::from_secs(365 * 24 * 3600);
    let time = match text.parse::<f64>() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => humantime::parse_duration(text).ok(),
    };
    time.filter(|time| !time.is_zero() && *time <= YEAR)
        .ok_or_else(|| "write a time such as 500ms, 5s or 2m".to_owned())
}

pub fn threads(text: &str) -> Result<usize, String> {
    const MOST: usize = 1024;
    let threads = text.parse().ok().filter(|threads| (1..=MOST).contains(threads));
    threads.ok_or_else(|| format!("write a whole number from 1 to {MOST}"))
}

/// A size such as `64MB`, or a number of megabytes.
pub fn bytes(text: &str) -> Result<usize, String> {
    let text = text.to_lowercase();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let shift = match unit.trim_end_matches('b').trim_end_matches('i') {
        "k" => Some(10),
        "m" => Some(20),
        "g" => Some(30),
        _ => unit.is_empty().then_some(20),
    };
    let size = number
        .trim()
        .parse::<f64>()
        .ok()
        .zip(shift)
        .map(|(number, shift)| number * f64::from(1 << shift));
    size.filter(|size| *size >= 1024.0)
        .map(|size| size as usize)
        .ok_or_else(|| "write a size such as 64MB or 1GB".to_owned())
}
