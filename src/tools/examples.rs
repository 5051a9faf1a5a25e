//! A small example of each rule, from a game that can really be played.

use serde_json::{Value, json};

use super::excerpt::Excerpt;
use super::explore::{self, BUDGET, SEED};
use super::signs::Sign;
use super::step::Step;
use super::wander;
use crate::engine::Event;
use crate::game::{Error, Game, Variant};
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

pub fn all(variant: &Variant) -> Result<Vec<Example>, Error> {
    of(variant, &Sign::all(variant))
}

pub fn of(variant: &Variant, signs: &[Sign]) -> Result<Vec<Example>, Error> {
    let mut games: Vec<Option<Game>> = vec![None; signs.len()];
    let mut is_complete = false;
    // Most of the work is kept for the rules that turn out to be rare.
    for budget in [BUDGET / 5, BUDGET] {
        let missing = missing(signs, &mut games);
        let goals: Vec<_> =
            missing.iter().map(|&(sign, _)| |[step]: &[Step<'_>; 1]| clutter(sign, step)).collect();
        let found = explore::search([variant], budget, &goals)?;
        is_complete |= found.reach.is_complete;
        for ((_, best), game) in missing.into_iter().zip(found.games) {
            *best = game.map(|[game]| game);
        }
    }
    let missing = missing(signs, &mut games);
    if !is_complete && !missing.is_empty() {
        look_far(variant, missing)?;
    }
    signs.iter().zip(games).map(|(sign, game)| Example::of(sign, game)).collect()
}

/// A rule, and the best game so far that ends by setting it off.
type Wanted<'a> = (&'a Sign, &'a mut Option<Game>);

fn missing<'a>(signs: &'a [Sign], games: &'a mut [Option<Game>]) -> Vec<Wanted<'a>> {
    signs.iter().zip(games).filter(|(_, game)| game.is_none()).collect()
}

/// Some endings come only after more moves than the search can afford to watch.
fn look_far(variant: &Variant, mut wanted: Vec<Wanted<'_>>) -> Result<(), Error> {
    wander::endings(&variant.muted().start_seeded(SEED)?, BUDGET, &mut |game| {
        for (sign, best) in &mut wanted {
            let length = Step::each(game, |step| sign.is_shown(step))?.iter().position(|&it| it);
            let is_better =
                |&length: &usize| best.as_ref().is_none_or(|it| length < it.moves_played());
            if let Some(length) = length.filter(is_better) {
                **best = Some(game.for_replay(length));
            }
        }
        Ok(wanted.iter().all(|(_, best)| best.is_some()))
    })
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
    fn of(sign: &Sign, game: Option<Game>) -> Result<Self, Error> {
        let mut excerpt = game.as_ref().map(Excerpt::of).transpose()?;
        if let Some(Excerpt { game, refused, .. }) = &mut excerpt {
            *refused =
                Step::each(game, |step| sign.refused(step).into_iter().next())?.pop().flatten();
        }
        Ok(Self { rule: sign.rule.clone(), excerpt })
    }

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
