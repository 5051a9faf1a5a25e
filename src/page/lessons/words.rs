//! The words of a lesson: its title, its sentences, its new terms, and the pits that it names.

use crate::render::explain::UNLESS;
use crate::rules::shape::Shape;
use crate::rules::{Pit, PitSet, Pits, Player, Rules, Text};
use crate::support::english;

/// What suits only the page of rules or a typed move, and what a lesson says instead.
const REWORDED: [(&str, &str); 6] = [
    ("add `ccw` (rising numbers) or `cw` to the move", "choose `ccw` or `cw`"),
    ("If that would take all", "If a capture would take all"),
    ("; the footnote has the limit", ""),
    ("Where no rule above gives the result, ", "As a rule, "),
    (" as said above", ""),
    ("Scores never decide.", ""),
];

pub fn sentences(text: &str) -> Vec<String> {
    let text = REWORDED.iter().fold(text.to_owned(), |text, (old, new)| text.replace(old, new));
    // The exceptions have lessons of their own.
    let hedge = format!("{}, ", english::capitalised(UNLESS));
    let sentences = text.split_inclusive(". ").map(str::trim).filter(|it| !it.is_empty());
    sentences.map(|it| english::capitalised(it.trim_start_matches(&hedge))).collect()
}

/// Each word that the rules in English take for granted, and what it means in this game.
pub fn glossary(rules: &Rules) -> Vec<(String, String)> {
    let (Text { seed, pit, store, .. }, geometry) = (&rules.text, rules.geometry());
    let (seeds, store) = (&seed.many, &store.one);
    let inner = geometry.inner_row();
    let terms = [
        (
            "inner",
            geometry.has_inner_rows(),
            format!(
                "Your inner row, {} {} to {}, is the one next to the enemy.",
                pit.many,
                inner.start + 1,
                inner.end
            ),
        ),
        (
            "facing",
            geometry.shape == Shape::Rows && geometry.has_facing_pits(),
            format!("The facing {} is the one straight across, on the other side.", pit.one),
        ),
        (
            "reserve",
            rules.board.has_reserve(),
            format!("A reserve holds {seeds} that have yet to come onto the board."),
        ),
        (
            &format!("{store} is sown"),
            true,
            format!("The {seeds} in your {store}, at the end of the board, are your score."),
        ),
        ("`ccw`", true, "`ccw` is counterclockwise, and `cw` is clockwise.".to_owned()),
    ];
    terms.into_iter().filter(|it| it.1).map(|(term, _, it)| (term.to_owned(), it)).collect()
}

/// The pits of `pit 3`, `pits 1, 2 or 5` and `the enemy's pits 9 to 16`, as `learner` reads them.
pub fn pits_named(rules: &Rules, learner: Player, text: &str) -> Vec<usize> {
    let (geometry, noun) = (rules.geometry(), &rules.text.pit);
    let is_the_noun = |word: &str| [&noun.one, &noun.many].contains(&&word.to_lowercase());
    let words: Vec<&str> = text.split([' ', '(']).collect();
    let mut named = Pits::default();
    for start in (0..words.len()).filter(|&start| is_the_noun(words[start])) {
        let is_enemys = words[..start].last() == Some(&"enemy's");
        let seat = if is_enemys { geometry.next_player(learner) } else { learner };
        let (mut last, mut is_range): (Option<Pit>, bool) = (None, false);
        for (index, &word) in words.iter().enumerate().skip(start + 1) {
            let label = word.trim_end_matches([',', '.', ';', ':', ')']);
            // The `a` of `pit E, a pit that…` is no label.
            let is_an_article = label == word
                && word == "a"
                && !words.get(index + 1).is_some_and(|it| ["to", "and", "or"].contains(it));
            let pit = geometry.pits().find(|&pit| rules.label(seat, pit) == label);
            match pit.filter(|_| !is_an_article) {
                Some(pit) => {
                    let first = last.filter(|_| is_range).unwrap_or(pit);
                    named |= (first.index()..=pit.index()).map(Pit::at).collect();
                    (last, is_range) = (Some(pit), false);
                }
                None if last.is_some() && ["to", "and", "or"].contains(&word) => {
                    is_range = word == "to";
                }
                None => break,
            }
            if label != word.trim_end_matches(',') {
                break;
            }
        }
    }
    named.pits().map(Pit::index).collect()
}

/// Whether most of the longer words of `name` are in `text`.
pub fn echoes(name: &str, text: &str) -> bool {
    let stems = |text: &str| -> Vec<String> {
        let words = text.split(|letter: char| !letter.is_alphabetic());
        let stems = words.map(|word| word.to_lowercase().chars().take(4).collect::<String>());
        stems.filter(|stem| stem.chars().count() == 4).collect()
    };
    let (own, said) = (stems(name), stems(text));
    2 * own.iter().filter(|stem| said.contains(stem)).count() > own.len()
}

/// A player's words for a rule's key.
pub fn title(rule: &str) -> String {
    let named = |table: &str| rule.strip_prefix(table).map(|name| name.replace(['-', '_'], " "));
    match rule {
        "move.from" => "Whose to play",
        "move.min_seeds" => "What you can sow",
        "move.feed" => "Feeding",
        "move.opening" => "The first move",
        "sow.direction" | "sow.keep_direction" | "directions" => "Which way",
        "sow.endless" | "sow.max_laps" => "A move without end",
        "turn.again" | "turn.again_if" => "Moving again",
        "turn.stuck" | "end.all_stuck" => "No move",
        "turn.max_moves" => "The length of a turn",
        "rounds.refill" => "The next round",
        "rounds.min_pits" | "rounds.play_to" | "rounds.max_rounds" => "The end of the match",
        "end.lose_if" => "Losing outright",
        "rank_move" | "move.forced" => "What you must play",
        "allow_move" => "What you may not play",
        "setup" => "The start",
        "before_move" => "How a move begins",
        "before_lap" => "As a lap begins",
        "before_drop" => "As the sowing goes",
        "after_lap" => "Where a lap ends",
        "after_answer" => "A choice in mid-move",
        "after_move" => "After a move",
        "before_turn" => "Before a turn",
        _ if rule.ends_with(".grand_slam") => "A grand slam",
        _ => {
            let headed = [("capture.", "Capture"), ("phase.", "Phase"), ("end.", "Ending")];
            let headed =
                headed.iter().find_map(|(table, it)| Some(format!("{it}: {}", named(table)?)));
            let last_word = rule.rsplit('.').next().unwrap_or(rule).replace(['-', '_'], " ");
            return headed.unwrap_or_else(|| english::capitalised(&last_word));
        }
    }
    .to_owned()
}
