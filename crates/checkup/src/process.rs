//! Talks to a running program without ever blocking on it, and in bounded memory.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::mem;
use std::net::{TcpListener, TcpStream};
use std::os::fd::OwnedFd;
use std::time::Duration;

use entrant::Lease;
use formats::End;
use launch::{Moment, poll_until};
use rustix::event::{PollFd, PollFlags};
use rustix::io::{ioctl_fionbio, ioctl_fionread};
use rustix::net::{Shutdown, shutdown};

use crate::ending::Ending;
use crate::fairness::fairly;

/// No answer is anywhere near this long, so a program that gets here is left to block.
const MOST_OUTPUT: usize = 64 * 1024;
/// The time to exit in. The referees give 1 s, but they do not call it a fault.
pub const GRACE: Duration = Duration::from_secs(3);
const GLANCE: Duration = Duration::from_millis(1);
const LONGEST_GLANCE: Duration = Duration::from_millis(16);

pub struct Process {
    /// `None` once it has been ended.
    child: Option<launch::Process>,
    ending: Ending,
    /// Its view of its folder, if it is a hand-in.
    _lease: Option<Lease>,
    has_exited: bool,
    input: Option<File>,
    output: Option<File>,
    /// Its stdout, if it speaks over a socket.
    aside: Option<File>,
    /// All that it has been given, of which the first `written` bytes have gone out.
    sent: Vec<u8>,
    written: usize,
    /// Output that has not been taken, and where in it each write ended.
    heard: Vec<u8>,
    write_ends: Vec<usize>,
}

/// A line of output.
pub struct Line {
    /// With its newline.
    pub text: Vec<u8>,
    /// How many writes it came in.
    pub writes: usize,
}

impl Process {
    pub fn new(mut child: launch::Process, lease: Option<Lease>) -> io::Result<Self> {
        Ok(Self {
            input: child.input.take().map(unblocked).transpose()?,
            output: child.output.take().map(unblocked).transpose()?,
            aside: None,
            child: Some(child),
            ending: Ending::default(),
            _lease: lease,
            has_exited: false,
            sent: Vec::new(),
            written: 0,
            heard: Vec::new(),
            write_ends: Vec::new(),
        })
    }

    pub fn take_port(&mut self) -> Option<TcpListener> {
        self.child.as_mut()?.port.take()
    }

    /// From now on `socket` is its input and its output.
    pub fn talk_over(&mut self, socket: TcpStream) -> io::Result<()> {
        socket.set_nodelay(true)?;
        self.input = Some(unblocked(socket.try_clone()?)?);
        self.aside = self.output.replace(unblocked(socket)?);
        self.take_all();
        Ok(())
    }

    /// Writes what fits now. The rest follows during any wait.
    pub fn send(&mut self, bytes: &[u8]) {
        self.sent.extend_from_slice(bytes);
        self.write();
    }

    /// Waits [fairly](Self::wait_fairly) until it has read all that it was sent, where the system can tell.
    pub fn wait_for_it_to_read(&mut self, start: Moment, limit: Duration) -> Duration {
        fairly(start, limit, |deadline| {
            // Nothing tells of a pipe that has been emptied, so it is looked at ever less often.
            let mut rest = GLANCE;
            loop {
                self.pause(rest);
                let unread = self
                    .input
                    .as_ref()
                    .and_then(|input| ioctl_fionread(input).ok());
                let is_over = unread.unwrap_or(0) == 0 || self.has_exited || self.floods();
                if is_over || Moment::now() >= deadline {
                    return is_over;
                }
                rest = (2 * rest).min(LONGEST_GLANCE);
            }
        })
    }

    pub fn close_input(&mut self) {
        if let Some(input) = self.input.take() {
            // This fails for a pipe, which is closed by dropping it.
            let _ = shutdown(&input, Shutdown::Write);
        }
    }

    /// Keeps the streams moving until `is_done` (true) or the `deadline` (false).
    pub fn wait_until(&mut self, deadline: Moment, is_done: impl Fn(&Self) -> bool) -> bool {
        while !is_done(self) {
            let is_last_look = Moment::now() >= deadline;
            self.pump(deadline);
            if is_last_look {
                return is_done(self);
            }
        }
        true
    }

    /// Like [`wait_until`](Self::wait_until), but time that is spent waiting for a core on a busy
    /// machine does not count towards the `limit`. Gives the time that does count.
    pub fn wait_fairly(
        &mut self,
        start: Moment,
        limit: Duration,
        is_done: impl Fn(&Self) -> bool,
    ) -> Duration {
        fairly(start, limit, |deadline| self.wait_until(deadline, &is_done))
    }

    /// Whether a whole line has come, or none ever will.
    pub fn has_had_its_say(&self) -> bool {
        self.heard.contains(&b'\n') || self.has_hung_up() || self.floods()
    }

    pub fn pause(&mut self, time: Duration) {
        self.wait_until(Moment::now() + time, |_| false);
    }

