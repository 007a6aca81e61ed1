//! Where a referee's lines go: to stdout, and to a record that leaves nothing out.

use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

const FULL_BUFFER: usize = 16 * 1024;
/// With `--json`, the record is written only this often, or when its buffer is full.
const RECORD_LAG: Duration = Duration::from_millis(50);

/// How much goes to stdout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verbosity {
    /// Only the result line.
    Json,
    /// No boards, pieces or moves.
    Quiet,
    /// The whole transcript.
    Full,
}

impl Verbosity {
    /// What the flags `--json` and `-q` come to.
    pub fn of(json: bool, quiet: bool) -> Self {
        match (json, quiet) {
            (true, _) => Self::Json,
            (false, true) => Self::Quiet,
            (false, false) => Self::Full,
        }
    }
}

/// A record that is missing or incomplete.
#[derive(Debug, thiserror::Error)]
#[error("cannot write the record to {}: {source}", path.display())]
pub struct RecordError {
    path: PathBuf,
    source: io::Error,
}

/// Gathers lines until it is [flushed](Self::flush).
#[derive(Debug)]
pub struct Output {
    verbosity: Verbosity,
    is_terminal: bool,
    unwritten: Vec<u8>,
    record: Option<Record>,
}

#[derive(Debug)]
struct Record {
    path: PathBuf,
    unwritten: Vec<u8>,
    /// When it was last flushed.
    written: Option<Instant>,
    /// A full disk must not cost the game its result, so the first error waits here for the end.
    file: Option<io::Result<File>>,
}

impl Output {
    /// It leaves the file `record` alone until [`open_record`](Self::open_record).
    pub fn new(verbosity: Verbosity, record: Option<&Path>) -> Self {
        Self {
            verbosity,
            is_terminal: io::stdout().is_terminal(),
            unwritten: Vec::new(),
            record: record.map(|path| Record {
                path: path.to_owned(),
                unwritten: Vec::new(),
                written: None,
                file: None,
            }),
        }
    }

    /// Creates or empties the record. Call it once a game is sure to be played.
    pub fn open_record(&mut self) -> Result<(), RecordError> {
        if let Some(record) = &mut self.record {
            let path = record.path.clone();
            let file = File::create(&path).map_err(|source| RecordError { path, source })?;
            record.file = Some(Ok(file));
        }
        Ok(())
    }

    /// Whether anyone reads the [details](Self::detail).
    pub fn wants_details(&self) -> bool {
        self.verbosity == Verbosity::Full || self.record.is_some()
    }

    /// Lines that `-q` leaves in.
    pub fn always(&mut self, lines: impl AsRef<[u8]>) {
        self.add(lines.as_ref(), self.verbosity != Verbosity::Json);
    }

    /// Lines that `-q` leaves out.
    pub fn detail(&mut self, lines: impl AsRef<[u8]>) {
        self.add(lines.as_ref(), self.verbosity == Verbosity::Full);
    }

    /// Lines that the original does not print.
    pub fn record_only(&mut self, lines: impl AsRef<[u8]>) {
        self.add(lines.as_ref(), false);
    }

    /// A line of inert text, for stderr at once and for the record.
    pub fn note(&mut self, line: &str) {
        let line = format!("{line}\n");
        // With stderr gone there is nowhere left to complain.
        let _ = io::stderr().write_all(line.as_bytes());
        self.record_only(line);
    }

    /// Whether it is time to flush, even if no wait is to come.
    pub fn is_full(&self) -> bool {
        let recorded = (self.record.as_ref()).map_or(0, |record| record.unwritten.len());
        self.unwritten.len().max(recorded) >= FULL_BUFFER
    }

    /// Writes what has been gathered. Doing so before each wait lets a viewer follow live, and keeps
    /// its delays off the players' clocks. The error is stdout's.
    pub fn flush(&mut self) -> io::Result<()> {
        // A tournament's games are over in a moment, and a write for each turn would be felt.
        let can_wait = self.verbosity == Verbosity::Json && !self.is_full();
        if let Some(record) = &mut self.record
            && !(can_wait && record.written.is_some_and(|at| at.elapsed() < RECORD_LAG))
        {
            record.flush();
        }
        if self.unwritten.is_empty() {
            return Ok(());
        }
        // Replies, names and obstacles are other people's text. Only a pipe gets their exact bytes.
        if self.is_terminal {
            let lines = self.unwritten.split(|&byte| byte == b'\n');
            let lines: Vec<_> = lines.map(plain_text::inert).collect();
            self.unwritten = lines.join("\n").into();
        }
        // What is written always ends in a newline, so it passes straight through stdout's buffer.
        let written = io::stdout().write_all(&self.unwritten);
        self.unwritten.clear();
        written
    }

    /// Completes the record.
    pub fn close_record(&mut self) -> Result<(), RecordError> {
        let Some(mut record) = self.record.take() else {
            return Ok(());
        };
        record.flush();
        let (path, file) = (record.path, record.file.transpose());
        file.map(drop)
            .map_err(|source| RecordError { path, source })
    }

    /// Prints what is left, which for `--json` is the `result_line`. The game is over, so a reader that
    /// has left no longer matters.
    pub fn finish(mut self, result_line: &str) -> io::Result<()> {
        if self.verbosity == Verbosity::Json {
            self.unwritten.extend(result_line.bytes());
        }
        cli::unless_closed(self.flush())
    }

    fn add(&mut self, lines: &[u8], is_printed: bool) {
        if is_printed {
            self.unwritten.extend_from_slice(lines);
        }
        if let Some(record) = &mut self.record {
            record.unwritten.extend_from_slice(lines);
        }
    }
}

impl Record {
    fn flush(&mut self) {
        let Some(state) = &mut self.file else {
            return;
        };
        if let Ok(file) = state
            && let Err(error) = file.write_all(&self.unwritten)
            && error.kind() != ErrorKind::BrokenPipe
        {
            *state = Err(error);
        }
        self.unwritten.clear();
        self.written = Some(Instant::now());
    }
}
