//! From a symptom to its cause, by experiment.
//!
//! Each suspected cause comes with a variant of the position that lacks just that difficulty.
//! The first variant that the player gets right names the cause. That shows nothing unless the
//! unchanged case fails again, so it is tried first.

use std::io;

use filler_rules::Protocol;
use grid_core::{Bitboard, Point, Size};
use launch::{Moment, cores, side_by_side};

use super::case::{Case, is_plainest};
use super::causes::*;
use super::position::{Delivery, Position, is_negative};
use super::puzzles::SURRENDERS;
use super::session::{Session, Symptom};
use crate::outcome::{Cause, Failure, Repeat};
use crate::process::Process;

/// A player that chooses at random may get a variant right by luck, but hardly this often.
const PROOFS: usize = 3;
/// How often the unchanged case must fail, the first time included.
const CONTROLS: usize = 3;

impl Case<'_> {
    /// With the least input that shows it.
    pub fn failure(mut self, cause: Cause) -> io::Result<Failure> {
        let needs_history = [MEMORY_OF_TURNS, EXITS, UNSTEADY, MEMORY].contains(&cause);
        if !needs_history && cause != LARGE_MAP && cause != CHUNKS {
            self.shrink()?;
        }
        let repeat = match self.symptom {
            _ if cause == CHUNKS => Repeat::Checkup,
            Symptom::Silent(_) => Repeat::StdinHeldOpen,
            _ => Repeat::Stdin,
        };
        let seen = match self.earlier.len() + 1 {
            1 => self.symptom.describe(&self.position),
            turn => format!("on turn {turn}, {}", self.symptom.describe(&self.position)),
        };
        Ok(cause.because(seen, &self.input, repeat))
    }

    pub fn cause(&self) -> io::Result<Cause> {
        if self.misprints_negatives()? {
            return Ok(NEGATIVE);
        }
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
        if !self.earlier.is_empty() && self.is_cured_by(&self.position)? {
            return Ok(match &self.symptom {
                _ if !self.fails_again(&self.earlier)? => self.cause_by_sight(),
                Symptom::Gone(ending) if !ending.is_crash() => EXITS,
                _ => MEMORY_OF_TURNS,
            });
        }
        if !self.fails_again(&[])? {
            return Ok(self.cause_by_sight());
        }
        for suspects in self.suspects().chunks(cores()) {
            let cures = side_by_side(cores(), suspects, |_, (_, variant)| {
                self.is_cured_by(variant)
            });
            for ((cause, _), is_cure) in suspects.iter().zip(cures) {
                if is_cure? {
                    return Ok(cause.clone());
                }
            }
        }
        if self.needs_its_usual_path()? {
            return Ok(OWN_PATH);
        }
        Ok(silence.unwrap_or_else(|| self.remaining_cause()))
    }

    /// Whether the position fails every time after these `earlier` turns.
    fn fails_again(&self, earlier: &[Position]) -> io::Result<bool> {
        // A timeout becomes a case only when it has come twice.
        let known =
            1 + usize::from(self.symptom.is_a_timeout() && earlier.len() == self.earlier.len());
        for _ in known..CONTROLS {
            if self.after(earlier, &self.position)?.is_none() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// For a fault that comes and goes, where no experiment can be trusted.
    fn cause_by_sight(&self) -> Cause {
        self.near_miss()
            .map_or(UNSTEADY, |_| self.remaining_cause())
    }

    fn needs_its_usual_path(&self) -> io::Result<bool> {
        let mut renamed = self.clone();
        renamed.allowances.usual_path = true;
        // Each experiment on a silent player takes long, and one that dislikes its name says so.
        let may_be = is_plainest(&self.position) && !self.symptom.is_a_timeout();
        Ok(may_be && renamed.is_cured_by(&self.position)?)
    }

    /// A home-made function for printing numbers may make nonsense of a negative one.
    fn misprints_negatives(&self) -> io::Result<bool> {
        let it = &self.position;
        Ok(
            matches!(self.symptom, Symptom::Stray(_) | Symptom::Malformed(_))
                && it.legal_moves().into_iter().any(is_negative)
                && self.alone(it)?.is_some()
                && self.is_cured_by(&it.but(|it| it.piece = it.piece.trimmed()))?,
        )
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
        let suspects = [
            (
                covers_lower_case || is_lost && !it.lower_case.is_empty(),
                lower_case(it.protocol),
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
            (_, Symptom::Illegal(corner)) if SURRENDERS.contains(corner) => {
                if is_plainest(&self.position) {
                    GIVES_UP
                } else {
                    MISSED
                }
            }
            _ => DETACHED,
        }
    }

    /// Sends the turn twice and ends the input. A buffer then lets out both replies in one write,
    /// where a player that was waiting for more input writes them one by one.
    fn cause_of_silence(&self) -> io::Result<Cause> {
        let mut session = Session::start(self.exam, self.allowances)?;
        let start = session.deliver(&self.position, self.limit);
        session.deliver(&self.position, self.limit);
        session.process.close_input();
        session
            .process
            .wait_fairly(start, self.limit, Process::has_exited);
        let ending = session.process.end_by(Moment::now());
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
}
