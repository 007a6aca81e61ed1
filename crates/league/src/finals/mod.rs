//! A knockout among a league's best.
//!
//! A [`Draw`] says who takes part, and a [`Bracket`] is all that the games tell of it so far. They
//! have a fixed order, so the bracket of the first few gives none of the others away.

mod bracket;
#[cfg(test)]
mod tests;
mod text;

use formats::{Account, GameSummary, Line};
use serde::{Deserialize, Serialize};

use crate::report::Table;
use crate::{Digest, Entry, Fixture, League, Played, Standings, VersionId};
pub use bracket::{Bracket, Contender, Match, Next};

/// Who takes part in the finals.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Draw {
    /// Each bot's id and place in the league, the best first. A tie at the cut makes more than `top`.
    seeds: Vec<(String, usize)>,
    top: usize,
    /// The legs of a match. A leg has a game for each rotation of the seats.
    legs: u64,
}

/// The line that begins finals, or tells how far their show has got.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Programme {
    pub version: u32,
    pub finals: Draw,
    /// How many games the stage has shown, or `None` if they are no secret.
    pub shown: Option<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
}

/// A league's latest finals.
#[derive(Debug)]
pub struct Finals {
    /// Who takes part.
    pub draw: Draw,
    /// How many games the stage has shown, or `None` if they are no secret.
    pub shown: Option<usize>,
    pub(crate) games: Vec<Played>,
}

impl Finals {
    /// How many games they have had.
    pub fn played(&self) -> usize {
        self.games.len()
    }
}

impl Draw {
    /// The bots that take part.
    pub fn versions(&self, league: &League) -> Vec<VersionId> {
        self.seeds
            .iter()
            .filter_map(|(id, _)| league.version_known_as(id))
            .collect()
    }

    /// The `top` bots of `league` as it stands, for matches of about so many `games`. A bot that
    /// never started is left out.
    pub fn new(league: &League, top: usize, games: u64) -> Result<Self, &'static str> {
        let table = Table::overall(&Standings::of(league));
        let rows = Vec::from_iter(table.bots.iter().filter(|row| !row.has_only_forfeits()));
        let top = top.min(rows.len());
        let seats = league
            .sample()
            .filter(|_| top >= 2)
            .ok_or("finals need a league in which two bots have played")?
            .seats
            .len();
        let qualified = rows.iter().filter(|row| row.place <= rows[top - 1].place);
        Ok(Self {
            seeds: qualified
                .map(|row| (league.version(row.version).bot.id.clone(), row.place))
                .collect(),
            top,
            legs: games.div_ceil(seats as u64).max(1),
        })
    }

    /// Whether it can be played in `league`. A log can be edited.
    pub(crate) fn fits(&self, league: &League) -> bool {
        let ids =
            std::collections::HashSet::<&String>::from_iter(self.seeds.iter().map(|(id, _)| id));
        league.sample().is_some()
            && (2..=ids.len()).contains(&self.top)
            && ids.len() == self.seeds.len()
            && self.seeds.is_sorted_by_key(|&(_, place)| place)
            && ids.iter().all(|id| league.knows(id))
    }
}

impl League {
    /// What plays the `next` game of the finals. The legs of a match go through the league's maps.
    pub fn fixture_of(&self, next: &Next) -> Fixture {
        let (sample, maps) = (
            self.sample()
                .expect("a draw fits only a league with a game"),
            self.maps(),
        );
        Fixture {
            map: maps[(next.of_match + next.leg_of_match as usize) % maps.len()].clone(),
            seed: (Digest::of(&(next.leg, "finals", sample.seed)).number() >> 16) as u32,
            seats: next
                .seats
                .iter()
                .map(|&id| self.version(id).bot.clone())
                .collect(),
            ..sample.clone()
        }
    }

    /// The line for a game in that `leg` of the finals.
    pub fn final_entry(
        &self,
        leg: u64,
        fixture: Fixture,
        result: GameSummary,
        accounts: Vec<Account>,
    ) -> Entry {
        Entry {
            version: Entry::VERSION,
            tournament: self.tournaments().first().cloned().unwrap_or_default(),
            number: self.next_number,
            fixture,
            result,
            meeting: leg,
            accounts,
            kept: None,
            wrote: Vec::new(),
            is_final: true,
            plan: None,
            run: None,
        }
    }
}
