//! Players, as the command line names them.

use std::str::FromStr;

use super::args::miscount;
use crate::game::Variant;
use crate::host::bots;
use crate::players::{OwnLimits, Protocol, Seat};

/// One seat, whose command must be one that this platform can read.
pub fn seat(text: &str) -> Result<Seat, String> {
    let seat = text.parse()?;
    if let Seat::Bot(protocol, command, _) = &seat {
        bots::words(*protocol, command)?;
    }
    Ok(seat)
}

/// Seats parted by commas. A command runs to the end, commas included. A limit after a comma
/// belongs to the seat before it.
#[derive(Clone, Debug)]
pub struct Seats(pub Vec<Seat>);

impl FromStr for Seats {
    type Err = String;

    fn from_str(mut text: &str) -> Result<Self, String> {
        let mut seats = Vec::new();
        while Protocol::split(text).is_none()
            && let Some((comma, _)) =
                text.match_indices(',').find(|(at, _)| !OwnLimits::begins(&text[at + 1..]))
        {
            seats.push(seat(&text[..comma])?);
            text = &text[comma + 1..];
        }
        seats.push(seat(text)?);
        Ok(Self(seats))
    }
}

/// Why the seats that `--players` gave do not fit the variant, if they do not.
pub fn misfit(variant: &Variant, seats: &[Seat]) -> Option<String> {
    let has_comma = |seat: &Seat| matches!(seat, Seat::Bot(_, command, _) if command.contains(','));
    let advice = match seats.len() < variant.players() && seats.iter().any(has_comma) {
        true => "; a command takes in the commas after it, so repeat `--players` for the next seat",
        false => "",
    };
    (seats.len() != variant.players()).then(|| miscount(variant, "--players", seats.len()) + advice)
}
