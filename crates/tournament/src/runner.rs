//! Playing a schedule on several threads.
//!
//! Games are counted and logged in the order of their numbers, whichever ends first. So neither the
//! number of jobs nor a break in the run can change where a sequential test stops.

use std::collections::{BTreeMap, BTreeSet};
use std::os::fd::{AsFd, BorrowedFd};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Mutex, PoisonError};
use std::{io, thread};

use child_process::Interrupts;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::args::Play;
use crate::log::{Entries, Entry, Log};
use crate::referee::{GameError, Referee};
use crate::schedule::Schedule;
use crate::stats::{Pairs, Sprt};
use crate::{Error, NAME};

/// Plays the games that are not `logged`, and gives all that count, also after an interrupt.
pub(crate) fn play(
    request: &Play,
    sprt: Option<Sprt>,
    logged: Entries,
    log: Option<Log>,
    interrupts: &Interrupts,
) -> Result<Entries, Error> {
    let schedule = &request.schedule;
    if !logged.is_empty() {
        cli_manners::report(NAME, format!("games already in the log: {}", logged.len()));
    }
    let mut standing = Standing::new(schedule, sprt, logged, log);
    let done: BTreeSet<u64> = standing.logged.keys().copied().collect();
    let unplayed = Mutex::new(schedule.numbers().filter(|number| !done.contains(number)));
    let next = || {
        unplayed
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .next()
    };
    let (stop, keep_going) = io::pipe()?;
    let stops = [stop.as_fd(), interrupts.as_fd()];
    let (sender, outcomes) = mpsc::channel();
    standing.count_what_is_ready()?;
    thread::scope(|scope| {
        // However this closure ends, the workers are told to stop before they are waited for.
        let _keep_going = keep_going;
        let jobs = if standing.is_decided() {
            0
        } else {
            request.jobs
        };
        for sender in std::iter::repeat_n(sender, jobs) {
            thread::Builder::new()
                .spawn_scoped(scope, move || work(schedule, next, &stops, &sender))?;
        }
        standing.collect(outcomes)
    })?;
    Ok(standing.counted)
}

fn work(
    schedule: &Schedule,
    next: impl Fn() -> Option<u64>,
    stops: &[BorrowedFd],
    sender: &Sender<Result<Entry, GameError>>,
) {
    let referee = Referee::find(schedule.game());
    while let Some(number) = next() {
        let fixture = schedule.fixture(number);
        let Some(outcome) = referee.play(&fixture, stops).transpose() else {
            return;
        };
        let outcome = outcome.map(|result| Entry::new(schedule, number, fixture, result));
        let failed = outcome.is_err();
        if sender.send(outcome).is_err() || failed {
            return;
        }
    }
}

/// The games so far.
struct Standing<'a> {
    awaited: std::iter::Peekable<Box<dyn Iterator<Item = u64> + 'a>>,
    /// From the log, and not yet counted.
    logged: Entries,
    /// Just played, and waiting for an earlier game to end.
    early: BTreeMap<u64, Entry>,
    counted: Entries,
    log: Option<Log>,
    first_bot: &'a str,
    first_bots_pairs: Pairs,
    sprt: Option<Sprt>,
    bar: ProgressBar,
}

impl<'a> Standing<'a> {
    fn new(schedule: &'a Schedule, sprt: Option<Sprt>, logged: Entries, log: Option<Log>) -> Self {
        // A line that filled the window would wrap at the echo of Ctrl-C, and then not be cleared.
        let template = "{bar:16} {pos}/{len}, {eta} left{msg}";
        let style = ProgressStyle::with_template(template).expect("the template is well formed");
        let bar = ProgressBar::new(schedule.numbers().count() as u64);
        let numbers: Box<dyn Iterator<Item = u64>> = Box::new(schedule.numbers());
        Self {
            awaited: numbers.peekable(),
            logged,
            early: BTreeMap::new(),
            counted: Entries::new(),
            log,
            first_bot: &schedule.first_bot().label,
            first_bots_pairs: Pairs::default(),
            sprt,
            bar: bar.with_style(style).with_finish(ProgressFinish::AndClear),
        }
    }

    fn collect(&mut self, outcomes: Receiver<Result<Entry, GameError>>) -> Result<(), Error> {
        // The games from the log took no time, and must not count toward the estimate.
        self.bar.reset_eta();
        self.bar.tick();
        for outcome in outcomes {
            let entry = outcome?;
            self.early.insert(entry.number, entry);
            self.count_what_is_ready()?;
            self.show_first_bot();
            if self.is_decided() {
                break;
            }
        }
        Ok(())
    }

    fn count_what_is_ready(&mut self) -> Result<(), Error> {
        while !self.is_decided()
            && let Some(number) = self.awaited.peek()
        {
            let entry = if let Some(entry) = self.early.remove(number) {
                self.log.as_mut().map_or(Ok(()), |log| log.append(&entry))?;
                entry
            } else if let Some(entry) = self.logged.remove(number) {
                entry
            } else {
                break;
            };
            self.awaited.next();
            self.count(entry);
        }
        Ok(())
    }

    fn count(&mut self, entry: Entry) {
        let seat = entry.seat_of(self.first_bot);
        if let Some(points) = seat.and_then(|seat| entry.pair_half_points(seat, &self.counted)) {
            self.first_bots_pairs.add(points);
        }
        self.counted.insert(entry.number, entry);
        self.bar.inc(1);
    }

    fn is_decided(&self) -> bool {
        self.sprt
            .is_some_and(|sprt| sprt.accepted(&self.first_bots_pairs).is_some())
    }

    fn show_first_bot(&self) {
        let pairs = &self.first_bots_pairs;
        let Some(share) = pairs.share() else { return };
        let mut message = format!(", first bot {:.1}%", 100.0 * share);
        if let Some(sprt) = self.sprt {
            let (ratio, bound) = (sprt.log_likelihood_ratio(pairs), Sprt::bound());
            message += &format!(", LLR {ratio:+.2} of ±{bound:.2}");
        }
        self.bar.set_message(message);
    }
}
