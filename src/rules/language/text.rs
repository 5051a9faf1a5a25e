//! `[text]`: the game's own words, prompts and messages.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::Checker;
use super::script_values::PLACEHOLDER;
use crate::support::{english, printable};

const LONGEST_NOUN: usize = 40;

#[derive(Deserialize, JsonSchema, Default)]
#[serde(deny_unknown_fields, default)]
pub struct TextKeys {
    /// The word for a seed, or its singular and plural. Default: "seed".
    #[schemars(length(max = 2), inner(length(min = 1, max = LONGEST_NOUN)))]
    seed: Vec<String>,
    /// The word for a pit, or its singular and plural. Default: "pit".
    #[schemars(length(max = 2), inner(length(min = 1, max = LONGEST_NOUN)))]
    pit: Vec<String>,
    /// The word for a store, or its singular and plural. Default: "store".
    #[schemars(length(max = 2), inner(length(min = 1, max = LONGEST_NOUN)))]
    store: Vec<String>,
    /// The word for a claimed pit, or its singular and plural. Default: "claimed pit".
    #[schemars(length(max = 2), inner(length(min = 1, max = LONGEST_NOUN)))]
    claimed_pit: Vec<String>,
    /// What a mark on a pit means. If set, marks are drawn.
    marked: Option<String>,
    /// The names in memory that are shown with the board, each as a few words with `{value}`.
    memory: IndexMap<String, String>,
    /// If set, each person is asked their name. `{number}` is their seat.
    ask_name: Option<String>,
    /// The prompt for a move. `{name}` is the player.
    ask_move: Option<String>,
    /// Said when a move earns another, if `narrate` is off. `{name}` is the player.
    moves_again: Option<String>,
    /// Said when an empty pit is chosen. `{name}` is the player.
    empty_pit: Option<String>,
    /// Said when a store is chosen by its label. `{name}` is the player.
    store_chosen: Option<String>,
    /// Said when the game is won. `{name}` is the winner.
    wins: Option<String>,
    /// Said when the game is drawn.
    draw: Option<String>,
    /// Says in English what each move did. Default: true.
    narrate: Option<bool>,
    /// Draws the board again after a refused move.
    redraw: bool,
    /// Plays on the full screen of a terminal, unless `--ui plain` is given. Default: true.
    full_screen: Option<bool>,
}

/// One of the game's words.
#[derive(Clone, Debug)]
pub struct Noun {
    pub one: String,
    pub many: String,
}

impl Noun {
    /// `1 seed` or `4 seeds`.
    pub fn counted(&self, count: impl Into<i64>) -> String {
        let count = count.into();
        format!("{count} {}", if count == 1 { &self.one } else { &self.many })
    }
}

/// A message with at most one kind of placeholder.
#[derive(Clone, Debug)]
pub struct Template {
    text: String,
    placeholder: &'static str,
}

impl Template {
    pub fn fill(&self, value: &str) -> String {
        self.text.replace(self.placeholder, value)
    }
}

#[derive(Clone, Debug)]
pub struct Text {
    pub seed: Noun,
    pub pit: Noun,
    pub store: Noun,
    pub claimed_pit: Noun,
    pub marked: Option<String>,
    pub memory: IndexMap<String, Template>,
    pub ask_name: Option<Template>,
    pub ask_move: Option<Template>,
    pub moves_again: Option<Template>,
    pub empty_pit: Option<Template>,
    pub store_chosen: Option<Template>,
    pub wins: Option<Template>,
    pub draw: Option<String>,
    pub narrate: bool,
    pub redraw: bool,
    pub full_screen: bool,
}

impl TextKeys {
    pub fn check(self, checker: &mut Checker<'_>) -> Text {
        let narrate = self.narrate.unwrap_or(true);
        checker.needs(
            self.moves_again.is_some() && narrate,
            "text.moves_again",
            "text.narrate",
            "`text.narrate = false`",
        );
        checker.needs(
            self.marked.is_some() && !checker.reads_marks() && !checker.sets_marks(),
            "text.marked",
            "script",
            "a script or a key that marks pits",
        );
        let pit = noun(checker, "text.pit", &self.pit, "pit");
        let shown = |(name, words): (String, String)| {
            let (key, words) = (format!("text.memory.{name}"), printable::line(&words));
            Some((name, template(checker, &key, Some(words), PLACEHOLDER)?))
        };
        Text {
            memory: self.memory.into_iter().filter_map(shown).collect(),
            seed: noun(checker, "text.seed", &self.seed, "seed"),
            store: noun(checker, "text.store", &self.store, "store"),
            claimed_pit: noun(
                checker,
                "text.claimed_pit",
                &self.claimed_pit,
                &format!("claimed {}", pit.one),
            ),
            pit,
            marked: self.marked.as_deref().map(printable::line),
            ask_name: template(checker, "text.ask_name", self.ask_name, "{number}"),
            ask_move: template(checker, "text.ask_move", self.ask_move, "{name}"),
            moves_again: template(checker, "text.moves_again", self.moves_again, "{name}"),
            empty_pit: template(checker, "text.empty_pit", self.empty_pit, "{name}"),
            store_chosen: template(checker, "text.store_chosen", self.store_chosen, "{name}"),
            wins: template(checker, "text.wins", self.wins, "{name}"),
            draw: template(checker, "text.draw", self.draw, "").map(|template| template.text),
            narrate,
            redraw: self.redraw,
            full_screen: self.full_screen.unwrap_or(true),
        }
    }
}

fn noun(checker: &mut Checker<'_>, key: &str, forms: &[String], default: &str) -> Noun {
    let forms: Vec<String> = forms.iter().map(|form| printable::line(form)).collect();
    if forms.len() > 2
        || forms.iter().any(|form| !(1..=LONGEST_NOUN).contains(&form.chars().count()))
    {
        checker.refuse(
            key,
            format!("`{key}` is a short word, or a list of its singular and plural"),
            None,
        );
    }
    let one = forms.first().map_or(default, String::as_str).to_owned();
    Noun { many: forms.get(1).cloned().unwrap_or_else(|| format!("{one}s")), one }
}

fn template(
    checker: &mut Checker<'_>,
    key: &str,
    text: Option<String>,
    placeholder: &'static str,
) -> Option<Template> {
    let text = text?;
    let unknown = text
        .split('{')
        .skip(1)
        .filter_map(|rest| rest.split_once('}'))
        .find_map(|(name, _)| Some(format!("{{{name}}}")).filter(|found| found != placeholder));
    if let Some(unknown) = unknown {
        let help = (!placeholder.is_empty())
            .then(|| format!("it has {}", english::alternatives([placeholder])));
        checker.refuse(key, format!("`{key}` has no placeholder `{unknown}`"), help);
    }
    Some(Template { text, placeholder })
}
