//! Why a request has no answer, as the page is told it.

use serde::Serialize;
use serde_json::Value;

use crate::game::Error;
use crate::rules::problem::{Problem, Problems};
use crate::support::printable;

#[derive(Debug, Serialize)]
pub struct Failure {
    message: String,
    /// Each with its place, where rules or a script are at fault.
    problems: Vec<Value>,
}

impl Failure {
    pub fn new(message: impl ToString) -> Self {
        let message = printable::shortened(&printable::line(&message.to_string()), 600);
        Self { message, problems: Vec::new() }
    }

    /// Says first where it happened.
    pub fn at(self, place: &str) -> Self {
        Self { message: format!("{place}: {}", self.message), ..self }
    }
}

impl From<Problems> for Failure {
    fn from(problems: Problems) -> Self {
        let message = problems.iter().next().map(Problem::message).unwrap_or_default().to_owned();
        Self { message, problems: problems.iter().map(Problem::to_json).collect() }
    }
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Problems::from(problem).into()
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Rules(problems) => problems.into(),
            Error::Script(problem) => (*problem).into(),
            other => Self::new(other),
        }
    }
}
