//! Steps through a game, reviews it, and tries what else could have been played: what the screen
//! holds, and how it answers input and time.

mod reviewing;
mod showing;
mod trying;
mod view;

use std::time::Instant;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use reviewing::Reviewing;
use showing::Showing;
use trying::Trying;

use super::animation::Animation;
use super::board::Board;
use super::chooser::Chooser;
use super::game_screen::Leave;
use super::input::Input;
use super::look::Preferences;
use super::page::Page;
use super::panels::{self, Frame};
use super::screen::{Pace, Screen};
use super::side_panel::SidePanel;
use crate::cli::failure::{Done, Failure};
use crate::engine::EndReason;
use crate::game::{Error, Game};
use crate::players::Seat;
use crate::record::Record;
use crate::render::Picture;
use crate::render::frames::Footprint;
use crate::review::{self, Lapse, ReviewedMove};
use crate::search::Limits;
use crate::session::Session;
use crate::support::english;

pub struct Viewer {
    record: Record,
    seats: Vec<Seat>,
    players_limits: Limits,
    /// For each position that is reviewed or tried.
    limits: Limits,
    moves: Vec<String>,
    stories: Vec<String>,
    /// The game as far as it has been stepped through.
    shown: Game,
    /// Of the move that comes next.
    next: Option<Footprint>,
    mode: Mode,
    animation: Option<Animation>,
    review: Option<Reviewing>,
    /// Shown until the next key.
    notice: String,
    page: Option<Page>,
    /// The text under the board as it was last drawn, but not cut short.
    commentary: Vec<String>,
    has_stepped: bool,
    is_smudged: bool,
    pub(super) preferences: Preferences,
    pub(super) board: Board,
    panel: SidePanel,
    frame: Frame,
}

enum Mode {
    Stepping,
    Showing(Box<Showing>),
    Trying(Box<Trying>),
}

impl Viewer {
    pub fn new(
        record: Record,
        seats: Vec<Seat>,
        [players_limits, limits]: [Limits; 2],
        preferences: Preferences,
    ) -> Result<Self, Failure> {
        let mut viewer = Self {
            moves: record.game.moves(),
            stories: panels::stories(&record.game, &record.picture().narrator())?,
            shown: record.game.for_replay(0),
            next: None,
            mode: Mode::Stepping,
            animation: None,
            review: None,
            notice: String::new(),
            page: None,
            commentary: Vec::new(),
            has_stepped: false,
            is_smudged: false,
            board: Board::for_players(&record.game, &seats),
            panel: SidePanel::default(),
            frame: Frame::default(),
            record,
            seats,
            players_limits,
            limits: review::limits(limits),
            preferences,
        };
        viewer.go_to(0)?;
        Ok(viewer)
    }

    /// Starts looking for lapses, which show as they are found.
    pub fn review(&mut self) -> Done {
        self.review = Some(Reviewing::start(&self.record, self.limits.clone())?);
        (self.has_stepped, self.is_smudged) = (false, panels::may_print(&self.shown));
        Ok(())
    }

    fn index(&self) -> usize {
        self.shown.moves_played()
    }

    /// The game on the board.
    fn game(&self) -> &Game {
        match &self.mode {
            Mode::Stepping => &self.shown,
            Mode::Showing(showing) => &showing.game,
            Mode::Trying(trying) => &trying.game,
        }
    }

    fn reviewed(&self) -> &[ReviewedMove] {
        self.review.as_ref().map_or(&[], |review| &review.moves)
    }

    fn lapse(&self) -> Option<&Lapse> {
        self.reviewed().get(self.index())?.lapse.as_ref()
    }

    /// The numbers of moves before each of the worst.
    fn worst(&self) -> Vec<usize> {
        review::worst(&review::losses(self.reviewed()))
    }

    fn opening(&self) -> Option<usize> {
        review::opening(&review::losses(self.reviewed()), &panels::persons(&self.seats))
    }

    fn go_to(&mut self, index: usize) -> Done {
        self.shown = self.record.game.for_replay(index);
        let footprint = |name: &String| Footprint::of(&self.shown, name, &self.record.names);
        self.next = self.moves.get(index).map(footprint).transpose()?;
        Ok(())
    }

