//! The screen on which a game is played: what it holds, and how it answers input and time.

use std::time::Instant;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};

use super::animation::Animation;
use super::board::Board;
use super::chooser::Chooser;
use super::input::Input;
use super::look::Preferences;
use super::page::Page;
use super::panels::{self, Frame};
use super::preview::Preview;
use super::screen::{Pace, Screen};
use super::side_panel::SidePanel;
use super::viewer::Viewer;
use crate::cli::failure::{Done, Failure};
use crate::game::Error;
use crate::host::new_tests;
use crate::host::session::HostedSession;
use crate::host::task::Task;
use crate::players::{Choice, Seat};
use crate::rules::Pit;
use crate::session::{Retraced, Session};
use crate::support::{english, printable};

pub enum Leave {
    Quit,
    NewGame,
    /// To play this game, and then come back.
    PlayOn(Box<Session>, Preferences),
}

/// Where the game was started, and so where leaving it leads.
#[derive(Clone, Copy, PartialEq)]
pub enum Opener {
    Shell,
    Menu,
    Review,
}

pub enum Overlay {
    Page(Box<Page>),
    Review(Box<Viewer>),
}

pub struct GameScreen<'a> {
    pub(super) session: &'a mut HostedSession,
    pub(super) preferences: Preferences,
    pub(super) opener: Opener,
    /// Empty unless a person is to move.
    pub(super) chooser: Chooser,
    pub(super) preview: Preview,
    /// The width of the prompt, and the most lines that it has needed in this turn. The board
    /// does not grow back before the next, so that it does not jump as the cursor moves.
    pub(super) prompt_size: Size,
    /// Of the latest move, which the session has already played.
    pub(super) animation: Option<Animation>,
    pub(super) thought: Option<Task<Result<Choice, Error>>>,
    pub(super) hint: Option<Task<Result<Option<String>, Error>>>,
    pub(super) stories: Vec<String>,
    /// Shown until the next key.
    pub(super) notice: String,
    /// Shown until the person's next move, and for as long as saving fails.
    pub(super) warning: String,
    pub(super) is_asking_to_resign: bool,
    pub(super) overlay: Option<Overlay>,
    pub(super) board: Board,
    pub(super) panel: SidePanel,
    pub(super) frame: Frame,
    /// Where the moves that are written out were drawn.
    pub(super) buttons: Vec<(Rect, String)>,
    /// The pit that each player chose last.
    last_pits: Vec<Option<Pit>>,
    is_smudged: bool,
}

impl<'a> GameScreen<'a> {
    pub fn new(
        session: &'a mut HostedSession,
        preferences: Preferences,
        opener: Opener,
    ) -> Result<Self, Failure> {
        let mut screen = Self {
            preferences,
            opener,
            chooser: Chooser::default(),
            preview: Preview::default(),
            prompt_size: Size::ZERO,
            animation: None,
            thought: None,
            hint: None,
            stories: panels::stories(session.game(), &session.narrator())?,
            notice: String::new(),
            warning: String::new(),
            is_asking_to_resign: false,
            overlay: None,
            board: Board::for_players(session.game(), session.seats()),
            panel: SidePanel::default(),
            frame: Frame::default(),
            buttons: Vec::new(),
            last_pits: vec![None; session.game().variant().players()],
            is_smudged: false,
            session,
        };
        if opener == Opener::Review {
            let seat = |(name, seat): (&String, &Seat)| format!("{name} ({})", seat.short_name());
            let seats = screen.session.record().names.iter().zip(screen.session.seats()).map(seat);
            screen.notice = format!("A new game from here: {}.", english::list(seats, "and"));
        }
        screen.begin_turn()?;
        Ok(screen)
    }

    /// Follows any change to the game.
    fn begin_turn(&mut self) -> Done {
        (self.thought, self.hint, self.preview, self.chooser) = Default::default();
        self.prompt_size = Size::ZERO;
        self.warning = self.session.take_warning().unwrap_or(std::mem::take(&mut self.warning));
        let game = self.session.game();
        self.is_smudged |= self.session.has_bot() || panels::may_print(game);
        match game.player_to_move() {
            Some(player) if self.session.is_human(player) => {
                self.chooser = Chooser::new(game, self.session.picture(), self.last_pits[player]);
                self.chooser.lay_out(&self.board.plan(self.session.picture()));
            }
            // It thinks while the last move is still being shown.
            Some(_) => self.thought = Some(self.session.start_thinking()?),
            None => {}
        }
        self.update_preview();
        Ok(())
    }

