//! Drives the screens without a terminal.

use std::time::{Duration, Instant};

use insta::assert_snapshot;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Color;

use super::animation::Speed;
use super::game_screen::{GameScreen, Leave, Opener};
use super::input::Input::{self, Alt, Char, Click, Down, End, Enter, Escape, Hover, Right};
use super::look::{Look, Preferences};
use super::menu::{Menu, Pick};
use super::screen::{Pace, Screen};
use super::setup::Setup;
use super::viewer::Viewer;
use crate::game::{Game, Variant};
use crate::host::session::HostedSession;
use crate::players::Seat;
use crate::record::Record;
use crate::render::frames::Footprint;
use crate::rules::Player;
use crate::rules::overrides::Overrides;
use crate::search::{Level, Limits};
use crate::session::{Session, recorded_seats};
use crate::support::cores;

const FULL: Look = Look { has_colour: true, has_unicode: true };

fn hosted(game: Game, seats: Vec<Seat>, limits: Limits, seed: u64) -> HostedSession {
    HostedSession::new(Session::new(Record::new(game), seats, limits, seed), None).unwrap()
}

fn session_of(variant: &Variant, moves: &str) -> HostedSession {
    let mut game = variant.start_seeded(1).unwrap();
    moves.split_whitespace().for_each(|name| game.play(name).unwrap());
    hosted(game, vec![Seat::Human; variant.players()], Limits::new().depth(4), 1)
}

fn session(id: &str, moves: &str) -> HostedSession {
    session_of(&Variant::load(id).unwrap(), moves)
}

fn at(speed: Speed) -> Preferences {
    Preferences { speed, shows_preview: true }
}

fn screen_of(session: &mut HostedSession) -> GameScreen<'_> {
    GameScreen::new(session, at(Speed::Instant), Opener::Shell).unwrap()
}

fn drawn(screen: &mut impl Screen, look: Look, (width, height): (u16, u16)) -> Buffer {
    let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
    look.draw(screen, &mut buffer);
    buffer
}

fn text(buffer: &Buffer) -> String {
    let rows = buffer.content.chunks(buffer.area.width.into());
    let rows = rows.map(|row| row.iter().map(|cell| cell.symbol()).collect::<String>());
    rows.map(|row| format!("{}\n", row.trim_end())).collect()
}

fn shown(screen: &mut impl Screen) -> String {
    text(&drawn(screen, FULL, (80, 24)))
}

fn settle(screen: &mut impl Screen) {
    let mut now = Instant::now();
    while screen.tick(now).unwrap() != Pace::Idle {
        now += Duration::from_secs(1);
        std::thread::sleep(Duration::from_millis(1));
    }
}

fn press<S: Screen>(screen: &mut S, inputs: &[Input]) -> Option<S::Exit> {
    inputs.iter().find_map(|&input| {
        let exit = screen.handle(input).unwrap();
        settle(screen);
        exit
    })
}

fn spell(screen: &mut impl Screen, word: &str) {
    press(screen, &word.chars().map(Char).collect::<Vec<_>>());
}

fn place_of(screen: &mut impl Screen, wanted: &str) -> Position {
    let picture = shown(screen);
    let found = picture.lines().zip(0..).find_map(|(line, y)| {
        Some(Position::new(line[..line.find(wanted)?].chars().count() as u16 + 1, y))
    });
    found.unwrap_or_else(|| panic!("no `{wanted}` in\n{picture}"))
}

#[test]
fn the_menu_searches_and_shows_the_selected_game() {
    let mut menu = Menu::new(None).unwrap();
    spell(&mut menu, "tchuka");
    assert_snapshot!("menu", shown(&mut menu));
    assert!(
        matches!(press(&mut menu, &[Enter]), Some(Pick::Variant(it)) if it.id() == "tchuka-ruma")
    );
    spell(&mut menu, "zzz");
    assert!(shown(&mut menu).contains("No game matches"));
    assert!(press(&mut menu, &[Enter]).is_none());
}

