//! Seeing one game through: its bots' supervisors, its referee, any forfeit and its kept copy.

use std::collections::HashMap;
use std::os::fd::BorrowedFd;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs, io};

use result_line::{Ending, GameSummary};
use supervisor::{Account, Brief, End, Sandbox};

use crate::builds::BuildWatch;
use crate::error::{Error, GameError};
use crate::fixture::Fixture;
use crate::games::Link;
use crate::log::Entry;
use crate::referee::{Attempt, Outcome, Referee};
use crate::rules::STARTUP_MS;
use crate::schedule::Booking;
use crate::settings::Settings;
use crate::site::Archive;
use crate::trial::Trial;
use crate::{NAME, verdict};

/// What all games of a run share. Bots are known by their places in the settings.
pub(crate) struct Steward<'a> {
    settings: &'a Settings,
    digest: String,
    own_program: PathBuf,
    sandboxes: Option<Vec<Sandbox>>,
    archive: Option<&'a Archive>,
    builds: BuildWatch,
    forfeits: HashMap<usize, Account>,
}

/// What one job has to itself, and what tells it to stop.
#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    pub folder: &'a Path,
    pub stops: &'a [BorrowedFd<'a>],
}

impl<'a> Steward<'a> {
    pub fn new(
        settings: &'a Settings,
        sandboxes: Option<Vec<Sandbox>>,
        archive: Option<&'a Archive>,
    ) -> io::Result<Self> {
        Ok(Self {
            settings,
            digest: settings.tournament_digest(),
            own_program: env::current_exe()?,
            sandboxes,
            archive,
            builds: BuildWatch::default(),
            forfeits: HashMap::new(),
        })
    }

    /// Tries `bot` once, so that it need not be waited for in every game if it cannot start.
    pub fn admit(&mut self, bot: usize, job: Job) -> io::Result<()> {
        if let Some(account) = self.start_failure(bot, job)? {
            let label = &self.settings.bots[bot].label;
            let offence = verdict::offence(&account.end).unwrap_or_default();
            cli_manners::report(NAME, format!("{label} forfeits, since it {offence}"));
            self.forfeits.insert(bot, account);
        }
        Ok(())
    }

    /// Plays a game, or gives `None` if the job is stopped first.
    pub fn play(
        &self,
        booking: &Booking,
        mut fixture: Fixture,
        job: Job,
    ) -> Result<Option<Entry>, Error> {
        let record = job.folder.join("game");
        // A walkover must not be kept with the job's last game.
        let _ = fs::remove_file(&record);
        let record = self.archive.map(|_| record);
        let Some((result, accounts)) = self.decide(booking, &fixture, record.as_deref(), job)?
        else {
            return Ok(None);
        };
        for bot in &mut fixture.seats {
            self.builds.review(&mut bot.build);
        }
        let mut entry = Entry::new(&self.digest, booking.number, fixture, result);
        (entry.meeting, entry.accounts) = (Some(booking.meeting), accounts);
        if let (Some(archive), Some(record)) = (self.archive, record) {
            entry.kept = archive.keep(&entry, &record, job.stops)?;
        }
        Ok(Some(entry))
    }

