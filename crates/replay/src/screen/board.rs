//! Drawing cells into whatever room there is.

use grid_core::Size;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};

use crate::picture::{Cell, Picture, Who};

/// From the 256-colour palette, which every terminal has: each player's own, and a lighter shade.
const PLAYER_COLOURS: [[u8; 2]; 8] = [
    [39, 159],
    [209, 223],
    [78, 194],
    [177, 225],
    [220, 230],
    [205, 218],
    [44, 195],
    [148, 193],
];
const FLOOR: Color = Color::Indexed(235);

pub fn player_colour(who: Who) -> Color {
    shades(who)[0]
}

fn shades(who: Who) -> [Color; 2] {
    PLAYER_COLOURS[usize::from(who) % PLAYER_COLOURS.len()].map(Color::Indexed)
}

/// How many cells each character of the screen shows.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Scale {
    /// Half of one, since two characters make a square.
    Wide,
    /// Two squares, one above the other, each standing for this many cells a side.
    HalfBlocks(usize),
}

/// Cells at the largest scale that fits.
pub struct Board<'a> {
    picture: &'a Picture,
    cells: &'a [Cell],
    size: Size,
    scale: Scale,
}

impl<'a> Board<'a> {
    pub fn fitted(picture: &'a Picture, cells: &'a [Cell], size: Size, room: Rect) -> Self {
        let (width, height) = (
            usize::from(room.width.max(1)),
            usize::from(room.height.max(1)),
        );
        let scale = if 2 * size.cols <= width && size.rows <= height {
            Scale::Wide
        } else {
            Scale::HalfBlocks(
                size.cols
                    .div_ceil(width)
                    .max(size.rows.div_ceil(2 * height)),
            )
        };
        Self {
            picture,
            cells,
            size,
            scale,
        }
    }

    /// The part of `room` that it takes, from the top left.
    pub fn area(&self, room: Rect) -> Rect {
        let Size { rows, cols } = self.size;
        let (width, height) = match self.scale {
            Scale::Wide => (2 * cols, rows),
            Scale::HalfBlocks(side) => (cols.div_ceil(side), rows.div_ceil(2 * side)),
        };
        Rect::new(room.x, room.y, width as u16, height as u16).intersection(room)
    }

    pub fn draw(&self, room: Rect, buffer: &mut Buffer, colour: bool) {
        for spot in self.area(room).positions() {
            let (x, y) = (usize::from(spot.x - room.x), usize::from(spot.y - room.y));
            let (symbol, style) = match self.scale {
                Scale::Wide => {
                    let cell = self.cells[y * self.size.cols + x / 2];
                    (self.glyphs(cell, colour)[x % 2], style(cell))
                }
                Scale::HalfBlocks(side) => {
                    let [upper, lower] = [2 * y, 2 * y + 1].map(|row| self.foremost(row, x, side));
                    let [fg, bg] = [upper, lower].map(|cell| cell.map_or(Color::Reset, fill));
                    let plain = self.picture.symbol(upper.max(lower).unwrap_or_default());
                    (if colour { '▀' } else { plain }, Style::new().fg(fg).bg(bg))
                }
            };
            buffer[spot]
                .set_char(symbol)
                .set_style(if colour { style } else { Style::new() });
        }
    }

    /// The cell that stands for a square of `side` by `side`, or `None` below the board.
    fn foremost(&self, row: usize, col: usize, side: usize) -> Option<Cell> {
        let rows = self
            .cells
            .chunks(self.size.cols)
            .skip(row * side)
            .take(side);
        rows.flat_map(|cells| cells[col * side..].iter().take(side))
            .copied()
            .max()
    }

    fn glyphs(&self, cell: Cell, colour: bool) -> [char; 2] {
        let symbol = self.picture.symbol(cell);
        match cell {
            Cell::Bomb(ticks) => [symbol, char::from_digit(ticks.into(), 10).unwrap_or(symbol)],
            Cell::PlayerOnBomb(_) => ['&', symbol],
            Cell::Player(who) => {
                let tens = self.picture.cards[usize::from(who)]
                    .badge
                    .chars()
                    .nth_back(1);
                [tens.unwrap_or('P'), symbol]
            }
            Cell::Fallen(_) => ['>', '<'],
            Cell::Floor if !colour => [symbol, ' '],
            Cell::Floor | Cell::Wall | Cell::Held(_) | Cell::Fresh(_) if colour => [' '; 2],
            Cell::Stone if colour => ['░'; 2],
            _ => [symbol; 2],
        }
    }
}

fn fill(cell: Cell) -> Color {
    match cell {
        Cell::Floor => FLOOR,
        Cell::Stone => Color::Indexed(95),
        Cell::Wall => Color::Indexed(241),
        Cell::Held(who) | Cell::Player(who) => shades(who)[0],
        Cell::Fresh(who) | Cell::PlayerOnBomb(who) => shades(who)[1],
        Cell::Fallen(_) => Color::Indexed(237),
        Cell::Flame => Color::Indexed(214),
        Cell::Refused | Cell::Bomb(_) => Color::Indexed(160),
    }
}

fn style(cell: Cell) -> Style {
    let ink = match cell {
        Cell::Fallen(who) => player_colour(who),
        Cell::Refused | Cell::Bomb(_) | Cell::Flame => Color::Indexed(231),
        _ => Color::Indexed(16),
    };
    Style::new().fg(ink).bg(fill(cell))
}
