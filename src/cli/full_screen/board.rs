//! A board on the screen, with its players round it. One that does not fit scrolls.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use ratatui::text::{Line, Span};

use super::canvas::{FLAT_HEIGHT, Marks, Measure, paint, standing};
use super::input::Input;
use super::look::PLAIN;
use super::panels;
use super::pit_widget::centre;
use crate::game::Game;
use crate::players::Seat;
use crate::render::Picture;
use crate::render::plan::Plan;
use crate::rules::{Pit, Player, Slot};
use crate::support::printable;

/// Remembers how far it has scrolled, and where it drew each pit.
#[derive(Default)]
pub struct Board {
    /// Whose side is at the bottom. `None` draws it as line mode does.
    pub seat: Option<Player>,
    scroll: Position,
    /// The size of the view and the marks that it last followed. Until they change it may be panned.
    followed: (Size, [Option<Slot>; 4]),
    whole: Size,
    pits: Vec<(Rect, Pit)>,
}

impl Board {
    /// With a person's own side at the bottom, if there is only one among `seats`.
    pub fn for_players(game: &Game, seats: &[Seat]) -> Self {
        Self { seat: game.rules().own_seat(&panels::persons(seats)), ..Self::default() }
    }

    pub fn plan(&self, picture: Picture<'_>) -> Plan {
        self.seat.map_or_else(|| Plan::of(picture), |player| Plan::seen_by(picture, player))
    }

    /// Goes round to the next player's seat, and returns a notice of that.
    pub fn turn(&mut self, picture: Picture<'_>) -> String {
        if picture.rules.board.is_shared {
            return "This board has no sides.".to_owned();
        }
        let first = Plan::of(picture).above.first().copied().unwrap_or(Player::FIRST);
        let player = self.seat.map_or(first, |player| picture.rules.geometry().next_player(player));
        self.seat = Some(player);
        format!("Seen from the seat of {}.", printable::shortened(&picture.names[player], 24))
    }

    pub fn pit_at(&self, at: Position) -> Option<Pit> {
        self.pits.iter().find(|(area, _)| area.contains(at)).map(|&(_, pit)| pit)
    }

    /// Scrolls by a screenful on Page Up or Page Down: along the rows, then on to the next ones.
    pub fn pan(&mut self, input: Input) {
        let (view, Position { x, y }) = (self.followed.0, self.scroll);
        let (across, down) = (view.width * 3 / 4, (view.height / 2).max(1));
        let last = Position::new(self.whole.width - view.width, self.whole.height - view.height);
        self.scroll = match input {
            Input::PageDown if x == last.x && y < last.y => Position::new(0, y + down),
            Input::PageDown => Position::new(x + across, y),
            Input::PageUp if x == 0 && y > 0 => Position::new(last.x, y.saturating_sub(down)),
            Input::PageUp => Position::new(x.saturating_sub(across), y),
            _ => return,
        };
    }

