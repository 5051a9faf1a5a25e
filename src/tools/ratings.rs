//! Elo ratings for several players at once, by the Bradley–Terry model.

use std::f64::consts::LN_10;

use super::statistics::Z;

/// Elo points to one unit of log-odds.
const ELO: f64 = 400.0 / LN_10;
/// Each player is also given this many drawn games, spread over all the others, so that a clean
/// sweep has a finite rating.
const IMAGINED_DRAWS: f64 = 1.0;
const MOST_STEPS: usize = 200;
const SETTLED: f64 = 1e-9;

/// Measured from the mean of all the players.
#[derive(Clone, Copy, Debug)]
pub struct Rating {
    pub elo: f64,
    /// At 95%.
    pub interval: [f64; 2],
}

/// The likeliest ratings of two or more players, given the `points` that each took from each other.
pub fn fit(players: usize, points: impl Fn(usize, usize) -> f64) -> Vec<Rating> {
    let points = |a: usize, b: usize| points(a, b) + IMAGINED_DRAWS / 2.0 / (players - 1) as f64;
    let share = 1.0 / players as f64;
    let (mut strengths, mut inverse) = (vec![0.0_f64; players], Vec::new());
    // Newton's method.
    for _ in 0..MOST_STEPS {
        // Games show only differences. Adding `share` throughout holds the mean at 0.
        let mut information = vec![vec![share; players]; players];
        let mut surplus = vec![0.0; players];
        for (a, row) in information.iter_mut().enumerate() {
            for b in (0..players).filter(|&b| b != a) {
                let games = points(a, b) + points(b, a);
                let expected = 1.0 / (1.0 + (strengths[b] - strengths[a]).exp());
                let variance = games * expected * (1.0 - expected);
                surplus[a] += points(a, b) - games * expected;
                row[a] += variance;
                row[b] -= variance;
            }
        }
        inverse = inverted(information);
        let step = |row: &Vec<f64>| row.iter().zip(&surplus).map(|(a, b)| a * b).sum();
        let steps: Vec<f64> = inverse.iter().map(step).collect();
        let longest = steps.iter().fold(0.0, |longest, step| step.abs().max(longest));
        for (strength, step) in strengths.iter_mut().zip(steps) {
            // A long step could overshoot.
            *strength += step / longest.max(1.0);
        }
        if longest < SETTLED {
            break;
        }
    }
    let rating = |(player, strength): (usize, f64)| {
        let (elo, spread) = (ELO * strength, ELO * Z * (inverse[player][player] - share).sqrt());
        Rating { elo, interval: [elo - spread, elo + spread] }
    };
    strengths.into_iter().enumerate().map(rating).collect()
}

/// Gauss–Jordan elimination in place. A positive definite matrix needs no choice of pivots.
fn inverted(mut matrix: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    for at in 0..matrix.len() {
        let mut pivot_row = std::mem::take(&mut matrix[at]);
        let pivot = std::mem::replace(&mut pivot_row[at], 1.0);
        pivot_row.iter_mut().for_each(|cell| *cell /= pivot);
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[at]);
            row.iter_mut().zip(&pivot_row).for_each(|(cell, other)| *cell -= factor * other);
        }
        matrix[at] = pivot_row;
    }
    matrix
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tools::statistics::elo_difference;

    #[test]
    fn two_players_are_as_far_apart_as_their_score_says() {
        let ratings = fit(2, |a, _| [74.5, 24.5][a]);
        assert!((ratings[0].elo - elo_difference(0.75) / 2.0).abs() < 1e-6);
        assert!((ratings[0].elo + ratings[1].elo).abs() < 1e-6);
        let spread = ELO * Z / (100.0_f64 * 0.75 * 0.25).sqrt() / 2.0;
        assert!((ratings[0].interval[1] - ratings[0].elo - spread).abs() < 1e-6);
    }

    #[test]
    fn clean_sweeps_and_no_games_at_all_give_finite_ratings() {
        for games in [0.0, 1.0, 1e6] {
            let ratings = fit(12, |a, b| if a < b { games } else { 0.0 });
            assert!(ratings.iter().flat_map(|rating| rating.interval).all(f64::is_finite));
            assert_eq!(ratings.is_sorted_by(|a, b| a.elo > b.elo + 1.0), games > 0.0);
        }
    }

    #[test]
    fn the_intervals_hold_the_true_ratings_nineteen_times_in_twenty() {
        let (truth, mut random) = ([-250.0, -50.0, 0.0, 300.0], fastrand::Rng::with_seed(1));
        let mut held = 0;
        for _ in 0..500 {
            let mut points = [[0.0; 4]; 4];
            for (a, b) in (0..4).flat_map(|a| (0..a).map(move |b| (a, b))).cycle().take(6 * 40) {
                let a_wins = elo_difference(random.f64()) < truth[a] - truth[b];
                let (winner, loser) = if a_wins { (a, b) } else { (b, a) };
                points[winner][loser] += 1.0;
            }
            for (Rating { interval: [low, high], .. }, elo) in
                fit(4, |a, b| points[a][b]).into_iter().zip(truth)
            {
                held += usize::from((low..high).contains(&elo));
            }
        }
        assert!((1_860..1_950).contains(&held), "{held} of 2,000");
    }
}
