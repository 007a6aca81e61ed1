//! Who takes part, and noticing when that changes.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::os::fd::BorrowedFd;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use entrant::{Desk, Entrant, Entry, Monitor, Origin};
use formats::Account;
use league::{Bot, Build, Log, Version, free_name};

use crate::say;

/// A hand-in that has changed within this time may still be on its way.
const SETTLING: Duration = Duration::from_secs(2);
/// An archive that cannot be read may be an upload that has stalled, for up to this long.
const STALLING: Duration = Duration::from_secs(60);

/// Where the entries come from.
pub(crate) struct Sources {
    pub roster: Option<PathBuf>,
    pub folder: Option<PathBuf>,
    /// Whether the bots are other people's, and so may come, go and fail to start.
    pub is_contest: bool,
    /// Those of the command line, after any that came from a pipe and cannot be read again.
    fixed: Vec<Entry>,
}

impl Sources {
    pub fn new(
        roster: Option<PathBuf>,
        folder: Option<PathBuf>,
        mut fixed: Vec<Entry>,
    ) -> Result<Self, cli::Error> {
        let (is_contest, mut roster) = (roster.is_some() || folder.is_some(), roster);
        if let Some(pipe) = roster.take_if(|path| !path.is_file() || path.starts_with("/dev")) {
            fixed.splice(..0, entrant::read_roster(&pipe)?);
        }
        Ok(Self {
            roster,
            folder,
            is_contest,
            fixed,
        })
    }

    /// The entries as they are now. A name that is taken gets a number.
    pub fn entries(&self, ours: &[PathBuf]) -> Result<Vec<Entry>, cli::Error> {
        let mut entries = self
            .roster
            .as_deref()
            .map_or(Ok(Vec::new()), entrant::read_roster)?;
        entries.extend(
            self.folder
                .as_deref()
                .map_or(Ok(Vec::new()), |folder| entrant::list(folder, ours))?,
        );
        entries.extend(self.fixed.iter().cloned());
        let mut taken = BTreeSet::new();
        entries
            .iter_mut()
            .for_each(|entry| entry.name = claim(&entry.name, &mut taken));
        Ok(entries)
    }
}

/// An entrant in one run.
pub(crate) struct Player {
    /// With its id.
    pub bot: Bot,
    pub public_name: String,
    pub entrant: Arc<Entrant>,
    /// Only a command has one.
    pub monitor: Option<Arc<Mutex<Monitor>>>,
    /// Once it has been tried: its account if it cannot start.
    pub trial: Mutex<Option<Option<Account>>>,
    pub is_benched: AtomicBool,
}

impl Player {
    pub fn new(bot: Bot, entrant: Arc<Entrant>, monitor: Option<Monitor>) -> Self {
        let (public_name, monitor) = (bot.label.clone(), monitor.map(Mutex::new).map(Arc::new));
        Self {
            bot,
            public_name,
            entrant,
            monitor,
            trial: Mutex::default(),
            is_benched: AtomicBool::default(),
        }
    }

    pub fn with_monitor<T: Default>(&self, ask: impl FnOnce(&mut Monitor) -> T) -> T {
        let monitor = self
            .monitor
            .as_ref()
            .map(|it| it.lock().unwrap_or_else(PoisonError::into_inner));
        monitor.map_or_else(T::default, |mut monitor| ask(&mut monitor))
    }
}

/// The entrants, from run to run of one process.
pub(crate) struct Field<'a> {
    sources: &'a Sources,
    pub desk: Desk,
    watches: bool,
    entries: Vec<Entry>,
    /// Each hand-in as it was last taken in, by its entry's name, with its stamp then.
    hand_ins: HashMap<String, (String, Option<Arc<Entrant>>)>,

    /// What was last wrong with the roster or the folder.
    complaint: String,
}

impl<'a> Field<'a> {
    pub fn new(sources: &'a Sources, desk: Desk, entries: Vec<Entry>, watches: bool) -> Self {
        Self {
            sources,
            desk,
            watches,
            entries,
            hand_ins: HashMap::new(),

            complaint: String::new(),
        }
    }

    /// Whether an entry has come, gone or changed, and has settled since.
    pub fn has_news(&mut self) -> bool {
        let entries = match self.sources.entries(self.desk.ours()) {
            Ok(entries) => entries,
            Err(error) => {
                if std::mem::replace(&mut self.complaint, error.to_string()) != self.complaint {
                    say(format_args!("{error}; the entrants stay as they were"));
                }
                return false;
            }
        };
        // An editor may empty the roster before it fills it.
        let roster = self
            .sources
            .roster
            .as_ref()
            .and_then(|path| path.metadata().ok()?.modified().ok()?.elapsed().ok());
        let is_new = entries != self.entries && roster.is_none_or(|age| age >= SETTLING / 4);
        if is_new {
            self.entries = entries;
        }
        is_new
            || self
                .entries
                .iter()
                .any(|entry| self.is_due(entry).is_some())
    }

