//! What makes one league another, and whether a log belongs to it.

use formats::Game;
use serde::{Deserialize, Serialize};

use crate::{Bot, Digest, League, Map, Rules};

/// What a log's games are for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    /// Rating the bots that are named.
    #[default]
    League,
    /// Rating one bot's [versions](crate::Ladder).
    Ladder,
    /// [Tuning](crate::Tuning) one bot's numbers.
    Tuning,
}

impl Format {
    fn is_league(&self) -> bool {
        *self == Self::League
    }
}

/// All that must stay the same for a log's whole life.
#[derive(Clone, Debug)]
pub struct Settings {
    /// What is played.
    pub game: Game,
    /// What for.
    pub format: Format,
    /// Where.
    pub maps: Vec<Map>,
    /// Whether only the first bot meets the others.
    pub gauntlet: bool,
    /// It chooses the games' seeds.
    pub seed: u64,
    /// How games are refereed.
    pub rules: Rules,
    /// The bots in one game.
    pub seats: usize,
}

/// What a log keeps of the settings that no game shows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Outline {
    /// Each one's name, and the digest of its text.
    pub maps: Vec<(String, String)>,
    pub gauntlet: bool,
    pub seed: u64,
    #[serde(default, skip_serializing_if = "Format::is_league")]
    pub format: Format,
}

impl Settings {
    /// The same for all runs and shards with these `bots`, however long they are. With no bots it
    /// is the same whoever takes part.
    pub fn digest<'a>(&self, bots: impl IntoIterator<Item = &'a Bot>) -> String {
        /// Logs store a digest of this JSON, so it must not change.
        #[derive(Serialize)]
        struct Digested<'a> {
            game: Game,
            maps: &'a [Map],
            bots: Vec<Bot>,
            gauntlet: bool,
            seed: u64,
            rules: &'a Rules,
            #[serde(skip_serializing_if = "Option::is_none")]
            seats: Option<usize>,
            #[serde(skip_serializing_if = "Format::is_league")]
            format: Format,
        }

        let digested = Digested {
            game: self.game,
            maps: &self.maps,
            bots: bots
                .into_iter()
                .map(|bot| Bot::new(&bot.label, &bot.command))
                .collect(),
            gauntlet: self.gauntlet,
            seed: self.seed,
            rules: &self.rules,
            seats: (self.seats != 2).then_some(self.seats),
            format: self.format,
        };
        Digest::of(&digested).text()
    }

    pub(crate) fn outline(&self) -> Outline {
        let known = |map: &Map| (map.source.name().to_owned(), Digest::of(&map.text()).text());
        Outline {
            maps: self.maps.iter().map(known).collect(),
            format: self.format,
            gauntlet: self.gauntlet,
            seed: self.seed,
        }
    }

    /// Names a setting in which `league` was played otherwise. `bots` are today's entrants.
    pub fn difference_from(&self, league: &League, bots: &[Bot]) -> Option<String> {
        if league.is_empty() || league.was_played_by(self, bots) {
            return None;
        }
        let own = self.outline();
        let has_map = |name: &str| own.maps.iter().any(|(known, _)| known == name);
        let toggled = Self {
            gauntlet: !self.gauntlet,
            ..self.clone()
        };
        let flag = match (league.sample(), league.outline()) {
            (Some(game), _) if game.game != self.game => {
                return Some(format!("it is a log of {}", game.game.name()));
            }
            _ if league.format() != self.format => {
                return Some(
                    match league.format() {
                        Format::League => "it is a log of a tournament",
                        Format::Ladder => "it is a log of --ladder",
                        Format::Tuning => "it is a log of --tune",
                    }
                    .into(),
                );
            }
            (Some(game), _) if game.seats.len() != self.seats => "--seats",
            (Some(game), _) if game.rules != self.rules => {
                self.rules.difference_from(&game.rules)?
            }
            _ if !league.maps().iter().all(|map| has_map(map.name())) => "--map",
            _ if league.was_played_by(&toggled, bots) => "--gauntlet",
            (_, Some(logged)) if logged.seed != self.seed => {
                return Some(format!("it has --seed {}", logged.seed));
            }
            (_, Some(logged)) => match own.maps.iter().find(|map| !logged.maps.contains(map)) {
                Some((name, _)) if league.maps().iter().any(|map| map.name() == name) => {
                    return Some(format!("the map {name} has been edited"));
                }
                _ => "--map",
            },
            (_, None) => {
                return Some(
                    "it has another --seed, other bots, or a map that has been edited".into(),
                );
            }
        };
        Some(format!("it has another {flag}"))
    }
}
