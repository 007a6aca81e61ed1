//! 01-edu's transcripts. They show no board after the last move, and they never say that a player
//! failed: the game just stops, and the reason has to be read from how it stops.

use grid_core::Piece;

use super::course::{Course, Expected};
use super::exit::Cause;
use crate::wire::Reply;
use crate::wire::anfield::{answer_start, padding, parse_seed};
use crate::{Board, Pieces, Seat};

/// What only the layout of the lines tells.
#[derive(Debug, Default)]
pub(super) struct Spacing {
    /// What an editor or a terminal has put at the end of every line, such as a CR.
    line_end: Vec<u8>,
    /// Where the seed stands if the last reply had no newline.
    seed_line_if_unfinished: usize,
}

impl Spacing {
    /// `last_row` is the piece's last line, as it stands in the file.
    pub fn on_piece(
        &mut self,
        course: &mut Course,
        piece: Piece,
        last_row: &[u8],
    ) -> Result<(), Expected> {
        self.line_end = last_row[last_row.trim_ascii_end().len()..].to_vec();
        course.deal(piece)
    }

    /// `line` is as it stands in the file.
    pub fn on_line(
        &mut self,
        course: &mut Course,
        line: &[u8],
        number: usize,
    ) -> Result<(), Expected> {
        let line = line.strip_suffix(&self.line_end[..]).unwrap_or(line);
        if let Some((seat, reply)) = parse_answer(line) {
            let is_due = course.game.mover() == Some(seat) && course.reply.is_none();
            let piece = course.dealt.as_ref().filter(|_| is_due);
            let piece = piece.ok_or("a piece for this player before its reply")?;
            self.seed_line_if_unfinished = number + padding(course.game.board().size(), piece) + 1;
            course.corner = Reply::parse_exact(reply).map(Reply::corner);
            course.reply = Some(reply.to_vec());
        } else if let Some(seed) = parse_seed(line.trim_ascii_end()) {
            course.seed = Some(seed.into());
            close_last_turn(course, number == self.seed_line_if_unfinished);
        } else {
            self.seed_line_if_unfinished += 1;
        }
        Ok(())
    }
}

pub(super) fn on_board(course: &mut Course, shown: &Board) -> Result<(), Expected> {
    if course.corner.is_none() {
        return Err("a piece and a well-formed reply before this board");
    }
    let after = course.board_after_reply();
    if after.as_ref().unwrap_or(course.game.board()) != shown {
        return Err("a board that follows from the move before it");
    }
    judge_reply(course);
    Ok(())
}

/// Closes the turn of a well-formed reply.
pub(super) fn judge_reply(course: &mut Course) {
    if let Some(corner) = course.corner {
        match course.board_after_reply() {
            Ok(_) => course.accept(),
            Err(reason) => course.refuse(corner, reason),
        }
    }
}

/// Ends the game once its seed has been read. A player that is still in then has timed out, on a
/// turn that is not printed, but whose piece the seed gives.
pub(super) fn conclude(course: &mut Course, seed: i128) {
    if course.game.mover().is_some() {
        course.dealt = Pieces::new(&course.map, seed).nth(course.turns);
        course.fail(Cause::Timeout);
    }
    course.end();
}

fn close_last_turn(course: &mut Course, is_unfinished: bool) {
    match course.reply.as_deref() {
        None => {}
        Some([]) if is_unfinished => course.fail(Cause::HungUp),
        Some(_) if is_unfinished => course.fail(Cause::Unfinished),
        Some(_) if course.corner.is_none() => course.fail(Cause::Malformed),
        Some(_) => judge_reply(course),
    }
}

fn parse_answer(line: &[u8]) -> Option<(Seat, &[u8])> {
    Seat::ALL.into_iter().find_map(|seat| {
        let rest = line.strip_prefix(answer_start(seat).trim_end().as_bytes())?;
        Some((seat, rest.strip_prefix(b" ").unwrap_or(rest)))
    })
}
