//! Bomb maps: a border, a lattice of pillars, scattered stones, and a clearing at each spawn.
//!
//! Counted from the nearest edge, the odd rows and columns are lanes, and never hold a wall. Every
//! other open cell touches one, so each spawn can dig its way to every other.

use bomb_rules::{MAX_SIDE, Map, Tile};
use grid_core::{Bitboard, Grid, Point, Size};
use rand::Rng;

use crate::symmetry::{Symmetry, opposite};
use crate::{Impossible, require};

const LEAST_SIDE: usize = 5;
const PILLAR_CHANCE: f64 = 0.85;
const STONE_CHANCE: f64 = 0.6;
/// For each row and column, the ticks before sudden death: enough to dig across and fight.
const TICKS_PER_LINE: usize = 8;

pub fn map(size: Size, players: usize, random: &mut impl Rng) -> Result<Map, Impossible> {
    require("the rows", size.rows, LEAST_SIDE..=MAX_SIDE)?;
    require("the columns", size.cols, LEAST_SIDE..=MAX_SIDE)?;
    let sites = Vec::from_iter(size.points().filter(|&cell| is_site(size, cell)));
    require("at this size, --players", players, 1..=sites.len())?;
    // An odd number gets the map for one more, with one clearing left empty.
    let seats = players.next_multiple_of(2);
    let symmetry = if seats.is_multiple_of(4) {
        Symmetry::TwoMirrors
    } else {
        Symmetry::HalfTurn
    };
    let homes = spread_out(size, &sites, seats, symmetry);
    let spawns = Grid::empty(size).with(homes[..players].iter().copied());
    let clearings = Grid::empty(size).with(homes.iter().flat_map(|&home| clearing(size, home)));
    let mut luck = symmetry
        .scatter(size, || {
            [PILLAR_CHANCE, STONE_CHANCE].map(|chance| random.random_bool(chance))
        })
        .into_iter();
    let ticks = TICKS_PER_LINE * (size.rows + size.cols);
    Ok(Map::from_fn(ticks as u32, size, |cell| {
        let [pillar, stone] = luck.next().unwrap_or_default();
        let Point { row, col } = from_nearest_edges(size, cell);
        match () {
            _ if row == 0 || col == 0 => Tile::Wall,
            _ if spawns.contains(cell) => Tile::Spawn,
            _ if clearings.contains(cell) => Tile::Grass,
            _ if row % 2 == 0 && col % 2 == 0 && pillar => Tile::Wall,
            _ if stone => Tile::Stone,
            _ => Tile::Grass,
        }
    }))
}

fn from_nearest_edges(size: Size, cell: Point) -> Point {
    let far = opposite(size, cell);
    Point::new(cell.row.min(far.row), cell.col.min(far.col))
}

/// Whether two lanes cross at `cell`, with room for a clearing before the middle lines.
fn is_site(size: Size, cell: Point) -> bool {
    let Point { row, col } = from_nearest_edges(size, cell);
    let suits = |depth: i32, side: usize| depth % 2 == 1 && 2 * (depth as usize + 1) < side;
    suits(row, size.rows) && suits(col, size.cols)
}

/// Two cells by two, toward the middle. Its far corner is in no lane, and so safe from any bomb
/// that is laid on a spawn.
fn clearing(size: Size, home: Point) -> [Point; 4] {
    let inward = opposite(size, home) - home;
    let (down, across) = (inward.row.signum(), inward.col.signum());
    [(0, 0), (down, 0), (0, across), (down, across)].map(|(row, col)| home + Point::new(row, col))
}

/// Picks `count` of `sites`, each time the one with the most room, together with its images.
fn spread_out(size: Size, sites: &[Point], count: usize, symmetry: Symmetry) -> Vec<Point> {
    let room_among_images = |&site: &Point| {
        let gaps = symmetry
            .images(size, site)
            .skip(1)
            .map(|image| site.steps_to(image));
        (gaps.min().unwrap_or(0), site)
    };
    let mut rooms: Vec<_> = sites.iter().map(room_among_images).collect();
    let mut homes = Vec::new();
    while homes.len() < count
        && let Some(&(_, roomiest)) = rooms.iter().max()
    {
        for home in symmetry.images(size, roomiest) {
            homes.push(home);
            for (room, site) in &mut rooms {
                *room = site.steps_to(home).min(*room);
            }
        }
    }
    homes
}

#[cfg(test)]
mod tests {
    use bomb_rules::{Command, FUSE, Round};
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use rand::SeedableRng;
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::Recipe;

    /// Whether some two moves save `player` from the bomb that it lays first, while the rest stand still.
    fn survives_its_bomb(map: &Map, player: usize) -> bool {
        let plans = Command::ALL
            .into_iter()
            .flat_map(|a| Command::ALL.map(|b| [Command::Bomb, a, b]));
        plans.into_iter().any(|plan| {
            let mut round = Round::with_players_at(map, map.spawns());
            let mut commands = vec![Command::Wait; player + 1];
            let random = &mut ChaCha8Rng::seed_from_u64(0);
            for tick in 0..usize::from(FUSE) {
                commands[player] = plan.get(tick).copied().unwrap_or_default();
                round.play_tick(&commands, random);
            }
            round.players()[player].alive && round.field().bombs().is_empty()
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn a_map_is_fair_connected_and_survivable(rows in 5..24_usize, cols in 5..24_usize, wish in 0..24_usize, seed: u64) {
            let size = Size::new(rows, cols);
            let players = 1 + wish % (4 * ((rows - 1) / 4) * ((cols - 1) / 4));
            let text = Recipe::Bomb { size, players }.generate(seed).unwrap();
            let map = Map::parse(text.as_bytes()).unwrap();
            prop_assert_eq!((map.size(), map.spawns().count()), (size, players));

            let unlike = |image: fn(Point, Point) -> Point| {
                size.points().filter(|&cell| map.tile(cell) != map.tile(image(cell, opposite(size, cell)))).count()
            };
            prop_assert_eq!(unlike(|_, far| far), 2 * (players % 2));
            prop_assert!(players % 4 != 0 || unlike(|cell, far| Point::new(cell.row, far.col)) == 0);

            let diggable = Grid::from_fn(size, |cell| map.tile(cell) != Tile::Wall);
            prop_assert_eq!(Grid::empty(size).with(map.spawns().take(1)).flood(&diggable), diggable);
            prop_assert!((0..players).all(|player| survives_its_bomb(&map, player)));
        }
    }
}