    fn show_lines(&mut self) -> Done {
        match self.lapse() {
            Some(lapse) => {
                let showing = Showing::new(lapse.clone(), self.shown.clone(), &self.record.names)?;
                self.mode = Mode::Showing(Box::new(showing));
            }
            None => self.notice = "A review gives lines for the moves that lose.".to_owned(),
        }
        Ok(())
    }

    fn try_moves(&mut self) -> Done {
        let game = unresigned(self.shown.clone());
        if game.outcome().is_some() {
            self.notice = "The game is over here. Step back first.".to_owned();
            return Ok(());
        }
        let values = self.reviewed().get(self.index()).map(|it| it.moves.clone());
        let trying = Trying::new(game, values, self.limits.clone())?;
        self.mode = Mode::Trying(Box::new(trying));
        self.offer_moves(self.moves.get(self.index()).cloned());
        Ok(())
    }

    /// Lays out the moves that can be tried, with the cursor on `selected`.
    fn offer_moves(&mut self, selected: Option<String>) {
        if let Mode::Trying(trying) = &mut self.mode {
            let picture = Picture::of(&trying.game, &self.record.names);
            trying.chooser = Chooser::new(&trying.game, picture, None);
            trying.chooser.lay_out(&self.board.plan(picture));
            trying.chooser.select(&selected.unwrap_or_default());
        }
    }

    fn try_move(&mut self, name: &str) -> Done {
        let Mode::Trying(trying) = &mut self.mode else { return Ok(()) };
        match Animation::of(&trying.game, name) {
            Err(Error::Move(illegal)) => {
                self.notice = english::sentence(illegal.reason);
                trying.chooser.entry.clear();
            }
            animation => {
                self.animation = Some(animation?);
                trying.play(name)?;
                self.offer_moves(None);
            }
        }
        Ok(())
    }

    fn play_on(&mut self) -> Result<Option<Leave>, Failure> {
        // Not the game on the board, whose script is silenced.
        let mut game = unresigned(self.record.game.rewound(self.index()));
        if let Mode::Trying(trying) = &self.mode {
            trying.tried().iter().try_for_each(|name| game.play(name))?;
        }
        if game.outcome().is_some() {
            self.notice = "The game is over here. Step back first.".to_owned();
            return Ok(None);
        }
        let session = Session::branching(
            &self.record,
            self.index(),
            game,
            &self.seats,
            self.players_limits.clone(),
            fastrand::u64(..),
        );
        Ok(Some(Leave::PlayOn(Box::new(session), self.preferences)))
    }

    /// The commands that work whether or not moves are being tried.
    fn command(&mut self, letter: Option<char>) -> bool {
        match letter {
            Some('?') => self.page = Some(view::help()),
            Some('r') => self.page = Some(Page::rules(self.shown.variant())),
            Some('m') => self.page = Some(Page::new("This move", self.commentary.clone())),
            Some('p') => self.notice = self.preferences.toggle_preview(),
            Some('o') => {
                self.notice = self.board.turn(self.record.picture());
                if let Mode::Trying(trying) = &mut self.mode {
                    trying.chooser.lay_out(&self.board.plan(self.record.picture()));
                }
            }
            _ => return false,
        }
        true
    }

