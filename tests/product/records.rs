//! `sower replay`.

use serde_json::json;

use crate::folder::Folder;

const PLAYOK: &str = r#"[Event "Club night"]
[Site "?"]
[Date "?"]
[Round "?"]
[White "Белые"]
[Black "Чёрные фигуры"]
[Result "0-1"]

1. 21(10) 0-1
"#;

const OGN: &str = r#"[Variant "Oware Abapa"]
[Event "A \"friendly\" game"]
[Site "?"]
[Date "?"]
[Round "?"]
[South "Zoë"]
[North "?"]
[Result "*"]

1. F c 2. E d {A quiet start.} 3. B b 4. F b 5. D+2 b 6. F c+2
"#;

/// A whole game by the computer, in `format`.
fn played(folder: &Folder, id: &str, format: &str) -> String {
    folder.run(&format!("play {id} --players random,random --seed 5 --save game --force")).ok();
    folder.run(&format!("replay game --to {format}")).ok()
}

#[test]
fn formats_are_told_apart_by_content_even_in_one_file() {
    let all = format!("{OGN}\n{PLAYOK}\n[Variant \"kalah\"]\n1. 3 6\n");
    let lines = Folder::new().run_with("replay -", all).ok();
    let expected = [
        "Game 1: Oware, Zoë v Player 2, 12 moves. The game is unfinished.",
        "Game 2: Togyzkumalak, Белые v Чёрные фигуры, 1 move. Play stops early. Чёрные фигуры wins.",
        "Game 3: Kalah, Player 1 v Player 2, 2 moves. The game is unfinished.",
    ];
    assert_eq!(lines.lines().collect::<Vec<_>>(), expected);
}

#[test]
fn converting_there_and_back_loses_nothing() {
    let folder = Folder::new();
    let whole_games = [played(&folder, "oware", "ogn"), played(&folder, "togyzkumalak", "playok")];
    assert!(whole_games[0].contains('+') && whole_games[1].contains('X'), "{whole_games:?}");
    let texts = [OGN, PLAYOK, &whole_games[0], &whole_games[1]];
    for (text, format) in texts.into_iter().zip(["ogn", "playok"].repeat(2)) {
        let ours = folder.run_with("replay - --to sower", text).ok();
        assert_eq!(folder.run_with(&format!("replay - --to {format}"), ours).ok(), text);
    }
}

#[test]
fn ogn_keeps_a_start_position_and_a_resignation() {
    let folder = Folder::new();
    let fen = "1-0-0-0-2-4-4-1-2-1-0-3-15-15-S";
    folder.run_with(&format!("play oware --position {fen} --save game"), "A\nresign\n").ok();
    let ogn = folder.run("replay game --to ogn").ok();
    assert!(ogn.contains(&format!("[FEN \"{fen}\"]")), "{ogn}");
    assert_eq!(
        folder.run_with("replay - --to sower", ogn).ok().lines().nth(6),
        Some("[Reason \"resigned\"]")
    );
}

#[test]
fn a_format_refuses_a_game_that_it_cannot_hold() {
    let folder = Folder::new();
    assert!(folder.run_with("replay - --to ogn", PLAYOK).refused().contains("only games of oware"));
    assert!(folder.run_with("replay - --to ogn", OGN.repeat(2)).refused().contains("--game N"));
    folder.run("play oware --set sow.direction=either --moves Acw --save game").ok();
    assert!(folder.run("replay game --to ogn").refused().contains("only the usual rules"));
}

#[test]
fn files_as_people_save_them_read_like_clean_ones() {
    let folder = Folder::new();
    for clean in [OGN, PLAYOK] {
        let utf16 =
            |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
        let saved: [Vec<u8>; 9] = [
            format!("\u{feff}{clean}").into(),
            clean.replace('\n', "\r\n").into(),
            clean.replace('\n', "\r").into(),
            utf16(&format!("\u{feff}{clean}"), u16::to_le_bytes),
            utf16(clean, u16::to_be_bytes),
            format!("1. Round one [draft] {{a club's (best\n\n{clean}").into(),
            clean.replace('\n', " ").into(),
            clean.replace(' ', "\n").into(),
            clean.replace(". ", ".").into(),
        ];
        let expected = folder.run_with("replay - --json", clean).ok();
        for bytes in saved {
            assert_eq!(
                folder.run_with("replay - --json", &bytes).ok(),
                expected,
                "{}",
                String::from_utf8_lossy(&bytes)
            );
        }
    }
}

