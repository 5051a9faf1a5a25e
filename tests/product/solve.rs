//! `solve` and `analyze` against plain minimax and published values, and the levels' strength.

use sower::{Computer, EndReason, Game, Level, Limits, Overrides, Variant};

/// Minimax gives up on a position after this many moves.
const MINIMAX_MOVES: u32 = 4000;

fn variant(id: &str, settings: &[&str]) -> Variant {
    let overrides = settings.iter().fold(Overrides::new(), |all, setting| all.set(setting));
    Variant::load_with(id, &overrides).unwrap_or_else(|error| panic!("{id}: {error}"))
}

fn round(game: &Game) -> Option<String> {
    game.position().split(' ').find(|field| field.starts_with("round=")).map(str::to_owned)
}

/// Knows nothing of the search: no table, no pruning, and only the public interface.
struct Minimax {
    player: usize,
    is_misere: bool,
    is_by_score: bool,
    round: Option<String>,
    moves_left: u32,
}

impl Minimax {
    /// `None` if the tree is too large, or reaches another round, whose set-up hides the scores.
    fn value(&mut self, game: &mut Game) -> Option<i32> {
        let Some(mover) = game.to_move() else { return self.of_ending(game) };
        if round(game) != self.round {
            return None;
        }
        let values = self.of_moves(game)?.into_iter().map(|(_, value)| value);
        if mover == self.player { values.max() } else { values.min() }
    }

    fn of_moves(&mut self, game: &mut Game) -> Option<Vec<(String, i32)>> {
        let names = game.legal_moves();
        let after = |name: String| {
            self.moves_left = self.moves_left.checked_sub(1)?;
            game.play(&name).unwrap();
            let value = self.value(game);
            game.undo();
            Some((name, value?))
        };
        names.into_iter().map(after).collect()
    }

    fn of_ending(&self, game: &Game) -> Option<i32> {
        let outcome = game.outcome()?;
        if !self.is_by_score {
            return Some(outcome.winner().map_or(0, |won| if won == self.player { 1 } else { -1 }));
        }
        let mut scores = game.scores();
        let margin = scores.remove(self.player) - scores.into_iter().max().unwrap_or(0);
        (outcome.reason() != EndReason::Declared).then_some(if self.is_misere {
            -margin
        } else {
            margin
        })
    }
}

fn agrees_with_minimax(id: &str, settings: &[&str], is_by_score: bool) {
    compare_endings(&variant(id, settings), settings.contains(&"end.misere=true"), is_by_score);
}

/// Compares positions from the ends of random games, as far back as minimax can see.
fn compare_endings(variant: &Variant, is_misere: bool, is_by_score: bool) {
    let (id, mut compared) = (variant.id(), 0);
    for seed in 0..6 {
        let mut game = variant.start_seeded(seed).unwrap();
        let mut random = Computer::new(Level::Random, Limits::new(), seed);
        while let Some(name) = random.choose(&game).unwrap() {
            game.play(&name).unwrap();
        }
        while game.undo() {
            let mut minimax = Minimax {
                player: game.to_move().unwrap(),
                is_misere,
                is_by_score,
                round: round(&game),
                moves_left: MINIMAX_MOVES,
            };
            let Some(expected) = minimax.of_moves(&mut game) else { break };
            compare(&game, &expected, 1 + seed as usize % 2);
            compared += 1;
        }
    }
    assert!(compared >= 6, "{id}: only {compared} positions were small enough");
}

fn compare(game: &Game, expected: &[(String, i32)], threads: usize) {
    let context = format!("{} after {:?}: {}", game.variant().id(), game.moves(), game.position());
    let limits = Limits::new().nodes(50_000_000).threads(threads);
    let (solution, analysis) = (game.solve_all(&limits).unwrap(), game.analyze(&limits).unwrap());
    for (name, value) in expected {
        let solved = solution.moves.iter().find(|solved| solved.name == *name).unwrap();
        assert_eq!(solved.value.exact(), Some(*value), "solve, move {name}, {context}");
        let ranked = analysis.moves.iter().find(|ranked| ranked.name == *name).unwrap();
        assert_eq!((ranked.value, ranked.is_exact), (*value, true), "analyze, {name}, {context}");
    }
    let best = expected.iter().map(|&(_, value)| value).max();
    assert_eq!(solution.value.exact(), best, "{context}");
    let chosen = Computer::new(Level::Hard, limits, 0).choose(game).unwrap().unwrap();
    for name in [&chosen, &solution.line[0], &analysis.line[0]] {
        assert!(expected.contains(&(name.clone(), best.unwrap())), "{name} is not best, {context}");
    }
}

const SMALL: [&str; 2] = ["board.pits=3", "board.seeds=2"];

