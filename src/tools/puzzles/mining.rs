//! Plays a game, and looks back from its end for puzzles until the positions get too deep to prove.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::hash::BuildHasher;
use std::iter;

use super::{Answer, Puzzle};
use crate::engine::{Event, Large, Shortcut, Unobserved};
use crate::game::{Error, Game, Variant};
use crate::search::{Bounds, Computer, Level, Limits, RankedMove, SolvedMove};
use crate::support::work::{self, Meter};
use crate::tools::random_game::RandomGame;

/// The positions that one proof may take where moves are cheap, and where they are dearest.
const MOST_NODES: u64 = 20_000;
const FEWEST_NODES: u64 = 500;
const WORK_A_PROOF: u64 = 2 * MOST_NODES * work::MOVE;
/// What the players of a game may look at for a move, as a share of that.
const MOVES_TO_A_PROOF: u64 = 100;
const MEMORY: usize = 8 << 20;
/// A game is left after this many moves.
const MOST_MOVES: usize = 3_000;
/// The first moves are random, and so is one in so many after them, or games would be alike.
const RANDOM_OPENING: usize = 4;
const MOVES_TO_A_SLIP: u32 = 10;
/// Where only small endings can be proven, whoever leads slips more often, so that games reach one.
const MOVES_TO_A_LEADERS_SLIP: u32 = 2;
/// Looking back stops after so many proofs have failed, or all together took as long as so many.
const MOST_FAILURES: u32 = 2;
const PROOFS_A_GAME: u64 = 5;
/// A game's endgame tables may take as long as so many proofs.
const PROOFS_TO_THE_TABLES: u64 = 20;
/// Rating their difficulty is dear too, so it is only done for so many of a game's best positions.
const MOST_RATED: usize = 4;
const MOST_RATED_ENDINGS: usize = 12;
const DEEPEST_LOOK: u32 = 9;

/// How good a puzzle is. The first field counts most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Merit {
    /// Any other move turns a win into a draw or a loss, or a draw into a loss.
    decides: bool,
    has_three_moves: bool,
    is_not_lost: bool,
    /// The answer does not simply end the game.
    has_a_sequel: bool,
}

impl Merit {
    pub const IDEAL: Self =
        Self { decides: true, has_three_moves: true, is_not_lost: true, has_a_sequel: true };
}

/// A position with one best move. That is sure to be proven only once it has a `puzzle`.
pub struct Find {
    position: String,
    moves: Vec<SolvedMove>,
    /// The positions that a proof of it is allowed.
    nodes: u64,
    pub merit: Merit,
    pub depth: u32,
    /// Its board as the mover sees it, hashed, and then each that its solution passes through.
    pub boards: Vec<u64>,
    /// Made once it is chosen, since that takes a proof for each move.
    pub puzzle: Option<Puzzle>,
}

impl Find {
    /// `None` unless the first of `moves`, whose values are exact, is better than all the others.
    /// Its `line` is empty if that is not known yet.
    fn of(
        game: &Game,
        moves: Vec<SolvedMove>,
        line: &[String],
        nodes: u64,
    ) -> Result<Option<Self>, Error> {
        let [best, second, ..] = &moves[..] else { return Ok(None) };
        if !is_plainly_better(best.value, &moves[1..]) {
            return Ok(None);
        }
        let merit = Merit {
            decides: best.value.lower.signum() > second.value.lower.signum()
                || (game.rules().players() == 1 && !best.value.is_outright),
            has_three_moves: moves.len() >= 3,
            is_not_lost: best.value.lower >= 0,
            has_a_sequel: !matches!(line.len(), 1 | 2),
        };
        let (position, boards) = (game.position(), boards(game.clone(), line)?);
        Ok(Some(Self { position, moves, nodes, merit, depth: 0, boards, puzzle: None }))
    }
}

pub struct Miner {
    pub variant: Variant,
    seed: u64,
    nodes: u64,
    /// Play can go round, so that a search proves little, but there are endgame tables.
    needs_tables: bool,
}

