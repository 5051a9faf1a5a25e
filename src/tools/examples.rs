//! A small example of each rule, from a game that can really be played if one is found.

use serde_json::{Value, json};

use super::circling;
use super::deals::Dealer;
use super::excerpt::Excerpt;
use super::explore::{self, BUDGET, SEED};
use super::signs::Sign;
use super::step::Step;
use super::wander;
use crate::engine::{EndReason, Event};
use crate::game::{Error, Game, Variant};
use crate::render::narrate::Narrator;
use crate::render::{Audience, Picture, default_names, side_by_side, wrap};
use crate::rules::PitSet;
use crate::support::english;
use crate::support::work::{self, Meter};

/// A game may be this many moves longer, to spare its last move one event.
const CLUTTER: usize = 4;
/// For the last resorts.
const WALKING_BUDGET: u64 = BUDGET / 2;
const CIRCLING_BUDGET: u64 = 3 * BUDGET / 8;
const SET_UP_BUDGET: u64 = BUDGET / 8;
/// What it costs to play a move again by its name, and watch it.
const WORK_A_STEP: u64 = 10 * work::MOVE;
/// Stands by every example that is not known to be reachable.
pub const SET_UP: &str =
    "This position is set up: no game from the start was found that reaches it.";

/// A rule as a game from the start shows it or, failing that, a position that is set up.
pub struct Example {
    pub rule: String,
    /// `None` if neither was found.
    pub excerpt: Option<Excerpt>,
    /// No game was found that reaches the excerpt's position.
    pub is_set_up: bool,
}

/// For a learner, who is never shown a position that is set up.
pub fn reachable(variant: &Variant, signs: &[Sign]) -> Result<Vec<Example>, Error> {
    let example = |(sign, game): (&Sign, Option<Game>)| {
        let excerpt = game.map(|game| excerpt(sign, &game)).transpose()?;
        Ok(Example { rule: sign.rule.clone(), excerpt, is_set_up: false })
    };
    from_the_start(variant, signs)?.into_iter().map(example).collect()
}

pub fn of(variant: &Variant, signs: &[Sign]) -> Result<Vec<Example>, Error> {
    let mut games = from_the_start(variant, signs)?;
    let are_reached: Vec<bool> = games.iter().map(|(_, game)| game.is_some()).collect();
    set_up(variant, missing(&mut games))?;
    let example = |((sign, game), is_reached): ((&Sign, Option<Game>), bool)| {
        let excerpt = game.map(|game| excerpt(sign, &game)).transpose()?;
        let is_set_up = !is_reached && excerpt.is_some();
        Ok(Example { rule: sign.rule.clone(), excerpt, is_set_up })
    };
    games.into_iter().zip(are_reached).map(example).collect()
}

/// A rule, and the best game so far that ends by setting it off.
type Best<'a> = (&'a Sign, Option<Game>);

/// An ending that the file does not ask for is left out, if every game was tried and none has it.
fn from_the_start<'a>(variant: &Variant, signs: &'a [Sign]) -> Result<Vec<Best<'a>>, Error> {
    let mut games: Vec<Best<'_>> = signs.iter().map(|sign| (sign, None)).collect();
    // Most of the work is kept for the rules that turn out to be rare.
    for budget in [BUDGET / 5, BUDGET] {
        let missing = missing(&mut games);
        let goals: Vec<_> = missing
            .iter()
            .map(|&&mut (sign, _)| |[step]: &[Step<'_>; 1]| clutter(sign, step))
            .collect();
        let found = explore::search([variant], budget, &goals)?;
        for ((_, best), game) in missing.into_iter().zip(found.games) {
            *best = game.map(|[game]| game);
        }
        if found.reach.is_complete {
            let has_other_starts = variant.rules().board.random_start;
            games.retain(|(sign, game)| {
                game.is_some() || has_other_starts || !sign.is_unasked(variant)
            });
            return Ok(games);
        }
    }
    look_far(variant, missing(&mut games))?;
    Ok(games)
}

/// Some endings come only after more moves than the search can afford to watch.
fn look_far(variant: &Variant, mut wanted: Vec<&mut Best<'_>>) -> Result<(), Error> {
    let start = variant.muted().start_seeded(SEED)?;
    if !wanted.is_empty() {
        wander::endings(&start, WALKING_BUDGET, &mut |game| offer(game, &mut wanted))?;
    }
    look_for_a_circle(&start, None, wanted)
}

fn look_for_a_circle(
    start: &Game,
    dealer: Option<&mut Dealer<'_>>,
    mut wanted: Vec<&mut Best<'_>>,
) -> Result<(), Error> {
    wanted.retain(|(sign, game)| game.is_none() && sign.rule == EndReason::Repetition.key());
    if wanted.is_empty() {
        return Ok(());
    }
    let budget = if dealer.is_some() { 2 * CIRCLING_BUDGET } else { CIRCLING_BUDGET };
    circling::repetitions(start, dealer, budget, &mut |game| offer(game, &mut wanted))
}

fn missing<'a, 'b>(games: &'a mut [Best<'b>]) -> Vec<&'a mut Best<'b>> {
    games.iter_mut().filter(|(_, game)| game.is_none()).collect()
}

