//! The connection to the server, over TCP or over stdin and stdout.

use std::io::{self, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::thread;
use std::time::{Duration, Instant};

use bomb_rules::wire::{Format, MessageReader, Request, WireError};

use crate::{Bot, Options};

/// How long to keep trying to connect, or to send.
const PATIENCE: Duration = Duration::from_secs(5);
const RETRY_PAUSE: Duration = Duration::from_millis(50);
const READ_BYTES: usize = 64 << 10;

/// Why the bot stopped before the server closed.
#[derive(Debug, thiserror::Error)]
pub enum ClientError {
    /// Nothing answered at the address.
    #[error("cannot connect to {host} port {port}: {source}")]
    Connect {
        /// The host that was tried.
        host: String,
        /// The port that was tried.
        port: u16,
        /// The last failure.
        source: io::Error,
    },
    /// The server sent something that is not the Bomb protocol.
    #[error("cannot understand the server: {0}")]
    Wire(#[from] WireError),
    /// The server has stopped taking commands.
    #[error("the server has read nothing for {} s", PATIENCE.as_secs())]
    Deaf,
    /// The connection broke in some other way.
    #[error("the connection failed: {0}")]
    Io(#[from] io::Error),
}

/// How a connection came to its natural end.
#[derive(Debug, PartialEq, Eq)]
pub enum Ending {
    /// The server closed after some play.
    Played,
    /// The server closed without sending a byte.
    TurnedAway,
}

/// Plays round after round, until the server closes the connection or stdin.
pub fn run(options: &Options) -> Result<Ending, ClientError> {
    if options.stdio {
        // A pipe cannot be peeked into, and one read takes all that it holds.
        return play(options, io::stdin().lock(), io::stdout().lock(), || {
            Ok(false)
        });
    }
    let stream = connect(&options.host, options.port).map_err(|source| ClientError::Connect {
        host: options.host.clone(),
        port: options.port,
        source,
    })?;
    play(options, &stream, &stream, || has_more(&stream))
}

fn play(
    options: &Options,
    input: impl Read,
    output: impl Write,
    has_more: impl Fn() -> io::Result<bool>,
) -> Result<Ending, ClientError> {
    let mut session = Session {
        input,
        output,
        has_more,
        reader: MessageReader::default(),
        bot: Bot::new(options.level, options.seed).with_effort(options.effort),
        ending: Ending::TurnedAway,
    };
    match session.play(options) {
        Err(ClientError::Io(error)) if is_hang_up(&error) => Ok(session.ending),
        Err(error) => Err(error),
    }
}

fn connect(host: &str, port: u16) -> io::Result<TcpStream> {
    let addresses = cli::resolve((host, port))?;
    let deadline = Instant::now() + PATIENCE;
    let mut failure = ErrorKind::AddrNotAvailable.into();
    while Instant::now() < deadline {
        for address in &addresses {
            match TcpStream::connect_timeout(address, PATIENCE) {
                // Retrying a closed local port can, rarely, join a socket to itself.
                Ok(stream) if stream.local_addr()? == *address => {}
                Ok(stream) => {
                    stream.set_nodelay(true)?;
                    stream.set_write_timeout(Some(PATIENCE))?;
                    return Ok(stream);
                }
                Err(error) => failure = error,
            }
        }
        thread::sleep(RETRY_PAUSE);
    }
    Err(failure)
}

/// A server that closes with a command unread resets the connection, so that is a plain close too.
fn is_hang_up(error: &io::Error) -> bool {
    use ErrorKind::{BrokenPipe, ConnectionAborted, ConnectionReset, UnexpectedEof};
    matches!(
        error.kind(),
        UnexpectedEof | BrokenPipe | ConnectionReset | ConnectionAborted
    )
}

fn has_more(stream: &TcpStream) -> io::Result<bool> {
    stream.set_nonblocking(true)?;
    let has_more = stream.peek(&mut [0]).is_ok();
    stream.set_nonblocking(false)?;
    Ok(has_more)
}

struct Session<R, W, F> {
    input: R,
    output: W,
    /// Whether `input` can be read without waiting.
    has_more: F,
    reader: MessageReader,
    bot: Bot,
    ending: Ending,
}

impl<R: Read, W: Write, F: Fn() -> io::Result<bool>> Session<R, W, F> {
    fn play(&mut self, options: &Options) -> Result<std::convert::Infallible, ClientError> {
        let json = (options.format == Format::Json).then_some(Request::Json);
        self.send(json, Request::Name(options.name.as_str().into()))?;

        let mut buffer = vec![0; READ_BYTES];
        loop {
            self.catch_up(&mut buffer)?;
            if let Some(command) = self.bot.decide() {
                let remark = self.bot.remark().filter(|_| !options.quiet);
                self.send(
                    remark.map(|text| Request::Say(text.into())),
                    Request::Command(command),
                )?;
            }
        }
    }

    /// Waits for bytes and then takes all that have come, so that only the newest state is answered.
    fn catch_up(&mut self, buffer: &mut [u8]) -> Result<(), ClientError> {
        loop {
            let length = match self.input.read(buffer) {
                Ok(0) => return Err(io::Error::from(ErrorKind::UnexpectedEof).into()),
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                result => result?,
            };
            self.ending = Ending::Played;
            self.reader.push(&buffer[..length]);
            while let Some(message) = self.reader.next_message()? {
                self.bot.observe(message);
            }
            if length < buffer.len() || !(self.has_more)()? {
                return Ok(());
            }
        }
    }

    /// The lines go out in one write, as the original server loses one that is split.
    fn send(&mut self, first: Option<Request>, last: Request) -> Result<(), ClientError> {
        let lines = first.into_iter().chain([last]);
        let text: String = lines.map(|line| format!("{line}\n")).collect();
        self.output
            .write_all(text.as_bytes())
            .and_then(|()| self.output.flush())
            .map_err(|error| match error.kind() {
                ErrorKind::WouldBlock | ErrorKind::TimedOut => ClientError::Deaf,
                _ => error.into(),
            })
    }
}
