//! A player's stderr in a record: `# stderr TURN PLAYER| TEXT`.

use std::fmt;

use crate::Seat;

/// One line that a player wrote. `Display` writes it, without its newline.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StderrLine {
    /// The last turn that the player had been sent.
    pub turn: usize,
    /// The player.
    pub seat: Seat,
    /// It is inert.
    pub text: String,
}

impl StderrLine {
    pub(super) fn parse(line: &[u8]) -> Option<Self> {
        let line = String::from_utf8_lossy(line.strip_prefix(b"# stderr ")?.trim_ascii_end());
        let (head, text) = line.split_once("| ")?;
        let (turn, player) = head.split_once(" p")?;
        let seat = *Seat::ALL.get(player.parse::<usize>().ok()?.checked_sub(1)?)?;
        Some(Self {
            turn: turn.parse().ok()?,
            seat,
            text: plain_text::inert(text),
        })
    }
}

impl fmt::Display for StderrLine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "# stderr {} p{}| {}",
            self.turn,
            self.seat.index() + 1,
            self.text
        )
    }
}
