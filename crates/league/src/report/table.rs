//! The standings on one map, or on all.

use formats::MoveTimes;
use serde::{Serialize, Serializer};
use statistics::{Comparison, Pairs, Rating};

use super::faults::Faults;
use super::listing::Incident;
use crate::standings::PairsOf;
use crate::{League, Played, Standings, VersionId};

/// Ratings that differ by less than this many Elo points differ only by rounding.
const LEVEL: f64 = 1e-3;

/// The standings on one map, or on all.
#[derive(Clone, Serialize)]
pub struct Table<'a> {
    /// The map's name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub map: Option<&'a str>,
    /// How many games it is made of.
    pub games: u64,
    /// The best rating comes first.
    pub bots: Vec<Row<'a>>,
    /// How each two have fared.
    pub head_to_head: HeadToHead<'a>,
}

/// One bot's results.
#[derive(Clone, Serialize)]
pub struct Row<'a> {
    /// Who it is.
    #[serde(skip)]
    pub version: VersionId,
    /// Its name.
    pub label: &'a str,
    command: &'a str,
    /// Counted from 1. Bots that are level share one.
    pub place: usize,
    /// Its games.
    #[serde(flatten)]
    pub record: Record,
    /// The same for each seat.
    pub by_seat: Vec<Record>,
    /// Of the points against each rival in each game.
    pub share: f64,
    pub(super) pairs: Pairs,
    /// Against the bots that it met. It is infinite after a sweep.
    pub(super) elo: Option<Rating>,
    /// Against the mean of all bots.
    pub rating: Rating,
    /// How long it took to answer.
    #[serde(flatten)]
    pub times: MoveTimes,
    /// What it did wrong.
    #[serde(flatten)]
    pub faults: Faults,
    /// The mean of its games.
    pub cpu_ms: Option<f64>,
    /// The most of any game.
    pub peak_mb: Option<f64>,
    pub(super) first_fault: Option<Incident<'a>>,
    /// The first time that it died, or failed to start, with something on its stderr.
    pub(super) last_words: Option<Incident<'a>>,
    /// Where a site has its stderr, if that is private.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub private_page: Option<String>,
    #[serde(skip)]
    measured_games: u64,
}

/// A count of results.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Record {
    /// First places alone.
    pub wins: u64,
    /// Shared first places.
    pub draws: u64,
    /// All the rest.
    pub losses: u64,
}

/// How often each bot came ahead of each other, level with it and behind it.
#[derive(Clone)]
pub struct HeadToHead<'a> {
    labels: Vec<&'a str>,
    records: Vec<Vec<Record>>,
}

impl<'a> Table<'a> {
    /// The table of all the games that count.
    pub fn overall(standings: &Standings<'a>) -> Self {
        Self::new(standings.league, None, &standings.games)
    }

