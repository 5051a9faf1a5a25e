//! A person solves puzzles, and sees each try played out.

use std::time::Instant;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::text::{Line, Span};

use super::animation::{Animation, Speed};
use super::board::Board;
use super::canvas::Marks;
use super::chooser::Chooser;
use super::input::Input;
use super::look::{ALARM, BOLD, CHOSEN, FAINT, LEGAL, PLAIN};
use super::page::Page;
use super::panels::{self, Frame, Key, key, wrapped};
use super::screen::{Pace, Screen};
use crate::cli::failure::{Done, Failure};
use crate::game::{Error, Game, Variant};
use crate::render::{Picture, default_names};
use crate::support::{english, printable};
use crate::tools::puzzles::{Answer, Attempt, Puzzle, Try, result};

pub struct PuzzleScreen<'a> {
    variant: Variant,
    puzzles: &'a [Puzzle],
    attempts: Vec<Attempt>,
    index: usize,
    names: Vec<String>,
    /// At the puzzle's position.
    start: Game,
    chooser: Chooser,
    notice: String,
    proof: Option<Proof<'a>>,
    speed: Speed,
    rules: Option<Page>,
    board: Board,
    frame: Frame,
}

/// A move's line, as far as it has been shown.
struct Proof<'a> {
    answer: &'a Answer,
    game: Game,
    /// What each move that has been played did.
    stories: Vec<String>,
    animation: Option<Animation>,
    /// It goes on to the end by itself.
    is_running: bool,
}

impl Proof<'_> {
    /// Returns false at the end of the line.
    fn step(&mut self, names: &[String]) -> Result<bool, Error> {
        let Some(name) = self.answer.line.get(self.stories.len()) else { return Ok(false) };
        self.animation = Some(Animation::of(&self.game, name)?);
        let report = self.game.make_reported(self.game.find_move(name)?)?;
        let story = Picture::of(&self.game, names).narrator().narrate(&report);
        self.stories.push(printable::line(&story));
        Ok(true)
    }

    fn go_to(&mut self, moves: usize, names: &[String]) -> Result<(), Error> {
        while self.stories.len() > moves && self.game.undo() {
            self.stories.pop();
        }
        while self.stories.len() < moves && self.step(names)? {}
        (self.animation, self.is_running) = (None, false);
        Ok(())
    }
}

impl<'a> PuzzleScreen<'a> {
    /// There must be a puzzle.
    pub fn new(variant: &Variant, puzzles: &'a [Puzzle], speed: Speed) -> Result<Self, Failure> {
        let variant = variant.muted();
        let mut screen = Self {
            attempts: vec![Attempt::Untried; puzzles.len()],
            index: 0,
            names: default_names(variant.rules()),
            start: variant.start_from(&puzzles[0].position)?,
            chooser: Chooser::default(),
            notice: String::new(),
            proof: None,
            rules: None,
            board: Board::default(),
            frame: Frame::default(),
            variant,
            puzzles,
            speed,
        };
        screen.set(0)?;
        Ok(screen)
    }

    /// `Solved 7 of 10 at the first try, and 2 more after a miss.`
    pub fn score(&self) -> String {
        let count = |wanted| self.attempts.iter().filter(|&&it| it == wanted).count();
        let later = match count(Attempt::SolvedAfterAMiss) {
            0 => String::new(),
            later => format!(", and {later} more after a miss"),
        };
        format!(
            "Solved {} of {} at the first try{later}.",
            count(Attempt::Solved),
            self.puzzles.len()
        )
    }

