//! The log: one line of JSON for each game, and a tournament's only state.

use std::collections::BTreeMap;
use std::fs::{File, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use result_line::GameResult;
use serde::{Deserialize, Serialize};

use crate::fixture::Fixture;
use crate::schedule::Schedule;
use crate::{Error, NAME};

const VERSION: u32 = 1;
/// How every line starts. A last line that starts otherwise is not ours to drop.
const OPENING: &[u8] = br#"{"version":"#;
const LONGEST_LINE: u64 = 8 << 20;

/// A game that was played.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Entry {
    version: u32,
    /// The schedule's id.
    tournament: String,
    pub number: u64,
    pub fixture: Fixture,
    pub result: GameResult,
}

/// Games by their number.
pub(crate) type Entries = BTreeMap<u64, Entry>;

#[derive(Debug, thiserror::Error)]
pub enum LogError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("another tournament is writing to it")]
    InUse,
    #[error("line {0}: longer than the limit of {LONGEST_LINE} bytes")]
    TooLong(usize),
    #[error("line {0}: not a game of a tournament log ({1})")]
    Malformed(usize, String),
    #[error("line {0}: the log has version {1}, and this program reads up to version {VERSION}")]
    TooNew(usize, u32),
    #[error("it comes from other settings ({0}); name another log, or remove this one")]
    OtherSettings(&'static str),
    #[error("line {0}: this game comes from other settings than those before it")]
    OtherTournament(usize),
}

impl Entry {
    pub fn new(schedule: &Schedule, number: u64, fixture: Fixture, result: GameResult) -> Self {
        Self {
            version: VERSION,
            tournament: schedule.id().to_owned(),
            number,
            fixture,
            result,
        }
    }

    /// 2 for a win, 1 for a draw and 0 for a loss.
    pub fn half_points(&self, seat: usize) -> usize {
        let (own, other) = (self.result.ranks[seat], self.result.ranks[1 - seat]);
        usize::from(own <= other) + usize::from(own < other)
    }

    /// The half points of the bot in `seat` over the pair, if this game completes one.
    pub fn pair_half_points(&self, seat: usize, entries: &Entries) -> Option<usize> {
        let opener = entries
            .get(&(self.number ^ 1))
            .filter(|other| other.number < self.number)?;
        Some(self.half_points(seat) + opener.half_points(1 - seat))
    }

    pub fn seat_of(&self, label: &str) -> Option<usize> {
        self.fixture.seats.iter().position(|bot| bot.label == label)
    }

    fn parse(line: &[u8], line_number: usize) -> Result<Self, LogError> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }

        let malformed = |error: serde_json::Error| {
            let cause = error.to_string().replace("at line 1 column", "at column");
            LogError::Malformed(line_number, cause)
        };
        let Versioned { version } = serde_json::from_slice(line).map_err(malformed)?;
        if version > VERSION {
            return Err(LogError::TooNew(line_number, version));
        }
        let entry: Self = serde_json::from_slice(line).map_err(malformed)?;
        if entry.result.players.len() != 2 || entry.result.ranks.len() != 2 {
            let cause = "it does not have two players".to_owned();
            return Err(LogError::Malformed(line_number, cause));
        }
        Ok(entry)
    }

    fn check_against(&self, schedule: &Schedule) -> Result<(), LogError> {
        if self.tournament == schedule.id() {
            return Ok(());
        }
        let (logged, planned) = (&self.fixture, schedule.fixture(self.number));
        let differences = [
            (logged.game != planned.game, "another game"),
            (logged.seed != planned.seed, "another --seed"),
            (logged.rules != planned.rules, "other flags for the referee"),
            (logged.map != planned.map, "other maps"),
            (logged.seats != planned.seats, "other bots"),
        ];
        let found = differences.into_iter().find(|&(differs, _)| differs);
        let unseen = "the bots, the maps or --gauntlet have changed";
        Err(LogError::OtherSettings(
            found.map_or(unseen, |(_, what)| what),
        ))
    }
}

/// A log that is locked and ready to be appended to.
pub(crate) struct Log {
    file: File,
    name: String,
}

