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
    for player in [Player::FIRST, Player::SECOND] {
        let lapse = opening(&moves, &[player]).unwrap();
        assert_eq!((lapse.mover, lapse.loss), (player, most(player)));
    }
    assert_eq!(opening(&moves, &[]).unwrap().loss, most(Player::FIRST).max(most(Player::SECOND)));
}
