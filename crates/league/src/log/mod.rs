//! The log: one line of JSON for each game, and a tournament's only state.

mod reader;
#[cfg(test)]
mod tests;
mod upgrade;

use std::fs::{File, TryLockError};
use std::io::{self, Read, Write};
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use formats::{Line as _, LineError, to_line};
use serde::{Deserialize, Serialize};

use crate::finals::Programme;
use crate::{Bot, Draw, Entry, Event, League, Plan, Run, Settings};
use reader::Reader;
use upgrade::Upgrade;

/// The files of a bot that has more are listed only on the first line of a run.
const FEW_FILES: usize = 8;

#[derive(Debug, thiserror::Error)]
enum LogError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("another tournament is writing to it")]
    InUse,
    #[error("line {0}: longer than the limit of {1} bytes")]
    TooLong(usize, u64),
    #[error("line {0}: {1}")]
    Line(usize, LineError),
    #[error("line {0}: this game comes from other settings than those before it")]
    OtherLeague(usize),
}

#[derive(Debug, PartialEq)]
enum Line {
    Game(Box<Entry>),
    Notice(Box<Notice>),
    Programme(Programme),
}

/// The line of a run that changes something and plays no game.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Notice {
    version: u32,
    withdrawn: Vec<String>,
    /// Bots that came back, or went back to an earlier build.
    restored: Vec<Bot>,
    plan: Plan,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    run: Option<Box<Run>>,
}

/// A league, and the file that its events are appended to, if it has one.
#[derive(Default)]
pub struct Log {
    league: League,
    file: Option<(File, PathBuf)>,
    /// Where a torn last line starts, until the first line is written.
    torn_at: Option<u64>,
    /// A run's beginning rides on the line of its first game. It has this line if there is none.
    unwritten: Option<Notice>,
    is_news: bool,
}

impl Log {
    /// Opens or creates a log, and locks it. Nothing in it changes until a line is added.
    ///
    /// `bots` are the entrants as they were named, for the first release's games to be known by.
    pub fn open(path: &Path, settings: &Settings, bots: &[Bot]) -> Result<Self, cli::Error> {
        Self::lock(path, Upgrade::expecting(settings, bots))
    }

    /// Locks a log that is there, whatever its settings, for its finals.
    pub fn reopen(path: &Path) -> Result<Self, cli::Error> {
        File::open(path).map_err(|error| cli::at(path.display(), error))?;
        Self::lock(path, Upgrade::default())
    }

