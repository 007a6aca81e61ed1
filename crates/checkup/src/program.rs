//! The program under examination, and how to write its command for a shell.

use std::io;
use std::path::Path;
use std::process::Command;

use child_process::shell_word;

pub const STDIO_PREFIX: &str = "stdio:";

pub struct Program {
    /// The command as a referee would be given it, less any [`STDIO_PREFIX`].
    pub line: String,
    pub on_stdio: bool,
}

impl Program {
    /// One word is a whole command line, and several are a program and its arguments.
    pub fn new(words: &[String]) -> io::Result<Self> {
        let stripped = words[0].strip_prefix(STDIO_PREFIX);
        let first = stripped.unwrap_or(&words[0]);
        let line = match &words[1..] {
            [] => first.to_owned(),
            rest => {
                let words = [first].into_iter().chain(rest.iter().map(String::as_str));
                Vec::from_iter(words.skip_while(|word| word.is_empty()).map(shell_word)).join(" ")
            }
        };
        if line.trim().is_empty() {
            return Err(io::Error::other("the command is empty"));
        }
        Ok(Self {
            line,
            on_stdio: stripped.is_some(),
        })
    }

    pub fn command(&self) -> Command {
        child_process::command(&self.line)
    }

    pub fn command_with(&self, files: &[&Path]) -> Command {
        let mut command = self.command();
        if self.needs_a_shell() {
            command = child_process::command(format!("{} \"$@\"", self.line.trim_end()));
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
        let command = self.command();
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
        self.command().get_args().eq(["-c", self.line.as_str()])
    }
}
