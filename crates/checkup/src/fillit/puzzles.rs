//! Valid puzzles.

use grid_core::{Bitboard, Grid, Piece, Point, Size};
use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};

const BOX: Size = Size::new(4, 4);

/// Each piece is as it lies in its box.
#[derive(Clone, PartialEq, Eq)]
pub struct Puzzle(pub Vec<Piece>);

impl Puzzle {
    pub fn text(&self) -> String {
        let row = |piece: &Piece, row| {
            let marks = (0..4).map(|col| {
                if piece.contains(Point::new(row, col)) {
                    '#'
                } else {
                    '.'
                }
            });
            String::from_iter(marks.chain(['\n']))
        };
        let boxes = self
            .0
            .iter()
            .map(|piece| String::from_iter((0..4).map(|at| row(piece, at))));
        Vec::from_iter(boxes).join("\n")
    }

    /// With every piece in the top-left corner of its box.
    pub fn tidied(&self) -> Self {
        Self(self.0.iter().map(Piece::trimmed).collect())
    }

    pub fn without(&self, index: usize) -> Self {
        let mut pieces = self.0.clone();
        pieces.remove(index);
        Self(pieces)
    }
}

/// The 19 tetriminos, trimmed.
pub struct Shapes(Vec<Piece>);

impl Shapes {
    /// From a puzzle that has each of them.
    pub fn of(puzzle: &str) -> Self {
        let pieces = puzzle.split("\n\n").map(Piece::from_picture);
        Self(pieces.map(|piece| piece.trimmed()).collect())
    }

    pub fn each_alone(&self) -> Vec<Puzzle> {
        self.0
            .iter()
            .map(|shape| Puzzle(vec![shape.clone()]))
            .collect()
    }

    /// Puzzles that between them have every shape at every place in its box.
    pub fn every_place(&self, random: &mut impl Rng) -> Vec<Puzzle> {
        let mut pieces = Vec::from_iter(self.0.iter().flat_map(places));
        pieces.shuffle(random);
        pieces.chunks(4).map(|few| Puzzle(few.to_vec())).collect()
    }

    pub fn random(&self, pieces: usize, random: &mut impl Rng) -> Puzzle {
        Puzzle((0..pieces).map(|_| self.pick(random).clone()).collect())
    }

    pub fn all_alike(&self, pieces: usize, random: &mut impl Rng) -> Puzzle {
        Puzzle(vec![self.pick(random).clone(); pieces])
    }

    /// A puzzle that the plainest solver finishes without taking a piece back, in the least square
    /// that has cells enough. So it shows how a slow solver copes with many pieces.
    pub fn easy(&self, pieces: usize, random: &mut impl Rng) -> Puzzle {
        const CHOICES: usize = 4;
        let side = (4 * pieces - 1).isqrt() + 1;
        let mut attempt = || {
            let mut free = Grid::full(Size::new(side, side));
            let mut add_piece = || {
                let choices = self.0.choose_multiple(random, CHOICES);
                let fitted =
                    choices.filter_map(|shape| Some((free.fits(shape).points().next()?, shape)));
                let (anchor, shape) = fitted.min_by_key(|&(anchor, _)| anchor)?;
                shape.placed_at(anchor).for_each(|cell| free.remove(cell));
                Some(shape.clone())
            };
            (0..pieces).map(|_| add_piece()).collect::<Option<_>>()
        };
        loop {
            if let Some(pieces) = attempt() {
                return Puzzle(pieces);
            }
        }
    }

    fn pick(&self, random: &mut impl Rng) -> &Piece {
        self.0.choose(random).expect("there are shapes")
    }
}

fn places(shape: &Piece) -> impl Iterator<Item = Piece> {
    let room = Size::new(
        1 + BOX.rows - shape.size().rows,
        1 + BOX.cols - shape.size().cols,
    );
    room.points()
        .filter_map(|corner| Piece::new(BOX, shape.cells().iter().map(|&cell| cell + corner)))
}
