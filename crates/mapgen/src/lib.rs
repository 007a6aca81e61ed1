//! Writes seeded fillit puzzles, good or bad, and maps for Filler and Bomb.

mod args;
mod bomb;
mod defect;
mod filler;
mod fillit;
mod job;
mod program;
mod symmetry;

use std::ops::RangeInclusive;

use grid_core::{Point, Size};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

pub use args::Args;
pub use defect::Defect;
pub use program::run;

/// What to generate.
#[derive(Clone, Copy, Debug)]
pub enum Recipe {
    /// A puzzle.
    Fillit {
        /// How many pieces it has.
        pieces: usize,
        /// How many different shapes they have. With `None`, each is drawn from all 19.
        shapes: Option<usize>,
    },
    /// A board.
    Filler {
        /// Its extent.
        size: Size,
        /// The share of its cells that are blocked.
        obstacles: f64,
    },
    /// An arena.
    Bomb {
        /// Its extent, with the border.
        size: Size,
        /// How many spawns it has.
        players: usize,
    },
}

/// A recipe that cannot be followed, and why.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Impossible(String);

impl Recipe {
    /// The text of the file.
    pub fn generate(self, seed: u64) -> Result<String, Impossible> {
        let random = &mut ChaCha8Rng::seed_from_u64(seed);
        match self {
            Self::Fillit { pieces, shapes } => fillit::puzzle(pieces, shapes, random),
            Self::Filler { size, obstacles } => filler::map(size, obstacles, random),
            Self::Bomb { size, players } => Ok(bomb::map(size, players, random)?.to_string()),
        }
    }
}

/// A map for 01-edu's Filler, which has no obstacles and other marks for the players.
pub fn anfield_map(size: Size, seed: u64) -> Result<String, Impossible> {
    let map = Recipe::Filler {
        size,
        obstacles: 0.0,
    }
    .generate(seed)?;
    Ok(map.replace('O', "@").replace('X', "$"))
}

fn require<T: PartialOrd + std::fmt::Display>(
    what: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<(), Impossible> {
    if range.contains(&value) {
        return Ok(());
    }
    let (least, most) = range.into_inner();
    Err(Impossible(format!(
        "{what} must be from {least} to {most}, not {value}"
    )))
}

/// A line of text for each row.
fn draw(size: Size, symbol_at: impl Fn(Point) -> char) -> String {
    let mut text = String::new();
    for cell in size.points() {
        text.push(symbol_at(cell));
        if cell.col as usize + 1 == size.cols {
            text.push('\n');
        }
    }
    text
}
