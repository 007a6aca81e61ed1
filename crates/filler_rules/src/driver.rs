//! The course of a game: whose turn it is, who is out, and the score.

use std::cmp::Ordering;
use std::collections::VecDeque;

use grid_core::{Bitboard, Piece, Point};

use crate::{Board, IllegalMove, Protocol, Seat};

/// A game with no pipes and no clock. Referees step it; tests and trainers play it out.
///
/// ```
/// use filler_rules::{Driver, Map, Pieces, Protocol};
///
/// let map = Map::read(Protocol::Anfield, b"@....\n.....\n....$\n")?;
/// let mut pieces = Pieces::new(&map, 42);
/// let mut game = Driver::new(Protocol::Anfield, map.board());
/// let [one, two] = game.play_out(
///     |_| pieces.deal(),
///     |board, seat, piece| board.legal_moves(seat, piece).pop(),
/// );
/// assert_eq!((one, two), (3, 3));
/// # Ok::<(), filler_rules::MapError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Driver {
    protocol: Protocol,
    board: Board,
    /// Those still in, the next to move first.
    queue: VecDeque<Seat>,
    scores: [u64; 2],
    forfeit: Option<Seat>,
    /// By seat.
    disqualified: [bool; 2],
}

impl Driver {
    /// A game for two, before the first move.
    pub fn new(protocol: Protocol, board: Board) -> Self {
        let scores = match protocol {
            Protocol::Plateau { .. } => [0; 2],
            Protocol::Anfield => Seat::ALL.map(|seat| board.cells(seat).count() as u64),
        };
        Self {
            protocol,
            board,
            queue: Seat::ALL.into(),
            scores,
            forfeit: None,
            disqualified: [false; 2],
        }
    }

    /// The same game with `seat` out, or empty.
    pub fn without(mut self, seat: Seat) -> Self {
        self.queue.retain(|&other| other != seat);
        self
    }

    /// The rules in force.
    pub fn protocol(&self) -> Protocol {
        self.protocol
    }

    /// The position.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The scores, by seat.
    pub fn scores(&self) -> [u64; 2] {
        self.scores
    }

    /// Who is to move, or `None` once the game is over.
    pub fn mover(&self) -> Option<Seat> {
        self.queue.front().copied()
    }

    /// Whether `seat` has a turn to come.
    pub fn is_in(&self, seat: Seat) -> bool {
        self.queue.contains(&seat)
    }

    /// Who ended the game, and lost it, by a [failure](Self::fail).
    pub fn forfeit(&self) -> Option<Seat> {
        self.forfeit
    }

    /// Who wins if the game ends here, or `None` for a tie.
    pub fn winner(&self) -> Option<Seat> {
        if self.disqualified.contains(&true) {
            return Seat::ALL
                .into_iter()
                .find(|seat| !self.disqualified[seat.index()]);
        }
        match (self.forfeit, self.scores[0].cmp(&self.scores[1])) {
            (Some(loser), _) => Some(loser.other()),
            (None, Ordering::Greater) => Some(Seat::One),
            (None, Ordering::Less) => Some(Seat::Two),
            (None, Ordering::Equal) => None,
        }
    }

    /// Makes the mover's move. An illegal one puts it out.
    ///
    /// # Panics
    /// If the game is over.
    pub fn play(&mut self, piece: &Piece, corner: Point) -> Result<(), IllegalMove> {
        let seat = self.queue.pop_front().expect("the game is not over");
        (self.board).place(seat, piece, corner, self.protocol.edges())?;
        self.scores[seat.index()] += match self.protocol {
            Protocol::Plateau { .. } => 1,
            Protocol::Anfield => piece.cells().len() as u64 - 1,
        };
        self.queue.push_back(seat);
        Ok(())
    }

    /// Puts the mover out, as an illegal move would. The other plays on.
    pub fn retire(&mut self) {
        self.queue.pop_front();
    }

    /// Puts the mover out for a timeout, a crash or a malformed reply. At 01-edu that ends the game.
    pub fn fail(&mut self) {
        if let Some(seat) = self.mover() {
            self.fail_seat(seat);
        }
    }

    /// The same for a player that [fails](Self::fail) outside its turn, as by not starting.
    pub fn fail_seat(&mut self, seat: Seat) {
        self.queue.retain(|&other| other != seat);
        if self.protocol == Protocol::Anfield {
            self.forfeit.get_or_insert(seat);
            self.queue.clear();
        }
    }

    /// Has `seat` lose whatever it has scored, as for passing a contest's limit.
    pub fn disqualify(&mut self, seat: Seat) {
        self.disqualified[seat.index()] = true;
    }

    /// Plays to the end, and gives the scores. A player that chooses no corner retires.
    pub fn play_out(
        &mut self,
        mut deal: impl FnMut(Seat) -> Piece,
        mut choose: impl FnMut(&Board, Seat, &Piece) -> Option<Point>,
    ) -> [u64; 2] {
        while let Some(seat) = self.mover() {
            let piece = deal(seat);
            match choose(&self.board, seat, &piece) {
                Some(corner) => drop(self.play(&piece, corner)),
                None => self.retire(),
            }
        }
        self.scores
    }
}
