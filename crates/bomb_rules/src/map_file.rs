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
    #[error(
        "the size asks for {expected} rows, and only a legend such as `+ wall` may follow them"
    )]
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
    /// Reads a map file: the tick limit, the size in either order, the rows, and perhaps a legend.
    pub fn parse(bytes: &[u8]) -> Result<Self, MapError> {
        let text = plain_text::decode(bytes).map_err(|error| MapFault::Encoding.at(error.line))?;
        let mut lines = plain_text::lines(&text);
        let first = lines.next().ok_or(MapFault::TickLimit.at(1))?;
        let tick_limit = tick_limit(first.text).ok_or(MapFault::TickLimit.at(first.number))?;
        let second = lines.next().ok_or(MapFault::Size.at(first.number + 1))?;
        let sides = sides(second.text).map_err(|fault| fault.at(second.number))?;

        let body: Vec<Line> = lines.collect();
        let row_count = body.iter().take_while(|line| !is_legend(line.text)).count();
        let size = match body[..row_count].first() {
            Some(top) => oriented(sides, top)?,
            None => Size::new(sides[0], sides[1]),
        };
        let (rows, rest) = body.split_at(row_count.min(size.rows));
        let tiles = rows.iter().map(|line| row_of_width(line, size.cols));
        let tiles = tiles.collect::<Result<Vec<_>, _>>()?;

        let (found, expected) = (rows.len(), size.rows);
        if found < expected {
            let line = rows.last().unwrap_or(&second).number + 1;
            return Err(MapFault::MissingRows { found, expected }.at(line));
        }
        if let Some(extra) = rest.iter().find(|line| !is_legend(line.text)) {
            return Err(MapFault::ExtraLine { expected }.at(extra.number));
        }
        if !tiles.iter().any(|row| row.contains(&Tile::Spawn)) {
            return Err(MapFault::NoSpawn.at(rows[0].number));
        }
        Ok(Self::from_fn(tick_limit, size, |cell| {
            tiles[cell.row as usize][cell.col as usize]
        }))
    }
}

fn tick_limit(text: &str) -> Option<u32> {
    let (digits, rest) = leading_digits(text)?;
    is_remark(rest).then(|| digits.parse().ok())?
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

/// A legend line is a tile, a blank, and words.
fn is_legend(text: &str) -> bool {
    let mut symbols = text.trim_start().chars();
    symbols.next().and_then(Tile::from_symbol).is_some()
        && symbols.next().is_some_and(char::is_whitespace)
        && symbols.any(|c| c.is_alphabetic() && Tile::from_symbol(c).is_none())
}

/// The original's files put the height first and its manual the width, so the top row decides.
fn oriented(sides: [usize; 2], top: &Line) -> Result<Size, MapError> {
    match (row(top)?.len(), sides) {
        (width, [rows, cols]) if width == cols => Ok(Size::new(rows, cols)),
        (width, [cols, rows]) if width == cols => Ok(Size::new(rows, cols)),
        (found, _) => Err(MapFault::FirstRowWidth { found, sides }.at(top.number)),
    }
}

fn row_of_width(line: &Line, expected: usize) -> Result<Vec<Tile>, MapError> {
    let tiles = row(line)?;
    match tiles.len() {
        found if found == expected => Ok(tiles),
        found => Err(MapFault::RowWidth { found, expected }.at(line.number)),
    }
}

fn row(line: &Line) -> Result<Vec<Tile>, MapError> {
    (1..)
        .zip(line.text.chars())
        .skip_while(|(_, symbol)| symbol.is_whitespace())
        .map(|(column, symbol)| {
            Tile::from_symbol(symbol)
                .ok_or(MapFault::UnknownTile { symbol, column }.at(line.number))
        })
        .collect()
}
