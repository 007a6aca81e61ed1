//! The checks of a Bomb bot.

mod causes;
mod examiner;
mod link;
mod scenes;
mod session;
mod verdicts;

use std::{io, mem};

use launch::Moment;

use crate::exam::Exam;
use crate::marks::Credit;
use crate::outcome::{Outcome, seconds};
use crate::report::Report;
use causes::{LATE_NAME, NO_CONNECTION, NO_NAME, ON_STDIO};
use examiner::Examiner;
use link::Link;
use scenes::SCENES;

const CONNECTS: &str = "connects";
const FIRST: &str = "first-answer";
const NAME: &str = "name";
const CLOSE: &str = "close";

pub fn names() -> Vec<&'static str> {
    let scenes = SCENES.map(|scene| scene.name);
    [
        &[CONNECTS, FIRST, NAME, CLOSE][..],
        &scenes,
        &verdicts::NAMES,
    ]
    .concat()
}

pub fn examine(exam: &Exam, report: &mut Report) -> io::Result<()> {
    let wants = |checks: &[&str]| exam.options.wants(checks);
    let Some(mut examiner) = begin(exam, report)? else {
        return Ok(());
    };

    let mut blocker = None;
    for scene in SCENES
        .iter()
        .filter(|scene| wants(&[scene.name]) || wants(&verdicts::NAMES))
    {
        let outcome = match blocker {
            Some(check) => Outcome::blocked_by(check),
            None => examiner.perform(scene)?,
        };
        if let Outcome::Fail(failure) = &outcome
            && !examiner.overlook(&failure.cause)
            && scene.name == SCENES[0].name
        {
            blocker = Some(scene.name);
        }
        report.add_with(scene.name, Credit::of(&outcome, scene.weight), outcome);
    }
    let in_time = wants(&verdicts::NAMES)
        .then(|| examiner.in_time())
        .transpose()?;
    if wants(&[CLOSE]) {
        report.add(CLOSE, examiner.close()?);
    }
    if let Some(in_time) = in_time {
        let commands = verdicts::commands(examiner.notes(), examiner.repeat());
        for (name, outcome) in verdicts::NAMES.into_iter().zip([commands, in_time]) {
            report.add(name, outcome);
        }
    }
    Ok(())
}

/// The checks that all others rest on. Gives `None` if the bot does not get through them.
fn begin<'a>(exam: &'a Exam, report: &mut Report) -> io::Result<Option<Examiner<'a>>> {
    let mut start = Moment::now();
    let mut link = if exam.program.on_stdio {
        Link::Stdio
    } else {
        Link::AnyPort
    };
    let mut arrival = link.connect(exam)?;
    let cause = arrival.as_ref().err().map(|failure| failure.cause.clone());
    if cause == Some(NO_CONNECTION) {
        // A sandbox offers the usual port anyway, so there this is just a second try.
        let fixed = Link::FixedPort(exam.options.port);
        if !exam.options.is_confined() && fixed.is_free() {
            link = fixed;
        }
        start = Moment::now();
        arrival = link.connect(exam)?;
    }
    let mut slip = None;
    if cause == Some(ON_STDIO) {
        (link, start) = (Link::Stdio, Moment::now());
        slip = mem::replace(&mut arrival, link.connect(exam)?).err();
    }
    let process = match arrival {
        Ok(process) => process,
        Err(failure) => {
            report.add(CONNECTS, Outcome::Fail(failure));
            report.stop_at(CONNECTS);
            return Ok(None);
        }
    };
    report.add(CONNECTS, slip.map_or_else(|| match link {
        Link::Stdio => Outcome::Pass("on stdin and stdout".into()),
        Link::AnyPort => Outcome::Pass(format!("in {}", seconds(start.elapsed()))),
        Link::FixedPort(port) => Outcome::Warn(format!(
            "it connects only to port {port}; a tournament needs it to use BOMB_HOST and BOMB_PORT"
        )),
    }, Outcome::Fail));

    let mut examiner = Examiner::new(exam, link, process, start);
    let name = examiner.notes().name.clone();
    let first = examiner.first_answer()?;
    let has_failed = matches!(&first, Outcome::Fail(failure) if !examiner.overlook(&failure.cause));
    report.add(FIRST, first);
    if has_failed {
        report.stop_at(FIRST);
        return Ok(None);
    }
    let cause = if examiner.notes().name.is_some() {
        LATE_NAME
    } else {
        NO_NAME
    };
    report.add(
        NAME,
        match name {
            Some(name) => Outcome::Pass(name),
            None => Outcome::Fail(cause.because(
                "no name came before the first state",
                b"",
                examiner.repeat(),
            )),
        },
    );
    Ok(Some(examiner))
}
