//! What must hold of every game, under any rules.

mod boards;
mod keys;
mod learning;
mod library;
mod matches;
mod random_rules;
mod sweep;
mod text;

use super::{Game, Variant};
use crate::engine::{MoveSoFar, Position};
use crate::render::narrate::Narrator;
use crate::render::{PAGE_WIDTH, default_names};
use crate::rules::Style;
use crate::rules::document::Node;
use crate::rules::overrides::Overrides;
use crate::support::{cores, printable};

/// Plays random moves until the game ends or `most_moves` are made, checking each position.
fn play_checked(variant: &Variant, seed: u64, most_moves: usize) -> Game {
    let (rules, names) = (variant.rules(), default_names(variant.rules()));
    let mut game = variant.start_seeded(seed).unwrap();
    let (mut compact, mut random) = (game.to_compact(), fastrand::Rng::with_seed(seed));
    for number in 0..most_moves {
        let (before, position) = (*game.state(), game.position());
        let context = format!("{} at {position}", variant.id());
        assert_eq!(
            before.total_seeds(rules),
            rules.board.total_seeds() as i32,
            "seeds of {context}"
        );
        assert_eq!(game.outcome().is_some(), before.legal.is_empty(), "moves of {context}");

        // Long games repeat themselves, so the slower checks thin out.
        let is_sampled = number < 60 || number % 20 == 0 || !before.is_open();
        if is_sampled {
            let read =
                variant.start_from(&position).unwrap_or_else(|error| panic!("{context}: {error}"));
            assert!(*read.state() == before, "{context} read back as {}", read.position());
            let is_narrow =
                game.to_string().lines().all(|line| printable::width(line) <= PAGE_WIDTH);
            assert!(is_narrow || rules.board.style == Style::Asterisks, "{game}");
        }
        let Some(chosen) = before.legal.random(&mut random) else { break };
        let name = game.name_of(chosen);
        // With a space it is not a ready name, and has to be read.
        for typed in [name.clone(), format!(" {name}")] {
            assert_eq!(game.find_move(&typed).ok(), Some(chosen), "`{typed}` in {context}");
        }
        assert_events_add_up(&mut game, &name);
        if is_sampled {
            assert_ids_match_names(&game);
            let in_order = crate::notation::moves::in_order(rules, &before).into_iter();
            assert_eq!(game.legal_moves(), in_order.map(|it| game.name_of(it)).collect::<Vec<_>>());
        }
        compact.play_action(game.action(&name).expect(&context)).unwrap();
        game.play(&name).unwrap();
        let unwatched = *game.state();
        game.undo();
        let report = game.make_reported(chosen).unwrap_or_else(|error| panic!("{error}"));
        if is_sampled {
            assert!(Narrator { rules, names: &names }.narrate(&report).contains(&name));
            learning::assert_a_learner_sees_it_all(&game, &before, &compact);
        }
        assert!(unwatched == *game.state(), "after `{name}` in {context}");
        assert_eq!(compact.outcome(), game.outcome(), "after `{name}` in {context}");
    }
    game
}

/// Following a move's events, seed by seed, must give the board that the move gives.
fn assert_events_add_up(game: &mut Game, name: &str) {
    let (variant, mut shown) = (game.variant().clone(), *game.state());
    let mut so_far = MoveSoFar { hand: shown.hand() as u16, ..MoveSoFar::idle() };
    game.play_watched(name, |event| shown.follow(variant.rules(), &mut so_far, &event)).unwrap();
    let visible = |it: &Position| (it.pits, it.sides, it.closed, it.stones, it.marked, it.round);
    assert!(visible(&shown) == visible(game.state()), "`{name}` led to {}", game.position());
    assert_eq!(u32::from(so_far.hand), game.hand());
    game.undo();
}

fn assert_ids_match_names(game: &Game) {
    let ids = game.legal_move_ids();
    assert!(ids.is_sorted_by(|one, next| one < next), "{ids:?}");
    assert!(ids.iter().all(|&id| id < game.variant().move_id_count()), "{ids:?}");
    assert_eq!(ids.len(), game.legal_moves().len());
    assert_eq!(ids.len(), game.state().legal.len());
    let last = *ids.last().unwrap();
    assert_eq!(game.move_id(&game.move_name(last).unwrap()), Some(last));
}

/// The variant as written, and under each choice of each option.
fn readings(id: &str) -> Vec<Variant> {
    let variant = Variant::load(id).unwrap();
    let choices = variant
        .options()
        .iter()
        .flat_map(|rule| rule.choices[1..].iter().map(|choice| (&rule.name, choice)));
    let chosen = choices
        .map(|(name, choice)| variant.overridden(&Overrides::new().option(name, choice)).unwrap());
    chosen.chain([variant.clone()]).collect()
}

