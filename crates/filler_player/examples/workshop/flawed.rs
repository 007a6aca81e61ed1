//! Bots with one bad habit planted, each by a rule that owes nothing to the analysis.

use filler_player::{Player, Settings};
use filler_rules::{Board, Map, Protocol, Seat};
use formats::analysis::Habit;
use grid_core::{Bitboard, Grid, Piece, Point};

/// The hard level at a low effort, but for its habit.
pub struct Bot {
    habit: Option<Habit>,
    player: Player,
    turns: usize,
}

impl Bot {
    pub fn new(habit: Option<Habit>) -> Self {
        let player = Player::new(Settings {
            effort: 0.0,
            watch_clock: false,
            ..Settings::default()
        });
        Self {
            habit,
            player,
            turns: 0,
        }
    }

    pub fn choose(&mut self, board: &Board, seat: Seat, piece: &Piece) -> Option<Point> {
        self.turns += 1;
        let (mine, theirs) = (board.cells(seat), board.cells(seat.other()));
        let have_met = mine.grown_with_corners().intersects(theirs);
        match self.habit {
            Some(Habit::LateForMiddle) if self.turns <= board.size().area().isqrt() / 5 => {
                retreat(board, seat, piece)
            }
            Some(Habit::SafeGround) if have_met && self.turns.is_multiple_of(2) => {
                retreat(board, seat, piece)
            }
            Some(Habit::OpenWall) => (self.player.choose(&without_rim(board), seat, piece))
                .or_else(|| retreat(board, seat, piece)),
            Some(Habit::WastedRoom) => {
                let corner = self.player.choose(board, seat, piece)?;
                let threatened = theirs.flood(board.free());
                let is_safe =
                    |corner: &Point| !covered(board, piece, *corner).intersects(&threatened);
                if !is_safe(&corner) {
                    return Some(corner);
                }
                let safe =
                    Vec::from_iter(board.legal_moves(seat, piece).into_iter().filter(is_safe));
                safe.get(self.turns * 7919 % safe.len().max(1)).copied()
            }
            _ => self.player.choose(board, seat, piece),
        }
    }
}

/// The move farthest from the enemy.
pub fn retreat(board: &Board, seat: Seat, piece: &Piece) -> Option<Point> {
    let distance = |&corner: &Point| {
        let enemy = board.cells(seat.other()).points();
        let steps = enemy
            .flat_map(|cell| (piece.cells().iter()).map(move |&star| cell.steps_to(corner + star)));
        steps.min()
    };
    board
        .legal_moves(seat, piece)
        .into_iter()
        .max_by_key(distance)
}

fn covered(board: &Board, piece: &Piece, corner: Point) -> Grid {
    Grid::empty(board.size()).with(piece.cells().iter().map(|&star| corner + star))
}

/// The board with obstacles in the free cells along its edges, so that walls stop short of them.
fn without_rim(board: &Board) -> Board {
    let mut text = Vec::new();
    for cell in board.size().points() {
        let is_inner =
            |offset| board.size().contains(cell + offset) && board.size().contains(cell - offset);
        text.push(
            match Seat::ALL.map(|seat| board.cells(seat).contains(cell)) {
                [true, _] => b'O',
                [_, true] => b'X',
                _ if board.free().contains(cell) && is_inner(Point::new(1, 1)) => b'.',
                _ => b'#',
            },
        );
        text.extend((cell.col as usize + 1 == board.size().cols).then_some(b'\n'));
    }
    Map::read(Protocol::PLATEAU, &text)
        .expect("it is as sound as the board")
        .board()
}