#[test]
fn the_menu_opens_on_the_games_for_a_newcomer() {
    let mut menu = Menu::new(None).unwrap();
    let screen = shown(&mut menu);
    let list = screen.lines().map(|line| line.split('│').next().unwrap().trim());
    let list: Vec<&str> = list.skip(3).take(4).collect();
    assert_eq!(list, ["Start here", "› Kalah", "Oware", "Ayo"]);
    spell(&mut menu, "maasai 2x40");
    assert!(matches!(press(&mut menu, &[Enter]), Some(Pick::Variant(it)) if it.id() == "en-gehe"));
    press(&mut menu, &[Escape]);
    spell(&mut menu, "mancala");
    assert!(matches!(press(&mut menu, &[Enter]), Some(Pick::Variant(it)) if it.id() == "kalah"));
}

#[test]
fn a_wrong_try_at_a_puzzle_is_played_out_and_only_a_first_try_counts() {
    let small = "extends = 'kalah'\nboard.pits = 4\nboard.seeds = 2";
    let variant = Variant::from_toml("small", small).unwrap();
    let mut search = crate::tools::puzzles::Search::new(&variant, 3, 0).unwrap();
    while !search.is_done() {
        search.step(1).unwrap();
    }
    let puzzles = search.puzzles();
    let screen = &mut super::PuzzleScreen::new(&variant, &puzzles, Speed::Instant).unwrap();
    for (answer, verdict) in [
        (&puzzles[0].answers[1], "No: against the best play"),
        (puzzles[0].best(), "Right: "),
        (puzzles[1].best(), "Right: "),
    ] {
        assert!(shown(screen).contains("Find the one move"));
        spell(screen, &answer.name);
        press(screen, &[Enter]);
        let ending = shown(screen);
        assert!(ending.contains(verdict) && ending.contains("pits are empty"), "{ending}");
        press(screen, &[Enter]);
    }
    spell(screen, "s");
    assert!(shown(screen).contains(&format!("The answer is {},", puzzles[2].best().name)));
    assert_eq!(press(screen, &[Enter]), Some(()));
    assert_eq!(screen.score(), "Solved 1 of 3 at the first try, and 1 more after a miss.");
}

#[test]
fn the_menu_offers_an_unfinished_game_first() {
    let mut menu = Menu::new(Some(session("oware", "C").record().clone())).unwrap();
    assert!(shown(&mut menu).contains("Oware, after 1 move"));
    assert!(matches!(press(&mut menu, &[Enter]), Some(Pick::Saved)));
}

#[test]
fn the_setup_seats_the_players_and_applies_the_options() {
    let mut setup = Setup::new(Variant::load("oware").unwrap());
    press(&mut setup, &[Right, Down, Right, Down, Right]);
    assert_snapshot!("setup", shown(&mut setup));
    let session = press(&mut setup, &[Enter]).flatten().unwrap();
    let tags = ["Seat1", "Seat2", "Options"].map(|name| session.record().tags.get(name).unwrap());
    assert_eq!(tags, ["medium", "human", "grand-slam=illegal"]);
}

#[test]
fn the_cursor_previews_the_landing_and_the_captures() {
    let mut session = session("oware", "F c E d B b F b");
    let mut screen = screen_of(&mut session);
    spell(&mut screen, "d");
    assert_snapshot!("preview", shown(&mut screen));
}

#[test]
fn boards_of_other_shapes() {
    for id in ["bao", "pic", "en-gehe"] {
        assert_snapshot!(id, shown(&mut screen_of(&mut session(id, ""))));
    }
}

#[test]
fn a_plain_terminal_gets_no_colour_and_only_ascii() {
    let look = Look { has_colour: false, has_unicode: false };
    let buffer = drawn(&mut screen_of(&mut session("o-an-quan", "")), look, (80, 24));
    assert!(buffer.content.iter().all(|cell| cell.fg == Color::Reset && cell.symbol().is_ascii()));
    assert_snapshot!("ascii", text(&buffer));
}

