//! Elo, its interval and the sequential test, all from the outcomes of pairs.
//!
//! The two games of a pair share a seed, so they are not independent; the pairs are.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Rating, Z_95, last_true};

/// The share of a pair's points that 0 to 4 half points are.
const SHARES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];
/// Stands in for a frequency of 0, so that a fit can put weight on an outcome not yet seen.
const UNSEEN: f64 = 1e-9;
/// The chance of each wrong verdict of the sequential test.
const ERROR_RATE: f64 = 0.05;

/// How many pairs gave a bot 0, 1, 2, 3 and 4 half points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Pairs(pub [u64; 5]);

impl Pairs {
    /// Counts one pair.
    pub fn add(&mut self, half_points: usize) {
        self.0[half_points] += 1;
    }

    /// The number of pairs.
    pub fn count(&self) -> u64 {
        self.0.iter().sum()
    }

    /// The bot's share of the points, if there were any.
    pub fn share(&self) -> Option<f64> {
        let points: f64 = (0..5).map(|i| self.0[i] as f64 * SHARES[i]).sum();
        (self.count() > 0).then(|| points / self.count() as f64)
    }

    /// By how much the bot is better.
    pub fn rating(&self) -> Option<Rating> {
        let ([low, high], estimate) = (self.interval()?.map(elo), elo(self.share()?));
        Some(Rating {
            estimate,
            low,
            high,
        })
    }

    /// The 95% interval of the share. It is Wilson's score interval, widened from two outcomes to
    /// five. The usual mean ± 1.96 standard errors comes to the same over many pairs, but has no
    /// width if all went alike.
    pub fn interval(&self) -> Option<[f64; 2]> {
        let (count, observed) = (self.count() as f64, self.share()?);
        let is_plausible = |share: f64| {
            let chances = self.likeliest_with_mean(share);
            let variance: f64 = (0..5)
                .map(|i| chances[i] * (SHARES[i] - share).powi(2))
                .sum();
            count * (observed - share).powi(2) <= Z_95.powi(2) * variance
        };
        Some([0.0, 1.0].map(|end| last_true::<64>(observed, end, is_plausible)))
    }

    /// Among the distributions whose mean is `share`, the one that makes these pairs likeliest.
    fn likeliest_with_mean(&self, share: f64) -> [f64; 5] {
        // Lagrange's method gives this form, and the multiplier that balances it about the mean.
        let count = self.count() as f64;
        let chance = |i: usize, multiplier: f64| {
            (self.0[i] as f64 / count).max(UNSEEN) / (1.0 + multiplier * (SHARES[i] - share))
        };
        let mean_is_higher = |multiplier| {
            let excess = (0..5).map(|i| chance(i, multiplier) * (SHARES[i] - share));
            excess.sum::<f64>() > 0.0
        };
        let multiplier = last_true::<64>(-1.0 / (1.0 - share), 1.0 / share, mean_is_higher);
        std::array::from_fn(|i| chance(i, multiplier))
    }

    fn log_likelihood(&self, elo: f64) -> f64 {
        let chances = self.likeliest_with_mean(1.0 / (1.0 + 10_f64.powf(-elo / 400.0)));
        let seen = (0..5).filter(|&i| self.0[i] > 0);
        seen.map(|i| self.0[i] as f64 * chances[i].ln()).sum()
    }
}

fn elo(share: f64) -> f64 {
    400.0 * (share / (1.0 - share)).log10()
}

/// A generalised sequential probability ratio test between two Elo differences.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sprt {
    /// The lesser difference.
    pub elo0: f64,
    /// The greater.
    pub elo1: f64,
}

/// What a sequential test can accept.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Hypothesis {
    /// The difference is `elo0` or less.
    H0,
    /// The difference is `elo1` or more.
    H1,
}

impl Sprt {
    /// Wald's bound on the log-likelihood ratio, the same in both directions.
    pub fn bound() -> f64 {
        ((1.0 - ERROR_RATE) / ERROR_RATE).ln()
    }

    /// How much likelier `pairs` are under `elo1` than under `elo0`, as a natural logarithm.
    pub fn log_likelihood_ratio(self, pairs: &Pairs) -> f64 {
        pairs.log_likelihood(self.elo1) - pairs.log_likelihood(self.elo0)
    }

    /// The verdict, once there are pairs enough for one.
    pub fn accepted(self, pairs: &Pairs) -> Option<Hypothesis> {
        match self.log_likelihood_ratio(pairs) {
            ratio if ratio >= Self::bound() => Some(Hypothesis::H1),
            ratio if ratio <= -Self::bound() => Some(Hypothesis::H0),
            _ => None,
        }
    }
}

