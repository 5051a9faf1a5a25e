//! The parts of a picture, each drawn round (0, 0). Whatever a colour tells, a shape tells too.

use std::f64::consts::TAU;

use crate::render::figure::PIT_RADIUS;
use crate::render::markers::Marker;
use crate::render::shapes::Point;
use crate::rules::{Player, limits};
use crate::support::printable::in_markup;

/// Pixels in one cell of a figure.
pub const CELL: f64 = 80.0;
const RADIUS: f64 = PIT_RADIUS * CELL;
/// More seeds than this cannot be counted by eye, so only their number is written.
const MOST_DOTS: u32 = 20;
const INK: &str = "#333";

/// Each seat's colour, and its token's path.
const TOKENS: [(&str, &str); limits::PLAYERS] = [
    ("#0072b2", "M0 -9L9 7H-9Z"),
    ("#d55e00", "M-7 -7H7V7H-7Z"),
    ("#008a63", "M0 -10L3 -3.5L10 -3L4.5 2L6 9L0 5L-6 9L-4.5 2L-10 -3L-3 -3.5Z"),
    ("#a23b86", "M0 -10L8 0L0 10L-8 0Z"),
    ("#8c6d00", "M-3 -9H3V-3H9V3H3V9H-3V3H-9V-3H-3Z"),
    ("#5b4bc4", "M0 9L9 -7H-9Z"),
    ("#b3182b", "M-9 4A9 9 0 0 1 9 4Z"),
    ("#444", "M-8 -8H8L2 0L8 8H-8L-2 0Z"),
];

/// A pit's or a store's part in the move that a diagram shows.
#[derive(Clone, Copy)]
pub enum Highlight {
    Origin,
    Landing,
}

impl Highlight {
    /// A ring round a pit or store of this size, which leaves its own rim to its markers.
    fn ring(self, size: Point, rounding: f64) -> String {
        let style = match self {
            Self::Origin => {
                r##"fill="none" stroke="#000" stroke-width="2.5" stroke-dasharray="7 5""##
            }
            Self::Landing => r##"fill="#ffd84d" stroke="#000" stroke-width="3""##,
        };
        oblong(size + Point::new(9.0, 9.0), rounding + 4.5, style)
    }
}

pub fn pair(point: Point) -> String {
    format!("{:.1} {:.1}", point.x, point.y)
}

pub fn placed(centre: Point, class: &str, drawn: &str) -> String {
    format!("<g class=\"{class}\" transform=\"translate({})\">{drawn}</g>\n", pair(centre))
}

pub fn turned(angle: f64, drawn: &str) -> String {
    format!("<g transform=\"rotate({angle:.0})\">{drawn}</g>")
}

fn scaled(factor: f64, drawn: &str) -> String {
    format!("<g transform=\"scale({factor})\">{drawn}</g>")
}

pub fn text(Point { x, y }: Point, style: &str, content: &str) -> String {
    format!("<text x=\"{x:.1}\" y=\"{y:.1}\" {style}>{}</text>\n", in_markup(content))
}

fn oblong(Point { x: width, y: height }: Point, rounding: f64, style: &str) -> String {
    format!(
        "<rect x=\"{:.1}\" y=\"{:.1}\" width=\"{width:.1}\" height=\"{height:.1}\" \
         rx=\"{rounding:.1}\" {style}/>",
        width / -2.0,
        height / -2.0
    )
}

