//! Games of two: a round robin or a gauntlet.
//!
//! A cycle has one meeting for each two bots on each map, and cycles follow one another.

use std::collections::HashSet;

use super::Meeting;
use crate::log::Entry;
use crate::settings::Settings;

/// The meetings of all shards, for `games` games of each two bots on each map.
pub(super) fn all(settings: &Settings, games: u64) -> impl Iterator<Item = Meeting> + use<> {
    let (rivals, maps) = (rivals(settings), settings.maps.len());
    let cycle = cycle_length(settings);
    (0..games.div_ceil(2) * cycle).map(move |position| {
        let place = (position % cycle) as usize;
        Meeting {
            position,
            map: place % maps,
            ordinal: position / cycle,
            bots: rivals[place / maps].into(),
        }
    })
}

pub(super) fn length(settings: &Settings, games: u64) -> u64 {
    games.next_multiple_of(2) * cycle_length(settings)
}

pub(super) fn cycle_length(settings: &Settings) -> u64 {
    (rivals(settings).len() * settings.maps.len()) as u64
}

/// The length of a cycle as far as `games` show it.
pub(super) fn cycle_length_in<'a>(games: impl Iterator<Item = &'a Entry>) -> u64 {
    let kind = |entry: &'a Entry| {
        let labels = || entry.fixture.labels();
        (entry.fixture.map.name(), labels().min(), labels().max())
    };
    games.map(kind).collect::<HashSet<_>>().len() as u64
}

fn rivals(settings: &Settings) -> Vec<[usize; 2]> {
    let bots = settings.bots.len();
    let hosts = if settings.gauntlet { 1 } else { bots };
    let guests_of = |host| (host + 1..bots).map(move |guest| [host, guest]);
    (0..hosts).flat_map(guests_of).collect()
}
