//! What a log tells.

use std::ops::Not;
use std::time::SystemTime;

use formats::{Account, Game, GameSummary, Line};
use serde::{Deserialize, Serialize};
use statistics::Sprt;

use crate::finals::Programme;
use crate::settings::Outline;
use crate::{Bot, Format, League, Rules, Settings, Shard, Source, Tuning};

/// A thing that has happened.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Event {
    /// A run began, or its entrants changed.
    Run(Plan, Box<Run>),
    /// A game ended.
    Game(Box<Entry>),
    /// Finals began, or their show went on.
    Finals(Programme),
}

/// What a run set out to do. Each of its lines repeats this, so that any part of a log can tell
/// what it lacks.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    /// A digest of the settings but for the bots.
    pub(crate) league: String,
    /// The `tournament` digest of the first release's games before it in the log.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) follows: Option<String>,
    /// When it began, in milliseconds since 1970.
    pub(crate) started: u64,
    /// The games of all shards together.
    pub(crate) games: u64,
    /// At tables of more than two, the least that each bot plays on each map.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) each: Option<u64>,
    /// In duels, how many pairs each two bots play on each map.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) pairs: Option<u64>,
    /// Its share of the games.
    #[serde(default, skip_serializing_if = "Shard::is_whole")]
    pub shard: Shard,
    /// The test that may end it early.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sprt: Option<Sprt>,
    /// Whether it is a round robin of three bots or more.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub(crate) all_meet: bool,
    /// Whether it had more jobs than cores, and logged what came of that.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub(crate) crowded: bool,
}

/// Who takes part in a run. It is written once, on the run's first line.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Run {
    /// The bots that come in, each in the place of any other with its label.
    pub entrants: Vec<Bot>,
    /// The labels of those that have left.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) withdrawn: Vec<String>,
    /// Where this is known, `entrants` are all the bots of the run, in order.
    pub(crate) settings: Option<Outline>,
    /// Whether the bots are all the organiser's own, so that what they write need not be kept private.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub is_own_work: bool,
    /// What the addresses of private pages are made from.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub secret: String,
    /// The folders that every sandbox showed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub exposed: Vec<String>,
    /// What the event is called.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// How far a tuning has got.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tuning: Option<Tuning>,
}

impl Plan {
    /// A whole run that begins now. Without a number of `games`, as `--games` counts them, it owes
    /// only the rest of any round that it begins.
    pub fn new(league: &League, settings: &Settings, bots: usize, games: Option<u64>) -> Self {
        let is_duels = settings.seats == 2;
        Self {
            league: settings.digest([]),
            follows: league.first_release_digest().map(str::to_owned),
            started: SystemTime::UNIX_EPOCH
                .elapsed()
                .unwrap_or_default()
                .as_millis() as u64,
            games: crate::schedule::length(settings, bots, games.unwrap_or(0)),
            each: games.filter(|_| !is_duels),
            pairs: games.filter(|_| is_duels).map(|games| games.div_ceil(2)),
            all_meet: bots > 2 && !settings.gauntlet,
            ..Self::default()
        }
    }
}

impl Run {
    /// A run of `entrants`, which have been [identified](League::identify).
    pub fn new(league: &League, settings: &Settings, entrants: Vec<Bot>) -> Self {
        let has_left = |old: &&Bot| {
            !entrants
                .iter()
                .any(|bot| bot.id == old.id || bot.label == old.label)
        };
        let gone = league
            .field()
            .map(|(_, version)| &version.bot)
            .filter(has_left)
            // A ladder's runs have two bots each, and the others stay on it.
            .filter(|_| settings.format != Format::Ladder);
        Self {
            withdrawn: gone.map(|bot| bot.label.clone()).collect(),
            settings: Some(settings.outline()),
            entrants,
            ..Self::default()
        }
    }
}

/// Everything that decides a game, but for the bots' own behaviour.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fixture {
    /// What is played.
    pub game: Game,
    /// Where.
    pub map: Source,
    /// The referee's seed.
    pub seed: u32,
    /// Who plays.
    pub seats: Vec<Bot>,
    /// How it is refereed.
    pub rules: Rules,
}

/// The line of a game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub(crate) version: u32,
    /// A digest of the settings, with the bots' labels and commands.
    pub(crate) tournament: String,
    /// Its place in the schedule.
    pub number: u64,
    /// What was to be played.
    pub fixture: Fixture,
    /// The referee's line, with a bot that forfeited or passed a limit moved to the last place.
    pub result: GameSummary,
    /// Which of its bots' meetings on its map this game is part of, counted from 0.
    #[serde(default)]
    pub(crate) meeting: u64,
    /// One for each seat.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub accounts: Vec<Account>,
    /// Where the game and its page were kept, without their extensions.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub kept: Option<String>,
    /// Files that its bots were found to write themselves, which make no bot a new one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub wrote: Vec<String>,
    /// Whether it is a game of the finals, and so in no table.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub(crate) is_final: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) plan: Option<Plan>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) run: Option<Box<Run>>,
}

impl Line for Entry {
    const NAME: &str = "a game of a tournament log";
    const VERSION: u32 = 1;

    fn version(&self) -> u32 {
        self.version
    }

    fn check(&self) -> Result<(), &'static str> {
        let (bots, result) = (&self.fixture.seats, &self.result);
        let is_twice = |seat: usize| {
            let Bot { label, id, .. } = &bots[seat];
            bots[..seat]
                .iter()
                .any(|bot| bot.label == *label || !id.is_empty() && bot.id == *id)
        };
        if !(2..=1000).contains(&bots.len()) || (bots.len() > 2 && !self.fixture.game.has_tables())
        {
            Err("it does not have two players")
        } else if result.players.len() != bots.len() || result.ranks.len() != bots.len() {
            Err("it does not have a result for each seat")
        } else if (1..bots.len()).any(is_twice) {
            Err("a bot has two seats")
        } else {
            Ok(())
        }
    }
}
