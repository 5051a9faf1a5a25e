//! Actions, observations, compact games and batches, held against a [`Game`].

use crate::engine::{Position, Stage};
use crate::notation::position_fields;
use crate::{Batch, CompactGame, Error, Game, Overrides, Variant};

/// `game` has just come from `before`, and `compact` has made the same move.
pub fn assert_a_learner_sees_it_all(game: &Game, before: &Position, compact: &CompactGame) {
    let (variant, rules, state) = (game.variant(), game.rules(), game.state());
    let context = format!("{} at {}", variant.id(), game.position());
    assert_eq!(compact.position(), game.position(), "{}", variant.id());
    assert_eq!(compact.legal_actions(), game.legal_actions(), "{context}");
    assert_eq!(game.legal_actions().len(), state.legal.len(), "{context}");

    let field = |position: &Position, seat: usize, name: &str| {
        let (_, place) = variant.observation_fields().find(|(other, _)| *other == name)?;
        Some(variant.observation(position, seat)[place].to_vec())
    };
    assert_eq!(game.observation(0).len(), variant.observation_size(), "{context}");
    let earlier = position_fields::write(rules, before);
    for written in position_fields::write(rules, state) {
        // A starter is written only when it is out of turn, so the field can change alone.
        if !earlier.contains(&written) && !["over", "winner", "starter"].contains(&&*written.0) {
            assert_ne!(
                field(before, 0, &written.0),
                field(state, 0, &written.0),
                "{written:?}, {context}"
            );
        }
    }
    if rules.players() == 2 && rules.geometry().has_sides() && state.stage == Stage::Choosing {
        let swapped = state.swapped(rules);
        // A swap leaves these as they are.
        let is_swapped = |name: &&str| !["to-move", "seat", "starter"].contains(name);
        for name in variant.observation_fields().map(|(name, _)| name).filter(is_swapped) {
            assert_eq!(field(state, 0, name), field(&swapped, 1, name), "`{name}`, {context}");
        }
    }
}

fn at(id: &str, position: &str) -> Game {
    Variant::builtin(id).unwrap().start_from(position).unwrap()
}

fn fields(variant: &Variant) -> String {
    let fields =
        variant.observation_fields().map(|(name, place)| format!("{name}:{}", place.len()));
    fields.collect::<Vec<_>>().join(" ")
}

#[test]
fn both_seats_see_and_play_a_mirrored_position_alike() {
    let mut first = at("kalah", "1,0,3,0,0,2/9,0,0,4,5,6 7,8 1");
    let mut second = at("kalah", "9,0,0,4,5,6/1,0,3,0,0,2 8,7 2");
    let seen = [1, 0, 3, 0, 0, 2, 9, 0, 0, 4, 5, 6, 7, 8, 1, 0].map(|number| number as f32);
    assert_eq!(first.observation(0), [&seen[..], &[0.0]].concat());
    assert_eq!(second.observation(1), [&seen[..], &[1.0]].concat());
    assert_eq!([first.legal_actions(), second.legal_actions()], [[0, 2, 5]; 2]);
    first.play_action(5).unwrap();
    second.play_action(5).unwrap();
    assert_eq!(first.observation(1)[..16], second.observation(0)[..16]);
    assert_eq!((first.moves(), first.variant().action_count()), (vec!["6".to_owned()], 6));
}

#[test]
fn an_observation_has_the_fields_of_its_rules_and_no_others() {
    let variant = |id| Variant::builtin(id).unwrap();
    assert_eq!(fields(&variant("oware")), "pits:12 scores:2 to-move:2 seat:1");
    let pie = variant("kalah").with_overrides(&Overrides::new().set("turn.pie_rule=true")).unwrap();
    assert_eq!(fields(&pie), "pits:12 scores:2 to-move:2 seat:1 may-swap:1");
    assert_eq!(pie.action_count(), 7);
    let bao = variant("bao").start_seeded(0).unwrap();
    let (_, reserves) = bao.variant().observation_fields().find(|it| it.0 == "reserve").unwrap();
    assert_eq!(bao.observation(0)[reserves], [22.0; 2]);
}

