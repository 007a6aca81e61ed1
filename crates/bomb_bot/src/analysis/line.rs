//! The output's line for one move. `docs/bomb-bot.md` defines its fields.

use std::io::{self, Write};

use serde::{Serialize, Serializer};

#[derive(Default, Serialize)]
pub(super) struct Line {
    pub turn: usize,
    pub player: usize,
    pub played: Option<&'static str>,
    pub best: Option<&'static str>,
    #[serde(serialize_with = "rounded")]
    pub chance: f32,
    #[serde(serialize_with = "rounded")]
    pub round_chance: f32,
    #[serde(serialize_with = "rounded")]
    pub cost: f32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub bad_luck: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub death: Option<Death>,
}

#[derive(Default, Serialize)]
pub(super) struct Death {
    pub last_safe_turn: Option<usize>,
    pub escape: Vec<&'static str>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub unconditional: bool,
}

/// Flushes, so that a reader can show progress.
pub(super) fn write(lines: impl Iterator<Item = Line>, output: &mut impl Write) -> io::Result<()> {
    for line in lines {
        serde_json::to_writer(&mut *output, &line)?;
        writeln!(output)?;
    }
    output.flush()
}

fn rounded<S: Serializer>(number: &f32, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_f64((f64::from(*number) * 1e4).round() / 1e4)
}
