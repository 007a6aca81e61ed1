//! What carries a client's bytes: a socket, or the pipes of a launched bot.

use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::os::fd::{AsFd, BorrowedFd};

use rustix::io::ioctl_fionbio;

pub(crate) enum Channel {
    Socket(TcpStream),
    Pipes { from: PipeReader, to: PipeWriter },
}

impl Channel {
    /// Makes reads and writes return at once, and sends each write without delay.
    pub(super) fn stop_blocking(&self) -> io::Result<()> {
        match self {
            Self::Socket(socket) => socket.set_nonblocking(true).and(socket.set_nodelay(true)),
            Self::Pipes { from, to } => Ok(ioctl_fionbio(from, true).and(ioctl_fionbio(to, true))?),
        }
    }

    /// The descriptor that is written to, if it is not the one that is read.
    pub(super) fn separate_output(&self) -> Option<BorrowedFd<'_>> {
        match self {
            Self::Socket(_) => None,
            Self::Pipes { to, .. } => Some(to.as_fd()),
        }
    }

    pub(super) fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Socket(socket) => socket.read(buffer),
            Self::Pipes { from, .. } => from.read(buffer),
        }
    }

    pub(super) fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Socket(socket) => socket.write(bytes),
            Self::Pipes { to, .. } => to.write(bytes),
        }
    }
}

/// The descriptor that is read.
impl AsFd for Channel {
    fn as_fd(&self) -> BorrowedFd<'_> {
        match self {
            Self::Socket(socket) => socket.as_fd(),
            Self::Pipes { from, .. } => from.as_fd(),
        }
    }
}

impl Drop for Channel {
    fn drop(&mut self) {
        if let Self::Socket(socket) = self {
            // Closing with input unread is a reset. This way the client sees an orderly end first.
            let _ = socket.shutdown(Shutdown::Write);
        }
    }
}
