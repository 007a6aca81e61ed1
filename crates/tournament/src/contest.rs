//! A tournament, from its log as it was to its results.

use std::os::fd::AsFd;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use cli::{Error, Usage};
use entrant::{Desk, Entry, Store};
use formats::Kind;
use launch::{Interrupts, Moment, any_readable, cores};
use league::{Bot, League, Ledger, Log, Plan, Run, Schedule, Settings, Shard, Standings};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use site::Progress;

use crate::field::{Field, Player, Sources};
use crate::flags::MOST_GAMES;
use crate::results::{self, Output, Publisher};
use crate::runner::{Ended, Runner};
use crate::say;

/// How often `--watch` looks at the entrants, unless that takes long.
const GLANCE: Duration = Duration::from_millis(500);
const GLANCE_RATIO: u32 = 20;
/// Enough descriptors for the most jobs. Some programs go through all that they may have.
const DESCRIPTORS: u64 = 16_384;

/// What the command line asks to be played.
pub(crate) struct Contest {
    pub settings: Settings,
    pub sources: Sources,
    /// `None` to go by the `time` alone.
    pub games: Option<u64>,
    pub time: Option<Duration>,
    pub watches: bool,
    pub shard: Shard,
    pub jobs: Option<usize>,
    pub log: Option<PathBuf>,
    /// What `--sandbox` or `--no-sandbox` said.
    pub sandbox: Option<bool>,
    pub exposed: Vec<PathBuf>,
    pub build_time: Option<Duration>,
}

impl Contest {
    /// Plays the games that the log lacks, and shows all that count, also after an interrupt.
    pub fn run(mut self, output: &Output, interrupts: &Interrupts) -> Result<(), Error> {
        let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
        // If this fails, a game that runs short says so.
        let _ = setrlimit(
            Resource::Nofile,
            Rlimit {
                current: current
                    .map(|now| now.max(maximum.unwrap_or(DESCRIPTORS).min(DESCRIPTORS))),
                maximum,
            },
        );
        let entries = self.sources.entries(&[])?;
        if !self.watches {
            self.check_count(entries.len(), output.style.sprt.is_some())?;
        }
        let inputs = Vec::from_iter(self.log.iter().chain(&self.sources.roster).cloned());
        let inputs = Vec::from_iter(inputs.iter().map(PathBuf::as_path));
        let mut publisher = Publisher::open(output, &inputs, output.site_mb)?;
        let mut log = self.open_log(&entries)?;
        let desk = self.desk(&inputs, publisher.folder())?;
        let entries = self.sources.entries(desk.ours())?;
        publisher.start(
            output,
            log.league(),
            self.log
                .as_deref()
                .filter(|_| !self.shard.is_whole())
                .zip(Some(&self.settings)),
        )?;

        let mut field = Field::new(&self.sources, desk, entries, self.watches);
        let played = self.play(&mut field, &mut log, &mut publisher, output, interrupts);
        if interrupts.received() {
            say(match self.log {
                Some(_) => "interrupted; run the same command to go on",
                None => "interrupted; with --log, a tournament can go on from where it stopped",
            });
        } else {
            played?;
        }
        log.flush()?;
        drop(field);
        results::finish(
            log.league(),
            self.log.as_slice(),
            output,
            publisher,
            interrupts,
        )
    }

    fn open_log(&mut self, entries: &[Entry]) -> Result<Log, Error> {
        let bots = Vec::from_iter(entries.iter().map(Entry::bot));
        let log = self.log.as_deref().map_or(Ok(Log::default()), |path| {
            Log::open(path, &self.settings, &bots)
        })?;
        let began_unconfined = log
            .league()
            .sample()
            .is_some_and(|game| !game.rules.sandbox);
        self.settings.rules.sandbox = self
            .sandbox
            .unwrap_or(self.sources.is_contest && !began_unconfined);
        if let Some(difference) = self.settings.difference_from(log.league(), &bots) {
            return Err(self.refusal(&difference));
        }
        if self.sandbox.is_none() && self.sources.is_contest && began_unconfined {
            say(
                "this log began without the sandbox, and goes on so: its bots run with your rights",
            );
        }
        if !log.league().games().is_empty() {
            say(format_args!(
                "games already in the log: {}",
                Standings::of(log.league()).games.len()
            ));
        }
        Ok(log)
    }

    fn refusal(&self, difference: &str) -> Error {
        let cause = format!(
            "it comes from other settings ({difference}); name another log, or remove this one"
        );
        cli::at(self.log.clone().unwrap_or_default().display(), cause)
    }

    fn desk(&self, inputs: &[&Path], site: Option<&Path>) -> Result<Desk, Error> {
        let store = self
            .log
            .as_deref()
            .filter(|log| log.is_file())
            .map_or(Ok(Store::default()), Store::beside)?;
        store.tidy();
        let mut desk = Desk::new(
            Kind::Game(self.settings.game),
            store,
            &Vec::from_iter(inputs.iter().copied().chain(site)),
        );
        desk.build_time = self.build_time.unwrap_or(desk.build_time);
        if self.settings.rules.sandbox {
            desk.confine(&self.exposed, self.sources.folder.as_deref())?;
        }
        Ok(desk)
    }

