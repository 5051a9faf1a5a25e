//! The review, a move at a time, so that the page can draw its graph as it goes.

use serde_json::{Value, json};

use super::given_game::Sitting;
use super::{Context, Failure};
use crate::review::{self, Loss, ReviewedMove};
use crate::session::Session;

/// What the move of this `name` would be worth at the end of the game, beside the others.
pub fn of(session: &Session, name: &str, context: &Context) -> Result<Value, Failure> {
    // The session's limits are its players', and may be too low to judge them by.
    let limits = review::limits(context.limits());
    let reviewed = ReviewedMove::of(session.game(), name, &session.record().names, &limits)?;
    let mut object = reviewed.to_json();
    object["mover"] = reviewed.mover.index().into();
    if let Some(lapse) = &reviewed.lapse {
        object["lapse"]["loss"] = lapse.loss.into();
    }
    Ok(object)
}

/// The moves to list, and the one to open on. `losses` has each move's `loss`, if it was a lapse.
pub fn turning_points(Sitting { session, reports, .. }: &Sitting, losses: &[Option<i32>]) -> Value {
    let moves = reports.iter().zip(losses).enumerate();
    let losses: Vec<Loss> = moves
        .filter_map(|(index, (report, &size))| {
            Some(Loss { index, mover: report.mover, size: size? })
        })
        .collect();
    let persons: Vec<_> =
        session.game().rules().seats().filter(|&it| session.is_human(it)).collect();
    json!({"worst": review::worst(&losses), "opening": review::opening(&losses, &persons)})
}
