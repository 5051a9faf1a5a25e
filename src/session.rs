//! A game with its players: what every front end drives, so that none has rules of its own.

use std::collections::BTreeMap;
use std::fmt;

use crate::engine::EndReason;
use crate::game::{Error, Game, Report};
use crate::players::{ComputerAgent, OwnLimits, Seat};
use crate::record::Record;
use crate::render::narrate::Narrator;
use crate::render::{Picture, default_names};
use crate::rules::Player;
use crate::search::{Computer, Level, Limits};
use crate::support::english::counted;
use crate::support::printable;

const LONGEST_NAME: usize = 60;
const SEARCH_TAG: &str = "Search";

pub struct Session {
    record: Record,
    seats: Vec<Seat>,
    limits: Limits,
    seed: u64,
    /// What each undo took back, the latest last.
    undone: Vec<Undone>,
}

struct Undone {
    moves: Vec<String>,
    comments: BTreeMap<usize, Vec<String>>,
}

/// What an undo or a redo did. It displays as a sentence.
#[derive(Clone, Copy)]
pub enum Retraced {
    Resignation,
    Undone { moves: usize },
    Redone { moves: usize },
}

impl Retraced {
    pub fn is_change(self) -> bool {
        !matches!(self, Self::Undone { moves: 0 } | Self::Redone { moves: 0 })
    }
}

impl fmt::Display for Retraced {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Resignation => f.write_str("The resignation is taken back."),
            Self::Undone { moves: 0 } => f.write_str("There is no move to take back."),
            Self::Undone { moves } => write!(f, "Took back {}.", counted(moves, "move")),
            Self::Redone { moves: 0 } => f.write_str("There is no move to play again."),
            Self::Redone { moves } => write!(f, "Played {} again.", counted(moves, "move")),
        }
    }
}

/// The tag of a saved game that says who sat in a seat.
pub fn seat_tag(player: Player) -> String {
    format!("Seat{}", player.number())
}

/// Who sat in the seat, if the record says. A file from a stranger must not start a program.
pub fn recorded_seat(record: &Record, player: Player) -> Result<Option<Seat>, String> {
    let tag = seat_tag(player);
    match record.tags.get(&tag).map(str::parse).transpose() {
        Ok(Some(bot @ Seat::Bot(..))) => Err(format!(
            "{tag} is the program `{}`, and a saved game never starts one",
            printable::excerpt(&bot.to_string())
        )),
        other => other.map_err(|cause| format!("{tag}: {cause}")),
    }
}

/// Who sat in each seat, with `stand_in` wherever the record does not say or cannot be followed.
pub fn recorded_seats(record: &Record, stand_in: &Seat) -> Vec<Seat> {
    let seat = |player| recorded_seat(record, player).ok().flatten();
    record.game.rules().seats().map(|it| seat(it).unwrap_or_else(|| stand_in.clone())).collect()
}

/// The limits that [`Session::record_limits`] noted.
pub fn recorded_limits(record: &Record) -> Result<OwnLimits, String> {
    let mut words = record.tags.get(SEARCH_TAG).unwrap_or_default().split_whitespace();
    words
        .try_fold(OwnLimits::NONE, |own, word| own.with(word, OwnLimits::OF_A_SEARCH))
        .map_err(|cause| format!("{SEARCH_TAG}: {cause}"))
}

impl Session {
    /// Plays on from the end of `record`, even if its players had stopped there. `seats` has one
    /// entry a player.
    pub fn new(mut record: Record, seats: Vec<Seat>, limits: Limits, seed: u64) -> Self {
        record.reopen();
        let computers = seats.iter().filter(|seat| **seat != Seat::Human).count();
        let defaults = default_names(record.game.rules());
        for (player, (seat, default)) in Player::enumerate(seats.iter().zip(defaults)) {
            record.tags.set(&seat_tag(player), seat.to_string());
            if *seat != Seat::Human && record.names[player] == default {
                record.names[player] = match computers {
                    1 => "Computer".to_owned(),
                    _ => format!("{default} ({})", seat.short_name()),
                };
            }
        }
        Self { record, seats, limits, seed, undone: Vec::new() }
    }

    /// Plays on from `game`, which shares its first `shared` moves with the record. If none of `seats`
    /// is a person's, the one that is to move becomes so.
    pub fn branching(
        record: &Record,
        shared: usize,
        game: Game,
        seats: &[Seat],
        limits: Limits,
        seed: u64,
    ) -> Self {
        let (mut record, mut seats, mover) = (record.clone(), seats.to_vec(), game.state().mover());
        record.comments.retain(|&moves, _| moves <= shared);
        record.game = game;
        if !seats.contains(&Seat::Human) {
            seats[mover] = Seat::Human;
            if record.tags.get(&seat_tag(mover)).is_some() {
                record.names[mover] = default_names(record.game.rules()).swap_remove(mover.index());
            }
        }
        Self::new(record, seats, limits, seed)
    }

