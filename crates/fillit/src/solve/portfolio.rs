//! Answers a question by giving several searches turns.
//!
//! No one search suits every puzzle: the direction of a sweep alone can change its cost a
//! hundredfold. So each gets a budget, and the budgets double until one search has the answer. Every
//! search is exact, so it makes no difference to the answer which one that is.

use std::mem;
use std::sync::OnceLock;

use super::depth_first::{self, DeadEnds};
use super::pool::Pool;
use super::question::{Question, Verdict, earliest};
use super::stock::Placement;
use super::sweep::{BEAM_BYTES, Contenders, Opening, Scan, Symmetry, Turn, beam_search};
use super::{colouring, memory, stripes};

/// The positions that the depth-first search may look at.
const DEPTH_FIRST_BUDGET: usize = 1000;
/// The work that the contenders may do in their first turn.
const FIRST_BUDGET: usize = 2000;
/// The budget stops doubling here, long before it could overflow.
const LONGEST_TURN: usize = 20;
/// Stripes and a colouring are tried from this turn on, when they cost little beside one.
const COLOURING_TURN: usize = 6;
/// More beams than this would each be too narrow.
const MAX_BEAMS: usize = 4;
/// The most memory that the beams take. Beside them, the contenders may claim it too.
const MAX_BEAM_BYTES: usize = 20 << 20;

/// The searches, and what they have learnt from the questions so far.
pub(super) struct Portfolio<'a, const W: usize> {
    pool: &'a Pool,
    dead_ends: DeadEnds<W>,
    contenders: Contenders,
    /// The memory that the searches may hold.
    max_bytes: usize,
}

impl<'a, const W: usize> Portfolio<'a, W> {
    pub fn new(pool: &'a Pool) -> Self {
        Self {
            pool,
            dead_ends: DeadEnds::default(),
            contenders: Contenders::default(),
            max_bytes: usize::MAX,
        }
    }

    /// A packing, if there is one. With a pin, it is one that beats the pin by most.
    ///
    /// The position must be that of the last question, or follow from it by placing pieces.
    pub fn pack(&mut self, mut question: Question<W>) -> Option<Vec<Placement>> {
        self.contenders.end_question();
        let (mut best, mut turn) = (None, 0);
        loop {
            match depth_first::search(question, &mut self.dead_ends, DEPTH_FIRST_BUDGET) {
                Verdict::Packed(placements) => return Some(placements),
                Verdict::Impossible => return best,
                Verdict::Undecided => {}
            }
            let Some(opening) = self.take_turns(question, &mut turn) else {
                return best;
            };
            match question.pin {
                Some(pin) if !opening.is_earliest => {
                    let placements = self.complete(question, opening);
                    question.pin = Some(earliest(&placements, pin.shape));
                    best = Some(placements);
                }
                _ => {
                    self.contenders.end_question();
                    return Some(self.complete(question, opening));
                }
            }
        }
    }

    /// Finds the rest of a packing, which is a far smaller question than the whole. It gets
    /// contenders of its own, since later questions do not follow from it.
    fn complete(&mut self, question: Question<W>, opening: Opening) -> Vec<Placement> {
        let Opening {
            mut placements,
            pin,
            ..
        } = opening;
        let rest = (placements.iter().copied()).fold(Question { pin, ..question }, Question::after);
        let mut aside = Self {
            dead_ends: mem::take(&mut self.dead_ends),
            max_bytes: self.spare_bytes(),
            ..Self::new(self.pool)
        };
        placements.extend(
            aside
                .pack(rest)
                .expect("a search has seen a packing that opens so"),
        );
        self.dead_ends = aside.dead_ends;
        placements
    }

    /// How some packing opens, if there is one. `turn` counts the turns that decided nothing.
    fn take_turns(&mut self, question: Question<W>, turn: &mut usize) -> Option<Opening> {
        self.max_bytes = self.max_bytes.min(memory::budget());
        let colouring_turn = COLOURING_TURN.max(*turn);
        loop {
            match self.take_turn(question, *turn, *turn == colouring_turn) {
                Verdict::Packed(opening) => return Some(opening),
                Verdict::Impossible => return None,
                Verdict::Undecided => *turn += 1,
            }
        }
    }

    /// Runs stripes, a colouring and beams beside the contenders. The first to have a verdict stops
    /// the others.
    fn take_turn(
        &mut self,
        question: Question<W>,
        turn: usize,
        needs_colouring: bool,
    ) -> Verdict<Opening> {
        let verdict = OnceLock::new();
        let is_decided = || verdict.get().is_some();
        let report = |found| {
            if found != Verdict::Undecided {
                verdict.get_or_init(|| found);
            }
        };
        let (pool, budget) = (self.pool, budget(turn));
        let beam_bytes = self.spare_bytes().min(MAX_BEAM_BYTES);
        // A beam is one thread's work, so many threads share its budget among several.
        let beams = if self.contenders.are_near_the_end() {
            0
        } else {
            (pool.threads() / 2).clamp(1, MAX_BEAMS)
        };
        // A packing that leaves its holes early in one direction, where a beam would drop it,
        // leaves them late in another.
        let directions = Symmetry::ALL.iter().cycle().skip(turn * beams).take(beams);
        let run_beam = |&direction| {
            let width = beam_budget(budget).div_ceil(beams * question.position.left.count());
            let scan = Scan::new(question, direction);
            let width = width.min(beam_bytes / beams / BEAM_BYTES).max(1);
            let found = beam_search(&scan, width, is_decided);
            report(found.map_or(Verdict::Undecided, |placements| {
                Verdict::Packed(Opening::whole(placements))
            }));
        };
        pool.join(
            || {
                if needs_colouring && (stripes::refutes(question) || colouring::refutes(question)) {
                    report(Verdict::Impossible);
                }
                pool.map(directions.collect(), run_beam);
            },
            || {
                let turn = Turn {
                    pool,
                    budget,
                    max_bytes: self.max_bytes,
                };
                report(self.contenders.take_turn(question, turn, is_decided));
            },
        );
        verdict.into_inner().unwrap_or(Verdict::Undecided)
    }

    fn spare_bytes(&self) -> usize {
        self.max_bytes.saturating_sub(self.contenders.bytes())
    }
}

/// The work that the contenders may do in a turn.
fn budget(turn: usize) -> usize {
    FIRST_BUDGET << turn.min(LONGEST_TURN)
}

/// A beam's width times its steps, in a turn that gives the contenders `budget`. Its share shrinks,
/// since a question that narrow beams have failed at likely has no packing. The numbers were
/// fitted to slow puzzles.
fn beam_budget(budget: usize) -> usize {
    (22.0 * (budget as f64).powf(0.62)) as usize
}