    fn puzzle(&self) -> &'a Puzzle {
        &self.puzzles[self.index]
    }

    fn set(&mut self, index: usize) -> Done {
        self.start = self.variant.start_from(&self.puzzles[index].position)?;
        let picture = Picture::of(&self.start, &self.names);
        self.board.seat = picture.rules.own_seat(&[picture.position.mover()]);
        self.chooser = Chooser::new(&self.start, picture, None);
        self.chooser.lay_out(&self.board.plan(picture));
        (self.index, self.proof) = (index, None);
        Ok(())
    }

    fn attempt(&mut self, text: &str) -> Done {
        self.chooser.entry.clear();
        let answer = match self.puzzle().answer(&self.start, text) {
            Err(Error::Move(illegal)) => {
                self.notice = english::sentence(illegal.reason);
                return Ok(());
            }
            answer => answer?,
        };
        self.play_out(answer, if self.is_best(answer) { Try::Right } else { Try::Wrong })
    }

    fn play_out(&mut self, answer: &'a Answer, tried: Try) -> Done {
        self.attempts[self.index] = self.attempts[self.index].after(tried);
        let game = self.start.clone();
        let proof = Proof { answer, game, stories: Vec::new(), animation: None, is_running: true };
        Ok(self.proof.insert(proof).step(&self.names).map(drop)?)
    }

    fn is_best(&self, answer: &Answer) -> bool {
        answer.name == self.puzzle().best().name
    }

    /// Returns false after the last puzzle.
    fn go_on(&mut self) -> Result<bool, Failure> {
        let has_next = self.index + 1 < self.puzzles.len();
        if has_next {
            self.set(self.index + 1)?;
        }
        Ok(has_next)
    }

    fn click(&mut self, at: Position) -> Done {
        let Some(pit) = self.board.pit_at(at) else { return Ok(()) };
        match self.chooser.click(&self.start, pit) {
            Some(name) => self.attempt(&name),
            None => {
                self.notice = "Choose the way with ← and →, and try it with Enter.".to_owned();
                Ok(())
            }
        }
    }

    fn choose(&mut self, input: Input) -> Done {
        match input {
            Input::Enter | Input::Char(' ') => {
                return self.chooser.answer().map_or(Ok(()), |text| self.attempt(&text));
            }
            Input::Click(at) => return self.click(at),
            Input::Hover(at) => drop(self.board.pit_at(at).map(|pit| self.chooser.point_at(pit))),
            _ => self.chooser.handle(input),
        }
        Ok(())
    }

    /// Steps through the proof. Returns false once there is no more to do.
    fn watch(&mut self, input: Input) -> Result<bool, Failure> {
        let Some(proof) = &mut self.proof else { return Ok(true) };
        let (shown, answer) = (proof.stories.len(), proof.answer);
        match input {
            Input::Hover(_) | Input::PageUp | Input::PageDown => {}
            Input::Left | Input::WheelUp(_) => proof.go_to(shown.saturating_sub(1), &self.names)?,
            Input::WheelDown(_) => proof.go_to(shown + 1, &self.names)?,
            Input::Right => {
                proof.go_to(shown, &self.names)?;
                proof.step(&self.names)?;
            }
            Input::Home => proof.go_to(0, &self.names)?,
            Input::Enter | Input::Char(' ') if !proof.is_running => match self.is_best(answer) {
                true => return self.go_on(),
                false => self.proof = None,
            },
            Input::Escape => self.proof = None,
            _ => proof.go_to(usize::MAX, &self.names)?,
        }
        Ok(true)
    }

    fn keys(&self) -> Vec<Key> {
        let (answer, quit) = (key("s", "see the answer"), key("q", "quit"));
        let (skip, again, step) = (key("n", "skip"), key("t", "try again"), ("←→", "step", None));
        let enter = |action| ("Enter", action, Some(Input::Enter));
        let mut keys = match &self.proof {
            None => {
                vec![("←→", "choose", None), enter("try"), quit, answer, skip, key("r", "rules")]
            }
            Some(proof) if proof.is_running => {
                vec![enter("to the end"), step, quit, key("+", "faster"), key("-", "slower")]
            }
            Some(proof) if !self.is_best(proof.answer) => {
                vec![enter("try again"), quit, answer, skip, step]
            }
            Some(_) if self.index + 1 == self.puzzles.len() => vec![enter("finish"), step, again],
            Some(_) => vec![enter("next puzzle"), quit, step, again],
        };
        keys.extend((self.index > 0).then_some(key("p", "previous")));
        keys
    }

    fn prompt(&self, width: u16) -> Vec<Line<'static>> {
        let mut lines = wrapped(&self.puzzle().task(&self.start, &self.names), BOLD, width);
        let mut choice = Line::from("Your move: ");
        match self.chooser.selected().filter(|_| self.chooser.is_entry_selected()) {
            Some(selected) => {
                for other in self.chooser.alternatives() {
                    choice.push_span(match other.name == selected.name {
                        true => Span::styled(format!("[{}]", other.name), CHOSEN),
                        false => Span::styled(format!(" {} ", other.name), LEGAL),
                    });
                }
            }
            None => choice.push_span(format!("{}_", printable::line(&self.chooser.entry))),
        }
        lines.push(choice);
        lines.extend(wrapped(&self.notice, BOLD, width));
        lines
    }

    fn commentary(&self, proof: &Proof<'_>, width: u16) -> Vec<Line<'static>> {
        let (name, best) = (&proof.answer.name, self.puzzle().best());
        let [got, possible] = [proof.answer, best].map(|it| result(&self.start, it.value));
        let (verdict, style) = match self.attempts[self.index] {
            _ if !self.is_best(proof.answer) => (
                format!("No: against the best play, {name} {got}. Another move {possible}."),
                ALARM,
            ),
            Attempt::GivenAway => (format!("The answer is {name}, which {got}."), BOLD),
            _ => (format!("Right: {name} {got}."), LEGAL),
        };
        let mut lines = wrapped(&verdict, style, width);
        let mut stories = proof.stories.iter().rev();
        if let Some(animation) = &proof.animation {
            lines.extend(wrapped(animation.caption(), BOLD, width));
            // A move's story is held back while the move is being shown.
            stories.next();
        } else if let Some(outcome) = proof.game.outcome() {
            lines.extend(wrapped(
                &Picture::of(&proof.game, &self.names).result(outcome),
                BOLD,
                width,
            ));
        }
        for (age, story) in stories.enumerate() {
            lines.extend(wrapped(story, if age == 0 { PLAIN } else { FAINT }, width));
        }
        lines
    }
}

