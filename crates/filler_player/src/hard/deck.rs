//! The pieces that may come, sampled from the dealer with our own generator.

use filler_rules::Dealer;
use filler_rules::wire::Dialect;
use grid_core::{Piece, Size};
use rand::{Rng, RngCore};

const SAMPLE_BITS: u32 = 12;
const SAMPLES: usize = 1 << SAMPLE_BITS;
/// Past this size the dealer's boxes grow, and take longer to fill, but the shapes in them hardly change.
const LARGEST_SIDE: usize = 100;
/// The first plies of the futures are spread evenly, by multiples of these primes' square roots.
const PRIMES: [u8; 8] = [5, 2, 3, 7, 11, 13, 19, 23];

/// A sample of the dealer's pieces, with equal shapes side by side and small ones first.
pub(super) struct Deck {
    pub dialect: Dialect,
    shapes: Vec<Piece>,
    /// The index in `shapes` of each sample.
    samples: Vec<u16>,
    /// The mean number of cells that a piece takes.
    pub mean_cells: f32,
    /// The variance of that number.
    pub cells_variance: f32,
}

impl Deck {
    /// `None` if a board of this size has no pieces.
    pub fn new(dialect: Dialect, board: Size, rng: &mut impl RngCore) -> Option<Self> {
        let mut dealer = Dealer::new(
            dialect.into(),
            Size::new(board.rows.min(LARGEST_SIDE), board.cols.min(LARGEST_SIDE)),
        )?;
        let mut pieces: Vec<Piece> = (0..SAMPLES)
            .map(|_| dealer.deal(|| rng.next_u32()).trimmed())
            .collect();
        pieces.sort_unstable_by(|a, b| {
            (a.cells().len(), a.cells()).cmp(&(b.cells().len(), b.cells()))
        });

        let moment = |power| {
            let taken = pieces.iter().map(|piece| piece.cells().len() - 1);
            taken.map(|cells| cells.pow(power)).sum::<usize>() as f32 / SAMPLES as f32
        };
        let mut deck = Self {
            dialect,
            shapes: Vec::new(),
            samples: Vec::new(),
            mean_cells: moment(1),
            cells_variance: moment(2) - moment(1) * moment(1),
        };
        for run in pieces.chunk_by(Piece::eq) {
            deck.samples
                .extend(run.iter().map(|_| deck.shapes.len() as u16));
            deck.shapes.push(run[0].clone());
        }
        Some(deck)
    }

    /// The share of pieces that pass `test`.
    pub fn share(&self, test: impl Fn(&Piece) -> bool) -> f32 {
        let runs = self.samples.chunk_by(u16::eq).zip(&self.shapes);
        let passed = runs.filter(|(_, shape)| test(shape));
        passed.map(|(run, _)| run.len()).sum::<usize>() as f32 / SAMPLES as f32
    }

    /// What placing `piece` adds to a score, in cells. Where pieces count, each is worth the mean.
    #[inline(always)]
    pub fn worth(&self, piece: &Piece) -> f32 {
        match self.dialect {
            Dialect::Plateau => self.mean_cells,
            Dialect::Anfield => (piece.cells().len() - 1) as f32,
        }
    }

    /// A fresh series of futures.
    pub fn futures(&self, rng: &mut impl Rng) -> Futures<'_> {
        let stride = |prime: u8| (f64::from(prime).sqrt().fract() * 2_f64.powi(32)) as u32;
        Futures {
            deck: self,
            strides: PRIMES.map(stride),
            starts: rng.random(),
            seed: rng.random(),
        }
    }
}

/// Numbered sequences of pieces. Every move is tried against the same ones, so that luck cancels.
pub(super) struct Futures<'a> {
    pub deck: &'a Deck,
    strides: [u32; PRIMES.len()],
    starts: [u32; PRIMES.len()],
    seed: u64,
}

impl<'a> Futures<'a> {
    /// The piece that is dealt at `ply` of the future with number `future`.
    #[inline(always)]
    pub fn piece(&self, future: u32, ply: usize) -> &'a Piece {
        let word = match self.strides.get(ply) {
            Some(stride) => stride.wrapping_mul(future).wrapping_add(self.starts[ply]),
            None => scrambled(self.seed ^ (u64::from(future) << 32 | ply as u64)),
        };
        let sample = self.deck.samples[(word >> (u32::BITS - SAMPLE_BITS)) as usize];
        &self.deck.shapes[usize::from(sample)]
    }
}

/// A word that depends on every bit of `key`.
#[inline(always)]
fn scrambled(key: u64) -> u32 {
    const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;
    let mixed = key.wrapping_mul(GOLDEN);
    let mixed = (mixed ^ mixed >> 32).wrapping_mul(GOLDEN);
    ((mixed ^ mixed >> 32).wrapping_mul(GOLDEN) >> 32) as u32
}
