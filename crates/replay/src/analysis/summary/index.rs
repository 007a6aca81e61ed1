//! The list of a tournament's kept games.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::error::Error;

const VERSION: u32 = 1;
const MOST_BYTES: usize = 256 << 20;

/// A game of one bot's.
pub(super) struct Kept {
    pub file: PathBuf,
    /// By seat.
    pub labels: Vec<String>,
    pub seat: usize,
    /// Whether anyone did better.
    pub is_lost: bool,
}

#[derive(Deserialize)]
struct Line {
    version: u32,
    file: PathBuf,
    labels: Vec<String>,
    ranks: Vec<usize>,
}

/// `site` is the tournament's folder, or the folder of games in it.
pub(super) fn games_of(site: &Path, label: &str) -> Result<Vec<Kept>, Error> {
    let folder = match site.join("index.jsonl").exists() {
        true => site.to_owned(),
        false => site.join("games"),
    };
    let index = folder.join("index.jsonl");
    let refuse = |cause: String| Error::input(&index, io::Error::other(cause));
    let lines = parse(&cli_manners::read_input(&index, MOST_BYTES)?).map_err(refuse)?;
    let known = BTreeSet::from_iter(lines.iter().flat_map(|line| &line.labels).cloned());
    if !known.contains(label) {
        let known = Vec::from_iter(known).join(", ");
        return Err(refuse(format!(
            "no kept game has the bot {label}; they have: {known}"
        )));
    }
    let own = |line: Line| {
        let seat = line.labels.iter().position(|it| it == label)?;
        Some(Kept {
            file: folder.join(line.file.file_name()?),
            is_lost: *line.ranks.get(seat)? > 0,
            labels: line.labels,
            seat,
        })
    };
    Ok(lines.into_iter().filter_map(own).collect())
}

fn parse(bytes: &[u8]) -> Result<Vec<Line>, String> {
    let text = plain_text::decode(bytes).map_err(|error| error.to_string())?;
    let mut lines = Vec::new();
    for plain_text::Line { number, text: line } in plain_text::lines(&text) {
        match serde_json::from_str::<Line>(line) {
            Ok(line) if line.version <= VERSION => lines.push(line),
            Ok(Line { version, .. }) => {
                return Err(format!(
                    "line {number}: it has version {version}, and replay reads up to {VERSION}"
                ));
            }
            // The tournament may be in the middle of writing its last line.
            Err(error) if error.is_eof() && text.ends_with(line) => {}
            Err(error) => return Err(format!("line {number}: {error}")),
        }
    }
    Ok(lines)
}
