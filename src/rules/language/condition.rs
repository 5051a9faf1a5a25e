//! Conditions: the one way in which every rule speaks of a pit, its neighbours and the lap.

use std::borrow::Cow;
use std::fmt;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, Deserializer, IntoDeserializer, MapAccess, SeqAccess, Visitor};

use super::Checker;
use super::targets::Target;
use super::values::Counts;
use crate::rules::geometry::Geometry;
use crate::rules::{Pits, Sieve, limits};

/// Defines a table of keys that has those of a condition before its own.
macro_rules! with_condition_keys {
    ($(#[$doc:meta])* pub struct $name:ident { $($own:tt)* }) => {
        $(#[$doc])*
        #[derive(serde::Deserialize, schemars::JsonSchema, Default)]
        #[serde(deny_unknown_fields, default)]
        pub struct $name {
            $($own)*
            /// The seeds that the pit holds, a seed just dropped included. A capture's default is
            /// "occupied".
            count: Option<Counts>,
            /// Whose pit it is. Default: "either".
            side: Side,
            /// Which pits it is among, by their numbers on their own side.
            pits: Option<super::values::PitList>,
            /// Who has claimed the pit. A capture's default is "nobody".
            claimed_by: Option<ClaimedBy>,
            /// Whether the pit is marked.
            marked: Option<bool>,
            /// Whether a seed of this move has fallen in the pit.
            sown: Option<bool>,
            /// Whether this move has captured from the pit.
            taken: Option<bool>,
            /// What the pit was to the last lap of the move before.
            last_move: Option<LastMove>,
            /// A pit that holds just as many seeds.
            matches: Option<Target>,
            /// A condition on the facing pit, or the counts that it holds.
            facing: Option<Clause>,
            /// A condition on the pit behind the facing one, or the counts that it holds.
            behind: Option<Clause>,
            /// A condition on the pit after it, in the direction of sowing.
            next: Option<Clause>,
            /// A condition on the pit before it.
            previous: Option<Clause>,
            /// A condition on the pit from which the lap started.
            origin: Option<Clause>,
            /// A condition on the pit in which the latest lap of this move ended.
            landing: Option<Clause>,
            /// A condition on the pit where a lap that is about to start would end, as it is just
            /// before the last seed falls.
            lands_in: Option<Clause>,
            /// A condition that some open pit of the board meets.
            some_pit: Option<Clause>,
            /// A condition that no open pit of the board meets.
            no_pit: Option<Clause>,
            /// The lap's number in the move, from 1.
            lap: Option<Counts>,
            /// The seeds that the lap has in all.
            lap_seeds: Option<Counts>,
            /// The seeds in hand. As a lap's last seed is about to fall, there is 1.
            hand: Option<Counts>,
            /// The way that the lap goes.
            direction: Option<Way>,
            /// Whether a lap that is about to start would capture or claim something.
            would_capture: Option<bool>,
            /// Whether a seed of this move has fallen in an enemy pit.
            reached_enemy: Option<bool>,
            /// The seeds captured so far in this move.
            captured: Option<Counts>,
            /// The mover's score.
            score: Option<Counts>,
            /// The next player's score.
            enemy_score: Option<Counts>,
            /// The number of pits that the mover has claimed.
            claims: Option<Counts>,
            /// The seeds in hand and in all unclaimed pits.
            in_play: Option<Counts>,
            /// The round, from 1.
            round: Option<Counts>,
            /// Conditions of which at least one holds.
            any: Option<Vec<Clause>>,
            /// A condition that does not hold.
            unless: Option<Clause>,
        }

        impl $name {
            /// Takes out the keys of the condition, which was written at `path`.
            fn take_tests(&mut self, path: &str, checker: &mut Checker<'_>, geometry: &Geometry) -> Vec<Test> {
                let pits = checker.pits(&format!("{path}.pits"), self.pits.as_ref(), geometry);
                let mut read = |key: &str, clause: Option<Clause>| {
                    clause.map(|clause| clause.read(&format!("{path}.{key}"), checker, geometry))
                };
                let number = |quantity: Quantity, counts: Option<Counts>| Some(Test::Number(quantity, counts?));
                let near = |target: Target| move |condition| Test::Near(target, condition);
                let any = self.any.take().map(|clauses| {
                    let listed = clauses.into_iter().enumerate();
                    Test::Any(listed.filter_map(|(index, it)| read(&format!("any.{index}"), Some(it))).collect())
                });
                // The cheaper come first.
                let tests = [
                    self.count.take().map(Test::Count),
                    (self.side != Side::Either).then_some(Test::Side(self.side)),
                    pits.map(Test::Pits),
                    self.claimed_by.map(Test::ClaimedBy),
                    self.marked.map(Test::Marked),
                    self.sown.map(Test::Sown),
                    self.taken.map(Test::Taken),
                    self.last_move.map(Test::LastMove),
                    self.matches.map(Test::Matches),
                    read("facing", self.facing.take()).map(near(Target::Facing)),
                    read("behind", self.behind.take()).map(near(Target::Behind)),
                    read("next", self.next.take()).map(near(Target::Next)),
                    read("previous", self.previous.take()).map(near(Target::Previous)),
                    read("origin", self.origin.take()).map(near(Target::Origin)),
                    read("landing", self.landing.take()).map(near(Target::Landing)),
                    number(Quantity::Lap, self.lap.take()),
                    number(Quantity::LapSeeds, self.lap_seeds.take()),
                    number(Quantity::Hand, self.hand.take()),
                    self.direction.map(Test::Direction),
                    self.reached_enemy.map(Test::ReachedEnemy),
                    number(Quantity::Captured, self.captured.take()),
                    number(Quantity::Score, self.score.take()),
                    number(Quantity::EnemyScore, self.enemy_score.take()),
                    number(Quantity::Claims, self.claims.take()),
                    number(Quantity::InPlay, self.in_play.take()),
                    number(Quantity::Round, self.round.take()),
                    read("some_pit", self.some_pit.take()).map(Test::SomePit),
                    read("no_pit", self.no_pit.take()).map(Test::NoPit),
                    read("lands_in", self.lands_in.take()).map(Test::LandsIn),
                    self.would_capture.map(Test::WouldCapture),
                    any,
                    read("unless", self.unless.take()).map(Test::Unless),
                ];
                tests.into_iter().flatten().collect()
            }
        }
    };
}
pub(super) use with_condition_keys;

with_condition_keys! {
    /// A condition on a pit, its neighbours and the lap. It holds if all its keys do.
    pub struct ConditionKeys {}
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Side {
    /// Anyone's, or a neutral pit.
    #[default]
    Either,
    /// The mover's.
    Own,
    /// Another player's.
    Enemy,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum ClaimedBy {
    /// The pit is unclaimed.
    #[default]
    Nobody,
    /// The mover has claimed it.
    Mover,
    /// Another player has claimed it.
    Enemy,
    /// Some player has claimed it.
    Anyone,
    /// It may be claimed or not.
    AnyoneOrNobody,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum LastMove {
    /// That lap started from it.
    Origin,
    /// That lap ended in it.
    Landing,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Way {
    /// Towards the mover's right, along their nearest row.
    #[serde(alias = "anticlockwise", alias = "ccw")]
    Counterclockwise,
    /// Towards the mover's left, along their nearest row.
    #[serde(alias = "cw")]
    Clockwise,
}

/// A condition as written: a table, or bare counts.
pub struct Clause(Box<ConditionKeys>);

impl Clause {
    /// Where the schema describes a condition, since one can hold another.
    pub const SCHEMA: &str = "#/definitions/condition";

    /// The condition that was written at `path`, as yet unchecked against its place.
    pub(super) fn read(
        mut self,
        path: &str,
        checker: &mut Checker<'_>,
        geometry: &Geometry,
    ) -> Condition {
        let tests = self.0.take_tests(path, checker, geometry);
        if tests.is_empty() {
            checker.too_little(
                path,
                format!("`{path}` asks nothing"),
                "give it a key, such as `count`",
            );
        }
        Condition::new(tests)
    }
}

impl<'de> Deserialize<'de> for Clause {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct ClauseVisitor;

        fn counts<'de, D: Deserializer<'de>>(counts: D) -> Result<ConditionKeys, D::Error> {
            Ok(ConditionKeys { count: Some(Counts::deserialize(counts)?), ..Default::default() })
        }

        impl<'de> Visitor<'de> for ClauseVisitor {
            type Value = ConditionKeys;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("counts, or a table of conditions")
            }

            fn visit_i64<E: de::Error>(self, number: i64) -> Result<ConditionKeys, E> {
                counts(number.into_deserializer())
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<ConditionKeys, E> {
                counts(text.into_deserializer())
            }

            fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<ConditionKeys, A::Error> {
                counts(SeqAccessDeserializer::new(items))
            }

            fn visit_map<A: MapAccess<'de>>(self, keys: A) -> Result<ConditionKeys, A::Error> {
                ConditionKeys::deserialize(MapAccessDeserializer::new(keys))
            }
        }

        deserializer.deserialize_newtype_struct("Clause", ClauseVisitor).map(Box::new).map(Self)
    }
}

impl JsonSchema for Clause {
    fn schema_name() -> Cow<'static, str> {
        "Clause".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"$ref": Self::SCHEMA})
    }
}

/// It holds if all its tests do.
#[derive(Clone, Debug, Default)]
pub struct Condition {
    pub tests: Vec<Test>,
    /// Some test, however deep, depends on where the lap starts.
    pub reads_the_origin: bool,
    pub sieve: Sieve,
}

/// One key of a condition.
#[derive(Clone, Debug)]
// A tag of its own is quicker to match than one that hides in a field.
#[repr(u8)]
pub enum Test {
    Count(Counts),
    Side(Side),
    Pits(Pits),
    ClaimedBy(ClaimedBy),
    Marked(bool),
    Sown(bool),
    Taken(bool),
    LastMove(LastMove),
    Matches(Target),
    Near(Target, Condition),
    LandsIn(Condition),
    SomePit(Condition),
    NoPit(Condition),
    Number(Quantity, Counts),
    Direction(Way),
    WouldCapture(bool),
    ReachedEnemy(bool),
    Any(Vec<Condition>),
    Unless(Condition),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quantity {
    Lap,
    LapSeeds,
    Hand,
    Captured,
    Score,
    EnemyScore,
    Claims,
    InPlay,
    Round,
}

/// When a condition is asked.
#[derive(Clone, Copy, PartialEq)]
pub enum Moment {
    /// A move is being chosen.
    BeforeMove,
    BeforeLap,
    Later,
}

impl Test {
    pub fn key(&self) -> &'static str {
        match self {
            Self::Count(_) => "count",
            Self::Side(_) => "side",
            Self::Pits(_) => "pits",
            Self::ClaimedBy(_) => "claimed_by",
            Self::Marked(_) => "marked",
            Self::Sown(_) => "sown",
            Self::Taken(_) => "taken",
            Self::LastMove(_) => "last_move",
            Self::Matches(_) => "matches",
            Self::Near(target, _) => target.name(),
            Self::LandsIn(_) => "lands_in",
            Self::SomePit(_) => "some_pit",
            Self::NoPit(_) => "no_pit",
            Self::Number(Quantity::Lap, _) => "lap",
            Self::Number(Quantity::LapSeeds, _) => "lap_seeds",
            Self::Number(Quantity::Hand, _) => "hand",
            Self::Number(Quantity::Captured, _) => "captured",
            Self::Number(Quantity::Score, _) => "score",
            Self::Number(Quantity::EnemyScore, _) => "enemy_score",
            Self::Number(Quantity::Claims, _) => "claims",
            Self::Number(Quantity::InPlay, _) => "in_play",
            Self::Number(Quantity::Round, _) => "round",
            Self::Direction(_) => "direction",
            Self::WouldCapture(_) => "would_capture",
            Self::ReachedEnemy(_) => "reached_enemy",
            Self::Any(_) => "any",
            Self::Unless(_) => "unless",
        }
    }

    fn reads_the_origin(&self) -> bool {
        match self {
            Self::Matches(Target::Origin | Target::Landing)
            | Self::Near(Target::Origin | Target::Landing, _)
            | Self::LandsIn(_)
            | Self::WouldCapture(_)
            | Self::Number(Quantity::LapSeeds, _) => true,
            _ => self.inner().iter().any(|inner| inner.reads_the_origin),
        }
    }

    /// Whether its answer depends neither on the pit nor on where the lap starts.
    #[inline(always)]
    pub fn is_the_same_for_all_pits(&self) -> bool {
        match self {
            Self::Number(quantity, _) => *quantity != Quantity::LapSeeds,
            Self::Direction(_) | Self::ReachedEnemy(_) => true,
            Self::SomePit(inner) | Self::NoPit(inner) => !inner.reads_the_origin,
            _ => false,
        }
    }

    /// The conditions that it holds.
    pub fn inner(&self) -> &[Condition] {
        match self {
            Self::Near(_, inner)
            | Self::LandsIn(inner)
            | Self::SomePit(inner)
            | Self::NoPit(inner)
            | Self::Unless(inner) => std::slice::from_ref(inner),
            Self::Any(conditions) => conditions,
            _ => &[],
        }
    }
}

/// What lies round a test, and so what it may be.
#[derive(Clone, Copy)]
struct Setting {
    moment: Moment,
    is_in_a_search: bool,
}

impl Condition {
    pub fn new(tests: Vec<Test>) -> Self {
        let reads_the_origin = tests.iter().any(Test::reads_the_origin);
        Self { reads_the_origin, sieve: Sieve::of(&tests), tests }
    }

    pub fn push(&mut self, test: Test) {
        self.tests.push(test);
        *self = Self::new(std::mem::take(&mut self.tests));
    }

    /// The tests that its sieve leaves.
    #[inline(always)]
    pub fn rest(&self) -> &[Test] {
        &self.tests[self.sieve.tests..]
    }

    /// Whether its sieve leaves no test.
    #[inline(always)]
    pub fn is_all_sieve(&self) -> bool {
        self.sieve.tests == self.tests.len()
    }

    /// Whether it plainly cannot hold of a move that has captured nothing.
    pub fn needs_a_capture(&self) -> bool {
        self.tests.iter().any(
            |test| matches!(test, Test::Number(Quantity::Captured, counts) if !counts.contains(0)),
        )
    }

    /// Whether it asks what the lap that is about to start would do, or how long it is.
    pub fn asks_of_the_lap(&self) -> bool {
        self.tests.iter().any(|test| match test {
            Test::LandsIn(_) | Test::WouldCapture(_) | Test::Number(Quantity::LapSeeds, _) => true,
            _ => test.inner().iter().any(Self::asks_of_the_lap),
        })
    }

    /// Refuses a lap's pits in a condition that is also put to players who have not moved.
    pub fn check_for_everyone(&self, path: &str, checker: &mut Checker<'_>) {
        if self.reads_the_origin {
            let message =
                format!("`{path}` is asked of every player, and only the mover has a lap");
            checker.refuse(path, message, "use `some_pit`, `no_pit` and the scores".to_owned());
        }
    }

    /// The condition at `path`, if one was written there.
    pub fn check(
        clause: Option<Clause>,
        path: &str,
        moment: Moment,
        checker: &mut Checker<'_>,
        geometry: &Geometry,
    ) -> Option<Self> {
        let condition = clause?.read(path, checker, geometry);
        condition.check_at(path, moment, checker, geometry);
        Some(condition)
    }

    /// Refuses each test that cannot be asked at this moment, or could never tell pits apart.
    pub(super) fn check_at(
        &self,
        path: &str,
        moment: Moment,
        checker: &mut Checker<'_>,
        geometry: &Geometry,
    ) {
        if self.size() > limits::CONDITION_KEYS {
            let message = format!(
                "`{path}` has more conditions than the limit of {}",
                limits::CONDITION_KEYS
            );
            return checker.refuse(path, message, None);
        }
        self.check_within(path, Setting { moment, is_in_a_search: false }, checker, geometry);
    }

    /// The counts that it asks of the pit, if any.
    #[inline]
    pub fn count(&self) -> Option<&Counts> {
        if let Some(Test::Count(counts)) = self.tests.first() { Some(counts) } else { None }
    }

    /// Its counts, if it asks nothing else.
    pub fn only_count(&self) -> Option<&Counts> {
        self.count().filter(|_| self.tests.len() == 1)
    }

    fn size(&self) -> usize {
        self.tests.iter().map(|test| 1 + test.inner().iter().map(Self::size).sum::<usize>()).sum()
    }

    fn check_within(
        &self,
        path: &str,
        setting: Setting,
        checker: &mut Checker<'_>,
        geometry: &Geometry,
    ) {
        for test in &self.tests {
            let (key, mut inside) = (format!("{path}.{}", test.key()), setting);
            let is_unmade = setting.moment == Moment::BeforeMove;
            let (is_idle, other, what) = match test {
                Test::Matches(Target::Landing) | Test::Near(Target::Landing, _) => {
                    (is_unmade, path, "a lap that has ended; for the one to come, write `lands_in`")
                }
                Test::Matches(target) | Test::Near(target, _) => {
                    target.check_single(&key, checker, geometry);
                    (false, "", "")
                }
                Test::Side(_) | Test::ReachedEnemy(_) if checker.is_board_common => {
                    (true, "board.owned", "players who own different pits")
                }
                Test::Side(Side::Enemy) | Test::Number(Quantity::EnemyScore, _) => {
                    (geometry.players == 1, "board.players", "an enemy")
                }
                Test::ClaimedBy(ClaimedBy::Nobody) => (false, "", ""),
                Test::ClaimedBy(_) | Test::Number(Quantity::Claims, _) => {
                    (!checker.has_claims(), "capture", "a capture that claims")
                }
                Test::Marked(_) => (
                    !checker.has_marks(),
                    "sow.mark",
                    "something that marks pits, such as `sow.mark`",
                ),
                Test::Number(Quantity::Round, _) => {
                    (!checker.is_set("rounds"), "rounds", "`[rounds]`")
                }
                Test::Sown(_)
                | Test::Taken(_)
                | Test::ReachedEnemy(_)
                | Test::Number(Quantity::Captured | Quantity::Hand, _) => (
                    is_unmade,
                    path,
                    "a move that has begun; to ask it of the first lap, put it inside `lands_in`",
                ),
                Test::LandsIn(_) | Test::WouldCapture(_) => {
                    inside.moment = Moment::Later;
                    let is_late = setting.moment == Moment::Later || setting.is_in_a_search;
                    (is_late, path, "a lap that is about to start from the pit")
                }
                Test::SomePit(_) | Test::NoPit(_) => {
                    inside.is_in_a_search = true;
                    (setting.is_in_a_search, path, "to stand outside `some_pit` and `no_pit`")
                }
                _ => (false, "", ""),
            };
            if let Test::Near(..) = test {
                inside.moment = Moment::Later;
            }
            // Some of these would never end, so a phase is not spared them.
            if is_idle && other == path {
                checker.refuse(&key, format!("`{key}` needs {what}"), None);
            } else {
                checker.needs(is_idle, &key, other, what);
            }
            checker.recalls.sown |= matches!(test, Test::Sown(_));
            checker.recalls.taken |= matches!(test, Test::Taken(_));
            checker.recalls.last_move |= matches!(test, Test::LastMove(_));
            for (index, inner) in test.inner().iter().enumerate() {
                let key =
                    if let Test::Any(_) = test { format!("{key}.{index}") } else { key.clone() };
                inner.check_within(&key, inside, checker, geometry);
            }
        }
    }
}

/// What a position must keep of the moves that led to it, because some rule asks.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Recalls {
    pub sown: bool,
    pub taken: bool,
    pub last_move: bool,
}

/// Whether `name` is one of a condition's keys.
pub fn is_a_key(name: &str) -> bool {
    use serde::de::value::{Error, MapDeserializer};
    let alone = MapDeserializer::<_, Error>::new(std::iter::once((name, ())));
    // Every key takes nothing for an answer, but `side`.
    name == "side" || ConditionKeys::deserialize(alone).is_ok()
}
