//! Asks `filler_player` what it would do.

use std::io::{self, Read, Write};
use std::process::Command;
use std::sync::mpsc::{self, Receiver};
use std::thread;

use filler_rules::Protocol;
use grid_core::Point;
use launch::{Launch, Pipes, missing_sibling, sibling};

/// The corner that it chooses for the turn in `text`, once it has thought.
pub fn ask(protocol: Protocol, text: Vec<u8>) -> Receiver<io::Result<Point>> {
    let (sender, hint) = mpsc::channel();
    thread::spawn(move || sender.send(consult(protocol, &text)));
    hint
}

fn consult(protocol: Protocol, text: &[u8]) -> io::Result<Point> {
    let launch = Launch::new(Command::new(sibling("filler_player")), Pipes::Plain);
    let mut player = launch
        .start()
        .map_err(|error| io::Error::other(missing_sibling("it", error)))?;
    let pipes = player.input.take().zip(player.output.take());
    let (mut input, mut output) = pipes.expect("both are piped");
    input.write_all(text)?;
    drop(input);
    let mut line = Vec::new();
    output.read_to_end(&mut line)?;
    let reply = protocol.read_reply(&line);
    Ok(reply.ok_or(io::Error::other("it gave no move"))?.corner())
}
