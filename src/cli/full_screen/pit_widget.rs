//! Draws one pit or store. Every mark has a shape as well as a colour.

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Widget};

use super::look::{ALARM, BOLD, CHOSEN, CURSOR, FAINT, LANDING, LEGAL, PLAIN, WOOD};
use crate::render::{Picture, values};

#[derive(Default)]
pub struct PitWidget {
    pub label: String,
    pub is_labelled_above: bool,
    pub seeds: u32,
    /// The count, with any signs.
    pub count: String,
    /// A script's values, which are drawn in place of the seeds.
    pub symbols: Vec<String>,
    pub is_legal: bool,
    pub has_cursor: bool,
    pub has_hand: bool,
    pub fates: Vec<Fate>,
}

/// What a move does to a pit, or should have done.
#[derive(Clone, Copy)]
pub enum Fate {
    Landing,
    Captured,
    Better,
}

impl Fate {
    /// Its word, the sign that stands in where that does not fit, and its style.
    fn mark(self) -> (&'static str, &'static str, Style) {
        match self {
            Self::Landing => ("last", "◆", LANDING),
            Self::Captured => ("take", "×", ALARM),
            Self::Better => ("best", "!", LEGAL),
        }
    }
}

impl PitWidget {
    pub fn draw(&self, area: Rect, buffer: &mut Buffer) {
        let label = match (self.is_legal, self.has_cursor) {
            (_, true) => Line::styled(format!("[{}]", self.label), CHOSEN),
            (true, _) => Line::styled(format!("[{}]", self.label), LEGAL),
            _ => Line::styled(self.label.clone(), PLAIN),
        };
        if area.height < 3 {
            self.draw_flat(label, area, buffer)
        } else {
            self.draw_box(label, area, buffer)
        }
    }

    fn outline_style(&self) -> Style {
        match self.fates.last() {
            _ if self.has_cursor => CURSOR,
            Some(fate) => fate.mark().2,
            None if self.has_hand => CURSOR,
            None => WOOD,
        }
    }

    fn count_style(&self) -> Style {
        if self.seeds == 0 { FAINT } else { BOLD }
    }

    /// Every fate, with signs for as many of the first as the width calls for.
    fn marks(&self, width: u16) -> Line<'static> {
        let with_signs = |signs: usize| {
            let mark = |(index, fate): (usize, &Fate)| match fate.mark() {
                (_, sign, style) if index < signs => Span::styled(sign, style),
                (word, _, style) if index > signs => Span::styled(format!("+{word}"), style),
                (word, _, style) => Span::styled(word, style),
            };
            self.fates.iter().enumerate().map(mark).collect::<Line<'_>>()
        };
        let fitting = (0..self.fates.len()).map(with_signs).find(|it| it.width() <= width.into());
        fitting.unwrap_or_else(|| with_signs(self.fates.len()))
    }

    fn draw_box(&self, label: Line<'_>, area: Rect, buffer: &mut Buffer) {
        let outline = match (self.has_cursor, self.has_hand) {
            (true, _) => BorderType::Thick,
            (_, true) => BorderType::Double,
            _ => BorderType::Rounded,
        };
        let block = Block::bordered().border_type(outline).border_style(self.outline_style());
        let inside = block.inner(area);
        block.render(area, buffer);
        let edges = [area.top(), area.bottom() - 1];
        let [near, far] = if self.is_labelled_above { edges } else { [edges[1], edges[0]] };
        centre(&label, inside, near, buffer);
        let (mut rows, mut style) =
            (values::packed(self.symbols.clone(), "", inside.width.into()), BOLD);
        rows.reverse();
        if rows.is_empty() {
            rows = pile(self.seeds as usize, inside.width.into(), usize::from(inside.height - 1));
            style = WOOD;
        }
        // Symbols that fill the pit push its count out to the rim.
        let is_full = rows.len() >= inside.height.into();
        let count_style = if self.symbols.is_empty() { self.count_style() } else { FAINT };
        let count = Line::styled(&self.count, count_style);
        centre(&count, inside, if is_full { far } else { inside.bottom() - 1 }, buffer);
        centre(&self.marks(inside.width), inside, far, buffer);
        let floor = inside.bottom() - u16::from(!is_full);
        for (row, y) in rows.into_iter().zip((inside.top()..floor).rev()) {
            centre(&Line::styled(row, style), inside, y, buffer);
        }
    }

    /// A label and a count in brackets, for a board with no room for boxes.
    fn draw_flat(&self, label: Line<'_>, area: Rect, buffer: &mut Buffer) {
        let (left, right) = match self.fates[..] {
            // The cursor still shows in the label.
            [.., one, other] => (one.mark().1, other.mark().1),
            [only] if self.has_cursor => (">", only.mark().1),
            [only] => (only.mark().1, only.mark().1),
            [] if self.has_cursor => (">", "<"),
            [] if self.has_hand => ("#", "#"),
            [] => ("(", ")"),
        };
        let mut count = Line::default();
        count.push_span(Span::styled(left, self.outline_style()));
        count.push_span(Span::styled(format!("{:>2}", self.count), self.count_style()));
        count.push_span(Span::styled(right, self.outline_style()));
        let lines = if self.is_labelled_above { [label, count] } else { [count, label] };
        for (line, y) in lines.iter().zip(area.top()..) {
            centre(line, area, y, buffer);
        }
    }
}

/// The size of a pit, made larger if its symbols need that. A box is at least `boxed` wide.
pub fn with_room_for_symbols(pit: Size, boxed: u16, picture: Picture<'_>) -> Size {
    if values::width(picture) == 0 {
        return pit;
    }
    let width = pit.width.max(boxed).max(values::PIT_WIDTH as u16 + 2);
    let lines =
        |pit| values::packed(values::symbols(picture, pit), "", usize::from(width - 2)).len();
    let most = picture.rules.geometry().pits().map(lines).max().unwrap_or(0);
    Size::new(width, pit.height.max(most as u16 + 2))
}

/// Writes over the middle of row `y`, and leaves the rest of it as it is.
pub fn centre(line: &Line<'_>, area: Rect, y: u16, buffer: &mut Buffer) {
    let width = area.width.min(line.width().try_into().unwrap_or(u16::MAX));
    let place = Rect::new(area.x + (area.width - width) / 2, y, width, 1);
    Clear.render(place, buffer);
    line.render(place, buffer);
}

/// The seeds as rows of dots from the bottom up, packed as closely as they need to be.
fn pile(seeds: usize, width: usize, rows: usize) -> Vec<String> {
    let spaced = width.div_ceil(2).min(4);
    let row = |index: usize| {
        let share = |room: usize| seeds.saturating_sub(index * room).min(room);
        match seeds {
            _ if seeds <= spaced * rows => vec!["•"; share(spaced)].join(" "),
            _ if seeds <= width * rows => "•".repeat(share(width)),
            _ if seeds > 2 * width * rows && index + 1 == rows => {
                format!("{}+", ":".repeat(width - 1))
            }
            _ => [":".repeat(share(2 * width) / 2), ".".repeat(share(2 * width) % 2)].concat(),
        }
    };
    (0..rows).map(row).collect()
}