    pub(super) fn new(league: &'a League, map: Option<&'a str>, games: &[&'a Played]) -> Self {
        let (mut rows, mut places) = (Vec::new(), vec![usize::MAX; league.versions().len()]);
        for (_, seat) in games.iter().flat_map(|game| league.seats_in(game)) {
            if places[seat.version.index()] == usize::MAX {
                places[seat.version.index()] = rows.len();
                rows.push(Row::new(league, seat.version));
            }
        }
        let mut pairs = Vec::from_iter(rows.iter().map(|row| PairsOf::new(row.version)));
        let mut records = vec![vec![Record::default(); rows.len()]; rows.len()];
        let (mut comparisons, mut seated) = (Vec::new(), Vec::new());
        for game in games {
            seated.clear();
            seated.extend(
                league
                    .seats_in(game)
                    .map(|(seat, it)| (seat, places[it.version.index()])),
            );
            for (index, &(seat, bot)) in seated.iter().enumerate() {
                rows[bot].count(league, game, seat);
                pairs[bot].add(game);
                for &(rivals_seat, rival) in &seated[..index] {
                    let (own, rivals) = (
                        game.half_points_against(seat, rivals_seat),
                        game.half_points_against(rivals_seat, seat),
                    );
                    records[bot][rival].count(own);
                    records[rival][bot].count(rivals);
                    // Two forfeits say nothing of which bot is better.
                    comparisons.extend((own + rivals > 0).then_some(Comparison {
                        bots: [bot, rival],
                        points: own as f64 / 2.0,
                        seats: seated.len(),
                        seed: game.seed,
                    }));
                }
            }
        }
        let ratings = statistics::fit(rows.len(), comparisons);
        for (bot, row) in rows.iter_mut().enumerate() {
            row.share = Record::total(&records[bot]).share().unwrap_or(0.5);
            (row.rating, row.pairs) = (ratings[bot], pairs[bot].pairs);
            row.elo = row.pairs.rating();
        }
        Self::ranked(map, games.len() as u64, rows, &records)
    }

    /// What is shown as a bot's strength: its rating, or its lead over its only rival. Where a sweep
    /// makes that infinite, the fitted ratings stand in.
    pub fn strength(&self, row: &Row) -> Option<Rating> {
        if self.bots.len() != 2 {
            return Some(row.rating);
        }
        let (elo, fitted) = (row.elo?, row.rating);
        let finite = |elo: f64, fitted: f64| if elo.is_finite() { elo } else { 2.0 * fitted };
        Some(Rating {
            estimate: finite(elo.estimate, fitted.estimate),
            low: finite(elo.low, fitted.low),
            high: finite(elo.high, fitted.high),
        })
    }

    fn ranked(
        map: Option<&'a str>,
        games: u64,
        mut rows: Vec<Row<'a>>,
        records: &[Vec<Record>],
    ) -> Self {
        // A bot that never started is behind all that did, whatever the fit makes of it.
        let merits = Vec::from_iter(rows.iter().map(|row| {
            if row.has_only_forfeits() {
                f64::MIN
            } else {
                row.rating.estimate
            }
        }));
        for (row, own) in rows.iter_mut().zip(&merits) {
            row.place = 1 + merits.iter().filter(|&&other| other > own + LEVEL).count();
        }
        let mut order = Vec::from_iter(0..rows.len());
        order.sort_by_key(|&bot| (rows[bot].place, rows[bot].label));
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
    fn new(league: &'a League, version: VersionId) -> Self {
        let bot = &league.version(version).bot;
        Self {
            version,
            label: &bot.label,
            command: &bot.command,
            place: 0,
            record: Record::default(),
            by_seat: Vec::new(),
            share: 0.0,
            pairs: Pairs::default(),
            elo: None,
            rating: Rating::default(),
            times: MoveTimes::default(),
            faults: Faults::default(),
            cpu_ms: None,
            peak_mb: None,
            first_fault: None,
            last_words: None,
            private_page: None,
            measured_games: 0,
        }
    }

    pub(crate) fn has_only_forfeits(&self) -> bool {
        self.faults.forfeits == self.record.wins + self.record.draws + self.record.losses
    }

    fn count(&mut self, league: &'a League, game: &'a Played, number: usize) {
        let (seat, half_points) = (&game.seats[number], game.half_points(number));
        self.record.count(half_points);
        self.by_seat
            .resize(self.by_seat.len().max(game.seats.len()), Record::default());
        self.by_seat[number].count(half_points);
        self.times.merge(seat.times);
        self.faults.count(seat);
        if let Some(trouble) = &seat.trouble {
            if self.first_fault.is_none() {
                self.first_fault = Incident::new(league, game, number);
            }
            if self.last_words.is_none()
                && !trouble.stderr.is_empty()
                && Faults::of(seat).include_a_death()
            {
                self.last_words = Incident::new(league, game, number);
            }
        }
        // Neither a bot that forfeited nor one that won by that has played.
        if seat.peak_kib > 0 && !seat.is_forfeit() {
            self.measured_games += 1;
            let mean = self.cpu_ms.get_or_insert(0.0);
            *mean += (f64::from(seat.cpu_ms) - *mean) / self.measured_games as f64;
            let peak = self.peak_mb.get_or_insert(0.0);
            *peak = peak.max(f64::from(seat.peak_kib) / 1024.0);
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
