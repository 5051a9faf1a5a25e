//! Pits that a rule names by where they lie from another.

use schemars::JsonSchema;
use serde::Deserialize;

use super::Checker;
use crate::rules::geometry::Geometry;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Target {
    /// The pit that was looked at.
    Pit,
    /// The nearest pit in its column on the other side.
    Facing,
    /// The pit behind the facing one.
    Behind,
    /// The pit after it, in the direction of sowing.
    Next,
    /// The pit before it, against the direction of sowing.
    Previous,
    /// The pit from which the lap started.
    Origin,
    /// The pit in which the latest lap ended.
    Landing,
    /// The pit of the outer row in its column, on its own side.
    Outer,
    /// Every pit in its column on the other side.
    Column,
    /// The nearest of those that has seeds.
    Nearest,
    /// No pit.
    Nothing,
}

/// Where a capture's further lap starts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum SowFrom {
    /// The pit that was looked at.
    #[default]
    Pit,
    /// The pit after it.
    Next,
    /// The pit from which the capturing lap started.
    Origin,
    /// The pit of the outer row in its column.
    Outer,
    /// The first seed falls at the end of its row from which the sowing came.
    RowStart,
    /// The first seed falls at the nearer end of its row, and the lap goes along the row.
    NearEnd,
    /// The same, at the end that the mover chooses.
    EitherEnd,
}

impl SowFrom {
    /// `None` for an end of the row.
    pub fn target(self) -> Option<Target> {
        match self {
            Self::Pit => Some(Target::Pit),
            Self::Next => Some(Target::Next),
            Self::Origin => Some(Target::Origin),
            Self::Outer => Some(Target::Outer),
            Self::RowStart | Self::NearEnd | Self::EitherEnd => None,
        }
    }
}

impl Target {
    pub fn name(self) -> &'static str {
        match self {
            Self::Pit => "pit",
            Self::Facing => "facing",
            Self::Behind => "behind",
            Self::Next => "next",
            Self::Previous => "previous",
            Self::Origin => "origin",
            Self::Landing => "landing",
            Self::Outer => "outer",
            Self::Column => "column",
            Self::Nearest => "nearest",
            Self::Nothing => "nothing",
        }
    }

    /// Refuses `key`, which names this, if the board has no such pit.
    pub fn check(self, key: &str, checker: &mut Checker<'_>, geometry: &Geometry) {
        let (has_facing, has_behind) = (geometry.has_facing_pits(), geometry.has_pits_behind());
        let (is_missing, other, what) = match self {
            Self::Facing => {
                (!has_facing, "board.players", "two players with rows that face each other")
            }
            Self::Behind => {
                (!has_behind, "board.rows", "more than two rows, for a pit to lie behind")
            }
            Self::Outer | Self::Column | Self::Nearest => {
                (!has_behind, "board.rows", "more than two rows")
            }
            Self::Pit
            | Self::Next
            | Self::Previous
            | Self::Origin
            | Self::Landing
            | Self::Nothing => return,
        };
        checker.needs(is_missing, key, other, what);
    }

    /// The same, for a key that means one pit.
    pub fn check_single(self, key: &str, checker: &mut Checker<'_>, geometry: &Geometry) {
        if matches!(self, Self::Column | Self::Nothing) {
            checker.refuse(
                key,
                format!("`{key}` needs one pit, which `{}` is not", self.name()),
                None,
            );
        }
        self.check(key, checker, geometry);
    }
}
