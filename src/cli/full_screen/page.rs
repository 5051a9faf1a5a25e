//! Text that scrolls: the rules, the list of moves, the keys.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::input::Input;
use super::look::{BOLD, FAINT, PLAIN};
use super::panels::{self, Frame};
use crate::game::Variant;
use crate::render::explain::Explanation;
use crate::render::{Audience, wrap_to};
use crate::support::printable;

pub struct Page {
    title: String,
    paragraphs: Vec<Passage>,
    /// The first line in view.
    top: usize,
    height: usize,
    frame: Frame,
}

struct Passage {
    bullet: &'static str,
    text: String,
    style: Style,
}

impl Page {
    pub fn new(title: &str, lines: impl IntoIterator<Item = String>) -> Self {
        let paragraphs = lines.into_iter().map(|text| Passage::new("", &text, PLAIN)).collect();
        Self { title: title.to_owned(), paragraphs, top: 0, height: 1, frame: Frame::default() }
    }

    pub fn rules(variant: &Variant) -> Self {
        let Explanation { summary, sections, .. } = Explanation::to(Audience::Players, variant);
        let summary = Some(summary).filter(|summary| !summary.is_empty());
        let mut page = Self::new(&format!("The rules of {}", variant.name()), summary);
        for (title, points) in sections {
            if !page.paragraphs.is_empty() {
                page.paragraphs.push(Passage::new("", "", PLAIN));
            }
            page.paragraphs.push(Passage::new("", title, BOLD));
            let points = points.iter().map(|point| Passage::new(Explanation::BULLET, point, PLAIN));
            page.paragraphs.extend(points);
        }
        page
    }

    #[must_use]
    pub fn at_its_end(self) -> Self {
        Self { top: usize::MAX, ..self }
    }

    /// Returns false for input that has nothing to do with scrolling.
    pub fn scroll(&mut self, input: Input) -> bool {
        self.top = match input {
            Input::Up => self.top.saturating_sub(1),
            Input::Down => self.top.saturating_add(1),
            Input::WheelUp(_) => self.top.saturating_sub(3),
            Input::WheelDown(_) => self.top.saturating_add(3),
            Input::PageUp => self.top.saturating_sub(self.height),
            Input::PageDown | Input::Char(' ') => self.top.saturating_add(self.height),
            Input::Home => 0,
            Input::End => usize::MAX,
            Input::Hover(_) => self.top,
            _ => return false,
        };
        true
    }

    pub fn draw(&mut self, area: Rect, buffer: &mut Buffer) {
        let keys = [("↑↓", "scroll", None), ("Space", "next page", None), ("Esc", "back", None)];
        let [_, body] = self.frame.draw(&self.title, &keys, area, buffer);
        let body = Rect { y: body.y + 1, height: body.height - 1, ..body };
        self.draw_text("↓ more", panels::prose(body), buffer);
    }

    /// Says `more` on its last line while there is more to read.
    pub fn draw_text(&mut self, more: &str, area: Rect, buffer: &mut Buffer) {
        let lines: Vec<Line<'_>> =
            self.paragraphs.iter().flat_map(|it| it.lines(area.width)).collect();
        self.height = usize::from(area.height).saturating_sub(1).max(1);
        self.top = self.top.min(lines.len().saturating_sub(self.height));
        if self.top + self.height < lines.len() && area.height > 1 {
            let last = Rect { y: area.bottom() - 1, height: 1, ..area };
            Line::styled(more, FAINT).right_aligned().render(last, buffer);
        }
        panels::write(lines.into_iter().skip(self.top).take(self.height).collect(), area, buffer);
    }
}

impl Passage {
    fn new(bullet: &'static str, text: &str, style: Style) -> Self {
        Self { bullet, text: printable::lines(text), style }
    }

    fn lines(&self, width: u16) -> impl Iterator<Item = Line<'static>> {
        let lines = wrap_to(width.into(), &self.text, self.bullet).into_iter();
        lines.map(|line| Line::styled(line, self.style))
    }
}
