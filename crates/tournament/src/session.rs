//! A log that is being played into, one run after another.

use std::collections::BTreeMap;
use std::os::fd::AsFd;
use std::sync::atomic::Ordering;
use std::time::Instant;

use cli::Error;
use launch::Interrupts;
use league::{Ledger, Log, Plan, Run, Schedule};
use site::Progress;

use crate::contest::Contest;
use crate::field::Player;
use crate::flags::MOST_GAMES;
use crate::pace::Pace;
use crate::results::{Output, Publisher};
use crate::runner::{Ended, Runner};

pub(crate) struct Session<'a> {
    pub contest: &'a Contest,
    pub output: &'a Output,
    pub interrupts: &'a Interrupts,
    pub log: Log,
    pub publisher: Publisher,
    pub jobs: usize,
    /// When `--minutes` are up, once the first game has begun.
    pub end: Option<Instant>,
    /// The files of commands that have changed during games, and whether each is beyond holding still.
    pub changed_files: BTreeMap<String, bool>,
}

impl Session<'_> {
    /// Whether no more runs are to begin.
    pub fn is_over(&self) -> bool {
        self.interrupts.received() || self.end.is_some_and(|end| Instant::now() >= end)
    }

    /// Enters `players` in the log, for so many `games`, and gives those that they are yet to play.
    /// `amend` has the last word on what is logged.
    pub fn begin(
        &mut self,
        players: &mut [Player],
        games: Option<u64>,
        amend: impl FnOnce(&mut Plan, &mut Run),
    ) -> Result<Schedule, Error> {
        let (contest, league) = (self.contest, self.log.league());
        let (settings, is_own_work) = (&contest.settings, !contest.sources.is_contest);
        if let Some((player, failure)) = players
            .iter()
            .find_map(|it| Some((it, it.entrant.failure.as_ref()?)))
            .filter(|_| is_own_work)
        {
            return Err(player.cannot_start(failure));
        }
        let mut plan = Plan::new(
            league,
            settings,
            players.len(),
            games.filter(|_| contest.time.is_none()),
        );
        (plan.shard, plan.sprt) = (contest.shard, self.output.style.sprt);
        let mut run = Run::new(
            league,
            settings,
            players.iter().map(|player| player.bot.clone()).collect(),
        );
        (run.is_own_work, run.title) = (is_own_work, self.output.title.clone());
        if league.secret().is_empty() {
            run.secret = format!(
                "{:016x}{:016x}",
                cli::random_seed(u64::MAX),
                cli::random_seed(u64::MAX)
            );
        }
        run.exposed.extend(
            contest
                .exposed
                .iter()
                .map(|path| path.display().to_string()),
        );
        amend(&mut plan, &mut run);
        self.log.begin(plan, run)?;

        let (league, mut mended) = (self.log.league(), Vec::new());
        for player in players {
            let Some(id) = league.entrant(&player.bot.label) else {
                continue;
            };
            let version = league.version(id);
            player.public_name.clone_from(&version.public_name);
            player
                .is_benched
                .store(league.is_benched(id), Ordering::Relaxed);
            if let Some(sample) = league.sample().filter(|_| version.has_failed_to_start) {
                mended.extend(
                    player
                        .trial(sample, self.interrupts.as_fd())?
                        .is_none()
                        .then_some(id),
                );
            }
        }
        let schedule = Schedule::new(league, settings, games.unwrap_or(MOST_GAMES), mended);
        self.publisher.claim(league, Some(schedule.tournament()))?;
        Ok(schedule)
    }

    /// Plays the run that has begun, or as much as there is time for before `has_news`. Gives whether
    /// a command's file has changed meanwhile.
    pub fn play(
        &mut self,
        players: &[Player],
        schedule: &Schedule,
        pace: &Pace,
        mut has_news: impl FnMut() -> bool,
    ) -> Result<bool, Error> {
        let contest = self.contest;
        // A tuning's probes are of no interest once they have played.
        let is_kept = self
            .log
            .league()
            .run()
            .tuning
            .as_ref()
            .is_none_or(|it| it.is_test);
        let runner = Runner {
            settings: &contest.settings,
            schedule,
            players,
            is_contest: contest.sources.is_contest,
            archive: self.publisher.archive().filter(|_| is_kept),
            changed_files: &self.changed_files,
            jobs: self.jobs,
            end: contest
                .time
                .map(|time| *self.end.get_or_insert(Instant::now() + time)),
            interrupts: self.interrupts,
        };
        let Ended { changed_files } = runner.play(
            &mut Ledger::new(&mut self.log, schedule),
            pace,
            |league, left| {
                self.publisher.show(league, Progress::Live(left));
                has_news()
            },
        )?;
        self.log.flush()?;
        for (file, &is_at_once) in &changed_files {
            self.changed_files
                .entry(file.clone())
                .and_modify(|is_unruly| *is_unruly |= is_at_once)
                .or_default();
        }
        Ok(!changed_files.is_empty())
    }
}
