//! Which games a tournament has, and which of them are still to be played.
//!
//! A meeting is some bots on one map with one seed. It has a game for each rotation of its seats,
//! so a meeting of two is a pair of games. Any prefix of a schedule is balanced, and asking for more
//! games only adds to its end.

mod duels;
mod tables;
#[cfg(test)]
mod tests;

use std::collections::{HashMap, HashSet};

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use crate::digest::Digest;
use crate::fixture::Fixture;
use crate::league::League;
use crate::log::Entry;
use crate::settings::Settings;
use crate::shard::Shard;

/// Bots and maps are known here by their places in the [`Settings`].
#[derive(Clone, Debug, PartialEq)]
struct Meeting {
    /// Its place in the schedule of all shards.
    position: u64,
    map: usize,
    /// Which meeting of these two bots, or which table, it is on its map.
    ordinal: u64,
    bots: Vec<usize>,
}

impl Meeting {
    fn slots(&self) -> impl Iterator<Item = Slot> + use<> {
        let (map, ordinal, bots) = (self.map, self.ordinal, self.bots.clone());
        (0..bots.len()).map(move |turns| {
            let mut seats = bots.clone();
            seats.rotate_left(turns);
            Slot {
                map,
                ordinal,
                seats,
            }
        })
    }
}

/// What makes one game of a league another, whoever else has entered.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Slot {
    map: usize,
    ordinal: u64,
    /// It leaves out a bot that has been withdrawn or rebuilt.
    seats: Vec<usize>,
}

/// A game to be played.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Booking {
    pub number: u64,
    pub map: usize,
    pub meeting: u64,
    pub seats: Vec<usize>,
    seed: u32,
}

pub(crate) struct Schedule<'a> {
    settings: &'a Settings,
    /// The least games of two bots, or at tables of one bot, on each map.
    games: u64,
    shard: Shard,
    /// The seed of each game that is in the log.
    logged: HashMap<Slot, u32>,
    /// `None` for duels, which are too simple to store.
    tables: Option<Vec<Meeting>>,
    /// Whether seeds and shards go by a meeting's labels, and not by its position, which moves when
    /// the entrants change.
    goes_by_labels: bool,
    /// Once the entrants have changed, numbers go on from the highest in the log.
    first_number: u64,
}

impl<'a> Schedule<'a> {
    /// Leaves in `league` just the games of this schedule. `next_number` is above all in the log.
    pub fn new(
        settings: &'a Settings,
        games: u64,
        shard: Shard,
        league: &mut League,
        next_number: u64,
    ) -> Self {
        let digest = settings.tournament_digest();
        let has_other_bots = league.games.iter().any(|entry| entry.tournament != digest);
        let slots = slots_of(&league.games, settings, has_other_bots);
        let seeds = league.games.iter().map(|entry| entry.fixture.seed);
        let mut schedule = Self {
            settings,
            games,
            shard,
            logged: slots.iter().cloned().zip(seeds).collect(),
            tables: None,
            goes_by_labels: settings.has_roster || settings.seats > 2 || has_other_bots,
            first_number: 0,
        };
        let mut has_moved = has_other_bots || league.set_aside > 0;
        if settings.seats > 2 {
            let seating = tables::arrange(settings, games, shard, &slots);
            has_moved |= seating.is_topped_up;
            schedule.tables = Some(seating.tables);
        } else if !slots.is_empty() {
            let planned = schedule.meetings().flat_map(|meeting| meeting.slots());
            let planned: HashSet<_> = planned.filter(|slot| schedule.has_played(slot)).collect();
            let mut slots = slots.iter();
            (league.games).retain(|_| slots.next().is_some_and(|slot| planned.contains(slot)));
        }
        if has_moved {
            schedule.first_number = next_number.saturating_add(next_number % 2);
        }
        schedule
    }

