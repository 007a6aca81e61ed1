//! The pipes to one player. One deadline covers sending a turn and hearing the reply.

use std::fs::File;
use std::io::{self, ErrorKind, PipeWriter, Read, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::time::Duration;

use filler_rules::wire::MAX_REPLY_BYTES;
use launch::Process;
use rustix::event::PollFlags;

use crate::deadline::{Deadline, GRACE};
use crate::{Miss, Silence};

pub struct Link {
    /// `None` for a person, who reads the transcript.
    program: Option<Program>,
    replies: File,
    /// What the player has sent beyond its last reply.
    unread: Vec<u8>,
    /// The longest line, with its newline.
    capacity: usize,
    /// The number of reads that the last reply took.
    reads: usize,
}

struct Program {
    child: Process,
    input: PipeWriter,
}

impl Link {
    pub fn to_person(max_reply: usize) -> io::Result<Self> {
        let keyboard = io::stdin().as_fd().try_clone_to_owned()?;
        Ok(Self::new(None, keyboard, max_reply))
    }

    pub fn to_program(mut child: Process, greeting: &[u8], max_reply: usize) -> io::Result<Self> {
        let (input, replies) = child
            .input
            .take()
            .zip(child.output.take())
            .expect("both are piped");
        rustix::io::ioctl_fionbio(&input, true)?;
        let mut program = Program { child, input };
        // A player that cannot take even this is dealt with on its first turn.
        let _ = program.send(greeting, &mut Deadline::after(Some(GRACE)));
        Ok(Self::new(Some(program), replies.into(), max_reply))
    }

    fn new(program: Option<Program>, replies: OwnedFd, max_reply: usize) -> Self {
        Self {
            program,
            replies: replies.into(),
            unread: Vec::new(),
            capacity: max_reply + 1,
            reads: 0,
        }
    }

    pub fn is_person(&self) -> bool {
        self.program.is_none()
    }

    pub fn take_stderr(&self) -> Vec<String> {
        self.program
            .as_ref()
            .map(|program| program.child.take_stderr())
            .unwrap_or_default()
    }

    /// Whether the next reply has been sent ahead of its turn.
    pub fn has_replied(&self) -> bool {
        self.unread.contains(&b'\n')
    }

    /// Whether the last reply came in one piece, with nothing behind it.
    pub fn reply_came_alone(&self) -> bool {
        self.reads == 1 && self.unread.is_empty()
    }

    /// Sends `turn`, and gives what came in answer, and what keeps that from being a line.
    pub fn ask(&mut self, turn: &[u8], limit: Option<Duration>) -> (Vec<u8>, Option<Miss>) {
        let mut deadline = Deadline::after(limit);
        match &mut self.program {
            None => launch::reclaim_terminal(),
            Some(program) => match program.send(turn, &mut deadline) {
                Ok(()) => {}
                Err(Miss::Timeout(_)) => {
                    return (Vec::new(), Some(Miss::Timeout(Silence::NotReading)));
                }
                Err(_) => return (Vec::new(), Some(Miss::HungUp)),
            },
        }
        match self.receive(&mut deadline) {
            Ok(line) => (line, None),
            Err(Miss::Timeout(_)) => (Vec::new(), Some(Miss::Timeout(self.silence()))),
            Err(Miss::TooLong) => (self.unread.split_off(0), Some(Miss::TooLong)),
            Err(miss) => (Vec::new(), Some(miss)),
        }
    }

    /// Closes both pipes, and gives the program, which should then exit.
    pub fn hang_up(self) -> Option<Process> {
        let mut program = self.program?;
        program.child.stop_meter();
        Some(program.child)
    }

    fn silence(&self) -> Silence {
        match &self.program {
            _ if !self.unread.is_empty() => Silence::PartOfLine(self.unread.clone()),
            Some(program) => Silence::of_reader(program.input.as_fd()),
            None => Silence::Unexplained,
        }
    }

    fn receive(&mut self, deadline: &mut Deadline) -> Result<Vec<u8>, Miss> {
        let mut chunk = [0; MAX_REPLY_BYTES + 1];
        self.reads = 0;
        loop {
            if let Some(end) = memchr::memchr(b'\n', &self.unread) {
                return Ok(self.unread.drain(..=end).collect());
            }
            // Never holding more than one longest line keeps a flood in the player's own pipe.
            let room = &mut chunk[self.unread.len()..self.capacity];
            if room.is_empty() {
                return Err(Miss::TooLong);
            }
            let child = self.program.as_ref().map(|program| &program.child);
            deadline.wait(self.replies.as_fd(), PollFlags::IN, child)?;
            self.reads += 1;
            match self.replies.read(room) {
                Ok(count @ 1..) => self.unread.extend_from_slice(&room[..count]),
                Err(error) if must_retry(&error) => {}
                _ if self.unread.is_empty() => return Err(Miss::HungUp),
                _ => return Ok(self.unread.split_off(0)),
            }
        }
    }
}

impl Program {
    fn send(&mut self, mut bytes: &[u8], deadline: &mut Deadline) -> Result<(), Miss> {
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
