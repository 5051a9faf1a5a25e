//! Leftovers, and the ways to start, refill and tally rounds.

use sower::{EndReason, Game, Limits, Variant};

/// Three pits a side of four seeds, and no captures. A round ends when a row is empty.
const PLAIN: &str = "board.pits = 3\nboard.seeds = 4\nend.empty_row = true\n";

fn variant(text: &str) -> Variant {
    Variant::from_toml("test", text).unwrap_or_else(|error| panic!("{error}"))
}

fn after(text: &str, position: &str, moves: &str) -> Game {
    let variant = variant(text);
    let mut game =
        if position.is_empty() { variant.start() } else { variant.start_from(position) }.unwrap();
    for name in moves.split_whitespace() {
        game.play(name).unwrap();
    }
    assert_eq!(variant.start_from(&game.position()).unwrap().position(), game.position());
    game
}

fn rounds(keys: &str) -> String {
    format!("{PLAIN}rounds = {{ {keys} }}\n")
}

/// What follows a first round that ends with these scores.
fn next_round(keys: &str, scores: &str) -> Game {
    after(&rounds(keys), &format!("0,0,0/0,0,0 {scores}"), "")
}

fn result(game: &Game) -> Option<(Option<usize>, EndReason)> {
    game.outcome().map(|outcome| (outcome.winner(), outcome.reason()))
}

#[test]
fn each_refill_lays_out_the_scores_as_it_says() {
    let placed = "refill = 'closing', remainder = 'board'";
    let matching = |how: &str| format!("{placed}, winner_matches = '{how}'");
    for (keys, scores, board, fields) in [
        ("refill = 'closing'", "6,18", "4,0,0/4,4,4 2,6", " closed=2,3"),
        ("refill = 'open'", "6,18", "4,0,0/4,4,4 2,6", ""),
        ("refill = 'closing', fill_from = 'ends'", "9,15", "4,0,4/4,4,4 1,3", " closed=2"),
        ("refill = 'even'", "8,16", "2,2,2/4,4,4 2,4", ""),
        ("refill = 'even', remainder = 'board'", "8,16", "3,3,2/4,4,4 0,4", ""),
        ("refill = 'even', remainder = 'board'", "2,22", "1,1,0/4,4,4 0,10", " closed=3"),
        (placed, "6,18", "4,2,0/4,4,4 0,6", " closed=3"),
        (&matching("pits"), "6,18", "4,2,0/4,4,0 0,10", " closed=3,6"),
        (&matching("seeds"), "6,18", "4,2,0/4,2,0 0,12", " closed=3,6"),
        (&matching("facing"), "6,18", "4,2,0/0,2,4 0,12", " closed=3,4"),
        (&matching("remainder"), "15,9", "1,4,4/4,4,1 6,0", ""),
        ("refill = 'territory', fill_from = 'last'", "16,8", "4,4,4/4,4,4 0,0", " owned=6:1"),
    ] {
        let expected = format!("{board} 2 round=2{fields}");
        assert_eq!(next_round(keys, scores).position(), expected, "{keys}");
    }
}

#[test]
fn a_fresh_round_shares_the_pits_that_the_first_did() {
    let text = "board = { shape = 'ring', pits = 3, seeds = 1 }\nend.max_moves = 1\n\
                rounds = { refill = 'fresh', max_rounds = 3 }\n";
    let giving = "script_text = 'fn after_move(game, move) { game.give_pit(1, game.mover) }'";
    for more in ["", giving] {
        let game = after(&(text.to_owned() + more), "", "2");
        assert_eq!((game.round(), game.legal_moves().len()), (2, 3), "{}", game.position());
        assert!(!game.position().contains("owned"), "{}", game.position());
    }
}

#[test]
fn a_player_who_has_dropped_out_cannot_win() {
    let text = "board = { players = 3, pits = 3, seeds = 1 }\nend.leftovers = 'owner'\n\
                rounds = { refill = 'closing', drop_out = true, max_rounds = 2 }\nturn.stuck = 'lose'";
    let game = after(text, "0,0,1/0,0,0/0,0,0 1,1,6 2 round=2 out=3 closed=7,8,9", "");
    assert_eq!(result(&game), Some((Some(0), EndReason::Stuck)));
}