impl Miner {
    /// The cost of a move is counted and not timed, so that every machine finds the same puzzles.
    pub fn new(variant: &Variant, seed: u64) -> Result<Self, Error> {
        let variant = variant.muted();
        let game = variant.start_seeded(0)?;
        let (start, meter, mut moves) = (game.compact::<Large>(), Meter::start(), 0);
        for sample in 0..5 {
            let mut game = RandomGame::new(start.clone(), sample);
            (0..MOST_MOVES)
                .take_while(|_| meter.reading() < WORK_A_PROOF)
                .map_while(|_| game.step(&mut Unobserved))
                .try_for_each(|(_, played)| played.map(|()| moves += 1))?;
        }
        let work_a_move = work::MOVE + meter.reading() / moves.max(1);
        let nodes = (WORK_A_PROOF / work_a_move).clamp(FEWEST_NODES, MOST_NODES);
        let shortcuts = variant.engine().shortcuts;
        let needs_tables =
            shortcuts.has(Shortcut::EndgameTables) && !shortcuts.has(Shortcut::NoRepetition);
        Ok(Self { variant, seed, nodes, needs_tables })
    }

    fn limits(nodes: u64) -> Limits {
        Limits::new().nodes(nodes).memory(MEMORY)
    }

    /// The best positions of the game that has this number.
    pub fn finds_in_game(&self, number: usize) -> Result<Vec<Find>, Error> {
        let mut positions = self.positions(self.play(number as u64)?);
        let mut finds = self.look_back(&mut positions)?;
        finds.sort_by_key(|find| Reverse(find.merit));
        let best = finds.first().map(|find| find.merit);
        finds.retain(|find| Some(find.merit) == best);
        // They lie in order from the end, so a sample of them is likely to differ in difficulty.
        let stride = finds.len().div_ceil(MOST_RATED).max(1);
        let endings = if self.needs_tables { self.look_up(positions)? } else { Vec::new() };
        let rated = |find: Find| Ok(Find { depth: self.depth_needed(&find)?, ..find });
        finds.into_iter().step_by(stride).chain(endings).map(rated).collect()
    }

    /// A game between two modest players, or its first round, up to its last move.
    fn play(&self, number: u64) -> Result<Game, Error> {
        let seed = fastrand::Rng::with_seed(self.seed.rotate_left(32) ^ number).u64(..);
        let mut random = fastrand::Rng::with_seed(seed);
        let nodes = (self.nodes / MOVES_TO_A_PROOF).max(30);
        let limits = Self::limits(nodes).depth(random.u32(2..=4));
        let mut skilled = Computer::new(Level::Hard, limits.clone(), random.u64(..));
        let mut careless = Computer::new(Level::Random, limits, random.u64(..));
        let mut game = self.variant.start_seeded(seed)?;
        while game.moves_played() < MOST_MOVES {
            let margin = game.state().margin(game.rules(), game.state().mover());
            let leads = if game.rules().ending.misere { margin < 0 } else { margin > 0 };
            let moves_to_a_slip =
                if self.needs_tables && leads { MOVES_TO_A_LEADERS_SLIP } else { MOVES_TO_A_SLIP };
            let slips = game.moves_played() < RANDOM_OPENING || random.u32(..moves_to_a_slip) == 0;
            let player = if slips { &mut careless } else { &mut skilled };
            let Some(chosen) = player.pick(&game)? else { break };
            let events = game.make_reported(chosen)?.events;
            if events.iter().any(|event| matches!(event, Event::RoundEnded { .. })) {
                break;
            }
        }
        Ok(game)
    }

    /// Searches back from the end, for as long as that proves anything.
    fn look_back(&self, positions: &mut impl Iterator<Item = Game>) -> Result<Vec<Find>, Error> {
        let (mut finds, mut failures, mut nodes) = (Vec::new(), 0, 0);
        while failures < MOST_FAILURES
            && nodes < PROOFS_A_GAME * self.nodes
            && let Some(game) = positions.next()
        {
            let solution = game.solve_all(&Self::limits(self.nodes))?;
            // Even the smallest proof takes some time to set up.
            nodes += solution.nodes.max(self.nodes / 20);
            match solution.moves.iter().all(|solved| solved.value.exact().is_some()) {
                true => finds.extend(Find::of(&game, solution.moves, &solution.line, self.nodes)?),
                false => failures += 1,
            }
        }
        Ok(finds)
    }

