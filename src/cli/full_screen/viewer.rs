//! Steps through a game, and reviews it for the moves that lost most.

use std::sync::mpsc::{self, Receiver};
use std::time::Instant;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::animation::{Animation, Speed};
use super::board::Board;
use super::canvas::Marks;
use super::input::Input;
use super::look::{ALARM, BOLD, FAINT, LEGAL, PLAIN};
use super::panels::{self, Frame, key, wrapped};
use super::screen::{Pace, Screen};
use crate::cli::failure::{Done, Failure};
use crate::game::{Error, Game};
use crate::host::task::Task;
use crate::record::Record;
use crate::render::Picture;
use crate::render::frames::Footprint;
use crate::review::{self, Lapse, ReviewedMove};
use crate::search::Limits;
use crate::support::english::counted;

pub struct Viewer {
    record: Record,
    moves: Vec<String>,
    /// The game as far as it has been stepped through.
    shown: Game,
    /// Of the move that comes next.
    next: Option<Footprint>,
    animation: Option<Animation>,
    speed: Speed,
    limits: Limits,
    review: Option<Review>,
    has_stepped: bool,
    is_smudged: bool,
    board: Board,
    frame: Frame,
}

struct Review {
    /// `None` once it is done.
    task: Option<Task<Result<(), Error>>>,
    findings: Receiver<ReviewedMove>,
    examined: usize,
    lapses: Vec<ReviewedMove>,
}

impl Viewer {
    pub fn new(record: Record, limits: Limits, speed: Speed) -> Result<Self, Failure> {
        let mut viewer = Self {
            moves: record.game.moves(),
            shown: record.game.for_replay(0),
            next: None,
            animation: None,
            review: None,
            has_stepped: false,
            is_smudged: false,
            board: Board::default(),
            frame: Frame::default(),
            record,
            speed,
            limits,
        };
        viewer.go_to(0)?;
        Ok(viewer)
    }

    /// Starts looking for lapses, which show as they are found.
    pub fn review(&mut self) -> Done {
        let (game, (sender, findings)) = (self.record.game.clone(), mpsc::channel());
        let names = self.record.names.clone();
        let task = Task::start(self.limits.clone(), move |limits| {
            review::examine(&game, &names, &limits, |lapse| drop(sender.send(lapse)))
        })?;
        self.review = Some(Review { task: Some(task), findings, examined: 0, lapses: Vec::new() });
        self.is_smudged = panels::may_print(&self.shown);
        Ok(())
    }

    fn index(&self) -> usize {
        self.shown.moves_played()
    }

    fn go_to(&mut self, index: usize) -> Done {
        self.shown = self.record.game.for_replay(index);
        let footprint = |name: &String| Footprint::of(&self.shown, name, &self.record.names);
        self.next = self.moves.get(index).map(footprint).transpose()?;
        Ok(())
    }

    fn worst(&self) -> Vec<Lapse> {
        self.review.as_ref().map_or_else(Vec::new, |review| {
            review::worst(&review.lapses).into_iter().cloned().collect()
        })
    }

    /// How the review stands.
    fn summary(&self, worst: &[Lapse]) -> String {
        let numbers = self.record.game.move_numbers();
        let name =
            |lapse: &Lapse| format!("{}. {}?", numbers[lapse.index], self.moves[lapse.index]);
        match &self.review {
            None => String::new(),
            Some(Review { task: Some(_), examined, .. }) => {
                format!("Reviewing: {examined} of {} moves...", self.moves.len())
            }
            Some(_) if worst.is_empty() => "The review finds no move that lost much.".to_owned(),
            Some(_) => {
                format!("Lost most: {}", worst.iter().map(name).collect::<Vec<_>>().join("  "))
            }
        }
    }

    fn commentary(&self, lapse: Option<&Lapse>, width: u16) -> Vec<Line<'static>> {
        if let Some(animation) = &self.animation {
            return wrapped(animation.caption(), BOLD, width);
        }
        let (index, names) = (self.index(), &self.record.names);
        let mut lines = match &self.next {
            Some(next) => wrapped(
                &format!("{}. {}", self.shown.move_numbers()[index], next.story),
                BOLD,
                width,
            ),
            None => wrapped(&self.record.verdict(), LEGAL, width),
        };
        if let Some(lapse) = lapse {
            lines.extend(wrapped(&lapse.remark(), ALARM, width));
            let better =
                Footprint::of(&self.shown, &lapse.better.moves[0], names).unwrap_or_default();
            lines.extend(wrapped(&format!("If {}", better.story), LEGAL, width));
        }
        let preface = if index == 0 { self.record.comments_after(0) } else { &[] };
        for comment in preface.iter().chain(self.record.comments_after(index + 1)) {
            lines.extend(wrapped(&format!("{{{comment}}}"), PLAIN, width));
        }
        lines
    }
}

