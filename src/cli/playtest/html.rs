//! Draws a report as one page that needs no other file.

use super::report::{Cell, Report, Table};
use crate::support::printable::in_markup;

pub fn page(report: &Report) -> String {
    let warnings = report.warnings.iter().map(|warning| {
        let command =
            warning.command.as_ref().map(|command| format!("<code>{}</code>", in_markup(command)));
        format!(
            "<div class=\"warning\">{}{}</div>\n",
            in_markup(&warning.message),
            command.unwrap_or_default()
        )
    });
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}: playtest</title>\n<style>\n{style}</style>\n<h1>{title}</h1>\n\
         <p class=\"verdict\">{verdict}</p>\n{warnings}{tables}<footer>{method} The line on a bar is its interval.</footer>\n</html>\n",
        title = in_markup(&report.title),
        style = include_str!("page.css"),
        verdict = in_markup(&report.verdict),
        warnings = warnings.collect::<String>(),
        tables = report.tables.iter().map(table).collect::<String>(),
        method = in_markup(&report.method),
    )
}

fn table(table: &Table) -> String {
    let headings: String = [&table.title]
        .into_iter()
        .chain(&table.columns)
        .map(|text| format!("<th>{}</th>", in_markup(text)))
        .collect();
    let rows = table.rows.iter().map(|(label, cells)| {
        format!(
            "<tr><th>{}</th>{}</tr>\n",
            in_markup(label),
            cells.iter().map(cell).collect::<String>()
        )
    });
    format!(
        "<section><table>\n<thead><tr>{headings}</tr></thead>\n<tbody>\n{}</tbody>\n</table></section>\n",
        rows.collect::<String>()
    )
}

fn cell(cell: &Cell) -> String {
    let chart = match cell {
        Cell::Share(share) => {
            let [value, low, high] =
                [share.value, share.low, share.high].map(|share| format!("{:.1}%", 100.0 * share));
            format!(
                "<svg aria-hidden=\"true\"><rect width=\"{value}\" height=\"100%\"/><line x1=\"{low}\" x2=\"{high}\" y1=\"50%\" y2=\"50%\"/></svg>"
            )
        }
        Cell::Text(_) => String::new(),
    };
    format!("<td>{chart}{}</td>", in_markup(&cell.text()))
}
