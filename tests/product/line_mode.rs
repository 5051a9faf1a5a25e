use unicode_width::UnicodeWidthStr;

use crate::folder::{Folder, assert_has, sower};

fn play(arguments: &str, input: impl AsRef<[u8]>) -> String {
    Folder::new().run_with(&format!("play {arguments}"), input).ok()
}

#[test]
fn a_whole_game_of_cmsc201_in_the_courses_words() {
    insta::assert_snapshot!(play(
        "cmsc201 --set board.pits=2 --set board.seeds=1",
        "Ann\nBob\n0\n2\n2\n1\n2\n"
    ));
}

#[test]
fn a_whole_game_of_kalah() {
    insta::assert_snapshot!(play(
        "kalah --set board.pits=2 --set board.seeds=1 --names Ann,Bob",
        "2\n2\n3\n1\n2\n"
    ));
}

#[test]
fn a_whole_game_of_ayo_from_a_position() {
    insta::assert_snapshot!(play(
        "ayo --position '1,1,1,3,0,0/0,0,0,1,1,0 20,20 1'",
        "4\n0\n9\n1\n"
    ));
}

#[test]
fn a_refused_move_says_why() {
    let refusals = [
        ("kalah --moves 3", "3", "Pit 3 is empty."),
        ("oware", "a", "Pit a is not yours"),
        ("oware --position '2,0,0,0,0,1/0,0,0,0,0,0 22,23 1'", "A", "You must feed the enemy"),
        ("giuthi", "3", "Say which way to sow: 3ccw or 3cw."),
        ("giuthi --position '1,2,0,0,0,0/2,0,0,0,0,0'", "1cw", "Pit 1 has only 1 seed"),
        ("layli-goobalay", "2", "cannot open from pit 2"),
        (
            "tsoro --set board.pits=2 --position '1,2,0,0/2,0,0,0'",
            "1",
            "A lone seed may be played only",
        ),
        ("kalah", "99999999999999999999999", "is not a move; choose 1, 2, 3, 4, 5 or 6."),
    ];
    for (game, typed, reason) in refusals {
        assert_has(&play(game, format!("{typed}\n")).replace('\n', " "), reason);
    }
}

#[test]
fn the_commands_work_at_the_prompt() {
    let screen =
        play("kalah --vs easy --seed 1 --depth 2", "undo\nhelp\nrules\nhint\n1\nundo\nresign\n");
    for wanted in [
        "no move to take back",
        "take back your last move",
        "Captures",
        "Hint: play",
        "Took back",
        "Computer wins",
    ] {
        assert_has(&screen, wanted);
    }
    let after_undo = screen.split("Took back").nth(1).unwrap();
    assert_eq!(after_undo.matches("|  4 |  4 |  4 |  4 |  4 |  4 |").count(), 2);
    assert!(!play("kalah", "quit\n1\n").contains("plays"));
    assert!(!play("cmsc201", "help\nquit\n").contains('*'));
}

#[test]
fn junk_and_the_end_of_input_are_survived() {
    let long_line = "9".repeat(100_000);
    let screen = play(
        "kalah",
        [b"\n\r\n\xff\xfe\0\n-1\n1.5\n", long_line.as_bytes(), b"\n 3 \r\n"].concat(),
    );
    assert_eq!(screen.matches(" plays ").count(), 1);
    assert_has(&screen, "Player 1 plays 3");
}

#[test]
fn no_name_breaks_the_frame_or_reaches_the_terminal() {
    for names in
        ["田中太郎さん\nZoe\u{308} Éloïse", "\u{1b}[2JAnn\u{7}\n\u{9b}B\u{202e}ob", "A田中太\n👩‍👩‍👧‍👦👍🏽"]
    {
        let screen = play("cmsc201 --set board.pits=7", format!("{names}\nquit\n"));
        assert!(!screen.contains(['\u{1b}', '\u{7}', '\u{9b}', '\u{202e}']));
        let frame: Vec<usize> = screen
            .lines()
            .filter(|line| line.starts_with('*'))
            .map(UnicodeWidthStr::width)
            .collect();
        assert_eq!(frame, [64; 12]);
        assert_has(&screen, "15*    14*    13*    12*    11*    10*     9*");
    }
}

#[test]
fn computers_finish_every_variant_with_a_result() {
    crate::cores::each(sower::Variant::builtin_ids(), |id| {
        let variant = sower::Variant::load(id).unwrap();
        let seats = vec!["easy"; variant.players()].join(",");
        // Rounds this short might never decide a match.
        let rounds =
            if variant.to_toml().contains("\n[rounds]") { "--set rounds.max_rounds=2" } else { "" };
        let screen =
            play(&format!("{id} --players {seats} --seed 5 --set end.max_moves=8 {rounds}"), "");
        let ending = screen.lines().rev().take(2).collect::<String>();
        assert!(
            ["win", "drawn", "lost", "tie"].iter().any(|word| ending.contains(word)),
            "{id}: {ending}"
        );
    });
}

#[test]
fn a_seed_fixes_the_whole_game() {
    let game = |seed: u32| {
        sower(&format!(
            "play avalanche --option start=random --players medium,random --depth 3 --seed {seed}"
        ))
        .ok()
    };
    assert_eq!(game(1), game(1));
    assert_ne!(game(1), game(2));
}

#[test]
fn a_files_message_for_an_empty_pit_is_said_of_no_other() {
    let folder = Folder::new();
    folder.write(
        "a.toml",
        "board = { pits = 3, seeds = [0, 1, 2] }\nmove.min_seeds = 2\ntext.empty_pit = 'Bare!'",
    );
    for (pit, is_said) in [("1", true), ("2", false), ("4", false)] {
        let ran = folder.run_with("play a.toml", format!("{pit}\n"));
        assert_eq!((ran.out + ran.errors.as_str()).contains("Bare!"), is_said, "pit {pit}");
    }
}

#[test]
fn players_are_told_none_of_the_rule_files_names() {
    let folder = Folder::new();
    folder.write(
        "mine.toml",
        "board = { pits = 3, seeds = 2 }
        script_text = 'fn allow_move(game, move) { move.pit != 2 }'
        capture.zz_capture = { when = 'landing', count = 3 }
        phase.zz_phase = { moves = 1, capture = false }
        phase.zz_late = { starts_when.captured = '1+', move.min_seeds = 2 }",
    );
    let played = folder.run_with("play mine.toml", "2\nrules\n3\n3\n1\n").ok();
    for told in [
        "to move in the opening",
        "Pit 2 cannot be played like that now.\n",
        "The late game begins",
    ] {
        assert!(played.contains(told), "{told}: {played}");
    }
    assert!(!played.contains("zz_") && !played.contains("allow_move"), "{played}");
    let for_the_author = folder.run("show mine.toml --moves 3,3,1 --each").ok();
    assert!(for_the_author.contains("(zz_capture)") && for_the_author.contains("(zz_phase)"));
}
