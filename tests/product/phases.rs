//! Phases: when each begins and ends, and what the players are told.

use sower::Event;

use crate::mistakes::only_problem;
use crate::rules::{after, variant};

const TAKES_ALL: &str =
    "board = { pits = 3, seeds = 1 }\nturn.stuck = 'pass'\ncapture.all.when = 'landing'\n";

fn phases(text: &str, position: &str, moves: &str) -> String {
    let game = after(text, position, moves);
    [0, 1].map(|player| game.phase(player).unwrap_or("main")).join(" ")
}

#[test]
fn an_opening_lasts_its_moves_or_its_turns() {
    let moves = format!("{TAKES_ALL}phase.quiet = {{ moves = 1, capture = false }}");
    assert_eq!([phases(&moves, "", ""), phases(&moves, "", "1")], ["quiet quiet", "main main"]);
    assert_eq!(after(&moves, "", "1 1").scores(), [0, 2]);

    let turns = format!("{TAKES_ALL}phase.quiet = {{ turns = 1, capture = false }}");
    assert_eq!([phases(&turns, "", "1"), phases(&turns, "", "1 1")], ["main quiet", "main main"]);
    assert_eq!(after(&turns, "", "1 1 3").scores(), [1, 0]);
}

#[test]
fn an_extra_move_is_part_of_its_turn() {
    let text = "extends = 'kalah'\nphase.first = { turns = 1, capture = false }";
    assert_eq!([phases(text, "", "3"), phases(text, "", "3 1")], ["first first", "main first"]);
}

#[test]
fn a_condition_ends_a_phase_for_all_or_for_one() {
    let until = "[phase.small]\nuntil.captured = '1+'\ncapture.all.at_most = 1\n";
    assert_eq!(phases(&format!("{TAKES_ALL}{until}"), "", "1"), "main main");
    let each = format!("{TAKES_ALL}{until}each_player = true");
    assert_eq!(phases(&each, "", "1"), "main small");
    assert_eq!(after(&each, "", "1 1 2").scores(), [3, 1]);
}

#[test]
fn a_late_phase_begins_and_stays() {
    let text = "board = { pits = 3, seeds = 2 }\nmove.min_seeds = 2\n\
        [phase.lone]\nstarts_when.no_pit = { side = 'own', count = '2+' }\neach_player = true\nmove.min_seeds = 1";
    assert_eq!(phases(text, "2,0,0/2,2,0", "1"), "lone main");
    let game = after(text, "2,0,0/2,2,0", "1 1 2 2");
    assert_eq!((game.phase(0), game.legal_moves().join(" ")), (Some("lone"), "1 2 3".to_owned()));
}

#[test]
fn a_free_set_up_ends_with_the_reserve_and_sets_off_no_ending() {
    let text =
        "extends = 'kalah'\nboard = { seeds = 0, reserve = 2 }\nphase.set-up.move.kind = 'place'\n";
    assert_eq!(
        after(text, "", "1 2 1 3").position(),
        "2,0,0,0,0,0/0,1,1,0,0,0 0,0 1 phase=main,set-up"
    );
    let at_once = format!("{text}phase.set-up.turn.again = 'always'");
    assert_eq!(after(&at_once, "", "1 1").to_move(), Some(1));
    assert_eq!(after(&at_once, "", "1 1 2 3 1").pits(0), [0, 1, 1, 0, 0, 0]);
}

#[test]
fn a_phase_sows_the_other_way_on_the_same_numbers() {
    let text =
        "board = { pits = 3, seeds = 1 }\nphase.back = { moves = 1, sow.direction = 'clockwise' }";
    assert_eq!(after(text, "", "2 2").position(), "2,0,1/1,0,2 0,0 1");
}

#[test]
fn one_player_may_lay_out_the_whole_board() {
    let text = "board = { pits = 2, seeds = 0, reserve = [3, 0] }\nturn.pie_rule = true\n\
                phase.set-up = { move = { kind = 'place', from = 'any' }, turn.again = 'always' }";
    let game = after(text, "", "1 3 4");
    assert!(game.position().starts_with("1,0/1,1 0,0 2"), "{}", game.position());
    assert_eq!(game.legal_moves(), ["1", "2", "swap"]);
}

#[test]
fn a_pick_captures_and_marks_but_sows_nothing() {
    let text = "board = { rows = 4, pits = 2, seeds = 2 }\nmove.forbid.shut.marked = true\n\
                [phase.raid]\nturns = 1\nmove = { kind = 'pick', from = 'any' }\n\
                sow.mark = 'chosen'\ncapture.raid = { when = 'lift', at_most = 1 }";
    let game = after(text, "", "5 6");
    assert_eq!(game.position(), "2,1,2,2/1,2,2,2 1,1 1 marked=2,5");
    assert_eq!(game.legal_moves(), ["1", "3", "4"]);
}

