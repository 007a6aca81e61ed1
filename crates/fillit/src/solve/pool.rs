//! The threads, which start only once a puzzle has proved hard.

use std::num::NonZero;
use std::sync::OnceLock;
use std::time::{Duration, Instant};
use std::{iter, thread};

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::memory;

/// How long one thread works alone.
const PATIENCE: Duration = Duration::from_millis(10);
/// A graph's stage splits into no more jobs than this.
const MAX_THREADS: usize = 16;
/// Jobs differ in length, so with fewer some threads would wait for the last.
const JOBS_PER_THREAD: usize = 8;

/// Runs jobs side by side. Without threads, it runs them in turn on the caller's.
pub(crate) struct Pool {
    /// By default, one for each core.
    wanted: Option<NonZero<usize>>,
    start: Instant,
    /// Empty until the start, and then `None` if one thread is all there is to have.
    workers: OnceLock<Option<ThreadPool>>,
}

impl Pool {
    pub fn new(threads: Option<NonZero<usize>>) -> Self {
        Self {
            wanted: threads,
            start: Instant::now() + PATIENCE,
            workers: OnceLock::new(),
        }
    }

    /// A pool that does not wait for a puzzle to prove hard.
    #[cfg(test)]
    pub fn eager(threads: usize) -> Self {
        Self {
            start: Instant::now(),
            ..Self::new(NonZero::new(threads))
        }
    }

    /// How many jobs can run at once, for now.
    pub fn threads(&self) -> usize {
        self.workers().map_or(1, ThreadPool::current_num_threads)
    }

    /// How many jobs a long step is best split into.
    pub fn jobs(&self) -> usize {
        JOBS_PER_THREAD * self.threads()
    }

    /// The results of `work` on each of `jobs`, in their order.
    pub fn map<T: Send, R: Send>(&self, jobs: Vec<T>, work: impl Fn(T) -> R + Sync) -> Vec<R> {
        self.map_if(true, jobs, work)
    }

    /// The same, but on the caller's thread unless the work `is_long` enough to wake others for.
    pub fn map_if<T: Send, R: Send>(
        &self,
        is_long: bool,
        jobs: Vec<T>,
        work: impl Fn(T) -> R + Sync,
    ) -> Vec<R> {
        if is_long
            && jobs.len() > 1
            && let Some(workers) = self.workers()
        {
            workers.install(|| jobs.into_par_iter().with_max_len(1).map(&work).collect())
        } else {
            jobs.into_iter().map(work).collect()
        }
    }

    /// The results of both jobs.
    pub fn join<A: Send, B: Send>(
        &self,
        first: impl FnOnce() -> A + Send,
        second: impl FnOnce() -> B + Send,
    ) -> (A, B) {
        match self.workers() {
            Some(workers) => workers.join(first, second),
            None => (first(), second()),
        }
    }

    fn workers(&self) -> Option<&ThreadPool> {
        if Instant::now() < self.start {
            return None;
        }
        self.workers.get_or_init(|| self.spawn()).as_ref()
    }

    /// Under a limit such as `ulimit -v` or `ulimit -u`, it makes do with fewer threads.
    fn spawn(&self) -> Option<ThreadPool> {
        let wanted = (self.wanted).or_else(|| thread::available_parallelism().ok())?;
        iter::successors(Some(wanted.get().min(MAX_THREADS)), |threads| {
            Some(threads / 2)
        })
        .take_while(|&threads| threads > 1)
        .filter(|&threads| memory::has_room_for(threads))
        .find_map(|threads| ThreadPoolBuilder::new().num_threads(threads).build().ok())
    }
}
