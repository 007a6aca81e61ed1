//! Looks for slow puzzles: it times random ones, then changes the slowest a little at a time.
//!
//! ```text
//! cargo bench --bench fillit_hunt -- [--inputs N] [--climb STEPS] [--seed N] [--from FILE]...
//! ```

mod cpu_time;
mod fillit_inputs;

use std::hint::black_box;
use std::time::Duration;
use std::{fs, path::Path};

use cpu_time::cpu_time;
use fillit::Puzzle;
use fillit_inputs::{puzzle, read_pieces, relative, shapes, summary};
use gridarena_tests::project_file;
use lexopt::prelude::*;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// How many of the slowest random puzzles to climb from.
const STARTS: usize = 5;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut inputs, mut steps, mut seed) = (2000, 10, 1);
    let mut given = Vec::new();
    let mut parser = lexopt::Parser::from_env();
    while let Some(argument) = parser.next()? {
        match argument {
            Long("inputs") => inputs = parser.value()?.parse::<usize>()?.max(1),
            Long("climb") => steps = parser.value()?.parse()?,
            Long("seed") => seed = parser.value()?.parse()?,
            Long("from") => given.push(read_pieces(&project_file(&parser.value()?.string()?))?),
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
    let slowest = trials.into_iter().rev().take(STARTS);
    for (rank, start) in (1..).zip(given.into_iter().map(Trial::run).chain(slowest)) {
        let top = (0..steps).fold(start, |trial, _| trial.climb(&shapes, &mut rng));
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("slow-{rank}.txt"));
        fs::write(&path, top.pieces.join("\n"))?;
        println!("{}: {:.2?}", path.display(), top.time);
    }
    Ok(())
}

struct Trial {
    pieces: Vec<String>,
    time: Duration,
}

impl Trial {
    fn run(pieces: Vec<String>) -> Self {
        let puzzle = Puzzle::parse(pieces.join("\n").as_bytes()).unwrap();
        let start = cpu_time(libc::RUSAGE_SELF);
        black_box(puzzle.solve());
        Self {
            pieces,
            time: cpu_time(libc::RUSAGE_SELF) - start,
        }
    }

    /// The slower of this puzzle and one much like it.
    fn climb(self, shapes: &[String], rng: &mut impl Rng) -> Self {
        let other = Self::run(relative(&self.pieces, shapes, rng));
        std::cmp::max_by_key(self, other, |trial| trial.time)
    }
}
