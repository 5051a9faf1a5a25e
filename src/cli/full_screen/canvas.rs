//! Draws the whole of a board, with pits as large as the room allows.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType, Widget};

use super::arrows;
use super::look::{BOLD, CURSOR, WOOD};
use super::pit_widget::{Fate, PitWidget, with_room_for_symbols};
use crate::engine::Storage;
use crate::render::frames::Footprint;
use crate::render::plan::Plan;
use crate::render::way::Way;
use crate::render::{Picture, markers, values};
use crate::rules::{Pit, Player, Slot};
use crate::support::printable;

const WIDEST_PIT: u16 = 11;
pub const ROOMY_PIT: u16 = 7;
pub const FLAT_HEIGHT: u16 = 2;
/// The room that the rim round the board takes.
const RIM: Size = Size::new(4, 2);
const WIDEST_NAME: usize = 28;

#[derive(Default)]
pub struct Marks {
    pub legal: Vec<Pit>,
    pub cursor: Option<Pit>,
    pub landing: Option<Slot>,
    pub captures: Vec<Pit>,
    /// Where the sowing has got to.
    pub hand: Option<Slot>,
    pub better: Option<Pit>,
    pub way: Way,
}

impl From<&Footprint> for Marks {
    fn from(Footprint { origin, landing, captures, way, .. }: &Footprint) -> Self {
        let (captures, way) = (captures.clone(), way.clone());
        Self { cursor: *origin, landing: *landing, captures, way, ..Self::default() }
    }
}

/// The sizes of a board's parts.
pub struct Measure {
    pit: Size,
    /// The room for names at the left of their rows.
    names: u16,
    has_rim: bool,
    pub whole: Size,
}

impl Measure {
    pub fn of(picture: Picture<'_>, plan: &Plan, room: Size) -> Self {
        let (rows, players) = (plan.rows.len() as u16, picture.rules.seats());
        let across = (plan.columns + plan.banks[0].stores.iter().flatten().count()) as u16;
        let pits = picture.rules.geometry().pits();
        let label = pits.clone().map(|pit| picture.label(pit).len()).max().unwrap_or(0) as u16;
        let scores = players.map(|player| picture.position.score(player).to_string().len());
        let count =
            pits.map(|pit| count(picture, pit).len()).chain(scores).fold(2, usize::max) as u16;
        let named = plan.banks.iter().filter_map(|bank| bank.player);
        let names = named
            .map(|_| WIDEST_NAME.min(usize::from(room.width) * 2 / 7) as u16)
            .max()
            .unwrap_or(0);

        let (boxed, flat) = ((label + 4).max(count + 2), label.max(count) + 2);
        let share = |rim: Size| {
            Size::new(
                room.width.saturating_sub(names + rim.width) / across,
                room.height.saturating_sub(rim.height) / rows,
            )
        };
        // The rim gives way to pits that have room for their seeds.
        let wanted =
            if share(Size::ZERO).width >= ROOMY_PIT { boxed.max(ROOMY_PIT) } else { boxed };
        let has_rim = share(RIM).width >= wanted && share(RIM).height > FLAT_HEIGHT;
        let rim = if has_rim { RIM } else { Size::ZERO };
        let Size { width, height } = share(rim);
        let pit = if height <= FLAT_HEIGHT || (flat..boxed).contains(&width) {
            Size::new(width.clamp(flat, flat + 2), FLAT_HEIGHT)
        } else {
            // An odd width has a middle for the count. A terminal's cells are twice as tall as wide.
            let width = (width.clamp(1, WIDEST_PIT) - 1) | 1;
            let width = width.max(boxed);
            Size::new(width, height.min(width.div_ceil(2).max(5)))
        };
        let pit = with_room_for_symbols(pit, boxed, picture);
        let whole =
            Size::new(names + across * pit.width + rim.width, rows * pit.height + rim.height);
        Self { pit, names, has_rim, whole }
    }
}

