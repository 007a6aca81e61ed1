//! A run of a tournament, from its log as it was to its league as it is.

use std::collections::BTreeSet;
use std::num::NonZero;
use std::os::fd::AsFd;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, io, thread};

use launch::Interrupts;
use statistics::Sprt;
use supervisor::Sandbox;

use crate::bot::Bot;
use crate::builds::Build;
use crate::error::Error;
use crate::league::{Field, League};
use crate::ledger::Ledger;
use crate::log::{Line, Log, Plan};
use crate::rules::SANDBOX;
use crate::runner::Runner;
use crate::schedule::Schedule;
use crate::settings::Settings;
use crate::shard::Shard;
use crate::site::Site;
use crate::steward::{Job, Steward};
use crate::{NAME, confinement};

/// What the command line asks to be played.
pub(crate) struct Play {
    pub settings: Settings,
    pub games: u64,
    pub shard: Shard,
    pub sprt: Option<Sprt>,
    pub jobs: Option<usize>,
    pub log: Option<PathBuf>,
    pub roster: Option<PathBuf>,
    /// Folders that every sandbox shows.
    pub exposed: Vec<PathBuf>,
    pub replay_starved: bool,
}

impl Play {
    /// Plays the games that the log lacks, and gives all that count, also after an interrupt.
    pub fn run(
        mut self,
        mut site: Option<&mut Site>,
        interrupts: &Interrupts,
    ) -> Result<League, Error> {
        let files = self.read_builds();
        let sandboxes = self.sandboxes(&files, site.as_deref())?;
        let settings = &self.settings;
        let open = |path| Log::open(path, |lines| settings.check_log(lines));
        let (mut log, lines) = self.log.as_deref().map(open).transpose()?.unzip();
        let lines = lines.unwrap_or_default();
        let (past_field, mut plan) = (Field::after(&lines), self.plan(&lines));
        let numbers = lines.iter().filter_map(|line| Some(line.entry()?.number));
        let next_number = numbers.max().map_or(0, |last| last.saturating_add(1));

        let mut league = League::of(lines, &Field::of(&settings.bots));
        league
            .games
            .retain(|entry| !(self.replay_starved && entry.is_starved()));
        let schedule = Schedule::new(settings, self.games, self.shard, &mut league, next_number);
        let mut will_play = BTreeSet::new();
        for booking in schedule.unplayed() {
            league.missing += 1;
            will_play.extend(booking.seats);
        }
        plan.games = match self.shard.is_whole() {
            true => league.games.len() as u64 + league.missing,
            false => schedule.length(),
        };
        self.tell_what_the_log_has(&league, &past_field);
        let is_done = |bot: &Bot| {
            let has_played = league.games.iter().any(|e| e.seat_of(&bot.label).is_some());
            has_played && will_play.iter().all(|&place| settings.bots[place] != *bot)
        };
        let notice = past_field.notice_of(&settings.bots, is_done, &plan);
        if let (Some(log), Some(notice)) = (&mut log, notice) {
            log.append(&notice)?;
        }

        let scratch = tempfile::Builder::new().prefix("tournament-").tempdir();
        let scratch = scratch.map_err(|error| Error::at(env::temp_dir().display(), error))?;
        let archive = site.as_deref().map(Site::archive);
        let mut steward = Steward::new(settings, sandboxes, archive.as_ref())?;
        for &bot in will_play.iter().filter(|_| settings.has_roster) {
            let (folder, stops) = (scratch.path(), &[interrupts.as_fd()]);
            steward.admit(bot, Job { folder, stops })?;
        }
        let runner = Runner {
            schedule: &schedule,
            steward: &steward,
            jobs: self.jobs(),
            sprt: self.sprt,
            scratch: scratch.path(),
            interrupts,
        };
        let first_bot = &settings.bots[0].label;
        let awaited = Box::new(schedule.unplayed().map(|booking| booking.number));
        let mut ledger = Ledger::new(league, log, &plan, first_bot, awaited);
        runner.play(&mut ledger, |league| match &mut site {
            Some(site) => site.refresh(league),
            None => Ok(()),
        })?;

        let mut league = ledger.league;
        league.games.sort_by_cached_key(|entry| entry.number);
        league.first_bot = Some(first_bot.clone());
        if self
            .sprt
            .is_some_and(|sprt| league.stop_where_decided(sprt))
        {
            league.missing = 0;
        }
        Ok(league)
    }

