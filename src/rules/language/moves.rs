//! `[move]`: which pits a player may choose.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::Checker;
use super::board::Board;
use super::condition::{self, Clause, Condition, Moment};
use super::values::PitList;
use super::words::{Word, WordPlaces};
use crate::rules::limits;
use crate::rules::pit_set::Pits;

#[derive(Deserialize, JsonSchema, Default)]
#[serde(deny_unknown_fields, default)]
pub struct MoveKeys {
    /// What a move does with the chosen pit. Default: "sow".
    kind: Kind,
    /// Whose pits a player may choose. Default: "own".
    from: Choosable,
    /// The fewest seeds that a chosen pit may hold. Default: 1.
    #[schemars(range(min = 0, max = limits::SEEDS))]
    min_seeds: Option<i64>,
    /// The only pits from which the game's first move may start.
    opening: Option<PitList>,
    /// Conditions that a move must meet, each under a name of your own.
    only: IndexMap<String, Clause>,
    /// Conditions that make a move illegal, each under a name of your own.
    forbid: IndexMap<String, Clause>,
    /// A move that meets one of these is legal only if all the others do too.
    last_resort: IndexMap<String, Clause>,
    /// If some move meets one of these, only such moves are legal.
    prefer: IndexMap<String, Clause>,
    /// Of the pits that could be played, the one that must be.
    forced: Option<Forced>,
    /// The move `store` sows the mover's whole score, from their first pit.
    sow_whole_store: bool,
    /// A player who can capture must do so.
    must_capture: bool,
    /// What a move must do when the enemy's pits are all empty. Default: "none".
    feed: Feed,
    /// What happens when no move feeds the enemy. Default: "stuck".
    cannot_feed: Option<CannotFeed>,
    /// The words that a script may offer as answers in mid-move.
    #[schemars(length(max = limits::WORDS))]
    answers: Vec<String>,
    /// Words that are moves of their own, such as "pass". A script says what each does.
    #[schemars(length(max = limits::WORDS))]
    words: Vec<String>,
    /// Names for numbers that a script keeps during a move. Each is 0 again when it is over.
    #[schemars(length(max = limits::MEMORY))]
    pub memory: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    /// Its seeds are lifted and sown.
    #[default]
    Sow,
    /// It gets one seed from the mover's reserve, and the move is over.
    Place,
    /// It gets one seed from the mover's reserve, as a lap that lands there.
    Enter,
    /// Nothing is sown. The pit is marked, and looked at by captures, as if it were to be lifted.
    Pick,
}

impl Kind {
    pub fn uses_the_reserve(self) -> bool {
        matches!(self, Self::Place | Self::Enter)
    }

