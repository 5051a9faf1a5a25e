//! Who sits where in each game of a series, and how it opens.

use std::collections::{BTreeMap, VecDeque};

use crate::engine::{Large, Move, Unobserved};
use crate::game::{Error, Game};
use crate::players::{Agent, Bots, Choice, Seat};
use crate::rules::Player;
use crate::search::{Level, Limits};
use crate::tools::random_game::RandomGame;

/// How often an opening is drawn, before making do.
const OPENING_ATTEMPTS: usize = 20;
/// An opening is even if a glance gives neither side a lead of more than one seed in this many.
const SEEDS_TO_A_LEAD: i32 = 8;
/// The turns of each seat that [`Opening::Varied`] has a say in.
pub const VARIED_TURNS: usize = 4;
/// How far an estimate may fall short of the best, for its move to seem as good.
const SEEDS_OF_DOUBT: i32 = 1;

/// Who plays whom. A *place* is an index into `seats`.
pub struct Pairing {
    /// Each program and the limits of its searches, whose memory is for all threads together.
    pub seats: Vec<(Seat, Limits)>,
    pub bots: Bots,
    pub opening: Opening,
    pub seating: Seating,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Seating {
    /// One place for each player, in order.
    Fixed,
    /// The same, but they move round by one from each game to the next.
    Rotating,
    /// Each two places meet in turn, and take every other seat. They change over at each meeting.
    RoundRobin,
}

impl Pairing {
    /// The places that meet in the game of this `number`, and how often they have met before.
    pub(super) fn meeting(&self, number: u64) -> (Vec<usize>, u64) {
        let places = self.seats.len();
        if self.seating != Seating::RoundRobin {
            return ((0..places).collect(), number);
        }
        let pairs: Vec<_> = (0..places).flat_map(|b| (0..b).map(move |a| [a, b])).collect();
        let count = pairs.len() as u64;
        (pairs[(number % count) as usize].into(), number / count)
    }
}

/// The random moves that make skilled games differ.
#[derive(Clone, Copy, PartialEq)]
pub enum Opening {
    /// To compare players: the same moves for two games, drawn again if they all but decide them.
    Paired {
        moves: u32,
    },
    /// To judge a game: each seat's first move is any at all, so that every opening is tried, and
    /// a skilled player's next few turns begin with any that seems as good as the best. Extra moves
    /// are the player's own choice, or a move that earns one would seem worth nothing.
    Varied,
    None,
}

/// One thread's players. They last from game to game, since an engine may be slow to start.
pub struct Lineup<'a> {
    pairing: &'a Pairing,
    /// For each place.
    limits: Vec<Limits>,
    /// By their place, and by how many seats before theirs it also has.
    agents: BTreeMap<(usize, usize), Box<dyn Agent>>,
    /// The agent of each player in the present game.
    seated: Vec<(usize, usize)>,
    /// What is left of its opening.
    moves_drawn: VecDeque<Move>,
    turns_begun: usize,
    random: fastrand::Rng,
    last_mover: Option<Player>,
}

impl<'a> Lineup<'a> {
    pub fn new(pairing: &'a Pairing, threads: usize) -> Self {
        let share = |(_, limits): &(Seat, Limits)| limits.clone().threads(1).shared_by(threads);
        Self {
            pairing,
            limits: pairing.seats.iter().map(share).collect(),
            agents: BTreeMap::new(),
            seated: Vec::new(),
            moves_drawn: VecDeque::new(),
            turns_begun: 0,
            random: fastrand::Rng::with_seed(0),
            last_mover: None,
        }
    }

    /// Seats the players of a [`Pairing::meeting`], and draws its opening.
    pub fn begin(
        &mut self,
        start: &Game,
        (places, met): (Vec<usize>, u64),
        opening_seed: u64,
        players_seed: u64,
    ) -> Result<(), Error> {
        let rotations = if self.pairing.seating == Seating::Fixed { 0 } else { met };
        let first = (rotations % places.len() as u64) as usize;
        let seat = |index: usize| (places[(first + index) % places.len()], index / places.len());
        self.seated = (0..start.rules().players()).map(seat).collect();
        // A computer that sits out gives back its memory.
        let (seats, seated) = (&self.pairing.seats, &self.seated);
        self.agents
            .retain(|key, _| seated.contains(key) || matches!(seats[key.0].0, Seat::Bot(..)));
        for &key in seated {
            if !self.agents.contains_key(&key) {
                self.agents.extend(seats[key.0].0.agent(self.pairing.bots).map(|it| (key, it)));
            }
        }
        self.random = fastrand::Rng::with_seed(opening_seed);
        (self.turns_begun, self.last_mover) = (0, None);
        if let Opening::Paired { moves } = self.pairing.opening {
            self.moves_drawn = even_opening(start, moves, &mut self.random)?.into();
        }
        self.agents.values_mut().for_each(|agent| agent.start_over(players_seed));
        Ok(())
    }

