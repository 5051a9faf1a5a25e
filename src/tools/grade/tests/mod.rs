mod student;
mod styles;

use std::sync::LazyLock;

use super::report::{Report, Verdict, to_csv};
use super::{End, Grader, Kind, Program, Run};
use crate::game::Variant;
use crate::rules::overrides::Overrides;
use crate::support::cores;
use student::{Bug, Student};
use styles::{PLAIN, STYLES, Style};

static GRADER: LazyLock<Grader> =
    LazyLock::new(|| Grader::new(&Variant::load("cmsc201").unwrap()).unwrap());

fn grade(style: &Style, bugs: &[Bug]) -> Report {
    GRADER.grade(&Student { style, bugs })
}

fn page(report: &Report) -> String {
    report.findings.iter().map(|finding| finding.page(160)).collect()
}

fn messages(report: &Report) -> String {
    Vec::from_iter(report.findings.iter().map(|finding| finding.message.as_str())).join("\n")
}

/// Each bug, the kinds that its report has, and words of its first finding.
const BUGS: [(Bug, &str, &str); 35] = [
    (Bug::CrashesOnWords, "crash", "on `abc` (not a number): ValueError"),
    (Bug::CrashesOver13, "crash", "(a number that is too large): IndexError"),
    (Bug::TakesNegatives, "accepted-entry", "`-1` (a negative number)"),
    (Bug::TakesMancalas, "accepted-entry", "(a mancala)"),
    (Bug::WrapsNumbers, "accepted-entry", "too large"),
    (Bug::TrustsSecondTry, "accepted-entry", "(a mancala) as a second try"),
    (Bug::EmptyCostsTurn, "lost-turn", "(an empty cup)"),
    (Bug::WordsCostTurn, "lost-turn", "(not a number)"),
    (Bug::FloodsOnEmpty, "flood", "(an empty cup)"),
    (Bug::HangsOnEmpty, "hang", "(an empty cup)"),
    (Bug::OwnRowOnly, "refused-move (move.from=own)", "Choose one of your own cups"),
    (Bug::ThreeStones, "(board.seeds=3)", "starts with 3 stones"),
    (Bug::FullMancalas, "score", "mancalas show 4 and 4"),
    (Bug::SkipsStart, "sowing (sow.origin=skipped)", "which held 14 stones"),
    (Bug::SkipsCup13, "sowing", "sows wrongly"),
    (Bug::SkipsOtherMancala, "sowing (sow.stores=own)", "exactly like"),
    (Bug::LastDigitOnly, "sowing", "which held 1"),
    (Bug::FrozenScores, "score", "show 0 and 0"),
    (Bug::NoExtraTurn, "turn (turn.again=never)", "no extra turn after `3`"),
    (Bug::ExtraInOwnOnly, "turn (turn.again=own-store)", "no extra turn after `10`"),
    (Bug::ExtraOnPassing, "turn", "does not pass"),
    (Bug::NeverPasses, "turn", "does not pass"),
    (Bug::EndsOnlyInMancala, "late-end", "asks for another move"),
    (Bug::EndsOnlyForTop, "late-end", "asks for another move"),
    (Bug::EndsOnlyOnMoversRow, "late-end", "asks for another move"),
    (Bug::EndsAtMajority, "early-end", "too early"),
    (Bug::CountsLeftovers, "(end.leftovers=", "exactly like"),
    (Bug::MoverWins, "winner, tie", "whoever made the last move"),
    (Bug::EmptyRowWins, "winner", "row"),
    (Bug::FewerWins, "winner (end.misere=true)", "wrong winner"),
    (Bug::FirstAlwaysWins, "winner", "Amelia"),
    (Bug::SaysNoResult, "tie", ""),
    (Bug::TieGoesToSecond, "tie", "gives a tie"),
    (Bug::SilentOnTie, "tie", "does not announce a tie"),
    (Bug::CrashesAtTheEnd, "crash", "NameError"),
];

/// By the start of a style's title, the bugs that its screens leave open to another reading.
const UNCLEAR: [(&str, &[Bug]); 6] = [
    ("a board only after", &[Bug::NeverPasses]),
    ("asterisks in the boxes", &[Bug::NeverPasses]),
    ("the last mover", &[Bug::NeverPasses]),
    ("in Spanish", &[Bug::FewerWins, Bug::FirstAlwaysWins]),
    ("rows another way", &[Bug::FullMancalas]),
    ("player 1 has position 0", &[Bug::FrozenScores, Bug::ExtraInOwnOnly, Bug::SkipsOtherMancala]),
];

