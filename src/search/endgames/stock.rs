//! Tables for the endgames that lie ahead, which hold whatever the scores and so serve every game.

use std::sync::{Arc, Mutex};

use super::builder::Builder;
use super::crew::{Crew, Stop};
use super::group::bytes_for;
use super::tables::{Index, Tables};
use crate::engine::{Engine, Stage, State, Storage, Unobserved};
use crate::game::Variant;
use crate::search::score_free::ScoreFree;
use crate::support::sharing::locked;

/// The random games that show which tables are wanted, and the most moves in each.
const SAMPLES: usize = 8;
const LONGEST_SAMPLE: usize = 300;

pub struct Stock<S: Storage> {
    rules: ScoreFree,
    /// One search at a time adds to it, and no other waits.
    workshop: Mutex<Workshop<S>>,
    /// The finished tables, and the memory that the workshop takes with them.
    finished: Mutex<(Arc<Tables>, usize)>,
}

struct Workshop<S: Storage> {
    builder: Builder<S>,
    /// A table of so many seeds did not fit in so much memory.
    too_large: (u32, usize),
}

impl<S: Storage> Stock<S> {
    /// `None` if the scores have a say in play.
    pub fn new(variant: &Variant) -> Option<Self> {
        let rules = ScoreFree::of(variant)?;
        let index = Index::new::<S>(&rules.engine(variant), true);
        let tables = Arc::new(Tables::new(index, matches!(rules, ScoreFree::WithoutMajority(_))));
        let builder = Builder::new(Arc::clone(&tables));
        let workshop = Mutex::new(Workshop { builder, too_large: (u32::MAX, 0) });
        Some(Self { rules, workshop, finished: Mutex::new((tables, 0)) })
    }

    /// The one that all searches of the variant share.
    pub fn of(variant: &Variant) -> Option<Arc<Self>> {
        Option::clone(&variant.kept(|| Self::new(variant).map(Arc::new)))
    }

    pub fn tables(&self) -> Arc<Tables> {
        Arc::clone(&locked(&self.finished).0)
    }

    pub fn bytes(&self) -> usize {
        locked(&self.finished).1
    }

    /// The most seeds for which a table could be made in `memory`.
    pub fn reach(&self, pits: usize, memory: usize) -> u32 {
        let numbering = &self.tables().index.numbering;
        let fits =
            |&seeds: &u32| numbering.boards(pits, seeds).is_some_and(|it| bytes_for(it) <= memory);
        (1..u8::MAX.into()).take_while(fits).last().unwrap_or(0)
    }

    /// Adds the tables that games from `root` come to, the smallest first, until no more fit.
    pub fn extend(
        &self,
        variant: &Variant,
        root: &State<S>,
        crew: &Crew<'_, '_>,
        memory: usize,
    ) -> Result<(), Stop> {
        let Ok(mut workshop) = self.workshop.try_lock() else { return Ok(()) };
        let engine = self.rules.engine(variant);
        let extended = workshop.extend(&engine, root, crew, memory);
        *locked(&self.finished) = (Arc::clone(&workshop.builder.tables), workshop.builder.bytes());
        extended
    }
}

impl<S: Storage> Workshop<S> {
    fn extend(
        &mut self,
        engine: &Engine<'_>,
        root: &State<S>,
        crew: &Crew<'_, '_>,
        memory: usize,
    ) -> Result<(), Stop> {
        loop {
            let seeds = self.builder.goal();
            match self.builder.finish(engine, crew, memory) {
                Err(Stop::OutOfMemory) => self.give_up(seeds.unwrap_or(0), memory),
                finished => drop(finished?),
            }
            let Some(state) = self.wanted(engine, root, crew, memory)? else { return Ok(()) };
            if self.builder.begin(engine, &state, None, memory).is_err() {
                self.give_up(state.unscored(engine.rules), memory);
            }
        }
    }

    fn give_up(&mut self, seeds: u32, memory: usize) {
        self.builder.give_up();
        self.too_large = (seeds, memory);
    }

    /// Of the positions in some random games that have no table, the one with the fewest seeds.
    fn wanted(
        &self,
        engine: &Engine<'_>,
        root: &State<S>,
        crew: &Crew<'_, '_>,
        memory: usize,
    ) -> Result<Option<State<S>>, Stop> {
        let mut random = fastrand::Rng::with_seed(engine.fingerprint(root, true));
        let mut below = if memory > self.too_large.1 { u32::MAX } else { self.too_large.0 };
        let mut wanted = None;
        for _ in 0..SAMPLES {
            let mut state = *root;
            for _ in 0..LONGEST_SAMPLE {
                crew.spend(1)?;
                let Some(chosen) = state.legal.random(&mut random) else { break };
                if engine.make(&mut state, chosen, &mut Unobserved).is_err() {
                    break;
                }
                let seeds = state.unscored(engine.rules);
                if state.stage == Stage::Choosing
                    && seeds < below
                    && self.builder.tables.find(engine, &state).is_none()
                {
                    (wanted, below) = (Some(state), seeds);
                }
            }
        }
        Ok(wanted)
    }
}