#[test]
fn a_remainder_is_marked_for_one_round_if_it_has_a_listed_count() {
    let keys = "refill = 'closing', remainder = 'board', mark_remainder = [1, 2], \
                winner_matches = 'remainder'";
    assert_eq!(next_round(keys, "10,14").position(), "4,4,2/2,4,4 0,4 2 round=2 marked=3,4");
    assert_eq!(next_round(keys, "11,13").position(), "4,4,3/3,4,4 0,2 2 round=2");
    let later = after(&rounds(keys), "0,0,0/0,0,0 12,12 1 round=2 marked=3,4", "");
    assert_eq!(later.position(), "4,4,4/4,4,4 0,0 1 round=3");
}

#[test]
fn a_condition_sees_the_marked_remainder() {
    let keys =
        rounds("refill = 'closing', starter = 'loser', remainder = 'board', mark_remainder = 2");
    let text = format!("{keys}move.forbid.short = {{ marked = true }}\ntext.marked = 'short'");
    assert_eq!(after(&text, "0,0,0/0,0,0 10,14", "").legal_moves(), ["1", "2"]);
    assert_eq!(after(&text, "0,0,0/0,0,0 11,13", "").legal_moves(), ["1", "2", "3"]);
}

#[test]
fn each_round_has_its_opening_phase() {
    let phase = "phase.opening = { turns = 1, move.only.first = { pits = 1 } }";
    for (keys, picks) in
        [("refill = 'fresh', play_to = 2", ""), ("refill = 'open', fill_from = 'chosen'", "2")]
    {
        let game = after(&(rounds(keys) + phase), "0,0,0/0,0,0 8,16 1 phase=main", picks);
        assert_eq!((game.phase(1), game.legal_moves()), (Some("opening"), vec!["1".to_owned()]));
    }
}

#[test]
fn a_match_ends_when_a_player_has_no_pit_to_play() {
    let (keys, lost) =
        ("refill = 'closing', remainder = 'board'", (Some(1), EndReason::TooFewPits));
    assert_eq!(result(&next_round(keys, "1,23")), None);
    assert_eq!(result(&next_round(keys, "0,24")), Some(lost));
    assert_eq!(result(&next_round("refill = 'even'", "2,22")), Some(lost));
    let no_lone_seeds = format!("{}move.min_seeds = 2", rounds("refill = 'even'"));
    assert_eq!(result(&after(&no_lone_seeds, "0,0,0/0,0,0 5,19", "")), Some(lost));
}

#[test]
fn the_starter_follows_from_the_round_before() {
    // Player 2 started round 2, and ends it by sowing their last seed across.
    for (starter, won_by_1, won_by_2, drawn) in [
        ("in-turn", 0, 0, 0),
        ("winner", 0, 1, 0),
        ("loser", 1, 0, 0),
        ("last-mover", 1, 1, 1),
        ("first-player", 0, 0, 0),
    ] {
        let text = rounds(&format!("refill = 'closing', starter = '{starter}'"));
        let starts = |scores: &str| {
            after(&text, &format!("1,0,0/0,0,1 {scores} 2 round=2"), "3").to_move().unwrap()
        };
        assert_eq!(["14,8", "6,16", "10,12"].map(starts), [won_by_1, won_by_2, drawn], "{starter}");
    }
    let again = next_round("refill = 'closing', starter = 'first-player'", "12,12");
    assert_eq!(again.position(), "4,4,4/4,4,4 0,0 1 round=2 starter=1");
    // After a draw the turn passes from whoever did start, whatever the round's number.
    let text = rounds("refill = 'closing', starter = 'winner'");
    assert_eq!(after(&text, "0,0,0/0,0,0 12,12 1 round=2 starter=1", "").to_move(), Some(1));
}

