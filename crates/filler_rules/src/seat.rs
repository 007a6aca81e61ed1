//! The two sides.

/// One of the two sides of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Seat {
    /// Plays `O`, and moves first.
    One,
    /// Plays `X`.
    Two,
}

impl Seat {
    /// Both seats, in the order of play.
    pub const ALL: [Self; 2] = [Self::One, Self::Two];

    /// 0 or 1.
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The opponent's seat.
    pub const fn other(self) -> Self {
        Self::ALL[1 - self.index()]
    }

    /// `O` or `X`.
    pub const fn letter(self) -> char {
        ['O', 'X'][self.index()]
    }
}
