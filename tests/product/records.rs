//! `sower replay`.

use serde_json::{Value, json};

use crate::folder::{Folder, assert_has};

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
            utf16(&format!("\u{feff}{clean}"), u16::to_be_bytes),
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
    assert!(annotated.contains("{Played: 5") && annotated.contains("{Better: 1"), "{annotated}");
    assert_eq!(
        Folder::new().run_with("replay - --annotate --depth 30", &annotated).ok(),
        annotated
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

#[track_caller]
fn game(text: &str) -> Value {
    Folder::new().run_with("replay - --json", text).json()
}

#[track_caller]
fn moves(game: &Value) -> String {
    let names = game["moves"].as_array().unwrap().iter().map(|name| name.as_str().unwrap());
    names.collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn complaint(text: &str) -> String {
    Folder::new().run_with("replay -", text).refused()
}

#[test]
fn a_file_has_one_encoding_and_a_guess_is_reported_and_never_written_back() {
    let folder = Folder::new();
    let text = "[Variant \"oware\"]\n[Player1 \"Иван\"]\n[Player2 \"Пётр\"]\n\n1. C e\n";
    let bytes = encoding_rs::WINDOWS_1251.encode(text).0;
    folder.write("old.sower", &bytes);
    for command in ["replay", "show"] {
        assert_has(&folder.run(&format!("{command} old.sower")).errors, "to be windows-1251");
    }
    assert_eq!(folder.run("replay old.sower --encoding cp1251").errors, "");
    assert_has(&folder.run("replay old.sower --encoding utf-8").errors, "are not UTF-8 text");

    let ran = folder.run_with("play --resume old.sower", "A\n");
    assert_has(&ran.errors, "guessed to be windows-1251");
    assert_eq!(std::fs::read(folder.path("old.sower")).unwrap(), *bytes);
    let copy = folder.game(ran.errors.rsplit_once("is saved in ").unwrap().1.trim());
    assert_eq!((moves(&copy), &copy["names"]), ("C e A".into(), &json!(["Иван", "Пётр"])));
}

#[test]
fn utf_16_without_a_mark_is_refused_by_name_and_read_by_name() {
    let folder = Folder::new();
    folder.write("wide", OGN.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    assert_has(&folder.run("replay wide").refused(), "UTF-16 without a byte order mark");
    assert_eq!(folder.game("wide --encoding utf-16le"), game(OGN));
}

#[test]
fn a_damaged_save_is_passed_over_with_a_warning() {
    let folder = Folder::new();
    folder.write("sower/good.sower", "[Variant \"oware\"]\n1. C\n");
    folder.write("sower/bad.sower", "[Variant \"kalah\"]\n1. 9\n");
    let good = std::fs::File::options().write(true).open(folder.path("sower/good.sower"));
    good.unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    let ran = folder.run_with("play oware --resume", "e\n");
    assert_has(&ran.errors, "warning: a saved game is passed over");
    assert_has(&ran.errors, "bad.sower: game 1, line 2");
    ran.ok();
    assert_eq!(moves(&folder.game("sower/good.sower")), "C e");
}

#[test]
fn playstrategy_records_are_read() {
    for (variant, squares, names, position) in [
        (
            "Oware",
            "1. e1d2 { [%clk 0:05:00] } 1... d2b1 2. c1f2 a2e1 3. a1f2 b2d1",
            "E c C f A e",
            "1,8,3,8,1,7/7,5,0,5,0,1 0,2 1",
        ),
        (
            "Togyzkumalak",
            "1. d1g2 i2a1 2. d1e1 h2c1 3. e1d2 a2i2",
            "4 1 4 2 5 9",
            "2,11,1,1,2,12,12,12,12/3,2,3,12,12,0,11,11,1 22,20 1",
        ),
        ("Bestemshe", "1. d1c2", "4", "5,5,5,1,6/6,6,0,5,5 6,0 2"),
    ] {
        let tags = format!("[P1 \"Ada\"]\n[P2 \"Bisi\"]\n[Variant \"{variant}\"]\n");
        let game = game(&format!("{tags}\n{squares} 1-0\n"));
        assert_eq!((&*moves(&game), &game["position"]), (names, &json!(position)));
        assert_eq!((&game["names"], &game["result"]), (&json!(["Ada", "Bisi"]), &json!("1-0")));
    }
    assert_has(&complaint("[Variant \"Oware\"]\n1. e2d1"), "`e2d1`: pit b is not yours");
    assert_has(&complaint("[P1 \"Ada\"]\n1. e1d2"), "nothing says what game this is");
    let start = "1,1,1,1,1,1/1,1,1,1,1,1 0,0 1";
    let ours = format!("[Variant \"oware\"]\n[P1 \"Ada\"]\n[Start \"{start}\"]\n");
    assert_eq!(game(&ours)["position"], start);
}

#[test]
fn playstrategys_games_are_read_under_its_rule_for_repetition() {
    let names = "A f A a B b C c D d E e F f A b B c C d D e E a F";
    let square = |name: &str| match name.as_bytes()[0] {
        south @ b'A'..=b'F' => format!("{}1a1 ", char::from(south - b'A' + b'a')),
        north => format!("{}2a1 ", char::from(b'f' - north + b'a')),
    };
    let squares: String = names.split(' ').map(square).collect();
    let game = game(&format!("[Variant \"Oware\"][FEN \"1S,4,1S/1S,5 23 22 S 50\"] {squares}"));
    assert_eq!((&*moves(&game), &game["over"]), (names, &json!(false)));
}

#[test]
fn a_long_game_is_read_and_written_whole() {
    let rules = "| board = { pits = 1, seeds = 1 }\n| move.words = 'go'\n| end.repetition = 'never'
        | rounds.refill = 'script'
        | script_text = 'fn setup(game) { } fn before_move(game, move) { game.stop(); }'";
    let text = format!("[Variant \"long\"]\n{}\n{rules}", "go {Again.} ".repeat(12_000));
    let again = game(&Folder::new().run_with("replay - --to sower", text).ok());
    assert_eq!(again["moves"].as_array().unwrap().len(), 12_000);
    assert_eq!(again["comments"]["12000"], json!(["Again."]));
}

#[test]
fn the_variant_tag_or_else_the_board_says_what_game_a_fen_is_of() {
    let fen = "[FEN \"9S,9S,9S,9S,9S,9S,9S,9S,9S/9S,9S,9S,9S,9S,9S,9S,9S,9S 0 0 S 1\"]";
    for variant in ["[Variant \"Togyzqumalaq\"]", ""] {
        let game = game(&format!("{variant}{fen}[White \"Ada\"]\n\n1. 54(10) 33(10)\n"));
        assert_eq!(game["position"], "10,10,0,9,1,10,10,10,10/10,10,1,1,10,10,10,10,10 10,10 1");
    }
    let kalah = game("[Variant \"Kalah\"][White \"Ada\"][FEN \"0,0,0,0,2,1/1,0,0,0,0,1\"] 1. 6");
    assert_eq!(kalah["position"], "0,0,0,0,2,0/1,0,0,0,0,1 1,0 1");
    let own_tag = game("[Sower \"1\"][Variant \"oware\"][FEN \"mine\"] 1. C");
    assert_eq!(own_tag["tags"]["FEN"], "mine");
}

#[test]
fn a_game_that_is_played_on_past_the_majority_is_read_with_a_note() {
    let head = "[South \"Ada\"]\n[FEN \"1-0-0-0-0-1-1-2-0-0-0-1-24-18-S\"]\n\n";
    let ran = Folder::new().run_with("replay -", format!("{head}1. F+2 b 2. A f\n"));
    assert_has(&ran.errors, "game 1: play goes on for 3 moves past the majority");
    assert_has(&ran.ok(), "Ada wins, 26 to 18");
    let kept = game(&format!("{head}1. F+2 b {{Hm.}} 2. A f 26-18\n"));
    assert_eq!(kept["comments"]["1"], json!(["Played on: b (Hm.) A f"]));
    assert_has(&complaint(&format!("{head}1. F+2 b 2. C")), "`C`: pit C is empty");
    assert_has(&complaint(&format!("{head}1. F+4 b")), "it captures 2, not 4");
    let already_won = head.replace("24-18", "25-17");
    assert_eq!(game(&format!("{already_won}1. A b"))["winner"], 1);
}

#[test]
fn bao_transcripts_are_read() {
    let head = "Title: Practice [1];\nsouth: Ada;\nNORTH: Bisi\nopening: official;\nwinner: ;\n";
    let begun = game(&format!("{head}1: A7L* a5R; a comment\n% a comment line\n"));
    assert_eq!((&begun["variant"], &*moves(&begun)), (&json!("bao"), "10ccw 12ccw"));
    assert_eq!((&begun["names"], &begun["result"]), (&json!(["Ada", "Bisi"]), &json!("*")));
    assert_eq!(begun["comments"]["2"], json!(["a comment", "a comment line"]));
    assert_eq!(begun["tags"], json!({"Title": "Practice [1]"}));
    assert_eq!(game("winner: North\n1: 7L 5R\n")["result"], "0-1");
    assert_eq!(Folder::new().run_with("replay -", head.repeat(2)).ok().lines().count(), 2);

    let from = |north_inner: &str, south: &str, reserves: &str, turn: &str| {
        let rows = format!("0 0 0 0 0 0 0 2 | {north_inner} | {south}");
        format!("opening: [ {rows} | {reserves} | T F | 255 | 0 ];\n1: {turn};\n")
    };
    let at_the_house =
        |turn| from("0 2 0 0 0 0 0 4", "0 0 0 0 6 0 0 1 | 0 0 0 0 0 0 0 0", "9 9", turn);
    for (turn, names) in [("A8>", "9 go"), ("8", "9 stop"), ("A8L", "9 stop")] {
        assert_eq!(moves(&game(&at_the_house(turn))), names);
    }
    let outer = |turn| from("0 2 0 0 0 0 0 0", "0 0 0 0 0 0 0 1 | 0 0 2 0 0 0 0 0", "0 0", turn);
    for (turn, names) in [("B3R", "3ccw"), ("B3L**", "3cw")] {
        assert_eq!(moves(&game(&outer(turn))), names);
    }
    assert_has(&complaint(&outer("B3")), "it may be 3ccw or 3cw");
    assert_eq!(game("south: Ada\nopening: novice\n")["pits"][1], json!([2; 16].to_vec()));
    assert_has(&complaint("1: A7L a5R\n3: A6L a5R\n"), "line 2: turn 2 is due");
    assert_has(&complaint("winner: east\n1: A7L\n"), "draw or none, not `east`");
    assert_eq!(game("winner: Draw\n1: A7L\n")["result"], "1/2-1/2");
}

#[test]
fn results_are_read_as_bulletins_print_them() {
    for (closing, result) in [
        ("\nResult 0,5 - 0,5", "1/2-1/2"),
        ("\nResult 1 - 0", "1-0"),
        ("\nРезультат: 0:1.", "0-1"),
        (" ½ – ½", "1/2-1/2"),
        (" 0.5-0.5", "1/2-1/2"),
    ] {
        let game = game(&format!("1. Round one\n1. 54 33{closing}\n"));
        assert_eq!((&*moves(&game), &game["result"]), ("5 3", &json!(result)), "{closing}");
    }
    assert_eq!(game("[White \"Ada\"][Result \"1 : 0\"] 1) 54 33 1-0")["result"], "1-0");
    assert_eq!(moves(&game("1. {Early.} 54 $1\n% Later.\n33")), "5 3");
    let two = Folder::new().run_with("replay -", "1. 54 33 1-0\n\nBoard 2\n1. 76 0-1\n").ok();
    assert_eq!(two.lines().count(), 2);
    assert_has(&complaint("[White \"Ada\"] 1. 54-33"), "`54-33` is not a result");
    assert_has(&complaint("[White \"Ada\"] 1 54 33"), "`1`: a Togyzkumalak move is two digits");
}

#[test]
fn a_records_path_stands_for_its_last_position() {
    let folder = Folder::new();
    folder.write("club night", "[Variant \"oware\"][Reason \"resigned\"] 1. C e 0-1");
    folder.write("two.pgn", format!("{OGN}\n{PLAYOK}"));
    for (command, after) in [("analyze", "--depth 2"), ("solve", "--nodes 50"), ("perft", "2")] {
        assert_eq!(
            folder.run(&format!("{command} './club night' {after} --moves A")).ok(),
            folder.run(&format!("{command} oware {after} --moves 'C e A'")).ok()
        );
    }
    assert_eq!(folder.run("show 'club night' --json").json()["reason"], "resigned");
    assert_eq!(folder.run("show 'club night' --json --each").ok().lines().count(), 3);
    assert_has(&folder.run("show two.pgn").refused(), "2 games; choose with `--game N`");
    assert_eq!(folder.run("show two.pgn --game 2 --json").json()["scores"], json!([10, 0]));
    assert_has(&folder.run("show gone.ogn").refused(), "gone.ogn: there is no such file");
    assert_has(&folder.run("show two.pgn --position 1/1").failed(2), "has its own start");

    folder.write("oware", PLAYOK);
    assert_eq!(folder.run("show oware --json").json()["scores"], json!([0, 0]));
}