#[test]
fn the_loser_picks_the_pits_to_close() {
    let mut game = next_round("refill = 'closing', fill_from = 'chosen'", "5,19");
    assert_eq!(game.position(), "0,0,0/0,0,0 5,19 1 round=2 picking=yes");
    assert!(game.to_string().ends_with("Round 2. Player 1 to pick a pit to leave empty"));
    game.play("1").unwrap();
    assert_eq!(game.legal_moves(), ["2", "3"]);
    assert!(game.play("4").unwrap_err().to_string().contains("cannot be picked"));
    game.play("3").unwrap();
    assert_eq!(game.position(), "0,4,0/4,4,4 1,7 2 round=2 closed=1,3");
    assert!(game.undo() && game.legal_moves() == ["2", "3"]);

    let matched = rounds("refill = 'open', fill_from = 'chosen', winner_matches = 'facing'");
    let game = after(&matched, "0,0,0/0,0,0 8,16", "1");
    assert_eq!(game.position(), "0,4,4/4,4,0 0,8 2 round=2");
    assert_eq!(next_round("refill = 'closing', fill_from = 'chosen'", "12,12").to_move(), Some(1));
}

#[test]
fn the_winner_picks_the_pits_to_take() {
    let text = rounds("refill = 'territory', fill_from = 'chosen'");
    let start = "0,0,0/0,0,0 20,4 1 owned=1:2";
    assert_eq!(after(&text, start, "").legal_moves(), ["4", "5", "6"]);
    assert_eq!(after(&text, start, "6").legal_moves(), ["4", "5"]);
    assert_eq!(after(&text, start, "6 4").position(), "4,4,4/4,4,4 0,0 2 round=2 owned=4:1,6:1");
}

#[test]
fn a_pick_is_solved_like_any_other_move() {
    let text = "extends = 'kalah'\nboard = { pits = 3, seeds = 2 }\n\
                rounds = { refill = 'closing', fill_from = 'chosen' }";
    for scores in ["3,9", "5,7", "8,4"] {
        let game = after(text, &format!("0,0,0/0,0,0 {scores}"), "");
        let picker = game.to_move();
        let solution = game.solve_all(&Limits::new()).unwrap();
        assert_eq!(solution.moves.len(), 3);
        for solved in &solution.moves {
            let mut next = game.clone();
            next.play(&solved.name).unwrap();
            let value = next.solve(&Limits::new()).unwrap().value.exact().unwrap();
            let to_picker = if next.to_move() == picker { value } else { -value };
            assert_eq!(solved.value.exact(), Some(to_picker), "{scores}: {}", solved.name);
        }
    }
}

#[test]
fn players_fill_the_pits_that_they_own_on_any_side() {
    let text = "board = { pits = 4, seeds = 2, owned = 'left-half' }\nrounds.refill = 'closing'";
    let game = after(text, "0,0,0,0/0,0,0,0 6,10", "");
    assert_eq!(game.position(), "2,2,2,2/2,2,2,0 0,2 2 round=2 closed=8");
}

#[test]
fn a_player_drops_out_while_two_others_remain() {
    let three = "board = { players = 3, pits = 2, seeds = 2 }\nend.empty_row = true\n";
    let ends = after(&format!("{three}rounds.refill = 'open'"), "0,0/0,0/0,0 7,1,4", "");
    assert_eq!(result(&ends), Some((Some(0), EndReason::TooFewPits)));

    let text = format!("{three}rounds = {{ refill = 'open', drop_out = true }}");
    let game = after(&text, "0,0/0,0/0,0 7,1,4", "");
    assert_eq!(game.position(), "2,2/0,0/2,2 3,1,0 3 round=2 closed=3,4 starter=3 out=2");
    let game = after(&text, &game.position(), "1 1");
    assert_eq!(game.position(), "0,3/0,0/1,4 3,1,0 3 round=2 closed=3,4 starter=3 out=2");
    let last = after(&text, "0,0/0,0/0,0 1,1,10 1 round=2 closed=3,4 out=2", "");
    assert_eq!(result(&last), Some((Some(2), EndReason::TooFewPits)));
}

