//! An arena as its file describes it.

use std::fmt::{self, Write};

use grid_core::{Grid, Point, Size};

use crate::Field;

/// The most rows, and the most columns, that a map may have.
pub const MAX_SIDE: usize = 256;

/// One cell of a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tile {
    /// `+`: stops players and blasts for ever.
    Wall,
    /// `#`: stops players, and one blast.
    Stone,
    /// `.`: floor that is drawn as grass.
    Grass,
    /// `_`: floor.
    Floor,
    /// `p`: floor on which a player may start.
    Spawn,
}

impl Tile {
    const ALL: [Self; 5] = [
        Self::Wall,
        Self::Stone,
        Self::Grass,
        Self::Floor,
        Self::Spawn,
    ];

    /// Its character in a map file.
    pub const fn symbol(self) -> char {
        match self {
            Self::Wall => '+',
            Self::Stone => '#',
            Self::Grass => '.',
            Self::Floor => '_',
            Self::Spawn => 'p',
        }
    }

    /// The tile that `symbol` stands for.
    pub fn from_symbol(symbol: char) -> Option<Self> {
        Self::ALL.into_iter().find(|tile| tile.symbol() == symbol)
    }

    /// Whether a player can stand on it.
    pub const fn is_floor(self) -> bool {
        !matches!(self, Self::Wall | Self::Stone)
    }
}

/// An arena at the start of a round. [`parse`](Self::parse) reads its file and `Display` writes it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    /// As the file has it. If it is below 1, the stones never fall.
    pub(crate) tick_limit: i64,
    size: Size,
    /// In reading order.
    tiles: Vec<Tile>,
}

impl Map {
    /// The map with `tile_at` each cell, whose stones fall in tick `tick_limit`.
    pub fn from_fn(tick_limit: u32, size: Size, tile_at: impl FnMut(Point) -> Tile) -> Self {
        let tiles = size.points().map(tile_at).collect();
        Self {
            tick_limit: tick_limit.into(),
            size,
            tiles,
        }
    }

    /// The tick in which sudden death begins. It is 0 if bombs fall from the start and the stones stay.
    pub fn tick_limit(&self) -> u32 {
        u32::try_from(self.tick_limit).unwrap_or(0)
    }

    /// The map's extent.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The tile at `cell`. Beyond the edge all is wall.
    pub fn tile(&self, cell: Point) -> Tile {
        let index = self.size.index_of(cell);
        index.map_or(Tile::Wall, |index| self.tiles[index])
    }

    /// The spawns in reading order. There can be no more players than these.
    pub fn spawns(&self) -> impl Iterator<Item = Point> {
        let cells = self.size.points();
        cells.filter(|&cell| self.tile(cell) == Tile::Spawn)
    }

    /// The floor and the stones, with no bomb yet.
    pub fn field(&self) -> Field {
        Field::new(
            Grid::from_fn(self.size, |cell| self.tile(cell).is_floor()),
            Grid::from_fn(self.size, |cell| self.tile(cell) == Tile::Stone),
        )
    }
}

impl fmt::Display for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The original server reads only this order, with the height first.
        writeln!(
            f,
            "{}\n{}x{}",
            self.tick_limit, self.size.rows, self.size.cols
        )?;
        for row in self.tiles.chunks(self.size.cols.max(1)) {
            row.iter()
                .try_for_each(|tile| f.write_char(tile.symbol()))?;
            f.write_char('\n')?;
        }
        Ok(())
    }
}