#[test]
fn a_compact_game_counts_the_repetitions_before_it() {
    let mut game = at("oware", "1,0,0,0,0,0/1,0,0,0,0,0 23,23 1");
    (0..5).for_each(|_| game.play_action(game.legal_actions()[0]).unwrap());
    let mut compact = game.to_compact();
    while let Some(&action) = game.legal_actions().first() {
        game.play_action(action).unwrap();
        compact.play_action(action).unwrap();
    }
    assert_eq!(compact.outcome().unwrap().reason(), crate::EndReason::Repetition);
    assert_eq!((compact.position(), compact.rewards()), (game.position(), vec![0.0; 2]));
    assert_eq!(compact.play_action(0).unwrap_err().to_string(), "the game is over");
}

#[test]
fn a_batch_plays_as_its_games_would_alone() {
    for id in ["kalah", "oware", "raja-pasu-mandiri", "tchuka-ruma", "bao", "lib-al-aqil"] {
        let variant = Variant::builtin(id).unwrap();
        let variant = match variant.rules().rounds {
            Some(_) => {
                variant.with_overrides(&Overrides::new().set("rounds.max_rounds=2")).unwrap()
            }
            None => variant,
        };
        let (mut batch, players) = (Batch::new(&variant, 3, 1).unwrap(), variant.players());
        let alone = |batch: &Batch, index| batch.game(index).unwrap().to_game();
        let (mut games, mut finished): (Vec<_>, _) =
            ((0..3).map(|it| alone(&batch, it)).collect(), 0);
        while finished < 4 {
            let seen = games.iter().flat_map(|game| game.observation(game.to_move().unwrap()));
            assert_eq!(batch.observations(), seen.collect::<Vec<_>>(), "{id}");
            let (mask, actions) = (batch.legal_mask().to_vec(), batch.random_actions());
            let step = batch.step(&actions).unwrap();
            for (index, (game, mask)) in
                games.iter_mut().zip(mask.chunks(mask.len() / 3)).enumerate()
            {
                let legal: Vec<usize> = (0..mask.len()).filter(|&action| mask[action]).collect();
                assert_eq!(legal, game.legal_actions(), "{id}");
                game.play_action(actions[index]).unwrap();
                assert_eq!(step.done[index], game.outcome().is_some(), "{id}");
                assert_eq!(step.rewards[index * players..][..players], game.rewards(), "{id}");
                if step.done[index] {
                    assert_eq!(step.final_scores[index * players..][..players], game.scores());
                    (*game, finished) = (alone(&batch, index), finished + 1);
                    assert_eq!(game.scores(), variant.start_seeded(0).unwrap().scores());
                }
            }
        }
    }
}

#[test]
fn a_refused_step_moves_no_game() {
    let mut batch = Batch::new(&Variant::builtin("kalah").unwrap(), 2, 1).unwrap();
    batch.step(&[2, 2]).unwrap();
    let before = batch.observations();
    let mut refusal = |actions: &[usize]| batch.step(actions).unwrap_err().to_string();
    assert_eq!(
        refusal(&[0, 2]),
        "in game 1 of the batch, action 2 is not legal; choose 0, 1, 3, 4 or 5"
    );
    assert_eq!(refusal(&[0]), "the batch has 2 games, but was given 1 action");
    assert_eq!(batch.observations(), before);
}

#[test]
fn a_failed_script_leaves_its_game_as_it_was() {
    let text = "extends = 'kalah'\nscript_text = 'fn after_move(game, move) { if move.pit == 2 { throw 1; } }'";
    let mut batch = Batch::new(&Variant::from_toml("faulty", text).unwrap(), 2, 1).unwrap();
    let start = batch.game(1).unwrap().position();
    let Err(Error::Script(problem)) = batch.step(&[0, 1]) else { panic!("the script must fail") };
    assert!(problem.to_string().contains("in game 1 of the batch"), "{problem}");
    assert_eq!(batch.game(1).unwrap().position(), start);
}

#[test]
fn a_lost_solitaire_is_a_loss_and_a_draw_is_not() {
    let rewards = |id, position| at(id, position).rewards();
    assert_eq!(rewards("kalah", "0,0,0,0,0,0/0,0,0,0,0,0 24,24 1"), [0.0, 0.0]);
    assert_eq!(rewards("kalah", "0,0,0,0,0,0/0,0,0,0,0,0 23,25 1"), [-1.0, 1.0]);
    assert_eq!(rewards("tchuka-ruma", "1,0,0,0 7 1 over=declared winner=none"), [-1.0]);
}
