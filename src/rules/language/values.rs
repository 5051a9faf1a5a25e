//! Values that several keys share: sets of counts and lists of pits.

use std::fmt;
use std::ops::RangeInclusive;

use serde::de::{self, Deserializer, SeqAccess, Visitor};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::rules::geometry::Geometry;
use crate::rules::{PitSet, limits};
use crate::support::{english, printable, spelling};

/// A number, a word or a list of those, for keys that take more than one shape.
pub enum Loose {
    Number(i64),
    Word(String),
    List(Vec<Loose>),
}

impl Loose {
    pub fn into_pit_numbers(self) -> Result<Vec<i64>, String> {
        let number = |item: Loose| match item {
            Loose::Number(number) => Ok(number),
            _ => Err("expected a list of pit numbers".to_owned()),
        };
        self.into_items().into_iter().map(number).collect()
    }

    pub fn has_lists(&self) -> bool {
        matches!(self, Self::List(items) if items.iter().any(|item| matches!(item, Self::List(_))))
    }

    /// A list of lists, or one list as the only one.
    pub fn into_lists_of_pits(self) -> Result<Vec<Vec<i64>>, String> {
        let lists = if self.has_lists() { self.into_items() } else { vec![self] };
        lists.into_iter().map(Self::into_pit_numbers).collect()
    }

    pub fn into_items(self) -> Vec<Loose> {
        match self {
            Self::List(items) => items,
            single => vec![single],
        }
    }
}

impl<'de> Deserialize<'de> for Loose {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct LooseVisitor;

        impl<'de> Visitor<'de> for LooseVisitor {
            type Value = Loose;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a whole number, a word or a list")
            }

            fn visit_i64<E: de::Error>(self, number: i64) -> Result<Loose, E> {
                Ok(Loose::Number(number))
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Loose, E> {
                let text = text.trim();
                Ok(text.parse().map_or_else(|_| Loose::Word(text.to_owned()), Loose::Number))
            }

            fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Loose, A::Error> {
                std::iter::from_fn(|| items.next_element().transpose())
                    .collect::<Result<_, _>>()
                    .map(Loose::List)
            }
        }

        deserializer.deserialize_any(LooseVisitor)
    }
}

/// An error for a word that is none of `words`. What follows the line break is its help.
pub fn unknown_word(word: &str, words: &[&str], otherwise: &str) -> String {
    let guess = spelling::did_you_mean(word, words.iter().copied()).map(|guess| guess + " ");
    let (word, words) = (printable::excerpt(word), english::alternatives(words));
    format!("unknown value `{word}`\n{}write {otherwise}{words}", guess.unwrap_or_default())
}

/// Gives a type that is read through [`Loose`] its JSON Schema.
macro_rules! loose_schema {
    ($name:ident, $schema:tt) => {
        impl schemars::JsonSchema for $name {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!($schema)
            }
        }
    };
}
pub(super) use loose_schema;

/// The schema of a [`Loose::Number`], which may stand in quotes.
pub fn number_schema(least: i64, most: impl Serialize) -> serde_json::Value {
    let sign = if least < 0 { "[+-]" } else { r"\+" };
    json!({"anyOf": [
        {"type": "integer", "minimum": least, "maximum": most},
        {"type": "string", "pattern": format!(r"^\s*{sign}?[0-9]+\s*$")},
    ]})
}

/// The schema of pits that are numbered from a player's seat.
pub fn pit_numbers_schema() -> serde_json::Value {
    json!({"type": "array", "minItems": 1, "items": number_schema(1, limits::PITS)})
}

/// The numbers of seeds that satisfy a condition.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Loose")]
pub struct Counts {
    /// The answer for the counts below 64, which are nearly all that are asked.
    small: u64,
    /// No count outside these qualifies.
    pub bounds: RangeInclusive<u32>,
    /// Whether it has the even counts within the bounds, and the odd, if that tells all.
    parities: Option<[bool; 2]>,
    terms: Vec<Term>,
}

#[derive(Clone, Debug, PartialEq)]
enum Term {
    Between(RangeInclusive<u32>),
    Even,
    Odd,
}

impl Term {
    const WORDS: [&str; 5] = ["empty", "occupied", "any", "even", "odd"];

    fn contains(&self, count: u32) -> bool {
        match self {
            Self::Between(range) => range.contains(&count),
            Self::Even => count > 0 && count.is_multiple_of(2),
            Self::Odd => count % 2 == 1,
        }
    }

