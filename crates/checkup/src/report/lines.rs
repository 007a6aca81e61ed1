//! The report as text.

use plain_text::{counted, inert};

use super::results::{Check, Results, Status};
use crate::outcome::seconds;

/// A failure with the cause of an `earlier` one gets just a line.
pub fn of_check(check: &Check, earlier: &[Check], in_colour: bool) -> String {
    let is_twin = |it: &&Check| it.finding().is_some() && it.finding() == check.finding();
    let twin = earlier.iter().find(is_twin);
    let (word, colour) = match check.status {
        Status::Pass => ("ok  ", 32),
        Status::Warn => ("warn", 33),
        Status::Skip => ("skip", 2),
        Status::Fail if twin.is_some() => ("same", 2),
        Status::Fail => ("FAIL", 31),
    };
    let label = if in_colour {
        format!("\x1b[{colour}m{word}\x1b[0m")
    } else {
        word.into()
    };
    let message = match twin {
        Some(twin) => format!("The same cause as `{}`.", twin.name),
        None => Vec::from_iter(check.message.lines().map(inert)).join("\n      "),
    };
    let mut text = format!("{label}  {:<19}  {message}\n", check.name);
    if let Some(evidence) = check.evidence.as_ref().filter(|_| twin.is_none()) {
        let recheck = Some(&evidence.recheck).filter(|&again| *again != evidence.repeat);
        let details = [
            ("seen:", Some(&evidence.seen)),
            ("input:", evidence.input.as_ref()),
            ("repeat:", Some(&evidence.repeat)),
            ("recheck:", recheck),
        ];
        for (label, detail) in details {
            text.extend(detail.map(|detail| format!("      {label:<9}{}\n", inert(detail))));
        }
    }
    text
}

pub fn summary(results: &Results) -> String {
    let tallies = [
        (Status::Fail, "failed"),
        (Status::Pass, "passed"),
        (Status::Warn, "passed with a warning"),
        (Status::Skip, "skipped"),
    ];
    let tally = |(status, word)| {
        let count = results
            .checks
            .iter()
            .filter(|it| it.status == status)
            .count();
        (count > 0).then(|| format!("{count} {word}"))
    };
    let tallies = Vec::from_iter(tallies.into_iter().filter_map(tally)).join(", ");
    let findings = match results.findings().len() {
        0 => String::new(),
        count => counted(count, "finding", "findings") + ": ",
    };
    format!("\n{findings}{tallies}, in {}.\n", seconds(results.took))
}
