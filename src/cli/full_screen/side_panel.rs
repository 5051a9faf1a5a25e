//! The moves and the rules beside the board, where the terminal has room for them.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType, Padding, Widget};

use super::canvas::ROOMY_PIT;
use super::input::Input;
use super::look::{BOLD, CURSOR, FAINT, PLAIN};
use super::page::Page;
use super::panels::{self, wrapped};
use crate::game::Variant;
use crate::render::Picture;
use crate::render::plan::Plan;

const NARROWEST: u16 = 40;
const WIDEST: u16 = 64;
const LOWEST: u16 = 20;
/// What the game keeps, at the least.
const USUAL_WIDTH: u16 = 80;

#[derive(Default)]
pub struct SidePanel {
    /// Written out when it is first drawn.
    rules: Option<Page>,
    rules_area: Rect,
}

impl SidePanel {
    /// What is left of `body` for the game, and the panel's place if the board can spare one.
    pub fn split(&mut self, picture: Picture<'_>, body: Rect) -> (Rect, Option<Rect>) {
        self.rules_area = Rect::ZERO;
        // Two more for the stores.
        let board = (Plan::of(picture).columns as u16 + 2) * ROOMY_PIT;
        let width = body.width.saturating_sub(board.max(USUAL_WIDTH)).min(body.width * 3 / 8);
        if width < NARROWEST || body.height < LOWEST {
            return (body, None);
        }
        let parts = [Constraint::Fill(1), Constraint::Length(width.min(WIDEST))];
        let [game, panel] = Layout::horizontal(parts).areas(body);
        (game, Some(panel))
    }

    /// Shows the last of `stories`, or those round the `current` one.
    pub fn draw(
        &mut self,
        variant: &Variant,
        stories: &[String],
        current: Option<usize>,
        area: Rect,
        buffer: &mut Buffer,
    ) {
        let [moves, rules] =
            Layout::vertical([Constraint::Fill(2), Constraint::Fill(3)]).areas(area);
        let moves = boxed(" Moves ", moves, buffer);
        let (height, focus) = (usize::from(moves.height), current.unwrap_or(stories.len()));
        let told = |index: usize| {
            let style = if Some(index) == current { CURSOR } else { PLAIN };
            wrapped(&stories[index], style, moves.width)
        };
        let (first, end) = (focus.saturating_sub(height), stories.len().min(focus + height));
        let later: Vec<Line<'_>> = (focus.min(end)..end).flat_map(told).collect();
        let mut room = height - later.len().min(height / 2);
        let earlier = (first..focus.min(end)).rev().map(told).map_while(|story| {
            room = room.checked_sub(story.len())?;
            Some(story)
        });
        let mut lines: Vec<_> = earlier.collect::<Vec<_>>().into_iter().rev().flatten().collect();
        lines.extend(later);
        if stories.is_empty() {
            lines.push(Line::styled("No move has been made.", FAINT));
        }
        panels::write(lines, moves, buffer);

        self.rules_area = boxed(" Rules ", rules, buffer);
        let page = self.rules.get_or_insert_with(|| Page::rules(variant));
        page.draw_text("r or the wheel for more", self.rules_area, buffer);
    }

    /// Returns false unless it is the wheel, over the rules.
    pub fn scroll(&mut self, input: Input) -> bool {
        matches!(input, Input::WheelUp(at) | Input::WheelDown(at) if self.rules_area.contains(at))
            && self.rules.as_mut().is_some_and(|page| page.scroll(input))
    }
}

/// Draws a box, and returns its inside.
fn boxed(title: &str, area: Rect, buffer: &mut Buffer) -> Rect {
    let block = Block::bordered().border_type(BorderType::Rounded).border_style(FAINT);
    let block = block.title(Line::styled(title, BOLD)).padding(Padding::horizontal(1));
    let inside = block.inner(area);
    block.render(area, buffer);
    inside
}
