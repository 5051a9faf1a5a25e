//! Lays diagrams out in rows under a heading, as one document.

use super::drawing::text;
use super::{Diagram, LINE};
use crate::game::Game;
use crate::render::shapes::Point;
use crate::support::printable::{self, in_markup};

const MARGIN: usize = 16;
const WIDTH: usize = 1400;

pub const CLOSING: &str = "</svg>\n";

pub struct Sheet {
    /// From one diagram to the next along a row, and how many a row has.
    step: usize,
    across: usize,
    /// The top of each row, and then the bottom of the sheet.
    tops: Vec<usize>,
}

impl Sheet {
    /// For diagrams of these widths and heights, of which there must be one.
    pub fn new(sizes: &[(usize, usize)]) -> Self {
        let step = sizes.iter().map(|size| size.0).max().unwrap_or(0) + 2 * MARGIN;
        let (across, mut top) = ((WIDTH / step).clamp(1, sizes.len()), MARGIN + LINE + 6);
        let mut tops = vec![top];
        for row in sizes.chunks(across) {
            top += row.iter().map(|size| size.1).max().unwrap_or(0) + MARGIN;
            tops.push(top);
        }
        Self { step, across, tops }
    }

    pub fn opening(&self, game: &Game) -> String {
        let (width, height) = (self.across * self.step, self.tops[self.tops.len() - 1]);
        let title = game.variant().name();
        let heading = text(
            Point::new(MARGIN as f64, MARGIN as f64 + 16.0),
            r#"font-size="20" font-weight="bold""#,
            &printable::shortened(title, width / 12),
        );
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" font-family=\"sans-serif\" font-size=\"14\" \
             role=\"img\">\n<title>{}</title>\n<desc>{}</desc>\n\
             <rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n{heading}",
            in_markup(title),
            in_markup(&game.position())
        )
    }

    pub(super) fn placed(&self, index: usize, diagram: &Diagram) -> String {
        let (left, top) =
            (MARGIN + index % self.across * self.step, self.tops[index / self.across]);
        format!("<g transform=\"translate({left} {top})\">\n{}</g>\n", diagram.body)
    }
}