#[test]
fn games_that_cannot_repeat() {
    for id in ["kalah", "kalah-empty-capture", "mangala", "avalanche", "sungka", "cmsc201"] {
        agrees_with_minimax(id, &SMALL, true);
    }
    agrees_with_minimax("kalah", &[], true);
    agrees_with_minimax("kalah", &["board.pits=9", "board.seeds=1"], true);
    agrees_with_minimax("kalah", &["board.pits=8", "board.seeds=1", "end.empty_row=false"], true);
}

#[test]
fn games_that_can_repeat() {
    for id in ["oware", "ayoayo", "bohnenspiel"] {
        agrees_with_minimax(id, &["board.pits=2", "board.seeds=2"], true);
    }
}

#[test]
fn misere_and_the_pie_rule() {
    agrees_with_minimax("kalah", &[SMALL[0], SMALL[1], "end.misere=true"], true);
    agrees_with_minimax("kalah", &["board.pits=2", SMALL[1], "turn.pie_rule=true"], true);
}

#[test]
fn three_players() {
    agrees_with_minimax(
        "kalah",
        &["board.pits=2", SMALL[1], "board.players=3", "capture.facing=false"],
        true,
    );
}

#[test]
fn scripts_rounds_and_other_goals() {
    let scripted = "extends = 'kalah'
        script_text = 'fn allow_move(game, move) { move.pit != 2 }'
        board = { pits = 4, seeds = 2 }";
    compare_endings(&Variant::from_toml("scripted", scripted).unwrap(), false, true);
    agrees_with_minimax("congkak", &["board.pits=2", SMALL[1], "rounds.max_rounds=1"], true);
    agrees_with_minimax("kalah", &[SMALL[0], SMALL[1], "end.goal='empty-row'"], false);
}

/// The values that girving/kalah (with the empty capture) and LifesLight/CMancala compute.
#[test]
fn published_kalah_values() {
    for (pits, seeds, usual, with_empty_capture) in
        [(2, 4, -10, -12), (3, 6, -8, -10), (4, 3, 6, 8), (4, 4, 2, 2), (6, 2, 6, 10)]
    {
        let size = [format!("board.pits={pits}"), format!("board.seeds={seeds}")];
        for (id, value, threads) in
            [("kalah", usual, 2), ("kalah-empty-capture", with_empty_capture, 1)]
        {
            let game = variant(id, &[&size[0], &size[1]]).start().unwrap();
            let solution = game.solve(&Limits::new().threads(threads).memory(1 << 20)).unwrap();
            assert_eq!(solution.value.exact(), Some(value), "{id}({pits},{seeds})");
        }
    }
}

#[test]
fn a_limit_leaves_bounds_that_hold_the_value() {
    let game = variant("kalah", &[]).start().unwrap();
    let bounds = game.solve(&Limits::new().nodes(200_000)).unwrap().value;
    assert!(bounds.exact().is_none() && (bounds.lower..=bounds.upper).contains(&8), "{bounds:?}");
}

#[test]
fn each_level_beats_the_one_below() {
    let levels = [Level::Random, Level::Easy, Level::Medium, Level::Hard];
    for id in ["kalah", "oware"] {
        for (pair, games) in levels.windows(2).zip([100, 30, 10]) {
            let mut lead = 0;
            for seed in 0..games {
                let (mut game, stronger) = (variant(id, &[]).start().unwrap(), seed as usize % 2);
                let mut players = [0, 1].map(|seat| {
                    let level = pair[usize::from(seat == stronger)];
                    Computer::new(level, Limits::new().nodes(10_000), seed)
                });
                while let Some(seat) = game.to_move() {
                    game.play(&players[seat].choose(&game).unwrap().unwrap()).unwrap();
                }
                let winner = game.outcome().unwrap().winner();
                lead += winner.map_or(0, |winner| if winner == stronger { 1 } else { -1 });
            }
            assert!(lead > games as i32 / 10, "{id}: {pair:?} differ by {lead} in {games} games");
        }
    }
}

/// Under a time limit a player keeps its table, which must not mislead it on later moves.
#[test]
fn one_player_keeps_a_proven_value_through_a_whole_game() {
    for id in ["oware", "ayoayo", "kalah"] {
        let variant = variant(id, &["board.pits=2", "board.seeds=3", "end.majority=true"]);
        for seed in 0..6 {
            let mut game = variant.start().unwrap();
            let ample = Limits::new().time(std::time::Duration::from_secs(60));
            let mut players =
                [Level::Hard, Level::Random].map(|level| Computer::new(level, ample.clone(), seed));
            while let Some(mover) = game.to_move() {
                let solution = game.solve_all(&Limits::new()).unwrap();
                let name = players[mover].choose(&game).unwrap().unwrap();
                let chosen = solution.moves.iter().find(|solved| solved.name == name).unwrap();
                assert!(
                    mover == 1 || chosen.value == solution.value,
                    "{id}: {:?} {name}",
                    game.moves()
                );
                game.play(&name).unwrap();
            }
        }
    }
}