    /// Goes on back for as long as endgame tables can hold the positions, and takes the best.
    fn look_up(&self, positions: impl Iterator<Item = Game>) -> Result<Vec<Find>, Error> {
        let nodes = PROOFS_TO_THE_TABLES * self.nodes;
        let limits = Self::limits(nodes);
        let games: Vec<Game> =
            positions.take_while(|game| game.is_in_reach_of_tables(&limits)).collect();
        let Some(earliest) = games.last() else { return Ok(Vec::new()) };
        let solved = |RankedMove { name, value, is_outright, .. }| SolvedMove {
            name,
            value: Bounds { lower: value, upper: value, is_outright },
        };
        let mut finds = Vec::new();
        for (game, moves) in games.iter().zip(earliest.survey(&games, &limits)?) {
            finds.extend(Find::of(game, moves.into_iter().map(solved).collect(), &[], nodes)?);
        }
        finds.sort_by_key(|find| Reverse(find.merit));
        finds.truncate(MOST_RATED_ENDINGS);
        Ok(finds)
    }

    /// The game's positions that leave a choice, each once, from the last to the first.
    fn positions(&self, mut played: Game) -> impl Iterator<Item = Game> {
        let mut seen = HashSet::new();
        iter::from_fn(move || {
            played.undo().then(|| (played.state().legal.len(), played.position()))
        })
        .filter(move |(choices, text)| *choices > 1 && seen.insert(text.clone()))
        // Whoever is given the puzzle has only its text, and none of the positions before it.
        .filter_map(|(_, text)| self.variant.start_from(&text).ok())
    }

    /// The least depth from which a search rates the best move above all others, as deep as it is tried.
    fn depth_needed(&self, find: &Find) -> Result<u32, Error> {
        let (game, mut needed) = (self.variant.start_from(&find.position)?, 1);
        for depth in 1..=DEEPEST_LOOK {
            let analysis = game.analyze(&Self::limits(self.nodes / 2).depth(depth))?;
            let [first, second, ..] = &analysis.moves[..] else { break };
            let is_tie = (first.value, first.is_outright) == (second.value, second.is_outright);
            if first.name != find.moves[0].name || is_tie {
                needed = depth + 1;
            }
            if analysis.depth < depth || analysis.moves.iter().all(|ranked| ranked.is_exact) {
                break;
            }
        }
        Ok(needed)
    }

    /// The same with its puzzle. `None` unless each move's line could be proven, to an end in its value.
    pub fn played_out(&self, find: &Find) -> Result<Option<Find>, Error> {
        let (game, mut answers) = (self.variant.start_from(&find.position)?, Vec::new());
        for solved in &find.moves {
            let line = game.perfect_line(solved, &Self::limits(4 * find.nodes))?;
            let Some(line) = line else { return Ok(None) };
            answers.push(Answer { name: solved.name.clone(), value: solved.value, line });
        }
        let proven = Find::of(&game, find.moves.clone(), &answers[0].line, find.nodes)?;
        let puzzle = Some(Puzzle { position: find.position.clone(), answers, depth: find.depth });
        Ok(proven.map(|proven| Find { depth: find.depth, puzzle, ..proven }))
    }
}

/// An outright win is reported as +1, so it would seem no better than a win on score.
fn is_plainly_better(best: Bounds, others: &[SolvedMove]) -> bool {
    others.iter().all(|other| other.value.upper < best.lower)
}

fn boards(mut game: Game, line: &[String]) -> Result<Vec<u64>, Error> {
    let mut boards = vec![board(&game)];
    for name in line {
        game.play(name)?;
        boards.push(board(&game));
    }
    Ok(boards)
}

fn board(game: &Game) -> u64 {
    let mut sides: Vec<Vec<u32>> = (0..game.rules().players()).map(|it| game.pits(it)).collect();
    sides.rotate_left(game.state().mover().index());
    foldhash::quality::FixedState::default().hash_one(sides)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tools::puzzles::Difficulty;

    #[test]
    fn a_few_games_of_oware_have_puzzles_of_every_difficulty() {
        let miner = Miner::new(&Variant::builtin("oware").unwrap(), 0).unwrap();
        let finds: Vec<Find> =
            (0..16).flat_map(|game| miner.finds_in_game(game).unwrap()).collect();
        for difficulty in Difficulty::ALL {
            let mut of_difficulty =
                finds.iter().filter(|find| Difficulty::of(find.depth) == difficulty);
            let proven = of_difficulty.find_map(|find| miner.played_out(find).unwrap());
            let puzzle = proven.and_then(|find| find.puzzle);
            let puzzle = puzzle.unwrap_or_else(|| panic!("no {} puzzle", difficulty.name()));
            let game = miner.variant.start_from(&puzzle.position).unwrap();
            for solved in game.solve_all(&Limits::new()).unwrap().moves {
                assert_eq!(puzzle.answer(&game, &solved.name).unwrap().value, solved.value);
            }
        }
    }
}
