//! The second screen: the opponent, who starts, and the variant's house rules.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::input::Input;
use super::look::{ALARM, BOLD, CHOSEN, CURSOR, FAINT, PLAIN};
use super::panels::{self, Frame, wrapped};
use super::screen::Screen;
use crate::cli::failure::Failure;
use crate::game::{Error, Variant};
use crate::host::saves;
use crate::players::Seat;
use crate::rules::Player;
use crate::rules::overrides::Overrides;
use crate::search::{Level, Limits};
use crate::session::Session;
use crate::support::printable;

/// Where the person sits.
const FIRST: &str = "first";
const LAST: &str = "last";
const NOWHERE: &str = "only watch";

pub struct Setup {
    variant: Variant,
    /// The opponent, the person's seat, then the house rules.
    questions: Vec<Question>,
    current: usize,
    /// Why the choices do not go together.
    refusal: String,
    frame: Frame,
    /// Where each question's choices were drawn.
    buttons: Vec<(Rect, usize, usize)>,
}

struct Question {
    text: String,
    choices: Vec<String>,
    chosen: usize,
}

impl Question {
    fn new<T: ToString>(text: &str, choices: impl IntoIterator<Item = T>) -> Self {
        let choices = choices.into_iter().map(|choice| choice.to_string()).collect();
        Self { text: printable::line(text), choices, chosen: 0 }
    }

    fn answer(&self) -> &str {
        &self.choices[self.chosen]
    }
}

fn opponents() -> impl Iterator<Item = (&'static str, Seat)> {
    let named = [Level::Easy, Level::Medium, Level::Hard, Level::Random];
    let levels = named.into_iter().chain(Level::LADDER);
    levels.map(|level| (level.name(), Seat::computer(level))).chain([("a person", Seat::Human)])
}

impl Setup {
    pub fn new(variant: Variant) -> Self {
        let mut questions = match variant.players() {
            1 => vec![Question::new("Who plays?", ["you", "the computer"])],
            _ => vec![
                Question::new("Who do you play against?", opponents().map(|(name, _)| name)),
                Question::new("When do you move?", [FIRST, LAST, NOWHERE]),
            ],
        };
        let rules = variant.options().iter();
        questions.extend(rules.map(|rule| Question::new(&rule.question, &rule.choices)));
        let (refusal, frame, buttons) = Default::default();
        Self { variant, questions, current: 0, refusal, frame, buttons }
    }

    fn session(&self) -> Result<Session, Error> {
        let rules = self.variant.options();
        let (seating, options) = self.questions.split_at(self.questions.len() - rules.len());
        let changed = rules.iter().zip(options).filter(|(_, question)| question.chosen > 0);
        let overrides =
            changed.fold(Overrides::new(), |all, (rule, it)| all.option(&rule.name, it.answer()));
        // An option may change the number of players.
        let variant = self.variant.overridden(&overrides)?;
        let last = Player::at(variant.players() - 1);
        let (others, own_seat) = match seating {
            [opponent, order] => {
                let own_seat = [(FIRST, Player::FIRST), (LAST, last)]
                    .into_iter()
                    .find(|it| it.0 == order.answer());
                (
                    opponents().nth(opponent.chosen).map_or(Seat::Human, |(_, seat)| seat),
                    own_seat.map(|(_, seat)| seat),
                )
            }
            _ => (Seat::computer(Level::Hard), (seating[0].chosen == 0).then_some(Player::FIRST)),
        };
        let seat = |player| if Some(player) == own_seat { Seat::Human } else { others.clone() };
        let seed = fastrand::u64(..);
        Ok(Session::new(
            saves::dated(variant.start_seeded(seed)?),
            variant.rules().seats().map(seat).collect(),
            Limits::new(),
            seed,
        ))
    }

    /// The lines of one question. Notes each choice's place, counted from the first line.
    fn lines(&self, index: usize, width: u16, places: &mut Vec<Rect>) -> Vec<Line<'static>> {
        let (question, is_current) = (&self.questions[index], index == self.current);
        let mut lines = wrapped(&question.text, if is_current { BOLD } else { PLAIN }, width);
        lines.push(Span::styled(if is_current { "› " } else { "  " }, CURSOR).into());
        for (place, choice) in question.choices.iter().enumerate() {
            let span = match (place == question.chosen, is_current) {
                (true, true) => Span::styled(format!("[{choice}]"), CHOSEN),
                (true, false) => Span::styled(format!("[{choice}]"), CURSOR),
                (false, _) => Span::styled(format!(" {choice} "), FAINT),
            };
            if lines[lines.len() - 1].width() + span.width() > width.into() {
                lines.push("  ".into());
            }
            let last = lines.len() - 1;
            places.push(Rect::new(lines[last].width() as u16, last as u16, span.width() as u16, 1));
            lines[last].extend([span, " ".into()]);
        }
        lines.push(Line::default());
        lines
    }
}

impl Screen for Setup {
    /// `None` goes back to the menu.
    type Exit = Option<Session>;

    fn draw(&mut self, area: Rect, buffer: &mut Buffer) {
        let keys = [
            ("Enter", "start the game", Some(Input::Enter)),
            ("Esc", "back", Some(Input::Escape)),
            ("←→", "change", None),
            ("↑↓", "next question", None),
        ];
        let [_, body] = self.frame.draw(self.variant.name(), &keys, area, buffer);
        let body = panels::prose(Rect { y: body.y + 1, height: body.height - 1, ..body });
        let mut lines = wrapped(&self.refusal, ALARM, body.width);
        let height = |index| self.lines(index, body.width, &mut Vec::new()).len();
        let room = usize::from(body.height).saturating_sub(lines.len());
        let first = (0..self.current)
            .find(|&first| (first..=self.current).map(height).sum::<usize>() <= room);
        self.buttons.clear();
        for index in first.unwrap_or(self.current)..self.questions.len() {
            if lines.len() >= body.height.into() {
                break;
            }
            let (top, mut places) = (body.y + lines.len() as u16, Vec::new());
            lines.extend(self.lines(index, body.width, &mut places));
            for (choice, place) in places.into_iter().enumerate() {
                let place = Rect { x: body.x + place.x, y: top.saturating_add(place.y), ..place };
                self.buttons.push((place, index, choice));
            }
        }
        panels::write(lines, body, buffer);
    }

    fn handle(&mut self, input: Input) -> Result<Option<Self::Exit>, Failure> {
        let (count, question) = (self.questions.len(), &mut self.questions[self.current]);
        let choices = question.choices.len();
        match self.frame.translate(input) {
            Input::Escape => return Ok(Some(None)),
            Input::Enter => match self.session() {
                Ok(session) => return Ok(Some(Some(session))),
                Err(Error::Rules(problems)) => {
                    let cause = problems.iter().next().map(|problem| problem.message());
                    self.refusal = format!("These choices clash: {}.", cause.unwrap_or_default());
                }
                Err(other) => return Err(other.into()),
            },
            Input::Right | Input::Char(' ') => question.chosen = (question.chosen + 1) % choices,
            Input::Left => question.chosen = (question.chosen + choices - 1) % choices,
            Input::Down | Input::Tab | Input::WheelDown(_) => {
                self.current = (self.current + 1) % count
            }
            Input::Up | Input::WheelUp(_) => self.current = (self.current + count - 1) % count,
            Input::Click(at) => {
                if let Some(&(_, index, choice)) = self.buttons.iter().find(|it| it.0.contains(at))
                {
                    (self.current, self.questions[index].chosen) = (index, choice);
                }
            }
            _ => {}
        }
        Ok(None)
    }
}
