//! The list of a tournament's kept games.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use formats::{KeptGame, Line, LineError};

use crate::error::Error;

const INDEX: &str = "index.jsonl";
const MOST_BYTES: usize = 256 << 20;

/// A game of one bot's.
pub(super) struct Kept {
    pub file: PathBuf,
    pub line: KeptGame,
    pub seat: usize,
    /// Whether anyone did better.
    pub is_lost: bool,
}

/// `site` is the tournament's folder, or the folder of games in it.
pub(super) fn games_of(site: &Path, label: &str) -> Result<Vec<Kept>, Error> {
    let folder = match site.join(INDEX).exists() {
        true => site.to_owned(),
        false => site.join("games"),
    };
    let index = folder.join(INDEX);
    let refuse = |cause: String| Error::input(&index, io::Error::other(cause));
    let lines = parse(&cli::read_text(&index, MOST_BYTES)?).map_err(refuse)?;
    let known = BTreeSet::from_iter(lines.iter().flat_map(|line| &line.labels).cloned());
    if !known.contains(label) {
        let known = Vec::from_iter(known).join(", ");
        return Err(refuse(format!(
            "no kept game has the bot {label}; they have: {known}"
        )));
    }
    let own = |line: KeptGame| {
        let seat = line.labels.iter().position(|it| it == label)?;
        Some(Kept {
            file: folder.join(Path::new(&line.file).file_name()?),
            is_lost: *line.ranks.get(seat)? > 0,
            line,
            seat,
        })
    };
    Ok(lines.into_iter().filter_map(own).collect())
}

/// What the index beside `file` says of it, if there is one that does.
pub(super) fn line_of(file: &Path) -> Option<KeptGame> {
    let (name, index) = (file.file_name()?, file.with_file_name(INDEX));
    let text = index
        .is_file()
        .then(|| cli::read_text(&index, MOST_BYTES))?;
    let lines = parse(&text.ok()?).ok()?;
    lines.into_iter().find(|line| *line.file == *name)
}

fn parse(text: &str) -> Result<Vec<KeptGame>, String> {
    let read = |line: plain_text::Line| match KeptGame::parse(line.text.as_bytes()) {
        // The tournament may be in the middle of writing its last line.
        Err(LineError::CutShort) if text.ends_with(line.text) => None,
        read => Some(read.map_err(|error| format!("line {}: {error}", line.number))),
    };
    plain_text::lines(text).filter_map(read).collect()
}