    /// Builds what is new, and gives the entrants as `log` is to know them.
    pub fn gather(
        &mut self,
        log: &Log,
        changed_files: &BTreeMap<String, bool>,
        stop: BorrowedFd,
    ) -> Result<Vec<Player>, cli::Error> {
        let mut players = self.ready(log, changed_files, stop)?;
        identify(&mut players, log);
        Ok(players)
    }

    /// The same with no ids yet. The `changed_files` that are marked will not hold still.
    pub fn ready(
        &mut self,
        log: &Log,
        changed_files: &BTreeMap<String, bool>,
        stop: BorrowedFd,
    ) -> Result<Vec<Player>, cli::Error> {
        self.take_in(stop)?;
        let commands = self.desk.commands(&self.entries, log.league().outputs());
        let (mut players, mut taken) = (
            Vec::new(),
            BTreeSet::from_iter(self.entries.iter().map(|entry| entry.name.clone())),
        );
        for (entry, command) in self.entries.iter().zip(commands) {
            let (entrant, mut monitor) = command
                .map(|(entrant, monitor)| (Arc::new(entrant), monitor))
                .unzip();
            let Some(entrant) = entrant.or_else(|| self.hand_ins.get(&entry.name)?.1.clone())
            else {
                continue;
            };
            let mut bot = entrant.bot.clone();
            // A hand-in can choose its own name, but not another's.
            if bot.label != entry.name {
                bot.label = claim(&bot.label, &mut taken);
            }
            for (file, digest) in bot
                .build
                .iter_mut()
                .filter(|(file, _)| changed_files.get(*file) == Some(&true))
            {
                Build::CHANGING.clone_into(digest);
                monitor.iter_mut().for_each(|monitor| monitor.ignore(file));
            }
            players.push(Player::new(bot, entrant, monitor));
        }
        Ok(players)
    }

    /// The path and the stamp of a hand-in that is to be taken in.
    fn is_due<'e>(&self, entry: &'e Entry) -> Option<(&'e Path, String)> {
        let Origin::HandIn(path) = &entry.origin else {
            return None;
        };
        let known = self.hand_ins.get(&entry.name);
        if !self.watches {
            return known.is_none().then_some((path, String::new()));
        }
        let (stamp, changed_at) = entry.stamp(self.desk.ours());
        let age = changed_at.elapsed().unwrap_or(Duration::MAX);
        let stamp = if age < STALLING && path.is_file() {
            stamp + " fresh"
        } else {
            stamp
        };
        (age >= SETTLING && known.is_none_or(|(known, _)| *known != stamp)).then_some((path, stamp))
    }

    fn take_in(&mut self, stop: BorrowedFd) -> Result<(), cli::Error> {
        let due = Vec::from_iter(
            self.entries
                .iter()
                .filter_map(|entry| Some((entry, self.is_due(entry)?))),
        );
        let hand_ins = Vec::from_iter(due.iter().map(|&(entry, (path, _))| (entry, path)));
        for (&(entry, (_, ref stamp)), entrant) in
            due.iter().zip(self.desk.hand_ins(&hand_ins, stop)?)
        {
            let is_on_its_way = stamp.ends_with("fresh") && entrant.is_unreadable();
            let before = self
                .hand_ins
                .remove(&entry.name)
                .and_then(|(_, entrant)| entrant);
            let entrant = if is_on_its_way {
                before
            } else {
                Some(Arc::new(entrant))
            };
            self.hand_ins
                .insert(entry.name.clone(), (stamp.clone(), entrant));
        }
        Ok(())
    }
}

/// Gives each player the id of a version that it still is, and says which have become new ones.
fn identify(players: &mut [Player], log: &Log) {
    let (league, last_used) = (log.league(), log.last_used());
    let check = |old: &Version, now: &Bot| entrant::is_still(old, now, league, last_used);
    let mut bots = Vec::from_iter(players.iter().map(|player| player.bot.clone()));
    league.identify(&mut bots, |index, old| {
        check(old, &players[index].bot).is_ok()
    });
    for (player, bot) in players.iter_mut().zip(bots) {
        let old = league.entrant(&bot.label).map(|id| league.version(id));
        if let Some(old) = old.filter(|old| old.bot.id != bot.id && !league.games().is_empty()) {
            let change = match check(old, &bot) {
                _ if bot.frozen.is_some() => "its hand-in".to_owned(),
                Err(file) if old.bot.starts_like(&bot) => file,
                _ => "its command".to_owned(),
            };
            say(format_args!(
                "{}: {change} has changed, so its old games do not count",
                bot.label
            ));
        }
        player.bot = bot;
    }
}

fn claim(wanted: &str, taken: &mut BTreeSet<String>) -> String {
    free_name(wanted, |name| taken.insert(name.clone()))
}
