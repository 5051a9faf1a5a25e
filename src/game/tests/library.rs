//! What a front end or a learner needs of the public API.

use crate::{Computer, Error, Event, Game, Limits, Overrides, Place, Variant};

fn start(id: &str) -> Game {
    Variant::builtin(id).unwrap().start_seeded(0).unwrap()
}

fn from_position(id: &str, position: &str) -> Game {
    Variant::builtin(id).unwrap().start_from(position).unwrap()
}

#[test]
fn games_and_errors_can_be_shared_between_threads() {
    fn is_shareable<T: Clone + Send + Sync + 'static>() {}
    const _: [fn(); 7] = [
        is_shareable::<crate::CompactGame>,
        is_shareable::<Variant>,
        is_shareable::<Game>,
        is_shareable::<Event>,
        is_shareable::<Error>,
        is_shareable::<Computer>,
        is_shareable::<Limits>,
    ];
    let game = start("bao");
    let elsewhere = std::thread::scope(|scope| scope.spawn(|| game.perft(2)).join().unwrap());
    assert_eq!(elsewhere.unwrap(), game.perft(2).unwrap());
}

#[test]
fn the_board_lies_as_it_is_drawn() {
    let labels = |variant: &Variant| {
        let mut rows = vec![vec![String::new(); variant.columns()]; variant.rows()];
        for pit in variant.start().unwrap().board() {
            rows[pit.row][pit.column] = pit.label;
        }
        rows.iter().map(|row| row.concat()).collect::<Vec<_>>()
    };
    let oware = Variant::builtin("oware").unwrap();
    let mirrored = oware.with_overrides(&Overrides::new().set("sow.direction=cw")).unwrap();
    assert_eq!(labels(&oware), ["fedcba", "ABCDEF"]);
    assert_eq!(labels(&mirrored), ["abcdef", "FEDCBA"]);
}

#[test]
fn the_board_shows_what_is_not_a_count() {
    let game = from_position("weg", "1,4,4,4,4,4/7,4,4,4,4,4 0,0 1 round=2 owned=7:1 claimed=2:2");
    let board = game.board();
    assert_eq!((board[6].side, board[6].owner, board[6].seeds), (1, Some(0), 7));
    assert_eq!((board[0].claimant, board[1].claimant, game.round()), (None, Some(1), 2));

    let closed = from_position("congkak", "0,7,7,7,7,7,7/7,7,7,7,7,7,7 0,7 1 closed=1").board();
    assert!(closed[0].is_closed && !closed[1].is_closed);
    assert_eq!(start("o-an-quan").board().iter().filter(|pit| pit.has_stone).count(), 2);
    assert_eq!(start("bao").board().iter().filter(|pit| pit.is_marked).count(), 2);
    assert_eq!(start("bao").reserves(), [22, 22]);
}

#[test]
fn an_open_question_shows_its_hand_and_its_answers() {
    let text = "extends = 'kalah'\nmove.answers = ['go']\nscript_text = '''
        fn before_move(game, move) { game.lift(move.pit); game.ask([2, \"go\"]) }
        fn after_answer(game, move) { game.sow_from(move.pit, \"ccw\") }'''";
    let mut game = Variant::from_toml("asking", text).unwrap().start().unwrap();
    game.play_id(0).unwrap();
    assert_eq!((game.hand(), game.legal_move_ids()), (4, vec![1, 25]));
    assert_eq!(game.variant().move_id_count(), 26);
}

#[test]
fn a_pit_that_goes_either_way_has_two_moves() {
    let overrides = Overrides::new().set("sow.direction=either").set("turn.pie_rule=true");
    let mut game = Variant::load_with("oware", &overrides).unwrap().start().unwrap();
    assert_eq!(game.legal_moves_at(2), ["Cccw", "Ccw"]);
    assert!(game.legal_moves_at(6).is_empty() && game.legal_moves_at(258).is_empty());
    assert_eq!(["Cccw", "Ccw", "c"].map(|name| game.move_id(name)), [Some(2), Some(14), None]);

    game.play_id(14).unwrap();
    assert_eq!(game.moves(), ["Ccw"]);
    assert_eq!(game.move_name(24).as_deref(), Some("swap"));
    for illegal in [2, 25, usize::MAX] {
        assert!(matches!(game.play_id(illegal), Err(Error::Move(_))));
    }
    assert_eq!(game.moves().len(), 1);
}

#[test]
fn a_preview_tells_what_the_move_then_does() {
    let mut game = start("kalah");
    let preview = game.preview("3").unwrap();
    assert!(preview.contains(&Event::Dropped { place: Place::Score(0) }));
    assert!(game.moves().is_empty());

    let mut played = Vec::new();
    game.play_watched("3", |event| played.push(event)).unwrap();
    assert_eq!(preview, played);
}

#[test]
fn a_game_can_be_rebuilt_from_its_rules_start_and_moves() {
    let variant = Variant::load_with("dakon", &Overrides::new().set("board.random_start=true"));
    let mut game = variant.unwrap().start().unwrap();
    for _ in 0..3 {
        game.play_id(game.legal_move_ids()[0]).unwrap();
    }
    let rules = Variant::from_toml("saved", &game.variant().to_toml()).unwrap();
    let mut again = rules.start_from(&game.start_position()).unwrap();
    game.moves().iter().for_each(|name| again.play(name).unwrap());
    assert_eq!(again.position(), game.position());
}

#[test]
fn later_overrides_add_to_earlier_ones_and_win() {
    let first = Overrides::new().option("grand-slam", "illegal").set("board.seeds=3");
    let variant = Variant::load_with("oware", &first).unwrap();
    let second = Overrides::new().option("grand-slam", "no-capture").set("board.pits=4");
    let both = variant.with_overrides(&second).unwrap();
    let at_once = Overrides::new().set("board.seeds=3").set("board.pits=4");
    assert_eq!(both.options()[0].chosen, "no-capture");
    assert_eq!(both.to_toml(), Variant::load_with("oware", &at_once).unwrap().to_toml());
}

#[test]
fn a_built_in_is_never_a_file() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/rules/oware.toml");
    assert_eq!(Variant::from_file(path).unwrap().capture_names(), ["two-or-three"]);
    assert!(Variant::builtin(path).is_err());
    assert_eq!(Variant::builtin("Awale").unwrap().id(), "oware");
}

#[test]
fn a_description_is_not_inherited() {
    let variant =
        |keys: &str| Variant::from_toml("mine", &format!("extends = 'kalah'\n{keys}")).unwrap();
    assert_eq!(variant("about.description = 'Ours.'").description(), Some("Ours."));
    assert_eq!(variant("").description(), None);
}
