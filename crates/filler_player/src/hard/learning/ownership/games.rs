//! The games that the ownership network learns from.

use std::collections::BTreeMap;

use fearless_simd::Simd;
use filler_rules::wire::Dialect;
use filler_rules::{Edges, Map, Seat};
use grid_core::{Bitboard, Grid, Piece, Point, Size};
use neural::{Network, Picture};
use rand::seq::IndexedRandom;
use rand::{Rng, RngCore};

use crate::hard::deck::{Deck, Futures};
use crate::hard::field::Field;
use crate::hard::halving::shortlist;
use crate::hard::judge::Judge;
use crate::hard::learning::starts::Variety;
use crate::hard::learning::{CELLS_PER_PLY, IDLE_PLIES, WIDTH};
use crate::hard::machine::{self, Machine, Task};
use crate::hard::ownership::{Forecaster, Painter, TRUST};
use crate::hard::policy::{Care, Policy};
use crate::hard::weights::Weights;
use crate::position::Position;

/// The share of games on the maps that were given, and of the others with 01-edu's pieces.
const ON_MAPS: f64 = 0.7;
const ANFIELD: f64 = 0.15;
/// Most games teach only their first plies, in which most is at stake: this many for each cell
/// along the side of a square as large as the board.
const PLIES_PER_SIDE: f32 = 1.6;
const WHOLE_GAMES: f64 = 0.12;
/// A network that guides a game picks this share of its moves, from the judge's best few. That way
/// it learns what comes of its own mistakes.
const GUIDED: f64 = 0.5;
const FEW: usize = 4;
/// Luck is measured for this many plies after those. Later ones hold too little.
const LUCKY_PLIES: usize = 5;
/// A piece's luck is measured against this many others.
const OTHER_PIECES: u32 = 6;
const HASTY: Care = Care {
    width: 2,
    denial: 0.0,
};

/// What is left to learn from one game. Leads and owners are from the first player's side.
#[derive(Default)]
pub struct Game {
    pub size: Size,
    pub plies: Vec<Ply>,
    /// For each cell, who gets it after the last of the plies, from -1 to 1.
    pub owners: Vec<f32>,
    /// The part of those that is luck, in cells.
    pub luck: f32,
}

/// The position after a move.
pub struct Ply {
    pub picture: Picture,
    /// 1 if the first player made the move, and otherwise -1.
    pub side: f32,
    /// The cells that the piece gave the first player beyond the mean.
    pub luck: f32,
}

/// Plays games on ever new boards.
pub struct Games<'a> {
    maps: &'a [Map],
    decks: BTreeMap<(bool, usize, usize), Deck>,
}

impl<'a> Games<'a> {
    pub fn new(maps: &'a [Map]) -> Self {
        Self {
            maps,
            decks: BTreeMap::new(),
        }
    }

    /// A game has no plies if its board has no pieces, or nothing to fight for.
    pub fn play(&mut self, guide: Option<&Network>, mut rng: &mut dyn RngCore) -> Game {
        let map = self.maps.choose(rng).filter(|_| rng.random_bool(ON_MAPS));
        let (dialect, [free, mine, theirs], variety) = match map {
            Some(map) => {
                let board = map.board();
                let cells = [board.free(), board.cells(Seat::One), board.cells(Seat::Two)];
                (map.dialect(), cells.map(Grid::clone), Variety::FOR_ONE_MAP)
            }
            None => {
                let dialect = if rng.random_bool(ANFIELD) {
                    Dialect::Anfield
                } else {
                    Dialect::Plateau
                };
                let [a, b] = [rng.random_range(16..=32), rng.random_range(22..=44)];
                let none = Grid::empty(Size::new(a.min(b), a.max(b)));
                (dialect, [!&none, none.clone(), none], Variety::FOR_NO_MAP)
            }
        };
        let size = free.size();
        let key = (dialect == Dialect::Anfield, size.rows, size.cols);
        if !self.decks.contains_key(&key) {
            self.decks
                .extend(Deck::new(dialect, size, &mut rng).map(|deck| (key, deck)));
        }
        let Some(deck) = self.decks.get(&key) else {
            return Game::default();
        };
        let position = Position {
            free: &free,
            mine: &mine,
            theirs: &theirs,
            edges: Edges::Strict,
        };
        machine::run(
            position,
            Setting {
                position,
                deck,
                variety,
                guide,
                rng,
            },
        )
    }
}

struct Setting<'a> {
    position: Position<'a>,
    deck: &'a Deck,
    variety: Variety,
    guide: Option<&'a Network>,
    rng: &'a mut dyn RngCore,
}

