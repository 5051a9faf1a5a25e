//! The computer as a player, at several strengths.

use super::analysis;
use super::cache::SearchCache;
use super::deepening::Aim;
use super::limits::Limits;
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
    /// The lowest of eight levels, each of which usually beats the one below. It notices a quarter
    /// of its moves, and never looks at the reply.
    One,
    /// Notices half its moves, and often forgets the reply.
    Two,
    /// Looks at the reply, and now and then further.
    Three,
    /// Looks about three moves ahead.
    Four,
    /// Misses one move in five, and looks four ahead.
    Five,
    /// Looks five moves ahead.
    Six,
    /// Seldom misses a move, and looks about six ahead.
    Seven,
    /// Misses no move, and looks up to eight ahead.
    Eight,
}

/// What one of the eight levels sees. It plays the best of that.
#[derive(Clone, Copy)]
struct Sight {
    /// The chance that it notices a move.
    notices: f32,
    /// How many moves ahead it looks. A fraction is the chance of one more.
    depth: f32,
    /// Bounds its time where there are many moves to choose from.
    nodes: u64,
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

    /// Both rise at every step, since some games reward depth and others a wide view.
    fn sight(self) -> Option<Sight> {
        let (notices, depth, nodes) = match self {
            Self::Random | Self::Easy | Self::Medium | Self::Hard => return None,
            Self::One => (0.25, 1.0, 1_000),
            Self::Two => (0.48, 1.6, 1_000),
            Self::Three => (0.6, 2.3, 1_000),
            Self::Four => (0.71, 3.1, 1_000),
            Self::Five => (0.8, 4.0, 1_500),
            Self::Six => (0.88, 5.0, 3_500),
            Self::Seven => (0.95, 6.2, 10_000),
            Self::Eight => (1.0, 8.0, 30_000),
        };
        Some(Sight { notices, depth, nodes })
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
    pub(crate) fn renew(&mut self, limits: Limits, seed: u64) {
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
        let sight = self.level.sight();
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
