//! Where maps come from: files, stdin, and this program.

use std::path::Path;

use bomb_rules::{MAX_MAP_BYTES, Map, MapError};
use cli::ReadError;
use formats::Game;

/// Why there is no map.
#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    /// The file could not be read.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// The file is not a map.
    #[error("{0}: {1}")]
    Parse(String, MapError),
}

#[derive(Debug, PartialEq)]
pub(crate) struct NamedMap {
    /// What `--map` takes to choose it.
    pub(crate) name: String,
    pub(crate) map: Map,
    pub(crate) seats: usize,
}

impl NamedMap {
    pub(crate) fn new(name: impl Into<String>, map: Map) -> Self {
        Self {
            name: name.into(),
            seats: map.spawns().count(),
            map,
        }
    }

    pub(crate) fn built_in() -> impl Iterator<Item = Self> {
        let parse = |text: &str| Map::parse(text.as_bytes()).expect("a built-in map is valid");
        Game::Bomb
            .maps()
            .iter()
            .map(move |&(name, text)| Self::new(name, parse(text)))
    }

    /// The map that `--map` names. A file wins over a built-in map of the same name.
    pub(crate) fn choose(choice: Option<&Path>) -> Result<Self, LoadError> {
        let path = choice.unwrap_or(Path::new(Game::Bomb.maps()[0].0));
        let built_in = Self::built_in().find(|map| path == Path::new(&map.name));
        match built_in {
            Some(map) if choice.is_none() || !path.is_file() => Ok(map),
            _ => Self::read(path),
        }
    }

    pub(crate) fn read(path: &Path) -> Result<Self, LoadError> {
        let bytes = cli::read_input(path, MAX_MAP_BYTES)?;
        let refused = |error| LoadError::Parse(cli::input_name(path), error);
        let map = Map::parse(&bytes).map_err(refused)?;
        Ok(Self::new(path.to_string_lossy(), map))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use bomb_rules::{Bomb, FUSE, Tile};
    use grid_core::{Bitboard, Direction, Point};

    use super::*;

    /// The cells within `steps` of `start`, through tiles that are `open`.
    fn within(map: &Map, start: Point, steps: usize, open: fn(Tile) -> bool) -> BTreeSet<Point> {
        let mut reached = BTreeSet::from([start]);
        for _ in 0..steps {
            let next = reached
                .iter()
                .flat_map(|&cell| Direction::ALL.map(|way| cell + way));
            let next: Vec<Point> = next.filter(|&cell| open(map.tile(cell))).collect();
            reached.extend(next);
        }
        reached
    }

    #[test]
    fn the_maps_seat_from_two_to_forty() {
        let seats: Vec<usize> = NamedMap::built_in().map(|map| map.seats).collect();
        assert_eq!(seats, [4, 2, 4, 8, 40]);
    }

    #[test]
    fn every_spawn_can_dig_to_every_other() {
        for NamedMap { name, map, .. } in NamedMap::built_in() {
            let first = map.spawns().next().unwrap();
            let reached = within(&map, first, 100, |tile| tile != Tile::Wall);
            assert!(map.spawns().all(|spawn| reached.contains(&spawn)), "{name}");
        }
    }

    #[test]
    fn every_spawn_has_the_same_room_and_shelter_from_its_first_bomb() {
        for NamedMap { name, map, .. } in NamedMap::built_in() {
            let room = |spawn| within(&map, spawn, usize::from(FUSE) - 1, Tile::is_floor);
            let shelters = |spawn| {
                let (mut field, mut safe) = (map.field(), room(spawn));
                field.lay(Bomb::new(spawn, None));
                while !field.mined().is_empty() {
                    field.burn_fuses(|hit| _ = safe.remove(&hit.cell));
                }
                (room(spawn).len(), safe.len())
            };
            let kinds: BTreeSet<_> = map.spawns().map(shelters).collect();
            assert!(
                kinds.len() == 1 && kinds.first().unwrap().1 > 0,
                "{name}: {kinds:?}"
            );
        }
    }

    #[test]
    fn a_half_turn_leaves_each_map_as_it_is() {
        for NamedMap { name, map, .. } in NamedMap::built_in() {
            let corner = map.size().points().last().unwrap();
            let matches = |cell| map.tile(cell) == map.tile(corner - cell);
            assert!(map.size().points().all(matches), "{name}");
        }
    }
}
