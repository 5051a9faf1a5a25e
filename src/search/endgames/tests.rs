//! Holds the tables against minimax, and against plain iteration over positions as text.

use std::collections::BTreeMap;

use super::{Crew, Endgames, Known};
use crate::engine::{Simple, Storage, in_smallest_storage};
use crate::game::{Game, Variant};
use crate::search::Limits;
use crate::search::budget::Budget;
use crate::search::evaluation::in_seeds;
use crate::support::cores;

/// What the tables alone say of each move, and their line.
type Verdict = (Vec<(String, Known)>, Vec<String>);

/// `sitting` stops the work again and again.
fn worked_out<S: Storage>(game: &Game, threads: usize, sitting: u64) -> Option<Verdict> {
    let (limits, engine) = (Limits::new().nodes(u64::MAX), game.variant().engine());
    let mut endgames = Endgames::<S>::new(game, &limits, f64::MAX)?;
    let fresh = || vec![Budget::new(&engine, game.state(), &limits, None); threads];
    while !endgames.are_finished() {
        let mut budgets = fresh();
        budgets.iter_mut().for_each(|budget| budget.allow_only(sitting));
        endgames.advance(&Crew::new(engine.rules.platform, &mut budgets));
    }
    let moves = endgames.moves().into_iter().map(|(chosen, known)| (game.name_of(chosen), known));
    let line = endgames.line(&Crew::new(engine.rules.platform, &mut fresh())).unwrap();
    endgames.has_root_in_reach().then(|| (moves.collect(), line))
}

fn by_tables(game: &Game) -> Option<(Known, Vec<String>)> {
    let (moves, line) = in_smallest_storage!(game.variant().engine(), game.state(), S => worked_out::<S>(game, 1, 1 << 40))?;
    Some((moves.into_iter().map(|(_, known)| known).reduce(Known::or)?, line))
}

fn oware(keys: &str) -> Variant {
    Variant::from_toml("small", &format!("extends = 'oware'\n{keys}")).unwrap()
}

#[test]
fn the_bounds_hold_the_value_whatever_the_history_and_the_line_keeps_it() {
    let games = [
        "extends = 'oware'",
        "extends = 'oware'\nend.majority = false",
        "extends = 'bohnenspiel'",
        "extends = 'togyzkumalak'",
        "extends = 'ayo'\nend.seeds_at_most = 1\ncapture.keep-four.count = 3",
        "sow.stores = 'own'\nboard.owned = 'left-half'",
        "sow = { relay = 'landing', may_stop_if = { count = 2 } }\ncapture.a = { when = 'landing', count = 3 }",
    ];
    let keys = [
        "",
        "end.repetition = 3",
        "end.misere = true",
        "end.leftovers_on.repetition = 'nobody'",
        "end.leftovers_on.repetition = 'split'",
        "end.leftovers_on.repetition = 'mover'",
        "end.leftovers_on.repetition = 'starter'",
        "turn.stuck = 'lose'",
        "rounds.refill = 'closing'",
    ];
    let compared = std::sync::Mutex::new([0; 2]);
    cores::each(
        games.into_iter().flat_map(|game| keys.map(|keys| [game, keys])),
        |[game, keys]| {
            let text = format!("{game}\nboard.pits = 2\nboard.seeds = 1\n{keys}");
            let loaded = Variant::from_toml("small", &text);
            assert!(loaded.is_ok() || !keys.is_empty(), "{text}");
            let Ok(variant) = loaded else { return };
            let mut random = fastrand::Rng::with_seed(1);
            for start in ["1,1/1,1 0,0 1", "2,0/1,2 1,2 2", "0,3/1,0 2,0 1"] {
                let mut game = variant.start_from(start).unwrap();
                while let Some(chosen) =
                    random.choice(game.legal_moves()).filter(|_| game.moves_played() < 8)
                {
                    if let Some((known, line)) = by_tables(&game)
                        && let Some(tree) = game.minimax(20_000).unwrap()
                    {
                        let bounds = in_seeds(known.least)..=in_seeds(known.most);
                        assert!(!known.is_exact() || !line.is_empty());
                        assert!(
                            bounds.contains(&tree.value),
                            "{bounds:?} {tree:?} {}",
                            game.position()
                        );
                        compared.lock().unwrap()[usize::from(known.is_exact())] += 1;
                        let mut later = game.clone();
                        for name in line.iter().take_while(|_| game.rules().rounds.is_none()) {
                            later.play(name).unwrap();
                            let sign =
                                if later.state().mover() == game.state().mover() { 1 } else { -1 };
                            let value =
                                later.minimax(20_000).unwrap().map(|tree| sign * tree.value);
                            assert_eq!(
                                value.unwrap_or(tree.value),
                                tree.value,
                                "{}",
                                game.position()
                            );
                        }
                    }
                    game.play(&chosen).unwrap();
                }
            }
        },
    );
    let [bounded, exact] = *compared.lock().unwrap();
    assert!(exact > 200 && bounded > 20, "{exact}, {bounded}");
}

