//! One client's socket, which never makes the server wait.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::os::fd::{AsFd, BorrowedFd};

use rustix::event::PollFlags;

/// The most output that a client may leave unread.
const OUTPUT_LIMIT: usize = 16 << 20;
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
    Deaf,
}

pub(crate) struct Connection {
    stream: TcpStream,
    /// Messages that the socket had no room for, each kept apart to go out in one write.
    waiting: VecDeque<Vec<u8>>,
    waiting_bytes: usize,
    allowance: usize,
}

impl Connection {
    pub(crate) fn new(stream: TcpStream) -> io::Result<Self> {
        stream.set_nonblocking(true)?;
        stream.set_nodelay(true)?;
        Ok(Self {
            stream,
            waiting: VecDeque::new(),
            waiting_bytes: 0,
            allowance: INPUT_ALLOWANCE,
        })
    }

    /// The events worth waiting for.
    pub(crate) fn interest(&self) -> PollFlags {
        let mut events = PollFlags::empty();
        events.set(PollFlags::IN, self.allowance > 0);
        events.set(PollFlags::OUT, !self.waiting.is_empty());
        events
    }

    pub(crate) fn renew_allowance(&mut self) {
        self.allowance = INPUT_ALLOWANCE;
    }

    /// Reads once into `buffer`, and returns what came, which may be nothing.
    pub(crate) fn receive<'a>(&mut self, buffer: &'a mut [u8]) -> Result<&'a [u8], Departure> {
        let count = match self.stream.read(buffer) {
            Ok(0) => return Err(Departure::HungUp),
            outcome => progress(outcome)?,
        };
        self.allowance = self.allowance.saturating_sub(count);
        Ok(&buffer[..count])
    }

    pub(crate) fn send(&mut self, message: &[u8]) -> Result<(), Departure> {
        let mut rest = message;
        if self.waiting.is_empty() {
            rest = &message[progress(self.stream.write(message))?..];
        }
        if !rest.is_empty() {
            self.waiting.push_back(rest.to_vec());
            self.waiting_bytes += rest.len();
        }
        if self.waiting_bytes > OUTPUT_LIMIT {
            return Err(Departure::Deaf);
        }
        Ok(())
    }

    /// Writes some of the messages that are waiting.
    pub(crate) fn catch_up(&mut self) -> Result<(), Departure> {
        for _ in 0..WRITES_AT_ONCE {
            let Some(message) = self.waiting.front_mut() else {
                break;
            };
            let written = progress(self.stream.write(message))?;
            self.waiting_bytes -= written;
            if written < message.len() {
                message.drain(..written);
                break;
            }
            self.waiting.pop_front();
        }
        Ok(())
    }

    pub(crate) fn has_caught_up(&self) -> bool {
        self.waiting.is_empty()
    }
}

impl AsFd for Connection {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.stream.as_fd()
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        // Closing with input unread is a reset. This way the client sees an orderly end first.
        let _ = self.stream.shutdown(Shutdown::Write);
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
    use std::net::TcpListener;

    use super::*;

    fn pair() -> (Connection, TcpStream) {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let client = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
        (
            Connection::new(listener.accept().unwrap().0).unwrap(),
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
        while !connection.has_caught_up() {
            connection.catch_up().unwrap();
            std::thread::yield_now();
        }
        assert_eq!(connection.waiting_bytes, 0);
        drop(connection);
        assert!(reader.join().unwrap().unwrap() == sent);
    }

    #[test]
    fn a_deaf_client_is_dropped_just_past_the_limit() {
        let (mut connection, _client) = pair();
        let message = [0; 1 << 16];
        let departure = (0..1000).find_map(|_| connection.send(&message).err());
        assert_eq!(departure, Some(Departure::Deaf));
        assert!((1..=message.len()).contains(&(connection.waiting_bytes - OUTPUT_LIMIT)));
    }
}
