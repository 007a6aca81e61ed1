//! Reads a map file.

use grid_core::Size;
use plain_text::Line;

use crate::{MAX_SIDE, Map, Tile};

/// A bound for reading a map file. The largest map fits in it several times, in any encoding.
pub const MAX_MAP_BYTES: usize = 1 << 20;

/// Why a map file was refused.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {fault}")]
pub struct MapError {
    /// The line at fault, counted from 1.
    pub line: usize,
    /// What is wrong with it.
    pub fault: MapFault,
}

/// What can be wrong with a line of a map file.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum MapFault {
    #[error("the text is not UTF-8")]
    Encoding,
    #[error("expected the number of ticks before sudden death, such as 480")]
    TickLimit,
    #[error("expected the size, such as 13x17")]
    Size,
    #[error("each side must be from 1 to {MAX_SIDE} cells")]
    SideOutOfRange,
    #[error("{symbol:?} in column {column} is none of the tiles + # . _ p")]
    UnknownTile { symbol: char, column: usize },
    #[error("the row has {found} cells, which is neither side of the size {}x{}", sides[0], sides[1])]
    FirstRowWidth { found: usize, sides: [usize; 2] },
    #[error("the row has {found} cells, but the first has {expected}")]
    RowWidth { found: usize, expected: usize },
    #[error("the map ends after {found} rows, but its size asks for {expected}")]
    MissingRows { found: usize, expected: usize },
    #[error("the size asks for {expected} rows, and this is one more")]
    ExtraLine { expected: usize },
    #[error("the rows that start here have no spawn (p)")]
    NoSpawn,
}

impl MapFault {
    fn at(self, line: usize) -> MapError {
        MapError { line, fault: self }
    }
}

impl Map {
    /// Reads a map file: the tick limit, the size in either order, and the rows.
    ///
    /// Text after a row or below the last is a remark. Spare tiles are refused, as a sign of a
    /// wrong size.
    pub fn parse(bytes: &[u8]) -> Result<Self, MapError> {
        match plain_text::decode(bytes) {
            Ok(text) => Self::from_text(&text),
            // A remark may be in any encoding.
            Err(error) => Self::from_text(&String::from_utf8_lossy(bytes))
                .map_err(|_| MapFault::Encoding.at(error.line)),
        }
    }

    fn from_text(text: &str) -> Result<Self, MapError> {
        let mut lines = plain_text::lines(text);
        let first = lines.next().ok_or(MapFault::TickLimit.at(1))?;
        let tick_limit = tick_limit(first.text).ok_or(MapFault::TickLimit.at(first.number))?;
        let second = lines.next().ok_or(MapFault::Size.at(first.number + 1))?;
        let sides = sides(second.text).map_err(|fault| fault.at(second.number))?;

        let body: Vec<Line> = lines.collect();
        let size = match body.first() {
            Some(top) => oriented(sides, top)?,
            None => Size::new(sides[0], sides[1]),
        };
        let (rows, below) = body.split_at(body.len().min(size.rows));
        let tiles = rows.iter().map(|line| row(line, size.cols));
        let tiles = tiles.collect::<Result<Vec<_>, _>>()?;

        let (found, expected) = (rows.len(), size.rows);
        if found < expected {
            let line = rows.last().unwrap_or(&second).number + 1;
            return Err(MapFault::MissingRows { found, expected }.at(line));
        }
        if let Some(extra) = below.first().filter(|line| is_bare_row(line, size.cols)) {
            return Err(MapFault::ExtraLine { expected }.at(extra.number));
        }
        if !tiles.iter().any(|row| row.contains(&Tile::Spawn)) {
            return Err(MapFault::NoSpawn.at(rows[0].number));
        }
        let mut map = Self::from_fn(0, size, |cell| tiles[cell.row as usize][cell.col as usize]);
        map.tick_limit = tick_limit;
        Ok(map)
    }
}

fn tick_limit(text: &str) -> Option<i64> {
    let text = text.trim_start();
    let sign = if text.starts_with('-') { -1 } else { 1 };
    let (digits, rest) = leading_digits(text.strip_prefix(['-', '+']).unwrap_or(text))?;
    let ticks: u32 = digits.parse().ok().filter(|_| is_remark(rest))?;
    Some(sign * i64::from(ticks))
}

fn sides(text: &str) -> Result<[usize; 2], MapFault> {
    let (first, rest) = leading_digits(text).ok_or(MapFault::Size)?;
    let after_cross = rest.trim_start().strip_prefix(['x', 'X', '×']);
    let (second, rest) = after_cross.and_then(leading_digits).ok_or(MapFault::Size)?;
    if !is_remark(rest) {
        return Err(MapFault::Size);
    }
    let side = |digits: &str| match digits.parse() {
        Ok(side @ 1..=MAX_SIDE) => Ok(side),
        _ => Err(MapFault::SideOutOfRange),
    };
    Ok([side(first)?, side(second)?])
}

fn leading_digits(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start();
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    (rest.len() < text.len()).then(|| text.split_at(text.len() - rest.len()))
}

/// A remark starts with a blank. It must not go on with a digit, or `1 000` would be read as 1.
fn is_remark(rest: &str) -> bool {
    rest.is_empty() || (rest.starts_with(char::is_whitespace) && leading_digits(rest).is_none())
}

/// The original's files put the height first and its manual the width, so the top row decides.
fn oriented(sides: [usize; 2], top: &Line) -> Result<Size, MapError> {
    let [first, second] = sides;
    match first_word(top).chars().count() {
        found if found == second || row(top, second).is_ok() => Ok(Size::new(first, second)),
        found if found == first => Ok(Size::new(second, first)),
        found => {
            row(top, found)?;
            Err(MapFault::FirstRowWidth { found, sides }.at(top.number))
        }
    }
}

/// The `width` tiles with which `line` starts.
fn row(line: &Line, width: usize) -> Result<Vec<Tile>, MapError> {
    let indent = line.text.chars().take_while(|c| c.is_whitespace()).count();
    let word = first_word(line);
    let tile = |(column, symbol)| {
        Tile::from_symbol(symbol).ok_or(MapFault::UnknownTile { symbol, column }.at(line.number))
    };
    let symbols = (indent + 1..).zip(word.chars()).take(width);
    let tiles = symbols.map(tile).collect::<Result<Vec<_>, _>>()?;
    let (found, expected) = (word.len(), width);
    if found != expected && are_tiles(word) {
        return Err(MapFault::RowWidth { found, expected }.at(line.number));
    }
    Ok(tiles)
}

fn is_bare_row(line: &Line, width: usize) -> bool {
    let text = line.text.trim_start();
    text.len() == width && are_tiles(text)
}

fn first_word<'a>(line: &Line<'a>) -> &'a str {
    line.text.split_whitespace().next().unwrap_or_default()
}

fn are_tiles(text: &str) -> bool {
    text.chars().all(|c| Tile::from_symbol(c).is_some())
}
