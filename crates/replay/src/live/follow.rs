//! Reading a file that is still being written, as `tail -F` does.

use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::os::unix::fs::{FileExt, MetadataExt};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

const GLANCE: Duration = Duration::from_millis(40);
/// So many of the last bytes read must still be there, or the file has been written anew.
const TAIL_BYTES: usize = 1024;

/// What a [`Follower`] and its owner tell each other while a parser has it.
#[derive(Default)]
pub(super) struct Signals {
    /// From the owner: the end of the file is now the end of the input.
    pub has_enough: AtomicBool,
    /// From the follower: the input ended because the file holds another game.
    pub is_replaced: AtomicBool,
}

/// At the end of its file it waits for more.
pub(super) struct Follower {
    path: PathBuf,
    file: File,
    tail: Vec<u8>,
    signals: Arc<Signals>,
}

impl Follower {
    pub fn new(path: &Path, file: File, signals: Arc<Signals>) -> Self {
        Self {
            path: path.to_owned(),
            file,
            tail: Vec::new(),
            signals,
        }
    }

    /// Another reader that shares this one's place in the file.
    pub fn try_clone(&self) -> io::Result<Self> {
        Ok(Self::new(
            &self.path,
            self.file.try_clone()?,
            Arc::clone(&self.signals),
        ))
    }

    /// Skips whatever is added until the file holds another game.
    pub fn wait_until_replaced(&mut self) {
        self.signals.has_enough.store(false, Ordering::Relaxed);
        // Reading the last bytes again gives this reader a tail to compare.
        let place = self.file.stream_position().unwrap_or(0);
        let _ = (self.file).seek(io::SeekFrom::Start(place.saturating_sub(TAIL_BYTES as u64)));
        while io::copy(self, &mut io::sink()).is_err() {
            thread::sleep(GLANCE);
        }
    }

    fn is_replaced(&mut self) -> io::Result<bool> {
        let own = self.file.metadata()?;
        let is_other = |named: fs::Metadata| (named.dev(), named.ino()) != (own.dev(), own.ino());
        let start = self.file.stream_position()? - self.tail.len() as u64;
        let mut tail = vec![0; self.tail.len()];
        let is_rewritten = self.file.read_exact_at(&mut tail, start).is_err() || tail != self.tail;
        Ok(is_rewritten || fs::metadata(&self.path).is_ok_and(is_other))
    }
}

impl Read for Follower {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while !self.is_replaced()? {
            let count = self.file.read(buffer)?;
            if count > 0 || self.signals.has_enough.load(Ordering::Relaxed) {
                self.tail.extend(&buffer[..count]);
                self.tail
                    .drain(..self.tail.len().saturating_sub(TAIL_BYTES));
                return Ok(count);
            }
            thread::sleep(GLANCE);
        }
        self.signals.is_replaced.store(true, Ordering::Relaxed);
        Ok(0)
    }
}
