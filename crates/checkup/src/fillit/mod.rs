//! The checks of a fillit solver, against the answers of ours.

mod causes;
mod judge;
mod puzzles;
mod runs;
mod trial;

use std::time::Duration;
use std::{fs, io};

use grid_core::Piece;
use launch::Moment;
use launch::Usage;
use plain_text::counted;

use crate::exam::{Exam, Pace};
use crate::outcome::{Outcome, seconds};
use crate::report::Report;
use puzzles::{Puzzle, Shapes};
use runs::Run;
use trial::{Finding, Solver, Trial, our_answer};

const FIRST: &str = "answer";
const SPEED: &str = "speed";
/// The share of the budget that is not kept for timing.
const SHARE_FOR_CHECKS: f64 = 0.75;
/// The sizes that are timed. Those between are too tight for most solvers.
const TIMED_PIECES: [usize; 8] = [4, 8, 10, 12, 14, 18, 22, 26];

struct Check {
    name: String,
    /// What the trials are, for the line of a check that passes.
    subject: String,
    /// From the smallest input up.
    trials: Vec<Trial>,
}

pub fn examine(exam: &Exam, report: &mut Report) -> io::Result<()> {
    let all_shapes = ["fillit", "--pieces", "19", "--shapes", "19", "--seed", "1"];
    let shapes = Shapes::of(&Run::ours("mapgen", &all_shapes, "")?.stdout);
    let square = Puzzle(vec![Piece::from_picture("##\n##")]);
    let mut checks = valid_files(exam, &shapes);
    checks.extend(wrong_calls(&square));
    checks.extend(invalid_files(exam)?);
    let names = checks.iter().map(|check| check.name.as_str());
    exam.know_checks(&Vec::from_iter(
        [FIRST].into_iter().chain(names).chain([SPEED]),
    ))?;
    checks.retain(|check| exam.wants(&[&check.name]));

    let before = Usage::of_children();
    let mut solver = Solver {
        exam,
        first_run: Duration::ZERO,
    };
    let first = solver.solve(&square)?;
    let Finding::Right { time } = first else {
        if let Finding::Wrong(failure) = first {
            report.add(FIRST, Outcome::Fail(failure));
        }
        report.stop_at(FIRST);
        return Ok(());
    };
    report.add(
        FIRST,
        Outcome::Pass(format!("solved one piece in {}", seconds(time))),
    );
    solver.first_run = time;

    let findings = attempt_all(solver, Pace::of(time, before), &checks)?;
    for (check, findings) in checks.iter().zip(findings) {
        report.add(&check.name, outcome(solver, check, findings)?);
    }
    if exam.wants(&[SPEED]) {
        report.add(SPEED, speed(solver, &shapes)?);
    }
    Ok(())
}

fn valid_files(exam: &Exam, shapes: &Shapes) -> Vec<Check> {
    let random = &mut exam.random();
    let places = shapes.every_place(random);
    let mut small = Vec::new();
    for pieces in 2..=8 {
        small.extend((0..6).map(|_| shapes.random(pieces, random)));
        small.extend((pieces <= 5).then(|| shapes.all_alike(pieces, random)));
    }
    let large = [10, 13, 17, 21, 26].map(|pieces| shapes.easy(pieces, random));
    let checks = [
        ("one-piece", "each shape alone", shapes.each_alone()),
        ("small-puzzles", "2 to 8 pieces", small),
        (
            "anywhere-in-box",
            "each shape at each place in its box",
            places,
        ),
        (
            "large-puzzles",
            "10 to 26 pieces that need no backtracking",
            large.into(),
        ),
    ];
    let check = |(name, subject, puzzles): (&str, &str, Vec<Puzzle>)| Check {
        name: name.into(),
        subject: subject.into(),
        trials: puzzles.into_iter().map(Trial::Valid).collect(),
    };
    checks.map(check).into()
}

fn wrong_calls(puzzle: &Puzzle) -> [Check; 3] {
    let unreadable = |name: &str, path, what: &'static str| Check {
        name: name.into(),
        subject: format!("`error` for {what}"),
        trials: vec![Trial::Unreadable(path, what)],
    };
    let usage = Check {
        name: "usage".into(),
        subject: "a usage message for no file, and for two".into(),
        trials: [0, 2]
            .map(|count| Trial::WrongCall(count, puzzle.clone()))
            .into(),
    };
    [
        usage,
        unreadable(
            "missing-file",
            "no-such-folder/no-such-file",
            "a file that does not exist",
        ),
        unreadable("folder", ".", "a folder in place of a file"),
    ]
}

