use std::sync::LazyLock;

use grid_core::{Bitboard, PackedGrid, Piece, Point};
use proptest::prelude::*;

use super::depth_first::{self, DeadEnds};
use super::piece_set::PieceSet;
use super::portfolio::Portfolio;
use super::position::Position;
use super::question::{Question, Verdict, earliest};
use super::rules::tighten;
use super::stock::{Placement, Stock};
use super::{MAX_SIDE, Pool, colouring, first_packing, smallest_square, stripes};
use crate::testing::{SHAPES, backtrack, pieces, seeded, square};
use crate::{CELLS, MAX_PIECES, Square};

/// One thread, and several.
pub(super) static POOLS: LazyLock<[Pool; 2]> = LazyLock::new(|| [1, 4].map(Pool::eager));

/// A small question with blocked cells and perhaps a pin, and plain backtracking's answer.
#[derive(Debug)]
pub(super) struct Case {
    stock: Stock<2>,
    position: Position<2>,
    pin: Option<Placement>,
    /// The first piece's earliest anchor in any packing that beats the pin.
    pub earliest: Option<u8>,
}

impl Case {
    pub fn any() -> impl Strategy<Value = Self> {
        let blocked = prop::collection::vec((0..6, 0..6), 0..5);
        (pieces(7), blocked, prop::option::of(1..60_u8)).prop_map(|(pieces, blocked, pin)| {
            let mut free = square((CELLS * pieces.len() + blocked.len() - 1).isqrt() + 1);
            let is_open = |cell: &Point| !blocked.contains(&(cell.row, cell.col));
            free = free.cleared().with(free.points().filter(is_open));
            let stock = Stock::new(&pieces);
            let anchors = PackedGrid::<2>::before(pin.unwrap_or(u8::MAX).into());
            let found = backtrack(&pieces, &free, |anchor| anchors.contains(anchor));
            let index = |cell| PackedGrid::<2>::from_iter([cell]).first().unwrap() as u8;
            Self {
                position: Position {
                    free: free.points().collect(),
                    left: PieceSet::first(pieces.len()),
                },
                pin: pin.map(|anchor| stock.shape_of(0).at(anchor.into())),
                earliest: found.map(|anchors| index(anchors[0])),
                stock,
            }
        })
    }

    pub fn question(&self) -> Question<'_, 2> {
        Question {
            stock: &self.stock,
            position: self.position,
            pin: self.pin,
        }
    }

    /// Checks that `packing` is real and beats the pin by most, or rightly missing.
    pub fn check(&self, packing: Option<Vec<Placement>>) {
        assert_eq!(packing.is_some(), self.earliest.is_some());
        if let Some(placements) = packing {
            assert_packs(self.question(), &placements);
            if let Some(pin) = self.pin {
                assert_eq!(Some(earliest(&placements, pin.shape).anchor), self.earliest);
            }
        }
    }
}

pub(super) fn assert_packs<const W: usize>(mut question: Question<W>, placements: &[Placement]) {
    for &placement in placements {
        let (shape, Position { free, left }) =
            (question.stock.shape(placement.shape), question.position);
        assert!(shape.count_in(left) > 0);
        assert!(
            shape
                .fits(free)
                .indices()
                .any(|anchor| anchor == placement.anchor.into())
        );
        question = question.after(placement);
    }
    assert!(question.position.left.is_empty() && question.pin.is_none());
}

/// The question whether `pieces` fit a square of `side`.
pub(super) fn fit<const W: usize>(stock: &Stock<W>, pieces: usize, side: usize) -> Question<'_, W> {
    let position = Position {
        free: square(side).points().collect(),
        left: PieceSet::first(pieces),
    };
    Question {
        stock,
        position,
        pin: None,
    }
}

/// Checks that `pack` beats `pin` by as much as a full depth-first search does, when `pieces` are
/// repeated to make 15 on 8 × 8.
pub(super) fn assert_agrees_with_depth_first(
    pieces: &[Piece],
    pin: usize,
    pack: impl Fn(Question<2>, &Pool) -> Option<Vec<Placement>>,
) {
    let pieces = Vec::from_iter(pieces.iter().cycle().take(15).cloned());
    let stock = Stock::<2>::new(&pieces);
    let pin = stock.shape_of(0).at(pin);
    let question = Question {
        pin: Some(pin),
        ..fit(&stock, pieces.len(), 8)
    };
    let expected = match depth_first::search(question, &mut DeadEnds::default(), usize::MAX) {
        Verdict::Packed(placements) => Some(earliest(&placements, pin.shape)),
        _ => None,
    };
    for pool in &*POOLS {
        let packing = pack(question, pool);
        (packing.iter()).for_each(|placements| assert_packs(question, placements));
        assert_eq!(
            packing.map(|placements| earliest(&placements, pin.shape)),
            expected
        );
    }
}

