//! Looks for slow puzzles: it times random ones, then changes the slowest a little at a time.

mod common;

use std::error::Error;
use std::path::PathBuf;
use std::time::Duration;
use std::{fs, io};

use clap::Parser;
use common::{Clock, puzzle, read_pieces, relative, run, shapes, summary};
use launch::Usage;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

/// How many of the slowest random puzzles to climb from.
const STARTS: usize = 5;
/// A run is stopped after this long.
const CAP: Duration = Duration::from_secs(60);

/// Looks for puzzles that a solver is slow on
#[derive(Parser)]
struct Args {
    /// The solver
    solver: PathBuf,
    /// The folder for the slowest puzzle from each start
    out: PathBuf,
    /// The number of random puzzles to begin with
    #[arg(long, default_value = "2000")]
    inputs: usize,
    /// The solver's CPU time in all
    #[arg(long, default_value = "1")]
    minutes: u64,
    /// What to measure
    #[arg(long, default_value = "cpu")]
    clock: Clock,
    /// Another seed gives other puzzles
    #[arg(long, default_value = "1")]
    seed: u64,
    /// Climb from this puzzle too; repeatable
    #[arg(long, value_name = "FILE")]
    from: Vec<PathBuf>,
}

struct Trial {
    pieces: Vec<String>,
    time: Duration,
}

fn main() -> Result<(), Box<dyn Error>> {
    let args = Args::parse();
    fs::create_dir_all(&args.out)?;
    let file = tempfile::NamedTempFile::new()?;
    let try_out = |pieces: Vec<String>| {
        fs::write(&file, pieces.join("\n"))?;
        run(&args.solver, file.path(), CAP, args.clock).map(|(time, _)| Trial { pieces, time })
    };
    // One run that the machine has slowed would stand as a record that no change can beat.
    let confirmed = |trial: Trial| {
        let again = try_out(trial.pieces)?;
        let time = again.time.min(trial.time);
        io::Result::Ok(Trial { time, ..again })
    };
    let (shapes, mut rng) = (shapes(), ChaCha8Rng::seed_from_u64(args.seed));
    let random = (0..args.inputs.max(1)).map(|index| try_out(puzzle(index, &shapes, &mut rng)));
    let mut random = random.collect::<Result<Vec<_>, _>>()?;
    let times = summary(random.iter().map(|trial| trial.time));
    println!("{} random puzzles: {times}", random.len());

    random.sort_by_key(|trial| trial.time);
    let mut tops = random.split_off(random.len().saturating_sub(STARTS));
    for path in &args.from {
        tops.push(try_out(read_pieces(path)?)?);
    }
    let tops = tops.into_iter().map(confirmed);
    let mut tops = tops.collect::<Result<Vec<_>, _>>()?;
    let path = |start: usize| args.out.join(format!("slow-{}-{start}.txt", args.seed));
    // Each start gets the same time, so that the quick ones take more steps.
    let mut spent = vec![Duration::ZERO; tops.len()];
    while Usage::of_children().cpu.as_secs() / 60 < args.minutes {
        let start = (0..tops.len()).min_by_key(|&it| spent[it]).unwrap_or(0);
        let mut trial = try_out(relative(&tops[start].pieces, &shapes, &mut rng))?;
        spent[start] += trial.time;
        if trial.time > tops[start].time {
            trial = confirmed(trial)?;
        }
        if trial.time > tops[start].time {
            fs::write(path(start), trial.pieces.join("\n"))?;
            tops[start] = trial;
        }
    }
    for (start, top) in tops.iter().enumerate() {
        fs::write(path(start), top.pieces.join("\n"))?;
        println!("{}: {:.2?}", path(start).display(), top.time);
    }
    Ok(())
}
