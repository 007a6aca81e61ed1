//! Where the flames will be if no more bombs are laid, and who can escape them.

use bomb_rules::{Command, FUSE, Field, Hit};
use grid_core::{Bitboard, Point};

/// Every bomb has gone off within this many ticks.
pub(crate) const TICKS: usize = FUSE as usize;

/// The next ticks of a field. Tick 0 is the one that the next command runs in.
pub(crate) struct Forecast<B> {
    /// The cells that can be stepped onto in each tick.
    pub walkable: [B; TICKS],
    /// The cells that burn at the end of each tick.
    pub flames: [B; TICKS],
    /// The cells from which, after each tick's move, some path outlives every flame.
    pub safe: [B; TICKS],
}

impl<B: Bitboard> Forecast<B> {
    /// The forecast for a player who can never step onto `blocked`.
    pub fn new(field: Field<B>, blocked: &B) -> Self {
        Self::watched(field, blocked, |_, _| ())
    }

    /// The same, but it reports each hit with its tick.
    pub fn watched(mut field: Field<B>, blocked: &B, mut on_hit: impl FnMut(usize, Hit)) -> Self {
        let blank = [(); TICKS].map(|()| blocked.cleared());
        let (mut walkable, mut flames, mut safe) = (blank.clone(), blank.clone(), blank);
        for tick in 0..TICKS {
            walkable[tick] = field.walkable() - blocked;
            safe[tick] = field.floor().clone();
            field.burn_fuses(|hit| {
                flames[tick].insert(hit.cell);
                on_hit(tick, hit);
            });
            safe[tick] -= &flames[tick];
        }
        for tick in (1..TICKS).rev() {
            let onward = leading_to(&safe[tick], &walkable[tick]);
            safe[tick - 1] &= onward;
        }
        Self {
            walkable,
            flames,
            safe,
        }
    }

    /// Where `command` takes a player from `from` in tick 0, unless it walks into something.
    pub fn destination(&self, from: Point, command: Command) -> Option<Point> {
        let to = command.destination(from);
        (to == from || self.walkable[0].contains(to)).then_some(to)
    }

    /// Where a player who is on `cell` after tick 0's move can be alive at the end of each tick.
    pub fn reach(&self, cell: Point) -> [B; TICKS] {
        let mut cells = self.flames[0].cleared().with([cell]);
        std::array::from_fn(|tick| {
            if tick > 0 {
                cells |= cells.neighbours() & &self.walkable[tick];
            }
            cells -= &self.flames[tick];
            cells.clone()
        })
    }

    /// For how many of the ticks such a player can keep out of the flames.
    pub fn lifetime(&self, cell: Point) -> usize {
        let reach = self.reach(cell);
        reach.iter().filter(|cells| !cells.is_empty()).count()
    }

    /// The cells that some flame will reach.
    pub fn threatened(&self) -> B {
        self.flames
            .iter()
            .fold(self.flames[0].cleared(), |all, flames| all | flames)
    }
}

/// The cells from which one command leads into `goal`.
pub(crate) fn leading_to<B: Bitboard>(goal: &B, walkable: &B) -> B {
    (goal.clone() & walkable).neighbours() | goal
}
