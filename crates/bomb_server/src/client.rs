//! A player at the other end of a socket.

use std::mem;
use std::net::TcpStream;
use std::time::Instant;

use bomb_rules::Command;
use bomb_rules::wire::{Format, Request};
use rustix::event::PollFlags;

use crate::answers::Answers;
use crate::net::{Connection, Departure, Inbox};

/// One read is this short so that a round of reads from flooding clients cannot make a tick late.
const READ_BYTES: usize = 2048;
/// `SAY` text is cut to this many characters.
const SAY_CHARS: usize = 80;

/// What a client has asked for so far.
#[derive(Default)]
struct Wishes {
    name: Option<String>,
    format: Format,
    command: Command,
    words: String,
    answers: Answers,
}

pub(crate) struct Client {
    link: Result<Connection, Departure>,
    inbox: Inbox,
    wishes: Wishes,
}

impl Wishes {
    fn obey(&mut self, request: Request, now: Instant) {
        match request {
            Request::Command(command) => {
                self.command = command;
                self.answers.answer(now);
            }
            Request::Name(name) => self.name = Some(name.into_owned()),
            Request::Json => self.format = Format::Json,
            Request::Say(text) => {
                self.words.clear();
                self.words.extend(text.trim().chars().take(SAY_CHARS));
            }
            Request::Nothing => {}
        }
    }
}

impl Client {
    pub(crate) fn new(stream: TcpStream) -> Self {
        Self {
            link: Connection::new(stream).map_err(|_| Departure::HungUp),
            inbox: Inbox::default(),
            wishes: Wishes::default(),
        }
    }

    pub(crate) fn connection(&self) -> Option<&Connection> {
        self.link.as_ref().ok()
    }

    pub(crate) fn departure(&self) -> Option<Departure> {
        self.link.as_ref().err().copied()
    }

    /// The latest name that it gave, as it gave it.
    pub(crate) fn name(&self) -> Option<&str> {
        self.wishes.name.as_deref()
    }

    pub(crate) fn format(&self) -> Format {
        self.wishes.format
    }

    pub(crate) fn answers(&self) -> &Answers {
        &self.wishes.answers
    }

    pub(crate) fn answers_mut(&mut self) -> &mut Answers {
        &mut self.wishes.answers
    }

    pub(crate) fn take_command(&mut self) -> Command {
        mem::take(&mut self.wishes.command)
    }

    pub(crate) fn take_words(&mut self) -> Option<String> {
        let words = &mut self.wishes.words;
        (!words.is_empty()).then(|| plain_text::inert(mem::take(words)))
    }

    /// Writes and reads as far as `events` allow.
    pub(crate) fn attend(&mut self, events: PollFlags, now: Instant) {
        if !events.difference(PollFlags::OUT).is_empty() {
            let (inbox, wishes) = (&mut self.inbox, &mut self.wishes);
            with_connection(&mut self.link, |connection| {
                let mut buffer = [0; READ_BYTES];
                // The second read finds a hang-up that came with a command, in time for the same tick.
                (0..2).try_for_each(|_| {
                    let bytes = connection.receive(&mut buffer)?;
                    inbox.feed(bytes, &mut |request| wishes.obey(request, now))
                })
            });
        }
        if events.contains(PollFlags::OUT) {
            with_connection(&mut self.link, Connection::catch_up);
        }
    }

    /// Lets a line with no newline count.
    pub(crate) fn flush(&mut self, now: Instant) {
        self.inbox
            .flush(&mut |request| self.wishes.obey(request, now));
    }

    /// Lets a command with no newline count, so that it is an answer in lockstep.
    pub(crate) fn flush_command(&mut self, now: Instant) {
        if self.inbox.holds_a_command() {
            self.flush(now);
        }
    }

    pub(crate) fn renew_allowance(&mut self) {
        if let Ok(connection) = &mut self.link {
            connection.renew_allowance();
        }
    }

    pub(crate) fn send(&mut self, message: &[u8]) {
        with_connection(&mut self.link, |connection| connection.send(message));
    }
}

/// Runs `action` on a connection that is still there, and closes it if that fails.
fn with_connection(
    link: &mut Result<Connection, Departure>,
    action: impl FnOnce(&mut Connection) -> Result<(), Departure>,
) {
    if let Ok(connection) = link
        && let Err(departure) = action(connection)
    {
        *link = Err(departure);
    }
}
