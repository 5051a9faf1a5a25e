use super::*;
use crate::game::Variant;
use crate::render::default_names;

fn reviewed(game: &Game, depth: u32) -> Vec<ReviewedMove> {
    let (names, mut moves) = (default_names(game.rules()), Vec::new());
    examine(game, &names, &Limits::new().depth(depth), |it| moves.push(it)).unwrap();
    moves
}

/// The first legal move, again and again.
fn careless(id: &str, moves: usize) -> Game {
    let mut game = Variant::builtin(id).unwrap().start_seeded(1).unwrap();
    for _ in 0..moves {
        game.legal_moves().iter().take(1).for_each(|name| game.play(name).unwrap());
    }
    game
}

#[test]
fn a_proven_line_that_ends_the_game_ends_it_at_its_value() {
    let kalah = Variant::builtin("kalah").unwrap();
    let start = kalah.start_from("1,0,0,0,1,0/0,0,0,0,8,1 18,19 1").unwrap();
    let names = ["Ada".to_owned(), "Bisi".to_owned()];
    let move_5 = ReviewedMove::of(&start, "5", &names, &Limits::new().depth(30)).unwrap();
    let lapse = move_5.lapse.as_ref().unwrap();
    assert_eq!(lapse.remark(), "Loses 4; 1 was better.");
    for (line, ranked) in [(&lapse.played, &move_5.played), (&lapse.better, &move_5.moves[0])] {
        let mut end = start.clone();
        line.moves.iter().for_each(|name| end.play(name).unwrap());
        while let Some(best) = end.analyze(&Limits::new().depth(30)).unwrap().moves.first() {
            end.play(&best.name).unwrap();
        }
        assert_eq!(line.moves[0], ranked.name);
        assert_eq!(end.scores()[0] - end.scores()[1], ranked.value, "{line}");
    }
}

#[test]
fn every_move_has_a_value_and_every_line_can_be_played() {
    for id in ["oware", "bao", "pic", "sat-gol", "pallanguzhi"] {
        let game = careless(id, 10);
        let moves = reviewed(&game, 2);
        assert!(moves.iter().map(|it| &it.played.name).eq(&game.moves()), "{id}");
        for lapse in moves.iter().flat_map(|it| &it.lapse) {
            assert_eq!(lapse.played.moves[0], game.moves()[lapse.index]);
            for (_, line) in lapse.lines() {
                let mut end = game.rewound(lapse.index);
                line.moves.iter().for_each(|name| end.play(name).unwrap());
            }
        }
    }
}

#[test]
fn the_review_opens_on_the_persons_own_worst_move() {
    let moves = reviewed(&careless("kalah", 20), 4);
    let most = |player: Player| {
        let lapses = moves.iter().flat_map(|it| &it.lapse);
        lapses.filter(|it| it.mover == player).map(|it| it.loss).max().unwrap()
    };
    let first = |persons: &[Player]| {
        moves[opening(&losses(&moves), persons).unwrap()].lapse.as_ref().unwrap()
    };
    for player in [Player::FIRST, Player::SECOND] {
        let lapse = first(&[player]);
        assert_eq!((lapse.mover, lapse.loss), (player, most(player)));
    }
    assert_eq!(first(&[]).loss, most(Player::FIRST).max(most(Player::SECOND)));
}

#[test]
fn a_small_oware_ending_gets_exact_values_from_the_tables() {
    let oware = Variant::builtin("oware").unwrap();
    let mut game = oware.start_from("1,0,0,1,0,0/1,0,1,0,0,1 21,22 1").unwrap();
    let (names, limits) = (default_names(game.rules()), Limits::new().nodes(300_000));
    // A search under a depth uses no tables.
    let searched = game.analyze(&limits.clone().depth(200)).unwrap();
    assert!(searched.moves.iter().any(|ranked| !ranked.is_exact), "{searched:?}");

    game.solve(&Limits::new()).unwrap().line.iter().for_each(|name| game.play(name).unwrap());
    let mut values = Vec::new();
    examine(&game, &names, &limits, |reviewed| {
        // A worse move may lead round in a circle, where the tables give only bounds.
        let exact = if reviewed.index == 0 { &reviewed.moves[..] } else { &reviewed.moves[..1] };
        assert!(exact.iter().all(|it| it.is_exact) && reviewed.played.is_exact, "{reviewed:?}");
        values.push(reviewed.played.value * if reviewed.mover == Player::FIRST { 1 } else { -1 });
    })
    .unwrap();
    assert!(game.outcome().is_some());
    assert_eq!(values, vec![game.scores()[0] - game.scores()[1]; game.moves_played()]);
}
