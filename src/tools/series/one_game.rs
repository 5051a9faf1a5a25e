//! Plays one game of a series, and notes what happened in it.

use std::collections::BTreeSet;
use std::hash::BuildHasher;

use super::lineup::Lineup;
use crate::engine::{EndReason, Event, Hooks, Watcher};
use crate::game::{Error, Game, Variant};
use crate::notation::position;
use crate::players::Choice;
use crate::rules::Player;
use crate::tools::usage::{Rule, WatchedHooks};

/// A game with no limit of rounds is given up after this many moves.
pub const MOST_MOVES: usize = 30_000;

#[derive(Default)]
pub struct Played {
    pub number: u64,
    /// Of its start.
    pub seed: u64,
    /// Each player's place in the pairing.
    pub places: Vec<usize>,
    /// As it ended.
    pub game: Option<Game>,
    /// The winner's place in the pairing.
    pub winner: Option<usize>,
    /// `None` if the game was given up.
    pub reason: Option<EndReason>,
    pub round_reasons: Vec<EndReason>,
    /// The place of a bot that forfeited, and why it did.
    pub forfeit: Option<(usize, String)>,
    pub moves: Vec<String>,
    /// The legal moves there were, summed over the game.
    pub choices: u64,
    pub forced_moves: u64,
    pub margin: Option<i32>,
    pub lead_changes: u32,
    pub fired: BTreeSet<Rule>,
    pub endless_moves: u64,
    /// The position before the first endless move, and that move.
    pub first_endless: Option<(String, String)>,
    /// The same for games with the same start, seating and moves.
    pub fingerprint: u64,
}

/// `None` if `is_cancelled` said so before the game was over.
pub fn play(
    variant: &Variant,
    mut game: Game,
    lineup: &mut Lineup<'_>,
    (number, seed): (u64, u64),
    is_cancelled: &dyn Fn() -> bool,
) -> Result<Option<Played>, Error> {
    let rules = variant.rules();
    // Hooks that only answer a question leave no event, so their calls are watched.
    let script = variant.script().map(|script| script.muted());
    let watched = script.as_ref().map(WatchedHooks::new);
    let engine =
        variant.fast_engine().with_hooks(watched.as_ref().map(|hooks| hooks as &dyn Hooks));
    if engine.has_script() {
        engine.start(seed)?;
    }
    let start = engine.fingerprint(game.state(), true);
    let places = rules.seats().map(|player| lineup.place_of(player)).collect();
    let mut played = Played { number, seed, places, ..Played::default() };
    let mut leader = None;
    while let Some(mover) = game.player_to_move().filter(|_| played.moves.len() < MOST_MOVES) {
        let choice = lineup.choose(&game, mover)?;
        if is_cancelled() {
            return Ok(None);
        }
        let chosen = match choice {
            Choice::Move(chosen) => chosen,
            Choice::Forfeit(reason) => {
                played.forfeit = Some((lineup.place_of(mover), reason));
                game.resign();
                break;
            }
        };
        let (before, name) = (*game.state(), game.name_of(chosen));
        let choices = before.legal.len() as u64;
        played.choices += choices;
        played.forced_moves += u64::from(choices == 1);

        let mut behind = Rule::behind(variant, &before);
        let mut on_event = |event: Event| {
            played.endless_moves += u64::from(event == Event::Endless);
            if let Event::RoundEnded { reason, .. } = event {
                played.round_reasons.push(reason);
            }
            played.fired.extend(behind(&event));
        };
        game.make_with(
            &engine,
            chosen,
            &mut Watcher { on_event: &mut on_event, wants_drops: false },
        )?;
        if played.endless_moves > 0 && played.first_endless.is_none() {
            played.first_endless = Some((position::write(rules, &before), name.clone()));
        }
        played.moves.push(name);
        if let Some(ahead) = game.state().game_leader(rules, None) {
            played.lead_changes +=
                u32::from(leader.replace(ahead).is_some_and(|before| before != ahead));
        }
    }

    let hooks = watched.into_iter().flat_map(|hooks| hooks.into_fired());
    played.fired.extend(hooks.map(Rule::Hook));
    if let Some(outcome) = game.outcome() {
        played.winner = outcome.winning_player().map(|winner| lineup.place_of(winner));
        played.reason = Some(outcome.reason());
        played.margin = outcome.is_by_score(rules).then(|| {
            game.state().margin(rules, outcome.winning_player().unwrap_or(Player::FIRST)).abs()
        });
    }
    played.fingerprint =
        foldhash::quality::FixedState::default().hash_one((start, &played.places, &played.moves));
    lineup.finish(&game);
    Ok(Some(Played { game: Some(game), ..played }))
}
