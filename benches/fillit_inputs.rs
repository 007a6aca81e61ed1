//! Random puzzles, and the CPU time that they take.

use std::fs;
use std::mem::MaybeUninit;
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

/// The CPU time so far of `RUSAGE_SELF` or `RUSAGE_CHILDREN`, which a busy machine hardly changes.
#[expect(unsafe_code, reason = "the standard library has no CPU clock")]
pub fn cpu_time(whose: libc::c_int) -> Duration {
    let mut usage = MaybeUninit::<libc::rusage>::zeroed();
    // SAFETY: the pointer is to a whole `rusage`, for which zeros are valid too.
    let usage = unsafe {
        libc::getrusage(whose, usage.as_mut_ptr());
        usage.assume_init()
    };
    let duration =
        |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    duration(usage.ru_utime) + duration(usage.ru_stime)
}

/// The median, the 99th percentile and the slowest.
pub fn summary(times: impl Iterator<Item = Duration>) -> String {
    let mut times: Vec<Duration> = times.collect();
    times.sort();
    let [median, high, slowest] =
        [50, 99, 100].map(|percent| times[(times.len() * percent).div_ceil(100) - 1]);
    format!("median {median:.2?}, 99th percentile {high:.2?}, slowest {slowest:.2?}")
}
