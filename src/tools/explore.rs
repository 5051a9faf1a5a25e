//! Finds short games from the start in which something happens.
//!
//! It is a beam search, a move at a time, that keeps the kinds of position that it has met least.
//! The first pass is so wide that it tries every short game. The rest begin narrow, to reach the
//! endings, and widen. A few keep only the longest leads, since some rules wait for a rout. Work is
//! counted, not timed, so the same games are found every time.

use foldhash::{HashMap, HashSet};

pub use super::step::Step;
use crate::engine::{Engine, Event, History, Move, Position, Storage, Unobserved, Watcher};
use crate::game::{Error, Game, Variant};
use crate::notation::moves;
use crate::rules::{PitSet, Player, Rules};
use crate::support::work::{self, Meter};

/// About a second's work on a modest machine.
pub const BUDGET: u64 = 80_000_000;
/// Fixes a random start, here and in every run of a `[[test]]`.
pub const SEED: u64 = 0;
/// The most positions kept after each move.
const WIDEST: usize = 1 << 14;
const ROUT_WIDTH: usize = 8;
/// A pass ends after this many moves without a new kind of position.
const PATIENCE: usize = 400;
const WORK_AN_EVENT: u64 = 2;

/// How far a search looked.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Reach {
    /// It tried every game of this many moves or fewer.
    pub every_game_to: usize,
    /// It tried every game there is.
    pub is_complete: bool,
    pub longest_game: usize,
    pub moves_tried: u64,
}

pub struct Found<const N: usize> {
    /// For each goal, the best game found, as each variant plays it.
    pub games: Vec<Option<[Game; N]>>,
    pub reach: Reach,
}

/// The shortest game found after which two variants [`differ`], as each plays it.
pub fn parting(variants: [&Variant; 2], budget: u64) -> Result<(Option<[Game; 2]>, Reach), Error> {
    let goal = |[one, other]: &[Step<'_>; 2]| {
        let sides = [one, other].map(|step| (step.variant.rules(), step.after));
        differ(sides).then_some(0)
    };
    let Found { mut games, reach } = search(variants, budget, &[goal])?;
    Ok((games.remove(0), reach))
}

/// Whether players would see other pits, scores, movers, legal moves or results.
pub fn differ([(rules, one), (other_rules, other)]: [(&Rules, &Position); 2]) -> bool {
    let shape = |rules: &Rules| (rules.players(), rules.geometry().total, rules.geometry().each);
    let legal = |rules: &Rules, position: &Position| -> Vec<String> {
        work::add(work::MOVE / 4 * position.legal.len() as u64);
        let legal = moves::in_order(rules, position).into_iter();
        legal.map(|chosen| moves::name(rules, position, chosen)).collect()
    };
    shape(rules) != shape(other_rules)
        || look_different(rules, [one, other])
        || legal(rules, one) != legal(other_rules, other)
}

/// Whether two positions on one board have other pits, scores, movers or results.
pub fn look_different(rules: &Rules, [one, other]: [&Position; 2]) -> bool {
    let turn = |it: &Position| it.outcome().map(|end| end.winner()).ok_or(it.mover());
    turn(one) != turn(other)
        || rules.seats().any(|player| one.score(player) != other.score(player))
        || rules.geometry().pits().any(|pit| one.pits.get(pit) != other.pits.get(pit))
}

