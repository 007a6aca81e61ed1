//! The thread that keeps the end of a program's stderr, and reads its meter.

use std::io::{self, ErrorKind, PipeReader, Read, Write};
use std::os::fd::AsFd;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use crate::clock::{Moment, any_readable};
use crate::meter::Meter;
use crate::stderr_log::StderrLog;

const KEPT_BYTES: usize = 4096;
/// What a pipe holds.
const PIPE_BYTES: usize = 64 * 1024;
/// Stderr that is echoed is read in parts of this size with a rest between, so a flood costs little.
const ECHOED_BYTES: usize = 4096;
const ECHO_REST: Duration = Duration::from_millis(5);
const STACK: usize = 256 * 1024;

pub(crate) type Echo = Box<dyn Write + Send>;

pub(crate) struct Watch(Arc<Shared>);

struct Shared {
    stderr: PipeReader,
    seen: Mutex<Seen>,
}

#[derive(Default)]
pub(crate) struct Seen {
    /// The end of its stderr.
    pub tail: Vec<u8>,
    /// The length of all of it.
    pub stderr_bytes: usize,
    pub echo: Option<Echo>,
    pub log: Option<StderrLog>,
    /// It is taken away when the bot's game is over.
    pub meter: Option<Meter>,
}

impl Watch {
    /// The thread ends by itself, once stderr is closed and the meter has been taken.
    pub fn start(
        stderr: PipeReader,
        echo: Option<Echo>,
        log: Option<StderrLog>,
        meter: Option<Meter>,
    ) -> io::Result<Self> {
        rustix::io::ioctl_fionbio(&stderr, true)?;
        let seen = Mutex::new(Seen {
            echo,
            log,
            meter,
            ..Seen::default()
        });
        let shared = Arc::new(Shared { stderr, seen });
        let watch = Self(Arc::clone(&shared));
        thread::Builder::new()
            .stack_size(STACK)
            .spawn(move || watch.run())?;
        Ok(Self(shared))
    }

    pub fn seen(&self) -> MutexGuard<'_, Seen> {
        self.0.seen.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The logged lines since the last call, with any that still wait in the pipe.
    pub fn take_lines(&self) -> Vec<String> {
        let is_logged = self.seen().log.is_some();
        if is_logged && rustix::io::ioctl_fionread(&self.0.stderr).is_ok_and(|bytes| bytes > 0) {
            self.read_up_to(PIPE_BYTES);
        }
        self.seen()
            .log
            .as_mut()
            .map(StderrLog::take)
            .unwrap_or_default()
    }

    /// Takes what a program that has ended left in the pipe. End of file may never come, since a
    /// process that has escaped can hold the pipe open.
    pub fn drain(&self) {
        self.read_up_to(PIPE_BYTES);
        drop(self.seen().echo.take());
    }

    fn run(&self) {
        let next_reading = || {
            self.seen()
                .meter
                .as_ref()
                .map(|it| Moment::now() + it.interval())
        };
        let is_echoed = self.seen().echo.is_some();
        let (mut due, mut is_open) = (next_reading(), true);
        while is_open || due.is_some() {
            if any_readable(is_open.then(|| self.0.stderr.as_fd()), due) {
                let count = self.read_up_to(if is_echoed { ECHOED_BYTES } else { PIPE_BYTES });
                is_open = count.is_some();
                if is_echoed && count == Some(ECHOED_BYTES) {
                    thread::sleep(ECHO_REST);
                }
            }
            if due.is_some_and(|due| Moment::now() >= due) {
                self.seen().meter.iter_mut().for_each(Meter::read);
                due = next_reading();
            }
        }
    }

    /// Counts the bytes that were waiting, or gives `None` at the end of the stream.
    fn read_up_to(&self, most: usize) -> Option<usize> {
        let (mut seen, mut chunk) = (self.seen(), Vec::new());
        match (&self.0.stderr).take(most as u64).read_to_end(&mut chunk) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => {}
            _ if chunk.is_empty() => return None,
            _ => {}
        }
        seen.echo
            .iter_mut()
            .for_each(|echo| _ = echo.write_all(&chunk));
        seen.log.iter_mut().for_each(|log| log.add(&chunk));
        seen.stderr_bytes += chunk.len();
        seen.tail.extend_from_slice(&chunk);
        let excess = seen.tail.len().saturating_sub(KEPT_BYTES);
        seen.tail.drain(..excess);
        Some(chunk.len())
    }
}
