//! Draws the screen on which a game is looked over.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use super::showing::Showing;
use super::trying::Trying;
use super::{Mode, Viewer};
use crate::cli::full_screen::canvas::Marks;
use crate::cli::full_screen::input::Input;
use crate::cli::full_screen::look::{ALARM, BOLD, FAINT, LANDING, LEGAL, PLAIN};
use crate::cli::full_screen::page::Page;
use crate::cli::full_screen::panels::{self, Key, key, wrapped};
use crate::game::Game;
use crate::render::{Picture, values};
use crate::review::value_text;
use crate::search::RankedMove;
use crate::support::english::counted;
use crate::support::printable;

/// The most lines of values at once. They turn as pages do, to follow the cursor.
const VALUE_LINES: usize = 3;

const HELP: &str = "\
Stepping
  ← →        the move before, and the next
  Home End   the start and the end
  v          review the game
  ↑ ↓        the moves that lost most, which have a `?`
  l          play out this move's line, and the better one; any key stops that

Trying other moves
  i          see every move's value here, and try any of them; so does a click
  Enter      try the move under the cursor, and go on for any player
  u          take it back
  Esc        back to the game
  g          play on from the board as it stands, in a new game

  A value is how far ahead the mover ends with best play. `~` marks an estimate.

The screen
  m          all the text under the board
  r          the rules
  o          see the board from the other side
  p          turn the preview off or on
  +  -       sow faster or slower
  PgUp PgDn  scroll a board that does not fit
  q          leave";

type Paragraphs = Vec<(String, Style)>;

pub fn help() -> Page {
    Page::new("Keys", HELP.lines().map(str::to_owned))
}

impl Viewer {
    fn keys(&self) -> Vec<Key> {
        let (help, play_on) = (key("?", "keys"), key("g", "play on"));
        match self.mode {
            Mode::Showing(_) => {
                vec![
                    ("Any key", "stop", Some(Input::Escape)),
                    key("+", "faster"),
                    key("-", "slower"),
                ]
            }
            Mode::Trying(_) => vec![
                ("Enter", "try", Some(Input::Enter)),
                key("u", "undo"),
                ("Esc", "back", Some(Input::Escape)),
                help,
                ("←→", "choose", None),
                play_on,
            ],
            Mode::Stepping => {
                let review = match self.review {
                    Some(_) => ("↑↓", "worst", Some(Input::Down)),
                    None => key("v", "review"),
                };
                let first = [("←→", "step", Some(Input::Right)), key("q", "leave"), help];
                let lines = self.lapse().map(|_| key("l", "lines"));
                first
                    .into_iter()
                    .chain(lines)
                    .chain([review, key("i", "try moves"), play_on])
                    .collect()
            }
        }
    }

    pub(super) fn draw_game(&mut self, area: Rect, buffer: &mut Buffer) {
        let (index, moves) = (self.index(), counted(self.moves.len(), "move"));
        let title = format!("{}, {index} of {moves}", self.shown.variant().name());
        let [strip, body] = self.frame.draw(&title, &self.keys(), area, buffer);
        panels::move_strip(&self.record.game, Some(index), &self.worst(), strip, buffer);
        let (body, panel) = self.panel.split(self.record.picture(), body);
        if let Some(panel) = panel {
            self.panel.draw(self.shown.variant(), &self.stories, Some(index), panel, buffer);
        }

        let width = panels::prose(body).width;
        let (paragraphs, marks) = match &self.mode {
            Mode::Stepping => self.of_the_game(width),
            Mode::Showing(showing) => self.of_a_line(showing),
            Mode::Trying(trying) => self.of_a_try(trying, width),
        };
        let mut lines: Vec<Line<'_>> =
            paragraphs.iter().flat_map(|(text, style)| wrapped(text, *style, width)).collect();
        self.commentary =
            paragraphs.into_iter().map(|it| it.0).filter(|it| !it.is_empty()).collect();
        let usual = if self.review.is_some() {
            (body.height / 2).min(9)
        } else {
            (body.height / 3).clamp(4, 9)
        };
        // A preview is never cut short, even if the board has to give way.
        let needed = if matches!(self.mode, Mode::Stepping) { 0 } else { lines.len() as u16 };
        let room = body.height.saturating_sub(usual.max(needed));

        let position = *self.game().state();
        let picture = Picture { position: &position, ..self.record.picture() };
        let (picture, marks) = match &self.animation {
            Some(animation) => animation.over(picture),
            None => (picture, marks),
        };
        let used = self.board.draw(picture, &marks, Rect { height: room, ..body }, buffer);
        let text = panels::prose(Rect { y: body.y + used, height: body.height - used, ..body });
        if lines.len() > text.height.into() && matches!(self.mode, Mode::Stepping) {
            lines.truncate(usize::from(text.height) - 1);
            lines.push(Line::styled("m shows the rest", FAINT).right_aligned());
        }
        panels::write(lines, text, buffer);
    }

