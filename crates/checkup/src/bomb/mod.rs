//! The checks of a Bomb bot.

mod causes;
mod examiner;
mod link;
mod scenes;
mod session;
mod verdicts;

use std::io;

use launch::Moment;

use crate::exam::Exam;
use crate::outcome::{Outcome, seconds};
use crate::report::Report;
use causes::{LATE_NAME, NO_CONNECTION, NO_NAME};
use examiner::Examiner;
use link::Link;
use scenes::SCENES;

const CONNECTS: &str = "connects";
const FIRST: &str = "first-answer";
const NAME: &str = "name";
const CLOSE: &str = "close";

pub fn examine(exam: &Exam, report: &mut Report) -> io::Result<()> {
    let names = [CONNECTS, FIRST, NAME, CLOSE]
        .into_iter()
        .chain(SCENES.map(|scene| scene.name));
    exam.know_checks(&Vec::from_iter(names.chain(verdicts::NAMES)))?;
    let Some(mut examiner) = begin(exam, report)? else {
        return Ok(());
    };

    let mut failed = Vec::new();
    for scene in SCENES
        .iter()
        .filter(|scene| exam.wants(&[scene.name]) || exam.wants(&verdicts::NAMES))
    {
        let outcome = match scene.needs.iter().find(|&need| failed.contains(need)) {
            Some(need) => Outcome::blocked_by(need),
            None => examiner.perform(scene)?,
        };
        failed.extend(outcome.is_failure().then_some(scene.name));
        report.add(scene.name, outcome);
    }
    if exam.wants(&[CLOSE]) {
        report.add(CLOSE, examiner.close()?);
    }
    if exam.wants(&verdicts::NAMES) {
        let [commands, in_time] = verdicts::NAMES;
        report.add(
            commands,
            verdicts::commands(examiner.notes(), examiner.repeat()),
        );
        report.add(
            in_time,
            verdicts::in_time(examiner.notes(), examiner.tick()),
        );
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
    let fixed = Link::FixedPort(exam.options.port);
    if arrival
        .as_ref()
        .is_err_and(|failure| failure.cause == NO_CONNECTION)
        && fixed.is_free()
    {
        (link, start) = (fixed, Moment::now());
        arrival = link.connect(exam)?;
    }
    let process = match arrival {
        Ok(process) => process,
        Err(failure) => {
            report.add(CONNECTS, Outcome::Fail(failure));
            report.stop_at(CONNECTS);
            return Ok(None);
        }
    };
    report.add(CONNECTS, match link {
        Link::Stdio => Outcome::Pass("on stdin and stdout".into()),
        Link::AnyPort => Outcome::Pass(format!("in {}", seconds(start.elapsed()))),
        Link::FixedPort(port) => Outcome::Warn(format!(
            "it connects only to port {port}; a tournament needs it to use BOMB_HOST and BOMB_PORT"
        )),
    });

    let mut examiner = Examiner::new(exam, link, process, start);
    let name = examiner.notes().name.clone();
    let first = examiner.first_answer()?;
    let has_failed = first.is_failure();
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
