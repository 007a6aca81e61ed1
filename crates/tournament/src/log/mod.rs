//! The log: one line of JSON for each game, and a tournament's only state.

mod entry;
mod reader;
#[cfg(test)]
mod tests;

use std::fs::{File, TryLockError};
use std::io::{self, Write};
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use serde::Serialize;

pub(crate) use entry::{Entry, Line, Notice, Plan};
use reader::End;

use crate::NAME;
use crate::error::{Error, LogError};

/// A log that is locked and ready to be appended to.
pub(crate) struct Log {
    file: File,
    name: String,
}

impl Log {
    /// Opens or creates a log, and gives its lines. It changes nothing unless `check` accepts them.
    pub fn open(
        path: &Path,
        check: impl FnOnce(&[Line]) -> Result<(), LogError>,
    ) -> Result<(Self, Vec<Line>), Error> {
        let name = path.display().to_string();
        match resume(path, check) {
            Ok((file, lines)) => Ok((Self { file, name }, lines)),
            Err(error) => Err(Error::Log(name, error)),
        }
    }

    pub fn append(&mut self, line: &impl Serialize) -> Result<(), Error> {
        let line = serde_json::to_string(line).map_err(io::Error::from)? + "\n";
        let failed = |error: io::Error| Error::Log(self.name.clone(), error.into());
        self.file.write_all(line.as_bytes()).map_err(failed)
    }
}

fn resume(
    path: &Path,
    check: impl FnOnce(&[Line]) -> Result<(), LogError>,
) -> Result<(File, Vec<Line>), LogError> {
    let mut file = File::options()
        .read(true)
        .append(true)
        .create(true)
        .open(path)?;
    let mut lines = Vec::new();
    // A pipe or a device has no past to read.
    if !file.metadata()?.is_file() {
        return Ok((file, lines));
    }
    // Some cluster file systems have no locks, which is no reason to stop.
    if let Err(TryLockError::WouldBlock) = file.try_lock() {
        return Err(LogError::InUse);
    }
    let end = reader::read(&file, |line, _| {
        lines.push(line);
        Ok(())
    })?;
    check(&lines)?;
    if let End::Torn { start } = end {
        file.set_len(start)?;
    }
    if let Some(last) = file.metadata()?.len().checked_sub(1) {
        let mut byte = [0];
        file.read_exact_at(&mut byte, last)?;
        if byte != *b"\n" {
            file.write_all(b"\n")?;
        }
    }
    Ok((file, lines))
}

/// The lines of all `paths`, in the order of the runs that wrote them.
pub(crate) fn merge(paths: &[PathBuf]) -> Result<Vec<Line>, Error> {
    let mut dated = Vec::new();
    let mut kin = Kin::default();
    for path in paths {
        let name = cli_manners::input_name(path);
        let mut date = 0;
        let end = reader::read(cli_manners::open_input(path)?, |line, number| {
            if !kin.admits(&line) {
                return Err(LogError::OtherTournament(number));
            }
            // Within one log the order of the lines holds, whatever the clock did.
            date = line.plan().map_or(date, |plan| plan.started.max(date));
            dated.push((date, line));
            Ok(())
        });
        match end {
            Ok(End::Torn { .. }) => {
                cli_manners::report(NAME, format!("{name}: skipped a torn last line"));
            }
            Ok(End::Clean | End::NoNewline) => {}
            Err(error) => return Err(Error::Log(name, error)),
        }
    }
    dated.sort_by_key(|&(date, _)| date);
    Ok(dated.into_iter().map(|(_, line)| line).collect())
}

/// What the lines of one league have in common.
#[derive(Default)]
struct Kin {
    league: Option<String>,
    /// The first game's digest, which is all that a line of the first release can be known by.
    tournament: Option<String>,
}

impl Kin {
    fn admits(&mut self, line: &Line) -> bool {
        let tournament = line.entry().map(|entry| &entry.tournament);
        let is_same_tournament =
            tournament.is_none_or(|own| own == self.tournament.get_or_insert_with(|| own.clone()));
        match (line.plan(), &self.league) {
            (None, _) => is_same_tournament,
            (Some(plan), Some(league)) => plan.league == *league,
            (Some(plan), None) => {
                self.league = Some(plan.league.clone());
                is_same_tournament || plan.follows == self.tournament
            }
        }
    }
}
