//! Playing a schedule on several threads.

use std::collections::BTreeMap;
use std::os::fd::{AsFd, BorrowedFd};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Mutex, MutexGuard, PoisonError, RwLock};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::ProgressBar;
use launch::{Interrupts, cores};
use league::{Entry, League, Ledger, Pairing, Schedule, Settings};
use site::Archive;

use crate::fairness::{Played, has_missed, is_spoilt, play_alone};
use crate::field::Player;
use crate::matches::{Match, Trouble};
use crate::pace::Pace;
use crate::say;

/// How often the ledger looks at the time and for a signal, when no game ends.
const GLANCE: Duration = Duration::from_millis(50);

pub(crate) struct Runner<'a> {
    pub settings: &'a Settings,
    pub schedule: &'a Schedule,
    pub players: &'a [Player],
    /// Whether the bots are other people's.
    pub is_contest: bool,
    pub archive: Option<Archive>,
    /// The files of commands that have changed during earlier runs' games.
    pub changed_files: &'a BTreeMap<String, bool>,
    pub jobs: usize,
    /// No round begins after this.
    pub end: Option<Instant>,
    pub interrupts: &'a Interrupts,
}

/// How a run ended.
#[derive(Default)]
pub(crate) struct Ended {
    /// Files whose change has made a new bot, each with whether that was in its bot's first game.
    pub changed_files: BTreeMap<String, bool>,
}

/// What the jobs share.
struct Queue<'a> {
    unplayed: Box<dyn Iterator<Item = Pairing> + Send + 'a>,
    /// The jobs that may go on. It is 0 once the run is to end with the games that are under way.
    jobs: usize,
    round: Option<u64>,
    ended: Ended,
}

struct Shared<'a> {
    queue: Mutex<Queue<'a>>,
    /// Every game holds this for reading, but one that is to be played alone.
    machine: RwLock<()>,
    stops: &'a [BorrowedFd<'a>],
    has_lost_a_game: AtomicBool,
}