    /// Runs the referee until the bots that are able to play have played an undisturbed game.
    fn decide(
        &self,
        booking: &Booking,
        fixture: &Fixture,
        record: Option<&Path>,
        job: Job,
    ) -> Result<Option<(GameSummary, Vec<Account>)>, GameError> {
        let mut accounts = Vec::from_iter(booking.seats.iter().map(|bot| self.first_account(*bot)));
        // A bot that is killed from outside twice in one game is taken to be doing it itself.
        let mut may_repeat = true;
        loop {
            let is_present = |&seat: &usize| verdict::offence(&accounts[seat].end).is_none();
            let present = Vec::from_iter((0..accounts.len()).filter(is_present));
            let bots = Vec::from_iter(present.iter().map(|&seat| booking.seats[seat]));
            if present.len() < 2 {
                let result = verdict::settle(fixture, &present, None, &mut accounts);
                return Ok(Some((result, accounts)));
            }
            let seats = bots.iter().map(|&bot| self.settings.bots[bot].clone());
            let referee = Referee {
                fixture: &Fixture {
                    seats: seats.collect(),
                    ..fixture.clone()
                },
                map: self.settings.maps[booking.map].text(fixture.game),
                brief: &self.brief(&bots, job),
                record,
            };
            let Attempt::Ended {
                outcome,
                accounts: mut seen,
                was_disturbed,
            } = referee.run(job.stops)?
            else {
                return Ok(None);
            };
            match outcome {
                _ if was_disturbed && may_repeat => may_repeat = false,
                Outcome::Failed(cause) => return Err(no_result(fixture, cause)),
                Outcome::EmptySeat(place, cause) => {
                    let account = seen.swap_remove(place);
                    accounts[present[place]] = self.excuse(fixture, bots[place], account, cause)?;
                }
                Outcome::Played(result) => {
                    self.check_that_all_started(&result, &bots, job)?;
                    (present.iter().zip(seen)).for_each(|(&seat, seen)| accounts[seat] = seen);
                    let result = verdict::settle(fixture, &present, Some(result), &mut accounts);
                    return Ok(Some((result, accounts)));
                }
            }
        }
    }

    fn first_account(&self, bot: usize) -> Account {
        self.forfeits.get(&bot).cloned().unwrap_or_else(|| {
            let mut idle = Account::default();
            idle.end = End::Dismissed;
            idle
        })
    }

    /// The account of a bot that left its seat empty. Without a roster that ends the tournament.
    fn excuse(
        &self,
        fixture: &Fixture,
        bot: usize,
        mut account: Account,
        cause: String,
    ) -> Result<Account, GameError> {
        let command = &self.settings.bots[bot].command;
        match (&account.end, (fixture.game.link)(command).0) {
            (End::OverMemory | End::OverCpu, _) => {}
            _ if self.settings.has_roster => account.end = End::CannotStart(cause),
            (End::CannotStart(_), Link::Pipes) => {
                return Err(no_result(
                    fixture,
                    format!("cannot start `{command}`: {cause}"),
                ));
            }
            (End::CannotStart(_), Link::Socket) => {
                let cause = format!("cannot start the bot \"{command}\": {cause}");
                return Err(no_result(fixture, cause));
            }
            _ => return Err(no_result(fixture, cause)),
        }
        Ok(account)
    }

    /// Without a roster nobody has been tried, and a typo must not pass for a string of crashes.
    fn check_that_all_started(
        &self,
        result: &GameSummary,
        bots: &[usize],
        job: Job,
    ) -> Result<(), GameError> {
        for (&bot, player) in bots.iter().zip(&result.players) {
            let was_silent = player.times.moves == 0 && player.ended != Ending::Timeout;
            let label = &self.settings.bots[bot].label;
            if was_silent
                && !self.settings.has_roster
                && self.link(bot).0 == Link::Pipes
                && let Some(End::CannotStart(cause)) = self.start_failure(bot, job)?.map(|a| a.end)
            {
                let label = label.clone();
                return Err(GameError::CannotStart { label, cause });
            }
        }
        Ok(())
    }

    fn start_failure(&self, bot: usize, job: Job) -> io::Result<Option<Account>> {
        let trial = Trial {
            brief: &self.brief(&[bot], job),
            startup: Duration::from_millis(self.settings.rules.number(STARTUP_MS).unwrap_or(0)),
            stops: job.stops,
        };
        let (link, command) = self.link(bot);
        trial.failure(link, command)
    }

    fn link(&self, bot: usize) -> (Link, &str) {
        (self.settings.game.link)(&self.settings.bots[bot].command)
    }

    fn brief(&self, bots: &[usize], job: Job) -> Brief {
        let seated = |all: &Vec<Sandbox>| bots.iter().map(|&bot| all[bot].clone()).collect();
        Brief {
            supervisor: self.own_program.clone(),
            folder: job.folder.to_owned(),
            limits: self.settings.rules.limits(),
            sandboxes: self.sandboxes.as_ref().map(seated),
        }
    }
}

fn no_result(fixture: &Fixture, cause: String) -> GameError {
    let bots = Vec::from_iter(fixture.labels()).join(" against ");
    let game = format!("{bots} on {}", fixture.map.name());
    GameError::NoResult { game, cause }
}
