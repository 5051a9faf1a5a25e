//! Reads the result from what a program prints at the end, and at no other time.
//!
//! Its games are compared: a name that stands in the same place whoever wins says nothing, and a
//! tie needs words that no win has. Known words only tell a winner's name from a loser's.

use super::screen::{self, Line, Place, Token};
use crate::rules::Player;

const WINNING: [&str; 8] =
    ["win", "won", "victor", "champ", "congrat", "triumph", "beat", "defeat"];
const LOSING: [&str; 4] = ["lose", "lost", "losing", "beaten"];
/// In words. A name in another clause is further off than any in the same one.
const STOP_LENGTH: usize = 20;

pub struct Ending<'a> {
    pub lines: Vec<&'a Line>,
    /// By the rules.
    pub winner: Option<Player>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Announced {
    Winner(Player),
    Tie,
    Nothing,
    Unclear,
}

/// A name, by its line and the index of its token there.
type Name<'a> = (&'a Line, usize, Player);

pub fn read(endings: &[Ending<'_>]) -> Vec<Announced> {
    let wins = || endings.iter().filter(|ending| ending.winner.is_some());
    let is_in_a_win =
        |line: &Line| wins().flat_map(|it| &it.lines).any(|other| other.pattern == line.pattern);
    let winners: Vec<Option<Player>> = endings.iter().map(|it| it.named(endings)).collect();
    let named = || endings.iter().zip(&winners).filter_map(|(it, name)| it.winner.zip(*name));
    let speaks_of_winning = wins().any(Ending::speaks_of_winning);
    let always_says_the_same = wins().all(|one| wins().all(|other| one.text().eq(other.text())));

    let announced = |(ending, &name): (&Ending<'_>, &Option<Player>)| match (ending.winner, name) {
        (None, _) => {
            let is_plain = |line: &Line| line.only_name().is_some() || is_in_a_win(line);
            // `Ada won 6 stones` says nothing, where the same is said of Bisi.
            let is_of_both = |line: &Line| {
                let mut alike = ending.lines.iter().filter(|it| it.pattern == line.pattern);
                alike.any(|it| it.only_name() != line.only_name())
            };
            match ending.claim(endings).filter(|(line, _)| is_plain(line) && !is_of_both(line)) {
                Some((_, name)) => Announced::Winner(name),
                None if !ending.lines.iter().all(|line| is_in_a_win(line)) => Announced::Tie,
                None => name.map_or(Announced::Nothing, Announced::Winner),
            }
        }
        // Its words may well mean that the one whom it names has lost.
        (_, Some(_)) if !speaks_of_winning && named().all(|(winner, name)| winner != name) => {
            Announced::Unclear
        }
        (_, Some(name)) => Announced::Winner(name),
        _ if named().next().is_some() || always_says_the_same && !speaks_of_winning => {
            Announced::Nothing
        }
        _ => Announced::Unclear,
    };
    endings.iter().zip(&winners).map(announced).collect()
}

impl<'a> Ending<'a> {
    /// Whether it says in known words that someone has won.
    pub fn has_a_claim(&self) -> bool {
        self.claim(&[]).is_some()
    }

    fn text(&self) -> impl Iterator<Item = &str> {
        self.lines.iter().map(|line| line.text.as_str())
    }

    fn speaks_of_winning(&self) -> bool {
        self.lines.iter().flat_map(|line| &line.tokens).any(|it| means_winning(it).is_some())
    }

    fn names(&self) -> Vec<(Place<'a>, Name<'a>)> {
        screen::placed(self.lines.iter().copied(), |line| {
            let tokens = line.tokens.iter().enumerate();
            tokens.filter_map(move |(index, token)| Some((line, index, token.name()?)))
        })
    }

    /// Its names, but for those that stand there in all of `others`, whoever wins.
    fn telling_names(&self, others: &[Self]) -> Vec<Name<'a>> {
        let others: Vec<_> = others.iter().map(|it| (it.winner, it.names())).collect();
        let is_fixed = |place: Place<'_>, player: Player| {
            let mut there = others.iter().filter_map(|(winner, names)| {
                Some((*winner, names.iter().find(|(other, _)| *other == place)?.1.2))
            });
            there.clone().all(|(_, other)| other == player)
                && there.any(|(winner, _)| winner.is_some() && winner != self.winner)
        };
        let names = self.names().into_iter();
        names.filter(|&(place, name)| !is_fixed(place, name.2)).map(|(_, name)| name).collect()
    }

    /// The winner by the name that is nearest to a known word, and the line that has them.
    fn claim(&self, others: &[Self]) -> Option<(&'a Line, Player)> {
        let nearest = |names: Vec<Name<'a>>| {
            let claims = names.into_iter().flat_map(|(line, at, player)| {
                line.tokens.iter().enumerate().filter_map(move |(word, token)| {
                    let wins = means_winning(token)? != is_turned(&line.tokens[..=word]);
                    let winner = if wins { player } else { player.other() };
                    let between = line.tokens[at.min(word)..at.max(word)].iter();
                    let length =
                        |token: &Token| if *token == Token::Stop { STOP_LENGTH } else { 1 };
                    // A name before a verb is likelier to be its subject, but a label leads its name.
                    let is_astray = (at > word) != is_label(line, token);
                    let distance = between.map(length).sum::<usize>() << usize::from(is_astray);
                    Some((distance, line, winner))
                })
            });
            claims.min_by_key(|&(distance, ..)| distance).map(|(_, line, winner)| (line, winner))
        };
        nearest(self.telling_names(others)).or_else(|| nearest(self.telling_names(&[])))
    }

    /// Without known words, any line's first name may be the winner's.
    fn named(&self, others: &[Self]) -> Option<Player> {
        if let Some((_, winner)) = self.claim(others) {
            return Some(winner);
        }
        let mut names = self.telling_names(others);
        if names.is_empty() {
            // It may name one player whatever happens.
            names = self.telling_names(&[]);
            return names.first().map(|it| it.2).filter(|&one| names.iter().all(|it| it.2 == one));
        }
        names.dedup_by(|next, first| std::ptr::eq(next.0, first.0));
        names.iter().map(|name| name.2).min_by_key(|&name| Some(name) != self.winner)
    }
}

fn means_winning(token: &Token) -> Option<bool> {
    let Token::Word(word) = token else { return None };
    let is_among = |stems: &[&str]| stems.iter().any(|stem| word.starts_with(stem));
    if is_among(&LOSING) { Some(false) } else { is_among(&WINNING).then_some(true) }
}

/// Whether the word before the last turns its sense round: `did not win`, `has beaten`, `was defeated`.
fn is_turned(tokens: &[Token]) -> bool {
    let [.., Token::Word(before), Token::Word(word)] = tokens else { return false };
    matches!(
        (&**before, &**word),
        ("not" | "t", _)
            | ("has" | "have", "beaten")
            | ("was" | "is" | "been" | "got", "defeated" | "beat")
    )
}

/// As in `Winner: Ada`.
fn is_label(line: &Line, token: &Token) -> bool {
    let Token::Word(word) = token else { return false };
    let text = line.text.to_lowercase();
    text.split(word).skip(1).any(|rest| rest.trim_start().starts_with([':', '=']))
}