    pub fn game(&self) -> &Game {
        &self.record.game
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    pub fn set_limits(&mut self, limits: Limits) {
        self.limits = limits;
    }

    pub fn seats(&self) -> &[Seat] {
        &self.seats
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    pub fn name(&self, player: Player) -> &str {
        &self.record.names[player]
    }

    /// Gives the player this name, made safe to print. A blank one changes nothing.
    pub fn rename(&mut self, player: Player, name: &str) {
        let name = printable::line(&name.chars().take(4 * LONGEST_NAME).collect::<String>());
        self.record.rename(player, &printable::shortened(&name, LONGEST_NAME));
    }

    /// Notes in the record the limits that the user chose, if any, for whoever resumes the game.
    pub fn record_limits(&mut self, limits: OwnLimits) {
        if limits != OwnLimits::NONE {
            self.record.tags.set(SEARCH_TAG, limits.words().join(" "));
        }
    }

    pub fn is_human(&self, player: Player) -> bool {
        self.seats[player] == Seat::Human
    }

    pub fn picture(&self) -> Picture<'_> {
        self.record.picture()
    }

    pub fn narrator(&self) -> Narrator<'_> {
        self.picture().narrator()
    }

    pub fn play(&mut self, name: &str) -> Result<Report, Error> {
        let game = &mut self.record.game;
        let report = game.make_reported(game.find_move(name)?)?;
        self.undone.clear();
        Ok(report)
    }

    /// The move of the computer whose turn it is, for [`Self::play`]. `None` if it is not one's.
    pub fn computers_move(&self) -> Result<Option<String>, Error> {
        let game = self.game();
        let Some(&Seat::Computer(level, own)) =
            game.player_to_move().map(|player| &self.seats[player])
        else {
            return Ok(None);
        };
        let chosen = ComputerAgent::new(level, own, self.seed).pick(game, &self.limits)?;
        Ok(chosen.map(|chosen| game.name_of(chosen)))
    }

    pub fn hint(&self) -> Result<Option<String>, Error> {
        hint(self.game(), self.limits.clone(), self.seed)
    }

    /// Takes back a resignation, or else a person's last move and the computer's since.
    pub fn undo(&mut self) -> Retraced {
        let is_resigned =
            self.game().outcome().is_some_and(|end| end.reason() == EndReason::Resigned);
        // A game that starts from a resigned position has nothing to go back to.
        if is_resigned && self.record.game.undo() {
            return Retraced::Resignation;
        }
        let before_each_move = (0..self.game().moves_played()).rev();
        let Some(computers) = before_each_move
            .map(|moves| self.game().mover_after(moves))
            .position(|player| self.is_human(player))
        else {
            return Retraced::Undone { moves: 0 };
        };
        let kept = self.game().moves_played() - computers - 1;
        let moves = self.game().moves().split_off(kept);
        self.undone.push(Undone { moves, comments: self.record.comments.split_off(&(kept + 1)) });
        self.record.game.rewind(kept);
        Retraced::Undone { moves: computers + 1 }
    }

    /// Plays again what the last undo took back.
    pub fn redo(&mut self) -> Result<Retraced, Error> {
        let Some(mut undone) = self.undone.pop_if(|_| self.record.game.outcome().is_none()) else {
            return Ok(Retraced::Redone { moves: 0 });
        };
        undone.moves.iter().try_for_each(|name| self.record.game.play(name))?;
        self.record.comments.append(&mut undone.comments);
        Ok(Retraced::Redone { moves: undone.moves.len() })
    }

    pub fn resign(&mut self) {
        self.record.game.resign();
    }
}

pub fn hint(game: &Game, limits: Limits, seed: u64) -> Result<Option<String>, Error> {
    Computer::new(Level::Hard, limits.for_a_hint(), seed).choose(game)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Variant;

    fn against(level: Level) -> Session {
        let record = Record::new(Variant::builtin("oware").unwrap().start_seeded(0).unwrap());
        Session::new(record, vec![Seat::Human, Seat::computer(level)], Limits::new().depth(2), 1)
    }

    #[test]
    fn a_whole_game_is_played_with_nothing_but_a_session() {
        let mut session = against(Level::Easy);
        while let Some(player) = session.game().player_to_move() {
            let computers = session.computers_move().unwrap();
            assert_eq!(computers.is_none(), session.is_human(player));
            session.play(&computers.or_else(|| session.hint().unwrap()).unwrap()).unwrap();
        }
        assert_eq!((session.computers_move().unwrap(), session.hint().unwrap()), (None, None));
        assert!(session.record().to_text().contains("[Seat2 \"easy\"]"));
    }

    #[test]
    fn playing_on_from_a_record_starts_no_program() {
        let mut record = against(Level::Easy).record;
        record.tags.set("Seat2", "exec:my-bot");
        let hard = Seat::computer(Level::Hard);
        assert_eq!(recorded_seats(&record, &hard), [Seat::Human, hard]);
    }

    #[test]
    fn moves_and_a_resignation_are_taken_back_and_the_computer_repeats_itself() {
        let mut session = against(Level::Random);
        session.play("C").unwrap();
        let reply = session.computers_move().unwrap().unwrap();
        session.play(&reply).unwrap();
        session.resign();
        assert_eq!(session.game().outcome().unwrap().winner(), Some(1));

        assert!(matches!(session.undo(), Retraced::Resignation));
        assert!(matches!(session.undo(), Retraced::Undone { moves: 2 }));
        assert!(matches!(session.redo().unwrap(), Retraced::Redone { moves: 2 }));
        assert_eq!(session.game().moves(), ["C", &reply]);

        session.undo();
        session.play("C").unwrap();
        assert_eq!(session.computers_move().unwrap(), Some(reply));
        assert!(!session.redo().unwrap().is_change());
    }
}
