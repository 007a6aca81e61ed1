//! Floor, stones and bombs, and what a blast does to them.

use std::iter;

use grid_core::{Bitboard, Direction, Grid, Point};

use crate::PlayerId;

/// The number of ticks that a bomb burns, counting the one in which it is laid.
pub const FUSE: u8 = 5;

/// The number of cells that a blast covers on each side of its centre.
pub const REACH: i32 = 2;

/// A bomb that has not gone off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bomb {
    /// Its cell.
    pub position: Point,
    /// It goes off when the fuses have burnt this many more times. The text format shows this number.
    pub fuse: u8,
    /// Who laid it. Sudden death's bombs have no owner, and a client is never told of one.
    pub owner: Option<PlayerId>,
}

impl Bomb {
    /// A bomb that has just been laid.
    pub const fn new(position: Point, owner: Option<PlayerId>) -> Self {
        Self {
            position,
            fuse: FUSE,
            owner,
        }
    }
}

/// A flame reaching one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hit {
    /// The cell.
    pub cell: Point,
    /// The owner of the bomb that the flame came from.
    pub owner: Option<PlayerId>,
    /// Whether it broke a stone there.
    pub broke_stone: bool,
    /// The chain reaction that it belongs to, counted from 0 in each tick.
    pub chain: usize,
}

/// Everything on the map but the players. A cell that is neither floor nor stone is a wall.
///
/// It works on any board, so that a bot can search a small window by the referee's own rules.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Field<B = Grid> {
    floor: B,
    stones: B,
    bombs: Vec<Bomb>,
    /// The cells of `bombs`.
    mined: B,
}

impl<B: Bitboard> Field<B> {
    /// A field with no bomb. The two sets must share no cell.
    pub fn new(floor: B, stones: B) -> Self {
        let mined = floor.cleared();
        Self {
            floor,
            stones,
            bombs: Vec::new(),
            mined,
        }
    }

    /// The cells with no wall or stone.
    pub fn floor(&self) -> &B {
        &self.floor
    }

    /// The stones that still stand.
    pub fn stones(&self) -> &B {
        &self.stones
    }

    /// The bombs, oldest first.
    pub fn bombs(&self) -> &[Bomb] {
        &self.bombs
    }

    /// The cells that hold a bomb.
    pub fn mined(&self) -> &B {
        &self.mined
    }

    /// The floor that holds no bomb: where a player may step, if no other is there.
    pub fn walkable(&self) -> B {
        self.floor.clone() - &self.mined
    }

    /// Whether `cell` is [walkable](Self::walkable).
    pub(crate) fn is_walkable(&self, cell: Point) -> bool {
        self.floor.contains(cell) && !self.mined.contains(cell)
    }

    /// Whether `player` has a bomb out.
    pub fn has_bomb_of(&self, player: PlayerId) -> bool {
        self.bombs.iter().any(|bomb| bomb.owner == Some(player))
    }

    /// Adds `bomb` as the newest if its cell is walkable, and says whether it did.
    pub fn lay(&mut self, bomb: Bomb) -> bool {
        let has_room = self.is_walkable(bomb.position);
        if has_room {
            self.mined.insert(bomb.position);
            self.bombs.push(bomb);
        }
        has_room
    }

    /// The cells that a bomb on `centre` would hit, stones included, if it set off no other.
    pub fn blast(&self, centre: Point) -> B {
        self.floor.cleared().with(self.blast_cells(centre))
    }

    /// The cells of [`blast`](Self::blast) in the flame's order, at a cost that does not grow with
    /// the board.
    #[inline]
    pub fn blast_cells(&self, centre: Point) -> impl Iterator<Item = Point> {
        let mut blast = Blast::of(Bomb::new(centre, None));
        iter::once(centre).chain(iter::from_fn(move || blast.spread(self)))
    }

    /// Turns every stone into floor.
    pub(crate) fn clear_stones(&mut self) {
        self.floor |= &self.stones;
        self.stones = self.stones.cleared();
    }

    /// Ages every bomb and sets off those that are due, oldest first, reporting each hit in order.
    pub fn burn_fuses(&mut self, mut on_hit: impl FnMut(Hit)) {
        for bomb in &mut self.bombs {
            bomb.fuse = bomb.fuse.saturating_sub(1);
        }
        let mut chain = 0;
        while let Some(due) = self.bombs.iter().position(|bomb| bomb.fuse == 0) {
            self.set_off(due, chain, &mut on_hit);
            chain += 1;
        }
    }

    /// A bomb that is hit goes off entirely before the arm goes on. The interrupted blasts wait in a
    /// list, as a chain across a large map would overflow the call stack.
    fn set_off(&mut self, index: usize, chain: usize, on_hit: &mut impl FnMut(Hit)) {
        let mut interrupted = Vec::new();
        let mut blast = self.ignite(index, chain, on_hit);
        loop {
            let Some(cell) = blast.spread(self) else {
                match interrupted.pop() {
                    Some(earlier) => blast = earlier,
                    None => return,
                }
                continue;
            };
            on_hit(self.burn(cell, blast.bomb.owner, chain));
            if let Some(index) = self.bomb_index(cell) {
                interrupted.push(blast);
                blast = self.ignite(index, chain, on_hit);
            }
        }
    }

    /// Takes a bomb away, and burns its cell.
    fn ignite(&mut self, index: usize, chain: usize, on_hit: &mut impl FnMut(Hit)) -> Blast {
        let bomb = self.bombs.remove(index);
        self.mined.remove(bomb.position);
        on_hit(self.burn(bomb.position, bomb.owner, chain));
        Blast::of(bomb)
    }

    fn burn(&mut self, cell: Point, owner: Option<PlayerId>, chain: usize) -> Hit {
        let broke_stone = self.stones.contains(cell);
        if broke_stone {
            self.stones.remove(cell);
            self.floor.insert(cell);
        }
        Hit {
            cell,
            owner,
            broke_stone,
            chain,
        }
    }

    fn bomb_index(&self, cell: Point) -> Option<usize> {
        if !self.mined.contains(cell) {
            return None;
        }
        self.bombs.iter().position(|bomb| bomb.position == cell)
    }
}

/// One bomb's flame on its way from the centre: the arms to the right, left, down and up.
struct Blast {
    bomb: Bomb,
    arm: usize,
    distance: i32,
}

impl Blast {
    fn of(bomb: Bomb) -> Self {
        Self {
            bomb,
            arm: 0,
            distance: 0,
        }
    }

    /// The next cell that it hits. An arm ends at its reach, on a stone, or before a wall.
    #[inline]
    fn spread<B: Bitboard>(&mut self, field: &Field<B>) -> Option<Point> {
        loop {
            let direction = Direction::ALL.get(self.arm)?;
            self.distance += 1;
            let cell = self.bomb.position + direction.offset() * self.distance;
            let is_floor = field.floor.contains(cell);
            if !is_floor || self.distance == REACH {
                (self.arm, self.distance) = (self.arm + 1, 0);
            }
            if is_floor || field.stones.contains(cell) {
                return Some(cell);
            }
        }
    }
}
