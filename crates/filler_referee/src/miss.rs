//! A turn that placed no piece, and how to say so.

use filler_rules::wire::quoted;
use filler_rules::{IllegalMove, Protocol, RESIGNATION};
use formats::Ending;
use grid_core::Point;

use crate::Silence;

/// Why a turn placed no piece.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Miss {
    /// No whole line came in time.
    Timeout(Silence),
    /// The player died, or closed a pipe.
    HungUp,
    /// Its line had no end within the limit.
    TooLong,
    /// Its line had the wrong form.
    Garbled,
    /// Its move, to this corner, broke a rule.
    Illegal(Point, IllegalMove),
}

impl Miss {
    pub(crate) fn ending(&self, protocol: Protocol, could_move: bool) -> Ending {
        // Neither school has a way to pass. École 42's players give up in any way that they like.
        let may_just_leave = protocol != Protocol::Anfield;
        match self {
            Self::Timeout(_) => Ending::Timeout,
            Self::Illegal(..) if !could_move => Ending::Finished,
            Self::HungUp | Self::Garbled if !could_move && may_just_leave => Ending::Finished,
            Self::HungUp => Ending::Crashed,
            Self::Garbled | Self::TooLong => Ending::BadReply,
            Self::Illegal(..) => Ending::IllegalMove,
        }
    }

    /// What the player did in sending `line`, when `legal_move` was open to it.
    pub(crate) fn explain(
        &self,
        protocol: Protocol,
        line: &[u8],
        legal_move: Option<Point>,
    ) -> String {
        if matches!(self, Self::Illegal(RESIGNATION, _)) {
            return "resigned".to_owned();
        }
        let text = quoted(line.strip_suffix(b"\n").unwrap_or(line));
        let what = match self {
            Self::Timeout(silence) => format!("did not answer in time{}", explain_silence(silence)),
            Self::HungUp => "hung up".to_owned(),
            Self::TooLong => {
                let limit = protocol.max_reply_bytes();
                format!("sent a line longer than the limit of {limit} bytes: {text}")
            }
            Self::Garbled if protocol != Protocol::Anfield => {
                format!("sent {text}, which is not two words")
            }
            Self::Garbled if !line.ends_with(b"\n") => format!("sent {text} with no newline"),
            Self::Garbled => format!("sent {text}, which is not `X Y`: two numbers and one blank"),
            Self::Illegal(corner, why) => match stray_line(protocol, line) {
                Some(stray) => format!("{stray}: {why}"),
                None if line.trim_ascii() == protocol.spell(*corner).as_bytes() => {
                    format!("made the illegal move {text}: {why}")
                }
                None => format!(
                    "sent {text}, the illegal move `{}`: {why}",
                    protocol.spell(*corner)
                ),
            },
        };
        match (self, legal_move) {
            (Self::Illegal(..), Some(corner)) => {
                format!("{what}; `{}` was legal", protocol.spell(corner))
            }
            (_, None) => {
                format!("{what}; its piece fitted nowhere, and `0 0` is the way to say so")
            }
            _ => what,
        }
    }
}

/// Describes a `line` that counts as a move though it was hardly meant as one, such as `turn 1`.
pub(crate) fn stray_line(protocol: Protocol, line: &[u8]) -> Option<String> {
    let reply = protocol
        .read_reply(line)
        .filter(|reply| !reply.is_numeric())?;
    let (text, meaning) = (
        quoted(line.trim_ascii_end()),
        protocol.spell(reply.corner()),
    );
    Some(format!(
        "sent {text}, which is not two numbers and counts as `{meaning}`"
    ))
}

fn explain_silence(silence: &Silence) -> String {
    match silence {
        Silence::PartOfLine(part) => {
            format!(": it had printed part of a line, {}, with no newline", quoted(part))
        }
        Silence::NotReading => ": it had not read all of its turn".to_owned(),
        Silence::WaitingForInput => {
            ": it had read its turn and was itself waiting for input (a missing flush, or a read past the piece)".to_owned()
        }
        Silence::Stopped => {
            ": a signal had stopped it, as for using the terminal while the referee is in the background".to_owned()
        }
        Silence::Unexplained => String::new(),
    }
}
