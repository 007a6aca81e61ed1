//! Shares the widest steps among the cores.

use std::num::NonZero;
use std::sync::LazyLock;
use std::{panic, thread};

use crate::solve::memory;

/// Enough to take a millisecond or so, against which starting a thread is cheap.
const NODES_PER_THREAD: usize = 4000;
const MAX_THREADS: usize = 8;

/// How many threads should expand `nodes` nodes.
pub(super) fn threads_for(nodes: usize) -> usize {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| thread::available_parallelism().map_or(1, NonZero::get));
    match nodes / NODES_PER_THREAD {
        // Most puzzles are solved in less time than it takes to count the cores.
        0 | 1 => 1,
        // Each thread takes address space for a stack and a heap of its own.
        _ if memory::budget() < memory::FULL_BUDGET => 1,
        wanted => wanted.min(MAX_THREADS).min(*CORES),
    }
}

/// Runs `job` on each item, in a thread of its own if the system grants one.
pub(super) fn map_in_parallel<T: Copy + Sync, R: Send>(
    items: &[T],
    job: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    let Some((&first, rest)) = items.split_first() else {
        return Vec::new();
    };
    thread::scope(|scope| {
        let spawn = |item| {
            let item: &T = item;
            thread::Builder::new()
                .spawn_scoped(scope, || job(*item))
                .map_err(|_| *item)
        };
        let others: Vec<_> = rest.iter().map(spawn).collect();
        let mut results = vec![job(first)];
        results.extend(others.into_iter().map(|other| {
            match other {
                Ok(thread) => thread
                    .join()
                    .unwrap_or_else(|cause| panic::resume_unwind(cause)),
                Err(item) => job(item),
            }
        }));
        results
    })
}
