//! Draws the screen on which a game is played, and the pages that open from it.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Position, Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::game_screen::{GameScreen, Opener};
use super::input::Input;
use super::look::{ALARM, BOLD, CHOSEN, FAINT, LANDING, LEGAL, PLAIN};
use super::page::Page;
use super::panels::{self, Key, key, wrapped};
use crate::engine::Stage;
use crate::render::rounds;
use crate::support::printable;

/// The prompt and the two lines under it, unless the preview needs more.
const PROMPT_HEIGHT: u16 = 3;

const HELP: &str = "\
Choosing a move
  Arrows     move between the [marked] pits, and the ways to sow them
  A name     such as 3, C or 10cw, goes to that move
  Enter      plays it, as Space does
  Mouse      points at a pit, and plays it with a click
  PgUp PgDn  scroll a board that does not fit

  `last` (◆) marks where the last seed would fall, and `take` (×) what would
  be captured. Arrows show the way of sowing. Any key skips the sowing.

Commands
  u  y       undo and redo
  h          hint
  r          the rules
  m          the list of moves
  v          review the game, try other moves, or play on from any of them
  o          see the board from the other side
  p          turn the preview off or on
  t          add the last move to the rule file as a test
  x          resign
  +  -       sow faster or slower
  q          quit; `sower play --resume` goes on from here
  Ctrl-L     draw the screen again

  Where a command's letter begins a legal move, hold Alt for the command.";

