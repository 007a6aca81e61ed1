//! Reads one whole message from the server, in either format.

use std::str::Lines;

use grid_core::{Bitboard, Grid, Point, Size};
use serde::Deserialize;

use super::{Message, State, WireError};
use crate::{Bomb, FUSE, Field, MAX_SIDE, PlayerId};

/// An error quotes this many characters of a line.
const QUOTED_CHARS: usize = 40;

pub(super) fn message(bytes: &[u8]) -> Result<Message, WireError> {
    if bytes.starts_with(b"{") {
        return json_message(bytes);
    }
    let text = String::from_utf8_lossy(bytes);
    let mut lines = text.lines();
    match lines.next().unwrap_or_default().trim() {
        "DEAD" => Ok(Message::Dead),
        "ENDOFROUND" => Ok(Message::RoundEnd),
        "PLAYERS" => TextState(lines).read()?.check(),
        other => Err(unexpected("a Bomb message", other)),
    }
}

fn json_message(bytes: &[u8]) -> Result<Message, WireError> {
    // A tagged enum would first copy the whole line into a tree many times its size.
    #[derive(Deserialize)]
    struct Tag {
        r#type: String,
    }
    let bad_json = |error: serde_json::Error| WireError::Json(error.to_string());
    let tag: Tag = serde_json::from_slice(bytes).map_err(bad_json)?;
    match tag.r#type.as_str() {
        "dead" => Ok(Message::Dead),
        "round end" => Ok(Message::RoundEnd),
        "status update" => serde_json::from_slice::<RawState>(bytes)
            .map_err(bad_json)?
            .check(),
        other => Err(unexpected("the type of a Bomb message", other)),
    }
}

fn unexpected(expected: &'static str, line: &str) -> WireError {
    let found = line.chars().take(QUOTED_CHARS).collect();
    WireError::Unexpected { expected, found }
}

/// A state as it is spelt, before its parts are checked against each other.
#[derive(Deserialize)]
struct RawState<'a> {
    players: Vec<RawPlayer>,
    bombs: Vec<RawBomb>,
    x: i32,
    y: i32,
    height: usize,
    width: usize,
    #[serde(borrow)]
    map: Vec<&'a str>,
}

#[derive(Deserialize)]
struct RawPlayer {
    id: PlayerId,
    x: i32,
    y: i32,
}

#[derive(Deserialize)]
struct RawBomb {
    x: i32,
    y: i32,
    /// One less than the fuse.
    state: u8,
}

impl RawState<'_> {
    fn check(&self) -> Result<Message, WireError> {
        let mut field = self.terrain()?;
        for &RawBomb { x, y, state } in &self.bombs {
            require(state < FUSE, "a fuse is out of range")?;
            let bomb = Bomb {
                position: Point::new(y, x),
                fuse: state + 1,
                owner: None,
            };
            require(field.lay(bomb), "a bomb is not on free floor")?;
        }
        let position = Point::new(self.y, self.x);
        let others: Vec<_> = self
            .players
            .iter()
            .map(|p| (p.id, Point::new(p.y, p.x)))
            .collect();
        let mut vacant = field.floor().clone();
        for cell in others.iter().map(|&(_, cell)| cell).chain([position]) {
            require(vacant.contains(cell), "a player is not on free floor")?;
            vacant.remove(cell);
        }
        Ok(Message::State(Box::new(State {
            position,
            others,
            field,
        })))
    }

    fn terrain(&self) -> Result<Field, WireError> {
        let size = Size::new(self.height, self.width);
        let is_side = |side| (1..=MAX_SIDE).contains(&side);
        require(
            is_side(size.rows) && is_side(size.cols),
            "the size is out of range",
        )?;
        let agrees =
            self.map.len() == size.rows && self.map.iter().all(|row| row.len() == size.cols);
        require(agrees, "the rows disagree with the size")?;
        let mut symbols = self.map.iter().flat_map(|row| row.bytes());
        require(
            symbols.all(|symbol| b"+#.".contains(&symbol)),
            "a cell is none of + # .",
        )?;
        let cells_of = |symbol| {
            Grid::from_fn(size, |cell| {
                self.map[cell.row as usize].as_bytes()[cell.col as usize] == symbol
            })
        };
        Ok(Field::new(cells_of(b'.'), cells_of(b'#')))
    }
}

fn require(holds: bool, otherwise: &'static str) -> Result<(), WireError> {
    holds.then_some(()).ok_or(WireError::Impossible(otherwise))
}

/// The lines of a text state that follow `PLAYERS`.
struct TextState<'a>(Lines<'a>);

impl<'a> TextState<'a> {
    fn read(mut self) -> Result<RawState<'a>, WireError> {
        let players = self.list("ENDPLAYERS", "ID X,Y or ENDPLAYERS", |line| {
            let (id, cell) = line.split_once(' ')?;
            let (x, y) = coordinates(cell)?;
            Some(RawPlayer {
                id: id.parse().ok()?,
                x,
                y,
            })
        })?;
        self.heading("BOMBS")?;
        let bombs = self.list("ENDBOMBS", "X,Y FUSE or ENDBOMBS", |line| {
            let (cell, fuse) = line.split_once(' ')?;
            let (x, y) = coordinates(cell)?;
            Some(RawBomb {
                x,
                y,
                state: fuse.parse::<u8>().ok()?.checked_sub(1)?,
            })
        })?;
        let (x, y) = (self.number("X")?, self.number("Y")?);
        let (height, width) = (self.number("HEIGHT")?, self.number("WIDTH")?);
        self.heading("MAP")?;
        let map = self.list("ENDMAP", "a row or ENDMAP", |row| {
            (!row.is_empty()).then_some(row)
        })?;
        Ok(RawState {
            players,
            bombs,
            x,
            y,
            height,
            width,
            map,
        })
    }

    fn line(&mut self) -> &'a str {
        self.0.next().unwrap_or_default().trim()
    }

    fn heading(&mut self, heading: &'static str) -> Result<(), WireError> {
        match self.line() {
            line if line == heading => Ok(()),
            line => Err(unexpected(heading, line)),
        }
    }

    fn number<N: std::str::FromStr>(&mut self, key: &'static str) -> Result<N, WireError> {
        let line = self.line();
        let digits = line
            .strip_prefix(key)
            .and_then(|rest| rest.strip_prefix(' '));
        digits
            .and_then(|digits| digits.parse().ok())
            .ok_or_else(|| unexpected(key, line))
    }

    fn list<T>(
        &mut self,
        end: &str,
        expected: &'static str,
        entry: impl Fn(&'a str) -> Option<T>,
    ) -> Result<Vec<T>, WireError> {
        let mut entries = Vec::new();
        loop {
            match self.line() {
                line if line == end => return Ok(entries),
                line => entries.push(entry(line).ok_or_else(|| unexpected(expected, line))?),
            }
            require(
                entries.len() <= MAX_SIDE * MAX_SIDE,
                "a list is longer than any map allows",
            )?;
        }
    }
}

fn coordinates(cell: &str) -> Option<(i32, i32)> {
    let (x, y) = cell.split_once(',')?;
    Some((x.parse().ok()?, y.parse().ok()?))
}