/// Plays the same moves in each variant, and looks for all the goals at once, within about `budget`
/// of [`work`]. A goal answers a step that meets it with a penalty, in moves: the best game has the
/// least length and penalty together.
///
/// # Errors
/// If a script fails in any game that is tried.
pub fn search<const N: usize>(
    variants: [&Variant; N],
    budget: u64,
    goals: &[impl Fn(&[Step<'_>; N]) -> Option<usize>],
) -> Result<Found<N>, Error> {
    let starts = variants.map(|variant| variant.muted().start_seeded(SEED));
    let starts = starts.into_iter().collect::<Result<Vec<Game>, Error>>()?;
    let mut search = Search {
        starts: std::array::from_fn(|side| &starts[side]),
        engines: variants.map(Variant::muted_engine),
        goals,
        best: vec![(usize::MAX, None); goals.len()],
        trail: Vec::new(),
        reach: Reach::default(),
        meter: Meter::start(),
        random: fastrand::Rng::with_seed(budget),
    };
    search.pass(WIDEST, None, budget / 8)?;
    for (favourite, share) in [(Player::FIRST, 2), (Player::SECOND, 3)] {
        if !search.reach.is_complete && favourite.index() < variants[0].players() {
            search.pass(ROUT_WIDTH, Some(favourite), share * budget / 8)?;
        }
    }
    let mut width = 1;
    while search.meter.reading() < budget
        && !search.reach.is_complete
        && search.wants_more_than(search.reach.every_game_to)
    {
        search.pass(width, None, budget)?;
        width = WIDEST.min(2 * width);
    }
    let games = search.best.iter().map(|(_, line)| line.as_ref().map(|line| search.replay(line)));
    Ok(Found {
        games: games.map(Option::transpose).collect::<Result<_, _>>()?,
        reach: search.reach,
    })
}

struct Search<'a, Goal, const N: usize> {
    starts: [&'a Game; N],
    engines: [Engine<'a>; N],
    goals: &'a [Goal],
    /// For each goal, the least cost so far and the moves that had it.
    best: Vec<(usize, Option<Vec<[Move; N]>>)>,
    /// The moves that this pass has kept.
    trail: Vec<Link<N>>,
    reach: Reach,
    meter: Meter,
    random: fastrand::Rng,
}

/// A move in each variant, and the place in the trail of the one before.
#[derive(Clone, Copy)]
struct Link<const N: usize> {
    moves: [Move; N],
    previous: Option<usize>,
}

#[derive(Clone)]
struct Node<const N: usize> {
    positions: [Position; N],
    histories: [History; N],
    /// The place in the trail of the move that led here.
    last: Option<usize>,
}

/// A move that may be kept. Its position is large, and is made again if it is.
struct Candidate<const N: usize> {
    parent: usize,
    moves: [Move; N],
    kind: Kind,
    /// That of the pass's favourite, if it has one.
    lead: i32,
}

type Kind = [u8; 8];

impl<Goal: Fn(&[Step<'_>; N]) -> Option<usize>, const N: usize> Search<'_, Goal, N> {
    /// Goes from the start with `width` positions at most, until the meter reads `budget`.
    fn pass(&mut self, width: usize, favourite: Option<Player>, budget: u64) -> Result<(), Error> {
        self.trail.clear();
        let positions = self.starts.map(|game| *game.state());
        let histories =
            std::array::from_fn(|side| History::new(&self.engines[side], &positions[side]));
        self.judge(&positions, &positions, &[const { Vec::new() }; N], 0, None);
        let mut beam = vec![Node { positions, histories, last: None }];
        let (mut visits, mut is_whole) = (HashMap::default(), true);
        let (mut length, mut last_new_kind) = (0, 0);
        while self.wants_more_than(length) && (is_whole || length < last_new_kind + PATIENCE) {
            length += 1;
            let (mut candidates, mut seen) = (Vec::new(), HashSet::default());
            for (parent, node) in beam.iter_mut().enumerate() {
                let rules = self.engines[0].rules;
                self.try_each_move(node, length, budget, |moves, digest, after| {
                    if seen.insert(digest) {
                        let lead = favourite.map_or(0, |player| lead(rules, after, player));
                        candidates.push(Candidate {
                            parent,
                            moves,
                            kind: kind(rules, after),
                            lead,
                        });
                    }
                })?;
                if self.meter.reading() >= budget {
                    return Ok(());
                }
            }
            if is_whole {
                self.reach.every_game_to = self.reach.every_game_to.max(length);
                self.reach.is_complete |= candidates.is_empty();
            }
            if candidates.is_empty() {
                break;
            }
            is_whole &= candidates.len() <= width;
            let kinds = visits.len();
            let kept = self.least_visited(candidates, width, &mut visits);
            if visits.len() > kinds {
                last_new_kind = length;
            }
            beam = kept.iter().map(|it| self.follow(&beam[it.parent], it.moves)).collect();
        }
        Ok(())
    }

    fn wants_more_than(&self, length: usize) -> bool {
        self.best.iter().any(|&(cost, _)| cost > length + 1)
    }

    /// Tells `on_open` of each move after which play goes on, with a digest of where it leads. It
    /// leaves the rest untried once the `budget` is spent.
    fn try_each_move(
        &mut self,
        node: &mut Node<N>,
        length: usize,
        budget: u64,
        mut on_open: impl FnMut([Move; N], u64, &Position),
    ) -> Result<(), Error> {
        let legal: [Vec<Move>; N] = std::array::from_fn(|side| {
            moves::in_order(self.engines[side].rules, &node.positions[side])
        });
        let mut events = [const { Vec::new() }; N];
        for index in 0..legal.iter().map(Vec::len).min().unwrap_or(0) {
            if self.meter.reading() >= budget {
                break;
            }
            let link = Link { moves: legal.each_ref().map(|it| it[index]), previous: node.last };
            let (mut after, mut digest) = (node.positions, 0u64);
            for (side, engine) in self.engines.iter().enumerate() {
                let (events, history) = (&mut events[side], &mut node.histories[side]);
                events.clear();
                let on_event = &mut |event: Event| event.keep_in(events);
                let mut watcher = Watcher { on_event, wants_drops: false };
                if engine.play(&mut after[side], history, link.moves[side], &mut watcher).is_err() {
                    // A game says where the script failed.
                    return self.replay(&self.line(Some(link))).map(drop);
                }
                digest = digest.rotate_left(1)
                    ^ engine.fingerprint(&after[side], true)
                    ^ history.live_positions();
                history.undo();
                work::add(work::MOVE + WORK_AN_EVENT * events.len() as u64);
            }
            self.reach.moves_tried += 1;
            self.reach.longest_game = self.reach.longest_game.max(length);
            self.judge(&node.positions, &after, &events, length, Some(link));
            if after[0].is_open() {
                on_open(link.moves, digest, &after[0]);
            }
        }
        Ok(())
    }

    /// Puts the step to each goal for which it could be the best.
    fn judge(
        &mut self,
        before: &[Position; N],
        after: &[Position; N],
        events: &[Vec<Event>; N],
        length: usize,
        last: Option<Link<N>>,
    ) {
        let steps = std::array::from_fn(|side| {
            Step::new(
                self.starts[side].variant(),
                [&before[side], &after[side]],
                &events[side],
                length,
            )
        });
        for (index, goal) in self.goals.iter().enumerate() {
            if length < self.best[index].0
                && let Some(penalty) = goal(&steps)
                && length + penalty < self.best[index].0
            {
                self.best[index] = (length + penalty, Some(self.line(last)));
            }
        }
    }

    /// Takes the longest leads. Of those, it takes from each kind in turn, the least visited first, and by lot among equals.
    fn least_visited(
        &mut self,
        mut candidates: Vec<Candidate<N>>,
        width: usize,
        visits: &mut HashMap<Kind, u32>,
    ) -> Vec<Candidate<N>> {
        if candidates.len() > width {
            let mut queued = HashMap::default();
            candidates.sort_by_cached_key(|_| self.random.u32(..));
            candidates.sort_by_cached_key(|it| {
                let visited = || visits.get(&it.kind).copied().unwrap_or(0);
                let place = queued.entry(it.kind).or_insert_with(visited);
                *place += 1;
                (-it.lead, *place)
            });
            candidates.truncate(width);
        }
        candidates.iter().for_each(|it| *visits.entry(it.kind).or_default() += 1);
        candidates
    }

    fn follow(&mut self, parent: &Node<N>, moves: [Move; N]) -> Node<N> {
        let mut node = Node { last: Some(self.trail.len()), ..parent.clone() };
        self.trail.push(Link { moves, previous: parent.last });
        for (side, engine) in self.engines.iter().enumerate() {
            let (position, history) = (&mut node.positions[side], &mut node.histories[side]);
            engine
                .play(position, history, moves[side], &mut Unobserved)
                .expect("a script does the same each time");
            work::add(work::MOVE + u64::from(history.len()) / 4);
        }
        node
    }

    fn line(&self, last: Option<Link<N>>) -> Vec<[Move; N]> {
        let links = std::iter::successors(last, |link| Some(self.trail[link.previous?]));
        let mut line: Vec<[Move; N]> = links.map(|link| link.moves).collect();
        line.reverse();
        line
    }

    fn replay(&self, line: &[[Move; N]]) -> Result<[Game; N], Error> {
        let mut games = self.starts.map(Game::clone);
        for (game, &chosen) in line.iter().flat_map(|moves| moves.iter().enumerate()) {
            games[game].make(chosen, &mut Unobserved)?;
        }
        Ok(games)
    }
}

/// It counts a player's own pits too, so that it lasts from one round to the next.
fn lead(rules: &Rules, position: &Position, player: Player) -> i32 {
    let held = |it: Player| position.score(it) + position.pits.sum(position.side(it).owned) as i32;
    2 * held(player) - rules.seats().map(held).sum::<i32>()
}

/// A rough sketch of a position. Rare rules wait at its extremes: a bare side, a heap, a long lead.
fn kind(rules: &Rules, position: &Position) -> Kind {
    let rough = |count: u32| (2.0 * (count as f32).sqrt()) as u8;
    let (mover, in_play) = (position.mover(), position.in_play(rules));
    let own = in_play & position.side(mover).owned;
    let fullest = in_play.pits().map(|pit| position.pits.get(pit)).max().unwrap_or(0);
    let unusual = position.claimed() | position.closed() | position.marked;
    [
        rough(position.pits.sum(own)),
        rough(position.pits.sum(in_play & !own)),
        rough(own.len()),
        rough(fullest),
        rough(position.margin(rules, mover).unsigned_abs()) / 2,
        rough(unusual.len()),
        rough(position.round.into()),
        position.phase_of(mover),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::overrides::Overrides;

    fn kalah(settings: &[&str]) -> Variant {
        let overrides = settings.iter().fold(Overrides::new(), |all, setting| all.set(setting));
        Variant::load_with("kalah", &overrides).unwrap()
    }

    fn shortest(variant: &Variant, budget: u64, wanted: fn(&Step<'_>) -> bool) -> Game {
        let goal = |[step]: &[Step<'_>; 1]| wanted(step).then_some(0);
        let [game] = search([variant], budget, &[goal]).unwrap().games.remove(0).unwrap();
        game
    }

    #[test]
    fn the_game_found_is_the_shortest_and_the_same_each_time() {
        let kalah = kalah(&[]);
        let captures = |step: &Step<'_>| {
            step.events.iter().any(|event| matches!(event, Event::Captured { .. }))
        };
        let game = shortest(&kalah, BUDGET, captures);
        assert_eq!(game.moves().len(), 3);
        let ending = || shortest(&kalah, BUDGET / 20, |step| !step.after.is_open());
        assert!(ending().outcome().is_some());
        assert_eq!(ending().moves(), ending().moves());
    }

    #[test]
    fn two_variants_part_where_a_rule_first_tells() {
        let (games, _) = parting([&kalah(&[]), &kalah(&["turn.again=never"])], BUDGET).unwrap();
        let [one, other] = games.unwrap();
        assert_eq!((one.moves(), other.moves()), (vec!["3".to_owned()], vec!["3".to_owned()]));
        assert_eq!((one.to_move(), other.to_move()), (Some(0), Some(1)));
    }

    #[test]
    fn only_a_small_game_is_searched_to_its_end() {
        let reach = |variant: Variant| {
            let (games, reach) = parting([&variant, &variant], BUDGET / 20).unwrap();
            assert!(games.is_none());
            reach
        };
        assert!(reach(kalah(&["board.pits=2", "board.seeds=2"])).is_complete);
        let reach = reach(kalah(&[]));
        assert!(!reach.is_complete && reach.every_game_to >= 3 && reach.longest_game > 30);
    }
}
