//! One client's connection, which never makes the server wait.

use std::collections::VecDeque;
use std::io::{self, ErrorKind};

use rustix::event::{PollFd, PollFlags};

use super::channel::Channel;

/// The most output that a client may leave unread.
const OUTPUT_LIMIT: usize = 16 << 20;
/// The most that all clients together may leave unread.
pub(crate) const TOTAL_OUTPUT_LIMIT: usize = 64 << 20;
/// The most that is read from a client in one tick. The rest waits, so a flood costs little.
const INPUT_ALLOWANCE: usize = 64 << 10;
/// The most waiting messages written in one go, so that catching up delays no tick.
const WRITES_AT_ONCE: usize = 16;

/// Why a client is gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Departure {
    #[error("hung up")]
    HungUp,
    #[error("was dropped for a line longer than 4 KiB")]
    LongLine,
    #[error("was dropped for leaving 16 MiB unread")]
    NotReading,
    #[error("was dropped as the furthest behind when 64 MiB lay unread in all")]
    FurthestBehind,
}

pub(crate) struct Connection {
    channel: Channel,
    /// Messages that the channel had no room for, each kept apart to go out in one write.
    waiting: VecDeque<Vec<u8>>,
    waiting_bytes: usize,
    allowance: usize,
}

impl Connection {
    pub(crate) fn new(channel: Channel) -> io::Result<Self> {
        channel.stop_blocking()?;
        Ok(Self {
            channel,
            waiting: VecDeque::new(),
            waiting_bytes: 0,
            allowance: INPUT_ALLOWANCE,
        })
    }

    /// The events worth waiting for.
    pub(crate) fn interest(&self) -> PollFd<'_> {
        let is_socket = self.channel.separate_output().is_none();
        let mut events = PollFlags::empty();
        events.set(PollFlags::IN, self.allowance > 0);
        events.set(PollFlags::OUT, is_socket && !self.waiting.is_empty());
        PollFd::new(&self.channel, events)
    }

    /// A pipe that is worth waking for as well, since output waits for room in it.
    pub(crate) fn full_pipe(&self) -> Option<PollFd<'_>> {
        let pipe = self.channel.separate_output()?;
        (!self.waiting.is_empty()).then(|| PollFd::from_borrowed_fd(pipe, PollFlags::OUT))
    }

    pub(crate) fn renew_allowance(&mut self) {
        self.allowance = INPUT_ALLOWANCE;
    }

    /// Reads once into `buffer`, and returns what came, which may be nothing.
    pub(crate) fn receive<'a>(&mut self, buffer: &'a mut [u8]) -> Result<&'a [u8], Departure> {
        let count = match self.channel.read(buffer) {
            Ok(0) => return Err(Departure::HungUp),
            outcome => progress(outcome)?,
        };
        self.allowance = self.allowance.saturating_sub(count);
        Ok(&buffer[..count])
    }

    pub(crate) fn send(&mut self, message: &[u8]) -> Result<(), Departure> {
        let mut rest = message;
        if self.waiting.is_empty() {
            rest = &message[progress(self.channel.write(message))?..];
        }
        if !rest.is_empty() {
            self.waiting.push_back(rest.to_vec());
            self.waiting_bytes += rest.len();
        }
        if self.waiting_bytes > OUTPUT_LIMIT {
            return Err(Departure::NotReading);
        }
        Ok(())
    }

    /// Writes some of the messages that are waiting, if the `events` of its
    /// [`interest`](Self::interest) allow. They say nothing of a pipe, which is simply tried.
    pub(crate) fn catch_up(&mut self, events: PollFlags) -> Result<(), Departure> {
        if !events.contains(PollFlags::OUT) && self.channel.separate_output().is_none() {
            return Ok(());
        }
        for _ in 0..WRITES_AT_ONCE {
            let Some(message) = self.waiting.front_mut() else {
                break;
            };
            let written = progress(self.channel.write(message))?;
            self.waiting_bytes -= written;
            if written < message.len() {
                message.drain(..written);
                break;
            }
            self.waiting.pop_front();
        }
        Ok(())
    }

    /// The bytes that wait for the client to read.
    pub(crate) fn backlog(&self) -> usize {
        self.waiting_bytes
    }
}

/// The bytes that a read or a write moved: none, if it would have had to wait.
fn progress(outcome: io::Result<usize>) -> Result<usize, Departure> {
    outcome.or_else(|error| match error.kind() {
        ErrorKind::WouldBlock | ErrorKind::Interrupted => Ok(0),
        _ => Err(Departure::HungUp),
    })
}

#[cfg(test)]
mod tests {
    use std::io::Read;
    use std::net::{TcpListener, TcpStream};

    use super::*;

    fn pair() -> (Connection, TcpStream) {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let client = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
        (
            Connection::new(Channel::Socket(listener.accept().unwrap().0)).unwrap(),
            client,
        )
    }

    #[test]
    fn a_slow_reader_gets_every_byte_in_order() {
        let (mut connection, mut client) = pair();
        let mut sent = Vec::new();
        for byte in (0..=u8::MAX).cycle() {
            let message = [byte; 10_007];
            connection.send(&message).unwrap();
            sent.extend(message);
            if connection.waiting.len() > 100 {
                break;
            }
        }
        let reader = std::thread::spawn(move || {
            let mut received = Vec::new();
            client.read_to_end(&mut received).map(|_| received)
        });
        while connection.backlog() > 0 {
            connection.catch_up(PollFlags::OUT).unwrap();
            std::thread::yield_now();
        }
        assert!(connection.waiting.is_empty());
        drop(connection);
        assert!(reader.join().unwrap().unwrap() == sent);
    }

    #[test]
    fn a_client_that_never_reads_is_dropped_just_past_the_limit() {
        let (mut connection, _client) = pair();
        let message = [0; 1 << 16];
        let departure = (0..1000).find_map(|_| connection.send(&message).err());
        assert_eq!(departure, Some(Departure::NotReading));
        assert!((1..=message.len()).contains(&(connection.waiting_bytes - OUTPUT_LIMIT)));
    }
}
