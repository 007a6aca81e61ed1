//! Marks each hand-in in a folder.
//!
//! They are checked one after another, each with all the cores. So no student's program can slow
//! another's, and each meets what it would in a run of its own.

mod feedback;
mod students;
mod table;

use std::os::fd::BorrowedFd;
use std::path::Path;
use std::time::Duration;
use std::{fs, io};

use entrant::Entrant;
use formats::End;
use serde::Serialize;

use crate::exam::{CannotStart, Exam};
use crate::marks::{BUILDS, Credit, Mark};
use crate::options::Args;
use crate::outcome::Outcome;
use crate::paper::Paper;
use crate::program::{Program, desk};
use crate::progress::Progress;
use crate::report::{Check, Evidence, Report, Results, Status, THE_REST};
use feedback::Feedback;

/// One student's row.
#[derive(Serialize)]
struct Marked {
    name: String,
    #[serde(flatten)]
    mark: Mark,
    #[serde(skip)]
    results: Results,
}

pub fn mark(args: &Args, paper: &Paper, folder: &Path, stop: BorrowedFd) -> Result<(), cli::Error> {
    let save = args.save();
    if (folder.canonicalize().ok().zip(save.canonicalize().ok())).is_some_and(|(a, b)| a == b) {
        return Err("--save would write into the hand-ins, so give it another folder".into());
    }
    let desk = desk(args)?;
    let students = students::list(folder, desk.ours())?;
    fs::create_dir_all(save).map_err(|error| cli::at(save.display(), error))?;
    let hand_ins = Vec::from_iter(students.iter().map(|(entry, path)| (entry, path.as_path())));
    let entrants = desk.hand_ins(&hand_ins, stop)?;

    let progress = Progress::new(students.len(), "marked");
    let mut class = Vec::new();
    for ((entry, _), entrant) in students.into_iter().zip(entrants) {
        progress.begin(&entry.name);
        let feedback = Feedback::emptied(save.join(&entry.name), args.kind)?;
        let results = examine(args, paper, entrant, &feedback);
        let results = results.map_err(|error| cli::at(&entry.name, error))?;
        let marked = Marked {
            name: entry.name,
            mark: Mark::of(&results),
            results,
        };
        feedback.write(&marked)?;
        class.push(marked);
        progress.step();
    }
    drop(progress);
    cli::print(table::of(&class, args)?)?;
    // The machine may be to blame for these, as when it lacks a compiler.
    for Marked { name, results, .. } in &class {
        if let Some(evidence) = &results.checks[0].evidence {
            cli::report(crate::NAME, format!("{name} gets 0: {}", evidence.seen));
        }
    }
    cli::report(
        crate::NAME,
        format!("each student's feedback is in {}", save.display()),
    );
    Ok(())
}

/// An error is the machine's, and never becomes a mark.
fn examine(
    args: &Args,
    paper: &Paper,
    entrant: Entrant,
    feedback: &Feedback,
) -> io::Result<Results> {
    if let Some(failure) = &entrant.failure {
        let seen = match &failure.end {
            End::CannotStart(cause) => cause.clone(),
            end => end.offence().unwrap_or_default(),
        };
        return Ok(unbuilt(args, seen, &failure.stderr));
    }
    let exam = Exam::new(args, Program::of(entrant, None));
    let mut report = Report::kept(&exam, feedback.folder.clone());
    let built = format!("it is run as {}", exam.program.line);
    report.add(BUILDS, Outcome::Pass(built));
    match paper
        .examine(&exam, &mut report)
        .map_err(io::Error::downcast)
    {
        Ok(()) => report.finish(),
        Err(Ok(CannotStart(cause))) => Ok(unbuilt(args, cause, "")),
        Err(Err(error)) => Err(error),
    }
}

/// For a hand-in that gives no program, with the compiler's `words`.
fn unbuilt(args: &Args, seen: String, words: &str) -> Results {
    let call = args.students_call();
    let builds = Check {
        name: BUILDS.into(),
        status: Status::Fail,
        message: format!("It gives no program that starts.\n{words}"),
        evidence: Some(Evidence {
            cause: "no-program",
            finding: "no-program",
            seen,
            input: None,
            repeat: call.clone(),
            recheck: call,
        }),
        credit: Credit {
            inputs: 1.0,
            spoilt: 1.0,
            missed: 0.0,
        },
    };
    let the_rest = Check {
        name: THE_REST.into(),
        status: Status::Skip,
        message: format!("mend `{BUILDS}` first"),
        evidence: None,
        credit: Credit::default(),
    };
    Results {
        kind: args.kind,
        command: String::new(),
        took: Duration::ZERO,
        checks: vec![builds, the_rest],
    }
}
