//! The computer as a player, at several strengths.

use super::analysis;
use super::cache::SearchCache;
use super::deepening::Aim;
use super::limits::Limits;
use super::sight::Sight;
use crate::engine::Move;
use crate::game::{Error, Game};
use crate::notation::moves;

/// How well the computer plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Level {
    /// Any legal move, each as likely as the others.
    Random,
    /// Half its moves are random. The rest take what is on offer, without a thought for the reply.
    Easy,
    /// Looks four moves ahead.
    Medium,
    /// Searches as far as its limits allow.
    Hard,
    /// The lowest of eight levels, each of which usually beats the one below. It notices few of its
    /// moves, and does not look at the reply as its turn begins.
    One,
    /// Notices nearly half its moves, and often forgets the reply.
    Two,
    /// Looks at the reply, and now and then further.
    Three,
    /// Looks about three moves ahead.
    Four,
    /// Misses about one move in four, and looks about four ahead.
    Five,
    /// Looks about five moves ahead.
    Six,
    /// Seldom misses a move, and looks about six ahead.
    Seven,
    /// Misses no move, and looks from six to eleven ahead: the furthest where games are short.
    Eight,
}

impl Level {
    pub(crate) const NAMED: [Self; 4] = [Self::Random, Self::Easy, Self::Medium, Self::Hard];
    /// The weakest first.
    pub(crate) const LADDER: [Self; 8] = [
        Self::One,
        Self::Two,
        Self::Three,
        Self::Four,
        Self::Five,
        Self::Six,
        Self::Seven,
        Self::Eight,
    ];

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        Self::NAMED.into_iter().chain(Self::LADDER)
    }

    /// `random`, `easy`, `medium`, `hard`, or `level-1` to `level-8`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::One => "level-1",
            Self::Two => "level-2",
            Self::Three => "level-3",
            Self::Four => "level-4",
            Self::Five => "level-5",
            Self::Six => "level-6",
            Self::Seven => "level-7",
            Self::Eight => "level-8",
        }
    }
}

/// A computer player for any variant.
#[derive(Clone, Debug)]
pub struct Computer {
    level: Level,
    limits: Limits,
    random: fastrand::Rng,
    cache: SearchCache,
}

impl Computer {
    /// A player whose random choices, ties included, follow from `seed`.
    pub fn new(level: Level, limits: Limits, seed: u64) -> Self {
        Self {
            level,
            limits,
            random: fastrand::Rng::with_seed(seed),
            cache: SearchCache::default(),
        }
    }

    /// Goes on with other limits and random choices, but with what it has worked out so far.
    #[doc(hidden)]
    pub fn renew(&mut self, limits: Limits, seed: u64) {
        (self.limits, self.random) = (limits, fastrand::Rng::with_seed(seed));
    }

    /// The move that it would play, or `None` if the game is over.
    ///
    /// # Errors
    /// If a script fails.
    pub fn choose(&mut self, game: &Game) -> Result<Option<String>, Error> {
        Ok(self.pick(game)?.map(|chosen| game.name_of(chosen)))
    }

    pub(crate) fn pick(&mut self, game: &Game) -> Result<Option<Move>, Error> {
        let mut candidates = moves::in_order(game.rules(), game.state());
        self.random.shuffle(&mut candidates);
        let below = Level::LADDER.iter().position(|&level| level == self.level);
        let sight = below.map(|below| Sight::of(below, game));
        let depth = match self.level {
            _ if candidates.len() <= 1 => return Ok(candidates.pop()),
            Level::Random => return Ok(candidates.pop()),
            Level::Easy if self.random.bool() => return Ok(candidates.pop()),
            Level::Easy => Some(1),
            Level::Medium => Some(4),
            _ => sight.map(|sight| (sight.depth + self.random.f32()) as u32),
        };
        let mut limits = Limits {
            time: self.limits.time_allowed(),
            depth: depth.into_iter().chain(self.limits.depth).min(),
            // Each seat may be holding on to a table.
            ..self.limits.clone().shared_by(game.rules().players())
        };
        if let Some(sight) = sight {
            let noticed = candidates.iter().filter(|_| self.random.f32() < sight.notices).count();
            // With only one in view, it would be moving at random.
            candidates.truncate(noticed.max(2));
            // A level is as strong on one machine as on another, unless it is given a time.
            (limits.time, limits.threads) = (self.limits.time, None);
            limits.nodes = Some(sight.nodes.min(limits.nodes.unwrap_or(u64::MAX)));
        }
        let ranking = analysis::rank(game, &candidates, &limits, Aim::BestMove, &mut self.cache)?;
        Ok(ranking.moves.first().map(|scored| scored.chosen))
    }
}
