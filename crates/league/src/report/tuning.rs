//! What a tuning has found.

use std::fmt::{self, Display, Formatter};

use plain_text::{columns, counted, inert};
use serde::Serialize;
use serde_json::{Map, Value};

use super::table::Table;
use super::words::signed;
use crate::Tuning;

/// The tuned values, and whether they are any better.
#[derive(Serialize)]
pub struct Tuned {
    tuned: Map<String, Value>,
    /// Whether the test shows them to beat the starting values. It is `None` before the test.
    gained: Option<bool>,
    /// Each number's name, starting value and tuned value.
    #[serde(skip)]
    pub numbers: Vec<[String; 3]>,
    /// What came of the test, in a sentence.
    #[serde(skip)]
    pub verdict: String,
    #[serde(skip)]
    command: String,
}

impl Tuned {
    pub(super) fn new(tuning: &Tuning, test: &Table, is_whole: bool) -> Self {
        let values = tuning.values();
        let numbers = tuning.template.parameters.iter().zip(&values);
        let row = test.bots.iter().find(|row| row.label == Tuning::TUNED);
        let lead = row.filter(|_| is_whole).and_then(|row| test.strength(row));
        let gained = lead.map(|lead| lead.low > 0.0);
        let verdict = match lead {
            None => format!(
                "These are the values after {}; they have yet to be tested.",
                counted(
                    tuning.generation.saturating_mul(Tuning::GAMES),
                    "game",
                    "games"
                )
            ),
            Some(lead) => format!(
                "{} {} Elo ({} to {}) against the starting ones, in {} on fresh seeds.",
                if lead.low > 0.0 {
                    "The tuned values are better:"
                } else {
                    "Nothing was gained that the test can show. The tuned values got"
                },
                signed(lead.estimate),
                signed(lead.low),
                signed(lead.high),
                counted(test.games, "game", "games")
            ),
        };
        let json = |is_whole, value: f64| {
            if is_whole {
                Value::from(value as i64)
            } else {
                value.into()
            }
        };
        Self {
            tuned: numbers
                .clone()
                .map(|(it, &value)| (it.name.clone(), json(it.is_whole, value)))
                .collect(),
            numbers: numbers
                .map(|(it, value)| [inert(&it.name), it.start.to_string(), value.to_string()])
                .collect(),
            command: tuning.template.command(&values),
            gained,
            verdict,
        }
    }
}

impl Display for Tuned {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let mut lines = vec![["number", "start", "tuned"].map(String::from).to_vec()];
        lines.extend(self.numbers.iter().map(|row| row.to_vec()));
        writeln!(f, "{}{}", columns(&lines), self.verdict)?;
        if self.gained == Some(true) {
            writeln!(f, "{}", inert(&self.command))?;
        }
        Ok(())
    }
}