#[test]
fn every_variant_can_be_played_in_a_window_of_any_size() {
    let resized = |settings: &[&str]| {
        let overrides = settings.iter().fold(Overrides::new(), |all, it| all.set(it));
        Variant::load_with("kalah", &overrides).unwrap()
    };
    let odd = [
        resized(&["board.pits=128", "board.seeds=200"]),
        resized(&["board.pits=1"]),
        Variant::load_with("pic", &Overrides::new().set("board.players=8")).unwrap(),
    ];
    cores::each(
        Variant::builtin_ids().map(|id| Variant::load(id).unwrap()).chain(odd),
        |variant| {
            let mut session = session_of(&variant, "");
            let mut screen = screen_of(&mut session);
            for size in [(1, 1), (39, 30), (40, 14), (57, 17), (80, 24), (200, 60)] {
                let picture = text(&drawn(&mut screen, FULL, size));
                let is_playable = size.0 >= 40 && screen.session.game().outcome().is_none();
                assert!(!is_playable || picture.contains('['), "{variant:?}\n{picture}");
                assert_eq!(picture.contains("window is too small"), size.0 == 39);
                if is_playable {
                    press(&mut screen, &[Input::PageDown, End, Enter]);
                }
            }
            assert!(session.game().moves_played() > 0, "{variant:?}");
        },
    );
}

#[test]
fn a_long_board_follows_the_cursor_and_can_be_panned() {
    let mut session = session("en-gehe", "");
    let mut screen = screen_of(&mut session);
    assert!(!shown(&mut screen).contains("┗[40]┛"));
    press(&mut screen, &[End]);
    assert!(shown(&mut screen).contains("┗[40]┛"));
    press(&mut screen, &[Input::PageUp]);
    let panned = shown(&mut screen);
    assert!(panned.contains("[20]") && !panned.contains("┗[40]┛"), "{panned}");
}

#[test]
fn seeds_fall_one_by_one_and_a_key_skips_without_playing() {
    let mut session = session("oware", "F c E d B b F b");
    let mut screen = GameScreen::new(&mut session, at(Speed::Normal), Opener::Shell).unwrap();
    spell(&mut screen, "D");
    screen.handle(Enter).unwrap();
    let (start, mut captions) = (Instant::now(), Vec::new());
    for step in 0.. {
        screen.tick(start + Duration::from_millis(50) * step).unwrap();
        let caption = screen.animation.as_ref().unwrap().caption().to_owned();
        if captions.last() != Some(&caption) {
            captions.push(caption.clone());
        }
        if caption.contains("captures") {
            break;
        }
    }
    assert_snapshot!("sowing", format!("{}\n{}", captions.join("\n"), shown(&mut screen)));
    screen.handle(Enter).unwrap();
    assert!(screen.animation.is_none());
    assert_eq!(session.game().moves_played(), 9);
}

#[test]
fn the_mouse_previews_plays_and_hears_why_not() {
    let mut session = session("oware", "");
    let mut screen = screen_of(&mut session);
    let (own, enemy) = (place_of(&mut screen, "[E]"), place_of(&mut screen, "─b─"));
    press(&mut screen, &[Hover(own), Click(enemy)]);
    let picture = shown(&mut screen);
    assert!(
        picture.contains("ending in pit c") && picture.contains("Pit b is not yours"),
        "{picture}"
    );
    press(&mut screen, &[Click(own)]);
    assert_eq!(session.game().moves(), ["E"]);
}

#[test]
fn a_pit_with_two_ways_waits_for_one_to_be_clicked() {
    let mut session = session("bao", "");
    let mut screen = screen_of(&mut session);
    let pit = place_of(&mut screen, "[11]");
    press(&mut screen, &[Click(pit)]);
    let way = place_of(&mut screen, "11cw");
    press(&mut screen, &[Click(way)]);
    assert_eq!(session.game().moves(), ["11cw"]);
}

