//! A Filler player that does as its script says.

use std::io::{self, StdinLock, Write};
use std::thread;
use std::time::Duration;

use filler_rules::wire::Reader;

use crate::Step;
use crate::process::{self, bytes, number};

const DRIP_INTERVAL: Duration = Duration::from_millis(2);

type Turns = Reader<StdinLock<'static>>;

pub fn run<'a>(steps: impl Iterator<Item = Step<'a>>) {
    let mut turns = Reader::new(io::stdin().lock());
    for step in steps {
        match step {
            ("play", "") => play(&mut turns, u64::MAX, send),
            ("play", moves) => play(&mut turns, number(moves), send),
            ("play-dripping", moves) => play(&mut turns, number(moves), drip),
            ("read", _) => drop(turns.next_turn().unwrap()),
            ("send", text) => drop(send(&bytes(text))),
            ("drip", text) => while drip(&bytes(text)).is_ok() {},
            ("flood", text) => {
                let block = bytes(text).repeat(1000);
                while send(&block).is_ok() {}
            }
            _ => process::act(step),
        }
    }
}

/// Makes the first legal move, up to `moves` times or until the referee hangs up.
fn play(turns: &mut Turns, moves: u64, deliver: fn(&[u8]) -> io::Result<()>) {
    for _ in 0..moves {
        let Some(turn) = turns.next_turn().unwrap() else {
            return;
        };
        let legal = turn.board.legal_moves(turn.seat, &turn.piece);
        let reply = turn
            .dialect
            .reply(legal.first().copied().unwrap_or_default());
        if deliver(reply.as_bytes()).is_err() {
            return;
        }
    }
}

fn send(bytes: &[u8]) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(bytes).and_then(|()| stdout.flush())
}

fn drip(bytes: &[u8]) -> io::Result<()> {
    bytes.chunks(1).try_for_each(|byte| {
        thread::sleep(DRIP_INTERVAL);
        send(byte)
    })
}
