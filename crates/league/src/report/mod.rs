//! The results of a league. `Serialize` gives them to a script, and `Display` to a person.

mod advice;
mod faults;
mod listing;
mod sheet;
mod table;
mod text;
mod tuning;
mod warnings;
mod words;

use serde::Serialize;
use statistics::{Hypothesis, Sprt};

pub use faults::Faults;
pub use listing::Incident;
use listing::Loss;
pub use table::{HeadToHead, Record, Row, Table};
pub use tuning::Tuned;
pub use warnings::last_part;
pub use words::signed;

use crate::{Format, Ladder, Played, Standings};

const VERSION: u32 = 1;

/// What the user asked to see.
#[derive(Default)]
pub struct Style {
    /// Whose losses to list.
    pub losses: Selection,
    /// Whose faults.
    pub faults: Selection,
    /// The test to give a verdict by.
    pub sprt: Option<Sprt>,
}

/// Whose games to list.
#[derive(Default)]
pub enum Selection {
    /// Nobody's.
    #[default]
    None,
    /// Everyone's.
    All,
    /// Those of the bot with this label.
    Of(String),
}

impl Style {
    /// Refuses a label that no bot has, which would look like a bot that never failed.
    pub fn check_labels<'a>(
        &self,
        labels: impl Iterator<Item = &'a str> + Clone,
    ) -> Result<(), String> {
        for (flag, selection) in [("--losses", &self.losses), ("--faults", &self.faults)] {
            if let Selection::Of(wanted) = selection
                && !labels.clone().any(|label| label == wanted)
            {
                return Err(format!("{flag}: no bot has the label {wanted}"));
            }
        }
        Ok(())
    }

    /// Refuses a sequential test on logs whose games could not have been played with one.
    pub fn check_sprt(&self, standings: &Standings) -> Result<(), String> {
        if self.sprt.is_none() || standings.games.is_empty() {
            Ok(())
        } else if standings.first_bot.is_none() || standings.league.format() != Format::League {
            Err("--sprt needs a log of two bots, or of a --gauntlet".to_owned())
        } else if let Some(&shard) = standings.absent_shards.first() {
            Err(format!(
                "--sprt needs every shard, and {} is missing",
                String::from(shard)
            ))
        } else {
            Ok(())
        }
    }
}

impl Selection {
    /// Each game that counts with each seat in it that is selected.
    fn seats<'a>(&self, standings: &Standings<'a>) -> impl Iterator<Item = (&'a Played, usize)> {
        let league = standings.league;
        let games = standings
            .games
            .iter()
            .take_while(move |_| !matches!(self, Self::None));
        games.flat_map(move |&game| {
            let is_selected = move |(_, seat): &(usize, &crate::Seat)| match self {
                Self::Of(wanted) => *wanted == league.version(seat.version).bot.label,
                _ => true,
            };
            league
                .seats_in(game)
                .filter(is_selected)
                .map(move |(seat, _)| (game, seat))
        })
    }
}

/// The tables, and what goes under them.
#[derive(Serialize)]
pub struct Report<'a> {
    version: u32,
    /// The table of all games.
    pub overall: Table<'a>,
    /// One for each map.
    pub maps: Vec<Table<'a>>,
    sprt: Option<Verdict<'a>>,
    losses: Vec<Loss<'a>>,
    faults: Vec<Incident<'a>>,
    missing: u64,
    starved: u64,
    /// Every reason why a table may be wrong or incomplete, with any missing games first.
    pub warnings: Vec<String>,
    /// How to learn more from as many games.
    pub advice: Vec<String>,
    /// The versions, if it is a ladder's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ladder: Option<Ladder<'a>>,
    /// The values, if it is a tuning's.
    #[serde(flatten)]
    pub tuned: Option<Tuned>,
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
    /// `command` gives what plays a game again, for the lists that `style` asks for.
    pub fn new(
        standings: &Standings<'a>,
        style: &Style,
        command: &dyn Fn(&Played) -> String,
    ) -> Self {
        let league = standings.league;
        let overall = Table::overall(standings);
        let maps = tables_by_map(standings, &overall);
        let losses = style
            .losses
            .seats(standings)
            .filter(|(game, seat)| game.half_points(*seat) == 0);
        let with_command = |(game, seat): (&'a Played, usize)| {
            let mut incident = Incident::new(league, game, seat)?;
            incident.command = Some(command(game));
            Some(incident)
        };
        let of_tables = warnings::of_tables(league, &overall, &maps);
        Self {
            version: VERSION,
            sprt: style
                .sprt
                .and_then(|test| Verdict::new(test, standings, &overall)),
            losses: losses
                .map(|(game, seat)| Loss::new(league, game, seat, command(game)))
                .collect(),
            faults: style
                .faults
                .seats(standings)
                .filter_map(with_command)
                .collect(),
            missing: standings.missing,
            starved: standings.starved,
            warnings: warnings::of_missing_games(standings)
                .into_iter()
                .chain(of_tables)
                .collect(),
            advice: advice::of(standings),
            ladder: (league.format() == Format::Ladder).then(|| Ladder::of(league)),
            tuned: league
                .run()
                .tuning
                .as_ref()
                .map(|it| Tuned::new(it, &overall, standings.missing == 0)),
            maps,
            overall,
        }
    }
}

fn tables_by_map<'a>(standings: &Standings<'a>, overall: &Table<'a>) -> Vec<Table<'a>> {
    let league = standings.league;
    let mut maps = Vec::from_iter(league.maps().iter().map(|map| (map.name(), Vec::new())));
    standings
        .games
        .iter()
        .for_each(|&game| maps[game.map as usize].1.push(game));
    maps.retain(|(_, games)| !games.is_empty());
    maps.sort_by_key(|(_, games)| games[0].number);
    match maps[..] {
        [(only, _)] => vec![Table {
            map: Some(only),
            ..overall.clone()
        }],
        _ => Vec::from_iter(
            maps.iter()
                .map(|(map, games)| Table::new(league, Some(map), games)),
        ),
    }
}

impl<'a> Verdict<'a> {
    fn new(test: Sprt, standings: &Standings, overall: &Table<'a>) -> Option<Self> {
        let row = overall
            .bots
            .iter()
            .find(|row| Some(row.version) == standings.first_bot)?;
        Some(Self {
            bot: row.label,
            test,
            pairs: row.pairs.count(),
            llr: test.log_likelihood_ratio(&row.pairs),
            accepted: test.accepted(&row.pairs),
        })
    }
}
