//! Slips that are overlooked once they have been reported, so that the other checks can still run.

use grid_core::Point;

use super::case::Case;
use super::causes::*;
use crate::outcome::Cause;

#[derive(Clone, Copy, Default)]
pub struct Allowances {
    /// Lines that are no move are skipped.
    pub stray_lines: bool,
    /// Any line with two numbers is a move.
    pub loose_format: bool,
    pub no_newline: bool,
    pub is_swapped: bool,
    /// What is taken off each reply.
    pub shift: Point,
    /// It is told that it is the other player.
    pub other_seat: bool,
    /// It is greeted by the path that it would have in the subject's examples.
    pub usual_path: bool,
    /// The greeting and the first turn come in one write.
    pub one_write: bool,
    /// Each turn goes to a new process, whose input is then closed.
    pub restarts: bool,
}

impl Allowances {
    /// These and one for `cause`, if there is a way round it.
    pub fn with(mut self, cause: &Cause, case: &Case) -> Option<Self> {
        match cause {
            _ if *cause == STRAY => self.stray_lines = true,
            _ if *cause == MALFORMED => self.loose_format = true,
            _ if *cause == NO_NEWLINE => self.no_newline = true,
            _ if *cause == swapped(case.position.protocol) => self.is_swapped = true,
            _ if *cause == SHIFTED => self.shift = self.shift + case.shift()?,
            _ if *cause == WRONG_SEAT => self.other_seat = true,
            _ if *cause == OWN_PATH => self.usual_path = true,
            _ if *cause == CHUNKS => self.one_write = true,
            _ if [NO_FLUSH, READS_AHEAD].contains(cause) => self.restarts = true,
            _ if *cause == UNSTEADY => {}
            _ => return None,
        }
        Some(self)
    }

    /// The move that the player meant by `reply`.
    pub fn meant(self, reply: Point) -> Point {
        let Point { row, col } = reply;
        let straight = if self.is_swapped {
            Point::new(col, row)
        } else {
            reply
        };
        straight - self.shift
    }

    /// Whether `line` is stray text that is passed over.
    pub fn skips(self, line: &[u8]) -> bool {
        let is_a_move = |line: &[u8]| {
            let words = Vec::from_iter(
                line.split(u8::is_ascii_whitespace)
                    .filter(|it| !it.is_empty()),
            );
            let is_a_number =
                |word: &&[u8]| word.iter().all(|byte| b"-0123456789\0".contains(byte));
            words.len() == 2 && words.iter().all(is_a_number)
        };
        self.stray_lines && !is_a_move(line)
    }

    /// `line` as the protocol wants it, if it has just two numbers and that is allowed.
    pub fn tidied(self, line: Vec<u8>) -> Vec<u8> {
        let words = line.split(|byte| !byte.is_ascii_digit() && *byte != b'-');
        match Vec::from_iter(words.filter(|word| !word.is_empty()))[..] {
            [first, second] if self.loose_format => [first, b" ", second, b"\n"].concat(),
            _ => line,
        }
    }
}
