//! What a check finds.

use std::borrow::Cow;
use std::time::Duration;

pub enum Outcome {
    Pass(String),
    /// Allowed by the rules, and still worth knowing.
    Warn(String),
    Skip(String),
    Fail(Failure),
}

impl Outcome {
    pub fn out_of_time() -> Self {
        Self::Skip("no time was left; run it with --only, or raise --budget".into())
    }

    pub fn blocked_by(check: &str) -> Self {
        Self::Skip(format!("mend `{check}` first"))
    }
}

#[derive(Clone)]
pub struct Failure {
    pub cause: Cause,
    /// What the program did, which is fact where the cause is a guess.
    pub seen: String,
    pub input: Vec<u8>,
    pub repeat: Repeat,
}

/// A likely reason for a failure.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cause {
    /// For scripts, so it never changes.
    pub id: &'static str,
    /// Failures that have the same word here are one finding.
    pub finding: &'static str,
    pub words: Cow<'static, str>,
}

impl Cause {
    pub const fn new(id: &'static str, words: &'static str) -> Self {
        Self {
            id,
            finding: id,
            words: Cow::Borrowed(words),
        }
    }

    /// For a cause that is not one finding with all the others of its `id`.
    pub const fn counted_as(mut self, finding: &'static str) -> Self {
        self.finding = finding;
        self
    }

    pub fn because(self, seen: impl Into<String>, input: &[u8], repeat: Repeat) -> Failure {
        Failure {
            cause: self,
            seen: seen.into(),
            input: input.to_vec(),
            repeat,
        }
    }
}

/// How to see a failure again.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Repeat {
    /// With the saved input on stdin.
    Stdin,
    /// The same, with stdin left open for a while as a referee leaves it, and stdout a pipe.
    StdinHeldOpen,
    /// With the saved input's name as its argument, this many times.
    Files(usize),
    /// With this as its argument.
    Argument(&'static str),
    /// Only by running the check again, since it takes a socket or a stopwatch.
    Checkup,
}

/// A time, to about the precision that it can be measured with.
pub fn seconds(time: Duration) -> String {
    let decimals = if time.as_secs() == 0 { 3 } else { 1 };
    format!("{:.decimals$} s", time.as_secs_f64())
}