#[test]
fn names_in_an_old_encoding_are_read() {
    let folder = Folder::new();
    folder.write("old.pgn", encoding_rs::WINDOWS_1251.encode(PLAYOK).0);
    assert_eq!(folder.game("old.pgn")["moves"], json!(["2"]));
    assert_eq!(folder.game("old.pgn")["names"][1], "Чёрные фигуры");
    folder.write("old.pgn", encoding_rs::KOI8_R.encode(PLAYOK).0);
    assert_eq!(folder.game("old.pgn --encoding koi8-r")["names"][0], "Белые");
}

#[test]
fn bare_moves_from_a_book_are_read() {
    let folder = Folder::new();
    let playok = played(&folder, "togyzkumalak", "playok");
    folder.write(
        "book.txt",
        format!("A title\n{}", playok.split_once("\n\n").unwrap().1.replace('X', "х")),
    );
    assert_eq!(folder.game("book.txt")["position"], folder.game("game")["position"]);
}

#[test]
fn a_flaw_names_its_place_and_spares_the_other_games() {
    let folder = Folder::new();
    for (clean, right, wrong, complaint) in [
        (
            PLAYOK,
            "21(10)",
            "22(10)",
            "line 20: move 1 by Белые, `22`: the last seed falls in pit 1, not 2",
        ),
        (
            PLAYOK,
            "21(10)",
            "21(12)",
            "line 20: move 1 by Белые, `21`: the total is then 10, not 12",
        ),
        (PLAYOK, "21(10)", "21X", "`21X`: it makes no tuzdyk"),
        (PLAYOK, ") 0-1", ") 1-0", "the moves end in 1-0, but the Result tag says 0-1"),
        (OGN, "3. B", "\n3. b", "line 22: move 3 by Zoë, `b`: pit b is not yours"),
        (OGN, "D+2", "D+3", "move 5 by Zoë, `D+3`: it captures 2, not 3"),
        (OGN, "start.}", "start.", "line 21: this `{` is never closed"),
        (OGN, "\"Zoë\"]", "\"Zoë", "line 17: this tag is not closed"),
    ] {
        let ran = folder
            .run_with("replay -", format!("{OGN}\n{}\n{PLAYOK}", clean.replace(right, wrong)));
        assert_eq!((ran.status, ran.out.lines().count()), (1, 2), "{}{}", ran.out, ran.errors);
        assert!(
            ran.errors.contains("game 2, line ") && ran.errors.contains(complaint),
            "{}",
            ran.errors
        );
    }
}

#[test]
fn a_result_must_agree_with_the_moves() {
    let folder = Folder::new();
    let finished = "[Variant \"kalah\"]\n[Start \"0,0,0,0,0,1/1,0,0,0,0,0 30,16 1\"]\n1. 6 0-1\n";
    assert!(
        folder
            .run_with("replay -", finished)
            .refused()
            .contains("says 0-1, but the moves end in 1-0")
    );
    let cut_short = "[Variant \"oware\"]\n[Reason \"majority\"]\n1. C 1-0\n";
    assert!(folder.run_with("replay -", cut_short).refused().contains("the game is not over"));
    assert!(folder.run_with("replay -", "[Sower \"2\"]\n").refused().contains("format 2"));
}

#[test]
fn annotation_marks_a_loss_with_the_better_move() {
    let game = "[Variant \"kalah\"]\n[Start \"1,0,0,0,1,0/0,0,0,0,8,1 18,19 1\"]\n1. 5\n";
    let annotated = Folder::new().run_with("replay - --annotate --depth 30", game).ok();
    assert!(
        annotated.contains("1. 5 {Loses ") && annotated.contains("; 1 was better.}"),
        "{annotated}"
    );
}

#[test]
fn stepping_prints_every_board_with_the_comments() {
    let boards = Folder::new().run_with("replay - --step", OGN).ok();
    assert_eq!(boards.matches("Zoë: ").count(), 13);
    assert!(boards.contains("{A quiet start.}"));
}

#[test]
fn no_control_code_reaches_the_terminal() {
    let folder = Folder::new();
    let hostile = OGN.replace("Zoë", "\u{1b}[2J\u{9b}").replace("quiet", "\u{1b}]0;\u{7}");
    for view in ["--each", "--to=sower", "--svg", "--json"] {
        let printed = folder.run_with(&format!("replay - {view}"), &hostile).ok();
        assert!(!printed.contains(['\u{1b}', '\u{9b}', '\u{7}']), "{view}");
    }
}
