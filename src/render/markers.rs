//! The markers beside a pit's count, and the legend that explains them.

use super::{Picture, bowls, values};
use crate::engine::Storage;
use crate::rules::{Pit, PitSet, Player, Style};
use crate::support::{english, printable};

const CLOSED: &str = "##";

/// The pit's count, as drawn.
pub fn count(picture: Picture<'_>, pit: Pit) -> String {
    if picture.position.closed.contains(pit) {
        CLOSED.to_owned()
    } else {
        picture.position.pits.get(pit).to_string()
    }
}

/// What there is to show about a pit, apart from its seeds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Marker {
    Closed,
    Marked,
    Claimed(Player),
    Stone,
    Owned(Player),
    Shared(Vec<Player>),
    Nobodys,
}

impl Marker {
    fn in_text(&self) -> String {
        match self {
            Self::Closed => CLOSED.to_owned(),
            Self::Marked => "'".to_owned(),
            Self::Claimed(player) => format!("*{}", player.number()),
            Self::Stone => "@".to_owned(),
            Self::Owned(player) => format!("^{}", player.number()),
            Self::Shared(owners) => format!("^{}", numbers(owners).collect::<String>()),
            Self::Nobodys => "~".to_owned(),
        }
    }

    /// The players whose pit it says this is.
    pub fn holders(&self) -> &[Player] {
        match self {
            Self::Claimed(player) | Self::Owned(player) => std::slice::from_ref(player),
            Self::Shared(owners) => owners,
            Self::Closed | Self::Marked | Self::Stone | Self::Nobodys => &[],
        }
    }

    pub fn meaning(&self, picture: Picture<'_>) -> String {
        let Picture { rules, names, .. } = picture;
        let name = |&player: &Player| printable::shortened(&names[player], 30);
        match self {
            Self::Closed => "closed".to_owned(),
            Self::Marked => rules.text.marked.clone().unwrap_or_default(),
            Self::Claimed(player) => format!("{} of {}", rules.text.claimed_pit.one, name(player)),
            Self::Stone => format!("big stone, worth {}", rules.board.stone_worth),
            Self::Owned(player) => format!("owned by {}", name(player)),
            Self::Shared(owners) if owners.len() == rules.players() => "shared by all".to_owned(),
            Self::Shared(owners) => {
                format!("shared by players {}", english::list(numbers(owners), "and"))
            }
            Self::Nobodys => "nobody's".to_owned(),
        }
    }
}

fn numbers(players: &[Player]) -> impl Iterator<Item = String> {
    players.iter().map(|player| player.number().to_string())
}

pub fn of_pit(picture: Picture<'_>, pit: Pit) -> Vec<Marker> {
    let Picture { rules, position, .. } = picture;
    let holder = match (position.claimant(pit), position.owner(pit)) {
        (Some(player), _) => Some(Marker::Claimed(player)),
        (None, Some(player)) => (player != rules.geometry().home(pit)
            || rules.board.has_outposts()
            || !rules.geometry().shows_its_sides())
        .then_some(Marker::Owned(player)),
        (None, None) if position.shared().contains(pit) => {
            let owners = rules.seats().filter(|&it| position.side(it).owned.contains(pit));
            (!rules.board.is_common()).then(|| Marker::Shared(owners.collect()))
        }
        (None, None) => Some(Marker::Nobodys),
    };
    let markers = [
        position.closed.contains(pit).then_some(Marker::Closed),
        position.stones.contains(pit).then_some(Marker::Stone),
        (rules.text.marked.is_some() && position.marked.contains(pit)).then_some(Marker::Marked),
        holder,
    ];
    markers.into_iter().flatten().collect()
}

/// The markers after the pit's count. That of a closed pit stands for the count itself.
pub fn after_count(picture: Picture<'_>, pit: Pit) -> String {
    of_pit(picture, pit)
        .iter()
        .filter(|&marker| *marker != Marker::Closed)
        .map(Marker::in_text)
        .collect()
}

/// Each marker that is on the board, once.
pub fn in_use(picture: Picture<'_>) -> Vec<Marker> {
    let mut markers: Vec<Marker> =
        picture.rules.geometry().pits().flat_map(|pit| of_pit(picture, pit)).collect();
    markers.sort_by_cached_key(Marker::in_text);
    markers.dedup();
    markers
}

/// The lines under a board.
pub fn legend(picture: Picture<'_>) -> Vec<String> {
    let has_symbols = picture.rules.board.style == Style::Grid && !bowls::are_used(picture);
    [meanings(picture), values::notes(picture, has_symbols)].concat()
}

/// A line for each marker on the board.
pub fn meanings(picture: Picture<'_>) -> Vec<String> {
    let line = |marker: &Marker| format!("{:>2} {}", marker.in_text(), marker.meaning(picture));
    in_use(picture).iter().map(line).collect()
}
