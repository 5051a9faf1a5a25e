//! The library's two nouns: a [`Variant`] and a [`Game`] of it.

mod actions;
mod batch;
mod board;
mod compact;
mod earlier;
mod error;
mod learning;
mod lookups;
mod move_ids;
mod past;
mod ready_names;
mod refusal;
mod rehearsal;

#[cfg(test)]
mod tests;
mod values;
mod variant;

pub use batch::{Batch, BatchStep};
pub use board::PitView;
pub use compact::CompactGame;
pub use error::{Error, IllegalMove};
use past::Past;
pub use refusal::Mistake;
pub use variant::Variant;

use crate::engine::{
    EndReason, Engine, Event, History, Move, Observer, Outcome, Position, State, Storage, Watcher,
};
use crate::notation::{moves, position};
use crate::rules::problem::Problem;
use crate::rules::{Player, Rules};

/// A game in progress, or finished, with the moves that led to it.
///
/// Moves go by their names, as at the prompt. Players and pits are indexes, counted from 0; text,
/// JSON and scripts count them from 1.
#[derive(Clone, Debug)]
pub struct Game {
    variant: Variant,
    past: Past,
    history: History,
    /// The last position again, as a resignation left it.
    resigned: Option<Box<Position>>,
}

impl Game {
    pub(crate) fn new(variant: &Variant, start: Position) -> Self {
        let engine = variant.engine();
        let (history, past) = (History::new(&engine, &start), Past::new(&engine, start));
        Self { variant: variant.clone(), past, history, resigned: None }
    }

    /// The rules that this game follows.
    pub fn variant(&self) -> &Variant {
        &self.variant
    }

    /// The seeds in the pits on `player`'s side, in that player's numbering. Without sides, all.
    ///
    /// # Panics
    /// If there is no such player.
    pub fn pits(&self, player: usize) -> Vec<u32> {
        assert!(player < self.rules().players(), "there is no player {player}");
        self.rules()
            .geometry()
            .home_pits(Player::at(player))
            .map(|pit| self.state().pits.get(pit))
            .collect()
    }

    /// Each player's score. A debt is negative.
    pub fn scores(&self) -> Vec<i32> {
        self.rules().seats().map(|player| self.state().score(player)).collect()
    }

    /// The player to move, or `None` once the game is over.
    pub fn to_move(&self) -> Option<usize> {
        self.player_to_move().map(Player::index)
    }

    /// The result, once the game is over.
    pub fn outcome(&self) -> Option<Outcome> {
        self.state().outcome()
    }

    /// The legal moves, in rising pit order, `ccw` first, words last.
    pub fn legal_moves(&self) -> Vec<String> {
        self.legal_move_names().into_iter().map(str::to_owned).collect()
    }

    /// The legal moves that sow or pick the pit at this index of [`Game::board`].
    pub fn legal_moves_at(&self, pit: usize) -> Vec<String> {
        moves::in_order(self.rules(), self.state())
            .into_iter()
            .filter(|&chosen| matches!(chosen, Move::Sow(origin, _) if origin.index() == pit))
            .map(|chosen| self.name_of(chosen))
            .collect()
    }

    /// The moves played so far.
    pub fn moves(&self) -> Vec<String> {
        self.move_names(0).collect()
    }

    /// The position as one line of text, which [`Variant::start_from`] reads.
    pub fn position(&self) -> String {
        position::write(self.rules(), self.state())
    }

    /// The position from which [`Game::moves`] were played.
    pub fn start_position(&self) -> String {
        position::write(self.rules(), self.past.start())
    }

    /// Plays the move of this name.
    ///
    /// # Errors
    /// If the move is not legal or a script fails. The game is then unchanged.
    pub fn play(&mut self, name: &str) -> Result<(), Error> {
        self.make_unwatched(self.find_move(name)?)
    }

    /// Plays like [`Game::play`], and tells `on_event` of each step, down to each seed.
    ///
    /// # Errors
    /// If the move is not legal or a script fails. The game is then unchanged.
    pub fn play_watched(
        &mut self,
        name: &str,
        mut on_event: impl FnMut(Event),
    ) -> Result<(), Error> {
        self.make(
            self.find_move(name)?,
            &mut Watcher { on_event: &mut on_event, wants_drops: true },
        )
    }

