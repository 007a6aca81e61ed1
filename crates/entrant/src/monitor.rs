//! Whether a command's bot is still the one that played, between runs and during one.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;

use formats::Digest;
use league::{Bot, Build, League, Version};

use crate::files::{self, Stamp};
use crate::footprint::{Footprint, Neighbours};

const SYSTEM_FOLDERS: [&str; 2] = ["/bin", "/usr/bin"];

/// Hundreds of commands may name one program.
static DIGESTS: Mutex<BTreeMap<Stamp, String>> = Mutex::new(BTreeMap::new());

/// A digest for each of `files`, but for the bots' `outputs`.
pub(crate) fn build_of(
    files: &BTreeSet<PathBuf>,
    outputs: &BTreeSet<String>,
) -> BTreeMap<String, String> {
    let named = files
        .iter()
        .map(|file| (file.display().to_string(), file))
        .filter(|(name, _)| !outputs.contains(name));
    named
        .filter_map(|(name, file)| Some((name, digest(file)?)))
        .collect()
}

/// Whether the games of `old` speak for `now`, which has the same command. If not, it gives a file
/// that has changed. `last_used` is when a tournament last had the log.
pub fn is_still(
    old: &Version,
    now: &Bot,
    league: &League,
    last_used: Option<SystemTime>,
) -> Result<(), String> {
    for (file, known) in &old.bot.build {
        let present = now
            .build
            .get(file)
            .cloned()
            .or_else(|| digest(file.as_ref()));
        if present.as_ref() != Some(known)
            && known != Build::SYSTEM
            && !league.outputs().contains(file)
        {
            return Err(file.clone());
        }
    }
    // A file that came while the bot played is the bot's own, and one that was there before is no news.
    let came_later = |file: &&String| {
        let changed_at = fs::metadata(file)
            .ok()
            .map(|facts| files::changed_at(&facts));
        !old.is_in || changed_at > last_used
    };
    let mut added = now
        .build
        .keys()
        .filter(|file| old.is_fully_known && !old.bot.build.contains_key(*file));
    added
        .find(|file| now.build[*file] != Build::SYSTEM && came_later(file))
        .cloned()
        .map_or(Ok(()), Err)
}

/// What a game has shown of a command's files.
#[derive(Debug, Default, PartialEq)]
pub struct Finding {
    /// Files that the bot itself writes.
    pub wrote: Vec<String>,
    /// A file that someone else has changed, so that the bot is a new one.
    pub changed: Option<String>,
    /// Whether this was the bot's first game since its files were read.
    pub is_first: bool,
}

/// Looks at a command's files after each of its games.
#[derive(Debug)]
pub struct Monitor {
    line: String,
    neighbours: Neighbours,
    /// Each file's digest, and its stamp when that was last right.
    files: BTreeMap<String, (String, Option<Stamp>)>,
    has_played: bool,
}

impl Monitor {
    pub(crate) fn new(
        line: &str,
        neighbours: Neighbours,
        build: &BTreeMap<String, String>,
    ) -> Self {
        let files = build
            .iter()
            .map(|(file, digest)| (file.clone(), (digest.clone(), None)));
        Self {
            line: line.to_owned(),
            neighbours,
            files: files.collect(),
            has_played: false,
        }
    }

    /// Looks at `file` no more.
    pub fn ignore(&mut self, file: &str) {
        self.files
            .entry(file.to_owned())
            .and_modify(|(digest, _)| Build::CHANGING.clone_into(digest));
    }

    /// Whether a file has changed while no game was being played.
    pub fn is_stale(&mut self) -> bool {
        self.has_played = true;
        self.review(|_| false).changed.is_some()
    }

    /// Data that changes in the bot's first game is taken to be the bot's work, and so is data that
    /// has `changed_before`.
    pub fn review(&mut self, changed_before: impl Fn(&str) -> bool) -> Finding {
        let is_first = !std::mem::replace(&mut self.has_played, true);
        let mut finding = Finding {
            is_first,
            ..Finding::default()
        };
        self.files.retain(|file, (known, last)| {
            let now = fs::metadata(file).ok().map(|facts| Stamp::of(&facts));
            if known == Build::CHANGING
                || known == Build::SYSTEM
                || now.is_some() && now == *last
                || digest(file.as_ref()).as_ref() == Some(known)
            {
                *last = now;
                return true;
            }
            let is_output = !files::is_code(file.as_ref())
                && (is_first || changed_before(file))
                && now.is_some();
            if is_output {
                finding.wrote.push(file.clone())
            } else {
                finding.changed = Some(file.clone())
            }
            !is_output
        });
        if is_first {
            let present = Footprint::of(&self.line, &self.neighbours)
                .files
                .into_iter()
                .filter(|file| !files::is_code(file));
            let new = present
                .map(|file| file.display().to_string())
                .filter(|file| !self.files.contains_key(file) && !finding.wrote.contains(file));
            finding.wrote.extend(Vec::from_iter(new));
        }
        finding
    }
}

/// `None` if there is no such file.
fn digest(file: &Path) -> Option<String> {
    if SYSTEM_FOLDERS.iter().any(|folder| file.starts_with(folder)) {
        return Some(Build::SYSTEM.to_owned());
    }
    let read = || -> io::Result<String> {
        let (mut file, mut digest) = (File::open(file)?, Digest::default());
        let facts = file.metadata()?;
        let known = || DIGESTS.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(text) = known().get(&Stamp::of(&facts)) {
            return Ok(text.clone());
        }
        io::copy(&mut file, &mut digest)?;
        let is_executable = facts.mode() & 0o111 != 0;
        let text = digest.text() + if is_executable { "x" } else { "" };
        known().insert(Stamp::of(&facts), text.clone());
        Ok(text)
    };
    file.is_file()
        .then(|| read().unwrap_or_else(|_| "unreadable".to_owned()))
}
