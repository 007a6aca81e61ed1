//! The checks that are judged from all that the bot sent.

use std::time::Duration;

use bomb_rules::Command;
use filler_rules::wire::quoted;

use super::causes::{LOWER_CASE, STRAY, TOO_SLOW, UNKNOWN};
use super::session::Notes;
use crate::outcome::{Outcome, Repeat, seconds};

pub const NAMES: [&str; 2] = ["commands", "in-time"];

pub fn commands(notes: &Notes, repeat: Repeat) -> Outcome {
    if let Some(unknown) = &notes.unknown {
        let shouted = unknown.line.trim_ascii().to_ascii_uppercase();
        let cause = match Command::from_word(&shouted) {
            Some(_) => LOWER_CASE,
            None if unknown.is_the_answer || shouted.starts_with(b"NAME") => UNKNOWN,
            None => STRAY,
        };
        Outcome::Fail(cause.because(
            format!("it sent {}", quoted(&unknown.line)),
            &unknown.state,
            repeat,
        ))
    } else if notes.omits_newlines {
        Outcome::Warn("it leaves out the newline after a line; the server forgives that, but two lines may run together".into())
    } else if notes.answers_notices {
        Outcome::Warn("it answers DEAD or ENDOFROUND, which are no states; such a command may run in the next round".into())
    } else {
        Outcome::Pass("it sends only what the server knows".into())
    }
}

pub fn in_time(notes: &Notes, tick: Duration) -> Outcome {
    let Some(&slowest) = notes.times.iter().max() else {
        return Outcome::Skip("too few answers came to time".into());
    };
    let (late, all) = (
        notes.times.iter().filter(|&&time| time > tick).count(),
        notes.times.len(),
    );
    let seen = format!(
        "{late} of {all} answers were late; a tick is {}, and the slowest took {}",
        seconds(tick),
        seconds(slowest)
    );
    // One slow answer may be a pause of the machine's, or a compiler warming up.
    let may_be_chance = slowest < 4 * tick && 2 * late < all;
    match late {
        0 => Outcome::Pass(format!(
            "of {all} answers, the slowest took {}",
            seconds(slowest)
        )),
        _ if may_be_chance && notes.starvation.starved_ms().is_some() => {
            Outcome::Warn(format!("{seen}, but the machine was busy"))
        }
        1 if may_be_chance => Outcome::Warn(seen),
        _ => Outcome::Fail(TOO_SLOW.because(seen, &notes.slowest_state, Repeat::Checkup)),
    }
}
