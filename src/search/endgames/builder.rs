//! Makes a table after those that it leads to, in as many sittings as it takes.

use std::sync::Arc;

use super::crew::{Crew, Stop};
use super::group::{Group, Wait};
use super::tables::Tables;
use crate::engine::{Engine, History, State, Storage};

pub struct Builder<S: Storage> {
    pub tables: Arc<Tables>,
    /// Each waits for the next.
    unfinished: Vec<Group<S>>,
}

impl<S: Storage> Builder<S> {
    pub fn new(tables: Arc<Tables>) -> Self {
        Self { tables, unfinished: Vec::new() }
    }

    pub fn bytes(&self) -> usize {
        self.tables.bytes() + self.unfinished.iter().map(Group::bytes).sum::<usize>()
    }

    /// The seeds unscored in the position that it was last asked for, unless that is done.
    pub fn goal(&self) -> Option<u32> {
        self.unfinished.first().map(|group| group.unscored)
    }

    pub fn give_up(&mut self) {
        self.unfinished.clear();
    }

    /// Sets out to make the position's table or, with its `history`, a group for it alone.
    pub fn begin(
        &mut self,
        engine: &Engine<'_>,
        state: &State<S>,
        history: Option<History>,
        memory: usize,
    ) -> Result<(), Stop> {
        let room = memory.saturating_sub(self.bytes());
        let mut group = Group::new(engine, state.unscored(engine.rules), history);
        group.add(engine, state, room)?;
        self.unfinished.push(group);
        Ok(())
    }

    /// Finishes what was begun, and returns it if it had a history.
    pub fn finish(
        &mut self,
        engine: &Engine<'_>,
        crew: &Crew<'_, '_>,
        memory: usize,
    ) -> Result<Option<Group<S>>, Stop> {
        while let taken = self.bytes()
            && let Some(group) = self.unfinished.last_mut()
        {
            let room = memory.saturating_sub(taken - group.bytes());
            match group.settle(engine, &self.tables, crew, room) {
                Err(Wait::Stopped(stop)) => return Err(stop),
                Err(Wait::For(state)) if state.unscored(engine.rules) == group.unscored => {
                    group.add(engine, &state, room)?
                }
                Err(Wait::For(state)) => self.begin(engine, &state, None, memory)?,
                Ok(()) if group.history.is_some() => return Ok(self.unfinished.pop()),
                Ok(()) => {
                    for (key, gains) in group.take_tables(crew)? {
                        Arc::make_mut(&mut self.tables).insert(key, group.unscored, gains);
                    }
                    self.unfinished.pop();
                }
            }
        }
        Ok(None)
    }
}
