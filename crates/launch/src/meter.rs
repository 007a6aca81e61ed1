//! What a bot uses during its game, and stopping it at a limit.

use std::io;
use std::os::fd::OwnedFd;
use std::time::Duration;

use formats::{End, Limits};
use rustix::process::{Pid, Signal, kill_process};

use crate::processes::{self, Snapshot};
use crate::usage::Usage;

/// How often the bot's use is read, with limits to enforce and without.
const STRICT_INTERVAL: Duration = Duration::from_millis(25);
const EASY_INTERVAL: Duration = Duration::from_millis(250);

#[derive(Debug)]
pub(crate) struct Meter {
    root: Pid,
    /// How many processes at the top are the sandbox's own, and not the bot's.
    wardens: usize,
    /// The sandbox's scratch folders, whose files lie in memory.
    scratch: Vec<OwnedFd>,
    limits: Limits,
    pub usage: Usage,
    /// What kept a limit from being enforced.
    pub trouble: Option<io::Error>,
}

impl Meter {
    pub fn new(root: Pid, wardens: usize, scratch: Vec<OwnedFd>, limits: Limits) -> Self {
        Self {
            root,
            wardens,
            scratch,
            limits,
            usage: Usage::default(),
            trouble: None,
        }
    }

    pub fn interval(&self) -> Duration {
        if self.limits == Limits::default() {
            EASY_INTERVAL
        } else {
            STRICT_INTERVAL
        }
    }

    /// Takes a reading, and kills the bot if it has passed a limit.
    pub fn read(&mut self) {
        let family = processes::family(self.root).unwrap_or_else(|error| {
            self.trouble = Some(error).filter(|_| self.limits != Limits::default());
            Vec::new()
        });
        let own = family.get(self.wardens..).unwrap_or_default();
        let cpu = own.iter().map(|process| process.cpu).sum();
        self.usage = self.usage.max(Usage {
            cpu,
            peak_kib: self.memory_kib(own),
        });
        if self.offence().is_some() {
            // This fails only for one that has just ended.
            own.iter()
                .for_each(|process| _ = kill_process(process.pid, Signal::KILL));
        }
    }

    /// Counts what the system says of a bot that has ended, perhaps between two readings.
    pub fn add_last(&mut self, last: Usage) {
        let peak_kib = last.peak_kib + self.scratch_kib();
        self.usage = self.usage.max(Usage { peak_kib, ..last });
    }

    pub fn offence(&self) -> Option<End> {
        let passes = |limit: Option<u64>, used| limit.is_some_and(|limit| used > limit);
        if passes(self.limits.memory_kib, self.usage.peak_kib) {
            Some(End::OverMemory)
        } else {
            passes(self.limits.cpu_ms, self.usage.cpu.as_millis() as u64).then_some(End::OverCpu)
        }
    }

    fn memory_kib(&self, own: &[Snapshot]) -> u64 {
        let scratch = self.scratch_kib();
        let largest = own
            .iter()
            .map(|it| it.peak_kib.max(it.resident_kib))
            .max()
            .unwrap_or(0);
        // The plain sum is cheap to read, and never too low.
        let sum: u64 = own.iter().map(|process| process.resident_kib).sum();
        let may_be_peak = sum > largest && sum + scratch > self.usage.peak_kib;
        let together = if may_be_peak {
            own.iter().map(processes::share_kib).sum()
        } else {
            0
        };
        largest.max(together) + scratch
    }

    fn scratch_kib(&self) -> u64 {
        let disks = self.scratch.iter().flat_map(rustix::fs::fstatvfs);
        disks
            .map(|disk| (disk.f_blocks - disk.f_bfree) * disk.f_frsize / 1024)
            .sum()
    }
}
