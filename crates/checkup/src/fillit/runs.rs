//! Runs the solver, and ours beside it.

use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use filler_rules::wire::quoted;
use launch::Moment;
use tempfile::NamedTempFile;

use crate::ending::Ending;
use crate::exam::{Exam, launch_ours};
use crate::outcome::seconds;
use crate::process::Process;

/// Our programs need milliseconds. This only keeps a broken one from hanging the checkup.
const OUR_TIME: Duration = Duration::from_secs(60);

pub struct Run {
    pub stdout: String,
    pub ending: Ending,
    pub time: Duration,
    pub floods: bool,
}

impl Run {
    /// The solver, with these arguments.
    pub fn with(exam: &Exam, files: &[&Path], limit: Duration) -> io::Result<Self> {
        let start = Moment::now();
        Ok(Self::of(exam.launch(files)?, start, limit))
    }

    /// The solver, on a file that holds `text`.
    pub fn on(exam: &Exam, text: &str, limit: Duration) -> io::Result<Self> {
        Self::with(exam, &[file_of(text)?.path()], limit)
    }

    /// One of our programs, which must succeed.
    pub fn ours(name: &str, arguments: &[&str], input: &str) -> io::Result<Self> {
        let start = Moment::now();
        let mut process = launch_ours(name, arguments)?;
        process.send(input.as_bytes());
        let run = Self::of(process, start, OUR_TIME);
        match run.ending.status {
            Some(status) if status.success() => Ok(run),
            _ => Err(io::Error::other(format!(
                "gridarena's {name} failed: {}",
                run.ending
            ))),
        }
    }

    fn of(mut process: Process, start: Moment, limit: Duration) -> Self {
        process.close_input();
        process.wait_until(start + limit, |it| it.has_exited() || it.floods());
        let time = start.elapsed();
        let ending = process.end_by(Moment::now());
        let stdout = String::from_utf8_lossy(process.heard()).into_owned();
        Self {
            stdout,
            ending,
            time,
            floods: process.floods(),
        }
    }

    pub fn is_out_of_time(&self) -> bool {
        self.ending.status.is_none() && !self.floods
    }

    /// What it did, in words.
    pub fn summary(&self) -> String {
        let stderr = &self.ending.stderr;
        match self.stdout.as_str() {
            _ if self.is_out_of_time() => {
                format!("it was still running after {}", seconds(self.time))
            }
            "" if stderr.is_empty() => format!("it printed nothing, and {}", self.ending),
            "" => format!(
                "it printed nothing on stdout, and {} on stderr",
                quoted(stderr.as_bytes())
            ),
            text => format!("it printed {}", quoted(text.as_bytes())),
        }
    }
}

/// Some solvers want the extension that the school's samples have.
pub fn file_of(text: &str) -> io::Result<NamedTempFile> {
    let mut file = NamedTempFile::with_suffix(".fillit")?;
    file.write_all(text.as_bytes())?;
    Ok(file)
}
