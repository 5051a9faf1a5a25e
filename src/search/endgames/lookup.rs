//! What the tables say of a position, on the search's scale.

use std::sync::Arc;

use super::tables::Tables;
use super::worth::{Gain, OUTRIGHT, banked};
use crate::engine::{Engine, State, Storage};
use crate::search::evaluation::{Evaluation, SEED, VICTORY, Value};

/// Values to the mover.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Known {
    pub least: Value,
    pub most: Value,
    /// Between the two. Unless they settle who wins, it is no surer than any other estimate.
    pub estimate: Value,
}

impl Known {
    pub(super) fn of<S: Storage>(
        evaluation: &Evaluation<'_>,
        state: &State<S>,
        gain: Gain,
    ) -> Self {
        let banked = banked(evaluation.rules(), state, state.mover());
        let value = |gain: i8| match gain.abs() {
            OUTRIGHT => VICTORY * Value::from(gain.signum()),
            _ => evaluation.of_margin_to_report(banked + i32::from(gain)),
        };
        let (least, most) = (value(gain.least), value(gain.most));
        let estimate = match least > 0 || most < 0 || gain.likely.abs() == OUTRIGHT {
            true => value(gain.likely),
            false => SEED * (banked + i32::from(gain.likely)),
        };
        Self { least, most, estimate }
    }

    pub fn is_exact(self) -> bool {
        self.least == self.most
    }

    /// That of having the choice of two moves.
    pub fn or(self, other: Self) -> Self {
        let (least, most) = (self.least.max(other.least), self.most.max(other.most));
        Self { least, most, estimate: self.estimate.max(other.estimate) }
    }
}

/// Tables that a search may look in, the better first.
#[derive(Clone, Default)]
pub struct Lookup(Vec<Arc<Tables>>);

impl Lookup {
    pub(super) fn new(tables: impl Iterator<Item = Arc<Tables>>) -> Self {
        Self(tables.filter(|tables| tables.bytes() > 0).collect())
    }

    /// What holds of the position, provided that no earlier one can follow it.
    #[inline(always)]
    pub fn known<S: Storage>(
        &self,
        engine: &Engine<'_>,
        evaluation: &Evaluation<'_>,
        state: &State<S>,
    ) -> Option<Known> {
        let (tables, gain) = self.find(engine, state)?;
        let known = Known::of(evaluation, state, gain);
        if !tables.are_for_winning_only {
            return Some(known);
        }
        let at_least = |value: Value| {
            if value < 0 { -VICTORY } else { value.min(evaluation.of_margin_to_report(1)) }
        };
        Some(Known { least: at_least(known.least), most: -at_least(-known.most), ..known })
    }

    /// An estimate, to the mover, that is not sure enough to stand for a result.
    #[inline(always)]
    pub fn estimate<S: Storage>(&self, engine: &Engine<'_>, state: &State<S>) -> Option<Value> {
        let likely = i32::from(self.find(engine, state)?.1.likely);
        // A gain counts for a little less until it is made, so that play makes headway.
        Some(SEED * banked(engine.rules, state, state.mover()) + (SEED - 1) * likely)
    }

    #[inline(always)]
    fn find<S: Storage>(&self, engine: &Engine<'_>, state: &State<S>) -> Option<(&Tables, Gain)> {
        self.0.iter().find_map(|tables| Some((&**tables, tables.find(engine, state)?)))
    }
}
