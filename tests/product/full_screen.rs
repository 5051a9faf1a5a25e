//! The real binary on a pseudo-terminal.

use std::io::{Read, Write};
use std::num::NonZeroU16;
use std::os::unix::fs::PermissionsExt;
use std::process::Child;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{fs, thread};

use pty_process::Size;
use pty_process::blocking::{Command, Pty};
use serde_json::json;
use vt100::{Color, MouseProtocolMode};

use crate::folder::{Folder, SOWER, assert_has};

const PATIENCE: Duration = Duration::from_secs(30);

struct Terminal {
    child: Child,
    pty: Arc<Pty>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
}

impl Terminal {
    fn start(folder: &Folder, arguments: &str) -> Self {
        Self::start_with(folder, arguments, &[])
    }

    fn start_with(folder: &Folder, arguments: &str, variables: &[(&str, &str)]) -> Self {
        let (pty, pts) = pty_process::blocking::open().unwrap();
        pty.resize(Size::new(24, 80)).unwrap();
        let child = Command::new(SOWER)
            .args(arguments.split_whitespace())
            .current_dir(folder.root())
            .envs(folder.variables())
            .envs([("TERM", "xterm"), ("LC_ALL", "C.UTF-8")])
            .env_remove("NO_COLOR")
            .env_remove("CLICOLOR")
            .env_remove("CLICOLOR_FORCE")
            .envs(variables.iter().copied())
            .spawn(pts)
            .unwrap();
        let (pty, (sender, output)) = (Arc::new(pty), mpsc::channel());
        let reader = Arc::clone(&pty);
        thread::spawn(move || {
            let mut chunk = [0; 4096];
            while let Ok(length @ 1..) = (&*reader).read(&mut chunk)
                && sender.send(chunk[..length].to_vec()).is_ok()
            {}
        });
        let [rows, columns] = [24, 80].map(|size| NonZeroU16::new(size).unwrap());
        Self { child, pty, output, parser: vt100::Parser::new(rows, columns, 0) }
    }

    fn sees(&mut self, wanted: &str) -> &mut Self {
        while !self.parser.screen().contents().contains(wanted) {
            match self.output.recv_timeout(PATIENCE) {
                Ok(bytes) => self.parser.process(&bytes),
                Err(_) => panic!("no `{wanted}` in\n{}", self.parser.screen().contents()),
            }
        }
        self
    }

    fn types(&mut self, keys: &str) -> &mut Self {
        (&*self.pty).write_all(keys.as_bytes()).unwrap();
        self
    }

