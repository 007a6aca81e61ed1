//! A bot as it was named.

use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{fs, io};

use formats::Digest;
use launch::Spec;
use league::Bot;

use crate::{MOST_ENTRANTS, archive, files};

/// A name, and where its bot is.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// What to call it.
    pub name: String,
    /// Whether the organiser chose that name. A hand-in may replace any other.
    pub is_named: bool,
    /// Whether it speaks on stdin and stdout, in a game that has ports.
    pub on_stdio: bool,
    /// What it is.
    pub origin: Origin,
}

/// What an entry names.
#[derive(Clone, Debug, PartialEq)]
pub enum Origin {
    /// A command line.
    Command(String),
    /// A folder or an archive.
    HandIn(PathBuf),
}

impl Entry {
    /// The entry for a command, or for the path of a hand-in in its place.
    pub fn new(spec: Spec) -> Result<Self, &'static str> {
        if spec.line.trim().is_empty() {
            return Err("a bot's command is empty");
        }
        let path = hand_in_at(&spec.line);
        let name = path.as_deref().map_or_else(|| spec.command(), name_of);
        Ok(Self {
            is_named: spec.label.is_some(),
            name: spec.label.unwrap_or(name),
            on_stdio: spec.on_stdio,
            origin: path.map_or(Origin::Command(spec.line), Origin::HandIn),
        })
    }

    /// Its name and command. A hand-in has no command until it is built.
    pub fn bot(&self) -> Bot {
        match &self.origin {
            Origin::Command(line) => Bot::new(
                &self.name,
                &Spec {
                    label: None,
                    on_stdio: self.on_stdio,
                    line: line.clone(),
                }
                .command(),
            ),
            Origin::HandIn(_) => Bot::new(&self.name, ""),
        }
    }

    /// A text that changes whenever the entry or its hand-in does, and when that last happened.
    pub fn stamp(&self, ours: &[PathBuf]) -> (String, SystemTime) {
        let files = match &self.origin {
            Origin::HandIn(path) if path.is_dir() => {
                files::list(path, ours, false).unwrap_or_default()
            }
            Origin::HandIn(path) => {
                Vec::from_iter(fs::metadata(path).map(|facts| (PathBuf::new(), facts)))
            }
            Origin::Command(_) => Vec::new(),
        };
        let stamps = Vec::from_iter(
            files
                .iter()
                .map(|(path, facts)| (path.to_string_lossy(), files::Stamp::of(facts))),
        );
        let latest = files
            .iter()
            .map(|(_, facts)| files::changed_at(facts))
            .max();
        (
            Digest::of(&(format!("{self:?}"), stamps)).text(),
            latest.unwrap_or(SystemTime::UNIX_EPOCH),
        )
    }
}

/// Each folder and archive in `folder`, but for any that is `ours`.
pub fn list(folder: &Path, ours: &[PathBuf]) -> Result<Vec<Entry>, cli::Error> {
    let read = || {
        fs::read_dir(folder)?
            .map(|entry| Ok(entry?.path()))
            .collect::<io::Result<Vec<_>>>()
    };
    let mut paths = read().map_err(|error| cli::at(folder.display(), error))?;
    paths.retain(|path| {
        is_hand_in(path)
            && !files::is_litter(path)
            && !name_of(path).starts_with('.')
            && !files::is_ours(path, ours)
    });
    paths.sort();
    if paths.len() > MOST_ENTRANTS {
        return Err(cli::at(
            folder.display(),
            format!("more than the limit of {MOST_ENTRANTS} entrants"),
        ));
    }
    let entry = |path: PathBuf| Entry {
        name: name_of(&path),
        is_named: false,
        on_stdio: false,
        origin: Origin::HandIn(path),
    };
    Ok(paths.into_iter().map(entry).collect())
}

/// A path may be quoted as for a shell, and start with `~`.
fn hand_in_at(line: &str) -> Option<PathBuf> {
    let word = launch::lone_word(line);
    let is_program = |path: &PathBuf| launch::on_path(path.as_ref()).is_some();
    [PathBuf::from(line)]
        .into_iter()
        .chain(word)
        .find(|path| is_hand_in(path) && !is_program(path))
}

fn is_hand_in(path: &Path) -> bool {
    path.is_dir() || path.is_file() && archive::stem(path).is_some()
}

fn name_of(path: &Path) -> String {
    let whole = if path.file_name().is_some() {
        path.to_owned()
    } else {
        path.canonicalize().unwrap_or_default()
    };
    let name = whole
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned();
    archive::stem(path)
        .filter(|_| !path.is_dir())
        .unwrap_or(name)
}
