//! How a person has fared with a puzzle, in every front end.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Attempt {
    #[default]
    Untried,
    Missed,
    Solved,
    SolvedAfterAMiss,
    GivenAway,
}

/// What a person does with a puzzle.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Try {
    Right,
    Wrong,
    SeesTheAnswer,
}

impl Attempt {
    /// Once the answer is known, nothing more counts.
    pub fn after(self, tried: Try) -> Self {
        match (self, tried) {
            (Self::Untried, Try::Right) => Self::Solved,
            (Self::Missed, Try::Right) => Self::SolvedAfterAMiss,
            (Self::Untried | Self::Missed, Try::Wrong) => Self::Missed,
            (Self::Untried | Self::Missed, Try::SeesTheAnswer) => Self::GivenAway,
            (settled, _) => settled,
        }
    }
}
