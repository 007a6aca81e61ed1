//! Listens to the referee, so that the screen need never wait for it.

use std::io;
use std::sync::mpsc::{self, Receiver};
use std::thread;

use filler_rules::Map;
use filler_rules::wire::{BoardText, ReadError, Reader, Turn, greeting};

/// A turn, and the text that puts the same question to another player.
pub struct Question {
    pub turn: Turn,
    pub text: Vec<u8>,
}

/// The turns on stdin. The channel closes when the referee hangs up.
pub fn listen() -> Receiver<Result<Question, ReadError>> {
    let (sender, turns) = mpsc::sync_channel(1);
    thread::spawn(move || {
        let mut reader = Reader::new(io::stdin().lock());
        while let Some(turn) = reader.next_turn().transpose() {
            let question = turn.map(|turn| Question::new(turn, reader.last_rows()));
            if sender.send(question).is_err() {
                return;
            }
        }
    });
    turns
}

impl Question {
    fn new(turn: Turn, rows: &[u8]) -> Self {
        let mut text = greeting(turn.seat, b"filler_player");
        if let Ok(map) = Map::read(turn.dialect.into(), rows) {
            text.extend(BoardText::new(&map).turn(&turn.piece));
        }
        Self { turn, text }
    }
}