#[test]
fn each_round_has_its_phases_again() {
    let text = "extends = 'kalah'\nrounds.refill = 'closing'\nphase.first = { turns = 1, capture = false }\n";
    let last_move = "0,0,0,0,0,1/0,0,0,0,0,1 23,23 1";
    assert_eq!(phases(text, last_move, "6"), "first first");
    assert_eq!(
        phases(&text.replace("turns = 1,", "turns = 1, in_rounds = 1,"), last_move, "6"),
        "main main"
    );
}

#[test]
fn the_players_are_told() {
    let text = format!("{TAKES_ALL}phase.quiet = {{ moves = 1, capture = false }}");
    let rules = variant(&text).explain();
    assert!(
        rules.contains("quiet: Play opens with this, for 1 move in all. There are no captures."),
        "{rules}"
    );
    let (mut game, mut began) = (after(&text, "", ""), Vec::new());
    assert!(game.to_string().ends_with("Player 1 to move (quiet)"), "{game}");
    game.play_watched("1", |event| {
        if let Event::PhaseBegan { player, name, .. } = event {
            began.push((player, name));
        }
    })
    .unwrap();
    assert_eq!(began, [(0, None), (1, None)]);
}

#[test]
fn a_mistake_in_a_phase_is_named() {
    for (keys, complaint) in [
        ("phase.a = {}", "changes nothing"),
        ("phase.main.moves = 1", "cannot name one"),
        ("phase.a = { moves = 1, turns = 1 }", "not both"),
        ("phase.a = { moves = 1, starts_when = 1 }", "an opening phase"),
        ("phase.a = { moves = 1, each_player = true }", "`until` or `starts_when`"),
        ("phase.a = { moves = 1, in_rounds = 1 }", "`[rounds]`"),
        ("phase.a.end.misere = true", "holds for the whole game"),
        ("phase.a.board.rows = 2", "unknown key `board`"),
        ("phase.a.sow.rely = 'landing'", "did you mean `relay`?"),
        ("phase.a.sow.reverse = true", "this is in the phase `a`"),
    ] {
        only_problem(keys, complaint);
    }
}

#[test]
fn outward_is_the_same_in_a_phase_of_a_clockwise_game() {
    let board = "board = { pits = 4, seeds = 1 }\n";
    let phased = "sow.direction = 'clockwise'\nphase.a = { moves = 2, sow.direction = 'outward' }";
    for keys in [phased, "sow.direction = 'outward'"] {
        let position = after(&format!("{board}{keys}"), "", "1").position();
        assert!(position.starts_with("0,1,1,1/1,1,1,2 "), "{keys}: {position}");
    }
}

#[test]
fn a_phase_that_picks_has_its_own_duty_to_capture() {
    let text = "board = { pits = 4, seeds = [1, 2, 3, 2] }\ncapture.a = { when = 'lift', count = 3 }\n\
                phase.a = { moves = 1, move.kind = 'pick', move.must_capture = true }";
    assert_eq!(after(text, "", "").legal_moves(), ["3"]);
}

#[test]
fn a_phase_may_drop_a_key_that_a_child_has_dropped() {
    let text = "extends = 'kalah'\nphase.a = { moves = 2, end.target = false, capture = false }";
    assert_eq!(phases(text, "", ""), "a a");
}

#[test]
fn a_lap_is_not_asked_about_where_there_is_none() {
    let entering = "board.reserve = 2\nphase.a.move.kind = 'enter'\n";
    for (keys, complaint) in [
        (format!("{entering}move.prefer.x.would_capture = true"), "needs `move.kind = \"sow\"`"),
        (format!("{entering}move.only.x.unless.lands_in = 3"), "needs `move.kind = \"sow\"`"),
        ("end.lose_if.origin = 0".to_owned(), "only the mover has a lap"),
        ("phase.a = { until.landing = 2, each_player = true }".to_owned(), "only the mover"),
    ] {
        let error = sower::Variant::from_toml("test", &format!("extends = 'kalah'\n{keys}"));
        let error = error.unwrap_err().to_string();
        assert!(error.contains(complaint) && error.contains("--> "), "{keys}: {error}");
    }
}

#[test]
fn a_board_is_labelled_and_drawn_by_the_phase_in_force() {
    let start = |keys: &str| after(&format!("extends = 'kalah'\n{keys}"), "", "");
    assert!(start("phase.a = { moves = 1, move.from = 'any' }").to_string().contains("12   11"));
    let arrows = |keys: &str| start(keys).to_svg().matches("<path").count();
    let either = "sow.direction = 'either'";
    assert_eq!(arrows(&format!("phase.a = {{ moves = 1, {either} }}")), arrows(either));
    assert_ne!(arrows(""), arrows(either));
}

#[test]
fn a_position_that_an_earlier_phase_left_open_is_read_as_open() {
    let text = "extends = 'kalah'\nphase.late = { starts_when.score = '1+', end.target = 1 }";
    let game = after(text, "", "3");
    assert!(game.outcome().is_none());
    assert_eq!(after(text, &game.position(), "").position(), game.position());
}
