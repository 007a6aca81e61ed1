//! Which game has which number.
//!
//! Games `2p` and `2p + 1` are pair `p`. A cycle has one pair for each meeting of two bots on each
//! map, and cycles follow one another. So any prefix is balanced, and more games only add to the end.

use std::str::FromStr;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};
use result_line::Game;
use serde::Serialize;

use crate::bot::Bot;
use crate::fixture::{Fixture, Rules};
use crate::map::Map;

/// What makes one tournament another. Logs store a digest of its JSON, so that must not change.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Settings {
    pub game: Game,
    pub maps: Vec<Map>,
    pub bots: Vec<Bot>,
    pub gauntlet: bool,
    pub seed: u64,
    pub rules: Rules,
}

impl Settings {
    /// FNV-1a, since the standard library's hash may change between releases.
    fn digest(&self) -> String {
        let json = serde_json::to_vec(self).expect("settings are plain data");
        let mix = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        format!("{:016x}", json.iter().fold(0xcbf2_9ce4_8422_2325, mix))
    }
}

/// One of several equal shares of the pairs.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shard {
    index: u64,
    count: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 0, count: 1 };
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse = || {
            let (number, count) = text.split_once('/')?;
            let index = number.parse::<u64>().ok()?.checked_sub(1)?;
            let count = count.parse().ok()?;
            (index < count).then_some(Self { index, count })
        };
        parse().ok_or("expected I/N, with I from 1 to N")
    }
}

pub(crate) struct Schedule {
    settings: Settings,
    id: String,
    meetings: Vec<[usize; 2]>,
    cycles: u64,
    shard: Shard,
}

impl Schedule {
    /// `games` counts the games of each meeting on each map.
    pub fn new(settings: Settings, games: u64, shard: Shard) -> Self {
        let bots = settings.bots.len();
        let hosts = if settings.gauntlet { 1 } else { bots };
        let guests_of = |host| (host + 1..bots).map(move |guest| [host, guest]);
        Self {
            id: settings.digest(),
            meetings: (0..hosts).flat_map(guests_of).collect(),
            cycles: games.div_ceil(2),
            settings,
            shard,
        }
    }

    /// The same for all runs and shards of one tournament, however long they are.
    pub fn id(&self) -> &str {
        &self.id
    }

    pub fn game(&self) -> Game {
        self.settings.game
    }

    pub fn first_bot(&self) -> &Bot {
        &self.settings.bots[0]
    }

    /// The numbers of this shard's games, in order.
    pub fn numbers(&self) -> impl Iterator<Item = u64> + Send {
        let (length, shard) = (self.pairs_in_a_cycle(), self.shard);
        // Each cycle is dealt from one shard further on, or one shard could get all of a slow map.
        let is_ours =
            move |pair: &u64| (pair / length + pair % length) % shard.count == shard.index;
        (0..self.cycles * length)
            .filter(is_ours)
            .flat_map(|pair| [2 * pair, 2 * pair + 1])
    }

    pub fn fixture(&self, number: u64) -> Fixture {
        let settings = &self.settings;
        let pair = number / 2;
        let place = (pair % self.pairs_in_a_cycle()) as usize;
        let mut seats = self.meetings[place / settings.maps.len()];
        if number % 2 == 1 {
            seats.reverse();
        }
        let mut seeds = ChaCha8Rng::seed_from_u64(settings.seed);
        seeds.set_word_pos(pair.into());
        Fixture {
            game: settings.game,
            map: settings.maps[place % settings.maps.len()].source.clone(),
            seed: seeds.next_u32(),
            seats: seats.map(|bot| settings.bots[bot].clone()),
            rules: settings.rules,
        }
    }

    fn pairs_in_a_cycle(&self) -> u64 {
        (self.meetings.len() * self.settings.maps.len()) as u64
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::map::Source;

    fn settings() -> Settings {
        let map = |name: &str| Map {
            source: Source::File(name.to_owned()),
            content: "O..X\n".to_owned(),
        };
        Settings {
            game: Game::Filler,
            maps: vec![map("small"), map("large")],
            bots: Bot::roster(&["a", "b", "c"].map(String::from)).unwrap(),
            gauntlet: false,
            seed: 1,
            rules: Rules::default(),
        }
    }

    fn games_by_kind(schedule: &Schedule) -> BTreeMap<String, usize> {
        let mut counts = BTreeMap::new();
        for Fixture { map, seats, .. } in schedule.numbers().map(|n| schedule.fixture(n)) {
            let kind = format!("{} {} {}", seats[0].label, seats[1].label, map.name());
            *counts.entry(kind).or_default() += 1;
        }
        counts
    }

    #[test]
    fn each_bot_meets_each_other_in_each_seat_on_each_map() {
        let counts = games_by_kind(&Schedule::new(settings(), 5, Shard::WHOLE));
        assert_eq!(Vec::from_iter(counts.into_values()), [3; 12]);
    }

    #[test]
    fn a_gauntlet_has_the_first_bot_in_every_game() {
        let mut settings = settings();
        settings.gauntlet = true;
        let counts = games_by_kind(&Schedule::new(settings, 2, Shard::WHOLE));
        assert_eq!(counts.len(), 8);
        assert!(counts.keys().all(|kind| kind[..3].contains('a')));
    }

    #[test]
    fn shards_part_the_games_evenly() {
        let mut numbers = Vec::new();
        for shard in ["1/2", "2/2"] {
            let schedule = Schedule::new(settings(), 8, shard.parse().unwrap());
            assert_eq!(
                Vec::from_iter(games_by_kind(&schedule).into_values()),
                [2; 12]
            );
            numbers.extend(schedule.numbers());
        }
        numbers.sort_unstable();
        assert!(numbers.into_iter().eq(0..48));
    }

    #[test]
    fn stored_logs_keep_their_meaning() {
        let schedule = Schedule::new(settings(), 2, Shard::WHOLE);
        assert_eq!(schedule.id(), "5fec0fecbb52884c");
        assert_eq!(
            [0, 1, 2].map(|n| schedule.fixture(n).seed),
            [2359561649, 2359561649, 1728662762]
        );
    }
}