    /// Notes what each bot is made of, and gives those files.
    fn read_builds(&mut self) -> Vec<Vec<PathBuf>> {
        let (game, log) = (self.settings.game, self.log.as_deref());
        let is_log =
            |file: &PathBuf| log.is_some_and(|log| cli::would_overwrite(log, file));
        let read = |bot: &mut Bot| {
            let mut files = launch::named_files((game.link)(&bot.command).1);
            files.retain(|file| !is_log(file));
            bot.build = Build::of(&files);
            files
        };
        self.settings.bots.iter_mut().map(read).collect()
    }

    fn sandboxes(
        &self,
        files: &[Vec<PathBuf>],
        site: Option<&Site>,
    ) -> Result<Option<Vec<Sandbox>>, Error> {
        if !self.settings.rules.is_on(SANDBOX) {
            return Ok(None);
        }
        Sandbox::check_available(&env::current_exe()?).map_err(io::Error::other)?;
        let labels = self.settings.bots.iter().map(|bot| &*bot.label);
        let entrants = Vec::from_iter(labels.zip(files.iter().map(Vec::as_slice)));
        let secrets = [
            self.log.as_deref(),
            self.roster.as_deref(),
            site.map(Site::folder),
        ];
        let secrets: Vec<&Path> = secrets.into_iter().flatten().collect();
        confinement::sandboxes(&entrants, &secrets, &self.exposed).map(Some)
    }

    /// This run's plan, but for its number of games.
    fn plan(&self, lines: &[Line]) -> Plan {
        let settings = &self.settings;
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        let unplanned = lines
            .iter()
            .filter_map(Line::entry)
            .find(|e| e.plan.is_none());
        let (jobs, cores) = (self.jobs(), cores());
        if jobs > cores {
            let risk = "bots may miss deadlines through no fault of their own";
            cli::report(
                NAME,
                format!("warning: {jobs} jobs on {cores} cores; {risk}"),
            );
        }
        Plan {
            league: settings.league_digest(),
            follows: unplanned.map(|entry| entry.tournament.clone()),
            started: now.as_millis() as u64,
            games: 0,
            each: (settings.seats > 2).then_some(self.games),
            shard: self.shard,
            sprt: self.sprt,
            all_meet: settings.bots.len() > 2 && !settings.gauntlet,
            crowded: jobs > cores,
        }
    }

    /// All the bots at a table think at once, so a large one needs more cores than a duel.
    fn jobs(&self) -> usize {
        let usual = || (cores() * 2 / self.settings.seats).max(1);
        self.jobs.unwrap_or_else(usual)
    }

    fn tell_what_the_log_has(&self, league: &League, past_field: &Field) {
        if !league.games.is_empty() {
            let games = league.games.len();
            cli::report(NAME, format!("games already in the log: {games}"));
        }
        if league.games.iter().any(|entry| entry.plan.is_none()) {
            let doubt =
                "release 0.1.0 wrote some of them, and cannot tell if a bot was rebuilt since";
            cli::report(NAME, doubt);
        }
        for bot in &self.settings.bots {
            let change = match past_field.get(&bot.label) {
                Some(old) if old.command != bot.command => Some("its command"),
                Some(old) => old.build.file_replaced_in(&bot.build),
                None => None,
            };
            if let Some(change) = change {
                let news = format!("{change} has changed, so its old games do not count");
                cli::report(NAME, format!("{}: {news}", bot.label));
            }
        }
    }
}

fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get)
}
