//! Knowing a bot by the files that its command names.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Serialize};

use crate::digest::Digest;

/// Stands for the content of the system's own programs, such as `python3`. They differ between the
/// machines of a cluster and change with every update, and a bot is none the newer for that.
const SYSTEM: &str = "system";
const SYSTEM_FOLDERS: [&str; 2] = ["/bin", "/usr/bin"];
/// Stands for a file that changed while the tournament ran.
const CHANGED: &str = "changed";

/// A digest for each file. It is empty in a log from before bots were known by their files.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Build(BTreeMap<String, String>);

impl Build {
    pub fn of(files: &[PathBuf]) -> Self {
        let known = |file: &PathBuf| (file.display().to_string(), digest(file));
        Self(files.iter().map(known).collect())
    }

    pub fn is_unknown(&self) -> bool {
        self.0.is_empty()
    }

    /// A file of this build that `later` has lost or altered. One that only `later` has is no sign
    /// of a new build: a bot may write to a file that its command names.
    pub fn file_replaced_in(&self, later: &Self) -> Option<&str> {
        let is_replaced = |(file, digest): &(&String, &String)| match later.0.get(*file) {
            Some(now) => now != *digest && now != CHANGED,
            None => *digest != SYSTEM,
        };
        self.0.iter().find(is_replaced).map(|(file, _)| &**file)
    }

    /// A file that changed while the tournament ran.
    pub fn changed_file(&self) -> Option<&str> {
        let (file, _) = self.0.iter().find(|(_, digest)| *digest == CHANGED)?;
        Some(file)
    }
}

fn digest(file: &Path) -> String {
    if SYSTEM_FOLDERS.iter().any(|folder| file.starts_with(folder)) {
        return SYSTEM.to_owned();
    }
    let read = || -> io::Result<String> {
        let (mut file, mut digest) = (File::open(file)?, Digest::new());
        io::copy(&mut file, &mut digest)?;
        let is_executable = file.metadata()?.mode() & 0o111 != 0;
        Ok(digest.text() + if is_executable { "x" } else { "" })
    };
    read().unwrap_or_else(|_| "unreadable".to_owned())
}

/// What changes whenever a file does, and is cheap to read.
type Stamp = Option<[i64; 3]>;

fn stamp(file: &Path) -> Stamp {
    let facts = fs::metadata(file).ok()?;
    Some([facts.ino() as i64, facts.ctime(), facts.ctime_nsec()])
}

/// Notices a bot that is rebuilt while the tournament runs.
#[derive(Default)]
pub(crate) struct BuildWatch {
    /// Each file's last stamp, and whether it has been found changed.
    files: Mutex<BTreeMap<String, (Stamp, bool)>>,
}

impl BuildWatch {
    /// Marks the files of `build` that are no longer what they were.
    pub fn review(&self, build: &mut Build) {
        let mut files = self.files.lock().unwrap_or_else(PoisonError::into_inner);
        for (file, known) in &mut build.0 {
            let (last, has_changed) = files.entry(file.clone()).or_default();
            let now = stamp(file.as_ref());
            if !*has_changed && (now.is_none() || now != *last) {
                (*last, *has_changed) = (now, digest(file.as_ref()) != *known);
            }
            if *has_changed {
                CHANGED.clone_into(known);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn new_content_is_a_new_build_and_a_new_date_is_not() {
        let folder = tempfile::tempdir().unwrap();
        let files = [folder.path().join("bot.py")];
        let written = |text| {
            fs::write(&files[0], text).unwrap();
            Build::of(&files)
        };
        let (first, watch) = (written("one"), BuildWatch::default());
        assert_eq!(first.file_replaced_in(&written("one")), None);
        let mut reviewed = first.clone();
        watch.review(&mut reviewed);
        assert_eq!(reviewed, first);

        fs::remove_file(&files[0]).unwrap();
        watch.review(&mut reviewed);
        assert_eq!(reviewed.changed_file(), files[0].to_str());
        assert_eq!(first.file_replaced_in(&written("two")), files[0].to_str());
        // Games of doubtful build are played again, even if the old file is put back.
        assert!(reviewed.file_replaced_in(&written("one")).is_some());
        assert_eq!(Build::default().file_replaced_in(&first), None);
    }
}