impl GameScreen<'_> {
    pub(super) fn help(&self) -> Page {
        let saved = self.session.save_file().and_then(|file| file.saved_path());
        let saved = saved.map(|path| format!("\nThis game is saved in {}", path.display()));
        let help = match self.opener {
            Opener::Shell => HELP.to_owned(),
            Opener::Menu => HELP.replace("  q  ", "  n          a new game\n  q  "),
            Opener::Review => HELP
                .replace("quit; `sower play --resume` goes on from here", "back to the first game"),
        };
        let text = format!("{help}\n{}", saved.unwrap_or_default());
        Page::new("Keys", printable::lines(&text).lines().map(str::to_owned))
    }

    pub(super) fn move_list(&self) -> Page {
        let record = self.session.record();
        let comments =
            |moves| record.comments_after(moves).iter().map(|text| format!("  {{{text}}}"));
        let mut lines: Vec<String> = comments(0).collect();
        for (index, story) in self.stories.iter().enumerate() {
            lines.push(story.clone());
            lines.extend(comments(index + 1));
        }
        lines.push(if lines.is_empty() {
            "No move has been made.".to_owned()
        } else {
            record.verdict()
        });
        Page::new("Moves", lines).at_its_end()
    }

    fn keys(&self) -> Vec<Key> {
        let (help, quit) = (
            key("?", "keys"),
            key("q", if self.opener == Opener::Review { "back" } else { "quit" }),
        );
        let new_game = (self.opener == Opener::Menu).then_some(key("n", "new game"));
        let (undo, rules, moves) = (key("u", "undo"), key("r", "rules"), key("m", "moves"));
        let (redo, resign) = (key("y", "redo"), key("x", "resign"));
        if self.is_asking_to_resign {
            vec![key("y", "resign"), key("n", "play on")]
        } else if self.animation.is_some() {
            vec![("Any key", "skip", None), key("+", "faster"), key("-", "slower"), quit]
        } else if self.session.game().outcome().is_some() {
            [key("v", "review")]
                .into_iter()
                .chain(new_game)
                .chain([undo, moves, help, quit])
                .collect()
        } else if self.thought.is_some() {
            vec![undo, rules, moves, help, quit]
        } else {
            let (choose, play) = (("←→", "choose", None), ("Enter", "play", Some(Input::Enter)));
            let more = [key("v", "review"), key("o", "other side"), key("p", "preview")];
            [
                &[choose, play, help, quit, key("h", "hint"), undo, rules, moves, redo, resign],
                &more[..],
            ]
            .concat()
        }
    }

    pub(super) fn draw_game(&mut self, area: Rect, buffer: &mut Buffer) {
        let (keys, game) = (self.keys(), self.session.game());
        let round = game.rules().rounds.as_ref().map(|_| format!(", round {}", game.state().round));
        let tally = rounds::tally(game.rules(), game.state()).map(|it| format!(", {it}"));
        let standing: String = round.into_iter().chain(tally).collect();
        let title = format!("{}{standing}", game.variant().name());
        let [strip, body] = self.frame.draw(&title, &keys, area, buffer);
        panels::move_strip(game, None, &[], strip, buffer);

        let (body, panel) = self.panel.split(self.session.picture(), body);
        // A move's story is held back while the move is being shown.
        let told = self.stories.len().saturating_sub(self.animation.is_some().into());
        if let Some(panel) = panel {
            self.panel.draw(game.variant(), &self.stories[..told], None, panel, buffer);
        }

        let width = panels::prose(body).width;
        let ((lines, choices), warning) = (self.prompt(width), self.warning(width));
        let kept = if self.prompt_size.width == width { self.prompt_size.height } else { 0 };
        self.prompt_size = Size::new(width, kept.max(lines.len() as u16).max(PROMPT_HEIGHT));
        let usual = PROMPT_HEIGHT + (body.height / 5).clamp(2, 6);
        let room =
            body.height.saturating_sub(usual.max(self.prompt_size.height + warning.len() as u16));

        let (picture, marks) = match &self.animation {
            Some(animation) => animation.over(self.session.picture()),
            None => (
                self.session.picture(),
                self.preview.marks(&self.chooser, self.preferences.shows_preview),
            ),
        };
        let used = self.board.draw(picture, &marks, Rect { height: room, ..body }, buffer);
        let rest = Rect { y: body.y + used, height: body.height - used, ..body };
        let parts = [Constraint::Length(self.prompt_size.height), Constraint::Fill(1)];
        let gap = u16::from(rest.height > self.prompt_size.height + 4);
        let rest = Rect { y: rest.y + gap, height: rest.height - gap, ..rest };
        let [prompt, log] = Layout::vertical(parts).areas(panels::prose(rest));
        panels::write(lines, prompt, buffer);
        self.buttons.clear();
        if let Some(Position { x, y }) = choices {
            let place = Rect::new(prompt.x + x, prompt.y + y, width - x, 1);
            self.draw_alternatives(place.intersection(prompt), buffer);
        }
        // The panel has the older moves.
        let oldest = panel.map_or(0, |_| told.saturating_sub(self.session.seats().len()));
        self.draw_log(warning, &self.stories[oldest..told], log, buffer);
    }

    /// The lines under the board, and where in them the moves to choose from go.
    fn prompt(&self, width: u16) -> (Vec<Line<'static>>, Option<Position>) {
        let game = self.session.game();
        let name = printable::shortened(self.session.name(game.state().mover()), 24);
        let (headline, style): (String, Style) = match (&self.animation, game.state().stage) {
            (Some(animation), _) => (animation.caption().to_owned(), BOLD),
            (_, Stage::Over(outcome)) => (self.session.picture().result(outcome), LEGAL),
            _ if self.is_asking_to_resign => (format!("{name}, do you resign? (y/n)"), ALARM),
            _ if self.thought.is_some() => (format!("{name} is thinking..."), BOLD),
            (_, Stage::Picking) => {
                (format!("{name}, pick {}:", rounds::wanted_pick(game.rules())), BOLD)
            }
            (_, Stage::Asked(_)) => match self.session.picture().question() {
                Some(question) => (format!("{name}: {question}"), BOLD),
                None => (format!("{name}, the move is not over. Choose:"), BOLD),
            },
            _ => {
                let phase = self.session.picture().in_phase().unwrap_or_default();
                (format!("{name}, your move{phase}:"), BOLD)
            }
        };
        let is_choosing = self.animation.is_none() && !self.is_asking_to_resign;
        let mut lines = wrapped(&headline, style, width);
        let choices = self.chooser.answer().filter(|_| is_choosing).map(|name| {
            let mut taken = lines.last().map_or(0, Line::width) + 1;
            if taken + printable::width(&name) + 2 > width.into() {
                lines.push(Line::default());
                taken = 0;
            }
            Position::new(taken as u16, lines.len().saturating_sub(1) as u16)
        });
        let notice = if self.hint.is_some() { "Looking for a hint..." } else { &self.notice };
        lines.extend(wrapped(notice, BOLD, width));
        if is_choosing && self.preferences.shows_preview {
            lines.extend(wrapped(&self.preview.text(), LANDING, width));
        }
        (lines, choices)
    }

    /// The selected move, with any others that the board cannot show, each to be clicked.
    fn draw_alternatives(&mut self, area: Rect, buffer: &mut Buffer) {
        let (chooser, Some(selected)) = (&self.chooser, self.chooser.selected()) else { return };
        if !chooser.is_entry_selected() {
            let entry = format!("{}_", printable::line(&chooser.entry));
            return panels::write(vec![Line::styled(entry, BOLD)], area, buffer);
        }
        let alternatives = chooser.alternatives();
        let width = |name: &str| printable::width(name) as u16 + 3;
        let place = alternatives.iter().position(|it| it.name == selected.name).unwrap_or(0);
        let up_to_selected =
            |first: usize| alternatives[first..=place].iter().map(|it| width(&it.name));
        let first = (0..place).find(|&first| up_to_selected(first).sum::<u16>() <= area.width);
        let mut x = area.x;
        for candidate in &alternatives[first.unwrap_or(place)..] {
            let (text, style) = match candidate.name == selected.name {
                true => (format!("[{}]", candidate.name), CHOSEN),
                false => (format!(" {} ", candidate.name), LEGAL),
            };
            let button = Rect::new(x, area.y, width(&candidate.name) - 1, 1).intersection(area);
            panels::write(vec![Line::from(Span::styled(text, style))], button, buffer);
            self.buttons.push((button, candidate.name.clone()));
            x = x.saturating_add(width(&candidate.name));
        }
    }

    fn warning(&self, width: u16) -> Vec<Line<'static>> {
        match self.warning.as_str() {
            "" => Vec::new(),
            warning => wrapped(&format!("Warning: {warning}."), ALARM, width),
        }
    }

    /// `lines`, and then what the moves did, the latest first.
    fn draw_log(
        &self,
        mut lines: Vec<Line<'_>>,
        stories: &[String],
        area: Rect,
        buffer: &mut Buffer,
    ) {
        for (age, story) in stories.iter().rev().take(area.height.into()).enumerate() {
            let story = wrapped(story, if age == 0 { PLAIN } else { FAINT }, area.width);
            if age > 0 && lines.len() + story.len() > area.height.into() {
                break;
            }
            lines.extend(story);
        }
        if self.stories.is_empty() {
            let about = self.session.game().rules().about.description.as_deref();
            lines.extend(wrapped(about.unwrap_or_default(), FAINT, area.width));
        }
        panels::write(lines, area, buffer);
    }
}
