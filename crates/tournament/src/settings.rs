//! What makes one tournament another, and whether a log belongs to it.

use serde::Serialize;

use crate::bot::Bot;
use crate::digest::Digest;
use crate::error::LogError;
use crate::games::Game;
use crate::log::{Entry, Line};
use crate::map::Map;
use crate::rules::Rules;

#[derive(Clone, Debug)]
pub(crate) struct Settings {
    pub game: &'static Game,
    pub maps: Vec<Map>,
    pub bots: Vec<Bot>,
    /// Whether the bots come from a roster, and so may come, go and fail to start.
    pub has_roster: bool,
    pub gauntlet: bool,
    pub seed: u64,
    pub rules: Rules,
    /// The bots in one game.
    pub seats: usize,
}

impl Settings {
    /// The same for all runs and shards with these bots, however long they are.
    pub fn tournament_digest(&self) -> String {
        self.digest_with(self.bots.iter())
    }

    /// The same whoever takes part.
    pub fn league_digest(&self) -> String {
        self.digest_with([].iter())
    }

    fn digest_with<'a>(&self, bots: impl Iterator<Item = &'a Bot>) -> String {
        /// Logs store a digest of this JSON, so it must not change.
        #[derive(Serialize)]
        struct Digested<'a> {
            game: &'a Game,
            maps: &'a [Map],
            bots: Vec<Bot>,
            gauntlet: bool,
            seed: u64,
            rules: &'a Rules,
            #[serde(skip_serializing_if = "Option::is_none")]
            seats: Option<usize>,
        }

        let digested = Digested {
            game: self.game,
            maps: &self.maps,
            bots: bots.map(|bot| Bot::new(&bot.label, &bot.command)).collect(),
            gauntlet: self.gauntlet,
            seed: self.seed,
            rules: &self.rules,
            seats: (self.seats != 2).then_some(self.seats),
        };
        Digest::of(&digested).text()
    }

    /// Refuses the lines of another league.
    pub fn check_log(&self, lines: &[Line]) -> Result<(), LogError> {
        let (league, tournament) = (self.league_digest(), self.tournament_digest());
        let entries = || lines.iter().filter_map(Line::entry);
        let mut accepted = vec![tournament];
        let follows = lines.iter().filter_map(|line| line.plan()?.follows.clone());
        accepted.extend(follows.take(1));
        if entries().any(|entry| entry.plan.is_none() && !accepted.contains(&entry.tournament)) {
            // Such a game has only the digest that covers the bots, so try those it may have had.
            let logged = bots_in(entries());
            let firsts = (2..self.bots.len()).map(|count| self.bots[..count].iter());
            accepted.extend(firsts.map(|bots| self.digest_with(bots)));
            accepted.push(self.digest_with(logged.into_iter()));
        }
        let is_foreign = |entry: &&Entry| match &entry.plan {
            Some(plan) => plan.league != league,
            None => !accepted.contains(&entry.tournament),
        };
        if let Some(foreign) = entries().find(is_foreign) {
            return Err(LogError::OtherSettings(self.difference_from(foreign)));
        }
        if !self.has_roster && self.replaces_one_of(&bots_in(entries())) {
            return Err(LogError::OtherSettings(
                "other bots; only with --roster can one take another's place",
            ));
        }
        Ok(())
    }

    /// Bots that come or go are a league's ordinary life. Both at once, on a command line, is more
    /// likely the wrong log.
    fn replaces_one_of(&self, logged: &[&Bot]) -> bool {
        let is_same = |a: &Bot, b: &Bot| a.label == b.label && a.command == b.command;
        let has_gone = |old: &&Bot| !self.bots.iter().any(|bot| is_same(bot, old));
        let is_new = |bot: &Bot| !logged.iter().any(|old| is_same(bot, old));
        logged.iter().any(has_gone) && self.bots.iter().any(is_new)
    }

    fn difference_from(&self, entry: &Entry) -> &'static str {
        let logged = &entry.fixture;
        let has_map = self.maps.iter().any(|map| map.source == logged.map);
        let differences = [
            (logged.game != self.game, "another game"),
            (logged.seats.len() != self.seats, "another --seats"),
            (logged.rules != self.rules, "other flags for the referee"),
            (!has_map, "other maps"),
            (
                entry.plan.is_none() && self.replaces_one_of(&Vec::from_iter(&logged.seats)),
                "other bots",
            ),
        ];
        let found = differences.into_iter().find(|&(differs, _)| differs);
        let unseen = "another --seed, or the maps or --gauntlet have changed";
        found.map_or(unseen, |(_, what)| what)
    }
}

/// Each bot once, in the order of the command line if the games have no gaps.
fn bots_in<'a>(entries: impl Iterator<Item = &'a Entry>) -> Vec<&'a Bot> {
    let mut seen = std::collections::HashSet::new();
    let bots = entries.flat_map(|entry| &entry.fixture.seats);
    bots.filter(|bot| seen.insert((&bot.label, &bot.command)))
        .collect()
}
