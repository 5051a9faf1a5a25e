//! The parts that several screens share: the title, the keys, and paragraphs of text.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Position, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget};

use super::input::Input;
use super::look::{BOLD, CHOSEN, CURSOR, FAINT, PLAIN};
use crate::game::{Error, Game};
use crate::players::Seat;
use crate::render::narrate::Narrator;
use crate::render::{Picture, markers, values, wrap_to};
use crate::rules::Player;
use crate::support::printable;

/// Longer lines of prose are hard to read.
const WIDEST_PROSE: u16 = 100;

/// A key as it is written, what it does, and the input that a click on it stands for.
pub type Key = (&'static str, &'static str, Option<Input>);

pub const fn key(letter: &'static str, action: &'static str) -> Key {
    (letter, action, Some(Input::Alt(letter.as_bytes()[0] as char)))
}

/// The title line and the line of keys round a screen.
#[derive(Default)]
pub struct Frame {
    buttons: Vec<(Rect, Input)>,
}

impl Frame {
    /// Returns what is left of the title line, and the area between the two lines.
    pub fn draw(
        &mut self,
        title: &str,
        keys: &[Key],
        area: Rect,
        buffer: &mut Buffer,
    ) -> [Rect; 2] {
        let parts = [Constraint::Length(1), Constraint::Fill(1), Constraint::Length(1)];
        let [top, body, mut bottom] = Layout::vertical(parts).areas(area);
        let title = format!(" {}  ", printable::shortened(title, usize::from(area.width) - 4));
        let (end, _) = buffer.set_stringn(top.x, top.y, title, top.width.into(), BOLD);
        self.buttons.clear();
        for &(name, action, input) in keys {
            let line = Line::from(vec![
                Span::styled(format!(" {name} "), CURSOR),
                format!("{action} ").into(),
            ]);
            let place = Rect { width: line.width() as u16, ..bottom };
            if place.width <= bottom.width {
                line.render(place, buffer);
                self.buttons.extend(input.map(|input| (place, input)));
                (bottom.x, bottom.width) = (place.right(), bottom.width - place.width);
            }
        }
        [Rect::new(end, top.y, top.right().saturating_sub(end + 1), 1), body]
    }

    /// Turns a click on one of the keys into that key.
    pub fn translate(&self, input: Input) -> Input {
        let clicked = |at: Position| self.buttons.iter().find(|(place, _)| place.contains(at));
        match input {
            Input::Click(at) => clicked(at).map_or(input, |&(_, key)| key),
            _ => input,
        }
    }
}

/// The middle of `area`, for text.
pub fn prose(area: Rect) -> Rect {
    area.inner(Margin::new((area.width.saturating_sub(WIDEST_PROSE) / 2).max(1), 0))
}

pub fn wrapped(text: &str, style: Style, width: u16) -> Vec<Line<'static>> {
    let lines = wrap_to(width.into(), &printable::lines(text), "").into_iter();
    lines.filter(|line| !line.is_empty()).map(|line| Line::styled(line, style)).collect()
}

/// The lines under a board: what a script keeps off it, and what the markers and symbols mean.
pub fn legend(picture: Picture<'_>, width: u16) -> Vec<Line<'static>> {
    let lines = |items, style| {
        let lines = values::packed(items, "   ", width.into()).into_iter();
        lines.flat_map(move |line| wrapped(&line, style, width))
    };
    let markers = markers::meanings(picture).into_iter().map(|line| line.trim().to_owned());
    let meanings = markers.chain(values::meanings(picture)).collect();
    lines(values::off_the_board(picture, true), PLAIN).chain(lines(meanings, FAINT)).collect()
}

pub fn write(lines: Vec<Line<'_>>, area: Rect, buffer: &mut Buffer) {
    Paragraph::new(lines).render(area, buffer);
}

/// As much of the list of moves as fits: its end, or the part round the `current` one.
pub fn move_strip(
    game: &Game,
    current: Option<usize>,
    queried: &[usize],
    area: Rect,
    buffer: &mut Buffer,
) {
    const MOVES_AHEAD: usize = 4;
    let (names, numbers) = (game.moves(), game.move_numbers());
    let end = current.map_or(names.len(), |index| names.len().min(index + 1 + MOVES_AHEAD));
    let (mut spans, mut width) = (Vec::new(), 0);
    for index in (0..end).rev() {
        let is_numbered = index == 0 || numbers[index] != numbers[index - 1];
        let number = if is_numbered { format!(" {}. ", numbers[index]) } else { " ".to_owned() };
        let name = format!("{}{}", names[index], if queried.contains(&index) { "?" } else { "" });
        width += number.len() + printable::width(&name);
        if width > area.width.into() {
            break;
        }
        spans.push(Span::styled(name, if current == Some(index) { CHOSEN } else { PLAIN }));
        spans.push(Span::styled(number, FAINT));
    }
    spans.reverse();
    Line::from(spans).right_aligned().render(area, buffer);
}

/// What each move of the game did, on one line with its number.
pub fn stories(game: &Game, narrator: &Narrator<'_>) -> Result<Vec<String>, Error> {
    let mut replay = game.for_replay(0);
    let tell = |(name, number): (String, usize)| {
        let report = replay.make_reported(replay.find_move(&name)?)?;
        Ok(format!("{number}. {}", printable::line(&narrator.narrate(&report))))
    };
    game.moves().into_iter().zip(game.move_numbers()).map(tell).collect()
}

pub fn persons(seats: &[Seat]) -> Vec<Player> {
    Player::enumerate(seats).filter(|(_, seat)| **seat == Seat::Human).map(|it| it.0).collect()
}

/// Whether playing a move may write to the terminal, as a script does while it is being written.
pub fn may_print(game: &Game) -> bool {
    let prints = |text: &str| text.contains("print(") || text.contains("debug(");
    game.rules().scripts.iter().any(|script| prints(&script.text))
}
