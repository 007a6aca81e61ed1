//! The CPU time of whole runs of `fillit` and of other solvers, in turns, on the same puzzles.
//!
//! ```text
//! cargo bench --bench fillit_peers -- [--inputs N] [--cap SECONDS] [--seed N] [--like FILE]... [PEER...]
//! ```
//!
//! A peer is the absolute path of a solver. The puzzles are random, or with `--like` they are the
//! given ones, then copies of those that are shuffled, turned or have a piece changed.

mod cpu_time;
mod fillit_inputs;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;
use std::{fs, io, thread};

use cpu_time::cpu_time;
use fillit_inputs::{MAX_PIECES, puzzle, read_pieces, relative, shapes, summary};
use gridarena_tests::{program, project_file};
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
    stopped: Vec<bool>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let (mut inputs, mut cap, mut seed) = (4 * MAX_PIECES, Duration::from_secs(5), 1);
    let mut solvers = vec![program("fillit")];
    let mut models = Vec::new();
    let mut parser = lexopt::Parser::from_env();
    while let Some(argument) = parser.next()? {
        match argument {
            Long("inputs") => inputs = parser.value()?.parse::<usize>()?.max(1),
            Long("cap") => cap = Duration::try_from_secs_f64(parser.value()?.parse()?)?,
            Long("seed") => seed = parser.value()?.parse()?,
            Long("like") => models.push(read_pieces(&project_file(&parser.value()?.string()?))?),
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
        let (times, stopped) = median_times(&solvers, file.path(), runs, cap)?;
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
) -> Result<(Vec<Duration>, Vec<bool>), Box<dyn Error>> {
    let mut times = vec![Vec::new(); solvers.len()];
    let mut stopped = vec![false; solvers.len()];
    let mut agreed = None;
    for _ in 0..runs {
        for (index, solver) in solvers.iter().enumerate() {
            let name = solver.display();
            let (time, answer) =
                run(solver, file, cap).map_err(|cause| format!("{name}: {cause}"))?;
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

/// The CPU time of one run, and its answer unless it was stopped after `cap` of wall time.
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
    let time = cpu_time(libc::RUSAGE_CHILDREN) - start;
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