    fn ends_restored(&mut self) {
        while let Ok(bytes) = self.output.recv_timeout(PATIENCE) {
            self.parser.process(&bytes);
        }
        assert!(self.child.wait().unwrap().success());
        let screen = self.parser.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor());
        assert_eq!(screen.mouse_protocol_mode(), MouseProtocolMode::None);
        let modes = rustix::termios::tcgetattr(&*self.pty).unwrap().local_modes;
        assert!(
            modes.contains(rustix::termios::LocalModes::ECHO | rustix::termios::LocalModes::ICANON)
        );
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        // It has usually ended by itself.
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

#[test]
fn from_the_menu_to_a_move_and_out() {
    let folder = Folder::new();
    let mut terminal = Terminal::start(&folder, "");
    terminal.sees("choose a sowing game").types("oware\r").sees("Who do you play against?");
    terminal.types("\r").sees("Player 1, your move: [A]");
    assert!(terminal.parser.screen().alternate_screen());
    terminal.types("\x1b[C\x1b[C").sees("your move: [C]").types("++\r").sees("Computer plays");
    terminal.types("q").sees("The game is saved in").ends_restored();
    Terminal::start(&folder, "").sees("Oware, after 2 moves").types("\x03").ends_restored();
}

#[test]
fn playing_on_from_the_review_leaves_the_first_game_to_resume() {
    let folder = Folder::new();
    folder.write(
        "forced.sower",
        "[Variant \"oware\"]\n[Start \"1,0,0,0,0,0/4,4,4,4,4,4 12,11 1\"]\n",
    );
    let play = "play forced.sower --speed instant --depth 1 --no-preview";
    let mut terminal = Terminal::start(&folder, play);
    terminal.sees("your move: [A]");
    assert!(!terminal.parser.screen().contents().contains("ending in"));
    terminal.types("\r").sees("plays A").types("v").sees("finds no move");
    terminal.types("\x1b[C").sees("1 of 1 move").types("g").sees("A new game from here");
    terminal.types("e\r").sees("plays e").types("q").sees("1 of 1 move");
    terminal.types("qq").sees("played on is saved in").ends_restored();
    assert_eq!(fs::read_dir(folder.path("sower")).unwrap().count(), 2);
    let mut resumed = Terminal::start(&folder, "play --resume");
    resumed.sees("Player 2, your move").types("\x03").ends_restored();
}

#[test]
fn a_killed_game_is_resumed_and_two_games_keep_apart() {
    let folder = Folder::new();
    let [mut first, mut second] =
        [(); 2].map(|()| Terminal::start(&folder, "play oware --speed instant"));
    first.sees("your move").types("B\r").sees("plays B");
    second.sees("your move").types("E\r").sees("plays E");
    drop((first, second));
    assert_eq!(fs::read_dir(folder.path("sower")).unwrap().count(), 2);
    assert_eq!(folder.path("sower").metadata().unwrap().permissions().mode() & 0o777, 0o700);
    Terminal::start(&folder, "play --resume").sees("plays E").types("\x03").ends_restored();
}

#[test]
fn two_games_on_one_file_do_not_overwrite_each_other() {
    let folder = Folder::new();
    folder.run_with("play oware --save game.sower", "C\n").ok();
    let resume = "play --resume game.sower --speed instant";
    let [mut first, mut second] = [(); 2].map(|()| Terminal::start(&folder, resume));
    second.sees("your move");
    first.sees("your move").types("a\r").sees("plays a");
    second.types("b\r").sees("something else changed game.sower");
    assert_eq!(folder.game("game.sower")["moves"], json!(["C", "a"]));
    assert!(folder.run("play --resume").ok().contains("Player 1, your move"));
}

#[test]
fn the_screen_follows_a_resize_and_a_signal_restores_it() {
    let folder = Folder::new();
    let mut terminal = Terminal::start(&folder, "play kalah --players hard,hard --time 10m");
    terminal.sees("is thinking");
    terminal.pty.resize(Size::new(10, 30)).unwrap();
    terminal.sees("too small");
    let process = rustix::process::Pid::from_child(&terminal.child);
    rustix::process::kill_process(process, rustix::process::Signal::TERM).unwrap();
    terminal.ends_restored();
}

#[test]
fn either_convention_turns_colour_off() {
    let has_colour = |variables: &[(&str, &str)]| {
        let folder = Folder::new();
        let mut terminal = Terminal::start_with(&folder, "play oware", variables);
        let screen = terminal.sees("Enter play").parser.screen();
        let mut cells = (0..24).flat_map(|row| (0..80).map(move |column| (row, column)));
        cells.any(|(row, column)| screen.cell(row, column).unwrap().fgcolor() != Color::Default)
    };
    assert!(has_colour(&[]));
    assert!(!has_colour(&[("NO_COLOR", "1")]));
    assert!(!has_colour(&[("CLICOLOR", "0")]));
}

#[test]
fn a_rule_file_or_the_ui_option_chooses_line_mode() {
    let folder = Folder::new();
    Terminal::start(&folder, "play cmsc201").sees("please tell me your name");
    Terminal::start(&folder, "play cmsc201 --ui full").sees("Enter play");
    Terminal::start(&folder, "play oware --ui plain").sees("Type a move");
    assert_has(&folder.run("play oware --ui full").failed(2), "needs a terminal");
}
