//! The results of some games. `Serialize` gives them to a script, and `Display` to a person.

mod text;

use result_line::{Ending, MoveTimes, PlayerResult};
use serde::Serialize;

use crate::log::{Entries, Entry};
use crate::referee::Referee;
use crate::stats::{Hypothesis, Pairs, Rating, Sprt};

const VERSION: u32 = 1;

/// What the user asked to see.
#[derive(Default)]
pub(crate) struct Style {
    pub json: bool,
    pub losses: Losses,
    pub sprt: Option<Sprt>,
}

/// Whose losses to list.
#[derive(Default)]
pub(crate) enum Losses {
    #[default]
    None,
    All,
    Of(String),
}

impl Losses {
    /// Refuses a label that no bot has, which would look like a bot that never lost.
    pub fn check<'a>(
        &self,
        mut labels: impl Iterator<Item = &'a str>,
    ) -> Result<(), lexopt::Error> {
        match self {
            Self::Of(wanted) if !labels.any(|label| label == wanted) => {
                Err(format!("--losses: no bot has the label {wanted}").into())
            }
            _ => Ok(()),
        }
    }

    fn include(&self, label: &str) -> bool {
        match self {
            Self::None => false,
            Self::All => true,
            Self::Of(wanted) => wanted == label,
        }
    }
}

#[derive(Serialize)]
pub(crate) struct Report<'a> {
    version: u32,
    overall: Table<'a>,
    maps: Vec<Table<'a>>,
    sprt: Option<Verdict<'a>>,
    losses: Vec<Loss<'a>>,
}

#[derive(Serialize)]
struct Table<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    map: Option<&'a str>,
    games: u64,
    /// The best share comes first.
    bots: Vec<Row<'a>>,
}

#[derive(Default, Serialize)]
struct Row<'a> {
    label: &'a str,
    command: &'a str,
    wins: u64,
    draws: u64,
    losses: u64,
    share: f64,
    pairs: Pairs,
    elo: Option<Rating>,
    #[serde(flatten)]
    times: MoveTimes,
    crashes: u64,
    timeouts: u64,
    illegal_moves: u64,
    bad_replies: u64,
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

#[derive(Serialize)]
struct Loss<'a> {
    number: u64,
    map: &'a str,
    loser: &'a str,
    winner: &'a str,
    ended: Ending,
    command: String,
}

impl<'a> Report<'a> {
    pub fn new(entries: &'a Entries, style: &Style) -> Result<Self, lexopt::Error> {
        let mut names = Vec::new();
        for name in entries.values().map(|entry| entry.fixture.map.name()) {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        let overall = Table::new(None, entries);
        if !entries.is_empty() {
            style
                .losses
                .check(overall.bots.iter().map(|row| row.label))?;
        }
        Ok(Self {
            version: VERSION,
            maps: names
                .iter()
                .map(|&name| Table::new(Some(name), entries))
                .collect(),
            sprt: style
                .sprt
                .and_then(|test| Verdict::new(test, entries, &overall)),
            losses: entries
                .values()
                .filter_map(|entry| Loss::new(entry, &style.losses))
                .collect(),
            overall,
        })
    }
}

impl<'a> Table<'a> {
    fn new(map: Option<&'a str>, entries: &'a Entries) -> Self {
        let (mut games, mut bots) = (0, Vec::<Row>::new());
        let is_on_map = |entry: &&Entry| map.is_none_or(|map| map == entry.fixture.map.name());
        for entry in entries.values().filter(is_on_map) {
            games += 1;
            for (seat, bot) in entry.fixture.seats.iter().enumerate() {
                let index = bots
                    .iter()
                    .position(|row| row.label == bot.label)
                    .unwrap_or(bots.len());
                if index == bots.len() {
                    bots.push(Row {
                        label: &bot.label,
                        command: &bot.command,
                        ..Row::default()
                    });
                }
                bots[index].count(entry.half_points(seat), &entry.result.players[seat]);
                if let Some(half_points) = entry.pair_half_points(seat, entries) {
                    bots[index].pairs.add(half_points);
                }
            }
        }
        bots.iter_mut().for_each(Row::rate);
        bots.sort_by(|a, b| b.share.total_cmp(&a.share));
        Self { map, games, bots }
    }
}

impl Row<'_> {
    fn count(&mut self, half_points: usize, player: &PlayerResult) {
        *[&mut self.losses, &mut self.draws, &mut self.wins][half_points] += 1;
        self.times.merge(player.times);
        match player.ended {
            Ending::Finished | Ending::Stopped => {}
            Ending::Crashed => self.crashes += 1,
            Ending::Timeout => self.timeouts += 1,
            Ending::IllegalMove => self.illegal_moves += 1,
            Ending::BadReply => self.bad_replies += 1,
        }
    }

    fn rate(&mut self) {
        let games = self.wins + self.draws + self.losses;
        self.share = (self.wins as f64 + self.draws as f64 / 2.0) / games as f64;
        self.elo = self.pairs.rating();
    }
}

impl<'a> Verdict<'a> {
    fn new(test: Sprt, entries: &Entries, overall: &Table<'a>) -> Option<Self> {
        // The first bot of the command line opens the earliest pair.
        let earliest = entries.values().next()?;
        let first_bot = &earliest.fixture.seats[(earliest.number % 2) as usize];
        let row = overall
            .bots
            .iter()
            .find(|row| row.label == first_bot.label)?;
        Some(Self {
            bot: row.label,
            test,
            pairs: row.pairs.count(),
            llr: test.log_likelihood_ratio(&row.pairs),
            accepted: test.accepted(&row.pairs),
        })
    }
}

impl<'a> Loss<'a> {
    fn new(entry: &'a Entry, wanted: &Losses) -> Option<Self> {
        let fixture = &entry.fixture;
        let seat = (0..2).find(|&seat| entry.half_points(seat) == 0)?;
        let loser = &fixture.seats[seat].label;
        wanted.include(loser).then(|| Self {
            number: entry.number,
            map: fixture.map.name(),
            loser,
            winner: &fixture.seats[1 - seat].label,
            ended: entry.result.players[seat].ended,
            command: fixture.shell_command(&Referee::find(fixture.game).shell_name()),
        })
    }
}
