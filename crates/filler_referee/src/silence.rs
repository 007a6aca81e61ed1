//! What a player was doing when its time ran out.

use std::os::fd::BorrowedFd;

use launch::Reader;

/// The likeliest reason for a timeout.
#[derive(Clone, Debug, PartialEq, Eq)]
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
        // A reader of words, such as `scanf`, may leave the last newline.
        let has_unread = rustix::io::ioctl_fionread(input).is_ok_and(|unread| unread > 1);
        match launch::reader_of(input) {
            Reader::Stopped => Self::Stopped,
            _ if has_unread => Self::NotReading,
            Reader::Waiting => Self::WaitingForInput,
            Reader::Unknown => Self::Unexplained,
        }
    }
}