impl Log {
    /// Opens or creates the log of `schedule`, and gives the games that it holds.
    pub fn open(path: &Path, schedule: &Schedule) -> Result<(Self, Entries), Error> {
        let name = path.display().to_string();
        match resume(path, schedule) {
            Ok((file, entries)) => Ok((Self { file, name }, entries)),
            Err(error) => Err(Error::Log(name, error)),
        }
    }

    pub fn append(&mut self, entry: &Entry) -> Result<(), Error> {
        let line = serde_json::to_string(entry).map_err(io::Error::from)? + "\n";
        let failed = |error: io::Error| Error::Log(self.name.clone(), error.into());
        self.file.write_all(line.as_bytes()).map_err(failed)
    }
}

fn resume(path: &Path, schedule: &Schedule) -> Result<(File, Entries), LogError> {
    let mut file = File::options()
        .read(true)
        .append(true)
        .create(true)
        .open(path)?;
    let mut entries = Entries::new();
    // A pipe or a device has no past to read.
    if !file.metadata()?.is_file() {
        return Ok((file, entries));
    }
    // Some cluster file systems have no locks, which is no reason to stop.
    if let Err(TryLockError::WouldBlock) = file.try_lock() {
        return Err(LogError::InUse);
    }
    match read_into(&mut entries, &file, |entry, _, _| {
        entry.check_against(schedule)
    })? {
        End::Clean => {}
        End::NoNewline => file.write_all(b"\n")?,
        End::Torn { start } => file.set_len(start)?,
    }
    Ok((file, entries))
}

/// The games of all `paths`. Of several with one number, the first counts.
pub(crate) fn merge(paths: &[PathBuf]) -> Result<Entries, Error> {
    let of_one_tournament = |entry: &Entry, line, before: &Entries| match before.values().next() {
        Some(first) if first.tournament != entry.tournament => Err(LogError::OtherTournament(line)),
        _ => Ok(()),
    };
    let mut entries = Entries::new();
    for path in paths {
        let name = cli_manners::input_name(path);
        match read_into(
            &mut entries,
            cli_manners::open_input(path)?,
            of_one_tournament,
        ) {
            Ok(End::Torn { .. }) => {
                cli_manners::report(NAME, format!("{name}: skipped a torn last line"))
            }
            Ok(End::Clean | End::NoNewline) => {}
            Err(error) => return Err(Error::Log(name, error)),
        }
    }
    Ok(entries)
}

#[derive(Debug, PartialEq)]
enum End {
    Clean,
    NoNewline,
    /// A write was cut short. Its remains begin at this byte.
    Torn {
        start: u64,
    },
}

fn read_into(
    entries: &mut Entries,
    input: impl Read,
    check: impl Fn(&Entry, usize, &Entries) -> Result<(), LogError>,
) -> Result<End, LogError> {
    let mut input = BufReader::new(input);
    let (mut line, mut start, mut end) = (Vec::new(), 0, End::Clean);
    for line_number in 1.. {
        line.clear();
        let length = (&mut input)
            .take(LONGEST_LINE)
            .read_until(b'\n', &mut line)? as u64;
        match length {
            0 => break,
            LONGEST_LINE => return Err(LogError::TooLong(line_number)),
            _ if !line.ends_with(b"\n") => end = End::NoNewline,
            _ => {}
        }
        let text = line
            .strip_prefix("\u{feff}".as_bytes())
            .unwrap_or(&line)
            .trim_ascii();
        if end == End::NoNewline && is_torn(text) {
            return Ok(End::Torn { start });
        }
        if !text.is_empty() {
            let entry = Entry::parse(text, line_number)?;
            check(&entry, line_number, entries)?;
            entries.entry(entry.number).or_insert(entry);
        }
        start += length;
    }
    Ok(end)
}

fn is_torn(text: &[u8]) -> bool {
    let opens_as_ours = text.iter().zip(OPENING).all(|(a, b)| a == b);
    let parsed = serde_json::from_slice::<serde_json::Value>(text);
    opens_as_ours && parsed.is_err_and(|error| error.is_eof())
}
#[cfg(test)]
mod tests;