#[test]
fn every_variant_under_every_option_keeps_the_invariants_to_the_end() {
    cores::each(Variant::builtin_ids().flat_map(readings), |variant| {
        let is_as_written = variant.options().iter().all(|rule| rule.chosen == rule.choices[0]);
        for seed in 0..1 + u64::from(is_as_written) {
            // With no limit of rounds, random players can trade the lead for a very long time.
            let is_open_ended =
                variant.rules().rounds.as_ref().is_some_and(|rounds| rounds.limit.is_none());
            let game = play_checked(&variant, seed, if is_open_ended { 3_000 } else { 100_000 });
            let has_ended = game.outcome().is_some() || (is_open_ended && game.state().round > 2);
            assert!(has_ended, "{} did not end", variant.id());
        }
    });
}

#[test]
fn house_rules_work_in_every_two_player_variant() {
    let is_for_two = |id: &&str| Variant::load(id).unwrap().players() == 2;
    cores::each(Variant::builtin_ids().filter(is_for_two), |id| {
        let plain = Variant::load(id).unwrap();
        let board = &plain.rules().board;
        // These rules give each side the same pits, and a board may have no sides to give them to.
        if !board.geometry.has_sides() || plain.rules().document.get("board.owned.0.0").is_some() {
            return;
        }
        let side = &board.seeds[..board.geometry.each];
        if board.random_start || board.seeds[side.len()..] != *side {
            return;
        }
        let richer: Vec<u32> = side.iter().map(|&seeds| seeds + u32::from(seeds > 0)).collect();
        let uneven = format!("board.seeds=[{side:?}, {richer:?}]");
        for settings in [
            &["turn.pie_rule=true", "end.misere=true", "board.random_start=true"][..],
            &[&uneven, "turn.pie_rule=true"],
        ] {
            let overrides = settings.iter().fold(Overrides::new(), |all, setting| all.set(setting));
            let variant =
                plain.overridden(&overrides).unwrap_or_else(|problems| panic!("{id}: {problems}"));
            play_checked(&variant, 1, 40);
        }
    });
}

#[test]
fn a_long_game_is_taken_back_through_the_positions_that_it_went_through() {
    let text = "extends = 'oware'\nend.majority = false\nrounds.refill = 'closing'";
    let variant = Variant::from_toml("long", text).unwrap();
    let (mut game, mut random) = (variant.start().unwrap(), fastrand::Rng::with_seed(2));
    let mut positions = vec![*game.state()];
    while let Some(chosen) = game.state().legal.random(&mut random) {
        game.make_reported(chosen).unwrap();
        positions.push(*game.state());
    }
    assert!(positions.len() > 600, "{}", positions.len());
    assert!(game.positions(0).eq(positions.iter().copied()));
    assert!(game.positions(300).eq(positions[300..].iter().copied()));
    let (moves, end) = (game.moves(), positions.pop().unwrap());
    for position in positions.iter().rev() {
        assert!(game.undo() && game.state() == position);
    }
    moves.iter().for_each(|name| game.play(name).unwrap());
    assert!(*game.state() == end);
}

#[test]
fn sowing_clockwise_only_mirrors_a_game() {
    let names_no_other_way = |id: &&str| {
        let variant = Variant::load(id).unwrap();
        let names = |key: &str| variant.rules().document.get(key).is_some();
        let is_asked = |table| {
            let keys = variant.rules().document.child(table).map(Node::settings);
            keys.iter().flatten().any(|key| key.contains("direction"))
        };
        let has_two_ways = names("sow.path.cw") || names("sow.keep_direction");
        !has_two_ways && !["move", "capture", "phase"].into_iter().any(is_asked)
    };
    cores::each(Variant::builtin_ids().filter(names_no_other_way), |id| {
        let sown = |way: &str| {
            let variant =
                Variant::load_with(id, &Overrides::new().set(&format!("sow.direction={way}")));
            variant.unwrap().start_seeded(1).unwrap()
        };
        let (mut game, mut mirrored) = (sown("counterclockwise"), sown("clockwise"));
        let mut random = fastrand::Rng::with_seed(4);
        while let Some(chosen) =
            game.state().legal.random(&mut random).filter(|_| game.moves_played() < 150)
        {
            // A word that names a direction is mirrored too.
            let word = |word: &str| mirrored.find_move(word).unwrap();
            let same = match game.name_of(chosen).as_str() {
                "ccw" => word("cw"),
                "cw" => word("ccw"),
                _ => chosen,
            };
            game.make_reported(chosen).unwrap();
            mirrored.make_reported(same).unwrap();
            assert!(game.state() == mirrored.state(), "{id} after {:?}", game.moves());
        }
    });
}

#[test]
fn a_flattened_file_gives_the_same_game() {
    cores::each(Variant::builtin_ids().flat_map(readings), |variant| {
        let flat = Variant::from_toml(variant.id(), &variant.to_toml())
            .unwrap_or_else(|error| panic!("{error}"));
        let (one, other) = (play_checked(&variant, 3, 12), play_checked(&flat, 3, 12));
        assert_eq!(
            (one.moves(), one.position()),
            (other.moves(), other.position()),
            "{}",
            variant.id()
        );
    });
}