#[test]
fn a_typed_name_is_never_taken_for_a_longer_one_or_a_command() {
    let mut bao = session("bao", "");
    let mut screen = screen_of(&mut bao);
    assert!(press(&mut screen, &[Char('1'), Enter]).is_none());
    assert_eq!(bao.game().moves_played(), 0);

    let long = Variant::load_with("oware", &Overrides::new().set("board.pits=20")).unwrap();
    let mut session = session_of(&long, "A");
    let mut screen = screen_of(&mut session);
    assert!(matches!(press(&mut screen, &[Char('q'), Enter, Alt('q')]), Some(Leave::Quit)));
    assert_eq!(session.game().moves(), ["A", "q"]);
}

#[test]
fn undo_redo_hint_and_resign() {
    let game = Variant::load("oware").unwrap().start().unwrap();
    let seats = vec![Seat::Human, Seat::computer(Level::Medium)];
    let mut session = hosted(game, seats, Limits::new().depth(4), 1);
    let mut screen = screen_of(&mut session);
    press(&mut screen, &[Char('h')]);
    let hinted = screen.chooser.answer().unwrap();
    assert!(shown(&mut screen).contains(&format!("Hint: play {hinted}.")));
    press(&mut screen, &[Enter]);
    let played = screen.session.game().moves();
    assert_eq!((played.len(), &played[0]), (2, &hinted));
    spell(&mut screen, "u");
    assert_eq!(screen.session.game().moves_played(), 0);
    spell(&mut screen, "yxn");
    assert_eq!((screen.session.game().moves(), screen.session.game().outcome()), (played, None));
    spell(&mut screen, "xy");
    assert!(shown(&mut screen).contains("Computer wins"));
    spell(&mut screen, "u");
    assert_eq!((screen.session.game().moves_played(), screen.session.game().outcome()), (2, None));
}

#[test]
fn keys_work_while_the_computer_thinks() {
    let game = Variant::load("oware").unwrap().start().unwrap();
    let limits = Limits::new().time(Duration::from_secs(600)).memory(1 << 20);
    let mut session = hosted(game, vec![Seat::Human, Seat::computer(Level::Hard)], limits, 1);
    let mut screen = screen_of(&mut session);
    screen.handle(Enter).unwrap();
    assert_eq!(screen.tick(Instant::now()).unwrap(), Pace::Busy);
    assert!(shown(&mut screen).contains("Computer is thinking"));
    spell(&mut screen, "u");
    assert!(shown(&mut screen).contains("Took back 1 move."));
}

#[test]
fn the_rules_and_the_moves_open_as_pages() {
    let mut session = session("kalah", "3 6 1");
    let mut screen = screen_of(&mut session);
    spell(&mut screen, "r");
    assert!(shown(&mut screen).contains("Choosing a move"));
    press(&mut screen, &[Escape, Char('m')]);
    assert_snapshot!("moves", shown(&mut screen));
}

#[test]
fn the_review_goes_to_the_move_that_lost_and_shows_the_better_one() {
    let variant = Variant::load("kalah").unwrap();
    let mut game = variant.start_from("1,0,0,0,1,0/0,0,0,0,8,1 18,19 1").unwrap();
    game.play("5").unwrap();
    game.resign();
    let mut session = hosted(game, vec![Seat::Human; 2], Limits::new().depth(30), 1);
    let mut screen = screen_of(&mut session);
    spell(&mut screen, "v");
    assert_snapshot!("review", shown(&mut screen));
}

fn rattle(screen: &mut impl Screen, random: &mut fastrand::Rng, inputs: u32) {
    use Input::{Backspace, Home, Left, PageDown, PageUp, Up, WheelDown};
    for _ in 0..inputs {
        let size = (random.u16(40..130), random.u16(14..45));
        let at = Position::new(random.u16(..size.0), random.u16(..size.1));
        let letter = Char(random.choice(Vec::from_iter("uyhxvrmopilg?+-1é田 c".chars())).unwrap());
        let keys = [Enter, Enter, Escape, Backspace, Left, Right, Up, Down, Home, End, PageUp];
        let others = [PageDown, letter, letter, letter, Click(at), Hover(at), WheelDown(at)];
        screen.handle(random.choice([&keys[..], &others].concat()).unwrap()).unwrap();
        screen.tick(Instant::now()).unwrap();
        assert!(!text(&drawn(screen, FULL, size)).trim().is_empty());
    }
}

