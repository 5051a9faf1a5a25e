//! How two variants differ: in their words, their keys, and the shortest game on which they part.

use serde_json::{Value, json};

use super::explore::{self, BUDGET, Reach};
use crate::game::{Error, Game, Variant};
use crate::render::explain::Explanation;
use crate::render::narrate::Narrator;
use crate::render::{Audience, default_names, side_by_side, wrap};
use crate::support::english::{self, counted, thousands};
use crate::support::printable;

const SIDES: [&str; 2] = ["A", "B"];

pub struct Diff {
    /// For each variant, the sentences of its rules that the other lacks.
    pub sentences: [Vec<String>; 2],
    /// And its keys, as `key = value`.
    pub keys: [Vec<String>; 2],
    pub scripts_differ: bool,
    pub parting: Option<[Game; 2]>,
    pub reach: Reach,
}

impl Diff {
    pub fn of(variants: [&Variant; 2]) -> Result<Self, Error> {
        let (parting, mut reach) = explore::parting(variants, 2 * BUDGET)?;
        // Only one start is tried.
        reach.is_complete &= !variants.iter().any(|it| it.rules().board.random_start);
        let [scripts, others] =
            variants.map(|it| it.rules().scripts.iter().map(|script| &script.text));
        Ok(Self {
            sentences: sentences(variants),
            keys: unshared(variants.map(keys)),
            scripts_differ: scripts.ne(others),
            parting,
            reach,
        })
    }

    pub fn to_json(&self) -> Value {
        let first = self.parting.as_ref().map(|[game, _]| game);
        json!({
            "differs": first.is_some(),
            "moves": first.map(Game::moves),
            "start": first.map(Game::start_position),
            "after": self.parting.as_ref().map(|games| games.each_ref().map(Game::to_json)),
            "sentences": self.sentences,
            "keys": self.keys,
            "scripts_differ": self.scripts_differ,
            "every_game_to": self.reach.every_game_to,
            "complete": self.reach.is_complete && first.is_none(),
            "longest_game": self.reach.longest_game,
            "moves_tried": self.reach.moves_tried,
        })
    }

    /// `titles` say what A and B are.
    pub fn page(&self, titles: [&str; 2], width: usize) -> Result<String, Error> {
        let mut page: String = (SIDES.iter().zip(titles))
            .map(|(side, title)| format!("{side} is {}\n", printable::line(title)))
            .collect();
        for (heading, lists) in [("Rules", &self.sentences), ("Keys", &self.keys)] {
            if lists.iter().any(|list| !list.is_empty()) {
                page += &format!("\n{heading} that differ\n");
            }
            for (side, list) in SIDES.iter().zip(lists) {
                page.extend(list.iter().map(|item| wrap(item, &format!("  {side}: "))));
            }
        }
        if self.scripts_differ {
            page += "\nTheir scripts differ.\n";
        }
        page += &format!("\n{}", wrap(&self.verdict(), ""));
        if let Some(games) = &self.parting {
            page += &parting_game(games, width)?;
        }
        Ok(page)
    }

    fn how_far(&self) -> String {
        let Reach { every_game_to, is_complete, longest_game, moves_tried } = self.reach;
        let (every, longest) = (counted(every_game_to, "move"), thousands(longest_game));
        match is_complete {
            true => format!("No difference in play: every game was tried, the longest of {every}."),
            false => format!(
                "No difference in play was found in every game of up to {every}, or in a sample of \
                 longer ones of up to {longest}: {} in all. They may still part in another game.",
                counted(thousands(moves_tried), "move")
            ),
        }
    }

    /// When and in what they part, or how far they were found not to.
    pub fn verdict(&self) -> String {
        let Some(games) = &self.parting else { return self.how_far() };
        let (moves, what) = (games[0].moves_played(), english::list(what_differs(games), "and"));
        if moves == 0 {
            return format!("They differ from the start, in {what}.");
        }
        let shortest = match self.reach.every_game_to + 1 >= moves {
            true => "No game is shorter",
            false => "No shorter game was found",
        };
        format!("They part after {}, in {what}. {shortest}.", counted(thousands(moves), "move"))
    }
}

fn parting_game(games: &[Game; 2], width: usize) -> Result<String, Error> {
    let (moves, mut text) = (games[0].moves(), String::new());
    if let Some(earlier) = moves.len().checked_sub(1) {
        let before = games[0].rewound(earlier);
        text += &format!("--moves \"{}\"\n\nBefore the last move:\n{before}\n\n", moves.join(" "));
    }
    for (side, game) in SIDES.iter().zip(games) {
        text.extend(last_story(game)?.map(|story| wrap(&story, &format!("{side}: "))));
    }
    let [one, other] = [0, 1].map(|side| format!("{}\n{}", SIDES[side], games[side]));
    text += &format!("\n{}", side_by_side([&one, &other], width));
    Ok(text + legal_moves(games).as_str())
}

/// What the last move did, in one line.
pub fn last_story(game: &Game) -> Result<Option<String>, Error> {
    let Some(last) = game.moves().pop() else { return Ok(None) };
    let (mut before, names) = (game.rewound(game.moves_played() - 1), default_names(game.rules()));
    let report = before.make_reported(before.find_move(&last)?)?;
    let story =
        Narrator { rules: game.rules(), names: &names }.narrate_to(Audience::Authors, &report);
    Ok(Some(story.trim_end().replace('\n', " ")))
}

/// For each variant, the sentences of its rules that the other lacks.
pub fn sentences(variants: [&Variant; 2]) -> [Vec<String>; 2] {
    unshared(variants.map(|it| Explanation::of(it).rules_of_play()))
}

fn unshared([one, other]: [Vec<String>; 2]) -> [Vec<String>; 2] {
    [(&one, &other), (&other, &one)]
        .map(|(own, others)| own.iter().filter(|it| !others.contains(it)).cloned().collect())
}

fn keys(variant: &Variant) -> Vec<String> {
    let mut document = variant.rules().document.clone();
    for says_nothing_of_play in ["name", "about", "option", "test"] {
        document.take(says_nothing_of_play);
    }
    document.settings().iter().map(|setting| printable::line(setting)).collect()
}

fn what_differs(games: &[Game; 2]) -> Vec<&'static str> {
    let [one, other] = games.each_ref().map(Game::to_json);
    let differs = |key: &str| one[key] != other[key];
    let is_one_over = differs("over");
    let all = [
        (differs("pits"), "the board"),
        (differs("scores"), "the scores"),
        (is_one_over, "whether the game is over"),
        (!is_one_over && differs("winner"), "the winner"),
        (!is_one_over && differs("to_move"), "who moves"),
        (!is_one_over && !differs("to_move") && differs("legal"), "the legal moves"),
    ];
    all.into_iter().filter_map(|(differs, what)| differs.then_some(what)).collect()
}

/// Where nothing else differs: each side's moves, and why it refuses one of the other's.
fn legal_moves(games: &[Game; 2]) -> String {
    if what_differs(games) != ["the legal moves"] {
        return String::new();
    }
    let lines = [0, 1].map(|side| {
        let (game, other) = (&games[side], &games[1 - side]);
        let refusal = other.legal_moves().into_iter().find_map(|name| {
            let why = game.find_move(&name).err()?;
            Some(format!(" It refuses `{name}`: {why}."))
        });
        let legal = format!("{}.{}", game.legal_moves().join(" "), refusal.unwrap_or_default());
        wrap(&legal, &format!("{} allows ", SIDES[side]))
    });
    format!("\n{}", lines.concat())
}
