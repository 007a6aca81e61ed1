use grid_core::{Bitboard, PackedGrid, Piece, Point};
use proptest::prelude::*;

use super::dive::{DeadEnds, dive};
use super::position::Position;
use super::rules::{tighten, tighten_all};
use super::stock::{PieceSet, Stock};
use super::{Packing, Verdict, first_packing, smallest_square};
use crate::testing::{SHAPES, backtrack, pieces, seeded, square};
use crate::{CELLS, MAX_PIECES, Square};

/// A small position with blocked cells and perhaps a pinned piece, and its answer.
#[derive(Debug)]
pub(super) struct Question {
    pieces: Vec<Piece>,
    pub stock: Stock<2>,
    pub position: Position<2>,
    /// The first piece's earliest anchor in any packing.
    earliest: Option<Point>,
}

impl Question {
    pub fn any() -> impl Strategy<Value = Self> {
        let blocked = prop::collection::vec((0..6, 0..6), 0..5);
        (pieces(6), blocked, prop::option::of(1..40_usize)).prop_map(|(pieces, blocked, pin)| {
            let mut free = square((CELLS * pieces.len() + blocked.len()).isqrt() + 1);
            let blocked: Vec<Point> = blocked
                .iter()
                .map(|&(row, col)| Point::new(row, col))
                .collect();
            free = free
                .cleared()
                .with(free.points().filter(|cell| !blocked.contains(cell)));
            let position = Position {
                free: free.points().collect(),
                left: PieceSet::first(pieces.len()),
            };
            let (mut stock, mut anchors) = (Stock::new(&pieces), position.free);
            if let Some(end) = pin {
                anchors &= PackedGrid::before(end);
                stock = stock.pinning(0, anchors);
            }
            let earliest = backtrack(&pieces, &free, |anchor| anchors.contains(anchor))
                .map(|anchors| anchors[0]);
            Self {
                pieces,
                stock,
                position,
                earliest,
            }
        })
    }

    /// Checks that `verdict` is the right one, and that any packing in it is real.
    pub fn check(&self, verdict: &Verdict) {
        let Verdict::Packed(Packing {
            placements,
            is_earliest,
        }) = verdict
        else {
            assert_eq!(*verdict, Verdict::Impossible);
            return assert_eq!(self.earliest, None);
        };
        assert!(self.earliest.is_some());
        if *is_earliest && self.stock.pinned.is_some() {
            let twins = placements.iter().filter(|placement| placement.shape == 0);
            let anchors = twins.map(|twin| PackedGrid::<2>::point_at(twin.anchor.into()));
            assert_eq!(anchors.min(), self.earliest);
        }
        let (mut free, mut left) = (self.position.free, self.pieces.clone());
        for placement in placements {
            let piece = &self.pieces[usize::from(placement.shape)];
            left.remove(left.iter().position(|other| other == piece).unwrap());
            for cell in piece.placed_at(PackedGrid::<2>::point_at(placement.anchor.into())) {
                assert!(free.contains(cell));
                free.remove(cell);
            }
        }
        assert!(left.is_empty());
    }
}

/// Drops `count` pieces onto the board, each at its first fit, taking shapes in the order of
/// `choices`. It returns the pieces and the cells of each.
fn real_packing(count: usize, choices: &[usize]) -> (Vec<Piece>, Vec<PackedGrid<4>>) {
    let mut free: PackedGrid<4> = square(14).points().collect();
    let shapes = choices
        .iter()
        .map(|&choice| &SHAPES[choice])
        .chain(&*SHAPES);
    let placed = shapes.filter_map(|shape| {
        let cells: PackedGrid<4> = shape.placed_at(free.fits(shape).points().next()?).collect();
        free -= cells;
        Some((shape.clone(), cells))
    });
    placed.take(count).unzip()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_answer_is_that_of_plain_backtracking(pieces in pieces(8)) {
        let plainly = (1..).filter(|side| side * side >= CELLS * pieces.len()).find_map(|side| {
            let anchors = backtrack(&pieces, &square(side), |_| true)?;
            Some(Square::new(side, &pieces, &anchors))
        });
        prop_assert_eq!(Some(smallest_square(&pieces)), plainly);
    }

    #[test]
    fn both_sizes_of_board_give_the_same_packing(pieces in pieces(14)) {
        let side = (CELLS * pieces.len() - 1).isqrt() + 1;
        prop_assert_eq!(first_packing::<2>(&pieces, side), first_packing::<4>(&pieces, side));
    }

    #[test]
    fn a_dive_is_right_however_often_it_runs_out_of_fuel(question in Question::any()) {
        let mut dead_ends = DeadEnds::default();
        let mut verdicts = (0..).map(|fuel| dive(&question.stock, question.position, &mut dead_ends, fuel));
        question.check(&verdicts.find(|verdict| *verdict != Verdict::Undecided).unwrap());
    }

    #[test]
    fn no_rule_rejects_a_position_of_a_real_packing(
        choices in prop::collection::vec(0..SHAPES.len(), MAX_PIECES),
        holes in prop::collection::vec(0..14 * 16_usize, 0..4),
    ) {
        let (pieces, cells) = real_packing(MAX_PIECES, &choices);
        prop_assert_eq!(pieces.len(), MAX_PIECES);
        let holes = holes.into_iter().fold(PackedGrid::EMPTY, |all, hole| all | PackedGrid::only(hole));
        for count in 1..=MAX_PIECES {
            let used = cells[..count].iter().fold(PackedGrid::EMPTY, |all, piece| all | piece);
            let position = Position { free: used | holes, left: PieceSet::first(count) };
            let anchor = PackedGrid::only(cells[0].first().unwrap());
            for stock in [Stock::new(&pieces), Stock::new(&pieces).pinning(0, anchor)] {
                let tight = tighten(&stock, position).map(|(tight, _)| tight.free);
                prop_assert!(tight.is_some_and(|free| used.is_subset(free)));
                let mut in_batch = None;
                tighten_all(&stock, position.left, &[position.free], |_, free| in_batch = Some(free));
                prop_assert_eq!(in_batch, tight);
            }
        }
    }
}

#[test]
fn moments_refute_an_exact_fit_that_every_cell_allows() {
    let pieces = ["XX XX", "XX XX", "XX XX", "XXXX"].map(Piece::from_picture);
    let position = |side| Position::<2> {
        free: square(side).points().collect(),
        left: PieceSet::first(4),
    };
    assert!(tighten(&Stock::new(&pieces), position(4)).is_none());
    assert!(tighten(&Stock::new(&pieces), position(5)).is_some());
}
