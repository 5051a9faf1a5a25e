//! A board that is not made of full rows: each pit by itself, where it lies.

use std::ops::Range;

use super::plan::Plan;
use super::{PAGE_WIDTH, Picture, markers};
use crate::rules::Pit;
use crate::rules::shape::Shape;
use crate::support::printable::{self, Align, fit};

const GOES_ON: &str = " ...";

pub fn are_used(picture: Picture<'_>) -> bool {
    matches!(picture.rules.geometry().shape, Shape::Ring | Shape::Drawn)
}

pub fn draw(picture: Picture<'_>, plan: &Plan) -> Vec<String> {
    let widest = |text: &dyn Fn(Pit) -> String| {
        picture.rules.geometry().pits().map(|pit| printable::width(&text(pit))).max().unwrap_or(0)
    };
    let count_width =
        widest(&|pit| markers::count(picture, pit)).max(widest(&|pit| picture.label(pit))).max(2);
    let marker_width = widest(&|pit| markers::after_count(picture, pit));
    let label = |pit: Pit| format!(" {}", fit(&picture.label(pit), count_width, Align::Right));
    let bowl = |pit: Pit| {
        let count = fit(&markers::count(picture, pit), count_width, Align::Right);
        format!("({count}{})", fit(&markers::after_count(picture, pit), marker_width, Align::Left))
    };

    // The pits close up before the board is cut into bands.
    let width = count_width + marker_width + 2;
    let step = (width..=width + 2).rfind(|step| step * plan.columns <= PAGE_WIDTH);
    let band = match step {
        Some(_) => plan.columns,
        None => {
            let most = ((PAGE_WIDTH - GOES_ON.len()) / (width + 1)).max(1);
            plan.columns.div_ceil(plan.columns.div_ceil(most))
        }
    };
    let step = step.unwrap_or(width + 1);
    let line = |row: usize, columns: Range<usize>, text: &dyn Fn(Pit) -> String| {
        let cell = |pit: &Option<Pit>| fit(&pit.map(text).unwrap_or_default(), step, Align::Left);
        let cells: String = plan.rows[row][columns].iter().map(cell).collect();
        format!("{}{cells}", " ".repeat(plan.indent(row, step)))
    };

    let mut lines = Vec::new();
    for first in (0..plan.columns).step_by(band) {
        let columns = first..plan.columns.min(first + band);
        lines.extend((first > 0).then(String::new));
        for row in 0..plan.rows.len() {
            let labels = |is_above: bool| {
                let is_here = |pit| plan.is_labelled_above(&plan.banks[0], row, pit) == is_above;
                let text = |pit| if is_here(pit) { label(pit) } else { String::new() };
                Some(line(row, columns.clone(), &text)).filter(|line| !line.trim().is_empty())
            };
            let mut bowls = line(row, columns.clone(), &bowl);
            if plan.rows[row][columns.end..].iter().any(Option::is_some) {
                bowls = fit(bowls.trim_end(), band * step, Align::Left) + GOES_ON;
            }
            lines.extend([labels(true), Some(bowls), labels(false)].into_iter().flatten());
        }
    }
    lines
}
