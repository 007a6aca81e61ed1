//! What all the checks of one run share: the program, the options and the time that is left.

use std::num::NonZero;
use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;
use std::{io, panic, thread};

use child_process::{Usage, missing_sibling, sibling};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use referee_clock::Moment;

use crate::options::{Kind, Options};
use crate::process::Process;
use crate::program::{Program, STDIO_PREFIX};

/// A program that needs more CPU time than this for one small input is kept from crowding the cores.
const HEAVY: Duration = Duration::from_millis(150);
/// The copies of a light program that run at once, which is what makes a slow start affordable.
const MOST_COPIES: usize = 40;

pub struct Exam {
    pub options: Options,
    pub program: Program,
    pub start: Moment,
}

impl Exam {
    pub fn new(options: Options) -> io::Result<Self> {
        let program = Program::new(&options.command)?;
        if program.on_stdio && options.kind != Kind::Bomb {
            return Err(io::Error::other(format!(
                "{STDIO_PREFIX} is only for a Bomb bot"
            )));
        }
        if options.robots.is_some() && options.kind != Kind::Anfield {
            return Err(io::Error::other("--robots is only for anfield"));
        }
        Ok(Self {
            options,
            program,
            start: Moment::now(),
        })
    }

    pub fn launch(&self, command: Command) -> io::Result<Process> {
        Process::spawn(command).map_err(|error| {
            io::Error::other(format!("cannot start {}: {error}", self.program.line))
        })
    }

    pub fn random(&self) -> ChaCha8Rng {
        ChaCha8Rng::seed_from_u64(self.options.seed)
    }

    /// When this share of the budget is spent.
    pub fn after(&self, share: f64) -> Moment {
        self.start + self.options.budget.mul_f64(share)
    }

    /// Refuses an `--only` that names none of the `checks`.
    pub fn know_checks(&self, checks: &[&str]) -> io::Result<()> {
        let only = &self.options.only;
        match only.iter().find(|name| !checks.contains(&name.as_str())) {
            Some(name) => Err(io::Error::other(format!(
                "--only {name}: the checks are {}",
                checks.join(", ")
            ))),
            None => Ok(()),
        }
    }

    /// Whether any of these checks is to run.
    pub fn wants(&self, checks: &[&str]) -> bool {
        let only = &self.options.only;
        only.is_empty() || only.iter().any(|name| checks.contains(&name.as_str()))
    }
}

/// How fast the program can be fed, as judged from its first run.
#[derive(Clone, Copy)]
pub struct Pace {
    pub first_run: Duration,
    pub copies: usize,
}

impl Pace {
    /// `before` was taken before that run, which has been reaped since.
    pub fn of(first_run: Duration, before: Usage) -> Self {
        let cpu = Usage::of_children().cpu.saturating_sub(before.cpu);
        let for_each_core = first_run.div_duration_f64(cpu) as usize;
        let copies = if cpu > HEAVY {
            (cores() * for_each_core.max(1)).min(MOST_COPIES)
        } else {
            MOST_COPIES
        };
        Self { first_run, copies }
    }

    /// Does the jobs side by side, telling each when its share of the time is over.
    /// A job for which no time is left before `end` gives `None`.
    pub fn share_out<J: Sync, T: Send>(
        self,
        jobs: &[J],
        end: Moment,
        work: impl Fn(&J, Moment) -> io::Result<T> + Sync,
    ) -> io::Result<Vec<Option<T>>> {
        let results = side_by_side(self.copies, jobs, |index, job| {
            let now = Moment::now();
            if index >= self.copies && now + self.first_run > end {
                return Ok(None);
            }
            let waves = (jobs.len() - index).div_ceil(self.copies);
            work(job, now + end.since(now) / waves as u32).map(Some)
        });
        results.into_iter().collect()
    }
}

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

/// Starts another of gridarena's programs.
pub fn launch_ours(name: &str, arguments: &[&str]) -> io::Result<Process> {
    let mut command = Command::new(sibling(name));
    command.args(arguments);
    Process::spawn(command).map_err(|error| io::Error::other(missing_sibling(name, error)))
}
