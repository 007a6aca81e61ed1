//! Shares time and memory among the searches that can prove a hard question impossible.

use super::contender::Contender;
use super::expand::Workspace;
use super::outlines::Builder;
use super::scan::Scan;
use super::search::{Opening, Sweep};
use super::symmetry::Symmetry;
use crate::solve::question::{Question, Verdict};

/// Graphs join once a turn's budget is this large. Smaller questions are not worth their start.
const GRAPH_BUDGET: usize = 60_000;
/// A contender that holds less than this is the last to be given up for its memory.
const SMALL_BYTES: usize = 1 << 19;

/// A sweep and a graph in each direction, less those that have been given up.
#[derive(Default)]
pub struct Contenders {
    /// The most promising comes first. There are none before their first turn.
    all: Vec<Contender>,
    has_graphs: bool,
    /// By how much the last step overran the budget.
    debt: usize,
}

impl Contenders {
    /// The memory that they hold.
    pub fn bytes(&self) -> usize {
        self.all.iter().map(Contender::bytes).sum()
    }

    /// Whether the most promising has less work ahead than behind.
    pub fn are_near_the_end(&self) -> bool {
        self.all.first().is_some_and(Contender::is_near_its_end)
    }

    /// Steps whichever looks nearest its end, until `budget` is spent. They may hold `max_bytes`.
    /// Each turn must have the same question, but for a pin that gets harder.
    pub fn take_turn<const W: usize>(
        &mut self,
        question: Question<W>,
        workspace: &mut Workspace,
        budget: usize,
        max_bytes: usize,
    ) -> Verdict<Opening> {
        let scans = || (Symmetry::ALL.iter()).map(|&symmetry| Scan::new(question, symmetry));
        if let Some(pin) = question.pin {
            self.all.iter_mut().for_each(|it| it.set_pin(pin));
        }
        while self.debt < budget {
            // A graph that has crowded out the sweeps may still fail.
            if self.all.is_empty() {
                self.all
                    .extend(scans().map(Sweep::new).map(Contender::Sweep));
            }
            if budget >= GRAPH_BUDGET && !self.has_graphs {
                self.all
                    .extend(scans().map(Builder::new).map(Contender::Builder));
                self.has_graphs = true;
            }
            let work = workspace.work();
            match self.step(workspace, max_bytes) {
                Verdict::Undecided => self.debt += workspace.work() - work,
                verdict => return verdict,
            }
        }
        self.debt -= budget;
        Verdict::Undecided
    }

    fn step(&mut self, workspace: &mut Workspace, max_bytes: usize) -> Verdict<Opening> {
        self.all.sort_by(|a, b| a.outlook().total_cmp(&b.outlook()));
        let mut first = self.all.remove(0);
        if first.outgrows(max_bytes) {
            return Verdict::Undecided;
        }
        let spare_bytes = |others: &Self| max_bytes.saturating_sub(others.bytes() + first.bytes());
        while spare_bytes(self) < first.appetite() && !self.all.is_empty() {
            let large = self.all.iter().rposition(|it| it.bytes() > SMALL_BYTES);
            self.all.remove(large.unwrap_or(self.all.len() - 1));
        }
        let verdict = first.step(workspace, spare_bytes(self));
        self.all.insert(0, first.promoted());
        verdict
    }
}