    /// Shows the players how the game ended.
    pub fn finish(&mut self, game: &Game) {
        for (player, key) in Player::enumerate(&self.seated) {
            self.agents.get_mut(key).into_iter().for_each(|agent| agent.finish(game, player));
        }
    }

    pub fn place_of(&self, player: Player) -> usize {
        self.seated[player].0
    }

    /// The next move of the game that was begun, in which `mover` is to move.
    pub fn choose(&mut self, game: &Game, mover: Player) -> Result<Choice, Error> {
        if let Some(chosen) = self.opening_move(game, mover)? {
            return Ok(Choice::Move(chosen));
        }
        let place = self.place_of(mover);
        match self.agents.get_mut(&self.seated[mover]) {
            Some(agent) => agent.choose(game, &self.limits[place]),
            None => Ok(Choice::Forfeit("a person cannot play here".to_owned())),
        }
    }

    fn opening_move(&mut self, game: &Game, mover: Player) -> Result<Option<Move>, Error> {
        let begins_turn = self.last_mover.replace(mover) != Some(mover);
        if !begins_turn || self.pairing.opening != Opening::Varied {
            return Ok(self.moves_drawn.pop_front());
        }
        self.turns_begun += 1;
        let place = self.place_of(mover);
        match (self.turns_begun.div_ceil(self.seated.len()), &self.pairing.seats[place].0) {
            (1, _) => Ok(game.state().legal.random(&mut self.random)),
            // Any other player's choices are what is being measured.
            (..=VARIED_TURNS, Seat::Computer(Level::Hard, own)) => {
                let ranked = game.analyze(&own.over(&self.limits[place]))?.moves;
                let as_good = ranked.iter().take_while(|other| {
                    let is_proven = other.is_exact || ranked[0].is_exact;
                    let doubt = if is_proven { 0 } else { SEEDS_OF_DOUBT };
                    other.is_outright == ranked[0].is_outright
                        && (ranked[0].value - other.value).abs() <= doubt
                });
                let chosen = self.random.choice(as_good.collect::<Vec<_>>());
                chosen.map(|chosen| game.find_move(&chosen.name)).transpose()
            }
            _ => Ok(None),
        }
    }
}

/// Random moves after which the game is still open, or none if no such moves were found.
fn even_opening(start: &Game, length: u32, seeds: &mut fastrand::Rng) -> Result<Vec<Move>, Error> {
    let mut opening = Vec::new();
    for _ in 0..if length > 0 { OPENING_ATTEMPTS } else { 0 } {
        let mut game = RandomGame::new(start.compact::<Large>(), seeds.u64(..));
        let moves = game.play(length)?;
        if game.state.is_open() {
            opening = moves;
            if is_even(start, &opening)? {
                break;
            }
        }
    }
    Ok(opening)
}

fn is_even(start: &Game, opening: &[Move]) -> Result<bool, Error> {
    let mut game = start.for_replay(start.moves_played());
    opening.iter().try_for_each(|&chosen| game.make(chosen, &mut Unobserved))?;
    let glance = game.analyze(&Limits::new().depth(2).nodes(200))?;
    let seeds = game.state().total_seeds(game.rules());
    Ok(glance.moves.first().is_some_and(|best| {
        let most = if best.is_exact { 0 } else { seeds / SEEDS_TO_A_LEAD };
        best.value.abs() <= most
    }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Variant;

    #[test]
    fn an_opening_that_gives_a_large_lead_or_a_sure_win_is_not_even() {
        let kalah = Variant::builtin("kalah").unwrap();
        let is_even_at = |position| is_even(&kalah.start_from(position).unwrap(), &[]).unwrap();
        assert!(is_even_at("4,4,4,4,4,4/4,4,4,4,4,4 0,0 1"));
        assert!(!is_even_at("3,3,3,3,3,3/3,3,3,3,3,3 0,12 1"));
        assert!(!is_even_at("0,0,0,0,0,1/1,0,0,0,0,0 24,22 1"));
    }
}