    fn of_the_game(&self, width: u16) -> (Paragraphs, Marks) {
        let (index, lapse) = (self.index(), self.lapse());
        let marks = self.next.as_ref().map(Marks::from).unwrap_or_default();
        let better = lapse.and_then(|lapse| self.shown.pit_of(&lapse.better.moves[0]));
        let mut text = vec![(self.notice.clone(), BOLD), (self.progress(), FAINT)];
        if let Some(animation) = &self.animation {
            text.push((animation.caption().to_owned(), BOLD));
            return (text, marks);
        }
        text.push(match self.stories.get(index) {
            Some(story) => (story.clone(), BOLD),
            None => (self.record.verdict(), LEGAL),
        });
        if let Some(lapse) = lapse {
            text.push((lapse.remark(), ALARM));
            let lines = lapse.lines().map(|(which, line)| format!("{which}: {line}"));
            text.extend(lines.into_iter().zip([PLAIN, LEGAL]));
        }
        let preface = if index == 0 { self.record.comments_after(0) } else { &[] };
        let comments = preface.iter().chain(self.record.comments_after(index + 1));
        text.extend(comments.map(|comment| (format!("{{{comment}}}"), PLAIN)));
        if let Some(reviewed) = self.reviewed().get(index) {
            text.push((values_text(&reviewed.moves, &reviewed.played.name, width), PLAIN));
        }
        text.push((self.findings(), FAINT));
        (text, Marks { better, ..marks })
    }

    fn progress(&self) -> String {
        let running = self.review.as_ref().filter(|review| !review.is_done());
        running.map_or_else(String::new, |review| {
            format!("Reviewing: {} of {} moves...", review.moves.len(), self.moves.len())
        })
    }

    fn findings(&self) -> String {
        let numbers = self.record.game.move_numbers();
        let name = |index: usize| format!("{}. {}?", numbers[index], self.moves[index]);
        let worst: Vec<String> = self.worst().into_iter().map(name).collect();
        match &self.review {
            Some(review) if review.is_done() && worst.is_empty() => {
                "The review finds no move that lost much.".to_owned()
            }
            Some(review) if review.is_done() => {
                let praise =
                    if self.opening().is_none() { "No move of yours lost much. " } else { "" };
                format!("{praise}Lost most: {}", worst.join("  "))
            }
            _ => String::new(),
        }
    }

    fn of_a_line(&self, showing: &Showing) -> (Paragraphs, Marks) {
        let (line, lapse) = (showing.line(), &showing.lapse);
        let (name, first) = (self.name(&self.shown), &line.moves[0]);
        let heading = match showing.which {
            0 => (format!("Played: {name}'s {first}, then best play."), ALARM),
            _ => (format!("Better: {first} instead, then best play."), LEGAL),
        };
        let current = showing.made() - usize::from(self.animation.is_some());
        let shown = |(index, name): (usize, &String)| bracketed(name, index == current);
        let moves: Vec<String> = line.moves.iter().enumerate().map(shown).collect();
        let caption = match (&self.animation, &showing.next) {
            (Some(animation), _) => animation.caption().to_owned(),
            (None, Some(_)) if current == 0 && showing.which == 0 => lapse.remark(),
            (None, Some(next)) => next.story.clone(),
            (None, None) => line.result.clone(),
        };
        let marks = showing.next.as_ref().map(Marks::from).unwrap_or_default();
        (vec![heading, (moves.join(" "), PLAIN), (caption, BOLD)], marks)
    }

    fn of_a_try(&self, trying: &Trying, width: u16) -> (Paragraphs, Marks) {
        let Trying { game, chooser, preview, .. } = trying;
        let (tried, shows_preview) = (trying.tried(), self.preferences.shows_preview);
        let (name, picture) = (self.name(game), Picture::of(game, &self.record.names));
        let selected = chooser.answer().unwrap_or_default();
        let mut text = Vec::new();
        if !tried.is_empty() {
            let latest = &tried[tried.len().saturating_sub(usize::from(width) / 6)..];
            let gap = if latest.len() < tried.len() { "... " } else { "" };
            text.push((format!("Tried: {gap}{}", latest.join(" ")), FAINT));
        }
        match (&self.animation, game.outcome()) {
            (Some(animation), _) => text.push((animation.caption().to_owned(), BOLD)),
            (_, Some(outcome)) => {
                text.extend([(picture.result(outcome), LEGAL), (self.notice.clone(), BOLD)])
            }
            _ => {
                let values = trying.values().map(|values| values_text(values, &selected, width));
                let question = picture.question().map(|it| it + " ").unwrap_or_default();
                text.extend([
                    (format!("{question}Try for {name}: [{}]", printable::line(&selected)), BOLD),
                    (self.notice.clone(), BOLD),
                    (values.unwrap_or_else(|| "Working out the values...".to_owned()), PLAIN),
                ]);
                text.extend(shows_preview.then(|| (preview.text(), LANDING)));
            }
        }
        (text, preview.marks(chooser, shows_preview))
    }

    /// Of the player to move.
    fn name(&self, game: &Game) -> String {
        printable::shortened(&self.record.names[game.state().mover()], 24)
    }
}

fn bracketed(text: &str, is_chosen: bool) -> String {
    if is_chosen { format!("[{text}]") } else { text.to_owned() }
}

/// Every move with its value, the best first, or as many as fit along with the `chosen` one.
fn values_text(moves: &[RankedMove], chosen: &str, width: u16) -> String {
    let item =
        |it: &RankedMove| bracketed(&format!("{}: {}", it.name, value_text(it)), it.name == chosen);
    let items = ["Values".to_owned()].into_iter().chain(moves.iter().map(item)).collect();
    let lines = values::packed(items, "  ", width.into());
    let page = lines.iter().position(|line| line.contains('[')).unwrap_or(0) / VALUE_LINES;
    lines.chunks(VALUE_LINES).nth(page).unwrap_or_default().join("\n")
}
