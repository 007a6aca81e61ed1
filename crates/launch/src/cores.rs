//! Using every core.

use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{panic, thread};

/// How many cores this process may use.
pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get)
}

/// Starts the jobs in order on up to `threads` threads, and gives their results in order.
pub fn side_by_side<J: Sync, T: Send>(
    threads: usize,
    jobs: &[J],
    work: impl Fn(usize, &J) -> T + Sync,
) -> Vec<T> {
    let next = AtomicUsize::new(0);
    let take_jobs = || {
        let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        let done = indices.map_while(|index| Some((index, work(index, jobs.get(index)?))));
        done.collect::<Vec<_>>()
    };
    let mut results: Vec<_> = thread::scope(|scope| {
        let workers = Vec::from_iter((0..threads.min(jobs.len())).map(|_| scope.spawn(take_jobs)));
        let joined = workers.into_iter().map(|worker| worker.join());
        joined
            .flat_map(|done| done.unwrap_or_else(|cause| panic::resume_unwind(cause)))
            .collect()
    });
    results.sort_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}
