//! Collecting what a child prints, in bounded memory and without trusting it to end.

use std::io::{self, PipeReader, Read};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::process::{Command, Stdio};
use std::time::Instant;

use child_process::{Child, poll_until};
use rustix::event::{PollFd, PollFlags};

/// A full pipe fits in this, so one read after the exit gets all that the child left behind.
const KEPT_BYTES: usize = 64 * 1024;
const QUOTED_LINES: usize = 3;

pub(crate) fn spawn(command: &mut Command) -> io::Result<Child> {
    Child::spawn(command.stdout(Stdio::piped()).stderr(Stdio::piped()))
}

/// The last bytes of stdout and stderr once the child has exited, or `None` if one of `stops` is
/// ready first.
///
/// It cannot wait for end of file, since a bot that has left its group may hold stderr open.
pub(crate) fn output_of(
    child: &mut Child,
    stops: &[BorrowedFd],
) -> io::Result<Option<[Vec<u8>; 2]>> {
    let mut tails = [Tail::of(child.take_stdout()), Tail::of(child.take_stderr())];
    loop {
        let pipes = tails.iter().flat_map(|tail| &tail.pipe).map(AsFd::as_fd);
        let watched = pipes
            .chain([child.exit_notice()])
            .chain(stops.iter().copied());
        any_ready(watched, None)?;
        if any_ready(stops.iter().copied(), Some(Instant::now()))? {
            return Ok(None);
        }
        let exited = child.has_exited();
        tails.iter_mut().try_for_each(Tail::read_what_waits)?;
        if exited {
            return Ok(Some(tails.map(|tail| tail.bytes)));
        }
    }
}

pub(crate) fn any_ready<'a>(
    fds: impl IntoIterator<Item = BorrowedFd<'a>>,
    deadline: Option<Instant>,
) -> io::Result<bool> {
    let for_input = |fd| PollFd::from_borrowed_fd(fd, PollFlags::IN);
    poll_until(
        &mut Vec::from_iter(fds.into_iter().map(for_input)),
        deadline,
    )
}

/// The end of a program's stderr, on one line.
pub(crate) fn last_words(stderr: &[u8]) -> Option<String> {
    let text = String::from_utf8_lossy(stderr);
    let telling = plain_text::lines(&text).map(|line| line.text.trim());
    let lines: Vec<_> = telling
        .filter(|line| !line.starts_with("listening on"))
        .collect();
    let last = &lines[lines.len().saturating_sub(QUOTED_LINES)..];
    (!last.is_empty()).then(|| last.join("; "))
}

struct Tail {
    /// `None` after end of file.
    pipe: Option<PipeReader>,
    bytes: Vec<u8>,
}

impl Tail {
    fn of(pipe: Option<impl Into<OwnedFd>>) -> Self {
        Self {
            pipe: pipe.map(|pipe| pipe.into().into()),
            bytes: Vec::new(),
        }
    }

    fn read_what_waits(&mut self) -> io::Result<()> {
        let Some(pipe) = &mut self.pipe else {
            return Ok(());
        };
        if any_ready([pipe.as_fd()], Some(Instant::now()))? {
            let mut chunk = [0; KEPT_BYTES];
            match pipe.read(&mut chunk)? {
                0 => self.pipe = None,
                length => self.bytes.extend_from_slice(&chunk[..length]),
            }
            self.bytes
                .drain(..self.bytes.len().saturating_sub(KEPT_BYTES));
        }
        Ok(())
    }
}
