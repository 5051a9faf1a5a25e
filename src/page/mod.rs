//! All that the browser's page asks of sower, whether through the studio's server or in wasm.
//!
//! A request is JSON that holds everything it concerns, so nothing is kept between two of them.

mod about;
mod author;
mod board;
mod failure;
mod given_game;
mod given_rules;
mod lessons;
mod puzzles;
mod recap;
mod records;
mod review;
mod view;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use serde::Deserialize;
use serde_json::{Value, json};

use crate::render::Audience;
use crate::search::Limits;
use crate::support::platform::Platform;
use crate::tools::puzzles::{Attempt, Try};
use failure::Failure;
use given_game::GivenGame;
use given_rules::GivenRules;
use view::Seen;

/// A phone's browser ends a page that takes much more.
const SEARCH_MEMORY: usize = 64 << 20;

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "snake_case")]
enum Request {
    Catalogue {
        search: String,
    },
    About {
        rules: GivenRules,
    },
    Lessons {
        rules: GivenRules,
    },
    Puzzles {
        rules: GivenRules,
        seed: u32,
    },
    /// How a puzzle stands after one more try.
    Attempt {
        before: Option<Attempt>,
        tried: Try,
    },
    /// The board alone, for a picture.
    Board(Seen),
    View(Seen),
    Play {
        r#move: String,
        #[serde(flatten)]
        seen: Seen,
    },
    Undo(Seen),
    WhyNot {
        game: GivenGame,
        r#move: String,
    },
    /// The move of the computer whose turn it is.
    Think {
        game: GivenGame,
    },
    Hint {
        game: GivenGame,
    },
    /// What `move` is worth at the end of the game, beside the others.
    Review {
        game: GivenGame,
        r#move: String,
    },
    /// Ranks what the reviews of its moves have found.
    TurningPoints {
        game: GivenGame,
        losses: Vec<Option<i32>>,
    },
    /// The game as a link carries it.
    Share {
        game: GivenGame,
    },
    Records {
        game: GivenGame,
    },
    Open {
        bytes: Vec<u8>,
        number: Option<usize>,
    },
    Author(author::Request),
}

/// What a request is answered with, besides what it holds.
struct Context {
    platform: &'static dyn Platform,
    stop: Arc<AtomicBool>,
}

impl Context {
    fn limits(&self) -> Limits {
        Limits::new().memory(SEARCH_MEMORY).stopped_by(Arc::clone(&self.stop))
    }
}

/// Answers `{"ask": NAME, …}` with `{"ok": …}` or `{"error": {"message": …, "problems": […]}}`.
///
/// It reads no file and starts no program. Setting `stop` cuts a search short.
pub fn answer(request: &str, platform: &'static dyn Platform, stop: Arc<AtomicBool>) -> String {
    let context = Context { platform, stop };
    let answer = serde_json::from_str::<Request>(request)
        .map_err(|cause| Failure::new(format!("cannot read the request: {cause}")))
        .and_then(|request| request.answer(&context));
    match answer {
        Ok(value) => json!({"ok": value}),
        Err(failure) => json!({"error": failure}),
    }
    .to_string()
}

impl Request {
    fn answer(self, context: &Context) -> Result<Value, Failure> {
        let nothing_to_find = |whose: &str| Failure::new(format!("it is not {whose} turn"));
        Ok(match self {
            Self::Catalogue { search } => about::catalogue(&search, context)?,
            Self::About { rules } => about::game(&rules.load(context)?, Audience::Players),
            Self::Lessons { rules } => json!(lessons::all(&rules.load(context)?, &rules)?),
            Self::Puzzles { rules, seed } => puzzles::set(&rules, seed, context)?,
            Self::Attempt { before, tried } => json!(before.unwrap_or_default().after(tried)),
            Self::Board(Seen { game, near }) => view::board(&game.sit(context)?, near),
            Self::View(Seen { game, near }) => view::of(&game.sit(context)?, near),
            Self::Play { r#move, seen } => view::play(seen.game.sit(context)?, &r#move, seen.near)?,
            Self::Undo(Seen { game, near }) => {
                let mut sitting = game.sit(context)?;
                json!({"text": sitting.undo(), "view": view::of(&sitting, near)})
            }
            Self::WhyNot { game, r#move } => {
                json!(view::why_not(&game.sit(context)?.session, &r#move)?)
            }
            Self::Think { game } => {
                let chosen = game.sit(context)?.session.computers_move()?;
                chosen.ok_or_else(|| nothing_to_find("the computer's"))?.into()
            }
            Self::Hint { game } => game
                .sit(context)?
                .session
                .hint()?
                .ok_or_else(|| nothing_to_find("anyone's"))?
                .into(),
            Self::Review { game, r#move } => {
                review::of(&game.sit(context)?.session, &r#move, context)?
            }
            Self::TurningPoints { game, losses } => {
                review::turning_points(&game.sit(context)?, &losses)
            }
            Self::Share { game } => json!(records::shared(&game.sit(context)?)),
            Self::Records { game } => records::written(&game.sit(context)?),
            Self::Open { bytes, number } => records::open(&bytes, number, context)?,
            Self::Author(request) => request.answer(context)?,
        })
    }
}