pub fn arrow(angle: f64) -> String {
    turned(angle, r##"<path d="M-5.5 -4.5L6 0L-5.5 4.5L-2.5 0Z" fill="#666"/>"##)
}

pub fn token(player: Player) -> String {
    let (colour, path) = TOKENS[player.index()];
    let edge = r##"stroke="#fff" stroke-width="3" stroke-linejoin="round" paint-order="stroke""##;
    format!("<path d=\"{path}\" fill=\"{colour}\" {edge}/>")
}

/// A pit's floor and rim, which show all its markers but a stone. Lines are `pen` times as thick.
fn floor_and_rim(markers: &[Marker], highlight: Option<Highlight>, pen: f64) -> String {
    let size = Point::new(2.0 * RADIUS, 2.0 * RADIUS);
    let rounding = if markers.contains(&Marker::Marked) { 5.0 } else { RADIUS };
    let rim = |inset: f64, fill: &str, colour: &str, width: f64, more: &str| {
        let style = format!(
            "fill=\"{fill}\" stroke=\"{colour}\" stroke-width=\"{:.1}\"{more}",
            width * pen
        );
        oblong(size - Point::new(inset, inset) * 2.0, (rounding - inset).max(0.0), &style)
    };
    let fill = match markers {
        _ if markers.contains(&Marker::Closed) => "#d4d4d4",
        _ if markers.contains(&Marker::Marked) => "#fff3c4",
        _ => "#fff",
    };
    let mut drawn = highlight.map(|it| it.ring(size, rounding)).unwrap_or_default();
    drawn += &match markers.last() {
        Some(Marker::Claimed(player)) => {
            let (colour, _) = TOKENS[player.index()];
            rim(0.0, fill, colour, 2.5, "")
                + &*rim(4.5 * pen, colour, colour, 1.5, r#" fill-opacity="0.15""#)
        }
        Some(Marker::Owned(player)) => rim(0.0, fill, TOKENS[player.index()].0, 2.0, ""),
        Some(Marker::Nobodys) => {
            let dots = format!(" stroke-linecap=\"round\" stroke-dasharray=\"0 {}\"", 6.0 * pen);
            rim(0.0, fill, INK, 3.0, &dots)
        }
        _ => rim(0.0, fill, INK, 1.5, ""),
    };
    if markers.contains(&Marker::Closed) {
        let cross = "M-22 -22L22 22M22 -22L-22 22";
        drawn += &format!("<path d=\"{cross}\" stroke=\"{INK}\" stroke-width=\"{}\"/>", 1.5 * pen);
    }
    drawn
}

fn stone() -> &'static str {
    r##"<path d="M-15 4L-11 -8L-1 -13L11 -9L15 1L9 11L-7 12Z" fill="#7d8b99" stroke="#222"
stroke-width="1.5" stroke-linejoin="round"/><path d="M-8 -5L0 -9" stroke="#fff" stroke-width="2"/>"##
}

/// A script's `symbols` take the place of the seeds. Owners' tokens start at `badge`.
pub fn pit(
    seeds: u32,
    symbols: &[String],
    markers: &[Marker],
    highlight: Option<Highlight>,
    badge: Point,
) -> String {
    let mut drawn = floor_and_rim(markers, highlight, 1.0);
    let dots = if symbols.is_empty() && seeds <= MOST_DOTS { seeds } else { 0 };
    if markers.contains(&Marker::Stone) {
        drawn += &match dots {
            0 => placed(Point::new(0.0, -7.0), "stone", stone()),
            _ => {
                placed(Point::new(-13.0, -6.0), "stone", &scaled(0.8, stone()))
                    + &*placed(Point::new(13.0, -1.0), "seeds", &scaled(0.65, &heap(dots)))
            }
        };
        drawn += &count_below(&seeds.to_string());
    } else if !symbols.is_empty() {
        drawn += &count_below(&seeds.to_string());
    } else if !markers.contains(&Marker::Closed) {
        drawn += &contents(seeds.into());
    }
    let first = 2.0 - 8.0 * symbols.len().saturating_sub(1) as f64;
    for (index, line) in symbols.iter().enumerate() {
        let style = r#"text-anchor="middle" font-family="monospace""#;
        drawn += &text(Point::new(0.0, first + 12.0 * index as f64), style, line);
    }
    // Further tokens follow the rim downwards, away from a label above or beside the pit.
    let step = 30.0_f64.copysign(badge.x);
    for (index, &player) in markers.iter().flat_map(Marker::holders).enumerate() {
        let at = Point::towards(badge.angle() + step * index as f64) * badge.length();
        drawn += &placed(at, "token", &token(player));
    }
    drawn
}

/// A small pit with just this marker, for the legend.
pub fn key(marker: &Marker) -> String {
    let mut drawn = scaled(0.42, &floor_and_rim(std::slice::from_ref(marker), None, 1.8));
    let holders = marker.holders();
    for (index, &player) in holders.iter().enumerate() {
        let (reach, size) = if holders.len() == 1 { (0.0, 0.7) } else { (8.0, 0.55) };
        let at = Point::towards(180.0 + 360.0 * index as f64 / holders.len() as f64) * reach;
        drawn += &placed(at, "token", &scaled(size, &token(player)));
    }
    if *marker == Marker::Stone {
        drawn += &scaled(0.6, stone());
    }
    drawn
}

pub fn store(score: i32, size: Point, highlight: Option<Highlight>) -> String {
    let rounding = size.x / 2.0;
    highlight.map(|it| it.ring(size, rounding)).unwrap_or_default()
        + &*oblong(size, rounding, r##"fill="#fff" stroke="#333" stroke-width="1.5""##)
        + &*contents(score.into())
}

/// Seeds over their number, or else a large number alone.
fn contents(count: i64) -> String {
    match u32::try_from(count) {
        Ok(seeds @ 0..=MOST_DOTS) => heap(seeds) + &*count_below(&count.to_string()),
        _ => {
            let style = r#"text-anchor="middle" font-size="18" font-weight="bold""#;
            text(Point::new(0.0, 6.0), style, &count.to_string())
        }
    }
}

fn count_below(count: &str) -> String {
    text(Point::new(0.0, 24.0), r#"text-anchor="middle" font-weight="bold""#, count)
}

/// A few seeds lie in a ring, and more as in a sunflower.
fn heap(seeds: u32) -> String {
    const GOLDEN_ANGLE: f64 = 2.399_963;
    let size = if seeds <= 9 { 3.8 } else { 2.7 };
    let dot = |seed: u32| {
        let (reach, angle) = match seeds {
            1 => (0.0, 0.0),
            7..=9 if seed == 0 => (0.0, 0.0),
            2..=6 => (5.0 + f64::from(seeds), TAU / f64::from(seeds)),
            7..=9 => (13.0, TAU / f64::from(seeds - 1)),
            _ => (1.42 * size * (f64::from(seed) + 0.5).sqrt(), GOLDEN_ANGLE),
        };
        let (down, across) = (angle * f64::from(seed)).sin_cos();
        format!(
            "<circle cx=\"{:.1}\" cy=\"{:.1}\" r=\"{size}\"/>",
            reach * across,
            reach * down - 8.0
        )
    };
    (0..seeds).map(dot).collect()
}
