//! What the user changed about how games are refereed.

use std::ops::Not;

use formats::Limits;
use serde::{Deserialize, Serialize};

/// A log's digest covers their JSON. So their order is fixed, and a new one is written only when set.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Rules {
    /// `--time`.
    pub move_ms: Option<u64>,
    /// `--no-strict`.
    pub wrap: bool,
    /// `--stop-when-decided`.
    pub stop_when_decided: bool,
    /// `--rounds`.
    pub rounds: Option<u32>,
    /// `--cpu`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cpu_ms: Option<u64>,
    /// `--memory`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub memory_mb: Option<u64>,
    /// Whether bots are confined.
    #[serde(skip_serializing_if = "Not::not")]
    pub sandbox: bool,
    /// `--startup`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub startup_ms: Option<u64>,
}

impl Rules {
    /// What a bot may use in a game.
    pub fn limits(&self) -> Limits {
        Limits {
            memory_kib: self.memory_mb.map(|mb| mb.saturating_mul(1024)),
            cpu_ms: self.cpu_ms,
        }
    }

    /// The flag of a rule in which `other` differs.
    pub(crate) fn difference_from(&self, other: &Self) -> Option<&'static str> {
        let differences = [
            (self.move_ms != other.move_ms, "--time"),
            (self.wrap != other.wrap, "--no-strict"),
            (
                self.stop_when_decided != other.stop_when_decided,
                "--stop-when-decided",
            ),
            (self.rounds != other.rounds, "--rounds"),
            (self.cpu_ms != other.cpu_ms, "--cpu"),
            (self.memory_mb != other.memory_mb, "--memory"),
            (self.sandbox != other.sandbox, "--sandbox"),
            (self.startup_ms != other.startup_ms, "--startup"),
        ];
        differences
            .into_iter()
            .find_map(|(differs, flag)| differs.then_some(flag))
    }
}
