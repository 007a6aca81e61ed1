//! What all the checks of one run share: the program, the options and the time that is left.

use std::io;
use std::os::fd::AsFd;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use formats::{Game, Kind};
use launch::{
    Interrupts, Launch, Moment, Pipes, STDIO, Usage, cores, missing_sibling, sibling, side_by_side,
};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::options::Args;
use crate::process::Process;
use crate::program::Program;

/// A program that needs more CPU time than this for one small input is kept from crowding the cores.
const HEAVY: Duration = Duration::from_millis(150);
/// The copies of a light program that run at once, which is what makes a slow start affordable.
const MOST_COPIES: usize = 40;

pub struct Exam {
    pub options: Args,
    pub program: Program,
    pub start: Moment,
}

impl Exam {
    pub fn new(options: Args, interrupts: &Interrupts) -> Result<Self, cli::Error> {
        if options.robots.is_some() && options.kind != Kind::Game(Game::Anfield) {
            return Err("--robots is only for anfield".into());
        }
        let program = Program::new(&options, interrupts.as_fd())?;
        if program.on_stdio && options.kind != Kind::Game(Game::Bomb) {
            return Err(format!("{STDIO} is only for a Bomb bot").into());
        }
        Ok(Self {
            options,
            program,
            start: Moment::now(),
        })
    }

    /// Starts the program as a tournament would, with these `files` as its arguments.
    pub fn launch(&self, files: &[&Path]) -> io::Result<Process> {
        self.launch_with(files, |command| Launch::new(command, Pipes::Packets))
    }

    pub fn launch_with(
        &self,
        files: &[&Path],
        how: impl FnOnce(Command) -> Launch<'static>,
    ) -> io::Result<Process> {
        let lease = self.program.entrant.lease(Default::default())?;
        let command = self
            .program
            .command_with(files, lease.terms.folder.as_deref());
        let started = how(command).under(Some(&lease.terms)).start();
        let started = started.map_err(|error| {
            io::Error::other(format!("cannot start {}: {error}", self.program.name))
        })?;
        Process::new(started, Some(lease))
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

/// Starts another of gridarena's programs.
pub fn launch_ours(name: &str, arguments: &[&str]) -> io::Result<Process> {
    let mut command = Command::new(sibling(name));
    command.args(arguments);
    let started = Launch::new(command, Pipes::Plain).start();
    Process::new(
        started.map_err(|error| io::Error::other(missing_sibling(name, error)))?,
        None,
    )
}