/// A check for each kind that mapgen knows.
fn invalid_files(exam: &Exam) -> io::Result<Vec<Check>> {
    let kinds = Run::ours("mapgen", &["fillit", "--invalid", "list"], "")?.stdout;
    let kinds = Vec::from_iter(kinds.lines().filter_map(|line| line.split_once(' ')));
    let (folder, count) = (tempfile::tempdir()?, kinds.len().to_string());
    let mut files = Vec::new();
    for (batch, pieces) in (0..).zip(["1", "2", "3", "3"]) {
        let seed = (exam.options.seed % (1 << 32) * 4 + batch) * kinds.len() as u64;
        let (seed, out) = (seed.to_string(), folder.path().join(batch.to_string()));
        let recipe = [
            "fillit",
            "--invalid",
            "any",
            "--pieces",
            pieces,
            "--seed",
            &seed,
        ];
        let place = ["--count", &count, "--out", &out.to_string_lossy()];
        let paths = Run::ours("mapgen", &[&recipe[..], &place].concat(), "")?.stdout;
        files.push(
            paths
                .lines()
                .map(fs::read_to_string)
                .collect::<io::Result<Vec<_>>>()?,
        );
    }
    // A batch whose first seed is a multiple of the number of kinds has them in the list's order.
    let check = |(index, (name, description)): (usize, (&str, &str))| {
        let description = description.trim();
        let mut texts = Vec::from_iter(files.iter().filter_map(|batch| batch.get(index).cloned()));
        texts.dedup();
        let trial = |text| Trial::Invalid {
            text,
            description: description.into(),
        };
        Check {
            name: name.into(),
            subject: format!("`error` for {description}"),
            trials: texts.into_iter().map(trial).collect(),
        }
    };
    Ok(kinds.into_iter().enumerate().map(check).collect())
}

/// The checks take turns, so that each has had some trials if the time runs out.
fn attempt_all(solver: Solver, pace: Pace, checks: &[Check]) -> io::Result<Vec<Vec<Finding>>> {
    let numbered = checks.iter().enumerate();
    let mut jobs = Vec::from_iter(numbered.flat_map(|(check, Check { trials, .. })| {
        (0..trials.len()).map(move |trial| (check, trial))
    }));
    jobs.sort_by_key(|&(check, trial)| 100 * trial / checks[check].trials.len());
    let end = solver.exam.after(SHARE_FOR_CHECKS);
    let attempt =
        |&(check, trial): &(usize, usize), _| solver.attempt(&checks[check].trials[trial]);
    let mut findings = Vec::from_iter(checks.iter().map(|_| Vec::new()));
    for (&(check, _), finding) in jobs.iter().zip(pace.share_out(&jobs, end, attempt)?) {
        findings[check].extend(finding);
    }
    Ok(findings)
}

fn outcome(solver: Solver, check: &Check, findings: Vec<Finding>) -> io::Result<Outcome> {
    let (tried, planned, mut slow) = (findings.len(), check.trials.len(), 0);
    for (trial, finding) in check.trials.iter().zip(findings) {
        match (finding, trial) {
            (Finding::Wrong(failure), Trial::Valid(puzzle)) => {
                return Ok(Outcome::Fail(solver.shrink(puzzle.clone(), failure)?));
            }
            (Finding::Wrong(failure), _) => return Ok(Outcome::Fail(failure)),
            (Finding::Slow, _) => slow += 1,
            (Finding::Right { .. }, _) => {}
        }
    }
    let subject = &check.subject;
    Ok(match tried {
        0 => Outcome::out_of_time(),
        _ if slow > 0 => Outcome::Warn(format!(
            "{subject}: slow, but not wrong; {slow} of {} took over {}",
            counted(tried, "puzzle", "puzzles"),
            seconds(solver.patience())
        )),
        _ if tried < planned => Outcome::Pass(format!("{subject} (time for {tried} of {planned})")),
        _ => Outcome::Pass(subject.clone()),
    })
}

/// Times one puzzle after another, with nothing else running, until one is too slow.
fn speed(solver: Solver, shapes: &Shapes) -> io::Result<Outcome> {
    let random = &mut solver.exam.random();
    let mut table = String::from("\npieces        yours       ours");
    for pieces in TIMED_PIECES {
        if Moment::now() + solver.first_run > solver.exam.after(1.0) {
            break;
        }
        let puzzle = shapes.random(pieces, random);
        let ours = seconds(our_answer(&puzzle)?.time);
        let row = |yours: String| format!("\n{pieces:>6} {yours:>12} {ours:>10}");
        match solver.solve(&puzzle)? {
            Finding::Right { time } => table += &row(seconds(time)),
            Finding::Wrong(failure) => return Ok(Outcome::Fail(solver.shrink(puzzle, failure)?)),
            Finding::Slow => {
                table += &row(format!("over {}", seconds(solver.patience())));
                return Ok(Outcome::Warn(format!(
                    "slow on a random puzzle, which is no failure{table}"
                )));
            }
        }
    }
    Ok(Outcome::Pass(format!(
        "a random puzzle of each size that there was time for{table}"
    )))
}
