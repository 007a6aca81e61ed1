//! Keeps a bot running from check to check, and finds the cause when it fails one.

use std::time::Duration;
use std::{io, mem};

use bomb_rules::wire::Format;
use launch::Moment;

use super::causes::*;
use super::link::Link;
use super::scenes::{Scene, Stage};
use super::session::{Notes, Session, Symptom};
use super::verdicts;
use crate::exam::Exam;
use crate::outcome::{Cause, Failure, Outcome, Repeat};
use crate::process::Process;

/// An answer that is late is still waited for this long, to tell it from one that never comes.
const TICKS_OF_PATIENCE: u32 = 12;

pub struct Examiner<'a> {
    exam: &'a Exam<'a>,
    link: Link,
    stage: Stage,
    session: Session,
    /// Whether the session has had no fault, so that the next check can use it.
    is_sound: bool,
}

impl<'a> Examiner<'a> {
    /// Takes a bot that was started at `start` through the lobby.
    pub fn new(exam: &'a Exam, link: Link, process: Process, start: Moment) -> Self {
        let stage = Stage::new(exam.options.random(), exam.after(0.9));
        let session = seat(exam, process, start + exam.options.time);
        Self {
            exam,
            link,
            stage,
            session,
            is_sound: true,
        }
    }

    pub fn notes(&self) -> &Notes {
        &self.session.notes
    }

    /// Makes an allowance for `cause` from now on, and tells whether there is one.
    pub fn overlook(&mut self, cause: &Cause) -> bool {
        let allowances = &mut self.session.notes.allowances;
        let allowance = match cause {
            _ if *cause == WANTS_JSON => &mut allowances.json,
            _ if *cause == TWICE => &mut allowances.repeats,
            _ if *cause == SKIPS => &mut allowances.skips,
            _ if *cause == ROUND_END => &mut allowances.no_round_end,
            _ if *cause == DEAD => &mut allowances.no_dead,
            _ => return false,
        };
        *allowance = true;
        true
    }

    pub fn repeat(&self) -> Repeat {
        if self.link == Link::Stdio {
            Repeat::Stdin
        } else {
            Repeat::Checkup
        }
    }

    pub fn first_answer(&mut self) -> io::Result<Outcome> {
        match self.try_first_answer()? {
            Outcome::Fail(it)
                if [TOO_SLOW, NO_ANSWER].contains(&it.cause) && self.restart()?.is_ok() =>
            {
                self.try_first_answer()
            }
            outcome => Ok(outcome),
        }
    }

    fn try_first_answer(&mut self) -> io::Result<Outcome> {
        let usual = self.session.patience;
        self.session.patience = usual.max(self.exam.options.time);
        let answer = self.session.ask(&self.stage.opening);
        self.session.patience = usual;
        let (symptom, format) = match (answer, self.session.format) {
            (Ok(command), Format::Text) => {
                return Ok(Outcome::Pass(format!(
                    "{}, to a state in text",
                    command.word()
                )));
            }
            (Ok(command), Format::Json) => {
                return Ok(Outcome::Pass(format!(
                    "{}, to a state in JSON",
                    command.word()
                )));
            }
            (Err(symptom), format) => (symptom, format),
        };
        let mut failure = self.failure(NO_ANSWER, &symptom);
        if let Symptom::Flood = symptom {
            return Ok(Outcome::Fail(self.failure(FLOOD, &symptom)));
        } else if let Symptom::Gone(_) = symptom {
            failure.cause = self.general_cause(&symptom);
        } else {
            self.session.process.close_input();
            let closed = Moment::now();
            if self.session.answer().is_ok() {
                let came_at_once = closed.elapsed() < usual / 2;
                failure.cause = if came_at_once { NO_FLUSH } else { TOO_SLOW };
                return Ok(Outcome::Fail(failure));
            }
        }
        if format == Format::Text && self.restart()?.is_ok() {
            self.session.format = Format::Json;
            if self.session.ask(&self.stage.opening).is_ok() {
                failure.cause = WANTS_JSON;
            }
        }
        Ok(Outcome::Fail(failure))
    }

