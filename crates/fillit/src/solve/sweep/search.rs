//! One sweep, a step at a time.

use std::mem;

use super::expand::Expansion;
use super::layer::Layer;
use super::scan::Scan;
use super::trail::Trail;
use crate::solve::piece_set::PieceSet;
use crate::solve::pool::Pool;
use crate::solve::question::Verdict;
use crate::solve::stock::Placement;

/// A layer this narrow is expanded whatever the memory, so that a sweep always gets on.
const MIN_WIDTH: usize = 256;
/// How many positions a thread takes at a time. In tests it is so few that small puzzles are shared
/// out too.
const JOB_WIDTH: usize = if cfg!(test) { 4 } else { 2048 };

/// A child takes as long as this many edges of a graph.
const WORK_PER_CHILD: usize = 2;
/// Weighs a sweep against a graph: the more shapes, the more positions share an outline. It was
/// fitted to slow puzzles.
const OUTLOOK_PER_SHAPE: f64 = 0.21;

/// The first placements of a packing that is known to exist.
#[derive(Debug, PartialEq, Eq)]
pub struct Opening {
    pub placements: Vec<Placement>,
    /// The hardest pin that the packing beats, if the question has one.
    pub pin: Option<Placement>,
    /// Whether it is certain that no packing beats a harder one.
    pub is_earliest: bool,
}

impl Opening {
    /// All placements of a packing, which beats the pin but perhaps not by most.
    pub fn whole(placements: Vec<Placement>) -> Self {
        Self {
            placements,
            pin: None,
            is_earliest: false,
        }
    }
}

/// A search that has placed the same number of pieces in all of its positions.
pub struct Sweep {
    scan: Scan,
    layer: Layer,
    /// The width of the layer before.
    last_width: usize,
    /// Parts of earlier layers that memory had no room to expand with the rest.
    postponed: Vec<Layer>,
    trail: Trail,
}

impl Sweep {
    pub fn new(scan: Scan) -> Self {
        Self {
            layer: Layer::first(&scan),
            scan,
            postponed: Vec::new(),
            trail: Trail::new(),
            last_width: 1,
        }
    }

    /// A sweep that records no placements, as if it had outgrown its trail.
    #[cfg(test)]
    pub fn without_trail(scan: Scan) -> Self {
        Self {
            trail: Trail::stopped(),
            ..Self::new(scan)
        }
    }

    /// Goes on with a pin that is at least as hard. What was dominated before still is.
    pub fn set_pin(&mut self, pin: Placement) {
        if self.scan.pin == Some(pin) {
            return;
        }
        self.scan.set_pin(pin);
        // The next step would drop those that have missed it too. But until then they would spoil the
        // outlook of just those sweeps that meet the pin early, and so gain most from a harder one.
        let old_width = self.width();
        for layer in self.postponed.iter_mut().chain([&mut self.layer]) {
            layer.retain(|left, node| {
                node.earliest = node.earliest.min(pin.anchor);
                !self.scan.has_missed_pin(node, left)
            });
        }
        self.last_width = (self.last_width * self.width() / old_width.max(1)).max(1);
    }

    /// The number of positions that the next step expands.
    pub fn width(&self) -> usize {
        self.layer.width()
    }

    /// A guess at the work ahead, only for comparing contenders. Sweeps widen for most of their way, so
    /// the steps left weigh far more than the width that the next layer is likely to have.
    pub fn outlook(&self) -> f64 {
        let growth = self.width() as f64 / self.last_width as f64;
        let scale = OUTLOOK_PER_SHAPE * self.scan.shapes.len() as f64;
        scale * self.width() as f64 * growth * (self.layer.pieces_left() as f64).powi(8)
    }

    /// Whether the sweep has begun to narrow, and so has less work ahead than behind.
    pub fn is_past_its_widest(&self) -> bool {
        let is_half_way = 2 * self.layer.pieces_left() <= self.scan.pieces.count() + 2;
        is_half_way && self.width() < self.last_width && self.postponed.is_empty()
    }

    /// The memory that the sweep holds.
    pub fn bytes(&self) -> usize {
        let layers = self.postponed.iter().chain([&self.layer]);
        self.trail.bytes() + layers.map(Layer::bytes).sum::<usize>()
    }

    /// Places one more piece in every position. If that needs more than three quarters of
    /// `spare_bytes`, it puts off half of the positions instead. It adds what that cost to `work`.
    pub fn step(&mut self, pool: &Pool, spare_bytes: usize, work: &mut usize) -> Verdict<Opening> {
        if self.layer.pieces_left() == 1 {
            if let Some(opening) = self.finish() {
                return Verdict::Packed(opening);
            }
            self.layer = Layer::default();
        } else {
            let max_bytes = if self.width() <= MIN_WIDTH {
                usize::MAX
            } else {
                spare_bytes / 4 * 3
            };
            match self.next_layer(pool, max_bytes, work) {
                Some(next) => self.last_width = mem::replace(&mut self.layer, next).width(),
                None => self.postpone_half(),
            }
        }
        if self.width() == 0 {
            match self.postponed.pop() {
                Some(layer) => self.layer = layer,
                None => return Verdict::Impossible,
            }
        }
        Verdict::Undecided
    }

    /// Whether the next step can keep several threads busy. A trail takes one writer.
    pub fn is_wide(&self) -> bool {
        self.width() >= 2 * JOB_WIDTH && !self.trail.has_room_for(2 * self.width())
    }

    /// It is `None` if it needs more than `max_bytes`.
    fn next_layer(&mut self, pool: &Pool, max_bytes: usize, work: &mut usize) -> Option<Layer> {
        self.trail.prepare_for(2 * self.width());
        let is_shared = self.is_wide() && pool.threads() > 1;
        let expansion = Expansion::new(&self.scan, &self.layer, max_bytes);
        let next = if is_shared {
            let width = JOB_WIDTH.max(self.width() / pool.jobs());
            let parts = pool.map(self.layer.ranges(width), |range| {
                expansion.part(range, &mut Trail::stopped())
            });
            Option::from_iter(parts).map(Layer::joined)
        } else {
            expansion.part(PieceSet::first(0)..PieceSet::MAX, &mut self.trail)
        };
        *work += WORK_PER_CHILD * expansion.work();
        next
    }

    fn postpone_half(&mut self) {
        let [first, second] = mem::take(&mut self.layer).halves();
        self.layer = first;
        self.postponed.push(second);
    }

    /// Places the last piece, in the node where that beats the pin by most.
    fn finish(&self) -> Option<Opening> {
        let scan = &self.scan;
        let endings = self.layer.groups().flat_map(|(left, nodes)| {
            let shape = scan.shapes_in(left).next().expect("a piece is left");
            let parents = nodes.iter().filter(|node| node.filled & shape.mask == 0);
            parents.filter_map(|parent| scan.place(parent, shape))
        });
        let (node, last) = endings
            .filter(|(node, _)| !scan.has_missed_pin(node, PieceSet::first(0)))
            .min_by_key(|(node, _)| node.earliest)?;
        let mut placements = self.trail.placements(node.link);
        if placements.len() + 1 == self.scan.pieces.count() {
            placements.push(last);
        }
        Some(Opening {
            placements,
            pin: scan.pin.map(|pin| Placement {
                anchor: node.earliest + 1,
                ..pin
            }),
            is_earliest: self.postponed.is_empty(),
        })
    }
}
