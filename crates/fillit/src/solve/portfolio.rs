//! Answers a question by giving several searches turns.
//!
//! No one search suits every puzzle: the direction of a sweep alone can change its cost a
//! hundredfold. So each gets a budget, and the budgets double until one search has the answer. They
//! count positions and not time, so that a run is the same on every machine.

use super::depth_first::{self, DeadEnds};
use super::question::{Question, Verdict, earliest};
use super::stock::Placement;
use super::sweep::{Contenders, Opening, Scan, Symmetry, Workspace, beam_search};
use super::{colouring, memory};

/// The positions that the depth-first search may look at.
const DEPTH_FIRST_BUDGET: usize = 1000;
/// The positions that the contenders may look at in their first turn.
const FIRST_BUDGET: usize = 2000;
/// A colouring is tried once the budget is this large, and so it costs little beside a turn.
const COLOURING_BUDGET: usize = 100_000;

/// A packing, if there is one. With a pin, it is one that beats the pin by most.
pub(super) fn pack<const W: usize>(
    question: Question<W>,
    dead_ends: &mut DeadEnds<W>,
) -> Option<Vec<Placement>> {
    pack_beside(question, dead_ends, 0)
}

/// As [`pack`], while other searches hold `held_bytes` of the memory.
fn pack_beside<const W: usize>(
    mut question: Question<W>,
    dead_ends: &mut DeadEnds<W>,
    held_bytes: usize,
) -> Option<Vec<Placement>> {
    let (mut best, mut portfolio) = (None, None);
    loop {
        match depth_first::search(question, dead_ends, DEPTH_FIRST_BUDGET) {
            Verdict::Packed(placements) => return Some(placements),
            Verdict::Impossible => return best,
            Verdict::Undecided => {}
        }
        let running = portfolio.get_or_insert_with(|| Portfolio::new(held_bytes));
        let Some(opening) = running.take_turns(question) else {
            return best;
        };
        match question.pin {
            Some(pin) if !opening.is_earliest => {
                let placements = complete(question, opening, dead_ends, running.bytes());
                question.pin = Some(earliest(&placements, pin.shape));
                best = Some(placements);
            }
            _ => {
                drop(portfolio);
                return Some(complete(question, opening, dead_ends, held_bytes));
            }
        }
    }
}

/// Finds the rest of a packing, which is a far smaller question than the whole.
fn complete<const W: usize>(
    question: Question<W>,
    Opening {
        mut placements,
        pin,
        ..
    }: Opening,
    dead_ends: &mut DeadEnds<W>,
    held_bytes: usize,
) -> Vec<Placement> {
    let rest = placements
        .iter()
        .copied()
        .fold(Question { pin, ..question }, Question::after);
    let ending = pack_beside(rest, dead_ends, held_bytes);
    placements.extend(ending.expect("the sweep has seen a packing that opens so"));
    placements
}

/// A beam's width times its steps, in a turn that gives the contenders `budget`. Its share shrinks,
/// since a question that narrow beams have failed at likely has no packing.
fn beam_budget(budget: usize) -> usize {
    (budget / 5).min(budget / 24 + 10_000)
}

/// The searches for one hard question. They go on where they were when its pin gets harder.
struct Portfolio {
    contenders: Contenders,
    workspace: Workspace,
    /// The turns that decided nothing.
    turns: usize,
    budget: usize,
    held_bytes: usize,
}

impl Portfolio {
    fn new(held_bytes: usize) -> Self {
        Self {
            contenders: Contenders::default(),
            workspace: Workspace::default(),
            turns: 0,
            budget: FIRST_BUDGET,
            held_bytes,
        }
    }

    /// How some packing opens, if there is one.
    fn take_turns<const W: usize>(&mut self, question: Question<W>) -> Option<Opening> {
        let max_bytes = memory::budget().saturating_sub(self.held_bytes);
        let mut has_coloured = false;
        loop {
            if self.budget >= COLOURING_BUDGET && !has_coloured {
                if colouring::refutes(question) {
                    return None;
                }
                has_coloured = true;
            }
            let verdict = self.run_beam(question).or_else(|| {
                (self.contenders).take_turn(question, &mut self.workspace, self.budget, max_bytes)
            });
            match verdict {
                Verdict::Packed(opening) => return Some(opening),
                Verdict::Impossible => return None,
                Verdict::Undecided => {}
            }
            self.turns += 1;
            self.budget = self.budget.saturating_mul(2);
        }
    }

    /// Each turn's beam goes another way. A packing that leaves its holes early in one direction,
    /// where a beam would drop it, leaves them late in another.
    fn run_beam<const W: usize>(&mut self, question: Question<W>) -> Verdict<Opening> {
        if self.contenders.are_near_the_end() {
            return Verdict::Undecided;
        }
        let scan = Scan::new(question, Symmetry::ALL[self.turns % Symmetry::ALL.len()]);
        let width = beam_budget(self.budget).div_ceil(question.position.left.count());
        let spare_bytes = memory::budget().saturating_sub(self.bytes());
        beam_search(scan, width, &mut self.workspace, spare_bytes)
    }

    /// The memory that is in use, here and by other searches.
    fn bytes(&self) -> usize {
        self.held_bytes + self.contenders.bytes()
    }
}