    /// Draws from the top of `area`, and returns how many of its lines that took.
    pub fn draw(
        &mut self,
        picture: Picture<'_>,
        marks: &Marks,
        area: Rect,
        buffer: &mut Buffer,
    ) -> u16 {
        let plan = self.plan(picture);
        let above = standings(picture, &plan.above, area.width);
        let mut below = standings(picture, &plan.below, area.width);
        below.extend(panels::legend(picture, area.width));
        let written = (above.len() + below.len()) as u16;
        let room = Size::new(area.width, area.height.saturating_sub(written).max(FLAT_HEIGHT + 1));
        let mut measure = Measure::of(picture, &plan, room);
        let scrolls = measure.whole.width > room.width || measure.whole.height > room.height;
        // One line goes to saying so.
        let room = Size::new(room.width, room.height - u16::from(scrolls));
        if scrolls {
            measure = Measure::of(picture, &plan, room);
        }

        let mut canvas = Buffer::empty(Rect::from((Position::ORIGIN, measure.whole)));
        let slots = paint(picture, marks, &plan, &measure, &mut canvas);
        let size =
            Size::new(measure.whole.width.min(room.width), measure.whole.height.min(room.height));
        // The landing comes into view first, so that the cursor wins if both cannot.
        let foci =
            [marks.landing, marks.better.map(Slot::Pit), marks.cursor.map(Slot::Pit), marks.hand];
        let has_changed = std::mem::replace(&mut self.followed, (size, foci)) != (size, foci);
        self.whole = measure.whole;
        for focus in foci.into_iter().filter(|_| has_changed) {
            if let Some((place, _)) = slots.iter().find(|(_, slot)| Some(*slot) == focus) {
                self.scroll.x =
                    self.scroll.x.min(place.x).max(place.right().saturating_sub(size.width));
                self.scroll.y =
                    self.scroll.y.min(place.y).max(place.bottom().saturating_sub(size.height));
            }
        }
        self.scroll.x = self.scroll.x.min(measure.whole.width - size.width);
        self.scroll.y = self.scroll.y.min(measure.whole.height - size.height);
        let view = Rect::from((self.scroll, size));

        let corner =
            Position::new(area.x + (area.width - size.width) / 2, area.y + above.len() as u16);
        let on_screen =
            |at: Position| Position::new(at.x - view.x + corner.x, at.y - view.y + corner.y);
        for at in view.positions().filter(|&at| area.contains(on_screen(at))) {
            buffer[on_screen(at)] = canvas[at].clone();
        }
        let pits = slots.iter().filter_map(|&(place, slot)| Some((place, slot.pit()?)));
        self.pits = pits
            .clone()
            .map(|(place, pit)| (place.intersection(view), pit))
            .filter(|(seen, _)| !seen.is_empty())
            .map(|(seen, pit)| (Rect::from((on_screen(seen.as_position()), seen.as_size())), pit))
            .collect();
        if scrolls {
            below.insert(0, out_of_sight(pits.map(|(place, _)| place), view, picture, area.width));
        }
        let lines = above.iter().zip(area.y..).chain(below.iter().zip(corner.y + size.height..));
        for (line, y) in lines.filter(|&(_, y)| y < area.bottom()) {
            centre(line, area, y, buffer);
        }
        area.height.min(size.height + written + u16::from(scrolls))
    }
}

/// The players side by side, on as many lines as they need.
fn standings(picture: Picture<'_>, players: &[Player], width: u16) -> Vec<Line<'static>> {
    let mut lines: Vec<Line<'_>> = Vec::new();
    for &player in players {
        let next = standing(picture, player, width.into());
        let span = Span::styled(format!("{next}  "), next.style);
        match lines.last_mut() {
            Some(line) if line.width() + span.width() <= width.into() => line.push_span(span),
            _ => lines.push(span.into()),
        }
    }
    lines
}

/// Says how many pits lie beyond each edge of the view.
fn out_of_sight(
    pits: impl Iterator<Item = Rect>,
    view: Rect,
    picture: Picture<'_>,
    width: u16,
) -> Line<'static> {
    let mut hidden = [("←", 0), ("↑", 0), ("↓", 0), ("→", 0)];
    for pit in pits {
        let beyond = [
            pit.x < view.x,
            pit.y < view.y,
            pit.bottom() > view.bottom(),
            pit.right() > view.right(),
        ];
        if let Some(edge) = beyond.iter().position(|&is_beyond| is_beyond) {
            hidden[edge].1 += 1;
        }
    }
    let hidden = hidden.iter().filter(|(_, count)| *count > 0);
    let parts: Vec<String> = hidden
        .map(|(arrow, count)| format!("{arrow} {}", picture.rules.text.pit.counted(*count)))
        .collect();
    let line = |keys: &str| Line::styled(format!("{keys}   {}", parts.join("   ")), PLAIN);
    let whole = line("PgUp and PgDn scroll the board");
    if whole.width() <= width.into() { whole } else { line("PgUp PgDn") }
}
