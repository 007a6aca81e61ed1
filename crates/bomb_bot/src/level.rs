//! The ways in which the bot can play.

use std::str::FromStr;

/// How a bot plays, weakest first. All but the easy one keep a way out of the bombs that they see.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Level {
    /// Acts at random.
    Easy,
    /// Digs itself some room, and then keeps as far from the others as it can.
    Hider,
    /// Digs to the nearest enemy, stays on its heels even in the line of a bomb, and bombs it.
    Rusher,
    /// Breaks the nearest stone, pays the others no heed, and wanders when no stone is left.
    Farmer,
    /// Digs toward an enemy, and bombs what is in its way.
    Medium,
    /// Judges as the hard level does, but hardly searches.
    Wary,
    /// Searches for traps, digs for points, and weighs the odds in sudden death.
    #[default]
    Hard,
}

impl Level {
    /// What `--level` takes.
    pub(crate) const WORDS: [&str; 7] = [
        "easy", "hider", "rusher", "farmer", "medium", "wary", "hard",
    ];

    pub(crate) fn default_name(self) -> &'static str {
        match self {
            Self::Easy => "Dud",
            Self::Hider => "Hider",
            Self::Rusher => "Rusher",
            Self::Farmer => "Farmer",
            Self::Medium => "Digger",
            Self::Wary => "Scout",
            Self::Hard => "Sapper",
        }
    }
}

impl FromStr for Level {
    type Err = &'static str;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        match word {
            "easy" => Ok(Self::Easy),
            "hider" => Ok(Self::Hider),
            "rusher" => Ok(Self::Rusher),
            "farmer" => Ok(Self::Farmer),
            "medium" => Ok(Self::Medium),
            "wary" => Ok(Self::Wary),
            "hard" => Ok(Self::Hard),
            _ => Err("the levels are easy, hider, rusher, farmer, medium, wary and hard"),
        }
    }
}
