//! Colours and characters. Screens draw in full, and a plainer terminal gets a translation.

use std::io;

use anstream::{AutoStream, ColorChoice};
use clap::Args;
use ratatui::buffer::Buffer;
use ratatui::style::{Color, Modifier, Style};
use ratatui::widgets::{Paragraph, Widget, Wrap};
use unicode_normalization::UnicodeNormalization;

use super::animation::Speed;
use super::screen::Screen;
use crate::support::printable;

pub const PLAIN: Style = Style::new();
pub const BOLD: Style = Style::new().add_modifier(Modifier::BOLD);
pub const FAINT: Style = Style::new().add_modifier(Modifier::DIM);
pub const WOOD: Style = Style::new().fg(Color::Yellow);
pub const LEGAL: Style = BOLD.fg(Color::Green);
pub const CURSOR: Style = BOLD.fg(Color::Cyan);
pub const CHOSEN: Style = CURSOR.add_modifier(Modifier::REVERSED);
pub const LANDING: Style = BOLD.fg(Color::Magenta);
pub const ARROW: Style = BOLD;
pub const ALARM: Style = BOLD.fg(Color::Red);

const SMALLEST: (u16, u16) = (40, 14);

#[derive(Args, Default)]
pub struct LookArgs {
    /// How fast seeds are sown on the full screen
    #[arg(long, default_value = "normal", help_heading = "Screen")]
    pub speed: Speed,
    /// Draw the full screen in ASCII [default: unless the locale is UTF-8]
    #[arg(long, help_heading = "Screen")]
    ascii: bool,
    /// Do not show what a move would do before it is played
    #[arg(long, help_heading = "Screen")]
    no_preview: bool,
}

impl LookArgs {
    pub fn preferences(&self) -> Preferences {
        Preferences { speed: self.speed, shows_preview: !self.no_preview }
    }
}

/// What a key can change, and the next screen keeps.
#[derive(Clone, Copy)]
pub struct Preferences {
    pub speed: Speed,
    pub shows_preview: bool,
}

impl Preferences {
    /// Returns a notice of the change.
    pub fn toggle_preview(&mut self) -> String {
        self.shows_preview = !self.shows_preview;
        format!("The preview is {}.", if self.shows_preview { "on" } else { "off" })
    }
}

#[derive(Clone, Copy)]
pub struct Look {
    pub has_colour: bool,
    pub has_unicode: bool,
}

impl Look {
    pub fn of_this_terminal(args: &LookArgs) -> Self {
        let setting = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(setting);
        let is_utf8 = locale.map_or(cfg!(windows), |name| name.to_lowercase().contains("utf"));
        let has_colour = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        Self { has_colour, has_unicode: is_utf8 && !args.ascii }
    }

    pub(super) fn draw(self, screen: &mut impl Screen, buffer: &mut Buffer) {
        let (area, (width, height)) = (buffer.area, SMALLEST);
        if area.width < width || area.height < height {
            let plea = format!("The window is too small. Make it {width} by {height} or more.");
            Paragraph::new(plea).wrap(Wrap { trim: true }).render(area, buffer);
        } else {
            screen.draw(area, buffer);
        }
        for cell in &mut buffer.content {
            if !self.has_colour {
                (cell.fg, cell.bg) = (Color::Reset, Color::Reset);
            }
            let first = cell.symbol().chars().next().unwrap_or(' ');
            if printable::is_control(first) {
                cell.set_char(' ');
            } else if !self.has_unicode && !cell.symbol().is_ascii() {
                cell.set_char(in_ascii(first));
            }
        }
    }
}

fn in_ascii(character: char) -> char {
    match character {
        '─' | '–' | '—' | '·' => '-',
        '│' => '|',
        '╭' | '╮' | '╰' | '╯' | '┌' | '┐' | '└' | '┘' => '+',
        '━' | '═' => '=',
        '┃' | '┏' | '┓' | '┗' | '┛' | '║' | '╔' | '╗' | '╚' | '╝' => '#',
        '•' => 'o',
        '◆' => '*',
        '×' => 'x',
        '←' | '‹' => '<',
        '→' | '›' => '>',
        '↑' | '↖' | '↗' => '^',
        '↓' | '↙' | '↘' => 'v',
        '…' => '.',
        '‘' | '’' => '\'',
        // An accented letter keeps its letter.
        other => other.nfd().find(char::is_ascii).unwrap_or('?'),
    }
}
