//! The program under examination, and how to write its command for a shell.

use std::os::fd::BorrowedFd;
use std::path::{Path, PathBuf};
use std::process::Command;

use entrant::{Desk, Entrant, Entry, Origin, Store};
use launch::{Spec, shell_word};

use crate::options::Args;

pub struct Program {
    pub entrant: Entrant,
    /// The command or the hand-in, as it was given.
    pub name: String,
    /// What starts it, in its folder if it is a hand-in.
    pub line: String,
    pub on_stdio: bool,
    /// That hand-in.
    pub folder: Option<PathBuf>,
}

impl Program {
    /// One word is a hand-in or a whole command line, and several are a program and its arguments.
    pub fn new(args: &Args, stop: BorrowedFd) -> Result<Self, cli::Error> {
        let mut spec = Spec::unlabelled(&args.command[0]);
        if let [_, rest @ ..] = &args.command[..]
            && !rest.is_empty()
        {
            let words = [&spec.line]
                .into_iter()
                .chain(rest)
                .skip_while(|word| word.is_empty());
            spec.line = Vec::from_iter(words.map(|word| shell_word(word))).join(" ");
        }
        let (name, entry) = (
            spec.line.clone(),
            Entry::new(spec).map_err(|_| "the command is empty")?,
        );
        let desk = Desk::new(args.kind, Store::default(), &[&args.save]);
        let (entrant, folder) = match &entry.origin {
            Origin::HandIn(path) => (
                desk.hand_ins(&[(&entry, path)], stop)?.remove(0),
                Some(path.clone()),
            ),
            Origin::Command(_) => (desk.bare(&entry), None),
        };
        if let Some(failure) = &entrant.failure {
            failure
                .stderr
                .lines()
                .for_each(|line| cli::report("checkup", line));
            return Err(format!("{name} {}", failure.end.offence().unwrap_or_default()).into());
        }
        let Spec { line, on_stdio, .. } = entrant.spec();
        Ok(Self {
            entrant,
            name,
            line,
            on_stdio: on_stdio || entry.on_stdio,
            folder,
        })
    }

    pub fn command_with(&self, files: &[&Path], folder: Option<&Path>) -> Command {
        let mut command = launch::command(&self.line, folder);
        if self.needs_a_shell() && !files.is_empty() {
            command = launch::command(format!("{} \"$@\"", self.line.trim_end()), folder);
            command.arg("sh");
        }
        command.args(files);
        command
    }

    /// The command as it is typed into a shell, ready for an argument.
    pub fn spelt(&self) -> String {
        if self.needs_a_shell() {
            return self.line.clone();
        }
        let command = launch::command(&self.line, None);
        let words = [command.get_program()]
            .into_iter()
            .chain(command.get_args());
        Vec::from_iter(words.map(|word| shell_word(&word.to_string_lossy()).into_owned())).join(" ")
    }

    /// The same, as one stage of a pipeline.
    pub fn spelt_for_a_pipe(&self) -> String {
        if self.line.contains([';', '&', '|']) {
            format!("({})", self.spelt())
        } else {
            self.spelt()
        }
    }

    fn needs_a_shell(&self) -> bool {
        launch::command(&self.line, None)
            .get_args()
            .eq(["-c", self.line.as_str()])
    }
}