    pub fn has_laps(self) -> bool {
        matches!(self, Self::Sow | Self::Enter)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Forced {
    /// The one with the lowest number.
    First,
    /// The one with the highest number.
    Last,
    /// One of those with the most seeds.
    Fullest,
    /// The first after the pit in which the last move ended.
    Next,
}

/// A named condition on the choice of a move.
#[derive(Clone, Debug)]
pub struct MoveRule {
    pub name: String,
    pub condition: Condition,
    /// It keeps the moves that meet the condition, rather than the others.
    pub keeps: bool,
    /// It gives way if it would leave no move.
    pub is_soft: bool,
}

impl Moves {
    /// Refuses the rules that look at a first lap, unless a move starts by lifting its pit.
    pub fn check_lap_rules(&self, checker: &mut Checker<'_>) {
        let asks = |rule: &&MoveRule| self.kind != Kind::Sow && rule.condition.asks_of_the_lap();
        for key in self.rules.iter().filter(asks).map(MoveRule::key) {
            let message = format!("`{key}` asks about a lap, so it needs `move.kind = \"sow\"`");
            let help = "drop it for such moves; `move.must_capture` judges any kind";
            checker.refuse(&key, message, help.to_owned());
        }
    }
}

impl MoveRule {
    pub fn key(&self) -> String {
        let table = match (self.keeps, self.is_soft) {
            (true, false) => "only",
            (false, false) => "forbid",
            (false, true) => "last_resort",
            (true, true) => "prefer",
        };
        format!("move.{table}.{}", self.name)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Choosable {
    /// Only the mover's pits.
    #[default]
    Own,
    /// Any player's pits.
    Any,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Feed {
    /// Nothing: the enemy may be starved.
    #[default]
    None,
    /// It must drop a seed in an enemy pit.
    Reach,
    /// It must leave the enemy with seeds once it is over.
    LeaveSeeds,
    /// Even if they have seeds but no pit with `min_seeds`, it must leave them such a pit.
    LeaveMove,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum CannotFeed {
    /// The player has no legal move.
    #[default]
    Stuck,
    /// Any move is legal.
    AnyMove,
}

#[derive(Clone, Debug)]
pub struct Moves {
    pub kind: Kind,
    pub from: Choosable,
    pub min_seeds: u32,
    pub opening: Option<Pits>,
    /// In the order in which they apply.
    pub rules: Vec<MoveRule>,
    pub forced: Option<Forced>,
    pub sow_whole_store: bool,
    pub must_capture: bool,
    pub feed: Feed,
    pub cannot_feed: CannotFeed,
    /// A script's answers, its words that start a move, and then the words that keys offer.
    pub words: Vec<String>,
    /// How many of those are a script's.
    pub scripted_words: usize,
    pub word_places: WordPlaces,
    /// A bit for each of `words` that starts a move.
    pub starting_words: u16,
}

/// Words that mean something else at a prompt.
const TAKEN_WORDS: [&str; 12] = [
    "swap", "help", "rules", "hint", "undo", "redo", "resign", "quit", "exit", "board", "moves",
    "save",
];

impl MoveKeys {
    pub fn check(self, checker: &mut Checker<'_>, board: &Board) -> Moves {
        let is_solitaire = board.geometry.players == 1;
        let feeds = self.feed != Feed::None;
        checker.needs(feeds && is_solitaire, "move.feed", "board.players", "an enemy to feed");
        checker.needs(
            self.from == Choosable::Any && is_solitaire,
            "move.from",
            "board.players",
            "an enemy",
        );
        checker.needs(
            self.cannot_feed.is_some() && !feeds,
            "move.cannot_feed",
            "move.feed",
            "`move.feed`",
        );
        checker.needs(
            !self.answers.is_empty() && !checker.has_script,
            "move.answers",
            "script",
            "a script that asks",
        );
        checker.needs(
            !self.words.is_empty() && !checker.has_script,
            "move.words",
            "script",
            "a script that plays them",
        );
        let mut words = [self.answers.as_slice(), &self.words].concat();
        check_words(&words, self.answers.len(), checker);
        if self.sow_whole_store && words.iter().any(|word| word == Word::Store.text()) {
            checker.refuse(
                "move.sow_whole_store",
                "`move.sow_whole_store` makes the move `store`, but a script has that word too",
                "drop this key, or else the word or the part that brings it".to_owned(),
            );
        }
        words.truncate(limits::WORDS);
        let has_reserve = board.has_reserve() || checker.has_script;
        checker.needs(
            self.kind.uses_the_reserve() && !has_reserve,
            "move.kind",
            "board.reserve",
            "`board.reserve`",
        );
        checker.recalls.last_move |= self.forced == Some(Forced::Next);

        let mut rules = Vec::new();
        for (table, clauses, keeps, is_soft) in [
            ("move.only", self.only, true, false),
            ("move.forbid", self.forbid, false, false),
            ("move.last_resort", self.last_resort, false, true),
            ("move.prefer", self.prefer, true, true),
        ] {
            for (name, clause) in clauses {
                let path = format!("{table}.{name}");
                if rules.len() == limits::MOVE_RULES {
                    checker.refuse(
                        &path,
                        format!("more rules for moves than the limit of {}", limits::MOVE_RULES),
                        None,
                    );
                    break;
                }
                checker.name(table, &name);
                if condition::is_a_key(&name) {
                    let help = format!(
                        "give the rule a name of your own: `{table}.my-rule = {{ {name} = … }}`"
                    );
                    checker.refuse(
                        &path,
                        format!("`{name}` is a key of a condition, and cannot name one"),
                        help,
                    );
                }
                let condition = Condition::check(
                    Some(clause),
                    &path,
                    Moment::BeforeMove,
                    checker,
                    &board.geometry,
                );
                rules.extend(condition.map(|condition| MoveRule {
                    name,
                    condition,
                    keeps,
                    is_soft,
                }));
            }
        }
        Moves {
            kind: self.kind,
            rules,
            forced: self.forced,
            sow_whole_store: self.sow_whole_store,
            scripted_words: words.len(),
            word_places: WordPlaces::default(),
            from: self.from,
            min_seeds: checker
                .number("move.min_seeds", self.min_seeds, 0..=limits::SEEDS)
                .unwrap_or(1),
            opening: checker.pits("move.opening", self.opening.as_ref(), &board.geometry),
            must_capture: self.must_capture,
            feed: self.feed,
            cannot_feed: self.cannot_feed.unwrap_or_default(),
            starting_words: (self.answers.len()..words.len()).map(|index| 1 << index).sum(),
            words,
        }
    }
}

fn check_words(words: &[String], answers: usize, checker: &mut Checker<'_>) {
    let too_many = format!("is past the limit of {} answers and words together", limits::WORDS);
    for (index, word) in words.iter().enumerate().take(limits::WORDS + 1) {
        let is_word = word.chars().count() >= 2
            && word.starts_with(char::is_lowercase)
            && word.chars().all(|letter| letter.is_lowercase() || letter == '-');
        let cause = match word.as_str() {
            _ if index == limits::WORDS => too_many.as_str(),
            _ if !is_word => "is not a word of two or more small letters",
            _ if words[..index].contains(word) => "is listed twice",
            word if TAKEN_WORDS.contains(&word) => "already means something at a prompt",
            _ => continue,
        };
        let key = if index < answers { "move.answers" } else { "move.words" };
        checker.refuse(key, format!("`{word}` {cause}"), None);
    }
}
