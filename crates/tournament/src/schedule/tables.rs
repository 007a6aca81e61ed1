//! Games of three bots or more.
//!
//! Each seat goes to the bot that lacks the most games, and among those to the one that has met
//! the rest of the table least.

use std::collections::{BTreeMap, BTreeSet};

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use super::{Meeting, Slot};
use crate::settings::Settings;
use crate::shard::Shard;

/// The last table of a round gets whoever is left, so a round is drawn this many times.
const DRAFTS: usize = 12;

pub(super) struct Seating {
    pub tables: Vec<Meeting>,
    /// Whether the log had other tables than a fresh start would have.
    pub is_topped_up: bool,
}

/// The tables of `shard`, which give each bot `games` games on each map over all shards.
pub(super) fn arrange(settings: &Settings, games: u64, shard: Shard, logged: &[Slot]) -> Seating {
    let (mut all, mut is_topped_up) = (Vec::new(), false);
    for map in 0..settings.maps.len() {
        let mut tables = fresh(settings, games, map);
        tables.retain(|table| shard.is_dealt(table.ordinal + map as u64));
        let logged = Vec::from_iter(logged.iter().filter(|slot| slot.map == map));
        let is_planned = |slot: &&Slot| {
            let found = tables.binary_search_by_key(&slot.ordinal, |table| table.ordinal);
            found.is_ok_and(|index| tables[index].slots().any(|own| own == **slot))
        };
        if !logged.iter().all(is_planned) {
            tables = topped_up(Room::new(settings, map), &tables, shard, &logged);
            is_topped_up = true;
        }
        all.extend(tables);
    }
    all.sort_by_key(|table| table.position);
    Seating {
        tables: all,
        is_topped_up,
    }
}

pub(super) fn length(settings: &Settings, games: u64) -> u64 {
    let tables = (0..settings.maps.len()).map(|map| fresh(settings, games, map).len());
    (tables.sum::<usize>() * settings.seats) as u64
}

fn fresh(settings: &Settings, games: u64, map: usize) -> Vec<Meeting> {
    let mut room = Room::new(settings, map);
    room.owed.fill(games as i64);
    room.seat_all(0..)
}

/// The `logged` tables that can be finished, and enough new ones to give each bot as many games as
/// it has in the `fresh` ones.
fn topped_up(mut room: Room, fresh: &[Meeting], shard: Shard, logged: &[&Slot]) -> Vec<Meeting> {
    let seats = room.settings.seats;
    for &bot in fresh.iter().flat_map(|table| &table.bots) {
        room.owed[bot] += seats as i64;
    }
    if shard.is_whole() {
        // A fresh start gives some bots a table more, to fill the last.
        let least = room.owed.iter().copied().min().unwrap_or(0);
        room.owed.fill(least);
    }
    let mut whole = BTreeMap::new();
    for slot in logged {
        if slot.seats.len() == seats {
            whole.insert((slot.ordinal, BTreeSet::from_iter(&slot.seats)), slot);
        } else {
            room.count(&slot.seats, 1);
        }
    }
    let mut tables = Vec::new();
    for slot in whole.into_values() {
        room.count(&slot.seats, seats as i64);
        tables.push(room.meeting(slot.ordinal, slot.seats.clone()));
    }
    let after_last = logged.iter().map(|slot| slot.ordinal + 1).max();
    let map = room.map as u64;
    let ordinals = (after_last.unwrap_or(0)..).filter(|ordinal| shard.is_dealt(ordinal + map));
    tables.extend(room.seat_all(ordinals));
    tables
}

/// The bots that wait for a table on one map.
struct Room<'a> {
    settings: &'a Settings,
    map: usize,
    /// The games that each bot still lacks, or less than none.
    owed: Vec<i64>,
    /// The games of each bot with each other.
    met: Vec<Vec<i64>>,
    lots: ChaCha8Rng,
}

impl<'a> Room<'a> {
    fn new(settings: &'a Settings, map: usize) -> Self {
        let bots = settings.bots.len();
        Self {
            settings,
            map,
            owed: vec![0; bots],
            met: vec![vec![0; bots]; bots],
            lots: ChaCha8Rng::seed_from_u64(map as u64),
        }
    }

    /// Tables until no bot lacks a game.
    fn seat_all(&mut self, ordinals: impl Iterator<Item = u64>) -> Vec<Meeting> {
        let (mut tables, mut round) = (Vec::new(), Vec::new().into_iter());
        for ordinal in ordinals {
            if self.owed.iter().all(|&owed| owed <= 0) {
                break;
            }
            if round.len() == 0 {
                let drafts = (0..DRAFTS).map(|_| self.draft_round());
                round = drafts.min().unwrap_or_default().1.into_iter();
            }
            let table = round.next().unwrap_or_default();
            self.count(&table, self.settings.seats as i64);
            tables.push(self.meeting(ordinal, table));
        }
        tables
    }

    /// Enough tables for everyone, and how often their bots have met before.
    fn draft_round(&mut self) -> (i64, Vec<Vec<usize>>) {
        let seats = self.settings.seats;
        let (mut repeats, mut round) = (0, Vec::new());
        for _ in 0..self.owed.len().div_ceil(seats) {
            let mut table = Vec::from_iter(self.settings.gauntlet.then_some(0));
            while table.len() < seats {
                let (met, bot) = self.next_to_sit(&table);
                repeats += met;
                table.push(bot);
            }
            self.count(&table, seats as i64);
            round.push(table);
        }
        round
            .iter()
            .for_each(|table| self.count(table, -(seats as i64)));
        (repeats, round)
    }

    /// The squares of its games with those at `table` add up to the first number.
    fn next_to_sit(&mut self, table: &[usize]) -> (i64, usize) {
        let standing = (0..self.owed.len()).filter(|bot| !table.contains(bot));
        let claims = standing.map(|bot| {
            let met = table
                .iter()
                .map(|&seated| self.met[seated][bot].pow(2))
                .sum();
            (-self.owed[bot], met, self.lots.next_u32(), bot)
        });
        let (_, met, _, bot) = claims.min().expect("there are no more seats than bots");
        (met, bot)
    }

    fn count(&mut self, table: &[usize], games: i64) {
        for &bot in table {
            self.owed[bot] -= games;
            table
                .iter()
                .for_each(|&other| self.met[bot][other] += games);
        }
    }

    fn meeting(&self, ordinal: u64, bots: Vec<usize>) -> Meeting {
        Meeting {
            position: ordinal * self.settings.maps.len() as u64 + self.map as u64,
            map: self.map,
            ordinal,
            bots,
        }
    }
}
