//! One player, at one level, through one game.

use std::time::Duration;

use filler_rules::{Board, Seat};
use grid_core::{Bitboard, Piece, Point};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::budget::Budget;
use crate::hard::{Hard, Weights};
use crate::medium;
use crate::position::Position;

/// The most work for one move at an effort of 1.
const WORK: f64 = 50e6;
/// Thinking stops after this long at an effort of 1, which leaves time to spare under `-t 1`.
const GUARD: Duration = Duration::from_millis(500);

/// How well to play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Level {
    /// Any legal move.
    Easy,
    /// One move ahead, scored by territory.
    Medium,
    /// Playouts.
    #[default]
    Hard,
}

/// All that decides how a player plays. The same settings and turns give the same moves.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    /// How well to play.
    pub level: Level,
    /// Multiplies the work for each move.
    pub effort: f64,
    /// Seeds the player's own generator.
    pub seed: u64,
    /// Whether the clock may cut thinking short.
    pub watch_clock: bool,
    /// The hard level's numbers.
    pub weights: Weights,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            level: Level::default(),
            effort: 1.0,
            seed: 0,
            watch_clock: true,
            weights: Weights::default(),
        }
    }
}

/// Chooses moves.
pub struct Player {
    level: Level,
    work: u64,
    guard: Option<Duration>,
    rng: ChaCha8Rng,
    hard: Hard,
}

impl Player {
    /// A player at the start of a game.
    pub fn new(settings: Settings) -> Self {
        Self {
            level: settings.level,
            work: (WORK * settings.effort) as u64,
            guard: settings
                .watch_clock
                .then(|| GUARD.mul_f64(settings.effort.max(1.0))),
            rng: ChaCha8Rng::seed_from_u64(settings.seed),
            hard: Hard::new(settings.weights),
        }
    }

    /// Where to put the corner of the piece's box, or `None` if it fits nowhere.
    pub fn choose(&mut self, board: &Board, seat: Seat, piece: &Piece) -> Option<Point> {
        let mut budget = Budget::new(self.work, self.guard);
        let position = Position::new(board, seat);
        let moves: Vec<Point> = board.legal_anchors(seat, piece).points().collect();
        if moves.is_empty() {
            return None;
        }
        let anchor = match self.level {
            Level::Easy => moves[self.rng.random_range(0..moves.len())],
            Level::Medium => medium::choose(position, piece, moves, &mut budget),
            Level::Hard => self
                .hard
                .choose(position, piece, moves, &mut budget, &mut self.rng),
        };
        Some(anchor - piece.anchor())
    }
}