/// Player 1's value of every position that can be reached, if nobody scores at a repetition: that
/// of the game cut off after so many moves that one more changes nothing.
fn by_plain_iteration(start: &Game) -> BTreeMap<String, i32> {
    let (mut moves, mut values) = (BTreeMap::new(), BTreeMap::new());
    let mut unseen = vec![start.clone()];
    while let Some(game) = unseen.pop() {
        if values.insert(game.position(), game.scores()[0] - game.scores()[1]).is_none() {
            let after = |name: String| {
                let mut next = game.variant().start_from(&game.position()).unwrap();
                next.play(&name).unwrap();
                next
            };
            let next: Vec<Game> = game.legal_moves().into_iter().map(after).collect();
            moves.insert(
                game.position(),
                (game.to_move(), next.iter().map(Game::position).collect::<Vec<_>>()),
            );
            unseen.extend(next);
        }
    }
    // The fewest seeds first, so that no capture is put off until it is too late to answer it.
    for left in 0..=start.board().iter().map(|pit| pit.seeds).sum() {
        let seeds = |text: &str| {
            text.split(' ')
                .next()
                .unwrap()
                .split([',', '/'])
                .map(|it| it.parse::<u32>().unwrap())
                .sum::<u32>()
        };
        let level: Vec<_> = moves.iter().filter(|(text, _)| seeds(text) == left).collect();
        loop {
            let mut next_values = values.clone();
            for (text, (mover, next)) in &level {
                let reached = next.iter().map(|text| values[text]);
                let best = if *mover == Some(0) { reached.max() } else { reached.min() };
                next_values.extend(best.map(|best| ((*text).clone(), best)));
            }
            if std::mem::replace(&mut values, next_values) == values {
                break;
            }
        }
    }
    values
}

#[test]
fn values_are_exact_where_a_repetition_is_worth_the_same_everywhere() {
    cores::each(
        ["end.majority = true", "end.majority = false", "sow.direction = 'either'"],
        |keys| {
            let variant =
                oware(&format!("board.pits = 3\nend.leftovers_on.repetition = 'nobody'\n{keys}"));
            let values = by_plain_iteration(&variant.start_from("2,0,1/0,2,0 2,1 1").unwrap());
            assert!(values.len() > 200);
            for (position, &value) in values.iter().step_by(values.len() / 20) {
                let game = variant.start_from(position).unwrap();
                let sign = if game.state().mover().index() == 0 { 1 } else { -1 };
                let solved = game.solve(&Limits::new()).unwrap().value.exact();
                assert_eq!(solved, Some(sign * value), "{position}");
                assert!(
                    by_tables(&game)
                        .is_none_or(|(it, _)| it.is_exact() && in_seeds(it.least) == sign * value)
                );
            }
        },
    );
}

#[test]
fn neither_threads_nor_pauses_change_a_result() {
    let game = oware("").start_from("1,0,2,0,1,0/0,1,0,0,0,1 21,21 1").unwrap();
    let whole = worked_out::<Simple>(&game, 1, 1 << 40).map(|(moves, _)| moves);
    assert!(whole.is_some());
    assert_eq!(worked_out::<Simple>(&game, 3, 700).map(|(moves, _)| moves), whole);
}