    /// This shard's games that the log lacks, in order.
    pub fn unplayed(&self) -> impl Iterator<Item = Booking> + Send {
        self.meetings().flat_map(|meeting| {
            let seats = meeting.bots.len() as u64;
            let first_number = self.first_number.saturating_add(meeting.position * seats);
            let seed = self.seed(&meeting);
            let slots = meeting.slots().zip(0..);
            let unplayed = slots.filter(|(slot, _)| !self.has_played(slot));
            unplayed.map(move |(slot, turns)| Booking {
                number: first_number.saturating_add(turns),
                map: slot.map,
                meeting: slot.ordinal,
                seats: slot.seats,
                seed,
            })
        })
    }

    /// How many games all shards have together, if each begins with an empty log.
    pub fn length(&self) -> u64 {
        match self.tables {
            Some(_) => tables::length(self.settings, self.games),
            None => duels::length(self.settings, self.games),
        }
    }

    pub fn fixture(&self, booking: &Booking) -> Fixture {
        let settings = self.settings;
        let bots = booking.seats.iter().map(|&bot| settings.bots[bot].clone());
        Fixture {
            game: settings.game,
            map: settings.maps[booking.map].source.clone(),
            seed: booking.seed,
            seats: bots.collect(),
            rules: settings.rules.clone(),
        }
    }

    fn has_played(&self, slot: &Slot) -> bool {
        self.logged.contains_key(slot)
    }

    fn meetings(&self) -> Box<dyn Iterator<Item = Meeting> + Send + '_> {
        if let Some(tables) = &self.tables {
            return Box::new(tables.iter().cloned());
        }
        let cycle = duels::cycle_length(self.settings);
        // Each cycle is dealt from one shard further on, or one shard could get all of a slow map.
        let is_ours = move |meeting: &Meeting| {
            let place = if self.goes_by_labels {
                self.name(meeting, 0) >> 32
            } else {
                meeting.position % cycle
            };
            self.shard.is_dealt(meeting.ordinal + place)
        };
        Box::new(duels::all(self.settings, self.games).filter(is_ours))
    }

    fn seed(&self, meeting: &Meeting) -> u32 {
        if let Some(&begun) = meeting.slots().find_map(|slot| self.logged.get(&slot)) {
            return begun;
        }
        let mut seeds = ChaCha8Rng::seed_from_u64(self.settings.seed);
        if self.goes_by_labels {
            seeds.set_stream(self.name(meeting, meeting.ordinal));
        } else {
            seeds.set_word_pos(meeting.position.into());
        }
        seeds.next_u32()
    }

    /// A number for the meeting's map and bots that no other entrant can change.
    fn name(&self, meeting: &Meeting, ordinal: u64) -> u64 {
        let bots = &self.settings.bots;
        let mut labels = Vec::from_iter(meeting.bots.iter().map(|&bot| &bots[bot].label));
        labels.sort_unstable();
        Digest::of(&(meeting.map, ordinal, labels)).number()
    }
}

fn slots_of(games: &[Entry], settings: &Settings, has_other_bots: bool) -> Vec<Slot> {
    let labels = settings.bots.iter().map(|bot| &*bot.label);
    let places: HashMap<&str, usize> = labels.zip(0..).collect();
    // The first release logged no ordinals, but numbered its games in cycles.
    let cycle = if has_other_bots {
        duels::cycle_length_in(games.iter().filter(|entry| entry.meeting.is_none()))
    } else {
        duels::cycle_length(settings)
    };
    let slot = |entry: &Entry| {
        let mut maps = settings.maps.iter();
        let map = maps.position(|map| map.source.name() == entry.fixture.map.name());
        Slot {
            map: map.unwrap_or(settings.maps.len()),
            ordinal: entry.meeting.unwrap_or(entry.number / 2 / cycle.max(1)),
            seats: entry.seats().map(|(_, bot)| places[&*bot.label]).collect(),
        }
    };
    games.iter().map(slot).collect()
}