/// So many pieces of each picture.
pub(super) fn repeated(counts: &[(usize, &str)]) -> Vec<Piece> {
    let copies = |&(count, picture)| vec![Piece::from_picture(picture); count];
    counts.iter().flat_map(copies).collect()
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
        for pool in &*POOLS {
            prop_assert_eq!(Some(&smallest_square(&pieces, pool)), plainly.as_ref());
        }
    }

    #[test]
    fn both_sizes_of_board_give_the_same_packing(pieces in pieces(14)) {
        let side = (CELLS * pieces.len() - 1).isqrt() + 1;
        let [one, several] = &*POOLS;
        prop_assert_eq!(first_packing::<2>(&pieces, side, one), first_packing::<4>(&pieces, side, several));
    }

    #[test]
    fn a_depth_first_search_is_right_however_often_it_is_stopped(case in Case::any()) {
        let mut dead_ends = DeadEnds::default();
        let mut verdicts = (0..).map(|budget| depth_first::search(case.question(), &mut dead_ends, budget));
        case.check(verdicts.find_map(|verdict| match verdict {
            Verdict::Packed(placements) => Some(Some(placements)),
            Verdict::Impossible => Some(None),
            Verdict::Undecided => None,
        }).unwrap());
    }

    #[test]
    fn the_portfolio_is_right(case in Case::any()) {
        for pool in &*POOLS {
            case.check(Portfolio::new(pool).pack(case.question()));
        }
    }

    #[test]
    fn no_colouring_refutes_a_packing(case in Case::any()) {
        prop_assert!(!(case.earliest.is_some() && colouring::refutes(case.question())));
    }

    #[test]
    fn no_stripes_refute_a_packing(case in Case::any()) {
        prop_assert!(!(case.earliest.is_some() && stripes::refutes(case.question())));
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
            let tight = tighten(&Stock::new(&pieces[..count]), position);
            prop_assert!(tight.is_some_and(|(tight, _)| used.is_subset(tight.free)));
        }
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    /// These are too large for plain backtracking, and large enough to need beams and sweeps.
    #[test]
    fn the_portfolio_agrees_with_a_full_depth_first_search(pieces in pieces(5), pin in 1..80_usize) {
        assert_agrees_with_depth_first(&pieces, pin, |question, pool| Portfolio::new(pool).pack(question));
    }
}

#[test]
fn moments_refute_an_exact_fit_that_every_cell_allows() {
    let stock = Stock::<2>::new(&repeated(&[(3, "XX XX"), (1, "XXXX")]));
    assert!(tighten(&stock, fit(&stock, 4, 4).position).is_none());
    assert!(tighten(&stock, fit(&stock, 4, 5).position).is_some());
}

#[test]
fn a_colouring_shows_that_an_odd_side_holds_no_more_squares() {
    let stock = Stock::<2>::new(&repeated(&[(17, "XX XX")]));
    assert!(colouring::refutes(fit(&stock, 17, 9)));
    assert!(!colouring::refutes(fit(&stock, 16, 9)));
}

#[test]
fn stripes_show_that_odd_numbers_of_both_bars_need_an_l_or_a_t() {
    let refutes = |lying, standing, last| {
        let stock = Stock::<2>::new(&repeated(&[
            (lying, "XXXX"),
            (standing, "X X X X"),
            (23 - lying - standing, "XX XX"),
            (1, last),
        ]));
        stripes::refutes(fit(&stock, 24, 10))
    };
    assert!(refutes(9, 5, "XX. .XX"));
    assert!(!refutes(8, 5, "XX. .XX"));
    assert!(!refutes(9, 5, "XXX X.."));
}

#[test]
fn the_largest_side_holds_any_puzzle() {
    const BLOCK: usize = 5;
    for (rank, first) in SHAPES.iter().enumerate() {
        for (skipped, second) in SHAPES[rank..].iter().enumerate() {
            for third in &SHAPES[rank + skipped..] {
                let three = [first, second, third].map(Piece::clone);
                assert!(
                    backtrack(&three, &square(BLOCK), |_| true).is_some(),
                    "{three:?}"
                );
            }
        }
    }
    assert!(3 * (MAX_SIDE / BLOCK).pow(2) >= MAX_PIECES);
}
