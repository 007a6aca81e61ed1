//! Shares time and memory among the searches that can prove a hard question impossible.

use std::mem;

use super::contender::Contender;
use super::outlines::{Builder, Pricing};
use super::scan::Scan;
use super::search::{Opening, Sweep};
use super::symmetry::Symmetry;
use crate::solve::pool::Pool;
use crate::solve::question::{Question, Verdict};

/// Graphs join once a turn's budget is this large. Smaller questions are not worth their start.
const GRAPH_BUDGET: usize = 25_000;
/// A contender that holds less than this is the last to be given up for its memory.
const SMALL_BYTES: usize = 1 << 19;

/// What the contenders have for one turn.
#[derive(Clone, Copy)]
pub struct Turn<'a> {
    pub pool: &'a Pool,
    /// The work that they may do. A unit is the time that it takes to build an edge of a graph.
    pub budget: usize,
    /// The memory that they may hold.
    pub max_bytes: usize,
}

/// A sweep and a graph in each direction, less those that have been given up.
#[derive(Default)]
pub struct Contenders {
    /// The most promising comes first.
    all: Vec<Contender>,
    /// Whether this question has had its own sweeps, and its own graphs.
    has_sweeps: bool,
    has_graphs: bool,
    /// By how much the last step overran the budget.
    debt: usize,
}

impl Contenders {
    /// The memory that they hold.
    pub fn bytes(&self) -> usize {
        self.all.iter().map(Contender::bytes).sum()
    }

    /// Whether the most promising is likely to finish soon.
    pub fn are_near_the_end(&self) -> bool {
        self.all.first().is_some_and(Contender::is_near_its_end)
    }

    /// Keeps only a finished graph, which serves later questions too.
    pub fn end_question(&mut self) {
        self.all.retain(|it| matches!(it, Contender::Pricing(_)));
        *self = Self {
            all: mem::take(&mut self.all),
            ..Self::default()
        };
    }

    /// Steps whichever look nearest their end, until the turn is over or `is_needless`. Until
    /// [`end_question`](Self::end_question), the question may change only to a harder pin.
    pub fn take_turn<const W: usize>(
        &mut self,
        question: Question<W>,
        turn: Turn,
        is_needless: impl Fn() -> bool,
    ) -> Verdict<Opening> {
        self.all.iter_mut().for_each(|it| it.ask(question));
        while self.debt < turn.budget {
            if is_needless() {
                return Verdict::Undecided;
            }
            self.enter(question, turn.budget);
            match self.step(question, turn) {
                Verdict::Undecided => {}
                verdict => return verdict,
            }
        }
        self.debt -= turn.budget;
        Verdict::Undecided
    }

    /// Starts the contenders that are due.
    fn enter<const W: usize>(&mut self, question: Question<W>, budget: usize) {
        let scans = |question| (Symmetry::ALL.iter()).map(move |&it| Scan::new(question, it));
        // A graph that has crowded out the sweeps may still fail.
        if !self.has_sweeps || self.all.is_empty() {
            self.all
                .extend(scans(question).map(Sweep::new).map(Contender::Sweep));
            self.has_sweeps = true;
        }
        if !self.has_graphs && budget >= GRAPH_BUDGET {
            self.all.extend(
                scans(question.lenient())
                    .map(Builder::new)
                    .map(Contender::Builder),
            );
            self.has_graphs = true;
        }
    }

    /// Steps the leader. If it cannot keep the threads busy, those next in line step beside it.
    fn step<const W: usize>(&mut self, question: Question<W>, turn: Turn) -> Verdict<Opening> {
        let Turn {
            pool,
            max_bytes,
            budget,
        } = turn;
        self.all
            .sort_by(|a, b| a.outlook(budget).total_cmp(&b.outlook(budget)));
        if self.all[0].outgrows(max_bytes) {
            self.all.remove(0);
            return Verdict::Undecided;
        }
        let spare_bytes = self.make_room(max_bytes);
        let share = spare_bytes / pool.threads();
        let is_narrow = |it: &&Contender| !it.is_wide() && it.appetite() <= share;
        let count = self
            .all
            .iter()
            .take(pool.threads())
            .take_while(is_narrow)
            .count()
            .max(1);
        let steps = pool.map(self.all.drain(..count).collect(), |mut contender| {
            let mut work = 0;
            let verdict = contender.step(pool, spare_bytes / count, &mut work);
            (contender, verdict, work)
        });
        let mut decision = Verdict::Undecided;
        for (rank, (contender, verdict, work)) in steps.into_iter().enumerate() {
            self.all.insert(rank, contender);
            self.debt += work;
            decision = decision.or_else(|| verdict);
        }
        self.promote(question);
        decision
    }

    /// Goes on to price a graph that is built. The other graphs are given up: they would have much the
    /// same paths, and so be as hard to prune.
    fn promote<const W: usize>(&mut self, question: Question<W>) {
        let is_built =
            |it: &Contender| matches!(it, Contender::Builder(builder) if builder.is_done());
        if let Some(rank) = self.all.iter().position(is_built)
            && let Contender::Builder(builder) = self.all.remove(rank)
        {
            self.all.retain(|it| matches!(it, Contender::Sweep(_)));
            self.all.insert(
                rank.min(self.all.len()),
                Contender::Pricing(Pricing::new(builder, question)),
            );
        }
    }

    /// Gives up the least promising until the leader has room to step, and returns the spare memory.
    fn make_room(&mut self, max_bytes: usize) -> usize {
        while self.all.len() > 1 && self.bytes() + self.all[0].appetite() > max_bytes {
            let large = self.all[1..]
                .iter()
                .rposition(|it| it.bytes() > SMALL_BYTES);
            self.all
                .remove(large.map_or(self.all.len() - 1, |rank| rank + 1));
        }
        max_bytes.saturating_sub(self.bytes())
    }
}
