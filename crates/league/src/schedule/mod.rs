//! Which games a tournament has, and which of them are still to be played.
//!
//! A meeting is some bots on one map with one seed. It has a game for each rotation of its seats,
//! so a meeting of two is a pair of games. Any prefix of a schedule is balanced, and asking for more
//! games only adds to its end. A round gives every bot its turn on every map, and all the meetings
//! of a round on one map have one seed, so that everyone meets the same luck.

mod tables;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

use formats::{Account, GameSummary, Line};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use crate::{
    Bot, Digest, Entry, Fixture, League, Played, Settings, Shard, Standings, VersionId, tuning,
};

/// A tuning's rounds begin far beyond those of its test, which so gets fresh seeds.
const FIRST_TUNING_ROUND: u64 = 1 << 32;

/// Bots and maps are known here by their places in the run.
#[derive(Clone, Debug, PartialEq)]
struct Meeting {
    /// Its place in the schedule of all shards.
    position: u64,
    map: usize,
    /// Which meeting of these two bots, or which table, it is on its map.
    ordinal: u64,
    round: u64,
    bots: Vec<usize>,
}

impl Meeting {
    fn slots(&self) -> impl Iterator<Item = Slot> + use<> {
        let (map, ordinal, bots) = (self.map, self.ordinal, self.bots.clone());
        (0..bots.len()).map(move |turns| {
            let mut seats = bots.clone();
            seats.rotate_left(turns);
            let seats = seats.into_iter().map(|bot| bot as u16).collect();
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
    seats: Box<[u16]>,
}

/// A game to be played.
#[derive(Clone, Debug, PartialEq)]
pub struct Pairing {
    /// Its number in the log.
    pub number: u64,
    /// Its map's place in the settings.
    pub map: usize,
    /// Its bots' places among the run's entrants.
    pub seats: Vec<usize>,
    /// Counted from 0.
    pub round: u64,
    meeting: u64,
    seed: u32,
}

/// The games that one run is to play. They are worked out as they are asked for.
pub struct Schedule {
    settings: Settings,
    bots: Vec<Bot>,
    first_labels: Vec<String>,
    tournament: String,
    /// The least games of two bots, or at tables of one bot, on each map.
    games: u64,
    shard: Shard,
    /// The seed of each game that is in the log, and how many games of that slot are to stand. A
    /// table that has lost a bot has several with the rest in one order.
    logged: HashMap<Slot, (u32, u32)>,
    /// The bots that have forfeited and can now start.
    mended: Vec<VersionId>,
    /// For each map, unless the games are duels.
    seatings: Vec<tables::Seating>,
    /// Whether duels are dealt to shards by their bots, and not by their positions, which move when
    /// the entrants change.
    deals_by_labels: bool,
    /// Once the entrants have changed, numbers go on from the highest in the log.
    first_number: u64,
    /// The generation of a tuning, whose bots meet two by two.
    generation: Option<u64>,
}

impl Schedule {
    /// The schedule of the run that has just begun in `league`. The forfeits of the `mended` bots
    /// are played again.
    pub fn new(league: &League, settings: &Settings, games: u64, mended: Vec<VersionId>) -> Self {
        let series = &league.series[0];
        let versions = Vec::from_iter(
            series
                .labels
                .iter()
                .filter_map(|label| league.entrant(label)),
        );
        let bots = Vec::from_iter(versions.iter().map(|&id| league.version(id).bot.clone()));
        let tournament = settings.digest(&bots);
        let has_other_bots = league
            .tournaments()
            .iter()
            .any(|other| *other != tournament);
        let mut schedule = Self {
            settings: settings.clone(),
            first_labels: versions
                .iter()
                .map(|&id| league.version(id).first_label.clone())
                .collect(),
            bots,
            tournament,
            games,
            shard: series.plan.shard,
            logged: HashMap::new(),
            mended,
            seatings: Vec::new(),
            deals_by_labels: !league.run().is_own_work || has_other_bots,
            first_number: 0,
            generation: league.generation(),
        };
        schedule.take_in(league, &versions);
        if settings.seats > 2 {
            schedule.seatings = (0..settings.maps.len())
                .map(|map| tables::Seating::new(&schedule, map))
                .collect();
        }
        let is_topped_up = schedule.seatings.iter().any(tables::Seating::is_topped_up);
        if has_other_bots
            || is_topped_up
            || league.versions().len() > versions.len()
            || league.finals().is_some()
        {
            schedule.first_number = league.next_number.saturating_add(league.next_number % 2);
        }
        schedule
    }

    /// This shard's games that the log lacks, in order.
    pub fn unplayed(&self) -> impl Iterator<Item = Pairing> + Send {
        self.meetings().flat_map(|meeting| {
            let first_number = self
                .first_number
                .saturating_add(meeting.position * meeting.bots.len() as u64);
            let is_owed = |(slot, _): &(Slot, u64)| {
                self.logged
                    .get(slot)
                    .is_none_or(|&(_, standing)| standing == 0)
            };
            let owed = Vec::from_iter(meeting.slots().zip(0..).filter(is_owed));
            let seed = if owed.is_empty() {
                0
            } else {
                self.seed(&meeting)
            };
            owed.into_iter().map(move |(slot, turns)| Pairing {
                number: first_number.saturating_add(turns),
                map: slot.map,
                seats: slot.seats.iter().map(|&bot| bot.into()).collect(),
                round: meeting.round,
                meeting: slot.ordinal,
                seed,
            })
        })
    }

    /// About how many those are, without going through them.
    pub fn estimate(&self, league: &League) -> u64 {
        let again = league
            .games()
            .iter()
            .filter(|game| !game.is_starved && self.plays_again(game));
        let of_other_shards = length(&self.settings, self.bots.len(), self.games)
            / self.shard.count
            * (self.shard.count - 1);
        Standings::of(league)
            .missing
            .saturating_sub(of_other_shards)
            + again.count() as u64
    }

    /// What `pairing` is to play.
    pub fn fixture(&self, pairing: &Pairing) -> Fixture {
        Fixture {
            game: self.settings.game,
            map: self.settings.maps[pairing.map].source.clone(),
            seed: pairing.seed,
            seats: pairing
                .seats
                .iter()
                .map(|&bot| self.bots[bot].clone())
                .collect(),
            rules: self.settings.rules.clone(),
        }
    }

    /// The line for `pairing`, once it has been played.
    pub fn entry(&self, pairing: &Pairing, result: GameSummary, accounts: Vec<Account>) -> Entry {
        Entry {
            version: Entry::VERSION,
            tournament: self.tournament.clone(),
            number: pairing.number,
            fixture: self.fixture(pairing),
            result,
            meeting: pairing.meeting,
            accounts,
            kept: None,
            wrote: Vec::new(),
            is_final: false,
            plan: None,
            run: None,
        }
    }

    /// The digest of the settings with this run's entrants.
    pub fn tournament(&self) -> &str {
        &self.tournament
    }

    pub(crate) fn plays_again(&self, game: &Played) -> bool {
        game.is_starved
            || game
                .seats
                .iter()
                .any(|seat| seat.is_forfeit() && self.mended.contains(&seat.version))
    }

    fn take_in(&mut self, league: &League, versions: &[VersionId]) {
        let places: HashMap<VersionId, u16> = versions.iter().copied().zip(0..).collect();
        let own_map = |name: &str| {
            self.settings
                .maps
                .iter()
                .position(|map| map.source.name() == name)
        };
        let maps = Vec::from_iter(league.maps().iter().map(|map| own_map(map.name())));
        for game in league.games() {
            let seats: Box<[u16]> = game
                .seats
                .iter()
                .filter_map(|seat| places.get(&seat.version).copied())
                .collect();
            if let Some(map) = maps[game.map as usize].filter(|_| seats.len() >= 2) {
                let stands = !self.plays_again(game);
                self.logged
                    .entry(Slot {
                        map,
                        ordinal: game.meeting,
                        seats,
                    })
                    .or_insert((game.seed, 0))
                    .1 += u32::from(stands);
            }
        }
    }

    fn meetings(&self) -> Box<dyn Iterator<Item = Meeting> + Send + '_> {
        if self.settings.seats > 2 {
            return Box::new(tables::in_order(self));
        }
        if let Some(generation) = self.generation {
            return Box::new((0..tuning::PAIRS).map(move |pair| {
                let ordinal = FIRST_TUNING_ROUND + generation * tuning::PAIRS as u64 + pair as u64;
                let map = (ordinal % self.settings.maps.len() as u64) as usize;
                // The first entrant is the bot with the starting values.
                Meeting {
                    position: pair as u64,
                    map,
                    ordinal,
                    round: ordinal,
                    bots: vec![2 * pair + 1, 2 * pair + 2],
                }
            }));
        }
        let (rivals, maps) = (
            Vec::from_iter(rivals(self.bots.len(), self.settings.gauntlet)),
            self.settings.maps.len(),
        );
        let round = (rivals.len() * maps) as u64;
        let duels = (0..self.games.div_ceil(2) * round).map(move |position| {
            let place = (position % round) as usize;
            Meeting {
                position,
                map: place % maps,
                ordinal: position / round,
                round: position / round,
                bots: rivals[place / maps].into(),
            }
        });
        // Each round is dealt from one shard further on, or one shard could get all of a slow map.
        Box::new(duels.filter(move |meeting| {
            let place = || {
                if self.deals_by_labels {
                    self.name(meeting) >> 32
                } else {
                    meeting.position % round
                }
            };
            self.shard.is_whole() || self.shard.is_dealt(meeting.ordinal + place())
        }))
    }

    fn seed(&self, meeting: &Meeting) -> u32 {
        if let Some(&(begun, _)) = meeting.slots().find_map(|slot| self.logged.get(&slot)) {
            return begun;
        }
        let mut seeds = ChaCha8Rng::seed_from_u64(self.settings.seed);
        seeds.set_word_pos(
            u128::from(meeting.round) * self.settings.maps.len() as u128 + meeting.map as u128,
        );
        seeds.next_u32()
    }

    /// A number for the meeting's map and bots that no other entrant can change.
    fn name(&self, meeting: &Meeting) -> u64 {
        let mut labels = Vec::from_iter(meeting.bots.iter().map(|&bot| &self.first_labels[bot]));
        labels.sort_unstable();
        Digest::of(&(meeting.map, 0, labels)).number()
    }
}

/// How many games all shards have together, if each begins with an empty log.
pub(crate) fn length(settings: &Settings, bots: usize, games: u64) -> u64 {
    let (seats, host) = (settings.seats as u64, u64::from(settings.gauntlet));
    let meetings = match seats {
        2 => games.div_ceil(2) * rivals(bots, settings.gauntlet).count() as u64,
        _ => (games.div_ceil(seats) * (bots as u64).saturating_sub(host)).div_ceil(seats - host),
    };
    meetings * seats * settings.maps.len() as u64
}

/// Each two of `bots` bots that meet.
pub(crate) fn rivals(bots: usize, gauntlet: bool) -> impl Iterator<Item = [usize; 2]> {
    let hosts = if gauntlet { 1 } else { bots };
    (0..hosts).flat_map(move |host| (host + 1..bots).map(move |guest| [host, guest]))
}