    fn read(item: Loose) -> Result<Self, String> {
        let count = |number: i64| {
            let count = u32::try_from(number).ok().filter(|&count| count <= limits::SEEDS);
            count.ok_or_else(|| {
                let most = english::thousands(limits::SEEDS);
                format!("a count is from 0 to the limit of {most}, not {number}")
            })
        };
        let word = match item {
            Loose::Number(number) => return Ok(Self::Between(count(number)?..=count(number)?)),
            Loose::List(_) => return Err("a list of counts cannot hold lists".to_owned()),
            Loose::Word(word) => word,
        };
        let number = |text: &str| text.trim().parse::<i64>().ok();
        if let Some(least) = word.strip_suffix('+').and_then(number) {
            return Ok(Self::Between(count(least)?..=u32::MAX));
        }
        if let Some((least, most)) = word.split_once('-')
            && let (Some(least), Some(most)) = (number(least), number(most))
            && least <= most
        {
            return Ok(Self::Between(count(least)?..=count(most)?));
        }
        match spelling::fold(&word).as_str() {
            "empty" => Ok(Self::Between(0..=0)),
            "occupied" => Ok(Self::Between(1..=u32::MAX)),
            "any" => Ok(Self::Between(0..=u32::MAX)),
            "even" => Ok(Self::Even),
            "odd" => Ok(Self::Odd),
            _ => Err(unknown_word(&word, &Self::WORDS, "numbers, \"3+\", \"2-5\", ")),
        }
    }
}

impl Counts {
    fn new(terms: Vec<Term>) -> Self {
        let holds = |count: &u32| terms.iter().any(|term| term.contains(*count));
        let ends = terms.iter().flat_map(|term| match term {
            Term::Between(range) => [*range.start(), *range.end()],
            Term::Even | Term::Odd => [1, u32::MAX],
        });
        let bounds = ends.clone().min().unwrap_or(0)..=ends.max().unwrap_or(0);
        let bits = |holds: &dyn Fn(&u32) -> bool| (0..64).filter(holds).map(|it| 1 << it).sum();
        let (small, is_told) = (bits(&holds), terms.len() == 1 || *bounds.end() < 64);
        let parities = match terms[..] {
            [Term::Between(_)] => Some([true, true]),
            _ => [[true, true], [true, false], [false, true]].into_iter().find(|parities| {
                is_told && small == bits(&|it| bounds.contains(it) && parities[*it as usize % 2])
            }),
        };
        Self { small, bounds, parities, terms }
    }

    pub fn occupied() -> Self {
        Self::new(vec![Term::Between(1..=u32::MAX)])
    }

    /// The counts that any of these has, where `None` has all.
    pub fn union<'a>(each: impl Iterator<Item = Option<&'a Self>>) -> Self {
        let any = [Term::Between(0..=u32::MAX)];
        Self::new(each.flat_map(|it| it.map_or(&any[..], |it| &it.terms)).cloned().collect())
    }

    #[inline]
    pub fn contains(&self, count: u32) -> bool {
        match count {
            0..64 => self.small >> count & 1 == 1,
            _ => self.contains_many(count),
        }
    }

    #[cold]
    fn contains_many(&self, count: u32) -> bool {
        self.terms.iter().any(|term| term.contains(count))
    }

    /// The one count, if there is just one.
    #[inline]
    pub fn only(&self) -> Option<u32> {
        match &self.terms[..] {
            [Term::Between(range)] if range.start() == range.end() => Some(*range.start()),
            _ => None,
        }
    }

    /// The pits that hold one of the counts, given those that hold at least so many, or an odd number.
    #[inline(always)]
    pub fn pits<Set: PitSet>(&self, at_least: impl Fn(u32) -> Set, odd: impl Fn() -> Set) -> Set {
        let between = |range: &RangeInclusive<u32>| {
            at_least(*range.start()) & !at_least(range.end().saturating_add(1))
        };
        // The usual cases are spared all that the loop works out ahead.
        match self.parities {
            Some([true, true]) => return between(&self.bounds),
            Some([true, false]) => return between(&self.bounds) & !odd(),
            Some(_) => return between(&self.bounds) & odd(),
            None => {}
        }
        let mut pits = Set::default();
        for term in &self.terms {
            pits |= match term {
                Term::Between(range) => between(range),
                Term::Even => at_least(1) & !odd(),
                Term::Odd => odd(),
            };
        }
        pits
    }

    /// Whether it has all the counts from `least` up, or none of them.
    pub fn is_steady_from(&self, least: u32) -> bool {
        self.terms.iter().all(|term| match term {
            Term::Between(range) => {
                *range.end() < least || (*range.start() <= least && *range.end() == u32::MAX)
            }
            Term::Even | Term::Odd => false,
        })
    }

    pub fn is_only(&self, count: u32) -> bool {
        self.only() == Some(count)
    }

    pub fn is_any(&self) -> bool {
        self.terms == [Term::Between(0..=u32::MAX)]
    }

    pub fn is_any_but_zero(&self) -> bool {
        self.terms == [Term::Between(1..=u32::MAX)]
    }
}

