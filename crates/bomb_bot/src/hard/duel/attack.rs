//! Searches for the best chance of trapping a rival who plays as the opponent model expects.
//!
//! This is expectimax on a graph: the bot takes its best command, and the rival's are averaged by
//! their chances. Many lines of play meet in one position, so each is expanded only once, the most
//! promising first, and the values are worked out afterward.

use std::collections::BinaryHeap;
use std::ops::Range;

use bomb_rules::Command;
use grid_core::Bitboard;
use rustc_hash::FxHashMap;

use super::opponent::Opponent;
use super::room::confinement;
use super::stages::{BOT, Key, Position, RIVAL, Stages, table};
use crate::forecast::leading_to;
use crate::hard::view::outcomes;
use crate::hard::weights;

/// The graph has cycles, so values are backed up this many times, from the last node to the first.
const SWEEPS: usize = 4;

/// The tables start with room for so many nodes.
const USUAL_NODES: usize = 1700;

type NodeId = usize;

struct Node {
    position: Position,
    /// The chance of dooming the rival, less the cost of the bot's own doom.
    value: f32,
    /// The greatest chance of coming here that has been found, less a little for each tick.
    reach: f32,
    /// What `reach` is multiplied by to rank the node for expansion. It is 0 once that is done.
    interest: f32,
}

/// One of the bot's commands in an expanded node.
struct Branch {
    /// The value from the replies that doom one of the two at once.
    decided: f32,
    /// The other replies, among the edges.
    edges: Range<usize>,
}

pub(super) struct Expectimax<'a> {
    stages: &'a mut Stages,
    opponent: Opponent<'a>,
    nodes: Vec<Node>,
    by_position: FxHashMap<Key, NodeId>,
    confinements: FxHashMap<Key, f32>,
    /// The bits of a positive float sort as it does.
    frontier: BinaryHeap<(u32, NodeId)>,
    /// The expanded nodes in order, with their branches.
    expanded: Vec<(NodeId, Range<usize>)>,
    branches: Vec<Branch>,
    /// Chances, and where they lead.
    edges: Vec<(f32, NodeId)>,
}

impl<'a> Expectimax<'a> {
    pub fn new(stages: &'a mut Stages, opponent: Opponent<'a>) -> Self {
        Self {
            stages,
            opponent,
            nodes: Vec::with_capacity(USUAL_NODES),
            by_position: table(USUAL_NODES),
            confinements: table(USUAL_NODES / 4),
            frontier: BinaryHeap::new(),
            expanded: Vec::new(),
            branches: Vec::new(),
            edges: Vec::new(),
        }
    }

    /// The value of each of `roots`, which come with their chances, once the work is spent or no
    /// position of `least_priority` is left.
    pub fn values(
        mut self,
        roots: impl Iterator<Item = (Position, f32)>,
        least_priority: f32,
    ) -> Vec<f32> {
        let roots: Vec<_> = roots
            .map(|(position, chance)| self.arrive(position, chance))
            .collect();
        while self.stages.work_left() > 0
            && let Some((priority, id)) = self.frontier.pop()
            && f32::from_bits(priority) >= least_priority
        {
            if std::mem::take(&mut self.nodes[id].interest) > 0.0 {
                self.expand(id);
            }
        }
        (0..SWEEPS).for_each(|_| self.back_up());
        roots.into_iter().map(|id| self.nodes[id].value).collect()
    }

    /// The node of `position`, which has been reached with the chance `reach`.
    fn arrive(&mut self, position: Position, reach: f32) -> NodeId {
        let id = *self
            .by_position
            .entry(position.key())
            .or_insert(self.nodes.len());
        if id == self.nodes.len() {
            let node = self.leaf(position);
            self.nodes.push(node);
        }
        let node = &mut self.nodes[id];
        if reach > node.reach && node.interest > 0.0 {
            node.reach = reach;
            self.frontier.push(((reach * node.interest).to_bits(), id));
        }
        id
    }

