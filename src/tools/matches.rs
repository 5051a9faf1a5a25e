//! What a contest between two says of the first.

use serde_json::{Value, json};

use super::contest::{Contest, Results, Score};
use super::statistics::{Z, elo_difference, wilson_interval};
use crate::support::english::counted;

pub fn summary(results: &Results) -> String {
    let (Score { wins, draws, losses }, games) = (results.score(0, [1]), results.games());
    format!("{}: {wins} won, {draws} drawn, {losses} lost", counted(games, "game"))
}

/// In lines of English.
pub fn report(contest: &Contest<'_>, results: &Results) -> Vec<String> {
    let [a, b] = [0, 1].map(|entrant| &contest.entrants[entrant].name);
    let mut lines = vec![format!("{a} against {b}, {}", summary(results))];
    if results.games() > 0 {
        let [score, low, high] = shares(results).map(|share| 100.0 * share);
        lines.push(format!("Score: {score:.1}% (95% interval: {low:.1}% to {high:.1}%)"));
        let [elo, low, high] = shares(results).map(elo_difference);
        lines.push(format!("Elo:   {elo:+.0} (95% interval: {low:+.0} to {high:+.0})"));
    }
    lines.extend(contest.remarks(results));
    lines
}

/// A figure that is infinite or undefined becomes null.
pub fn to_json(results: &Results) -> Value {
    let (score, shares) = (results.score(0, [1]), shares(results));
    let elos = shares.map(elo_difference);
    json!({
        "games": results.games(),
        "distinct": results.distinct_games(),
        "wins": [score.wins, score.losses],
        "draws": score.draws,
        "score": shares[0],
        "score_interval": shares[1..],
        "elo": elos[0],
        "elo_interval": elos[1..],
        "forfeits": results.forfeits_to_json(|entrant| (entrant + 1).into()),
    })
}

/// The first player's share of the points, and the two ends of its interval.
fn shares(results: &Results) -> [f64; 3] {
    let share = results.score(0, [1]).share();
    let (low, high) = wilson_interval(share, results.games(), Z);
    [share, low, high]
}