#[test]
fn a_correct_program_passes_in_every_style() {
    let signs =
        Style { title: "signs for words", ask: "{me} > ", win: "🏆 {me} 🏆\n", ..PLAIN };
    let wordings = [
        "Winner: {me} Loser: {you}\n",
        "{me} has beaten {you}\n",
        "Sorry {you}, you did not win.\n",
        "Sorry {you}, you didn't win.\n",
        "{you} was defeated. Victory!\n",
        "{me} defeated {you}\n",
    ]
    .map(|win| Style { title: win, win, ..PLAIN });
    let tie = "Tie!\n{p1} won {s1} stones\n{p2} won {s2} stones\n";
    let talkative = "a line of no importance\n".repeat(100) + PLAIN.before;
    let others = [
        signs,
        Style { title: tie, tie, ..PLAIN },
        Style { title: "talkative", before: talkative.leak(), ..PLAIN },
    ];
    for style in STYLES.iter().chain(&wordings).chain(&others) {
        let report = grade(style, &[]);
        assert_eq!(report.verdict(), Verdict::Pass, "{}\n{}", style.title, page(&report));
    }
}

#[test]
fn each_bug_is_named_in_every_style() {
    cores::each(STYLES.map(|style| style.title), |title| {
        let style = STYLES.iter().find(|style| style.title == title).unwrap();
        let mut missed = String::new();
        for (bug, kinds, words) in BUGS {
            let report = grade(style, &[bug]);
            if UNCLEAR.iter().any(|(start, bugs)| title.starts_with(start) && bugs.contains(&bug)) {
                assert_ne!(report.verdict(), Verdict::Pass, "{title} {bug:?}");
            } else if report.verdict() != Verdict::Fail
                || !report.kinds().contains(kinds)
                || !report.findings[0].message.contains(words)
            {
                missed += &format!("{bug:?}: {}\n{}\n", report.kinds(), messages(&report));
            }
        }
        assert!(missed.is_empty(), "{title}\n{missed}");
    });
}

#[test]
fn a_findings_input_shows_the_bug_on_its_last_line() {
    for (bug, ..) in BUGS {
        let run = |bugs, input: &[String]| {
            let run = Student { style: &PLAIN, bugs }.run(input).unwrap();
            (run.screens, run.end)
        };
        let (bugs, report) = ([bug], grade(&PLAIN, &[bug]));
        let input = &report.findings[0].input;
        let earlier = &input[..input.len() - 1];
        assert_ne!(run(&bugs, input), run(&[], input), "{bug:?}");
        assert_eq!(run(&bugs, earlier), run(&[], earlier), "{bug:?}");
    }
}

#[test]
fn a_limit_on_a_turn_is_found_though_no_rule_speaks_of_one() {
    for most in 2..=4 {
        let report = grade(&PLAIN, &[Bug::TurnsOf(most)]);
        assert_eq!(report.kinds(), format!("turn (turn.max_moves={most})"), "{}", page(&report));
    }
}

#[test]
fn further_games_tell_apart_what_the_main_ones_miss() {
    let asterisks = Overrides::new().set("board.style=asterisks");
    let grader = Grader::new(&Variant::load_with("kalah", &asterisks).unwrap()).unwrap();
    for setting in ["turn.max_moves=2", "capture.facing.chain=forward", "end.seeds_at_most=4"] {
        let changed = Variant::load_with("kalah", &asterisks.clone().set(setting)).unwrap();
        let mut cases = grader.suite.main.iter().chain(&grader.neighbours().cases);
        assert!(cases.any(|case| case.parts_from(&changed, usize::MAX).is_some()), "{setting}");
    }
}

#[test]
fn one_bug_does_not_hide_the_others() {
    let bugs = [Bug::OwnRowOnly, Bug::CrashesOnWords, Bug::TakesMancalas, Bug::SilentOnTie];
    let report = grade(&PLAIN, &bugs);
    assert_eq!(
        report.kinds(),
        "refused-move (move.from=own), accepted-entry, tie, crash",
        "{}",
        page(&report)
    );
    assert!(!messages(&report).contains("exactly"));
}

#[test]
fn a_finding_marks_what_differs_and_gives_the_rule() {
    let page = page(&grade(&PLAIN, &[Bug::SkipsCup13]));
    assert!(page.contains("Type, a line each: Amelia Gustav ") && page.contains("The rule: Lift"));
    let marks = page.lines().filter(|line| line.contains('^'));
    assert_eq!(marks.map(|line| line.matches('^').count()).sum::<usize>(), 4, "{page}");
}

