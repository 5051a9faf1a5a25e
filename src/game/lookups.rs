//! What a variant works out on first use, so that a command that plays a few moves starts at once.

use std::sync::OnceLock;

use super::Variant;
use super::actions::Actions;
use super::ready_names::ReadyNames;
use crate::engine::{Engine, LapTable};
use crate::notation::observation::ObservationLayout;

#[derive(Default)]
pub struct Lookups {
    laps: OnceLock<LapTable>,
    ready_names: OnceLock<ReadyNames>,
    actions: OnceLock<Actions>,
    observation_layout: OnceLock<ObservationLayout>,
}

impl Variant {
    /// A muted engine for playing a great many moves.
    pub(crate) fn fast_engine(&self) -> Engine<'_> {
        self.muted_engine().with_laps(self.laps())
    }

    pub(super) fn laps(&self) -> &LapTable {
        self.lookups.laps.get_or_init(|| LapTable::new(self.rules(), self.engine().shortcuts))
    }

    pub(super) fn ready_names(&self) -> &ReadyNames {
        self.lookups.ready_names.get_or_init(|| ReadyNames::new(self.rules()))
    }

    pub(super) fn actions(&self) -> &Actions {
        self.lookups.actions.get_or_init(|| Actions::new(&self.engine()))
    }

    pub(super) fn observation_layout(&self) -> &ObservationLayout {
        self.lookups.observation_layout.get_or_init(|| ObservationLayout::new(&self.engine()))
    }
}
