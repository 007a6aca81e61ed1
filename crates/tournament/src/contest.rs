//! A tournament, from its log as it was to its results.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use cli::Error;
use entrant::{Desk, Entry, Store};
use formats::Kind;
use launch::{Interrupts, cores};
use league::{Log, Settings, Shard, Standings, Template};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use crate::field::{Field, Sources};
use crate::ladder::Climb;
use crate::results::{self, Output, Publisher};
use crate::session::Session;
use crate::{round_robin, say, tune};

/// Enough descriptors for the most jobs. Some programs go through all that they may have.
const DESCRIPTORS: u64 = 16_384;

/// What to do with the bots.
pub(crate) enum Aim {
    Rate,
    Climb(Climb),
    Tune(Template),
}

/// What the command line asks to be played.
pub(crate) struct Contest {
    pub aim: Aim,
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
        if !self.watches && matches!(self.aim, Aim::Rate) {
            self.check_count(entries.len(), output.style.sprt.is_some())?;
        }
        let inputs = Vec::from_iter(self.log.iter().chain(&self.sources.roster).cloned());
        let inputs = Vec::from_iter(inputs.iter().map(PathBuf::as_path));
        let mut publisher = Publisher::open(output, &inputs, output.site_mb)?;
        let log = self.open_log(&entries)?;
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

        let mut session = Session {
            contest: &self,
            output,
            interrupts,
            log,
            publisher,
            jobs: self.jobs(),
            end: None,
            changed_files: BTreeMap::new(),
        };
        let field = Field::new(&self.sources, desk, entries, self.watches);
        let played = match &self.aim {
            Aim::Rate => round_robin::play(&mut session, field),
            Aim::Climb(climb) => climb.play(&mut session, field),
            Aim::Tune(template) => tune::play(&mut session, field, template),
        };
        let Session {
            mut log, publisher, ..
        } = session;
        if interrupts.received() {
            say(match self.log {
                Some(_) => "interrupted; run the same command to go on",
                None => "interrupted; with --log, a tournament can go on from where it stopped",
            });
        } else {
            played?;
        }
        log.flush()?;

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
                match self.aim {
                    Aim::Tune(_) => log.league().games().len(),
                    _ => Standings::of(log.league()).games.len(),
                }
            ));
        }
        Ok(log)
    }

    pub fn refusal(&self, difference: &str) -> Error {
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
