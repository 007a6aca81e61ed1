//! The checks that are judged from all that the bot sent.

use std::time::Duration;

use bomb_rules::Command;
use filler_rules::wire::quoted;

use super::causes::{LOWER_CASE, NO_COMMANDS, SKIPS, STRAY, TOO_SLOW, UNKNOWN};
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
        let is_dumb = notes.is_mostly_dumb() && cause != LOWER_CASE;
        let cause = if is_dumb {
            cause.counted_as(NO_COMMANDS)
        } else {
            cause
        };
        Outcome::Fail(cause.because(
            format!("it sent {}", quoted(&unknown.line)),
            &unknown.state,
            repeat,
        ))
    } else if notes.is_mostly_dumb() {
        let seen = format!("it answered {} of {} states", notes.commands, notes.states);
        Outcome::Fail(
            SKIPS
                .counted_as(NO_COMMANDS)
                .because(seen, b"", Repeat::Checkup),
        )
    } else if notes.omits_newlines {
        Outcome::Warn("it leaves out the newline after a line; the server forgives that, but two lines may run together".into())
    } else if notes.answers_notices {
        Outcome::Warn("it answers DEAD or ENDOFROUND, which are no states; such a command may run in the next round".into())
    } else {
        Outcome::Pass("it sends only what the server knows".into())
    }
}

/// `was_chance` if its one late answer came in time when it was asked again.
pub fn in_time(notes: &Notes, tick: Duration, was_chance: bool) -> Outcome {
    let Some(&slowest) = notes.times.iter().max() else {
        return Outcome::Skip("too few answers came to time".into());
    };
    let (late, all) = (notes.late_answers(tick), notes.times.len());
    let seen = format!(
        "{late} of {all} answers were late; a tick is {}, and the slowest took {}",
        seconds(tick),
        seconds(slowest)
    );
    // One slow answer may be a pause of the machine's, or a compiler warming up.
    let may_be_chance = 2 * late < all;
    match late {
        0 => Outcome::Pass(format!(
            "of {all} answers, the slowest took {}",
            seconds(slowest)
        )),
        _ if may_be_chance && notes.starvation.starved_ms().is_some() => {
            Outcome::Warn(format!("{seen}, but the machine was busy"))
        }
        1 if was_chance || may_be_chance && slowest < 4 * tick => Outcome::Warn(seen),
        _ => Outcome::Fail(TOO_SLOW.because(seen, &notes.slowest_state, Repeat::Checkup)),
    }
}
