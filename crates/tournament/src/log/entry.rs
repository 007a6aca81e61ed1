//! The lines of a log.

use std::cmp::Ordering;

use result_line::{Ending, GameSummary};
use serde::{Deserialize, Serialize};
use statistics::Sprt;
use supervisor::{Account, End};

use crate::bot::Bot;
use crate::fixture::Fixture;
use crate::shard::Shard;

pub(super) const VERSION: u32 = 1;

/// What a run set out to do. Each of its lines repeats this, so that any part of a log can tell
/// what it lacks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Plan {
    /// A digest of the settings but for the bots.
    pub league: String,
    /// The `tournament` digest of the games before it in the log, if those have no plan.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub follows: Option<String>,
    /// When it began, in milliseconds since 1970.
    pub started: u64,
    /// The games of all shards together.
    pub games: u64,
    /// At tables of more than two, the least that each bot plays on each map.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub each: Option<u64>,
    #[serde(default, skip_serializing_if = "Shard::is_whole")]
    pub shard: Shard,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sprt: Option<Sprt>,
    /// Whether it is a round robin of three bots or more.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub all_meet: bool,
    /// Whether it had more jobs than cores.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub crowded: bool,
}

/// A game that was played. The optional fields are absent from the first release's logs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub version: u32,
    /// A digest of the settings, with the bots' labels and commands.
    pub tournament: String,
    pub number: u64,
    pub fixture: Fixture,
    /// The referee's line, with a bot that forfeited or passed a limit moved to the last place.
    pub result: GameSummary,
    /// Which of its bots' meetings on its map this game is part of, counted from 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub meeting: Option<u64>,
    /// One for each seat.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub accounts: Vec<Account>,
    /// Where the game and its page were kept, without their extensions.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub kept: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub plan: Option<Plan>,
    /// The seats whose bot has since been withdrawn or rebuilt.
    #[serde(skip)]
    pub retired: Vec<usize>,
}

/// A change of the entrants that no game shows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Notice {
    pub version: u32,
    pub withdrawn: Vec<String>,
    /// Bots that came back, or went back to an earlier build.
    pub restored: Vec<Bot>,
    pub plan: Plan,
}

#[derive(Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub(crate) enum Line {
    Game(Box<Entry>),
    Notice(Notice),
}

impl Line {
    pub fn plan(&self) -> Option<&Plan> {
        match self {
            Self::Game(entry) => entry.plan.as_ref(),
            Self::Notice(notice) => Some(&notice.plan),
        }
    }

    pub fn entry(&self) -> Option<&Entry> {
        match self {
            Self::Game(entry) => Some(entry),
            Self::Notice(_) => None,
        }
    }
}

impl Notice {
    pub fn new(withdrawn: Vec<String>, restored: Vec<Bot>, plan: Plan) -> Self {
        Self {
            version: VERSION,
            withdrawn,
            restored,
            plan,
        }
    }
}

impl Entry {
    pub fn new(tournament: &str, number: u64, fixture: Fixture, result: GameSummary) -> Self {
        Self {
            version: VERSION,
            tournament: tournament.to_owned(),
            number,
            fixture,
            result,
            meeting: None,
            accounts: Vec::new(),
            kept: None,
            plan: None,
            retired: Vec::new(),
        }
    }

    /// The seats that still count, with their bots.
    pub fn seats(&self) -> impl Iterator<Item = (usize, &Bot)> + Clone {
        let all = self.fixture.seats.iter().enumerate();
        all.filter(|(seat, _)| !self.retired.contains(seat))
    }

    pub fn seat_of(&self, label: &str) -> Option<usize> {
        let (seat, _) = self.seats().find(|(_, bot)| bot.label == label)?;
        Some(seat)
    }

    pub fn is_duel(&self) -> bool {
        self.fixture.seats.len() == 2
    }

    /// 2 if `seat` came ahead of `rival`, 1 for a tie and 0 otherwise.
    pub fn half_points_against(&self, seat: usize, rival: usize) -> usize {
        match self.result.ranks[seat].cmp(&self.result.ranks[rival]) {
            Ordering::Less => 2,
            Ordering::Equal => 1,
            Ordering::Greater => 0,
        }
    }

    /// 2 for a first place alone, 1 for a shared one and 0 for any other.
    pub fn half_points(&self, seat: usize) -> usize {
        let rivals = (0..self.fixture.seats.len()).filter(|&rival| rival != seat);
        let against_each = rivals.map(|rival| self.half_points_against(seat, rival));
        against_each.min().unwrap_or(1)
    }

    pub fn end_of(&self, seat: usize) -> Option<&End> {
        Some(&self.accounts.get(seat)?.end)
    }

    pub fn is_forfeit(&self, seat: usize) -> bool {
        matches!(self.end_of(seat), Some(End::CannotStart(_)))
    }

    /// Whether a bot missed a deadline while the machine was too busy for that to be its own fault.
    pub fn is_starved(&self) -> bool {
        let mut players = self.result.players.iter();
        let missed = players.any(|p| p.ended == Ending::Timeout || p.late.is_some_and(|n| n > 0));
        let crowded = self.plan.as_ref().is_some_and(|plan| plan.crowded);
        self.result.starved_ms.is_some() || (crowded && missed)
    }

    /// What its lists must agree on, for the rest of the program to index them.
    pub(super) fn check(&self) -> Result<(), &'static str> {
        let (seats, result) = (self.fixture.seats.len(), &self.result);
        let labels = Vec::from_iter(self.fixture.labels());
        if seats < 2 || (seats > 2 && !self.fixture.game.has_tables) {
            Err("it does not have two players")
        } else if result.players.len() != seats || result.ranks.len() != seats {
            Err("it does not have a result for each seat")
        } else if (1..seats).any(|seat| labels[..seat].contains(&labels[seat])) {
            Err("a bot has two seats")
        } else {
            Ok(())
        }
    }
}