impl Screen for Viewer {
    type Exit = ();

    fn draw(&mut self, area: Rect, buffer: &mut Buffer) {
        let (worst, index) = (self.worst(), self.index());
        let keys = [
            ("←→", "step", Some(Input::Right)),
            key("q", "leave"),
            if self.review.is_some() {
                ("↑↓", "worst moves", Some(Input::Down))
            } else {
                key("v", "review")
            },
            ("Home", "start", Some(Input::Home)),
            ("End", "end", Some(Input::End)),
            ("+-", "speed", None),
        ];
        let title = format!(
            "{}, {index} of {}",
            self.shown.variant().name(),
            counted(self.moves.len(), "move")
        );
        let [strip, body] = self.frame.draw(&title, &keys, area, buffer);
        let queried: Vec<usize> = worst.iter().map(|lapse| lapse.index).collect();
        panels::move_strip(&self.record.game, Some(index), &queried, strip, buffer);

        let lapse = worst.iter().find(|lapse| lapse.index == index);
        let picture = Picture::of(&self.shown, &self.record.names);
        let (picture, marks) = match &self.animation {
            Some(animation) => animation.over(picture),
            None => {
                let better = lapse.and_then(|lapse| self.shown.pit_of(&lapse.better.moves[0]));
                (
                    picture,
                    Marks { better, ..self.next.as_ref().map(Marks::from).unwrap_or_default() },
                )
            }
        };
        let room = body.height - (body.height / 3).clamp(4, 9);
        let used = self.board.draw(picture, &marks, Rect { height: room, ..body }, buffer);
        let text = panels::prose(Rect { y: body.y + used, height: body.height - used, ..body });
        let mut lines = wrapped(&self.summary(&worst), FAINT, text.width);
        lines.resize(1, Line::default());
        lines.extend(self.commentary(lapse, text.width));
        panels::write(lines, text, buffer);
    }

    fn handle(&mut self, input: Input) -> Result<Option<()>, Failure> {
        let (input, index) = (self.frame.translate(input), self.index());
        if matches!(input, Input::Hover(_)) || self.speed.adjust(input.command()) {
            return Ok(None);
        }
        self.animation = None;
        self.board.pan(input);
        let mut worst = self.worst().into_iter().map(|lapse| lapse.index);
        let target = match (input, input.command()) {
            (Input::Escape, _) | (_, Some('q')) => return Ok(Some(())),
            (_, Some('v')) if self.review.is_none() => return self.review().map(|()| None),
            (Input::Right | Input::Enter | Input::Char(' '), _) => {
                let next = self.moves.get(index).map(|name| Animation::of(&self.shown, name));
                self.animation = next.transpose()?;
                Some(index + 1)
            }
            (Input::WheelDown(_), _) => Some(index + 1),
            (Input::Left | Input::Backspace | Input::WheelUp(_), _) => index.checked_sub(1),
            (Input::Down, _) => worst.find(|&other| other > index),
            (Input::Up, _) => worst.rfind(|&other| other < index),
            (Input::Home, _) => Some(0),
            (Input::End, _) => Some(self.moves.len()),
            _ => None,
        };
        if let Some(target) = target {
            self.has_stepped = true;
            self.go_to(target.min(self.moves.len()))?;
        }
        Ok(None)
    }

    fn tick(&mut self, now: Instant) -> Result<Pace, Failure> {
        let mut is_busy = self.animation.is_some();
        let (speed, narrator) = (self.speed, self.record.picture().narrator());
        self.animation.take_if(|animation| !animation.advance(now, speed, &narrator));
        if let Some(review) = self.review.as_mut().filter(|review| review.task.is_some()) {
            is_busy = true;
            let is_done = review.task.as_mut().and_then(Task::poll).transpose()?.is_some();
            for lapse in review.findings.try_iter() {
                review.examined += 1;
                review.lapses.push(lapse);
                self.is_smudged = panels::may_print(&self.shown);
            }
            if is_done {
                review.task = None;
                if let Some(first) = self.worst().first().filter(|_| !self.has_stepped) {
                    self.go_to(first.index)?;
                }
            }
        }
        Ok(Pace::of(std::mem::take(&mut self.is_smudged), is_busy))
    }
}
