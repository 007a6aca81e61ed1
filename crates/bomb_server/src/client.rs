//! A player at the other end of a socket or a pair of pipes.

use std::mem;
use std::time::Duration;

use bomb_rules::Command;
use bomb_rules::wire::{Format, Request};
use launch::Moment;
use rustix::event::PollFlags;

use crate::answers::Answers;
use crate::net::{Channel, Connection, Departure, Inbox};

/// One read is this short so that a round of reads from flooding clients cannot make a tick late.
const READ_BYTES: usize = 2048;
/// `SAY` text is cut to this many characters.
const SAY_CHARS: usize = 80;
/// A line that is quoted in a message is cut to this many characters.
const QUOTE_CHARS: usize = 60;

/// What a client has asked for so far.
#[derive(Default)]
struct Requests {
    name: Option<String>,
    format: Format,
    command: Command,
    words: String,
    answers: Answers,
    unknown: Option<UnknownLines>,
}

/// Lines that mean nothing.
pub(crate) struct UnknownLines {
    pub(crate) count: u64,
    /// The first, in quotes.
    pub(crate) first: String,
}

pub(crate) struct Client {
    link: Result<Connection, Departure>,
    inbox: Inbox,
    requests: Requests,
}

impl Requests {
    fn add(&mut self, line: &[u8], now: Moment) {
        match Request::parse(line) {
            Request::Command(command) => {
                self.command = command;
                self.answers.answer(now);
                if line.trim_ascii() != command.word().as_bytes() {
                    let first = || UnknownLines {
                        count: 0,
                        first: quoted(line),
                    };
                    self.unknown.get_or_insert_with(first).count += 1;
                }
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
    /// A client that has `startup` more than usual for its first answer.
    pub(crate) fn new(channel: Channel, startup: Duration) -> Self {
        Self {
            link: Connection::new(channel).map_err(|_| Departure::HungUp),
            inbox: Inbox::default(),
            requests: Requests {
                answers: Answers::new(startup),
                ..Requests::default()
            },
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
        self.requests.name.as_deref()
    }

    pub(crate) fn format(&self) -> Format {
        self.requests.format
    }

    pub(crate) fn answers(&self) -> &Answers {
        &self.requests.answers
    }

    pub(crate) fn answers_mut(&mut self) -> &mut Answers {
        &mut self.requests.answers
    }

    /// The bytes of output that wait for it to read.
    pub(crate) fn backlog(&self) -> usize {
        self.connection().map_or(0, Connection::backlog)
    }

    /// What it has sent since its last newline, in quotes.
    pub(crate) fn unfinished_line(&self) -> Option<String> {
        self.inbox.unused().map(quoted)
    }

    pub(crate) fn take_command(&mut self) -> Command {
        mem::take(&mut self.requests.command)
    }

    pub(crate) fn take_words(&mut self) -> Option<String> {
        let words = &mut self.requests.words;
        (!words.is_empty()).then(|| plain_text::inert(mem::take(words)))
    }

    pub(crate) fn take_unknown_lines(&mut self) -> Option<UnknownLines> {
        self.requests.unknown.take()
    }

    /// Writes and reads as far as `events` allow.
    pub(crate) fn handle_events(&mut self, events: PollFlags, now: Moment) {
        if !events.difference(PollFlags::OUT).is_empty() {
            self.receive(now);
        }
        with_connection(&mut self.link, |connection| connection.catch_up(events));
    }

    /// Reads some of what has come.
    pub(crate) fn receive(&mut self, now: Moment) {
        let (inbox, requests) = (&mut self.inbox, &mut self.requests);
        with_connection(&mut self.link, |connection| {
            let mut buffer = [0; READ_BYTES];
            // The second read finds a hang-up that came with a command, in time for the same tick.
            (0..2).try_for_each(|_| {
                let bytes = connection.receive(&mut buffer)?;
                inbox.feed(bytes, &mut |line| requests.add(line, now))
            })
        });
    }

    /// Lets a line with no newline count.
    pub(crate) fn flush(&mut self, now: Moment) {
        self.inbox.flush(&mut |line| self.requests.add(line, now));
    }

    /// Lets a command with no newline count, so that it is an answer in lockstep.
    pub(crate) fn flush_command(&mut self, now: Moment) {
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

    pub(crate) fn disconnect(&mut self, reason: Departure) {
        with_connection(&mut self.link, |_| Err(reason));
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

fn quoted(line: &[u8]) -> String {
    let text = plain_text::inert(line.strip_suffix(b"\r").unwrap_or(line));
    match text.char_indices().nth(QUOTE_CHARS) {
        Some((end, _)) => format!("\"{}…\"", &text[..end]),
        None => format!("\"{text}\""),
    }
}