impl FromStr for Sprt {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = |text: &str| text.trim().parse().ok().filter(|n: &f64| n.abs() <= 1000.0);
        let parse = || {
            let (elo0, elo1) = text.split_once(',')?;
            let (elo0, elo1) = (number(elo0)?, number(elo1)?);
            (elo0 < elo1).then_some(Self { elo0, elo1 })
        };
        parse().ok_or("expected two rising numbers from -1000 to 1000, such as 0,10")
    }
}

#[cfg(test)]
mod tests {
    use rand_chacha::ChaCha8Rng;
    use rand_chacha::rand_core::{RngCore, SeedableRng};

    use super::*;

    const ZERO_OR_TEN: Sprt = Sprt {
        elo0: 0.0,
        elo1: 10.0,
    };

    #[track_caller]
    fn assert_near(found: f64, expected: f64) {
        assert!((found - expected).abs() < 1e-3, "{found} is not {expected}");
    }

    /// The expected values come from SciPy's general optimiser (SLSQP), run on the likelihood itself.
    #[test]
    fn agrees_with_a_general_optimiser() {
        for (counts, [estimate, low, high, ratio]) in [
            ([10, 40, 100, 60, 30], [43.6578, 21.0850, 66.4889, 2.8746]),
            ([3, 0, 9, 1, 7], [79.5338, -33.5730, 189.1252, 0.2349]),
            (
                [120, 900, 2000, 1000, 150],
                [6.6662, 2.2109, 11.1237, 3.2247],
            ),
        ] {
            let rating = Pairs(counts).rating().unwrap();
            assert_near(rating.estimate, estimate);
            assert_near(rating.low, low);
            assert_near(rating.high, high);
            assert_near(ZERO_OR_TEN.log_likelihood_ratio(&Pairs(counts)), ratio);
        }
    }

    /// The shares are those of SciPy's `binomtest(k, n).proportion_ci(method="wilson")`.
    #[test]
    fn with_two_outcomes_the_interval_is_wilsons() {
        let mixed = Pairs([182, 0, 0, 0, 81]).rating().unwrap();
        assert_near(mixed.low, elo(0.255_288_52));
        assert_near(mixed.high, elo(0.366_209_58));
        let perfect = Pairs([0, 0, 0, 0, 20]).rating().unwrap();
        assert_near(perfect.low, elo(0.838_874_84));
        assert_eq!([perfect.estimate, perfect.high], [f64::INFINITY; 2]);
        let hopeless = Pairs([20, 0, 0, 0, 0]).rating().unwrap();
        assert_near(hopeless.high, -perfect.low);
        assert_eq!([hopeless.estimate, hopeless.low], [f64::NEG_INFINITY; 2]);
    }

    #[test]
    fn all_draws_leave_doubt_and_no_pairs_leave_no_rating() {
        // Solving n d² = z² (d/2 - d²) by hand gives the distance d from a half.
        let distance = Z_95.powi(2) / 2.0 / (10.0 + Z_95.powi(2));
        let rating = Pairs([0, 0, 10, 0, 0]).rating().unwrap();
        assert_near(rating.high, elo(0.5 + distance));
        assert_near(rating.low, elo(0.5 - distance));
        assert!(Pairs::default().rating().is_none());
        assert_eq!(ZERO_OR_TEN.accepted(&Pairs::default()), None);
    }

    #[test]
    fn pairs_that_all_go_alike_decide_the_test() {
        // 10 Elo is a share of 0.514387, so a won pair adds ln(1.028774): 103.8 of them make ln(19).
        let accepted = |counts| ZERO_OR_TEN.accepted(&Pairs(counts));
        assert_eq!(accepted([0, 0, 0, 0, 103]), None);
        assert_eq!(accepted([0, 0, 0, 0, 104]), Some(Hypothesis::H1));
        assert_eq!(accepted([0, 0, 100, 0, 0]), None);
        assert_eq!(accepted([0, 0, 101, 0, 0]), Some(Hypothesis::H0));
    }

    /// A pair between equals who never draw.
    fn even_pair(random: &mut ChaCha8Rng) -> usize {
        2 * (random.next_u32() & 0b11).count_ones() as usize
    }

    #[test]
    fn about_one_interval_in_twenty_misses_the_truth() {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        let misses = (0..1000).filter(|_| {
            let mut pairs = Pairs::default();
            (0..40).for_each(|_| pairs.add(even_pair(&mut random)));
            pairs.rating().is_some_and(|r| r.low > 0.0 || r.high < 0.0)
        });
        assert!((30..=70).contains(&misses.count()));
    }

    #[test]
    fn about_one_test_in_twenty_takes_an_equal_for_better() {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        let sprt: Sprt = "0,60".parse().unwrap();
        let errors = (0..600).filter(|_| {
            let mut pairs = Pairs::default();
            while sprt.accepted(&pairs).is_none() {
                pairs.add(even_pair(&mut random));
            }
            sprt.accepted(&pairs) == Some(Hypothesis::H1)
        });
        assert!((12..=42).contains(&errors.count()));
    }
}
