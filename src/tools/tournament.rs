//! The standings and the crosstable of a contest.

use std::cmp::Reverse;

use serde_json::{Value, json};

use super::contest::{Contest, Results, Score};
use super::ratings::{self, Rating};
use crate::support::english::{counted, signed};
use crate::support::printable::{self, Align};

struct Standing<'a> {
    name: &'a str,
    rating: Rating,
    total: Score,
    /// Against each entrant, in the order of the standings.
    against: Vec<Score>,
}

/// The best first, and equals as they were named.
fn standings<'a>(contest: &Contest<'a>, results: &Results) -> Vec<Standing<'a>> {
    let entrants = contest.entrants.len();
    let ratings = ratings::fit(entrants, |a, b| results.score(a, [b]).points());
    let mut order: Vec<usize> = (0..entrants).collect();
    order.sort_by_key(|&entrant| Reverse((1e4 * ratings[entrant].elo).round() as i64));
    let standing = |&entrant: &usize| Standing {
        name: &contest.entrants[entrant].name,
        rating: ratings[entrant],
        total: results.score(entrant, 0..entrants),
        against: order.iter().map(|&other| results.score(entrant, [other])).collect(),
    };
    order.iter().map(standing).collect()
}

/// In lines of text.
pub fn report(contest: &Contest<'_>, results: &Results) -> Vec<String> {
    let standings = standings(contest, results);
    let percent = |score: Score, decimals: usize| match score.games() {
        0 => "-".to_owned(),
        _ => format!("{:.decimals$}%", 100.0 * score.share()),
    };
    let headings = ["", "Player", "Score", "Elo", "95% interval"].map(String::from).into_iter();
    let mut rows: Vec<Vec<String>> =
        vec![headings.chain((1..=standings.len()).map(|rank| format!("v {rank}"))).collect()];
    for (rank, Standing { name, rating, total, against }) in (1_usize..).zip(&standings) {
        let [elo, low, high] = [rating.elo, rating.interval[0], rating.interval[1]]
            .map(|it| signed(it.round() as i32));
        let own = [
            rank.to_string(),
            name.to_string(),
            percent(*total, 1),
            elo,
            format!("{low} to {high}"),
        ];
        rows.push(own.into_iter().chain(against.iter().map(|&score| percent(score, 0))).collect());
    }

    let (players, games) = (counted(standings.len(), "player"), counted(results.games(), "game"));
    let mut lines = vec![format!("{}: {players}, {games}", contest.variant.name()), String::new()];
    lines.extend(aligned(&rows));
    let remarks = contest.remarks(results);
    lines.extend((!remarks.is_empty()).then(String::new).into_iter().chain(remarks));
    lines
}

/// Names to the left, and figures to the right.
fn aligned(rows: &[Vec<String>]) -> Vec<String> {
    let width = |column: usize| rows.iter().map(|row| printable::width(&row[column])).max();
    let widths: Vec<usize> = (0..rows[0].len()).filter_map(width).collect();
    let cell = |(column, text): (usize, &String)| {
        printable::fit(text, widths[column], if column == 1 { Align::Left } else { Align::Right })
    };
    rows.iter().map(|row| row.iter().enumerate().map(cell).collect::<Vec<_>>().join("  ")).collect()
}

/// A share of no games is null.
pub fn to_json(contest: &Contest<'_>, results: &Results) -> Value {
    let standing = |Standing { name, rating, total, against }: Standing<'_>| {
        json!({
            "player": name,
            "score": total.share(),
            "elo": rating.elo,
            "elo_interval": rating.interval,
            "games": total.games(),
            "wins": total.wins,
            "draws": total.draws,
            "losses": total.losses,
            "against": against.into_iter().map(Score::share).collect::<Value>(),
        })
    };
    json!({
        "games": results.games(),
        "distinct": results.distinct_games(),
        "standings": standings(contest, results).into_iter().map(standing).collect::<Value>(),
        "forfeits": results.forfeits_to_json(|entrant| json!(contest.entrants[entrant].name)),
    })
}
