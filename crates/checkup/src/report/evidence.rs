//! Saves the input of a failure, and says how to see the failure again.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use cli::would_overwrite;
use launch::{named_files, shell_word};

use super::results::Evidence;
use crate::exam::Exam;
use crate::outcome::{Failure, Repeat};

/// The folder that has an input for each check that failed.
pub struct Inputs<'a> {
    pub exam: &'a Exam<'a>,
    pub folder: PathBuf,
}

impl Inputs<'_> {
    pub fn evidence(&self, check: &str, failure: Failure) -> Evidence {
        let has_input = !matches!(failure.repeat, Repeat::Argument(_) | Repeat::Files(0));
        let input = has_input
            .then(|| self.save(check, &failure.input))
            .flatten();
        let program = &self.exam.program;
        let (alone, piped) = (program.spelt(), program.spelt_for_a_pipe());
        let recheck = if self.exam.is_marked() {
            format!("{} --only {check}", self.exam.options.students_call())
        } else {
            this_call_for(check)
        };
        let repeat = match (failure.repeat, input.as_deref().map(shell_word)) {
            // A hand-in was built in a folder that is gone by the time that anyone reads this.
            _ if program.is_hand_in() => recheck.clone(),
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
            finding: failure.cause.finding,
            seen: failure.seen,
            input,
            repeat,
            recheck,
        }
    }

    /// Removes what an earlier run saved for `check`.
    pub fn remove(&self, check: &str) {
        let path = self.folder.join(self.file_name(check));
        if path.is_file() && !self.is_the_programs(&path) {
            // One that cannot be removed does no harm to this run.
            let _ = fs::remove_file(path);
        }
    }

    /// A failure is still worth reporting if its input cannot be saved.
    fn save(&self, check: &str, input: &[u8]) -> Option<String> {
        let path = self.folder.join(self.file_name(check));
        let saved = if self.is_the_programs(&path) {
            Err(io::Error::other("the command names that file"))
        } else {
            fs::create_dir_all(&self.folder).and_then(|()| fs::write(&path, input))
        };
        match saved {
            // A student's report lies beside it, wherever that folder is sent.
            Ok(()) if self.exam.is_marked() => Some(self.file_name(check)),
            Ok(()) => Some(path.display().to_string()),
            Err(error) => {
                cli::report(
                    crate::NAME,
                    format!("cannot save {}: {error}", path.display()),
                );
                None
            }
        }
    }

    fn file_name(&self, check: &str) -> String {
        format!("{}-{check}.txt", self.exam.options.kind.name())
    }

    fn is_the_programs(&self, path: &Path) -> bool {
        let named = named_files(&self.exam.program.line);
        named.iter().any(|file| would_overwrite(path, file))
    }
}

/// This very call, for one check and in plain text.
fn this_call_for(check: &str) -> String {
    let mut given = env::args_os().map(|word| word.to_string_lossy().into_owned());
    let mut words = Vec::new();
    while let Some(word) = given.next() {
        match word.as_str() {
            "--" => {
                words.extend(["--only".into(), check.into(), word]);
                words.extend(given);
                return shell_line(&words);
            }
            "--only" => drop(given.next()),
            _ if word == "--json" || word.starts_with("--only=") => {}
            _ => words.push(word),
        }
    }
    format!("{} --only {check}", shell_line(&words))
}

fn shell_line(words: &[String]) -> String {
    Vec::from_iter(words.iter().map(|word| shell_word(word))).join(" ")
}