#[test]
fn a_majority_or_a_target_ends_a_round() {
    let text = format!("{}end.majority = true", rounds("refill = 'closing'"));
    let game = after(&text, "1,0,2/0,4,0 13,4", "");
    assert_eq!(game.position(), "4,4,4/4,4,0 4,0 2 round=2 closed=6");
    let text = format!("{}end.target = 6", rounds("refill = 'closing'"));
    assert_eq!(result(&after(&text, "0,0,0/0,0,0 17,7", "")), None);
    assert_eq!(result(&after(&text, "0,0,0/0,0,0 18,6", "")), Some((Some(0), EndReason::Target)));
}

#[test]
fn each_tally_adds_up_what_it_says() {
    for (tally, won, drawn) in [
        ("wins", [3, 1], [2, 1]),
        ("wins-in-a-row", [3, 0], [0, 0]),
        ("margins", [8, 1], [2, 1]),
        ("seeds", [17, 10], [14, 13]),
    ] {
        let text = rounds(&format!("refill = 'fresh', tally = '{tally}', play_to = 50"));
        for (scores, [first, second]) in [("15,9", won), ("12,12", drawn)] {
            let game = after(&text, &format!("0,0,0/0,0,0 {scores} 1 tally=2,1"), "");
            assert!(game.position().starts_with("4,4,4/4,4,4 0,0 2 round=2"));
            assert_eq!(game.tally(), Some(vec![first, second]));
        }
    }
}

#[test]
fn the_tally_decides_the_match_whoever_wins_its_last_round() {
    let text = rounds("refill = 'fresh', tally = 'seeds', play_to = 30, max_rounds = 4");
    let end = |fields: &str| after(&text, &format!("0,0,0/0,0,0 10,14 1 {fields}"), "");
    assert_eq!(result(&end("tally=20,4")), Some((Some(0), EndReason::Tally)));
    assert_eq!(result(&end("tally=20,16")), None);
    assert_eq!(result(&end("tally=9,4 round=4")), Some((Some(0), EndReason::LastRound)));
    assert_eq!(result(&end("tally=8,4 round=4")), Some((None, EndReason::LastRound)));
    let status = "Round 2 of 4, tally 19-18, playing to 30. Player 2 to move";
    assert!(end("tally=9,4").to_string().ends_with(status));
    let value = end("tally=20,4").solve(&Limits::new()).unwrap().value;
    assert_eq!((value.exact(), value.is_outright), (Some(1), true));
}

#[test]
fn any_goal_can_be_tallied_and_solved() {
    let base = "board = { pits = 2, seeds = 1 }\nrounds = { refill = 'fresh', play_to = 2 }\n";
    // Player 1 must sow their last seed across.
    for (keys, winner) in [
        ("end.goal = 'empty-row'", 0),
        ("end = { goal = 'outlast', empty_row = true }", 1),
        ("end = { goal = 'empty-row', misere = true }", 1),
    ] {
        let (text, position) = (format!("{base}{keys}"), "0,1/1,0 0,2 1");
        let value = after(&text, position, "").solve(&Limits::new()).unwrap().value;
        assert_eq!((value.exact(), value.is_outright), (Some(1 - 2 * winner as i32), true));
        let game = after(&text, position, "2");
        assert_eq!((game.round(), game.tally().unwrap()[winner]), (2, 1), "{keys}");
        let game = after(&text, &format!("{position} tally=1,1"), "2");
        assert_eq!(result(&game), Some((Some(winner), EndReason::Tally)), "{keys}");
    }
    let stuck = after(&format!("{base}end.goal = 'outlast'"), "0,0/1,0 3,0 1", "");
    assert_eq!(stuck.position(), "1,1/1,1 0,0 2 round=2 tally=0,1");
}

#[test]
fn an_outright_win_counts_as_every_seed() {
    let text = "board = { pits = 2, seeds = 3 }\nturn.stuck = 'lose'\n\
                rounds = { refill = 'fresh', tally = 'margins', play_to = 50 }";
    assert_eq!(after(text, "0,0/1,0 11,0 1", "").tally(), Some(vec![0, 12]));
}