    fn update_preview(&mut self) {
        self.preview.follow(&self.chooser, self.session.game(), &self.session.record().names);
    }

    fn play(&mut self, name: &str) -> Done {
        let game = self.session.game();
        let animation = match Animation::of(game, name) {
            Err(Error::Move(illegal)) => {
                self.notice = english::sentence(illegal.reason);
                self.chooser.entry.clear();
                return Ok(());
            }
            other => other?,
        };
        let (pit, number) = (game.pit_of(name), game.move_numbers()[game.moves_played()]);
        let report = self.session.play(name)?;
        let story = printable::line(&self.session.narrator().narrate(&report));
        self.stories.push(format!("{number}. {story}"));
        self.last_pits[report.mover] = pit.or(self.last_pits[report.mover]);
        self.animation = Some(animation);
        if self.session.is_human(report.mover)
            && !self.session.save_file().is_some_and(|file| file.is_failing())
        {
            self.warning.clear();
        }
        self.begin_turn()
    }

    fn click(&mut self, at: Position) -> Done {
        if let Some((_, name)) = self.buttons.iter().find(|(place, _)| place.contains(at)) {
            return self.play(&name.clone());
        }
        let (Some(pit), Some(selected)) = (self.board.pit_at(at), self.chooser.selected()) else {
            return Ok(());
        };
        let was_selected = selected.pit == Some(pit);
        match self.chooser.click(self.session.game(), pit) {
            Some(name) => return self.play(&name),
            None if was_selected => {
                self.notice = "Click one of the ways to sow it, on the line above.".to_owned()
            }
            None => {}
        }
        Ok(())
    }