    /// A node whose value is a guess. Cornering a sleeper leads nowhere by itself.
    fn leaf(&mut self, position: Position) -> Node {
        self.stages.charge();
        let cornered = self.cornered(position);
        let steps = position.cells[BOT].steps_to(position.cells[RIVAL]);
        let value = match self.is_blocked_in(position) {
            true => weights::BLOCKED_IN,
            false if self.opponent.is_asleep() => 0.0,
            false => weights::HERDING * cornered.powi(2),
        };
        let nearness = 1.0 / (1.0 + weights::INTEREST_FADE * steps.saturating_sub(2) as f32);
        Node {
            position,
            value,
            reach: 0.0,
            interest: nearness * (weights::LEAST_INTEREST + cornered + value),
        }
    }

    /// The rival's confinement once the bombs have gone off, which many positions share.
    fn cornered(&mut self, position: Position) -> f32 {
        let stage = self.stages[position.stage].last;
        let settled = Position { stage, ..position };
        let known = self.confinements.entry(settled.key());
        *known.or_insert_with(|| confinement(self.stages, settled)[RIVAL])
    }

    /// Whether the bot has only to stand where it is, for the rival to have no way out.
    fn is_blocked_in(&mut self, Position { stage, cells }: Position) -> bool {
        let threatened = self.stages[stage].threatened;
        if threatened.contains(cells[BOT]) || !threatened.contains(cells[RIVAL]) {
            return false;
        }
        let safe = self.stages.safe_around(stage, cells[BOT]);
        !leading_to(&safe, &self.stages[stage].walkable).contains(cells[RIVAL])
    }

    fn expand(&mut self, id: NodeId) {
        let Node {
            position, reach, ..
        } = self.nodes[id];
        let [own, theirs] = position.cells;
        let chances = self.opponent.chances(self.stages, position);
        let is_near = own.steps_to(theirs) <= weights::BOMB_RANGE;
        let first_branch = self.branches.len();
        for command in Command::ALL {
            let to = command.destination(own);
            if (is_near || command != Command::Bomb)
                && let Some(stage) = self.stages.after(position.stage, BOT, command, own)
                && self.stages[stage].safe.contains(to)
            {
                let reach = match command {
                    Command::Bomb => reach * weights::BOMB_FADE,
                    _ => reach,
                };
                let (first_edge, mut decided) = (self.edges.len(), 0.0);
                let replies = Command::ALL.into_iter().zip(chances);
                for (reply, chance) in
                    replies.filter(|&(_, chance)| chance >= weights::LEAST_CHANCE)
                {
                    let (stage, aim) = self.stages.after_reply(stage, reply, theirs);
                    let orders = outcomes(position.cells, [to, aim]);
                    let chance = chance / orders.len() as f32;
                    for cells in orders {
                        decided += self.follow(Position { stage, cells }, chance, reach);
                    }
                }
                let edges = first_edge..self.edges.len();
                self.branches.push(Branch { decided, edges });
            }
        }
        self.expanded.push((id, first_branch..self.branches.len()));
    }

    /// Takes a position in which both have moved, and the fuses are about to burn. Gives its share
    /// of the branch's value if one of the two is doomed, and otherwise adds an edge.
    fn follow(&mut self, Position { stage, cells }: Position, chance: f32, reach: f32) -> f32 {
        let stage = &self.stages[stage];
        match cells.map(|cell| stage.safe.contains(cell)) {
            [false, _] => -weights::CAUTION * chance,
            [true, false] => chance,
            [true, true] => {
                let next = Position {
                    stage: stage.next,
                    cells,
                };
                let id = self.arrive(next, reach * chance * weights::REACH_FADE);
                self.edges.push((weights::KILL_FADE * chance, id));
                0.0
            }
        }
    }

    fn back_up(&mut self) {
        for (id, branches) in self.expanded.iter().rev() {
            let mean = |Branch { decided, edges }: &Branch| {
                let edges = self.edges[edges.clone()].iter();
                decided
                    + edges
                        .map(|&(chance, to)| chance * self.nodes[to].value)
                        .sum::<f32>()
            };
            let means = self.branches[branches.clone()].iter().map(mean);
            self.nodes[*id].value = means.fold(-weights::CAUTION, f32::max);
        }
    }
}