#[test]
fn a_fresh_round_is_a_new_game() {
    for id in ["bao", "o-an-quan", "togyzkumalak", "hus"] {
        let start = Variant::builtin(id).unwrap().start().unwrap();
        let fresh = "rounds = { refill = 'fresh', starter = 'first-player', max_rounds = 2 }";
        let text = format!("extends = '{id}'\n{fresh}");
        let mut game = variant(&text).start().unwrap();
        while game.round() == 1 {
            game.play(&game.legal_moves()[0]).unwrap();
        }
        let is_of_the_match =
            |field: &&str| ["round=", "starter=", "tally="].iter().any(|it| field.starts_with(it));
        let position = game.position();
        let rest: Vec<&str> = position.split(' ').filter(|it| !is_of_the_match(it)).collect();
        assert_eq!(rest.join(" "), start.position(), "{id}");
    }
}

#[test]
fn a_random_start_is_dealt_again() {
    let text = format!("{}board.random_start = true", rounds("refill = 'fresh', play_to = 9"));
    let deal = |first: u32| after(&text, &format!("0,0,0/0,0,0 {first},{}", 24 - first), "");
    let rows: std::collections::HashSet<_> = (0..24).map(|first| deal(first).pits(0)).collect();
    assert!(rows.len() > 5 && rows.iter().all(|row| row.iter().sum::<u32>() == 12), "{rows:?}");
    assert_eq!(deal(3).position(), deal(3).position());
}

#[test]
fn the_pie_rule_swaps_the_tally() {
    let text = format!("{}turn.pie_rule = true", rounds("refill = 'fresh', play_to = 3"));
    let game = after(&text, "4,4,4/4,4,4 0,0 2 round=2 may-swap=yes tally=1,0", "swap");
    assert_eq!(game.tally(), Some(vec![0, 1]));
}

#[test]
fn leftovers_may_be_split_or_go_to_the_enemy() {
    let scores = |leftovers: &str, position: &str| {
        after(&format!("{PLAIN}end.leftovers = '{leftovers}'"), position, "3").scores()
    };
    assert_eq!(scores("split", "0,0,1/2,0,3 5,1"), [8, 4]);
    assert_eq!(scores("split", "0,0,1/2,0,2 1,5"), [4, 7]);
    assert_eq!(scores("split", "0,0,1/2,0,2 3,3"), [5, 6]);
    assert_eq!(scores("enemy", "0,0,1/2,0,2 3,3"), [3, 8]);
    let few = "board = { pits = 3, seeds = 4 }\nend = { seeds_at_most = 5, leftovers = 'enemy' }";
    assert_eq!(after(few, "1,0,1/2,0,0", "1").scores(), [0, 4]);
}

#[test]
fn leftovers_may_differ_by_the_ending() {
    let text = "board = { pits = 1, seeds = 1 }\nturn.stuck = 'pass'\nend.leftovers = 'nobody'\n";
    let with = |keys: &str| format!("{text}{keys}");
    // Player 2's reply brings the first position round again.
    let repeated = |keys: &str| after(&with(keys), "1/0", "1 1").scores();
    assert_eq!(repeated("end.leftovers_on.all_stuck = 'mover'"), [0, 0]);
    assert_eq!(repeated("end.leftovers_on.repetition = 'mover'"), [0, 1]);
    assert_eq!(repeated("end.leftovers_on.repetition = 'enemy'"), [1, 0]);
    let game = after(&with("end.leftovers_on.repetition = 'mover'"), "1/0", "");
    assert_eq!(game.solve(&Limits::new()).unwrap().value.exact(), Some(-1));
    let limited = with("end.max_moves = 1\nend.leftovers_on.move_limit = 'mover'");
    assert_eq!(after(&limited, "1/0", "1").scores(), [1, 0]);

    let both = format!(
        "{PLAIN}end.target = 9\nend.leftovers_on = {{ empty_row = 'mover', target = 'owner' }}"
    );
    assert_eq!(after(&both, "0,0,1/2,0,0", "3").scores(), [3, 0]);
    assert_eq!(after(&both, "0,0,1/2,0,0 9,0", "").scores(), [10, 2]);
    let english = variant(&both).explain().split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(
        english.contains("all empty. The seeds that are left go to the player who moved last.")
    );
    assert!(
        english.contains("no legal move. Each player scores the seeds left in their own pits.")
    );
}

