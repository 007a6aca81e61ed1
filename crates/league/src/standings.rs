//! Which of a league's games count, and how many it still lacks.

use std::collections::HashMap;

use statistics::{Pairs, Sprt};

use crate::fold::Series;
use crate::{Format, League, Played, Seat, Shard, VersionId};

const MOST_SHARDS_NAMED: usize = 20;

/// The games that a report is made of: those that at least two of today's entrants played in.
pub struct Standings<'a> {
    /// What they come from.
    pub league: &'a League,
    /// In the order of their numbers.
    pub games: Vec<&'a Played>,
    /// Games that were planned and not played.
    pub missing: u64,
    /// How many of those were tried, on a machine that was too busy.
    pub starved: u64,
    /// The shards that have no game at all.
    pub(crate) absent_shards: Vec<Shard>,
    /// The bot that a sequential test is about, or `None` if all meet all.
    pub(crate) first_bot: Option<VersionId>,
}

impl<'a> Standings<'a> {
    /// The standings as they are now.
    pub fn of(league: &'a League) -> Self {
        let has_rivals = |game: &&Played| league.seats_in(game).count() >= 2;
        let (starved, mut games): (Vec<_>, Vec<_>) = league
            .games()
            .iter()
            .filter(has_rivals)
            .partition(|game| game.is_starved);
        games.sort_by_key(|game| game.number);
        let mut standings = Self {
            league,
            games,
            missing: 0,
            starved: 0,
            absent_shards: Vec::new(),
            first_bot: None,
        };
        if league.generation().is_some() {
            // Each of its bots plays one pair, so a table would say nothing.
            standings.games.clear();
            return standings;
        }
        let logs = league.series.iter().zip(0..);
        let undecided = logs.filter(|&(series, log)| !standings.stop_where_decided(series, log));
        let undecided = Vec::from_iter(undecided.map(|(series, _)| series));
        standings.missing = standings.count_missing(&undecided);
        standings.starved = standings.missing.min(starved.len() as u64);
        standings.first_bot = standings.host();
        if let Some(latest) = undecided
            .iter()
            .max_by_key(|it| it.plan.started)
            .filter(|_| standings.missing > 0)
        {
            let count = latest.plan.shard.count;
            let shards = (0..count).map(|index| Shard { index, count });
            let absent = shards.filter(|shard| !shard.is_whole() && !league.shards.contains(shard));
            standings.absent_shards = absent.take(MOST_SHARDS_NAMED).collect();
        }
        standings
    }

    /// Drops the games of `log` that were already under way when its sequential test ended.
    fn stop_where_decided(&mut self, series: &Series, log: u32) -> bool {
        let (Some(sprt), Some(host)) = (series.plan.sprt, self.league.host_of(series)) else {
            return false;
        };
        let mut test = PairsOf::new(host);
        let mut own = self
            .games
            .iter()
            .filter(|game| game.log == log && self.league.is_part_of(series, game));
        let Some(last) = own
            .find(|game| test.add(game) && test.is_decided(sprt))
            .map(|game| game.number)
        else {
            return false;
        };
        self.games.retain(|game| {
            game.log != log || game.number <= last || self.league.format() == Format::Ladder
        });
        true
    }

    /// The bot that is first in every log, unless all meet all.
    fn host(&self) -> Option<VersionId> {
        let all = &self.league.series;
        let host = all.iter().find_map(|series| self.league.host_of(series))?;
        let plays_all = || self.games.iter().all(|game| game.seat_of(host).is_some());
        let is_host = |series: &Series| match series.outline {
            Some(_) => !series.plan.all_meet && self.league.host_of(series) == Some(host),
            None => !series.plan.all_meet && plays_all(),
        };
        let is_duels = self
            .league
            .sample()
            .is_none_or(|game| game.seats.len() == 2);
        (is_duels && all.iter().all(is_host)).then_some(host)
    }

    fn count_missing(&self, undecided: &[&Series]) -> u64 {
        let latest = undecided.iter().max_by_key(|series| series.plan.started);
        let each =
            latest.and_then(|series| Some(self.lacking_at_tables(series, series.plan.each?)));
        match latest {
            None => 0,
            // A log that does not list its entrants has only its total to go by.
            Some(series) if series.outline.is_none() => {
                (series.plan.games.saturating_sub(self.games.len() as u64)).max(each.unwrap_or(0))
            }
            Some(_)
                if self
                    .league
                    .sample()
                    .is_some_and(|game| game.seats.len() > 2) =>
            {
                each.unwrap_or(0)
            }
            Some(series) if self.league.sample().is_none() => series.plan.games,
            Some(_) => self.lacking_in_duels(undecided),
        }
    }

