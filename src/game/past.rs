//! A game's moves, from which any of its positions can be had again.
//!
//! A position is over a kilobyte, so only the latest are kept, and one in every [`SPAN`] before.
//! In a game of one round that fits in [`Small`], which takes a tenth of that, all are kept so.

use super::{Error, failed};
use crate::engine::{
    EndReason, Engine, History, Move, Observer, Position, Small, State, Storage,
    USES_EVERY_STORAGE, Unobserved,
};
use crate::rules::{PitSet, Player};

const SPAN: usize = 128;

/// A move, with what it takes to name it and to make it again.
#[derive(Clone, Copy, Debug)]
pub struct Played {
    pub chosen: Move,
    pub is_two_way: bool,
    pub mover: Player,
    /// The ending that the history called for after it.
    deadlock: Option<EndReason>,
}

impl Played {
    fn in_position<S: Storage>(
        before: &State<S>,
        chosen: Move,
        deadlock: Option<EndReason>,
    ) -> Self {
        let is_two_way = matches!(chosen, Move::Sow(pit, _) if before.legal.two_way.contains(pit));
        Self { chosen, is_two_way, mover: before.mover, deadlock }
    }
}

#[derive(Clone, Debug)]
pub struct Past {
    moves: Vec<Played>,
    /// The start, and the position after each further [`SPAN`] moves.
    checkpoints: Vec<Position>,
    /// The latest positions, the present one last.
    recent: Vec<Position>,
    /// Every position, or none. If it has them, only the present one is among the recent.
    small: Vec<State<Small>>,
}

impl Past {
    pub fn new(engine: &Engine<'_>, start: Position) -> Self {
        let is_small =
            USES_EVERY_STORAGE && engine.rules.rounds.is_none() && engine.fits::<Small>(&start);
        let small = Vec::from_iter(is_small.then(|| start.convert(engine.rules)));
        Self { moves: Vec::new(), checkpoints: vec![start], recent: vec![start], small }
    }

    pub fn moves(&self) -> &[Played] {
        &self.moves
    }

    pub fn start(&self) -> &Position {
        &self.checkpoints[0]
    }

    pub fn present(&self) -> &Position {
        &self.recent[self.recent.len() - 1]
    }

    /// Plays a legal move. If a script fails, nothing has changed.
    pub fn play(
        &mut self,
        engine: &Engine<'_>,
        history: &mut History,
        chosen: Move,
        observer: &mut impl Observer,
    ) -> Result<(), Error> {
        let (mut after, recorded) = (*self.present(), history.len());
        let deadlock = engine.play(&mut after, history, chosen, observer).map_err(|fault| {
            failed(*fault, engine.rules, (self.present(), chosen), (history, recorded))
        })?;
        let played = Played::in_position(self.present(), chosen, deadlock);
        if !self.small.is_empty() {
            self.small.push(after.convert(engine.rules));
            self.recent.clear();
        } else if self.recent.len() == 2 * SPAN {
            self.recent.drain(..SPAN);
        }
        self.recent.push(after);
        self.note(played);
        Ok(())
    }

    /// The same with nobody watching, when the small storage is several times as quick.
    pub fn play_unwatched(
        &mut self,
        engine: &Engine<'_>,
        history: &mut History,
        chosen: Move,
    ) -> Result<(), Error> {
        let Some(mut state) = self.small.last().copied().filter(|_| USES_EVERY_STORAGE) else {
            return self.play(engine, history, chosen, &mut Unobserved);
        };
        let (mut played, present) =
            (Played::in_position(&state, chosen, None), &mut self.recent[0]);
        engine.make(&mut state, chosen, &mut Unobserved)?;
        state.copy_to(engine.rules, present);
        // The history's digests are those of the large storage.
        played.deadlock = engine.record(present, history, played.mover, &mut Unobserved);
        self.small.push(played.deadlock.map_or(state, |_| present.convert(engine.rules)));
        self.note(played);
        Ok(())
    }

    /// Adds the move that led to the present position.
    fn note(&mut self, played: Played) {
        self.moves.push(played);
        if self.moves.len().is_multiple_of(SPAN) {
            self.checkpoints.push(*self.present());
        }
    }

    /// Keeps the first `moves` moves.
    pub fn truncate(&mut self, engine: &Engine<'_>, moves: usize) {
        self.small.truncate(moves + 1);
        match moves.checked_sub(self.first_recent()) {
            _ if !self.small.is_empty() => {
                self.small[moves].copy_to(engine.rules, &mut self.recent[0])
            }
            Some(later) => self.recent.truncate(later + 1),
            None => {
                let from_checkpoint = self.positions(*engine, moves / SPAN * SPAN);
                self.recent = from_checkpoint.take(moves % SPAN + 1).collect();
            }
        }
        self.moves.truncate(moves);
        self.checkpoints.truncate(moves / SPAN + 1);
    }

    /// The position after the first `moves` moves, and after each later one.
    pub fn positions(&self, engine: Engine<'_>, moves: usize) -> impl Iterator<Item = Position> {
        let is_kept = moves >= self.first_recent() || !self.small.is_empty();
        let first = if is_kept { moves } else { moves / SPAN * SPAN };
        let mut position = self.checkpoints[first / SPAN];
        let after = move |moves: usize| {
            if let Some(later) = moves.checked_sub(self.first_recent()) {
                return self.recent[later];
            }
            if let Some(small) = self.small.get(moves) {
                small.copy_to(engine.rules, &mut position);
            } else if moves > first {
                let Played { chosen, deadlock, .. } = self.moves[moves - 1];
                engine
                    .play_again(&mut position, chosen, deadlock)
                    .expect("a script does the same each time");
            }
            position
        };
        // Each step needs the one before, so none can be skipped unmade.
        (first..=self.moves.len())
            .map(after)
            .zip(first..)
            .filter_map(move |(position, made)| (made >= moves).then_some(position))
    }

    /// The number of moves before the first of the recent positions.
    fn first_recent(&self) -> usize {
        self.moves.len() + 1 - self.recent.len()
    }
}
