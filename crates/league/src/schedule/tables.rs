//! Games of three bots or more.
//!
//! Each seat goes to the bot that lacks the most games, and among those to the one that has met
//! the rest of the table least.

use std::collections::{BTreeMap, BTreeSet};
use std::iter;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use super::{Meeting, Schedule, Slot};
use crate::Settings;

/// The last table of a round gets whoever is left, so a round is drawn this many times.
const DRAFTS: usize = 12;

/// The tables of one shard on one map, which give each bot its games over all shards.
pub(super) struct Seating {
    map: usize,
    /// If the log has other tables than a fresh start would: those that can be finished, the bots that
    /// still lack games, and the first number that is free for a table.
    top_up: Option<(Vec<Meeting>, Room, u64)>,
}

impl Seating {
    pub fn new(schedule: &Schedule, map: usize) -> Self {
        let mut logged = Vec::from_iter(schedule.logged.keys().filter(|slot| slot.map == map));
        logged.sort_by_key(|slot| (slot.ordinal, &slot.seats));
        let mut fresh = fresh(schedule, map).peekable();
        let mut is_planned = |slot: &&Slot| {
            while fresh
                .next_if(|table| table.ordinal < slot.ordinal)
                .is_some()
            {}
            fresh
                .peek()
                .is_some_and(|table| table.slots().any(|own| own == **slot))
        };
        let top_up = (!logged.iter().all(&mut is_planned)).then(|| top_up(schedule, map, &logged));
        Self { map, top_up }
    }

    pub fn is_topped_up(&self) -> bool {
        self.top_up.is_some()
    }

    fn tables<'a>(
        &'a self,
        schedule: &'a Schedule,
    ) -> Box<dyn Iterator<Item = Meeting> + Send + 'a> {
        let Some((begun, room, first_free)) = &self.top_up else {
            return Box::new(fresh(schedule, self.map));
        };
        let ordinals =
            (*first_free..).filter(|ordinal| schedule.shard.is_dealt(ordinal + self.map as u64));
        Box::new(begun.iter().cloned().chain(room.clone().seat_all(ordinals)))
    }
}

/// The tables of all maps, by their positions.
pub(super) fn in_order(schedule: &Schedule) -> impl Iterator<Item = Meeting> + Send {
    let mut maps = Vec::from_iter(
        schedule
            .seatings
            .iter()
            .map(|it| it.tables(schedule).peekable()),
    );
    iter::from_fn(move || {
        let heads = maps
            .iter_mut()
            .filter_map(|tables| Some((tables.peek()?.position, tables)));
        heads.min_by_key(|&(position, _)| position)?.1.next()
    })
}

fn fresh(schedule: &Schedule, map: usize) -> impl Iterator<Item = Meeting> + Send {
    let mut room = Room::new(&schedule.settings, schedule.bots.len(), map);
    room.owed.fill(schedule.games as i64);
    room.seat_all(0..)
        .filter(move |table| schedule.shard.is_dealt(table.ordinal + map as u64))
}

/// Each bot is owed as many games as a fresh start would give it.
fn top_up(schedule: &Schedule, map: usize, logged: &[&Slot]) -> (Vec<Meeting>, Room, u64) {
    let mut room = Room::new(&schedule.settings, schedule.bots.len(), map);
    let seats = room.seats;
    if schedule.shard.is_whole() {
        room.owed
            .fill(schedule.games.next_multiple_of(seats as u64) as i64);
    } else {
        fresh(schedule, map)
            .flat_map(|table| table.bots)
            .for_each(|bot| room.owed[bot] += seats as i64);
    }
    let mut whole = BTreeMap::new();
    for slot in logged {
        let bots = Vec::from_iter(slot.seats.iter().map(|&bot| usize::from(bot)));
        if bots.len() == seats {
            whole.insert((slot.ordinal, BTreeSet::from_iter(&slot.seats)), bots);
        } else {
            room.count(&bots, schedule.logged[*slot].1.into());
        }
    }
    let mut begun = Vec::new();
    for ((ordinal, _), bots) in whole {
        room.count(&bots, seats as i64);
        begun.push(room.meeting(ordinal, bots));
    }
    (
        begun,
        room,
        logged
            .last()
            .map_or(0, |slot| slot.ordinal.saturating_add(1)),
    )
}

/// The bots that wait for a table on one map.
#[derive(Clone)]
struct Room {
    seats: usize,
    gauntlet: bool,
    maps: u64,
    map: usize,
    /// The games that each bot still lacks, or less than none.
    owed: Vec<i64>,
    /// The games of each bot with each other.
    met: Vec<Vec<i64>>,
    lots: ChaCha8Rng,
}

impl Room {
    fn new(settings: &Settings, bots: usize, map: usize) -> Self {
        Self {
            seats: settings.seats,
            gauntlet: settings.gauntlet,
            maps: settings.maps.len() as u64,
            map,
            owed: vec![0; bots],
            met: vec![vec![0; bots]; bots],
            lots: ChaCha8Rng::seed_from_u64(map as u64),
        }
    }

    /// Tables until no bot lacks a game.
    fn seat_all(mut self, ordinals: impl Iterator<Item = u64>) -> impl Iterator<Item = Meeting> {
        let mut round = Vec::new().into_iter();
        ordinals.map_while(move |ordinal| {
            self.owed.iter().find(|&&owed| owed > 0)?;
            if round.len() == 0 {
                let drafts = (0..DRAFTS).map(|_| self.draft_round());
                round = drafts.min()?.1.into_iter();
            }
            let table = round.next()?;
            self.count(&table, self.seats as i64);
            Some(self.meeting(ordinal, table))
        })
    }

    /// Enough tables for everyone, and how often their bots have met before.
    fn draft_round(&mut self) -> (i64, Vec<Vec<usize>>) {
        let seats = self.seats;
        let (mut repeats, mut round) = (0, Vec::new());
        for _ in 0..self.owed.len().div_ceil(seats) {
            let mut table = Vec::from_iter(self.gauntlet.then_some(0));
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
            position: ordinal * self.maps + self.map as u64,
            map: self.map,
            ordinal,
            round: ordinal / self.owed.len().div_ceil(self.seats) as u64,
            bots,
        }
    }
}
