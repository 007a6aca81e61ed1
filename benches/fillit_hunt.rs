//! Looks for slow puzzles: it times random ones, then changes the slowest one piece at a time.
//!
//! ```text
//! cargo bench --bench fillit_hunt -- [--inputs N] [--climb STEPS] [--seed N]
//! ```

mod fillit_inputs;

use std::hint::black_box;
use std::time::Duration;
use std::{fs, path::Path};

use fillit::Puzzle;
use fillit_inputs::{cpu_time, puzzle, shapes, summary};
use lexopt::prelude::*;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// How many of the slowest puzzles to climb from.
const STARTS: usize = 5;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut inputs, mut steps, mut seed) = (2000, 10, 1);
    let mut parser = lexopt::Parser::from_env();
    while let Some(argument) = parser.next()? {
        match argument {
            Long("inputs") => inputs = parser.value()?.parse::<usize>()?.max(1),
            Long("climb") => steps = parser.value()?.parse()?,
            Long("seed") => seed = parser.value()?.parse()?,
            // Cargo adds this.
            Long("bench") => {}
            _ => return Err(argument.unexpected().into()),
        }
    }
    let (shapes, mut rng) = (shapes(), ChaCha8Rng::seed_from_u64(seed));
    let mut trials: Vec<Trial> = (0..inputs)
        .map(|index| Trial::run(puzzle(index, &shapes, &mut rng)))
        .collect();
    println!(
        "{inputs} random puzzles: {}",
        summary(trials.iter().map(|trial| trial.time))
    );

    trials.sort_by_key(|trial| trial.time);
    for (rank, start) in (1..=STARTS).zip(trials.into_iter().rev()) {
        let top = (0..steps).fold(start, |trial, _| trial.climb(&shapes, &mut rng));
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("slow-{rank}.txt"));
        fs::write(&path, top.pieces.join("\n"))?;
        println!("{}: {:.2?}", path.display(), top.time);
    }
    Ok(())
}

struct Trial<'a> {
    pieces: Vec<&'a str>,
    time: Duration,
}

impl<'a> Trial<'a> {
    fn run(pieces: Vec<&'a str>) -> Self {
        let puzzle = Puzzle::parse(pieces.join("\n").as_bytes()).unwrap();
        let start = cpu_time(libc::RUSAGE_SELF);
        black_box(puzzle.solve());
        Self {
            pieces,
            time: cpu_time(libc::RUSAGE_SELF) - start,
        }
    }

    /// The slower of this puzzle and one with a piece changed, most often to a shape already in use.
    fn climb(self, shapes: &'a [String], rng: &mut impl Rng) -> Self {
        let mut pieces = self.pieces.clone();
        pieces[rng.random_range(0..self.pieces.len())] = if rng.random_ratio(1, 3) {
            shapes.choose(rng).unwrap()
        } else {
            self.pieces.choose(rng).unwrap()
        };
        std::cmp::max_by_key(self, Self::run(pieces), |trial| trial.time)
    }
}
