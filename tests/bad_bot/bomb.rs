//! A Bomb client that does as its script says. It connects at its first step that needs to.

use std::cell::LazyCell;
use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::Duration;
use std::{env, thread};

use bomb_rules::wire::{Message, MessageReader};

use crate::Step;
use crate::process::{self, bytes, number};

const DRIP_INTERVAL: Duration = Duration::from_millis(1);

pub fn run<'a>(steps: impl Iterator<Item = Step<'a>>) {
    let socket = LazyCell::new(connect);
    let mut reader = MessageReader::default();
    let mut play = |states, reply: &[u8]| {
        for _ in 0..states {
            if !await_state(&socket, &mut reader) || send(&socket, reply).is_err() {
                return;
            }
        }
    };
    for step in steps {
        match step {
            ("name", name) => send(&socket, format!("JSON\nNAME {name}\n").as_bytes()).unwrap(),
            ("play", "") => play(u64::MAX, b"WAIT\n"),
            ("play", states) => play(number(states), b"WAIT\n"),
            ("answer", text) => play(u64::MAX, &bytes(text)),
            ("read", _) => play(1, b""),
            ("send", text) => drop(send(&socket, &bytes(text))),
            ("drip", text) => while drip(&socket, &bytes(text)).is_ok() {},
            ("flood", text) => {
                let block = bytes(text).repeat(1000);
                while send(&socket, &block).is_ok() {}
            }
            ("half-close", _) => socket.shutdown(Shutdown::Write).unwrap(),
            // The exit that follows is then a reset.
            ("no-linger", _) => {
                rustix::net::sockopt::set_socket_linger(&*socket, Some(Duration::ZERO)).unwrap();
            }
            _ => process::act(step),
        }
    }
}

fn connect() -> TcpStream {
    let [host, port] = ["BOMB_HOST", "BOMB_PORT"].map(|name| env::var(name).unwrap());
    let socket = TcpStream::connect((host, port.parse::<u16>().unwrap())).unwrap();
    socket.set_nodelay(true).unwrap();
    socket
}

/// Whether a state came before the server hung up.
fn await_state(mut socket: &TcpStream, reader: &mut MessageReader) -> bool {
    let mut buffer = [0; 4096];
    loop {
        match reader.next_message().unwrap() {
            Some(Message::State(_)) => return true,
            Some(Message::Dead | Message::RoundEnd) => {}
            None => match socket.read(&mut buffer) {
                Ok(count @ 1..) => reader.push(&buffer[..count]),
                _ => return false,
            },
        }
    }
}

fn send(mut socket: &TcpStream, bytes: &[u8]) -> io::Result<()> {
    socket.write_all(bytes)
}

fn drip(socket: &TcpStream, bytes: &[u8]) -> io::Result<()> {
    bytes.chunks(1).try_for_each(|byte| {
        thread::sleep(DRIP_INTERVAL);
        send(socket, byte)
    })
}
