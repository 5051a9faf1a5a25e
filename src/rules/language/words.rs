//! The words that keys offer a player, beside those of a script.

use super::Checker;
use crate::rules::{Rules, SowFrom, Then, Trigger, limits};
use crate::support::listed::listed;

listed! {
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub enum Word {
        Stop,
        Go,
        Counterclockwise,
        Clockwise,
        Take,
        Leave,
        /// A move. Those before it are answers.
        Store,
    }
}

/// Where each word stands in `Moves::words`, if the keys offer it.
pub type WordPlaces = [Option<u8>; Word::ALL.len()];

impl Word {
    pub(super) fn text(self) -> &'static str {
        match self {
            Self::Stop => "stop",
            Self::Go => "go",
            Self::Counterclockwise => "ccw",
            Self::Clockwise => "cw",
            Self::Take => "take",
            Self::Leave => "leave",
            Self::Store => "store",
        }
    }

    fn is_offered_by(self, rules: &Rules) -> bool {
        let mut captures = rules.captures.all.iter();
        match self {
            Self::Stop | Self::Go => rules.sowing.may_stop_if.is_some(),
            Self::Counterclockwise | Self::Clockwise => {
                (rules.sowing.may_reverse_if.is_some() && rules.sowing.has_further_laps)
                    || captures.any(|capture| capture.sow_from == SowFrom::EitherEnd)
            }
            Self::Take | Self::Leave => captures.any(|capture| capture.is_optional),
            Self::Store => rules.moves.sow_whole_store,
        }
    }
}

/// The script's words, followed by those that the keys of any phase offer.
pub fn gather(rules: &Rules, checker: &mut Checker<'_>) -> (Vec<String>, WordPlaces) {
    let mut words = rules.moves.words.clone();
    let places = Word::ALL.map(|word| {
        rules.in_every_phase().any(|rules| word.is_offered_by(rules)).then(|| {
            let place = words.iter().position(|known| known == word.text());
            let place = place.unwrap_or_else(|| {
                words.push(word.text().to_owned());
                words.len() - 1
            });
            place.min(limits::WORDS - 1) as u8
        })
    });
    if words.len() > limits::WORDS {
        let message = format!(
            "with those that the keys offer, there are more words than the limit of {}",
            limits::WORDS
        );
        checker.refuse("move", message, None);
    }
    let asks = places[..Word::Store as usize].iter().any(Option::is_some)
        || rules.every_capture.iter().any(|capture| capture.bonus > 0);
    for capture in rules.every_capture.iter().filter(|capture| {
        asks && !capture.when.ends_a_lap() && capture.when != Trigger::AfterSowing
    }) {
        // A position that waits for an answer has no room for a result.
        let key = format!("capture.{}.then", capture.name);
        checker.needs(
            matches!(capture.then, Then::Win | Then::Lose),
            &key,
            &key,
            "a capture between laps, where a move can wait for an answer",
        );
    }
    (words, places)
}
