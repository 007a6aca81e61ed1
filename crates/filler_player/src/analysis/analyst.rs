//! Follows one game, and gives a verdict on each turn.

use filler_rules::{Board, Driver, Edges, Seat};
use formats::analysis::Habit;
use grid_core::{Bitboard, Piece, Point};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::choice::Choice;
use super::{chance, habit, reason};
use crate::budget::Budget;
use crate::hard::{Expert, Review, Turn};
use crate::position::Position;
use crate::{Settings, Wrap, moves};

/// The most work for one turn at an effort of 1.
const WORK: f64 = 10e6;
/// A piece that fits nowhere is bad luck if at least this share of all pieces would have fitted,
const LUCKLESS_SHARE: f32 = 0.75;
/// and there was room for this many more. With less, that is how every game ends.
const LUCKLESS_PIECES: f32 = 8.0;

/// What the analyst makes of one turn.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Verdict {
    /// The corner of the best move, or `None` if the piece fitted nowhere.
    pub best: Option<Point>,
    /// The mover's chance to win after the turn, from 0 to 1. A tie counts half.
    pub chance: f32,
    /// How many cells of its lead the mover lost by not making the best move.
    pub cost: f32,
    /// How much greater the chance would have been after the best move.
    pub chance_lost: f32,
    /// The kind of mistake.
    pub habit: Option<Habit>,
    /// What went wrong, in plain words.
    pub reason: Option<String>,
    /// Whether the mover went out on a piece that was unusually hard to place.
    pub bad_luck: bool,
}

/// Judges a game, turn by turn. It never looks at the clock or at the pieces to come.
///
/// The methods that take a piece panic if the game is over.
pub struct Analyst {
    game: Driver,
    expert: Expert,
    /// Pieces count as wrapping from the first that does.
    edges: Edges,
    work: u64,
    rng: ChaCha8Rng,
}

impl Analyst {
    /// An analyst for `game` from where it stands, or `None` if its board is too large.
    pub fn new(game: Driver, settings: Settings, wrap: Wrap) -> Option<Self> {
        let mut rng = ChaCha8Rng::seed_from_u64(settings.seed);
        let (size, protocol) = (game.board().size(), game.protocol());
        Some(Self {
            expert: Expert::new(protocol.dialect(), size, settings.weights, &mut rng)?,
            edges: match wrap {
                Wrap::Always => protocol.edges(),
                Wrap::Never | Wrap::Answer => Edges::Strict,
            },
            work: (WORK * settings.effort) as u64,
            game,
            rng,
        })
    }

    /// The game so far.
    pub fn game(&self) -> &Driver {
        &self.game
    }

    /// Makes the mover's move, legal or not, and judges it.
    pub fn play(&mut self, piece: &Piece, corner: Point) -> Verdict {
        let (seat, board) = (self.mover(), self.game.board().clone());
        let is_legal = |edges| board.check(seat, piece, corner, edges).is_ok();
        if !is_legal(self.game.protocol().edges()) {
            return self.go_out(piece, Driver::retire);
        }
        if !is_legal(Edges::Strict) {
            self.edges = Edges::Wrap;
        }
        let played = self.position(&board, seat).cell(corner + piece.anchor());
        let review = self.review(piece, Some(played));
        self.game.play(piece, corner).expect("the move is legal");
        let [chance, best_chance] = self.chances(seat, review);
        let mut verdict = Verdict {
            best: Some(corner),
            chance,
            ..Verdict::default()
        };
        if let Some(review) = review.filter(|review| review.best != played) {
            let choice = Choice::new(self.position(&board, seat), piece, played, &review);
            verdict.best = Some(moves::corner(piece, review.best, board.size()));
            (verdict.cost, verdict.chance_lost) = (review.cost, best_chance - chance);
            verdict.habit = habit::of(&choice);
            verdict.reason = reason::for_move(&choice, review.cost);
        }
        verdict
    }

    /// Puts the mover out for a timeout, a crash or a malformed reply, and judges that.
    pub fn fail(&mut self, piece: &Piece) -> Verdict {
        self.go_out(piece, Driver::fail)
    }

    /// The verdict that the best move would get. The game stays as it is.
    pub fn advise(&mut self, piece: &Piece) -> Verdict {
        let before = self.game.clone();
        let verdict = match self.best(piece) {
            Some(corner) => self.play(piece, corner),
            None => self.go_out(piece, Driver::retire),
        };
        self.game = before;
        Verdict {
            best: verdict.best,
            chance: verdict.chance,
            bad_luck: verdict.bad_luck,
            ..Verdict::default()
        }
    }

    /// Puts out a player that left between its turns.
    pub fn remove(&mut self, seat: Seat) {
        self.game = self.game.clone().without(seat);
    }

    fn go_out(&mut self, piece: &Piece, how: fn(&mut Driver)) -> Verdict {
        let (seat, best) = (self.mover(), self.best(piece));
        let best_chance = best.map(|_| self.advise(piece).chance);
        let position = self.position(self.game.board(), seat);
        let (mut cost, mut bad_luck) = (0.0, false);
        let reason = if best.is_some() {
            // It loses all the ground that it would have had, and the enemy gets what it can reach.
            let ground = position.ground();
            let given = (position.flipped().reach() & &ground).count();
            cost = (ground.count() + given + piece.cells().len()) as f32;
            "had a legal move".to_owned()
        } else {
            let share = self.expert.share_that_fits(position);
            bad_luck = share >= LUCKLESS_SHARE
                && position.ground().count() as f32 >= LUCKLESS_PIECES * self.expert.mean_cells();
            reason::for_no_move(share, bad_luck)
        };
        how(&mut self.game);
        let [chance, _] = self.chances(seat, None);
        Verdict {
            best,
            chance,
            chance_lost: best_chance.map_or(0.0, |best| (best - chance).max(0.0)),
            habit: None,
            cost,
            reason: Some(reason),
            bad_luck,
        }
    }

    fn best(&mut self, piece: &Piece) -> Option<Point> {
        let anchor = match self.review(piece, None) {
            Some(review) => review.best,
            None => *moves::legal(self.position(self.game.board(), self.mover()), piece).first()?,
        };
        Some(moves::corner(piece, anchor, self.game.board().size()))
    }

    /// `None` if there is nothing to think about.
    fn review(&mut self, piece: &Piece, played: Option<Point>) -> Option<Review> {
        let seat = self.mover();
        let position = self.position(self.game.board(), seat);
        let moves = moves::legal(position, piece);
        if moves.is_empty() || moves::is_giant(piece) {
            return None;
        }
        let turn = Turn {
            position,
            piece,
            moves: &moves,
            enemy_is_out: !self.game.is_in(seat.other()),
        };
        let budget = &mut Budget::new(self.work, None);
        Some(self.expert.review(turn, played, budget, &mut self.rng))
    }

    /// The chance of `seat`, which has just had its turn, and the same after the best move.
    fn chances(&mut self, seat: Seat, review: Option<Review>) -> [f32; 2] {
        let position = self.position(self.game.board(), seat);
        let outlook = chance::Outlook {
            game: &self.game,
            seat,
            position,
            contest: review.and_then(|review| review.contest),
            expert: &self.expert,
        };
        outlook.chances(
            review.map_or(0.0, |review| review.cost),
            self.work,
            &mut self.rng,
        )
    }

    fn mover(&self) -> Seat {
        self.game.mover().expect("the game is not over")
    }

    fn position<'a>(&self, board: &'a Board, seat: Seat) -> Position<'a> {
        Position::new(board, seat, self.edges)
    }
}
