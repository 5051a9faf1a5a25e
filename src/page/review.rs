//! The review, a move at a time, so that the page can draw its graph as it goes.

use serde_json::Value;

use super::Failure;
use crate::review::{self, ReviewedMove};
use crate::session::Session;

/// What the move of this `name` would be worth at the end of the game, beside the others.
pub fn of(session: &Session, name: &str) -> Result<Value, Failure> {
    let limits = review::limits(session.limits().clone());
    let reviewed = ReviewedMove::of(session.game(), name, &session.record().names, &limits)?;
    let mut object = reviewed.to_json();
    object["mover"] = reviewed.mover.index().into();
    if let Some(lapse) = &reviewed.lapse {
        object["lapse"]["loss"] = lapse.loss.into();
    }
    Ok(object)
}
