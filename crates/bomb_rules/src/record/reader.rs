//! Reads a record line by line, and checks that each entry can be shown.

use std::io::{self, BufRead, Read};

use grid_core::Size;
use serde::Deserialize;

use super::margin::Line;
use super::{Entry, Incident, Margin, Tick, VERSION};
use crate::FUSE;

/// No line is longer: this holds a tick with a bomb and a flame on every cell of the largest map.
pub const MAX_LINE_BYTES: usize = 4 << 20;

/// Why a record cannot be read further.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {fault}")]
pub struct RecordError {
    /// The line at fault, counted from 1.
    pub line: usize,
    /// What is wrong with it.
    pub fault: RecordFault,
}

/// What can be wrong with a line of a record.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum RecordFault {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("the line is longer than {} MiB", MAX_LINE_BYTES >> 20)]
    TooLong,
    #[error("the record stops in the middle of this line")]
    CutShort,
    #[error("not an entry of a Bomb record: {0}")]
    Malformed(String),
    #[error("the record has version {0}, and this program reads up to version {VERSION}")]
    TooNew(u32),
    #[error("{0}")]
    Impossible(&'static str),
}

/// The entries of a record, up to the first error.
///
/// The first is an [`Entry::Game`]. Every id and cell that they give lies within its round and map.
#[derive(Debug)]
pub struct Reader<R> {
    input: R,
    line: usize,
    failed: bool,
    /// The map's size, once a game has begun.
    size: Option<Size>,
    /// The number of players, during a round.
    players: Option<usize>,
    margin: Margin,
}

impl<R: BufRead> Reader<R> {
    /// A reader that takes no more from `input` than each entry needs, so it can follow a live pipe.
    pub fn new(input: R) -> Self {
        Self {
            input,
            line: 0,
            failed: false,
            size: None,
            players: None,
            margin: Margin::default(),
        }
    }

    /// The incidents that came with the latest entry. Their text is [inert](plain_text::inert).
    pub fn incidents(&self) -> &[Incident] {
        &self.margin.incidents
    }

    /// All that came with it. Its text is inert too.
    pub fn margin(&self) -> &Margin {
        &self.margin
    }

    fn next_entry(&mut self) -> Result<Option<Entry>, RecordFault> {
        self.margin = Margin::default();
        let mut line = Vec::new();
        loop {
            self.line += 1;
            line.clear();
            let mut input = (&mut self.input).take(MAX_LINE_BYTES as u64 + 1);
            match input.read_until(b'\n', &mut line)? {
                0 => return Ok(None),
                length if length > MAX_LINE_BYTES => return Err(RecordFault::TooLong),
                _ => {}
            }
            let text = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line);
            if !text.trim_ascii().is_empty() {
                let Line { entry, margin } = parse(text)?;
                self.check(&entry).map_err(RecordFault::Impossible)?;
                self.margin = margin.made_inert();
                return Ok(Some(entry));
            }
        }
    }

    fn check(&mut self, entry: &Entry) -> Result<(), &'static str> {
        if let Entry::Game(game) = entry {
            self.size = Some(game.arena.size());
        }
        let size = self.size.ok_or("a record must start with a game line")?;
        let round = self.players.ok_or("no round has begun");
        self.players = match entry {
            Entry::Game(_) | Entry::GameEnd { .. } => None,
            Entry::Round { players, .. } => {
                let on_map = players.iter().all(|player| size.contains(player.at));
                require(on_map, "a spawn is off the map")?;
                Some(players.len())
            }
            Entry::Tick(tick) => Some(check_tick(tick, size, round?)?),
            Entry::RoundEnd { winner } => {
                let players = round?;
                require(winner.is_none_or(|id| id < players), UNKNOWN_ID)?;
                None
            }
        };
        Ok(())
    }
}

impl<R: BufRead> Iterator for Reader<R> {
    type Item = Result<Entry, RecordError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.failed {
            return None;
        }
        let entry = self.next_entry();
        self.failed = entry.is_err();
        let line = self.line;
        entry
            .map_err(|fault| RecordError { line, fault })
            .transpose()
    }
}

const UNKNOWN_ID: &str = "an id belongs to no player of the round";

fn parse(line: &[u8]) -> Result<Line<Entry, Margin>, RecordFault> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }

    let entry = serde_json::from_slice(line);
    // A later version may have another shape, which must not hide the real cause.
    if matches!(
        entry,
        Ok(Line {
            entry: Entry::Game(_),
            ..
        }) | Err(_)
    ) && let Ok(Versioned { version }) = serde_json::from_slice(line)
        && version > VERSION
    {
        return Err(RecordFault::TooNew(version));
    }
    entry.map_err(|error| {
        if error.is_eof() && !line.ends_with(b"\n") {
            return RecordFault::CutShort;
        }
        malformed(error)
    })
}

fn malformed(error: serde_json::Error) -> RecordFault {
    // To serde, every entry is on line 1.
    RecordFault::Malformed(error.to_string().replace(" at line 1 column", " at column"))
}

/// Gives back `players` if the tick suits a round of so many.
fn check_tick(tick: &Tick, size: Size, players: usize) -> Result<usize, &'static str> {
    let mut ids = (tick.players.iter().map(|step| step.id))
        .chain(tick.left.iter().copied())
        .chain(tick.bombs.iter().filter_map(|bomb| bomb.owner))
        .chain(tick.deaths.iter().map(|death| death.player))
        .chain(tick.deaths.iter().filter_map(|death| death.by))
        .chain(tick.says.iter().map(|say| say.id));
    require(ids.all(|id| id < players), UNKNOWN_ID)?;
    let mut cells = (tick.players.iter().map(|step| step.at))
        .chain(tick.bombs.iter().map(|bomb| bomb.position))
        .chain(tick.flames.iter().copied());
    require(
        cells.all(|cell| size.contains(cell)),
        "a cell is off the map",
    )?;
    let mut fuses = tick.bombs.iter().map(|bomb| bomb.fuse);
    require(
        fuses.all(|fuse| (1..=FUSE).contains(&fuse)),
        "a fuse is out of range",
    )?;
    require(
        tick.scores.len() == players,
        "there is not one score for each player",
    )?;
    Ok(players)
}

fn require(holds: bool, otherwise: &'static str) -> Result<(), &'static str> {
    holds.then_some(()).ok_or(otherwise)
}
