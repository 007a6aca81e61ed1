//! Runs the solver, and ours beside it.

use std::collections::HashMap;
use std::env;
use std::io::{self, Write};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use filler_rules::wire::quoted;
use launch::Moment;

use super::puzzles::Puzzle;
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

/// Our solver's run on each puzzle so far, since a class asks for the same ones over and over.
#[derive(Default)]
pub struct Answers(Mutex<HashMap<String, Arc<Run>>>);

impl Answers {
    pub fn to(&self, puzzle: &Puzzle) -> io::Result<Arc<Run>> {
        let known = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let text = puzzle.text();
        if let Some(run) = known().get(&text) {
            return Ok(Arc::clone(run));
        }
        let run = Arc::new(Run::ours("fillit", &["-"], &text)?);
        known().insert(text, Arc::clone(&run));
        Ok(run)
    }
}

impl Run {
    /// The solver, with this one argument.
    pub fn with(exam: &Exam, name: &str, limit: Duration) -> io::Result<Self> {
        Ok(Self::of(
            exam.launch(exam.lease()?, &[Path::new(name)])?,
            limit,
        ))
    }

    /// The solver, with the name of a file that holds `text` so many `times` as its arguments.
    pub fn on(exam: &Exam, text: &str, times: usize, limit: Duration) -> io::Result<Self> {
        let mut lease = exam.lease()?;
        // Many solvers open their file for writing too, which a sandbox allows only in their own folder.
        let own = lease.terms.folder.clone();
        let folder = own.clone().unwrap_or_else(env::temp_dir);
        // Some want the extension that the school's samples have.
        let mut file = tempfile::Builder::new()
            .prefix("puzzle-")
            .suffix(".fillit")
            .tempfile_in(folder)?;
        file.write_all(text.as_bytes())?;
        let inside = own.and_then(|own| file.path().strip_prefix(own).ok());
        if let (None, Some(sandbox)) = (inside, &mut lease.terms.sandbox) {
            sandbox.visible.push(file.path().to_owned());
        }
        let names = vec![inside.unwrap_or(file.path()); times];
        Ok(Self::of(exam.launch(lease, &names)?, limit))
    }

    /// One of our programs, which must succeed.
    pub fn ours(name: &str, arguments: &[&str], input: &str) -> io::Result<Self> {
        let mut process = launch_ours(name, |command| {
            command.args(arguments);
            Ok(())
        })?;
        process.send(input.as_bytes());
        let run = Self::of(process, OUR_TIME);
        match run.ending.status {
            Some(status) if status.success() => Ok(run),
            _ => Err(io::Error::other(format!(
                "gridarena's {name} failed: {}",
                run.ending
            ))),
        }
    }

    fn of(mut process: Process, limit: Duration) -> Self {
        process.close_input();
        let time = process.wait_fairly(Moment::now(), limit, |it| it.has_exited() || it.floods());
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