impl Screen for PuzzleScreen<'_> {
    type Exit = ();

    fn draw(&mut self, area: Rect, buffer: &mut Buffer) {
        if let Some(page) = &mut self.rules {
            return page.draw(area, buffer);
        }
        let (number, count) = (self.index + 1, self.puzzles.len());
        let difficulty = self.puzzle().difficulty().name();
        let title = format!("{}, puzzle {number} of {count} ({difficulty})", self.variant.name());
        let [strip, body] = self.frame.draw(&title, &self.keys(), area, buffer);
        let game = self.proof.as_ref().map_or(&self.start, |proof| &proof.game);
        panels::move_strip(game, None, &[], strip, buffer);

        let picture = Picture::of(game, &self.names);
        let (picture, marks) = match &self.proof {
            Some(Proof { animation: Some(animation), .. }) => animation.over(picture),
            Some(_) => (picture, Marks::default()),
            // No preview, since working out what a move does is the puzzle.
            None => {
                let legal = self.chooser.candidates.iter().filter_map(|it| it.pit).collect();
                let cursor = self.chooser.selected().and_then(|it| it.pit);
                (picture, Marks { legal, cursor, ..Marks::default() })
            }
        };
        let room = body.height - (body.height / 3).clamp(5, 9);
        let used = self.board.draw(picture, &marks, Rect { height: room, ..body }, buffer);
        let used = used + u16::from(body.height - used > 6);
        let text = panels::prose(Rect { y: body.y + used, height: body.height - used, ..body });
        let lines = match &self.proof {
            Some(proof) => self.commentary(proof, text.width),
            None => self.prompt(text.width),
        };
        panels::write(lines, text, buffer);
    }

    fn handle(&mut self, input: Input) -> Result<Option<()>, Failure> {
        if let Some(page) = &mut self.rules {
            let stays = page.scroll(input);
            self.rules.take_if(|_| !stays);
            return Ok(None);
        }
        let input = self.frame.translate(input);
        if !matches!(input, Input::Hover(_)) {
            self.notice.clear();
        }
        self.board.pan(input);
        let command =
            if self.proof.is_some() { input.command() } else { self.chooser.command(input) };
        let mut goes_on = true;
        match command {
            Some('q') => goes_on = false,
            Some('n') => goes_on = self.go_on()?,
            Some('p') => self.set(self.index.saturating_sub(1))?,
            Some('t') => self.proof = None,
            Some('s') => self.play_out(self.puzzle().best(), Try::SeesTheAnswer)?,
            Some('r') => self.rules = Some(Page::rules(&self.variant)),
            command if self.speed.adjust(command) => {}
            _ if self.proof.is_some() => goes_on = self.watch(input)?,
            _ => self.choose(input)?,
        }
        Ok((!goes_on).then_some(()))
    }

    fn tick(&mut self, now: Instant) -> Result<Pace, Failure> {
        let Some(proof) = self.proof.as_mut().filter(|_| self.rules.is_none()) else {
            return Ok(Pace::Idle);
        };
        let was_busy = proof.is_running || proof.animation.is_some();
        if proof.is_running && proof.animation.is_none() {
            proof.is_running = proof.step(&self.names)?;
        }
        let (speed, narrator) = (self.speed, Picture::of(&proof.game, &self.names).narrator());
        proof.animation.take_if(|animation| !animation.advance(now, speed, &narrator));
        Ok(Pace::of(false, was_busy))
    }
}
