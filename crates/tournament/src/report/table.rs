//! The standings on one map, or on all.

use std::collections::HashMap;

use result_line::MoveTimes;
use serde::{Serialize, Serializer};
use statistics::{Comparison, Pairs, Rating};
use supervisor::Account;

use super::faults::Faults;
use super::listing::Incident;
use crate::bot::Bot;
use crate::league::PairsOf;
use crate::log::Entry;

#[derive(Clone, Serialize)]
pub(crate) struct Table<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub map: Option<&'a str>,
    pub games: u64,
    /// The best rating comes first.
    pub bots: Vec<Row<'a>>,
    pub head_to_head: HeadToHead<'a>,
}

#[derive(Clone, Default, Serialize)]
pub(crate) struct Row<'a> {
    pub label: &'a str,
    command: &'a str,
    #[serde(flatten)]
    pub record: Record,
    /// Of the points against each rival in each game.
    pub share: f64,
    pub pairs: Pairs,
    /// Against the bots that it met. It is infinite after a sweep.
    pub elo: Option<Rating>,
    /// Against the mean of all bots.
    pub rating: Rating,
    #[serde(flatten)]
    pub times: MoveTimes,
    #[serde(flatten)]
    pub faults: Faults,
    /// The mean of its games.
    pub cpu_ms: Option<f64>,
    pub peak_mb: Option<f64>,
    pub first_fault: Option<Incident<'a>>,
    /// The first time that it died with something on its stderr.
    pub last_words: Option<Incident<'a>>,
    #[serde(skip)]
    measured_games: u64,
}

#[derive(Clone, Copy, Default, Serialize)]
pub(crate) struct Record {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
}

/// How often each bot came ahead of each other, level with it and behind it.
#[derive(Clone)]
pub(crate) struct HeadToHead<'a> {
    labels: Vec<&'a str>,
    records: Vec<Vec<Record>>,
}

impl<'a> Table<'a> {
    pub fn new(map: Option<&'a str>, games: &[&'a Entry]) -> Self {
        let (mut rows, mut places) = (Vec::new(), HashMap::new());
        for (_, bot) in games.iter().flat_map(|entry| entry.seats()) {
            places.entry(&*bot.label).or_insert_with(|| {
                rows.push(Row::new(bot));
                rows.len() - 1
            });
        }
        let mut pairs = Vec::from_iter(rows.iter().map(|row| PairsOf::new(row.label)));
        let mut records = vec![vec![Record::default(); rows.len()]; rows.len()];
        let mut comparisons = Vec::new();
        for entry in games {
            let seated = Vec::from_iter(entry.seats().map(|(seat, b)| (seat, places[&*b.label])));
            for (index, &(seat, bot)) in seated.iter().enumerate() {
                rows[bot].count(entry, seat);
                pairs[bot].add(entry);
                for &(rivals_seat, rival) in &seated[..index] {
                    let half_points = entry.half_points_against(seat, rivals_seat);
                    records[bot][rival].count(half_points);
                    records[rival][bot].count(2 - half_points);
                    comparisons.push(Comparison {
                        bots: [bot, rival],
                        points: half_points as f64 / 2.0,
                        seats: seated.len(),
                        seed: entry.fixture.seed,
                    });
                }
            }
        }
        let ratings = statistics::fit(rows.len(), comparisons);
        for (bot, row) in rows.iter_mut().enumerate() {
            row.share = Record::total(&records[bot]).share().unwrap_or(0.5);
            (row.rating, row.pairs) = (ratings[bot], *pairs[bot].pairs());
            row.elo = row.pairs.rating();
        }
        Self::ranked(map, games.len() as u64, &rows, &records)
    }

    fn ranked(map: Option<&'a str>, games: u64, rows: &[Row<'a>], records: &[Vec<Record>]) -> Self {
        let mut order = Vec::from_iter(0..rows.len());
        // Rounding leaves equals in the order of their first games.
        order.sort_by_key(|&bot| (-1000.0 * rows[bot].rating.estimate).round() as i64);
        let against_all = |&bot: &usize| order.iter().map(|&rival| records[bot][rival]).collect();
        Self {
            map,
            games,
            bots: order.iter().map(|&bot| rows[bot].clone()).collect(),
            head_to_head: HeadToHead {
                labels: order.iter().map(|&bot| rows[bot].label).collect(),
                records: order.iter().map(against_all).collect(),
            },
        }
    }
}

impl<'a> Row<'a> {
    fn new(bot: &'a Bot) -> Self {
        Self {
            label: &bot.label,
            command: &bot.command,
            ..Self::default()
        }
    }

    fn count(&mut self, entry: &'a Entry, seat: usize) {
        self.record.count(entry.half_points(seat));
        self.times.merge(entry.result.players[seat].times);
        self.faults.count(entry, seat);
        if self.first_fault.is_none() {
            self.first_fault = Incident::new(entry, seat);
        }
        // Neither a bot that forfeited nor one that won by that has played.
        let has_played = |account: &&Account| account.peak_kib > 0 && !entry.is_forfeit(seat);
        let Some(account) = entry.accounts.get(seat).filter(has_played) else {
            return;
        };
        self.measured_games += 1;
        let mean = self.cpu_ms.get_or_insert(0.0);
        *mean += (account.cpu_ms as f64 - *mean) / self.measured_games as f64;
        let peak = self.peak_mb.get_or_insert(0.0);
        *peak = peak.max(account.peak_kib as f64 / 1024.0);
        let has_words = !account.stderr.is_empty() && Faults::of(entry, seat).include_a_death();
        if self.last_words.is_none() && has_words {
            self.last_words = Incident::new(entry, seat);
        }
    }
}

impl Record {
    fn count(&mut self, half_points: usize) {
        *[&mut self.losses, &mut self.draws, &mut self.wins][half_points] += 1;
    }

    fn total(records: &[Self]) -> Self {
        let sum = |part: fn(&Self) -> u64| records.iter().map(part).sum();
        Self {
            wins: sum(|record| record.wins),
            draws: sum(|record| record.draws),
            losses: sum(|record| record.losses),
        }
    }

    /// A draw counts as half a win.
    pub fn share(self) -> Option<f64> {
        let games = self.wins + self.draws + self.losses;
        (games > 0).then(|| (self.wins as f64 + self.draws as f64 / 2.0) / games as f64)
    }
}

impl HeadToHead<'_> {
    /// Bots are known by their places in the table.
    pub fn between(&self, bot: usize, rival: usize) -> Record {
        self.records[bot][rival]
    }
}

impl Serialize for HeadToHead<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Cell<'a> {
            bot: &'a str,
            opponent: &'a str,
            #[serde(flatten)]
            record: Record,
        }

        let rows = self.labels.iter().zip(&self.records);
        let cells = rows.flat_map(|(bot, records)| {
            let rivals = self.labels.iter().zip(records);
            rivals.map(move |(opponent, &record)| Cell {
                bot,
                opponent,
                record,
            })
        });
        serializer.collect_seq(cells.filter(|cell| cell.record.share().is_some()))
    }
}
