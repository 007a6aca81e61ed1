//! Tuning a command's numbers by SPSA: simultaneous perturbation stochastic approximation.
//!
//! In each *generation*, every number is nudged at random about a centre, and the bot plays a pair of
//! games against its mirror image. The centre then moves towards the winners. The tuned values are
//! an average of the centres, which is far steadier than the last one. No step depends on how many
//! are to follow, so a tuning can always be taken further.

mod template;
#[cfg(test)]
mod tests;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};
use serde::{Deserialize, Serialize};

use crate::League;
pub use template::Template;

/// A generation has this many pairs, whatever the number of jobs, so that a tuning repeats.
pub(crate) const PAIRS: usize = 8;
/// The first nudge and the first step, as shares of a number's range.
const NUDGE: f64 = 0.25;
const STEP: f64 = 0.35;

/// How far a tuning has got. A run's first line has it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tuning {
    /// What is tuned.
    pub template: Template,
    /// The id of the bot with the starting values.
    pub start: String,
    /// How many generations have been played before this run.
    pub generation: u64,
    /// Whether this run is the test of the tuned values, and no generation.
    pub is_test: bool,
    centre: Vec<f64>,
    average: Vec<f64>,
}

impl Tuning {
    /// The games of one generation.
    pub const GAMES: u64 = 2 * PAIRS as u64;
    /// The label of the bot with the tuned values.
    pub const TUNED: &str = "tuned";
    /// The label of the bot with the starting values.
    pub const START: &str = "start";

    /// Where `league` left off with this `template` and this bot, or else the beginning.
    pub fn resume(league: &League, template: &Template, start: &str) -> Self {
        let fits = |it: &Self| {
            let count = template.parameters.len();
            it.template == *template
                && it.start == start
                && it.centre.len() == count
                && it.average.len() == count
        };
        let centre = Vec::from_iter(template.parameters.iter().map(|it| it.starting_position()));
        let fresh = Self {
            template: template.clone(),
            start: start.to_owned(),
            generation: 0,
            is_test: false,
            average: centre.clone(),
            centre,
        };
        Self {
            is_test: false,
            ..league.run().tuning.clone().filter(fits).unwrap_or(fresh)
        }
    }

    /// The values of this generation's bots. Each at an even place plays the next.
    pub fn probes(&self) -> Vec<Vec<f64>> {
        let nudge = NUDGE / (1.0 + self.generation as f64 / 20.0).powf(0.15);
        let probe = |lots: &[(f64, f64)], side: f64| {
            let numbers = self.template.parameters.iter().zip(&self.centre).zip(lots);
            Vec::from_iter(numbers.map(|((parameter, centre), (sign, dither))| {
                // A smaller nudge would often give both bots one whole number.
                let least = if parameter.is_whole {
                    0.5 / parameter.width()
                } else {
                    0.0
                };
                parameter.value(centre + side * sign * nudge.max(least), *dither)
            }))
        };
        self.lots()
            .iter()
            .flat_map(|lots| [probe(lots, 1.0), probe(lots, -1.0)])
            .collect()
    }

    /// Moves on by a generation. Each of `leads` is by how much the first bot of a pair won: -1 to 1.
    pub fn learn(&mut self, leads: &[f64]) {
        let (generation, lots) = (self.generation as f64, self.lots());
        let step = STEP / (1.0 + generation / 10.0).powf(0.6);
        for (number, (centre, average)) in self.centre.iter_mut().zip(&mut self.average).enumerate()
        {
            let slope: f64 = lots
                .iter()
                .zip(leads)
                .map(|(lots, lead)| lots[number].0 * lead)
                .sum();
            *centre = (*centre + step * slope / PAIRS as f64).clamp(0.0, 1.0);
            // This weighs each centre by about the square of its generation.
            *average += (*centre - *average) * 3.0 / (generation + 3.0);
        }
        self.generation += 1;
    }

    /// The leads of the generation that `league` is playing, once it has all its games.
    pub fn leads(league: &League) -> Option<Vec<f64>> {
        let probes = Vec::from_iter(
            league
                .series
                .first()?
                .labels
                .iter()
                .skip(1)
                .filter_map(|label| league.entrant(label)),
        );
        let lead = |pair: &[crate::VersionId]| {
            let games = league.games().iter().rev().filter(|game| !game.is_starved);
            let points = Vec::from_iter(
                games
                    .filter_map(|game| Some(game.half_points(game.seat_of(pair[0])?)))
                    .take(2),
            );
            (points.len() == 2).then(|| (points[0] + points[1]) as f64 / 2.0 - 1.0)
        };
        probes.chunks(2).map(lead).collect()
    }

    /// The best values as far as is known.
    pub fn values(&self) -> Vec<f64> {
        let numbers = self.template.parameters.iter().zip(&self.average);
        match self.generation {
            0 => self.template.starts(),
            _ => numbers
                .map(|(parameter, &position)| parameter.value(position, 0.5))
                .collect(),
        }
    }

    /// Those as `name=value`, with spaces between.
    pub fn in_brief(&self) -> String {
        let named = self.template.parameters.iter().zip(self.values());
        Vec::from_iter(named.map(|(it, value)| format!("{}={value}", it.name))).join(" ")
    }

    /// For each pair and each number: the way of its nudge, and a dither.
    fn lots(&self) -> Vec<Vec<(f64, f64)>> {
        let mut random = ChaCha8Rng::seed_from_u64(self.generation);
        let mut lot = move || {
            let bits = random.next_u32();
            (
                if bits & 1 == 0 { 1.0 } else { -1.0 },
                f64::from(bits) / 2_f64.powi(32),
            )
        };
        (0..PAIRS)
            .map(|_| self.centre.iter().map(|_| lot()).collect())
            .collect()
    }
}
