//! The time of whole runs of several solvers, in turns, on the same puzzles.

mod common;

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Parser;
use common::{Clock, puzzle, read_pieces, relative, run, shapes, summary};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

/// Puzzles up to this size mostly measure the start of a process.
const SMALL_PIECES: usize = 7;
/// So they are run this often, and the median kept.
const SMALL_RUNS: usize = 21;
/// A puzzle is hard if every peer needs this long.
const HARD: Duration = Duration::from_millis(10);

/// Times solvers on the same puzzles, and compares their answers
#[derive(Parser)]
struct Args {
    /// Ours, and then its peers
    #[arg(required = true)]
    solvers: Vec<PathBuf>,
    /// The number of puzzles
    #[arg(long, default_value = "104")]
    inputs: usize,
    /// Stop a run after this much wall time
    #[arg(long, value_name = "SECONDS", default_value = "5")]
    cap: f64,
    /// What to measure
    #[arg(long, default_value = "cpu")]
    clock: Clock,
    /// Another seed gives other puzzles
    #[arg(long, default_value = "1")]
    seed: u64,
    /// In place of random puzzles: this one, and copies that are shuffled, turned or have a piece changed; repeatable
    #[arg(long, value_name = "FILE")]
    like: Vec<PathBuf>,
}

/// One puzzle's size, and each solver's time on it. Ours is the first.
struct Row {
    pieces: usize,
    times: Vec<Duration>,
    stopped: Vec<bool>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let args = Args::parse();
    let (solvers, cap) = (args.solvers, Duration::try_from_secs_f64(args.cap)?);
    let models = args.like.iter().map(|path| read_pieces(path));
    let models = models.collect::<Result<Vec<_>, _>>()?;
    let (shapes, mut rng) = (shapes(), ChaCha8Rng::seed_from_u64(args.seed));
    let file = tempfile::NamedTempFile::new()?;
    let mut rows = Vec::new();
    for index in 0..args.inputs.max(1) {
        let pieces = match models.get(index) {
            Some(model) => model.clone(),
            None if models.is_empty() => puzzle(index, &shapes, &mut rng),
            None => relative(&models[index % models.len()], &shapes, &mut rng),
        };
        fs::write(&file, pieces.join("\n"))?;
        let runs = if pieces.len() <= SMALL_PIECES {
            SMALL_RUNS
        } else {
            1
        };
        let (times, stopped) = median_times(&solvers, file.path(), runs, cap, args.clock)?;
        rows.push(Row {
            pieces: pieces.len(),
            times,
            stopped,
        });
    }
    report(&solvers, &rows, cap);
    Ok(())
}

/// Each solver's median time, and whether it was stopped. An answer that is not the first solver's is reported.
fn median_times(
    solvers: &[PathBuf],
    file: &Path,
    runs: usize,
    cap: Duration,
    clock: Clock,
) -> Result<(Vec<Duration>, Vec<bool>), Box<dyn Error>> {
    let mut times = vec![Vec::new(); solvers.len()];
    let mut stopped = vec![false; solvers.len()];
    let mut agreed = None;
    for _ in 0..runs {
        for (index, solver) in solvers.iter().enumerate() {
            let name = solver.display();
            let (time, answer) =
                run(solver, file, cap, clock).map_err(|cause| format!("{name}: {cause}"))?;
            times[index].push(time);
            stopped[index] |= answer.is_none();
            if let Some(answer) = answer
                && *agreed.get_or_insert(answer.clone()) != answer
            {
                eprintln!("{name} differs on {:?}", fs::read_to_string(file)?);
            }
        }
    }
    let medians = times
        .iter_mut()
        .map(|times| *times.select_nth_unstable(runs / 2).1)
        .collect();
    Ok((medians, stopped))
}

fn report(solvers: &[PathBuf], rows: &[Row], cap: Duration) {
    let small: Vec<&Row> = rows
        .iter()
        .filter(|row| row.pieces <= SMALL_PIECES)
        .collect();
    for (index, solver) in solvers.iter().enumerate() {
        let times = || rows.iter().map(|row| row.times[index]);
        println!("{}", solver.display());
        println!("  all {}: {}", rows.len(), summary(times()));
        println!(
            "  stopped at {cap:?}: {}",
            rows.iter().filter(|row| row.stopped[index]).count()
        );
        if !small.is_empty() {
            let times = small.iter().map(|row| row.times[index]);
            println!("  {} small ones: {}", small.len(), summary(times));
        }
    }
    let beside_best_peer = rows
        .iter()
        .filter_map(|row| Some((row.times[0], *row.times[1..].iter().min()?)));
    let (ours, theirs): (Vec<Duration>, Vec<Duration>) =
        beside_best_peer.filter(|&(_, peer)| peer >= HARD).unzip();
    if !ours.is_empty() {
        let (count, ours, theirs) = (
            ours.len(),
            ours.iter().sum::<Duration>(),
            theirs.iter().sum::<Duration>(),
        );
        let ratio = theirs.div_duration_f64(ours);
        // A run that was stopped would have taken longer.
        let bound = if rows.iter().any(|row| row.stopped[1..].contains(&true)) {
            "at least "
        } else {
            ""
        };
        println!(
            "{count} hard ones: {ours:.2?} against the best peer's {theirs:.2?}, {bound}{ratio:.1} times faster"
        );
    }
}
