//! The maps of a tournament. Each is read once, and handed to every referee on stdin.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::error::Error;
use crate::games::Game;

/// No referee takes a longer file.
const LARGEST: usize = 5_000_000;

/// Where a map came from, so that a game can be played again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Source {
    /// The file at this path.
    File(String),
    /// No file that could be read again.
    Text { name: String, text: String },
    /// The game's map of this name.
    BuiltIn(String),
    /// The referee's own.
    Default,
}

impl Source {
    pub fn name(&self) -> &str {
        match self {
            Self::File(name) | Self::Text { name, .. } | Self::BuiltIn(name) => name,
            Self::Default => "default map",
        }
    }
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Map {
    pub source: Source,
    /// What it held at the start, so that a log is refused once its map has been edited. It is
    /// empty for the default map.
    pub content: String,
}

impl Map {
    /// The maps at `paths`, each once, or else the game's default. Each must seat `seats` bots.
    pub fn read_all(paths: &[PathBuf], game: &Game, seats: usize) -> Result<Vec<Self>, Error> {
        let is_first = |&(index, path): &(usize, &PathBuf)| !paths[..index].contains(path);
        let distinct = paths.iter().enumerate().filter(is_first);
        let maps = distinct.map(|(_, path)| Self::read(path, game));
        let mut maps = maps.collect::<Result<Vec<_>, _>>()?;
        if maps.is_empty() {
            maps.push(Self::default_for(game));
        }
        for map in &maps {
            map.check(game, seats)
                .map_err(|cause| Error::at(map.source.name(), cause))?;
        }
        Ok(maps)
    }

    pub fn text(&self, game: &Game) -> &str {
        match &self.source {
            Source::File(_) | Source::BuiltIn(_) => &self.content,
            Source::Text { text, .. } => text,
            Source::Default => game.maps[0].1,
        }
    }

    fn check(&self, game: &Game, seats: usize) -> Result<(), String> {
        match (game.seats_on)(self.text(game))? {
            starts if starts < seats => Err(format!(
                "a game has {seats} bots, and this map has starts for {starts}"
            )),
            _ => Ok(()),
        }
    }

    /// A file wins over a built-in map of the same name.
    fn read(path: &Path, game: &Game) -> Result<Self, Error> {
        let name = cli_manners::input_name(path);
        if let Some(text) = game.built_in_map(&name).filter(|_| !path.is_file()) {
            let (source, content) = (Source::BuiltIn(name), text.to_owned());
            return Ok(Self { source, content });
        }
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

    fn default_for(game: &Game) -> Self {
        let (name, text) = game.maps[0];
        let source = if game.referee_has_maps {
            Source::Default
        } else {
            let (name, text) = (name.to_owned(), text.to_owned());
            Source::Text { name, text }
        };
        let content = String::new();
        Self { source, content }
    }
}

/// Such a path means something else to another process.
fn is_descriptor(path: &Path) -> bool {
    path.starts_with("/dev/fd") || path == Path::new("/dev/stdin")
}