#[test]
fn no_input_in_any_window_breaks_a_screen() {
    let random = &mut fastrand::Rng::with_seed(1);
    let mut menu = Menu::new(None).unwrap();
    cores::each(Variant::builtin_ids().zip(2..), |(id, seed)| {
        let (variant, random) = (Variant::load(id).unwrap(), &mut fastrand::Rng::with_seed(seed));
        let mut session = session_of(&variant, "");
        session.rename(Player::FIRST, &"田中".repeat(30));
        rattle(&mut screen_of(&mut session), random, 15);
        rattle(&mut Setup::new(variant), random, 8);
    });
    rattle(&mut menu, random, 300);
}

#[test]
fn a_board_of_asterisks_has_player_1_on_top() {
    let text = shown(&mut screen_of(&mut session("cmsc201", "")));
    let line = |wanted: &str| {
        let squeezed = |line: &str| line.replace(|it: char| !it.is_ascii_alphanumeric(), "");
        text.lines().position(|line| squeezed(line).contains(wanted)).expect(&text)
    };
    assert!(line("Player10") < line("123456") && line("123456") < line("1312111098"), "{text}");
}

/// The text of the screen with its lines run together.
fn flowed(screen: &mut impl Screen, size: (u16, u16)) -> String {
    text(&drawn(screen, FULL, size)).split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The first legal move, again and again.
fn careless(id: &str, moves: usize) -> Game {
    let mut game = Variant::load(id).unwrap().start_seeded(1).unwrap();
    for _ in 0..moves {
        game.legal_moves().iter().take(1).for_each(|name| game.play(name).unwrap());
    }
    game
}

/// With a person in the last seat only.
fn in_the_last_seat(game: Game) -> HostedSession {
    let mut seats = vec![Seat::computer(Level::Medium); game.variant().players() - 1];
    seats.push(Seat::Human);
    hosted(game, seats, Limits::new().depth(4), 1)
}

#[test]
fn ones_own_side_is_at_the_bottom_and_the_arrow_keys_follow_it() {
    let mut session = in_the_last_seat(careless("oware", 1));
    let mut screen = screen_of(&mut session);
    assert_snapshot!("second_seat", shown(&mut screen));
    press(&mut screen, &[Right]);
    assert_eq!(screen.chooser.answer().unwrap(), "b");
    press(&mut screen, &[Char('o'), Right]);
    assert!(place_of(&mut screen, "[c]").y < place_of(&mut screen, "─C─").y);
    assert_eq!(screen.chooser.answer().unwrap(), "a");

    let seats = vec![Seat::Human, Seat::computer(Level::Easy), Seat::computer(Level::Easy)];
    let mut session = hosted(careless("pic", 0), seats, Limits::new().depth(1), 1);
    let mut screen = screen_of(&mut session);
    let rows = ["Player 2 (", "Player 3 (", "Player 1:"].map(|it| place_of(&mut screen, it).y);
    assert!(rows.is_sorted(), "{rows:?}");
}

#[test]
fn the_arrows_follow_the_selected_way() {
    let mut session = session("bao", "");
    let mut screen = screen_of(&mut session);
    let inner_row = |screen: &mut GameScreen<'_>| {
        let row = place_of(screen, "[11]").y - 1;
        shown(screen).lines().nth(row.into()).unwrap().to_owned()
    };
    let one_way = inner_row(&mut screen);
    assert!(one_way.contains('←') && !one_way.contains('→'), "{one_way}");
    press(&mut screen, &[Right]);
    let other_way = inner_row(&mut screen);
    assert!(other_way.contains('→') && !other_way.contains('←'), "{other_way}");
}