    pub fn perform(&mut self, scene: &Scene) -> io::Result<Outcome> {
        if !self.is_sound
            && let Err(failure) = self.restart()?
        {
            return Ok(Outcome::Fail(failure));
        }
        let symptom = match (scene.play)(&mut self.session, &self.stage) {
            Ok(line) => return Ok(Outcome::Pass(line)),
            Err(symptom) => symptom,
        };
        let (cause, state) = (self.general_cause(&symptom), self.session.state.clone());
        let mut failure = self.failure(cause, &symptom);
        // A fresh bot shows whether this check is to blame, or the last state alone, and with less input.
        let is_a_timeout = matches!(symptom, Symptom::Silent(..));
        if self.restart()?.is_ok() {
            let again = if scene.cause.is_some() || is_a_timeout {
                (scene.play)(&mut self.session, &self.stage).map(Some)
            } else {
                self.session.process.send(&state);
                self.session.answer().map(|_| None)
            };
            match again {
                Ok(Some(line)) if is_a_timeout => {
                    let warning =
                        format!("{line}; it missed a deadline once, but not when tried again");
                    return Ok(Outcome::Warn(warning));
                }
                Ok(_) => {}
                Err(symptom) => {
                    failure = self.failure(scene.cause.clone().unwrap_or(failure.cause), &symptom)
                }
            }
        }
        if matches!(scene.name, "split" | "joined") {
            failure.repeat = Repeat::Checkup;
        }
        self.is_sound = false;
        Ok(Outcome::Fail(failure))
    }

    /// One late answer counts only if a fresh bot is late for the same state.
    pub fn in_time(&mut self) -> io::Result<Outcome> {
        let (tick, mut was_chance) = (self.session.tick, false);
        if self.notes().late_answers(tick) == 1 && self.restart()?.is_ok() {
            self.is_sound = self.session.ask(&self.stage.opening).is_ok();
            let (state, asked) = (self.notes().slowest_state.clone(), Moment::now());
            self.session.process.send(&state);
            self.is_sound &= self.session.answer().is_ok();
            was_chance = self.is_sound && asked.elapsed() <= tick;
        }
        Ok(verdicts::in_time(self.notes(), tick, was_chance))
    }

    pub fn close(&mut self) -> io::Result<Outcome> {
        if !self.is_sound
            && let Err(failure) = self.restart()?
        {
            return Ok(Outcome::Fail(failure));
        }
        let ending = self.session.process.end();
        Ok(ending.judge(STAYS, CRASH_AT_CLOSE, &self.session.state, self.repeat()))
    }

    fn general_cause(&mut self, symptom: &Symptom) -> Cause {
        match symptom {
            Symptom::Twice => TWICE,
            Symptom::Flood => FLOOD,
            Symptom::Gone(ending) if ending.has_failed() => CRASH,
            Symptom::Gone(_) => EXITS,
            Symptom::Silent(..) if self.session.commands_within(self.session.patience) > 0 => {
                TOO_SLOW
            }
            Symptom::Silent(..) => SKIPS,
        }
    }

    fn failure(&self, cause: Cause, symptom: &Symptom) -> Failure {
        let repeat = match (self.repeat(), symptom) {
            (Repeat::Stdin, Symptom::Silent(..)) => Repeat::StdinHeldOpen,
            (repeat, _) => repeat,
        };
        cause.because(symptom.to_string(), self.session.process.sent(), repeat)
    }

    fn restart(&mut self) -> io::Result<Result<(), Failure>> {
        self.session.process.end_by(Moment::now());
        let start = Moment::now();
        Ok(self.link.connect(self.exam)?.map(|process| {
            // A bot that gave no name before is not waited for again.
            let has_name = self.session.notes.name.is_some();
            let lobby = if has_name {
                self.exam.options.time
            } else {
                self.exam.options.time / 5
            };
            let fresh = seat(self.exam, process, start + lobby);
            let old = mem::replace(&mut self.session, fresh);
            self.session.notes = old.notes;
            if self.notes().allowances.json {
                self.session.format = Format::Json;
            }
            self.is_sound = true;
        }))
    }
}

fn seat(exam: &Exam, process: Process, named_by: Moment) -> Session {
    let tick = Duration::from_millis(exam.options.tick_ms);
    let mut session = Session::new(process, tick, TICKS_OF_PATIENCE * tick);
    session.lobby(named_by);
    session
}