/// Once every rule is shown, it looks only a little longer for plainer positions.
fn set_up(variant: &Variant, mut wanted: Vec<&mut Best<'_>>) -> Result<(), Error> {
    if wanted.is_empty() {
        return Ok(());
    }
    let (meter, start) = (Meter::start(), variant.muted().start_seeded(SEED)?);
    let Some(mut dealer) = Dealer::new(&start) else { return Ok(()) };
    let mut limit = SET_UP_BUDGET;
    while meter.reading() < limit {
        for game in dealer.games().unwrap_or_default() {
            if offer(&game, &mut wanted)? {
                limit = limit.min(meter.reading() + SET_UP_BUDGET / 2);
            }
        }
    }
    look_for_a_circle(&start, Some(&mut dealer), wanted)
}

/// Gives each rule as much of `game` as shows it, if that is shorter than its best, or as short and
/// from a plainer position. Tells whether each now has a game.
fn offer(game: &Game, wanted: &mut [&mut Best<'_>]) -> Result<bool, Error> {
    let detail = |game: &Game| {
        game.start().in_play(game.rules()).len() as usize + game.start_position().len()
    };
    work::add(WORK_A_STEP * game.moves_played() as u64);
    let steps = Step::each(game, |step| {
        Vec::from_iter(wanted.iter().map(|(sign, _)| step.length > 0 && sign.is_shown(step)))
    })?;
    for (index, (_, best)) in wanted.iter_mut().map(|it| &mut **it).enumerate() {
        let is_better = |length: &usize| {
            best.as_ref().is_none_or(|it| {
                length.cmp(&it.moves_played()).then_with(|| detail(game).cmp(&detail(it))).is_lt()
            })
        };
        if let Some(length) = steps.iter().position(|shown| shown[index]).filter(is_better) {
            *best = Some(game.for_replay(length));
        }
    }
    Ok(wanted.iter().all(|(_, best)| best.is_some()))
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

fn excerpt(sign: &Sign, game: &Game) -> Result<Excerpt, Error> {
    let excerpt = Excerpt::of(game)?;
    let mut refused = Step::each(&excerpt.game, |step| sign.refused(step).into_iter().next())?;
    Ok(Excerpt { refused: refused.pop().flatten(), ..excerpt })
}

impl Example {
    pub fn to_json(&self) -> Value {
        let excerpt = self.excerpt.as_ref();
        json!({
            "rule": self.rule,
            "position": excerpt.map(|it| &it.position),
            "moves": excerpt.map(|it| it.game.moves()),
            "refused": excerpt.and_then(|it| it.refused.as_ref()),
            "lead": excerpt.filter(|_| !self.is_set_up).map(|it| &it.lead),
            "set_up": self.is_set_up,
        })
    }

    /// The boards before and after, and what happened, as ended lines.
    pub fn drawn(&self, width: usize) -> Result<String, Error> {
        let warning = if self.is_set_up { wrap(SET_UP, "") } else { String::new() };
        Ok(warning + self.told(width)?.as_str())
    }

    fn told(&self, width: usize) -> Result<String, Error> {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_example_for_a_lesson_is_never_set_up() {
        let variant = Variant::builtin("sat-gol").unwrap();
        let examples = reachable(&variant, &Sign::all(&variant)).unwrap();
        let example = examples.iter().find(|it| it.rule == "end.seeds_at_most").unwrap();
        assert!(example.excerpt.is_none());
    }

    #[test]
    fn work_is_bounded_where_each_move_sets_off_thousands_of_rounds() {
        let text = "board = { pits = 128, seeds = 1 }\nmove.forbid.later.round = '2+'\n\
                    end.over_if.lap = 1\nrounds = { refill = 'open', max_rounds = 5000 }";
        let (variant, meter) = (Variant::from_toml("idle.toml", text).unwrap(), Meter::start());
        of(&variant, &Sign::all(&variant)).unwrap();
        assert!(meter.reading() < 8 * BUDGET, "{}", meter.reading());
    }
}
