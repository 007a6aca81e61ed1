//! One run of the player, with checkup as its referee.

use std::time::Duration;
use std::{io, iter};

use filler_rules::wire::{greeting, quoted};
use grid_core::Point;
use launch::Moment;

use super::allowances::Allowances;
use super::position::{Delivery, Position};
use crate::ending::Ending;
use crate::exam::Exam;
use crate::outcome::seconds;
use crate::process::{Line, Process};

/// How long to listen for a second line, which would show that the first was not the move.
const AFTERTHOUGHT: Duration = Duration::from_millis(200);
/// Players keep a coordinate in 32 bits or fewer, and this keeps sums of them from overflowing.
const FAR_AWAY: i32 = 1 << 20;
/// The most lines that are skipped in a turn, for a player whose stray text is overlooked.
const MOST_STRAY_LINES: usize = 10_000;
/// The time for the rest of a reply that has no newline to end it.
const REST_OF_A_REPLY: Duration = Duration::from_millis(20);

/// What a player did in place of a legal move.
#[derive(Clone)]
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
    allowances: Allowances,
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
    pub fn start(exam: &Exam, allowances: Allowances) -> io::Result<Self> {
        let line = exam.program.line.replace('\n', " ");
        let name = match line.rsplit('/').next() {
            Some(file) if allowances.usual_path => format!("players/{file}"),
            _ => line,
        };
        Ok(Self {
            process: exam.launch(exam.lease()?, &[])?,
            allowances,
            name,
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
        if self.allowances.restarts {
            self.process.close_input();
        }
        let Some(line) = self.next_reply(asked, limit) else {
            return Err(self.without_a_line(limit));
        };
        self.slowest = self.slowest.max(self.last_time);
        if line.writes > 1 {
            self.split
                .get_or_insert_with(|| (line.writes, position.clone()));
        }
        self.last_reply = self.allowances.tidied(line.text);
        self.judge(position)
    }

    /// Checks that no other line follows the reply.
    pub fn expect_no_more(&mut self) -> Result<(), Symptom> {
        self.expect_silence(AFTERTHOUGHT)
    }

    /// Sends a turn, and gives the moment from which the reply is timed.
    pub fn deliver(&mut self, position: &Position, limit: Duration) -> Moment {
        let mut start = Moment::now();
        let seat = if self.allowances.other_seat {
            position.seat.other()
        } else {
            position.seat
        };
        let hello = (self.turns == 0).then(|| greeting(seat, self.name.as_bytes()));
        let mut messages = Vec::from_iter(hello.into_iter().chain([position.text()]));
        self.turns += 1;
        messages = match position.delivery {
            Delivery::ByMessage if !self.allowances.one_write => messages,
            Delivery::ByMessage | Delivery::Joined => vec![messages.concat()],
            Delivery::Trickle => messages.concat().chunks(3).map(Vec::from).collect(),
        };
        for (index, message) in messages.iter().enumerate() {
            if index > 0 {
                let counted = self.process.wait_for_it_to_read(start, limit);
                start = start + start.elapsed().saturating_sub(counted);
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

    /// Waits for the line that is to be taken for its move, and times it.
    fn next_reply(&mut self, asked: Moment, limit: Duration) -> Option<Line> {
        let no_newline = self.allowances.no_newline;
        let has_replied =
            |it: &Process| it.has_had_its_say() || no_newline && !it.heard().is_empty();
        let mut line = None;
        for _ in 0..MOST_STRAY_LINES {
            self.last_time = self.process.wait_fairly(asked, limit, has_replied);
            let rest = if no_newline {
                REST_OF_A_REPLY
            } else {
                Duration::ZERO
            };
            match self.process.next_line(Moment::now() + rest) {
                Some(stray) if self.allowances.skips(&stray.text) => line = Some(stray),
                None if no_newline && !self.process.heard().is_empty() => {
                    let text = [&self.process.take_all()[..], b"\n"].concat();
                    return Some(Line { text, writes: 1 });
                }
                reply => return reply,
            }
        }
        line
    }

    fn judge(&mut self, position: &Position) -> Result<Point, Symptom> {
        let (line, moves) = (self.last_reply.clone(), position.legal_moves());
        let reply = position.protocol.read_reply(&line);
        let near = |number: i32| number.clamp(-FAR_AWAY, FAR_AWAY);
        let meant = |at: Point| {
            self.allowances
                .meant(Point::new(near(at.row), near(at.col)))
        };
        let reply = reply.filter(|reply| reply.is_numeric() || moves.is_empty());
        let symptom = match reply.map(|reply| meant(reply.corner())) {
            Some(corner) if moves.is_empty() || moves.contains(&corner) => return Ok(corner),
            Some(corner) => Symptom::Illegal(corner),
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
        let deadline = Moment::now() + time;
        // What a player writes once its input has ended is no part of a game.
        let lines = iter::from_fn(|| self.process.next_line(deadline));
        let mut lines = lines.take(if self.allowances.restarts {
            0
        } else {
            MOST_STRAY_LINES
        });
        let allowances = self.allowances;
        match lines.find(|line| !allowances.skips(&line.text)) {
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
    pub fn is_a_timeout(&self) -> bool {
        matches!(self, Self::Silent(_) | Self::Unfinished(_))
    }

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
