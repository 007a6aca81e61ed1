//! Puzzles of tetriminos.

use std::sync::LazyLock;

use grid_core::{Bitboard, Grid, Piece, Point, Size};
use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::{Impossible, draw, require};

const BOX: Size = Size::new(4, 4);
pub const MOST_PIECES: usize = 26;

pub fn puzzle(
    pieces: usize,
    shapes: Option<usize>,
    random: &mut impl Rng,
) -> Result<String, Impossible> {
    // Finding them takes longer than making a puzzle, and a batch has many.
    static SHAPES: LazyLock<Vec<Piece>> = LazyLock::new(tetriminos);
    let mut pool = SHAPES.clone();
    require("--pieces", pieces, 1..=MOST_PIECES)?;
    let mut chosen = Vec::new();
    if let Some(shapes) = shapes {
        require("--shapes", shapes, 1..=pool.len())?;
        pool.shuffle(random);
        pool.truncate(shapes);
        // Each shape appears, if there are pieces enough.
        chosen.extend(pool.iter().take(pieces));
    }
    while chosen.len() < pieces {
        chosen.extend(pool.choose(random));
    }
    chosen.shuffle(random);
    let boxes: Vec<_> = chosen
        .iter()
        .map(|piece| anywhere_in_its_box(piece, random))
        .collect();
    Ok(boxes.join("\n"))
}

/// The 19 ways to join four cells by their sides.
fn tetriminos() -> Vec<Piece> {
    let mut shapes = Vec::new();
    for bits in (0..=u16::MAX).filter(|bits| bits.count_ones() == 4) {
        let cells = Grid::from_fn(BOX, |cell| bits >> (4 * cell.row + cell.col) & 1 == 1);
        let first = cells.cleared().with(cells.points().take(1));
        let shape = Piece::new(BOX, cells.points()).map(|piece| piece.trimmed());
        if first.flood(&cells) == cells {
            shapes.extend(shape.filter(|shape| !shapes.contains(shape)));
        }
    }
    shapes
}

fn anywhere_in_its_box(piece: &Piece, random: &mut impl Rng) -> String {
    let mut offset = |room: usize| random.random_range(0..=room as i32);
    let corner = Point::new(
        offset(BOX.rows - piece.size().rows),
        offset(BOX.cols - piece.size().cols),
    );
    draw(BOX, |cell| {
        if piece.contains(cell - corner) {
            '#'
        } else {
            '.'
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Recipe;

    fn shapes_in(pieces: usize, shapes: usize) -> (usize, usize) {
        let shapes = Some(shapes);
        let text = Recipe::Fillit { pieces, shapes }.generate(7).unwrap();
        let drawn: Vec<_> = text
            .split("\n\n")
            .map(|picture| Piece::from_picture(picture).trimmed())
            .collect();
        let used = tetriminos()
            .iter()
            .filter(|shape| drawn.contains(shape))
            .count();
        (drawn.len(), used)
    }

    #[test]
    fn a_puzzle_has_the_pieces_and_shapes_asked_for() {
        assert_eq!(tetriminos().len(), 19);
        assert_eq!(shapes_in(26, 1), (26, 1));
        assert_eq!(shapes_in(20, 19), (20, 19));
        assert_eq!(shapes_in(3, 6), (3, 3));
    }
}
