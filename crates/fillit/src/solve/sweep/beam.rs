//! A sweep that keeps only its most promising positions. It finds tight packings far sooner than
//! a full one, but cannot show that there is none.

use grid_core::{Bitboard, Direction, PackedGrid};

use super::Sweep;
use crate::solve::stock::PieceSet;

/// What counts against a position: a lost cell, a unit of outline, and a unit of imbalance.
const LOST_CELL: usize = 100;
const OUTLINE: usize = 20;
const IMBALANCE: f32 = 100.0;

impl<const W: usize> Sweep<'_, W> {
    /// Gives up all but the best `width` positions.
    pub fn narrow(&mut self, width: usize) {
        if self.width() <= width {
            return;
        }
        self.is_exhaustive = false;
        let mut penalties = Vec::new();
        for group in &self.groups {
            let imbalance = (IMBALANCE * self.imbalance(group.left)) as usize;
            for node in &group.nodes {
                penalties.push((imbalance + board_penalty(node.free), penalties.len()));
            }
        }
        let cut = *penalties.clone().select_nth_unstable(width).1;
        let mut is_kept = penalties.into_iter().map(|penalty| penalty < cut);
        self.groups.retain_mut(|group| {
            group.nodes.retain(|_| is_kept.next() == Some(true));
            !group.nodes.is_empty()
        });
    }

    /// How far `left` is from having the kinds in their first proportions. Without it the beam
    /// would spend the shapes that pack well, and be left with the rest.
    fn imbalance(&self, left: PieceSet) -> f32 {
        let share = left.count() as f32 / self.start.count() as f32;
        let by_kind = self.stock.kinds_in(self.start).map(|kind| {
            let at_start = kind.count_in(self.start) as f32;
            (kind.count_in(left) as f32 - at_start * share).powi(2) / at_start
        });
        by_kind.sum()
    }
}

fn board_penalty<const W: usize>(free: PackedGrid<W>) -> usize {
    let outline = (free - free.stepped(Direction::Right)).count()
        + (free - free.stepped(Direction::Down)).count();
    LOST_CELL * (PackedGrid::FULL - free).count() + OUTLINE * outline
}
