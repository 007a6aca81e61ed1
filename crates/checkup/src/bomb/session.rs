//! One run of the bot, with checkup as its server.

use std::fmt;
use std::time::Duration;

use bomb_rules::wire::{Format, Request, StateWriter};
use bomb_rules::{Command, PlayerId, Round};
use filler_rules::wire::quoted;
use launch::{Moment, Starvation};

use crate::ending::Ending;
use crate::outcome::seconds;
use crate::process::Process;

pub const BOT: PlayerId = 0;
/// The time for a line that is already on its way.
pub const MOMENT: Duration = Duration::from_millis(30);
/// No bot has this many lines to say to one state.
const MOST_LINES: usize = 2000;

/// What a bot did in place of one answer.
pub enum Symptom {
    /// For this long, with this much of a line.
    Silent(Duration, Vec<u8>),
    Twice,
    Flood,
    Gone(Ending),
}

/// What is judged over all of a bot's runs.
#[derive(Default)]
pub struct Notes {
    pub name: Option<String>,
    /// The time of each answer but a run's first.
    pub times: Vec<Duration>,
    /// The state that took longest.
    pub slowest_state: Vec<u8>,
    pub starvation: Starvation,
    pub unknown: Option<Unknown>,
    pub omits_newlines: bool,
    /// Whether it sends a command for `DEAD` or `ENDOFROUND`.
    pub answers_notices: bool,
    /// How many states it was asked about, and to how many it gave a command that the server knows.
    pub states: usize,
    pub commands: usize,
    pub allowances: Allowances,
}

/// Slips that are overlooked once they have been reported, so that the other checks can still run.
#[derive(Clone, Copy, Default)]
pub struct Allowances {
    /// It gets JSON without asking.
    pub json: bool,
    /// Commands beyond the first are dropped.
    pub repeats: bool,
    /// No answer is taken for `WAIT`.
    pub skips: bool,
    /// It is not sent `ENDOFROUND`, or not `DEAD`.
    pub no_round_end: bool,
    pub no_dead: bool,
}

impl Notes {
    pub fn late_answers(&self, tick: Duration) -> usize {
        self.times.iter().filter(|&&time| time > tick).count()
    }

    pub fn is_mostly_dumb(&self) -> bool {
        4 * self.commands < self.states
    }
}

/// The first line that the server would not know.
pub struct Unknown {
    pub line: Vec<u8>,
    pub state: Vec<u8>,
    /// Whether it was all that the bot had to say to that state.
    pub is_the_answer: bool,
}

pub struct Session {
    pub process: Process,
    pub notes: Notes,
    pub format: Format,
    pub tick: Duration,
    /// How long to wait for the next answer.
    pub patience: Duration,
    pub answers: usize,
    /// The last that it was asked about.
    pub state: Vec<u8>,
    /// The lines that it has sent since its last answer.
    lines: usize,
}

enum Heard {
    Command(Command),
    Unknown,
    Other,
}

impl Session {
    pub fn new(process: Process, tick: Duration, patience: Duration) -> Self {
        Self {
            process,
            notes: Notes::default(),
            format: Format::Text,
            tick,
            patience,
            answers: 0,
            state: Vec::new(),
            lines: 0,
        }
    }

    /// Waits for its name, and then a tick more as the server does, in which `JSON` may come.
    pub fn lobby(&mut self, deadline: Moment) {
        while self.notes.name.is_none() && self.hear(deadline).is_some() && Moment::now() < deadline
        {
        }
        self.commands_within(self.tick);
    }

    pub fn state_of(&self, round: &Round) -> Vec<u8> {
        let mut state = Vec::new();
        StateWriter::of(round).write(BOT, self.format, &mut state);
        state
    }

    /// Sends a state, and times the answer.
    pub fn ask(&mut self, round: &Round) -> Result<Command, Symptom> {
        if self.answers > 0 {
            self.expect_silence(Duration::ZERO)?;
        }
        self.state = self.state_of(round);
        self.notes.starvation.asked();
        self.notes.states += 1;
        let asked = Moment::now();
        self.process.send(&self.state);
        // A line with no newline is taken only after a wait, which is not the bot's time.
        let has_spoken = |it: &Process| !it.heard().is_empty() || it.has_hung_up();
        if self.notes.allowances.skips && !self.process.wait_until(asked + self.tick, has_spoken) {
            self.answers += 1;
            return Ok(Command::Wait);
        }
        self.process.wait_until(asked + self.patience, has_spoken);
        let first_byte = asked.elapsed();
        let command = self.answer_by(asked + self.patience)?;
        let time = if self.notes.omits_newlines {
            first_byte
        } else {
            asked.elapsed()
        };
        if self.answers > 1 && self.notes.unknown.is_none() {
            self.note_time(time);
        }
        Ok(command)
    }

    pub fn answer(&mut self) -> Result<Command, Symptom> {
        match self.answer_by(Moment::now() + self.patience) {
            Err(Symptom::Silent(..)) if self.notes.allowances.skips => Ok(Command::Wait),
            answer => answer,
        }
    }

