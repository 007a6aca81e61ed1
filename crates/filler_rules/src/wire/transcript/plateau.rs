//! École 42's transcripts, in which each legal move is followed by its board.

use grid_core::Piece;

use super::course::{Course, Expected};
use super::event::Event;
use super::exit::Cause;
use crate::wire::{Crash, Fault, Layout, Remark};
use crate::{Board, Edges, Protocol, Seat};

pub(super) fn on_line(course: &mut Course, line: &[u8]) -> Result<(), Expected> {
    match Remark::parse(line.trim_ascii_end()) {
        Some((Remark::Got(seat, reply), layout)) => {
            confirm_mover(course, seat)?;
            course.corner = Some(reply.corner());
            course.reply = Some(reply.words.join(&b' '));
            let edges = Edges::Wrap;
            course.protocol = Protocol::Plateau { layout, edges };
        }
        Some((Remark::Out(seat, fault), _)) => {
            confirm_mover(course, seat)?;
            let cause = match fault {
                Fault::Timeout => Cause::Timeout,
                Fault::BadInput => Cause::BadInput,
            };
            course.fail(cause);
        }
        Some((Remark::Crashed(name, crash, _), _)) => {
            refuse_reply(course)?;
            on_crash(course, name, crash);
        }
        Some((Remark::Score { seed, .. }, layout)) => {
            refuse_reply(course)?;
            course.seed = seed.try_into().ok().filter(|_| layout == Layout::Subject);
            course.end();
        }
        Some((Remark::Launched(_) | Remark::HadCrashed(..), _)) | None => {}
    }
    Ok(())
}

pub(super) fn on_piece(course: &mut Course, piece: Piece) -> Result<(), Expected> {
    refuse_reply(course)?;
    course.deal(piece)
}

pub(super) fn on_board(course: &mut Course, shown: &Board) -> Result<(), Expected> {
    if course.corner.is_none() {
        return Err("a piece and a reply before this board");
    }
    match course.board_after_reply() {
        Ok(board) if board == *shown => {
            course.accept();
            Ok(())
        }
        _ => Err("a board that follows from the move before it"),
    }
}

fn on_crash(course: &mut Course, name: &[u8], crash: Crash) {
    let last_out = course.last_out.take();
    let is_named = |seat: &Seat| course.commands[seat.index()].as_deref() == Some(name);
    let waiting = course.game.mover().filter(|_| course.dealt.is_none());
    let seat = match (last_out.filter(is_named), waiting.filter(is_named)) {
        (Some(seat), _) => seat,
        (None, Some(seat)) => {
            course.skip(seat);
            seat
        }
        (None, None) => return,
    };
    if let Some(exit) = &mut course.exits[seat.index()] {
        exit.crash = Some(crash);
    }
    course.ready.push_back(Event::Crashed(seat, crash));
}

fn confirm_mover(course: &mut Course, seat: Seat) -> Result<(), Expected> {
    if course.dealt.is_none() || course.corner.is_some() || !course.game.is_in(seat) {
        return Err("a piece for this player before its reply");
    }
    if course.game.mover() != Some(seat) {
        course.skip(seat.other());
    }
    Ok(())
}

/// A reply that no board follows was illegal.
fn refuse_reply(course: &mut Course) -> Result<(), Expected> {
    let (Some(seat), Some(piece), Some(corner)) =
        (course.game.mover(), &course.dealt, course.corner)
    else {
        return Ok(());
    };
    let check = (course.game.board()).check(seat, piece, corner, Edges::Strict);
    let reason = check.err().ok_or("a board after a legal move")?;
    course.refuse(corner, reason);
    Ok(())
}
