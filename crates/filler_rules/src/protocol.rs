//! The one value that says which school's Filler is played, and how.

use grid_core::Point;

use crate::wire::{Dialect, Layout, MAX_REPLY_BYTES, Reply};
use crate::{Edges, Seat};

/// All that can differ between two games on one board: the text, the pieces, the edges, the score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    /// École 42's. A score counts the pieces placed.
    Plateau {
        /// How the transcript is set out.
        layout: Layout,
        /// Whether pieces wrap round.
        edges: Edges,
    },
    /// 01-edu's. A score counts the cells owned, and a player that gives no move loses at once.
    Anfield,
}

impl Protocol {
    /// École 42's, as its referee plays it.
    pub const PLATEAU: Self = Self::Plateau {
        layout: Layout::Original,
        edges: Edges::Wrap,
    };

    /// The spelling of boards, pieces and replies.
    pub const fn dialect(self) -> Dialect {
        match self {
            Self::Plateau { .. } => Dialect::Plateau,
            Self::Anfield => Dialect::Anfield,
        }
    }

    /// What becomes of a star above or left of the board.
    pub const fn edges(self) -> Edges {
        match self {
            Self::Plateau { edges, .. } => edges,
            Self::Anfield => Edges::Strict,
        }
    }

    /// The mark of a seat's cells: `O` or `X`, `@` or `$`.
    pub const fn letter(self, seat: Seat) -> char {
        self.dialect().marks()[seat.index()][0] as char
    }

    /// A move as a player writes it, without the newline.
    pub fn spell(self, corner: Point) -> String {
        self.dialect().reply(corner).trim_end().to_owned()
    }

    /// The longest reply, not counting its newline.
    pub const fn max_reply_bytes(self) -> usize {
        match self {
            Self::Plateau { .. } => MAX_REPLY_BYTES,
            Self::Anfield => 1023,
        }
    }

    /// The move on `line`, which comes with its newline, or `None` if the referee refuses its form.
    ///
    /// ```
    /// use filler_rules::Protocol;
    /// use grid_core::Point;
    ///
    /// let corner = |protocol: Protocol, line| Some(protocol.read_reply(line)?.corner());
    /// assert_eq!(corner(Protocol::PLATEAU, b"7 -1\r\n"), Some(Point::new(7, -1)));
    /// assert_eq!(corner(Protocol::Anfield, b"7 -1\r\n"), None);
    /// assert_eq!(corner(Protocol::Anfield, b"7 -1\n"), Some(Point::new(-1, 7)));
    /// ```
    pub fn read_reply(self, line: &[u8]) -> Option<Reply<'_>> {
        match self {
            Self::Plateau { .. } => Reply::parse(line),
            Self::Anfield => Reply::parse_exact(line.strip_suffix(b"\n")?),
        }
    }
}

impl From<Dialect> for Protocol {
    /// The protocol of that school's own referee.
    fn from(dialect: Dialect) -> Self {
        match dialect {
            Dialect::Plateau => Self::PLATEAU,
            Dialect::Anfield => Self::Anfield,
        }
    }
}
