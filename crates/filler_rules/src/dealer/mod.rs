//! Deals each school's pieces, draw for draw.

mod anfield;
mod plateau;

use grid_core::{Piece, Size};
use rand_mt::Mt;

use crate::wire::Dialect;
use crate::{Map, Protocol};

/// The words that Ruby's generator gives for `seed`.
pub fn seeded_words(seed: u128) -> impl FnMut() -> u32 {
    let mut twister = plateau::twister(seed);
    move || twister.next_u32()
}

/// Makes the pieces for one size of board.
///
/// ```
/// use filler_rules::{Dealer, Protocol, seeded_words};
/// use grid_core::{Piece, Size};
///
/// let mut dealer = Dealer::new(Protocol::PLATEAU, Size::new(15, 17)).unwrap();
/// let mut words = seeded_words(42);
/// assert_eq!(dealer.deal(&mut words), Piece::from_picture(".**"));
/// assert_eq!(dealer.deal(&mut words), Piece::from_picture("..*
///                                                          ..*"));
/// ```
#[derive(Clone, Debug)]
pub struct Dealer {
    dialect: Dialect,
    board: Size,
    sketch: plateau::Sketch,
}

impl Dealer {
    /// The dealer of either school, or `None` if the board is too small to have pieces.
    pub fn new(protocol: Protocol, board: Size) -> Option<Self> {
        let dialect = protocol.dialect();
        let has_pieces = dialect == Dialect::Anfield || plateau::has_pieces(board);
        (board.area() > 0 && has_pieces).then(|| Self {
            dialect,
            board,
            sketch: plateau::Sketch::default(),
        })
    }

    /// The next piece. Any source of uniform `words` samples the referee's distribution.
    /// To repeat a game, use [`Pieces`].
    pub fn deal(&mut self, mut words: impl FnMut() -> u32) -> Piece {
        match self.dialect {
            Dialect::Plateau => self.sketch.deal(self.board, words),
            Dialect::Anfield => anfield::deal(self.board, |limit| {
                ((u64::from(words()) * limit as u64) >> u32::BITS) as usize
            }),
        }
    }
}

/// The pieces of one game, in order. They do not depend on the moves, or on who gets them.
///
/// ```
/// use filler_rules::{Map, Pieces, Protocol};
/// use grid_core::Piece;
///
/// let map = Map::read(Protocol::Anfield, "....................\n".repeat(15).as_bytes())?;
/// let mut pieces = Pieces::new(&map, 42);
/// assert_eq!(pieces.deal(), Piece::from_picture("**.. **.. *..."));
/// assert_eq!(pieces.deal(), Piece::from_picture("**"));
/// # Ok::<(), filler_rules::MapError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Pieces {
    board: Size,
    source: Source,
}

#[derive(Clone, Debug)]
enum Source {
    Ruby(Box<Mt>, plateau::Sketch),
    Go(anfield::Counter),
}

impl Pieces {
    /// What the referee of the map's school deals for `seed`. Ruby takes no notice of a seed's
    /// sign, and Go keeps its low 64 bits.
    pub fn new(map: &Map, seed: i128) -> Self {
        let source = match map.dialect() {
            Dialect::Plateau => Source::Ruby(
                plateau::twister(seed.unsigned_abs()).into(),
                plateau::Sketch::default(),
            ),
            Dialect::Anfield => Source::Go(anfield::Counter(seed as i64)),
        };
        let board = map.size();
        Self { board, source }
    }

    /// The next piece.
    pub fn deal(&mut self) -> Piece {
        match &mut self.source {
            Source::Ruby(twister, sketch) => sketch.deal(self.board, || twister.next_u32()),
            Source::Go(counter) => anfield::deal(self.board, |limit| counter.below(limit)),
        }
    }
}

impl Iterator for Pieces {
    type Item = Piece;

    fn next(&mut self) -> Option<Piece> {
        Some(self.deal())
    }
}
