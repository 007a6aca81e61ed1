//! The program under examination, and how to write its command for a shell.

use std::collections::BTreeSet;
use std::os::fd::BorrowedFd;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

use entrant::{Desk, Entrant, Entry, Origin, Store};
use launch::{STDIO, Spec, on_path, shell_word};

use crate::options::Args;

pub struct Program {
    pub entrant: Entrant,
    /// The command or the hand-in, as it was given.
    pub name: String,
    /// What starts it, in its folder if it is a hand-in.
    pub line: String,
    pub on_stdio: bool,
}

/// Where programs are taken in, on the terms that `args` set.
pub fn desk(args: &Args) -> Result<Desk, cli::Error> {
    let mut desk = Desk::new(args.kind, Store::default(), &[args.save()]);
    desk.build_time = args.build_time.unwrap_or(desk.build_time);
    if args.is_confined() {
        desk.confine(&args.exposed, args.entrants.as_deref())?;
    } else if !args.exposed.is_empty() {
        return Err("--expose goes with --sandbox".into());
    }
    Ok(desk)
}

impl Program {
    /// With no `name`, it goes by its command.
    pub fn of(entrant: Entrant, name: Option<String>) -> Self {
        let Spec { line, on_stdio, .. } = entrant.spec();
        Self {
            entrant,
            name: name.unwrap_or_else(|| line.clone()),
            line,
            on_stdio,
        }
    }

    /// The one on the command line, built if it is a hand-in.
    pub fn named(args: &Args, stop: BorrowedFd) -> Result<Self, cli::Error> {
        let spec = spec_of(&args.command)?;
        if spec.on_stdio && !args.is_for_bomb() {
            return Err(format!("{STDIO} is only for a Bomb bot").into());
        }
        let name = spec.line.clone();
        let entry = Entry::new(spec).map_err(|_| "the command is empty")?;
        let desk = desk(args)?;
        let entrant = match &entry.origin {
            Origin::HandIn(path) => desk.hand_ins(&[(&entry, path)], stop)?.remove(0),
            Origin::Command(_) if args.is_confined() => {
                let confined = desk.commands(&[entry], &BTreeSet::new()).remove(0);
                confined.expect("it is a command").0
            }
            Origin::Command(_) => desk.bare(&entry),
        };
        if let Some(failure) = &entrant.failure {
            let words = failure.stderr.lines();
            words.for_each(|line| cli::report(crate::NAME, line));
            return Err(format!("{name} {}", failure.end.offence().unwrap_or_default()).into());
        }
        Ok(Self::of(entrant, Some(name)))
    }

    pub fn is_hand_in(&self) -> bool {
        self.entrant.bot.frozen.is_some()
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

/// One word is a hand-in or a whole command line, and several are a program and its arguments.
fn spec_of(words: &[String]) -> Result<Spec, String> {
    let mut spec = Spec::unlabelled(&words[0]);
    if let [_, rest @ ..] = words
        && let Some(second) = rest.first()
    {
        if are_rivals(&spec.line, rest) {
            return Err(format!(
                "{} and {second} look like two programs, and checkup takes one. To mark several, put their \
                 folders in one and give that to --entrants. If this is one command, put it in quotes",
                spec.line
            ));
        }
        let words = [&spec.line].into_iter().chain(rest);
        let words = words.skip_while(|word| word.is_empty());
        spec.line = Vec::from_iter(words.map(|word| shell_word(word))).join(" ");
    }
    Ok(spec)
}

/// Whether these are several programs, as from `*/fillit`, and not an interpreter with its script.
fn are_rivals(first: &str, others: &[String]) -> bool {
    let is_hand_in = |word: &str| {
        Entry::new(Spec::unlabelled(word)).is_ok_and(|it| matches!(it.origin, Origin::HandIn(_)))
    };
    let is_program = |word: &str| {
        let facts = Path::new(word).metadata();
        facts.is_ok_and(|it| it.is_file() && it.permissions().mode() & 0o111 != 0)
    };
    let name = Path::new(first).file_name().unwrap_or_default();
    let is_rival = |other: &String| {
        is_program(other) && (Path::new(other).file_name() == Some(name) || on_path(name).is_none())
    };
    is_hand_in(first) || is_program(first) && others.iter().all(is_rival)
}