#[test]
fn an_oware_endgame_is_analysed_exactly_or_gets_bounds_and_an_estimate() {
    let position = "1,0,2,0,1,0/0,2,0,1,0,1 20,20 1";
    let split = oware("end.leftovers_on.repetition = 'split'").start_from(position).unwrap();
    let analysis = split.analyze(&Limits::new().nodes(10_000_000)).unwrap();
    assert!(analysis.moves.iter().all(|ranked| ranked.is_exact), "{analysis:?}");

    let solution =
        oware("").start_from(position).unwrap().solve(&Limits::new().nodes(3_000_000)).unwrap();
    let (bounds, estimate) = (solution.value, solution.estimate.unwrap());
    assert!(bounds.exact().is_none() && (bounds.lower..=bounds.upper).contains(&estimate));
}

#[test]
fn the_tables_serve_full_size_togyzkumalak_once_a_tuzdyk_is_claimed() {
    let position = "2,0,0,1,0,0,0,0,0/1,1,0,0,0,0,0,0,0 78,79 1 claimed=8:2";
    let game = Variant::builtin("togyzkumalak").unwrap().start_from(position).unwrap();
    let limits = Limits::new().nodes(1_500_000);
    let (solution, analysis) = (game.solve(&limits).unwrap(), game.analyze(&limits).unwrap());
    let (known, line) = by_tables(&game).unwrap();
    assert!(known.is_exact() && analysis.moves.iter().all(|ranked| ranked.is_exact));
    let value = in_seeds(known.least);
    assert_eq!((solution.value.exact(), analysis.moves[0].value), (Some(value), value));
    assert_eq!([&solution.line, &analysis.line], [&line; 2]);

    let mut end = game.clone();
    line.iter().for_each(|name| end.play(name).unwrap());
    assert!(end.outcome().is_some());
    assert_eq!(end.scores()[0] - end.scores()[1], value);
}

#[test]
fn tables_that_do_not_fit_are_done_without() {
    let game = oware("").start_from("1,0,1,0,1,0/0,1,0,0,0,1 21,22 1").unwrap();
    let has_tables = |bytes: usize| {
        let limits = Limits::new().nodes(u64::MAX).memory(bytes);
        let mut endgames = Endgames::<Simple>::new(&game, &limits, f64::MAX).unwrap();
        let mut budgets = [Budget::new(&game.variant().engine(), game.state(), &limits, None)];
        endgames.advance(&Crew::new(game.variant().platform(), &mut budgets));
        assert!(endgames.are_finished() && endgames.spare_memory(&limits) >= bytes / 4);
        !endgames.moves().is_empty()
    };
    assert_eq!([64, 620, 2000].map(|kilobytes| has_tables(kilobytes << 10)), [false, false, true]);
}

#[test]
fn tables_without_the_majority_agree_with_the_game_on_who_wins() {
    let (variant, limits) =
        (oware("board.pits = 3\nboard.seeds = 2"), Limits::new().nodes(u64::MAX).memory(1 << 20));
    let (start, mut random, mut decided) =
        (variant.start().unwrap(), fastrand::Rng::with_seed(1), 0);
    let mut endgames = Endgames::<Simple>::new(&start, &limits, 0.0).unwrap().with_a_stock();
    let mut budgets = [Budget::new(&variant.engine(), start.state(), &limits, None)];
    endgames.advance(&Crew::new(variant.platform(), &mut budgets));
    for _ in 0..40 {
        let mut game = start.clone();
        while let Some(chosen) = random.choice(game.legal_moves()) {
            let (engine, state, history) = game.compact::<Simple>();
            let evaluation = crate::search::evaluation::Evaluation::new(engine, &state);
            if let Some(known) = endgames.lookup().known(&engine, &evaluation, &state)
                && history.live() == 0
                && state.unscored(engine.rules) <= 7
            {
                let (exact, _) = by_tables(&game).unwrap();
                assert!(
                    known.least <= exact.least && exact.most <= known.most,
                    "{}",
                    game.position()
                );
                decided += u32::from(known.least > 0 || known.most < 0);
            }
            game.play(&chosen).unwrap();
        }
    }
    assert!(decided > 10, "{decided}");
}
