//! Asks a script for its own words on why it refused a move.

use super::Engine;
use super::event::Event;
use super::hooks::Hook;
use super::legal::Move;
use super::scene::{Fault, Scene};
use super::state::{MoveSoFar, State};
use super::storage::Storage;

impl Engine<'_> {
    /// The last reason that `hook`, which is `rank_move` or `allow_move`, gives for `refused`.
    pub fn scripts_reason<S: Storage>(
        &self,
        state: &State<S>,
        hook: Hook,
        refused: Move,
    ) -> Result<Option<String>, Fault> {
        let mut reasons = self.reasons(state, hook, refused)?;
        // Words that fit a legal move too are not why, as when a child's hook breaks its parent's tie.
        for legal in state.legal {
            let shared = self.reasons(state, hook, legal)?;
            reasons.retain(|reason| !shared.contains(reason));
        }
        Ok(reasons.pop())
    }

    fn reasons<S: Storage>(
        &self,
        state: &State<S>,
        hook: Hook,
        candidate: Move,
    ) -> Result<Vec<String>, Fault> {
        let Some(hooks) = self.hook::<S>(hook) else { return Ok(Vec::new()) };
        self.begin_move();
        let engine = self.in_phase(state).unwrap_or(*self);
        let (mut state, mut so_far) = (*state, MoveSoFar::of(candidate, &state.legal));
        let mut scene = Scene::new(&engine, &mut state, &mut so_far);
        (scene.reply.events, scene.reply.wants_reasons) = (Some(Vec::new()), true);
        match hook {
            Hook::RankMove => hooks.rank_move(&mut scene).map(drop),
            _ => hooks.allow_move(&mut scene).map(drop),
        }?;
        let said = |event| if let Event::Said { text } = event { Some(text) } else { None };
        Ok(scene.reply.events.into_iter().flatten().filter_map(said).collect())
    }
}
