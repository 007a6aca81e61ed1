//! All that a tournament knows of each game. Adding a game means adding one [`Game`] here.

mod anfield;
mod bomb;
mod filler;

use std::fmt::{self, Debug, Display};

use result_line::GameKind;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::bot::Bot;
use crate::rules::Rules;

pub(crate) const ALL: [&Game; 3] = [&filler::FILLER, &anfield::ANFIELD, &bomb::BOMB];

pub(crate) struct Game {
    /// Its name on the command line and in logs.
    pub name: &'static str,
    /// Its name for an audience.
    pub title: &'static str,
    pub kind: GameKind,
    pub referee: &'static str,
    /// The flags that only this game takes.
    pub flags: &'static [(&'static str, Flag)],
    /// Maps that `--map` takes by name, with their text. The first is the default.
    pub maps: &'static [(&'static str, &'static str)],
    /// Whether the referee has those maps built in too.
    pub referee_has_maps: bool,
    /// Whether a game may have more than two bots.
    pub has_tables: bool,
    /// How many bots a map seats, or why it cannot be played on.
    pub seats_on: fn(&str) -> Result<usize, String>,
    /// The referee's arguments for one game.
    pub arguments: fn(&Setup) -> Arguments,
    /// How a bot's command meets the referee, and the command without any mark of that.
    pub link: fn(&str) -> (Link, &str),
}

/// What a flag does to the rule that it names.
#[derive(Clone, Copy)]
pub(crate) enum Flag {
    Switch(&'static str, bool),
    Number(&'static str),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Link {
    Pipes,
    Socket,
}

/// What a referee must be told.
pub(crate) struct Setup<'a> {
    /// A path, `-` for stdin, or `None` for the referee's default.
    pub map: Option<&'a str>,
    pub seed: u32,
    pub seats: &'a [Bot],
    pub rules: &'a Rules,
}

#[derive(Default)]
pub(crate) struct Arguments(pub Vec<String>);

impl Arguments {
    fn switch(mut self, flag: &str, is_on: bool) -> Self {
        self.0.extend(is_on.then(|| flag.to_owned()));
        self
    }

    fn value(mut self, flag: &str, value: impl Display) -> Self {
        self.0.extend([flag.to_owned(), value.to_string()]);
        self
    }

    fn optional(self, flag: &str, value: Option<impl Display>) -> Self {
        match value {
            Some(value) => self.value(flag, value),
            None => self,
        }
    }
}

impl Game {
    pub fn named(name: &str) -> Option<&'static Self> {
        ALL.into_iter().find(|game| game.name == name)
    }

    pub fn flag(&self, wanted: &str) -> Option<Flag> {
        let (_, flag) = self.flags.iter().find(|&&(name, _)| name == wanted)?;
        Some(*flag)
    }

    pub fn built_in_map(&self, wanted: &str) -> Option<&'static str> {
        let (_, text) = self.maps.iter().find(|&&(name, _)| name == wanted)?;
        Some(text)
    }
}

impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        self.kind == other.kind
    }
}

impl Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name)
    }
}

impl Serialize for Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name)
    }
}

impl<'de> Deserialize<'de> for &'static Game {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        Game::named(&name).ok_or_else(|| D::Error::custom(format!("unknown game `{name}`")))
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_built_in_map_can_be_played_on() {
        for game in super::ALL {
            for (name, text) in game.maps {
                assert!((game.seats_on)(text).unwrap() >= 2, "{name}");
            }
        }
    }
}
