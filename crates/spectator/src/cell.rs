//! What a square of the board can show.

/// A square's look. Where several must share a spot on the screen, the later kind is shown.
///
/// A number in it is a seat, below 4.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cell {
    /// Free.
    #[default]
    Floor,
    /// Free, and green.
    Grass,
    /// Free, and nearer to this seat than to any other.
    Reach(u8),
    /// It will burn in the next tick.
    Danger,
    /// A flame breaks it.
    Stone,
    /// Nothing ever goes here.
    Wall,
    /// Owned.
    Held(u8),
    /// Covered by the last move, or by one that is being chosen.
    Fresh(u8),
    /// Part of a move that would be better.
    Better,
    /// Where an illegal move would go.
    Refused,
    /// Burning.
    Flame,
}

impl Cell {
    /// The bits that a [code](Self::code) takes.
    pub(crate) const BITS: usize = 6;

    /// The kind in the low four bits, and the seat above them. The page reads these too.
    pub(crate) fn code(self) -> u8 {
        let (kind, seat) = match self {
            Self::Floor => (0, 0),
            Self::Grass => (1, 0),
            Self::Reach(seat) => (2, seat),
            Self::Danger => (3, 0),
            Self::Stone => (4, 0),
            Self::Wall => (5, 0),
            Self::Held(seat) => (6, seat),
            Self::Fresh(seat) => (7, seat),
            Self::Better => (8, 0),
            Self::Refused => (9, 0),
            Self::Flame => (10, 0),
        };
        kind | seat << 4
    }

    pub(crate) fn from_code(code: u8) -> Self {
        let seat = code >> 4;
        match code & 0xF {
            0 => Self::Floor,
            1 => Self::Grass,
            2 => Self::Reach(seat),
            3 => Self::Danger,
            4 => Self::Stone,
            5 => Self::Wall,
            6 => Self::Held(seat),
            7 => Self::Fresh(seat),
            8 => Self::Better,
            9 => Self::Refused,
            _ => Self::Flame,
        }
    }
}
