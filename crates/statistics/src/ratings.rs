//! One rating for each bot, fitted to all games at once.
//!
//! The model is Bradley and Terry's: a bot of strength `a` comes ahead of one of strength `b` with
//! the chance `1 / (1 + exp(b - a))`. A game of many is broken into all of its pairs, which
//! estimates the strengths of the Plackett-Luce model too, and takes ties and empty seats as they come.

use std::collections::BTreeMap;
use std::f64::consts::LN_10;

use super::matrix::{Matrix, dot};
use super::{Rating, Z_95, last_true};

const ELO_PER_STRENGTH: f64 = 400.0 / LN_10;
/// Before any game, bots are taken to be spread about 0 with this standard deviation in Elo. That
/// keeps the rating of a sweep finite, and is outweighed by a few games that go both ways.
const PRIOR_ELO: f64 = 600.0;
const PRIOR_PRECISION: f64 = (ELO_PER_STRENGTH / PRIOR_ELO) * (ELO_PER_STRENGTH / PRIOR_ELO);
/// Newton's method can overshoot where the likelihood is flat.
const LONGEST_STEP: f64 = 1.0;
const MOST_STEPS: usize = 200;

/// How two bots of one game fared against each other.
#[derive(Clone, Copy)]
pub struct Comparison {
    /// Their numbers, from 0.
    pub bots: [usize; 2],
    /// 1 if the first came ahead, ½ for a tie and 0 otherwise.
    pub points: f64,
    /// How many bots the game had.
    pub seats: usize,
    /// Games with one seed share their luck.
    pub seed: u32,
}

impl Comparison {
    /// A game's comparisons are not independent. Between equals, this weight makes them count for
    /// exactly as much as they tell.
    fn weight(&self) -> f64 {
        3.0 / (self.seats + 1) as f64
    }
}

/// The ratings of `bots` bots, with a mean of 0.
pub fn fit(bots: usize, mut comparisons: Vec<Comparison>) -> Vec<Rating> {
    let mut points = Matrix::diagonal(bots, 0.0);
    for comparison in &comparisons {
        let [first, second] = comparison.bots;
        points[first][second] += comparison.weight() * comparison.points;
        points[second][first] += comparison.weight() * (1.0 - comparison.points);
    }
    let strengths = vec![0.0; bots];
    let mut model = Model { points, strengths };
    model.climb();
    comparisons.sort_unstable_by_key(|comparison| comparison.seed);
    let (covariance, scatter) = (model.covariance(), model.scatter(&comparisons));
    let strayed =
        |bot: usize| dot(&covariance[bot], &scatter.times(&covariance[bot])) / covariance[bot][bot];
    let strayed = Vec::from_iter((0..bots).map(strayed));
    // A few seeds tell little of how far one bot strays, but much of how far bots do. The fit itself
    // takes up one seed's worth.
    let seeds = comparisons.chunk_by(|a, b| a.seed == b.seed).count().max(2) as f64;
    let (usual, unbias) = (
        strayed.iter().sum::<f64>() / bots as f64,
        seeds / (seeds - 1.0),
    );
    let rate = |bot: usize| {
        model.rating(
            bot,
            &covariance[bot],
            (unbias * strayed[bot].max(usual)).max(1.0),
        )
    };
    (0..bots).map(rate).collect()
}

struct Model {
    /// What each row's bot took from each column's.
    points: Matrix,
    strengths: Vec<f64>,
}

impl Model {
    fn bots(&self) -> std::ops::Range<usize> {
        0..self.strengths.len()
    }

    fn chance(&self, bot: usize, rival: usize) -> f64 {
        1.0 / (1.0 + (self.strengths[rival] - self.strengths[bot]).exp())
    }

    fn games(&self, bot: usize, rival: usize) -> f64 {
        self.points[bot][rival] + self.points[rival][bot]
    }

    /// How much the games of two bots tell about their difference.
    fn information(&self, bot: usize, rival: usize) -> f64 {
        self.games(bot, rival) * self.chance(bot, rival) * self.chance(rival, bot)
    }

