//! What a judge prints: a [`Heading`], and then a [`Move`] a line. `docs/analysis.md` defines the fields.

use std::io::{self, Write};
use std::ops::Not;

use serde::{Deserialize, Serialize};

use crate::{Line, to_line};

/// The first line.
#[derive(Debug, Serialize, Deserialize)]
pub struct Heading {
    /// The format's [version](Line::VERSION).
    pub version: u32,
    /// How many turns the game has.
    pub turns: usize,
}

impl Heading {
    /// The heading of a game of so many `turns`.
    pub fn new(turns: usize) -> Self {
        Self {
            version: Self::VERSION,
            turns,
        }
    }
}

impl Line for Heading {
    const NAME: &str = "the heading of an analysis";
    const VERSION: u32 = 1;

    fn version(&self) -> u32 {
        self.version
    }
}

/// The verdict on one move.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Move {
    /// The number that `replay --turn` takes.
    pub turn: usize,
    /// The mover's seat.
    pub player: usize,
    /// Its move, as the protocol spells it.
    pub played: Option<String>,
    /// The judge's.
    pub best: Option<String>,
    /// The mover's chance to win the game.
    pub chance: f64,
    /// Its chance to win the round, in Bomb.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub round_chance: Option<f64>,
    /// What the move gave away, on its judge's scale.
    pub cost: f64,
    /// How much greater `chance` would have been after the judge's move, in Filler.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chance_lost: Option<f64>,
    /// The kind of mistake, in Filler.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub habit: Option<Habit>,
    /// Why, in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// Whether no move could have helped.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub bad_luck: bool,
    /// Set on the turn of a death, in Bomb.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub death: Option<Death>,
}

/// A kind of mistake that a Filler bot tends to repeat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Habit {
    /// It stayed back before the players met.
    LateForMiddle,
    /// It did not close a gap in its wall.
    OpenWall,
    /// It filled its own ground while there was more to win.
    SafeGround,
    /// It packed loosely.
    WastedRoom,
}

impl Habit {
    /// Every habit.
    pub const ALL: [Self; 4] = [
        Self::LateForMiddle,
        Self::OpenWall,
        Self::SafeGround,
        Self::WastedRoom,
    ];
}

/// How a death could have been avoided.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Death {
    /// The last turn on which some commands were sure to save the player.
    pub last_safe_turn: Option<usize>,
    /// Those commands.
    pub escape: Vec<String>,
    /// Whether they save it whatever the others do.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub unconditional: bool,
}

/// `number` to so many `decimals`, as a line has it.
pub fn rounded(number: f32, decimals: i32) -> f64 {
    let parts = 10_f64.powi(decimals);
    (f64::from(number) * parts).round() / parts
}

/// Writes a line and flushes it, so that a reader can show progress.
pub fn write(output: &mut impl Write, line: &impl Serialize) -> io::Result<()> {
    output.write_all(to_line(line).as_bytes())?;
    output.flush()
}
