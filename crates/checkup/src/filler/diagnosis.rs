//! From a symptom to its cause, by experiment.
//!
//! Each suspected cause comes with a variant of the position that lacks just that difficulty.
//! The first variant that the player gets right names the cause.

use std::io;
use std::mem::discriminant;
use std::time::Duration;

use filler_rules::Protocol;
use grid_core::{Bitboard, Point, Size};
use referee_clock::Moment;

use super::causes::*;
use super::position::{Delivery, Position, is_negative};
use super::puzzles::SURRENDERS;
use super::session::{Session, Symptom};
use crate::exam::{Exam, side_by_side};
use crate::outcome::{Cause, Failure, Repeat};

/// A player that chooses at random may get a variant right by luck, but hardly this often.
const PROOFS: usize = 3;
const SHRINKING_TIME: Duration = Duration::from_secs(3);
const LEAST_SIDE: usize = 4;
/// Counting from 1, or counting a row's number or the lines above the rows as cells.
const USUAL_SHIFTS: [(i32, i32); 8] = [
    (1, 1),
    (-1, -1),
    (0, 4),
    (0, -4),
    (1, 0),
    (2, 0),
    (1, 4),
    (2, 4),
];

/// A turn that went wrong.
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
    pub fn diagnose(mut self) -> io::Result<Failure> {
        let cause = self.cause()?;
        let needs_history = cause == MEMORY_OF_TURNS || cause == EXITS;
        if !needs_history && cause != LARGE_MAP && cause != CHUNKS {
            self.shrink()?;
        }
        let repeat = match self.symptom {
            _ if cause == CHUNKS => Repeat::Checkup,
            Symptom::Silent(_) => Repeat::StdinHeldOpen,
            _ => Repeat::Stdin,
        };
        let seen = match self.turns {
            1 => self.symptom.describe(&self.position),
            turn => format!("on turn {turn}, {}", self.symptom.describe(&self.position)),
        };
        Ok(cause.because(seen, &self.input, repeat))
    }

    fn cause(&self) -> io::Result<Cause> {
        if let Some(cause) = self.evident_cause() {
            return Ok(cause);
        }
        let silence = match self.symptom {
            Symptom::Silent(_) => Some(self.cause_of_silence()?),
            _ => None,
        };
        if let Some(cause) = silence
            .clone()
            .filter(|it| [NO_FLUSH, REPLY_ON_STDERR].contains(it))
        {
            return Ok(cause);
        }
        let suspects = self.suspects();
        let cures = side_by_side(suspects.len(), &suspects, |_, (_, variant)| {
            self.is_cured_by(variant)
        });
        for ((cause, _), is_cure) in suspects.into_iter().zip(cures) {
            if is_cure? {
                return Ok(cause);
            }
        }
        Ok(silence.unwrap_or_else(|| self.remaining_cause()))
    }

    fn evident_cause(&self) -> Option<Cause> {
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

    /// In order: a later variant may cure an earlier cause too.
    fn suspects(&self) -> Vec<(Cause, Position)> {
        let it = &self.position;
        let moves = it.legal_moves();
        let every_move = |test: &dyn Fn(Point) -> bool| moves.iter().all(|&corner| test(corner));
        let reply = if let Symptom::Illegal(corner) = self.symptom {
            Some(corner)
        } else {
            None
        };
        // A move that just breaks a rule speaks for itself. Having no idea where to play does not.
        let is_lost = self.near_miss().is_none();
        let is_clamped = |at: Point| reply == Some(Point::new(at.row.max(0), at.col.max(0)));
        let has_no_offset = reply.is_some_and(|at| it.allows(at - it.padding()));
        let covers_lower_case = reply.is_some_and(|at| it.cover(at).lower_case > 0);
        let Size { rows, cols } = it.size();
        let trimmed = it.but(|it| it.piece = it.piece.trimmed());
        let other_school = if it.protocol == Protocol::Anfield {
            Protocol::PLATEAU
        } else {
            Protocol::Anfield
        };
        let after_earlier_turns = match &self.symptom {
            Symptom::Gone(ending) if !ending.is_crash() => EXITS,
            _ => MEMORY_OF_TURNS,
        };
        let suspects = [
            (self.turns > 1, after_earlier_turns, it.clone()),
            (
                covers_lower_case || is_lost && !it.lower_case.is_empty(),
                LOWER_CASE,
                it.but(|it| it.lower_case = it.lower_case.cleared()),
            ),
            (has_no_offset, BOX_CORNER, trimmed.clone()),
            (
                every_move(&|at| is_negative(at) && (is_lost || is_clamped(at))),
                NEGATIVE,
                trimmed.clone(),
            ),
            (
                is_lost
                    && every_move(&|at| !it.size().contains(it.far_corner(at)) || is_negative(at)),
                OVERHANG,
                trimmed.clone(),
            ),
            (
                is_lost && every_move(&|at| it.box_reaches_edge(at)),
                EDGE,
                trimmed.reframed(Point::new(-1, -1), Size::new(rows + 2, cols + 2)),
            ),
            (is_lost, WRONG_SEAT, it.but(|it| it.seat = it.seat.other())),
            (
                is_lost && !it.is_on_the_largest_map(),
                SIZE_SWAPPED,
                it.squared(),
            ),
            (
                is_plainest(it),
                CHUNKS,
                it.but(|it| it.delivery = Delivery::Joined),
            ),
            (
                is_plainest(it),
                OTHER_SCHOOL,
                it.but(|it| it.protocol = other_school),
            ),
        ];
        let applying = suspects.into_iter().filter(|&(applies, ..)| applies);
        applying
            .map(|(_, cause, variant)| (cause, variant))
            .collect()
    }

    fn remaining_cause(&self) -> Cause {
        let cover = self.near_miss().map(|corner| self.position.cover(corner));
        match (cover, &self.symptom) {
            (Some(cover), _) if cover.off_board > 0 => OFF_BOARD,
            (Some(cover), _) if cover.theirs > 0 => ON_OPPONENT,
            (Some(_), _) => OVERLAP,
            _ if self.position.is_on_the_largest_map() => LARGE_MAP,
            (_, Symptom::Gone(ending)) if ending.has_failed() => CRASH,
            (_, Symptom::Gone(_)) => EXITS,
            (_, Symptom::Illegal(corner)) if SURRENDERS.contains(corner) => MISSED,
            _ => DETACHED,
        }
    }

    /// An illegal reply that covers a cell of the player's own, and so was meant as a move.
    fn near_miss(&self) -> Option<Point> {
        let Symptom::Illegal(corner) = self.symptom else {
            return None;
        };
        (corner != SURRENDERS[0] && self.position.cover(corner).mine > 0).then_some(corner)
    }

    /// Sends the turn twice and ends the input. A buffer then lets out both replies in one write,
    /// where a player that was waiting for more input writes them one by one.
    fn cause_of_silence(&self) -> io::Result<Cause> {
        let mut session = Session::start(self.exam)?;
        let start = session.deliver(&self.position, self.limit);
        session.deliver(&self.position, self.limit);
        let ending = session.process.end_by(start + self.limit);
        let (heard, first_write) = (session.process.heard(), session.process.first_write());
        let is_a_move = |line: &str| {
            let reply = Protocol::PLATEAU.read_reply(line.as_bytes());
            reply.is_some_and(|reply| reply.is_numeric())
        };
        Ok(
            match first_write.iter().filter(|&&byte| byte == b'\n').count() {
                _ if heard.is_empty() && ending.stderr.lines().any(is_a_move) => REPLY_ON_STDERR,
                _ if heard.is_empty() && ending.status.is_none() => TOO_SLOW,
                _ if heard.is_empty() => NO_REPLY,
                _ if !heard.contains(&b'\n') => NO_NEWLINE,
                2.. => NO_FLUSH,
                _ => READS_AHEAD,
            },
        )
    }

    fn is_cured_by(&self, variant: &Position) -> io::Result<bool> {
        for _ in 0..PROOFS {
            if self.alone(variant)?.is_some() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// What goes wrong when this is the player's first turn, and the input that it then had.
    fn alone(&self, position: &Position) -> io::Result<Option<(Symptom, Vec<u8>)>> {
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

    /// Drops the earlier turns, then rows and columns, while the same thing goes wrong.
    fn shrink(&mut self) -> io::Result<()> {
        if self.turns > 1 && !self.adopt(self.position.clone())?
            || matches!(self.symptom, Symptom::Silent(_))
        {
            return Ok(());
        }
        let deadline = Moment::now() + SHRINKING_TIME;
        let mut cut = self.position.size().rows / 2;
        while cut > 0 && Moment::now() < deadline {
            let mut has_shrunk = false;
            for smaller in crops(&self.position, cut) {
                has_shrunk = has_shrunk || Moment::now() < deadline && self.adopt(smaller)?;
            }
            cut /= if has_shrunk { 1 } else { 2 };
        }
        Ok(())
    }

    fn adopt(&mut self, position: Position) -> io::Result<bool> {
        let Some((symptom, input)) = self.alone(&position)? else {
            return Ok(false);
        };
        let other = Case {
            position,
            symptom,
            input,
            turns: 1,
            ..*self
        };
        let is_the_same = discriminant(&other.symptom) == discriminant(&self.symptom)
            && other.near_miss().is_some() == self.near_miss().is_some()
            && (self.turns > 1 || other.evident_cause() == self.evident_cause());
        if is_the_same {
            *self = other;
        }
        Ok(is_the_same)
    }
}

/// Whether this is the very first check, so that nothing is known to work yet.
fn is_plainest(position: &Position) -> bool {
    position.mine.count() == 1 && position.piece.size().area() == 2
}

/// The position less `cut` rows or columns on one side, if both players and a move are left.
fn crops(position: &Position, cut: usize) -> Vec<Position> {
    let (Size { rows, cols }, step) = (position.size(), cut as i32);
    let shorter = Size::new(rows.saturating_sub(cut), cols);
    let narrower = Size::new(rows, cols.saturating_sub(cut));
    let frames = [
        ((0, 0), shorter),
        ((0, 0), narrower),
        ((step, 0), shorter),
        ((0, step), narrower),
    ];
    let roomy = frames.into_iter().filter(|(_, size)| {
        size.rows.min(size.cols) >= LEAST_SIDE && size.holds(position.piece.size())
    });
    let cropped = roomy.map(|((row, col), size)| position.reframed(Point::new(row, col), size));
    let is_fair = |it: &Position| {
        let has_moves = |it: &Position| !it.legal_moves().is_empty();
        !it.mine.is_empty() && !it.theirs.is_empty() && has_moves(it) == has_moves(position)
    };
    cropped.filter(is_fair).collect()
}