    pub fn next_line(&mut self, deadline: Moment) -> Option<Line> {
        self.wait_until(deadline, Self::has_had_its_say);
        let length = self.heard.iter().position(|&byte| byte == b'\n')? + 1;
        let writes = 1 + self.write_ends.iter().filter(|&&end| end < length).count();
        self.write_ends.retain(|&end| end > length);
        self.write_ends.iter_mut().for_each(|end| *end -= length);
        Some(Line {
            text: self.heard.drain(..length).collect(),
            writes,
        })
    }

    pub fn take_all(&mut self) -> Vec<u8> {
        self.write_ends.clear();
        mem::take(&mut self.heard)
    }

    /// Closes its input, and gives it until `deadline` to exit before it is killed.
    pub fn end_by(&mut self, deadline: Moment) -> Ending {
        self.close_input();
        self.wait_until(deadline, |it| it.has_exited);
        if let Some(exit) = self.child.take().map(|child| child.finish(Moment::now())) {
            self.ending = Ending {
                status: exit.status,
                peak_kib: exit.account.peak_kib,
                is_over_memory: exit.account.end == End::OverMemory,
                stderr: exit.account.stderr,
            };
        }
        self.has_exited = true;
        // What it wrote last is still in the pipes, a packet at a time.
        let last_words = Moment::now() + GRACE;
        while self.read() && Moment::now() < last_words {}
        self.ending.clone()
    }

    pub fn end(&mut self) -> Ending {
        self.close_input();
        self.wait_fairly(Moment::now(), GRACE, Self::has_exited);
        self.end_by(Moment::now())
    }

    /// Asks a referee to end, which it must do itself so that its players end too.
    pub fn terminate(&self) {
        self.child.iter().for_each(launch::Process::terminate);
    }

    pub fn sent(&self) -> &[u8] {
        &self.sent
    }

    pub fn heard(&self) -> &[u8] {
        &self.heard
    }

    /// As much of what it has been [heard](Self::heard) to say as came in one write.
    pub fn first_write(&self) -> &[u8] {
        &self.heard[..self.write_ends.first().copied().unwrap_or(0)]
    }

    pub fn stderr_bytes(&self) -> usize {
        self.child.as_ref().map_or(0, launch::Process::stderr_bytes)
    }

    pub fn has_exited(&self) -> bool {
        self.has_exited
    }

    pub fn has_hung_up(&self) -> bool {
        self.output.is_none()
    }

    pub fn floods(&self) -> bool {
        self.heard.len() >= MOST_OUTPUT
    }

    /// Waits for something to happen, and deals with it.
    fn pump(&mut self, deadline: Moment) {
        let output = self.output.iter().filter(|_| !self.floods());
        let input = self.input.iter().filter(|_| self.written < self.sent.len());
        let running = self.child.iter().filter(|_| !self.has_exited);
        let mut fds: Vec<_> = (output.chain(&self.aside))
            .map(|stream| PollFd::new(stream, PollFlags::IN))
            .chain(input.map(|stream| PollFd::new(stream, PollFlags::OUT)))
            .chain(
                running.map(|child| PollFd::from_borrowed_fd(child.exit_notice(), PollFlags::IN)),
            )
            .collect();
        // If the wait fails, trying each stream anyway does no harm.
        let _ = poll_until(&mut fds, Some(deadline));
        self.has_exited = self.child.as_ref().is_none_or(launch::Process::has_exited);
        self.write();
        self.read();
    }

    fn write(&mut self) {
        let unsent = &self.sent[self.written..];
        let Some(input) = self.input.as_mut().filter(|_| !unsent.is_empty()) else {
            return;
        };
        match input.write(unsent) {
            Ok(count) => self.written += count,
            Err(error) if is_passing(&error) => {}
            Err(_) => self.input = None,
        }
    }

    /// Reads once from each stream, and tells whether any output came.
    fn read(&mut self) -> bool {
        let before = self.heard.len();
        let floods = self.floods();
        if let Some(output) = self.output.as_mut().filter(|_| !floods) {
            match read_some(output, &mut self.heard) {
                Some(0) => {}
                Some(_) => self.write_ends.push(self.heard.len()),
                None => self.output = None,
            }
        }
        self.aside
            .take_if(|aside| read_some(aside, &mut Vec::new()).is_none());
        before != self.heard.len()
    }
}

/// Appends what is ready and counts it, or gives `None` at the stream's end.
fn read_some(stream: &mut File, onto: &mut Vec<u8>) -> Option<usize> {
    // A packet that does not fit would lose its end, and one may be as large as a page.
    let mut buffer = [0; 64 * 1024];
    match stream.read(&mut buffer) {
        Ok(0) => None,
        Ok(count) => {
            onto.extend_from_slice(&buffer[..count]);
            Some(count)
        }
        Err(error) => is_passing(&error).then_some(0),
    }
}

fn is_passing(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}

fn unblocked(stream: impl Into<OwnedFd>) -> io::Result<File> {
    let stream = stream.into();
    ioctl_fionbio(&stream, true)?;
    Ok(stream.into())
}