impl Runner<'_> {
    /// Plays until the schedule is done, a test decides or a signal comes. `show` sees each step
    /// with the time that is left, and can end the run early.
    pub fn play(
        &self,
        ledger: &mut Ledger,
        pace: &Pace,
        show: impl FnMut(&League, Option<Duration>) -> bool,
    ) -> Result<Ended, cli::Error> {
        let jobs = if ledger.is_decided() { 0 } else { self.jobs };
        let (stop, keep_going) = launch::pipe()?;
        let shared = &Shared {
            queue: Mutex::new(Queue {
                unplayed: Box::new(self.schedule.unplayed()),
                jobs,
                round: None,
                ended: Ended::default(),
            }),
            machine: RwLock::new(()),
            stops: &[self.interrupts.as_fd(), stop.as_fd()],
            has_lost_a_game: AtomicBool::new(false),
        };
        let (sender, ended) = mpsc::channel();
        thread::scope(|scope| {
            // However this closure ends, the jobs are told to stop before they are waited for.
            let _keep_going = keep_going;
            for (job, sender) in std::iter::repeat_n(sender, jobs).enumerate() {
                thread::Builder::new()
                    .spawn_scoped(scope, move || self.work(job, shared, &sender))?;
            }
            let collected = self.collect(&ended, ledger, pace, shared, show);
            shared.queue().jobs = 0;
            let now = Instant::now();
            ended
                .try_iter()
                .flatten()
                .for_each(|entry| ledger.receive(entry, now));
            ledger.close(now).and(collected)
        })?;
        Ok(std::mem::take(&mut shared.queue().ended))
    }

    fn work(&self, job: usize, shared: &Shared, sender: &Sender<Result<Entry, cli::Error>>) {
        while let Some(pairing) = self.next(job, shared) {
            match self.play_fairly(&pairing, shared) {
                Ok(played) => self
                    .enter(&pairing, played, shared)
                    .into_iter()
                    .for_each(|entry| _ = sender.send(Ok(entry))),
                Err(Trouble::Stopped) => return,
                Err(Trouble::Machine(error) | Trouble::Bot(error)) => {
                    // A bot that is being edited may not start, and is about to be a new one anyway.
                    if self.review(&pairing, shared).is_some() {
                        let _ = sender.send(Err(error));
                    }
                    return;
                }
            }
        }
    }

    fn next(&self, job: usize, shared: &Shared) -> Option<Pairing> {
        let mut queue = shared.queue();
        let pairing = (job < queue.jobs).then(|| queue.unplayed.next())??;
        if queue.round.is_some_and(|round| pairing.round > round)
            && self.end.is_some_and(|end| Instant::now() >= end)
        {
            queue.jobs = 0;
            return None;
        }
        queue.round = queue.round.max(Some(pairing.round));
        Some(pairing)
    }

    /// A game that the machine spoils is played again alone, and if that helps there is a job less.
    fn play_fairly(&self, pairing: &Pairing, shared: &Shared) -> Result<Played, Trouble> {
        let game = self.game(pairing, shared.stops);
        let is_crowded = shared.queue().jobs > cores();
        let together = shared.machine.read();
        let played = game.play_and_keep(self.archive.as_ref());
        drop(together);
        let is_doubtful = is_crowded
            && played
                .as_ref()
                .is_ok_and(|it| it.result.players.iter().any(has_missed));
        if !is_doubtful && !is_spoilt(&played) {
            return played;
        }
        let _alone = shared.machine.write();
        let played = play_alone(&game, self.archive.as_ref());
        let has_helped = played
            .as_ref()
            .is_ok_and(|it| !it.result.players.iter().any(has_missed));
        let jobs = &mut shared.queue().jobs;
        *jobs = if is_crowded {
            cores().min(*jobs)
        } else {
            *jobs - usize::from(has_helped && *jobs > 1)
        };
        played
    }

    fn game<'a>(&'a self, pairing: &Pairing, stops: &'a [BorrowedFd<'a>]) -> Match<'a> {
        let map = &self.settings.maps[pairing.map];
        Match {
            fixture: self.schedule.fixture(pairing),
            map: map.text(),
            players: pairing
                .seats
                .iter()
                .map(|&bot| &self.players[bot])
                .collect(),
            has_forfeits: self.is_contest,
            hides_stderr: self.is_contest,
            stops,
        }
    }

    /// The line of a game, unless one of its bots has become a new one meanwhile.
    fn enter(&self, pairing: &Pairing, played: Played, shared: &Shared) -> Option<Entry> {
        let mut entry = self.schedule.entry(pairing, played.result, played.accounts);
        entry.wrote = self.review(pairing, shared)?;
        if let (Some(archive), Some(draft), None) =
            (&self.archive, played.record, entry.result.starved_ms)
            && let Err(error) = draft.and_then(|draft| archive.keep(draft, &mut entry))
            && !shared.has_lost_a_game.swap(true, Ordering::Relaxed)
        {
            say(format_args!(
                "the site cannot keep game {}, and may lose more: {error}; their results count",
                entry.number
            ));
        }
        Some(entry)
    }

    /// The files that the bots of `pairing` have written, or `None` if someone else has changed one.
    fn review(&self, pairing: &Pairing, shared: &Shared) -> Option<Vec<String>> {
        let (mut wrote, mut is_same) = (Vec::new(), true);
        for player in pairing.seats.iter().map(|&bot| &self.players[bot]) {
            let finding =
                player.with_monitor(|it| it.review(|file| self.changed_files.contains_key(file)));
            wrote.extend(finding.wrote);
            if let Some(file) = finding.changed {
                let mut queue = shared.queue();
                (queue.jobs, is_same) = (0, false);
                *queue.ended.changed_files.entry(file).or_default() |= finding.is_first;
            }
        }
        is_same.then_some(wrote)
    }

    fn collect(
        &self,
        ended: &Receiver<Result<Entry, cli::Error>>,
        ledger: &mut Ledger,
        pace: &Pace,
        shared: &Shared,
        mut show: impl FnMut(&League, Option<Duration>) -> bool,
    ) -> Result<(), cli::Error> {
        while !ledger.is_decided() && !self.interrupts.received() {
            ledger.advance(Instant::now())?;
            self.bench(ledger.league(), &pace.bar);
            let left = pace.update(ledger, self.end);
            if show(ledger.league(), left) {
                shared.queue().jobs = 0;
            }
            match ended.recv_timeout(GLANCE) {
                Ok(entry) => {
                    ledger.receive(entry?, Instant::now());
                    pace.bar.inc(1);
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(_) if ledger.has_pending() => thread::sleep(GLANCE),
                Err(_) => break,
            }
        }
        Ok(())
    }

    fn bench(&self, league: &League, bar: &ProgressBar) {
        for (_, version) in league.field().filter(|&(id, _)| league.is_benched(id)) {
            let player = self
                .players
                .iter()
                .find(|player| player.bot.id == version.bot.id);
            if player.is_some_and(|player| !player.is_benched.swap(true, Ordering::Relaxed)) {
                let label = &version.bot.label;
                bar.suspend(|| {
                    say(format_args!(
                        "{label} hangs in game after game, so it forfeits the rest until it changes"
                    ))
                });
            }
        }
    }
}

impl<'a> Shared<'a> {
    fn queue(&self) -> MutexGuard<'_, Queue<'a>> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