    fn lock(path: &Path, upgrade: Upgrade) -> Result<Self, cli::Error> {
        let failed = |error: LogError| cli::at(path.display(), error);
        let file = File::options()
            .read(true)
            .append(true)
            .create(true)
            .open(path)
            .map_err(|e| failed(e.into()))?;
        let mut log = Self::default();
        // A pipe or a device has no past to read.
        if file.metadata()?.is_file() {
            // Some cluster file systems have no locks, which is no reason to stop.
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                return Err(failed(LogError::InUse));
            }
            let mut readers = [Reader::new(&file)];
            log.league = fold(&mut readers, upgrade).map_err(|(_, error)| failed(error))?;
            log.torn_at = readers[0].torn_at;
        }
        log.file = Some((file, path.to_owned()));
        Ok(log)
    }

    /// All that it tells.
    pub fn league(&self) -> &League {
        &self.league
    }

    /// When a tournament last had it, if it has any lines.
    pub fn last_used(&self) -> Option<SystemTime> {
        let facts = self
            .file
            .as_ref()?
            .0
            .metadata()
            .ok()
            .filter(|facts| facts.len() > 0)?;
        facts.modified().ok()
    }

    /// Begins a run.
    pub fn begin(&mut self, plan: Plan, run: Run) -> Result<(), cli::Error> {
        self.flush()?;
        let (league, missing) = (&self.league, crate::Standings::of(&self.league).missing);
        let known = |bot: &Bot| {
            league
                .entrant(&bot.label)
                .map(|id| &league.version(id).bot)
                .filter(|old| old.id == bot.id)
        };
        let restored = Vec::from_iter(
            run.entrants
                .iter()
                .filter(|bot| known(bot).is_none())
                .cloned(),
        );
        let has_more_files = |bot: &Bot| {
            known(bot).is_some_and(|old| !old.build.is_empty() && bot.build.len() > old.build.len())
        };
        let other_test = league.series.first().is_some_and(|series| {
            series.plan.sprt != plan.sprt
                || plan.sprt.is_some()
                    && series.labels.first() != run.entrants.first().map(|bot| &bot.label)
        });
        let has_changes = !run.withdrawn.is_empty()
            || !restored.is_empty()
            || run.entrants.iter().any(has_more_files)
            || other_test
            || run.title.is_some() && run.title.as_deref() != league.title();
        let (withdrawn, run) = (run.withdrawn.clone(), Box::new(run));
        self.league.apply(0, &Event::Run(plan.clone(), run.clone()));
        // A log with no game stays empty, and so is free for other settings.
        self.is_news = !self.league.games().is_empty()
            && (has_changes || crate::Standings::of(&self.league).missing != missing);
        self.unwritten = Some(Notice {
            version: Entry::VERSION,
            withdrawn,
            restored,
            plan,
            run: Some(run),
        });
        Ok(())
    }

    /// Adds a game of the run that has begun. Gives its place in the league, unless it is a repeat.
    pub(crate) fn add(&mut self, mut entry: Box<Entry>) -> Result<Option<usize>, cli::Error> {
        entry.plan = self.league.series.first().map(|series| series.plan.clone());
        entry.run = self.unwritten.take().and_then(|notice| notice.run);
        let bots = entry.fixture.seats.iter_mut();
        bots.filter(|bot| bot.build.len() > FEW_FILES)
            .for_each(|bot| bot.build.clear());
        self.append(&entry)?;
        Ok(self.league.add(0, &entry))
    }

    /// Begins finals or goes on with them, and notes how many of their games have been `shown`.
    pub fn announce(
        &mut self,
        draw: Draw,
        shown: Option<usize>,
        title: Option<&str>,
    ) -> Result<(), cli::Error> {
        let title = title
            .filter(|&title| self.league.title() != Some(title))
            .map(str::to_owned);
        if title.is_some()
            || self
                .league
                .finals()
                .is_none_or(|old| (&old.draw, old.shown) != (&draw, shown))
        {
            let programme = Programme {
                version: Entry::VERSION,
                finals: draw,
                shown,
                title,
            };
            self.append(&programme)?;
            self.league.apply(0, &Event::Finals(programme));
        }
        Ok(())
    }

    /// Adds a [game of the finals](League::final_entry).
    pub fn add_final(&mut self, mut entry: Entry) -> Result<(), cli::Error> {
        entry
            .fixture
            .seats
            .iter_mut()
            .for_each(|bot| bot.build.clear());
        self.append(&entry)?;
        self.league.apply(0, &Event::Game(Box::new(entry)));
        Ok(())
    }

    /// Writes down a run that has played no game, unless it has changed nothing.
    pub fn flush(&mut self) -> Result<(), cli::Error> {
        if let Some(notice) = self.unwritten.take().filter(|_| self.is_news) {
            self.append(&notice)?;
        }
        // What bots have written up to now was written during a run. A log that will not take the
        // date only leaves more in doubt.
        self.file
            .iter()
            .for_each(|(file, _)| _ = file.set_modified(SystemTime::now()));
        Ok(())
    }

    fn append(&mut self, line: &impl Serialize) -> Result<(), cli::Error> {
        let Some((file, path)) = &mut self.file else {
            return Ok(());
        };
        let mut write = || {
            self.torn_at
                .take()
                .map_or(Ok(()), |start| file.set_len(start))?;
            let mut last = [b'\n'];
            if let Some(place) = file.metadata()?.len().checked_sub(1) {
                file.read_exact_at(&mut last, place)?;
            }
            let newline = if last == *b"\n" { "" } else { "\n" };
            file.write_all([newline, &to_line(line)].concat().as_bytes())
        };
        write().map_err(|error| cli::at(path.display(), error))
    }
}

/// The league of all the logs at `paths`, and the names of those that end in a torn line.
pub fn read(paths: &[PathBuf]) -> Result<(League, Vec<String>), cli::Error> {
    let readers = paths
        .iter()
        .map(|path| cli::open_input(path).map(Reader::new));
    let mut readers = readers.collect::<Result<Vec<_>, _>>()?;
    let name = |log: usize| cli::input_name(&paths[log]);
    let league =
        fold(&mut readers, Upgrade::default()).map_err(|(log, error)| cli::at(name(log), error))?;
    let torn = (0..paths.len()).filter(|&log| readers[log].torn_at.is_some());
    Ok((league, torn.map(name).collect()))
}

/// Takes the lines in the order of the runs that wrote them. An error comes with its log's number.
fn fold(
    readers: &mut [Reader<impl Read>],
    mut upgrade: Upgrade,
) -> Result<League, (usize, LogError)> {
    let mut league = League::default();
    let mut heads = Vec::new();
    for (log, reader) in readers.iter_mut().enumerate() {
        heads.push(reader.next_line().map_err(|error| (log, error))?);
    }
    while let Some(log) = (0..heads.len())
        .filter(|&log| heads[log].is_some())
        .min_by_key(|&log| readers[log].date)
    {
        let reader = &mut readers[log];
        if let Some(line) = heads[log].take()
            && !upgrade.feed(line, log, &mut league)
        {
            return Err((log, LogError::OtherLeague(reader.number)));
        }
        heads[log] = reader.next_line().map_err(|error| (log, error))?;
    }
    upgrade.finish(&mut league);
    Ok(league)
}

impl Line {
    fn plan(&self) -> Option<&Plan> {
        match self {
            Self::Game(entry) => entry.plan.as_ref(),
            Self::Notice(notice) => Some(&notice.plan),
            Self::Programme(_) => None,
        }
    }
}
