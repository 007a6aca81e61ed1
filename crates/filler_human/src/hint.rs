//! Asks `filler_player` what it would do.

use std::io::{self, Read, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use child_process::{Child, missing_sibling, sibling};
use filler_rules::Protocol;
use grid_core::Point;

/// The corner that it chooses for the turn in `text`, once it has thought.
pub fn ask(protocol: Protocol, text: Vec<u8>) -> Receiver<io::Result<Point>> {
    let (sender, hint) = mpsc::channel();
    thread::spawn(move || sender.send(consult(protocol, &text)));
    hint
}

fn consult(protocol: Protocol, text: &[u8]) -> io::Result<Point> {
    let mut command = Command::new(sibling("filler_player"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut player = Child::spawn(command.stderr(Stdio::null()))
        .map_err(|error| io::Error::other(missing_sibling("it", error)))?;
    let pipes = player.take_stdin().zip(player.take_stdout());
    let (mut input, mut output) = pipes.expect("both are piped");
    input.write_all(text)?;
    drop(input);
    let mut line = Vec::new();
    output.read_to_end(&mut line)?;
    let reply = protocol.read_reply(&line);
    Ok(reply.ok_or(io::Error::other("it gave no move"))?.corner())
}