    /// `ENDOFROUND`, or nothing for a bot that is known not to survive it.
    pub fn round_end(&self) -> &'static [u8] {
        if self.notes.allowances.no_round_end {
            b""
        } else {
            self.format.round_end()
        }
    }

    /// The same for `DEAD`.
    pub fn dead(&self) -> &'static [u8] {
        if self.notes.allowances.no_dead {
            b""
        } else {
            self.format.dead()
        }
    }

    /// Sends `DEAD` or `ENDOFROUND`, in a write of its own.
    pub fn tell(&mut self, notice: &[u8]) -> Result<(), Symptom> {
        self.process.send(notice);
        self.notes.answers_notices |= self.commands_within(self.time_to_answer()) > 0;
        if self.process.has_hung_up() {
            Err(self.nothing_came())
        } else {
            Ok(())
        }
    }

    pub fn expect_silence(&mut self, time: Duration) -> Result<(), Symptom> {
        if self.commands_within(time) == 0 || self.notes.allowances.repeats {
            Ok(())
        } else {
            Err(Symptom::Twice)
        }
    }

    /// Long enough for any answer that this bot is still working on.
    pub fn time_to_answer(&self) -> Duration {
        4 * MOMENT + 2 * self.notes.times.iter().max().copied().unwrap_or_default()
    }

    pub fn commands_within(&mut self, time: Duration) -> usize {
        let (deadline, mut count) = (Moment::now() + time, 0);
        while let Some(heard) = self.hear(deadline) {
            count += usize::from(matches!(heard, Heard::Command(_)));
            // Lines that have arrived are read even after the deadline, unless they never stop.
            if Moment::now() > deadline + self.tick {
                break;
            }
        }
        count
    }

    fn answer_by(&mut self, mut deadline: Moment) -> Result<Command, Symptom> {
        let (had_unknown, mut has_spoken) = (self.notes.unknown.is_some(), false);
        while let Some(heard) = self
            .hear(deadline)
            .filter(|_| Moment::now() < deadline + self.patience)
        {
            match heard {
                Heard::Command(command) => {
                    self.answers += 1;
                    self.notes.commands += 1;
                    self.lines = 0;
                    return Ok(command);
                }
                Heard::Unknown => {
                    (has_spoken, deadline) = (true, deadline.min(Moment::now() + self.tick))
                }
                Heard::Other => {}
            }
        }
        if !has_spoken || self.floods() {
            return Err(self.nothing_came());
        }
        // No real command followed within the tick, so the server would pass for it.
        self.notes
            .unknown
            .iter_mut()
            .for_each(|it| it.is_the_answer |= !had_unknown);
        self.answers += 1;
        self.lines = 0;
        Ok(Command::Wait)
    }

    fn floods(&self) -> bool {
        self.lines > MOST_LINES
    }

    fn nothing_came(&mut self) -> Symptom {
        if self.floods() {
            Symptom::Flood
        } else if self.process.has_hung_up() {
            Symptom::Gone(self.process.end())
        } else {
            Symptom::Silent(self.patience, self.process.heard().to_vec())
        }
    }

    fn note_time(&mut self, time: Duration) {
        if time > self.tick {
            self.notes.starvation.missed();
        }
        if self.notes.times.iter().all(|&earlier| earlier < time) {
            self.notes.slowest_state = self.state.clone();
        }
        self.notes.times.push(time);
    }

    fn hear(&mut self, deadline: Moment) -> Option<Heard> {
        if self.floods() {
            return None;
        }
        let line = self.next_line(deadline)?;
        self.lines += 1;
        let line = line.strip_suffix(b"\n").unwrap_or(&line);
        match Request::parse(line) {
            Request::Command(_) if !is_whole(line) => {
                let unknown = || Unknown {
                    line: line.into(),
                    state: self.state.clone(),
                    is_the_answer: false,
                };
                self.notes.unknown.get_or_insert_with(unknown);
                return Some(Heard::Unknown);
            }
            Request::Command(command) => return Some(Heard::Command(command)),
            Request::Name(name) => self.notes.name = Some(name.into_owned()),
            Request::Json => self.format = Format::Json,
            Request::Say(_) | Request::Nothing => {}
        }
        Some(Heard::Other)
    }

    /// At a tick, the server also takes a whole request that lacks its newline.
    fn next_line(&mut self, deadline: Moment) -> Option<Vec<u8>> {
        let has_news =
            |it: &Process| it.heard().contains(&b'\n') || is_whole(it.heard()) || it.has_hung_up();
        self.process.wait_until(deadline, has_news);
        let is_complete = is_whole(self.process.heard());
        let wait = if self.notes.omits_newlines {
            MOMENT
        } else {
            self.tick
        };
        match self
            .process
            .next_line(Moment::now() + wait * is_complete.into())
        {
            Some(line) => Some(line.text),
            None if is_complete => {
                self.notes.omits_newlines = true;
                Some(self.process.take_all())
            }
            None => None,
        }
    }
}

/// Whether the server knows what `text` asks for.
fn is_whole(text: &[u8]) -> bool {
    match Request::parse(text) {
        Request::Command(_) => Command::from_word(text.trim_ascii()).is_some(),
        request => request != Request::Nothing,
    }
}

impl fmt::Display for Symptom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Silent(time, part) if part.is_empty() => {
                write!(f, "no command came in {}", seconds(*time))
            }
            Self::Silent(_, part) => write!(f, "it sent {}, and no newline", quoted(part)),
            Self::Twice => write!(f, "it sent more commands than it got states"),
            Self::Flood => write!(f, "it sent over {MOST_LINES} lines for one state"),
            Self::Gone(ending) => write!(f, "it hung up, and {ending}"),
        }
    }
}
