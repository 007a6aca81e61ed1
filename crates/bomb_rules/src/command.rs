//! What a player can do in one tick.

use grid_core::{Direction, Point};

/// One player's action for one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Command {
    /// Do nothing.
    #[default]
    Wait,
    /// Step to the next cell, unless it is blocked.
    Move(Direction),
    /// Lay a bomb on the player's cell.
    Bomb,
}

impl Command {
    /// Every command.
    pub const ALL: [Self; 6] = [
        Self::Wait,
        Self::Move(Direction::Right),
        Self::Move(Direction::Left),
        Self::Move(Direction::Down),
        Self::Move(Direction::Up),
        Self::Bomb,
    ];

    /// The word that a client sends. The server takes any word it doesn't know as `WAIT`.
    pub const fn word(self) -> &'static str {
        match self {
            Self::Wait => "WAIT",
            Self::Move(Direction::Right) => "RIGHT",
            Self::Move(Direction::Left) => "LEFT",
            Self::Move(Direction::Down) => "DOWN",
            Self::Move(Direction::Up) => "UP",
            Self::Bomb => "BOMB",
        }
    }

    /// The command whose [word](Self::word) this is.
    pub fn from_word(word: &[u8]) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|command| command.word().as_bytes() == word)
    }

    /// Where a player at `from` ends up if nothing is in the way.
    #[inline]
    pub fn destination(self, from: Point) -> Point {
        match self {
            Self::Move(direction) => from + direction,
            Self::Wait | Self::Bomb => from,
        }
    }
}
