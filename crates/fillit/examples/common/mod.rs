//! Random puzzles, and timing a solver on them.

use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};
use std::{fs, io, thread};

use launch::Usage;
use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};

const MAX_PIECES: usize = 26;

/// The 19 shapes, each drawn in its box.
pub fn shapes() -> Vec<String> {
    boxes(include_str!("../../../../maps/fillit/all-shapes.txt"))
}

/// The boxes of a puzzle file.
pub fn read_pieces(file: &Path) -> io::Result<Vec<String>> {
    fs::read_to_string(file).map(|text| boxes(&text))
}

fn boxes(text: &str) -> Vec<String> {
    let boxes = text.trim_end().split("\n\n");
    boxes.map(|piece| format!("{piece}\n")).collect()
}

/// A puzzle much like `pieces`: shuffled, turned, or with one piece changed.
pub fn relative(pieces: &[String], shapes: &[String], rng: &mut impl Rng) -> Vec<String> {
    let mut copy = pieces.to_vec();
    let one = rng.random_range(0..copy.len());
    match rng.random_range(0..6) {
        0 => copy.shuffle(rng),
        // The first pieces are the hardest to fix, as they are fixed on the emptiest board.
        1 => copy[..=one].rotate_right(1),
        2 => {
            for _ in 0..rng.random_range(1..4) {
                copy = copy.iter().map(|piece| quarter_turn(piece)).collect();
            }
        }
        3 => copy[one].clone_from(shapes.choose(rng).unwrap()),
        _ => copy[one].clone_from(pieces.choose(rng).unwrap()),
    }
    copy
}

fn quarter_turn(piece: &str) -> String {
    let column = |col| {
        piece
            .lines()
            .rev()
            .filter_map(move |row| row.chars().nth(col))
    };
    (0..4).flat_map(|col| column(col).chain(['\n'])).collect()
}

/// Puzzle number `index` of a series that goes through every size, first with all the shapes and
/// then with 1 to 6 of them, over and over.
pub fn puzzle(index: usize, shapes: &[String], rng: &mut impl Rng) -> Vec<String> {
    let in_use = match index / MAX_PIECES % 2 {
        0 => shapes.len(),
        _ => rng.random_range(1..=6),
    };
    let palette: Vec<String> = shapes.choose_multiple(rng, in_use).cloned().collect();
    (0..=index % MAX_PIECES)
        .map(|_| palette.choose(rng).unwrap().clone())
        .collect()
}

/// How a run is timed.
#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Clock {
    /// The CPU time of all its threads, which a busy machine changes little
    Cpu,
    /// The time that a user waits
    Wall,
}

/// The time of one run, and its answer unless it was stopped after `cap` of wall time.
pub fn run(
    solver: &Path,
    file: &Path,
    cap: Duration,
    clock: Clock,
) -> io::Result<(Duration, Option<String>)> {
    let (reader, writer) = io::pipe()?;
    let (sender, finished) = mpsc::channel();
    thread::spawn(move || sender.send(io::read_to_string(reader)));
    let (cpu, start) = (Usage::of_children().cpu, Instant::now());
    let mut child = Command::new(solver)
        .arg(file)
        .stdin(Stdio::null())
        .stdout(writer)
        .spawn()?;
    let answer = finished.recv_timeout(cap).ok();
    child.kill()?;
    child.wait()?;
    let time = match clock {
        Clock::Cpu => Usage::of_children().cpu - cpu,
        Clock::Wall => start.elapsed(),
    };
    Ok((time, answer.transpose()?))
}

/// The total, the median, the 99th percentile and the slowest.
pub fn summary(times: impl Iterator<Item = Duration>) -> String {
    let mut times: Vec<Duration> = times.collect();
    times.sort();
    let [median, high, slowest] =
        [50, 99, 100].map(|percent| times[(times.len() * percent).div_ceil(100) - 1]);
    let total: Duration = times.iter().sum();
    format!(
        "total {total:.2?}, median {median:.2?}, 99th percentile {high:.2?}, slowest {slowest:.2?}"
    )
}
