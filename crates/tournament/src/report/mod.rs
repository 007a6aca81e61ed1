//! The results of a league. `Serialize` gives them to a script, and `Display` to a person.

mod faults;
mod listing;
mod table;
mod text;
mod warnings;
pub(crate) mod words;

use serde::Serialize;
use statistics::{Hypothesis, Sprt};

pub(crate) use listing::Incident;
use listing::Loss;
pub(crate) use table::{Record, Row, Table};

use crate::error::Error;
use crate::league::League;
use crate::log::Entry;

const VERSION: u32 = 1;

/// What the user asked to see.
#[derive(Default)]
pub(crate) struct Style {
    pub json: bool,
    pub losses: Selection,
    pub faults: Selection,
    pub sprt: Option<Sprt>,
}

/// Whose games to list.
#[derive(Default)]
pub(crate) enum Selection {
    #[default]
    None,
    All,
    Of(String),
}

impl Style {
    /// Refuses a label that no bot has, which would look like a bot that never failed.
    pub fn check_labels<'a>(
        &self,
        labels: impl Iterator<Item = &'a str> + Clone,
    ) -> Result<(), Error> {
        for (flag, selection) in [("--losses", &self.losses), ("--faults", &self.faults)] {
            if let Selection::Of(wanted) = selection
                && !labels.clone().any(|label| label == wanted)
            {
                return Err(Error::usage(format!(
                    "{flag}: no bot has the label {wanted}"
                )));
            }
        }
        Ok(())
    }

    /// Refuses a sequential test on logs whose games could not have been played with one.
    pub fn check_sprt(&self, league: &League) -> Result<(), Error> {
        if self.sprt.is_none() || league.games.is_empty() {
            Ok(())
        } else if league.first_bot.is_none() {
            Err(Error::usage(
                "--sprt needs a log of two bots, or of a --gauntlet",
            ))
        } else if let Some(&shard) = league.absent_shards.first() {
            let shard = String::from(shard);
            Err(Error::usage(format!(
                "--sprt needs every shard, and {shard} is missing"
            )))
        } else {
            Ok(())
        }
    }
}

impl Selection {
    /// Each game of the league with each seat in it that is selected.
    fn seats<'a>(&self, league: &'a League) -> impl Iterator<Item = (&'a Entry, usize)> {
        let seats = |entry: &'a Entry| entry.seats().map(move |(seat, bot)| (entry, seat, bot));
        let all = league.games.iter().flat_map(seats);
        all.filter(move |(_, _, bot)| match self {
            Self::None => false,
            Self::All => true,
            Self::Of(wanted) => *wanted == bot.label,
        })
        .map(|(entry, seat, _)| (entry, seat))
    }
}

#[derive(Serialize)]
pub(crate) struct Report<'a> {
    version: u32,
    pub overall: Table<'a>,
    pub maps: Vec<Table<'a>>,
    sprt: Option<Verdict<'a>>,
    losses: Vec<Loss<'a>>,
    faults: Vec<Incident<'a>>,
    missing: u64,
    starved: u64,
    pub warnings: Vec<String>,
}

#[derive(Serialize)]
struct Verdict<'a> {
    bot: &'a str,
    #[serde(flatten)]
    test: Sprt,
    pairs: u64,
    llr: f64,
    accepted: Option<Hypothesis>,
}

impl<'a> Report<'a> {
    pub fn new(league: &'a League, style: &Style) -> Result<Self, Error> {
        let overall = Table::new(None, &Vec::from_iter(&league.games));
        if overall.games > 0 {
            style.check_labels(overall.bots.iter().map(|row| row.label))?;
        }
        let starved = league.games.iter().filter(|e| e.is_starved()).count() as u64;
        let maps = tables_by_map(league, &overall);
        let losses = style.losses.seats(league);
        let with_command = |(entry, seat): (&'a Entry, usize)| {
            let incident = Incident::new(entry, seat)?;
            let command = Some(entry.fixture.shell_command());
            Some(Incident {
                command,
                ..incident
            })
        };
        Ok(Self {
            version: VERSION,
            sprt: style
                .sprt
                .and_then(|test| Verdict::new(test, league, &overall)),
            losses: losses
                .filter_map(|(entry, seat)| Loss::new(entry, seat))
                .collect(),
            faults: style
                .faults
                .seats(league)
                .filter_map(with_command)
                .collect(),
            missing: league.missing,
            starved,
            warnings: warnings::of(league, &overall, &maps, starved),
            maps,
            overall,
        })
    }

    /// The report of a league that is still being played, where missing games are no cause for alarm.
    pub fn so_far(league: &'a League) -> Result<Self, Error> {
        let mut report = Self::new(league, &Style::default())?;
        let missing = warnings::of_missing_games(league);
        report.warnings.retain(|it| Some(it) != missing.as_ref());
        Ok(report)
    }
}

fn tables_by_map<'a>(league: &'a League, overall: &Table<'a>) -> Vec<Table<'a>> {
    let mut maps = Vec::<(&str, Vec<&Entry>)>::new();
    for entry in &league.games {
        let name = entry.fixture.map.name();
        match maps.iter_mut().find(|(map, _)| *map == name) {
            Some((_, games)) => games.push(entry),
            None => maps.push((name, vec![entry])),
        }
    }
    match maps[..] {
        [(only, _)] => vec![Table {
            map: Some(only),
            ..overall.clone()
        }],
        _ => Vec::from_iter(maps.iter().map(|(map, games)| Table::new(Some(map), games))),
    }
}

impl<'a> Verdict<'a> {
    fn new(test: Sprt, league: &League, overall: &Table<'a>) -> Option<Self> {
        let first_bot = league.first_bot.as_deref()?;
        let row = overall.bots.iter().find(|row| row.label == first_bot)?;
        Some(Self {
            bot: row.label,
            test,
            pairs: row.pairs.count(),
            llr: test.log_likelihood_ratio(&row.pairs),
            accepted: test.accepted(&row.pairs),
        })
    }
}
