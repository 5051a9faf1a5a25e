//! A new game that goes on from some point of another.

use crate::game::Game;
use crate::players::Seat;
use crate::record::Record;
use crate::render::default_names;
use crate::search::{Level, Limits};
use crate::session::{Session, seat_tag};

/// Who sat in each seat, as far as a record may be believed: it never starts a program.
pub fn recorded_seats(record: &Record) -> Vec<Seat> {
    let seat = |player| match record.tags.get(&seat_tag(player)).map(str::parse) {
        Some(Ok(Seat::Bot(..)) | Err(_)) | None => Seat::computer(Level::Hard),
        Some(Ok(seat)) => seat,
    };
    record.game.rules().seats().map(seat).collect()
}

/// Plays on from `game`, which shares its first `shared` moves with the record. If none of `seats`
/// is a person's, the one that is to move becomes so.
pub fn session(
    record: &Record,
    shared: usize,
    game: Game,
    seats: &[Seat],
    limits: Limits,
) -> Session {
    let (mut record, mut seats, mover) = (record.clone(), seats.to_vec(), game.state().mover());
    record.comments.retain(|&moves, _| moves <= shared);
    record.game = game;
    if !seats.contains(&Seat::Human) {
        seats[mover] = Seat::Human;
        if record.tags.get(&seat_tag(mover)).is_some() {
            record.names[mover] = default_names(record.game.rules()).swap_remove(mover.index());
        }
    }
    Session::new(record, seats, limits, fastrand::u64(..))
}