#[test]
fn keys_that_would_do_nothing_are_refused() {
    for (keys, more, complaint) in [
        ("refill = 'fresh'", "", "an end to the match"),
        ("refill = 'closing', tally = 'wins'", "", "`rounds.tally` needs `rounds.refill"),
        ("refill = 'closing', play_to = 3", "", "`rounds.play_to` needs `rounds.refill"),
        ("refill = 'fresh', play_to = 3, min_pits = 2", "", "`rounds.min_pits` needs"),
        (
            "refill = 'fresh', play_to = 3, tally = 'seeds'",
            "end.goal = 'outlast'",
            "to count seeds",
        ),
        ("refill = 'fresh', play_to = 3, tally = 'seeds'", "end.misere = true", "under misère"),
        ("refill = 'closing', mark_remainder = 1", "", "needs `rounds.remainder"),
        ("refill = 'closing', winner_matches = 'remainder'", "", "needs `rounds.remainder"),
        ("refill = 'even', fill_from = 'last'", "", "in even rounds"),
        ("refill = 'closing', drop_out = true", "", "three or more players"),
        ("refill = 'open', winner_matches = 'pits'", "board.players = 3", "two players"),
        ("refill = 'open', winner_matches = 'facing'", "board.rows = 4", "to face a pit"),
        ("refill = 'open'", "phase.a = { moves = 9, end.leftovers = 'nobody' }", "every seed"),
        ("refill = 'open'", "board.shape = 'ring'", "one owner for each pit"),
        ("refill = 'open'", "board.owned = [[1, 2, 3, 4], [1, 2, 3]]", "one owner for each pit"),
        ("refill = 'open'", "end.leftovers_on.all_stuck = 'mover'", "needs `turn.stuck"),
        ("refill = 'open'", "end.leftovers_on.majority = 'mover'", "needs `end.majority`"),
        ("refill = 'open'", "end.leftovers_on.repetition = 'capturer'", "cannot name a capturer"),
    ] {
        let error = Variant::from_toml("test", &(rounds(keys) + more)).unwrap_err().to_string();
        assert!(error.contains(complaint) && error.contains("--> "), "{keys}: {error}");
    }
}

#[test]
fn a_position_that_no_match_could_reach_is_refused() {
    let text = "board = { players = 3, pits = 1, seeds = 2 }\n\
                rounds = { refill = 'closing', fill_from = 'chosen', drop_out = true }";
    let fresh = rounds("refill = 'fresh', play_to = 3");
    for (text, position, complaint) in [
        (text, "2/2/2 0,0,0 1 picking=yes", "the pits must be empty"),
        (text, "2/0/0 0,0,0 1 out=2,3", "two players must be left"),
        (text, "0/2/2 0,0,0 1 out=1", "player 1 is to move"),
        (text, "2/2/2 0,0,0 1 tally=1,0,0", "no field `tally`"),
        (&fresh, "4,4,4/4,4,4 0,0 1 tally=-1,0", "a tally"),
        (&fresh, "4,4,4/4,4,3", "refills the board from 24"),
    ] {
        let error = variant(text).start_from(position).unwrap_err().to_string();
        assert!(error.contains(complaint), "{position}: {error}");
    }
}

#[test]
fn stores_may_start_with_seeds_in_each_fresh_round() {
    let text = "board = { pits = 1, seeds = 1, score = [2, 5] }\nsow.stores = 'own'\n\
                rounds = { refill = 'fresh', max_rounds = 2 }";
    assert_eq!(after(text, "", "").scores(), [2, 5]);
    assert_eq!(after(text, "", "1").scores(), [3, 5]);
    let next = after(text, "", "1 1");
    assert_eq!((next.round(), next.scores()), (2, vec![2, 5]));
}

#[test]
fn a_marked_remainder_can_be_read_by_a_condition() {
    let text = "extends = 'kalah'\nmove.forbid.short.marked = true\n\
                rounds = { refill = 'closing', remainder = 'board', mark_remainder = 2 }";
    let game = after(text, "0,0,0,0,0,1/0,0,0,0,0,1 41,5 1", "6");
    assert_eq!(game.legal_moves(), ["1"]);
}
