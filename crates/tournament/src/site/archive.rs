//! The games that a site keeps: each as its referee wrote it, gzipped, and as a page.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::io;
use std::os::fd::BorrowedFd;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::SystemTime;

use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::json;

use crate::NAME;
use crate::capture::{last_words, output_of, spawn};
use crate::digest::Digest;
use crate::error::{Error, GameError};
use crate::league::League;
use crate::log::Entry;

const REPLAY: &str = "replay";
const EXTENSIONS: [&str; 2] = ["gz", "html"];
const ID_LENGTH: usize = 16;
const INDEX_VERSION: u32 = 1;

pub(crate) struct Archive {
    folder: PathBuf,
}

impl Archive {
    pub(super) fn in_site(site: &Path) -> Self {
        let folder = site.join("games");
        Self { folder }
    }

    pub(super) fn check_replay() -> Result<(), GameError> {
        let mut replay = Command::new(child_process::sibling(REPLAY));
        let ran = replay.arg("--version").stdout(Stdio::null()).status();
        ran.map(drop)
            .map_err(|error| GameError::NoReferee(REPLAY.to_owned(), error))
    }

    /// Keeps the game of `entry` from its `record`, and gives its path without an extension.
    pub fn keep(
        &self,
        entry: &Entry,
        record: &Path,
        stops: &[BorrowedFd],
    ) -> Result<Option<String>, Error> {
        // A walkover has none.
        let Ok(mut game) = File::open(record) else {
            return Ok(None);
        };
        let path = self
            .folder
            .join(Digest::of(&(entry.number, &entry.fixture)).text());
        let mut store = || {
            let file = File::create(path.with_extension("gz"))?;
            let mut packed = GzEncoder::new(file, Compression::fast());
            io::copy(&mut game, &mut packed)?;
            packed.finish()?;
            let mut replay = Command::new(child_process::sibling(REPLAY));
            replay
                .arg(record)
                .arg("--html")
                .arg(path.with_extension("html"));
            replay.arg(format!("--title={}", entry.fixture.map.name()));
            replay.args(
                players(entry).map(|seat| format!("--name={}", entry.fixture.seats[seat].label)),
            );
            output_of(&mut spawn(replay.stdin(Stdio::null()))?, stops)
        };
        let output = store().map_err(|error| Error::at(path.display(), error))?;
        if let Some([_, stderr]) = output.filter(|_| !path.with_extension("html").exists()) {
            let (number, cause) = (entry.number, last_words(&stderr).unwrap_or_default());
            cli_manners::report(NAME, format!("game {number} has no page: {cause}"));
        }
        Ok(Some(path.display().to_string()))
    }

    /// Brings in the games that other runs kept elsewhere, seen from here or from beside their logs.
    pub fn gather(&self, league: &League, logs: &[PathBuf]) -> Result<(), Error> {
        let homes = Vec::from_iter(
            logs.iter()
                .filter_map(|log| log.parent())
                .chain([Path::new("")]),
        );
        let kept = league
            .games
            .iter()
            .filter_map(|e| Some((e.kept.as_ref()?, id_of(e)?)));
        for ((path, id), extension) in kept.flat_map(|game| EXTENSIONS.map(|e| (game, e))) {
            let here = self.folder.join(id).with_extension(extension);
            let mut places = homes
                .iter()
                .map(|home| home.join(path).with_extension(extension));
            if let (false, Some(there)) = (here.exists(), places.find(|place| place.is_file())) {
                let linked =
                    fs::hard_link(&there, &here).or_else(|_| fs::copy(&there, &here).map(drop));
                linked.map_err(|error| Error::at(here.display(), error))?;
            }
        }
        Ok(())
    }

    /// Drops the oldest games until the rest fit in `bytes`, and gives the ids of those with a page.
    pub(super) fn trim_to(&self, bytes: u64) -> io::Result<HashSet<String>> {
        let mut games = HashMap::<String, (SystemTime, u64)>::new();
        let mut with_page = HashSet::new();
        for file in fs::read_dir(&self.folder)? {
            let file = file?;
            let name = file.file_name().to_string_lossy().into_owned();
            // Another shard may have just dropped the file.
            if let (Some((id, extension)), Ok(facts)) = (name.split_once('.'), file.metadata())
                && is_id(id)
            {
                let (_, size) = games.entry(id.to_owned()).or_insert((facts.modified()?, 0));
                *size += facts.len();
                with_page.extend((extension == "html").then(|| id.to_owned()));
            }
        }
        let mut games = Vec::from_iter(games);
        games.sort_unstable_by_key(|&(_, (time, _))| std::cmp::Reverse(time));
        let mut total = 0;
        for (id, (_, size)) in games {
            total += size;
            if total > bytes {
                with_page.remove(&id);
                let files = EXTENSIONS.map(|e| self.folder.join(&id).with_extension(e));
                files.into_iter().for_each(|file| _ = fs::remove_file(file));
            }
        }
        Ok(with_page)
    }
}

/// The name of a kept game's files. A log can be edited, so it is checked before it makes a path.
pub(super) fn id_of(entry: &Entry) -> Option<&str> {
    entry
        .kept
        .as_ref()?
        .rsplit('/')
        .next()
        .filter(|id| is_id(id))
}

fn is_id(word: &str) -> bool {
    word.len() == ID_LENGTH && word.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// The seats that the referee saw.
fn players(entry: &Entry) -> impl Iterator<Item = usize> {
    (0..entry.fixture.seats.len()).filter(|&seat| !entry.is_forfeit(seat))
}

/// A line for each kept game, for tools that go through them.
pub(super) fn index(league: &League, kept: &HashSet<String>) -> String {
    let line = |entry: &Entry| {
        let id = id_of(entry).filter(|&id| kept.contains(id))?;
        let label = |seat: usize| match &entry.fixture.seats[seat].label {
            label if entry.retired.contains(&seat) => format!("{label} (retired)"),
            label => label.clone(),
        };
        let line = json!({
            "version": INDEX_VERSION,
            "file": format!("{id}.gz"),
            "number": entry.number,
            "labels": Vec::from_iter(players(entry).map(label)),
            "ranks": Vec::from_iter(players(entry).map(|seat| entry.result.ranks[seat])),
        });
        Some(format!("{line}\n"))
    };
    league.games.iter().filter_map(line).collect()
}
