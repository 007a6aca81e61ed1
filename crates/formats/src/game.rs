//! The games.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// A game that has a referee.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Game {
    /// École 42's Filler.
    Filler,
    /// 01-edu's Filler.
    Anfield,
    /// The Bomberman arena.
    Bomb,
}

impl Game {
    /// Every game.
    pub const ALL: [Self; 3] = [Self::Filler, Self::Anfield, Self::Bomb];

    /// Its word on a command line and in JSON.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Filler => "filler",
            Self::Anfield => "anfield",
            Self::Bomb => "bomb",
        }
    }

    /// Its name for an audience.
    pub const fn title(self) -> &'static str {
        match self {
            Self::Filler | Self::Anfield => "Filler",
            Self::Bomb => "Bomb",
        }
    }

    /// The program that referees it.
    pub const fn referee(self) -> &'static str {
        match self {
            Self::Filler => "filler_vm",
            Self::Anfield => "game_engine",
            Self::Bomb => "bomb_server",
        }
    }

    /// Our program that plays it, and that judges its moves.
    pub const fn player(self) -> &'static str {
        match self {
            Self::Filler | Self::Anfield => "filler_player",
            Self::Bomb => "bomb_bot",
        }
    }

    /// The levels of that program on a ladder, the weakest first: each one's name, and its flags.
    pub const fn rungs(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::Filler | Self::Anfield => &[
                ("easy", "--level easy"),
                ("novice", "--level novice"),
                ("sloppy", "--level sloppy"),
                ("medium", "--level medium"),
                ("hard", "--level hard"),
            ],
            Self::Bomb => &[
                ("easy", "--level easy"),
                ("farmer", "--level farmer"),
                ("hider", "--level hider"),
                ("rusher", "--level rusher"),
                ("medium", "--level medium"),
                ("wary", "--level wary"),
                ("hard", "--level hard"),
            ],
        }
    }

    /// Whether it may have more than two players.
    pub const fn has_tables(self) -> bool {
        matches!(self, Self::Bomb)
    }

    /// Whether its bots connect to a port, unless they ask for stdin and stdout.
    pub const fn has_ports(self) -> bool {
        matches!(self, Self::Bomb)
    }

    /// The names and texts of its built-in maps. The first is the default.
    pub const fn maps(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::Filler => &[
                ("map00", include_str!("../maps/filler/map00")),
                ("map01", include_str!("../maps/filler/map01")),
                ("map02", include_str!("../maps/filler/map02")),
                ("obstacles", include_str!("../maps/filler/obstacles")),
            ],
            Self::Anfield => &[
                ("map00", include_str!("../maps/anfield/map00")),
                ("map01", include_str!("../maps/anfield/map01")),
                ("map02", include_str!("../maps/anfield/map02")),
            ],
            Self::Bomb => &[
                ("arena", include_str!("../maps/bomb/arena.map")),
                ("duel", include_str!("../maps/bomb/duel.map")),
                ("maze", include_str!("../maps/bomb/maze.map")),
                ("octagon", include_str!("../maps/bomb/octagon.map")),
                ("crowd", include_str!("../maps/bomb/crowd.map")),
            ],
        }
    }

    /// The text of the built-in map with this `name`.
    pub fn map(self, name: &str) -> Option<&'static str> {
        let found = self.maps().iter().find(|&&(known, _)| known == name);
        found.map(|&(_, text)| text)
    }

    /// The game with this [`name`](Self::name).
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|game| game.name() == name)
    }
}

/// What a program plays or solves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// École 42's puzzle.
    Fillit,
    /// A game.
    Game(Game),
}

impl Kind {
    /// Its word on a command line and in JSON.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Fillit => "fillit",
            Self::Game(game) => game.name(),
        }
    }

    /// Every kind's word.
    pub fn names() -> impl Iterator<Item = &'static str> {
        let kinds = [Self::Fillit].into_iter().chain(Game::ALL.map(Self::Game));
        kinds.map(Self::name)
    }
}

impl FromStr for Kind {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let puzzle = (name == Self::Fillit.name()).then_some(Self::Fillit);
        puzzle.or(Game::named(name).map(Self::Game)).ok_or_else(|| {
            let mut names = Vec::from_iter(Self::names());
            let last = names.pop().unwrap_or_default();
            format!("the first argument must be {} or {last}", names.join(", "))
        })
    }
}