    /// Returns false if the letter is no command.
    fn command(&mut self, letter: char) -> Result<bool, Failure> {
        let (game, is_persons_turn) = (self.session.game(), self.chooser.selected().is_some());
        let page = |page| Some(Overlay::Page(Box::new(page)));
        match letter {
            'u' => self.retrace(|session| Ok(session.undo()))?,
            'y' => self.retrace(HostedSession::redo)?,
            'h' if is_persons_turn => self.hint = Some(self.session.start_hint()?),
            'x' if is_persons_turn => self.is_asking_to_resign = true,
            'h' | 'x' => self.notice = "That needs a person to be on move.".to_owned(),
            't' => self.notice = new_tests::save_last_move(game),
            'p' => self.notice = self.preferences.toggle_preview(),
            'o' => {
                self.notice = self.board.turn(self.session.picture());
                self.chooser.lay_out(&self.board.plan(self.session.picture()));
            }
            'r' => self.overlay = page(Page::rules(game.variant())),
            'm' => self.overlay = page(self.move_list()),
            '?' => self.overlay = page(self.help()),
            'v' => {
                let (record, seats) =
                    (self.session.record().clone(), self.session.seats().to_vec());
                let limits = [(); 2].map(|()| self.session.limits().clone());
                let mut viewer = Viewer::new(record, seats, limits, self.preferences)?;
                viewer.board.seat = self.board.seat;
                viewer.review()?;
                self.overlay = Some(Overlay::Review(Box::new(viewer)));
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn retrace(&mut self, step: fn(&mut HostedSession) -> Result<Retraced, Error>) -> Done {
        let retraced = step(self.session)?;
        self.notice = retraced.to_string();
        match retraced {
            _ if !retraced.is_change() => return Ok(()),
            Retraced::Redone { .. } => {
                self.stories = panels::stories(self.session.game(), &self.session.narrator())?
            }
            _ => self.stories.truncate(self.session.game().moves_played()),
        }
        self.begin_turn()
    }

    fn handle_key(&mut self, input: Input) -> Result<Option<Leave>, Failure> {
        match self.chooser.command(input) {
            Some('q') => return Ok(Some(Leave::Quit)),
            Some('n') if self.opener == Opener::Menu => return Ok(Some(Leave::NewGame)),
            Some(letter) if self.command(letter)? => return Ok(None),
            _ => {}
        }
        match input {
            Input::Enter if self.session.game().outcome().is_some() => drop(self.command('v')?),
            Input::Enter | Input::Char(' ') => {
                self.chooser.answer().map_or(Ok(()), |name| self.play(&name))?
            }
            Input::Click(at) => self.click(at)?,
            Input::PageUp | Input::PageDown => self.board.pan(input),
            _ => self.chooser.handle(input),
        }
        Ok(None)
    }

    fn hover(&mut self, at: Position) {
        if let Some((_, name)) = self.buttons.iter().find(|(place, _)| place.contains(at)) {
            self.chooser.select(name);
        } else if let Some(pit) = self.board.pit_at(at) {
            self.chooser.point_at(pit);
        }
    }

    fn collect_thoughts(&mut self) -> Done {
        if let Some(hint) = self.hint.as_mut().and_then(Task::poll) {
            let name = hint?.unwrap_or_default();
            self.chooser.select(&name);
            (self.hint, self.notice) = (None, format!("Hint: play {name}."));
            self.update_preview();
        }
        match self.thought.as_mut().and_then(Task::poll).transpose()? {
            Some(Choice::Move(chosen)) => self.play(&self.session.game().name_of(chosen)),
            Some(Choice::Forfeit(reason)) => {
                self.warning = self.session.forfeit(&reason);
                self.begin_turn()
            }
            None => Ok(()),
        }
    }
}

impl Screen for GameScreen<'_> {
    type Exit = Leave;

    fn draw(&mut self, area: Rect, buffer: &mut Buffer) {
        match &mut self.overlay {
            Some(Overlay::Page(page)) => page.draw(area, buffer),
            Some(Overlay::Review(viewer)) => viewer.draw(area, buffer),
            None => self.draw_game(area, buffer),
        }
    }

    fn handle(&mut self, input: Input) -> Result<Option<Leave>, Failure> {
        if let Some(overlay) = &mut self.overlay {
            let stays = match overlay {
                Overlay::Page(page) => page.scroll(input),
                Overlay::Review(viewer) => match viewer.handle(input)? {
                    branch @ Some(Leave::PlayOn(..)) => return Ok(branch),
                    left => {
                        self.preferences = viewer.preferences;
                        left.is_none()
                    }
                },
            };
            self.overlay.take_if(|_| !stays);
            return Ok(None);
        }
        if self.panel.scroll(input) {
            return Ok(None);
        }
        let (input, mut leave) = (self.frame.translate(input), None);
        if let Input::Hover(at) = input {
            self.hover(at);
        } else if std::mem::take(&mut self.is_asking_to_resign) {
            if input.command() == Some('y') {
                self.session.resign();
                self.begin_turn()?;
            }
        } else if self
            .preferences
            .speed
            .adjust(input.command().filter(|_| self.chooser.entry.is_empty()))
        {
            self.notice = format!("Sowing speed: {}.", self.preferences.speed.name());
        } else {
            self.notice.clear();
            // A key that skips the sowing must not play a move on a board not yet seen.
            if self.animation.take().is_none() || !self.chooser.would_play_unseen(input) {
                leave = self.handle_key(input)?;
            }
        }
        self.update_preview();
        Ok(leave)
    }

    fn tick(&mut self, now: Instant) -> Result<Pace, Failure> {
        match &mut self.overlay {
            Some(Overlay::Review(viewer)) => return viewer.tick(now),
            Some(Overlay::Page(_)) => return Ok(Pace::Idle),
            None => {}
        }
        let was_busy = self.animation.is_some() || self.thought.is_some() || self.hint.is_some();
        if self.animation.is_none() {
            self.collect_thoughts()?;
        }
        let (speed, narrator) = (self.preferences.speed, self.session.narrator());
        self.animation.take_if(|animation| !animation.advance(now, speed, &narrator));
        Ok(Pace::of(std::mem::take(&mut self.is_smudged), was_busy))
    }
}
