//! How a node changes, and the rules that drop it. A wrong rule would silently change answers, so
//! each says why it is sound.

use super::node::{Moment, Node};
use super::scan::{FORBIDDEN, Scan, ScanShape};
use crate::solve::piece_set::PieceSet;
use crate::solve::stock::Placement;

impl Scan {
    /// `parent` with `shape` on its first free cell, where it must fit, if that is allowed.
    #[inline(always)]
    pub(super) fn place(&self, parent: &Node, shape: &ScanShape) -> Option<(Node, Placement)> {
        let anchor = shape.anchors[usize::from(parent.cell)];
        let child = Node {
            filled: parent.filled | shape.mask,
            earliest: parent.earliest.min(anchor | shape.unless_pinned),
            ..*parent
        };
        (anchor != FORBIDDEN).then_some((
            child,
            Placement {
                shape: shape.number,
                anchor,
            },
        ))
    }

    /// Whether the rules that depend on the pieces `left` let `node` through.
    #[inline(always)]
    pub(super) fn allows(&self, node: &Node, left: PieceSet) -> bool {
        let (cell, tees) = (
            &self.cells[usize::from(node.cell)],
            (left & self.tees).count(),
        );
        !self.has_missed_pin(node, left)
            & cell.has_both_colours(node.filled, node.holes.into(), tees as i32)
    }

    /// Whether `node` has not beaten the pin, and no piece of `left` can any more.
    #[inline(always)]
    pub(super) fn has_missed_pin(&self, node: &Node, left: PieceSet) -> bool {
        let (pieces, too_late) = self.pinned;
        self.pin.is_some_and(|pin| {
            (node.earliest == pin.anchor) & (node.cell >= too_late || !left.intersects(pieces))
        })
    }

    /// `node` with the cells of `unused` left empty for good, and its window moved on to the next
    /// free cell. It is `None` if there are not holes enough, or if the last is not where the
    /// [moments](crate::solve::moments) need it.
    #[inline(always)]
    pub(super) fn advance(&self, mut node: Node, mut unused: u64) -> Option<Node> {
        let cell_at = |offset: u32| &self.cells[usize::from(node.cell.wrapping_add(offset as u8))];
        node.holes = node.holes.checked_sub(unused.count_ones() as u8)?;
        node.filled |= unused;
        while unused != 0 {
            node.moment = node.moment - cell_at(unused.trailing_zeros()).moment;
            unused &= unused - 1;
        }
        if node.holes == 0 && node.moment != Moment::default() {
            return None;
        }
        let settled = node.filled.trailing_ones();
        node.cell = cell_at(settled).next_free;
        node.filled =
            node.filled.unbounded_shr(settled) | self.cells[usize::from(node.cell)].blocked;
        Some(node)
    }
}
