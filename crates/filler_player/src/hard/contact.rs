//! How snugly a piece lies. The snuggest move leaves the free cells most compact.

use filler_rules::Edges;
use grid_core::{Bitboard, Grid, Piece, Point, Size};

use super::weights::Weights;
use crate::position::Position;
use crate::torus::wrapped;

/// How far one cell's contact reaches.
const RADIUS: usize = 2;
const SPAN: usize = 2 * RADIUS + 1;
/// The contact of one side with my own cell.
pub(super) const SIDE: f32 = 64.0;
/// Marks my own cells. No sum of contacts can lift it near 0.
const TAKEN: i16 = i16::MIN / 2;

/// What a taken cell adds to the contact of each cell around it. Rows are padded to one vector.
#[derive(Clone, Copy)]
struct Kernel([[i16; 8]; SPAN]);

impl Kernel {
    fn new([side, corner, second, knight]: [f32; 4]) -> Self {
        let mut kernel = Self([[0; 8]; SPAN]);
        for point in Size::new(SPAN, SPAN).points() {
            let (row, col) = (point.row as usize, point.col as usize);
            let weight = match (row.abs_diff(RADIUS), col.abs_diff(RADIUS)) {
                (0, 1) | (1, 0) => side,
                (1, 1) => corner,
                (0, 2) | (2, 0) => second,
                (1, 2) | (2, 1) => knight,
                _ => 0.0,
            };
            kernel.0[row][col] = (weight * SIDE).round() as i16;
        }
        kernel
    }

    #[inline(always)]
    fn at(&self, offset: Point) -> i16 {
        let row = self.0.get((offset.row + RADIUS as i32) as usize);
        row.and_then(|row| row.get((offset.col + RADIUS as i32) as usize))
            .map_or(0, |&weight| weight)
    }
}

/// For each free cell of my room, how much it touches what is already taken.
#[derive(Clone)]
pub(super) struct Contact {
    /// Row by row, with a margin all round for the kernels of cells off the board.
    values: Vec<i16>,
    stride: usize,
    own: Kernel,
    /// The board's size, if pieces wrap round it.
    torus: Option<Size>,
}

impl Contact {
    pub fn new(position: Position, room: &Grid, weights: &Weights) -> Self {
        let w = weights;
        let own = Kernel::new([1.0, w.own_corner, w.own_second, w.own_knight]);
        let foreign = Kernel::new([
            w.foreign_side,
            w.foreign_corner,
            w.foreign_second,
            w.foreign_knight,
        ]);

        let size = position.size();
        let stride = size.cols + 4 * RADIUS + 4;
        let mut contact = Self {
            values: vec![0; (size.rows + 4 * RADIUS) * stride],
            stride,
            own,
            torus: (position.edges == Edges::Wrap).then_some(size),
        };
        let walls = position.grown(&position.grown(room)) - room;
        let edges = margin(size).filter(|_| position.edges == Edges::Strict);
        for cell in (&walls - position.mine).points().chain(edges) {
            contact.spread(cell, foreign);
        }
        for cell in (walls & position.mine).points() {
            contact.take(cell);
        }
        contact
    }

    /// Makes this a copy of `other`, which has the same size.
    #[inline(always)]
    pub fn reset_to(&mut self, other: &Self) {
        self.values.copy_from_slice(&other.values);
    }

    /// Notes that `cell` is now mine.
    #[inline(always)]
    pub fn take(&mut self, cell: Point) {
        let cell = self.torus.map_or(cell, |size| wrapped(cell, size));
        self.spread(cell, self.own);
        let index = self.index(cell);
        self.values[index] = TAKEN;
    }

    /// Makes `stars` ready for [`snugness`](Self::snugness) to rate moves with `piece`.
    #[inline(always)]
    pub fn prepare(&self, piece: &Piece, stars: &mut Vec<Star>) {
        stars.clear();
        for offset in piece.offsets() {
            stars.push(Star {
                offset,
                index_offset: offset.row as isize * self.stride as isize + offset.col as isize,
                bonds: piece
                    .offsets()
                    .map(|other| self.own.at(other - offset))
                    .sum(),
            });
        }
    }

    /// The contact of a legal move's new cells with what is taken and with each other, less a
    /// constant of the piece.
    #[inline(always)]
    pub fn snugness(&self, stars: &[Star], anchor: Point) -> i32 {
        let base = self.index(anchor);
        let mut sum = 0;
        for star in stars {
            let index = match self.torus {
                Some(size) => self.index(wrapped(anchor + star.offset, size)),
                None => base.wrapping_add_signed(star.index_offset),
            };
            // The star on my own cell is not new, so its bonds are already in its neighbours' contact.
            let value = self.values[index];
            sum += i32::from(value.max(-star.bonds));
        }
        sum
    }

    #[inline(always)]
    fn index(&self, cell: Point) -> usize {
        let margin = 2 * RADIUS as i32;
        (cell.row + margin) as usize * self.stride + (cell.col + margin) as usize
    }

    #[inline(always)]
    fn spread(&mut self, cell: Point, kernel: Kernel) {
        if let Some(size) = self.torus {
            return self.spread_round(cell, kernel, size);
        }
        let corner = self.index(cell) - RADIUS * (self.stride + 1);
        for (row, weights) in kernel.0.iter().enumerate() {
            let values = &mut self.values[corner + row * self.stride..][..weights.len()];
            for (value, weight) in values.iter_mut().zip(weights) {
                *value += weight;
            }
        }
    }

    fn spread_round(&mut self, cell: Point, kernel: Kernel, size: Size) {
        let radius = RADIUS as i32;
        for (row, weights) in (-radius..=radius).zip(kernel.0) {
            for (col, weight) in (-radius..=radius).zip(weights) {
                let index = self.index(wrapped(cell + Point::new(row, col), size));
                self.values[index] += weight;
            }
        }
    }
}

/// One cell of a piece, as [`Contact`] looks it up.
pub(super) struct Star {
    offset: Point,
    index_offset: isize,
    /// Its contact with the piece's other cells.
    bonds: i16,
}

/// The points off the board that touch cells on it.
fn margin(size: Size) -> impl Iterator<Item = Point> {
    let (rows, cols, radius) = (size.rows as i32, size.cols as i32, RADIUS as i32);
    let beyond = move |length: i32| (-radius..0).chain(length..length + radius);
    let bands = beyond(rows)
        .flat_map(move |row| (-radius..cols + radius).map(move |col| Point::new(row, col)));
    bands.chain((0..rows).flat_map(move |row| beyond(cols).map(move |col| Point::new(row, col))))
}