impl TryFrom<Loose> for Counts {
    type Error = String;

    fn try_from(loose: Loose) -> Result<Self, String> {
        let items = loose.into_items();
        if !(1..=limits::PITS).contains(&items.len()) {
            return Err(format!("a list of counts needs from 1 to {} of them", limits::PITS));
        }
        items.into_iter().map(Term::read).collect::<Result<_, _>>().map(Self::new)
    }
}

/// Reads well before a plural noun: `2 or 3` seeds, `an even number of` seeds.
impl fmt::Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let terms = self.terms.iter().map(|term| match term {
            Term::Even => "an even number of".to_owned(),
            Term::Odd => "an odd number of".to_owned(),
            Term::Between(range) => match (*range.start(), *range.end()) {
                (0, u32::MAX) => "any number of".to_owned(),
                (least, u32::MAX) => format!("{least} or more"),
                (least, most) if least == most => least.to_string(),
                (least, most) => format!("{least} to {most}"),
            },
        });
        f.write_str(&english::list(terms, "or"))
    }
}

loose_schema!(Counts, {
    "type": "array",
    "minItems": 1,
    "maxItems": limits::PITS,
    "items": {"anyOf": [
        number_schema(0, limits::SEEDS),
        {"enum": Term::WORDS},
        {"type": "string", "pattern": r"^\s*[0-9]+\s*(\+|-\s*[0-9]+)\s*$"},
    ]},
});

/// Pits by their number on their own side, kept as written so that they follow a resized board.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Loose")]
pub struct PitList(Vec<PitTerm>);

#[derive(Clone, Copy, Debug)]
enum PitTerm {
    /// From 1, or from -1 counting back from the last pit.
    Number(i64),
    Inner,
    Outer,
    /// All but the first and last.
    Middle,
}

impl PitList {
    const WORDS: [&str; 5] = ["first", "last", "middle", "inner", "outer"];

    /// The pits' indexes on one side.
    pub fn indexes(&self, geometry: &Geometry) -> Result<Vec<usize>, String> {
        let each = geometry.each;
        let mut indexes = Vec::new();
        for &term in &self.0 {
            match term {
                PitTerm::Inner | PitTerm::Outer if !geometry.has_inner_rows() => {
                    return Err("a player on this board has no inner or outer row".to_owned());
                }
                PitTerm::Inner => indexes.extend(geometry.inner_row()),
                PitTerm::Outer => indexes.extend(0..geometry.columns),
                PitTerm::Middle => indexes.extend(1..each - 1),
                PitTerm::Number(number) => {
                    let place = usize::try_from(number.unsigned_abs()).unwrap_or(usize::MAX);
                    if place > each {
                        return Err(format!(
                            "there is no pit {number}, for each player has {each}"
                        ));
                    }
                    indexes.push(if number > 0 { place - 1 } else { each - place });
                }
            }
        }
        Ok(indexes)
    }
}

impl TryFrom<Loose> for PitList {
    type Error = String;

    fn try_from(loose: Loose) -> Result<Self, String> {
        let read = |item: Loose| match item {
            Loose::Number(0) => {
                Err("pits are numbered from 1 here, whatever their labels".to_owned())
            }
            Loose::Number(number) => Ok(PitTerm::Number(number)),
            Loose::List(_) => Err("a list of pits cannot hold lists".to_owned()),
            Loose::Word(word) => match spelling::fold(&word).as_str() {
                "first" => Ok(PitTerm::Number(1)),
                "last" => Ok(PitTerm::Number(-1)),
                "middle" => Ok(PitTerm::Middle),
                "inner" => Ok(PitTerm::Inner),
                "outer" => Ok(PitTerm::Outer),
                _ => Err(unknown_word(&word, &Self::WORDS, "pit numbers, ")),
            },
        };
        let items = loose.into_items();
        if !(1..=limits::PITS).contains(&items.len()) {
            return Err(format!("a list of pits needs from 1 to {} of them", limits::PITS));
        }
        items.into_iter().map(read).collect::<Result<_, _>>().map(Self)
    }
}

loose_schema!(PitList, {
    "type": "array",
    "minItems": 1,
    "maxItems": limits::PITS,
    "items": {
        "anyOf": [number_schema(-(limits::PITS as i64), limits::PITS), {"enum": PitList::WORDS}],
        "not": {"enum": [0]},
    },
});
