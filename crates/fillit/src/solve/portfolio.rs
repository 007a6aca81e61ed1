//! Answers a question by giving several searches turns.
//!
//! No one search suits every puzzle: the direction of a sweep alone can change its cost a
//! hundredfold. So each gets a budget, and the budgets double until one search has the answer. They
//! count positions and not time, so that a run is the same on every machine.

use super::depth_first::{self, DeadEnds};
use super::question::{Question, Verdict, earliest};
use super::rules::tighten;
use super::stock::Placement;
use super::sweep::{Opening, Scan, Sweep, Symmetry, Workspace, beam_search};
use super::{colouring, memory};

/// The positions that the depth-first search may look at.
const DEPTH_FIRST_BUDGET: usize = 1000;
/// The positions that the sweeps may look at in their first turn.
const FIRST_BUDGET: usize = 2000;
/// The two shortcuts are tried once the budget is this large, and so they cost little beside a turn.
const SHORTCUT_BUDGET: usize = 100_000;
/// The largest budget for one anchor.
const ANCHOR_BUDGET: usize = 32_000;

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
        let Verdict::Packed(opening) = running.take_turns(question, usize::MAX) else {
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

/// Puts the pinned piece on each anchor in turn, until one leaves a hard question.
///
/// A sweep learns of the holes that this piece forces only when it gets there. With the piece in
/// place, sweeps from every side know of them from the start.
fn try_anchors<const W: usize>(question: Question<W>, held_bytes: usize) -> Verdict<Opening> {
    let Some(pin) = question.pin.filter(|_| question.position.left.count() > 1) else {
        return Verdict::Undecided;
    };
    for anchor in question.anchors_before(pin).indices() {
        let placement = question.stock.shape(pin.shape).at(anchor);
        let rest = question.after(placement);
        let Some((position, _)) = tighten(rest.stock, rest.position) else {
            continue;
        };
        let rest = Question { position, ..rest };
        match Portfolio::new(held_bytes).take_turns(rest, ANCHOR_BUDGET) {
            Verdict::Impossible => {}
            Verdict::Undecided => return Verdict::Undecided,
            Verdict::Packed(mut opening) => {
                opening.placements.push(placement);
                opening.is_earliest = true;
                return Verdict::Packed(opening);
            }
        }
    }
    Verdict::Impossible
}

/// A beam's width times its steps, in a turn that gives the sweeps `budget`. Its share shrinks,
/// since a question that narrow beams have failed at likely has no packing.
fn beam_budget(budget: usize) -> usize {
    (budget / 5).min(budget / 24 + 10_000)
}

/// The searches for one hard question. They go on where they were when its pin gets harder.
struct Portfolio {
    /// One in each direction, the most promising first. There are none before their first turn.
    sweeps: Vec<Sweep>,
    workspace: Workspace,
    /// The turns that decided nothing.
    turns: usize,
    budget: usize,
    /// By how much the sweeps' last step overran their budget.
    debt: usize,
    held_bytes: usize,
}

impl Portfolio {
    fn new(held_bytes: usize) -> Self {
        Self {
            sweeps: Vec::new(),
            workspace: Workspace::default(),
            turns: 0,
            budget: FIRST_BUDGET,
            debt: 0,
            held_bytes,
        }
    }

    /// It gives up once a turn's budget would pass `most`.
    fn take_turns<const W: usize>(
        &mut self,
        question: Question<W>,
        most: usize,
    ) -> Verdict<Opening> {
        let mut has_tried_shortcuts = false;
        while self.budget <= most {
            let mut verdict = Verdict::Undecided;
            if self.budget >= SHORTCUT_BUDGET && !has_tried_shortcuts {
                if colouring::refutes(question) {
                    return Verdict::Impossible;
                }
                verdict = try_anchors(question, self.bytes());
                has_tried_shortcuts = true;
            }
            let verdict = verdict
                .or_else(|| self.run_beam(question))
                .or_else(|| self.run_sweeps(question));
            if verdict != Verdict::Undecided {
                return verdict;
            }
            self.turns += 1;
            self.budget = self.budget.saturating_mul(2);
        }
        Verdict::Undecided
    }

    /// Each turn's beam goes another way. A packing that leaves its holes early in one direction,
    /// where a beam would drop it, leaves them late in another.
    fn run_beam<const W: usize>(&mut self, question: Question<W>) -> Verdict<Opening> {
        if self.sweeps.first().is_some_and(Sweep::is_past_its_widest) {
            return Verdict::Undecided;
        }
        let scan = Scan::new(question, Symmetry::ALL[self.turns % Symmetry::ALL.len()]);
        let width = beam_budget(self.budget).div_ceil(question.position.left.count());
        let spare_bytes = self.spare_bytes();
        beam_search(scan, width, &mut self.workspace, spare_bytes)
    }

    /// Steps whichever sweep looks nearest its end, until the budget is spent.
    fn run_sweeps<const W: usize>(&mut self, question: Question<W>) -> Verdict<Opening> {
        if self.sweeps.is_empty() {
            let scans = Symmetry::ALL
                .iter()
                .map(|&symmetry| Scan::new(question, symmetry));
            self.sweeps.extend(scans.map(Sweep::new));
        }
        if let Some(pin) = question.pin {
            self.sweeps.iter_mut().for_each(|sweep| sweep.set_pin(pin));
        }
        while self.debt < self.budget {
            self.sweeps
                .sort_by(|a, b| a.outlook().total_cmp(&b.outlook()));
            // A step may use half of the spare memory, and a wide layer at most doubles.
            while self.sweeps.len() > 1 && self.spare_bytes() < 4 * self.sweeps[0].bytes() {
                self.sweeps.pop();
            }
            let (work, spare_bytes) = (self.workspace.work(), self.spare_bytes());
            match self.sweeps[0].step(&mut self.workspace, spare_bytes) {
                Verdict::Undecided => self.debt += self.workspace.work() - work,
                verdict => return verdict,
            }
        }
        self.debt -= self.budget;
        Verdict::Undecided
    }

    /// The memory that is in use, here and by other searches.
    fn bytes(&self) -> usize {
        self.held_bytes + self.sweeps.iter().map(Sweep::bytes).sum::<usize>()
    }

    fn spare_bytes(&self) -> usize {
        memory::budget().saturating_sub(self.bytes())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::solve::tests::Case;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn trying_each_anchor_agrees_with_plain_backtracking(case in Case::any()) {
            let question = case.question();
            if question.pin.is_none() || question.position.left.count() < 2 {
                return Ok(());
            }
            case.check(match try_anchors(question, 0) {
                Verdict::Packed(opening) => Some(complete(question, opening, &mut DeadEnds::default(), 0)),
                Verdict::Impossible => None,
                Verdict::Undecided => panic!("the cases are small"),
            });
        }
    }
}
