//! The CPU time of whole runs of `fillit` and of other solvers, in turns, on the same puzzles.
//!
//! ```text
//! cargo bench --bench fillit_peers -- [--inputs N] [--cap SECONDS] [--seed N] [PEER...]
//! ```
//!
//! A peer is the absolute path of a solver.

mod fillit_inputs;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;
use std::{fs, io, thread};

use fillit_inputs::{MAX_PIECES, cpu_time, puzzle, shapes, summary};
use gridarena_tests::program;
use lexopt::prelude::*;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

/// Puzzles up to this size mostly measure the start of a process.
const SMALL_PIECES: usize = 7;
/// So they are run this often, and the median kept.
const SMALL_RUNS: usize = 21;
/// A puzzle is hard if every peer needs this long.
const HARD: Duration = Duration::from_millis(10);

/// One puzzle's size, and each solver's time on it. Ours is the first.
struct Row {
    pieces: usize,
    times: Vec<Duration>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let (mut inputs, mut cap, mut seed) = (4 * MAX_PIECES, Duration::from_secs(5), 1);
    let mut solvers = vec![program("fillit")];
    let mut parser = lexopt::Parser::from_env();
    while let Some(argument) = parser.next()? {
        match argument {
            Long("inputs") => inputs = parser.value()?.parse::<usize>()?.max(1),
            Long("cap") => cap = Duration::try_from_secs_f64(parser.value()?.parse()?)?,
            Long("seed") => seed = parser.value()?.parse()?,
            // Cargo adds this.
            Long("bench") => {}
            Value(peer) => solvers.push(peer.into()),
            _ => return Err(argument.unexpected().into()),
        }
    }
    let (shapes, mut rng) = (shapes(), ChaCha8Rng::seed_from_u64(seed));
    let file = tempfile::NamedTempFile::new()?;
    let mut rows = Vec::new();
    for index in 0..inputs {
        let pieces = puzzle(index, &shapes, &mut rng);
        fs::write(&file, pieces.join("\n"))?;
        let runs = if pieces.len() <= SMALL_PIECES {
            SMALL_RUNS
        } else {
            1
        };
        let times = median_times(&solvers, file.path(), runs, cap)?;
        rows.push(Row {
            pieces: pieces.len(),
            times,
        });
    }
    report(&solvers, &rows, cap);
    Ok(())
}

/// Each solver's median time. An answer that is not the first solver's is reported.
fn median_times(
    solvers: &[PathBuf],
    file: &Path,
    runs: usize,
    cap: Duration,
) -> Result<Vec<Duration>, Box<dyn Error>> {
    let mut times = vec![Vec::new(); solvers.len()];
    let mut agreed = None;
    for _ in 0..runs {
        for (solver, times) in solvers.iter().zip(&mut times) {
            let name = solver.display();
            let (time, answer) =
                run(solver, file, cap).map_err(|cause| format!("{name}: {cause}"))?;
            times.push(time);
            if let Some(answer) = answer
                && *agreed.get_or_insert(answer.clone()) != answer
            {
                eprintln!("{name} differs on {:?}", fs::read_to_string(file)?);
            }
        }
    }
    Ok(times
        .iter_mut()
        .map(|times| *times.select_nth_unstable(runs / 2).1)
        .collect())
}

/// The CPU time of one run, and its answer. A run that is stopped at `cap` counts as `cap`.
fn run(solver: &Path, file: &Path, cap: Duration) -> io::Result<(Duration, Option<String>)> {
    let (reader, writer) = io::pipe()?;
    let (sender, finished) = mpsc::channel();
    thread::spawn(move || sender.send(io::read_to_string(reader)));
    let start = cpu_time(libc::RUSAGE_CHILDREN);
    let mut child = Command::new(solver)
        .arg(file)
        .stdin(Stdio::null())
        .stdout(writer)
        .spawn()?;
    let answer = finished.recv_timeout(cap).ok();
    child.kill()?;
    child.wait()?;
    let time = if answer.is_some() {
        cpu_time(libc::RUSAGE_CHILDREN) - start
    } else {
        cap
    };
    Ok((time, answer.transpose()?))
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
            times().filter(|&time| time >= cap).count()
        );
        println!(
            "  {} small ones: {}",
            small.len(),
            summary(small.iter().map(|row| row.times[index]))
        );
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
        println!(
            "{count} hard ones: {ours:.2?} against the best peer's {theirs:.2?}, {ratio:.0} times faster"
        );
    }
}
