//! Turns a tall board into a wide one, since the search is made for those: its vectors hold long
//! rows, and its judge and network have learnt on them. Both dealers treat rows and columns alike.

use grid_core::{Bitboard, Grid, Piece, Point, Size};

use crate::hard::Turn;
use crate::moves;
use crate::position::Position;

/// The anchor of the move that `choose` picks, when it is shown `turn` with rows and columns swapped.
pub(crate) fn choose(turn: Turn, choose: impl FnOnce(Turn) -> Point) -> Point {
    let Position {
        free,
        mine,
        theirs,
        edges,
    } = turn.position;
    let [free, mine, theirs] = &[free, mine, theirs]
        .map(|cells| Grid::empty(size(cells.size())).with(cells.points().map(point)));
    let position = Position {
        free,
        mine,
        theirs,
        edges,
    };
    let stars = turn.piece.cells().iter().copied().map(point);
    let piece = &Piece::new(size(turn.piece.size()), stars).expect("the box turns with its stars");
    let moves = &moves::legal(position, piece);
    let corner = choose(Turn {
        position,
        piece,
        moves,
        ..turn
    }) - piece.anchor();
    turn.position.cell(point(corner) + turn.piece.anchor())
}

fn point(point: Point) -> Point {
    Point::new(point.col, point.row)
}

fn size(size: Size) -> Size {
    Size::new(size.cols, size.rows)
}
