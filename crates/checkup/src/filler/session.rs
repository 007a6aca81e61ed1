//! One run of the player, with checkup as its referee.

use std::io;
use std::time::Duration;

use filler_rules::wire::{greeting, quoted};
use grid_core::Point;
use launch::Moment;

use super::position::{Delivery, Position};
use crate::ending::Ending;
use crate::exam::Exam;
use crate::outcome::seconds;
use crate::process::Process;

/// How long to listen for a second line, which would show that the first was not the move.
const AFTERTHOUGHT: Duration = Duration::from_millis(200);
/// Players keep a coordinate in 32 bits or fewer, and this keeps sums of them from overflowing.
const FAR_AWAY: i32 = 1 << 20;

/// What a player did in place of a legal move.
pub enum Symptom {
    Silent(Duration),
    /// Output with no newline.
    Unfinished(Vec<u8>),
    Gone(Ending),
    Stray(Vec<u8>),
    Malformed(Vec<u8>),
    Illegal(Point),
}

pub struct Session {
    pub process: Process,
    name: String,
    /// Whether to skip waiting for more lines, when the symptom is known already.
    pub is_hasty: bool,
    pub turns: usize,
    pub last_time: Duration,
    pub slowest: Duration,
    /// The first reply that came in several writes: how many, and the turn.
    pub split: Option<(usize, Position)>,
    last_reply: Vec<u8>,
}

impl Session {
    pub fn start(exam: &Exam) -> io::Result<Self> {
        Ok(Self {
            process: exam.launch(&[])?,
            name: exam.program.line.replace('\n', " "),
            is_hasty: false,
            turns: 0,
            last_time: Duration::ZERO,
            slowest: Duration::ZERO,
            split: None,
            last_reply: Vec::new(),
        })
    }

    /// Gives a legal move, or any move if none is legal.
    pub fn ask(&mut self, position: &Position, limit: Duration) -> Result<Point, Symptom> {
        if self.turns > 0 {
            self.expect_silence(Duration::ZERO)?;
        }
        let asked = self.deliver(position, limit);
        let Some(line) = self.process.next_line(asked + limit) else {
            return Err(self.without_a_line(limit));
        };
        self.last_time = asked.elapsed();
        self.slowest = self.slowest.max(self.last_time);
        if line.writes > 1 {
            self.split
                .get_or_insert_with(|| (line.writes, position.clone()));
        }
        self.last_reply = line.text;
        self.judge(position)
    }

    /// Checks that no other line follows the reply.
    pub fn expect_no_more(&mut self) -> Result<(), Symptom> {
        self.expect_silence(AFTERTHOUGHT)
    }

    /// Sends a turn, and gives the moment from which the reply is timed.
    pub fn deliver(&mut self, position: &Position, limit: Duration) -> Moment {
        let start = Moment::now();
        let hello = (self.turns == 0).then(|| greeting(position.seat, self.name.as_bytes()));
        let mut messages = Vec::from_iter(hello.into_iter().chain([position.text()]));
        self.turns += 1;
        messages = match position.delivery {
            Delivery::ByMessage => messages,
            Delivery::Joined => vec![messages.concat()],
            Delivery::Trickle => messages.concat().chunks(3).map(Vec::from).collect(),
        };
        for (index, message) in messages.iter().enumerate() {
            if index > 0 {
                self.process.wait_for_it_to_read(start + limit);
            }
            self.process.send(message);
        }
        if position.delivery == Delivery::Trickle {
            Moment::now()
        } else {
            start
        }
    }

    /// The input that makes this position the first turn.
    pub fn first_input(&self, position: &Position) -> Vec<u8> {
        [
            greeting(position.seat, self.name.as_bytes()),
            position.text(),
        ]
        .concat()
    }

    fn judge(&mut self, position: &Position) -> Result<Point, Symptom> {
        let (line, moves) = (self.last_reply.clone(), position.legal_moves());
        let reply = position.protocol.read_reply(&line);
        let near = |number: i32| number.clamp(-FAR_AWAY, FAR_AWAY);
        let symptom = match reply.filter(|reply| reply.is_numeric() || moves.is_empty()) {
            Some(reply) if moves.is_empty() || moves.contains(&reply.corner()) => {
                return Ok(reply.corner());
            }
            Some(reply) => Symptom::Illegal(Point::new(
                near(reply.corner().row),
                near(reply.corner().col),
            )),
            None if line.iter().any(u8::is_ascii_digit) => Symptom::Malformed(line.clone()),
            None => return Err(Symptom::Stray(line)),
        };
        // Text that is followed by the real move may have been printed before a long think.
        let patience = if let Symptom::Malformed(_) = symptom {
            10 * AFTERTHOUGHT
        } else {
            AFTERTHOUGHT
        };
        self.expect_silence(if self.is_hasty {
            Duration::ZERO
        } else {
            patience
        })?;
        Err(symptom)
    }

    fn expect_silence(&mut self, time: Duration) -> Result<(), Symptom> {
        match self.process.next_line(Moment::now() + time) {
            Some(more) => Err(Symptom::Stray([&self.last_reply[..], &more.text].concat())),
            None => Ok(()),
        }
    }

    fn without_a_line(&mut self, limit: Duration) -> Symptom {
        let heard = self.process.heard().to_vec();
        // The NUL that some C players send after each reply is harmless.
        if self.process.floods() {
            Symptom::Stray(heard)
        } else if heard.iter().any(|&byte| byte != 0) {
            Symptom::Unfinished(heard)
        } else if self.process.has_hung_up() || self.process.has_exited() {
            Symptom::Gone(self.process.end())
        } else {
            Symptom::Silent(limit)
        }
    }
}

impl Symptom {
    /// What was seen, in words.
    pub fn describe(&self, position: &Position) -> String {
        let spelt = |corner| format!("`{}`", position.protocol.spell(corner));
        let what = match self {
            Self::Silent(limit) => format!("no reply came in {}", seconds(*limit)),
            Self::Gone(ending) => format!("with no reply, {ending}"),
            Self::Illegal(corner) => format!("it replied {}", spelt(*corner)),
            Self::Unfinished(text) | Self::Stray(text) | Self::Malformed(text) => {
                return format!("it wrote {}", quoted(text));
            }
        };
        match position.legal_moves()[..] {
            [] => format!("{what}; the piece fits nowhere"),
            [only] => format!("{what}; the only legal move is {}", spelt(only)),
            [first, ..] => format!("{what}; a legal move is {}", spelt(first)),
        }
    }
}