    /// Newton's method, to the likeliest strengths.
    fn climb(&mut self) {
        for _ in 0..MOST_STEPS {
            let slope = |bot| {
                let surplus = |r| self.points[bot][r] - self.games(bot, r) * self.chance(bot, r);
                self.bots().map(surplus).sum::<f64>() - PRIOR_PRECISION * self.strengths[bot]
            };
            let gradient = Vec::from_iter(self.bots().map(slope));
            let step = self.curvature().inverse().times(&gradient);
            let length = step.iter().fold(0.0, |longest, s| s.abs().max(longest));
            let scale = (LONGEST_STEP / length).min(1.0);
            let moves = self.strengths.iter_mut().zip(step);
            moves.for_each(|(strength, step)| *strength += scale * step);
            if length < 1e-7 {
                break;
            }
        }
    }

    fn curvature(&self) -> Matrix {
        let mut curvature = Matrix::diagonal(self.bots().len(), PRIOR_PRECISION);
        for bot in self.bots() {
            for rival in self.bots() {
                let information = self.information(bot, rival);
                curvature[bot][bot] += information;
                curvature[bot][rival] -= information;
            }
        }
        curvature
    }

    /// Of the strengths less their mean, about which games say nothing.
    fn covariance(&self) -> Matrix {
        let mut covariance = self.curvature().inverse();
        let of_the_mean = 1.0 / (PRIOR_PRECISION * self.bots().len() as f64);
        for bot in self.bots() {
            covariance[bot].iter_mut().for_each(|c| *c -= of_the_mean);
        }
        covariance
    }

    /// How far the results of whole seeds really strayed from the model: the middle of a sandwich
    /// estimator. `comparisons` are sorted by seed.
    fn scatter(&self, comparisons: &[Comparison]) -> Matrix {
        let mut scatter = Matrix::diagonal(self.bots().len(), 0.0);
        for of_one_seed in comparisons.chunk_by(|a, b| a.seed == b.seed) {
            let mut surpluses = BTreeMap::<usize, f64>::new();
            for comparison in of_one_seed {
                let [first, second] = comparison.bots;
                let surplus =
                    comparison.weight() * (comparison.points - self.chance(first, second));
                *surpluses.entry(first).or_default() += surplus;
                *surpluses.entry(second).or_default() -= surplus;
            }
            for (&bot, own) in &surpluses {
                surpluses
                    .iter()
                    .for_each(|(&rival, other)| scatter[bot][rival] += own * other);
            }
        }
        scatter
    }

    /// The interval holds the ratings that are not much less likely than the estimate, when the other
    /// bots move along as `covariances` say. Unlike ± 1.96 standard errors, it is lopsided after a sweep.
    fn rating(&self, bot: usize, covariances: &[f64], overdispersion: f64) -> Rating {
        let variance = covariances[bot];

        let allowed_loss = Z_95.powi(2) / 2.0 * overdispersion;
        let rivals = self.bots().filter(|&rival| self.games(bot, rival) > 0.0);
        let rivals = Vec::from_iter(rivals.map(|rival| (rival, self.chance(bot, rival))));
        let loss = |shift: f64| {
            // The bot's own games are taken exactly, and all else by its quadratic approximation.
            let correction = |&(rival, chance): &(usize, f64)| {
                let widening = shift * (1.0 - covariances[rival] / variance);
                let exact = (chance * widening.exp_m1()).ln_1p() - chance * widening;
                self.games(bot, rival) * (exact - chance * (1.0 - chance) * widening.powi(2) / 2.0)
            };
            shift.powi(2) / (2.0 * variance) + rivals.iter().map(correction).sum::<f64>()
        };
        // The prior alone rules out anything further away.
        let furthest = (2.0 * allowed_loss / PRIOR_PRECISION).sqrt();
        let bound = |limit| last_true::<30>(0.0, limit, |shift| loss(shift) <= allowed_loss);
        let [estimate, low, high] = [0.0, bound(-furthest), bound(furthest)]
            .map(|shift| ELO_PER_STRENGTH * (self.strengths[bot] + shift));
        Rating {
            estimate,
            low,
            high,
        }
    }
}

#[cfg(test)]
mod tests;
