//! The list of a site's kept games.

use std::ops::Not;

use serde::{Deserialize, Serialize};

use crate::Line;

/// A line of `games/index.jsonl`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct KeptGame {
    /// The format's [version](Line::VERSION).
    pub version: u32,
    /// The name of its gzipped record, which lies beside the index.
    pub file: String,
    /// Its number in the log.
    #[serde(default)]
    pub number: u64,
    /// The players' names, by seat.
    pub labels: Vec<String>,
    /// Their [ranks](crate::ranks).
    pub ranks: Vec<usize>,
    /// The referee's seed. A line without one is from a site whose records hold the bots' commands.
    pub seed: Option<u32>,
    /// Whether Filler's pieces were allowed to wrap.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub wrap: bool,
}

impl Line for KeptGame {
    const NAME: &str = "a line of a site's index";
    const VERSION: u32 = 1;

    fn version(&self) -> u32 {
        self.version
    }
}
