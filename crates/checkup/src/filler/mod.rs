//! The checks of a Filler player, in either school's dialect.

mod audit;
mod case;
mod causes;
mod diagnosis;
mod examiner;
mod game;
mod position;
mod puzzles;
mod session;
mod shrinking;

use std::io;
use std::time::Duration;

use filler_rules::{Protocol, Seat};
use grid_core::Piece;
use launch::Moment;
use launch::Usage;
use plain_text::counted;

use crate::exam::{Exam, Pace};
use crate::outcome::{Outcome, Repeat, seconds};
use crate::report::Report;
use audit::Audit;
use causes::{MEMORY, SEVERAL_WRITES};
use examiner::{Examiner, Played, Verdict};
use game::{Game, MAP00, MAP02};
use position::{Delivery, Position};
use puzzles::Puzzles;

const FIRST: &str = "first-move";
const END_OF_INPUT: &str = "end-of-input";
const COUNTING: &str = "counting";
const LARGEST: &str = "largest-map";
/// These are judged from all that the other checks saw.
const OVERALL: [&str; 3] = ["one-write", "memory", "stderr"];
const TURNS_ON_THE_LARGEST: usize = 24;
/// At this pace a game on the largest map takes several minutes.
const TEDIOUS_MOVE: Duration = Duration::from_secs(1);

enum Task {
    Game(Seat),
    /// With what they have in common.
    Positions(&'static str, Vec<Position>),
    /// The start of a game on the largest map, and then these later turns.
    Largest(Vec<Position>),
}

pub fn examine(exam: &Exam, protocol: Protocol, report: &mut Report) -> io::Result<()> {
    let mut tasks = tasks(exam, protocol);
    let names = [FIRST, END_OF_INPUT]
        .into_iter()
        .chain(tasks.iter().map(|&(name, _)| name));
    exam.know_checks(&Vec::from_iter(
        names.chain(OVERALL).chain(audit::names(exam)),
    ))?;
    tasks.retain(|&(name, _)| exam.wants(&[name]) || exam.wants(&OVERALL));
    let audit = Audit::prepare(exam)?;

    let mut examiner = Examiner::new(exam);
    let before = Usage::of_children();
    let session = match examiner.one_turn(&MAP00.opening(protocol, Seat::One))? {
        Ok(session) => session,
        Err(failure) => {
            report.add(FIRST, Outcome::Fail(failure));
            report.stop_at(FIRST);
            return Ok(());
        }
    };
    examiner.first_run = session.last_time;
    let time = seconds(session.last_time);
    report.add(
        FIRST,
        Outcome::Pass(format!(
            "a legal move, flushed and alone on stdout, in {time}"
        )),
    );
    report.add(END_OF_INPUT, examiner.end_of_input(session));

    let pace = Pace::of(examiner.first_run, before);
    let perform = |(_, task): &(_, Task), until| task.perform(&examiner, protocol, until);
    let mut longest_input = Vec::new();
    let verdicts = pace.share_out(&tasks, exam.after(1.0), perform)?;
    for ((name, task), verdict) in tasks.iter().zip(verdicts) {
        let outcome = match verdict {
            None => Outcome::out_of_time(),
            Some(Err(failure)) => Outcome::Fail(failure),
            Some(Ok(played)) => {
                let outcome = task.outcome(&played);
                longest_input = std::cmp::max_by_key(longest_input, played.input, Vec::len);
                outcome
            }
        };
        let spoils_the_rest = *name == COUNTING && outcome.is_failure();
        report.add(name, outcome);
        if spoils_the_rest {
            report.stop_at(COUNTING);
            return Ok(());
        }
    }
    if exam.wants(&OVERALL) {
        report_overall(&examiner, protocol, &longest_input, report);
    }
    audit.map_or(Ok(()), |audit| audit.play(report))
}

fn tasks(exam: &Exam, protocol: Protocol) -> Vec<(&'static str, Task)> {
    let mut puzzles = Puzzles::new(protocol, exam.random());
    let trickled = MAP00
        .opening(protocol, Seat::One)
        .but(|it| it.delivery = Delivery::Trickle);
    // The first move's piece lies flat, and may still fit if it is one column off. This one cannot.
    let upright = MAP00
        .opening(protocol, Seat::One)
        .but(|it| it.piece = Piece::from_picture("*\n*"));
    vec![
        (
            COUNTING,
            Task::Positions("rows and columns count from 0", vec![upright]),
        ),
        ("seat-1", Task::Game(Seat::One)),
        ("seat-2", Task::Game(Seat::Two)),
        (
            "negative-offset",
            Task::Positions(
                "the only move has a negative offset",
                puzzles.negative_offsets(),
            ),
        ),
        (
            "edges",
            Task::Positions("the only move is at an edge", puzzles.edges()),
        ),
        (
            "hard-to-find",
            Task::Positions("the only move is hard to find", puzzles.hard_to_find()),
        ),
        (
            "lower-case",
            Task::Positions("some cells are in lower case", puzzles.lower_case()),
        ),
        (
            "no-legal-move",
            Task::Positions("the piece fits nowhere", puzzles.no_legal_move()),
        ),
        (
            "chunks",
            Task::Positions("the input comes 3 bytes at a time", vec![trickled]),
        ),
        (LARGEST, Task::Largest(puzzles.crowded())),
    ]
}

impl Task {
    fn perform(
        &self,
        examiner: &Examiner,
        protocol: Protocol,
        until: Moment,
    ) -> io::Result<Verdict> {
        let game = |map, seat| Game::new(protocol, map, seat, examiner.exam.random());
        match self {
            Self::Game(seat) => examiner.game(game(MAP00, *seat), usize::MAX, until),
            Self::Positions(_, positions) => examiner.positions(positions, until),
            Self::Largest(later) => {
                let now = Moment::now();
                let start = match examiner.game(
                    game(MAP02, Seat::One),
                    TURNS_ON_THE_LARGEST,
                    now + until.since(now) / 3,
                )? {
                    Ok(played)
                        if Moment::now() + examiner.first_run + 2 * played.slowest < until =>
                    {
                        played
                    }
                    verdict => return Ok(verdict),
                };
                Ok(examiner.positions(later, until)?.map(|end| Played {
                    turns: start.turns + end.turns,
                    slowest: start.slowest.max(end.slowest),
                    input: start.input,
                }))
            }
        }
    }

