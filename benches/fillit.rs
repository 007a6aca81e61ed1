//! What `fillit` takes on each sample, from the easiest to the slowest known, with one thread and
//! with every core.

use std::fs;
use std::num::NonZero;
use std::time::Duration;

use criterion::{BenchmarkId, Criterion, SamplingMode};
use fillit::Puzzle;
use gridarena_tests::fillit_case::FillitCase;

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group("fillit");
    group.sampling_mode(SamplingMode::Flat).sample_size(10);
    group
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1));
    for case in FillitCase::all() {
        let puzzle = Puzzle::parse(&fs::read(&case.path).unwrap()).unwrap();
        for (label, threads) in [("one thread", NonZero::new(1)), ("every core", None)] {
            group.bench_function(BenchmarkId::new(&case.name, label), |bencher| {
                bencher.iter(|| assert_eq!(puzzle.solve(threads).to_string(), case.answer));
            });
        }
    }
    group.finish();
    criterion.final_summary();
}
