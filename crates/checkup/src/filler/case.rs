//! A turn that went wrong, and what can be told from it at a glance.

use std::io;
use std::time::Duration;

use grid_core::{Bitboard, Point};

use super::causes::*;
use super::position::{Delivery, Position};
use super::puzzles::SURRENDERS;
use super::session::{Session, Symptom};
use crate::exam::Exam;
use crate::outcome::Cause;

/// Counting from 1, or counting a row's number or the lines above the rows as cells.
#[rustfmt::skip]
const USUAL_SHIFTS: [(i32, i32); 10] = [(1, 1), (-1, -1), (0, 1), (0, -1), (0, 4), (0, -4), (1, 0), (2, 0), (1, 4), (2, 4)];

pub struct Case<'a> {
    pub exam: &'a Exam,
    pub position: Position,
    pub symptom: Symptom,
    /// All that the player was sent, and in how many turns.
    pub input: Vec<u8>,
    pub turns: usize,
    /// The time for a reply in an experiment.
    pub limit: Duration,
}

impl Case<'_> {
    pub fn evident_cause(&self) -> Option<Cause> {
        let position = &self.position;
        if position.delivery == Delivery::Trickle {
            return Some(CHUNKS);
        }
        let is_opening = position.mine.count() == 1 && self.turns == 1;
        Some(match self.symptom {
            _ if position.legal_moves().is_empty() => NO_MOVE,
            Symptom::Stray(_) => STRAY,
            Symptom::Malformed(_) => MALFORMED,
            Symptom::Unfinished(_) => NO_NEWLINE,
            Symptom::Illegal(reply) if is_opening => {
                let is_shifted =
                    |&(row, col): &(i32, i32)| position.allows(reply - Point::new(row, col));
                if position.allows(Point::new(reply.col, reply.row)) {
                    swapped(position.protocol)
                } else if position.turned_over().allows(reply) {
                    WRONG_SEAT
                } else if is_plainest(position) && USUAL_SHIFTS.iter().any(is_shifted) {
                    SHIFTED
                } else {
                    return None;
                }
            }
            _ => return None,
        })
    }

    /// An illegal reply that covers a cell of the player's own, and so was meant as a move.
    pub fn near_miss(&self) -> Option<Point> {
        let Symptom::Illegal(corner) = self.symptom else {
            return None;
        };
        (corner != SURRENDERS[0] && self.position.cover(corner).mine > 0).then_some(corner)
    }

    /// What goes wrong when this is the player's first turn, and the input that it then had.
    pub fn alone(&self, position: &Position) -> io::Result<Option<(Symptom, Vec<u8>)>> {
        let mut session = Session::start(self.exam)?;
        session.is_hasty = matches!(self.symptom, Symptom::Illegal(_) | Symptom::Gone(_));
        let reply = session.ask(position, self.limit);
        let reply = reply.and_then(|_| {
            if session.is_hasty {
                Ok(())
            } else {
                session.expect_no_more()
            }
        });
        Ok(reply
            .err()
            .map(|symptom| (symptom, session.process.sent().to_vec())))
    }
}

/// Whether this is the very first check, so that nothing is known to work yet.
pub fn is_plainest(position: &Position) -> bool {
    position.mine.count() == 1 && position.piece.size().area() == 2
}
