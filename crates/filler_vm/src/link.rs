//! The pipes to one player. One deadline covers sending a turn and hearing the reply.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::process::{ChildStdin, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use child_process::{Child, poll_until};
use filler_rules::wire::MAX_REPLY_BYTES;
use rustix::event::{PollFd, PollFlags};

/// How long to wait for a player that is on its way out.
const GRACE: Duration = Duration::from_secs(1);

/// Why there is no line to judge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoReply {
    #[error("did not answer in time")]
    Timeout,
    #[error("hung up")]
    HungUp,
    #[error("sent a line longer than the limit of {MAX_REPLY_BYTES} bytes")]
    TooLong,
}

pub struct Link {
    /// `None` for a person, who reads the transcript.
    program: Option<Program>,
    replies: File,
    /// What the player has sent beyond its last reply.
    unread: Vec<u8>,
}

struct Program {
    child: Child,
    input: ChildStdin,
}

impl Link {
    pub fn to_person() -> io::Result<Self> {
        Ok(Self::new(None, io::stdin().as_fd().try_clone_to_owned()?))
    }

    pub fn to_program(command: &OsStr, greeting: &[u8]) -> io::Result<Self> {
        let mut command = child_process::command(command);
        let mut child = Child::spawn(command.stdin(Stdio::piped()).stdout(Stdio::piped()))?;
        let (input, replies) = child
            .take_stdin()
            .zip(child.take_stdout())
            .expect("both are piped");
        rustix::io::ioctl_fionbio(&input, true)?;
        let mut program = Program { child, input };
        // A player that cannot take even this is dealt with on its first turn.
        let _ = program.send(greeting, &mut Deadline::after(Some(GRACE)));
        Ok(Self::new(Some(program), replies.into()))
    }

    fn new(program: Option<Program>, replies: OwnedFd) -> Self {
        Self {
            program,
            replies: replies.into(),
            unread: Vec::new(),
        }
    }

    pub fn is_person(&self) -> bool {
        self.program.is_none()
    }

    /// Whether the next reply has been sent ahead of its turn.
    pub fn has_replied(&self) -> bool {
        self.unread.contains(&b'\n')
    }

    /// Sends `turn` and returns the line that answers it.
    pub fn ask(&mut self, turn: &[u8], limit: Option<Duration>) -> Result<Vec<u8>, NoReply> {
        let mut deadline = Deadline::after(limit);
        if let Some(program) = &mut self.program {
            program.send(turn, &mut deadline)?;
        }
        self.receive(&mut deadline)
    }

    /// Hangs up, and gives the status of a program that then exits by itself.
    pub fn close(self) -> Option<ExitStatus> {
        let Program { child, input } = self.program?;
        drop((input, self.replies));
        child.finish(Instant::now() + GRACE)
    }

    fn receive(&mut self, deadline: &mut Deadline) -> Result<Vec<u8>, NoReply> {
        let mut chunk = [0; MAX_REPLY_BYTES + 1];
        loop {
            if let Some(end) = memchr::memchr(b'\n', &self.unread) {
                return Ok(self.unread.drain(..=end).collect());
            }
            // Never holding more than one longest line keeps a flood in the player's own pipe.
            let room = &mut chunk[self.unread.len()..];
            if room.is_empty() {
                return Err(NoReply::TooLong);
            }
            let child = self.program.as_ref().map(|program| &program.child);
            deadline.wait(self.replies.as_fd(), PollFlags::IN, child)?;
            match self.replies.read(room) {
                Ok(count @ 1..) => self.unread.extend_from_slice(&room[..count]),
                Err(error) if must_retry(&error) => {}
                _ if self.unread.is_empty() => return Err(NoReply::HungUp),
                _ => return Ok(self.unread.split_off(0)),
            }
        }
    }
}

impl Program {
    fn send(&mut self, mut bytes: &[u8], deadline: &mut Deadline) -> Result<(), NoReply> {
        while !bytes.is_empty() {
            match self.input.write(bytes) {
                Ok(count) => bytes = &bytes[count..],
                Err(error) if must_retry(&error) => {
                    deadline.wait(self.input.as_fd(), PollFlags::OUT, Some(&self.child))?
                }
                // It reads no more, but it may have written its reply already.
                Err(_) => {
                    deadline.expect_hang_up();
                    break;
                }
            }
        }
        Ok(())
    }
}

fn must_retry(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}

/// When to give up on a move, and what to call it.
struct Deadline {
    at: Option<Instant>,
    verdict: NoReply,
}

impl Deadline {
    fn after(limit: Option<Duration>) -> Self {
        let at = limit.and_then(|limit| Instant::now().checked_add(limit));
        Self {
            at,
            verdict: NoReply::Timeout,
        }
    }

    fn expect_hang_up(&mut self) {
        let soon = Instant::now() + GRACE;
        self.at = Some(self.at.map_or(soon, |at| at.min(soon)));
        self.verdict = NoReply::HungUp;
    }

    fn wait(
        &mut self,
        pipe: BorrowedFd,
        event: PollFlags,
        child: Option<&Child>,
    ) -> Result<(), NoReply> {
        let pipe = PollFd::from_borrowed_fd(pipe, event);
        // With no time limit, a dead player's own children could hold its pipes open for ever.
        if let (None, Some(child)) = (self.at, child) {
            let exit = PollFd::from_borrowed_fd(child.exit_notice(), PollFlags::IN);
            let mut both = [pipe.clone(), exit];
            self.poll(&mut both)?;
            if !both[0].revents().is_empty() {
                return Ok(());
            }
            self.expect_hang_up();
        }
        self.poll(&mut [pipe])
    }

    fn poll(&self, fds: &mut [PollFd]) -> Result<(), NoReply> {
        match poll_until(fds, self.at) {
            Ok(true) => Ok(()),
            Ok(false) => Err(self.verdict),
            Err(_) => Err(NoReply::HungUp),
        }
    }
}
