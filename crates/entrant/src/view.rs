//! A fresh, writable copy of a folder for each game.
//!
//! Copying a large folder every time would be slow, and few systems let a user lay one folder over
//! another. So a copy is used again, once what its last game changed has been put right.

use std::collections::HashMap;
use std::fs::{self, File, Permissions};
use std::io;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, SystemTime};

use tempfile::TempDir;
use walkdir::WalkDir;

use crate::Store;
use crate::files::Stamp;

/// The views of one folder.
#[derive(Debug)]
pub(crate) struct Views {
    original: PathBuf,
    idle: Mutex<Vec<View>>,
}

#[derive(Debug)]
pub(crate) struct View {
    home: TempDir,
    /// Each file as it was copied.
    stamps: HashMap<PathBuf, Stamp>,
}

impl Views {
    pub fn of(original: PathBuf) -> Self {
        Self {
            original,
            idle: Mutex::default(),
        }
    }

    pub fn take(&self, store: &Store) -> io::Result<View> {
        let used = self
            .idle
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .pop();
        // One that cannot be put right, as when it has been deleted, is given up.
        if let Some(mut view) = used
            && view.restore(&self.original).is_ok()
        {
            return Ok(view);
        }
        let mut view = View {
            home: store.scratch()?,
            stamps: HashMap::new(),
        };
        view.copy_what_is_missing(&self.original)?;
        Ok(view)
    }

    pub fn give_back(&self, view: View) {
        self.idle
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .push(view);
    }
}

impl View {
    pub fn folder(&self) -> PathBuf {
        self.home.path().join("bot")
    }

    fn restore(&mut self, original: &Path) -> io::Result<()> {
        let (mut intact, mut entries) = (
            0,
            WalkDir::new(self.folder())
                .follow_root_links(false)
                .into_iter(),
        );
        while let Some(entry) = entries.next().transpose()? {
            let facts = entry.metadata()?;
            if self.stamps.get(entry.path()) == Some(&Stamp::of(&facts)) {
                intact += 1;
            } else if facts.is_dir() {
                entries.skip_current_dir();
                fs::remove_dir_all(entry.path())?;
            } else {
                fs::remove_file(entry.path())?;
            }
        }
        if intact < self.stamps.len() {
            self.copy_what_is_missing(original)
        } else {
            Ok(())
        }
    }

    fn copy_what_is_missing(&mut self, original: &Path) -> io::Result<()> {
        self.stamps.clear();
        for entry in WalkDir::new(original) {
            let entry = entry?;
            let (from, kind) = (entry.path(), entry.file_type());
            let to = PathBuf::from_iter(
                self.folder()
                    .components()
                    .chain(from.components().skip(original.components().count())),
            );
            if to.symlink_metadata().is_ok() {
                // It was found intact.
            } else if kind.is_dir() {
                fs::create_dir(&to)?;
            } else if kind.is_symlink() {
                symlink(fs::read_link(from)?, &to)?;
            } else if kind.is_file() {
                let facts = entry.metadata()?;
                fs::copy(from, &to)?;
                fs::set_permissions(
                    &to,
                    Permissions::from_mode(facts.permissions().mode() & 0o777 | 0o600),
                )?;
                // With an old date, a write shows even within the clock's tick.
                File::open(&to)?.set_modified(
                    facts
                        .modified()?
                        .min(SystemTime::now() - Duration::from_secs(2)),
                )?;
            } else {
                continue;
            }
            self.stamps
                .insert(to.clone(), Stamp::of(&to.symlink_metadata()?));
        }
        Ok(())
    }
}