#[test]
fn an_unreadable_program_never_fails() {
    for (style, reason) in [
        (Style { before: "{list}\n", last: "{result}", ..PLAIN }, "no board in a frame"),
        (
            Style {
                cup: |cup, it| vec![cup.to_string(), "o".repeat(it as usize)],
                width: 24,
                ..PLAIN
            },
            "counts the stones",
        ),
        (
            Style { cup: |cup, it| vec![(cup + 20).to_string(), it.to_string()], ..PLAIN },
            "21 to 26 and 33 to 28",
        ),
        (Style { mancala: |_, it| vec![format!("{it}*{it}")], width: 1, ..PLAIN }, ""),
        (Style { ask_name: " ", before: "", ask: "", ..PLAIN }, "flush"),
    ] {
        for bugs in [&[][..], &[Bug::CrashesOnWords], &[Bug::SkipsStart], &[Bug::FloodsOnEmpty]] {
            let report = grade(&style, bugs);
            assert_eq!(
                report.verdict(),
                Verdict::Unreadable,
                "{reason} {bugs:?}\n{}",
                page(&report)
            );
            assert!(messages(&report).contains(reason), "{}", page(&report));
        }
    }
    for (style, reason) in [
        (Style { ask: "Cup? ", ..PLAIN }, "whose turn"),
        (Style { win: "Bad luck, {you}\n", ..PLAIN }, "whom it names"),
        (Style { win: "The top row wins, or else the bottom one\n", ..PLAIN }, "whom it names"),
    ] {
        let report = grade(&style, &[]);
        assert_eq!(report.verdict(), Verdict::Unreadable, "{}", page(&report));
        assert!(messages(&report).contains(reason), "{}", page(&report));
    }
}

/// Prints its text, and ends.
struct Printer(String, End);

impl Program for Printer {
    fn name(&self) -> &str {
        "=SUM(A1)\u{1b}[2J.py"
    }

    fn run(&self, _: &[String]) -> Result<Run, String> {
        Ok(Run { screens: vec![self.0.clone()], end: self.1.clone() })
    }
}

#[test]
fn a_program_that_cannot_start_fails_and_its_text_stays_text() {
    let report = GRADER.grade(&Printer("Syntax\u{7}Error: \"a\", b\n".into(), End::Exited(1)));
    assert_eq!(report.findings[0].kind, Kind::Crash);
    assert!(!(page(&report) + report.title().as_str()).contains(['\u{7}', '\u{1b}']));
    let row = r#"'=SUM(A1)[2J.py,fail,1,crash,"It crashes at the start: SyntaxError: ""a"", b.""#;
    assert_eq!(to_csv(&[report]).lines().nth(1), Some(row));
    assert_eq!(
        GRADER.grade(&Printer("Hi\n".into(), End::Exited(0))).verdict(),
        Verdict::Unreadable
    );
}

/// A correct program, some of whose letters are changed.
struct Garbled(u64);

impl Program for Garbled {
    fn name(&self) -> &str {
        "garbled"
    }

    fn run(&self, lines: &[String]) -> Result<Run, String> {
        let mut random = fastrand::Rng::with_seed(self.0);
        let style = &STYLES[random.usize(..STYLES.len())];
        let (mut run, odds) = (Student { style, bugs: &[] }.run(lines)?, 4 << random.u32(..10));
        let noise = ["*", "\n", "", " ", "4294967295", "7", "田", "Amelia", "wins"];
        for screen in &mut run.screens {
            let garble = |letter: char| match random.u32(..odds) {
                0 => noise[random.usize(..noise.len())].to_owned(),
                _ => letter.to_string(),
            };
            *screen = screen.chars().map(garble).collect();
        }
        Ok(run)
    }
}

#[test]
fn garbled_screens_get_a_reason_and_no_panic() {
    cores::each(0..24, |seed| assert!(!page(&GRADER.grade(&Garbled(seed))).is_empty()));
}

#[test]
fn the_main_games_are_few_and_meet_the_rare_cases() {
    let suite = &GRADER.suite;
    assert!(suite.main.len() <= 14);
    let goals = super::goals::Goal::all(&suite.variant);
    let turns = || suite.main.iter().flat_map(|case| &case.turns);
    for (index, goal) in goals.iter().enumerate() {
        assert!(turns().any(|turn| turn.goals.contains(&index)), "{}", goal.title);
    }
}

#[test]
fn changed_rules_change_who_passes() {
    let own_row = Overrides::new().set("move.from=own").set("board.seeds=3");
    let grader = Grader::new(&Variant::load_with("cmsc201", &own_row).unwrap()).unwrap();
    let grade = |bugs| grader.grade(&Student { style: &PLAIN, bugs });
    assert_eq!(grade(&[Bug::OwnRowOnly, Bug::ThreeStones]).verdict(), Verdict::Pass);
    assert_eq!(grade(&[Bug::ThreeStones]).kinds(), "accepted-entry (move.from=any)");
}
