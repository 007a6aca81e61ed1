//! A seat in a match.

use std::io::{self, BufRead, BufReader, ErrorKind, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::process::{self, Child};
use std::thread;
use std::time::{Duration, Instant};

use bomb_bot::{Bot, Level};
use bomb_rules::wire::{Format, Message, Request, State, StateWriter};
use bomb_rules::{Command, PlayerId, Round};

use crate::Fallible;

/// How long a peer may take to connect, or to answer.
const PATIENCE: Duration = Duration::from_secs(30);

pub enum Player {
    Still,
    Bot(Box<Bot>),
    Peer(Peer),
}

impl Player {
    pub fn new(name: &str, seed: u64) -> Fallible<Self> {
        let bot = match name.split_once(':') {
            None if name == "still" => return Ok(Self::Still),
            Some(("peer", command)) => return Ok(Self::Peer(Peer::start(command)?)),
            Some(("hard", effort)) => Bot::new(Level::Hard, seed).with_effort(effort.parse()?),
            _ => Bot::new(name.parse()?, seed),
        };
        Ok(Self::Bot(Box::new(bot)))
    }

    pub fn answer(&mut self, round: &Round, id: PlayerId) -> io::Result<Command> {
        match self {
            Self::Still => Ok(Command::Wait),
            Self::Bot(bot) => {
                bot.observe(Message::State(Box::new(State::of(round, id))));
                Ok(bot.decide().expect("a state gets an answer"))
            }
            Self::Peer(peer) => peer.answer(round, id),
        }
    }

    pub fn die(&mut self) -> io::Result<()> {
        self.tell(Message::Dead, Format::Text.dead())
    }

    pub fn end_round(&mut self) -> io::Result<()> {
        self.tell(Message::RoundEnd, Format::Text.round_end())
    }

    fn tell(&mut self, message: Message, text: &[u8]) -> io::Result<()> {
        match self {
            Self::Still => {}
            Self::Bot(bot) => bot.observe(message),
            Self::Peer(peer) => peer.send(text)?,
        }
        Ok(())
    }
}

/// Another program, which speaks text over TCP and answers every state.
pub struct Peer {
    stream: BufReader<TcpStream>,
    _process: Process,
}

impl Peer {
    fn start(command: &str) -> Fallible<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        listener.set_nonblocking(true)?;
        let child = process::Command::new("sh")
            .args(["-c", &format!("exec {command}")])
            .env("BOMB_HOST", Ipv4Addr::LOCALHOST.to_string())
            .env("BOMB_PORT", listener.local_addr()?.port().to_string())
            .spawn()?;
        let (mut process, start) = (Process(child), Instant::now());
        let stream = loop {
            match listener.accept() {
                Ok((stream, _)) => break stream,
                Err(_) if start.elapsed() < PATIENCE && process.0.try_wait()?.is_none() => {
                    thread::sleep(Duration::from_millis(1));
                }
                Err(_) => return Err(format!("{command:?} did not connect").into()),
            }
        };
        stream.set_nonblocking(false)?;
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(PATIENCE))?;
        Ok(Self {
            stream: BufReader::new(stream),
            _process: process,
        })
    }

    fn send(&mut self, message: &[u8]) -> io::Result<()> {
        self.stream.get_mut().write_all(message)
    }

    fn answer(&mut self, round: &Round, id: PlayerId) -> io::Result<Command> {
        let mut state = Vec::new();
        StateWriter::of(round).write(id, Format::Text, &mut state);
        self.send(&state)?;
        for line in (&mut self.stream).split(b'\n') {
            if let Request::Command(command) = Request::parse(&line?) {
                return Ok(command);
            }
        }
        Err(ErrorKind::UnexpectedEof.into())
    }
}

/// A child that ends when it is dropped.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        // Both fail only if it has ended already.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
