//! From a program's findings to its mark.
//!
//! Each finding is paid for once, in one category, however many checks show it.

mod schemes;

use serde::Serialize;

use crate::outcome::Outcome;
use crate::report::{Check, Finding, Results, THE_REST};
pub use schemes::{BUILDS, Scheme};
use schemes::{Category, Role};

/// A program that earns less of its main category than this has not shown that it does the job.
const ENOUGH: f64 = 0.25;

/// What a check counts for in its category.
#[derive(Clone, Copy, Default)]
pub struct Credit {
    pub inputs: f64,
    /// Those that its failure got wrong.
    pub spoilt: f64,
    /// Those that earn nothing though nothing was seen to be wrong, as when they took too long.
    pub missed: f64,
}

impl Credit {
    /// For a check that stands or falls as a whole.
    pub fn of(outcome: &Outcome, inputs: f64) -> Self {
        let (spoilt, missed) = match outcome {
            Outcome::Pass(_) | Outcome::Warn(_) => (0.0, 0.0),
            Outcome::Skip(_) => (0.0, inputs),
            Outcome::Fail(_) => (inputs, 0.0),
        };
        Self {
            inputs,
            spoilt,
            missed,
        }
    }
}

#[derive(Serialize)]
pub struct Mark {
    /// From 0 to 100.
    pub score: u32,
    pub categories: Vec<Part>,
    #[serde(skip)]
    pub costs: Vec<Cost>,
}

#[derive(Serialize)]
pub struct Part {
    pub name: &'static str,
    pub weight: u32,
    /// From 0 to 100, or `None` if `--only` left out all its checks.
    pub percent: Option<u32>,
}

/// What one finding takes from its category.
pub struct Cost {
    pub category: &'static str,
    pub share: f64,
}

impl Mark {
    pub fn of(results: &Results) -> Self {
        let scheme = Scheme::of(results.kind);
        let costs = Vec::from_iter(
            results
                .findings()
                .iter()
                .map(|it| cost(scheme, results, it)),
        );
        let has_stopped = results.checks.iter().any(|check| check.name == THE_REST);
        let share = |category: &Category| {
            let all = total(scheme, category, results.checks.iter());
            let own = costs.iter().filter(|cost| cost.category == category.name);
            let left = 1.0 - own.map(|cost| cost.share).sum::<f64>();
            match all.inputs {
                0.0 if has_stopped => Some(0.0),
                0.0 => category.has_no_checks().then_some(left.max(0.0)),
                // A fixed price would flatter a program that gets nothing right.
                _ if category.role == Role::Main && all.spoilt + all.missed >= all.inputs => {
                    Some(0.0)
                }
                _ => Some((left - all.missed / all.inputs).max(0.0)),
            }
        };
        let main = scheme.categories.iter().find(|it| it.role == Role::Main);
        let proof = main
            .and_then(share)
            .map_or(1.0, |main| (main / ENOUGH).min(1.0));
        let part = |category: &Category| {
            let scale = if category.role == Role::Manner {
                proof
            } else {
                1.0
            };
            Part {
                name: category.name,
                weight: category.weight,
                percent: share(category).map(|share| (100.0 * share * scale).round() as u32),
            }
        };
        let categories = Vec::from_iter(scheme.categories.iter().map(part));
        Self {
            score: score(&categories),
            categories,
            costs,
        }
    }
}

/// From the rounded figures, so that a spreadsheet comes to the same.
fn score(parts: &[Part]) -> u32 {
    let judged = parts.iter().filter_map(|it| Some((it.weight, it.percent?)));
    let (weights, points) = judged.fold((0, 0), |(weights, points), (weight, percent)| {
        (weights + weight, points + weight * percent)
    });
    (points + weights / 2).checked_div(weights).unwrap_or(0)
}

fn cost(scheme: &Scheme, results: &Results, finding: &Finding) -> Cost {
    let (category, fixed) = scheme.price(finding);
    let extent = || {
        let shows_it = |check: &&Check| check.finding() == Some(finding.finding);
        let spoilt = total(scheme, category, results.checks.iter().filter(shows_it)).spoilt;
        let inputs = total(scheme, category, results.checks.iter()).inputs;
        (spoilt / inputs.max(1.0)).max(category.least)
    };
    Cost {
        category: category.name,
        share: fixed.unwrap_or_else(extent),
    }
}

/// Of those of the `checks` that are in `category`.
fn total<'a>(
    scheme: &Scheme,
    category: &Category,
    checks: impl Iterator<Item = &'a Check>,
) -> Credit {
    let is_its = |check: &&Check| {
        check.name != THE_REST && scheme.category_of(&check.name).name == category.name
    };
    checks
        .filter(is_its)
        .fold(Credit::default(), |sum, check| Credit {
            inputs: sum.inputs + check.credit.inputs,
            spoilt: sum.spoilt + check.credit.spoilt,
            missed: sum.missed + check.credit.missed,
        })
}
