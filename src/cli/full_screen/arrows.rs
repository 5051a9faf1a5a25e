//! Arrows on the rims of a drawn board, which show the way of sowing.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::canvas::FLAT_HEIGHT;
use super::look::ARROW;
use crate::rules::Slot;

/// Draws an arrow where each step leaves its slot, unless it would point at one that is jumped over.
pub fn draw(steps: &[(Slot, Slot)], slots: &[(Rect, Slot)], canvas: &mut Buffer) {
    let place = |wanted| slots.iter().find(|&&(_, slot)| slot == wanted).map(|&(place, _)| place);
    let mut left: Vec<Slot> = Vec::new();
    for &(slot, next) in steps {
        let Some((from, to)) = place(slot).zip(place(next)) else { continue };
        // One that is left twice shows the first way.
        if from == to || left.contains(&slot) {
            continue;
        }
        left.push(slot);
        let (is_level, is_plumb) =
            (overlap(rows(from), rows(to)), overlap(columns(from), columns(to)));
        let between = match is_level {
            true => Rect { y: from.y.max(to.y), height: 1, ..from.union(to) },
            false => from.union(to),
        };
        let is_clear =
            || slots.iter().all(|&(it, _)| it == from || it == to || !it.intersects(between));
        if !(is_level || is_plumb) || is_clear() {
            put(from, to, canvas);
        }
    }
}

fn rows(place: Rect) -> (u16, u16) {
    (place.top(), place.bottom())
}

fn columns(place: Rect) -> (u16, u16) {
    (place.left(), place.right())
}

fn overlap(one: (u16, u16), other: (u16, u16)) -> bool {
    one.0 < other.1 && other.0 < one.1
}

fn put(from: Rect, to: Rect, canvas: &mut Buffer) {
    let is_level = overlap(rows(from), rows(to));
    let arrows = match (is_level, to.y > from.y) {
        (true, _) => ["←", "", "→"],
        (false, true) => ["↙", "↓", "↘"],
        (false, false) => ["↖", "↑", "↗"],
    };
    let arrow = arrows[(to.x.cmp(&from.x) as isize + 1) as usize];
    // Upright arrows keep to the outside of the board, clear of the labels.
    let is_right =
        if to.x == from.x { 2 * from.x + from.width > canvas.area.width } else { to.x > from.x };
    let brackets =
        from.positions().find(|&at| canvas[at].symbol() == if is_right { ")" } else { "(" });
    let (edge, inward) =
        if is_right { (from.right() - 1, from.right() - 2) } else { (from.x, from.x + 1) };
    let at = if from.height == FLAT_HEIGHT {
        // A flat pit gives up one of its brackets, but not a mark that stands in its place.
        brackets
    } else if is_level {
        let short = if to.height < from.height { to } else { from };
        Some(Position::new(edge, (short.y + short.height / 2).clamp(from.y + 1, from.bottom() - 2)))
    } else {
        let y = if to.y > from.y { from.bottom() - 1 } else { from.y };
        let is_free = matches!(canvas[(inward, y)].symbol(), "─" | "━" | "═");
        Some(Position::new(if is_free && to.x == from.x { inward } else { edge }, y))
    };
    if let Some(at) = at {
        canvas[at].reset();
        canvas[at].set_symbol(arrow).set_style(ARROW);
    }
}