    fn step(&mut self, input: Input) -> Result<Option<Leave>, Failure> {
        let (index, mut worst) = (self.index(), self.worst().into_iter());
        let target = match (input, input.command()) {
            (Input::Escape, _) | (_, Some('q')) => return Ok(Some(Leave::Quit)),
            (_, Some('v')) if self.review.is_none() => return self.review().map(|()| None),
            (_, Some('l')) => return self.show_lines().map(|()| None),
            (_, Some('i')) => return self.try_moves().map(|()| None),
            (_, Some('g')) => return self.play_on(),
            (Input::Click(at), _) if self.board.pit_at(at).is_some() => {
                self.try_moves()?;
                return self.click(at).map(|()| None);
            }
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

    /// Answers input while moves are being tried.
    fn choose(&mut self, input: Input, letter: Option<char>) -> Result<Option<Leave>, Failure> {
        let Mode::Trying(trying) = &mut self.mode else { return Ok(None) };
        let is_typing = !trying.chooser.entry.is_empty();
        match (input, letter) {
            (Input::Escape | Input::Backspace, _) if is_typing => trying.chooser.handle(input),
            (Input::Escape, _) | (_, Some('q')) => self.mode = Mode::Stepping,
            (Input::Backspace, _) | (_, Some('u')) => match trying.take_back()? {
                None => self.mode = Mode::Stepping,
                name => self.offer_moves(name),
            },
            (_, Some('g')) => return self.play_on(),
            (Input::Enter | Input::Char(' '), _) => {
                trying.chooser.answer().map_or(Ok(()), |name| self.try_move(&name))?
            }
            (Input::Click(at), _) => self.click(at)?,
            _ => trying.chooser.handle(input),
        }
        Ok(None)
    }

    fn click(&mut self, at: Position) -> Done {
        let (Mode::Trying(trying), Some(pit)) = (&mut self.mode, self.board.pit_at(at)) else {
            return Ok(());
        };
        trying.chooser.click(&trying.game, pit).map_or(Ok(()), |name| self.try_move(&name))
    }

    fn respond(&mut self, input: Input) -> Result<Option<Leave>, Failure> {
        let mut letter = input.command();
        if let Mode::Trying(trying) = &mut self.mode {
            letter = trying.chooser.command(input);
            if let Input::Hover(at) = input {
                self.board.pit_at(at).map(|pit| trying.chooser.point_at(pit));
            }
        }
        if matches!(input, Input::Hover(_)) || self.preferences.speed.adjust(letter) {
            return Ok(None);
        }
        self.notice.clear();
        let was_sowing = self.animation.take().is_some();
        if matches!(self.mode, Mode::Showing(_)) {
            self.mode = Mode::Stepping;
            return Ok(None);
        }
        self.board.pan(input);
        if self.command(letter) {
            return Ok(None);
        }
        match &self.mode {
            // A key that skips the sowing must not play a move on a board not yet seen.
            Mode::Trying(trying) if was_sowing && trying.chooser.would_play_unseen(input) => {
                Ok(None)
            }
            Mode::Trying(_) => self.choose(input, letter),
            _ => self.step(input),
        }
    }
}

/// A resignation is no reason not to look at the moves that there were.
fn unresigned(mut game: Game) -> Game {
    if game.outcome().is_some_and(|end| end.reason() == EndReason::Resigned) {
        game.undo();
    }
    game
}

impl Screen for Viewer {
    type Exit = Leave;

    fn draw(&mut self, area: Rect, buffer: &mut Buffer) {
        match &mut self.page {
            Some(page) => page.draw(area, buffer),
            None => self.draw_game(area, buffer),
        }
    }

    fn handle(&mut self, input: Input) -> Result<Option<Leave>, Failure> {
        if let Some(page) = &mut self.page {
            let stays = page.scroll(input);
            self.page.take_if(|_| !stays);
            return Ok(None);
        }
        if self.panel.scroll(input) {
            return Ok(None);
        }
        let leave = self.respond(self.frame.translate(input))?;
        if let Mode::Trying(trying) = &mut self.mode {
            self.has_stepped = true;
            trying.preview.follow(&trying.chooser, &trying.game, &self.record.names);
        }
        Ok(leave)
    }

    fn tick(&mut self, now: Instant) -> Result<Pace, Failure> {
        if self.page.is_some() {
            return Ok(Pace::Idle);
        }
        let mut is_busy = self.animation.is_some();
        let (speed, narrator) = (self.preferences.speed, self.record.picture().narrator());
        self.animation.take_if(|animation| !animation.advance(now, speed, &narrator));
        match &mut self.mode {
            Mode::Stepping => {}
            Mode::Trying(trying) => is_busy |= trying.collect()?,
            Mode::Showing(showing) => {
                is_busy = true;
                if !showing.advance(now, &self.record.names, &mut self.animation)? {
                    self.mode = Mode::Stepping;
                }
            }
        }
        if let Some(review) = self.review.as_mut().filter(|review| !review.is_done()) {
            is_busy = true;
            self.is_smudged |= review.collect()? && panels::may_print(&self.shown);
            let is_ready = review.is_done() && !self.has_stepped;
            if let Some(index) = self.opening().filter(|_| is_ready) {
                self.animation = None;
                self.go_to(index)?;
                self.show_lines()?;
            }
        }
        Ok(Pace::of(std::mem::take(&mut self.is_smudged), is_busy))
    }
}
