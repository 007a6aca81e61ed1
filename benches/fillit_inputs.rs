//! Random puzzles, and the summary of their times.

use std::fs;
use std::time::Duration;

use gridarena_tests::project_file;
use rand::Rng;
use rand::seq::IndexedRandom;

pub const MAX_PIECES: usize = 26;

/// The 19 shapes, each drawn in its box.
pub fn shapes() -> Vec<String> {
    let file = fs::read_to_string(project_file("maps/fillit/all-shapes.txt")).unwrap();
    file.trim_end()
        .split("\n\n")
        .map(|shape| format!("{shape}\n"))
        .collect()
}

/// Puzzle number `index` of a series that goes through every size, first with all the shapes and
/// then with 1 to 6 of them, over and over.
pub fn puzzle<'a>(index: usize, shapes: &'a [String], rng: &mut impl Rng) -> Vec<&'a str> {
    let in_use = match index / MAX_PIECES % 2 {
        0 => shapes.len(),
        _ => rng.random_range(1..=6),
    };
    let palette: Vec<&str> = shapes
        .choose_multiple(rng, in_use)
        .map(String::as_str)
        .collect();
    (0..=index % MAX_PIECES)
        .map(|_| *palette.choose(rng).unwrap())
        .collect()
}

/// The median, the 99th percentile and the slowest.
pub fn summary(times: impl Iterator<Item = Duration>) -> String {
    let mut times: Vec<Duration> = times.collect();
    times.sort();
    let [median, high, slowest] =
        [50, 99, 100].map(|percent| times[(times.len() * percent).div_ceil(100) - 1]);
    format!("median {median:.2?}, 99th percentile {high:.2?}, slowest {slowest:.2?}")
}
