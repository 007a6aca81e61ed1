//! Turns the one string that names a bot into a program and its arguments.

use std::borrow::Cow;
use std::env;
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::Read;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use rustix::fs::{Access, access};

const SHELL: &str = "/bin/sh";
const SHELL_SYNTAX: &[u8] = b"*?{}[]<>()~&|\\$;'`\"\n#";
/// First words that only a shell can run.
const SHELL_WORDS: [&str; 12] = [
    "!", ".", ":", "cd", "command", "eval", "exec", "exit", "export", "read", "set", "ulimit",
];

/// The command that `line` stands for, to be run in `folder` or else in the current one.
///
/// The path of an executable file is run as it is, blanks and all. A line with shell syntax goes
/// to `sh -c`. Any other is split at blanks.
pub fn command(line: impl AsRef<OsStr>, folder: Option<&Path>) -> Command {
    let (line, folder) = (line.as_ref(), folder.unwrap_or(Path::new("")));
    // A path is not split even if it cannot be run, so that the error is about the right file.
    let path = folder.join(line);
    if is_executable_file(&path) || is_path(line) && path.is_file() {
        return program(&explicit_path(line), folder);
    }
    let mut words = line
        .as_bytes()
        .split(|byte| b" \t".contains(byte))
        .filter(|w| !w.is_empty());
    let first = words.next().unwrap_or_default();
    if needs_shell(line.as_bytes(), first) {
        let mut shell = Command::new(SHELL);
        shell.arg("-c").arg(line);
        return shell;
    }
    let mut command = program(OsStr::from_bytes(first), folder);
    command.args(words.map(OsStr::from_bytes));
    command
}

/// The command for a `path` that no shell reads and no `PATH` completes.
pub fn executable(path: &OsStr) -> Command {
    Command::new(explicit_path(path))
}

/// `word` in quotes, if a shell would not take it as it is without them.
pub fn shell_word(word: &str) -> Cow<'_, str> {
    let quoter = shlex::Quoter::new().allow_nul(true);
    quoter.quote(word).expect("only a NUL could be refused")
}

fn needs_shell(line: &[u8], first_word: &[u8]) -> bool {
    let before_slash = first_word
        .split(|&byte| byte == b'/')
        .next()
        .unwrap_or_default();
    let sets_variable = before_slash.contains(&b'=');
    sets_variable
        || line.iter().any(|byte| SHELL_SYNTAX.contains(byte))
        || SHELL_WORDS.iter().any(|word| word.as_bytes() == first_word)
}

pub(crate) fn is_executable_file(path: &Path) -> bool {
    path.is_file() && access(path, Access::EXEC_OK).is_ok()
}

/// A name with no slash would be looked for on `PATH`.
fn explicit_path(name: &OsStr) -> OsString {
    if is_path(name) {
        name.to_owned()
    } else {
        Path::new(".").join(name).into()
    }
}

fn is_path(name: &OsStr) -> bool {
    name.as_bytes().contains(&b'/')
}

/// Where `PATH` has the program `name`, unless that is a path already.
pub fn on_path(name: &OsStr) -> Option<PathBuf> {
    let folders = env::var_os("PATH").filter(|_| !is_path(name))?;
    let mut candidates = env::split_paths(&folders).map(|folder| folder.join(name));
    candidates.find(|file| is_executable_file(file))
}

fn program(name: &OsStr, folder: &Path) -> Command {
    let file = is_path(name).then(|| name.into()).or_else(|| on_path(name));
    match file.filter(|file| is_bare_script(&folder.join(file))) {
        Some(script) => {
            let mut shell = Command::new(SHELL);
            shell.arg(script);
            shell
        }
        None => Command::new(name),
    }
}

/// Shells run an executable text file that lacks a `#!` line, though the kernel refuses it.
fn is_bare_script(path: &Path) -> bool {
    let mut start = Vec::new();
    is_executable_file(path)
        && File::open(path)
            .and_then(|file| file.take(128).read_to_end(&mut start))
            .is_ok()
        && !start.starts_with(b"#!")
        && !start.contains(&0)
}
