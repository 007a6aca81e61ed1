//! The maps of a tournament. Only the referee understands them.

use std::path::{Path, PathBuf};

use result_line::Game;
use serde::{Deserialize, Serialize};

use crate::Error;

/// No referee takes a longer file.
const LARGEST: usize = 5_000_000;

/// How a referee gets a map.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Source {
    /// By its path.
    File(String),
    /// On stdin, because there is no file that could be read again.
    Text { name: String, text: String },
    /// It uses its own.
    Default,
}

impl Source {
    pub fn name(&self) -> &str {
        match self {
            Self::File(name) | Self::Text { name, .. } => name,
            Self::Default => "default map",
        }
    }

    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Text { text, .. } => Some(text),
            Self::File(_) | Self::Default => None,
        }
    }
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Map {
    pub source: Source,
    /// What a file held at the start, so that a log is refused once its map has been edited.
    pub content: String,
}

impl Map {
    /// The maps at `paths`, each once, or else the game's default.
    pub fn read_all(paths: &[PathBuf], game: Game) -> Result<Vec<Self>, Error> {
        let is_first = |&(index, path): &(usize, &PathBuf)| !paths[..index].contains(path);
        if paths.is_empty() {
            return Ok(vec![Self::default_for(game)]);
        }
        let distinct = paths.iter().enumerate().filter(is_first);
        distinct.map(|(_, path)| Self::read(path)).collect()
    }

    fn read(path: &Path) -> Result<Self, Error> {
        let name = cli_manners::input_name(path);
        let bytes = cli_manners::read_input(path, LARGEST)?;
        let content = match plain_text::decode(&bytes) {
            Ok(text) => text.into_owned(),
            Err(error) => return Err(Error::Encoding(name, error)),
        };
        let reopens = path.to_str() == Some(&name) && path.is_file() && !is_descriptor(path);
        let source = if reopens {
            Source::File(name)
        } else {
            let text = content.clone();
            Source::Text { name, text }
        };
        Ok(Self { source, content })
    }

    fn default_for(game: Game) -> Self {
        let source = match game {
            Game::Filler => Source::Text {
                name: "map00".to_owned(),
                text: include_str!("../map00").to_owned(),
            },
            Game::Bomb => Source::Default,
        };
        let content = String::new();
        Self { source, content }
    }
}

/// Such a path means something else to another process.
fn is_descriptor(path: &Path) -> bool {
    path.starts_with("/dev/fd") || path == Path::new("/dev/stdin")
}
