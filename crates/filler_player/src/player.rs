//! One player, at one level, through one game.

use std::time::Duration;

use filler_rules::wire::Dialect;
use filler_rules::{Board, Edges, Seat};
use grid_core::{Bitboard, Piece, Point};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::budget::Budget;
use crate::hard::{self, Expert, Turn, Weights};
use crate::position::Position;
use crate::wrap::{Lookout, Wrap};
use crate::{medium, moves, transposed};

/// Thinking stops after this long at an effort of 1, which leaves time to spare under `-t 1`.
const GUARD: Duration = Duration::from_millis(500);

/// How well to play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Level {
    /// Any legal move.
    Easy,
    /// Any legal move on two turns in three, and otherwise as `Medium`.
    Novice,
    /// The same on one turn in three.
    Sloppy,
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
    settings: Settings,
    dialect: Dialect,
    lookout: Lookout,
    rng: ChaCha8Rng,
    expert: Option<Expert>,
    /// The enemy's cells at my last turn. If it has no more now, it is out.
    enemy_cells: Option<usize>,
}

impl Player {
    /// A player at the start of a game at École 42, which wraps only [in answer](Wrap::Answer).
    pub fn new(settings: Settings) -> Self {
        Self {
            dialect: Dialect::Plateau,
            lookout: Lookout::new(Wrap::default()),
            rng: ChaCha8Rng::seed_from_u64(settings.seed),
            expert: None,
            enemy_cells: None,
            settings,
        }
    }

    /// The same player with another rule for wrapping.
    pub fn with_wrap(mut self, wrap: Wrap) -> Self {
        self.lookout = Lookout::new(wrap);
        self
    }

    /// Says which school's pieces and score to play for.
    pub fn set_dialect(&mut self, dialect: Dialect) {
        self.dialect = dialect;
    }

    /// Where to put the corner of the piece's box, or `None` if it fits nowhere.
    pub fn choose(&mut self, board: &Board, seat: Seat, piece: &Piece) -> Option<Point> {
        let effort = self.settings.effort;
        let guard = (self.settings.watch_clock).then(|| GUARD.mul_f64(effort.max(1.0)));
        let work = match self.settings.level {
            Level::Hard if Expert::can_search(board.size()) => hard::work(board.size()),
            _ => medium::WORK,
        };
        let budget = &mut Budget::new((work * effort) as u64, guard);

        let mut position = Position::new(board, seat, Edges::Strict);
        if self.dialect == Dialect::Plateau {
            position.edges = self.lookout.edges(position);
        }
        let enemy_cells = position.theirs.count();
        let turn = Turn {
            position,
            piece,
            moves: &moves::legal(position, piece),
            enemy_is_out: self.enemy_cells.replace(enemy_cells) == Some(enemy_cells),
        };
        let is_careless = match self.settings.level {
            Level::Easy => true,
            Level::Novice => self.rng.random_ratio(2, 3),
            Level::Sloppy => self.rng.random_ratio(1, 3),
            Level::Medium | Level::Hard => false,
        };
        let anchor = match (turn.moves, self.settings.level) {
            ([], _) => return None,
            (&[only], _) => only,
            (moves, _) if is_careless => moves[self.rng.random_range(0..moves.len())],

            (_, Level::Hard) if board.size().rows > board.size().cols => {
                transposed::choose(turn, |turn| self.search(turn, budget))
            }
            (_, Level::Hard) => self.search(turn, budget),
            (moves, _) => medium::choose(position, piece, moves, budget),
        };
        Some(moves::corner(piece, anchor, board.size()))
    }

    fn search(&mut self, turn: Turn, budget: &mut Budget) -> Point {
        let (dialect, size) = (self.dialect, turn.position.size());
        if !(self.expert.as_ref()).is_some_and(|expert| expert.knows(dialect, size)) {
            self.expert = Expert::new(dialect, size, self.settings.weights.clone(), &mut self.rng);
        }
        match &self.expert {
            Some(expert) => expert.choose(turn, budget, &mut self.rng),
            None => medium::choose(turn.position, turn.piece, turn.moves, budget),
        }
    }
}