#[test]
fn the_preview_is_whole_in_a_small_window_and_can_be_turned_off() {
    for (id, moves) in [("bao", 7), ("bao", 12), ("omweso", 40), ("pallanguzhi", 3), ("pic", 4)] {
        let mut session =
            session_of(&Variant::load(id).unwrap(), &careless(id, moves).moves().join(" "));
        let mut screen = screen_of(&mut session);
        for name in screen.session.game().legal_moves() {
            screen.chooser.select(&name);
            press(&mut screen, &[Escape]);
            let footprint =
                Footprint::of(screen.session.game(), &name, &screen.session.record().names);
            let effect = footprint.unwrap().effect;
            for size in [(40, 14), (80, 24)] {
                let all = flowed(&mut screen, size);
                assert!(all.contains(&effect), "{id}: {all}");
                assert!(all.contains(&format!("[{name}]")), "{id}: {all}");
            }
        }
    }
    let mut session = session("oware", "F c E d B b F b");
    let mut screen = screen_of(&mut session);
    spell(&mut screen, "pD");
    let picture = shown(&mut screen);
    assert!(!picture.contains("take") && !picture.contains("captures"), "{picture}");
}

#[test]
fn a_large_window_has_the_moves_and_the_rules_beside_the_board() {
    let mut session = session("kalah", "3 6 1");
    assert_snapshot!("side_panel", text(&drawn(&mut screen_of(&mut session), FULL, (140, 30))));
}

#[test]
fn the_review_opens_on_the_persons_move_and_plays_out_both_lines() {
    let mut session = in_the_last_seat(careless("kalah", 12));
    let mut screen = screen_of(&mut session);
    screen.handle(Char('v')).unwrap();
    let (mut now, mut headings) = (Instant::now(), Vec::new());
    while screen.tick(now).unwrap() != Pace::Idle {
        now += Duration::from_secs(1);
        let picture = shown(&mut screen);
        headings
            .extend(picture.lines().find(|it| it.contains("then best play")).map(str::to_owned));
    }
    headings.dedup();
    assert!(
        matches!(&headings[..], [one, other] if one.contains("Played: Player 2's") && other.contains("Better:")),
        "{headings:?}"
    );
    let lapse = shown(&mut screen);
    screen.handle(Char('l')).unwrap();
    assert!(shown(&mut screen).contains(&headings[0]));
    screen.handle(Char('q')).unwrap();
    assert_eq!(shown(&mut screen), lapse);
}

#[test]
fn other_moves_are_tried_and_played_on_from_and_the_game_is_kept() {
    let mut record = in_the_last_seat(careless("oware", 4)).record().clone();
    record.comment(1, "kept");
    record.comment(2, "of the move that is replaced");
    let (seats, limits) = (
        recorded_seats(&record, &Seat::computer(Level::Hard)),
        [(); 2].map(|()| Limits::new().depth(2)),
    );
    let mut viewer = Viewer::new(record, seats, limits, at(Speed::Instant)).unwrap();
    press(&mut viewer, &[Right]);
    let before = shown(&mut viewer);
    press(&mut viewer, &[Char('i'), Char('f'), Enter, Char('C'), Enter, Char('u')]);
    assert_snapshot!("trying", shown(&mut viewer));
    let Some(Leave::PlayOn(branch, _)) = press(&mut viewer, &[Char('g')]) else {
        panic!("no game")
    };
    assert_eq!(branch.game().moves(), ["A", "f"]);
    assert_eq!(branch.seats(), [Seat::computer(Level::Medium), Seat::Human]);
    assert_eq!(branch.record().comments.values().flatten().collect::<Vec<_>>(), ["kept"]);
    press(&mut viewer, &[Escape]);
    assert_eq!(shown(&mut viewer), before);
}

#[test]
fn no_input_breaks_the_viewer() {
    cores::each(
        ["oware", "bao", "sat-gol", "pic", "tchuka-ruma"].into_iter().zip(1..),
        |(id, seed)| {
            let (record, random) =
                (Record::new(careless(id, 6)), &mut fastrand::Rng::with_seed(seed));
            let (seats, limits) = (
                recorded_seats(&record, &Seat::computer(Level::Hard)),
                [(); 2].map(|()| Limits::new().depth(2)),
            );
            rattle(
                &mut Viewer::new(record, seats, limits, at(Speed::Instant)).unwrap(),
                random,
                400,
            );
        },
    );
}