    /// Runs follow one another for as long as the entrants change.
    fn play(
        &self,
        field: &mut Field,
        log: &mut Log,
        publisher: &mut Publisher,
        output: &Output,
        interrupts: &Interrupts,
    ) -> Result<(), Error> {
        let (jobs, mut end) = (self.jobs(), None);
        loop {
            let mut players = field.gather(log, interrupts.as_fd())?;
            let mut has_news = false;
            match self.check_count(players.len(), output.style.sprt.is_some()) {
                Err(mistake) if self.watches => {
                    say(format_args!("waiting for entrants: {}", mistake.0))
                }
                checked => {
                    checked?;
                    let schedule = self.begin(&mut players, log, output, interrupts)?;
                    publisher.claim(log.league(), Some(schedule.tournament()))?;
                    let runner = Runner {
                        settings: &self.settings,
                        schedule: &schedule,
                        players: &players,
                        has_forfeits: self.sources.is_contest,
                        archive: publisher.archive(),
                        changed_files: field.changed_files.clone(),
                        jobs,
                        end: self
                            .time
                            .map(|time| *end.get_or_insert(Instant::now() + time)),
                        interrupts,
                    };
                    let mut next_glance = Instant::now() + GLANCE;
                    let games = self.games.map(|_| schedule.estimate(log.league()));
                    let Ended { changed_files } =
                        runner.play(&mut Ledger::new(log, &schedule), games, |league, left| {
                            publisher.show(league, Progress::Live(left));
                            let start = Instant::now();
                            if self.watches && !has_news && start >= next_glance {
                                has_news = field.has_news();
                                next_glance =
                                    Instant::now() + GLANCE.max(GLANCE_RATIO * start.elapsed());
                            }
                            has_news
                        })?;
                    has_news |= !changed_files.is_empty();
                    for (file, is_at_once) in changed_files {
                        field
                            .changed_files
                            .entry(file)
                            .and_modify(|is_unruly| *is_unruly |= is_at_once)
                            .or_default();
                    }
                    log.flush()?;
                }
            }
            let is_over = || interrupts.received() || end.is_some_and(|end| Instant::now() >= end);
            while self.watches && !has_news && !is_over() {
                publisher.show(log.league(), Progress::Live(None));
                let start = Instant::now();
                has_news = field.has_news()
                    || players
                        .iter()
                        .any(|player| player.with_monitor(|it| it.is_stale()));
                let rest = if has_news {
                    Duration::ZERO
                } else {
                    GLANCE.max(GLANCE_RATIO * start.elapsed())
                };
                any_readable([interrupts.as_fd()], Some(Moment::now() + rest));
            }
            if !has_news || is_over() {
                return Ok(());
            }
        }
    }

    /// Enters `players` in the log, and gives the games that they are to play.
    fn begin(
        &self,
        players: &mut [Player],
        log: &mut Log,
        output: &Output,
        interrupts: &Interrupts,
    ) -> Result<Schedule, Error> {
        let (league, settings) = (log.league(), &self.settings);
        let bots = Vec::from_iter(players.iter().map(|player| player.bot.clone()));
        output
            .style
            .check_labels(bots.iter().map(|bot| &*bot.label))
            .map_err(Usage)?;
        if !self.sources.is_contest {
            if replaces_one(league, &bots) {
                return Err(
                    self.refusal("other bots; only with --roster can one take another's place")
                );
            }
            if let Some((player, failure)) = players
                .iter()
                .find_map(|it| Some((it, it.entrant.failure.as_ref()?)))
            {
                return Err(player.cannot_start(failure));
            }
        }
        let mut plan = Plan::new(
            league,
            settings,
            bots.len(),
            self.games.filter(|_| self.time.is_none()),
        );
        (plan.shard, plan.sprt) = (self.shard, output.style.sprt);
        let mut run = Run::new(league, settings, bots);
        run.is_own_work = !self.sources.is_contest;
        run.secret.extend(league.secret().is_empty().then(|| {
            format!(
                "{:016x}{:016x}",
                cli::random_seed(u64::MAX),
                cli::random_seed(u64::MAX)
            )
        }));
        run.exposed
            .extend(self.exposed.iter().map(|path| path.display().to_string()));
        log.begin(plan, run)?;

        let (league, mut mended) = (log.league(), Vec::new());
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
                        .trial(sample, interrupts.as_fd())?
                        .is_none()
                        .then_some(id),
                );
            }
        }
        Ok(Schedule::new(
            league,
            settings,
            self.games.unwrap_or(MOST_GAMES),
            mended,
        ))
    }

    /// All the bots at a table think at once, so a large one needs more cores than a duel.
    fn jobs(&self) -> usize {
        let (jobs, cores) = (
            self.jobs
                .unwrap_or((cores() * 2 / self.settings.seats).max(1)),
            cores(),
        );
        if jobs > cores {
            say(format_args!(
                "warning: {jobs} jobs on {cores} cores; a game in which a bot misses a deadline is played again, with fewer jobs"
            ));
        }
        jobs
    }
}

/// Bots that come or go are a league's ordinary life. Both at once, on a command line, is more likely
/// the wrong log.
fn replaces_one(league: &League, bots: &[Bot]) -> bool {
    let is_same = |a: &Bot, b: &Bot| {
        a.id == b.id
            || a.label == b.label
                && (a.command == b.command || a.frozen.is_some() && b.frozen.is_some())
    };
    let has_gone = |old: &Bot| !bots.iter().any(|bot| is_same(bot, old));
    let is_new = |bot: &Bot| !league.versions().iter().any(|old| is_same(bot, &old.bot));
    league.field().any(|(_, old)| has_gone(&old.bot)) && bots.iter().any(is_new)
}
