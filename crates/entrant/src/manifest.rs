//! `bot.toml`, in which a hand-in says what cannot be guessed.

use std::path::Path;

use serde::{Deserialize, Serialize};

pub(crate) const NAME: &str = "bot.toml";
const LARGEST: usize = 64 << 10;

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Manifest {
    /// It is no part of a version's digest, so that a new name keeps the games.
    #[serde(skip_serializing)]
    pub name: Option<String>,
    pub build: Option<String>,
    pub run: Option<String>,
    #[serde(default)]
    pub stdio: bool,
}

impl Manifest {
    /// That of the hand-in at `root`, or an empty one. The error does not name `root`.
    pub fn read(root: &Path) -> Result<Self, String> {
        let path = root.join(NAME);
        // A link could lead to a file that its entrant may not see, and an error would quote that.
        if !path.symlink_metadata().is_ok_and(|facts| facts.is_file()) {
            return Ok(Self::default());
        }
        let text = cli::read_text(&path, LARGEST)
            .map_err(|error| error.to_string().replace(&*path.to_string_lossy(), NAME))?;
        toml::from_str(&text).map_err(|error| {
            let before = &text.as_bytes()[..error.span().map_or(0, |span| span.start)];
            format!(
                "{NAME}: line {}: {}",
                before.split(|&byte| byte == b'\n').count(),
                error.message()
            )
        })
    }
}
