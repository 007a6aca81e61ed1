//! Single games that a report points to: losses, and games with a fault.

use result_line::Ending;
use serde::Serialize;

use super::faults::Faults;
use crate::log::Entry;
use crate::verdict::offence;

#[derive(Serialize)]
pub(super) struct Loss<'a> {
    pub number: u64,
    pub map: &'a str,
    pub loser: &'a str,
    pub winner: &'a str,
    pub ended: Ending,
    pub command: String,
}

impl<'a> Loss<'a> {
    pub fn new(entry: &'a Entry, seat: usize) -> Option<Self> {
        let (fixture, ranks) = (&entry.fixture, &entry.result.ranks);
        let winner = (0..ranks.len()).min_by_key(|&seat| ranks[seat])?;
        (entry.half_points(seat) == 0).then(|| Self {
            number: entry.number,
            map: fixture.map.name(),
            loser: &fixture.seats[seat].label,
            winner: &fixture.seats[winner].label,
            ended: entry.result.players[seat].ended,
            command: fixture.shell_command(),
        })
    }
}

/// One bot's fault in one game.
#[derive(Clone, Serialize)]
pub(crate) struct Incident<'a> {
    pub number: u64,
    pub map: &'a str,
    pub bot: &'a str,
    /// The number that `replay --turn` takes.
    pub turn: Option<u64>,
    pub cause: String,
    pub starved: bool,
    pub stderr: &'a str,
    /// It plays the game again.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub command: Option<String>,
}

impl<'a> Incident<'a> {
    pub fn new(entry: &'a Entry, seat: usize) -> Option<Self> {
        let faults = Some(Faults::of(entry, seat)).filter(|faults| !faults.are_none())?;
        let (account, player) = (entry.accounts.get(seat), &entry.result.players[seat]);
        let offence = account.and_then(|account| offence(&account.end));
        let cause = offence.or_else(|| Some(player.fault.as_ref()?.cause.clone()));
        Some(Self {
            number: entry.number,
            map: entry.fixture.map.name(),
            bot: &entry.fixture.seats[seat].label,
            turn: player.fault.as_ref().map(|fault| fault.turn),
            cause: cause.unwrap_or_else(|| format!("had {}", faults.in_brief())),
            starved: entry.is_starved(),
            stderr: account.map_or("", |account| &account.stderr),
            command: None,
        })
    }

    pub fn in_brief(&self) -> String {
        let (number, map, bot, cause) = (self.number, self.map, self.bot, &self.cause);
        let turn = self
            .turn
            .map_or(String::new(), |turn| format!(", turn {turn}"));
        let excuse = if self.starved {
            " (the machine was too busy)"
        } else {
            ""
        };
        format!("game {number} on {map}{turn}: {bot} {cause}{excuse}")
    }
}
