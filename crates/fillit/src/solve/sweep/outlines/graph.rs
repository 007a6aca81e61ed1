//! The outlines of a board, and the moves between them.

/// What a move does. Below [`PINNED`] it is the rank in the scan of the shape that is placed.
pub type Label = usize;
/// Places the piece that beats the pin. Every path has one such move, if there is a pin.
pub const PINNED: Label = LABELS - 2;
/// Leaves the first free cell empty. Each outline has one such edge, and that is its last.
pub const HOLE: Label = LABELS - 1;
pub const LABELS: usize = 32;
pub type ByLabel<T> = [T; LABELS];

/// An outline's number. Every edge leads to a higher one, or to one of the two ends.
pub type Outline = usize;
/// Where a move leads that cannot be made.
pub const NOWHERE: Outline = 0;
/// The board with no free cell.
pub const FULL: Outline = 1;
/// The board that the question starts from.
pub const START: Outline = 2;

/// A move and where it leads, in four bytes, since edges take most of the memory.
#[derive(Clone, Copy)]
pub struct Edge(u32);

impl Edge {
    #[inline(always)]
    pub fn new(label: Label, to: Outline) -> Self {
        Self((to * LABELS + label) as u32)
    }

    #[inline(always)]
    pub fn label(self) -> Label {
        self.0 as usize % LABELS
    }

    #[inline(always)]
    pub fn to(self) -> Outline {
        self.0 as usize / LABELS
    }

    /// Whether the next edge belongs to the next outline.
    #[inline(always)]
    pub fn is_last(self) -> bool {
        self.label() == HOLE
    }
}

/// Where the outlines begin that share a first free cell.
#[derive(Clone, Copy)]
pub struct Stage {
    pub outline: Outline,
    pub edge: usize,
}

/// Every way to fill a board from its first free cell on, if pieces never ran out.
pub struct Graph {
    /// Those of [`START`], then those of the next outline, and so on.
    pub edges: Vec<Edge>,
    /// One for each cell, and then one for where a next would begin.
    pub stages: Vec<Stage>,
}

impl Default for Graph {
    fn default() -> Self {
        Self {
            edges: Vec::new(),
            stages: vec![Stage {
                outline: START,
                edge: 0,
            }],
        }
    }
}

impl Graph {
    /// The number of outlines, with the two ends.
    pub fn outlines(&self) -> usize {
        self.stages.last().map_or(START, |stage| stage.outline)
    }

    /// The first free cell of `outline`.
    pub fn cell_of(&self, outline: Outline) -> usize {
        self.stages
            .partition_point(|stage| stage.outline <= outline)
            - 1
    }

    /// The edges of each outline in turn, from the first that has `cell`.
    pub fn lists_from(&self, cell: usize) -> impl Iterator<Item = &[Edge]> {
        self.edges[self.stages[cell].edge..].split_inclusive(|edge| edge.is_last())
    }

    /// It goes through the outlines before this one in its stage, so it is slow.
    pub fn edges_of(&self, outline: Outline) -> &[Edge] {
        let cell = self.cell_of(outline);
        let rank = outline - self.stages[cell].outline;
        self.lists_from(cell).nth(rank).unwrap_or_default()
    }
}
