//! Single games that a report points to: losses, and games with a fault.

use formats::Ending;
use serde::Serialize;

use super::faults::Faults;
use crate::{League, Played};

#[derive(Serialize)]
pub(super) struct Loss<'a> {
    pub number: u64,
    pub map: &'a str,
    pub loser: &'a str,
    /// It is `None` if every bot forfeited.
    pub winner: Option<&'a str>,
    pub ended: Ending,
    pub command: String,
}

impl<'a> Loss<'a> {
    pub fn new(league: &'a League, game: &Played, seat: usize, command: String) -> Self {
        let present = game.seats.iter().filter(|seat| !seat.is_forfeit());
        let label = |seat: &crate::Seat| &*league.version(seat.version).bot.label;
        Self {
            number: game.number,
            map: league.maps()[game.map as usize].name(),
            loser: label(&game.seats[seat]),
            winner: present.min_by_key(|seat| seat.rank).map(label),
            ended: game.seats[seat].ended,
            command,
        }
    }
}

/// One bot's fault in one game.
#[derive(Clone, Serialize)]
pub struct Incident<'a> {
    pub(super) number: u64,
    map: &'a str,
    bot: &'a str,
    /// The number that `replay --turn` takes.
    pub turn: Option<u64>,
    /// For the organiser. That of a forfeit has the bot's last words.
    cause: String,
    /// For anyone.
    #[serde(skip)]
    pub public_cause: String,
    /// A starved game never counts, so this is never set.
    starved: bool,
    /// The end of the bot's stderr, or of its build's output. It is not yet inert.
    pub stderr: &'a str,
    /// It plays the game again.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) command: Option<String>,
}

impl<'a> Incident<'a> {
    /// What the bot of `seat` did wrong in `game`, if anything.
    pub fn new(league: &'a League, game: &'a Played, seat: usize) -> Option<Self> {
        let seat = &game.seats[seat];
        let faults = Some(Faults::of(seat)).filter(|faults| !faults.are_none())?;
        let trouble = seat.trouble.as_ref()?;
        let (turn, words) = trouble.fault.clone().unzip();
        let offence = trouble.offence.as_ref().and_then(formats::End::offence);
        let public_cause = offence
            .or(words)
            .unwrap_or_else(|| format!("had {}", faults.in_brief()));
        let last_words = trouble.stderr.lines().last().filter(|_| seat.is_forfeit());
        Some(Self {
            number: game.number,
            map: league.maps()[game.map as usize].name(),
            bot: &league.version(seat.version).bot.label,
            turn,
            cause: last_words.map_or(public_cause.clone(), |words| {
                format!("{public_cause}, saying: {}", words.trim())
            }),
            public_cause,
            starved: false,
            stderr: &trouble.stderr,
            command: None,
        })
    }

    pub(super) fn in_brief(&self) -> String {
        let (number, map, bot, cause) = (self.number, self.map, self.bot, &self.cause);
        let turn = self
            .turn
            .map_or(String::new(), |turn| format!(", turn {turn}"));
        format!("game {number} on {map}{turn}: {bot} {cause}")
    }
}
