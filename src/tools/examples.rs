//! A small example of each rule, from a game that can really be played.

use serde_json::{Value, json};

use super::excerpt::Excerpt;
use super::explore::{self, BUDGET};
use super::signs::Sign;
use super::step::Step;
use crate::engine::Event;
use crate::game::{Error, Variant};
use crate::render::narrate::Narrator;
use crate::render::{Audience, Picture, default_names, side_by_side, wrap};
use crate::support::english;

/// A game may be this many moves longer, to spare its last move one event.
const CLUTTER: usize = 4;

pub struct Example {
    pub rule: String,
    /// `None` if no game was found that sets it off.
    pub excerpt: Option<Excerpt>,
}

pub struct Examples {
    /// One for each rule that the file states, and for each fallback that a game reaches.
    pub each: Vec<Example>,
    pub unreached_fallbacks: Vec<String>,
}

pub fn all(variant: &Variant) -> Result<Examples, Error> {
    of(variant, &Sign::all(variant))
}

pub fn of(variant: &Variant, signs: &[Sign]) -> Result<Examples, Error> {
    let mut examples: Vec<Example> =
        signs.iter().map(|sign| Example { rule: sign.rule.clone(), excerpt: None }).collect();
    // Most of the work is kept for the rules that turn out to be rare.
    for budget in [BUDGET / 5, BUDGET] {
        let missing = signs.iter().zip(&mut examples).filter(|(_, it)| it.excerpt.is_none());
        let missing: Vec<(&Sign, &mut Example)> = missing.collect();
        let goals: Vec<_> =
            missing.iter().map(|&(sign, _)| |[step]: &[Step<'_>; 1]| clutter(sign, step)).collect();
        let found = explore::search([variant], budget, &goals)?;
        for ((sign, example), game) in missing.into_iter().zip(found.games) {
            let Some([game]) = game else { continue };
            let excerpt = Excerpt::of(&game)?;
            let refused = Step::each(&excerpt.game, |step| sign.refused(step).into_iter().next())?;
            example.excerpt =
                Some(Excerpt { refused: refused.last().cloned().flatten(), ..excerpt });
        }
    }
    let mut signs = signs.iter();
    let is_unreached = |it: &mut Example| {
        signs.next().is_some_and(|sign| sign.is_fallback) && it.excerpt.is_none()
    };
    let unreached_fallbacks = examples.extract_if(.., is_unreached).map(|it| it.rule).collect();
    Ok(Examples { each: examples, unreached_fallbacks })
}

/// How much else happens, if the step shows the rule.
fn clutter(sign: &Sign, step: &Step<'_>) -> Option<usize> {
    let weight = |event: &Event| match event {
        Event::Lifted { .. } | Event::Missed { .. } | Event::Captured { .. } => 0,
        Event::Ended { .. } | Event::RoundEnded { .. } => 4,
        _ => 1,
    };
    // The start will do only for a rule that no move leads to.
    let events = || if step.length == 0 { 100 } else { step.events.iter().map(weight).sum() };
    sign.is_shown(step).then(|| CLUTTER * usize::saturating_sub(events(), 1))
}

impl Example {
    pub fn to_json(&self) -> Value {
        let excerpt = self.excerpt.as_ref();
        json!({
            "rule": self.rule,
            "position": excerpt.map(|it| &it.position),
            "moves": excerpt.map(|it| it.game.moves()),
            "refused": excerpt.and_then(|it| it.refused.as_ref()),
            "lead": excerpt.map(|it| &it.lead),
        })
    }

    /// The boards before and after, and what happened, as ended lines.
    pub fn drawn(&self, width: usize) -> Result<String, Error> {
        let Some(Excerpt { position, game, refused, .. }) = &self.excerpt else {
            return Ok("No game was found that sets this off.\n".to_owned());
        };
        let (names, moves) = (default_names(game.rules()), game.moves());
        let again = format!("--position \"{position}\" --moves \"{}\"\n", moves.join(" "));
        if let Some((name, Err(why))) = refused.as_ref().map(|it| (it, game.find_move(it))) {
            let why = wrap(&english::sentence(format!("`{name}` is refused: {why}")), "");
            return Ok(format!("{game}\n{why}--position \"{}\"\n", game.position()));
        }
        let Some((last, earlier)) = moves.split_last() else { return Ok(format!("{game}\n")) };
        let mut before = game.rewound(earlier.len());
        let boards = side_by_side([&game.rewound(0).to_string(), &game.to_string()], width);
        let narrator = Narrator { rules: game.rules(), names: &names };
        let mut story =
            narrator.narrate_to(Audience::Authors, &before.make_reported(before.find_move(last)?)?);
        if !earlier.is_empty() {
            story.insert_str(0, &wrap(&format!("First come {}.", earlier.join(" ")), ""));
        }
        if let Some(outcome) = game.outcome() {
            story += &wrap(&Picture::of(game, &names).result(outcome), "");
        }
        Ok(format!("{boards}{story}{again}"))
    }
}
