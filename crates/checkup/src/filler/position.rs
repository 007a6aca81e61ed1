//! One turn, as the player is to get it, and the ways to vary it.

use filler_rules::wire::BoardText;
use filler_rules::{Map, Protocol, Seat};
use grid_core::{Bitboard, Grid, Piece, Point, Size};

/// The heading and the ruler above the rows, and the number before each.
const MARGIN: Point = Point::new(2, 4);

#[derive(Clone)]
pub struct Position {
    pub protocol: Protocol,
    pub seat: Seat,
    pub mine: Grid,
    pub theirs: Grid,
    /// The cells, of either player, that are drawn in lower case.
    pub lower_case: Grid,
    pub piece: Piece,
    pub delivery: Delivery,
}

/// How the text is cut into writes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Delivery {
    /// The greeting, then each turn, as the referees write them.
    ByMessage,
    /// The greeting together with the first turn, as a player that starts slowly reads them.
    Joined,
    Trickle,
}

/// What the piece would lie on.
pub struct Cover {
    pub mine: usize,
    pub theirs: usize,
    pub lower_case: usize,
    pub off_board: usize,
}

impl Position {
    pub fn size(&self) -> Size {
        self.mine.size()
    }

    pub fn is_on_the_largest_map(&self) -> bool {
        self.size().rows >= 100
    }

    pub fn text(&self) -> Vec<u8> {
        let mut text = BoardText::new(&self.map()).turn(&self.piece).to_vec();
        let mut lines = Vec::from_iter(text.split_mut(|&byte| byte == b'\n'));
        for Point { row, col } in self.lower_case.points().map(|cell| cell + MARGIN) {
            let mark = &mut lines[row as usize][col as usize];
            *mark = match *mark {
                b'@' => b'a',
                b'$' => b's',
                letter => letter.to_ascii_lowercase(),
            };
        }
        text
    }

    /// The board as a map file.
    pub fn map_text(&self) -> String {
        let mut text = String::new();
        for cell in self.size().points() {
            text.push(
                match (self.mine.contains(cell), self.theirs.contains(cell)) {
                    (true, _) => self.protocol.letter(self.seat),
                    (_, true) => self.protocol.letter(self.seat.other()),
                    _ => '.',
                },
            );
            text.extend((cell.col as usize + 1 == self.size().cols).then_some('\n'));
        }
        text
    }

    fn map(&self) -> Map {
        Map::read(self.protocol, self.map_text().as_bytes()).expect("our boards are not too small")
    }

    /// The corner of each, under the written rules, in which nothing wraps round.
    pub fn legal_moves(&self) -> Vec<Point> {
        let free = !&self.mine - &self.theirs;
        let anchors = free.fits_overlapping_once(&self.piece, &self.mine);
        anchors
            .points()
            .map(|anchor| anchor - self.piece.anchor())
            .collect()
    }

    pub fn allows(&self, corner: Point) -> bool {
        self.legal_moves().contains(&corner)
    }

    pub fn cells_at(&self, corner: Point) -> impl Iterator<Item = Point> + Clone {
        self.piece.cells().iter().map(move |&cell| corner + cell)
    }

    pub fn cover(&self, corner: Point) -> Cover {
        let count = |grid: &Grid| {
            self.cells_at(corner)
                .filter(|&cell| grid.contains(cell))
                .count()
        };
        Cover {
            mine: count(&self.mine),
            theirs: count(&self.theirs),
            lower_case: count(&self.lower_case),
            off_board: self
                .cells_at(corner)
                .filter(|&cell| !self.size().contains(cell))
                .count(),
        }
    }

    pub fn touches_edge(&self, corner: Point) -> bool {
        self.cells_at(corner)
            .any(|cell| self.is_on_or_past_edge(cell))
    }

    /// Whether the piece's box reaches an edge, or goes over one.
    pub fn box_reaches_edge(&self, corner: Point) -> bool {
        self.is_on_or_past_edge(corner) || self.is_on_or_past_edge(self.far_corner(corner))
    }

    fn is_on_or_past_edge(&self, cell: Point) -> bool {
        let inner = Size::new(self.size().rows - 2, self.size().cols - 2);
        !inner.contains(cell - Point::new(1, 1))
    }

    /// The bottom-right cell of the piece's box.
    pub fn far_corner(&self, corner: Point) -> Point {
        let Size { rows, cols } = self.piece.size();
        corner + Point::new(rows as i32 - 1, cols as i32 - 1)
    }

    /// The empty rows above the piece in its box, and the empty columns to its left.
    pub fn padding(&self) -> Point {
        self.piece.anchor() - self.piece.trimmed().anchor()
    }

    /// This position with one thing changed.
    pub fn but(&self, change: impl FnOnce(&mut Self)) -> Self {
        let mut changed = self.clone();
        change(&mut changed);
        changed
    }

    /// The same board, for the opponent.
    pub fn turned_over(&self) -> Self {
        self.but(|other| {
            other.seat = self.seat.other();
            std::mem::swap(&mut other.mine, &mut other.theirs);
        })
    }

    /// The part of the board that starts at `origin`. What lies outside the old board goes to the
    /// opponent, so that no new move arises.
    pub fn reframed(&self, origin: Point, size: Size) -> Self {
        let moved = |grid: &Grid, outside: bool| {
            Grid::from_fn(size, |cell| {
                grid.contains(cell + origin) || outside && !self.size().contains(cell + origin)
            })
        };
        Self {
            mine: moved(&self.mine, false),
            theirs: moved(&self.theirs, true),
            lower_case: moved(&self.lower_case, false),
            ..self.clone()
        }
    }

    /// With as many rows as columns, in the board and in the piece's box.
    pub fn squared(&self) -> Self {
        let square = |Size { rows, cols }| Size::new(rows.max(cols), rows.max(cols));
        let piece = Piece::new(
            square(self.piece.size()),
            self.piece.cells().iter().copied(),
        );
        Self {
            piece: piece.expect("a larger box holds the piece"),
            ..self.reframed(Point::new(0, 0), square(self.size()))
        }
    }
}

pub fn is_negative(corner: Point) -> bool {
    corner.row < 0 || corner.col < 0
}

#[cfg(test)]
mod tests {
    use filler_rules::Edges;
    use rand::SeedableRng;
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::filler::game::{Game, MAP00};

    #[test]
    fn the_referee_agrees_on_every_move() {
        for protocol in [Protocol::PLATEAU, Protocol::Anfield] {
            let mut game = Game::new(protocol, MAP00, Seat::Two, ChaCha8Rng::seed_from_u64(1));
            while let Some(position) = game.next_turn().cloned() {
                let board = position.map().board();
                for corner in Size::new(25, 25).points().map(|at| at - Point::new(3, 3)) {
                    let verdict = board.check(Seat::Two, &position.piece, corner, Edges::Strict);
                    assert_eq!(position.allows(corner), verdict.is_ok());
                }
                game.play_at_random();
            }
        }
    }
}
