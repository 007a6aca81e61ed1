//! What a player was doing when its time ran out.

use std::fs;
use std::os::fd::BorrowedFd;
use std::path::{Path, PathBuf};

/// The likeliest reason for a timeout.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Silence {
    /// It had sent this start of a line.
    PartOfLine(Vec<u8>),
    /// It had not taken in all of its turn.
    NotReading,
    /// It had read its turn, and was waiting to read more.
    WaitingForInput,
    /// A signal had stopped it.
    Stopped,
    /// It was at work, or the system does not say.
    Unexplained,
}

impl Silence {
    /// Looks at the program that reads from the pipe `input`. This needs Linux's `/proc`.
    pub(crate) fn of_reader(input: BorrowedFd) -> Self {
        let threads = threads_reading(input);
        let any_in = |states: &str| {
            (threads.iter().filter_map(|path| state(path))).any(|state| states.contains(state))
        };
        if any_in("T") {
            Self::Stopped
        } else if rustix::io::ioctl_fionread(input).is_ok_and(|unread| unread > 1) {
            // A reader of words, such as `scanf`, may leave the last newline.
            Self::NotReading
        } else if !any_in("RD") && threads.iter().any(|path| is_reading_stdin(path)) {
            Self::WaitingForInput
        } else {
            Self::Unexplained
        }
    }
}

/// The folder in `/proc` of each thread whose process has the pipe as its stdin.
fn threads_reading(pipe: BorrowedFd) -> Vec<PathBuf> {
    let name = rustix::fs::fstat(pipe).map(|pipe| format!("pipe:[{}]", pipe.st_ino));
    let name = PathBuf::from(name.unwrap_or_default());
    let entries = |folder: PathBuf| {
        let listing = fs::read_dir(folder).into_iter().flatten().flatten();
        listing.map(|entry| entry.path())
    };
    entries("/proc".into())
        .filter(|process| fs::read_link(process.join("fd/0")).is_ok_and(|stdin| stdin == name))
        .flat_map(|process| entries(process.join("task")))
        .collect()
}

/// The letter that `ps` shows, such as `R` for running.
fn state(thread: &Path) -> Option<char> {
    let stat = fs::read_to_string(thread.join("stat")).ok()?;
    stat.rsplit_once(") ")?.1.chars().next()
}

fn is_reading_stdin(thread: &Path) -> bool {
    let read = |name| fs::read_to_string(thread.join(name)).unwrap_or_default();
    // The call's first argument is its descriptor. Some systems keep that to themselves.
    let call = read("syscall");
    read("wchan").contains("pipe_") && matches!(call.split(' ').nth(1), Some("0x0") | None)
}
