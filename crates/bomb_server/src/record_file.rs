//! Where the record goes, and how it gets there without holding up the game.

use std::fs::{File, OpenOptions};
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::os::fd::AsFd;
use std::os::unix::fs::FileTypeExt;
use std::path::Path;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

/// The most of a record that is kept for a reader who is behind.
const BACKLOG_LIMIT: usize = 64 << 20;
/// A reader who must be waited for is given up once it has taken no line for this long.
const READER_PATIENCE: Duration = Duration::from_secs(5);

/// Why the record is missing or cut short.
#[derive(Debug, thiserror::Error)]
#[error("cannot write the record to {name}: {source}")]
pub struct RecordError {
    name: String,
    source: io::Error,
}

impl RecordError {
    /// Whether the record went into a pipe whose reader has left.
    pub(crate) fn reader_left(&self) -> bool {
        self.source.kind() == ErrorKind::BrokenPipe
    }
}

pub(crate) struct RecordFile {
    /// `None` for stdout.
    path: Option<String>,
    output: Output,
}

enum Output {
    /// Each line is written at once, so that a viewer can follow, and a kill loses nothing.
    Direct {
        file: File,
        /// What the file held is kept until there is a game to replace it.
        holds_old_text: bool,
    },
    /// A pipe or a terminal, whose reader may stop at any time.
    Queued(Queue),
}

impl RecordFile {
    /// Makes sure that `path` can be written, and changes nothing in it yet.
    pub(crate) fn open(path: &Path) -> Result<Self, RecordError> {
        let name = (path != Path::new("-")).then(|| path.display().to_string());
        let output = match name {
            Some(_) => Output::open(path),
            None => Output::stdout(),
        };
        let output = output.map_err(|source| failure(name.as_deref(), source))?;
        Ok(Self { path: name, output })
    }

    pub(crate) fn append(&mut self, line: String) -> Result<(), RecordError> {
        let written = self.output.write(line + "\n");
        written.map_err(|source| failure(self.path.as_deref(), source))
    }

    /// Waits for the reader to take the rest, if it takes a line within each `patience`. By default
    /// the reader of stdout, which may be a pager, has as long as it likes.
    pub(crate) fn close(mut self, patience: Option<Duration>) -> Result<(), RecordError> {
        let Output::Queued(queue) = &mut self.output else {
            return Ok(());
        };
        let usual = self
            .path
            .as_ref()
            .map_or(Duration::MAX, |_| READER_PATIENCE);
        let drained = queue.drain_to(0, patience.unwrap_or(usual));
        drained.map_err(|source| failure(self.path.as_deref(), source))
    }
}

fn failure(path: Option<&str>, source: io::Error) -> RecordError {
    let name = path.unwrap_or("stdout").to_owned();
    RecordError { name, source }
}

impl Output {
    fn open(path: &Path) -> io::Result<Self> {
        let mut options = OpenOptions::new();
        options.write(true).create(true).truncate(false);
        if path.metadata().is_ok_and(|file| file.file_type().is_fifo()) {
            // Even opening a named pipe waits for a reader.
            let path = path.to_owned();
            return Queue::start(move || options.open(path)).map(Self::Queued);
        }
        Self::of(options.open(path)?, true)
    }

    fn stdout() -> io::Result<Self> {
        Self::of(io::stdout().as_fd().try_clone_to_owned()?.into(), false)
    }

    fn of(file: File, replaces: bool) -> io::Result<Self> {
        let kind = file.metadata()?.file_type();
        if kind.is_fifo() || kind.is_socket() || file.is_terminal() {
            return Queue::start(|| Ok(file)).map(Self::Queued);
        }
        let holds_old_text = replaces && kind.is_file();
        Ok(Self::Direct {
            file,
            holds_old_text,
        })
    }

    fn write(&mut self, line: String) -> io::Result<()> {
        match self {
            Self::Direct {
                file,
                holds_old_text,
            } => {
                if std::mem::take(holds_old_text) {
                    file.set_len(0)?;
                }
                file.write_all(line.as_bytes())
            }
            Self::Queued(queue) => {
                queue.push(line);
                queue.drain_to(BACKLOG_LIMIT, READER_PATIENCE)
            }
        }
    }
}

/// Lines on their way to a thread that writes them.
struct Queue {
    lines: Sender<String>,
    /// The length of each line once it is written, or the error that stopped the thread.
    receipts: Receiver<io::Result<usize>>,
    unwritten: usize,
}

impl Queue {
    fn start<W: Write>(open: impl FnOnce() -> io::Result<W> + Send + 'static) -> io::Result<Self> {
        let (lines, queued) = mpsc::channel::<String>();
        let (written, receipts) = mpsc::channel();
        thread::Builder::new().spawn(move || {
            let copied = open().and_then(|mut output| {
                queued.iter().try_for_each(|line| {
                    output.write_all(line.as_bytes())?;
                    let _ = written.send(Ok(line.len()));
                    Ok(())
                })
            });
            let _ = written.send(copied.map(|()| 0));
        })?;
        Ok(Self {
            lines,
            receipts,
            unwritten: 0,
        })
    }

    fn push(&mut self, line: String) {
        self.unwritten += line.len();
        // A thread that has stopped has left its reason among the receipts.
        let _ = self.lines.send(line);
    }

    /// Waits until at most `limit` bytes are unwritten, unless no line is written for `patience`.
    fn drain_to(&mut self, limit: usize, patience: Duration) -> io::Result<()> {
        for receipt in self.receipts.try_iter() {
            self.unwritten -= receipt?;
        }
        while self.unwritten > limit {
            let stalled = |_| io::Error::new(ErrorKind::TimedOut, "nothing reads it");
            self.unwritten -= self.receipts.recv_timeout(patience).map_err(stalled)??;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reader_who_takes_nothing_is_given_up_only_past_the_limit() {
        let (_reader, writer) = io::pipe().unwrap();
        let mut queue = Queue::start(|| Ok(writer)).unwrap();
        queue.push("x".repeat(4 << 20));
        queue.drain_to(4 << 20, Duration::ZERO).unwrap();
        let error = queue.drain_to(1 << 20, Duration::ZERO).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::TimedOut);
    }
}
