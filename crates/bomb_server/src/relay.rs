//! Copying a launched bot's stderr to the log.

use std::io::{self, BufRead, BufReader, Read};
use std::process::ChildStderr;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use crate::log::Log;

/// A longer line is relayed in parts.
const LONGEST_LINE: u64 = 1024;
/// The stream is read for this many lines, then left for a moment, so that a flood costs little.
const LINES_AT_ONCE: u64 = 64;
const REST: Duration = Duration::from_millis(5);
const LAST_LINE_PATIENCE: Duration = Duration::from_millis(100);

/// A thread that copies until the stream ends, whether or not this handle is kept.
pub(crate) struct Relay(Receiver<String>);

impl Relay {
    pub(crate) fn start(stderr: ChildStderr, prefix: String, log: Log) -> io::Result<Self> {
        let (sender, last_line) = mpsc::channel();
        thread::Builder::new().spawn(move || sender.send(copy(stderr, &prefix, &log)))?;
        Ok(Self(last_line))
    }

    /// The last line of a bot that has ended, if it wrote any.
    pub(crate) fn last_line(self) -> Option<String> {
        let line = self.0.recv_timeout(LAST_LINE_PATIENCE).ok();
        line.filter(|line| !line.is_empty())
    }
}

fn copy(stderr: ChildStderr, prefix: &str, log: &Log) -> String {
    let mut stderr = BufReader::new(stderr);
    let mut last = String::new();
    for count in 1.. {
        let mut line = Vec::new();
        let read = (&mut stderr)
            .take(LONGEST_LINE)
            .read_until(b'\n', &mut line);
        if !matches!(read, Ok(1..)) {
            break;
        }
        if !line.trim_ascii().is_empty() {
            last = plain_text::inert(line.trim_ascii_end());
            log.write(format_args!("[{prefix}] {last}"));
        }
        if count % LINES_AT_ONCE == 0 {
            thread::sleep(REST);
        }
    }
    last
}