    fn outcome(&self, played: &Played) -> Outcome {
        let (turns, slowest) = (
            counted(played.turns, "turn", "turns"),
            seconds(played.slowest),
        );
        match self {
            Self::Game(seat) => {
                Outcome::Pass(format!("{turns} of a game as player {}", seat.index() + 1))
            }
            Self::Positions(subject, all) if played.turns < all.len() => Outcome::Pass(format!(
                "{subject} (time for {} of {} positions)",
                played.turns,
                all.len()
            )),
            Self::Positions(subject, all) => Outcome::Pass(format!(
                "{subject} ({})",
                counted(all.len(), "position", "positions")
            )),
            Self::Largest(_) if played.slowest > TEDIOUS_MOVE => Outcome::Warn(format!(
                "in time, but slow: of {turns}, the slowest took {slowest}"
            )),
            Self::Largest(_) => Outcome::Pass(format!("of {turns}, the slowest took {slowest}")),
        }
    }
}

fn report_overall(
    examiner: &Examiner,
    protocol: Protocol,
    longest_input: &[u8],
    report: &mut Report,
) {
    let [one_write, memory, stderr] = OVERALL;
    let is_anfield = protocol == Protocol::Anfield;
    report.add(
        one_write,
        match examiner.split.get() {
            None => Outcome::Pass("each reply came in one write".into()),
            Some((writes, input)) if is_anfield => Outcome::Fail(SEVERAL_WRITES.because(
                format!("a reply came in {writes} writes"),
                input,
                Repeat::Checkup,
            )),
            Some(_) => Outcome::Pass(
                "a reply came in several writes, which 42 allows and 01-edu does not".into(),
            ),
        },
    );

    let (peak, limit) = (
        Usage::of_children().peak_kib.div_ceil(1024),
        examiner.exam.options.memory,
    );
    report.add(
        memory,
        if peak > limit {
            let seen = format!("it took {peak} MB, and the limit is {limit} MB");
            Outcome::Fail(MEMORY.because(seen, longest_input, Repeat::Checkup))
        } else if peak > limit / 4 {
            Outcome::Warn(format!(
                "it took {peak} MB of memory, which is a lot; is something never freed?"
            ))
        } else {
            Outcome::Pass(format!("at most {peak} MB"))
        },
    );

    if is_anfield {
        report.add(stderr, match examiner.has_filled_stderr.get() {
            None => Outcome::Pass("under 64 KiB in a game".into()),
            Some(()) => Outcome::Warn(
                "it writes over 64 KiB to stderr in a game; 01-edu's own engine never reads that, so it would block there".into(),
            ),
        });
    }
}
