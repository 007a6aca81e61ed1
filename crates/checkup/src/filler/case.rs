//! A turn that went wrong, and what can be told from it at a glance.

use std::io;
use std::time::Duration;

use grid_core::{Bitboard, Point};

use super::allowances::Allowances;
use super::causes::*;
use super::position::{Delivery, Position};
use super::puzzles::SURRENDERS;
use super::session::{Session, Symptom};
use crate::exam::Exam;
use crate::outcome::Cause;

/// Counting from 1, or counting a row's number or the lines above the rows as cells.
#[rustfmt::skip]
const USUAL_SHIFTS: [(i32, i32); 10] = [(1, 1), (-1, -1), (0, 1), (0, -1), (0, 4), (0, -4), (1, 0), (2, 0), (1, 4), (2, 4)];

#[derive(Clone)]
pub struct Case<'a> {
    pub exam: &'a Exam<'a>,
    pub allowances: Allowances,
    pub position: Position,
    pub symptom: Symptom,
    /// All that the player was sent.
    pub input: Vec<u8>,
    /// The turns that it had played well before.
    pub earlier: Vec<Position>,
    /// The time for a reply in an experiment.
    pub limit: Duration,
}

impl Case<'_> {
    pub fn evident_cause(&self) -> Option<Cause> {
        let position = &self.position;
        if matches!(&self.symptom, Symptom::Gone(ending) if ending.is_over_memory) {
            return Some(MEMORY);
        }
        if position.delivery == Delivery::Trickle {
            return Some(CHUNKS);
        }
        let is_opening = position.mine.count() == 1 && self.earlier.is_empty();
        Some(match self.symptom {
            _ if position.legal_moves().is_empty() => NO_MOVE,
            Symptom::Stray(_) => STRAY,
            Symptom::Malformed(_) => MALFORMED,
            Symptom::Unfinished(_) => NO_NEWLINE,
            Symptom::Illegal(reply) if is_opening => {
                if position.allows(Point::new(reply.col, reply.row)) {
                    swapped(position.protocol)
                } else if position.turned_over().allows(reply) {
                    WRONG_SEAT
                } else if is_plainest(position) && self.shift().is_some() {
                    SHIFTED
                } else {
                    return None;
                }
            }
            _ => return None,
        })
    }

    /// The usual mistake in counting that would explain an illegal reply.
    pub fn shift(&self) -> Option<Point> {
        let Symptom::Illegal(reply) = self.symptom else {
            return None;
        };
        let mut shifts = USUAL_SHIFTS
            .into_iter()
            .map(|(row, col)| Point::new(row, col));
        shifts.find(|&shift| self.position.allows(reply - shift))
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
        self.after(&[], position)
    }

    /// The same, but with `earlier` turns before it.
    pub fn after(
        &self,
        earlier: &[Position],
        position: &Position,
    ) -> io::Result<Option<(Symptom, Vec<u8>)>> {
        let mut session = Session::start(self.exam, self.allowances)?;
        session.is_hasty = matches!(self.symptom, Symptom::Illegal(_) | Symptom::Gone(_));
        let mut turns = earlier.iter().chain([position]);
        let reply = turns.try_for_each(|turn| session.ask(turn, self.limit).map(drop));
        let reply = reply.and_then(|()| {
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
