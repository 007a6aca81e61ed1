//! The piece in the person's hand, and where it may go.

use filler_rules::wire::Turn;
use filler_rules::{Edges, IllegalMove, Protocol, Seat};
use grid_core::{Bitboard, Point};

/// One turn in the making.
pub struct Hand {
    pub turn: Turn,
    /// The person's own turns so far, this one included.
    pub number: usize,
    /// Where the piece is held.
    pub corner: Point,
    /// The corners of the legal moves, in reading order.
    pub legal: Vec<Point>,
    /// The cells that the opponent has taken since the last turn. `None` on the first.
    pub lost: Option<Vec<Point>>,
    rivals_pieces: usize,
    pub hint: Option<Point>,
    pub is_played: bool,
}

impl Hand {
    /// Holds the piece over the legal place nearest to the `previous` move.
    pub fn new(turn: Turn, previous: Option<&Self>) -> Self {
        let legal = turn.board.legal_moves(turn.seat, &turn.piece);
        let home = turn
            .board
            .cells(turn.seat)
            .points()
            .next()
            .unwrap_or_default();
        let near = previous.map_or(home, Self::grip) - turn.piece.anchor();
        let distance =
            |corner: &&Point| (corner.row - near.row).abs() + (corner.col - near.col).abs();
        let lost = previous.map(|previous| {
            let theirs = turn.board.cells(turn.seat.other()).points();
            theirs
                .filter(|&cell| previous.turn.board.free().contains(cell))
                .collect()
        });
        let has_moved = |lost: &Vec<Point>| !lost.is_empty();
        let has_opened = turn.seat == Seat::Two && turn.board.cells(Seat::One).count() > 1;
        Self {
            rivals_pieces: previous.map_or(0, |it| it.rivals_pieces)
                + usize::from(lost.as_ref().map_or(has_opened, has_moved)),
            number: previous.map_or(1, |previous| previous.number + 1),
            corner: legal
                .iter()
                .min_by_key(distance)
                .map_or(near, |&corner| corner),
            legal,
            lost,
            hint: None,
            is_played: false,
            turn,
        }
    }

    pub fn protocol(&self) -> Protocol {
        self.turn.dialect.into()
    }

    /// The cell under the piece's first star, by which it is held.
    pub fn grip(&self) -> Point {
        self.corner + self.turn.piece.anchor()
    }

    /// Takes the grip to `cell`, or as near as the board allows.
    pub fn move_to(&mut self, cell: Point) {
        let size = self.turn.board.size();
        let row = cell.row.clamp(0, size.rows as i32 - 1);
        let col = cell.col.clamp(0, size.cols as i32 - 1);
        self.corner = Point::new(row, col) - self.turn.piece.anchor();
    }

    /// Goes to the next legal place in reading order, or the one before, and round again.
    pub fn cycle(&mut self, forwards: bool) {
        let order = |corner: &Point| (corner.row, corner.col);
        let (here, legal) = (order(&self.corner), &self.legal);
        let next = if forwards {
            legal
                .iter()
                .find(|corner| order(corner) > here)
                .or(legal.first())
        } else {
            legal
                .iter()
                .rfind(|corner| order(corner) < here)
                .or(legal.last())
        };
        self.corner = next.copied().unwrap_or(self.corner);
    }

    /// The cells that the piece would cover from `corner`, on the board or not.
    pub fn cells_from(&self, corner: Point) -> impl Iterator<Item = Point> {
        self.turn.piece.placed_at(corner + self.turn.piece.anchor())
    }

    /// Whether the piece may go where it is held. Not every referee lets it wrap, so it never does.
    pub fn check(&self) -> Result<(), IllegalMove> {
        self.turn
            .board
            .check(self.turn.seat, &self.turn.piece, self.corner, Edges::Strict)
    }

    /// Cells at 01-edu, and pieces at 42.
    pub fn score(&self, seat: Seat) -> usize {
        match self.protocol() {
            Protocol::Anfield => self.turn.board.cells(seat).count(),
            _ if seat == self.turn.seat => self.number - usize::from(!self.is_played),
            _ => self.rivals_pieces,
        }
    }
}

#[cfg(test)]
mod tests {
    use filler_rules::Map;
    use filler_rules::wire::Dialect;
    use grid_core::Piece;

    use super::*;

    fn hand(map: &str, previous: Option<&Hand>) -> Hand {
        let turn = Turn {
            seat: Seat::One,
            board: Map::read(Protocol::PLATEAU, map.as_bytes())
                .unwrap()
                .board(),
            piece: Piece::from_picture("... .**"),
            dialect: Dialect::Plateau,
        };
        Hand::new(turn, previous)
    }

    #[test]
    fn tab_visits_every_legal_place_and_comes_round() {
        let mut hand = hand(".O..\n....\nO..X", None);
        let mut visit = |forwards| {
            hand.cycle(forwards);
            hand.protocol().spell(hand.corner)
        };
        let visited = [true, true, true, false, false].map(&mut visit);
        assert_eq!(visited, ["1 -1", "-1 -1", "-1 0", "-1 -1", "1 -1"]);
    }

    #[test]
    fn a_new_piece_starts_near_the_last_and_shows_what_was_lost() {
        let mut first = hand(".O..\n....\nO..X", None);
        first.move_to(Point::new(99, -99));
        assert_eq!(first.grip(), Point::new(2, 0));
        let second = hand(".O..\n...X\nOO.X", Some(&first));
        assert_eq!((second.grip(), second.check()), (Point::new(2, 1), Ok(())));
        assert_eq!(second.lost, Some(vec![Point::new(1, 3)]));
    }

    #[test]
    fn under_42s_rules_pieces_score() {
        let first = hand(".O..\n..XX\nO..X", None);
        let second = hand(".OXX\n..XX\nOO.X", Some(&first));
        assert_eq!(
            [Seat::One, Seat::Two].map(|seat| second.score(seat)),
            [1, 1]
        );
    }
}