    /// Takes back the last move, or a resignation. Returns false at the start of the game.
    pub fn undo(&mut self) -> bool {
        if self.resigned.take().is_some() {
            return true;
        }
        self.moves_played().checked_sub(1).map(|moves| self.rewind(moves)).is_some()
    }

    /// The player to move gives up, and the highest score among the others wins.
    pub fn resign(&mut self) {
        if let Some(player) = self.player_to_move() {
            let mut position = *self.state();
            position.finish(Outcome::new(
                position.game_leader(self.rules(), Some(player)),
                EndReason::Resigned,
            ));
            self.resigned = Some(Box::new(position));
        }
    }

    /// Whether `other`, which must have the same rules, has reached the same position.
    #[doc(hidden)]
    pub fn has_the_position_of(&self, other: &Self) -> bool {
        self.state() == other.state()
    }

    /// A digest of the position.
    #[doc(hidden)]
    pub fn fingerprint(&self) -> u64 {
        self.variant.engine().fingerprint(self.state(), true)
    }

    /// Whether a player has given up, rather than the game having started so.
    pub(crate) fn is_resigned(&self) -> bool {
        self.resigned.is_some()
    }

    pub(crate) fn rules(&self) -> &Rules {
        self.variant.rules()
    }

    pub(crate) fn player_to_move(&self) -> Option<Player> {
        self.state().is_open().then(|| self.state().mover())
    }

    pub(crate) fn state(&self) -> &Position {
        self.resigned.as_deref().unwrap_or(self.past.present())
    }

    pub(crate) fn name_of(&self, chosen: Move) -> String {
        moves::name(self.rules(), self.state(), chosen)
    }

    /// Plays a legal move, and returns all its events but the single drops.
    pub(crate) fn make_reported(&mut self, chosen: Move) -> Result<Report, Error> {
        let (name, mover, mut events) = (self.name_of(chosen), self.state().mover(), Vec::new());
        self.make(
            chosen,
            &mut Watcher { on_event: &mut |event| event.keep_in(&mut events), wants_drops: false },
        )?;
        Ok(Report { name, mover, events })
    }

    pub(crate) fn make(&mut self, chosen: Move, observer: &mut impl Observer) -> Result<(), Error> {
        let variant = self.variant.clone();
        self.make_with(&variant.engine(), chosen, observer)
    }

    /// The quickest way to play a legal move.
    fn make_unwatched(&mut self, chosen: Move) -> Result<(), Error> {
        let engine = self.variant.engine().with_laps(self.variant.laps());
        self.past.play_unwatched(&engine, &mut self.history, chosen)
    }

    /// Plays a legal move with `engine`, which must have this game's rules.
    pub(crate) fn make_with(
        &mut self,
        engine: &Engine<'_>,
        chosen: Move,
        observer: &mut impl Observer,
    ) -> Result<(), Error> {
        self.past.play(engine, &mut self.history, chosen, observer)
    }

    /// The position and its history in storage `S`, for moves that are only thought about.
    pub(crate) fn compact<S: Storage>(&self) -> (Engine<'_>, State<S>, History) {
        let engine = self.variant.fast_engine();
        let live = self.positions(self.moves_played() - self.history.live());
        (engine, self.state().convert(engine.rules), self.history.converted::<S>(&engine, live))
    }
}

/// Takes back from `history` a move on which a script failed, and says how to see that again.
#[cold]
fn failed(
    fault: Problem,
    rules: &Rules,
    (before, chosen): (&Position, Move),
    (history, recorded): (&mut History, u32),
) -> Error {
    if history.len() > recorded {
        history.undo();
    }
    let (name, position) = (moves::name(rules, before, chosen), position::write(rules, before));
    let to_reproduce = format!("it happened on `{name}` from the position \"{position}\"");
    Error::Script(Box::new(fault.help(to_reproduce)))
}

/// A move that was made, and what it did.
#[derive(Clone, Debug)]
pub struct Report {
    pub name: String,
    pub mover: Player,
    pub events: Vec<Event>,
}
