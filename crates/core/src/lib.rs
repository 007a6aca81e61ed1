//! Bitboard grids and pieces for grid games.
//!
//! A board is a set of cells with one bit for each, so a machine word moves, grows or tests up to
//! 64 cells at once. [`Bitboard`] is the vocabulary that all boards share. [`Grid`] has any size
//! and lives on the heap.
//! [`PackedGrid`] is a small square in a few words, for searches that store many boards.
//!
//! ```
//! use grid_core::{Bitboard, Grid, Piece};
//!
//! let free = Grid::from_picture("XX.X
//!                                XXXX");
//! let square = Piece::from_picture("XX
//!                                   XX");
//! assert_eq!(free.fits(&square), Grid::from_picture("X...
//!                                                    ...."));
//! ```

mod bitboard;
mod geometry;
mod grid;
mod operators;
mod packed;
mod picture;
mod piece;

pub use bitboard::Bitboard;
pub use geometry::{Direction, Point, Size, Step};
pub use grid::Grid;
pub use operators::SetOperators;
pub use packed::{PackedBatch, PackedGrid, Stencil};
pub use piece::Piece;
