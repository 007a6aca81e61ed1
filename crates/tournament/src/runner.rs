//! Playing a schedule on several threads.

use std::os::fd::{AsFd, BorrowedFd};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};
use std::{fs, thread};

use child_process::Interrupts;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use statistics::Sprt;

use crate::error::Error;
use crate::league::League;
use crate::ledger::Ledger;
use crate::log::Entry;
use crate::schedule::{Booking, Schedule};
use crate::steward::{Job, Steward};

/// How often the ledger looks at the time and for a signal, when no game ends.
const GLANCE: Duration = Duration::from_millis(50);

type Ended = Result<Entry, Error>;

pub(crate) struct Runner<'a> {
    pub schedule: &'a Schedule<'a>,
    pub steward: &'a Steward<'a>,
    pub jobs: usize,
    pub sprt: Option<Sprt>,
    /// A folder for the jobs' own folders.
    pub scratch: &'a Path,
    pub interrupts: &'a Interrupts,
}

impl Runner<'_> {
    /// Plays until the schedule is done, a test decides or a signal comes. `show` sees each step.
    pub fn play(
        &self,
        ledger: &mut Ledger,
        show: impl FnMut(&League) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let jobs = if ledger.is_decided() { 0 } else { self.jobs };
        let unplayed = Mutex::new(self.schedule.unplayed());
        let next = || {
            unplayed
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .next()
        };
        let (stop, keep_going) = child_process::pipe()?;
        let stops = &[stop.as_fd(), self.interrupts.as_fd()];
        let (sender, ended) = mpsc::channel();
        thread::scope(|scope| {
            // However this closure ends, the jobs are told to stop before they are waited for.
            let _keep_going = keep_going;
            for (job, sender) in std::iter::repeat_n(sender, jobs).enumerate() {
                let folder = self.scratch.join(job.to_string());
                fs::create_dir(&folder)?;
                let work = move || self.work(next, &folder, stops, &sender);
                thread::Builder::new().spawn_scoped(scope, work)?;
            }
            let collected = self.collect(&ended, ledger, show);
            let now = Instant::now();
            ended
                .try_iter()
                .flatten()
                .for_each(|entry| ledger.receive(entry, now));
            ledger.close(now)?;
            // The signal explains any error that came with it.
            collected.or_else(|error| self.interrupts.received().then_some(()).ok_or(error))
        })
    }

    fn work(
        &self,
        next: impl Fn() -> Option<Booking>,
        folder: &Path,
        stops: &[BorrowedFd],
        sender: &Sender<Ended>,
    ) {
        while let Some(booking) = next() {
            let fixture = self.schedule.fixture(&booking);
            let played = self.steward.play(&booking, fixture, Job { folder, stops });
            let Some(ended) = played.transpose() else {
                return;
            };
            let failed = ended.is_err();
            if sender.send(ended).is_err() || failed {
                return;
            }
        }
    }

    fn collect(
        &self,
        ended: &Receiver<Ended>,
        ledger: &mut Ledger,
        mut show: impl FnMut(&League) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let bar = progress_bar(&ledger.league);
        while !ledger.is_decided() && !self.interrupts.received() {
            ledger.advance(Instant::now())?;
            show(&ledger.league)?;
            match ended.recv_timeout(GLANCE) {
                Ok(entry) => {
                    ledger.receive(entry?, Instant::now());
                    bar.inc(1);
                    bar.set_message(self.first_bots_standing(ledger));
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(_) if ledger.has_pending() => thread::sleep(GLANCE),
                Err(_) => break,
            }
        }
        Ok(())
    }

    fn first_bots_standing(&self, ledger: &Ledger) -> String {
        let pairs = ledger.first_bots_pairs();
        let Some(share) = pairs.share() else {
            return String::new();
        };
        let mut message = format!(", first bot {:.1}%", 100.0 * share);
        if let Some(sprt) = self.sprt {
            let (ratio, bound) = (sprt.log_likelihood_ratio(pairs), Sprt::bound());
            message += &format!(", LLR {ratio:+.2} of ±{bound:.2}");
        }
        message
    }
}

fn progress_bar(league: &League) -> ProgressBar {
    // A line that filled the window would wrap at the echo of Ctrl-C, and then not be cleared.
    let template = "{bar:16} {pos}/{len}, {eta} left{msg}";
    let style = ProgressStyle::with_template(template).expect("the template is well formed");
    let played = league.games.len() as u64;
    let bar = ProgressBar::new(played + league.missing).with_position(played);
    let bar = bar.with_style(style).with_finish(ProgressFinish::AndClear);
    // The games from the log took no time, and must not count toward the estimate.
    bar.reset_eta();
    bar.tick();
    bar
}