    fn lacking_in_duels(&self, undecided: &[&Series]) -> u64 {
        let rounds_begun = self
            .games
            .iter()
            .map(|game| game.meeting.saturating_add(1))
            .max()
            .unwrap_or(0);
        // For each two bots: the pairs that they owe on each map, and the games of those that they have.
        let mut rivalries = HashMap::<[VersionId; 2], (u64, u64)>::new();
        let in_order = |[a, b]: [VersionId; 2]| [a.min(b), a.max(b)];
        for series in undecided {
            let bots = Vec::from_iter(
                series
                    .labels
                    .iter()
                    .filter_map(|label| self.league.entrant(label)),
            );
            for rivals in crate::schedule::rivals(bots.len(), !series.plan.all_meet) {
                let (owed, _) = rivalries
                    .entry(in_order(rivals.map(|bot| bots[bot])))
                    .or_default();
                *owed = series.plan.pairs.unwrap_or(rounds_begun).max(*owed);
            }
        }
        for game in &self.games {
            if let Some((owed, played)) =
                rivalries.get_mut(&in_order([0, 1].map(|seat| game.seats[seat].version)))
            {
                *played += u64::from(game.meeting < *owed);
            }
        }
        let games_a_round = 2 * undecided
            .iter()
            .map(|series| self.map_count(series))
            .max()
            .unwrap_or(0) as u64;
        let lacking = |&(owed, played): &(u64, u64)| {
            owed.saturating_mul(games_a_round).saturating_sub(played)
        };
        rivalries.values().map(lacking).fold(0, u64::saturating_add)
    }

    /// The fewest games that could give every bot `each` games on every map, in whole tables.
    fn lacking_at_tables(&self, series: &Series, each: u64) -> u64 {
        let seats = self
            .league
            .sample()
            .map_or(1, |game| game.seats.len() as u64);
        let mut played = vec![vec![0; self.league.versions().len()]; self.map_count(series)];
        for game in &self.games {
            game.seats
                .iter()
                .for_each(|seat| played[game.map as usize][seat.version.index()] += 1);
        }
        let each = each.div_ceil(seats).saturating_mul(seats);
        let on_map = |played: &Vec<u64>| {
            let lacking = self
                .league
                .field()
                .map(|(bot, _)| each.saturating_sub(played[bot.index()]));
            let in_all = lacking.clone().fold(0, u64::saturating_add);
            in_all.div_ceil(seats).max(lacking.max().unwrap_or(0))
        };
        played.iter().map(on_map).fold(0, u64::saturating_add)
    }

    fn map_count(&self, series: &Series) -> usize {
        let planned = series
            .outline
            .as_ref()
            .map_or(0, |outline| outline.maps.len());
        planned.max(self.league.maps().len())
    }
}

impl League {
    /// The seats of `game` whose bots have not since been withdrawn or rebuilt, with their numbers.
    pub fn seats_in<'a>(
        &self,
        game: &'a Played,
    ) -> impl Iterator<Item = (usize, &'a Seat)> + Clone {
        game.seats
            .iter()
            .enumerate()
            .filter(|(_, seat)| self.version(seat.version).is_in)
    }

    /// The games of two bots that count.
    pub fn games_between(&self, bots: [VersionId; 2]) -> impl Iterator<Item = &Played> {
        self.games().iter().filter(move |game| {
            !game.is_starved && bots.iter().all(|&bot| game.seat_of(bot).is_some())
        })
    }

    /// The generation of a tuning that is under way.
    pub(crate) fn generation(&self) -> Option<u64> {
        self.run()
            .tuning
            .as_ref()
            .filter(|it| !it.is_test)
            .map(|it| it.generation)
    }

    /// Whether only the bots of `series` play in `game`. On a ladder there are others.
    pub(crate) fn is_part_of(&self, series: &Series, game: &Played) -> bool {
        self.format() != Format::Ladder
            || game.seats.iter().all(|seat| {
                series
                    .labels
                    .contains(&self.version(seat.version).bot.label)
            })
    }

    pub(crate) fn host_of(&self, series: &Series) -> Option<VersionId> {
        series.labels.iter().find_map(|label| self.entrant(label))
    }
}

/// Gathers one bot's duels into pairs: the two games of one seed against one rival.
pub(crate) struct PairsOf {
    bot: VersionId,
    /// The half points of each game whose pair is still open, by its rival, map and seed.
    open: HashMap<(VersionId, u32, u32), usize>,
    pub pairs: Pairs,
}

impl PairsOf {
    pub fn new(bot: VersionId) -> Self {
        Self {
            bot,
            open: HashMap::new(),
            pairs: Pairs::default(),
        }
    }

    /// Says whether `game` completes a pair.
    pub fn add(&mut self, game: &Played) -> bool {
        let Some(seat) = game.seat_of(self.bot).filter(|_| game.seats.len() == 2) else {
            return false;
        };
        let pair = (game.seats[1 - seat].version, game.map, game.seed);
        let opener = self.open.remove(&pair);
        match opener {
            Some(opener) => self.pairs.add(opener + game.half_points(seat)),
            None => _ = self.open.insert(pair, game.half_points(seat)),
        }
        opener.is_some()
    }

    pub fn is_decided(&self, sprt: Sprt) -> bool {
        sprt.accepted(&self.pairs).is_some()
    }
}