impl Task for Setting<'_> {
    type Output = Game;

    fn run<S: Simd, B: Bitboard>(self, machine: &Machine<S, B>) -> Game {
        let Self {
            position,
            deck,
            variety,
            guide,
            mut rng,
        } = self;
        let size = machine.size;
        let mut mover = Mover {
            policy: Policy::new(machine),
            judge: Judge::for_cells(deck.dialect, position),
            size,
        };
        let mut painter = Painter::new(deck.dialect, size);
        let mut guide = guide.map(|network| Forecaster::with(network, deck.dialect, size));
        let taught = if rng.random_bool(WHOLE_GAMES) {
            usize::MAX
        } else {
            (PLIES_PER_SIDE * (size.area() as f32).sqrt()) as usize
        };
        let mut field = variety.start(&machine.field(position), size, &mut rng);
        let mut game = Game {
            size,
            ..Game::default()
        };
        let (mut side, mut idle_plies) = (1.0, 0);
        for ply in 0..=size.area() / CELLS_PER_PLY {
            let futures = deck.futures(&mut rng);
            let piece = futures.piece(OTHER_PIECES, 1);
            let guide = guide
                .as_mut()
                .filter(|_| ply < taught && rng.random_bool(GUIDED));
            let moved = mover.choose(&field, piece, guide);
            let is_measured = ply < taught.saturating_add(LUCKY_PLIES);
            let luck = if is_measured {
                side * mover.luck(&field, piece, &futures)
            } else {
                0.0
            };
            idle_plies = if moved.is_some() { 0 } else { idle_plies + 1 };
            field = moved.unwrap_or(field);
            if ply < taught && !field.open.is_empty() {
                let mut picture = Picture::default();
                painter.paint(&field.on_grids(size), &mut picture);
                game.plies.push(Ply {
                    picture,
                    side,
                    luck,
                });
            } else {
                game.luck += luck;
            }
            (field, side) = (field.flipped(), -side);
            if idle_plies == IDLE_PLIES {
                break;
            }
        }
        game.owners = mover.owners(field, side);
        game
    }
}

/// The judge, as it plays both sides.
struct Mover<'a, S, B> {
    policy: Policy<'a, S, B>,
    judge: Judge<'a>,
    size: Size,
}

impl<S: Simd, B: Bitboard> Mover<'_, S, B> {
    /// The position after the best move, unless even that is not worth making.
    fn choose(
        &mut self,
        field: &Field<B>,
        piece: &Piece,
        guide: Option<&mut Forecaster>,
    ) -> Option<Field<B>> {
        let (
            Self {
                policy,
                judge,
                size,
            },
            weights,
        ) = (self, Weights::default());
        let care = Care {
            width: WIDTH,
            denial: weights.denial,
        };
        let anchors: Vec<Point> = policy
            .rank(field, piece, care)
            .iter()
            .map(|it| it.1)
            .collect();
        let judged = anchors.into_iter().map(|anchor| {
            let next = policy.after(field, piece, anchor);
            (policy.lead(judge, &next).mean, next)
        });
        let mut moves = shortlist(judged.collect(), FEW, |it: &(f32, Field<B>)| it.0);
        if moves.first()?.0 < policy.lead(judge, field).mean + weights.least_gain {
            return None;
        }
        if let Some(guide) = guide {
            moves = shortlist(moves, 1, |(lead, next)| {
                lead + TRUST * (guide.lead(&next.on_grids(*size)) - lead)
            });
        }
        moves.into_iter().next().map(|(_, next)| next)
    }

    /// How much more a hasty move gains with `piece` than with others.
    fn luck(&mut self, field: &Field<B>, piece: &Piece, others: &Futures) -> f32 {
        let Self { policy, judge, .. } = self;
        let idle = policy.lead(judge, field).mean;
        let mut lead = |piece: &Piece| {
            let moved = policy.judged_move(judge, field, piece, HASTY);
            policy.lead_after(judge, &moved).mean.max(idle)
        };
        let total: f32 = (0..OTHER_PIECES)
            .map(|future| lead(others.piece(future, 0)))
            .sum();
        lead(piece) - total / OTHER_PIECES as f32
    }

    /// Who gets each cell of a settled `field`, in which `side` is to move. A
    /// cell that goes to whoever moves first counts as 0.
    fn owners(&mut self, field: Field<B>, side: f32) -> Vec<f32> {
        let size = self.size;
        let mut owners = vec![0.0; size.area()];
        for (field, side) in [(field.clone(), side), (field.flipped(), -side)] {
            let ground = self.ground(&field);
            for index in ground.points().filter_map(|cell| size.index_of(cell)) {
                owners[index] += side;
            }
        }
        owners
    }

    /// The cells that I have, those that only I can reach, and the open ones that I reach first.
    fn ground(&mut self, field: &Field<B>) -> B {
        let alone = field
            .mine
            .flood_with_corners(&(field.free.clone() - &field.open));
        alone | self.policy.nearer_to_me(field)
    }
}
