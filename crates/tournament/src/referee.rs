//! Running a referee for one game.

use std::io::{self, PipeReader, Read, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::process::Command;
use std::time::Duration;

use formats::{Orders, Ruling};
use launch::{Launch, Moment, Pipes, any_readable};
use league::Fixture;

use crate::games;

/// The time for a referee to end its bots, once it has had its say or has been told to stop.
const GRACE: Duration = Duration::from_secs(2);

/// What came of running a referee.
pub(crate) enum Attempt<T> {
    /// The tournament is ending.
    Stopped,
    /// With what was made of its record.
    Ruled(Ruling, Option<T>),
    /// The machine has spoilt the game, in this way.
    Failed(String),
}

pub(crate) struct Referee<'a> {
    pub fixture: &'a Fixture,
    pub map: &'a str,
    pub orders: Orders,
    /// It is stopped as soon as one of these is readable.
    pub stops: &'a [BorrowedFd<'a>],
}

impl Referee<'_> {
    /// Plays the game. Any `reader` is given the record as it comes, so that no file is needed.
    pub fn run<T>(&self, reader: Option<impl FnOnce(&mut dyn Read) -> T>) -> Attempt<T> {
        let name = self.fixture.game.referee();
        let mut command = Command::new(launch::sibling(name));
        command
            .arg("--json")
            .args(games::arguments(self.fixture, Some("-")));
        command.args(reader.iter().flat_map(|_| ["--record", "/dev/stdout"]));
        let launch = launch::give_orders(&mut command, &self.orders).map_err(Into::into);
        let mut process = match launch.and_then(|()| Launch::new(command, Pipes::Plain).start()) {
            Ok(process) => process,
            Err(launch::StartError::Program(cause)) => {
                return Attempt::Failed(launch::missing_sibling(name, cause));
            }
            Err(error) => return Attempt::Failed(format!("cannot start {name}: {error}")),
        };
        // A referee that refuses its flags leaves the map unread, and then says why.
        let _ = process
            .input
            .take()
            .map(|mut input| input.write_all(self.map.as_bytes()));
        let mut output = Output {
            pipe: process.output.take(),
            stops: self.stops,
            held: Vec::new(),
        };
        let record = reader.map(|read| read(&mut output));
        let is_stopped = io::copy(&mut output, &mut io::sink()).is_err();
        if is_stopped {
            process.terminate();
        }
        let exit = process.finish(Moment::now() + GRACE);
        match (
            serde_json::from_slice(&output.held),
            exit.last_words()
                .filter(|it| !it.starts_with("listening on")),
        ) {
            _ if is_stopped => Attempt::Stopped,
            (Ok(ruling), _) => Attempt::Ruled(ruling, record),
            (_, Some(words)) => Attempt::Failed(words.to_owned()),
            _ if output.held.starts_with(br#"{"version""#) => {
                Attempt::Failed(format!("{name} is of another release"))
            }
            _ => Attempt::Failed(format!("{name} ended without a word")),
        }
    }
}

/// A referee's stdout, but for its last line, which is left in `held`. Reading fails once it is stopped.
struct Output<'a> {
    /// `None` after end of file.
    pipe: Option<PipeReader>,
    stops: &'a [BorrowedFd<'a>],
    held: Vec<u8>,
}

impl Read for Output<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            if let Some(end) =
                memchr::memrchr(b'\n', &self.held[..self.held.len().saturating_sub(1)])
            {
                let count = (&self.held[..=end]).read(buffer)?;
                self.held.drain(..count);
                return Ok(count);
            }
            let Some(pipe) = &mut self.pipe else {
                return Ok(0);
            };
            any_readable(self.stops.iter().copied().chain([pipe.as_fd()]), None);
            if any_readable(self.stops.iter().copied(), Some(Moment::now())) {
                return Err(io::Error::other("the game was stopped"));
            }
            match pipe.read(buffer)? {
                0 => self.pipe = None,
                count => self.held.extend_from_slice(&buffer[..count]),
            }
        }
    }
}
