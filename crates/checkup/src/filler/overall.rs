//! The checks that are judged from all that the others saw.

use std::sync::atomic::Ordering;

use filler_rules::Protocol;

use super::causes::{MEMORY, SEVERAL_WRITES};
use super::examiner::Examiner;
use crate::outcome::{Outcome, Repeat};
use crate::report::Report;

pub const NAMES: [&str; 3] = ["one-write", "memory", "stderr"];

pub fn report(examiner: &Examiner, longest_input: &[u8], report: &mut Report) {
    let [one_write, memory, stderr] = NAMES;
    let is_anfield = examiner.protocol == Protocol::Anfield;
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
        examiner.peak_kib.load(Ordering::Relaxed).div_ceil(1024),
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
