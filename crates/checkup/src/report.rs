//! Prints the checks as lines or as JSON, and saves the inputs of those that fail.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::{env, fs};

use cli::{colour_allowed, print, would_overwrite};
use launch::named_files;
use launch::shell_word;
use plain_text::inert;
use serde::Serialize;

use crate::exam::Exam;
use crate::outcome::{Failure, Outcome, Repeat, seconds};

const VERSION: u32 = 1;

pub struct Report<'a> {
    exam: &'a Exam,
    checks: Vec<Check>,
    trouble: Option<io::Error>,
}

#[derive(Serialize)]
struct Document<'a> {
    version: u32,
    kind: &'static str,
    command: &'a str,
    passed: bool,
    seconds: f64,
    checks: &'a [Check],
}

#[derive(Serialize)]
struct Check {
    name: String,
    status: Status,
    message: String,
    #[serde(flatten)]
    evidence: Option<Evidence>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Status {
    Pass,
    Warn,
    Skip,
    Fail,
}

#[derive(Serialize)]
struct Evidence {
    cause: &'static str,
    seen: String,
    input: Option<String>,
    repeat: String,
    recheck: String,
}

impl<'a> Report<'a> {
    pub fn new(exam: &'a Exam) -> Self {
        Self {
            exam,
            checks: Vec::new(),
            trouble: None,
        }
    }

    pub fn add(&mut self, name: &str, outcome: Outcome) {
        let (status, message, evidence) = match outcome {
            Outcome::Pass(message) => (Status::Pass, message, None),
            Outcome::Warn(message) => (Status::Warn, message, None),
            Outcome::Skip(message) => (Status::Skip, message, None),
            Outcome::Fail(failure) => {
                let message = failure.cause.words.to_string();
                (Status::Fail, message, Some(self.evidence(name, failure)))
            }
        };
        let check = Check {
            name: name.into(),
            status,
            message,
            evidence,
        };
        if !self.exam.options.json {
            self.trouble = print(self.lines(&check)).err();
        }
        self.checks.push(check);
    }

    /// Says in one line that the other checks cannot run.
    pub fn stop_at(&mut self, failed: &str) {
        self.add("the-rest", Outcome::blocked_by(failed));
    }

    /// Ends the report, and tells whether no check failed.
    pub fn finish(self) -> io::Result<bool> {
        let count = |status| {
            self.checks
                .iter()
                .filter(|check| check.status == status)
                .count()
        };
        let (passed, took) = (count(Status::Fail) == 0, self.exam.start.elapsed());
        let text = if self.exam.options.json {
            let document = Document {
                version: VERSION,
                kind: self.exam.options.kind.name(),
                command: &self.exam.program.name,
                passed,
                seconds: took.as_millis() as f64 / 1000.0,
                checks: &self.checks,
            };
            serde_json::to_string(&document)? + "\n"
        } else {
            let tallies = [
                (Status::Fail, "failed"),
                (Status::Pass, "passed"),
                (Status::Warn, "passed with a warning"),
                (Status::Skip, "skipped"),
            ];
            let used = tallies.into_iter().filter(|&(status, _)| count(status) > 0);
            let parts =
                Vec::from_iter(used.map(|(status, word)| format!("{} {word}", count(status))));
            format!("\n{}, in {}.\n", parts.join(", "), seconds(took))
        };
        self.trouble.map_or_else(|| print(text), Err)?;
        Ok(passed)
    }

    fn lines(&self, check: &Check) -> String {
        let twin = self
            .checks
            .iter()
            .find(|earlier| earlier.status == Status::Fail && earlier.message == check.message);
        let message = match twin {
            Some(twin) => format!("The same cause as `{}`.", twin.name),
            None => Vec::from_iter(check.message.lines().map(inert)).join("\n      "),
        };
        let mut text = format!("{}  {:<19}  {message}\n", check.status.label(), check.name);
        if let Some(evidence) = &check.evidence {
            let recheck = Some(&evidence.recheck).filter(|&again| *again != evidence.repeat);
            let details = [
                ("seen:", Some(&evidence.seen)),
                ("input:", evidence.input.as_ref()),
                ("repeat:", Some(&evidence.repeat)),
                ("recheck:", recheck),
            ];
            for (label, detail) in details {
                text.extend(detail.map(|detail| format!("      {label:<9}{}\n", inert(detail))));
            }
        }
        text
    }

    fn evidence(&self, name: &str, failure: Failure) -> Evidence {
        let has_input = !matches!(failure.repeat, Repeat::Argument(_) | Repeat::Files(0));
        let input = has_input.then(|| self.save(name, &failure.input)).flatten();
        let program = &self.exam.program;
        let (alone, piped) = (program.spelt(), program.spelt_for_a_pipe());
        let recheck = recheck(name);
        let repeat = match (failure.repeat, input.as_deref().map(shell_word)) {
            // A hand-in was built in a folder that is gone by the time that anyone reads this.
            _ if program.folder.is_some() => recheck.clone(),
            (Repeat::Stdin, Some(file)) => format!("{piped} < {file}"),
            (Repeat::StdinHeldOpen, Some(file)) => {
                format!("(cat {file}; sleep 5; echo 'the input ends' >&2) | {piped} | cat")
            }
            (Repeat::Files(0), _) => alone,
            (Repeat::Files(count), Some(file)) => alone + &format!(" {file}").repeat(count),
            (Repeat::Argument(word), _) => format!("{alone} {word}"),
            _ => recheck.clone(),
        };
        Evidence {
            cause: failure.cause.id,
            seen: failure.seen,
            input,
            repeat,
            recheck,
        }
    }

    /// A failure is still worth reporting if its input cannot be saved.
    fn save(&self, name: &str, input: &[u8]) -> Option<String> {
        let options = &self.exam.options;
        let path = options
            .save
            .join(format!("{}-{name}.txt", options.kind.name()));
        let saved = write_unless_among(&path, input, &named_files(&self.exam.program.line));
        let path = path.display().to_string();
        if let Err(error) = &saved {
            cli::report(
                env!("CARGO_PKG_NAME"),
                format!("cannot save {path}: {error}"),
            );
        }
        saved.ok().map(|()| path)
    }
}

impl Status {
    fn label(self) -> String {
        let (word, colour) = match self {
            Self::Pass => ("ok  ", 32),
            Self::Warn => ("warn", 33),
            Self::Skip => ("skip", 2),
            Self::Fail => ("FAIL", 31),
        };
        if io::stdout().is_terminal() && colour_allowed() {
            format!("\x1b[{colour}m{word}\x1b[0m")
        } else {
            word.into()
        }
    }
}

fn write_unless_among(path: &Path, bytes: &[u8], inputs: &[PathBuf]) -> io::Result<()> {
    if inputs.iter().any(|input| would_overwrite(path, input)) {
        return Err(io::Error::other("the command names that file"));
    }
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::write(path, bytes)
}

/// This very call, for one check and in plain text.
fn recheck(name: &str) -> String {
    let mut given = env::args_os().map(|word| word.to_string_lossy().into_owned());
    let mut words = Vec::new();
    while let Some(word) = given.next() {
        match word.as_str() {
            "--" => {
                words.extend(["--only".into(), name.into(), word]);
                words.extend(given);
                return shell_line(&words);
            }
            "--only" => drop(given.next()),
            _ if word == "--json" || word.starts_with("--only=") => {}
            _ => words.push(word),
        }
    }
    format!("{} --only {name}", shell_line(&words))
}

fn shell_line(words: &[String]) -> String {
    Vec::from_iter(words.iter().map(|word| shell_word(word))).join(" ")
}
