//! Where a game starts: on a map, or in the middle of a recorded game.

use std::collections::VecDeque;
use std::path::Path;

use filler_rules::{Map, Pieces, Protocol};
use grid_core::Piece;

use crate::recorded::{Recorded, RecordedTurn, ResumeError};

/// `filler_vm` picks a seed below this unless it is given one, and its transcript does not show it.
const USUAL_SEEDS: i128 = 10_000;

/// The map, the pieces, and any turns that have been played already.
#[derive(Debug)]
pub struct Start {
    pub(crate) map: Map,
    pub(crate) name: String,
    pub(crate) seed: i128,
    pub(crate) played: VecDeque<RecordedTurn>,
    /// Pieces that come before the seed's, from a game whose own seed is not known.
    pub(crate) stacked: VecDeque<Piece>,
}

impl Start {
    /// A new game on the map called `name`.
    pub fn new(map: Map, name: impl Into<String>, seed: i128) -> Self {
        Self {
            map,
            name: name.into(),
            seed,
            played: VecDeque::new(),
            stacked: VecDeque::new(),
        }
    }

    /// The game in the transcript at `path`, to be taken over on `turn` by this many `players`.
    /// `seed` serves only if the game's own cannot be found.
    pub fn resume(
        protocol: Protocol,
        path: &Path,
        turn: usize,
        players: usize,
        seed: i128,
    ) -> Result<Self, ResumeError> {
        let game = Recorded::read(protocol, path, turn, players)?;
        let deals_the_game = |&seed: &i128| {
            let dealt = Pieces::new(&game.map, seed);
            dealt
                .zip(&game.pieces)
                .all(|(dealt, piece)| dealt == *piece)
        };
        let mut candidates = game.seed.into_iter().chain([seed]).chain(0..USUAL_SEEDS);
        let own_seed = candidates.find(deals_the_game);
        let mut start = Self::new(game.map, cli::input_name(path), own_seed.unwrap_or(seed));
        start.played = game.turns.into();
        if own_seed.is_none() {
            start.stacked = game.pieces.into();
        }
        Ok(start)
    }

    /// The seed of the game's pieces.
    pub fn seed(&self) -> i128 {
        self.seed
    }
}