/// Draws the whole board, and returns where each pit and store lies.
pub fn paint(
    picture: Picture<'_>,
    marks: &Marks,
    plan: &Plan,
    measure: &Measure,
    canvas: &mut Buffer,
) -> Vec<(Rect, Slot)> {
    let Measure { pit: Size { width, height }, names, has_rim, whole } = *measure;
    let mut corner = Position::new(names, 0);
    if has_rim {
        let rim = Block::bordered().border_type(BorderType::Rounded).border_style(WOOD);
        rim.render(Rect::new(names, 0, whole.width - names, whole.height), canvas);
        corner = Position::new(names + RIM.width / 2, RIM.height / 2);
    }
    let mut slots = Vec::new();
    for bank in &plan.banks {
        let top = corner.y + bank.rows.start as u16 * height;
        let first = corner.x + bank.stores[0].map_or(0, |_| width);
        if let Some(player) = bank.player {
            let place = Rect::new(0, top + (height - 1) / 2, names.saturating_sub(1), 1);
            standing(picture, player, place.width.into()).right_aligned().render(place, canvas);
        }
        for (player, x) in
            bank.stores.into_iter().zip([corner.x, first + plan.columns as u16 * width])
        {
            let Some(player) = player else { continue };
            let (slot, score) = (Slot::Store(player), picture.position.score(player));
            let place = Rect::new(x, top, width, height * bank.rows.len() as u16);
            let owner = [&picture.names[player], &format!("P{}", player.number())]
                .into_iter()
                .find(|name| printable::width(name) + 2 <= width.into())
                .cloned();
            let store = PitWidget {
                label: owner.unwrap_or_default(),
                is_labelled_above: plan.above.contains(&player),
                seeds: score.max(0) as u32,
                count: score.to_string(),
                ..marks.on(slot)
            };
            store.draw(place, canvas);
            slots.push((place, slot));
        }
        for row in bank.rows.clone() {
            for (column, pit) in (0..).zip(&plan.rows[row]) {
                let Some(pit) = *pit else { continue };
                let place = Rect::new(
                    first + column * width + plan.indent(row, width.into()) as u16,
                    corner.y + row as u16 * height,
                    width,
                    height,
                );
                let widget = PitWidget {
                    label: picture.label(pit),
                    is_labelled_above: plan.is_labelled_above(bank, row, pit),
                    seeds: picture.position.pits.get(pit),
                    count: count(picture, pit),
                    symbols: values::symbols(picture, pit),
                    ..marks.on(Slot::Pit(pit))
                };
                widget.draw(place, canvas);
                slots.push((place, Slot::Pit(pit)));
            }
        }
    }
    arrows::draw(&picture.steps(&marks.way), &slots, canvas);
    slots
}

impl Marks {
    fn on(&self, slot: Slot) -> PitWidget {
        let is_among = |pits: &[Pit]| slot.pit().is_some_and(|pit| pits.contains(&pit));
        let fates = [
            (is_among(self.better.as_slice()), Fate::Better),
            (self.landing == Some(slot), Fate::Landing),
            (is_among(&self.captures), Fate::Captured),
        ];
        PitWidget {
            is_legal: is_among(&self.legal),
            has_cursor: is_among(self.cursor.as_slice()),
            has_hand: self.hand == Some(slot),
            fates: fates
                .into_iter()
                .filter_map(|(applies, fate)| applies.then_some(fate))
                .collect(),
            ..PitWidget::default()
        }
    }
}

fn count(picture: Picture<'_>, pit: Pit) -> String {
    [markers::count(picture, pit), markers::after_count(picture, pit)].concat()
}

pub fn standing(picture: Picture<'_>, player: Player, width: usize) -> Line<'static> {
    let is_to_move = picture.position.is_open() && picture.position.mover() == player;
    let text = picture.standing(player, width.saturating_sub(2));
    if is_to_move {
        Line::styled(format!("› {text}"), CURSOR)
    } else {
        Line::styled(format!("  {text}"), BOLD)
    }
}
