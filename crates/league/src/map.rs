//! The maps of a tournament. Each is read once, and handed to every referee on stdin.

use std::path::Path;

use formats::Game;
use serde::{Deserialize, Serialize};

/// No referee takes a longer file.
const LARGEST: usize = 5_000_000;

/// Where a map came from, so that a game can be played again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    /// The file at this path.
    File(String),
    /// No file that could be read again.
    Text {
        /// What to call it.
        name: String,
        /// The map.
        text: String,
    },
    /// The game's map of this name.
    BuiltIn(String),
    /// `bomb_server`'s own.
    Default,
    /// A fresh one for each seed.
    Random,
}

impl Source {
    /// What the organiser calls it.
    pub fn name(&self) -> &str {
        match self {
            Self::File(name) | Self::Text { name, .. } | Self::BuiltIn(name) => name,
            Self::Default => Game::Bomb.maps()[0].0,
            Self::Random => "random",
        }
    }
}

/// A log's digest covers its JSON.
#[derive(Clone, Debug, Serialize)]
pub struct Map {
    /// Where it came from.
    pub source: Source,
    /// What it held at the start, so that a log is refused once its map has been edited. It is
    /// empty for the default map.
    pub(crate) content: String,
}

impl Map {
    /// The map that `--map` names. A file wins over a built-in map of the same name.
    pub fn read(path: &Path, game: Game) -> Result<Self, cli::ReadError> {
        let name = cli::input_name(path);
        if let Some(text) = game.map(&name).filter(|_| !path.is_file()) {
            return Ok(Self {
                source: Source::BuiltIn(name),
                content: text.to_owned(),
            });
        }
        if name == Source::Random.name() && !path.is_file() {
            return Ok(Self::random());
        }
        let content = cli::read_text(path, LARGEST)?;
        // Such a path means something else to another process.
        let is_descriptor = path.starts_with("/dev/fd") || path == Path::new("/dev/stdin");
        let source = match path.to_str() == Some(&name) && path.is_file() && !is_descriptor {
            true => Source::File(name),
            false => Source::Text {
                name,
                text: content.clone(),
            },
        };
        Ok(Self { source, content })
    }

    /// The map of a tournament that names none.
    pub fn default_for(game: Game) -> Self {
        let (name, text) = game.maps()[0];
        let source = match game {
            Game::Bomb => Source::Default,
            _ => Source::Text {
                name: name.to_owned(),
                text: text.to_owned(),
            },
        };
        Self {
            source,
            content: String::new(),
        }
    }

    /// `--map random`.
    pub fn random() -> Self {
        Self {
            source: Source::Random,
            content: String::new(),
        }
    }

    /// The map from `source` as it is now.
    pub fn reopen(source: &Source, game: Game) -> Result<Self, cli::ReadError> {
        let content = match source {
            Source::File(path) => cli::read_text(path.as_ref(), LARGEST)?,
            Source::BuiltIn(name) => game.map(name).unwrap_or_default().to_owned(),
            Source::Text { .. } | Source::Default | Source::Random => String::new(),
        };
        Ok(Self {
            source: source.clone(),
            content,
        })
    }

    /// What a referee is given, unless it is random.
    pub fn text(&self) -> &str {
        match &self.source {
            Source::File(_) | Source::BuiltIn(_) | Source::Random => &self.content,
            Source::Text { text, .. } => text,
            Source::Default => Game::Bomb.maps()[0].1,
        }
    }
}
