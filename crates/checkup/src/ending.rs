//! How a process ended.

use std::fmt;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

use filler_rules::wire::quoted;
use signal_hook::low_level::signal_name;

use crate::outcome::{Cause, Outcome, Repeat};

/// What Python, Rust, Go, Java, C++, Node.js and Ruby write when an error goes uncaught.
#[rustfmt::skip]
const TRACES: [&str; 7] = [
    "Traceback (", "panicked at", "panic: ", "Exception in thread", "terminate called", "\n    at ", "Error)\n",
];
/// The line of a trace that says most has one of these.
const ERROR_WORDS: [&str; 3] = ["Error", "Exception", "panic"];
/// A shell passes on a signal as this plus its number.
const SIGNAL_BASE: i32 = 128;

#[derive(Clone, Default)]
pub struct Ending {
    /// `None` if it had to be killed.
    pub status: Option<ExitStatus>,
    /// The end of what it wrote to stderr.
    pub stderr: String,
    /// The most memory that it held, with all that it started.
    pub peak_kib: u64,
    /// Whether that was over the limit.
    pub is_over_memory: bool,
}

impl Ending {
    /// Whether it died of a signal or an uncaught error, and not by its own choice.
    pub fn is_crash(&self) -> bool {
        let has_trace = TRACES.iter().any(|trace| self.stderr.contains(trace));
        self.signal().is_some() || (self.has_failed() && has_trace)
    }

    pub fn has_failed(&self) -> bool {
        self.status.is_some_and(|status| !status.success())
    }

    /// Judges the end of a program whose input was closed, which should have exited quietly.
    pub fn judge(&self, stays: Cause, crashes: Cause, input: &[u8], repeat: Repeat) -> Outcome {
        match self.status {
            None => Outcome::Fail(stays.because(self.to_string(), input, repeat)),
            _ if self.is_crash() => Outcome::Fail(crashes.because(self.to_string(), input, repeat)),
            _ if self.has_failed() => {
                Outcome::Warn(format!("{self}; the end of the input is no error"))
            }
            _ => Outcome::Pass(self.to_string()),
        }
    }

    fn signal(&self) -> Option<&'static str> {
        let status = self.status?;
        signal_name(
            status
                .signal()
                .or(status.code().map(|code| code - SIGNAL_BASE))?,
        )
    }

    fn error_line(&self) -> Option<&str> {
        let is_error = |line: &&str| ERROR_WORDS.iter().any(|word| line.contains(word));
        // The lines of a stack trace are indented, and may name an error's class too.
        self.stderr
            .lines()
            .filter(|line| !line.starts_with([' ', '\t']))
            .rfind(is_error)
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.signal(), self.status.and_then(|status| status.code())) {
            (Some(_), _) if self.is_over_memory => {
                return write!(f, "it passed the limit of --memory");
            }
            (Some(signal), _) => write!(f, "it died of {signal}")?,
            (None, Some(code)) => write!(f, "it exited with status {code}")?,
            (None, None) => write!(f, "it went on running")?,
        }
        let last_line = self.stderr.lines().rfind(|line| !line.trim().is_empty());
        match self
            .error_line()
            .or(last_line)
            .filter(|_| self.has_failed())
        {
            Some(line) => write!(f, ", and wrote {} to stderr", quoted(line.as_bytes())),
            None => Ok(()),
        }
    }
}
