//! Every kind of board must agree with a plain set of points.

use std::collections::BTreeSet;

use grid_core::{Bitboard, Direction, Grid, PackedGrid, Piece, Point, Size, Stencil, Step};

type Cells = BTreeSet<Point>;

/// A xorshift generator, since this crate has no dependencies.
struct Dice(u64);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        (self.0 % bound as u64) as usize
    }

    fn cells(&mut self, size: Size, percent: usize) -> Cells {
        size.points()
            .filter(|_| self.below(100) < percent)
            .collect()
    }

    /// An offset that now and then moves everything off a board of `size`.
    fn offset(&mut self, size: Size) -> Point {
        let mut around = |extent: usize| self.below(2 * extent + 3) as i32 - extent as i32 - 1;
        Point::new(around(size.rows), around(size.cols))
    }
}

#[track_caller]
fn assert_holds(board: &impl Bitboard, cells: &Cells) {
    assert!(
        board.points().eq(cells.iter().copied()),
        "{board:?}\nis not {cells:?}"
    );
    assert_eq!(board.count(), cells.len());
    assert_eq!(board.is_empty(), cells.is_empty());
}

fn naive_flood(start: &Cells, passable: &Cells) -> Cells {
    let mut reached = start.clone();
    let mut pending: Vec<Point> = start.iter().copied().collect();
    while let Some(cell) = pending.pop() {
        let around = Direction::ALL.map(|direction| cell + direction).into_iter();
        pending.extend(around.filter(|next| passable.contains(next) && reached.insert(*next)));
    }
    reached
}

fn check_against_twin<B: Bitboard>(empty: &B, size: Size) {
    let mut dice = Dice(0x9E37_79B9 + size.area() as u64);
    let board = |cells: &Cells| empty.clone().with(cells.iter().copied());
    let select = |is_in: &dyn Fn(Point) -> bool| size.points().filter(|&p| is_in(p)).collect();
    for _ in 0..30 {
        let (dense, sparse) = (dice.cells(size, 70), dice.cells(size, 8));
        assert_holds(&(board(&dense) & board(&sparse)), &(&dense & &sparse));
        assert_holds(&(board(&dense) | board(&sparse)), &(&dense | &sparse));
        assert_holds(&(board(&dense) ^ board(&sparse)), &(&dense ^ &sparse));
        assert_holds(&(board(&dense) - board(&sparse)), &(&dense - &sparse));
        assert_eq!(
            board(&dense).intersects(&board(&sparse)),
            !dense.is_disjoint(&sparse)
        );

        let offset = dice.offset(size);
        assert_eq!(board(&dense).contains(offset), dense.contains(&offset));
        assert_holds(
            &board(&dense).shifted(offset),
            &select(&|p| dense.contains(&(p - offset))),
        );

        let beside = |p: Point| {
            Direction::ALL
                .iter()
                .any(|&way| sparse.contains(&(p + way)))
        };
        let near = |p: Point| {
            Size::new(3, 3)
                .points()
                .any(|d| sparse.contains(&(p + d - Point::new(1, 1))))
        };
        assert_holds(&board(&sparse).neighbours(), &select(&beside));
        assert_holds(&board(&sparse).grown_with_corners(), &select(&near));
        assert_holds(
            &board(&sparse).flood(&board(&dense)),
            &naive_flood(&sparse, &dense),
        );

        let in_row = |p: Point| {
            [-1, 1]
                .iter()
                .any(|&col| sparse.contains(&(p + Point::new(0, col))))
        };
        let steps: [(Step, &dyn Fn(Point) -> bool); 3] = [
            (Step::AlongRow, &in_row),
            (Step::Sides, &beside),
            (Step::SidesAndCorners, &near),
        ];
        for (step, is_reached) in steps {
            let spread = select(&|p| sparse.contains(&p) || (dense.contains(&p) && is_reached(p)));
            assert_holds(&board(&sparse).spread(step, &board(&dense)), &spread);
        }

        let third = dice.cells(size, 50);
        let mut sum = board(&sparse);
        sum.add_difference(&board(&dense), &board(&third));
        assert_holds(&sum, &(&sparse | &(&dense - &third)));

        let mut emptied = board(&dense);
        sparse.iter().for_each(|&cell| emptied.remove(cell));
        let free = &dense - &sparse;
        assert_holds(&emptied, &free);

        let Some(piece) = Piece::new(Size::new(3, 4), dice.cells(Size::new(3, 4), 30)) else {
            continue;
        };
        let on = |cells: &Cells, p: Point| piece.placed_at(p).filter(|c| cells.contains(c)).count();
        let all = piece.cells().len();
        assert_holds(&emptied.fits(&piece), &select(&|p| on(&free, p) == all));
        assert_holds(
            &emptied.fits_overlapping_once(&piece, &board(&sparse)),
            &select(&|p| on(&free, p) == all - 1 && on(&sparse, p) == 1),
        );
        assert_holds(
            &board(&sparse).stamped(&piece),
            &select(&|p| piece.offsets().any(|offset| sparse.contains(&(p - offset)))),
        );
    }
}

#[test]
fn grids_agree_on_both_sides_of_a_word_boundary() {
    for (rows, cols) in [
        (1, 1),
        (9, 1),
        (15, 17),
        (4, 63),
        (4, 64),
        (4, 65),
        (3, 128),
        (5, 200),
    ] {
        let size = Size::new(rows, cols);
        check_against_twin(&Grid::empty(size), size);
        assert_holds(&Grid::full(size), &size.points().collect());
    }
}

#[test]
fn packed_grids_agree_at_every_word_count() {
    check_against_twin(&PackedGrid::<1>::EMPTY, Size::new(8, 8));
    check_against_twin(&PackedGrid::<2>::EMPTY, Size::new(11, 11));
    check_against_twin(&PackedGrid::<3>::EMPTY, Size::new(13, 13));
    check_against_twin(&PackedGrid::<4>::EMPTY, Size::new(16, 16));
}

fn check_stencils<const WORDS: usize>() {
    let size = Size::new(PackedGrid::<WORDS>::SIDE, PackedGrid::<WORDS>::SIDE);
    let mut dice = Dice(0x9E37_79B9);
    for _ in 0..300 {
        let Some(piece) = Piece::new(Size::new(4, 4), dice.cells(Size::new(4, 4), 25)) else {
            continue;
        };
        let stencil = Stencil::<WORDS, 4>::new(&piece);
        assert_eq!(stencil.is_some(), piece.cells().len() == 4);
        let Some(stencil) = stencil else { continue };

        let free: PackedGrid<WORDS> = dice.cells(size, 70).into_iter().collect();
        assert_eq!(free.last(), free.indices().last());
        let anchors = stencil.fits(free);
        assert_eq!(anchors, free.fits(&piece));
        for (layer, offset) in stencil.layers(anchors).into_iter().zip(piece.offsets()) {
            assert_eq!(layer, anchors.shifted(offset));
        }
        for (index, anchor) in anchors.indices().zip(anchors.points()) {
            assert_eq!(stencil.placed_at(index), piece.placed_at(anchor).collect());
        }
        let targets = dice.cells(size, 8);
        let covers = |anchor| {
            piece.placed_at(anchor).all(|cell| size.contains(cell))
                && piece.placed_at(anchor).any(|cell| targets.contains(&cell))
        };
        let covering = stencil.covering(targets.iter().copied().collect());
        assert_eq!(covering, PackedGrid::from_fn(covers));
    }
}

#[test]
fn stencils_agree_with_their_pieces() {
    check_stencils::<1>();
    check_stencils::<2>();
    check_stencils::<4>();
}
